"""Printers' flowers, headpieces, tailpieces and the dashes that divide a page."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import HAIRLINE, INK, RULE_SPARE, Compositor
from docsynth.kinds.historical.pictures import picture
from docsynth.kinds.historical.woodcuts.scrollwork import Form, Look, Scrollwork
from docsynth.layout.elements import FLIPPED, MIRRORED, UPRIGHT, UPSIDE_DOWN, Axes, Block, Style, TextLine
from docsynth.layout.outlines import diamond, ellipse
from docsynth.layout.typesetting import fit_glyph

Flower = tuple[str, Style]
_QUARTET: tuple[tuple[Axes, Axes], ...] = ((UPRIGHT, MIRRORED), (FLIPPED, UPSIDE_DOWN))
_TILING_WEIGHT = 3  # of a fount that was cut to be tiled, against 1 for the others
_NARROWEST_SORT = 0.75
_WIDEST_SORT = 1.35
_TRIES = 8
_SORT_FILL = 0.97  # of its cell
_MOST_ROWS = 4
_BOXED_CHANCE = 0.4

_HEADPIECES = weighted({"flowers": 2, "scrolls": 3, "scene": 1})
_HEAD_FORMS: tuple[Form, ...] = ("band", "band", "crest")
_HEAD_HEIGHT = (0.12, 0.3)  # of the width
_TALLEST_HEAD = 0.22  # of the height
_LEAST_HEAD = 1.5
_HEAD_SCROLL = (0.22, 0.5)  # of its height
_HEAD_SORT = (0.8, 4, 1.2)  # least, most and commonest, in sizes
_MIXTURES = weighted({"none": 2, "rows": 1, "pairs": 1})  # how two sorts alternate

_TAILPIECES = weighted({"scrolls": 3, "flowers": 2, "fleuron": 1})
_TAIL_FORMS: tuple[Form, ...] = ("pendant", "pendant", "lozenge")
_TAIL_ASPECT = (1, 1.7)
_LEAST_TAIL_WIDTH = 4
_LEAST_TAIL_HEIGHT = 2
_TAIL_SCROLL = (0.07, 0.14)  # of its width
_FLEURON = 3  # sizes

_DIVIDERS = weighted({"rule": 3, "swelled": 1, "fancy": 1, "flowers": 1})
_FIRST_DASHES = "1700"  # the era that brought swelled and fancy ones
_DIVIDER_WEIGHT = (HAIRLINE, 0.16)
_DASH_THICKNESS = {"swelled": 0.22, "fancy": 0.5}
_DIVIDER_SORT = 1.2  # sizes
_DIVIDER_SORTS = weighted({1: 2, 2: 1, 3: 1, 6: 1})  # how many


def flower(c: Compositor) -> Flower:
    """Picks one sort that is about as wide as it is high, so that it tiles."""
    founts = c.assets.fonts.group("ornaments")
    faces = weighted({one.regular: _TILING_WEIGHT if "tiling" in one.traits else 1 for one in founts})
    for _ in range(_TRIES):
        face = c.pick(faces)
        character = c.pick(face.alphabet)
        ink = face.ink_box(character)
        if ink and _NARROWEST_SORT < ink.width / ink.height < _WIDEST_SORT:
            break
    return character, Style(face, 1, INK)


def tile(sort: Flower, cell: Box, row: int = 0, column: int = 0) -> list[TextLine]:
    """A flower in a cell, turned to answer its neighbours."""
    side = round(min(cell.width, cell.height) * _SORT_FILL, 3)
    axes = _QUARTET[row % 2][column % 2]
    glyph = fit_glyph(*sort, Box.centred(*cell.centre, side, side), axes)
    return [glyph] if glyph else []


def _row_of(sort: Flower, count: int, side: float, x: float, y: float, row: int = 0) -> list[TextLine]:
    cells = Box.centred(x, y, count * side, side).columns(count)
    return [glyph for column, cell in enumerate(cells) for glyph in tile(sort, cell, row, column)]


def flank(c: Compositor, middle: Box, row: Box) -> None:
    """Sets a few flowers on each side of what stands in the middle of a row."""
    sort = flower(c)
    side = row.height * c.between((0.7, 1))
    count = min(c.pick([1, 1, 2, 3]), int((row.width - middle.width) / 2 / side) - 1)
    apart = middle.width / 2 + side * (count / 2 + 0.6)
    x, y = middle.centre
    for way in (-1, 1) if count > 0 else ():
        c.add("ornament", _row_of(sort, count, side, x + way * apart, y))


def scrollwork(c: Compositor, box: Box, form: Form, scroll: float) -> Scrollwork:
    """A woodblock of scrolls of this radius, in a look of its own."""
    boxed = form == "band" and c.chance(_BOXED_CHANCE)
    look: Look = c.pick(["solid", "solid", "outlined", "reversed" if boxed else "solid"])
    return Scrollwork(box, INK, form, scroll, c.rng.getrandbits(32), look, boxed)


def _add_scrollwork(c: Compositor, box: Box, form: Form, scroll: float) -> None:
    cut = scrollwork(c, c.lifted(box), form, scroll)
    c.layout.blocks += c.cut("ornament", cut, [cut.outline()])


def headpiece(c: Compositor, area: Box) -> float:
    """Sets a band across the top of an area. Returns its bottom."""
    kind = c.pick(_HEADPIECES)
    height = min(area.width * c.between(_HEAD_HEIGHT), area.height * _TALLEST_HEAD)
    band = area.above(area.top + height).shifted(0, 1.2 * c.clearance(area))
    if height < _LEAST_HEAD:
        return area.top
    if kind == "flowers":
        band = _flower_band(c, band, min(c.size * c.rng.triangular(*_HEAD_SORT), height), height)
    elif kind == "scrolls":
        _add_scrollwork(c, band, c.pick(_HEAD_FORMS), height * c.between(_HEAD_SCROLL))
    else:
        scene = replace(c.leaf.picture, subject="scene", border="box", own=False, caption=False)
        c.layout.blocks += [replace(block, label="ornament") for block in picture(c, band, scene)]
    return band.bottom + c.clearance(area)


def _flower_band(c: Compositor, room: Box, side: float, tallest: float) -> Box:
    rows = c.rng.randint(1, min(_MOST_ROWS, int(tallest / side)))
    sorts = [flower(c), flower(c)]
    band = room.above(room.top + rows * side)
    mixture = c.pick(_MIXTURES)
    glyphs = []
    for row, strip in enumerate(band.rows(rows)):
        for column, cell in enumerate(strip.columns(max(1, int(band.width / side)))):
            turn = {"none": 0, "rows": row, "pairs": column // 2}[mixture]
            glyphs += tile(sorts[turn % 2], cell, row, column)
    c.add("ornament", glyphs)
    return band


def tailpiece(c: Compositor, area: Box, down: float = 0.0) -> None:
    """Sets an ornament in the middle of what is left of a page, at this fraction of the spare height."""
    width = min(area.width * c.between((0.25, 0.7)), area.height * 1.2)
    if width < _LEAST_TAIL_WIDTH:
        return
    box = area.inset((area.width - width) / 2, c.clearance(area)).fit(c.between(_TAIL_ASPECT), down=down)
    if box.height < _LEAST_TAIL_HEIGHT:
        return
    kind = c.pick(_TAILPIECES)
    if kind == "scrolls":
        _add_scrollwork(c, box, c.pick(_TAIL_FORMS), box.width * c.between(_TAIL_SCROLL))
    elif kind == "fleuron":
        c.add("ornament", _row_of(flower(c), 1, min(box.height, _FLEURON * c.size), *box.centre))
    else:
        side = min(c.size * c.between((1.1, 2)), box.height / 2)
        sort = flower(c)
        glyphs = []
        rows = max(1, min(int(box.height / side), int(box.width / side / 2), _MOST_ROWS))
        for row in range(rows):
            glyphs += _row_of(sort, 2 * (rows - row), side, box.centre[0], box.top + (row + 0.5) * side, row)
        c.add("ornament", glyphs)


def divider(c: Compositor, box: Box) -> None:
    """Sets a short rule, a swelled dash or a few flowers, centred in a box about a line high."""
    x, y = box.centre
    width = box.width * c.between((0.12, 0.5))
    kind = c.pick(_DIVIDERS)
    if kind == "flowers":
        side = min(box.height, c.size * _DIVIDER_SORT)
        sort = flower(c)
        count = max(1, min(c.pick(_DIVIDER_SORTS), int(box.width / side)))
        c.add("ornament", _row_of(sort, count, side, x, y))
    elif kind == "rule" or c.leaf.era < _FIRST_DASHES:
        c.rule((x - width / 2, y), (x + width / 2, y), c.between(_DIVIDER_WEIGHT))
    else:
        thick = min(box.height * 0.5, _DASH_THICKNESS[kind])
        dash = Box.centred(x, y, width, thick)
        is_split = kind == "fancy" and width > 6 * thick
        for part in dash.columns(2, 3 * thick) if is_split else [dash]:
            c.mark(diamond(part.inset(0, thick * 0.25)))
        if kind == "fancy":
            c.mark(ellipse(Box.centred(x, y, thick * 1.6, thick), 4))
        c.layout.blocks.append(Block("rule", outline=c.outline(dash.inset(-RULE_SPARE))))
