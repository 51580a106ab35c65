"""Small marks that are background: line fillers, paragraph marks, pointing hands, braces and word signs."""

import numpy as np

from docsynth.colour import Colour
from docsynth.geometry import Box
from docsynth.kinds.manuscript.codex.illumination import patterns
from docsynth.kinds.manuscript.codex.illumination.brush import Illuminator, into, placed

_PARAGRAPH_MARK = np.array(
    [0.7, 0.35 + 0.06j, 0.08 + 0.28j, 0.55j, 0.15 + 0.85j, 0.45 + 1j, 0.55 + 0.9j, 0.55]
)
_ITS_STROKES = np.array([[0.5, 1.5 - 0.08j], [0.8, 0.8 + 1j], [0.4 + 1j, 1 + 0.95j]])
_HAND = np.array(
    [
        *(0.2j, 0.2 + 0.25j, 0.22 + 0.8j, 0.9j, 0.2j, 0.2 + 0.25j, 0.4 + 0.05j, 0.55 + 0.2j, 1 + 0.2j),
        *(1 + 0.33j, 0.55 + 0.38j, 0.68 + 0.45j, 0.52 + 0.56j, 0.65 + 0.65j, 0.5 + 0.74j, 0.6 + 0.85j),
        *(0.4 + 0.92j, 0.22 + 0.8j),
    ]
)


def line_filler(il: Illuminator, box: Box, painted: bool) -> None:
    """Fills the rest of a line with a painted bar, or with a pattern in pen."""
    if painted:
        patterns.bar(il, box, box.height * il.rng.uniform(1.5, 4))
        return
    colour = il.rng.choice([il.palette.red, il.palette.red, il.palette.blue])
    count = max(2, round(box.width / box.height))
    if il.rng.random() < 0.5:
        along = np.linspace(0, 1, 6 * count)
        swing = il.rng.uniform(0.1, 0.5) * np.sin(along * count * 2 * np.pi)
        il.stroke(into(box, along + 1j * (0.5 + swing)), colour, box.height * 0.18)
    else:
        centres = into(box, (np.arange(count) + 0.5) / count + 0.5j)
        motif = il.rng.choice([patterns.spiral(1.2), np.append(patterns.LOZENGE, 1), patterns.IVY])
        il.stroke(placed(motif, centres, box.height / 2), colour, box.height * 0.14)


def paragraph_mark(il: Illuminator, box: Box, colour: Colour) -> None:
    """The sign like a C with a stroke through it that starts a new thought within a line."""
    il.fill(into(box, _PARAGRAPH_MARK), colour)
    il.stroke(into(box, _ITS_STROKES), colour, box.width * 0.1)


def manicule(il: Illuminator, box: Box, colour: Colour, rightwards: bool) -> None:
    """A hand that points at the text."""
    hand = _HAND + 0.025 * il.turns(len(_HAND))
    il.stroke(into(box, hand if rightwards else 1 - hand.conj()), colour)


def brace(il: Illuminator, box: Box, colour: Colour) -> None:
    """A wavering line beside a passage, with a few bumps."""
    along = np.linspace(0, 1, 40)
    bumps = np.abs(np.sin(along * il.rng.uniform(6, 30))) * (np.sin(along * il.rng.uniform(3, 12)) > 0.3)
    il.stroke(into(box, 0.2 + 0.6 * bumps + 0.3 * along**4 + 1j * along), colour)
