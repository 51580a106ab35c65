"""Figures of geometry and astronomy, drawn with compass and rule."""

from itertools import combinations

import numpy as np

from docsynth.colour import Colour
from docsynth.geometry import Array, Box
from docsynth.kinds.manuscript.codex.illumination.brush import Illuminator, box_of, placed, points_of
from docsynth.layout.elements import Block, Style
from docsynth.layout.typesetting import fit_glyph

_RING = np.exp(2j * np.pi * np.linspace(0, 1, 49))
_LETTERS_OUT = 1.12  # radii
_LARGEST_LETTER = 0.9


def diagram(il: Illuminator, box: Box, colour: Colour, letters: str, style: Style) -> Block:
    """A figure with letters at its points, which are a part of the picture and not lines of text."""
    rng = il.rng
    centre = complex(*box.centre)
    radius = min(box.width, box.height) / 2 / (_LETTERS_OUT + 0.1)
    paths, corners = rng.choice([_chords, _chords, _half_circle, _spheres, _triangles])(il)
    width = rng.uniform(0.05, 0.13)
    for path in paths:
        il.stroke(centre + radius * path, colour, width)
    side = min(_LARGEST_LETTER, radius * 0.17)
    spots = centre + radius * _LETTERS_OUT * corners
    named = zip(letters, points_of(spots), strict=False)
    lines = [fit_glyph(letter, style, Box.centred(x, y, side, side)) for letter, (x, y) in named]
    drawn = np.concatenate([spots, *(centre + radius * path.ravel() for path in paths)])
    return Block("picture", [line for line in lines if line], box_of(drawn).inset(-side / 2).corners)


def _joined(il: Illuminator, corners: Array, share: float) -> Array:
    """Lines between some pairs of the points."""
    pairs = np.array(list(combinations(corners, 2)))
    return pairs[il.arrays.permutation(len(pairs))[: max(2, round(share * len(pairs)))]]


def _chords(il: Illuminator) -> tuple[list[Array], Array]:
    count = il.rng.randint(3, 7)
    corners = np.exp(2j * np.pi * (np.arange(count) + il.arrays.uniform(0, 0.7, count)) / count)
    return [_RING, _joined(il, np.append(corners, 0), 0.6)], corners


def _half_circle(il: Illuminator) -> tuple[list[Array], Array]:
    corners = np.exp(-1j * np.pi * np.append([0, 1], il.arrays.uniform(0.15, 0.85, il.rng.randint(1, 3))))
    return [np.append(_RING[24:], -1), _joined(il, np.append(corners, 0), 0.7)], corners


def _spheres(il: Illuminator) -> tuple[list[Array], Array]:
    radii = np.linspace(1, il.rng.uniform(0.15, 0.7), il.rng.randint(2, 7))
    spokes = _RING[: -1 : il.rng.choice([4, 6, 12])]
    rings = placed(_RING, (1 - radii) * il.rng.choice([0, 0, 0.6j]), radii)
    return [rings, np.stack([spokes, spokes * il.rng.choice([0, radii[-1]])], 1)], spokes


def _triangles(il: Illuminator) -> tuple[list[Array], Array]:
    height = il.rng.uniform(0.4, 0.95)
    apex = il.rng.uniform(-0.95, 0.95) - 1j * height
    top = il.rng.choice([[apex], [0.95 - 1j * height, apex, -0.95 - 1j * height]])
    corners = np.array([-0.95 + 1j * height, apex.real + 1j * height, 0.95 + 1j * height, *top])
    return [np.append(corners, corners[0]), _joined(il, corners, 0.5)], corners
