"""Pages and their labels to look at: a PNG contact sheet or an HTML gallery."""

from collections.abc import Iterable, Iterator, Sized
from itertools import chain
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.generator import Generator
from docsynth.io.output_file import check_place, saving, write_png
from docsynth.limits import MAX_PREVIEW_PAGES
from docsynth.preview.gallery import write_gallery
from docsynth.preview.sheet import contact_sheet
from docsynth.sample import Sample


def write_preview(samples: Iterable[Sample], out: str | Path, *, labels: bool = True) -> int:
    """Writes a contact sheet if `out` ends in .png, or a gallery if in .html, and gives the number of pages.

    Without `labels`, the pages are bare.
    """
    path = check_place(out, (".png", ".html"))
    if isinstance(samples, Generator):
        raise DocsynthError("a generator has no end; preview some of it, as in islice(generator, 12)")
    if isinstance(samples, Sized):
        check_count(len(samples))
    count = 0

    def counted() -> Iterator[Sample]:
        nonlocal count
        for sample in samples:
            count += 1
            check_count(count)
            yield sample
        check_count(count)

    with saving(path) as file:  # opened first, so that an unwritable place costs no work
        rest = counted()
        first = next(rest)
        pages = chain([first], rest)
        baselines = first.scheme.paints("baseline")
        if path.suffix.lower() == ".html":
            write_gallery(pages, file, labels=labels, baselines=baselines)
        else:
            tiles = ((sample.image, sample.page, sample.key) for sample in pages)
            write_png(contact_sheet(tiles, labels=labels, baselines=baselines), file)
    return count


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_PREVIEW_PAGES:
        raise DocsynthError(f"a preview holds from 1 to {MAX_PREVIEW_PAGES} pages, not {count:,}")
