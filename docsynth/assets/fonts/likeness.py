"""Comparing a face's letters with those of bundled faces, whatever its slant and weight."""

from functools import cache, lru_cache
from string import ascii_letters

import cv2
import numpy as np

from docsynth.assets.fonts.faces import Face, impression
from docsynth.assets.fonts.families import bundled_fonts
from docsynth.geometry import Array

_MODELS = (
    *("office-swiss", "serif-newspaper", "antiqua-french", "didone-scholarly", "sans-circular"),
    *("hand-comic", "hand-marker", "hand-script", "fraktur-book", "textura-english", "initials-swash"),
)
"""The families whose letters show what a letter may look like."""
_EM = 64  # pixels
_SIDE = 24  # pixels of a letter's thumbnail
_CELL = 4  # pixels of it that share a measurement
_DIRECTIONS = np.linspace(0, np.pi, 6, endpoint=False, dtype=np.float32)
_NO_FEATURES = np.zeros((_SIDE // _CELL) ** 2 * len(_DIRECTIONS), np.float32)
_SLANTS = sorted(np.linspace(-0.3, 1.2, 11).tolist(), key=abs)
_STEMS = "hlnuidHL"
_TELLING = "aegnrtGRT"  # letters that differ most between classes of typeface


def features(face: Face, letter: str) -> Array:
    """How much of a letter's edge runs each way in each part of it. Dot products are correlations."""
    if not face.ink_box(letter):
        return _NO_FEATURES
    ink = impression(face, letter, (_EM, 0, _slant(face) * _EM, _EM))
    left, top, width, height = cv2.boundingRect(ink)
    if not width:
        return _NO_FEATURES
    ink = ink[top : top + height, left : left + width].astype(np.float32)
    thumbnail = np.pad(cv2.resize(ink, (_SIDE - 4, _SIDE - 4), interpolation=cv2.INTER_AREA), 2)
    down, across = np.gradient(cv2.GaussianBlur(thumbnail, (0, 0), 0.8))
    strength, angle = cv2.cartToPolar(across, down)
    edges = strength[..., None] * np.square(np.cos(angle[..., None] - _DIRECTIONS)) ** 4
    pooled = cv2.GaussianBlur(edges, (0, 0), _CELL / 2)[_CELL // 2 :: _CELL, _CELL // 2 :: _CELL]
    cells = np.sqrt(pooled).ravel()
    cells -= cells.mean()
    return np.asarray(cells / max(float(np.linalg.norm(cells)), 1e-6))


@lru_cache(maxsize=64)
def _slant(face: Face) -> float:
    """How far a face's stems lean to the right for each unit of height."""
    stems = [letter for letter in _STEMS if face.ink_box(letter)]

    def uprightness(shear: float) -> float:
        inks = (impression(face, letter, (_EM, 0, shear * _EM, _EM)) for letter in stems)
        return sum(float(np.square(ink.sum(0, dtype=float)).sum()) for ink in inks)

    return float(max(_SLANTS, key=uprightness))


def likeness(face: Face, letter: str) -> dict[str, float]:
    """How much a letter looks like each of a to z and A to Z, in whichever model it is likest."""
    best = (_models() @ features(face, letter)).max(0)
    return dict(zip(ascii_letters, best.tolist(), strict=True))


@cache
def _models() -> Array:
    """Features, by face and then by letter."""
    fonts = bundled_fonts()
    families = [family for family in (*fonts.text, *fonts.pictorial) if family.name in _MODELS]
    faces = dict.fromkeys(face for family in families for face in (family.regular, family.italic))
    return np.array([[features(face, letter) for letter in ascii_letters] for face in faces])


def likest_group(face: Face) -> str:
    """The bundled group that a face looks most like. One without Latin letters counts as `serif`."""
    telling = _telling_features(face)
    if not telling.any():
        return "serif"
    return max(_examples(), key=lambda example: float(example[1] @ telling))[0]


@cache
def _examples() -> list[tuple[str, Array]]:
    """The group and the features of a few families of each group."""
    fonts = bundled_fonts()
    groups = dict.fromkeys(family.group for family in fonts.text)
    return [(group, _telling_features(one.regular)) for group in groups for one in fonts.group(group)[:2]]


def _telling_features(face: Face) -> Array:
    return np.concatenate([features(face, letter) for letter in _TELLING])
