"""Finding out, from its ink, where a user's face does not draw what it is asked for."""

from collections import defaultdict
from statistics import median
from string import punctuation
from unicodedata import category, normalize

import cv2

from docsynth.assets.fonts.faces import Bitmap, Case, Face, Quirks, impression, open_font, rasterise
from docsynth.assets.fonts.likeness import features, likeness
from docsynth.assets.fonts.shaping import glyph_ids, shaped_buffer
from docsynth.assets.text.unicode import is_invisible

DOUBLE_HYPHEN = "⸗"
_LATIN = "abdeghnqrt"
_OTHER_ALPHABETS = ("абеё", "αγδεζηλμξπσω")
"""Like `_LATIN`, letters whose capitals have another shape."""
_UMLAUTS = {"Ä": "Ae", "Ö": "Oe", "Ü": "Ue"}
_MOSTLY = 0.75
_SAME_SHAPE = 0.8  # the correlation of a letter with its small capital
_SAME_GLYPH = 0.97

_RARE = punctuation + "".join(map(chr, range(0xA1, 0x180)))  # to the end of Latin Extended-A
_MOST_ALIKE = 3  # characters that one picture can honestly stand for
_SMALL = (32, 0, 0, 32)
_LARGE = (200, 0, 0, 200)
_CONTEXTUAL_FEATURES = ("calt", "clig", "liga", "rclt", "rlig", "locl", "ccmp")


def find_blanks(face: Face) -> str:
    """The characters that a face only claims."""
    blanks = {*_placeholders(face), *_without_outline(face)}
    return "".join(sorted(blank for blank in blanks if category(blank)[0] != "Z" and not is_invisible(blank)))


def find_quirks(face: Face) -> Quirks:
    """All the quirks of a face that knows its blanks."""
    case = _case(face)
    draws = {hyphen: DOUBLE_HYPHEN for hyphen in "-‐‑" if _is_double(face, hyphen)}
    draws |= {umlaut: spelt for umlaut, spelt in _UMLAUTS.items() if _is_two_letters(face, umlaut, spelt[0])}
    if case == "both":
        draws |= _letters_in_one_case(face)
    return Quirks(case, face.quirks.blanks, tuple(draws.items()), _respelling_features(face))


def has_colour(face: Face) -> bool:
    """Whether a face has colour glyphs, of which only plain outlines can be printed."""
    return bool({"CBDT", "sbix", "COLR", "SVG "} & set(open_font(face).font.face.table_tags))


def _bitmap(face: Face, character: str) -> Bitmap:
    return rasterise(face, _SMALL, [(face.glyph(character), 0, 0)])[0]


def _placeholders(face: Face) -> str:
    """Characters drawn as a logo or a box, as many free fonts do, or as their letter without its accent."""
    alike = defaultdict[Bitmap, str](str)
    unaccented = ""
    for character in (character for character in _RARE if character in face.characters):
        bitmap = _bitmap(face, character)
        alike[bitmap] += character
        letter = normalize("NFKD", character)[0]
        is_accented = category(character) in ("Ll", "Lu") and letter != character and letter.isascii()
        if is_accented and letter in face.characters and bitmap == _bitmap(face, letter):
            unaccented += character
    return unaccented + "".join(some for some in alike.values() if len(some) > _MOST_ALIKE)


def _without_outline(face: Face) -> list[str]:
    if has_colour(face):  # a colour picture has a box too
        return [character for character in face.alphabet if not any(_bitmap(face, character)[0])]
    return [character for character in face.alphabet if not face.ink_box(character)]


def _case(face: Face) -> Case:
    """The one case that a face draws, if it does not draw both."""
    for alphabet in (_LATIN, *_OTHER_ALPHABETS):
        small = [letter for letter in alphabet if face.ink_box(letter)]
        capitals = [letter for letter in alphabet if face.ink_box(letter.upper())]
        if len(capitals) == len(alphabet) and not small:
            return "upper"
        if len(small) == len(capitals) == len(alphabet):
            return _latin_case(face) if alphabet == _LATIN else _case_by_own_capitals(face, alphabet)
    return "both"


def _latin_case(face: Face) -> Case:
    capitals = sum(_looks_capital(face, letter) for letter in _LATIN)
    if capitals > _MOSTLY * len(_LATIN):
        return "upper"
    is_one_alphabet = min(_likeness_to_capital(face, letter) for letter in _LATIN) > _SAME_GLYPH
    return "lower" if is_one_alphabet and not capitals else "both"


def _case_by_own_capitals(face: Face, alphabet: str) -> Case:
    usual = median(_likeness_to_capital(face, letter) for letter in alphabet)
    return "upper" if usual > _SAME_SHAPE else "both"


def _looks_capital(face: Face, letter: str) -> bool:
    alike = likeness(face, letter)
    return alike[letter.upper()] > alike[letter]


def _likeness_to_capital(face: Face, letter: str) -> float:
    return float(features(face, letter) @ features(face, letter.upper()))


def _letters_in_one_case(face: Face) -> dict[str, str]:
    """What a unicase face draws for each letter that has one glyph for both cases."""
    draws: dict[str, str] = {}
    for small in _LATIN:
        capital = small.upper()
        if face.ink_box(small) and face.ink_box(capital) and _bitmap(face, small) == _bitmap(face, capital):
            draws |= {small: capital} if _looks_capital(face, small) else {capital: small}
    return draws


def _is_double(face: Face, hyphen: str) -> bool:
    """Whether a hyphen is two strokes, as in blackletter, in a face whose other strokes are single."""
    return _pieces(face, hyphen) == 2 and _pieces(face, "l") <= 1


def _is_two_letters(face: Face, umlaut: str, vowel: str) -> bool:
    """Whether a capital umlaut is much wider than its vowel and no taller, as in old blackletter."""
    box = face.ink_box(umlaut)
    plain = face.ink_box(vowel)
    return bool(box and plain and box.width > 1.25 * plain.width and box.height < 1.05 * plain.height)


def _pieces(face: Face, character: str) -> int:
    if not face.ink_box(character):
        return 0
    _, ink = cv2.threshold(impression(face, character, _LARGE), 127, 255, cv2.THRESH_BINARY)
    return int(cv2.connectedComponents(ink)[0]) - 1


def _respelling_features(face: Face) -> tuple[str, ...]:
    """The feature, if any, with which a face puts a long s in place of an s."""
    if not (face.ink_box("a") and face.ink_box("s")) or not _sets_long_s(face, ()):
        return ()
    alone = ((feature,) for feature in _CONTEXTUAL_FEATURES)
    return next((off for off in alone if not _sets_long_s(face, off)), _CONTEXTUAL_FEATURES)


def _sets_long_s(face: Face, features_off: tuple[str, ...]) -> bool:
    def height(glyphs: list[int]) -> float:
        return max((-box.top for box in map(face.glyph_box, glyphs) if box), default=0.0)

    in_a_word = glyph_ids(shaped_buffer(face, "asa", features=dict.fromkeys(features_off, False)))
    return height(in_a_word) > 1.18 * height([face.glyph("a"), face.glyph("s")])
