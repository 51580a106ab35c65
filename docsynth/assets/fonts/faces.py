"""One font face: its characters, its measurements, and the bitmaps of its glyphs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from statistics import median_high
from typing import Any, Literal, NamedTuple

import numpy as np
import uharfbuzz as hb

from docsynth.assets.disk_cache import cache_path, caching
from docsynth.assets.fonts.cuts import AS_DRAWN, Cut, finished
from docsynth.assets.fonts.marks import SMALL_GLYPHS
from docsynth.errors import DocsynthError
from docsynth.files import sha256
from docsynth.geometry import Box, Pixels

_USUAL_X_HEIGHT = 0.5  # ems
_USUAL_SPACE = 0.25  # ems
_USUAL_CAP_HEIGHT = 1.4  # x-heights
_USUAL_STROKE = 0.16  # x-heights
_OVERSHOOT = 0.04  # x-heights by which round letters pass flat ones in print
_LARGE = 160  # pixels to the em
_COMMON_SHORT_LETTERS = "acemnoruw"
_SHORT_LETTERS = ("xzuvn", "хпнкт", "κπτνυ", "החםסת", "دهصوح", "कनपमत", "国口日田回")

Case = Literal["both", "upper", "lower"]
Fallbacks = tuple[tuple[str, "Face"], ...]
"""Faces that draw what another cannot, each with the script that it is for."""


class Quirks(NamedTuple):
    """Where a face does not draw what it is asked for. Labels must follow what it does draw."""

    case: Case = "both"
    """The case in which it draws all letters. Small capitals are capitals."""
    blanks: str = ""
    """Characters that it only claims: it draws nothing for them, a placeholder or a colour picture."""
    draws: tuple[tuple[str, str], ...] = ()
    """Characters, each with the text that it draws in its place, as `⸗` for `-`."""
    features_off: tuple[str, ...] = ()
    """OpenType features with which it would change the spelling, as by setting the long s."""


NO_QUIRKS = Quirks()


@dataclass(frozen=True, eq=False)
class Face:
    """One style of a font, such as its bold, which a `Style` sets text in. `Family` holds four."""

    path: Path
    index: int = 0
    """Its place in a file that holds a collection."""
    digest: str = ""
    """The hash of a user's file; a bundled face has none."""
    axes: tuple[float, ...] = ()
    """Which instance of a variable font this is."""
    quirks: Quirks = NO_QUIRKS
    fallbacks: Fallbacks = ()
    cut: Cut = AS_DRAWN

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (*self._font, self.fallbacks, self.cut)

    @property
    def _font(self) -> tuple[Path, int, str, tuple[float, ...], Quirks]:
        return self.path, self.index, self.digest, self.axes, self.quirks

    def with_fallbacks(self, fallbacks: Fallbacks) -> "Face":
        """The same face, with these to draw what it cannot."""
        return _shared(*self._font, fallbacks, self.cut)

    def hollowed(self) -> "Face":
        """The same face as open letters."""
        return self.recut(Cut(finish="hollow"))

    def recut(self, cut: Cut) -> "Face":
        """The same face, wider, fatter or with another finish."""
        return _shared(*self._font, self.fallbacks, cut)

    @cached_property
    def blanks(self) -> frozenset[str]:
        """The characters that it only claims."""
        return frozenset(self.quirks.blanks)

    @cached_property
    def characters(self) -> "_Characters":
        """Those that it has a glyph for."""
        return _Characters(self)

    @property
    def code_points(self) -> list[int]:
        """Those of its characters, in rising order."""
        points = list(open_font(self).font.face.unicodes)
        return [point for point in points if chr(point) not in self.blanks] if self.blanks else points

    @cached_property
    def alphabet(self) -> str:
        """Its characters in a fixed order, to choose from."""
        return "".join(map(chr, self.code_points))

    def glyph(self, character: str) -> int:
        """The id of a character's glyph, which is 0 if the face lacks it."""
        if character in self.blanks:
            return 0
        return open_font(self).font.get_nominal_glyph(ord(character)) or 0

    def glyph_name(self, character: str) -> str:
        """What the font calls a character's glyph."""
        return str(open_font(self).font.get_glyph_name(self.glyph(character)) or "")

    def cased(self, text: str) -> str:
        """The text in the case in which the face draws it."""
        if self.quirks.case == "both":
            return text
        if self.quirks.case == "lower":
            return text.lower()
        return "µ".join(part.upper() for part in text.split("µ"))  # a unit's prefix is no Greek letter

    @cached_property
    def space(self) -> float:
        """The width of a word space, in ems."""
        font, em, _ = open_font(self)
        glyph = self.glyph(" ")
        width = float(font.get_glyph_h_advance(glyph) * em) if glyph else 0.0
        return width or _USUAL_SPACE

    @cached_property
    def x_height(self) -> float:
        """The height of a small x, in ems. It is measured, since fonts' own figures are often wrong."""
        flat = self._middle_height(self._short_letters) or _USUAL_X_HEIGHT
        common = self._middle_height(_COMMON_SHORT_LETTERS) or flat
        return flat if abs(common - flat) < _OVERSHOOT * flat else common  # a hand's x and z may be tall

    @cached_property
    def stroke(self) -> float:
        """The mean width of the strokes of its short letters, in ems."""
        letters = self._short_letters or filter(self.ink_box, self.alphabet[-20:])
        inks = [impression(self, letter, (_LARGE, 0, 0, _LARGE)) for letter in letters]
        area = sum(ink.sum(dtype=float) for ink in inks)
        edges = sum(map(_edges, inks))
        return float(2 * area / edges / _LARGE) if edges else _USUAL_STROKE * self.x_height

    @cached_property
    def _short_letters(self) -> str:
        """Some letters without ascenders, of the first script that it draws."""
        alphabets = (*_SHORT_LETTERS, *map(str.upper, _SHORT_LETTERS))
        drawn = ("".join(filter(self.ink_box, letters)) for letters in alphabets)
        return next(filter(None, drawn), "")

    def _middle_height(self, letters: str) -> float:
        heights = [-box.top for box in map(self.ink_box, letters) if box]
        return median_high(heights) if heights else 0.0

    @cached_property
    def cap_height(self) -> float:
        """The height of a capital, in ems."""
        box = self.ink_box("T")
        return -box.top if box else _USUAL_CAP_HEIGHT * self.x_height

    def ink_box(self, character: str) -> Box | None:
        """The box of a character's ink, in ems from its origin, y downwards."""
        return _ink_box(self, character)

    def glyph_box(self, glyph: int) -> Box | None:
        """The box of a glyph's ink, likewise."""
        font, em, _ = open_font(self)
        glyph, scale = self.outline_of(glyph)
        ink = font.get_glyph_extents(glyph)
        if not ink or not ink.width or not ink.height:
            return None
        return Box.at(ink.x_bearing, -ink.y_bearing, ink.width, -ink.height).scaled(em * scale)

    @cached_property
    def glyph_count(self) -> int:
        """How many glyphs the font has."""
        return int(open_font(self).font.face.glyph_count)

    def outline_of(self, glyph: int) -> tuple[int, float]:
        """The font's glyph that is drawn for an id, and its scale. Ids past the font's own are marks."""
        if glyph < self.glyph_count:
            return glyph, 1.0
        character, scale = SMALL_GLYPHS[glyph]
        return self.glyph(character), scale


@cache
def _shared(*fields: Any) -> Face:
    return Face(*fields)


def face_at(
    path: Path, index: int, digest: str = "", axes: tuple[float, ...] = (), quirks: Quirks = NO_QUIRKS
) -> Face:
    """The one Face of a file, so that its caches are shared."""
    return _shared(path, index, digest, axes, quirks, (), AS_DRAWN)


@lru_cache(maxsize=4096)
def _ink_box(face: Face, character: str) -> Box | None:
    glyph = face.glyph(character)
    return face.glyph_box(glyph) if glyph else None


@dataclass(frozen=True, slots=True)
class _Characters:
    """Asks the font each time: a set of the characters of a Chinese one takes megabytes."""

    face: Face

    def __contains__(self, character: object) -> bool:
        return isinstance(character, str) and len(character) == 1 and self.face.glyph(character) > 0


class OpenFont(NamedTuple):
    """A face as HarfBuzz holds it."""

    font: Any
    em: float
    """Ems per font unit."""
    inked: dict[int, bool]
    """Whether a glyph has an outline, for those met so far."""


@lru_cache(maxsize=1024)
def open_font(face: Face) -> OpenFont:
    """Opens a face's file."""
    if face.fallbacks:  # so that HarfBuzz prepares a font once, whatever it borrows from
        return open_font(face.with_fallbacks(()))
    try:
        with face.path.open("rb") as file:
            packed = file.read(3) == b"wOF"
    except OSError as error:
        raise DocsynthError(f"cannot read the font {face.path}: {error.strerror}") from None
    path = _unpacked(face) if packed else face.path
    font = hb.Font(hb.Face(hb.Blob.from_file_path(path), face.index))
    if face.axes:
        font.set_var_coords_design(list(face.axes))
    if face.cut != AS_DRAWN:
        font.scale = round(font.face.upem * face.cut.width), font.face.upem
        font.synthetic_bold = face.cut.weight, face.cut.weight / 2, False
    return OpenFont(font, 1 / font.face.upem, {})


def _unpacked(face: Face) -> Path:
    """Unpacks a WOFF file into the cache: HarfBuzz cannot read one, and each worker would take too long."""
    from fontTools.ttLib import TTFont  # slow to import and rarely needed

    path = cache_path("fonts", f"{face.digest or sha256(face.path)}.sfnt")
    if not path.is_file():
        with TTFont(face.path, recalcBBoxes=False, recalcTimestamp=False) as font, caching(path) as file:
            font.flavor = None
            font.save(file)
    return path


Bitmap = tuple[bytes, tuple[int, int, int, int, int]]
"""Coverage bytes, then left, top, width, height and bytes per row."""
Matrix = tuple[float, float, float, float]
"""Takes ems to pixels, y downwards: xx, yx, xy, yy."""


def rasterise(face: Face, matrix: Matrix, glyphs: Iterable[tuple[int, float, float]]) -> list[Bitmap]:
    """The bitmap of each (glyph id, x, y), where x and y are fractions of a pixel."""
    font, em, _ = open_font(face)
    xx, yx, xy, yy = matrix[0] * em, matrix[1] * em, -matrix[2] * em, -matrix[3] * em
    glyph_count = face.glyph_count
    raster = hb.RasterDraw()
    bitmaps = []
    for glyph, x, y in glyphs:
        if glyph < glyph_count:
            raster.transform = xx, yx, xy, yy, x, y
        else:
            glyph, scale = face.outline_of(glyph)
            raster.transform = xx * scale, yx * scale, xy * scale, yy * scale, x, y
        raster.draw_glyph(font, glyph)
        image = raster.render()
        bitmaps.append((image.buffer, image.extents))
    if face.cut.finish == "solid":
        return bitmaps
    return [_finished(bitmap, face.cut, math.hypot(*matrix[2:])) for bitmap in bitmaps]


def impression(face: Face, character: str, matrix: Matrix) -> Pixels:
    """The ink of one character, as an image that just holds it."""
    [(coverage, (_, _, width, height, stride))] = rasterise(face, matrix, [(face.glyph(character), 0, 0)])
    return np.frombuffer(coverage, np.uint8).reshape(height, stride)[:, :width]


def _edges(ink: Pixels) -> float:
    """The length of the ink's outline, times 255."""
    down, across = np.gradient(np.pad(ink, 1).astype(np.float32))
    return float(np.sqrt(across**2 + down**2).sum(dtype=float))


def _finished(bitmap: Bitmap, cut: Cut, em: float) -> Bitmap:
    coverage, (left, top, width, height, stride) = bitmap
    if not coverage:
        return bitmap
    ink = finished(np.frombuffer(coverage, np.uint8).reshape(height, stride), cut.finish, em)
    grown = len(ink) - height
    return ink.tobytes(), (left, top, width + grown, height + grown, stride + grown)
