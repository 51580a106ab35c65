"""What stands in a table's cells: numbers, and words that are made to fit."""

from dataclasses import replace

from docsynth.kinds.typesetter import Typesetter
from docsynth.layout.elements import Style
from docsynth.layout.galley import Galley

_SHORTER_CHANCE = 0.4
_SHRINKINGS = (0.8, 0.64)  # few, since each size has glyphs of its own to draw
_LEAST_X_HEIGHT = 0.25


def figure(t: Typesetter, pattern: str) -> str:
    """A number in the language's digits, with one for each `0` of a pattern, and perhaps for each `#`."""
    while pattern.startswith("#") and t.chance(_SHORTER_CHANCE):
        pattern = pattern[1:].lstrip(" ,.")
    digits = t.language.digits
    first = t.pick(digits[1:])
    return first + "".join([t.pick(digits) if sign in "#0" else sign for sign in pattern[1:]])


def fitted(t: Typesetter, text: str, style: Style, width: float) -> Galley:
    """A galley of the text, a little smaller if its longest word would not fit the width otherwise."""
    galley = t.galley((text, style))
    widest = max((run.width for run in galley.runs), default=0)
    if widest > width:
        for factor in _SHRINKINGS:
            size = style.size * factor
            if widest * factor <= width and size * style.face.x_height >= _LEAST_X_HEIGHT:
                return t.galley((text, replace(style, size=size)))
    return galley
