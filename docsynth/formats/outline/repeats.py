"""What a deck's theme repeats: banners, headers, footers, slide numbers and logos.

A label or a place only makes something a suspect. It is left out if other slides show the very same.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import cv2
import numpy as np

from docsynth.formats.outline.lines import box_of
from docsynth.geometry import Array, Box, Pixels
from docsynth.labels import BULLET, CODE, ICON, SLIDE_NUMBER, TABLE, TITLE, is_figure, label_of
from docsynth.page import Line, Page, Region

# Fractions of a slide:
_MARGIN = 0.13  # where headers and footers lie
_SIDE = 0.08  # likewise, at the left and right
_SAME_PLACE = 0.05
_TITLE_HEIGHT = 0.045
_SMALL_PRINT = 0.03
_LARGEST_LOGO = 0.04  # of its area

_SEVERAL = 3  # slides
_FREQUENT = 1 / 3  # of the slides
_NEAR = 2  # line heights from a heading or a label to what it is for
_COUNTING = 0.7  # the fraction of its steps at which a slide number keeps pace with the slides
_COUNTER = re.compile(r"(?<![\d.,])\d{1,3}(?![\d%]|[.,]\d)")
_THUMBNAIL = 640, 360
_SAME_TONE = 40  # of 255


@dataclass(frozen=True, slots=True)
class _Shown:
    """A line or a figure, on the slide at this place in the deck."""

    slide: int
    page: Page
    region: Region
    line: Line | None = None

    @property
    def text(self) -> str:
        return " ".join(self.line.text.split()) if self.line else ""

    @property
    def box(self) -> Box:
        """In fractions of the slide."""
        box = box_of(self.line) if self.line else Box.around(self.region.polygon)
        return Box(*np.divide(box, (self.page.width, self.page.height) * 2).tolist())

    @property
    def is_furniture(self) -> bool:
        """Whether it is labelled as a header, a footer, a number or a logo."""
        return label_of(self.region.label).place in ("head", "foot")

    @property
    def is_marginal(self) -> bool:
        x, y = self.box.centre
        return self.is_furniture or not (_MARGIN < y < 1 - _MARGIN and _SIDE < x < 1 - _SIDE)

    @property
    def is_title(self) -> bool:
        return self.line is not None and self.line.label == TITLE


def is_marginal(line: Line, region: Region, page: Page) -> bool:
    """Whether it may be a header or a footer."""
    return line.label not in (TITLE, BULLET) and _Shown(0, page, region, line).is_marginal


def thumbnail(pixels: Pixels) -> Array:
    """As much of a slide as tells what it repeats."""
    return cv2.resize(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), _THUMBNAIL, interpolation=cv2.INTER_AREA)


def find_repeats(pages: list[Page], numbers: list[int], thumbnails: dict[int, Array]) -> set[int]:
    """The identities of the lines and figures to leave out of these slides, which have these numbers.

    What has no text is compared on those slides that have a thumbnail, by their place in the deck.
    """
    regions = [_Shown(slide, page, region) for slide, page in enumerate(pages) for region in page.regions]
    lines = [
        _Shown(shown.slide, shown.page, shown.region, line)
        for shown in regions
        for line in shown.region.lines
        if line.label != BULLET and not line.marker and shown.region.label not in (TABLE, CODE)
    ]
    free = [line for line in lines if not is_figure(line.region.label)]
    drawn = [*filter(_may_be_logo, regions), *filter(_may_be_drawn_footer, free)]
    repeats = [
        *_repeated_texts([line for line in lines if line.text], pages),
        *_slide_numbers([line for line in free if line.is_marginal and not line.is_title], numbers),
        *_repeated_drawings(drawn, thumbnails, len(pages)),
    ]
    return {id(shown.line or shown.region) for shown in repeats}


def _is_most(slides: int, of: int) -> bool:
    return slides > max(of / 2, 1)


def _repeated_texts(lines: list[_Shown], pages: list[Page]) -> Iterator[_Shown]:
    """What most slides repeat. A header or footer of only some of them stays on the first."""
    by_text = defaultdict(list)
    for line in lines:
        by_text[line.text].append(line)
    slides = {text: {line.slide for line in alike} for text, alike in by_text.items()}
    common = {text for text in by_text if _is_most(len(slides[text]), len(pages))}
    titles = [{line.text for line in page.lines if line.label == TITLE} - common for page in pages]
    for text, alike in by_text.items():
        if text in common:
            subjects = {frozenset(titles[slide]) for slide in slides[text] if titles[slide]}
            is_under_titles = _is_most(sum(bool(titles[slide]) for slide in slides[text]), len(slides[text]))
            yield from (line for line in alike if _is_banner(line, len(subjects), is_under_titles, common))
        elif len(slides[text]) >= _SEVERAL:
            is_frequent = len(slides[text]) >= _FREQUENT * len(pages)
            yield from (line for line in alike[1:] if _is_running(line, alike[0], is_frequent))


def _is_running(line: _Shown, first: _Shown, is_frequent: bool) -> bool:
    """Whether a line that only some slides show is the header or footer that the `first` is."""
    is_small_print = line.is_marginal and line.box.height < _SMALL_PRINT
    is_text = not (line.is_title or is_figure(line.region.label))
    return is_text and _in_one_place(first, line) and (line.is_furniture or (is_small_print and is_frequent))


def _is_banner(line: _Shown, subjects: int, is_under_titles: bool, common: set[str]) -> bool:
    """Whether a line that most slides show is the theme's, and not the content of slides that build up.

    `subjects` is how many different titles those slides have, and `is_under_titles` whether most have one.
    """
    if line.is_title or (line.box.height > _TITLE_HEIGHT and line.box.top < _MARGIN):
        return is_under_titles
    if line.is_furniture:
        return True
    return (line.is_marginal or subjects >= _SEVERAL) and not _labels_something(line, common)


def _labels_something(shown: _Shown, common: set[str]) -> bool:
    """Whether the slide's own text stands next to it, as a list does under `Pros`."""
    if shown.line is None or is_figure(shown.region.label):
        return False
    box = box_of(shown.line)
    reach = box.inset(-_NEAR * box.height, 0 if shown.is_marginal else -_NEAR * box.height)
    return any(
        reach.overlaps(box_of(line)) and not (shown.is_marginal and line.text.isdecimal())
        for region in shown.page.regions
        for line in region.lines
        if not is_figure(region.label)
        and line.label != TITLE
        and line is not shown.line
        and (line.text not in common or line.label == BULLET)
    )


def _slide_numbers(lines: list[_Shown], numbers: list[int]) -> Iterator[_Shown]:
    """The lines that stay in one place and differ only in a number, which counts the slides."""
    series: dict[tuple[str, str], list[list[tuple[int, _Shown]]]] = defaultdict(list)
    for line in lines:
        if line.region.label == SLIDE_NUMBER and line.text == str(numbers[line.slide]):
            yield line
        for number in _COUNTER.finditer(line.text):
            alike = series[line.text[: number.start()], line.text[number.end() :]]
            run = next((run for run in alike if _in_one_place(run[-1][1], line)), [])
            if not run:
                alike.append(run)
            run.append((int(number[0]), line))
    for run in (run for alike in series.values() for run in alike):
        steps = [(b - a, later.slide - earlier.slide) for (a, earlier), (b, later) in pairwise(run)]
        keeps_pace = [0 <= step <= slides for step, slides in steps]
        counts = any(step > 0 for step, _ in steps) and fmean(keeps_pace) >= _COUNTING
        if counts and _is_most(len(run), len(numbers)):
            yield from (line for _, line in run)


def _in_one_place(earlier: _Shown, later: _Shown) -> bool:
    shift = np.subtract(earlier.box.centre, later.box.centre)
    return earlier.slide < later.slide and bool(np.abs(shift).max() < _SAME_PLACE)


def _may_be_logo(shown: _Shown) -> bool:
    if not is_figure(shown.region.label):
        return False
    is_small = shown.region.label == ICON or shown.box.width * shown.box.height < _LARGEST_LOGO
    return shown.is_furniture or (is_small and shown.is_marginal)


def _may_be_drawn_footer(shown: _Shown) -> bool:
    has_title = any(line.label == TITLE and line.text for line in shown.page.lines)
    return not shown.text and shown.is_marginal and (has_title or not shown.is_title)


def _repeated_drawings(drawn: list[_Shown], thumbnails: dict[int, Array], count: int) -> Iterator[_Shown]:
    """What has the same pixels on most slides. If it has on only several, it stays on the first."""
    slides = np.array(list(thumbnails))
    suspects = {shown.slide for shown in drawn}
    for shown in (shown for shown in drawn if shown.slide in thumbnails):
        window = Box(0, 0, *_THUMBNAIL).part(*shown.box).window(*_THUMBNAIL)
        own = thumbnails[shown.slide][window]
        if not own.size:
            continue
        differences = [cv2.norm(own, other[window], cv2.NORM_INF) for other in thumbnails.values()]
        same = slides[np.less(differences, _SAME_TONE)]
        has_earlier = any(slide < shown.slide and slide in suspects for slide in same.tolist())
        is_wordless = not any(line.text for line in shown.region.lines)
        if _is_most(len(same), count) or (len(same) >= _SEVERAL and has_earlier and is_wordless):
            yield shown
