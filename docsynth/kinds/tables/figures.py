"""The numbers in a table's cells."""

from docsynth.kinds.typesetter import Typesetter

_SHORTER_CHANCE = 0.4


def figure(t: Typesetter, pattern: str) -> str:
    """A number in the language's digits, with one for each `0` of a pattern, and perhaps for each `#`."""
    while pattern.startswith("#") and t.chance(_SHORTER_CHANCE):
        pattern = pattern[1:].lstrip(" ,.")
    digits = t.language.digits
    first = t.pick(digits[1:])
    return first + "".join([t.pick(digits) if sign in "#0" else sign for sign in pattern[1:]])
