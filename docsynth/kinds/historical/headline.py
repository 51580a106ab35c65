"""The line over the text: running title, page or column numbers, and their rules."""

from docsynth.assets.text.unicode import LATIN
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.ornaments import flank
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.elements import Style, TextLine
from docsynth.layout.galley import Align
from docsynth.layout.numerals import roman
from docsynth.layout.typesetting import shift

_BOOK_LENGTHS = weighted({9: 2, 99: 3, 480: 3, 1400: 1})
_PRELIMINARY_PAGES = 60
_CENTRED_FORMS = weighted(
    {"{}": 8, "— {} —": 4, "- {} -": 1, "( {} )": 2, "({})": 1, "[ {} ]": 1, "{}.": 1, ")( {} )(": 1}
)
_CORNER_FORMS = weighted({"{}": 20, "{}.": 3, "({})": 1, "[{}]": 1})
_FOLIO_FORMS = ("Fol. {}", "Fo. {}.", "Folio {}", "Pag. {}.", "{}", "{}.")
_FOLIO_CHANCE = {"1400": 0.8, "1500": 0.3, "1600": 0.05}  # by era
_BESIDE_TITLE_CHANCE = 0.15  # a number stands by the title, and not in the corner
_SHOULDER_CHANCE = 0.22  # the book or chapter is named in the free corner
_SPLIT_CHANCE = 0.4  # over two columns, or round a number
_FLUSH_CHANCE = 0.12
_LARGE_CHANCE = 0.35  # before 1800
_SECOND_LINE_CHANCE = 0.15  # of a large title
_FLOWERS_CHANCE = 0.25  # beside a centred number, before 1800
_RULE_WEIGHT = (HAIRLINE, 0.2)
_DOUBLE_RULE_CHANCE = 0.3
_RULE_ABOVE_CHANCE = 0.2
_RULE_ROOM = 0.6
_SHORT_RULE_CHANCE = 0.3  # under what is centred

# In sizes
_NUMBER_SIZE = (0.72, 1.15)
_TITLE_SIZE = (0.7, 1.05)
_LARGE_TITLE_SIZE = (1.1, 1.8)
_NUMBER_INDENTS = weighted({0: 6, 0.5: 1, 1: 2, 2: 1})
_BESIDE_TITLE = (1.2, 3.5)
_OLD_GAP = (0, 0.8, 0)  # under the line: least, most and commonest
_MODERN_GAP = (0.2, 1.8, 0.6)


def head(c: Compositor, area: Box) -> Box:
    """Sets the page number, the running title and their rules. Returns what is left of the area."""
    leaf = c.leaf
    numbered = leaf.page_number and leaf.page_number_position.startswith("top")
    if not (numbered or leaf.running_title):
        return area
    if leaf.head_rule and c.chance(_RULE_ABOVE_CHANCE):
        area = _rule(c, area, area)
    is_large = leaf.running_title and not leaf.modern and c.chance(_LARGE_CHANCE)
    scale = c.between(_LARGE_TITLE_SIZE if is_large else _TITLE_SIZE)
    row = area.above(area.top + c.size * max(scale, _NUMBER_SIZE[1]))
    is_centred = numbered and leaf.page_number_position == "top-centre"
    bottom = _centred(c, row, scale) if is_centred else _cornered(c, row, scale, numbered)
    if is_large and c.chance(_SECOND_LINE_CHANCE):
        second = row.shifted(0, bottom - row.top)
        c.add("running-title", _title(c, second, scale * 0.7, "title"))
        bottom = second.bottom
    area = area.below(bottom)
    if leaf.head_rule:
        is_short = is_centred and c.chance(_SHORT_RULE_CHANCE)
        area = _rule(c, area, area.part(0.38, 0, 0.62, 1) if is_short else area)
    return area.trim(top=c.size * c.rng.triangular(*_MODERN_GAP if leaf.modern else _OLD_GAP))


def page_number(c: Compositor, row: Box) -> list[TextLine]:
    """The page's number at its place in a row."""
    _, side = c.leaf.page_number_position.split("-")
    align = _align(c, side)
    text = _written(c, _number(c), _CENTRED_FORMS if side == "centre" else _CORNER_FORMS)
    row = row.inset(min(c.size * c.pick(_NUMBER_INDENTS), row.width * 0.05), 0)
    return c.one_line(text, _number_style(c), row.left, row.right, _baseline(c, row), align)


def _centred(c: Compositor, row: Box, scale: float) -> float:
    """A number in the middle, over the title or between its halves. Returns their bottom."""
    number = page_number(c, row)
    taken = _span(number, row)
    c.add("page-number", number)
    if not c.leaf.running_title:
        if not c.leaf.modern and c.chance(_FLOWERS_CHANCE):
            flank(c, taken, row)
        return row.bottom
    if c.chance(_SPLIT_CHANCE):
        _halves(c, row, scale, taken.width + 2 * c.size * c.between(_BESIDE_TITLE))
        return row.bottom
    row = row.shifted(0, row.height + c.size * c.between((0, 0.5)))
    c.add("running-title", _title(c, row, scale))
    return row.bottom


def _cornered(c: Compositor, row: Box, scale: float, numbered: bool) -> float:
    """A title, and a number towards one end or both. Returns their bottom."""
    leaf = c.leaf
    numbers = list[TextLine]()
    if numbered:
        counts_columns = leaf.columns == 2 and c.chance(leaf.column_numbers)
        numbers = _column_numbers(c, row) if counts_columns else page_number(c, row)
    ends = [min(line.right - row.left, row.right - line.left) for line in numbers]
    room = row.inset(max(ends, default=0) + c.size, 0)
    free_side = "outer" if leaf.page_number_position == "top-inner" else "inner"
    with c.aside() as titles:
        if leaf.running_title and leaf.columns > 1 and c.chance(_SPLIT_CHANCE):
            _halves(c, room, scale, 2 * c.size)
        elif leaf.running_title and len(numbers) < 2:
            _title_and_shoulder(c, row, room, scale, _align(c, free_side), numbers)
        elif leaf.running_title:
            c.add("running-title", _title(c, room, scale))
    for line in numbers:
        c.add("page-number", [line])
    c.layout.blocks += titles
    return row.bottom


def _title_and_shoulder(
    c: Compositor, row: Box, room: Box, scale: float, free: Align, numbers: list[TextLine]
) -> None:
    """Sets a title, and perhaps the chapter in the `free` corner. A number may move up to the title."""
    if c.chance(_FLUSH_CHANCE):
        flush = room._replace(left=row.left) if free == "left" else room._replace(right=row.right)
        c.add("running-title", _title(c, flush, scale, align=free))
        return
    title = _title(c, room, scale)
    taken = _span(title, row)
    c.add("running-title", title)
    left, right = row._replace(right=taken.left - c.size), row._replace(left=taken.right + c.size)
    corner = left if free == "left" else right
    if corner.width > 4 * c.size and c.chance(_SHOULDER_CHANCE):
        what = c.pick(["chapter", "reference", "year"])
        c.add("running-title", _title(c, corner, min(scale, 0.9), what, free))
    if title and numbers and c.chance(_BESIDE_TITLE_CHANCE):
        [number] = numbers
        gap = c.size * c.between(_BESIDE_TITLE)
        if free == "left":
            shift(numbers, min(0.0, taken.right + gap - number.left), 0)
        else:
            shift(numbers, max(0.0, taken.left - gap - number.right), 0)


def _halves(c: Compositor, row: Box, scale: float, gap: float) -> None:
    """Sets a title in two parts, with a gap in the middle of the row."""
    for half, what in zip(c.columns(row, 2, gap), ("heading", c.pick(["chapter", "title"])), strict=True):
        c.add("running-title", _title(c, half, scale, what))


def _title(
    c: Compositor, row: Box, scale: float, what: str = "heading", align: Align = "centre"
) -> list[TextLine]:
    if row.width < c.size:
        return []
    if what == "heading" and row.width > 20 * c.size and c.chance(0.35):
        what = "phrase"
    text = c.capitalised_text(what)
    if not c.verbatim and c.chance(0.7):
        text = f"{text.rstrip('.')}."
    face = c.pick([c.case.body.regular, c.case.body.regular, c.case.contrast, c.case.contrast, c.case.bold])
    lines, _ = display_line(c, text, row, scale, face, align=align)
    for line in lines:
        line.y = _baseline(c, row)
    return lines


def _baseline(c: Compositor, row: Box) -> float:
    _, drop = rise_and_drop(c.style(scale=row.height / c.size))
    return row.bottom - drop


def _span(lines: list[TextLine], row: Box) -> Box:
    """The part of a row that a line takes."""
    return row._replace(left=lines[0].left, right=lines[0].right) if lines else row


def _align(c: Compositor, side: str) -> Align:
    if side == "centre":
        return "centre"
    return "right" if (side == "outer") == c.leaf.recto else "left"


def _number(c: Compositor) -> int:
    """Odd on the side of a leaf that is read first."""
    number = c.page_number(_BOOK_LENGTHS)
    is_first_side = c.leaf.recto != c.right_to_left
    return number if number % 2 == is_first_side else number + 1


def _number_style(c: Compositor) -> Style:
    face = c.pick([c.case.body.regular, c.case.body.regular, c.case.contrast, c.case.bold])
    return c.style(face, c.between(_NUMBER_SIZE), c.pick([0, 0, 0, 0.1]))


def _written(c: Compositor, number: int, forms: tuple[str, ...]) -> str:
    text = c.language.number(number)
    is_folio = c.language.script == LATIN and c.chance(_FOLIO_CHANCE.get(c.leaf.era, 0))
    if is_folio and not c.verbatim:
        numeral = roman(number % 300 + 1)
        return c.pick(_FOLIO_FORMS).format(c.pick([text, numeral, numeral.upper()]))
    if c.chance(c.leaf.roman_page_numbers) and not c.right_to_left:
        text = roman(number % _PRELIMINARY_PAGES + 1)
        if c.language.script != LATIN or c.chance(0.5):  # other scripts borrow only the capitals
            text = c.capitals(text, c.case.body.regular)
    return text if c.verbatim else c.pick(forms).format(text)


def _column_numbers(c: Compositor, row: Box) -> list[TextLine]:
    """A number at each end of the row, in a book that counts its columns."""
    first = 2 * _number(c) - 1
    style = _number_style(c)
    y = _baseline(c, row)
    ends: tuple[Align, Align] = ("right", "left") if c.right_to_left else ("left", "right")
    return [
        line
        for step, (half, end) in enumerate(zip(c.columns(row, 2), ends, strict=True))
        for line in c.one_line(c.language.number(first + step), style, half.left, half.right, y, end)
    ]


def _rule(c: Compositor, area: Box, span: Box) -> Box:
    """Draws a rule at the top of an area. Returns what is left."""
    y = area.top + 0.2 + c.size * c.between((0.05, 0.4))
    c.rule_across(span, y, c.between(_RULE_WEIGHT), c.chance(_DOUBLE_RULE_CHANCE))
    return area.below(y + _RULE_ROOM)
