"""Pages and their labels to look at: a PNG contact sheet or an HTML gallery."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from itertools import chain
from pathlib import Path

from docsynth.dataset.manifest import Manifest
from docsynth.errors import DocsynthError
from docsynth.files import whole
from docsynth.generator import Generator
from docsynth.preview.gallery import write_gallery
from docsynth.preview.sheet import contact_sheet
from docsynth.render.paint import encode_png
from docsynth.sample import Sample

MAX_PAGES = 200
"""In one preview: a larger file is more than image viewers and browsers open with ease."""


def write_preview(samples: Iterable[Sample], out: str | Path, *, labels: bool = True) -> None:
    """Write a contact sheet if `out` ends in .png, or a gallery if it ends in .html."""
    path = Path(out).expanduser()
    if isinstance(samples, Generator):
        raise DocsynthError("a generator has no end; preview some of it, as in islice(generator, 12)")
    if isinstance(samples, Sized):
        check_count(len(samples))
    try:
        _check_place(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole(path) as file:  # opened first, so that an unwritable place costs no work
            pages = _limited(samples)
            first = next(pages)
            parts = {paint.part for layer in first.scheme.layers for paint in layer.paint}
            pages, baselines = chain([first], pages), "baseline" in parts
            if path.suffix.lower() == ".html":
                write_gallery(pages, file, labels=labels, baselines=baselines)
            else:
                tiles = ((sample.image, sample.page, sample.key) for sample in pages)
                file.write(encode_png(contact_sheet(tiles, labels=labels, baselines=baselines)))
    except OSError as error:
        raise DocsynthError(f"cannot write {path}: {error.strerror or error}") from None


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_PAGES:
        raise DocsynthError(f"a preview holds from 1 to {MAX_PAGES} pages, not {count:,}")


def _limited(samples: Iterable[Sample]) -> Iterator[Sample]:
    count = 0
    for count, sample in enumerate(samples, 1):
        check_count(count)
        yield sample
    check_count(count)


def _check_place(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".html"):
        raise DocsynthError(f"{path}: a preview's name ends in .png (contact sheet) or .html (gallery)")
    if path.is_dir():
        raise DocsynthError(f"cannot write {path}: it is a folder")
    if blocking := [folder for folder in path.parents if folder.is_file()]:
        raise DocsynthError(f"cannot write {path}: {blocking[0]} is not a folder")
    keep_out_of_datasets(path)


def keep_out_of_datasets(path: Path) -> None:
    """Refuses a picture that would lie among a dataset's samples, and might replace one."""
    # A split's folder may be a link to another disk, and a link may lead into a split's folder.
    for folder in {*path.absolute().parents, *path.resolve().parents}:
        if _is_split(folder) and path.parent.resolve().is_relative_to(folder.resolve()):
            raise DocsynthError(f"{folder} holds a dataset's samples; write {path.name} elsewhere")


def _is_split(folder: Path) -> bool:
    with suppress(DocsynthError, OSError):
        return folder.name.lower() in map(str.lower, Manifest.read(folder.parent).splits)
    return False
