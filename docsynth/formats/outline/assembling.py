"""From the pages of a deck to its slides."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from docsynth.formats.common.format import ImageOf
from docsynth.formats.common.straightening import by_slide, straightened, straightened_pixels
from docsynth.formats.outline.figures import cut_out, text_in, with_whole_figures
from docsynth.formats.outline.lines import box_of, joined
from docsynth.formats.outline.listings import listing_of
from docsynth.formats.outline.paragraphs import nested, paragraphs_of
from docsynth.formats.outline.repeats import find_repeats, is_marginal, thumbnail
from docsynth.formats.outline.slides import UNREAD, Item, Slide
from docsynth.formats.outline.tables import table_of
from docsynth.formats.outline.titles import title_of
from docsynth.geometry import Array, Box
from docsynth.io.video import is_video
from docsynth.labels import BULLET, CAPTION, CODE, LOGO, TABLE, TEXT, is_figure
from docsynth.page import Line, Page, Region


@dataclass(slots=True)
class _View:
    """One slide, in its own upright coordinates."""

    page: Page
    number: int
    images: dict[int, tuple[bytes, str]] = field(default_factory=dict)
    """The file and the suffix of each figure, by its region's identity."""
    thumbnail: Array | None = None


def outline_of(
    pages: Iterable[Page], image_of: ImageOf | None = None, folder: str = "figures"
) -> list[Slide]:
    """The slides of one deck, without what its theme repeats.

    Args:
        pages: In reading order. One may hold several slides.
        image_of: Gives the pixels of the page at an index. Without it, figures have no image.
        folder: What the names of the figures' files begin with.
    """
    views = list(_views(pages, image_of))
    thumbnails = {place: view.thumbnail for place, view in enumerate(views) if view.thumbnail is not None}
    repeats = find_repeats([view.page for view in views], [view.number for view in views], thumbnails)
    knows_wrapping = any(line.wrapped for view in views for line in view.page.lines)
    return [_slide(view, repeats, knows_wrapping, folder) for view in views]


def is_textless(page: Page) -> bool:
    """Whether lines were found, and none but a header or footer has a text."""
    body = [line for region in page.regions for line in region.lines if not is_marginal(line, region, page)]
    return bool(body) and not any(line.text for line in body)


def _views(pages: Iterable[Page], image_of: ImageOf | None) -> Iterator[_View]:
    """Each slide of each page. Only the pages that show more than text are read again."""
    further = 0  # slides that have shared a page with an earlier one
    for index, page in enumerate(pages):
        pixels = None
        for place, part in enumerate(by_slide(page)):
            further += place > 0
            view = _View(with_whole_figures(straightened(part)), (page.number or index + 1) + further)
            figures = [region for region in view.page.regions if is_figure(region.label)]
            if image_of and (figures or not all(line.text for line in view.page.lines)):
                pixels = image_of(index) if pixels is None else pixels
                upright = straightened_pixels(part, pixels)
                view.images = {id(figure): cut_out(figure, view.page, upright) for figure in figures}
                view.thumbnail = thumbnail(upright)
            yield view


def _slide(view: _View, repeats: set[int], knows_wrapping: bool, folder: str) -> Slide:
    regions = [region for region in view.page.regions if id(region) not in repeats]
    page = replace(view.page, regions=[_without(region, repeats) for region in regions])
    title = title_of(page)
    slide = Slide(view.number, joined(title), time=page.time if is_video(page.source) else None)
    slide.repeats = len(view.page.regions) - len(regions)
    slide.repeats += sum(id(line) in repeats for r in regions if not is_figure(r.label) for line in r.lines)
    slide.unread = sum(not line.text for line in title)

    parts: list[Line | Item] = []
    captions: set[int] = set()
    for region in regions:
        image, suffix = view.images.get(id(region), (b"", ""))
        rest = _without(region, repeats | {*map(id, title)})
        if region.label == LOGO and _without(region, repeats).lines and not rest.lines:
            continue  # it was the title
        block, lines = _block(rest)
        if block and image:
            count = 1 + sum(isinstance(part, Item) and bool(part.file) for part in parts)
            block.file, block.image = f"{folder}/{view.number:04d}-{count}{suffix}", image
        parts += [block, *lines] if block else lines
        captions.update(map(id, lines if region.label == CAPTION else ()))
        slide.unread += sum(not line.text for line in rest.lines if not is_figure(region.label))
    slide.items = _items(parts, captions, Box(0, 0, page.width, page.height), knows_wrapping)
    return slide


def _without(region: Region, lines: set[int]) -> Region:
    return replace(region, lines=[line for line in region.lines if id(line) not in lines])


def _block(region: Region) -> tuple[Item | None, list[Line]]:
    """The figure, table or listing that a region is, and those of its lines that are running text."""
    if is_figure(region.label):
        # A list in a figure is most often one that the figure's outline has strayed over.
        listed = [line for line in region.lines if line.label == BULLET and line.text]
        return Item(text_in(_without(region, {*map(id, listed)})), kind=region.label), listed
    if region.label == CODE and region.lines:
        return Item(listing_of(region.lines), kind=CODE), []
    if region.label == TABLE:
        return table_of(region)
    return None, region.lines


def _items(parts: list[Line | Item], captions: set[int], bounds: Box, knows_wrapping: bool) -> list[Item]:
    """Joins the lines. A block comes after the paragraph that it interrupts, at the next item's level."""

    def is_known(line: Line) -> bool:
        """No model has seen the notes beside a slide."""
        return knows_wrapping and bounds.overlaps(box_of(line))

    paragraphs = paragraphs_of([part for part in parts if isinstance(part, Line)], is_known)
    begun = {id(lines[0]): item for lines, item in zip(paragraphs, nested(paragraphs), strict=True)}
    items: list[Item] = []
    level = 0
    for part in reversed(parts):
        if isinstance(part, Item):
            items.append(replace(part, level=level))
        elif item := begun.get(id(part)):
            items.append(replace(item, kind=CAPTION if id(part) in captions else TEXT))
            level = item.level
    return _with_one_mark(items[::-1])


def _with_one_mark(items: list[Item]) -> list[Item]:
    """One mark does for a run of unread paragraphs. Unread list items stay, since they show a structure."""
    return [
        item
        for before, item in pairwise([Item(""), *items])
        if item.marker or item.text != UNREAD or item != before
    ]
