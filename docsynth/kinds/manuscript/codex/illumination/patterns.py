"""The patterns that fill borders, headpieces and the grounds of initials.

Each fills a box with motifs of about one `size`.
"""

from collections.abc import Callable

import numpy as np

from docsynth.colour import Colour, mix
from docsynth.geometry import Array, Box
from docsynth.kinds.manuscript.codex.illumination.brush import Illuminator, into, path, placed

Pattern = Callable[[Illuminator, Box, float], None]

CIRCLE = np.exp(2j * np.pi * np.arange(10) / 10)
LOZENGE = np.array([1, 1j, -1, -1j])
IVY = np.array([0, -0.1 + 0.5j, 0.4 + 0.25j, 1, 0.4 - 0.25j, -0.1 - 0.5j])
LEAF = np.array([0, 0.3 + 0.24j, 0.65 + 0.22j, 1, 0.65 - 0.16j, 0.3 - 0.2j])
_AROUND = np.arange(25) / 25
FLOWER = (0.45 + 0.55 * np.abs(np.sin(5 * np.pi * _AROUND))) * np.exp(2j * np.pi * _AROUND)
_ALONG = np.linspace(0, 1, 22)
_MOST_MOTIFS = 260
_LEAF_PLACES = [0, 3, 6, 9, 13, 21]  # along a spiral
_PLAIT_STEPS = 12  # in a turn


def spiral(turns: float) -> Array:
    """A stem that winds inwards from the unit circle."""
    return np.asarray((1 - 0.85 * _ALONG**0.9) * np.exp(2j * np.pi * turns * _ALONG))


def scatter(il: Illuminator, box: Box, size: float) -> tuple[Array, Array]:
    """The centres of circles that roughly fill a box, and factors that turn a unit motif to fit each."""
    size = max(size, (box.width * box.height / _MOST_MOTIFS) ** 0.5)
    across = max(1, round(box.width / size))
    down = max(1, round(box.height / size))
    grid = (np.arange(across) + 0.5) / across + 1j * (np.arange(down)[:, None] + 0.5) / down
    count = across * down
    radius = min(box.width / across, box.height / down) / 2
    centres = into(box, grid.ravel()) + 0.18 * radius * il.turns(count)
    factors = radius * il.turns(count) * il.arrays.uniform(0.8, 1, count)
    order = il.arrays.permutation(count)
    return centres[order], factors[order]


def curls(il: Illuminator, box: Box, size: float, colour: Colour) -> None:
    """Spirals drawn with a fine pen."""
    il.stroke(placed(spiral(il.rng.uniform(1.3, 2.3)), *scatter(il, box, size)), colour)


def ivy(il: Illuminator, box: Box, size: float) -> None:
    """Hairline stems with small gold and coloured leaves, on the bare page."""
    ivy_at(il, *scatter(il, box, size))
    ivy_at(il, *scatter(il, box.inset(size / 6), size * 0.6))


def ivy_at(il: Illuminator, centres: Array, factors: Array) -> None:
    """A sprig of ivy in each of these circles."""
    palette = il.palette
    stems = placed(spiral(il.rng.uniform(1.1, 1.6)), centres, factors)
    il.stroke(stems, mix(palette.black, palette.white, il.rng.uniform(0.3, 0.65)))
    stalks = stems[:, _LEAF_PLACES]
    lengths = factors[:, None] * il.turns(*stalks.shape) * il.rng.uniform(0.4, 0.65)
    leaf = il.rng.choice([IVY, IVY, LEAF, CIRCLE * 0.35]) - 0.3
    leaves = placed(leaf, stalks.ravel(), lengths.ravel())
    colours = [palette.gold, il.rng.choice([palette.gold, palette.green]), *il.pigments(il.rng.randint(0, 3))]
    il.fill_in_turn(leaves, colours, mix(palette.black, palette.gold, 0.5) if il.rng.random() < 0.2 else None)


def acanthus(il: Illuminator, box: Box, size: float) -> None:
    """Large curling leaves and flowers among ivy."""
    ivy(il, box, size * 0.8)
    centres, factors = scatter(il, box, size * 1.6)
    large = int(len(centres) * il.rng.uniform(0.3, 0.7)) + 1
    _fronds(il, centres[:large], factors[:large], il.pigments(3))
    _flowers(il, centres[large:], factors[large:] * 0.45)


def strewn(il: Illuminator, box: Box, size: float) -> None:
    """Fronds and flowers on a ground of gold or colour."""
    palette = il.palette
    il.panel(box, palette.gold, palette.black)
    centres, factors = scatter(il, box, size * 0.7)
    il.stroke(placed(spiral(0.6), centres, factors), mix(palette.green, palette.black, 0.4))
    il.fill(placed(LEAF, centres, factors), palette.green)
    centres, factors = scatter(il, box, size * 1.3)
    _fronds(il, centres[::2], factors[::2], [palette.white, *il.pigments(2)])
    _flowers(il, centres[1::2], factors[1::2] * 0.65)


def white_vine(il: Illuminator, box: Box, size: float) -> None:
    """Thick pale stems that coil on patches of colour."""
    palette = il.palette
    ground, *patches = il.pigments(3)
    il.panel(box, ground)
    centres, factors = scatter(il, box, size)
    il.fill_in_turn(placed(CIRCLE, centres, factors * 0.85), patches)
    stems = placed(spiral(il.rng.uniform(1.2, 1.8)), centres, factors)
    colour = il.rng.choice([palette.white, palette.white, palette.gold])
    il.stroke(stems, colour, float(np.abs(factors[0])) * il.rng.uniform(0.18, 0.3))
    il.fill(placed(FLOWER, centres, factors * 0.36), colour, palette.black)


def plait(il: Illuminator, box: Box, size: float) -> None:
    """Ribbons that interlace along the box."""
    palette = il.palette
    ground, ribbon = il.pigments(2)
    if il.rng.random() < 0.6:
        il.panel(box, ground, palette.black)
    breadth, length = sorted((box.width, box.height))
    lanes = max(1, round(breadth / size / 1.5))
    turns = max(1, round(length * lanes / breadth / 1.6))
    along = np.linspace(0.01, 0.99, turns * _PLAIT_STEPS)
    swing = np.sin(2 * np.pi * (along * turns + np.arange(3)[:, None] / 3))
    across = (np.arange(lanes)[:, None, None] + 0.5 + 0.36 * swing) / lanes
    ribbons = into(box, along + 1j * across if box.width > box.height else across + 1j * along)
    width = breadth / lanes * 0.13
    il.stroke(ribbons, il.rng.choice([palette.black, palette.red]), width * 1.8)
    il.stroke(ribbons, il.rng.choice([palette.white, palette.gold, ribbon]), width)


def diaper(il: Illuminator, box: Box, size: float) -> None:
    """Rows of lozenges or rosettes on a coloured ground."""
    ground, other = il.pigments(2)
    il.panel(box, ground, il.palette.black)
    centres, factors = scatter(il, box, size * 0.55)
    motifs = placed(il.rng.choice([LOZENGE, LOZENGE, FLOWER]), centres, np.abs(factors) * 0.85)
    il.fill_in_turn(motifs, [il.rng.choice([il.palette.gold, il.palette.white]), other])


def bar(il: Illuminator, box: Box, size: float) -> None:
    """A narrow band in lengths of two colours, with white tracery."""
    palette = il.palette
    lying = box.width > box.height
    count = max(1, round(max(box.width, box.height) / size / 3))
    lengths = box.columns(count) if lying else box.rows(count)
    colours = [palette.blue, il.rng.choice([palette.rose, palette.red, palette.gold])]
    il.rng.shuffle(colours)
    il.fill_in_turn(np.array([path(length.corners) for length in lengths]), colours, palette.black)
    along = np.linspace(0.02, 0.98, 10 * count)
    across = 0.5 + il.rng.choice([0, 0.25]) * (-1) ** np.arange(len(along))
    il.stroke(into(box, along + 1j * across if lying else across + 1j * along), palette.white)


def _fronds(il: Illuminator, centres: Array, factors: Array, colours: list[Colour]) -> None:
    """Leaves with lobed edges that curl round on themselves."""
    rib = spiral(il.rng.uniform(0.7, 1.1)) * 0.75
    lobes = 0.62 + 0.38 * np.cos(np.arange(len(rib)) * np.pi * 2 / 3)
    breadth = rib / np.abs(rib) * np.sin(np.pi * _ALONG) ** 0.6
    frond = np.concatenate([rib + 0.5 * breadth * lobes, (rib - 0.2 * breadth)[::-1]])
    il.fill_in_turn(placed(frond, centres, factors), colours, mix(il.palette.black, colours[0], 0.4))
    il.stroke(placed(rib, centres, factors), mix(il.palette.white, colours[-1], 0.3))


def _flowers(il: Illuminator, centres: Array, factors: Array) -> None:
    il.fill_in_turn(placed(FLOWER, centres, factors), [il.palette.red, il.palette.blue, il.palette.rose])
    il.fill(placed(CIRCLE, centres, factors * 0.28), il.palette.gold)


OPAQUE: tuple[Pattern, ...] = (strewn, white_vine, white_vine, plait, diaper)
