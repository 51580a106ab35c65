"""Small type at the foot of the page: footnotes, a critical apparatus and a commentary.

Each takes the area that is free and returns what it leaves free.
"""

from collections.abc import Sequence
from string import ascii_lowercase

from docsynth.assets.text.unicode import LATIN
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.historical.compositor import HAIRLINE, Compositor
from docsynth.kinds.historical.flow import OTHER_LINE_DISTANCE, Flow, separate
from docsynth.layout.elements import Span

_SIGNS = (("*)", "**)", "***)", "†)", "††)"), ("*", "†", "‡", "§"))
_MARK_FORMS = ("{})", "{}.", "({})", "({})", "{}")
_SIGNS_CHANCE = 0.25  # of notes that are marked with them, and not counted
_LETTERS_CHANCE = 0.3  # of the others
_DEEPEST = 0.45  # of the print space
_LONG_CHANCE = 0.25  # of notes that fill much of the page
_CITATION_CHANCE = 0.3  # of a note that is less than a line
_CARRIED_OVER_CHANCE = 0.12  # the first note goes on from the page before
_TWO_COLUMNS_CHANCE = 0.15  # under one column of text
_RULE_LENGTHS = (0.12, 0.2, 0.3, 1, 1)  # of the width
_APPARATUS_LINES = (2, 8)
_COMMENTARY_DEPTH = (0.25, 0.55)  # of the print space
_COMMENT_LINES = (2, 14)

# In sizes
_SPREAD = 0.1
_INDENTS = weighted({1: 3, -1.3: 2, 0: 1})
_GAP = (0.35, 1.1)  # on each side of the rule's place
_ROOM_FOR_TWO_COLUMNS = 24
_READING = 19  # the usual length of an entry in an apparatus


def footnotes(c: Compositor, area: Box) -> Box:
    """Sets the footnotes, or an apparatus in their place, and the rule over them."""
    if not c.leaf.footnotes:
        return area
    small = _small(c)
    most = max(1, int(area.height * _DEEPEST / small.pitch))
    box = (_apparatus if c.leaf.apparatus else _notes)(small, area, most)
    gap = c.size * c.between(_GAP)
    y = box.top - gap
    if c.chance(c.leaf.footnote_rule):
        span = area.part(0, 0, c.pick(_RULE_LENGTHS), 1)
        centred = span.shifted((area.width - span.width) / 2, 0)
        c.rule_across(centred if c.chance(0.15) else c.mirrored(span, area), y, HAIRLINE * 1.2)
    return area.above(y - gap * 0.7)


def commentary(c: Compositor, area: Box) -> Box:
    """Sets an editor's comments on the text above. They are main text, though their type is small."""
    if not c.leaf.commentary:
        return area
    small = _small(c)
    box = area.part(0, 1 - c.between(_COMMENTARY_DEPTH), 1, 1)
    columns = small.columns(box, 2 if box.width > _ROOM_FOR_TWO_COLUMNS * small.size else 1, small.size)
    separate(small, columns)
    flow = Flow(small, columns)
    spans = flow.running_text(c.between(_COMMENT_LINES))
    indent = 0.0
    while not flow.full:
        flow.paragraph(small.hyphenated(*spans), indent=indent)
        spans = [*_lemma(small, c.randint((1, 1400))), *flow.running_text(c.between(_COMMENT_LINES))]
        indent = small.size
    return area.above(box.top - c.size * c.between((0.5, 1.4)))


def _small(c: Compositor) -> Compositor:
    return c.sized(c.size * c.jitter(c.leaf.type.footnote_size, _SPREAD))


def _foot_of(c: Compositor, area: Box, lines: int) -> Box:
    return area.below(area.bottom - c.size * (OTHER_LINE_DISTANCE * lines + 0.05))


def _notes(c: Compositor, area: Box, most_lines: int) -> Box:
    """Sets notes that fill the foot of an area. Returns the room that they take."""
    is_wide = area.width > _ROOM_FOR_TWO_COLUMNS * c.size
    across = 2 if is_wide and c.chance(0.6 if c.leaf.columns > 1 else _TWO_COLUMNS_CHANCE) else 1
    longest = 12 if c.chance(_LONG_CHANCE) else 4
    count = c.randint((1, c.leaf.most_footnotes)) * across
    lengths = [1 if c.chance(_CITATION_CHANCE) else c.randint((1, longest)) for _ in range(count)]
    box = _foot_of(c, area, min(sum(lengths) // across, most_lines))
    flow = Flow(c, c.columns(box, across, c.size))
    marks = _marks(c, count)
    indent = c.size * c.pick(_INDENTS)
    carried_over = lengths[0] > 1 and c.chance(_CARRIED_OVER_CHANCE)
    for index, lines in enumerate(lengths):
        is_marked = not c.verbatim and (index or not carried_over)
        mark = f"{marks[index % len(marks)]} " if is_marked else ""
        cited = [(c.capitalised_text(c.pick(["reference", "caption"])), c.style())]
        spans = cited if lines == 1 else flow.running_text(lines - 0.9)
        flow.paragraph(c.hyphenated((mark, c.style()), *spans), "footnote", indent=indent * bool(is_marked))
    return box


def _marks(c: Compositor, count: int) -> Sequence[str]:
    """What begins each note. They start again if they run out."""
    if c.language.script == LATIN and c.chance(_SIGNS_CHANCE):
        return c.pick(_SIGNS)
    is_lettered = c.language.script == LATIN and c.chance(_LETTERS_CHANCE)
    counted = ascii_lowercase if is_lettered else [c.language.number(n + 1) for n in range(count)]
    return list(map(c.pick(_MARK_FORMS).format, counted))


def _apparatus(c: Compositor, area: Box, most_lines: int) -> Box:
    """Sets variant readings as one paragraph at the foot of an area. Returns the room that it takes."""
    lines = min(c.randint(_APPARATUS_LINES), most_lines)
    box = _foot_of(c, area, lines)
    between = " " * c.pick([1, 3, 5])
    verse = c.randint((1, 1400))
    spans = list[Span]()
    for _ in range(1 + int(lines * box.width / (_READING * c.size))):
        verse += c.randint((1, 4))
        siglum = "" if c.verbatim else f" {c.text('letter')}"  # the manuscript that has this reading
        spans += [*_lemma(c, verse), (f"{c.text('phrase')}{siglum}{between}", c.style())]
    Flow(c, [box]).paragraph(c.hyphenated(*spans), "footnote", indent=c.pick([0, c.size]))
    return box


def _lemma(c: Compositor, verse: int) -> list[Span]:
    """The number of a verse, and the word in it that a note is about."""
    number = c.language.number(verse)
    word = c.text("word")
    if not c.verbatim:
        number, word = f"{number}.", f"{word}]"
    return [(f"{number} ", c.style(c.case.bold)), (f"{word} ", c.style(c.case.contrast))]
