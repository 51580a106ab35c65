"""Nested lists. Every line of an item is a `bullet`, and its marker stands outside the line."""

from docsynth.colour import BLACK, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.content.code import add_code
from docsynth.kinds.slides.content.markers import list_levels
from docsynth.kinds.slides.content.wording import emphasised, some_words
from docsynth.layout.elements import Shape, TextLine
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import hang_marker, make_run, shift

_WORDS_AN_EM = 0.8  # at most: writers keep an item to two or three lines
_LENGTH_SPREAD = 0.4  # of the logarithm
_FIRST_INDENT_CHANCE = 0.6
_DEEPER_CHANCE = 0.25
_OUTDENT_CHANCE = 0.38

_LEAD_IN_WORDS = weighted({2: 1, 5: 2, 12: 1})
_LEAD_IN_ENDS = weighted({":": 2, "": 1})
_LEAD_IN_INDENTS = weighted({0: 2, 0.8: 1, 1.5: 1})  # of the items, in ems
_BOLD_LEAD_IN_CHANCE = 0.4
_ANOTHER_LEAD_IN_CHANCE = 0.3
_SNIPPET_CHANCE = 0.45  # after each item
_SNIPPET_LINES = (1, 3)

_BLOCKS = (1, 3)
_BLOCK_RADII = (0, 1.2)
_BLOCK_BAR = 1.55  # ems
_BLOCK_LEAST = 2.6  # ems
_BLOCK_GAP = 0.8  # ems
_BLOCK_LIST_CHANCE = 0.5
_BLOCK_ITEMS = (2, 3)
_BLOCK_WORDS = 14


def add_list(c: Composer, box: Box, items: int | None = None) -> float:
    decision, body = c.slide.list, c.slide.body
    levels, lines = list_levels(c), list[TextLine]()
    numbers, depth, bottom = [0] * len(levels), 0, box.top
    indent = c.size * c.pick(_LEAD_IN_INDENTS) * decision.lead_ins
    lead_colour = c.pick([None, None, c.theme.readable(c.theme.accent)])
    lead_style = c.style(colour=lead_colour, bold=c.chance(_BOLD_LEAD_IN_CHANCE))
    stop, length = c.chance(decision.full_stops), min(decision.words, _WORDS_AN_EM * box.width / c.size)
    waiting: list[TextLine] = []  # a lead-in, which is shown only once an item follows it

    def below(size: float) -> Box:
        return box.below(bottom + (size * (body.leading - LINE + body.spacing) if bottom > box.top else 0))

    for index in range(count := items or decision.items):
        if decision.lead_ins and (not index or (numbers[0] > 1 and c.chance(_ANOTHER_LEAD_IN_CHANCE))):
            lead_in = c.wrap([(_lead_in(c), lead_style)], below(c.size * 1.5).trim(bottom=c.size * 1.5))
            if lead_in.complete:
                waiting = lead_in.lines
                bottom, depth, numbers = lead_in.bottom, 0, [0] * len(levels)
        level = levels[depth]
        numbers[depth:] = [numbers[depth] + 1] + [0] * (len(levels) - depth - 1)
        room = below(level.style.size * (0.6 if depth else 1)).trim(left=indent + level.text_left)
        item = c.wrap(emphasised(c, _item(c, length, stop), level.style), room, label="bullet")
        marker = level.marker(numbers[depth])
        if not item.lines or marker is None or (not item.complete and (lines or index + 1 < count)):
            if lines and room.height < 2.5 * level.style.size:
                break
            numbers[depth] -= 1
            continue
        hang_marker(item, marker, indent + level.text_left)
        if decision.hanging == "typed":  # the marker is part of the text, so wrapped lines start under it
            shift(item.lines[1:], (level.left - level.text_left) * (-1 if item.right_to_left else 1), 0)
        lines += waiting + item.lines
        waiting, bottom = [], item.bottom
        if decision.snippets and c.chance(_SNIPPET_CHANCE) and box.bottom - bottom > 3 * c.size:
            c.add("list", lines)
            snippet = room.below(bottom + c.size * 0.3).trim(left=c.size * c.rng.random())
            lines, bottom = [], add_code(c, snippet, c.randint(_SNIPPET_LINES))
        depth = _next_depth(c, depth)
    c.add("list", lines)
    return bottom


def _lead_in(c: Composer) -> str:
    text = " ".join(some_words(c, c.pick(_LEAD_IN_WORDS))).rstrip(".") + c.pick(_LEAD_IN_ENDS)
    return text.replace("?:", "?").replace("!:", "!")


def _item(c: Composer, length: float, stop: bool) -> list[str]:
    *words, last = some_words(c, max(1, round(length * c.rng.lognormvariate(0, _LENGTH_SPREAD))))
    if not c.verbatim:
        last = last.rstrip(".") + "." * (stop and last[-1] not in "?!") or last
    return [*words, last]


def _next_depth(c: Composer, depth: int) -> int:
    lot = c.rng.random()
    if depth + 1 < c.slide.list.depth and lot < (_DEEPER_CHANCE if depth else _FIRST_INDENT_CHANCE):
        return depth + 1
    return c.rng.randrange(depth) if depth and lot > 1 - _OUTDENT_CHANCE else depth


def numbered_item(c: Composer, box: Box, number: int) -> list[TextLine]:
    """One item on its own in a shape, centred on its height."""
    style = c.style()
    marker = make_run(f"{number}.", style)
    if marker is None:
        return []
    marker.x = -marker.width - 0.3 * style.size
    item = c.wrap(
        [(c.capitalised_text("phrase"), style)], box.trim(left=-marker.x), anchor=0.5, label="bullet"
    )
    if item.lines:
        hang_marker(item, marker, -marker.x)
    return item.lines


def add_blocks(c: Composer, box: Box) -> float:
    """Panels with a heading bar, as Beamer sets theorems and examples; each holds a list or a sentence."""
    top, radius, bottom = box.top, c.pick(_BLOCK_RADII), box.top
    for index in range(c.randint(_BLOCKS)):
        bar = Box(box.left, top, box.right, top + c.size * _BLOCK_BAR)
        if box.bottom - bar.bottom < c.size * _BLOCK_LEAST:
            break
        colour = mix(c.theme.accents[index], BLACK, 0.3) if index else c.theme.structure
        panel, head, inside = len(c.layout.ground), c.on(colour), c.on(c.theme.tint(colour, 0.13))
        c.draw(rounded(bar, radius), colour)
        c.add("heading", head.fit(c.capitalised_text("heading"), head.style(), bar.inset(1.5, 0), "left"))
        room = box.below(bar.bottom).inset(1.5, 1.2)
        if c.chance(_BLOCK_LIST_CHANCE):
            bottom = add_list(inside, room, c.randint(_BLOCK_ITEMS))
        else:
            text = inside.wrap(emphasised(inside, some_words(c, _BLOCK_WORDS), inside.style()), room)
            c.add("paragraph", text.lines)
            bottom = text.bottom
        bottom += 1.2
        c.layout.ground.insert(panel, Shape(rounded(bar.above(bottom), radius), inside.theme.ground))
        top = bottom + c.size * _BLOCK_GAP
    return bottom
