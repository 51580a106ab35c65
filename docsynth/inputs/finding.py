"""Finding the pages in users' files, folders and datasets, whether or not they have labels."""

import glob
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from docsynth.dataset.reading import is_dataset
from docsynth.errors import DocsynthError
from docsynth.files import is_url, user_path
from docsynth.inputs.samples import DatasetPages
from docsynth.io.documents import DOCUMENT_SUFFIXES, pages_of
from docsynth.io.ledger import UNSTATED, Ledgers
from docsynth.io.listing import existing_file, is_by_product, pass_over, walk
from docsynth.io.omissions import Omissions
from docsynth.io.output import OutputFolder
from docsynth.io.pages import PageRef
from docsynth.io.video import is_video

Inputs = str | Path | Iterable[str | Path]
Videos = Callable[[Path, str, Omissions], Iterable[PageRef]]
"""Gives the pages of a video, whose names begin with a folder. Only a model can."""


def as_list(inputs: Inputs) -> list[str | Path]:
    return [inputs] if isinstance(inputs, str | Path) else list(inputs)


def find_pages(
    inputs: Inputs,
    omissions: Omissions,
    split: str | None = None,
    out: OutputFolder | None = None,
    used: Collection[Path] = (),
    videos: Videos | None = None,
) -> Iterator[PageRef]:
    """Yields each page once, as it is found, and reads no pixels.

    A page is named by its path below the folder that was given. `out` is where the results go. `used` are
    the absolute paths of other files that the caller reads, which do not count as passed over. Without
    `videos`, a video is a file like any other that holds no pages.
    """
    places = {str(place) if is_url(place) else _real(user_path(place)): place for place in as_list(inputs)}
    copies = _Copies({Path(real) for real in places}, out)
    seen: set[str] = set()
    for place in places.values():
        if split is not None or _is_packed(place):
            yield from DatasetPages(place, split)
            continue
        for file, folder in _documents(user_path(place), omissions, used, bool(videos)):
            if len(places) > 1:
                if (real := _real(file)) in seen:
                    continue
                seen.add(real)
            if file in copies:
                omissions.count("images that docsynth made from these inputs passed over")
                continue
            with omissions.skipping():
                yield from (
                    videos(file, folder, omissions) if videos and is_video(file) else pages_of(file, folder)
                )


def _real(path: Path) -> str:
    """One spelling for a path. Two links to one file stay two pages, as a repeated slide is."""
    return str(path.resolve() if path.is_dir() else path.parent.resolve() / path.name)


def _is_packed(place: str | Path) -> bool:
    """Whether it is a dataset whose images are not plain files."""
    return is_url(place) or (is_dataset(place) and any(user_path(place).glob("*.tar")))


def _documents(
    path: Path, omissions: Omissions, used: Collection[Path], with_videos: bool
) -> Iterator[tuple[Path, str]]:
    """Yields each image, PDF or video, with the folders that lie between `path` and it."""
    if not path.is_dir():
        if path.suffix == ".tar" and _is_packed(path.parent):
            raise DocsynthError(f"{path} is a shard; name its dataset, {path.parent}")
        yield existing_file(path), ""
        return
    found = False
    for file in walk(path, omissions):
        if used and file.absolute() in used:
            continue
        if file.suffix.lower() not in DOCUMENT_SUFFIXES and not (with_videos and is_video(file)):
            pass_over(file, omissions)
        elif not is_by_product(file):
            found = True
            yield file, file.parent.relative_to(path).as_posix()
    if not found:
        raise DocsynthError(f"no images or PDFs in {path}")


class _Copies:
    """docsynth's own copies of pages that are among the inputs anyway."""

    def __init__(self, inputs: set[Path], out: OutputFolder | None) -> None:
        self._inputs = inputs
        self._out = out.ledger if out else None
        self._ledgers = out.ledgers if out else Ledgers()

    def __contains__(self, file: Path) -> bool:
        own = self._ledgers.find(file)
        if own is None or Path(_real(file)) in self._inputs:
            return False
        if own.ledger is self._out and not self._inputs.isdisjoint(own.ledger.folder.parents):
            return True  # the output folder lies among the inputs
        if own.version is UNSTATED:  # it names no input, but a page's copy is named after its document
            stem = file.stem.rpartition("-")[0]
            return bool(stem) and any(file.parent.glob(f"{glob.escape(stem)}.*"))
        original = Path(own.document)
        return original.exists() and not self._inputs.isdisjoint((original, *original.parents))
