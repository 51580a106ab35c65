"""The parts of a user interface. Each fills a box, in the composer that it is given."""

from dataclasses import replace

from docsynth.colour import Colour, hsl
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.charts.chart import Chart
from docsynth.kinds.slides.content.charts.series import draw_sparkline
from docsynth.kinds.slides.content.drawing import Drawing, name
from docsynth.kinds.slides.content.parts import dot
from docsynth.kinds.slides.content.pictures.files import draw_cut_out, draw_photo
from docsynth.layout.galley import Align
from docsynth.layout.outlines import blob, diamond, rounded, star
from docsynth.layout.typesetting import extent

ROW = 2.2
"""The height of a control, in ems."""
_CONTROLS = weighted({"field": 4, "check box": 2, "button": 1, "switch": 1, "none": 1})
_MOST_ROWS = 8
_MOST_PROSE = 6  # lines
_CARD_WIDTH = 11  # ems, at least
_TILE_SIDE = (2, 6)  # ems
_TILE_LOOKS = 9


def faint(c: Composer) -> Colour:
    return c.theme.tint(c.theme.text, 0.25)


def rows_of(c: Composer, box: Box, ems: float = ROW, most: int = _MOST_ROWS) -> list[Box]:
    """Rows of at least this height, from the top of a box."""
    count = min(most, int(box.height / (ems * c.size)))
    return box.above(min(box.bottom, box.top + count * ems * c.size * 1.5)).rows(count) if count > 0 else []


def text(d: Drawing, c: Composer, what: str, box: Box, align: Align = "left", bold: bool = False) -> None:
    """As much of an entry of the language as goes on one line."""
    room = Box.centred(*box.centre, box.width - c.size, min(box.height, 1.5 * c.size))
    words = name(c, room) if what == "name" else c.capitalised_text(what)
    if lines := c.wrap([(words, c.style(bold=bold))], room, align, 0.5).lines:
        d.lines += lines
        d.taken.append(extent(lines))


def heading(d: Drawing, c: Composer, box: Box) -> Box:
    """Sets a heading at the top of a box, and returns what is left."""
    large = replace(c, size=c.size * c.rng.uniform(1.1, 1.7))
    band = box.above(min(box.bottom, box.top + 2 * large.size))
    text(d, large, "heading", band, bold=c.chance(0.7))
    return box.below(band.bottom)


def button(d: Drawing, c: Composer, box: Box, primary: bool = True) -> None:
    fill = c.theme.accent if primary else c.theme.tint(c.theme.text, 0.08)
    c.draw(rounded(box, c.pick([0, 0.5])), fill, None if primary else faint(c))
    text(d, c.on(fill), "short", box.inset(0, 0.2), "centre")


def tabs(d: Drawing, c: Composer, bar: Box) -> None:
    """A row of words, as of a menu bar or a site's sections."""
    count = min(c.rng.randint(3, 6), int(bar.width / c.size / 7))
    cells = c.columns(c.trim(bar, end=bar.width - count * 7 * c.size), count) if count > 0 else []
    for cell in cells:
        text(d, c, "word", cell, "centre")
    if cells:
        c.line(c.pick(cells).corners[2:], c.theme.accent, 0.3)


def toolbar(d: Drawing, c: Composer, bar: Box) -> None:
    """A row of small coloured tools."""
    side = bar.height * 0.55
    places = [
        (step * bar.height, 0.0) for step in range(int(bar.width / bar.height * c.rng.uniform(0.4, 0.95)))
    ]
    tool = Box.centred(bar.left + bar.height / 2, bar.centre[1], side, side)
    c.draw(bar, c.theme.tint(c.theme.text, 0.06))
    for colour in (c.theme.muted, *c.theme.accents):
        outline = c.pick([tool.corners, dot(tool.centre, side), tool.part(0, 0.3, 1, 0.7).corners])
        c.repeat(outline, c.rng.sample(places, len(places) // 3), *c.pick([(colour, None), (None, colour)]))


def menu(d: Drawing, c: Composer, box: Box) -> None:
    """A list or a tree of entries with small icons, one of them chosen."""
    rows = rows_of(c, box, 1.8, c.rng.randint(4, 10))
    indent = c.pick([0, c.size])
    for index, row in enumerate(rows):
        if index == len(rows) // 3:
            c.draw(row, c.theme.tint(c.theme.accent, 0.2))
        row = c.trim(row, start=indent * c.pick([0, 1, 1]))
        c.draw(
            c.mirrored(Box.centred(row.left + c.size, row.centre[1], c.size * 0.8, c.size * 0.7), row),
            c.pick([c.theme.muted, *c.theme.accents]),
        )
        text(d, c, "word", c.trim(row, start=1.4 * c.size))


def form(d: Drawing, c: Composer, box: Box) -> None:
    for row in rows_of(c, box.inset(1, 0)):
        row = Box.centred(*row.centre, row.width, ROW * c.size)
        kind = c.pick(_CONTROLS)
        key, value = c.columns(row, [2, 3])
        if kind == "field":
            c.draw(value.inset(0, 0.3), stroke=faint(c))
            text(d, c, "word", key)
            text(d, c, c.pick(["term", "figure"]), value)
        elif kind == "button":
            button(d, c, c.trim(key.inset(0, 0.3), end=key.width * 0.3))
        elif kind != "none":
            mark = Box.centred(
                row.left + c.size, row.centre[1], c.size * (1.6 if kind == "switch" else 0.8), c.size * 0.8
            )
            c.draw(
                rounded(c.mirrored(mark, row), c.size * (kind == "switch")),
                c.pick([None, c.theme.accent]),
                c.theme.muted,
            )
            text(d, c, "phrase", c.trim(row, start=2 * c.size))


def prose(d: Drawing, c: Composer, box: Box) -> None:
    """A few lines of text. Under them, print that is too small to be more than grey bars."""
    room = box.inset(c.size / 2, 0.4)
    room = room.above(min(room.bottom, room.top + _MOST_PROSE * 1.3 * c.size))
    paragraph = c.wrap([(" ".join(c.words(c.rng.randint(8, 28))), c.style())], room)
    d.lines += paragraph.lines
    d.taken += [extent(paragraph.lines)] if paragraph.lines else []
    rest = box.inset(c.size / 2, 0.4).below(paragraph.bottom + c.size)
    steps = [(0.0, 1.3 * row) for row in range(int(rest.height / 1.3)) if not c.chance(0.15)]
    c.repeat(rest.above(rest.top + 0.45), steps, faint(c))


def feed(d: Drawing, c: Composer, box: Box) -> None:
    """Messages or results, each beside a small picture."""
    pictured = c.chance(0.5)
    for row in rows_of(c, box.inset(0.6, 0), 4, 5):
        side = min(row.height * 0.7, row.width / 4)
        mark = c.mirrored(Box.centred(row.left + side * 0.6, row.centre[1], side, side), row)
        if pictured:
            draw_photo(c, mark)
        else:
            draw_cut_out(c, mark, c.pick([c.assets.people, c.assets.objects]))
        first, second = c.trim(row, start=side * 1.2).inset(0, 0.4).rows(2)
        text(d, c, "term", first, bold=True)
        text(d, c, "phrase", second)
        c.line(row.corners[2:], faint(c))


def cards(d: Drawing, c: Composer, box: Box) -> None:
    """Tiles that each hold a picture over its name."""
    across = max(1, min(4, int(box.width / c.size / _CARD_WIDTH)))
    for cell in c.cells(box.inset(1), 1 + (box.height > 22 * c.size), across, 1):
        if cell.height > 4 * c.size and cell.width > 2:
            draw_photo(c, cell.trim(bottom=ROW * c.size))
            c.draw(cell, stroke=faint(c))
            text(d, c, "name", cell.below(cell.bottom - ROW * c.size))


def tiles(d: Drawing, c: Composer, box: Box) -> None:
    """Many small marks in a grid, each over print that is too small to be more than a bar."""
    side = min(c.size * c.between(_TILE_SIDE), box.width, box.height)
    across, down = int(box.width / side), int(box.height / side)
    places = [(box.width * x / across, box.height * y / down) for y in range(down) for x in range(across)]
    tile = Box.at(box.left, box.top, side, side)
    c.repeat(tile.inset(side * 0.06), places, stroke=faint(c))
    c.repeat(tile.part(0.22, 0.74, 0.78, 0.8), places, c.theme.muted)
    mark = tile.part(0.27, 0.17, 0.73, 0.63)
    c.rng.shuffle(places)
    for index in range(_TILE_LOOKS):
        outline = c.pick([mark.corners, diamond(mark), star(mark, 5, 0.6), blob(mark, c.rng, 0.4)])
        colour = hsl(c.rng.uniform(0, 360), c.rng.uniform(0.3, 0.9), c.rng.uniform(0.2, 0.6))
        fill, stroke = c.pick([(colour, None), (colour, None), (None, colour)])
        c.repeat(outline, places[index::_TILE_LOOKS], fill, stroke, side / 14)


def gauge(d: Drawing, c: Composer, box: Box) -> None:
    """A tile of a dashboard: a name over a large number or a small chart."""
    c = c.on(c.theme.tint(c.theme.text, 0.05))
    c.draw(box, c.theme.ground, faint(c))
    text(d, c, "name", box.above(min(box.bottom, box.top + ROW * c.size)))
    rest = box.inset(1).below(box.top + ROW * c.size)
    if rest.height > 5 * c.size:
        draw_sparkline(Chart(c, rest, colours=list(c.theme.accents[: c.pick([1, 2])])), rest)
    elif rest.height > 2 * c.size:
        text(d, replace(c, size=rest.height * 0.6), "figure", rest, "centre", bold=True)


def workspace(d: Drawing, c: Composer, box: Box) -> None:
    """A canvas with a few joined blocks."""
    c.draw(box, c.theme.tint(c.theme.text, 0.05))
    rows = rows_of(c, box.inset(1), 4, 4)
    width = min(12 * c.size, box.width * 0.6)
    blocks = [Box.centred(*row.point(c.jitter(0.5, 0.17), 0.5), width, ROW * c.size) for row in rows]
    if len(blocks) > 1:
        c.line([block.centre for block in blocks], c.theme.muted)
    for block in blocks:
        c.draw(block, c.theme.ground, c.theme.muted)
        text(d, c, "term", block)
