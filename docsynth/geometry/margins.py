"""The order in which the notes round a text are read, by the generator and on real pages alike."""

from collections.abc import Iterable

from docsynth.geometry import Box

COMMENTARY_LINES = 3
"""The fewest lines under a footnote that keep it in the body, where it stands."""
_ABOVE, _BEFORE, _AFTER, _BELOW = range(4)


def margin_rank(note: Box, text: Box) -> tuple[int, float]:
    """Sorts notes: those above the text, left of it, right of it and below it, each from the top down."""
    x, y = note.centre
    if y < text.top:
        return _ABOVE, note.top
    if y > text.bottom and text.left < x < text.right:
        return _BELOW, note.top
    return _BEFORE if x < text.centre[0] else _AFTER, note.top


def stands_over(note: Box, blocks: Iterable[Box]) -> bool:
    """Whether one of the body's blocks lies under a footnote, as a commentary lies under an apparatus."""
    return any(block.top > note.centre[1] and note.left < block.centre[0] < note.right for block in blocks)
