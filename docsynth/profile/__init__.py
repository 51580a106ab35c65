"""A profile: checked settings that say how each decision about a page is drawn."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, dataclass, is_dataclass
from pathlib import Path
from typing import Any

from pydantic_core import to_json, to_jsonable_python

from docsynth.assets import Assets
from docsynth.effects import EFFECTS
from docsynth.errors import DocsynthError, unknown
from docsynth.files import sha256
from docsynth.kinds import KINDS
from docsynth.kinds.base import Kind
from docsynth.kinds.capitals import keeping_case, transcribe_capitals
from docsynth.layout.elements import Layout
from docsynth.masks import Scheme
from docsynth.profile.distributions import Distribution, Weights, checked, distribution
from docsynth.profile.merge import Setting, add_layer, add_override
from docsynth.profile.schema import FIXED, SHEET, builder, leaves
from docsynth.profile.sources import Table, load_class, read_layers
from docsynth.randomness import stream
from docsynth.render.pipeline import Size
from docsynth.render.stages import Effect


@dataclass(frozen=True, slots=True)
class Decision:
    """Everything that was drawn for one sample."""

    seed: int
    split: str
    index: int
    aspect: float
    """The sheet's width over its height."""
    page: Kind
    effects: dict[str, Effect]
    """The ones that touch this page."""

    @property
    def key(self) -> tuple[int, str, int]:
        return self.seed, self.split, self.index

    def lay_out(self, assets: Assets) -> Layout:
        layout = self.page.lay_out(self.aspect, keeping_case(assets), stream(*self.key, "lay out"))
        if not isinstance(layout, Layout):
            raise DocsynthError(f"{type(self.page).__name__}.lay_out must return its Layout")
        transcribe_capitals(layout, assets.fonts)
        return layout

    def to_json(self) -> str:
        return to_json(self).decode()


_EXTEND = 'start it with a line such as extends = "slides"'
_Case = tuple[list[tuple[str, tuple[Any, ...]]], Distribution]


class Profile:
    """Made by `Profile.load`."""

    @staticmethod
    def load(profile: str | Path, overrides: Mapping[str, Any] | None = None) -> "Profile":
        """A bundled profile by name, or a TOML file, with some dotted keys set on top."""
        layers, overrides = read_layers(profile), dict(overrides or {})
        classes = dict(_classes([*(table for _, table in layers), overrides]))
        for key, _, _ in leaves(classes["kind"]):
            if key in ("kind", "extends", "case", *FIXED):
                raise DocsynthError(f"{key} is a key of every profile; give the kind's field another name")
        keys = {"kind", *FIXED, *(key for key, _, _ in _decisions(classes))}
        keys |= {key for key in classes if key.endswith(".use")}
        settings = {key: Setting(d) for key, _, d in _decisions(classes) if d is not MISSING}
        for name, table in layers:
            try:
                add_layer(settings, table, keys)
            except DocsynthError as error:
                raise DocsynthError(f"{name}: {error}") from None
        for key, value in overrides.items():
            add_override(settings, key, value, keys)
        return Profile(Path(profile).stem, settings)

    def __init__(self, name: str, settings: dict[str, Setting]) -> None:
        self.name, self._settings = name, settings
        classes = dict(_classes([{key: setting.value for key, setting in settings.items()}]))
        self.own_kind = classes["kind"] not in KINDS.values()
        fixed = {key: checked(key, self._given(key).value, hint) for key, hint in FIXED.items()}
        if varied := [key for key in FIXED if settings[key].cases]:
            raise DocsynthError(f"{varied[0]} is the same for every page, so a case cannot set it")
        self.size: Size = fixed["size"]
        self.scheme = Scheme(
            layers=fixed["masks.scheme"],
            shrink=fixed["masks.shrink"],
            baseline_width=fixed["masks.baseline_width"],
        )
        self.ink_mask: bool = fixed["masks.ink"]
        if self.ink_mask and any(layer.name == "ink" for layer in self.scheme.layers[1:]):
            raise DocsynthError("the mask layer 'ink' needs another name: KEY.ink.png is taken by masks.ink")
        self.asset_paths: dict[str, list[Path]] = {
            key.removeprefix("assets."): [path.expanduser().absolute() for path in paths]
            for key, paths in fixed.items()
            if key.startswith("assets.")
        }

        hints: dict[str, Any] = {}
        self._draws: dict[str, list[tuple[str, Distribution, list[_Case]]]] = {}
        for key, hint, _ in _decisions(classes):
            setting = self._given(key)
            cases = [(_condition(key, when, hints), distribution(key, v, hint)) for when, v in setting.cases]
            group = key.split(".")[1] if key.startswith("effects.") else ""
            self._draws.setdefault(group, []).append(
                (key, distribution(key, setting.value, hint), cases[::-1])
            )
            hints[key] = hint
        self._page = builder(classes["kind"])
        self._effects = {
            name: builder(cls, f"effects.{name}.")
            for name, cls in _effects(classes).items()
            if True in self._chances(name)
        }
        self.always_jpeg = self._chances("jpeg") == {True}
        """If not, every image is a PNG, since readers expect the same files in every sample."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Profile, (self.name, self._settings)

    def decide(self, seed: int, split: str, index: int) -> Decision:
        values: dict[str, Any] = {}
        effects = {}
        self._draw("", values, (seed, split, index))
        for name, build in self._effects.items():
            if self._draw(name, values, (seed, split, index)):
                effects[name] = build(values)
        free = isinstance(self.size, int) or values["keep_aspect"]
        aspect = values["aspect"] if free else self.size[0] / self.size[1]  # type: ignore[index]
        return Decision(seed, split, index, aspect, self._page(values), effects)

    def settings(self) -> dict[str, Any]:
        """Every key as plain JSON data. A user's class is recorded with the hash of its file."""
        described: dict[str, Any] = {}
        for key, setting in sorted(self._settings.items()):
            value = setting.value
            if isinstance(value, type):
                value = value.__qualname__
            elif (key == "kind" or key.endswith(".use")) and ":" in value:
                value = f"{Path(value).name} sha256:{sha256(Path(value.rpartition(':')[0]))}"
            cases = [{"when": when, "value": given} for when, given in setting.cases]
            if not key.startswith("assets."):  # where the files lie is no part of a sample
                described[key] = {"value": value, "cases": cases} if cases else value
        plain: dict[str, Any] = to_jsonable_python(described | {"size": self.size})
        return plain

    def _given(self, key: str) -> Setting:
        if key not in self._settings:
            advice = "give it a value there" if self.own_kind else _EXTEND
            raise DocsynthError(f"{self.name} does not set {key}; {advice}")
        return self._settings[key]

    def _chances(self, effect: str) -> set[bool]:
        _, usual, cases = self._draws[effect][0]
        return {v for d in (usual, *(d for _, d in cases)) if isinstance(d, Weights) for v in d.values}

    def _draw(self, group: str, values: dict[str, Any], sample: tuple[object, ...]) -> bool:
        """Draw the page's decisions, or one effect's; False if the effect passes this page by."""
        uniform = stream(*sample, "decide", group).random
        for key, chosen, cases in self._draws[group]:
            for when, other in cases:
                if all(values.get(name) in allowed for name, allowed in when):
                    chosen = other
                    break
            values[key] = value = chosen.draw(uniform())
            if group and not value and key.endswith(".chance"):
                return False
        return True


def _classes(tables: list[Table]) -> Iterator[tuple[str, type]]:
    """The classes that the tables name, under `kind` and `effects.NAME.use`."""

    def find(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
        for name, value in table.items():
            key = f"{prefix}{name}"
            if key == "kind" or (key.startswith("effects.") and key.endswith(".use")):
                yield key, value
            elif key.startswith("effects") and isinstance(value, Mapping):
                yield from find(value, f"{key}.")

    named = {key: value for table in tables for key, value in find(table, "")}
    if "kind" not in named:
        raise DocsynthError(f"the profile names no kind of page; {_EXTEND}")
    for key, value in named.items():
        if isinstance(value, str) and ":" in value:
            value = load_class(value)
        elif key == "kind" and not isinstance(value, type):
            if str(value) not in KINDS:
                raise unknown("kind", str(value), KINDS)
            value = KINDS[value]
        needs = "lay_out" if key == "kind" else "stage"
        if not (isinstance(value, type) and is_dataclass(value) and hasattr(value, needs)):
            raise DocsynthError(f"{key} must name a dataclass that has `{needs}`, as FILE.py:Class")
        yield key, value


def _effects(classes: dict[str, type]) -> dict[str, type]:
    """A user's effects come after the bundled ones of their stage, but before JPEG, which ends all."""
    own = {key.split(".")[1]: cls for key, cls in sorted(classes.items()) if key != "kind"}
    return dict(sorted((EFFECTS | own).items(), key=lambda pair: pair[0] == "jpeg"))


def _decisions(classes: dict[str, type]) -> Iterator[tuple[str, Any, Any]]:
    """The key, type and default of each decision, in the order of drawing.

    A bundled kind's keys that have defaults come last, so that adding one shifts none of its other draws.
    """
    own, bundled = list(leaves(classes["kind"])), classes["kind"] in KINDS.values()
    added = [leaf for leaf in own if bundled and leaf[2] is not MISSING]
    yield from (leaf for leaf in own if leaf not in added)
    yield from ((key, hint, MISSING) for key, hint in SHEET.items())
    yield from added
    for name, cls in _effects(classes).items():
        yield f"effects.{name}.chance", bool, MISSING if name in EFFECTS else True
        yield from leaves(cls, f"effects.{name}.")


def _condition(key: str, when: dict[str, Any], earlier: dict[str, Any]) -> list[tuple[str, tuple[Any, ...]]]:
    for name in when:
        if name not in earlier:
            raise DocsynthError(f"a case for {key} cannot depend on {name}, which is not drawn before it")
    listed = {name: given if isinstance(given, list) else [given] for name, given in when.items()}
    return [(name, tuple(checked(name, v, earlier[name]) for v in values)) for name, values in listed.items()]
