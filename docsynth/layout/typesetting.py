"""Breaking styled text into lines. What does not fit is left out, so it is neither drawn nor labelled."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from docsynth.assets.fonts.faces import ink_reach, shape
from docsynth.assets.text.unicode import HAN, script_of
from docsynth.errors import unknown
from docsynth.geometry import Box
from docsynth.layout.elements import UPRIGHT, Axes, Block, Layout, Run, Span, Style, TextLine
from docsynth.layout.itemising import NOT_PLAIN, TOKEN, face_for, itemise, reorder

Align = Literal["start", "left", "centre", "right", "justify"]
"""A paragraph starts at the left, or at the right if it reads from there."""
Hyphenate = Callable[[str], Iterable[tuple[str, str]]]
"""The ways to break a word, longest head first. A head ends with its hyphen."""

ASCENT, DESCENT = 0.85, 0.25
"""The room that a line needs above and below its baseline, in ems."""
_TIGHTEST, _LOOSEST = 0.7, 6.0  # the range of a justified word space, in natural ones
_WIDEST_JOINT = 0.3  # ems between the characters of a justified line of Chinese or Japanese
_WIDEST_SEAM = 0.05  # and between words of Thai and its like, where more would read as a space
_LEAST_HEAD = 1.2  # ems of room that are worth breaking a word for
_SLACK = 1e-6  # for rounding, where a box was made to fit its text
_MIRRORED = str.maketrans("()", ")(")
_ANCHOR = {"start": 0.0, "left": 0.0, "justify": 0.0, "centre": 0.5, "right": 1.0}


def make_run(text: str, style: Style, gap: float = 0.0) -> Run | None:
    shaped = shape(style.face, text, style.tracking, style.ligatures)
    if shaped is None and style.face.fallbacks and (face := face_for(style.face, text)):
        style, shaped = replace(style, face=face), shape(face, text, style.tracking, style.ligatures)
    return shaped and Run(shaped, style, shaped.advance * style.size, gap, 0.0, -style.rise * style.size)


class Galley:
    """A paragraph's words, waiting to be taken a line at a time, each line to a measure of its own."""

    def __init__(self, spans: Iterable[Span], hyphenate: Hyphenate | None = None) -> None:
        self.runs: deque[Run] = deque()
        self.skipped = 0
        """Words that no font can draw."""
        self.too_wide = 0
        """Words that were left out because they are longer than a whole line."""
        self.right_to_left = False
        self._hyphenate = hyphenate
        spans = list(spans)
        self.plain = self._set_plainly(spans)
        """Whether every word is one run that reads rightwards."""
        if not self.plain:
            runs, self.skipped, self.right_to_left = itemise(spans)
            self.runs = deque(runs)

    def _set_plainly(self, spans: list[Span]) -> bool:
        """The quick way: a run for each word. False if the text needs more than that."""
        owed = 0.0  # space that came after the last run
        for text, style in spans:
            if not text.isascii() and NOT_PLAIN.search(text):
                return False
            face, size, tracking, ligatures = style.face, style.size, style.tracking, style.ligatures
            space, y = (face.space + 2 * tracking) * size, -style.rise * size
            for spaces, word in TOKEN.findall(text):
                shaped = shape(face, word, tracking, ligatures)
                if shaped is None:
                    if face.fallbacks:
                        return False
                    self.skipped += 1
                    owed = owed or (0.0 if spaces else space * bool(self.runs))
                    continue
                self.runs.append(
                    Run(shaped, style, shaped.advance * size, owed + space * len(spaces), 0.0, y)
                )
                owed = 0.0
            owed += space * (len(text) - len(text.rstrip()))
        return True

    def __bool__(self) -> bool:
        return bool(self.runs)

    @property
    def width(self) -> float:
        """Of what is left, set on one line."""
        return sum(run.gap + run.width for run in self.runs) - (self.runs[0].gap if self.runs else 0)

    def take(self, left: float, right: float, y: float, align: Align, label: str) -> TextLine | None:
        """The next line, or None once the words have run out."""
        if align not in _ANCHOR:
            raise unknown("alignment", align, _ANCHOR)
        measure = right - left
        runs = self._fill(measure, _TIGHTEST if align == "justify" else 1.0)
        if not runs:
            return None
        runs[0].gap = 0.0
        spaces = sum([run.gap for run in runs])
        spare = measure - spaces - sum([run.width for run in runs])
        stretch = 1.0
        if align == "justify" and (self.runs or spare < 0):
            if not self.plain and spare > 0:
                spare -= _spread(runs, spare)
            if spaces:
                stretch = min(1 + spare / spaces, _LOOSEST)
        x = 0.0
        for run in runs:
            run.x = x = x + run.gap * stretch
            x += run.width
        if not self.plain:
            reorder(runs, stretch)
        anchor = 1.0 if self.right_to_left and align in ("start", "justify") else _ANCHOR[align]
        return TextLine(label, runs, left + (measure - x) * anchor, y)

    def _fill(self, measure: float, squeeze: float) -> list[Run]:
        waiting, used = self.runs, 0.0
        taken: list[Run] = []
        while waiting:
            word = [waiting.popleft()]
            width = word[0].width
            while waiting and not waiting[0].gap and not waiting[0].loose:
                word.append(waiting.popleft())
                width += word[-1].width
            start = used + word[0].gap * squeeze if taken else 0.0
            if start + width <= measure:
                taken += word
                used = start + width
            elif len(word) == 1 and (head := self._break(word[0], measure - start)):
                return [*taken, head]
            elif taken:
                waiting.extendleft(reversed(word))
                break
            else:
                self.too_wide += 1
        return taken

    def _break(self, run: Run, room: float) -> Run | None:
        """The head of a word that fits the room; its tail goes back to wait."""
        if self._hyphenate is None or room < _LEAST_HEAD * run.style.size or any(run.levels):
            return None
        for head_text, tail_text in self._hyphenate(run.shaped.text):
            head = make_run(head_text, run.style, run.gap)
            if head and head.width <= room and (tail := make_run(tail_text, run.style, run.gap)):
                self.runs.appendleft(tail)
                return head
        return None


def _spread(runs: list[Run], spare: float) -> float:
    """Justify by parting words that have no space between them. Returns the room that this took."""
    before_joints = [run for run, following in pairwise(runs) if following.loose]
    if not before_joints:
        return 0.0
    places = len(before_joints) + sum(bool(run.gap) for run in runs)
    han = any(script_of(run.shaped.text) == HAN for run in runs)
    extra = min(spare / places, (_WIDEST_JOINT if han else _WIDEST_SEAM) * runs[0].style.size)
    for run in before_joints:
        run.width += extra
    return extra * len(before_joints)


@dataclass(slots=True)
class Paragraph:
    lines: list[TextLine]
    bottom: float
    """Where the next thing may start."""
    complete: bool
    """Whether the box had room for every word."""
    right_to_left: bool = False


def set_paragraph(
    layout: Layout,
    spans: Sequence[Span],
    box: Box,
    label: str = "text",
    align: Align = "start",
    leading: float = 1.2,
    anchor: float = 0.0,
) -> Paragraph:
    """Wrap text in a box: at its top, or lower by this share of the spare height.

    The lines are not yet on the page; the layout only counts the words that no font could draw.
    """
    galley = Galley(spans)
    layout.skipped_words += galley.skipped
    layout.asked += spans
    size = max((style.size for _, style in spans), default=0.0)
    lines: list[TextLine] = []
    y, bottom, complete = box.top + ASCENT * size, box.top, True
    while y + DESCENT * size <= box.bottom + _SLACK and (
        line := galley.take(box.left, box.right, y, align, label)
    ):
        taller, deeper = (0.0, 0.0) if galley.plain else _overhang(line, size)
        line.y = y = y + taller
        if not (complete := y + deeper + DESCENT * size <= box.bottom + _SLACK):
            break
        lines.append(line)
        bottom, y = y + deeper + DESCENT * size, y + deeper + leading * size
    drop = (box.bottom - bottom) * anchor if lines else 0.0
    shift(lines, 0, drop)
    return Paragraph(
        lines, bottom + drop, complete and not galley and not galley.too_wide, galley.right_to_left
    )


def add_text(
    layout: Layout,
    label: str,
    text: str,
    style: Style,
    box: Box,
    align: Align = "start",
    leading: float = 1.2,
) -> float:
    """Wrap text in a box and put it on the page, as a region whose lines share its label.

    A newline starts a new line. Returns the bottom, where the next thing may start.
    """
    block, bottom, top = Block(label), box.top, box.top
    height = (ASCENT + DESCENT) * style.size
    for part in text.splitlines():
        paragraph = set_paragraph(layout, [(part, style)], box.below(top), label, align, leading)
        block.lines += paragraph.lines
        bottom = max(paragraph.bottom, top + height)  # a blank line takes room too
        top = bottom - height + leading * style.size
    layout.blocks.append(block)
    return bottom


def _overhang(line: TextLine, size: float) -> tuple[float, float]:
    """The room that a line needs above and below beyond what Latin letters do, as Arabic may."""
    reaches = [(ink_reach(run.style.face, run.shaped), run.style.size) for run in line.runs]
    rise, drop = (max(reach[side] * own for reach, own in reaches) for side in (0, 1))
    return max(rise - ASCENT * size, 0.0), max(drop - DESCENT * size, 0.0)


def hang_marker(item: Paragraph, marker: Run, indent: float) -> None:
    """Give a list item its marker. Both are placed for text that reads rightwards from this indent."""
    first = item.lines[0]
    if item.right_to_left:
        shift(item.lines, -indent, 0)
        text = marker.shaped.text  # "12." reads ".12" from the left, and "a)" reads "(a"
        visual = "".join(reversed(re.split(r"(\w+)", text))).translate(_MIRRORED)
        if turned := make_run(visual, marker.style):
            marker.shaped = turned.shaped._replace(text=text)
        marker.x = first.right - first.x - marker.x - marker.width
    first.marker = marker


def shift(lines: Iterable[TextLine], across: float, down: float) -> None:
    for line in lines:
        line.x += across
        line.y += down


def extent(lines: Sequence[TextLine]) -> Box:
    """The room that upright lines take."""
    return Box.union((ln.left, ln.y - ASCENT * ln.size, ln.right, ln.y + DESCENT * ln.size) for ln in lines)


def turn(lines: Iterable[TextLine], axes: Axes, x: float, y: float) -> None:
    """Turn upright lines about a point."""
    for line in lines:
        across, down = line.x - x, line.y - y
        line.x, line.y = x + across * axes[0] + down * axes[2], y + across * axes[1] + down * axes[3]
        line.axes = axes


def split_at_gaps(line: TextLine, ems: float) -> list[TextLine]:
    """The line, in several wherever two words stand further apart than this."""
    runs = line.runs
    cuts = [
        i
        for i in range(1, len(runs))
        if runs[i].x - runs[i - 1].x - runs[i - 1].width > ems * runs[i].style.size
    ]
    if not cuts or any(run.levels[1] for run in runs):
        return [line]
    return [
        replace(line, runs=runs[start:end], marker=None if start else line.marker)
        for start, end in zip([0, *cuts], [*cuts, len(runs)], strict=True)
    ]


def fit_glyph(character: str, style: Style, box: Box, axes: Axes = UPRIGHT) -> TextLine | None:
    """One character as decoration, as large as the box allows and centred in it by its ink."""
    ink = style.face.ink_box(character)
    if ink is None:
        return None
    left, top, right, bottom = ink
    room = (box.width, box.height) if axes[0] else (box.height, box.width)
    size = min(room[0] / (right - left), room[1] / (bottom - top))
    run = make_run(character, replace(style, size=size)) if size > 0 else None
    if run is None:
        return None
    x, y = box.centre
    line = TextLine("", [run], x - (left + right) / 2 * size, y - (top + bottom) / 2 * size)
    turn([line], axes, x, y)
    return line
