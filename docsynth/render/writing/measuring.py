"""The outlines of a ribbon's words and lines, in the pixels of its inked images."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.geometry import Array, Pixels
from docsynth.render.glyphs import bounds
from docsynth.render.writing.inking import Inked
from docsynth.render.writing.motion import Motion
from docsynth.render.writing.ribbons import Ribbon

_TRACE = 24  # coverage out of 255 that counts as ink
_KNOTS = 3.5  # x-heights between the points of a baseline
_SHORTEST_BASELINE = 6  # pixels, as in print
_FAR = 1 << 20


class Measures(NamedTuple):
    words: Array
    """The box of each word. A marker counts as one."""
    word_of: Array
    """The word of each run."""
    knot_starts: Array
    """Where each line begins among the knots, and where the last one ends."""
    knots: Array
    """An x, and the y of the line's top, baseline and bottom there."""
    sizes: Array
    """How many times as high as set each line's letters are."""


def measure_ribbon(ribbon: Ribbon, motion: Motion, inked: Inked) -> Measures:
    """Boxes round the words, and a band round each line's boxes that follows its baseline."""
    glyphs = ribbon.glyphs
    line_starts = np.array(glyphs.line_starts)
    marked = np.array([bool(line.marker) for line in ribbon.lines])
    begins_word = np.array([bool(run.gap or run.parted) for run in glyphs.runs])
    begins_word[line_starts[:-1]] = begins_word[line_starts[:-1] + marked] = True
    word_of = begins_word.cumsum() - 1

    added = [(a.left, a.top, a.left + a.coverage.shape[1], a.top + len(a.coverage)) for a in motion.additions]
    straight = np.concatenate([glyphs.glyph_boxes, np.array(added, np.intp).reshape(-1, 4)])
    owners = word_of[np.append(glyphs.run_of, np.array([a.run for a in motion.additions], np.intp))]
    order = owners.argsort(kind="stable")
    reaches = _reaches(straight[order], ribbon, motion, inked.top)
    reaches = bounds(reaches, owners[order].searchsorted(np.arange(word_of[-1] + 1)))
    words = _tightened(reaches, reduce(cv2.max, inked.coverages.values()))

    of_lines = np.delete(words, word_of[line_starts[:-1][marked]], axis=0)
    first_words = word_of[line_starts[:-1]] - (marked.cumsum() - marked)
    knot_starts, knots = _bands(of_lines, first_words, ribbon, motion, inked)
    sizes = np.add.reduceat(np.interp(knots[:, 0], ribbon.columns, motion.sizes), knot_starts[:-1])
    return Measures(words, word_of, knot_starts, knots, sizes / np.diff(knot_starts))


def _reaches(boxes: Array, ribbon: Ribbon, motion: Motion, top: float) -> Array:
    """For each box of the straight ribbon, one that surely holds its ink in the inked images."""
    # Where the left and the right side of each box cross each row of the mesh, and how far down them.
    sides = boxes[:, ::2].ravel().astype(float)
    places = np.array([np.interp(sides, row, np.arange(len(row))) for row in motion.x])
    downs = np.take_along_axis(motion.y, np.rint(places).astype(np.intp), axis=1)
    xs = (places + 0.5) * ribbon.cell
    crosses = np.ones((len(downs), len(boxes)), bool)  # with the rows just above and below each box
    crosses[:-1] &= np.maximum(downs[1:, ::2], downs[1:, 1::2]) > boxes[:, 1]
    crosses[1:] &= np.minimum(downs[:-1, ::2], downs[:-1, 1::2]) < boxes[:, 3]
    ys = np.broadcast_to(((motion.rows + 0.5) * ribbon.cell - top)[:, None], crosses.shape)
    widening = 1 + max(motion.rounding) + motion.blur
    return np.stack(
        [
            np.where(crosses, xs[:, ::2], _FAR).min(0) - widening,
            np.where(crosses, ys, _FAR).min(0) - widening,
            np.where(crosses, xs[:, 1::2], -_FAR).max(0) + widening,
            np.where(crosses, ys, -_FAR).max(0) + widening,
        ],
        axis=1,
    )


def _tightened(boxes: Array, coverage: Pixels) -> Array:
    """The box of the ink in each box. One that has no ink stays as it is."""
    _, is_ink = cv2.threshold(coverage, _TRACE, 1, cv2.THRESH_BINARY)
    height, width = coverage.shape
    whole = np.rint(boxes).astype(np.intp)
    whole[:, :2] = whole[:, :2].clip(0, (width - 1, height - 1))
    whole[:, 2:] = whole[:, 2:].clip(whole[:, :2] + 1, (width, height))
    found = np.array(
        [cv2.boundingRect(is_ink[top:bottom, left:right]) for left, top, right, bottom in whole.tolist()]
    )
    found[:, :2] += whole[:, :2]
    found[:, 2:] += found[:, :2]
    return np.where(found[:, 2:3] > found[:, :1], found, whole)


def _bands(words: Array, starts: Array, ribbon: Ribbon, motion: Motion, inked: Inked) -> tuple[Array, Array]:
    """Knots along each line, so far above and below its baseline that the edges clear all its words."""
    lefts, _, rights, _ = bounds(words, starts).T
    lengthening = np.maximum(_SHORTEST_BASELINE - (rights - lefts) + 1, 0) // 2
    lefts = lefts - lengthening
    lengths = rights + lengthening - lefts
    counts = np.ceil(lengths / max(_KNOTS * ribbon.x_height, _SHORTEST_BASELINE)).astype(np.intp) + 1
    knot_starts = np.append(0, counts.cumsum())
    line_of = np.repeat(np.arange(len(counts)), counts)
    steps = (lengths / (counts - 1))[line_of]
    x = lefts[line_of] + steps * (np.arange(len(line_of)) - knot_starts[line_of])
    baseline = np.interp(x, ribbon.columns, motion.baseline) - inked.top

    word_line = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(words)))
    is_near = (words[:, 0] < (x + steps)[:, None]) & (words[:, 2] > (x - steps)[:, None])
    knot, word = np.nonzero(is_near & (word_line == line_of[:, None]))
    tops = baseline - 0.8 * ribbon.x_height
    bottoms = baseline + 0.5
    np.minimum.at(tops, knot, words[word, 1].astype(float))
    np.maximum.at(bottoms, knot, words[word, 3].astype(float))
    return knot_starts, np.stack([x, tops, baseline, bottoms], axis=1)
