"""Finding fonts that draw other signs than the characters they claim, whose labels would be wrong.

Dingbats, TeX's mathematical fonts and old encodings of other scripts all borrow the codes of ASCII.
"""

import re
from statistics import fmean
from string import ascii_lowercase, ascii_uppercase

from docsynth.assets.fonts.faces import Face
from docsynth.assets.fonts.likeness import likeness

_FEWEST_LETTERS = 4
_FLAT = 0.5  # height over width, which no bracket comes near

# Least values of `_recognition`. Dingbats get 0.5 by chance, Greek at Latin codes up to 0.77, and
# handwriting 0.84 and more.
_SMALL_LETTERS = 0.8
_CAPITALS_ALONE = 0.85
_ORNATE_CAPITALS = 0.62  # beside small letters that are recognised


def draws_other_signs(face: Face) -> bool:
    """Whether a face is a symbol font."""
    if _has_flat_brackets(face) or _is_misnamed(face, "abdegmnpst") or _is_misnamed(face, "¡£§©®°"):
        return True
    small = _recognition(face, ascii_lowercase)
    capitals = _recognition(face, ascii_uppercase)
    if small is None:
        return capitals is not None and capitals < _CAPITALS_ALONE
    return small < _SMALL_LETTERS or (capitals is not None and capitals < _ORNATE_CAPITALS)


def _has_flat_brackets(face: Face) -> bool:
    """Whether it has dashes and arrows where brackets belong, as TeX's text fonts do."""
    boxes = filter(None, map(face.ink_box, "()[]{}|"))
    return sum(box.height < _FLAT * box.width for box in boxes) > 1


def _is_misnamed(face: Face, characters: str) -> bool:
    """Whether most of these glyphs have the name of a dingbat or of another character, such as `alpha`."""
    from fontTools.agl import toUnicode

    def is_strange(character: str) -> bool:
        name = face.glyph_name(character)
        another = f"[^{character}{character.upper()}\ue000-\uf8ff]"
        return bool(re.fullmatch(r"a\d+", name) or re.match(another, toUnicode(name)))

    drawn = [character for character in characters if face.ink_box(character)]
    return sum(map(is_strange, drawn)) > len(drawn) / 2


def _recognition(face: Face, alphabet: str) -> float | None:
    """How often a letter looks more like itself than like another letter. None if it has too few."""
    letters = [letter for letter in alphabet if face.ink_box(letter)]
    if len(letters) < _FEWEST_LETTERS:
        return None
    right_guesses = []
    for letter in letters:
        alike = likeness(face, letter)
        in_either_case = {small: max(alike[small], alike[small.upper()]) for small in ascii_lowercase}
        itself = in_either_case.pop(letter.lower())
        right_guesses += [itself > other for other in in_either_case.values()]
    return fmean(right_guesses)
