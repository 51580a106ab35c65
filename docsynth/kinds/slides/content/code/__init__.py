"""Program listings and terminal transcripts. One that has a panel has the panel's box."""

from dataclasses import replace

from docsynth.assets.fonts.families import Family
from docsynth.assets.text.language import language
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, SMALLEST, Composer
from docsynth.kinds.slides.content.code.highlighting import Highlighter, highlighter
from docsynth.kinds.slides.content.code.listings import listing
from docsynth.kinds.slides.content.code.panels import bar_colour, draw_panel, panel_colour
from docsynth.layout.elements import Style, TextLine
from docsynth.layout.typesetting import ASCENT, Galley, extent, joined, shift

_TYPE_SCALE = (0.6, 1.1)
_PHOSPHORS = ((40, 220, 40), (255, 190, 60), (200, 200, 200))
_PHOSPHOR_CHANCE = 0.3
_FULL_WIDTH_CHANCE = 0.45
_PLACES = weighted({0: 3, 0.5: 2})  # fractions of the spare width
_FILE_NAME_CHANCE = 0.18
_MARKED_ROW_CHANCE = 0.12
_MEASURED = 3  # of the longest lines
_SNIPPET_OVERRUN = 2  # lines
_SPARE = 1.06  # of the width, for bold keywords

# In ems
_LEADING = (1.1, 1.65, 1.18)  # least, most and usual
_NARROWEST_SPACE = 0.45
_USUAL_LETTER = 0.6
_PADDING = (0.35, 1.1)
_BAR = 1.9
_NUMBER_GAP = (0.8, 2.2)
_FILE_NAME_SIZE = 0.85


def add_code(c: Composer, box: Box, count: int | None = None) -> float:
    """Sets a listing and returns its bottom. With a count of lines, it is a snippet within a list."""
    decision = c.slide.code
    family = c.theme.body if decision.proportional else c.theme.mono
    leading = c.rng.triangular(*_LEADING)
    pad = 0 if decision.panel == "none" else c.between(_PADDING)
    bar = _BAR if decision.panel == "window" else 0
    gap = c.between(_NUMBER_GAP)
    gutter = 2 * _USUAL_LETTER + gap if decision.numbered and not count else 0
    across = 2 * pad + gutter
    down = 2 * pad + bar + LINE - leading

    rows = int((box.height / SMALLEST - down) / leading)
    columns = int((box.width / SMALLEST - across) / _USUAL_LETTER / _SPARE)
    if count:
        rows = min(rows, count + _SNIPPET_OVERRUN)
    texts = listing(c, count or decision.lines, rows, columns)
    width = across + _width(family, texts) * _SPARE
    height = down + len(texts) * leading
    size = min(max(SMALLEST, c.size * c.between(_TYPE_SCALE)), box.width / width, box.height / height)
    if size < SMALLEST / _SPARE:
        return box.top

    fill = panel_colour(c)
    inside = c.on(fill or c.theme.ground)
    glows = fill and inside.theme.dark and c.chance(_PHOSPHOR_CHANCE)
    scheme = highlighter(inside, family, size, c.pick(_PHOSPHORS) if glows else inside.theme.text)
    room = box.inset(pad * size).trim(left=gutter * size, top=bar * size)
    lines = _set(inside, texts, scheme, room, leading, gap if gutter else None)
    if not lines:
        return box.top

    right = box.right if pad and c.chance(_FULL_WIDTH_CHANCE) else box.left + width * size
    offset = 0 if count else (box.right - right) * c.pick(_PLACES)
    panel = Box(box.left + offset, box.top, right + offset, box.top + height * size)
    shift(lines, offset, 0)
    if pad:
        draw_panel(c, panel, fill, bar * size)
        if leading > _LEADING[2] and c.chance(_MARKED_ROW_CHANCE):
            row = extent([c.pick(lines)])
            c.draw(
                panel.inset(0.6, 0).below(row.top).above(row.bottom), inside.theme.tint(c.theme.accent, 0.2)
            )
        if fill and bar:
            strip = panel.above(panel.top + bar * size)
            lines = _file_name(c.on(bar_colour(c, fill)), strip, scheme.plain) + lines
        elif c.chance(_FILE_NAME_CHANCE):
            lines += _corner_tag(c, panel, lines, scheme.plain)
    for line in lines:
        line.language = language("code").tag
    c.add("code", lines, panel if pad else None)
    return panel.bottom


def _column(style: Style) -> float:
    """The width of one step of indentation."""
    return max(style.face.space, _NARROWEST_SPACE) * style.size


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _width(family: Family, texts: list[str]) -> float:
    """That of the widest line, in ems."""
    style = Style(family.regular, 1, ligatures=False)
    longest = sorted(texts, key=len)[-_MEASURED:]
    return max(1, *(_indent(text) * _column(style) + Galley([(text, style)]).width for text in longest))


def _set(
    c: Composer, texts: list[str], scheme: Highlighter, room: Box, leading: float, gap: float | None
) -> list[TextLine]:
    """The lines. With a gap, in ems, each has its number so far to the left of the room."""
    size = scheme.plain.size
    faint = replace(scheme.plain, colour=c.theme.muted)
    lines = []
    for index, text in enumerate(texts):
        y = room.top + (ASCENT + index * leading) * size
        parts = (
            [] if gap is None else c.one_line(str(index + 1), faint, -99, room.left - gap * size, y, "right")
        )
        left = room.left + _indent(text) * _column(scheme.plain)
        if line := c.galley(*scheme.spans(text)).take(left, room.right + size, y, "left", "text"):
            parts.append(line)
        lines += joined(parts)
    return lines


def _file_name(c: Composer, bar: Box, style: Style) -> list[TextLine]:
    """A file's name in the middle of a bar."""
    style = replace(style, size=style.size * _FILE_NAME_SIZE, colour=c.theme.text)
    room = bar.inset(bar.height * 2.5, 0)
    name = language("code").make(c.rng, "file")
    return c.one_line(name, style, room.left, room.right, bar.centre[1] + 0.3 * style.size, "centre")


def _corner_tag(c: Composer, panel: Box, lines: list[TextLine], style: Style) -> list[TextLine]:
    """A file's name on a label in the lower right corner, if the code leaves that free."""
    bar = panel.below(panel.bottom - 1.6 * style.size).shifted(0, -0.3)
    name = _file_name(c, bar, style)
    if not name:
        return []
    shift(name, panel.right - style.size - name[0].right, 0)
    tag = extent(name).inset(-0.4 * style.size, -0.2 * style.size)
    if any(tag.overlaps(extent([line])) for line in lines):
        return []
    c.draw(tag, c.theme.ground, c.theme.muted)
    return name
