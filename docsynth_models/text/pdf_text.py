"""A slide's text from its PDF. The PDF knows the words and their places; the segmenter knows their roles."""

import unicodedata
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels, Polygon
from docsynth.geometry.polygons import corners
from docsynth.io.pages import Scan
from docsynth.io.pdf import BULLET_SIGNS, UNKNOWN
from docsynth.labels import BULLET, SLIDE_LINES, TEXT, TITLE
from docsynth.page import NO_CELL, Direction, Line, Page, Word
from docsynth_models.decode import assign_lines, with_cells
from docsynth_models.decode.blocks import BLOCK_OF_LINES
from docsynth_models.text.listings import with_whole_listings
from docsynth_models.text.markers import EMOJI, with_markers
from docsynth_models.text.rows import Placed, Row, gap, is_marker, rows_of
from docsynth_models.text.sheets import with_framed_slides
from docsynth_models.text.titles import with_whole_titles
from docsynth_models.text.unread import unread_parts, with_lone_bullets, without_scraps

_MOST_UNKNOWN = 0.3  # the fraction of a line's glyphs that may lack a character; with more, it is left to OCR
_TOUCHING = 0.1  # heights of type between words that have no space at all, as before a superscript


def with_text_layer(page: Page, scan: Scan) -> Page:
    """The page with the PDF's own lines in place of those found, not yet in reading order.

    Lines in pictures stay, without a text. So do those whose text is unusable, and they take its direction
    and its marker.
    """
    if not scan.words:
        return page
    grey = cv2.cvtColor(scan.pixels, cv2.COLOR_RGB2GRAY)
    page = with_framed_slides(page, scan.words, grey)
    rows = rows_of(scan.words, page.lines)
    leftwards = any(_direction(word.text) == "rtl" for word in scan.words)
    read = with_whole_titles([_line(row, scan.size, leftwards) for row in rows], rows, page.lines)
    lines = [line for line in read if _is_usable(line.text)]
    unusable = [(line, row) for line, row in zip(read, rows, strict=True) if not _is_usable(line.text)]
    lines = with_lone_bullets(lines, _unread(page, lines, unusable, grey))
    made_anew = {*SLIDE_LINES, *BLOCK_OF_LINES.values()}
    kept = [region for region in page.regions if region.label not in made_anew]
    regions = assign_lines(lines, with_whole_listings(kept, rows, page.height))
    return with_markers(replace(page, regions=with_cells(regions, (page.height, page.width))), grey)


def _unread(page: Page, read: list[Line], unusable: list[tuple[Line, Row]], grey: Pixels) -> list[Line]:
    """The found lines that the text layer does not spell, and its unusable ones that were not found."""
    outlines = [
        part for line in read for part in (line.marker, *(word.polygon for word in line.words)) if part
    ]
    inks = np.reshape([Box.around(outline) for outline in outlines], (-1, 4))
    unspelt = {id(placed.line): line for line, row in unusable for placed in row}
    found: list[Line] = []
    for line in without_scraps(page.lines, read):
        if own := unspelt.get(id(line)):
            line = replace(line, direction=own.direction, marker=own.marker, marker_text=own.marker_text)
        line = replace(line, cell=NO_CELL)  # it may join another region, and tables are divided anew
        found += unread_parts(line, inks, grey, len(grey) / page.height)
    missed = [line for line, row in unusable if not any(placed.line for placed in row)]
    return found + [replace(line, text="", words=[]) for line in missed]


def _is_usable(text: str) -> bool:
    """Whether a line's text can be trusted: its glyphs have characters, and none reads from right to left."""
    # pdfium gives some programs' right-to-left words backwards, and nothing tells which.
    return _direction(text) != "rtl" and text.count(UNKNOWN) <= _MOST_UNKNOWN * len(text)


def _direction(text: str) -> Direction:
    """Right to left if any letter is, and unknown if there are no letters."""
    classes = {unicodedata.bidirectional(character) for character in text}
    if classes & {"R", "AL"}:
        return "rtl"
    return "ltr" if "L" in classes else ""


def _line(row: Row, size: tuple[int, int], leftwards: bool) -> Line:
    """The line of these words, with the label that most of their letters were found under.

    On a page that reads `leftwards`, a bullet may come last.
    """
    marker = None
    if len(row) > 1 and is_marker(row[0], row[1]):
        marker = row[0].word
        row = row[1:]
    elif len(row) > 1 and leftwards and row[-1].word.text in BULLET_SIGNS:
        marker = row[-1].word
        row = row[:-1]
    words: list[Word] = []
    votes: Counter[str] = Counter()
    for index, placed in enumerate(row):
        word = placed.word
        outline = _outline(word.ink, size)
        if index and _are_one_word(row[index - 1], placed):
            last = words.pop()
            words.append(Word(last.text + word.text, corners(Box.around(last.polygon + outline))))
        else:
            words.append(Word(word.text, outline))
        if placed.line:
            votes[placed.line.label] += len(word.text)
    label = max(votes, key=votes.__getitem__, default=TEXT)
    text = " ".join(word.text for word in words)
    return Line(
        BULLET if marker and label != TITLE else label,
        text,
        corners(Box.around(point for word in words for point in word.polygon)),
        words=words,
        marker=_outline(marker.ink, size) if marker else [],
        marker_text=marker.text if marker else "",
        score=min((placed.line.score for placed in row if placed.line), default=1.0),
        direction=_direction(text),
        wrapped=not marker and _goes_on(row[0]),
    )


def _are_one_word(first: Placed, second: Placed) -> bool:
    """Whether they touch, and the PDF has no space between them."""
    has_space = second.rank == first.rank + 1 and not second.word.starts_line
    return not has_space and gap(first.word, second.word) < _TOUCHING


def _goes_on(first: Placed) -> bool:
    return first.line is not None and first.line.wrapped and not EMOJI.match(first.word.text)


def _outline(ink: Box, size: tuple[int, int]) -> Polygon:
    """The corners of a box, clipped to the page."""
    return [[min(max(x, 0.0), size[0]), min(max(y, 0.0), size[1])] for x, y in ink.corners]
