"""How the kinds write down their odds.

A number given to `chance` is a probability, a pair of numbers is a range to draw from evenly, and a
`weighted` table is picked from.
"""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import Field

T = TypeVar("T")
Fraction = Annotated[float, Field(ge=0, le=1)]


def weighted(weights: Mapping[T, int]) -> tuple[T, ...]:
    """Each option as many times as its weight."""
    return tuple(option for option, weight in weights.items() for _ in range(weight))
