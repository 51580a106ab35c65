"""Like things in a grid, each large: figures, logos or people. None of their type is a title."""

import math
from collections.abc import Callable

from docsynth.colour import WHITE
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.content.lists import add_list
from docsynth.kinds.slides.content.pictures import draw_picture
from docsynth.kinds.slides.layouts.placeholders import CROWDED_SIZE, narrowed, under_title, within_margins
from docsynth.kinds.slides.logos import add_logo
from docsynth.kinds.slides.ornaments import draw_rule
from docsynth.kinds.slides.titles import set_title
from docsynth.layout.elements import Style
from docsynth.layout.galley import Align
from docsynth.layout.outlines import arc, ellipse, rounded
from docsynth.layout.typesetting import extent

_GAP = 4
_LEAST_ROOM = 20
_NUMBER_COUNTS = weighted({1: 4, 2: 2, 3: 5, 4: 3, 6: 2, 8: 1})
_NUMBER_LOOKS = weighted({"plain": 5, "icon": 2, "card": 2, "ring": 1, "divided": 2})
_NUMBER_WIDTH = (2.6, 4.6)  # a cell's, in the ems of its number
_NUMBER_HEIGHT = (0.3, 0.55)  # of its cell
_NUMBER_GROUPS = ("headline", "display", "sans", "condensed")
_NAMED_ABOVE_CHANCE = 0.25
_LOGO_GRIDS = ((1, 1), (1, 2), (1, 3), (1, 3), (2, 2), (2, 3), (2, 4), (3, 4), (4, 5), (4, 6), (5, 6), (6, 7))
_LOGO_GAP = (1.5, 5)
_RAGGED_CHANCE = 0.4  # the rows of a wall differ in their number of logos
_INTRODUCED_CHANCE = 0.3  # a list stands over them
_LOGO_HEIGHT = (0.2, 0.42)  # of its cell's width
_CAPTIONED_CHANCE = 0.6  # where they are few
_TILED_CHANCE = 0.25
_GAPPY_CHANCE = 0.1  # a place in a wall is empty
_TEAM_CHANCE = 0.4


def _room(c: Composer, free: Box) -> Box:
    return under_title(c, free) if c.slide.title.shown else within_margins(c, free).inset(0, 6)


def _fill_grid(c: Composer, cells: list[Box], put: Callable[[Composer, int, Box], float]) -> None:
    """Fills each cell from its top, and then centres the lot in the height that they have."""
    c.settle(Box.union(cells), 0.45, lambda aside: max(put(aside, *each) for each in enumerate(cells)))


def _caption(c: Composer, box: Box, style: Style, what: str, align: Align = "centre") -> float:
    lines = c.fit(c.capitalised_text(what), style, box, align, 0)
    c.add("paragraph", lines)
    return extent(lines).bottom if lines else box.top


def numbers(c: Composer, free: Box) -> None:
    """Big numbers, each with a few words."""
    area = _room(c, free)
    if area.height < _LEAST_ROOM:
        return
    count = c.pick(_NUMBER_COUNTS)
    rows = 2 if count > 4 or (count == 4 and c.chance(0.4)) else 1
    cells = c.cells(area, rows, math.ceil(count / rows), _GAP)
    look = c.pick(_NUMBER_LOOKS)
    family = c.assets.fonts.pick(c.rng, c.pick(_NUMBER_GROUPS)) if c.chance(0.3) else c.theme.title
    face = family.face(c.chance(0.8))
    size = min(cells[0].width / c.between(_NUMBER_WIDTH), cells[0].height * c.between(_NUMBER_HEIGHT) / LINE)
    align: Align = "left" if look in ("plain", "divided") and c.chance(0.3) else "centre"
    colourful, coloured = c.chance(0.3), c.chance(0.6)
    what = c.pick(["term", "term", "phrase"])
    small = min(c.size * c.rng.uniform(0.8, 1.4), size * 0.6)
    named_above = look in ("plain", "divided") and c.chance(_NAMED_ABOVE_CHANCE)

    def put(c: Composer, index: int, cell: Box) -> float:
        accent = c.theme.accent_for(index, colourful)
        head = cell.above(cell.top + size * LINE)
        used = cell.above(min(cell.bottom, head.bottom + 4 * small + 6))
        if look == "card":
            fill = accent if colourful else c.theme.tint(accent, 0.15)
            c.draw(rounded(used, 2), fill)
            c = c.on(fill)
            head, cell = head.inset(2, 0).shifted(0, 2), used.inset(2, 1)
        elif look == "icon":
            c.icon(head.part(0, 0, 1, 0.7), accent)
            head = head.shifted(0, head.height * 0.8)
        elif look == "divided" and index % (len(cells) // rows):
            edge = used.inset(-_GAP / 2, 0)
            draw_rule(c, c.point(edge, 0, 0), c.point(edge, 0, 1), c.theme.muted)
        if named_above:
            name = c.fit(
                c.capitalised_text("word"), c.style(small), head.above(head.top + small * LINE), align
            )
            c.add("paragraph", name)
            head = head.shifted(0, small * LINE)
        box = head
        if look == "ring":
            head = cell.part(0.1, 0, 0.9, 0.62).fit(1, down=0)
            weight = head.width * 0.08
            c.line(arc(head.inset(weight), -0.25, c.rng.uniform(0.1, 0.75)), accent, weight)
            box = head.inset(head.width * 0.22)
        text = c.language.number(c.rng.randint(2, 999)) if c.verbatim else c.text("statistic")
        colour = c.theme.readable(accent) if coloured else c.theme.text
        c.add("paragraph", c.fit(text, Style(face, size, colour), box, align))
        if named_above:
            return head.bottom
        bottom = _caption(c, cell.below(head.bottom + 1), c.style(small), what, align)
        return used.bottom if look == "card" else bottom

    _fill_grid(c, cells, put)


def logos(c: Composer, free: Box) -> None:
    """One large logo, a few with words under them, or a wall."""
    area = _room(c, free)
    if area.height < _LEAST_ROOM:
        return
    rows, columns = c.pick(_LOGO_GRIDS)
    if 1 < rows < 5 and area.height > 3 * _LEAST_ROOM and c.chance(_INTRODUCED_CHANCE):
        area = area.below(add_list(c.sized(CROWDED_SIZE), area.part(0, 0, 1, 0.3)) + 2)
    gap = c.between(_LOGO_GAP)
    ragged = rows > 2 and c.chance(_RAGGED_CHANCE)
    cells = [
        cell
        for row in area.inset(area.width * 0.15 * (columns == 1), 0).rows(rows, gap)
        for cell in c.columns(row, columns - ragged * c.rng.randint(0, 2), gap)
    ]
    captioned = rows * columns <= 6 and c.chance(_CAPTIONED_CHANCE)
    tiled = len(cells) > 2 and c.chance(_TILED_CHANCE)
    aspect = c.pick([1 / c.between(_LOGO_HEIGHT)] * 2 + [1.5])
    height = min(cells[0].width / aspect, cells[0].height * (0.6 if captioned else 1))
    what = c.pick(["term", "phrase"])
    style = c.style(c.size * c.rng.uniform(0.8, 1.3))

    def put(c: Composer, index: int, cell: Box) -> float:
        box = cell.above(cell.top + height)
        if rows > 2 and index and c.chance(_GAPPY_CHANCE):
            return box.bottom
        if tiled:
            c.draw(rounded(box, 1), WHITE, c.theme.tint(c.theme.text, 0.25))
        margin = height * (0.15 if tiled else c.rng.uniform(0, 0.12))
        add_logo(c.on(WHITE) if tiled else c, box.inset(margin))
        return _caption(c, cell.below(box.bottom + 2.5), style, what) if captioned else box.bottom

    _fill_grid(c, cells, put)


def speakers(c: Composer, free: Box) -> None:
    """A team's portraits, or one speaker's beside their name and some facts."""
    area = _room(c, free)
    if area.height < _LEAST_ROOM:
        return
    round_ = c.chance(0.6)

    def portrait(c: Composer, box: Box) -> None:
        draw_picture(c, box, "portrait", ellipse(box) if round_ else ())
        c.add("picture", [], box)

    def member(c: Composer, _: int, cell: Box) -> float:
        box = cell.part(0.1, 0, 0.9, 0.55).fit(1, down=0)
        portrait(c, box)
        bottom = _caption(c, cell.below(box.bottom + 2).part(0, 0, 1, 0.45), c.style(bold=True), "person")
        return _caption(c, cell.below(bottom + 1), c.style(c.size * 0.75, c.theme.muted), "brand")

    if c.chance(_TEAM_CHANCE):
        _fill_grid(c, c.columns(area, max(2, min(c.slide.parts, 5)), _GAP), member)
        return
    leads = c.chance(0.6)
    side, box = c.side_and_rest(area, 1, 2, leads, 2 * _GAP)

    def introduce(c: Composer) -> float:
        name = c.capitalised_text("person")
        if c.slide.title.shown:
            heading = c.fit(name, c.style(c.size * 1.35, bold=True), box.part(0, 0, 1, 0.25), "left", 0)
        else:
            heading = set_title(c, box.part(0, 0, 1, 0.3), "left", text=name).lines
        c.add("heading" if c.slide.title.shown else "title", heading)
        rest = box.below(extent(heading).bottom + 1.5 if heading else box.top)
        bottom = _caption(c, rest, c.style(c.size * 0.85, c.theme.muted), "brand", "left")
        return add_list(narrowed(c, box), box.below(bottom + 4), c.rng.randint(2, 5))

    if leads:
        portrait(c, side.fit(1, down=0.3))
    c.settle(box, 0.3, introduce)
    if not leads:
        portrait(c, side.fit(1, down=0.3))
