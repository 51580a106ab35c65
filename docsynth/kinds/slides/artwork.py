"""Artwork that fills a slide behind its text. Its colours stay near enough to the ground's in brightness."""

import math
from collections.abc import Callable

from docsynth.colour import Colour, luma, mix, with_luma
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.layout.elements import Gradient
from docsynth.layout.outlines import blob, ellipse, star, wave

_REACH = {"usual": 26, "bold": 52}  # in luma, from the ground's
_ISOMETRIC = [(math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in (30, 150, 210, 330)]


def paint_artwork(c: Composer) -> None:
    if c.chance(0.6):
        glow(c)
    c.pick(_PAINTERS)(c, c.layout.box)


def _tone(c: Composer, strength: float = 1.0) -> Colour:
    """Any of the theme's hues, nearly as dark or as light as its ground."""
    reach = _REACH["bold" if c.slide.is_poster else "usual"] * strength * c.rng.uniform(0.2, 1)
    hue = mix(c.theme.ground, c.pick(c.theme.accents[:3]), c.rng.uniform(0.3, 1))
    return with_luma(hue, luma(c.theme.ground) + (reach if c.theme.dark else -reach))


def glow(c: Composer) -> None:
    """Clouds of colour, as in a mesh gradient."""
    across, down = c.rng.randint(2, 5), c.rng.randint(2, 4)
    rows = [[_tone(c) if c.chance(0.6) else c.theme.ground for _ in range(across)] for _ in range(down)]
    c.draw(c.layout.box, Gradient(rows))


def _ribbons(c: Composer, page: Box) -> None:
    """Sweeping bands, or sheaves of fine curves."""
    y = c.rng.uniform(0.3, 0.95) * page.height
    rise = c.rng.uniform(-0.5, 0.5)
    height, turns, phase = c.rng.uniform(5, 22), c.rng.uniform(0.4, 1.3), c.rng.random()
    fine = c.chance(0.5)
    colour = _tone(c, 1.5)

    def curve(step: float) -> list[tuple[float, float]]:
        crest = wave(0, page.right, y + 2 * step, height + step, turns, phase + step / 50)
        return [(x, down + rise * (x - page.width / 2)) for x, down in crest]

    for index in range(c.rng.randint(8, 18) if fine else c.rng.randint(2, 5)):
        if fine:
            c.line(curve(index), colour)
        else:
            c.draw([*curve(4 * index), *reversed(curve(4 * index + c.rng.uniform(2, 9)))], _tone(c))


def _mosaic(c: Composer, page: Box) -> None:
    """Triangles, all over or thinning out from one side."""
    step = c.rng.uniform(20, 36)
    stray = step * c.pick([0, 0.3])
    columns, rows = int(page.width / step) + 3, int(page.height / step) + 3
    grid = [
        [(c.jitter((x - 0.5) * step, stray), c.jitter((y - 0.5) * step, stray)) for x in range(columns)]
        for y in range(rows)
    ]
    tones = [_tone(c) for _ in range(6)]
    thinning = c.pick([0, 1.5, -1.5])
    for y in range(rows - 1):
        for x in range(columns - 1):
            for corner in (grid[y][x + 1], grid[y + 1][x]):
                if c.chance(0.6 + thinning * (x / columns - 0.5)):
                    c.draw([grid[y][x], corner, grid[y + 1][x + 1]], c.pick(tones))


def _network(c: Composer, page: Box) -> None:
    x, y = page.point(c.pick([0, 0.8, 1]), c.pick([0, 0.5, 1]))
    nodes = [(c.rng.gauss(x, 35), c.rng.gauss(y, 25)) for _ in range(c.rng.randint(15, 35))]
    colour = _tone(c, 1.5)
    for node in nodes:
        _, nearest, next_nearest, *_ = sorted(nodes, key=lambda other: math.dist(node, other))
        c.line([nearest, node, next_nearest], colour)
    c.repeat(ellipse(Box.centred(0, 0, 1.4, 1.4), 6), nodes, colour)


def _wiring(c: Composer, page: Box) -> None:
    """Isometric pipes and boxes."""
    colour = _tone(c, 1.8)
    for _ in range(c.rng.randint(6, 14)):
        path = [page.point(c.rng.uniform(0.3, 1), c.rng.uniform(0.35, 1))]
        for _ in range(c.rng.randint(2, 5)):
            (dx, dy), length = c.pick(_ISOMETRIC), c.rng.uniform(5, 22)
            path.append((path[-1][0] + dx * length, path[-1][1] + dy * length))
        c.line(path, colour, c.pick([0.2, 0.2, 0.5]))
        side = c.rng.uniform(3, 16)
        cube = star(Box.centred(*path[-1], side, side), 3, 1)
        c.draw(cube, c.theme.ground, colour)
        for corner in cube[1::2]:
            c.line([path[-1], corner], colour)


def _ripples(c: Composer, page: Box) -> None:
    x, y = page.point(c.pick([0, 0.5, 0.85, 1]), c.pick([0, 0.5, 1]))
    step = c.rng.uniform(10, 32)
    filled = c.chance(0.4)
    for ring in range(c.rng.randint(3, 4 if filled else 9), 0, -1):
        outline = ellipse(Box.centred(x, y, ring * step, ring * step))
        c.draw(outline, _tone(c) if filled else None, None if filled else _tone(c, 1.5), 0.3)


def _skyline(c: Composer, page: Box) -> None:
    for tallest in (0.55, 0.3):
        x = page.width * c.rng.uniform(-0.1, 0.3)
        while x < page.right:
            tower = Box(
                x, page.height * (1 - tallest * c.rng.uniform(0.2, 1)), x + c.rng.uniform(4, 14), page.bottom
            )
            c.draw(tower, _tone(c))
            if c.chance(0.35):
                storeys = [(0, 2.5 * storey) for storey in range(int(tower.height / 2.5))]
                c.repeat(Box.at(x + 1, tower.top + 1.5, tower.width - 2, 0.7), storeys, c.theme.ground)
            x = tower.right + c.rng.uniform(-1, 4)


def _pools(c: Composer, page: Box) -> None:
    """Large soft shapes, or discs like lights out of focus."""
    discs = c.chance(0.5)
    for _ in range(c.rng.randint(8, 20) if discs else c.rng.randint(2, 4)):
        side = c.rng.uniform(3, 24) if discs else c.rng.uniform(45, 100)
        box = Box.centred(*page.point(c.rng.random(), c.rng.random()), side, side)
        c.draw(ellipse(box, 2) if discs else blob(box, c.rng, 0.2), _tone(c))


def _slashes(c: Composer, page: Box) -> None:
    lean = c.rng.uniform(-0.8, 0.8) * page.height
    for _ in range(c.rng.randint(2, 6)):
        x = c.rng.uniform(0.3, 1.1) * page.width
        width = c.pick([0.6, 3, 10, 35])
        c.draw([(x, 0), (x + width, 0), (x + width + lean, page.bottom), (x + lean, page.bottom)], _tone(c))


_PAINTERS: tuple[Callable[[Composer, Box], None], ...] = (
    _ribbons,
    _ribbons,
    _mosaic,
    _network,
    _wiring,
    _ripples,
    _skyline,
    _pools,
    _slashes,
)
