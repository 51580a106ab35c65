"""Pages of running prose, and the openings of chapters."""

from docsynth.geometry import Box
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.display import display_line, heading_group
from docsynth.kinds.historical.flow import Flow, divide, separate
from docsynth.kinds.historical.initials import open_with_initial
from docsynth.kinds.historical.ornaments import divider, headpiece, tailpiece
from docsynth.kinds.historical.pictures import place_pictures
from docsynth.layout.elements import Span


def open_columns(c: Compositor, area: Box) -> Flow:
    """Columns, then the pictures in them, then their separators."""
    columns = divide(c, area)
    pictures = place_pictures(c, columns)
    separate(c, columns, pictures)
    return Flow(c, columns, pictures)


def add_paragraph(flow: Flow, opening: bool = False, lead: Span | None = None, lines: float = 0) -> None:
    """An opening paragraph may have an initial. `lead` is a run-in heading."""
    c, decision = flow.c, flow.c.leaf.paragraph
    lines = lines or decision.lines * c.rng.lognormvariate(0, 0.6)
    spans = flow.running_text(max(lines, 9) if opening and c.leaf.initial != "none" else lines)
    rest = open_with_initial(flow, spans) if opening else None
    galley = c.galley(*([lead] if lead else []), *(rest or spans), hyphens=True)
    flow.paragraph(
        galley,
        align="justify" if c.leaf.type.justified else "left",
        indent=0 if rest else decision.indent * c.size,
    )
    flow.y += decision.spacing * c.pitch


def add_heading(flow: Flow, what: str = "chapter") -> None:
    """A heading within a column, with room for some text under it."""
    c = flow.c
    scale = c.rng.uniform(1, min(c.leaf.type.heading_size, 2.2))
    if flow.y > flow.column.top:
        flow.y += c.pitch * c.rng.uniform(0.2, 1.2)
    if not flow.room(c.size * scale + 3 * c.pitch):
        return
    if box := flow.take(c.size * scale):
        flow.add("heading", display_line(c, c.say(what), box, scale, red=True)[0])
    flow.y += c.size * c.rng.uniform(0.15, 0.7)
    if c.chance(0.3):
        style = c.style(c.case.contrast)
        flow.paragraph(c.galley((c.say("sentence"), style)), "heading", "centre", style=style)
        flow.y += c.size * 0.5


def add_divider(flow: Flow) -> None:
    if box := flow.take(flow.c.size * 1.5):
        divider(flow.c, box.inset(0, flow.c.size * 0.15))


def _set_prose(c: Compositor, area: Box, opening: bool) -> None:
    flow, decision = open_columns(c, area), c.leaf.paragraph
    ends_at = (
        area.top + area.height * c.rng.uniform(0.1, 0.6) if c.leaf.ending and not flow.obstacles else None
    )
    if not opening:  # the page begins in the middle of a paragraph
        spans = flow.running_text(decision.lines * c.rng.random())
        spans[0] = (spans[0][0].partition(" ")[2], spans[0][1])
        flow.paragraph(c.galley(*spans, hyphens=True), align="justify" if c.leaf.type.justified else "left")
        flow.y += decision.spacing * c.pitch
    while not flow.full:
        if ends_at and flow.last_column and flow.y > ends_at and not opening:
            _end(flow)
            break
        if not opening and c.chance(decision.headings):
            if c.chance(0.2):
                add_divider(flow)
            add_heading(flow)
            opening = True
        add_paragraph(flow, opening, lines=c.rng.uniform(2, 6) if ends_at and flow.last_column else 0)
        opening = False
    flow.finish()


def _end(flow: Flow) -> None:
    """The last lines of a chapter, narrowing to a point in old books, and a tailpiece."""
    c = flow.c
    if c.leaf.era < "1800" and c.chance(0.5):
        flow.paragraph(c.galley(*flow.running_text(3), hyphens=True), align="centre", taper=True)
    flow.y = max([flow.y, *(obstacle.box.bottom for obstacle in flow.obstacles)]) + c.pitch
    if c.chance(0.75):
        tailpiece(c, flow.column.below(flow.y), c.rng.uniform(0, 0.4))
    else:
        add_divider(flow)


def set_book_page(c: Compositor, area: Box) -> None:
    _set_prose(c, area, opening=False)


def open_chapter(c: Compositor, area: Box) -> Box:
    """A headpiece or a drop, and display headings. Returns what is left."""
    top = (
        headpiece(c, area) + c.size * c.rng.uniform(0.5, 2)
        if c.leaf.headpiece
        else area.top + area.height * c.rng.uniform(0, 0.2)
    )
    room = area.below(top)
    y = heading_group(
        c,
        room.above(top + room.height * 0.5),
        c.rng.randint(1, 4),
        c.rng.choice(["chapter", "title", "heading"]),
    )
    if c.chance(0.35):
        divider(c, Box(area.left, y, area.right, y + c.size))
        y += 1.5 * c.size
    return area.below(min(y, area.bottom))


def set_chapter_opening(c: Compositor, area: Box) -> None:
    _set_prose(c, open_chapter(c, area), opening=True)
