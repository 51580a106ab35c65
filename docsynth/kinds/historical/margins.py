"""What stands round the text: running title, page number, catchword, footnotes and marginal notes.

Each takes the area that is free and returns what it leaves free.
"""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.display import display_line
from docsynth.kinds.historical.flow import Flow
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.elements import TextLine
from docsynth.layout.numerals import roman
from docsynth.layout.typesetting import Align, shift

_BOOK_LENGTHS = weighted({9: 1, 99: 2, 480: 1, 1400: 1})
_PRELIMINARY_PAGES = 60
_CENTRED_FORMS = weighted({"{}": 2, "— {} —": 1, "( {} )": 1, "[ {} ]": 1})
_CORNER_FORMS = weighted({"{}": 5, "{}.": 1})
_HEAD_RULE_WEIGHT = (HAIRLINE, 0.2)
_DOUBLE_RULE_CHANCE = 0.3
_GATHERINGS = "ABCDEFGHILMNOPQRST"  # the parts of a signature
_LEAVES = ("", "2", "3", "5", "ij", "iij")

_FOOTNOTE_MARKS = (("*)", "**)", "†)"), ("(a)", "(b)", "(c)"), ("1)", "2)", "3)"), ("1.", "2.", "3."))
_DEEPEST_FOOTNOTES = 0.35  # of the print space
_FOOTNOTE_RULE_LENGTHS = (0.2, 0.3, 1)  # likewise
_NOTE_MARGIN = (0.13, 0.22)  # likewise
_NOTES = weighted({"reference": 2, "heading": 1, "phrase": 1})
_JUSTIFIED_NOTE_CHANCE = 0.6  # in a left margin; the others stand flush right
_CLOSEST_NOTES = 0.8  # lines
_FURTHEST_NOTES = (2, 12)  # lines

# In sizes
_HEAD_SIZE = (0.8, 1)
_UNDER_HEAD = (0, 0.6)
_OVER_NUMBER = (1.2, 2.2)
_FOOTNOTE_SPREAD = 0.1
_FOOTNOTE_INDENTS = weighted({1: 2, -1.3: 1})
_ROOM_FOR_NOTES = 16
_NOTE_SPREAD = 0.115
_SHORTEST_NOTE_LINE = 3.6


def _baseline(c: Compositor, top: float) -> float:
    return top + rise_and_drop(c.style())[0]


def _page_number(c: Compositor, edge: str, row: Box) -> list[TextLine]:
    """The page number in a row, if it belongs at this edge."""
    its_edge, side = c.leaf.page_number_position.split("-")
    if not c.leaf.page_number or its_edge != edge:
        return []
    number = c.page_number(_BOOK_LENGTHS)
    text = c.language.number(number)
    if c.chance(c.leaf.roman_page_numbers):
        text = roman(number % _PRELIMINARY_PAGES + 1)
    if not c.verbatim:
        text = c.pick(_CENTRED_FORMS if side == "centre" else _CORNER_FORMS).format(text)
    aligns: dict[str, Align] = {
        "centre": "centre",
        "outer": "right" if c.leaf.recto else "left",
        "inner": "left" if c.leaf.recto else "right",
    }
    style = c.style(scale=c.between(_HEAD_SIZE))
    return c.one_line(text, style, row.left, row.right, _baseline(c, row.top), aligns[side])


def head(c: Compositor, area: Box) -> Box:
    """Sets the page number, the running title and the rule under them."""
    leaf = c.leaf
    row = area.above(area.top + c.size)
    number = _page_number(c, "top", row)
    c.add("page-number", number)
    if leaf.running_title:
        inset = min(row.width * 0.2, 4 * c.size)
        if number and leaf.page_number_position == "top-centre":
            row = row.shifted(0, c.size * 1.2)
        elif number:
            inset = number[0].right - number[0].left + c.size
        _running_title(c, row.inset(inset, 0))
    elif not number:
        return area
    y = row.bottom + c.size * c.between((0.1, 0.6))
    if leaf.head_rule:
        c.rule_across(area, y + 0.15, c.between(_HEAD_RULE_WEIGHT), c.chance(_DOUBLE_RULE_CHANCE))
        y += 0.6
    return area.below(y + c.size * c.between(_UNDER_HEAD))


def _running_title(c: Compositor, row: Box) -> None:
    face = c.either_face()
    text = c.capitalised_text("heading")
    if not c.verbatim:
        text += "."
    title, _ = display_line(c, text, row, c.between(_HEAD_SIZE), face)
    if title:
        shift(title, 0, _baseline(c, row.top) - title[0].y)
        c.add("running-title", title)


def foot(c: Compositor, area: Box) -> Box:
    """Sets the page number, the signature and the catchword."""
    if c.leaf.page_number and c.leaf.page_number_position.startswith("bottom"):
        c.add("page-number", _page_number(c, "bottom", area.below(area.bottom - c.size)))
        area = area.trim(bottom=c.size * c.between(_OVER_NUMBER))
    if c.leaf.catchword:
        y = _baseline(c, area.bottom - c.size)
        _, middle, last = c.columns(area, 3, c.size)
        if c.chance(c.leaf.signatures) and not c.verbatim:
            signature = f"{c.pick(_GATHERINGS)} {c.pick(_LEAVES)}"  # tells the binder the order of the sheets
            c.add("catchword", c.one_line(signature, c.style(), middle.left, middle.right, y, "centre"))
        word = c.one_line(c.text("word"), c.style(), last.left, last.right, y, c.aligned("right"))
        c.add("catchword", word)
        area = area.trim(bottom=max(c.pitch, c.size))
    return area


def footnotes(c: Compositor, area: Box) -> Box:
    """Sets the footnotes and the rule over them."""
    if not c.leaf.footnotes:
        return area
    small = c.sized(c.size * c.jitter(c.leaf.type.footnote_size, _FOOTNOTE_SPREAD))
    count = c.randint((1, c.leaf.most_footnotes))
    lines = min(c.randint((count, 3 * count + 2)), int(area.height * _DEEPEST_FOOTNOTES / small.pitch))
    box = area.below(area.bottom - lines * small.pitch - small.size * 0.3)
    flow = Flow(small, [box])
    marks = c.pick(_FOOTNOTE_MARKS)
    indent = small.size * c.pick(_FOOTNOTE_INDENTS)
    for index in range(count):
        mark = "" if c.verbatim else f"{marks[index % len(marks)]} "
        spans = flow.running_text(lines / count * (0.6 if index < count - 1 else 1))
        flow.paragraph(small.hyphenated((mark, small.style()), *spans), "footnote", "justify", indent)
    y = box.top - c.size * 0.5
    if c.chance(c.leaf.footnote_rule):
        span = area.part(0, 0, c.pick(_FOOTNOTE_RULE_LENGTHS), 1)
        c.rule_across(c.mirrored(span, area), y, HAIRLINE * 1.2)
    return area.above(y - c.size * 0.4)


def note_margin(c: Compositor, area: Box) -> tuple[Box, Box | None]:
    """The area less a strip on its outer side, and that strip."""
    if not c.leaf.marginal_notes or area.width < _ROOM_FOR_NOTES * c.size:
        return area, None
    fraction = c.between(_NOTE_MARGIN)
    gap = c.size * c.between((0.35, 0.9))
    if c.leaf.recto:
        rest, strip = area.columns([1 - fraction, fraction], gap)
    else:
        strip, rest = area.columns([fraction, 1 - fraction], gap)
    return rest, strip


def marginal_notes(c: Compositor, strip: Box) -> None:
    """Sets notes at uneven distances down a strip."""
    face = c.either_face()
    scale = c.jitter(c.leaf.type.note_size, _NOTE_SPREAD)
    style = c.style(face, min(scale, strip.width / c.size / _SHORTEST_NOTE_LINE))
    apart = _CLOSEST_NOTES, c.between(_FURTHEST_NOTES)
    y = strip.top + c.pitch * c.between(apart)
    while y < strip.bottom:
        text = c.capitalised_text(c.pick(_NOTES))
        justified = c.leaf.recto or c.chance(_JUSTIFIED_NOTE_CHANCE)
        lines, bottom = c.lines(text, style, strip.below(y), "justify" if justified else "right", 1)
        c.add("marginal-note", lines)
        y = bottom + c.pitch * c.between(apart)
