"""Text in any script: cutting it into runs of one face and one direction, and putting those in order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise
from unicodedata import category

from docsynth.assets.fonts.faces import Face, shape
from docsynth.assets.text.unicode import (
    BIDIRECTIONAL,
    COMMON,
    GLUE,
    JOINED,
    UNSPACED,
    is_right_to_left,
    levels,
    script,
    script_of,
    unbreakable,
)
from docsynth.layout.elements import Run, Span, Style

NOT_PLAIN = re.compile(f"[{GLUE}{BIDIRECTIONAL.pattern[1:-1]}{JOINED.pattern[1:-1]}{UNSPACED.pattern[1:-1]}]")
"""Finds what cannot be set from left to right, a word between two spaces at a time."""
TOKEN = re.compile(r"(\s*)(\S+)")
"""A word and the white space before it."""


@dataclass(slots=True)
class _Word:
    """What no line break may part."""

    spaces: int
    space: float
    """The width of each."""
    pieces: list[Span]


def itemise(spans: Sequence[Span]) -> tuple[list[Run], int, bool]:
    """A paragraph's runs in logical order, how many words no face draws, and whether it reads leftwards."""
    words, skipped = _words(*_joined(spans))
    # Directions are worked out on the words that remain, as a reader of the label would.
    text = "".join(" " * word.spaces + "".join(piece for piece, _ in word.pieces) for word in words)
    right_to_left = is_right_to_left(text)
    level_at, at, owed = levels(text, right_to_left), 0, 0.0
    runs: list[Run] = []
    for word in words:
        at += word.spaces
        gap_level, gap, own = level_at[at - 1], max(owed, word.spaces * word.space), []
        for piece, style in word.pieces:
            for part, level in _by_level(piece, level_at[at : at + len(piece)]):
                own.append(_run(part, style, level))
            at += len(piece)
        drawn = list(filter(None, own))
        if len(drawn) < len(own):
            skipped, owed = skipped + 1, gap
            continue
        first, owed = drawn[0], 0.0
        first.gap, first.loose, first.levels = gap, not gap, (gap_level, first.levels[1])
        if first.style.tracking and runs and first.loose and not JOINED.search(first.shaped.text):
            runs[-1].width += first.style.tracking * first.style.size
        runs += drawn
    return runs, skipped, right_to_left


def _joined(spans: Sequence[Span]) -> tuple[str, list[Style]]:
    """The whole text without its glue, and the style of each character."""
    text, styles, glued = "", list[Style](), False
    for part, style in spans:
        if part:
            bare = part.removeprefix(" " * glued).replace(f"{GLUE} ", "").replace(GLUE, "")
            text, glued = text + bare, part.endswith(GLUE)
            styles += [style] * len(bare)
    return text, styles


def _words(text: str, styles: list[Style]) -> tuple[list[_Word], int]:
    words, skipped, spaces = [], 0, 0
    for token in TOKEN.finditer(text):
        at, spaces = token.start(2), max(spaces, len(token[1]))
        for word in unbreakable(token[2]):
            pieces, at = _pieces(word, styles[at : at + len(word)]), at + len(word)
            if not pieces:
                skipped += 1
                continue
            first = pieces[0][1]
            space = (first.face.space + 2 * first.tracking) * first.size
            words.append(_Word(spaces, space, pieces))
            spaces = 0
    return words, skipped


def _pieces(word: str, styles: list[Style]) -> list[Span]:
    """The parts that have one style and one face, or none if there is a part that no face draws."""
    style = styles[0]
    if styles.count(style) < len(styles):
        cut = next(at for at, other in enumerate(styles) if other != style)
        head, tail = _pieces(word[:cut], styles[:cut]), _pieces(word[cut:], styles[cut:])
        return head and tail and head + tail
    pieces = []
    for text, face in _faces(style.face, word):
        if face is None:
            return []
        pieces.append((text, style if face is style.face else _restyled(style, face)))
    return pieces


@lru_cache(maxsize=256)
def _restyled(style: Style, face: Face) -> Style:
    return replace(style, face=face)


@lru_cache(maxsize=20_000)
def _faces(face: Face, text: str) -> tuple[tuple[str, Face | None], ...]:
    """A word keeps one face for each script, and borrows only the signs that its face lacks."""
    if len(set(map(script, text)) - {COMMON}) < 2 and shape(face, text, 0.0, True):
        return ((text, face),)
    kinds = [script(c) if c.isalpha() else "digits" if c.isdigit() else c for c in text]
    return tuple((part, face_for(face, part)) for part, _ in _cut(text, kinds))


def face_for(face: Face, text: str) -> Face | None:
    """The face itself or the first of its fallbacks that draws this text of one script."""
    code = script_of(text)
    fallbacks = (spare for own, spare in face.fallbacks if code in (own, COMMON) or not text[0].isalpha())
    return next((one for one in (face, *fallbacks) if shape(one, text, 0.0, True)), None)


def _by_level(text: str, level_at: list[int]) -> list[tuple[str, int]]:
    if level_at.count(level_at[0]) == len(level_at):
        return [(text, level_at[0])]
    return [(part, level_at[at]) for part, at in _cut(text, level_at)]


def _cut(text: str, kinds: Sequence[object]) -> list[tuple[str, int]]:
    """Stretches of one kind, each with the place of a character that has it.

    Combining marks and invisible characters have no kind of their own, and stay with their neighbour.
    """
    bases = [at for at, character in enumerate(text) if category(character) not in ("Mn", "Mc", "Me", "Cf")]
    cuts = [at for before, at in pairwise(bases) if kinds[before] != kinds[at]]
    parts = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    return list(zip(parts, [bases[0] if bases else 0, *cuts], strict=True))


def _run(text: str, style: Style, level: int) -> Run | None:
    shaped = shape(style.face, text, style.tracking, style.ligatures)  # cached since its face was chosen
    if shaped and shaped.right_to_left != level % 2:
        shaped = shape(style.face, text, style.tracking, style.ligatures, not shaped.right_to_left)
    if not shaped:
        return None
    width, y = shaped.advance * style.size, -style.rise * style.size
    return Run(shaped, style, width, 0.0, 0.0, y, False, (level, level))


def reorder(runs: list[Run], stretch: float) -> None:
    """Move a line's runs to their visual places. The list itself stays in logical order."""
    if all(run.levels == (0, 0) for run in runs):
        return
    items: list[tuple[int, float, int | None]] = []  # a level, a width, and which run unless it is a gap
    for number, run in enumerate(runs):
        if run.gap:
            items.append((run.levels[0], run.gap * stretch, None))
        items.append((run.levels[1], run.width, number))
    for level in range(max(item[0] for item in items), 0, -1):
        stretches = [(high, list(some)) for high, some in groupby(items, lambda item: item[0] >= level)]  # noqa: B023
        items = [item for high, some in stretches for item in (some[::-1] if high else some)]
    x, places = 0.0, [0] * len(runs)
    for place, (_, width, which) in enumerate(items):
        if which is not None:
            runs[which].x, places[which] = x, place
        x += width
    start = 0
    for end in [*(number for number, run in enumerate(runs) if run.gap), len(runs)]:
        if max(places[start:end]) - min(places[start:end]) >= end - start:
            for number in range(start + 1, end):
                runs[number].parted = abs(places[number] - places[number - 1]) > 1
        start = end
