"""Laying profiles over one another, down to one setting for each dotted key."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from docsynth.errors import unknown
from docsynth.profile.problems import Problems
from docsynth.profile.sources import Table


@dataclass(slots=True)
class Setting:
    """What was given for a key, as it was written."""

    value: Any
    cases: list[tuple[dict[str, Any], Any]] = field(default_factory=list)
    """Conditions on other decisions, each with the value that holds under it. A later case wins."""


@dataclass(frozen=True, slots=True)
class Merger:
    """Adds layers to the settings. What is wrong in a layer goes to `problems`, and is left out."""

    keys: Collection[str]
    settings: dict[str, Setting]
    problems: Problems
    passed_over: Collection[str] = ()
    """The dotted keys of tables that do not apply."""

    def add_layer(self, table: Table) -> None:
        """Adds a profile's table. A plain value replaces all before it, cases too, so a pin always holds."""
        plain = dict(table)
        cases = plain.pop("case", [])
        for key, value in self._flatten(plain):
            self.settings[key] = Setting(value)
        for case in cases if isinstance(cases, list) else [None]:
            self._add_case(case)

    def add_override(self, key: str, value: Any) -> None:
        """Adds one key from `--set`, where `layout.empty` also reaches a single weight of `layout`."""
        owner, _, choice = key.rpartition(".")
        if key in self.keys or owner not in self.settings:
            self.add_layer({key: value})
            return
        setting = self.settings[owner]
        if not isinstance(setting.value, dict):
            self.problems.add(f"{owner} has no weights to change; set {owner} itself")
            return

        def in_case(given: Any) -> Any:
            is_offered = isinstance(given, dict) and choice in given  # a case leaves a choice out on purpose
            return given | {choice: value} if is_offered else given

        cases = [(when, in_case(given)) for when, given in setting.cases]
        self.settings[owner] = Setting(setting.value | {choice: value}, cases)

    def _add_case(self, case: object) -> None:
        if not isinstance(case, dict) or not isinstance(case.get("when"), dict):
            self.problems.add('a case is written [[case]], then a line such as when = { layout = "title" }')
            return
        values = dict(case)
        when = dict(self._flatten(values.pop("when")))
        for key, value in self._flatten(values):
            if key in self.settings:
                self.settings[key].cases.append((when, value))
            else:
                self.problems.add(f"{key} is set in a case but has no value outside it")

    def _flatten(self, table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
        """The values of nested tables under their dotted keys."""
        for name, value in table.items():
            key = f"{prefix}{name}"
            if key in self.passed_over:
                continue
            if key in self.keys:
                yield key, value
            elif isinstance(value, Mapping) and (value or self._keys_under(key)):
                yield from self._flatten(value, f"{key}.")
            elif inner := self._keys_under(key):
                self.problems.add(f"{key} is a table; set one of its keys: {', '.join(inner[:8])}")
            else:
                self.problems.add(unknown("key", key, [*self.keys, "extends"]))

    def _keys_under(self, table: str) -> list[str]:
        return [key for key in self.keys if key.startswith(f"{table}.")]
