"""What a pen adds to the font's letters: tails, loops and blots. Lengths are in x-heights."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Literal

import numpy as np

from docsynth.colour import BLACK
from docsynth.geometry import Pixels, Point
from docsynth.layout.elements import Hand, PenStroke
from docsynth.randomness import stream
from docsynth.render.strokes import draw_stroke, stroke_box
from docsynth.render.writing.motion import Addition
from docsynth.render.writing.ribbons import Ribbon, line_key

_Side = Literal["right", "top", "bottom"]
_Path = tuple[Point, ...]
_ENDINGS: tuple[_Path, ...] = (
    ((0, 0), (0.6, 0.05), (1.4, -0.3)),  # a tail
    ((0, 0), (0.5, -0.1), (0.9, -0.7), (0.7, -1.3)),  # a flick upwards
    ((0, 0), (0.5, -0.6), (0.1, -1.4), (-1, -1.6), (-1.8, -1.2)),  # back over the word
    ((0, 0), (0.35, 0.4), (0.1, 1.4), (-0.7, 2)),  # down into the next line
    ((0, 0), (0.45, 0.5), (-0.2, 1.2), (-1.5, 1.2), (-2.6, 0.9)),  # back under the word
    ((0, 0), (0.7, -0.15), (1.5, -0.1)),  # on to the next word
)
_HEADS: tuple[_Path, ...] = (
    ((0, 0), (0.5, -0.5), (1.1, -0.45), (1.1, 0.05)),  # a hook
    ((0, 0), (0.5, -0.4), (0.75, 0), (0.3, 0.7), (-0.5, 1.2)),  # a loop
    ((0, 0), (-0.4, -0.5), (-1.2, -0.6), (-1.7, -0.1)),  # a sweep backwards
    ((0, 0), (0.7, -0.45), (2, -0.55)),  # and forwards
)
_FEET: tuple[_Path, ...] = (
    ((0, 0), (-0.6, 0.5), (-1.4, 0.35), (-1.1, -0.3), (0.6, -0.9)),  # a loop
    ((0, 0), (-0.7, 0.4), (-2, 0.3)),  # a sweep backwards
    ((0, 0), (0.1, 0.5), (0.9, 0.6), (1.8, 0.1)),  # and forwards
)
_BLOT: _Path = ((0, 0.12), (0.08, -0.12))
_BLOT_WIDTH = 0.6
_BLOT_SHARE = 0.06  # of the letters, for a hand that blots most
_TALL = 1.6
_DEEP = 0.7
_HABITS = 2  # flourishes of each sort that one writer has


def flourishes(ribbon: Ribbon, hand: Hand) -> Iterator[Addition]:
    """Strokes that go on from the ends of words, the heads of ascenders and the feet of descenders."""
    glyphs = ribbon.glyphs
    habits = stream("flourishes", hand.seed)
    endings, heads, feet = (habits.sample(paths, _HABITS) for paths in (_ENDINGS, _HEADS, _FEET))
    starts = glyphs.run_of.searchsorted(range(len(glyphs.runs) + 1)).tolist()
    boxes = glyphs.glyph_boxes
    for number, line in enumerate(ribbon.lines):
        choose = stream("flourishes", *line_key(line, hand))
        for run in range(*glyphs.line_starts[number : number + 2]):
            letters = range(starts[run], starts[run + 1])
            shaped = glyphs.runs[run].shaped
            if choose.random() < _BLOT_SHARE * hand.blots * len(letters) and shaped.text.isalpha():
                yield _blot(ribbon, run, boxes[choose.choice(letters)].tolist(), choose)
            if shaped.right_to_left or not shaped.text.isalpha():
                continue
            if choose.random() < hand.flourishes and len(letters) > 1:
                yield _going_on(ribbon, letters[-1], "right", choose.choice(endings))
            if choose.random() < 2 * hand.flourishes:
                letter = choose.choice(letters)
                if boxes[letter][3] > _DEEP * ribbon.x_height:
                    yield _going_on(ribbon, letter, "bottom", choose.choice(feet))
                elif -boxes[letter][1] > _TALL * ribbon.x_height:
                    yield _going_on(ribbon, letter, "top", choose.choice(heads))


def _blot(ribbon: Ribbon, run: int, box: list[int], choose: Random) -> Addition:
    width = _BLOT_WIDTH * choose.uniform(0.6, 1.2) * ribbon.x_height
    return _stroke_at(ribbon, run, ((box[0] + box[2]) // 2, -round(ribbon.x_height / 2)), _BLOT, width)


def _going_on(ribbon: Ribbon, glyph: int, side: _Side, path: _Path) -> Addition:
    """A stroke from the outermost ink on one side of a glyph."""
    glyphs = ribbon.glyphs
    bitmap = glyphs.bitmap_of[glyph]
    ink = np.frombuffer(glyphs.bitmaps[bitmap], np.uint8).reshape(glyphs.bitmap_shapes[bitmap])
    rows, columns = np.nonzero(ink >= ink.max() // 2)
    outermost = {"right": int(columns.argmax()), "top": 0, "bottom": -1}[side]
    x, y = (glyphs.glyph_boxes[glyph, :2] + (columns[outermost], rows[outermost])).tolist()
    return _stroke_at(ribbon, int(glyphs.run_of[glyph]), (x, y), path, 1.3 * ribbon.stroke)


def _stroke_at(ribbon: Ribbon, run: int, start: tuple[int, int], path: _Path, width: float) -> Addition:
    left, top, coverage = _drawn(path, round(ribbon.x_height), round(2 * width) / 2)
    return Addition(run, start[0] + left, start[1] + top, coverage)


@lru_cache(maxsize=1024)
def _drawn(path: _Path, x_height: int, width: float) -> tuple[int, int, Pixels]:
    """A stroke's bitmap, after the left and the top of it from the pixel in which it starts."""
    points = [(x * x_height + 0.5, y * x_height + 0.5) for x, y in path]
    stroke = PenStroke(points, BLACK, max(width, 1), taper=0.5)
    left, top, right, bottom = map(round, stroke_box(stroke).inset(stroke.width / 2 - 1))
    coverage = np.zeros((bottom - top, right - left), np.uint8)
    draw_stroke(coverage, stroke, 1, (left, top))
    return left, top, coverage
