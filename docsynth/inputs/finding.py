"""Finding the pages in users' files, folders and datasets, whether or not they have labels."""

import glob
from collections.abc import Iterable, Iterator
from pathlib import Path

from docsynth.dataset.reading import is_dataset
from docsynth.errors import DocsynthError
from docsynth.files import is_url
from docsynth.inputs.samples import DatasetPages
from docsynth.io.documents import DOCUMENT_SUFFIXES, pages_of
from docsynth.io.ledger import UNSTATED, Results
from docsynth.io.listing import existing_file, is_by_product, pass_over, walk
from docsynth.io.omissions import Omissions
from docsynth.io.pages import PageRef

Inputs = str | Path | Iterable[str | Path]


def as_list(inputs: Inputs) -> list[str | Path]:
    return [inputs] if isinstance(inputs, str | Path) else list(inputs)


def find_pages(
    inputs: Inputs, omissions: Omissions, split: str | None = None, results: Results | None = None
) -> Iterator[PageRef]:
    """Yields each page once, as it is found, and reads no pixels.

    A page is named by its path below the folder that was given. `results` may know some ledgers already.
    """
    given = as_list(inputs)
    roots = [Path(place).expanduser().resolve() for place in given]
    results = results or Results()
    seen: set[Path] = set()
    for place in given:
        if split is not None or _is_packed(place):
            yield from DatasetPages(place, split)
            continue
        for file, folder in _documents(Path(place).expanduser(), omissions):
            if len(given) > 1:
                if file.resolve() in seen:
                    continue
                seen.add(file.resolve())
            if _is_made_from(roots, file, results):
                omissions.count("images that docsynth made from these inputs passed over")
                continue
            with omissions.skipping():
                yield from pages_of(file, folder)


def _is_packed(place: str | Path) -> bool:
    """Whether it is a dataset whose images are not plain files."""
    return is_url(place) or (is_dataset(place) and any(Path(place).expanduser().glob("*.tar")))


def _documents(path: Path, omissions: Omissions) -> Iterator[tuple[Path, str]]:
    """Yields each image or PDF, with the folders that lie between `path` and it."""
    if not path.is_dir():
        if path.suffix == ".tar" and _is_packed(path.parent):
            raise DocsynthError(f"{path} is a shard; name its dataset, {path.parent}")
        yield existing_file(path), ""
        return
    found = False
    for file in walk(path, omissions):
        if file.suffix.lower() not in DOCUMENT_SUFFIXES:
            pass_over(file, omissions)
        elif not is_by_product(file):
            found = True
            yield file, file.parent.relative_to(path).as_posix()
    if not found:
        raise DocsynthError(f"no images or PDFs in {path}")


def _is_made_from(roots: list[Path], file: Path, results: Results) -> bool:
    """Whether it is docsynth's own copy of a page that is among the inputs anyway."""
    result = results.find(file)
    if result is None or file.resolve() in roots:
        return False
    if result.entry is not UNSTATED:
        original = result.ledger.absolute(result.entry.document)
        return any(original.is_relative_to(root) for root in roots)
    # An earlier ledger names no input. Its folder lies among the inputs, or the image beside its document.
    document = file.stem.rpartition("-")[0]
    beside = file.parent.glob(f"{glob.escape(document)}.*") if document else ()
    return any(root in result.ledger.folder.parents for root in roots) or any(beside)
