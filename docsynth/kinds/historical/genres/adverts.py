"""Advertisements: small boxes of centred display type, in every fount that the shop had."""

from dataclasses import replace
from typing import get_args

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.decisions import Border
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.flow import Flow, Obstacle, divide, separate
from docsynth.kinds.historical.frames import frame
from docsynth.kinds.historical.ornaments import Flower, flower, tile
from docsynth.kinds.historical.pictures import picture
from docsynth.layout.elements import DOWNWARDS, UPWARDS, Style, TextLine
from docsynth.layout.typesetting import shift, turn

_LEAST = 6  # the height of an advert, in body sizes
_BORDERS: tuple[Border, ...] = (*get_args(Border), "rule", "rule", "thick-thin", "flowers")


def set_advert_page(c: Compositor, area: Box) -> None:
    columns, wide = divide(c, area), list[Obstacle]()
    for _ in range(c.rng.randint(0, 3) * (len(columns) > 1)):
        first, height = c.rng.randrange(len(columns) - 1), area.height * c.rng.uniform(0.12, 0.33)
        top = c.rng.choice([area.top, area.bottom - height, c.rng.uniform(area.top, area.bottom - height)])
        span = Box.union(columns[first : first + c.rng.randint(2, 3)])
        box = Box(span.left, top, span.right, top + height)
        if height > _LEAST * c.size and not any(box.inset(0, -c.size).overlaps(other.box) for other in wide):
            before = len(c.layout.blocks)
            advert(c, box, False, ruled=True)
            wide.append(Obstacle(box.inset(0, -0.4 * c.size), c.layout.blocks[before:]))
            del c.layout.blocks[before:]
    separate(c, columns, wide)
    flow, pictures = Flow(c, columns, sorted(wide, key=lambda other: other.box.top)), c.leaf.pictures
    while not flow.full:
        pictures -= add_advert(flow, pictures > 0 and c.chance(0.5))
    flow.finish()


def add_advert(flow: Flow, illustrated: bool) -> bool:
    """The next advert down a column. Returns whether it got a picture."""
    c = flow.c
    if not flow.room(_LEAST * c.size):
        return False
    height, left = (
        c.size * c.rng.triangular(_LEAST, 40, _LEAST),
        max(flow.left_in_column() - 0.01, _LEAST * c.size),
    )
    box = flow.take(left if left - height < _LEAST * c.size else height)
    flow.y += 0.5 * c.size
    return bool(box and advert(c, box, illustrated))


def advert(c: Compositor, box: Box, illustrated: bool, ruled: bool = False) -> bool:
    rng = c.rng
    if c.leaf.frame and c.chance(0.7):
        box = frame(c, box, rng.choice(_BORDERS) if c.chance(0.8) else c.leaf.border).inset(0.55 * c.size)
    else:
        for y in (box.top, box.bottom)[not ruled :]:
            c.rule((box.left, y), (box.right, y), rng.uniform(0.08, 0.25))
        box = box.inset(0.1, 0.5 * c.size)
    fonts = c.assets.fonts
    faces = (
        *c.case.display,
        c.case.bold,
        *(fonts.pick(rng, group).bold for group in ("poster", "poster", "didone")),
    )
    c = replace(c, case=replace(c.case, display=faces))
    blocks = []
    if illustrated and min(box.width, box.height) > 7 * c.size:
        cut, box = (
            box.columns([1, 1.8], c.size * 0.5)
            if box.width > box.height
            else box.rows([1, 1.5], c.size * 0.5)
        )
        blocks = picture(c, cut, replace(c.leaf.picture, subject="vignette", border="none", caption=False))
        c.layout.blocks += blocks
    turned = box.height > 0.9 * box.width and c.chance(0.4)
    room = Box.centred(*box.centre, box.height, box.width) if turned else box
    parts = _copy(c, room.inset(c.clearance(room) * turned))
    axes = rng.choice([UPWARDS, UPWARDS, DOWNWARDS])
    for label, lines in parts:
        if turned:
            turn(lines, axes, *box.centre)
        if not (turned and label == "ornament"):  # mirrored sorts cannot be turned as well
            c.add(label, lines)
    return bool(blocks)


def _fist(c: Compositor) -> Flower:
    """A pointing hand, or another heavy sign that catches the eye."""
    sign = c.rng.choice("☞☞☞★➤❖◆✦")
    return sign, Style(c.assets.fonts.symbol(sign), 1, c.ink)


def _copy(c: Compositor, box: Box) -> list[tuple[str, list[TextLine]]]:
    """Display lines and small print by turns, spread down a box."""
    rng, parts, y = c.rng, list[tuple[str, list[TextLine]]](), box.top
    main = rng.choice([0, 0, 1])
    for index in range(16):
        room = box.below(y)
        if room.height < c.size or box.width < 3 * c.size:
            break
        if index == main or (index > main + 1 and c.chance(0.45)):
            scale = min(
                rng.triangular(1.5, 7, 2) if index == main else rng.uniform(1.1, 2),
                box.height / c.size * 0.42,
            )
            lines, bottom = display_line(
                c, c.say("advert" if index == main else "heading"), room, max(scale, 1)
            )
            parts.append(("heading", lines))
            side = min(bottom - y, 2 * c.size)
            if lines and lines[0].left - box.left > 1.6 * side and c.chance(0.3):
                sort, cells = (
                    rng.choice([flower(c), _fist(c)]),
                    [Box.at(x, y, side, side) for x in (box.left, box.right - side)],
                )
                parts += [("ornament", tile(sort, cell, 0, column)) for column, cell in enumerate(cells)]
        else:
            centred = index < main or c.chance(0.45)
            text = c.say("phrase") if centred else " ".join(c.prose.words(rng, rng.randint(8, 30)))
            lines, bottom = c.lines(text, c.style(), room, "centre" if centred else "justify")
            parts.append(("paragraph", lines))
        y = bottom + c.size * rng.uniform(0.15, 0.6)
    for _, lines in parts:
        shift(lines, 0, max(0.0, box.bottom - y) / 2)
    return parts
