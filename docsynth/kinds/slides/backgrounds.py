"""What fills the slide behind everything else."""

import math

from docsynth.colour import BLACK, WHITE, luma, mix, with_luma
from docsynth.geometry import Box
from docsynth.kinds.slides.artwork import paint_artwork
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.pictures.files import crop_to
from docsynth.layout.elements import Gradient, Picture
from docsynth.layout.outlines import ellipse

_GRADIENT_DEPTH = (-45, 5)  # the far end's luma, from the ground's
_PATTERNS = ("grid", "ruled", "diagonal", "stripes", "dots", "rays")
_PATTERN_TINT = (0.06, 0.16)
_PATTERN_STEP = (3, 9)
_CLOSEST_DOTS = 8
_RAYS = 18
_PHOTO_OPACITY = (0.14, 0.42)
_BOLD_PHOTO_OPACITY = (0.3, 0.75)


def paint_background(c: Composer) -> None:
    c.layout.paper = c.theme.ground
    if painter := _PAINTERS.get(c.slide.theme.background):
        painter(c)


def _gradient(c: Composer) -> None:
    ground = c.theme.ground
    far = with_luma(mix(ground, c.pick(c.theme.accents[:2]), 0.6), luma(ground) + c.between(_GRADIENT_DEPTH))
    if c.theme.dark:
        near = with_luma(mix(ground, c.theme.accent, 0.3), luma(ground) + 28)
    else:
        near = mix(ground, WHITE, 0.8)
    if c.chance(0.5):
        near, far = far, near
    half = mix(near, far, 0.5)
    edge = min(near, far, key=luma)
    centre = max(near, far, key=luma)
    down = [[near], [far]]
    across = [[near, far]]
    slanting = [[near, half], [half, far]]
    glow = [[edge, mix(edge, half, 0.8), edge], [mix(edge, half, 0.5), centre, half], [edge] * 3]
    c.draw(c.layout.box, Gradient(c.pick([down, down, across, slanting, glow, glow])))


def _pattern(c: Composer) -> None:
    page = c.layout.box
    colour = c.theme.tint(c.pick([c.theme.text, c.theme.accent]), c.between(_PATTERN_TINT))
    kind = c.pick(_PATTERNS)
    step = c.between(_PATTERN_STEP)
    xs = [i * step for i in range(int(page.width / step) + 1)]
    ys = [i * step for i in range(int(page.height / step) + 1)]
    if kind in ("grid", "ruled"):
        for y in ys:
            c.line([(0, y), (page.width, y)], colour)
        if kind == "grid":
            for x in xs:
                c.line([(x, 0), (x, page.height)], colour)
    elif kind == "diagonal":
        for x in (*xs, *(page.width + y for y in ys)):
            c.line([(x, 0), (x - page.height, page.height)], colour)
    elif kind == "stripes":
        for x in xs[::2]:
            c.draw(Box.at(x, 0, step, page.height), colour)
    elif kind == "dots":
        every = 1 + int(_CLOSEST_DOTS / step)
        for x in xs[::every]:
            for y in ys[::every]:
                c.draw(ellipse(Box.centred(x + 2, y + 2, 1.1, 1.1), 8), colour)
    else:
        x, y = page.point(c.rng.random(), c.pick([0, 1]))
        reach = page.width + page.height
        angles = [i * math.pi / _RAYS for i in range(2 * _RAYS)]
        tips = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]
        for a, b in zip(tips[::2], tips[1::2], strict=True):
            c.draw([(x, y), a, b], colour)


def _photo(c: Composer) -> None:
    """A faded photograph, always a bundled one: a user's might hold words."""
    file = c.pick(c.assets.photos + c.assets.views)
    page = c.layout.box
    c.layout.paper = mix(c.theme.ground, BLACK if c.theme.dark else WHITE, 0.5)
    crop = crop_to(c, file, page)
    mirror = (c.chance(0.5), False)
    opacity = c.between(_BOLD_PHOTO_OPACITY if c.slide.is_poster else _PHOTO_OPACITY)
    c.layout.ground.append(Picture(file, page, crop, mirror, opacity=opacity))


_PAINTERS = {"gradient": _gradient, "pattern": _pattern, "photo": _photo, "artwork": paint_artwork}
