"""What the genres put down their columns: paragraphs, headings and dividers, and a chapter's opening."""

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.display import display_line, heading_group
from docsynth.kinds.historical.flow import Flow, divide, separate
from docsynth.kinds.historical.initials import open_with_initial
from docsynth.kinds.historical.ornaments import divider, headpiece
from docsynth.kinds.historical.pictures import place_pictures
from docsynth.layout.elements import Span

_LENGTH_SPREAD = 0.6  # of the logarithm of a paragraph's length
_LINES_ROUND_AN_INITIAL = 9  # lines
_LINES_ROUND_A_LESSER_ONE = 4  # lines
_ARGUMENT_CHANCE = 0.35
_ARGUMENT_LINES = (1, 2.5)
_LINES_UNDER_A_HEADING = 3  # lines
_LARGEST_HEADING = 2.2  # sizes
_DIVIDER_HEIGHT = 1.5  # sizes
_UNDER_HEADPIECE = (0.5, 2)  # sizes
_CHAPTER_DROP = (0, 0.2)  # of the height
_CHAPTER_HEADINGS = (1, 4)
_FIRST_HEADINGS = ("chapter", "title", "heading")
_LIST_HEADINGS = (1, 2)


def open_columns(c: Compositor, area: Box) -> Flow:
    """Divides an area into columns, and sets their pictures and separators."""
    columns = divide(c, area)
    pictures = place_pictures(c, columns, c.leaf.pictures)
    separate(c, columns, pictures)
    return Flow(c, columns, pictures)


def open_chapter(c: Compositor, area: Box) -> Box:
    """Sets a headpiece or leaves a drop, and sets display headings. Returns what is left."""
    if c.leaf.headpiece:
        room = area.below(headpiece(c, area) + c.size * c.between(_UNDER_HEADPIECE))
    else:
        room = area.trim(top=area.height * c.between(_CHAPTER_DROP))
    y = heading_group(c, room.part(0, 0, 1, 0.5), c.randint(_CHAPTER_HEADINGS), c.pick(_FIRST_HEADINGS))
    if c.chance(_ARGUMENT_CHANCE):
        room = area.part(0, 0, 1, 0.65).below(y)
        y = tapered(c, room, c.between(_ARGUMENT_LINES), "heading") + c.size * c.between((0.2, 1))
    if c.chance(0.35):
        divider(c, Box(area.left, y, area.right, y + c.size))
        y += _DIVIDER_HEIGHT * c.size
    return area.below(min(y, area.bottom))


def tapered(c: Compositor, room: Box, lines: float, label: str = "paragraph") -> float:
    """Sets about so many centred lines that narrow to a point. Returns their bottom."""
    flow = Flow(c, [room])
    style = c.style(c.either_face())
    galley = c.hyphenated(*((text, style) for text, _ in flow.running_text(lines)))
    flow.paragraph(galley, label, "centre", style=style, taper=True)
    return max(room.top, min(flow.y, room.bottom))


def open_list(c: Compositor, area: Box) -> Flow:
    """Opens the columns of an index or a page of tables, under headings if this is its first page."""
    if c.chance(0.5):
        area = area.below(heading_group(c, area.part(0, 0, 1, 0.25), c.randint(_LIST_HEADINGS)))
    return open_columns(c, area)


def add_paragraph(flow: Flow, opening: bool = False, lead: Span | None = None, lines: float = 0) -> None:
    """Sets a paragraph. An `opening` one may have an initial, and `lead` is a run-in heading."""
    c = flow.c
    decision = flow.c.leaf.paragraph
    lines = lines or decision.lines * c.rng.lognormvariate(0, _LENGTH_SPREAD)
    lesser = not (opening or lead) and c.chance(decision.initials)
    if (opening or lesser) and c.leaf.initial != "none":
        lines = max(lines, _LINES_ROUND_A_LESSER_ONE if lesser else _LINES_ROUND_AN_INITIAL)
    spans = flow.running_text(lines)
    indent = decision.indent * c.size
    if (opening or lesser) and (after_initial := open_with_initial(flow, spans, lesser)):
        spans = after_initial
        indent = 0
    add_text(flow, [lead, *spans] if lead else spans, indent)


def add_text(flow: Flow, spans: list[Span], indent: float = 0) -> None:
    """Sets this text as a paragraph."""
    c = flow.c
    flow.paragraph(c.hyphenated(*spans), align="justify" if c.leaf.type.justified else "start", indent=indent)
    flow.y += c.leaf.paragraph.spacing * c.pitch


def add_heading(flow: Flow, what: str = "chapter") -> None:
    """Sets a heading within a column, if there is room for some text under it."""
    c = flow.c
    scale = c.between((1, min(c.leaf.type.heading_size, _LARGEST_HEADING)))
    if flow.y > flow.column.top:
        flow.y += c.pitch * c.between((0.2, 1.2))
    if not flow.room(c.size * scale + _LINES_UNDER_A_HEADING * c.pitch):
        return
    if box := flow.take(c.size * scale):
        lines, _ = display_line(c, c.capitalised_text(what), box, scale, red=True)
        flow.add("heading", lines)
    flow.y += c.size * c.rng.triangular(0, 0.8, 0.1)
    if c.chance(c.leaf.paragraph.summaries):
        style = c.style(c.case.contrast)
        flow.paragraph(c.galley((c.capitalised_text("sentence"), style)), "heading", "centre", style=style)
        flow.y += c.size * 0.5


def add_divider(flow: Flow) -> None:
    """Sets a dash or a few flowers in the column."""
    if box := flow.take(flow.c.size * _DIVIDER_HEIGHT):
        divider(flow.c, box.inset(0, flow.c.size * 0.15))


def verse_line(c: Compositor) -> str:
    """More than enough words for a line of verse."""
    return f"{c.capitalised_text('phrase')} {c.text('phrase')} {c.text('phrase')}"
