"""The dies of stamps, as square pictures of their raised parts."""

import math
from random import Random
from typing import Literal

import cv2
import numpy as np

from docsynth.assets.fonts.families import Fonts
from docsynth.effects.wear.emblems import EMBLEMS, initials, number
from docsynth.geometry import Box, Pixels, Point
from docsynth.layout.elements import Style
from docsynth.layout.outlines import ellipse, rounded, star
from docsynth.render.lettering import inscribe, set_strip
from docsynth.render.textures import stroke

Shape = Literal["round", "oval", "box", "lettering"]

_OWNERS = (
    *("BIBLIOTHECA REGIA", "EX BIBL. ACAD.", "SIGILLUM COLLEGII", "STADTBIBLIOTHEK", "LANDESARCHIV"),
    *("KÖNIGL. BIBLIOTHEK", "BIBLIOTHÈQUE PUBLIQUE", "ARCHIVES DE LA VILLE", "TIMBRE ROYAL"),
    *("RECORD OFFICE", "COUNTY MUSEUM", "ARCHIVIO DI STATO", "BIBLIOTECA COMUNALE", "ARCHIVO GENERAL"),
    *("RIJKSARCHIEF", "UNIV. BIBL.", "ENREGISTREMENT", "COLLEGE LIBRARY"),
)
_REMARKS = ("MSS", "DUPLUM", "RECEIVED", "EINGEGANGEN", "COPIE", "DON", "ACQ.", "WITHDRAWN", "LEGS", "* * *")
_SMALL = 50  # canvas units, under which a die mostly has room for a few letters only


def cut_die(shape: Shape, side: int, size: float, fonts: Fonts, rng: Random) -> Pixels:
    """A die so many pixels wide, for a stamp of this size in canvas units. An oval's is still round."""
    die = np.zeros((side, side), np.uint8)
    box = Box(0, 0, side, side).inset(side / 30)
    family = fonts.pick(rng, rng.choice(("serif", "serif", "serif", "sans")))
    style = Style(family.face(bold=rng.random() < 0.3), 1, tracking=rng.uniform(0, 0.15))
    small = size < _SMALL * rng.uniform(0.7, 1.3)
    if shape in ("box", "lettering"):
        _tablet(die, box, style, small, shape == "box", rng)
    elif small or rng.random() < (0.4 if shape == "oval" else 0.08):
        _border(die, ellipse(box), side / rng.uniform(25, 100))
        _rows(die, box.part(0.15, 0.2, 0.85, 0.8), style, small, rng)
    else:
        _seal(die, box, style, fonts, rng)
    return die


def _border(die: Pixels, points: list[Point], width: float) -> None:
    stroke(die, np.array(points), max(width, 1.3), closed=True)


def _rows(die: Pixels, box: Box, style: Style, small: bool, rng: Random) -> None:
    """Level lines of lettering."""
    if small:
        texts = [initials(rng) for _ in range(rng.randint(1, 2))]
    else:
        owner = rng.choice(_OWNERS)
        owner = owner.title() if rng.random() < 0.25 else owner
        texts = [*owner.split(maxsplit=rng.randint(0, 1)), rng.choice(_REMARKS), number(rng)]
        texts = texts[rng.randint(0, 1) :][: rng.randint(2, 4)]
    for text, row in zip(texts, box.rows(len(texts)), strict=True):
        inscribe(die, text, style, row)


def _tablet(die: Pixels, box: Box, style: Style, small: bool, framed: bool, rng: Random) -> None:
    """Lines of lettering, bare or in a frame."""
    box = box.fit(rng.uniform(1, 1.8) if small else rng.uniform(1.3, 3))
    radius = box.height * rng.choice((0, 0, 0.12, 0.3))
    for _ in range(rng.choice((1, 1, 2)) if framed else 0):
        _border(die, rounded(box, radius), len(die) / rng.uniform(45, 120))
        box = box.inset(len(die) / 32)
    _rows(die, box.inset(len(die) / 30, len(die) / 60), style, small, rng)


def _seal(die: Pixels, box: Box, style: Style, fonts: Fonts, rng: Random) -> None:
    """A legend that runs round an emblem."""
    side = len(die)
    rim = star(box, 24, 0.94) if rng.random() < 0.08 else ellipse(box)
    for _ in range(rng.choice((0, 1, 1, 1, 1, 2, 2))):
        _border(die, rim, side / rng.uniform(45, 170))
        box = box.inset(side / 36)
        rim = ellipse(box)
    band = side * rng.uniform(0.12, 0.18)
    sweep = rng.uniform(0.55, 0.92)
    _legend(die, set_strip(rng.choice(_OWNERS), style, band / 1.1)[0], box.width / 2, sweep)
    if sweep < 0.75:
        remark, _ = set_strip(rng.choice(_REMARKS), style, band / 1.1)
        _legend(die[::-1], remark[::-1], box.width / 2, 0.88 - sweep)
    box = box.inset(band)
    if rng.random() < 0.6:
        _border(die, ellipse(box), side / rng.uniform(70, 190))
        box = box.inset(side / 25)
    [emblem] = rng.choices(list(EMBLEMS), list(EMBLEMS.values()))
    emblem(die, box, fonts, rng)


def _legend(die: Pixels, lettering: Pixels, radius: float, sweep: float) -> None:
    """Bends lettering over the top of the die, along this fraction of a circle."""
    offsets = np.arange(len(die), dtype=np.float32) - len(die) / 2
    along = np.arctan2(offsets, -offsets[:, None]) / (sweep * math.tau) + 0.5
    inwards = radius - np.sqrt(offsets**2 + offsets[:, None] ** 2)
    bent = cv2.remap(np.ascontiguousarray(lettering), along * lettering.shape[1], inwards, cv2.INTER_LINEAR)
    np.maximum(die, bent, out=die)
