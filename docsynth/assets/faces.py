"""One font face: shaping text into glyphs and rasterising them. Only this module calls HarfBuzz."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

_NO_LIGATURES = {"liga": False, "clig": False, "calt": False}
_USUAL_X_HEIGHT = 0.5


@dataclass(frozen=True, eq=False)
class Face:
    """Get one from `face_at`, so that a file has one Face and its caches are shared."""

    path: Path
    index: int = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return face_at, (self.path, self.index)

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, _open(self).font.face.unicodes))

    @cached_property
    def alphabet(self) -> str:
        """Its characters in a fixed order, to choose from."""
        return "".join(sorted(self.characters))

    @cached_property
    def space(self) -> float:
        """The width of a word space, in ems."""
        font, em, _ = _open(self)
        glyph = font.get_nominal_glyph(ord(" "))
        return float(font.get_glyph_h_advance(glyph) * em if glyph else 0) or 0.25

    @cached_property
    def x_height(self) -> float:
        """In ems, measured on the outlines: fonts' own figures are often wrong."""
        heights = sorted(-box[1] for letter in "xzuvn" if (box := self.ink_box(letter)))
        return heights[len(heights) // 2] if heights else _USUAL_X_HEIGHT

    @cached_property
    def cap_height(self) -> float:
        box = self.ink_box("T")
        return -box[1] if box else 1.4 * self.x_height

    def ink_box(self, character: str) -> tuple[float, float, float, float] | None:
        """Left, top, right and bottom of a character's ink, in ems from its origin, y downwards."""
        font, em, _ = _open(self)
        glyph = font.get_nominal_glyph(ord(character))
        ink = font.get_glyph_extents(glyph) if glyph else None
        if not ink or not ink.width or not ink.height:
            return None
        left, top = ink.x_bearing * em, -ink.y_bearing * em
        return left, top, left + ink.width * em, top - ink.height * em


@cache
def face_at(path: Path, index: int) -> Face:
    return Face(path, index)


class _Font(NamedTuple):
    font: Any
    em: float
    """Ems per font unit."""
    inked: dict[int, bool]
    """Whether a glyph has an outline, for those met so far."""


@lru_cache(maxsize=512)
def _open(face: Face) -> _Font:
    if face.path.suffix.lower() in (".woff", ".woff2"):  # HarfBuzz reads these as faces without glyphs
        from fontTools.ttLib import TTFont  # slow to import and rarely needed

        unpacked, data = TTFont(face.path), BytesIO()
        unpacked.flavor = None
        unpacked.save(data)
        blob = hb.Blob(data.getvalue())
    else:
        blob = hb.Blob.from_file_path(face.path)
    font = hb.Font(hb.Face(blob, face.index))
    return _Font(font, 1 / font.face.upem, {})


class Shaped(NamedTuple):
    """A piece of text without spaces, as glyphs. Lengths are in ems."""

    text: str
    glyphs: bytes
    """Three float32 for each glyph that has ink: its id, x and y (downwards)."""
    length: int
    advance: float
    right_to_left: bool


@lru_cache(maxsize=40_000)
def shape(face: Face, text: str, tracking: float = 0.0, ligatures: bool = True) -> Shaped | None:
    """Kerned and ligated glyphs, or None if the face cannot draw every character."""
    font, em, inked = _open(face)
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.language = "en"  # or the system's locale would choose among a font's alternates
    buffer.guess_segment_properties()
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
