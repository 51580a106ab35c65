"""Program listings and terminal transcripts. One that has a panel has the panel's box."""

import math
from dataclasses import dataclass, replace

from docsynth.assets.fonts.families import Family
from docsynth.assets.text.language import language
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, SMALLEST, Composer
from docsynth.kinds.slides.content.code.highlighting import Highlighter, highlighter
from docsynth.kinds.slides.content.code.listings import listing
from docsynth.kinds.slides.content.code.panels import add_file_name, draw_panel, mark_row, panel_colour
from docsynth.kinds.slides.content.parts import alike, pasted
from docsynth.layout.elements import Style, TextLine
from docsynth.layout.galley import Galley
from docsynth.layout.typesetting import ASCENT, extent, joined, shift

_TYPE_SCALE = (0.65, 1.3)
_FULL_WIDTH_CHANCE = 0.6
_PLACES = weighted({0: 3, 0.5: 2})  # fractions of the spare width
_FOLDED_CHANCE = 0.3  # long lines wrap, so that the type can stay large
_ROOMY_CHANCE = 0.15  # the panel is higher than its lines need
_MARKED_ROW_CHANCE = 0.25  # where the lines stand far enough apart
_MEASURED = 3  # of the longest lines, in a monospaced face
_SNIPPET_OVERRUN = 2  # lines
_SPARE = 1.06  # of the width, for bold keywords
_ANY_WIDTH = 1000
_NARROWEST_FOLD = 24  # letters

# In ems
_LEADING = (1.1, 1.65, 1.18)  # least, most and usual
_MARKED_LEADING = 1.3  # at least
_NARROWEST_SPACE = 0.45
_USUAL_LETTER = 0.6
_PROPORTIONAL_LETTER = 0.5
_PADDING = (0.35, 1.2)
_BAR = 1.9
_NUMBER_GAP = (0.8, 2.2)
_SPARE_ROOM = (1, 4)


@dataclass(frozen=True, slots=True)
class _Spacing:
    """The room between and round the lines, in ems."""

    leading: float
    pad: float
    bar: float
    """The height of a window's bar."""
    number_gap: float
    """From a line's number to its text. With none, it has no number."""

    @property
    def gutter(self) -> float:
        return self.number_gap and self.number_gap + 2 * _USUAL_LETTER

    @property
    def across(self) -> float:
        return 2 * self.pad + self.gutter

    @property
    def down(self) -> float:
        return 2 * self.pad + self.bar + LINE - self.leading


def add_code(c: Composer, box: Box, count: int | None = None) -> float:
    """Sets a listing and returns its bottom. With a count of lines, it is a snippet within a list."""
    decision = c.slide.code
    look = alike(c, "code")
    family = c.theme.body if decision.proportional else c.theme.mono
    space = _Spacing(
        look.rng.triangular(*_LEADING),
        0 if decision.panel == "none" else look.between(_PADDING),
        _BAR if decision.panel == "window" else 0,
        look.between(_NUMBER_GAP) if decision.numbered and not count else 0,
    )
    wanted = max(SMALLEST, c.size * look.between(_TYPE_SCALE))
    texts = _texts(c, box, space, wanted, count)
    width = space.across + _width(family, texts) * _SPARE
    height = space.down + len(texts) * space.leading
    size = min(wanted, box.width / width, box.height / height)
    if size < SMALLEST / _SPARE:
        return box.top

    fill = panel_colour(look)
    inside = look.on(fill or c.theme.ground)
    scheme = highlighter(inside, family, size, glowing=bool(fill) and inside.theme.dark)
    room = box.inset(space.pad * size).trim(left=space.gutter * size, top=space.bar * size)
    lines = _set(inside, texts, scheme, room, space)
    if not lines:
        return box.top

    right = box.right if space.pad and look.chance(_FULL_WIDTH_CHANCE) else box.left + width * size
    offset = 0 if count else (box.right - right) * look.pick(_PLACES)
    if space.pad and not count and c.chance(_ROOMY_CHANCE):
        height = min(height + c.between(_SPARE_ROOM), box.height / size)
    panel = Box(box.left + offset, box.top, right + offset, box.top + height * size)
    shift(lines, offset, 0)
    if space.pad:
        panel = Box.union([panel, extent(lines)])
        draw_panel(look, panel, fill, space.bar * size)
        if space.leading > _MARKED_LEADING and len(lines) > 2 and c.chance(_MARKED_ROW_CHANCE):
            mark_row(inside, panel, c.pick(lines))
        lines = add_file_name(c, panel, fill, space.bar * size, lines, scheme.plain)
        if fill:
            pasted(c, panel)
    for line in lines:
        line.language = language("code").tag
    c.add("code", lines, panel if space.pad else None)
    return panel.bottom


def _texts(c: Composer, box: Box, space: _Spacing, size: float, count: int | None) -> list[str]:
    """Lines that fit the box in the smallest type, or that are folded to fit it at this size."""

    letter = _PROPORTIONAL_LETTER if c.slide.code.proportional else _USUAL_LETTER

    def letters(size: float) -> int:
        return int((box.width / size - space.across) / letter / _SPARE)

    folded = not space.gutter and letters(size) >= _NARROWEST_FOLD and c.chance(_FOLDED_CHANCE)
    least = size if folded else SMALLEST
    rows = int((box.height / least - space.down) / space.leading)
    if count:
        rows = min(rows, count + _SNIPPET_OVERRUN)
    wanted = count or math.ceil(c.slide.code.lines / c.slide.code.count)
    return listing(c, wanted, rows, letters(least), folded)


def _indent(text: str, style: Style) -> float:
    return (len(text) - len(text.lstrip())) * max(style.face.space, _NARROWEST_SPACE) * style.size


def _width(family: Family, texts: list[str]) -> float:
    """That of the widest line, in ems."""
    style = Style(family.regular, 1, ligatures=False)
    longest = sorted(texts, key=len)[-_MEASURED:] if family.group == "mono" else texts
    return max(1, *(_indent(text, style) + Galley([(text, style)]).width for text in longest))


def _set(c: Composer, texts: list[str], scheme: Highlighter, room: Box, space: _Spacing) -> list[TextLine]:
    """The lines, each whole, with any numbers to the left of the room."""
    size = scheme.plain.size
    faint = replace(scheme.plain, colour=c.theme.muted)
    margin = room.left - space.number_gap * size
    lines = []
    for index, text in enumerate(texts):
        y = room.top + (ASCENT + index * space.leading) * size
        parts = c.one_line(str(index + 1), faint, -_ANY_WIDTH, margin, y, "right") if space.gutter else []
        left = room.left + _indent(text, scheme.plain)
        if line := c.galley(*scheme.spans(text)).take(left, _ANY_WIDTH, y, "left", "text"):
            parts.append(line)
        lines += joined(parts)
    return lines
