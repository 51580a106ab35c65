"""Display lines: headings, titles and headlines, letter-spaced or as large as the measure allows."""

from dataclasses import replace

from docsynth.assets.fonts.cuts import Cut, Finish
from docsynth.assets.fonts.faces import Face
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import SMALLEST, Compositor
from docsynth.kinds.historical.typecase import is_blackletter, rise_and_drop
from docsynth.layout.elements import TextLine
from docsynth.layout.galley import Align

_SHORT_FOR_CAPITALS = 30  # letters
_LONG_CAPITALS = 0.25  # how often a longer line is in capitals, against a short one
_SHORT_FOR_SPACING = 26  # letters
_MOST_SHRINKING = 0.55  # past this, a line loses words instead
_CAPITALS_DROP = 0.6  # of the room for descenders

_LEAST_FANCY = 1.7  # size; smaller type has no room for patterns
_FANCY_GROUPS = weighted({"poster": 6, "didone": 2, "display": 1})
_WIDTHS = (0.6, 0.8, 1, 1, 1.3, 1.7, 2.3)
_WEIGHTS = (0, 0.015, 0.03)  # ems
_FINISHES: tuple[Finish, ...] = weighted(
    {"solid": 6, "open": 1, "tooled": 1, "shadowed": 2, "inline": 1, "hatched": 1, "pearled": 1}
)

_LATER_HEADINGS = ("heading", "phrase", "title", "joint")


def display_line(
    c: Compositor,
    text: str,
    box: Box,
    scale: float,
    face: Face | None = None,
    red: bool = False,
    align: Align = "centre",
) -> tuple[list[TextLine], float]:
    """Sets one line at the top of a box, at `scale` or as near as fits. Returns it and its bottom."""
    face = face or c.pick(c.case.display)
    is_large = min(scale * c.size, box.height) > max(_LEAST_FANCY, 1.2 * c.size)
    if is_large and c.chance(c.leaf.type.fancy):
        face = _fancy(c, face)
    odds = 1 if len(text) < _SHORT_FOR_CAPITALS else _LONG_CAPITALS
    if c.chance(c.leaf.type.capitals * odds):
        text = c.capitals(text, face)
    spaced = c.chance(c.leaf.type.letter_spacing) and len(text) < _SHORT_FOR_SPACING
    tracking = c.between((0.08, 0.45)) if spaced else 0.0
    style = c.style(face, min(scale, box.height / c.size), tracking, red)
    words = text.split()
    while True:
        galley = c.galley((" ".join(words), style))
        fit = min(1.0, 0.99 * box.width / galley.width) if galley else 0.0
        if fit > _MOST_SHRINKING or len(words) < 2:
            break
        words.pop()
    text = " ".join(words)
    style = replace(style, size=style.size * fit)
    rise, drop = rise_and_drop(style)
    if rise + drop < min(SMALLEST, c.size) * 0.99 or rise + drop > box.height * 1.001:
        return [], box.top
    lines = c.one_line(text, style, box.left, box.right, box.top + rise, align)
    if not lines:
        return [], box.top
    if text.isupper():
        drop *= _CAPITALS_DROP
    return lines, box.top + rise + drop


def _fancy(c: Compositor, face: Face) -> Face:
    """A display face of the age of posters: fat, wide or narrow, and often open, shaded or patterned."""
    if not is_blackletter(face) or c.chance(0.3):
        face = c.assets.fonts.pick(c.rng, c.pick(_FANCY_GROUPS)).bold
    finish = c.pick(_FINISHES)
    return face.recut(Cut(c.pick(_WIDTHS), c.pick(_WEIGHTS) if finish == "solid" else _WEIGHTS[-1], finish))


def heading_group(c: Compositor, box: Box, count: int, first: str = "heading") -> float:
    """Sets centred headings that step down from the largest, a region each. Returns their bottom."""
    y = box.top
    largest = c.pick([0, 0, min(1, count - 1)])
    full = c.leaf.type.heading_size
    for index in range(count):
        scale = full if index == largest else max(1.0, full * c.between((0.4, 0.75)))
        is_numbered = index == count - 1 and first != "chapter" and c.chance(0.4)
        what = "chapter" if is_numbered else c.pick(_LATER_HEADINGS)
        text = c.capitalised_text(what if index else first)
        lines, bottom = display_line(c, text, box.below(y), scale, red=index == largest)
        c.add("heading", lines)
        if lines:
            y = bottom + c.size * c.between((0.3, 1.1))
    return y
