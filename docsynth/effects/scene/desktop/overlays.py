"""What lies over the slide in a recording."""

import math

import numpy as np

from docsynth.colour import BLACK, WHITE, grey
from docsynth.effects.scene.desktop.widgets import Theme, row_of, tile
from docsynth.effects.scene.easel import Easel, any_colour
from docsynth.effects.scene.people import portrait, stand
from docsynth.effects.scene.signs import stock_line
from docsynth.geometry import Box
from docsynth.layout.outlines import arc, ellipse, wave, within
from docsynth.render.paint import filled

_ARROW = (0, 0), (1, 0.68), (0.58, 0.7), (0.8, 0.96), (0.6, 1), (0.38, 0.74), (0, 0.92)
_INKS = (220, 25, 25), (220, 25, 25), (25, 60, 210), (20, 140, 60), (20, 20, 20), (250, 200, 0)


def inset(easel: Easel, slide: Box) -> None:
    """The speaker in a corner: in a box, in a disc, or cut out."""
    choose = easel.choose
    area = choose.choice((easel.box, slide))
    area = area.inset(choose.choice((0, area.height * choose.uniform(0, 0.05))))
    shape = choose.choices(("box", "disc", "cut-out"), (7, 1.5, 1.5))[0]
    height = area.height * choose.uniform(0.14, 0.3)
    width = height * (choose.choice((4 / 3, 16 / 9)) if shape == "box" else 1)
    across = choose.choices((1, 0, choose.random()), (7, 2, 1))[0]
    box = Box.at(*area.trim(right=width, bottom=height).point(across, choose.choice((0, 1))), width, height)
    if shape == "box":
        tile(easel, box)
    elif shape == "disc":
        coverage = filled(np.array(ellipse(Box(1, 1, 127, 127))), 128, 128)
        easel.picture(portrait(easel, (width, height)), box, coverage)
    else:
        stand(easel, (box.centre[0], easel.box.bottom - 1.7 * height), 2.4 * height, -1)


def controls(easel: Easel, slide: Box, theme: Theme) -> None:
    """A player's bar, or the floating buttons of a slide show or a recorder."""
    choose = easel.choose
    frame = easel.box
    if choose.random() < 0.45:
        bar = frame.below(frame.bottom - theme.bar * choose.uniform(1.4, 2.2))
        easel.rectangle(bar, grey(15), 0.92)
        track = bar.part(0.015, 0.08, 0.985, 0.17)
        easel.rectangle(track, grey(130))
        easel.rectangle(track.part(0, 0, choose.random(), 1), choose.choice(((235, 20, 20), theme.accent)))
        row_of(easel, "both", bar.part(0.02, 0.35, 0.3, 0.85), WHITE)
        row_of(easel, "icons", bar.part(0.8, 0.35, 0.98, 0.85), WHITE)
        return
    width = theme.bar * choose.uniform(2, 12)
    area = choose.choice((frame, slide)).inset(theme.bar / 4).trim(right=width, bottom=1.2 * theme.bar)
    bar = Box.at(*area.point(choose.choice((0, 0.5, 1)), choose.choice((0, 1, 1))), width, 1.2 * theme.bar)
    easel.pill(bar, theme.panel, theme.bar * choose.uniform(0, 0.6))
    row_of(easel, choose.choice(("icons", "both")), bar.inset(theme.bar / 4), theme.ink)


def captions(easel: Easel) -> None:
    choose = easel.choose
    frame = easel.box
    height = frame.height * choose.uniform(0.035, 0.06)
    bottom = frame.height * choose.uniform(0.88, 0.98)
    ink = choose.choices((WHITE, (255, 235, 60)), (6, 1))[0]
    for row in range(choose.randint(1, 2)):
        line = stock_line("sentence", choose)
        line = line[:, : max(1, int(len(line) * frame.width * 0.8 / height))]
        box = Box.centred(
            frame.centre[0], bottom - (1.15 * row + 0.5) * height, height * line.shape[1] / len(line), height
        )
        easel.rectangle(box.inset(-0.3 * height, -0.08 * height), BLACK, 0.92)
        easel.stencil(line, box, ink)


def pointer(easel: Easel, slide: Box) -> None:
    """An arrow, or the dot of a laser."""
    choose = easel.choose
    x, y = slide.point(choose.uniform(0.05, 0.95), choose.uniform(0.1, 0.95))
    size = easel.box.height * choose.uniform(0.02, 0.04)
    if choose.random() < 0.2:
        easel.disc(Box.centred(x, y, size / 2, size / 2), (255, 40, 30))
        return
    body, edge = choose.sample((WHITE, BLACK), 2)
    outline = within(Box.at(x, y, 0.62 * size, size), *_ARROW)
    easel.polygon(outline, body)
    easel.lines([outline], edge, closed=True)


def pen_marks(easel: Easel, slide: Box) -> None:
    """Rings, underlines, ticks and scrawls. They are too thin to hide anything."""
    choose = easel.choose
    ink = choose.choice((*_INKS, any_colour(choose)))
    for _ in range(choose.randint(1, 6)):
        centre = slide.point(choose.uniform(0.15, 0.85), choose.uniform(0.2, 0.9))
        box = Box.centred(
            *centre, slide.width * choose.uniform(0.05, 0.28), slide.height * choose.uniform(0.04, 0.15)
        )
        turns = np.linspace(0, choose.randint(3, 7) * math.tau, 60)
        loops = np.column_stack(
            [turns / turns[-1] + 0.06 * np.cos(turns), np.sin(turns) * np.sin(turns * choose.random()) / 4]
        )
        paths = (
            arc(box, choose.random() - 1, choose.uniform(0.9, 1.1)),
            wave(box.left, box.right, box.bottom, box.height / 20, choose.uniform(0.4, 2), choose.random()),
            within(box.fit(1), (0, 0.6), (0.3, 1), (1, 0)),
            within(box, (0, 1), (1, 0), (0.8, 0), (1, 0), (0.92, 0.35)),
            loops * (box.width, box.height) + box[:2],
        )
        path = np.array(choose.choice(paths))
        path[:, 1] += np.linspace(0, choose.gauss(0, box.height / 8), len(path))
        easel.lines([path], ink, slide.height * choose.uniform(0.002, 0.005))
