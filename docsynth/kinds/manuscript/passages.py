"""What documents put down their columns: paragraphs, single lines, headings and dividers."""

from dataclasses import replace

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.handwriting import strokes
from docsynth.kinds.historical.flow import Flow, divide
from docsynth.kinds.historical.typecase import rise_and_drop
from docsynth.kinds.manuscript.scribe import Scribe
from docsynth.layout.elements import Block, Span, Style, TextLine
from docsynth.layout.galley import Align, Galley

_LENGTH_SPREAD = 0.6  # of the logarithm of a paragraph's length
_DEEPEST_BLANK_LINE = 3
_SHORTEST_WORD = 5  # on average and with its gap, in the face's x-heights
_LINE_FILLED = 0.9  # on average, by ragged lines
_PAUSE = (2, 4.5)  # in usual word gaps
_STOPS = (".", "?", "!", ":", ";")
_RAISED = (0.6, 0.6)  # the size and the rise of an abbreviation's last letters
_MARKED_WORDS = weighted({0: 5, 0.02: 3, 0.07: 1})  # their share
_LARGE_WORD = 1.35  # sizes; the renderer is quickest with few
_LARGE_CAPITAL = (1.5, 2.6)
_LARGEST_HEADING = 1.9
_TYPED_TRACKINGS = weighted({0: 3, 0.6: 2})  # ems; a typist can only add whole spaces
_HEADING_ALIGNS: tuple[Align, ...] = weighted({"centre": 2, "start": 1})
_SHORT_FOR_SPACING = 16  # letters


class Column(Flow):
    """A flow that a scribe writes down."""

    def __init__(self, s: Scribe, area: Box) -> None:
        super().__init__(s, divide(s, area))
        self.s = s
        self.area = area

    def skip(self, lines: tuple[float, float]) -> None:
        """Leaves between so many lines blank, or fewer if they are far apart."""
        self.y += min(self.s.pitch, _DEEPEST_BLANK_LINE) * self.s.between(lines)

    def end(self, reserved: float = 0) -> float:
        """Where the text stops in the last column, with so many lines left for what closes it."""
        document = self.s.page.document
        if not document.closes:
            return self.area.bottom + self.s.pitch
        lowest = self.area.bottom - reserved * self.s.pitch
        return min(self.area.top + self.area.height * document.filled, lowest)

    def before(self, y: float) -> bool:
        """Whether there is room for a line above this height, or in a later column."""
        return not self.full and (not self.last_column or self.y + self.s.pitch < y)

    def prose(self, end: float, lead: Span | None = None, indent: float | None = None) -> None:
        """Writes a paragraph, which stops at about `end`. `lead` is a run-in heading."""
        s = self.s
        decision = s.page.paragraph
        lines = decision.lines * s.rng.lognormvariate(0, _LENGTH_SPREAD)
        room = end - self.y if self.last_column else self.area.height
        lines = max(min(lines, room / s.pitch + 0.5), 0.5)
        goes_on = self.y == self.area.top and not s.page.document.opens
        if indent is None:
            indent = 0 if goes_on else min(decision.indent * s.size, self.column.width / 3)
        align: Align = "justify" if s.page.document.justified else "start"
        self.paragraph(running_text(s, lines * self.column.width, lead), align=align, indent=indent)
        self.y += decision.spacing * s.pitch

    def prose_until(self, end: float) -> None:
        """Writes paragraphs down to a height, and at least one."""
        self.prose(end)
        while self.before(end):
            self.prose(end)

    def line(
        self, text: str, align: Align = "start", along: float = 0, style: Style | None = None
    ) -> list[TextLine]:
        """Writes one line, from this fraction of the measure on, for the caller to `add`."""
        s = self.s
        style = style or s.style()
        rise, drop = rise_and_drop(style)
        box = self.room(rise + drop)
        if not box:
            return []
        box = s.trim(box, start=box.width * along)
        self.y += s.pitch + max(0, rise + drop - s.size) * 0.8
        lines = s.one_line(text, style, box.left, box.right, box.top + rise, s.aligned(align))
        self.count(bool(lines))
        return lines

    def heading(self, what: str = "heading", align: Align | None = None) -> None:
        """Writes a heading: larger by hand, in capitals or spaced on a typewriter, and often underlined."""
        s = self.s
        if self.y > self.column.top:
            self.skip((0.2, 1))
        text = s.capitalised_text(what)
        if s.typed:
            text = s.language.upper(text) if s.chance(0.7) else text
            style = s.style(tracking=s.pick(_TYPED_TRACKINGS) if len(text) < _SHORT_FOR_SPACING else 0)
        else:
            style = s.style(scale=s.between((1, _LARGEST_HEADING)))
        lines = self.line(text, s.pick(_HEADING_ALIGNS) if align is None else align, style=style)
        self.add("heading", lines)
        if s.chance(0.65 if s.typed else 0.4):
            for line in lines:
                strokes.underline(s, s.pen, line)
        self.skip((0.1, 1.2 if s.typed else 0.5))

    def divider(self) -> None:
        """Draws a dash between two passages, which is a rule."""
        s = self.s
        if box := self.take(s.pitch):
            box = box.inset(box.width * s.pick([0, s.between((0.25, 0.45))]), 0)
            y = box.centre[1]
            strokes.dash(s, s.pen, s.tilt(box.left, y), s.tilt(box.right, y), s.x_height)
            outline = s.outline(Box(box.left, y, box.right, y).inset(-0.3 * s.x_height))
            s.layout.blocks.append(Block("rule", outline=outline))


def running_text(s: Scribe, length: float, lead: Span | None = None) -> Galley:
    """Sentences that take about this length of line."""
    style = s.style()
    words = s.words(1 + int(length / (_SHORTEST_WORD * style.face.x_height * style.size)))
    spans = _marked(s, words)
    galley = (s.hyphenated if s.page.document.hyphens else s.galley)(*([lead] if lead else []), *spans)
    _pause(s, galley)
    excess = galley.width - length * _LINE_FILLED
    runs = galley.runs
    while excess > 0 and len(runs) > 2:
        run = runs.pop()
        excess -= run.gap + run.width
        while not run.gap and not run.loose and len(runs) > 1:  # the rest of its word goes too
            run = runs.pop()
    return galley


def opening_words(s: Scribe) -> Span:
    """A run-in heading: in capitals on a typewriter, and larger by hand."""
    text = s.capitalised_text("title")
    if s.typed:
        return f"{s.language.upper(text)} ", s.style()
    return f"{text} ", s.style(scale=_LARGE_WORD)


def large_capital(s: Scribe) -> Span | None:
    """A first letter much larger than the rest, in a script that has capitals."""
    letter = s.capitalised_text("word")[:1]
    if s.typed or s.verbatim or not letter.isupper():
        return None
    return letter, s.style(scale=s.between(_LARGE_CAPITAL))


def _marked(s: Scribe, words: list[str]) -> list[Span]:
    """The words, with a few in capitals, larger or abbreviated."""
    plain = s.style()
    share = s.pick(_MARKED_WORDS)
    size, rise = _RAISED
    spans: list[Span] = []
    start = 0
    for at in sorted(s.rng.sample(range(len(words)), int(len(words) * share))):
        word = words[at]
        spans.append((" ".join([*words[start:at], ""]), plain))
        start = at + 1
        if s.typed or s.chance(0.15):
            spans.append((f"{s.language.upper(word)} ", plain))
        elif s.verbatim or s.right_to_left or len(word) < 5 or s.chance(0.4):
            spans.append((f"{word} ", s.style(scale=_LARGE_WORD)))
        else:
            raised = replace(plain, size=plain.size * size, rise=rise * plain.face.x_height / size)
            spans += [(word[:2], plain), (f"{word[-2:]} ", raised)]
    return [*spans, (" ".join(words[start:]), plain)]


def _pause(s: Scribe, galley: Galley) -> None:
    """Widens the gaps after some stops."""
    stopped = False
    for run in galley.runs:
        if stopped and s.chance(s.page.document.pauses):
            run.gap *= s.between(_PAUSE)
        stopped = run.shaped.text.endswith(_STOPS)
