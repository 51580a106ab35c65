"""Finding room on the sheet for a mark."""

import numpy as np

from docsynth.geometry import Box
from docsynth.render.canvas import Canvas

_TRIES = 60
_EDGE = 8  # canvas units


def random_places(canvas: Canvas, width: float, height: float, rng: np.random.Generator) -> list[Box]:
    """Boxes of this size on the intact sheet, with their corners on whole pixels; none if it is too small."""
    room = canvas.sheet.inset(canvas.paper.worn + _EDGE * canvas.unit)
    spare = np.array([room.width - width, room.height - height])
    corners = (room[:2] + rng.random((_TRIES, 2)) * spare).round()
    return [Box.at(x, y, width, height) for x, y in corners.tolist()] if spare.min() >= 0 else []


def clear_place(canvas: Canvas, width: float, height: float, rng: np.random.Generator) -> Box | None:
    """Such a box that nothing labelled reaches into, if one is found."""
    places = random_places(canvas, width, height, rng)
    shares = canvas.taken_shares(places)
    return next((place for place, share in zip(places, shares, strict=True) if not share), None)
