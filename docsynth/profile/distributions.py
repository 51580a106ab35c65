"""How a profile's value for one decision becomes something to draw from.

A distribution turns exactly one uniform number into a value.
"""

import math
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import TypeAdapter, ValidationError

from docsynth.errors import DocsynthError, unknown

_STEPS = 10_000  # four decimals; `round(value, 4)` takes five times as long


@dataclass(frozen=True, slots=True)
class Weights:
    """Some values, each with its probability. A fixed value is a single one."""

    values: tuple[Any, ...]
    limits: tuple[float, ...] = ()
    """Where each value's stretch of 0 to 1 ends, but for the last."""

    def draw(self, uniform: float) -> Any:
        return self.values[bisect_right(self.limits, uniform)]


@dataclass(frozen=True, slots=True)
class Range:
    """Numbers between two ends: even, or gathered round a typical one."""

    low: float
    high: float
    typical: float | None
    integer: bool

    def draw(self, uniform: float) -> float:
        rounding = 0.5 if self.integer else 0  # so that the ends are as likely as their neighbours
        low = self.low - rounding
        high = self.high + rounding
        # With a typical value, half of the values fall on each side of it, and most of them near it.
        if self.typical is None:
            value = low + (high - low) * uniform
        elif uniform < 0.5:
            value = low + (self.typical - low) * math.sqrt(2 * uniform)
        else:
            value = high + (self.typical - high) * math.sqrt(2 * (1 - uniform))
        value = round(value) if self.integer else round(value * _STEPS) / _STEPS
        return value if self.low <= value <= self.high else min(max(value, self.low), self.high)


Distribution = Weights | Range


def distribution(key: str, given: Any, annotation: Any) -> Distribution:
    """Check what a profile gives for a key against the type of its decision."""
    base = get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
    if base is bool and isinstance(given, int | float):
        if not 0 <= given <= 1:
            raise DocsynthError(f"{key} = {given}: give true, false or a probability from 0 to 1")
        return _weights(key, {True: float(given), False: 1.0 - given}, annotation)
    if base in (int, float) and isinstance(given, bool):  # which Python would take for 0 or 1
        raise DocsynthError(f"{key} takes a number, not true or false")
    if isinstance(given, dict):
        return _weights(key, given, annotation)
    if not isinstance(given, list):
        return Weights((checked(key, given, annotation),))
    if base not in (int, float):
        return _weights(key, dict.fromkeys(map(str, given), 1), annotation)
    ends = [checked(key, end, annotation) for end in given]
    if len(ends) not in (2, 3) or ends != sorted(ends):
        raise DocsynthError(f"{key} = {given}: a range is [low, high] or [low, typical, high], rising")
    return Range(ends[0], ends[-1], ends[1] if len(ends) == 3 else None, base is int)


def _weights(key: str, weights: dict[Any, Any], annotation: Any) -> Weights:
    pairs = []
    for value, weight in sorted(weights.items(), key=lambda pair: str(pair[0])):
        if isinstance(weight, dict):  # TOML reads the bare key 1.5 as a table 1 that holds 5
            raise DocsynthError(f'{key}: put a value that holds a dot in quotes, as in {{ "1.5" = 2 }}')
        if not isinstance(weight, int | float) or not 0 <= weight < math.inf:
            raise DocsynthError(f"{key}: the weight of {value} must be a number, 0 or more, not {weight!r}")
        pairs.append((checked(key, value, annotation), weight))
    pairs = [pair for pair in pairs if pair[1]]
    if not pairs:
        raise DocsynthError(f"{key} has no weight above 0; weights replace the ones before them, so list all")
    sums = list(accumulate(weight for _, weight in pairs))
    return Weights(tuple(value for value, _ in pairs), tuple(total / sums[-1] for total in sums[:-1]))


def checked(key: str, value: Any, annotation: Any) -> Any:
    """The value as its type, or an error that names the key."""
    try:
        return _adapter(annotation).validate_python(value)
    except ValidationError as error:
        if get_origin(annotation) is Literal:
            raise unknown(key, str(value), map(str, get_args(annotation))) from None
        first = error.errors()[0]
        message = first["msg"].removeprefix("Value error, ").removeprefix("Input ")
        where = ".".join(map(str, (key, *first["loc"])))
        shown = "" if isinstance(first["input"], dict) else f" = {first['input']!r}"
        raise DocsynthError(f"{where}{shown}: {message}") from None


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
