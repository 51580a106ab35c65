"""A printer's founts for one book, and what their letters are like."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

import cv2
import numpy as np

from docsynth.assets.fonts.faces import Face, impression
from docsynth.assets.fonts.families import Family, Fonts, bundled_fonts
from docsynth.geometry import Box
from docsynth.kinds.historical.decisions import BLACKLETTER, LeafDecision
from docsynth.layout.elements import Style

_BESIDE_BLACKLETTER = ("fraktur", "textura", "schwabacher", "antiqua")
_MODERN_DISPLAY = ("poster", "poster", "poster", "didone")

_REACHING = "bdhlTgpqyβρбрלקأعجकीु国"
_USUAL_REACH = Box(0, -0.8, 0, 0.2)  # ems
_LEAST_RISE = 0.5  # ems
_LEAST_DROP = 0.18  # ems
_TURNABLE = "HINZ"  # roman and italic capitals that look the same upside down
_LEAST_SYMMETRY = 0.78


@dataclass(frozen=True, slots=True)
class Typecase:
    """The faces of one book."""

    body: Family
    contrast: Face
    """What sets a word off: italic in roman type, another class in blackletter."""
    bold: Face
    display: tuple[Face, ...]
    blackletter: bool


def choose_typecase(leaf: LeafDecision, fonts: Fonts, rng: Random) -> Typecase:
    """Founts of the page's class of typeface, and others that go with them."""
    group = leaf.type.typeface_class
    body = rng.choice([one for one in fonts.group(group) if "display" not in one.traits] or fonts.text)
    if group in BLACKLETTER:
        fraktur, textura, schwabacher, antiqua = (fonts.pick(rng, one).regular for one in _BESIDE_BLACKLETTER)
        heavy = [family.regular for family in fonts.group("fraktur") if "heavy" in family.traits]
        bold = body.bold
        if heavy:  # a user's fonts have none
            bold = rng.choice(heavy) if leaf.modern else schwabacher
        contrast = rng.choice([schwabacher, antiqua])
        display = [body.regular, bold, fraktur, textura]
    else:
        other = fonts.pick(rng, group)
        bold = body.bold if leaf.modern else body.regular
        contrast = body.italic
        display = [body.regular, body.regular, other.regular, bold, body.italic]
        if leaf.type.italic:
            body, contrast = replace(body, regular=body.italic), body.regular
    if leaf.modern:
        display += [fonts.pick(rng, one).bold for one in _MODERN_DISPLAY]
    return Typecase(body, contrast, bold, tuple(display), group in BLACKLETTER)


@cache
def reach(face: Face) -> tuple[float, float]:
    """How far a face's letters rise above and drop below the baseline, in ems."""
    faces = face, *(fallback for _, fallback in face.fallbacks if fallback.digest)
    boxes = [box for one in faces for letter in _REACHING if (box := one.ink_box(letter))]
    _, tops, _, bottoms = zip(*boxes or [_USUAL_REACH], strict=True)
    return max(_LEAST_RISE, -min(tops)), max(_LEAST_DROP, *bottoms)


def rise_and_drop(style: Style) -> tuple[float, float]:
    """The same for a style, in the page's lengths."""
    rise, drop = reach(style.face)
    return rise * style.size, drop * style.size


@cache
def is_blackletter(face: Face) -> bool:
    """Whether a face is blackletter: by the catalogue, or by the shapes of a user's capitals."""
    if not face.digest:
        return face.path in _bundled_blackletter()
    symmetries = [_symmetry(face, letter) for letter in _TURNABLE if face.ink_box(letter)]
    return bool(symmetries) and fmean(symmetries) < _LEAST_SYMMETRY


@cache
def _bundled_blackletter() -> set[Path]:
    families = [family for family in bundled_fonts().text if family.group in BLACKLETTER]
    return {face.path for family in families for face in family.faces}


def _symmetry(face: Face, letter: str) -> float:
    """The fraction of a letter's ink that is still in place when it is turned upside down."""
    ink = cv2.resize(impression(face, letter, (64, 0, 0, 64)), (8, 8), interpolation=cv2.INTER_AREA)
    return float(np.minimum(ink, ink[::-1, ::-1]).sum() / max(ink.sum(), 1))
