"""Breaking styled text into lines. What does not fit is left out, so it is neither drawn nor labelled."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from docsynth.assets.fonts.shaping import shape
from docsynth.assets.text.unicode import (
    BEYOND_LATIN,
    COMMON,
    HAN,
    LATIN,
    NOT_PLAIN,
    main_script,
    script_of,
    script_tag,
)
from docsynth.errors import unknown
from docsynth.layout.elements import Hand, Run, Span, Style, TextLine, Typewriter
from docsynth.layout.itemising import TOKEN, face_for, itemise, reorder

Align = Literal["start", "left", "centre", "right", "justify"]
"""Where lines stand in their measure. `start` is the left, or the right if the text reads from there."""
Hyphenate = Callable[[str], Iterable[tuple[str, str]]]
"""The ways to break a word, longest head first. A head ends with its hyphen."""

_ANCHOR = {"start": 0.0, "left": 0.0, "justify": 0.0, "centre": 0.5, "right": 1.0}
_TIGHTEST = 0.7  # justified word space, in natural ones
_LOOSEST = 6.0
_WIDEST_JOINT = 0.3  # ems between the characters of a justified line of Chinese or Japanese
_WIDEST_SEAM = 0.05  # and between words of Thai and its like, where more would read as a space
_LEAST_HEAD = 1.2  # ems of room that are worth breaking a word for


def make_run(text: str, style: Style, gap: float = 0.0, language: str = "") -> Run | None:
    """One word as a run, in a fallback face if it needs one. None if no face draws it."""
    shaped = shape(style.face, text, style.tracking, style.ligatures, language)
    if shaped is None and style.face.fallbacks and (face := face_for(style.face, text, language)):
        style = replace(style, face=face)
        shaped = shape(face, text, style.tracking, style.ligatures, language)
    if shaped is None:
        return None
    return Run(shaped, style, shaped.advance * style.size, gap, 0.0, -style.rise * style.size)


class Galley:
    """A paragraph's words, waiting to be taken a line at a time, each line to a measure of its own.

    It is true for as long as it has words left.

    Args:
        spans: The text, as pairs of a string and its `Style`.
        hyphenate: Gives the ways to break a word. With none, words stay unbroken.
        language: The text's BCP 47 tag, for shaping, line breaking and the lines' labels.
        script: The ISO 15924 code of that language's script. A line in another script is tagged with
            its script alone, as every line is if there is no language.
    """

    def __init__(
        self, spans: Iterable[Span], hyphenate: Hyphenate | None = None, language: str = "", script: str = ""
    ) -> None:
        self.runs: deque[Run] = deque()
        self.skipped = 0
        """Words that no font can draw."""
        self.too_wide = 0
        """Words that were left out because they are longer than a line."""
        self.right_to_left = False
        self.hand: Hand | Typewriter | None = None
        """What writes its lines. With none, they are printed."""
        self._has_begun = False
        self._hyphenate = hyphenate
        self._language = language
        self._script = script
        spans = list(spans)
        self._is_latin = all(text.isascii() or not BEYOND_LATIN.search(text) for text, _ in spans)
        self.plain = self._set_plainly(spans)
        """Whether every word is one run that reads rightwards."""
        if not self.plain:
            runs, self.skipped, self.right_to_left = itemise(spans, language)
            self.runs = deque(runs)

    def _set_plainly(self, spans: list[Span]) -> bool:
        """Makes a run of each word, which is quick. False if the text needs more than that."""
        language = self._language
        owed_gap = 0.0  # space that came after the last run
        for text, style in spans:
            if not self._is_latin and NOT_PLAIN.search(text):
                return False
            face = style.face
            size = style.size
            space = style.space
            y = -style.rise * size
            for spaces, word in TOKEN.findall(text):
                shaped = shape(face, word, style.tracking, style.ligatures, language)
                if shaped is None:
                    if face.fallbacks:
                        return False
                    self.skipped += 1
                    if self.runs and not spaces and not owed_gap:
                        owed_gap = space
                    continue
                gap = owed_gap + space * len(spaces)
                self.runs.append(Run(shaped, style, shaped.advance * size, gap, 0.0, y))
                owed_gap = 0.0
            owed_gap += space * (len(text) - len(text.rstrip()))
        return True

    def __bool__(self) -> bool:
        return bool(self.runs)

    @property
    def width(self) -> float:
        """The width of what is left, set on one line."""
        if not self.runs:
            return 0.0
        return sum(run.gap + run.width for run in self.runs) - self.runs[0].gap

    def take(self, left: float, right: float, y: float, align: Align, label: str) -> TextLine | None:
        """The next line, or None once the words have run out.

        Args:
            left: Where its measure starts.
            right: Where its measure ends.
            y: The height of its baseline.
            align: Where it stands in the measure.
            label: Its label. With none, it is decoration.
        """
        if align not in _ANCHOR:
            raise unknown("alignment", align, _ANCHOR)
        measure = right - left
        runs = self._fill(measure, _TIGHTEST if align == "justify" else 1.0)
        if not runs:
            return None
        runs[0].gap = 0.0
        stretch = self._justify(runs, measure) if align == "justify" else 1.0
        x = 0.0
        for run in runs:
            x += run.gap * stretch
            run.x = x
            x += run.width
        if not self.plain:
            reorder(runs, stretch)
        anchor = 1.0 if self.right_to_left and align in ("start", "justify") else _ANCHOR[align]
        start = left + (measure - x) * anchor
        tag = self._tag(runs)
        line = TextLine(label, runs, start, y, right_to_left=self.right_to_left, language=tag, hand=self.hand)
        line.wrapped = self._has_begun
        self._has_begun = True
        return line

    def _justify(self, runs: list[Run], measure: float) -> float:
        """How much a line's gaps must stretch to fill the measure. A last line is only ever squeezed."""
        spaces = sum([run.gap for run in runs])
        spare = measure - spaces - sum([run.width for run in runs])
        if not self.runs and spare >= 0:
            return 1.0
        if not self.plain and spare > 0:
            spare -= _spread(runs, spare)
        return min(1 + spare / spaces, _LOOSEST) if spaces else 1.0

    def _tag(self, runs: list[Run]) -> str:
        """The language of a line: the paragraph's, unless the line is in another script."""
        if self._language and (not self._script or (self._script == LATIN and self._is_latin)):
            return self._language
        text = "".join([run.shaped.text for run in runs])
        if self._is_latin:
            script = LATIN if any(map(str.isalpha, text)) else COMMON
        else:
            script = main_script(Counter(text))
        if self._language and script in (self._script, COMMON):
            return self._language
        return script_tag(script, text)

    def _fill(self, measure: float, squeeze: float) -> list[Run]:
        """Takes as many words as fit, if their gaps are squeezed by this factor."""
        waiting = self.runs
        taken: list[Run] = []
        used = 0.0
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
        if self._hyphenate is None or room < _LEAST_HEAD * run.style.size or run.level or run.gap_level:
            return None
        for head_text, tail_text in self._hyphenate(run.shaped.text):
            head = make_run(head_text, run.style, run.gap, self._language)
            if head is None or head.width > room:
                continue
            if tail := make_run(tail_text, run.style, run.gap, self._language):
                self.runs.appendleft(tail)
                return head
        return None


def _spread(runs: list[Run], spare: float) -> float:
    """Justifies by parting words that have no space between them. Returns the room that this took."""
    before_joints = [run for run, following in pairwise(runs) if following.loose]
    if not before_joints:
        return 0.0
    places = len(before_joints) + sum(1 for run in runs if run.gap)
    is_han = any(script_of(run.shaped.text) == HAN for run in runs)
    widest = (_WIDEST_JOINT if is_han else _WIDEST_SEAM) * runs[0].style.size
    extra = min(spare / places, widest)
    for run in before_joints:
        run.width += extra
    return extra * len(before_joints)
