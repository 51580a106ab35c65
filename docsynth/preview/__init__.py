"""Pages and their labels to look at: a PNG contact sheet or an HTML gallery."""

from collections.abc import Iterable, Iterator, Sized
from itertools import chain
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.generator import Generator
from docsynth.limits import MAX_PREVIEW_PAGES
from docsynth.preview.gallery import write_gallery
from docsynth.preview.saving import check_place, saving, write_png
from docsynth.preview.sheet import contact_sheet
from docsynth.sample import Sample


def write_preview(samples: Iterable[Sample], out: str | Path, *, labels: bool = True) -> None:
    """Write a contact sheet if `out` ends in .png, or a gallery if it ends in .html."""
    path = check_place(out, (".png", ".html"))
    if isinstance(samples, Generator):
        raise DocsynthError("a generator has no end; preview some of it, as in islice(generator, 12)")
    if isinstance(samples, Sized):
        check_count(len(samples))
    with saving(path) as file:  # opened first, so that an unwritable place costs no work
        pages = _limited(samples)
        first = next(pages)
        parts = {paint.part for layer in first.scheme.layers for paint in layer.paint}
        pages, baselines = chain([first], pages), "baseline" in parts
        if path.suffix.lower() == ".html":
            write_gallery(pages, file, labels=labels, baselines=baselines)
        else:
            tiles = ((sample.image, sample.page, sample.key) for sample in pages)
            write_png(contact_sheet(tiles, labels=labels, baselines=baselines), file)


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_PREVIEW_PAGES:
        raise DocsynthError(f"a preview holds from 1 to {MAX_PREVIEW_PAGES} pages, not {count:,}")


def _limited(samples: Iterable[Sample]) -> Iterator[Sample]:
    count = 0
    for count, sample in enumerate(samples, 1):
        check_count(count)
        yield sample
    check_count(count)
