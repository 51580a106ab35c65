"""Writing lines by hand or on a typewriter.

Lines of one hand and size are set end to end as a straight ribbon. It is resampled once through a mesh, so
that joins stay joined, and then inked and cut apart again. Outlines are measured on the inked ribbon.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from docsynth.layout.elements import Hand, TextLine
from docsynth.render.glyphs import WrittenLine
from docsynth.render.writing.cutting import cut_lines
from docsynth.render.writing.hands import hand_motion
from docsynth.render.writing.inking import ink_ribbon
from docsynth.render.writing.measuring import follow_words, measure_ribbon
from docsynth.render.writing.ribbons import ink_x_height_of, set_ribbon
from docsynth.render.writing.typewriters import typewriter_motion

_LONGEST = 16_000  # pixels of text in a ribbon; OpenCV resamples no image longer than 32,767
_GAP = 12  # x-heights, about, between its lines


def write_lines(lines: Sequence[TextLine], scale: float) -> list[WrittenLine | None]:
    """The ink and the outlines of each line that has a hand, at `scale` pixels for each unit."""
    written: list[WrittenLine | None] = [None] * len(lines)
    for numbers in _ribbons(lines, scale):
        for number, line in zip(numbers, _write([lines[number] for number in numbers], scale), strict=True):
            written[number] = line
    return written


def _ribbons(lines: Sequence[TextLine], scale: float) -> Iterator[list[int]]:
    """The numbers of the lines that share each ribbon."""
    alike = defaultdict(list)
    x_heights = {number: ink_x_height_of(line) for number, line in enumerate(lines) if line.hand}
    for number, x_height in x_heights.items():
        colours = frozenset([run.style.colour for run in lines[number].runs])
        alike[lines[number].hand, round(2 * math.log2(x_height)), colours].append(number)
    for numbers in alike.values():
        ribbon: list[int] = []
        used = 0.0
        for number in numbers:
            line = lines[number]
            length = (line.right - line.left + _GAP * x_heights[number]) * scale
            if ribbon and used + length > _LONGEST:
                yield ribbon
                ribbon = []
                used = 0.0
            ribbon.append(number)
            used += length
        yield ribbon


def _write(lines: list[TextLine], scale: float) -> list[WrittenLine]:
    hand = lines[0].hand
    assert hand
    ribbon = set_ribbon(lines, hand, scale)
    motion = hand_motion(ribbon, hand) if isinstance(hand, Hand) else typewriter_motion(ribbon, hand)
    words = follow_words(ribbon, motion)
    inked = ink_ribbon(ribbon, motion, words)
    return cut_lines(ribbon, inked, measure_ribbon(ribbon, motion, words, inked))
