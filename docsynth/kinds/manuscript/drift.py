"""How the lines of a free hand stray from where a compositor would set them."""

import math
from dataclasses import dataclass
from random import Random

from docsynth.geometry import Box, Point
from docsynth.kinds.space import clamp
from docsynth.layout.elements import TextLine

_LEAN = 0.05  # of the measure, by which a margin moves between the head and the middle
_START = 0.25  # pitches, like the next two: the deviation of a line's start along it
_PITCH = 0.06  # and across it
_END = 0.1  # and of its end across it
_MOST_DEVIATIONS = 1.8


@dataclass(frozen=True, slots=True)
class Drift:
    """The habits of one page."""

    area: Box
    fan: float = 0.0
    """How much more steeply the last line falls than the first."""
    lean: float = 0.0
    """How far the last line stands to the right of the middle one."""
    unevenness: float = 0.0
    """How much each line strays by itself, as a length: the pitch for a careless writer."""

    @staticmethod
    def draw(area: Box, pitch: float, fan: float, amount: float, rng: Random) -> "Drift":
        """The habits of a writer whose lines fan by so many degrees, and stray by an amount up to 1."""
        lean = amount * _LEAN * area.width * rng.triangular(-0.6, 1, 0.5)
        flatness = min(1, area.height / area.width)
        return Drift(area, math.tan(math.radians(fan)) * flatness, lean, amount * pitch)

    @property
    def reach(self) -> Point:
        """The furthest that it moves a line across and down."""
        stray = self.unevenness * _MOST_DEVIATIONS
        return abs(self.lean) + stray * _START, abs(self.fan) * self.area.width / 4 + stray * _PITCH

    def move(self, line: TextLine, rng: Random) -> None:
        """Moves and tilts a line, about the middle of the area."""
        middle_x, middle_y = self.area.centre
        down = (line.y - middle_y) / self.area.height
        fanned = self.fan * down
        line.y += fanned * (line.x - middle_x) + self._stray(_PITCH, rng)
        line.x += 2 * self.lean * down + self._stray(_START, rng)
        line.slope += fanned + self._stray(_END, rng) / self.area.width

    def _stray(self, deviation: float, rng: Random) -> float:
        return self.unevenness * deviation * clamp(rng.gauss(0, 1), -_MOST_DEVIATIONS, _MOST_DEVIATIONS)
