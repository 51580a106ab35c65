"""A deck in words: each slide's title, and its items with their wrapped lines joined."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import BinaryIO

from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.spacing import is_cjk
from docsynth.geometry import Box
from docsynth.io.video import clock, is_video
from docsynth.labels import BULLET, TEXT, TITLE
from docsynth.page import Line, Page

_MARGIN = 0.13  # of a slide's height: where headers and footers lie
_RUNNING = 0.5  # the fraction of the slides that a header or footer is on
_SAME_INDENT = 0.5  # in line heights
_LONGEST_INDENT = 5  # likewise
_WRAPS = 4  # words; a shorter line above another is a label or a table's cell
_NUMBER = re.compile(r"\(?(\d+|[a-z]|[ivx]+)[.)]|\d+", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*<\[]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_BLOCK_MARKUP = re.compile(r"^(\d+(?=[.)](\s|$))|(?=[#>~]|[-+=]([-=\s]|$)))")  # up to where a backslash goes


@dataclass(slots=True)
class Item:
    """A paragraph or a list item of a slide."""

    text: str
    level: int = 0
    """How many list items it is nested in."""
    marker: str = ""
    """`-`, or a number as the slide shows it, such as `2.` or `b)`. A plain paragraph has none."""


@dataclass(slots=True)
class Slide:
    """The words of a slide, which has this `number` in its deck."""

    number: int
    title: str = ""
    items: list[Item] = field(default_factory=list)
    """All but the title, in reading order."""
    time: float | None = None
    """The second at which it first appears, if it is from a video."""

    @property
    def bullets(self) -> list[Item]:
        """The items that have a marker."""
        return [item for item in self.items if item.marker]


def outline_of(pages: Iterable[Page]) -> list[Slide]:
    """The slides of one deck, without the headers, footers and numbers that most of them repeat."""
    pages = list(pages)
    counts = Counter(key for page in pages for key in {_running(line, page) for line in page.lines} if key)
    running = {key for key, count in counts.items() if count > max(_RUNNING * len(pages), 1)}
    slides = []
    for position, page in enumerate(pages, 1):
        lines = [line for line in page.lines if line.text and _running(line, page) not in running]
        title = _joined(line for line in lines if line.label == TITLE)
        items = items_of([line for line in lines if line.label != TITLE])
        time = page.time if is_video(page.source) else None
        slides.append(Slide(page.number or position, title, list(items), time))
    return slides


def is_textless(page: Page) -> bool:
    """Whether lines were found, and none but a header or footer has a text."""
    body = [line for line in page.lines if not _running(line, page)]
    return bool(body) and not any(line.text for line in body)


def _running(line: Line, page: Page) -> tuple[str, bool] | None:
    """What a header or footer has in common from slide to slide; None for any other line."""
    height = _box(line).centre[1] / page.height
    if line.label != TEXT or _MARGIN < height < 1 - _MARGIN:
        return None
    return re.sub(r"\d+", "0", line.text), height < _MARGIN


def items_of(lines: list[Line]) -> Iterator[Item]:
    """Joins lines into paragraphs and list items, and nests them. Every line must have a text."""
    marked = any(line.marker for line in lines)  # if none is, each line of a list has to be an item
    paragraphs: list[list[Line]] = []
    for line in lines:
        if paragraphs and _runs_on(paragraphs[-1], line, marked):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    parents: list[Line] = []  # the first lines of the items that are still open
    for paragraph in paragraphs:
        first = paragraph[0]
        if parents and _starts_column(first, parents[-1]):
            parents = []
        if first.marker or first.label == BULLET:
            parents = [parent for parent in parents if _indent(first, parent) > _SAME_INDENT]
            yield Item(_joined(paragraph), len(parents), _marker(first))
            parents.append(first)
        else:
            parents = [parent for parent in parents if _indent(first, parent) > -_SAME_INDENT]
            yield Item(_joined(paragraph), len(parents))


def _starts_column(line: Line, before: Line) -> bool:
    return _box(line).top < _box(before).centre[1] or _indent(line, before) > _LONGEST_INDENT


def _indent(line: Line, other: Line) -> float:
    """How many line heights further in it starts. An opening bracket moves the text, but not its marker."""
    shift = _box(line).left - _box(other).left
    if line.marker and other.marker:
        shift = min(shift, Box.around(line.marker).right - Box.around(other.marker).right)
    return shift / max(_box(line).height, 1)


def _runs_on(paragraph: list[Line], line: Line, marked: bool) -> bool:
    """Whether the line continues the paragraph."""
    first, above, box = map(_box, (paragraph[0], paragraph[-1], line))
    height = max(first.height, above.height, box.height)
    below = above.centre[1] < box.top < above.bottom + height and box.left < above.right
    if line.marker:
        return False
    if line.label == BULLET:
        beside = above.top < box.centre[1] < above.bottom  # after a tab
        return marked and paragraph[0].label == BULLET and (below or beside)
    # A line has wrapped if the next one's first word would not have fitted on it.
    word = Box.around(line.words[0].polygon).width if line.words else 0
    full = above.right + height + word > max(first.right, box.right)
    aligned = min(abs(box.left - above.left), abs(box.centre[0] - above.centre[0])) < _SAME_INDENT * height
    prose = len(paragraph[-1].text.split()) >= _WRAPS or is_cjk(line.text[0])
    return below and full and aligned and prose


def _box(line: Line) -> Box:
    return Box.around(line.polygon or line.baseline or [(0, 0)])


def _marker(line: Line) -> str:
    return line.marker_text if _NUMBER.fullmatch(line.marker_text) else "-"


def _joined(lines: Iterable[Line]) -> str:
    """The lines as one text. A break at a hyphen, or in Chinese or Japanese, stands for no space."""

    def join(text: str, more: str) -> str:
        unspaced = not text or re.search(r"\w-$", text) or (is_cjk(text[-1]) and is_cjk(more[0]))
        return text + more if unspaced else f"{text} {more}"

    return reduce(join, (line.text for line in lines), "")


def markdown(slides: Iterable[Slide]) -> str:
    """The slides as Markdown: a comment with each one's number, its title as a heading, and its items."""
    return "\n".join(f"{block}\n" for slide in slides for block in _blocks(slide))


def _blocks(slide: Slide) -> list[str]:
    heading = slide.title if slide.time is None else f"{clock(slide.time)} {slide.title}".strip()
    blocks = [f"<!-- slide {slide.number} -->" + (f"\n# {_escaped(heading)}" if heading else "")]
    signs: list[str] = []
    listing = False
    for item in slide.items:
        signs = signs[: item.level]
        indent = " " * sum(map(len, signs))
        text = _BLOCK_MARKUP.sub(r"\1\\", _escaped(item.text))
        if not item.marker:
            blocks.append(indent + text)
        else:
            digits = item.marker.strip("(.)")
            signs.append(f"{digits}. " if digits.isdecimal() else "- ")
            text = text if item.marker == "-" or digits.isdecimal() else f"{item.marker} {text}"
            blocks.append((f"{blocks.pop()}\n" if listing else "") + indent + signs[-1] + text)
        listing = bool(item.marker)
    return blocks


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    file.write(markdown(outline_of(page for _, page in entries)).encode())


FORMAT = Format(".md", None, dump, per_document=True, holds="text")
