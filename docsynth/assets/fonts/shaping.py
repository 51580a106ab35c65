"""Shaping: a piece of text becomes placed glyphs, and the text that those glyphs show."""

from array import array
from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_letters
from typing import Any, NamedTuple
from unicodedata import normalize

import uharfbuzz as hb

from docsynth.assets.fonts.faces import Face, open_font
from docsynth.assets.fonts.marks import GLYPH_OF, MARKS, SMALL_GLYPHS, decomposed, without_dot
from docsynth.assets.text.unicode import JOINED, UNDETERMINED
from docsynth.geometry import Box

_NO_LIGATURES = {"liga": False, "clig": False, "calt": False}
_PLACE_OF_MARK = "\uffff"
"""No character, so that HarfBuzz leaves a glyph 0 where a mark is to be composed."""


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
    face: Face,
    text: str,
    tracking: float = 0.0,
    ligatures: bool = True,
    language: str = "",
    right_to_left: bool | None = None,
) -> Shaped | None:
    """Kerned and ligated glyphs, or None if the face cannot draw every character.

    The text has one script and one direction, which is the script's own unless it is given.
    """
    if face.quirks.case != "both":
        text = _in_sure_case(face, text)
        ligatures = False  # they are often left in the other case
    if (tracking or not ligatures) and JOINED.search(text):
        tracking = 0.0
        ligatures = True
    features = None if ligatures and not tracking else _NO_LIGATURES
    language = _safe_language(face, language)
    for encoded, marks in _encodings(face, text):
        buffer = shaped_buffer(face, encoded, language, features, right_to_left)
        leftwards = buffer.direction == "rtl"
        glyphs, advance = _place(face, buffer, tracking, [] if leftwards else marks)
        if glyphs:
            break
    else:
        return None
    for character, drawn in face.quirks.draws:
        text = text.replace(character, drawn)
    return Shaped(text, array("f", glyphs).tobytes(), len(glyphs) // 3, advance, leftwards)


def shaped_buffer(
    face: Face,
    text: str,
    language: str = UNDETERMINED,
    features: dict[str, bool] | None = None,
    right_to_left: bool | None = None,
) -> Any:
    """HarfBuzz's glyphs and positions for a text."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.language = language  # with none, the system's locale would choose among a font's alternates
    buffer.guess_segment_properties()
    if right_to_left is not None:
        buffer.direction = "rtl" if right_to_left else "ltr"
    if not text.isascii():
        buffer.flags = hb.BufferFlags.DO_NOT_INSERT_DOTTED_CIRCLE  # which no label would hold
    if face.quirks.features_off:
        features = (features or {}) | dict.fromkeys(face.quirks.features_off, False)
    hb.shape(open_font(face).font, buffer, features)
    return buffer


def glyph_ids(buffer: Any) -> list[int]:
    """The glyphs of a shaped buffer, from left to right."""
    return [info.codepoint for info in buffer.glyph_infos]


@cache
def _safe_language(face: Face, language: str) -> str:
    """The language to shape in. Some fonts respell by language: in Latin, they draw u as v."""
    if not language:
        return UNDETERMINED
    usual = glyph_ids(shaped_buffer(face, ascii_letters))
    return language if glyph_ids(shaped_buffer(face, ascii_letters, language)) == usual else UNDETERMINED


def _in_sure_case(face: Face, text: str) -> str:
    """Changes the case of each letter, but for those that the face is known to draw as small capitals."""

    def is_small_capital(letter: str) -> bool:
        is_latin = normalize("NFD", letter)[0].isascii()
        return face.quirks.case == "upper" and is_latin and letter in face.characters

    return "".join(letter if is_small_capital(letter) else face.cased(letter) for letter in text)


def _encodings(face: Face, text: str) -> Iterator[tuple[str, list[str]]]:
    """The ways to ask a font for a text: as it is, and then with what the font lacks composed."""
    if _is_free_of_blanks(face, text):
        yield text, []
    encoded, marks = _composed(face, text)
    if encoded != text and _is_free_of_blanks(face, encoded):
        yield encoded, marks


def _is_free_of_blanks(face: Face, text: str) -> bool:
    """Whether a text needs no glyph that the face only claims. HarfBuzz joins letters and their marks."""
    return not face.blanks or face.blanks.isdisjoint(text + normalize("NFC", text))


def _composed(face: Face, text: str) -> tuple[str, list[str]]:
    """The characters to ask the font for, and the marks that must be composed, in order."""
    encoded = ""
    marks = []
    for character in text:
        if character in face.characters:
            encoded += character
            continue
        for part in _parts(face, character):
            if encoded and part in MARKS and _mark_glyph(face, part):
                encoded = encoded[:-1] + without_dot(encoded[-1], part) + _PLACE_OF_MARK
                marks.append(part)
            else:
                encoded += part
    return encoded, marks


def _parts(face: Face, character: str) -> str:
    """What a face may draw in place of a character that it lacks."""
    for asked, drawn in face.quirks.draws:
        if drawn == character:
            return asked
    parts = decomposed(character)
    if character not in face.blanks and all(mark in face.characters for mark in parts[1:]):
        return character  # HarfBuzz puts the font's own marks on it
    return parts


@cache
def _mark_glyph(face: Face, mark: str) -> int:
    """The id of a glyph that is composed for a mark, or 0 if the face has nothing to make one from."""
    if face.glyph_count > min(SMALL_GLYPHS):
        return 0
    misdrawn = dict(face.quirks.draws)
    for character, scale in MARKS[mark].sources.items():
        if face.ink_box(character) and character not in misdrawn and face.cased(character) == character:
            return GLYPH_OF[character, scale]
    return 0


def _place(face: Face, buffer: Any, tracking: float, marks: list[str]) -> tuple[list[float], float]:
    """The id, x and y of each glyph that has ink, and their advance. No glyphs if one is missing."""
    font, em, inked = open_font(face)
    glyphs: list[float] = []
    letter = None  # the box of the last one, once it has a mark
    x = 0.0
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyph = info.codepoint
        if glyph == 0:
            if not marks or not glyphs:
                return [], 0.0
            letter = _add_mark(face, glyphs, marks.pop(0), letter or _last_box(face, glyphs))
            continue
        advance = position.x_advance
        has_ink = inked.get(glyph)
        if has_ink is None:
            ink = font.get_glyph_extents(glyph)
            has_ink = inked[glyph] = bool(ink and ink.width and ink.height)
        if has_ink:
            glyphs += glyph, x + position.x_offset * em, -position.y_offset * em
            letter = None
        elif advance:
            return [], 0.0
        if advance:
            x += advance * em + tracking
    return glyphs, x - tracking


def _last_box(face: Face, glyphs: list[float]) -> Box:
    glyph, x, y = glyphs[-3:]
    return _box(face, int(glyph)).shifted(x, y)


def _box(face: Face, glyph: int) -> Box:
    return face.glyph_box(glyph) or Box(0, 0, 0, 0)


def _add_mark(face: Face, glyphs: list[float], mark: str, letter: Box) -> Box:
    """Centres a mark over or under a letter. Returns their box, so that another mark can stack on it."""
    glyph = _mark_glyph(face, mark)
    ink = _box(face, glyph)
    gap = MARKS[mark].gap
    x = letter.centre[0] - ink.centre[0]
    y = letter.top - gap - ink.bottom if MARKS[mark].above else letter.bottom + gap - ink.top
    glyphs += glyph, x, y
    return Box.union([letter, ink.shifted(x, y)])


def drawable(face: Face) -> list[int]:
    """The rising code points of a face's characters, and of those that it draws by means of others."""
    points = set(face.code_points)
    more = [mark for mark in MARKS if ord(mark) not in points and _mark_glyph(face, mark)]
    more += [drawn for _, drawn in face.quirks.draws]
    if face.quirks.case != "both":
        more += [chr(point).swapcase() for point in points if face.cased(chr(point)) == chr(point)]
    return sorted(points.union(ord(character) for character in more if len(character) == 1))


@lru_cache(maxsize=10_000)
def ink_reach(face: Face, shaped: Shaped) -> tuple[float, float]:
    """How far the ink rises above the baseline and drops below it, in ems."""
    table = array("f", shaped.glyphs)
    boxes = [_box(face, int(glyph)).shifted(0, y) for glyph, y in zip(table[::3], table[2::3], strict=True)]
    ink = Box.union(boxes)
    return -ink.top, ink.bottom
