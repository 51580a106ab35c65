"""The line under the text: catchword, signature and volume, and a page number that stands at the foot."""

from collections.abc import Sequence

from docsynth.assets.text.unicode import LATIN
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import Compositor
from docsynth.kinds.historical.headline import page_number
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.layout.elements import Block, TextLine
from docsynth.layout.typesetting import shift

_GATHERINGS = "ABCDEFGHIKLMNOPQRSTVXYZ"
_PRELIMINARY_GATHERINGS = ("*", "* *", ")(", "(:)", "a", "b", "§")
_LEAVES = ("", "", "2", "3", "4", "5", "ij", "iij", "iiij", "ii", "iii", "v")
_SHEET_FORMS = weighted({"{}": 4, "{}*": 2, "{} *": 1, "{}.": 1})
_LETTERED_CHANCE = 0.25  # from 1800, when sheets were mostly numbered
_VOLUME_CHANCE = {"1600": 0.1, "1700": 0.3, "1800": 0.45, "1900": 0.45}  # by era
_TWO_WORDS_CHANCE = 0.15
_SYLLABLE_CHANCE = 0.3
_SIGNATURE_PLACE = (0.35, 0.9)  # of the way from the line's start to the catchword

# In sizes
_OVER_NUMBER = (0.1, 1.8)
_OLD_SIZE = (0.85, 1)
_MODERN_SIZE = (0.62, 0.9)
_MODERN_GAP = (0, 0.9)
_INDENTS = weighted({0: 5, 0.5: 1, 1: 2})


def foot(c: Compositor, area: Box) -> Box:
    """Sets the page number, the signature and the catchword. Returns what is left of the area."""
    leaf = c.leaf
    if leaf.page_number and leaf.page_number_position.startswith("bottom"):
        row = area.below(area.bottom - 1.15 * c.size)
        c.add("page-number", page_number(c, row))
        area = area.above(row.top - c.size * c.between(_OVER_NUMBER))
    if leaf.catchword:
        row = area.below(area.bottom - c.size)
        for line in _marks(c, row):
            c.add("catchword", [line])
        area = area.above(row.top - c.size * (c.between(_MODERN_GAP) if leaf.modern else 0))
    return area


def close_up(c: Compositor, foot: Sequence[Block], text: Sequence[Block], bottom: float) -> None:
    """Raises the catchword and signature by the part of a line that the text left free over `bottom`."""
    ends = [c.level(line.x, line.y) + 0.3 * line.size for block in text for line in block.lines]
    ends += [c.level(*point) for block in text for point in block.outline]
    spare = bottom - max(ends, default=bottom)
    if 0 < spare < 2 * c.pitch and not c.leaf.modern:
        shift([line for block in foot if block.label == "catchword" for line in block.lines], 0, -spare)


def _marks(c: Compositor, row: Box) -> list[TextLine]:
    """Those of volume, signature and catchword that the page has, in reading order."""
    leaf = c.leaf
    y = row.top + rise_and_drop(c.style())[0]
    scale = c.between(_MODERN_SIZE if leaf.modern else _OLD_SIZE)

    def mark(text: str, room: Box, along: float, set_off: bool = False) -> list[TextLine]:
        style = c.style(c.case.contrast if set_off else None, scale)
        lines = c.one_line(text, style, room.left, room.right, y, "left")
        for line in lines:
            line.x += (room.right - line.right) * (1 - along if c.right_to_left else along)
        return lines

    row = c.trim(row, end=c.size * c.pick(_INDENTS))
    lone = not c.verbatim and c.chance(leaf.lone_signatures)
    word = [] if lone else mark(_catchword(c), c.trim(row, start=row.width / 2), 1, c.chance(0.1))
    if not lone and (c.verbatim or not c.chance(leaf.signatures)):
        return word
    row = c.trim(row, end=sum(line.right - line.left + 1.5 * c.size for line in word))
    volume = []
    if c.chance(_VOLUME_CHANCE.get(leaf.era, 0)):
        text = c.pick(["{1}", "{0}. {1}"]).format(c.capitalised_text("title"), c.capitalised_text("chapter"))
        volume = mark(text, c.trim(row, c.size, row.width * 0.35), 0, c.chance(0.5))
    row = c.trim(row, start=sum(line.right - line.left + 2.5 * c.size for line in volume))
    along = c.between((0.5, 1) if lone else _SIGNATURE_PLACE)
    return volume + mark(_signature(c), row, along) + word


def _catchword(c: Compositor) -> str:
    """The first word or syllable of the next page."""
    word = c.capitalised_text("word") if c.chance(0.3) else c.text("word")
    if c.verbatim:
        return word
    if c.chance(_TWO_WORDS_CHANCE):
        return f"{c.text('small')} {word}"
    heads = [head for head, _ in c.language.hyphenate(word)]
    if heads and c.chance(_SYLLABLE_CHANCE):
        return c.pick(heads)
    return c.pick([word, word, c.text("small")])


def _signature(c: Compositor) -> str:
    """What tells the binder the order of the sheets."""
    if c.language.script != LATIN or (c.leaf.modern and not c.chance(_LETTERED_CHANCE)):
        return c.pick(_SHEET_FORMS).format(c.language.number(c.randint((1, 48))))
    letter = c.pick(_GATHERINGS)
    small = letter.lower()
    gathering = c.pick([letter, letter, letter, small, letter + small, c.pick(_PRELIMINARY_GATHERINGS)])
    return gathering + c.pick([" ", " ", "  ", "   ", ". "]) + c.pick(_LEAVES)
