"""Pages and their labels to look at: a PNG contact sheet or an HTML gallery."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from docsynth.errors import DocsynthError, plural
from docsynth.formats.common.predictions import Purpose
from docsynth.generator import Excerpt, Generator
from docsynth.io.omissions import Omissions, warn
from docsynth.io.output_file import check_place, saving, write_png
from docsynth.limits import MAX_PREVIEW_PAGES
from docsynth.page_set import PageSet
from docsynth.preview.choosing import Choice, SortKey
from docsynth.preview.extent import Extent
from docsynth.preview.gallery import write_gallery
from docsynth.preview.sheet import contact_sheet
from docsynth.preview.shown import ShownPage, shown_samples
from docsynth.sample import Sample

_SUFFIXES = (".png", ".html")
_USUAL_COUNT = 12
_USUAL_COUNT_IN_A_GALLERY = 50  # of stored pages, which cost little


@dataclass(kw_only=True)
class Preview(Omissions):
    """What `preview_pages` showed, and what it left out."""

    pages: int = 0
    description: str = ""
    """How much it shows, as in `50 of 900 pages`."""
    next_start: int | None = None
    """The `start` of the pages that follow, if a folder has more."""


def write_preview(samples: Iterable[Sample], out: str | Path, *, labels: bool = True) -> int:
    """Writes a contact sheet if `out` ends in .png, or a gallery if in .html, and gives the number of pages.

    Without `labels`, the pages are bare.
    """
    path = check_place(out, _SUFFIXES)
    if isinstance(samples, Generator):
        raise DocsynthError("a generator has no end; preview some of it, as in islice(generator, 12)")
    if isinstance(samples, Sized):
        check_count(len(samples))
    done = Preview()
    _write(shown_samples(samples), path, Extent(), labels, done)
    return done.pages


def preview_pages(
    data: str | Path | Generator,
    out: str | Path,
    *,
    predictions: str | Path | None = None,
    start: int = 1,
    count: int | None = None,
    sort: SortKey = "number",
    split: str | None = None,
    labels: Mapping[str, str] | None = None,
    bare: bool = False,
    on_skip: Callable[[str], None] | None = warn,
) -> Preview:
    """Previews any part of a folder, as `docsynth preview` does.

    Args:
        data: A generated dataset, a file or folder of labels, or a generator of new pages.
        out: A .png contact sheet or an .html gallery.
        predictions: A model's results, which a gallery compares with `data`.
        start: The place of the first page to show, from 1.
        count: How many pages to show. By default 12, or 50 in a gallery of stored pages.
        sort: `doubt` ranks all pages with the least sure first, and `differences` with the most faults first.
        split: One split of a dataset. By default it has all.
        labels: Maps the names of classes in `data` to ours.
        bare: Whether to hide the labels.
        on_skip: Is told why a page cannot be read.
    """
    path = check_place(out, _SUFFIXES)
    is_new = isinstance(data, Generator)
    if count is None:
        count = _USUAL_COUNT_IN_A_GALLERY if _is_gallery(path) and not is_new else _USUAL_COUNT
    check_count(count)
    if start < 1:
        raise DocsynthError(f"pages are numbered from 1, so a preview cannot start at {start}")
    if predictions is not None and not _is_gallery(path):
        raise DocsynthError(f"{path}: only a gallery compares predictions, so the name must end in .html")
    done = Preview(on_skip=on_skip)
    wanted = range(start - 1, start - 1 + count)

    if isinstance(data, Generator):
        if predictions is not None or sort != "number":
            raise DocsynthError("new pages have no predictions and no scores; preview a folder instead")
        pages = shown_samples(Excerpt(data, wanted), start)
        extent = Extent(start)
    else:
        purpose: Purpose = "show" if predictions is None else "truth"
        stored = PageSet(data, split, labels, purpose=purpose, omissions=done)
        choice = Choice(stored, predictions, sort, done)
        total = len(choice.places)
        if start > total:
            raise DocsynthError(f"{data} has {plural(total, 'page')} to show, so none is at {start:,}")
        wanted = range(wanted.start, min(wanted.stop, total))
        pages = choice.read([choice.places[at] for at in wanted])
        extent = Extent(start, len(stored.pages), sort)
        done.next_start = wanted.stop + 1 if wanted.stop < total else None

    with tqdm(pages, total=len(wanted), unit="page", delay=2, leave=False, disable=None) as bar:
        _write(bar, path, extent, not bare, done)
    return done


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_PREVIEW_PAGES:
        raise DocsynthError(f"a preview holds from 1 to {MAX_PREVIEW_PAGES} pages, not {count:,}")


def _is_gallery(path: Path) -> bool:
    return path.suffix.lower() == ".html"


def _write(pages: Iterable[ShownPage], path: Path, extent: Extent, labels: bool, done: Preview) -> None:
    def counted() -> Iterator[ShownPage]:
        for page in pages:
            done.pages += 1
            check_count(done.pages)
            yield page
        if done.skipped and not done.pages:
            raise DocsynthError("none of the pages could be read")
        check_count(done.pages)

    with saving(path) as file:  # opened first, so that an unwritable place costs no work
        rest = counted()
        first = next(rest)
        shown = chain([first], rest)
        baselines = first.scheme.paints("baseline")
        if _is_gallery(path):
            write_gallery(shown, file, extent, done, labels=labels, baselines=baselines)
        else:
            tiles = ((one.pixels, one.page, one.key) for one in shown)
            write_png(contact_sheet(tiles, labels=labels, baselines=baselines), file)
    done.description = extent.describe(done.pages)
