"""Nested lists. Every line of an item is a `bullet`, and its marker stands outside the line."""

from dataclasses import dataclass, replace
from random import Random
from string import ascii_lowercase

from docsynth.colour import mix
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.content.code import add_code
from docsynth.kinds.slides.content.paragraphs import emphasised, some_words
from docsynth.kinds.slides.decisions import Marker
from docsynth.kinds.slides.furniture import structure_colour
from docsynth.layout.elements import Run, Shape, Style, TextLine
from docsynth.layout.numerals import roman
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import hang_marker, make_run, shift

_SMALL, _DASHES = "•◦▪▫‣", "–-—"  # by the size of their ink; all other symbols are large


@dataclass(frozen=True, slots=True)
class _Level:
    style: Style
    marker_style: Style
    kind: Marker
    pattern: str
    """The symbol, or the punctuation round `{}`."""
    upper: bool
    left: float
    """Where the marker starts, from the list's edge."""
    text_left: float
    lift: float
    """The height of a symbol's middle, in x-heights."""

    def marker(self, number: int) -> Run | None:
        """Placed from the start of the item's text."""
        count = {
            "symbol": "",
            "number": str(number),
            "letter": ascii_lowercase[(number - 1) % 26],
            "roman": roman(number),
        }[self.kind]
        style = self.marker_style
        run = make_run(self.pattern.format(count.upper() if self.upper else count), style)
        if run is None:
            return None
        run.x = min(self.left - self.text_left, -run.width - 0.04 * self.style.size)
        if self.kind == "symbol" and (ink := style.face.ink_box(self.pattern)):
            middle = self.style.face.x_height * self.lift * self.style.size
            run.x, run.y = (
                self.left - self.text_left - ink[0] * style.size,
                -middle - (ink[1] + ink[3]) / 2 * style.size,
            )
        return run


def _levels(c: Composer) -> list[_Level]:
    decision, rng, levels, left = c.slide.list, c.rng, [], 0.0
    shrink, alike, inner_indent = rng.uniform(0.8, 1), c.chance(0.45), rng.uniform(0, 1.2)
    symbol, lift = _symbol(c), rng.triangular(0.4, 1.05, 0.55)
    for depth in range(decision.depth):
        style = c.style(c.size * shrink**depth, bold=not depth and decision.depth > 1 and c.chance(0.15))
        colour = c.theme.readable(c.theme.accent) if decision.coloured else style.colour
        kind, upper = decision.inner_marker if depth else decision.marker, c.chance(0.4)
        pattern = rng.choice(["{}."] * 6 + ["{})", "{})", "({})"])
        marker_style = replace(style, colour=colour)
        sample = {"number": "8" * len(str(decision.items)), "letter": "d", "roman": "iii"}.get(kind, "")
        widest = make_run(pattern.format(sample.upper() if upper else sample), marker_style)
        if kind == "symbol" or widest is None:
            kind, pattern = "symbol", symbol if alike or not depth else _symbol(c)
            width = style.size * (rng.uniform(0.2, 0.4) if pattern in _SMALL else rng.uniform(0.4, 0.66))
            width = style.size * (0.3 + 0.25 * "-–—".index(pattern)) if pattern in _DASHES else width
            face = c.assets.fonts.symbol(pattern)
            ink = face.ink_box(pattern) or (0, 0, 1, 1)
            marker_style = Style(face, width / max(ink[2] - ink[0], ink[3] - ink[1]), colour)
        else:
            width = widest.width
        text_left = left + width + decision.gap * 0.9 * style.size
        levels.append(_Level(style, marker_style, kind, pattern, upper, left, text_left, lift))
        left = text_left + inner_indent * style.size
    return levels


def _symbol(c: Composer) -> str:
    bullets = c.assets.fonts.bullets
    if c.slide.list.any_symbol:
        return c.rng.choice(bullets)
    return c.rng.choice("►▶●●•" if c.slide.theme.style == "beamer" else "••••••••–●■▪○-")


def add_list(c: Composer, box: Box, items: int | None = None) -> float:
    decision, body, rng = c.slide.list, c.slide.body, c.rng
    levels, lines = _levels(replace(c, rng=Random(c.list_seed))), list[TextLine]()
    numbers, depth, bottom = [0] * len(levels), 0, box.top
    indent = c.size * rng.choice([0, 0, 0.8, 1.5]) * decision.lead_ins
    lead_style = c.style(
        colour=rng.choice([None, None, c.theme.readable(c.theme.accent)]), bold=c.chance(0.4)
    )
    stop = c.chance(0.2)
    length = min(decision.words, 0.8 * box.width / c.size)  # writers keep an item to two or three lines
    waiting: list[TextLine] = []  # a lead-in, which is shown only once an item follows it

    def below(size: float) -> Box:
        return box.below(bottom + (size * (body.leading - LINE + body.spacing) if bottom > box.top else 0))

    for index in range(count := items or decision.items):
        if decision.lead_ins and (not index or (numbers[0] > 1 and c.chance(0.3))):
            text = " ".join(some_words(c, rng.choice([2, 5, 5, 12]))).rstrip(".") + rng.choice([":", ":", ""])
            text = text.replace("?:", "?").replace("!:", "!")
            lead_in = c.wrap([(text, lead_style)], below(c.size * 1.5).trim(bottom=c.size * 1.5))
            if lead_in.complete:
                waiting = lead_in.lines
                bottom, depth, numbers = lead_in.bottom, 0, [0] * len(levels)
        level = levels[depth]
        numbers[depth:] = [numbers[depth] + 1] + [0] * (len(levels) - depth - 1)
        words = some_words(c, max(1, round(length * rng.lognormvariate(0, 0.4))))
        if not c.assets.corpus:
            words[-1] = words[-1].rstrip(".") + "." * (stop and words[-1][-1] not in "?!") or words[-1]
        room = below(level.style.size * (0.6 if depth else 1)).trim(left=indent + level.text_left)
        item = c.wrap(emphasised(c, words, level.style), room, label="bullet")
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
        if decision.snippets and c.chance(0.45) and box.bottom - bottom > 3 * c.size:
            c.add("list", lines)
            snippet = box.below(bottom + c.size * 0.3).trim(
                left=indent + level.text_left + c.size * rng.random()
            )
            lines, bottom = [], add_code(c, snippet, rng.randint(1, 3))
        step = rng.random()
        deeper = depth + 1 < len(levels) and step < (0.6 if depth == 0 else 0.25)
        depth = depth + 1 if deeper else rng.randrange(depth) if depth and step > 0.62 else depth
    c.add("list", lines)
    return bottom


def numbered_item(c: Composer, box: Box, number: int) -> list[TextLine]:
    """One item on its own in a shape, centred on its height."""
    style = c.style()
    marker = make_run(f"{number}.", style)
    if marker is None:
        return []
    marker.x = -marker.width - 0.3 * style.size
    item = c.wrap([(c.say("phrase"), style)], box.trim(left=-marker.x), anchor=0.5, label="bullet")
    if item.lines:
        hang_marker(item, marker, -marker.x)
    return item.lines


def add_blocks(c: Composer, box: Box) -> float:
    """Panels with a heading bar, as Beamer sets theorems and examples; each holds a list or a sentence."""
    top, radius, bottom = box.top, c.rng.choice([0, 1.2]), box.top
    for index in range(c.rng.randint(1, 3)):
        bar = Box(box.left, top, box.right, top + c.size * 1.55)
        if box.bottom - bar.bottom < c.size * 2.6:
            break
        colour = mix(c.theme.accents[index], (0, 0, 0), 0.3) if index else structure_colour(c)
        panel, head, inside = len(c.layout.ground), c.on(colour), c.on(c.theme.tint(colour, 0.13))
        c.draw(rounded(bar, radius), colour)
        c.add("heading", head.fit(c.say("heading"), head.style(), bar.inset(1.5, 0), "left"))
        room = box.below(bar.bottom).inset(1.5, 1.2)
        if c.chance(0.5):
            bottom = add_list(inside, room, c.rng.randint(2, 3))
        else:
            text = inside.wrap(emphasised(inside, some_words(c, 14), inside.style()), room)
            c.add("paragraph", text.lines)
            bottom = text.bottom
        bottom += 1.2
        c.layout.ground.insert(panel, Shape(rounded(bar.above(bottom), radius), inside.theme.ground))
        top = bottom + c.size * 0.8
    return bottom
