"""The outlines of a ribbon's words and lines, in the pixels of its inked images."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.geometry import Array, Pixels
from docsynth.render.glyphs import bounds
from docsynth.render.writing.inking import Inked
from docsynth.render.writing.motion import Motion, Words, straight_boxes
from docsynth.render.writing.ribbons import Ribbon

_KNOTS = 3.5  # x-heights between the points of a baseline
_SHORTEST_BASELINE = 6  # pixels, as in print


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
    top: float
    """Of the images' first row, down from the ribbon's baseline."""


def follow_words(ribbon: Ribbon, motion: Motion) -> Words:
    """Follows the words through the mesh."""
    glyphs = ribbon.glyphs
    begins_word = np.array([bool(run.gap or run.parted) for run in glyphs.runs])
    for line, start in zip(ribbon.lines, glyphs.line_starts, strict=False):
        begins_word[start] = begins_word[start + bool(line.marker)] = True
    of_runs = begins_word.cumsum() - 1

    owners = of_runs[np.append(glyphs.run_of, np.array([added.run for added in motion.additions], np.intp))]
    order = owners.argsort(kind="stable")
    reaches = _reaches(straight_boxes(ribbon, motion.additions)[order], ribbon, motion)
    reaches = np.rint(bounds(reaches, owners[order].searchsorted(range(of_runs[-1] + 1)))).astype(np.intp)
    size = np.rint(np.multiply(motion.x.shape[::-1], ribbon.cell)).astype(np.intp)
    reaches[:, :2] = np.minimum(np.maximum(reaches[:, :2], 0), size - 1)
    reaches[:, 2:] = np.minimum(np.maximum(reaches[:, 2:], reaches[:, :2] + 1), size)
    return Words(of_runs, reaches)


def measure_ribbon(ribbon: Ribbon, motion: Motion, words: Words, inked: Inked) -> Measures:
    """Boxes round the words, and a band round each line's boxes that follows its baseline."""
    boxes = _tightened(words.reaches, reduce(cv2.max, inked.coverages.values()))
    firsts = words.of_runs[ribbon.glyphs.line_starts[:-1]]
    marked = np.array([bool(line.marker) for line in ribbon.lines])
    unmarked = np.delete(boxes, firsts[marked], axis=0)
    knot_starts, knots = _bands(unmarked, firsts - (marked.cumsum() - marked), ribbon, motion)
    sizes = np.add.reduceat(np.interp(knots[:, 0], ribbon.columns, motion.sizes), knot_starts[:-1])
    top = motion.rows[0] * ribbon.cell
    return Measures(boxes, words.of_runs, knot_starts, knots, sizes / np.diff(knot_starts), top)


def _reaches(boxes: Array, ribbon: Ribbon, motion: Motion) -> Array:
    """For each box of the straight ribbon, one that surely holds its ink in the inked images."""
    # Where the left and the right side of each box cross each row of the mesh, and how far down them.
    sides = boxes[:, ::2].ravel().astype(float)
    nodes = np.arange(len(ribbon.columns), dtype=float)
    places = np.array([np.interp(sides, row, nodes) for row in motion.x], np.float32)
    downs = motion.y.take((places + 0.5).astype(np.intp) + len(nodes) * np.arange(len(places))[:, None])
    crosses = np.ones((len(downs), len(boxes)), bool)  # with the rows just above and below each box
    crosses[:-1] &= np.maximum(downs[1:, ::2], downs[1:, 1::2]) > boxes[:, 1].astype(np.float32)
    crosses[1:] &= np.minimum(downs[:-1, ::2], downs[:-1, 1::2]) < boxes[:, 3].astype(np.float32)
    lefts = np.where(crosses, places[:, ::2], len(nodes)).min(0)
    rights = np.where(crosses, places[:, 1::2], 0).max(0)
    tops = crosses.argmax(0)
    bottoms = len(crosses) - 1 - crosses[::-1].argmax(0)
    widening = 1 + 1.5 * motion.rounding + 2 * motion.blur
    cells = np.stack([lefts, tops, rights, bottoms], axis=1) + 0.5
    return np.asarray(cells * ribbon.cell + widening * np.array([-1, -1, 1, 1]))


def _tightened(boxes: Array, coverage: Pixels) -> Array:
    """The box of the ink in each box. One that has no ink stays as it is."""
    windows = (coverage[top:bottom, left:right] for left, top, right, bottom in boxes.tolist())
    found = np.array(list(map(cv2.boundingRect, windows)))
    found[:, :2] += boxes[:, :2]
    found[:, 2:] += found[:, :2]
    return np.where(found[:, 2:3] > found[:, :1], found, boxes)


def _bands(words: Array, starts: Array, ribbon: Ribbon, motion: Motion) -> tuple[Array, Array]:
    """Knots along each line, so far above and below its baseline that the edges clear all its words."""
    lefts, _, rights, _ = bounds(words, starts).T
    lengthening = np.maximum(_SHORTEST_BASELINE - (rights - lefts) + 1, 0) // 2
    lefts = lefts - lengthening
    lengths = rights + lengthening - lefts
    counts = np.ceil(lengths / max(_KNOTS * ribbon.x_height, _SHORTEST_BASELINE)).astype(np.intp) + 1
    knot_starts = np.append(0, counts.cumsum())
    line_of = np.repeat(np.arange(len(counts)), counts)
    steps = lengths / (counts - 1)
    x = lefts[line_of] + steps[line_of] * (np.arange(len(line_of)) - knot_starts[line_of])
    baseline = np.interp(x, ribbon.columns, motion.baseline) - motion.rows[0] * ribbon.cell

    word_line = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(words)))
    places = (words[:, ::2] - lefts[word_line, None]) / steps[word_line, None]
    firsts = np.floor(places[:, 0]).astype(np.intp)  # of the knots that are within a step of each word
    near = np.minimum(np.ceil(places[:, 1]).astype(np.intp) + 1, counts[word_line]) - firsts
    word = np.repeat(np.arange(len(words)), near)
    knot = np.arange(len(word)) + (knot_starts[word_line] + firsts - (near.cumsum() - near))[word]
    tops = baseline - 0.8 * ribbon.x_height
    bottoms = baseline + 0.5
    np.minimum.at(tops, knot, words[word, 1].astype(float))
    np.maximum.at(bottoms, knot, words[word, 3].astype(float))
    return knot_starts, np.stack([x, tops, baseline, bottoms], axis=1)
