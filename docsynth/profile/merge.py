"""Laying profiles over one another, down to one setting for each dotted key."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from docsynth.errors import DocsynthError, unknown
from docsynth.profile.sources import Table


@dataclass(slots=True)
class Setting:
    """What was given for a key, as it was written."""

    value: Any
    cases: list[tuple[dict[str, Any], Any]] = field(default_factory=list)
    """Conditions on other decisions, each with the value that holds under it. A later case wins."""


def flatten(table: Mapping[str, Any], keys: Collection[str], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        key = f"{prefix}{name}"
        if key in keys:
            yield key, value
        elif isinstance(value, Mapping) and (value or any(known.startswith(f"{key}.") for known in keys)):
            yield from flatten(value, keys, f"{key}.")
        elif inner := [known for known in keys if known.startswith(f"{key}.")]:
            raise DocsynthError(f"{key} is a table; set one of its keys: {', '.join(inner[:8])}")
        else:
            raise unknown("key", key, [*keys, "extends"])


def add_layer(settings: dict[str, Setting], table: Table, keys: Collection[str]) -> None:
    """A plain value replaces all that came before, cases too: what a user pins holds on every page."""
    plain, cases = dict(table), table.get("case", [])
    plain.pop("case", None)
    settings.update((key, Setting(value)) for key, value in flatten(plain, keys))
    for case in cases if isinstance(cases, list) else [None]:
        if not isinstance(case, dict) or not isinstance(case.get("when"), dict):
            raise DocsynthError('a case is written [[case]], then a line such as when = { layout = "title" }')
        when = dict(flatten(case["when"], keys))
        for key, value in flatten({k: v for k, v in case.items() if k != "when"}, keys):
            if key not in settings:
                raise DocsynthError(f"{key} is set in a case but has no value outside it")
            settings[key].cases.append((when, value))


def add_override(settings: dict[str, Setting], key: str, value: Any, keys: Collection[str]) -> None:
    """Like a layer of one key, but `layout.empty` also reaches a single weight of `layout`."""
    owner, _, choice = key.rpartition(".")
    if key in keys or owner not in settings:
        add_layer(settings, {key: value}, keys)
    elif isinstance((setting := settings[owner]).value, dict):
        cases = [(when, w | {choice: value} if isinstance(w, dict) else w) for when, w in setting.cases]
        settings[owner] = Setting(setting.value | {choice: value}, cases)
    else:
        raise DocsynthError(f"{owner} has no weights to change; set {owner} itself")
