"""What fills the slide behind everything else."""

import math

from docsynth.assets.pictures import PictureFile
from docsynth.colour import BLACK, WHITE, Colour, luma, mix, with_luma
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.pictures import crop_to
from docsynth.layout.elements import Gradient, Picture
from docsynth.layout.outlines import ellipse


def paint_background(c: Composer) -> None:
    c.layout.paper = c.theme.ground
    if painter := _PAINTERS.get(c.slide.theme.background):
        painter(c)


def use_template(c: Composer) -> Composer:
    """One of the user's empty slides or a mirror image of it, and a composer whose colours suit it."""
    file = c.rng.choice(c.assets.backgrounds)
    c.layout.ground.append(Picture(file, c.layout.box, mirror=(c.chance(0.5), c.chance(0.5))))
    return c.on(_middle_colour(file))


def _middle_colour(file: PictureFile) -> Colour:
    pixels = file.load(32)
    height, width = pixels.shape[:2]
    red, green, blue, *alpha = pixels[
        height // 4 : height - height // 4, width // 4 : width - width // 4
    ].mean((0, 1))
    return mix(WHITE, (red, green, blue), alpha[0] / 255 if alpha else 1)


def _gradient(c: Composer) -> None:
    ground, rng = c.theme.ground, c.rng
    far = with_luma(mix(ground, rng.choice(c.theme.accents[:2]), 0.6), luma(ground) + rng.uniform(-45, 5))
    near = (
        with_luma(mix(ground, c.theme.accent, 0.3), luma(ground) + 28)
        if c.theme.dark
        else mix(ground, WHITE, 0.8)
    )
    if c.chance(0.5):
        near, far = far, near
    half = mix(near, far, 0.5)
    edge = min(near, far, key=luma)
    glow = [
        [edge, mix(edge, half, 0.8), edge],
        [mix(edge, half, 0.5), max(near, far, key=luma), half],
        [edge] * 3,
    ]
    rows = rng.choice(
        [[[near], [far]], [[near], [far]], [[near, far]], [[near, half], [half, far]], glow, glow]
    )
    c.draw(c.layout.box, Gradient(rows))


def _pattern(c: Composer) -> None:
    page, rng = c.layout.box, c.rng
    colour = c.theme.tint(rng.choice([c.theme.text, c.theme.accent]), rng.uniform(0.06, 0.16))
    kind, step = rng.choice(["grid", "ruled", "diagonal", "stripes", "dots", "rays"]), rng.uniform(3, 9)
    xs = [i * step for i in range(int(page.width / step) + 1)]
    ys = [i * step for i in range(int(page.height / step) + 1)]
    if kind in ("grid", "ruled"):
        for y in ys:
            c.line([(0, y), (page.width, y)], colour)
        for x in xs * (kind == "grid"):
            c.line([(x, 0), (x, page.height)], colour)
    elif kind == "diagonal":
        for x in (*xs, *(page.width + y for y in ys)):
            c.line([(x, 0), (x - page.height, page.height)], colour)
    elif kind == "stripes":
        for x in xs[::2]:
            c.draw(Box.at(x, 0, step, page.height), colour)
    elif kind == "dots":
        every = 1 + int(8 / step)
        for x in xs[::every]:
            for y in ys[::every]:
                c.draw(ellipse(Box.centred(x + 2, y + 2, 1.1, 1.1), 8), colour)
    else:
        (x, y), reach = page.point(rng.random(), rng.choice([0, 1])), page.width + page.height
        tips = [
            (x + reach * math.cos(i * math.tau / 36), y + reach * math.sin(i * math.tau / 36))
            for i in range(36)
        ]
        for a, b in zip(tips[::2], tips[1::2], strict=True):
            c.draw([(x, y), a, b], colour)


def _photo(c: Composer) -> None:
    """Always a bundled photograph: a user's might hold words, and a background cannot be ignored."""
    file, page = c.rng.choice(c.assets.photos), c.layout.box
    c.layout.paper = mix(c.theme.ground, BLACK if c.theme.dark else WHITE, 0.5)
    crop = crop_to(file, page, c.rng)
    c.layout.ground.append(
        Picture(file, page, crop, (c.chance(0.5), False), opacity=c.rng.uniform(0.14, 0.42))
    )


_PAINTERS = {"gradient": _gradient, "pattern": _pattern, "photo": _photo}
