"""One font face: shaping text into glyphs and rasterising them. Only this module calls HarfBuzz."""

from array import array
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from string import punctuation
from typing import Any, NamedTuple

import uharfbuzz as hb

from docsynth.assets.disk_cache import cache_path, caching
from docsynth.assets.text.unicode import JOINED
from docsynth.errors import DocsynthError
from docsynth.files import sha256

_NO_LIGATURES = {"liga": False, "clig": False, "calt": False}
_USUAL_X_HEIGHT, _USUAL_SPACE = 0.5, 0.25  # ems
_USUAL_CAP_HEIGHT = 1.4  # x-heights
_SHORT_LETTERS = ("xzuvn", "хпнкт", "κπτνυ", "החםסת", "कनपमत", "国口日田回")
_RARE = punctuation + bytes(range(0xA1, 0x100)).decode("latin-1")
_MOST_ALIKE = 3  # characters that one picture can honestly stand for

Fallbacks = tuple[tuple[str, "Face"], ...]
"""Faces that draw what another cannot, each with the script that it is for."""


@dataclass(frozen=True, eq=False)
class Face:
    """Get one from `face_at`, so that a file has one Face and its caches are shared."""

    path: Path
    index: int = 0
    digest: str = ""
    """The hash of a user's file; a bundled face has none."""
    axes: tuple[float, ...] = ()
    """Which instance of a variable font this is."""
    fallbacks: Fallbacks = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return face_at, (self.path, self.index, self.digest, self.axes, self.fallbacks)

    def with_fallbacks(self, fallbacks: Fallbacks) -> "Face":
        return face_at(self.path, self.index, self.digest, self.axes, fallbacks)

    @cached_property
    def characters(self) -> Container[str]:
        return _Characters(self)

    @property
    def code_points(self) -> list[int]:
        """In rising order."""
        points = list(_open(self).font.face.unicodes)
        return [p for p in points if chr(p) not in self.placeholders] if self.placeholders else points

    @cached_property
    def placeholders(self) -> frozenset[str]:
        """Characters that it only claims: many free fonts draw a logo or a box for each that they lack."""
        font = _open(self).font
        glyphs = {c: glyph for c in _RARE if self.digest and (glyph := font.get_nominal_glyph(ord(c)))}
        bitmaps = rasterise(self, (32, 0, 0, 32), [(glyph, 0, 0) for glyph in glyphs.values()])
        alike = defaultdict[Bitmap, str](str)
        for character, bitmap in zip(glyphs, bitmaps, strict=True):
            alike[bitmap] += character
        return frozenset("".join(some for some in alike.values() if len(some) > _MOST_ALIKE))

    def glyph(self, character: str) -> int:
        """Its id, which is 0 if the face lacks the character."""
        if character in self.placeholders:
            return 0
        return _open(self).font.get_nominal_glyph(ord(character)) or 0

    def glyph_name(self, character: str) -> str:
        return str(_open(self).font.get_glyph_name(self.glyph(character)) or "")

    @cached_property
    def alphabet(self) -> str:
        """Its characters in a fixed order, to choose from."""
        return "".join(map(chr, self.code_points))

    @cached_property
    def space(self) -> float:
        """The width of a word space, in ems."""
        font, em, _ = _open(self)
        glyph = self.glyph(" ")
        return float(font.get_glyph_h_advance(glyph) * em if glyph else 0) or _USUAL_SPACE

    @cached_property
    def x_height(self) -> float:
        """In ems, measured on the outlines: fonts' own figures are often wrong."""
        for letters in _SHORT_LETTERS:
            if heights := sorted(-box[1] for letter in letters if (box := self.ink_box(letter))):
                return heights[len(heights) // 2]
        return _USUAL_X_HEIGHT

    @cached_property
    def cap_height(self) -> float:
        box = self.ink_box("T")
        return -box[1] if box else _USUAL_CAP_HEIGHT * self.x_height

    def ink_box(self, character: str) -> tuple[float, float, float, float] | None:
        """Left, top, right and bottom of a character's ink, in ems from its origin, y downwards."""
        font, em, _ = _open(self)
        glyph = self.glyph(character)
        ink = font.get_glyph_extents(glyph) if glyph else None
        if not ink or not ink.width or not ink.height:
            return None
        left, top = ink.x_bearing * em, -ink.y_bearing * em
        return left, top, left + ink.width * em, top - ink.height * em


_shared = cache(Face)


def face_at(
    path: Path, index: int, digest: str = "", axes: tuple[float, ...] = (), fallbacks: Fallbacks = ()
) -> Face:
    return _shared(path, index, digest, axes, fallbacks)


@dataclass(frozen=True, slots=True)
class _Characters:
    """Asks the font each time: a set of the characters of a Chinese one takes megabytes."""

    face: Face

    def __contains__(self, character: object) -> bool:
        return isinstance(character, str) and len(character) == 1 and self.face.glyph(character) > 0


class _Font(NamedTuple):
    font: Any
    em: float
    """Ems per font unit."""
    inked: dict[int, bool]
    """Whether a glyph has an outline, for those met so far."""


@lru_cache(maxsize=256)
def _open(face: Face) -> _Font:
    try:
        with face.path.open("rb") as file:
            packed = file.read(3) == b"wOF"
    except OSError as error:
        raise DocsynthError(f"cannot read the font {face.path}: {error.strerror}") from None
    font = hb.Font(hb.Face(hb.Blob.from_file_path(_unpacked(face) if packed else face.path), face.index))
    if face.axes:
        font.set_var_coords_design(list(face.axes))
    return _Font(font, 1 / font.face.upem, {})


def _unpacked(face: Face) -> Path:
    """HarfBuzz reads WOFF as a face without glyphs, and unpacking takes too long to do in every worker."""
    from fontTools.ttLib import TTFont  # slow to import and rarely needed

    path = cache_path("fonts", f"{face.digest or sha256(face.path)}.sfnt")
    if not path.is_file():
        with TTFont(face.path, recalcBBoxes=False, recalcTimestamp=False) as font, caching(path) as file:
            font.flavor = None
            font.save(file)
    return path


class Shaped(NamedTuple):
    """A piece of text without spaces, as glyphs. Lengths are in ems."""

    text: str
    glyphs: bytes
    """Three float32 for each glyph that has ink: its id, x and y (downwards)."""
    length: int
    advance: float
    right_to_left: bool


@lru_cache(maxsize=40_000)
def shape(
    face: Face, text: str, tracking: float = 0.0, ligatures: bool = True, right_to_left: bool | None = None
) -> Shaped | None:
    """Kerned and ligated glyphs, or None if the face cannot draw every character.

    The text has one script and one direction, which is the script's own unless it is given.
    """
    if not face.placeholders.isdisjoint(text):
        return None
    font, em, inked = _open(face)
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.language = "en"  # or the system's locale would choose among a font's alternates
    buffer.guess_segment_properties()
    if right_to_left is not None:
        buffer.direction = "rtl" if right_to_left else "ltr"
    if not text.isascii():
        buffer.flags = hb.BufferFlags.DO_NOT_INSERT_DOTTED_CIRCLE  # which no label would hold
        if JOINED.search(text):
            tracking, ligatures = 0.0, True
    hb.shape(font, buffer, None if ligatures and not tracking else _NO_LIGATURES)
    glyphs: list[float] = []
    x = 0.0
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyph, advance = info.codepoint, position.x_advance
        has_ink = inked.get(glyph)
        if has_ink is None:
            ink = font.get_glyph_extents(glyph)
            has_ink = inked[glyph] = bool(ink and ink.width and ink.height)
        if glyph == 0 or (advance and not has_ink):
            return None
        if has_ink:
            glyphs += glyph, x + position.x_offset * em, -position.y_offset * em
        if advance:
            x += advance * em + tracking
    if not glyphs:
        return None
    return Shaped(
        text, array("f", glyphs).tobytes(), len(glyphs) // 3, x - tracking, buffer.direction == "rtl"
    )


@lru_cache(maxsize=10_000)
def ink_reach(face: Face, shaped: Shaped) -> tuple[float, float]:
    """How far the ink rises above the baseline and drops below it, in ems."""
    font, em, _ = _open(face)
    table = array("f", shaped.glyphs)
    inks = [(font.get_glyph_extents(int(glyph)), y) for glyph, y in zip(table[::3], table[2::3], strict=True)]
    rise = max(ink.y_bearing * em - y for ink, y in inks)
    return rise, max(y - (ink.y_bearing + ink.height) * em for ink, y in inks)


Bitmap = tuple[bytes, tuple[int, int, int, int, int]]
"""Coverage bytes, then left, top, width, height and bytes per row."""


def rasterise(
    face: Face, matrix: tuple[float, float, float, float], glyphs: Iterable[tuple[int, float, float]]
) -> list[Bitmap]:
    """Bitmaps of (glyph id, x, y) with fractional x and y. The matrix takes ems to pixels, y downwards."""
    font, em, _ = _open(face)
    xx, yx, xy, yy = matrix[0] * em, matrix[1] * em, -matrix[2] * em, -matrix[3] * em
    raster, bitmaps = hb.RasterDraw(), []
    for glyph, x, y in glyphs:
        raster.transform = xx, yx, xy, yy, x, y
        raster.draw_glyph(font, glyph)
        image = raster.render()
        bitmaps.append((image.buffer, image.extents))
    return bitmaps
