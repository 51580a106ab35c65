"""Screenshots of a program's window, with its small print, check boxes and buttons."""

from docsynth.colour import WHITE, Colour, grey, hsl, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import SMALLEST, Composer
from docsynth.kinds.space import proportioned
from docsynth.layout.elements import TextLine
from docsynth.layout.outlines import ellipse, rounded

_NARROWEST = 0.8  # width over height
_WIDEST = (1.3, 2)  # width over height
_GROUNDS = weighted({WHITE: 2, grey(246): 1, grey(36): 1})
_GREY_BARS = grey(222), grey(50)
_BRAND_HUE = (180, 280)
_TYPE_SIZE = (SMALLEST, 2.4)
_ROW = 2.1  # ems
_ROOM_FOR_A_MENU = 30  # ems
_MENU_ENTRIES = (3, 8)
_MOST_CONTROLS = 12
_CONTROLS = weighted({"field": 2, "check box": 1, "button": 1, "progress": 1, "none": 1})
_BOLD_CHANCE = 0.2


def add_window(c: Composer, box: Box) -> float:
    box = proportioned(box, _NARROWEST, c.between(_WIDEST), down=0)
    ground = c.pick(_GROUNDS)
    brand = hsl(c.between(_BRAND_HUE), 0.7, 0.4)
    c = c.on(ground).sized(c.between(_TYPE_SIZE)).in_font("sans")
    row = c.size * _ROW
    c.draw(box, ground, _faint(c))
    lines = _title_bar(c.on(c.pick([brand, *_GREY_BARS])), box.above(box.top + row))
    main = box.trim(top=row + 1, bottom=1)
    count = int((box.height - row - 2) / row)
    if box.width > _ROOM_FOR_A_MENU * c.size:
        menu, main = c.columns(main, [1, 3.2], 1)
        c.line([c.point(menu, 1, 0), c.point(menu, 1, 1)], _faint(c))
        for entry in menu.rows(count)[: c.randint(_MENU_ENTRIES)]:
            lines += _label(c, "word", entry)
    for entry in main.inset(1, 0).rows(count)[:_MOST_CONTROLS]:
        lines += _control(c, entry, brand)
    c.add("screenshot", lines, box)
    return box.bottom


def _faint(c: Composer) -> Colour:
    return c.theme.tint(c.theme.text, 0.25)


def _label(c: Composer, what: str, room: Box, bold: bool = False) -> list[TextLine]:
    return c.wrap([(c.capitalised_text(what), c.style(bold=bold))], room.inset(1, 0), anchor=0.5).lines[:1]


def _title_bar(c: Composer, bar: Box) -> list[TextLine]:
    c.draw(bar, c.theme.ground)
    for index in range(3):
        dot = Box.centred(bar.right - 2 - 2.2 * index, bar.centre[1], 1.2, 1.2)
        c.draw(ellipse(c.mirrored(dot, bar), 6), mix(c.theme.ground, c.theme.text, 0.6))
    return _label(c, "heading", c.trim(bar, end=8))


def _control(c: Composer, row: Box, brand: Colour) -> list[TextLine]:
    kind = c.pick(_CONTROLS)
    name, value = c.columns(row, [2, 3])
    if kind == "field":
        c.draw(value.inset(0, 0.35), stroke=_faint(c))
        return _label(c, "word", name) + _label(c, c.pick(["term", "figure"]), value)
    if kind == "check box":
        square = Box.centred(row.right - 2, row.centre[1], c.size * 0.8, c.size * 0.8)
        c.draw(c.mirrored(square, row), stroke=c.theme.muted)
        return _label(c, "phrase", c.trim(row, end=4), c.chance(_BOLD_CHANCE))
    if kind == "button":
        button = c.trim(name.inset(0, 0.3), end=name.width * 0.2)
        c.draw(rounded(button, 0.6), brand)
        return _label(c.on(brand), "short", button)
    if kind == "progress":
        done = row.part(0.02, 0.35, c.rng.uniform(0.3, 0.95), 0.65)
        c.draw(c.mirrored(done, row), c.theme.tint(brand, 0.4))
    return []
