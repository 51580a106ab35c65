"""Cutting an inked ribbon into its lines, and putting each where it belongs on the sheet."""

import math

import cv2
import numpy as np

from docsynth.geometry import Array, Pixels, quads
from docsynth.render.glyphs import Patch, WrittenLine, bounds
from docsynth.render.writing.inking import Inked
from docsynth.render.writing.measuring import Measures
from docsynth.render.writing.ribbons import Ribbon, ink_x_height_of

_FRINGE = 2  # pixels round a line's words, in which ink that spreads takes their density


def cut_lines(ribbon: Ribbon, inked: Inked, measures: Measures) -> list[WrittenLine]:
    """The lines of a ribbon, in the pixels of the sheet."""
    run_starts = ribbon.glyphs.line_starts
    word_starts = np.append(measures.word_of[run_starts[:-1]], len(measures.words))
    frames = _frames(ribbon, measures.top)
    words = _placed(quads(measures.words), frames, word_starts)
    word_boxes = np.hstack([np.floor(words.min(1)), np.ceil(words.max(1))]).astype(np.intp)
    run_boxes = word_boxes[measures.word_of]
    knots = measures.knots[:, [0, 1, 0, 2, 0, 3]].reshape(-1, 3, 2)
    tops, baselines, bottoms = _placed(knots, frames, measures.knot_starts).transpose(1, 0, 2)
    windows = bounds(measures.words, word_starts[:-1]) + _FRINGE * np.array([-1, -1, 1, 1])

    written = []
    for number, (line, window) in enumerate(zip(ribbon.lines, windows.clip(0).tolist(), strict=True)):
        band = slice(*measures.knot_starts[number : number + 2])
        written.append(
            WrittenLine(
                _patches(inked, window, frames[number], ribbon.turns[number]),
                run_boxes[run_starts[number] : run_starts[number + 1]],
                words[word_starts[number] : word_starts[number + 1]],
                np.concatenate([tops[band], bottoms[band][::-1]]),
                baselines[band],
                ink_x_height_of(line) * ribbon.scale * float(measures.sizes[number]),
            )
        )
    return written


def _frames(ribbon: Ribbon, top: float) -> Array:
    """The 2 x 3 matrix that takes each line from the inked images to the sheet, by whole pixels if it can."""
    middles = (ribbon.edges[:-1] + ribbon.edges[1:]) / 2
    x = ribbon.origins
    y = (x - middles) * ribbon.slopes - top
    to_x, to_y = np.array([(line.x, line.y) for line in ribbon.lines]).T * ribbon.scale
    cos = np.cos(ribbon.turns)
    sin = np.sin(ribbon.turns)
    across = np.rint(to_x - x * cos + y * sin)
    down = np.rint(to_y - x * sin - y * cos)
    return np.stack([cos, -sin, across, sin, cos, down], axis=1).reshape(-1, 2, 3)


def _placed(paths: Array, frames: Array, starts: Array) -> Array:
    """Moves N x M x 2 points, of which each line has those from its start on."""
    own = np.repeat(frames, np.diff(starts), axis=0)
    return np.asarray(paths @ own[:, :, :2].transpose(0, 2, 1) + own[:, None, :, 2])


def _patches(inked: Inked, window: list[int], frame: Array, turn: float) -> list[Patch]:
    left, top, right, bottom = window
    density = inked.density[top:bottom, left:right]
    coverages = {colour: ink[top:bottom, left:right] for colour, ink in inked.coverages.items()}
    if not turn:
        x = left + int(frame[0, 2])
        y = top + int(frame[1, 2])
        return [Patch(colour, x, y, ink, density, inked.palest) for colour, ink in coverages.items()]

    corners = quads(np.array([window]))[0] @ frame[:, :2].T + frame[:, 2]
    x, y = map(math.floor, corners.min(0))
    width, height = map(math.ceil, corners.max(0) - (x, y))
    centred = frame @ (left + 0.5, top + 0.5, 1) - (x + 0.5, y + 0.5)  # OpenCV counts from pixels' centres
    matrix = np.column_stack([frame[:, :2], centred])

    def turned(pixels: Pixels, beyond: float) -> Pixels:
        return cv2.warpAffine(pixels, matrix, (width, height), borderValue=(beyond,))

    density = turned(density, cv2.mean(density)[0])
    coverages = {colour: turned(ink, 0) for colour, ink in coverages.items()}
    return [Patch(colour, x, y, ink, density, inked.palest) for colour, ink in coverages.items()]
