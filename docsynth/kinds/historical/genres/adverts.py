"""Advertisements: small boxes of centred display type, in every fount that the shop had."""

from dataclasses import replace
from typing import get_args

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import INK, Compositor
from docsynth.kinds.historical.decisions import Border
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.flow import Flow, Obstacle, divide, separate
from docsynth.kinds.historical.frames import frame
from docsynth.kinds.historical.ornaments import Flower, flower, tile
from docsynth.kinds.historical.pictures import picture
from docsynth.kinds.historical.prose import add_heading, add_text
from docsynth.layout.elements import DOWNWARDS, MIRRORED, UPRIGHT, UPWARDS, Block, Style, TextLine
from docsynth.layout.typesetting import fit_glyph, shift, turn

_Part = tuple[str, list[TextLine]]

_WIDE_ONES = (0, 3)  # adverts that span columns
_WIDE_COLUMNS = (2, 3)
_ILLUSTRATED_CHANCE = 0.5  # while the page has pictures left
_BORDERS: tuple[Border, ...] = (*get_args(Border), "rule", "rule", "thick-thin", "flowers")
_OWN_BORDER_CHANCE = 0.8
_RULE_WEIGHT = (0.08, 0.25)
_MORE_FOUNTS = ("poster", "poster", "didone")
_TURNABLE = 0.9  # only an advert whose height is over this fraction of its width
_TURNS = weighted({UPWARDS: 2, DOWNWARDS: 1})

_TOUCHING = (0, 0.25)  # the gap between adverts that were locked up tight
_NOTICE_LINES = (2, 7)
_FIST_CHANCE = 0.25

_MOST_PARTS = 16
_MAIN_PART = weighted({0: 2, 1: 1})
_TALLEST_LINE = 0.42  # of the advert
_SMALL_PRINT_WORDS = (8, 30)
_FLANKED_CHANCE = 0.3
_EYE_CATCHERS = "☞☞☞★➤❖◆✦"

# In sizes
_LEAST_HEIGHT = 6
_MOST_HEIGHT = 40
_LEAST_WIDTH = 3
_ROOM_FOR_A_PICTURE = 7
_ROOM_FOR_A_NOTICE = 8
_VIGNETTE_SIZE = (3.5, 6)
_MAIN_SIZE = (1.5, 9, 2)  # least, most and commonest
_DISPLAY_SIZE = (1.1, 2)
_GAP = 0.5
_WITHIN_FRAME = 0.55


def set_advert_page(c: Compositor, area: Box) -> None:
    """Fills the columns with adverts, a few of which span several."""
    touching = c.chance(c.leaf.advert.touching)
    gutter = c.between(_TOUCHING) + _RULE_WEIGHT[0] * c.leaf.separators
    columns = c.columns(area, c.leaf.columns, gutter) if touching else divide(c, area)
    gap = c.between(_TOUCHING) if touching else _GAP * c.size
    wide = _wide_adverts(c, area, columns, gap)
    separate(c, columns, wide)
    flow = Flow(c, columns, wide)
    pictures = c.leaf.pictures
    while not flow.full:
        illustrated = pictures > 0 and c.chance(_ILLUSTRATED_CHANCE)
        if add_advert(flow, illustrated, gap):
            pictures -= 1
    flow.finish()


def _wide_adverts(c: Compositor, area: Box, columns: list[Box], gap: float) -> list[Obstacle]:
    if len(columns) == 1:
        return []
    wide = list[Obstacle]()
    for _ in range(c.randint(_WIDE_ONES)):
        first = c.rng.randrange(len(columns) - 1)
        height = area.height * c.between((0.12, 0.33))
        highest = area.top
        lowest = area.bottom - height
        top = c.pick([highest, lowest, c.between((highest, lowest))])
        box = Box.union(columns[first : first + c.randint(_WIDE_COLUMNS)]).below(top).above(top + height)
        is_free = not any(box.inset(0, -c.size).overlaps(other.box) for other in wide)
        if is_free and height > _LEAST_HEIGHT * c.size:
            with c.aside() as blocks:
                _advert(c, box, illustrated=False, ruled_above=True)
            wide.append(Obstacle(box.inset(0, -gap), blocks))
    return sorted(wide, key=lambda obstacle: obstacle.box.top)


def add_advert(flow: Flow, illustrated: bool, gap: float) -> bool:
    """Sets the next advert down a column, and leaves a gap. Returns whether it got a picture."""
    c = flow.c
    least = _LEAST_HEIGHT * c.size
    if not flow.room(least):
        return False
    height = c.size * c.rng.triangular(_LEAST_HEIGHT, _MOST_HEIGHT, _LEAST_HEIGHT)
    rest = max(flow.left_in_column() - 0.01, least)
    box = flow.take(rest if rest - height < least else height)
    flow.y += gap
    return bool(box and _advert(c, box, illustrated))


def _advert(c: Compositor, box: Box, illustrated: bool, ruled_above: bool = False) -> bool:
    if c.leaf.frame and c.chance(c.leaf.advert.framed):
        border = c.pick(_BORDERS) if c.chance(_OWN_BORDER_CHANCE) else c.leaf.border
        box = frame(c, box, border).inset(_WITHIN_FRAME * c.size)
    else:
        for y in (box.top, box.bottom) if ruled_above else (box.bottom,):
            c.rule_across(box, y, c.between(_RULE_WEIGHT))
        box = box.inset(0.3 * c.size, _GAP * c.size)
    more = (c.assets.fonts.pick(c.rng, group).bold for group in _MORE_FOUNTS)
    c = replace(c, case=replace(c.case, display=(*c.case.display, c.case.bold, *more)))
    if min(box.width, box.height) > _ROOM_FOR_A_NOTICE * c.size and c.chance(c.leaf.advert.notices):
        return _notices(c, box, illustrated)
    blocks = []
    if illustrated and min(box.width, box.height) > _ROOM_FOR_A_PICTURE * c.size:
        gap = _GAP * c.size
        cut, box = c.columns(box, [1, 1.8], gap) if box.width > box.height else box.rows([1, 1.5], gap)
        blocks = _vignette(c, cut)
        c.layout.blocks += blocks
    turned = box.height > _TURNABLE * box.width and c.chance(c.leaf.advert.turned)
    for label, lines in _turned_copy(c, box) if turned else _copy(c, box):
        c.add(label, lines)
    return bool(blocks)


def _vignette(c: Compositor, box: Box) -> list[Block]:
    return picture(c, box, replace(c.leaf.picture, subject="vignette", border="none", caption=False))


def _notices(c: Compositor, box: Box, illustrated: bool) -> bool:
    """Fills a box with small print, signed and headed by turns. Returns whether it got a vignette."""
    flow = Flow(c, [box])
    add_heading(flow, "advert")
    side = min(c.size * c.between(_VIGNETTE_SIZE), box.width * 0.45, box.bottom - flow.y)
    corner = c.mirrored(Box.at(box.left, flow.y, side, side), box)
    blocks = _vignette(c, corner) if illustrated and side > 0 else []
    if blocks:
        flow.obstacles.append(Obstacle(corner.inset(-0.3 * c.size, 0), blocks))
    while not flow.full:
        indent = c.size
        if c.chance(_FIST_CHANCE) and (room := flow.room(2 * c.pitch)):
            indent = 1.7 * c.size
            cell = c.mirrored(Box.at(room.left, room.top, indent - 0.2 * c.size, 0.8 * c.size), room)
            hand = fit_glyph(*_sign(c, "☞"), cell, MIRRORED if c.right_to_left else UPRIGHT)
            c.add("ornament", [hand] if hand else [])
        add_text(flow, flow.running_text(c.between(_NOTICE_LINES)), indent)
        signed = c.galley((c.capitalised_text("heading"), c.style(c.case.bold)))
        flow.paragraph(signed, align=c.aligned("right"))
        if c.chance(0.5):
            add_heading(flow, "advert")
    flow.finish()
    return bool(blocks)


def _turned_copy(c: Compositor, box: Box) -> list[_Part]:
    room = Box.centred(*box.centre, box.height, box.width)
    parts = _copy(c, room.inset(c.clearance(room)))
    axes = c.pick(_TURNS)
    for _, lines in parts:
        turn(lines, axes, *box.centre)
    return [(label, lines) for label, lines in parts if label != "ornament"]  # mirrored sorts cannot turn


def _copy(c: Compositor, box: Box) -> list[_Part]:
    """Display lines and small print by turns, spread down a box."""
    parts = list[_Part]()
    y = box.top
    main = c.pick(_MAIN_PART)
    for index in range(_MOST_PARTS):
        room = box.below(y)
        if room.height < c.size or box.width < _LEAST_WIDTH * c.size:
            break
        if index == main or (index > main + 1 and c.chance(0.45)):
            scale = c.rng.triangular(*_MAIN_SIZE) if index == main else c.between(_DISPLAY_SIZE)
            scale = max(min(scale, box.height / c.size * _TALLEST_LINE), 1)
            text = c.capitalised_text("advert" if index == main else "heading")
            lines, bottom = display_line(c, text, room, scale)
            if lines:
                parts += [("heading", lines), *_flanks(c, lines[0], room.above(bottom))]
        else:
            if index < main or c.chance(0.45):
                lines, bottom = c.lines(c.capitalised_text("phrase"), c.style(), room, "centre")
            else:
                text = " ".join(c.words(c.randint(_SMALL_PRINT_WORDS)))
                lines, bottom = c.lines(text, c.style(), room, "justify")
            parts.append(("paragraph", lines))
        y = bottom + c.size * c.between((0.15, 0.6))
    for _, lines in parts:
        shift(lines, 0, max(0.0, box.bottom - y) / 2)
    return parts


def _flanks(c: Compositor, line: TextLine, row: Box) -> list[_Part]:
    """Now and then, an ornament on each side of a line that leaves room for them."""
    side = min(row.height, 2 * c.size)
    if line.left - row.left <= 1.6 * side or not c.chance(_FLANKED_CHANCE):
        return []
    sort = c.pick([flower(c), _sign(c, c.pick(_EYE_CATCHERS))])
    cells = [Box.at(x, row.top, side, side) for x in (row.left, row.right - side)]
    return [("ornament", tile(sort, cell, 0, column)) for column, cell in enumerate(cells)]


def _sign(c: Compositor, sign: str) -> Flower:
    """A pointing hand, or another heavy sign that catches the eye."""
    return sign, Style(c.assets.fonts.symbol(sign), 1, INK)
