"""Display lines: headings, titles and headlines, letter-spaced or as large as the measure allows."""

from dataclasses import replace

from docsynth.assets.faces import Face
from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import SMALLEST, Compositor
from docsynth.kinds.historical.typecase import reach
from docsynth.layout.elements import TextLine
from docsynth.layout.typesetting import Align


def display_line(
    c: Compositor,
    text: str,
    box: Box,
    scale: float,
    face: Face | None = None,
    red: bool = False,
    align: Align = "centre",
) -> tuple[list[TextLine], float]:
    """One line at the top of a box, `scale` times the body size or as near as fits; and its bottom."""
    face = face or c.rng.choice(c.case.display)
    if c.chance(0.6 if len(text) < 30 else 0.15):
        text = c.capitals(text, face)
    spaced = c.chance(c.leaf.type.letter_spacing) and len(text) < 26
    style = c.style(face, min(scale, box.height / c.size), c.rng.uniform(0.08, 0.45) * spaced, red)
    words = text.split()
    while True:  # rather lose words than shrink to a fraction
        galley = c.galley((" ".join(words), style))
        fit = min(1.0, 0.99 * box.width / galley.width) if galley else 0.0
        if fit > 0.55 or len(words) < 2:
            break
        words.pop()
    rise, drop = (part * style.size * fit for part in reach(face))
    if rise + drop < min(SMALLEST, c.size) * 0.99 or rise + drop > box.height * 1.001:
        return [], box.top
    text = " ".join(words)
    lines = c.line(text, replace(style, size=style.size * fit), box.left, box.right, box.top + rise, align)
    return lines, box.top + rise + drop * (0.6 if text.isupper() else 1) if lines else box.top


def heading_group(c: Compositor, box: Box, count: int, first: str = "heading") -> float:
    """Centred headings that step down from the largest, as one region each. Returns their bottom."""
    y, largest = box.top, c.rng.choice([0, 0, min(1, count - 1)])
    for index in range(count):
        scale = (
            c.leaf.type.heading_size
            if index == largest
            else max(1.0, c.leaf.type.heading_size * c.rng.uniform(0.4, 0.75))
        )
        what = first if not index else c.rng.choice(["heading", "phrase", "chapter"])
        lines, bottom = display_line(c, c.say(what), box.below(y), scale, red=index == largest)
        c.add("heading", lines)
        if lines:
            y = bottom + c.size * c.rng.uniform(0.3, 1.1)
    return y
