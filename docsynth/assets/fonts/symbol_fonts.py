"""Finding fonts that draw other signs than the characters they claim, whose labels would be wrong.

Dingbats, TeX's mathematical fonts and old encodings of other scripts all borrow the codes of ASCII.
"""

import re
from functools import cache
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np

from docsynth.assets.fonts.faces import Face, rasterise
from docsynth.assets.fonts.families import bundled_fonts
from docsynth.geometry import Array

_MODEL_GROUPS = ("office", "serif", "hand", "fraktur")
_SIDE = 12  # pixels of a letter's thumbnail
_GUESSES = 3  # a letter is recognised if it is among this many best matches
_RECOGNISED = {ascii_lowercase: 0.4, ascii_uppercase: 0.2}
"""The least share of each case. Chance gives 0.12, and ornate capitals little more."""
_FEWEST_LETTERS = 4
_FLAT = 0.5  # height over width, which no bracket comes near


def draws_other_signs(face: Face) -> bool:
    return (
        _has_flat_brackets(face)
        or any(_is_misnamed(face, some) for some in ("abdegmnpst", "¡£§©®°"))
        or any(_recognised(face, alphabet) < least for alphabet, least in _RECOGNISED.items())
    )


def _has_flat_brackets(face: Face) -> bool:
    """TeX's text fonts have true letters, but dashes and arrows where brackets belong."""
    boxes = filter(None, map(face.ink_box, "()[]{}|"))
    return sum(bottom - top < _FLAT * (right - left) for left, top, right, bottom in boxes) > 1


def _is_misnamed(face: Face, characters: str) -> bool:
    """Whether most of these glyphs have the name of a dingbat or of another character, such as `alpha`."""
    from fontTools.agl import toUnicode

    names = {character: face.glyph_name(character) for character in characters if face.ink_box(character)}
    strange = [
        name
        for own, name in names.items()
        if re.fullmatch(r"a\d+", name) or re.match(f"[^{own}{own.upper()}\ue000-\uf8ff]", toUnicode(name))
    ]
    return len(strange) > len(names) / 2


def _recognised(face: Face, alphabet: str) -> float:
    """The share of its letters that look like the same letter, small or capital, of a bundled face."""
    places = [place for place, letter in enumerate(alphabet) if face.ink_box(letter)]
    if len(places) < _FEWEST_LETTERS:
        return 1.0
    likeness = (_models() @ np.transpose([_thumbnail(face, alphabet[place]) for place in places])).max(1)
    better = (likeness > likeness[places, range(len(places))]).sum(0)
    return float(np.mean(better < _GUESSES))


@cache
def _models() -> Array:
    """Thumbnails, by letter and then by face and case."""
    fonts = bundled_fonts()
    faces = dict.fromkeys(face for group in _MODEL_GROUPS for face in fonts.group(group)[0].faces)
    cases = zip(ascii_lowercase, ascii_uppercase, strict=True)
    return np.array([[_thumbnail(face, letter) for face in faces for letter in both] for both in cases])


def _thumbnail(face: Face, letter: str) -> Array:
    """Its ink, stretched to a square and blurred, as a vector whose dot products are correlations."""
    left, top, right, bottom = face.ink_box(letter) or (0, 0, 1, 1)
    stretch = 2 * _SIDE / (right - left), 0, 0, 2 * _SIDE / (bottom - top)
    ((coverage, (_, _, width, height, stride)),) = rasterise(face, stretch, [(face.glyph(letter), 0, 0)])
    ink = np.frombuffer(coverage, np.uint8).reshape(height, stride)[:, :width].astype(np.float32)
    small = cv2.resize(ink, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    blurred = cv2.GaussianBlur(small, (0, 0), 0.8, borderType=cv2.BORDER_CONSTANT).ravel()
    return np.asarray(cv2.normalize(blurred - blurred.mean(), blurred)).ravel()
