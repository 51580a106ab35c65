"""Text as glyph bitmaps at pixel positions. A page's glyphs are handled together, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from docsynth.assets.fonts.faces import Face, rasterise
from docsynth.colour import Colour
from docsynth.geometry import Array, Box, Pixels
from docsynth.layout.elements import Axes, Run, TextLine
from docsynth.render.hairlines import hairline_darkening

_PHASES = 4  # positions within a pixel
_SMALL = 14  # pixels to the em, from which type makes do with two phases
_LARGE = 40  # and with one
_GLYPH_BITS = 18  # a glyph id and its phase
_BATCH = 60_000  # bitmap pixels stamped at once: their indices stay in the processor's cache


class Patch(NamedTuple):
    """A written line's ink in one colour, and where its top left corner lies."""

    colour: Colour
    left: int
    top: int
    coverage: Pixels
    density: Pixels
    palest: float
    """How dark the faintest words look, from 0 to 1."""


class WrittenLine(NamedTuple):
    """A line that a hand or a typewriter has written, in pixels of the sheet."""

    patches: list[Patch]
    run_boxes: Array
    """For each run, the upright box round its word."""
    words: Array
    """The four corners of each word, after those of the marker if there is one."""
    outline: Array
    baseline: Array
    x_height: float


@dataclass(slots=True)
class Glyphs:
    """The glyphs of some lines. Boxes are left, top, right, bottom in whole pixels, tight on the ink."""

    runs: list[Run]
    """Of all lines in order, a line's marker before its words."""
    line_starts: list[int]
    """Where each line begins in `runs`, and where the last one ends."""
    run_boxes: Array
    line_boxes: Array
    """With the lines' markers."""
    run_of: Array
    """The run of each glyph."""
    glyph_boxes: Array
    bitmap_of: Array
    bitmaps: list[bytes]
    bitmap_shapes: Array
    """Rows and bytes per row."""
    written: dict[int, WrittenLine] = field(default_factory=dict)
    """By their numbers, the lines that have a hand. They have runs and boxes, but no glyphs."""

    def stamp(self, chosen: Array, left: int, top: int, width: int, height: int) -> Pixels:
        """The coverage of the chosen glyphs in a window of the page that holds them all."""
        used = self.bitmap_of[chosen]
        shapes = self.bitmap_shapes[used]
        # Padding at the end of a bitmap's row is blank, so it may run over the window's edge.
        flat = np.zeros(width * height + 8, np.uint8)
        if len(used):
            rows, stride = shapes.max(0)
            grid = np.arange(rows)[:, None] * width + np.arange(stride)
            keys = (shapes[:, 0] << 20 | shapes[:, 1]).tolist()
            offsets = {key: grid[: key >> 20, : key & 0xFFFFF].tobytes() for key in set(keys)}
            starts = (self.glyph_boxes[chosen, :2] - (left, top)) @ (1, width)
            sizes = shapes[:, 0] * shapes[:, 1]
            ends = sizes.cumsum()
            cuts = ends.searchsorted(range(_BATCH, ends[-1], _BATCH)).tolist()
            for a, b in pairwise([0, *cuts, len(used)]):
                index: Array = np.repeat(starts[a:b], sizes[a:b])
                index += np.frombuffer(b"".join([offsets[key] for key in keys[a:b]]), grid.dtype)
                coverage = b"".join([self.bitmaps[i] for i in used[a:b].tolist()])
                np.maximum.at(flat, index, np.frombuffer(coverage, np.uint8))
        return flat[: width * height].reshape(height, width)


def bounds(boxes: Array, starts: Sequence[int] | Array) -> Array:
    """The box round each group of consecutive boxes."""
    if not len(boxes):
        return boxes
    starts = np.asarray(starts)
    least = np.minimum.reduceat(boxes[:, :2], starts)
    most = np.maximum.reduceat(boxes[:, 2:], starts)
    return np.concatenate([least, most], axis=1)


def box_round(boxes: Array) -> Box:
    """The box round all of these."""
    return Box(*boxes[:, :2].min(0).tolist(), *boxes[:, 2:].max(0).tolist())


def place_glyphs(lines: Sequence[TextLine], scale: float) -> Glyphs:
    """Rasterises the glyphs of the lines, at `scale` pixels for each unit, and finds their places."""
    runs: list[Run] = []
    line_starts = [0]
    strikes: dict[tuple[Face, float, Axes], int] = {}  # a strike is a face at one size, turned one way
    run_rows: list[float] = []
    line_rows: list[float] = []
    for number, line in enumerate(lines):
        style = None
        strike = 0
        line_runs = [line.marker, *line.runs] if line.marker else line.runs
        for run in line_runs:
            if run.style is not style:
                style = run.style
                strike = strikes.setdefault((style.face, style.size, line.axes), len(strikes))
            run_rows += run.x, run.y, style.size, strike, number, run.shaped.length
        runs += line_runs
        line_starts.append(len(runs))
        line_rows += line.x, line.y, line.slope, *line.axes
    if not runs:
        none = np.zeros((0, 4), np.intp)
        return Glyphs([], line_starts, none, none, none[:, 0], none, none[:, 0], [], none[:, :2])

    table = np.array(run_rows).reshape(-1, 6)
    counts = table[:, 5].astype(np.intp)
    run_x, run_y, size, strike_of, line_of, _ = np.repeat(table.T, counts, axis=1)
    line_x, line_y, slope, xx, yx, xy, yy = np.array(line_rows).reshape(-1, 7).T[:, line_of.astype(np.intp)]
    ids, em_x, em_y = (
        np.frombuffer(b"".join([run.shaped.glyphs for run in runs]), np.float32).reshape(-1, 3).T
    )
    along = run_x + em_x * size
    down = run_y + em_y * size + slope * along
    x = (line_x + along * xx + down * xy) * scale
    y = (line_y + along * yx + down * yy) * scale

    # Baselines snap to pixels, which keeps text crisp; along the line, glyphs keep fractions of a pixel.
    pixel_size = size * scale
    grain = np.where(pixel_size < _SMALL, 1, np.where(pixel_size < _LARGE, 2, _PHASES))
    horizontal = xx != 0
    pixel, phase = np.divmod(
        np.rint(np.where(horizontal, x, y) * _PHASES / grain).astype(np.intp) * grain, _PHASES
    )
    snapped = np.rint(np.where(horizontal, y, x)).astype(np.intp)
    keys = strike_of.astype(np.intp) << _GLYPH_BITS | ids.astype(np.intp) * _PHASES | phase
    unique, bitmap_of = np.unique(keys, return_inverse=True)
    bitmaps, extents = _rasterise_all(list(strikes), unique, scale)

    glyph_extents = extents[bitmap_of]
    corners = glyph_extents[:, :2] + np.stack(
        [np.where(horizontal, pixel, snapped), np.where(horizontal, snapped, pixel)], 1
    )
    boxes = np.hstack([corners, corners + np.maximum(glyph_extents[:, 2:4], 1)])
    run_boxes = bounds(boxes, counts.cumsum() - counts)
    run_of = np.repeat(np.arange(len(runs)), counts)
    line_boxes = bounds(run_boxes, line_starts[:-1])
    return Glyphs(runs, line_starts, run_boxes, line_boxes, run_of, boxes, bitmap_of, bitmaps, extents[:, 3:])


def place_lines(lines: Sequence[TextLine], written: Sequence[WrittenLine | None], scale: float) -> Glyphs:
    """Places the glyphs of the lines that are not `written`, and puts the others among them."""
    by_number = {number: line for number, line in enumerate(written) if line}
    printed = place_glyphs([line for number, line in enumerate(lines) if number not in by_number], scale)
    if not by_number:
        return printed
    runs_of = [[line.marker, *line.runs] if line.marker else line.runs for line in lines]
    line_starts = list(accumulate(map(len, runs_of), initial=0))
    is_printed = np.repeat([line is None for line in written], np.diff(line_starts))
    run_boxes = np.empty((line_starts[-1], 4), np.intp)
    run_boxes[is_printed] = printed.run_boxes
    run_boxes[~is_printed] = np.concatenate([line.run_boxes for line in by_number.values()])
    return replace(
        printed,
        runs=[run for runs in runs_of for run in runs],
        line_starts=line_starts,
        run_boxes=run_boxes,
        line_boxes=bounds(run_boxes, line_starts[:-1]),
        run_of=np.flatnonzero(is_printed)[printed.run_of],
        written=by_number,
    )


def _rasterise_all(
    strikes: list[tuple[Face, float, Axes]], keys: Array, scale: float
) -> tuple[list[bytes], Array]:
    """The bitmap of each sorted key, and its left, top, width, height and bytes per row."""
    ids, phases = np.divmod(keys & (1 << _GLYPH_BITS) - 1, _PHASES)
    glyphs = ids.tolist()
    fractions = (phases / _PHASES).tolist()
    zeros = [0.0] * len(keys)
    edges = np.searchsorted(keys >> _GLYPH_BITS, np.arange(len(strikes) + 1)).tolist()
    bitmaps: list[bytes] = []
    extents: list[int] = []
    for (face, size, (xx, yx, xy, yy)), (a, b) in zip(strikes, pairwise(edges), strict=True):
        em = size * scale
        xs, ys = (fractions[a:b], zeros) if xx else (zeros, fractions[a:b])
        wanted = zip(glyphs[a:b], xs, ys, strict=False)
        darkening = hairline_darkening(face, em) if face.digest else None
        for coverage, extent in rasterise(face, (xx * em, yx * em, xy * em, yy * em), wanted):
            bitmaps.append(coverage.translate(darkening) if darkening else coverage)
            extents += extent
    return bitmaps, np.array(extents, np.intp).reshape(-1, 5)
