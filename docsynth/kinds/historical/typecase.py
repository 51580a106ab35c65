"""A printer's founts for one book, and what their letters are like."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

import cv2
import numpy as np

from docsynth.assets.fonts.faces import Face, rasterise, shape
from docsynth.assets.fonts.families import Family, Fonts, bundled_fonts
from docsynth.geometry import Pixels
from docsynth.kinds.historical.decisions import BLACKLETTER, LeafDecision
from docsynth.layout.elements import Style

_BESIDE_BLACKLETTER = ("fraktur", "textura", "schwabacher", "antiqua")
_MODERN_DISPLAY = ("poster", "poster", "poster", "didone")

_REACHING = "bdhlTgpqyלקأعجकीु国"
_USUAL_REACH = (0, -0.8, 0, 0.2)  # ems
_LEAST_RISE = 0.5  # ems
_LEAST_DROP = 0.18  # ems
_TURNABLE = "HINZ"  # roman and italic capitals that look the same upside down
_LEAST_SYMMETRY = 0.78


@dataclass(frozen=True, slots=True)
class Typecase:
    body: Family
    contrast: Face
    """What sets a word off: italic in roman type, another script in blackletter."""
    bold: Face
    display: tuple[Face, ...]
    blackletter: bool


def choose_typecase(leaf: LeafDecision, fonts: Fonts, rng: Random) -> Typecase:
    script = leaf.type.script
    body = rng.choice([f for f in fonts.group(script) if "display" not in f.traits] or fonts.text)
    if script in BLACKLETTER:
        fraktur, textura, schwabacher, antiqua = (fonts.pick(rng, g).regular for g in _BESIDE_BLACKLETTER)
        heavy = [f.regular for f in fonts.group("fraktur") if "heavy" in f.traits]
        bold = rng.choice(heavy) if heavy and leaf.modern else schwabacher if heavy else body.bold
        contrast, display = rng.choice([schwabacher, antiqua]), [body.regular, bold, fraktur, textura]
    else:
        other = fonts.pick(rng, script)
        bold, contrast = body.bold if leaf.modern else body.regular, body.italic
        display = [body.regular, body.regular, other.regular, bold, body.italic]
    if leaf.modern:
        display += [fonts.pick(rng, group).bold for group in _MODERN_DISPLAY]
    return Typecase(body, contrast, bold, tuple(display), script in BLACKLETTER)


@cache
def reach(face: Face) -> tuple[float, float]:
    """How far a face's letters rise above and drop below the baseline, in ems."""
    faces = face, *(spare for _, spare in face.fallbacks if spare.digest)
    boxes = [box for one in faces for letter in _REACHING if (box := one.ink_box(letter))]
    _, tops, _, bottoms = zip(*boxes or [_USUAL_REACH], strict=True)
    return max(_LEAST_RISE, -min(tops)), max(_LEAST_DROP, *bottoms)


def rise_and_drop(style: Style) -> tuple[float, float]:
    rise, drop = reach(style.face)
    return rise * style.size, drop * style.size


@cache
def is_blackletter(face: Face) -> bool:
    """A bundled face by its group in the catalogue, and a user's by the shapes of its capitals."""
    if not face.digest:
        return face.path in _bundled_blackletter()
    symmetries = [_symmetry(face, letter) for letter in _TURNABLE if face.ink_box(letter)]
    return bool(symmetries) and fmean(symmetries) < _LEAST_SYMMETRY


@cache
def _bundled_blackletter() -> set[Path]:
    return {face.path for f in bundled_fonts().text if f.group in BLACKLETTER for face in f.faces}


def _symmetry(face: Face, letter: str) -> float:
    """The share of a letter's ink that is still in place when it is turned upside down."""
    ink = cv2.resize(impression(face, letter, 64), (8, 8), interpolation=cv2.INTER_AREA)
    return float(np.minimum(ink, ink[::-1, ::-1]).sum() / max(ink.sum(), 1))


def impression(face: Face, letter: str, em: float) -> Pixels:
    """The ink of a letter, with this many pixels to the em."""
    if not (shaped := shape(face, letter)):
        return np.zeros((1, 1), np.uint8)
    glyph = int(np.frombuffer(shaped.glyphs, np.float32)[0])
    [(data, (_, _, columns, rows, stride))] = rasterise(face, (em, 0, 0, em), [(glyph, 0, 0)])
    return np.frombuffer(data, np.uint8).reshape(rows, stride)[:, :columns]
