"""How each decision is drawn: from its usual distribution, or from that of a case which holds."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from docsynth.errors import DocsynthError
from docsynth.profile.classes import chance_key
from docsynth.profile.distributions import Distribution, Weights, checked, distribution
from docsynth.profile.merge import Setting
from docsynth.profile.problems import Problems
from docsynth.randomness import key_hashes, uniforms


class Case(NamedTuple):
    conditions: list[tuple[str, tuple[Any, ...]]]
    """Other keys, each with the values that it may have."""
    distribution: Distribution


@dataclass(frozen=True, slots=True)
class Rule:
    """How one key gets its value."""

    key: str
    usual: Distribution
    cases: list[Case]
    """The first that holds wins."""
    switch: str
    """For a key of an effect, that effect's chance: on a page that it passes by, the key has no value."""

    def needs(self) -> Iterator[str]:
        """The keys that must have their values first."""
        if self.switch:
            yield self.switch
        for case in self.cases:
            yield from (key for key, _ in case.conditions)

    def is_pinned(self) -> bool:
        """Whether it gives every page the same value."""
        return isinstance(self.usual, Weights) and len(self.usual.values) == 1 and not self.cases

    def possible_values(self) -> set[Any]:
        """The values that a yes-or-no decision can take."""
        distributions = [self.usual, *(case.distribution for case in self.cases)]
        return {value for one in distributions if isinstance(one, Weights) for value in one.values}


def make_rule(key: str, setting: Setting, hints: Mapping[str, Any], problems: Problems) -> Rule | None:
    """Checks a setting against the types in `hints`. Gives None if its usual value is among the problems."""
    usual = None
    with problems.caught():
        usual = distribution(key, setting.value, hints[key])
    cases = []
    for when, value in setting.cases:
        conditions = []
        for other, allowed in when.items():
            with problems.caught():
                conditions.append((other, _allowed_values(key, other, allowed, hints)))
        with problems.caught():
            cases.append(Case(conditions, distribution(key, value, hints[key])))
    switch = chance_key(key.split(".")[1]) if key.startswith("effects.") else key
    return Rule(key, usual, cases[::-1], "" if switch == key else switch) if usual else None


def _allowed_values(key: str, other: str, given: Any, hints: Mapping[str, Any]) -> tuple[Any, ...]:
    if other not in hints:
        raise DocsynthError(f"a case for {key} cannot depend on {other}, which is the same for every page")
    values = given if isinstance(given, list) else [given]
    return tuple(checked(other, value, hints[other]) for value in values)


def in_working_order(rules: Mapping[str, Rule]) -> list[Rule]:
    """The rules, each after those that it needs. The order changes no value."""
    sorter = TopologicalSorter({key: list(rule.needs()) for key, rule in rules.items()})
    try:
        return [rules[key] for key in sorter.static_order() if key in rules]
    except CycleError as error:
        circle = " depends on ".join(reversed(error.args[1]))
        raise DocsynthError(f"the cases go round in a circle: {circle}") from None


class Drawer:
    """Draws a value for each rule, from one number that is hashed from the page and the rule's key."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        """The rules are in working order."""
        self._pinned: dict[str, Any] = {}
        self._steps = []  # tuples, which the loop unpacks much faster than it reads attributes
        for rule in rules:
            if rule.is_pinned() and not rule.switch:
                self._pinned[rule.key] = rule.usual.draw(0)
            else:
                self._steps.append((rule.key, rule.switch, rule.usual, rule.cases))
        self._hashes = key_hashes(key for key, _, _, _ in self._steps)

    def draw(self, *page: object) -> dict[str, Any]:
        """The values, by their dotted keys, for the page that has these names."""
        values = dict(self._pinned)
        numbers = uniforms(self._hashes, *page, "decide")
        for (key, switch, chosen, cases), uniform in zip(self._steps, numbers, strict=True):
            if switch and not values[switch]:
                continue
            for conditions, in_case in cases:
                for other, allowed in conditions:  # `all` would double the time
                    if values.get(other) not in allowed:
                        break
                else:
                    chosen = in_case
                    break
            values[key] = chosen.draw(uniform)
        return values
