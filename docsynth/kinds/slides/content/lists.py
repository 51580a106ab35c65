"""Nested lists. Every line of an item is a `bullet`, and its marker stands outside the line."""

from dataclasses import replace
from itertools import pairwise

from docsynth.assets.text.unicode import HAN
from docsynth.colour import BLACK, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.content.code import add_code
from docsynth.kinds.slides.content.formulas import add_formula
from docsynth.kinds.slides.content.markers import Level, list_levels
from docsynth.kinds.slides.content.wording import emphasised, some_words
from docsynth.layout.elements import Shape, TextLine
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import hang_marker, shift

_WORDS_AN_EM = 0.8  # at most: writers keep an item to two or three lines
_LENGTH_SPREAD = 0.4  # of the logarithm
_FIRST_INDENT_CHANCE = 0.6
_DEEPER_CHANCE = 0.25
_OUTDENT_CHANCE = 0.38

_ROOMY_ITEM = 2.3  # ems of height
_SHORTEST_LINE = 17  # ems
_UNDER_TITLE = 0.88  # the largest type, against the title's
_MOST_SPREAD = (0.4, 2.2)  # ems added between items
_WIDE_STOP = "。"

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
    """Sets as many items as fit, with any lead-ins, code and formulas. Returns the list's bottom."""
    decision = c.slide.list
    body = c.slide.body
    count = items or decision.items
    fills = decision.fills and items is None
    if fills:
        roomy = min(
            box.height / (count * _ROOMY_ITEM), box.width / _SHORTEST_LINE, c.slide.title.size * _UNDER_TITLE
        )
        c = replace(c, size=max(c.size, roomy))
    levels = list_levels(c)
    indent = c.size * c.pick(_LEAD_IN_INDENTS) if decision.lead_ins else 0
    lead_colour = c.pick([None, None, c.theme.readable(c.theme.accent)])
    lead_style = c.style(colour=lead_colour, bold=c.chance(_BOLD_LEAD_IN_CHANCE))
    full_stops = c.chance(decision.full_stops)
    displays = decision.snippets or decision.formulas
    length = min(decision.words, _WORDS_AN_EM * box.width / c.size)

    lines: list[TextLine] = []
    waiting: list[TextLine] = []  # a lead-in, which is shown only once an item follows it
    numbers = [0] * len(levels)
    depth = 0
    bottom = box.top

    def below(size: float) -> Box:
        spacing = size * (body.leading - LINE + body.spacing) if bottom > box.top else 0
        return box.below(bottom + spacing)

    for index in range(count):
        if decision.lead_ins and (not index or (numbers[0] > 1 and c.chance(_ANOTHER_LEAD_IN_CHANCE))):
            lead_in = c.wrap([(_lead_in(c), lead_style)], below(c.size * 1.5).trim(bottom=c.size * 1.5))
            if lead_in.complete:
                waiting = lead_in.lines
                bottom = lead_in.bottom
                depth = 0
                numbers = [0] * len(levels)
        level = levels[depth]
        numbers[depth:] = [numbers[depth] + 1] + [0] * (len(levels) - depth - 1)
        room = below(level.style.size * (0.6 if depth else 1)).trim(left=indent + level.text_left)
        item = c.wrap(emphasised(c, _item(c, length, full_stops), level.style), room, label="bullet")
        marker = level.marker(numbers[depth])
        last_chance = not lines and index + 1 == count  # half an item is better than an empty list
        if not item.lines or marker is None or not (item.complete or last_chance):
            if lines and room.height < 2.5 * level.style.size:
                break
            numbers[depth] -= 1
            continue
        hang_marker(item, marker, indent + level.text_left)
        if decision.hanging == "typed":  # the marker is part of the text, so wrapped lines start under it
            hang = level.text_left - level.left
            shift(item.lines[1:], hang if item.right_to_left else -hang, 0)
        lines += waiting + item.lines
        waiting = []
        bottom = item.bottom
        if box.bottom - bottom > 3 * c.size and c.chance(_SNIPPET_CHANCE) and displays:
            _add_items(c, lines, levels)
            lines = []
            snippet = room.below(bottom + c.size * 0.3).trim(left=c.size * c.rng.random())
            if decision.snippets:
                bottom = add_code(c, snippet, c.randint(_SNIPPET_LINES))
            else:
                bottom = add_formula(c, snippet)
        depth = _next_depth(c, depth)
    if fills:
        bottom += _spread(lines, box.bottom - bottom, c.size * c.between(_MOST_SPREAD))
    _add_items(c, lines, levels)
    return bottom


def _spread(lines: list[TextLine], spare: float, most: float) -> float:
    """Parts the items to take up most of the spare height, and returns how far the last one moved."""
    starts = [
        index
        for index, (before, line) in enumerate(pairwise(lines), 1)
        if line.marker or line.label != before.label
    ]
    step = min(max(spare, 0) / (len(starts) + 1), most)
    for start in starts:
        shift(lines[start:], 0, step)
    return step * len(starts)


def _add_items(c: Composer, lines: list[TextLine], levels: list[Level]) -> None:
    """Puts lines on the slide as a list, with the balls that its numbers stand on."""
    balls = {level.marker_style: level for level in levels if level.ball}
    for line in lines:
        if line.marker and (level := balls.get(line.marker.style)):
            c.draw(level.ball_under(line, line.marker), level.ball)
    c.add("list", lines)


def _lead_in(c: Composer) -> str:
    text = " ".join(some_words(c, c.pick(_LEAD_IN_WORDS))).rstrip(f".{_WIDE_STOP}") + c.pick(_LEAD_IN_ENDS)
    return text.replace("?:", "?").replace("!:", "!")


def _item(c: Composer, length: float, full_stop: bool) -> list[str]:
    *words, last = some_words(c, max(1, round(length * c.rng.lognormvariate(0, _LENGTH_SPREAD))))
    if not c.verbatim:
        last = last.rstrip(f".{_WIDE_STOP}") or last
        if full_stop and last[-1] not in ".?!؟？！":
            last += _WIDE_STOP if c.language.script == HAN else "."
    return [*words, last]


def _next_depth(c: Composer, depth: int) -> int:
    lot = c.rng.random()
    if depth + 1 < c.slide.list.depth and lot < (_DEEPER_CHANCE if depth else _FIRST_INDENT_CHANCE):
        return depth + 1
    if depth and lot > 1 - _OUTDENT_CHANCE:
        return c.rng.randrange(depth)
    return depth


def add_blocks(c: Composer, box: Box) -> float:
    """Panels with a heading bar, as Beamer sets theorems and examples; each holds a list or a sentence."""
    top = box.top
    radius = c.pick(_BLOCK_RADII)
    bottom = box.top
    for index in range(c.randint(_BLOCKS)):
        bar = Box(box.left, top, box.right, top + c.size * _BLOCK_BAR)
        if box.bottom - bar.bottom < c.size * _BLOCK_LEAST:
            break
        colour = mix(c.theme.accents[index], BLACK, 0.3) if index else c.theme.structure
        panel = len(c.layout.ground)
        head = c.on(colour)
        inside = c.on(c.theme.tint(colour, 0.13))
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
