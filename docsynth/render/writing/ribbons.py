"""Lines set end to end on one straight baseline, with a mesh of square cells over them."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from docsynth.geometry import Array
from docsynth.layout.elements import Hand, Style, TextLine, Typewriter
from docsynth.randomness import array_stream, stream
from docsynth.render.glyphs import Glyphs, place_glyphs
from docsynth.render.writing.letterforms import foot

CELL = 0.5
"""The side of the mesh's cells, in x-heights."""
_MARGIN = 1  # x-heights of room at each end of a line, for its wandering
_FLOURISH = 2  # and more if it may have flourishes
_FURTHEST_SHEAR = 2.5  # x-heights by which a line may rise in its ribbon; a steeper one is turned afterwards
_LEAST_X_HEIGHT = 0.5  # pixels; the mesh of smaller writing would take gigabytes
_NOISE_LENGTH = 4096  # cells
_NOISE_ROWS = 24


@dataclass(slots=True)
class Ribbon:
    """Lengths are in pixels, from its left end and down from its baseline."""

    lines: list[TextLine]
    scale: float
    glyphs: Glyphs
    x_height: float
    """Of its lines, which differ by less than half."""
    main: Style
    """The style of most of its first line."""
    origins: Array
    """Where each line's origin lies."""
    edges: Array
    """Where each line's room begins, and where the last one's ends."""
    turns: Array
    """The radians by which each line is turned when it is cut from the ribbon."""
    slopes: Array
    """And the slope that it has in the ribbon."""
    columns: Array
    """The middle of each column of the mesh."""
    line_of: Array
    """The line of each column."""
    x_heights: Array
    """At each column."""
    places: Array
    """Where each column reads its noise. It depends on the line alone, and not on the pixel count."""

    @property
    def cell(self) -> float:
        return CELL * self.x_height

    @property
    def stroke(self) -> float:
        """The usual width of the strokes as they are set."""
        return self.main.face.stroke * self.main.size * self.scale

    @property
    def along(self) -> Array:
        """How far each column is from its line's origin."""
        return np.asarray(self.columns - self.origins[self.line_of])

    def across_runs(self, ends: Array) -> Array:
        """A value at each column, from one for the left and one for the right of each run."""
        return _across_runs(self.glyphs, self.columns, ends)

    def drift(self, name: str, wavelength: float) -> Array:
        """Noise of deviation 1 at each column, whose waves are about so many x-heights long."""
        return _noise(name, wavelength, 1).take(self.places)

    def wobble(self, name: str, wavelength: float, rows: Array) -> Array:
        """The same at each node of the mesh. `rows` counts cells down from the baseline."""
        return _noise(name, wavelength, _NOISE_ROWS).take(rows, 0, mode="wrap").take(self.places, 1)


@cache
def _noise(name: str, wavelength: float, rows: int) -> Array:
    """Smooth noise that repeats seamlessly, with its tails cut so that nothing strays far."""
    frequency = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(_NOISE_LENGTH))
    white = array_stream("writing", name).standard_normal((rows, _NOISE_LENGTH))
    noise = np.fft.irfft2(np.fft.rfft2(white) * np.exp(-((frequency * wavelength / CELL) ** 2) / 2))
    return np.asarray(2.3 * np.tanh(noise / noise.std() / 2), np.float32)


def line_key(line: TextLine, hand: Hand | Typewriter) -> tuple[int, float, float]:
    """What a line's chances depend on, so that no other line changes them."""
    return hand.seed, round(line.x, 3), round(line.y, 3)


def _ink_x_height(style: Style, hand: Hand | Typewriter | None) -> float:
    """From the foot of the small letters to their tops, in the layout's units."""
    width = hand.width if isinstance(hand, Hand) else 1.0
    return (style.face.x_height + foot(style.face)) * style.size / width


def ink_x_height_of(line: TextLine) -> float:
    """That of a line's main style. The layout's x-height is measured from the font's baseline instead."""
    return _ink_x_height(line.main_style, line.hand)


def set_ribbon(lines: list[TextLine], hand: Hand | Typewriter, scale: float) -> Ribbon:
    """Sets lines in the hand's slant and width, but otherwise as the font has them."""
    main = lines[0].main_style
    x_height = max(_ink_x_height(main, hand) * scale, _LEAST_X_HEIGHT)
    cell = CELL * x_height
    glyphs = place_glyphs([_straightened(line, hand) for line in lines], scale)

    # Each line has a whole number of cells on either side of its origin.
    lefts, _, rights, _ = glyphs.line_boxes.T
    margins = _margins(glyphs, hand, x_height)
    before = np.ceil((margins - lefts) / cell).astype(np.intp)
    counts = before + np.ceil((rights + margins) / cell).astype(np.intp)
    firsts = counts.cumsum() - counts
    origins = np.rint((firsts + before) * cell).astype(np.intp)
    _move_lines(glyphs, origins)

    line_of = np.repeat(np.arange(len(lines)), counts)
    numbers = np.arange(len(line_of))
    columns = ((numbers + 0.5) * cell).astype(np.float32)
    phases = [stream(*line_key(line, hand)).randrange(1 << 20) for line in lines]
    tilts = np.array([_tilt(line) for line in lines])
    is_gentle = np.abs(tilts) < np.minimum(_FURTHEST_SHEAR * x_height / (rights - lefts), 0.1)
    return Ribbon(
        lines,
        scale,
        glyphs,
        x_height,
        main,
        origins,
        edges=np.rint(np.append(firsts, len(line_of)) * cell).astype(np.intp),
        turns=np.where(is_gentle, 0, tilts),
        slopes=np.where(is_gentle, np.tan(tilts), 0),
        columns=columns,
        line_of=line_of,
        x_heights=_x_heights(glyphs, hand, columns) * np.float32(scale),
        places=(numbers + (phases - firsts - before)[line_of]) % _NOISE_LENGTH,
    )


def _straightened(line: TextLine, hand: Hand | Typewriter) -> TextLine:
    """The line, level and with the foot of its small letters on the origin."""
    slant, width = (hand.slant, hand.width) if isinstance(hand, Hand) else (0.0, 1.0)
    axes = 1, 0, -math.tan(math.radians(slant)) / width, 1 / width
    style = line.main_style
    return replace(line, x=0, y=-foot(style.face) * style.size / width, slope=0, axes=axes)


def _margins(glyphs: Glyphs, hand: Hand | Typewriter, x_height: float) -> Array:
    """The room that each line needs at either end, so that none of its ink moves into the next."""
    _, tops, _, bottoms = glyphs.line_boxes.T
    room = np.full(len(tops), _MARGIN * x_height + 4)
    if not isinstance(hand, Hand):
        return room
    stretch = max(hand.ascenders, hand.descenders)
    leaning = (abs(math.tan(math.radians(hand.slant))) + 0.5) * stretch * (bottoms - tops) / 3
    return np.asarray(room + leaning + _FLOURISH * x_height * (hand.flourishes > 0))


def _tilt(line: TextLine) -> float:
    """The direction of a line, in radians clockwise."""
    return math.radians(line.angle) + math.atan(line.slope) + math.atan2(line.axes[1], line.axes[0])


def _move_lines(glyphs: Glyphs, offsets: Array) -> None:
    """Moves each line to the right by its offset."""
    of_runs = np.repeat(offsets, np.diff(glyphs.line_starts))
    glyphs.line_boxes[:, ::2] += offsets[:, None]
    glyphs.run_boxes[:, ::2] += of_runs[:, None]
    glyphs.glyph_boxes[:, ::2] += of_runs[glyphs.run_of, None]


def _x_heights(glyphs: Glyphs, hand: Hand | Typewriter, columns: Array) -> Array:
    """The x-height of the run at each column, in the layout's units. It glides from one run to the next."""
    styles = {id(run.style): run.style for run in glyphs.runs}
    of_style = {key: _ink_x_height(style, hand) for key, style in styles.items()}
    return _across_runs(glyphs, columns, np.repeat([of_style[id(run.style)] for run in glyphs.runs], 2))


def _across_runs(glyphs: Glyphs, columns: Array, ends: Array) -> Array:
    places = (glyphs.run_boxes[:, ::2] @ [[0.85, 0.15], [0.15, 0.85]]).ravel()  # loops overhang their words
    order = places.argsort()
    return np.asarray(np.interp(columns, places[order], ends.ravel()[order]), np.float32)
