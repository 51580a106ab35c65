"""Measuring out a page, whatever is on it."""

from docsynth.geometry import Box
from docsynth.layout.elements import Layout


def blank_page(aspect: float, narrowest: float) -> Layout:
    """A page 100 high, so that lengths are percentages. A very slim one keeps this width and grows taller."""
    width = max(100 * aspect, narrowest)
    return Layout(width, width / aspect)


def clamp(value: float, least: float, most: float) -> float:
    """The nearest value in a range."""
    return min(max(value, least), most)


def proportioned(box: Box, narrowest: float, widest: float, down: float = 0.5) -> Box:
    """As much of a box as has an aspect between these two, at this fraction of the spare height."""
    return box.fit(clamp(box.width / box.height, narrowest, widest), down=down)
