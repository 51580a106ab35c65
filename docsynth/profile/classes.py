"""The classes that a profile names: its kind of page and its effects. Their fields are its decisions."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, dataclass, is_dataclass
from typing import Any

from docsynth.effects import EFFECTS
from docsynth.errors import DocsynthError, unknown
from docsynth.kinds import KINDS
from docsynth.profile.schema import FIXED, SHEET, Key, leaves
from docsynth.profile.sources import Table, load_class

HOW_TO_EXTEND = 'start it with a line such as extends = "slides"'


@dataclass(frozen=True, slots=True)
class Classes:
    kind: type
    effects: dict[str, type]
    """By name, in the order in which they apply within a stage."""

    @staticmethod
    def named_in(tables: list[Table]) -> "Classes":
        """Loads what the tables name under `kind` and `effects.NAME.use`. A later table wins."""
        named = {key: value for table in tables for key, value in _class_settings(table)}
        if "kind" not in named:
            raise DocsynthError(f"the profile names no kind of page; {HOW_TO_EXTEND}")
        kind = _load("kind", named.pop("kind"))
        for key, _, _ in leaves(kind):
            if key in ("kind", "extends", "case", *FIXED):
                raise DocsynthError(f"{key} is a key of every profile; give the kind's field another name")
        # A user's effects come after the bundled ones of their stage, but before JPEG, which ends all.
        effects: dict[str, type] = dict(EFFECTS)
        for key in sorted(named):
            effects[key.split(".")[1]] = _load(key, named[key])
        effects["jpeg"] = effects.pop("jpeg")
        return Classes(kind, effects)

    @property
    def replaced(self) -> frozenset[str]:
        """The tables of the bundled effects whose names a user's own have taken."""
        taken = (name for name, effect in EFFECTS.items() if self.effects[name] is not effect)
        return frozenset(f"effects.{name}" for name in taken)

    def decisions(self) -> Iterator[Key]:
        """The key of every decision about a page."""
        yield from leaves(self.kind)
        for name, hint in SHEET.items():
            yield Key(name, hint, MISSING)
        for name, effect in self.effects.items():
            yield Key(chance_key(name), bool, MISSING if effect is EFFECTS.get(name) else True)
            yield from leaves(effect, f"effects.{name}.")


def chance_key(effect: str) -> str:
    """The key that decides whether an effect touches a page."""
    return f"effects.{effect}.chance"


def names_a_class(key: str) -> bool:
    return key == "kind" or (key.startswith("effects.") and key.endswith(".use"))


def _class_settings(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        key = f"{prefix}{name}"
        if names_a_class(key):
            yield key, value
        elif key.startswith("effects") and isinstance(value, Mapping):
            yield from _class_settings(value, f"{key}.")


def _load(key: str, value: Any) -> type:
    """The class that a setting names: as FILE.py:Class, as a bundled kind, or by being it."""
    if isinstance(value, str) and ":" in value:
        value = load_class(value)
    elif key == "kind" and not isinstance(value, type):
        if str(value) not in KINDS:
            raise unknown("kind", str(value), KINDS)
        value = KINDS[value]
    needs = "lay_out" if key == "kind" else "stage"
    if not (isinstance(value, type) and is_dataclass(value) and hasattr(value, needs)):
        raise DocsynthError(f"{key} must name a dataclass that has `{needs}`, as FILE.py:Class")
    return value
