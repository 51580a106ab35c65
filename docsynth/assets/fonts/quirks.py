"""Finding out, from its ink, where a user's face does not draw what it is asked for."""

from collections import defaultdict
from itertools import combinations
from statistics import median
from string import punctuation
from unicodedata import category, normalize

import cv2

from docsynth.assets.fonts.faces import Bitmap, Case, Face, Quirks, impression, open_font, rasterise
from docsynth.assets.fonts.likeness import features, likeness
from docsynth.assets.fonts.shaping import glyph_ids, shaped_buffer
from docsynth.assets.text.spelling import LONG_S
from docsynth.assets.text.unicode import is_invisible
from docsynth.geometry import Box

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
_SHORT_WORDS = ("asa", "sa", "assa", "esse")
_LIGATED_WORDS = ("asta", "asia", "ascha", "aspa")  # some faces have a long s only in ligatures
_ASCENDER = 1.18  # times the height of short letters
_DESCENDER = 0.6  # x-heights
_MUCH_LIKER = 0.2  # a difference of correlations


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
    if _has_only_long_s(face):
        draws["s"] = LONG_S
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


def _has_only_long_s(face: Face) -> bool:
    """Whether its plain s is a tall stem with a hook. A hand's round s may be as tall."""
    box = face.ink_box("s")
    if not box or box.height < _ASCENDER * face.x_height:
        return False
    alike = likeness(face, "s")
    return max(alike["f"], alike["l"]) > max(alike["s"], alike["S"]) + _MUCH_LIKER


def _respelling_features(face: Face) -> tuple[str, ...]:
    """The features, if any, with which a face puts a long s in place of an s."""
    if not (face.ink_box("a") and face.ink_box("s")) or not _sets_long_s(face, ()):
        return ()
    fewest_first = (off for count in (1, 2) for off in combinations(_CONTEXTUAL_FEATURES, count))
    return next((off for off in fewest_first if not _sets_long_s(face, off)), _CONTEXTUAL_FEATURES)


def _sets_long_s(face: Face, features_off: tuple[str, ...]) -> bool:
    features = dict.fromkeys(features_off, False)
    as_if_asked = (_draws_as_if_long(face, word, features) for word in (*_SHORT_WORDS, *_LIGATED_WORDS))
    return any(as_if_asked) or any(_lengthens_s(face, word, features) for word in _SHORT_WORDS)


def _draws_as_if_long(face: Face, word: str, features: dict[str, bool]) -> bool:
    """Whether a word gets the same glyphs as when it is spelt with the face's long s."""
    if face.glyph(LONG_S) in (0, face.glyph("s")):
        return False
    spellings = word, word.replace("s", LONG_S)
    plain, long = (glyph_ids(shaped_buffer(face, one, features=features)) for one in spellings)
    return plain == long


def _lengthens_s(face: Face, word: str, features: dict[str, bool]) -> bool:
    """Whether an s within a word of short letters rises or drops further than these do alone."""
    alone = Box.union([box for box in map(face.ink_box, word) if box])
    glyphs = shaped_buffer(face, word, features=features).glyph_infos
    starts = {glyph.cluster for glyph in glyphs}
    first = max(start for start in starts if start <= word.index("s"))  # it may be in a ligature
    boxes = filter(None, (face.glyph_box(glyph.codepoint) for glyph in glyphs if glyph.cluster == first))
    lowest = alone.bottom + _DESCENDER * face.x_height
    return any(box.top < _ASCENDER * alone.top or box.bottom > lowest for box in boxes)
