"""Structural formulas of chemistry, which are drawings and not mathematics."""

import math
from itertools import pairwise

from docsynth.geometry import Box, Point
from docsynth.kinds.slides.content.diagrams.diagram import Diagram
from docsynth.kinds.slides.content.drawing import letter
from docsynth.kinds.slides.content.parts import dot
from docsynth.layout.outlines import rounded

_ATOMS = ("C", "C", "O", "O", "N", "P", "CH", "CH2")
_GROUPS = ("O", "O", "H", "N", "OH", "CH3", "NH2", "Cl", "P", "R")
_BOND = (2.4, 4.2)  # ems
_SKELETAL_CHANCE = 0.4  # that the atoms of the chain go unnamed
_LEVEL_CHANCE = 0.5  # that a chain of named atoms is straight
_RING_CHANCE = 0.5
_GROUP_CHANCE = 0.8
_MARKED_CHANCE = 0.35
_SHORT_OF_ATOM = 0.6  # of a bond
_CLEAR_OF_NAME = 0.45


def molecule(d: Diagram, box: Box, count: int) -> None:
    """A chain of atoms, with rings and groups."""
    c = d.c
    skeletal = c.chance(_SKELETAL_CHANCE)
    zigzag = 0.25 if skeletal or not c.chance(_LEVEL_CHANCE) else 0
    bond = min(c.size * c.between(_BOND), box.height / (5.5 if skeletal else 3.5), box.width / 6)
    step = bond * math.cos(math.pi / 6)
    atoms = max(3, min(3 * count, int(box.width / step) - 2))
    x, y = box.centre
    chain = [(x + (i - (atoms - 1) / 2) * step, y + bond * zigzag * (-1) ** i) for i in range(atoms)]
    if c.chance(_MARKED_CHANCE):
        _mark(d, Box.around(c.rng.sample(chain, 2)).inset(-step / 2, -1.2 * bond))
    names = [_at(atom) if skeletal else _name(d, atom) for atom in chain]
    for first, second in pairwise(names):
        if first.right < second.left:
            d.stroke([first.point(1, 0.5), second.point(0, 0.5)], c.theme.text, d.pen)
    for index, name in enumerate(names):
        if skeletal and index % 3 == 1 and c.chance(_RING_CHANCE):
            _ring(d, name.centre, bond * (-1) ** index)
            continue
        for side in [(-1) ** index] if zigzag else [-1, 1]:
            if c.chance(_GROUP_CHANCE if zigzag else _GROUP_CHANCE / 2):
                _group(d, name, bond * side)


def _at(atom: Point) -> Box:
    return Box(*atom, *atom)


def _name(d: Diagram, atom: Point) -> Box:
    """Writes an atom's letters, and returns the box that its bonds end at."""
    written = d.tag(letter(d.c) if d.c.verbatim else d.c.pick(_ATOMS), atom)
    return written.inset(-_CLEAR_OF_NAME) if written else _at(atom)


def _mark(d: Diagram, part: Box) -> None:
    """A tint under a part of the molecule."""
    theme = d.c.theme
    d.c.draw(rounded(part, d.c.pick([0, 1.2])), theme.tint(d.c.pick(theme.accents), 0.18))


def _ring(d: Diagram, atom: Point, outwards: float) -> None:
    x, y = atom
    middle = y + 1.5 * outwards
    radius = 0.8 * outwards
    angles = [corner * math.pi / 3 for corner in range(7)]
    corners = [(x + radius * math.sin(angle), middle - radius * math.cos(angle)) for angle in angles]
    d.stroke([atom, *corners], d.c.theme.text, d.pen)
    d.c.draw(dot((x, middle), abs(radius)), None, d.c.theme.text, d.pen)


def _group(d: Diagram, atom: Box, outwards: float) -> None:
    """A single or double bond to some letters."""
    c = d.c
    x, start = atom.point(0.5, outwards > 0)
    end = atom.centre[1] + outwards * _SHORT_OF_ATOM
    if (end - start) * outwards <= 0:  # the atom's own name leaves no room
        return
    for off in c.pick([(0,), (0,), (-0.35, 0.35)]):
        d.stroke([(x + off, start), (x + off, end)], c.theme.text, d.pen)
    style = c.style(colour=c.theme.readable(c.pick(c.theme.accents)) if d.colourful else None)
    text = letter(c) if c.verbatim else c.pick(_GROUPS)
    d.tag(text, (x, end + math.copysign(0.5, outwards)), (0.5, float(outwards < 0)), style)
