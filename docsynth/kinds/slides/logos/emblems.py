"""The drawn part of a logo. Each painter fills a square with one to four colours."""

from collections.abc import Callable, Sequence

from docsynth.colour import Colour, mix, readable_on
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.outlines import arc, diamond, ellipse, polar, rounded, star, within

Inks = Sequence[Colour]
_SHIELD = ((0.08, 0), (0.92, 0), (0.92, 0.55), (0.78, 0.82), (0.5, 1), (0.22, 0.82), (0.08, 0.55))
_SEAL_MARKS = 26


def draw_emblem(c: Composer, box: Box, inks: Inks) -> None:
    c.pick(_PAINTERS)(c, box, inks)


def badge(c: Composer, box: Box) -> list[Point]:
    """The outline of a disc, a tile, a hexagon, a shield or the like."""
    hexagon = star(box, 3, 1)
    tile = rounded(box, box.width * c.rng.uniform(0, 0.3))
    disc = ellipse(box, 2)
    return c.pick([disc, disc, tile, tile, hexagon, within(box, *_SHIELD), diamond(box), star(box, 8, 0.85)])


def _symbol(c: Composer, box: Box, inks: Inks) -> None:
    c.icon(box, inks[0], "")


def _badged_symbol(c: Composer, box: Box, inks: Inks) -> None:
    c.draw(badge(c, box), inks[0])
    c.icon(box.inset(box.width * c.rng.uniform(0.2, 0.28)), readable_on(inks[0]), "")


def _seal(c: Composer, box: Box, inks: Inks) -> None:
    """A university's: two rings with marks between them, too small to be letters."""
    ink = inks[0]
    if c.chance(0.5):
        c.draw(ellipse(box, 2), ink)
        ink = readable_on(ink)
    for inset in (0.03, 0.2):
        c.draw(ellipse(box.inset(box.width * inset), 2), stroke=ink, width=box.width * 0.02)
    for index in range(_SEAL_MARKS):
        if c.chance(0.8):
            c.line([polar(box, index / _SEAL_MARKS, reach) for reach in (0.35, 0.41)], ink)
    c.icon(box.inset(box.width * 0.3), ink, "")


def _tiles(c: Composer, box: Box, inks: Inks) -> None:
    count = c.pick([2, 2, 3])
    radius = box.width * c.pick([0, 0, 0.1, 0.5])
    for index, tile in enumerate(c.cells(box, count, count, box.width * 0.07)):
        if index % (count + 1) == 0 or c.chance(0.75):
            c.draw(rounded(tile, radius), inks[index % len(inks)])


def _pinwheel(c: Composer, box: Box, inks: Inks) -> None:
    count = c.rng.randint(3, 8)
    corners = [(0, 0.5), (c.rng.uniform(0.5, 0.9), c.rng.uniform(0.3, 0.5)), (c.rng.uniform(0, 1.5), 0.1)]
    for index in range(count):
        blade = [polar(box, (index + turn) / count, reach) for turn, reach in corners]
        c.draw(blade, inks[index % len(inks)])


def _rings(c: Composer, box: Box, inks: Inks) -> None:
    weight = box.width * c.rng.uniform(0.06, 0.13)
    for index in range(c.rng.randint(1, 3)):
        start = c.rng.random()
        ring = arc(box.inset(weight * (0.5 + 1.6 * index)), start, start + c.rng.uniform(0.65, 0.95))
        c.line(ring, inks[index % len(inks)], weight)
    c.draw(ellipse(box.inset(box.width * 0.42), 4), inks[-1])


def _bars(c: Composer, box: Box, inks: Inks) -> None:
    count = c.rng.randint(3, 5)
    upright = c.chance(0.5)
    lean = c.pick([0, 0.25])
    for index, bar in enumerate((box.columns if upright else box.rows)(count, box.width * 0.08)):
        start = c.rng.uniform(0, 0.6) if index != count // 2 else 0
        slanting = within(bar, (start / 2 + lean, 0), (1, 0), (1 - lean, 1), (start / 2, 1))
        c.draw(bar.part(0, start, 1, 1) if upright else slanting, inks[index % len(inks)])


def _molecule(c: Composer, box: Box, inks: Inks) -> None:
    count = c.rng.randint(3, 6)
    phase = c.rng.random()
    side = box.width * 0.24
    atoms = [polar(box, phase + index / count, 0.38) for index in range(count)]
    for atom in atoms:
        c.line([atom, c.pick([box.centre, box.centre, *atoms])], inks[0], side / 4)
    for index, atom in enumerate(atoms):
        c.draw(ellipse(Box.centred(*atom, side, side), 3), inks[index % len(inks)])


def _gem(c: Composer, box: Box, inks: Inks) -> None:
    """A cube, or another solid with facets."""
    corners = star(box, c.pick([2, 3, 3, 4]), c.pick([1, 1, 0.55]))
    for index in range(0, len(corners), 2):
        facet = [box.centre, corners[index - 1], corners[index], corners[index + 1]]
        c.draw(facet, mix(inks[index // 2 % len(inks)], c.theme.ground, 0.07 * index))


def _chevrons(c: Composer, box: Box, inks: Inks) -> None:
    arm = c.rng.uniform(0.2, 0.35)
    flipped = c.chance(0.5)
    outline = [(0, 0), (arm, 0), (0.5, 1 - 2 * arm), (1 - arm, 0), (1, 0), (0.5, 1)]
    for index, part in enumerate(box.rows(c.rng.randint(1, 3))):
        c.draw([part.point(x, 1 - y if flipped else y) for x, y in outline], inks[index % len(inks)])


_PAINTERS: tuple[Callable[[Composer, Box, Inks], None], ...] = weighted(
    {
        _symbol: 3,
        _badged_symbol: 5,
        _seal: 2,
        _tiles: 1,
        _pinwheel: 2,
        _rings: 1,
        _bars: 1,
        _molecule: 1,
        _gem: 1,
        _chevrons: 1,
    }
)
