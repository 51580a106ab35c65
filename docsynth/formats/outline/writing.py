"""Slides as GitHub Flavored Markdown, in which all their text stays text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import quote

from docsynth.formats.outline.slides import UNREAD, Item, Slide
from docsynth.io.video import clock
from docsynth.labels import CODE, TABLE, is_figure

_INLINE_MARKUP = re.compile(
    r"[\\`*<~|$]"
    rf"|(?!{re.escape(UNREAD)}(?![(\[:]))\["
    r"|(?<![^\W_])_|_(?![^\W_])"  # not within a word
    r"|&(?=#?\w+;)"
)
_BLOCK_MARKUP = re.compile(r"^(\d+(?=[.)](\s|$))|(?=[#>]|[-+=]([-=\s]|$)))")  # up to where a backslash goes
_CLOSING_HASHES = re.compile(r"(?<!\S)(?=#+$)")
_BARE_BRACKET = re.compile(r"\\.|([\[\]])")
_LIST_NUMBER = re.compile(r"\(?(0|[1-9][0-9]{0,8})[.)]?")


@dataclass(frozen=True, slots=True)
class _Sign:
    """What begins a list item."""

    number: int | None
    delimiter: str = ""

    def __str__(self) -> str:
        return "- " if self.number is None else f"{self.number}{self.delimiter} "


def markdown(slides: Iterable[Slide]) -> str:
    """The slides as Markdown: a comment with each one's number, its title as a heading, and its items."""
    return "\n".join(f"{_heading(slide)}{''.join(_body(slide.items))}\n" for slide in slides)


def _heading(slide: Slide) -> str:
    title = _escaped(slide.title if slide.time is None else f"{clock(slide.time)} {slide.title}")
    heading = "\n# " + _CLOSING_HASHES.sub(r"\\", title) if title else ""
    return f"<!-- slide {slide.number} -->{heading}"


def _body(items: list[Item]) -> Iterator[str]:
    """Each item, with the line breaks before it."""
    signs: list[_Sign] = []  # of the list items that are still open
    after_list_item = False
    for item in items:
        sibling = signs[item.level] if item.level < len(signs) else None
        signs = signs[: item.level]
        indent = " " * sum(len(str(sign)) for sign in signs)
        if not item.marker:
            yield "\n" + "".join(f"\n{indent}{row}" if row else "\n" for row in _rows(item))
        else:
            sign = _sign(item.marker, sibling)
            signs.append(sign)
            is_told = item.marker == "-" or sign.number is not None
            text = _paragraph(item.text if is_told else f"{item.marker} {item.text}")
            # A list that starts at another number than 1 cannot begin right under its parent's text.
            is_tight = after_list_item and (sibling is not None or sign.number in (None, 1))
            yield ("\n" if is_tight else "\n\n") + f"{indent}{sign}{text}"
        after_list_item = bool(item.marker)


def _sign(marker: str, sibling: _Sign | None) -> _Sign:
    """Markdown counts a list's items itself, so a number out of turn begins a list with another delimiter."""
    if not (digits := _LIST_NUMBER.fullmatch(marker)):
        return _Sign(None)
    number = int(digits[1])
    if sibling is None or sibling.number is None:
        return _Sign(number, ".")
    other = ")" if sibling.delimiter == "." else "."
    return _Sign(number, sibling.delimiter if number == sibling.number + 1 else other)


def _rows(item: Item) -> list[str]:
    """The lines of a block that is no list item."""
    if item.kind == TABLE:
        head, *body = ([*map(_escaped, row)] for row in item.rows)
        return [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body)]
    if item.kind == CODE:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", item.text))])
        return [fence, *item.text.splitlines(), fence]
    if is_figure(item.kind):
        return [_figure(item)]
    return [_paragraph(item.text)]


def _figure(item: Item) -> str:
    """A link whose description has the figure's text, so that a search finds it."""
    description = f"{item.kind}: {item.text}" if item.text else item.kind
    if not item.file:
        return _escaped(f"[{description}]")
    alt = _BARE_BRACKET.sub(lambda match: "\\" + match[1] if match[1] else match[0], _escaped(description))
    return f"![{alt}]({quote(item.file)})"


def _paragraph(text: str) -> str:
    return _BLOCK_MARKUP.sub(r"\1\\", _escaped(text))


def _escaped(text: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
