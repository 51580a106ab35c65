"""Text in any script: cutting it into runs of one face and one direction, and putting those in order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import category

from docsynth.assets.fonts.faces import Face
from docsynth.assets.fonts.shaping import shape
from docsynth.assets.text.bidi import bidi_levels
from docsynth.assets.text.unicode import (
    COMMON,
    GLUE,
    JOINED,
    is_mark,
    is_right_to_left,
    script,
    script_of,
    unbreakable,
)
from docsynth.layout.elements import Run, Span, Style

TOKEN = re.compile(r"(\s*)(\S+)")
"""A word and the white space before it."""


class Itemised(NamedTuple):
    """A paragraph, ready to be broken into lines."""

    runs: list[Run]
    """In logical order."""
    skipped: int
    """How many words no face draws."""
    right_to_left: bool


@dataclass(slots=True)
class _Word:
    """What no line break may part."""

    spaces: int
    space_width: float
    pieces: list[Span]

    @property
    def text(self) -> str:
        return "".join(piece for piece, _ in self.pieces)


def itemise(spans: Sequence[Span], language: str) -> Itemised:
    """Cuts a paragraph in the language with this tag into shaped runs."""
    words, skipped = _words(*_without_glue(spans), language)
    # Directions are worked out on the words that remain, as a reader of the label would.
    text = "".join(" " * word.spaces + word.text for word in words)
    right_to_left = is_right_to_left(text)
    levels = bidi_levels(text, right_to_left)
    runs: list[Run] = []
    end = 0
    owed_gap = 0.0  # that of a word which was left out
    for word in words:
        start = end + word.spaces
        end = start + len(word.text)
        gap = max(owed_gap, word.spaces * word.space_width)
        word_runs = _runs(word, levels[start:end], language)
        if not word_runs:
            skipped += 1
            owed_gap = gap
            continue
        owed_gap = 0.0
        first = word_runs[0]
        first.gap = gap
        first.loose = not gap
        first.gap_level = levels[start - 1]
        if first.style.tracking and runs and first.loose and not JOINED.search(first.shaped.text):
            runs[-1].width += first.style.tracking * first.style.size
        runs += word_runs
    return Itemised(runs, skipped, right_to_left)


def _without_glue(spans: Sequence[Span]) -> tuple[str, list[Style]]:
    """All the text without its glue, and the style of each character."""
    text = ""
    styles: list[Style] = []
    glued = False
    for part, style in spans:
        if not part:
            continue
        bare = part.removeprefix(" ") if glued else part
        bare = bare.replace(f"{GLUE} ", "").replace(GLUE, "")
        text += bare
        styles += [style] * len(bare)
        glued = part.endswith(GLUE)
    return text, styles


def _words(text: str, styles: list[Style], language: str) -> tuple[list[_Word], int]:
    """The words that some face draws, and how many others there are."""
    words = []
    skipped = 0
    spaces = 0
    for token in TOKEN.finditer(text):
        start = token.start(2)
        spaces = max(spaces, len(token[1]))
        for word in unbreakable(token[2], language):
            pieces = _pieces(word, styles[start : start + len(word)], language)
            start += len(word)
            if not pieces:
                skipped += 1
                continue
            _, first_style = pieces[0]
            words.append(_Word(spaces, first_style.space, pieces))
            spaces = 0
    return words, skipped


def _pieces(word: str, styles: list[Style], language: str) -> list[Span]:
    """The parts that have one style and one face, or none if there is a part that no face draws."""
    style = styles[0]
    if styles.count(style) < len(styles):
        cut = next(at for at, other in enumerate(styles) if other != style)
        head = _pieces(word[:cut], styles[:cut], language)
        tail = _pieces(word[cut:], styles[cut:], language)
        return head + tail if head and tail else []
    pieces = []
    for text, face in _faces(style.face, word, language):
        if face is None:
            return []
        pieces.append((text, style if face is style.face else _restyled(style, face)))
    return pieces


@lru_cache(maxsize=256)
def _restyled(style: Style, face: Face) -> Style:
    return replace(style, face=face)


@lru_cache(maxsize=20_000)
def _faces(face: Face, word: str, language: str) -> tuple[tuple[str, Face | None], ...]:
    """The face for each part of a word. It keeps one for each script, and signs fall back one by one."""
    has_one_script = len(set(map(script, word)) - {COMMON}) < 2
    if has_one_script and shape(face, word, 0.0, True, language):
        return ((word, face),)
    parts = _cut(word, [_sort_of(character) for character in word])
    return tuple((part, face_for(face, part, language)) for part, _ in parts)


def _sort_of(character: str) -> str:
    if character.isalpha():
        return script(character)
    return "digits" if character.isdigit() else character


def face_for(face: Face, text: str, language: str = "") -> Face | None:
    """The face itself or the first of its fallbacks that draws this text of one script."""
    code = script_of(text)
    any_will_do = code == COMMON or not text[0].isalpha() or any(map(is_mark, text))
    fallbacks = [fallback for its_script, fallback in face.fallbacks if any_will_do or its_script == code]
    return next((one for one in (face, *fallbacks) if shape(one, text, 0.0, True, language)), None)


def _runs(word: _Word, levels: list[int], language: str) -> list[Run]:
    """A run for each part of a word that has one style and one level; none if one cannot be drawn."""
    runs = []
    start = 0
    for piece, style in word.pieces:
        for part, level in _by_level(piece, levels[start : start + len(piece)]):
            run = _run(part, style, level, language)
            if run is None:
                return []
            runs.append(run)
        start += len(piece)
    return runs


def _by_level(text: str, levels: list[int]) -> list[tuple[str, int]]:
    if levels.count(levels[0]) == len(levels):
        return [(text, levels[0])]
    return [(part, levels[at]) for part, at in _cut(text, levels)]


def _cut(text: str, sorts: Sequence[object]) -> list[tuple[str, int]]:
    """Stretches of one sort, each with the place of a character that has it.

    Combining marks and invisible characters have no sort of their own, and stay with their neighbour.
    """
    bases = [at for at, character in enumerate(text) if category(character) not in ("Mn", "Mc", "Me", "Cf")]
    cuts = [at for before, at in pairwise(bases) if sorts[before] != sorts[at]]
    parts = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    return list(zip(parts, [bases[0] if bases else 0, *cuts], strict=True))


def _run(text: str, style: Style, level: int, language: str) -> Run | None:
    shaped = shape(style.face, text, style.tracking, style.ligatures, language)  # most likely in the cache
    leftwards = level % 2 == 1
    if shaped and shaped.right_to_left != leftwards:
        shaped = shape(style.face, text, style.tracking, style.ligatures, language, leftwards)
    if not shaped:
        return None
    return Run(shaped, style, shaped.advance * style.size, 0.0, 0.0, -style.rise * style.size, level, level)


class _Item(NamedTuple):
    """A run or a gap on its line."""

    level: int
    width: float
    run: int | None


def reorder(runs: list[Run], stretch: float) -> None:
    """Moves a line's runs to their visual places. The list itself stays in logical order."""
    if not any(run.level or run.gap_level for run in runs):
        return
    items = []
    for number, run in enumerate(runs):
        if run.gap:
            items.append(_Item(run.gap_level, run.gap * stretch, None))
        items.append(_Item(run.level, run.width, number))
    for level in range(max(item.level for item in items), 0, -1):
        items = _reversed_from(level, items)
    places = [0] * len(runs)
    x = 0.0
    for place, item in enumerate(items):
        if item.run is not None:
            runs[item.run].x = x
            places[item.run] = place
        x += item.width
    _mark_parted(runs, places)


def _reversed_from(level: int, items: list[_Item]) -> list[_Item]:
    """The items, with each stretch at this level or above turned round."""
    result: list[_Item] = []
    for is_reversed, stretch in groupby(items, lambda item: item.level >= level):
        some = list(stretch)
        result += some[::-1] if is_reversed else some
    return result


def _mark_parted(runs: list[Run], places: list[int]) -> None:
    word_starts = [number for number, run in enumerate(runs) if run.gap]
    for start, end in pairwise([0, *word_starts, len(runs)]):
        is_torn = max(places[start:end]) - min(places[start:end]) >= end - start
        if is_torn:
            for number in range(start + 1, end):
                runs[number].parted = abs(places[number] - places[number - 1]) > 1
