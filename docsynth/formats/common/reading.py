"""Reading the label files below a folder, without the copies that tools keep of them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from docsynth.formats.common.format import EXPORT_RECORD, Format
from docsynth.formats.common.labelled import LabelledPage, split_named
from docsynth.formats.common.packing import Packed, Spool
from docsynth.formats.common.predictions import Purpose, for_purpose, refuse_unread_truth
from docsynth.formats.common.renaming import Renaming
from docsynth.io.images import IMAGE_SUFFIXES
from docsynth.io.ledger import Ledgers
from docsynth.io.listing import is_by_product, pass_over, walk
from docsynth.io.omissions import Omissions
from docsynth.parallel import Pool, Processes, count_cores

T = TypeVar("T")
_SPARE = 2  # files read for each page of a sample, as some may hold none
_WORTH_A_WORKER = 4_000_000  # bytes of labels, which take about as long to read as a process takes to start
_LARGEST_BATCH = 25  # files


class _Listing(NamedTuple):
    labels: list[Path]
    """The files that may hold labels."""
    images: list[Path]
    others: list[Path]


class _Read(NamedTuple):
    """What came of reading one file, on any worker."""

    pages: list[LabelledPage]
    rename: Renaming
    omissions: Omissions


class LabelReader:
    """Reads files in any of these formats, and tells which of them are a model's results."""

    def __init__(self, formats: Iterable[Format], rename: Renaming, workers: int | None = None) -> None:
        self._formats = [format for format in formats if format.read]
        self._rename = rename
        self._workers = workers
        self._ledgers = Ledgers()

    def file(self, file: Path) -> list[LabelledPage]:
        """Gives nothing for a file of another kind, such as the METS file that lies among PAGE files."""
        return self._pages_of(file, self._rename, self._formats)

    def _pages_of(self, file: Path, rename: Renaming, formats: list[Format]) -> list[LabelledPage]:
        for format in formats:
            if format.read and file.suffix.lower() == format.suffix and (pages := format.read(file, rename)):
                prefix = format.prefixes[1]
                predicted = self._is_result(file) or bool(prefix and file.name.startswith(prefix))
                return [
                    replace(page, held=rename.settled(page.labels), predicted=predicted) for page in pages
                ]
        return []

    def folder(
        self, folder: Path, most: int | None, purpose: Purpose, omissions: Omissions
    ) -> list[LabelledPage]:
        """Reads all label files, or at least enough of them for `most` pages."""
        listing = self._list(folder, omissions)
        chosen = spread(listing.labels, most and _SPARE * most)
        unread = Omissions()
        pages = self._files(folder, chosen, unread)
        if most and len(pages) < most and len(chosen) < len(listing.labels):
            chosen = listing.labels
            unread = Omissions()
            pages = self._files(folder, chosen, unread)
        omissions.add(unread)
        if len(chosen) == len(listing.labels):
            omissions.count("images without labels passed over", _count_unlabelled(listing, pages))
        if purpose == "truth":
            without_pages = {*chosen, *listing.others} - {page.file for page in pages}
            refuse_unread_truth(pages, without_pages, unread.skipped, self._ledgers)
        return for_purpose(pages, purpose, self._ledgers, omissions)

    def _list(self, folder: Path, omissions: Omissions) -> _Listing:
        suffixes = {format.suffix for format in self._formats}
        listing = _Listing([], [], [])
        for file in walk(folder, omissions):
            if is_by_product(file):
                continue
            if file.suffix.lower() in IMAGE_SUFFIXES:
                listing.images.append(file)
            elif file.suffix.lower() not in suffixes:
                pass_over(file, omissions)
                listing.others.append(file)
            elif self._is_alto_copy(file, folder):
                omissions.count("ALTO copies of PAGE files passed over")
            else:
                listing.labels.append(file)
        return listing

    def _files(self, folder: Path, files: list[Path], omissions: Omissions) -> list[LabelledPage]:
        """The pages of these files."""
        spool = Spool()
        pages = []
        with Processes(self._workers_for(files)) as pool:
            for read in self._read_all(folder, files, pool):
                self._rename.add(read.rename)
                omissions.add(read.omissions)
                pages += [page.spooled(spool) for page in read.pages]
        in_splits = [*map(_in_split_of_file, pages)]
        return in_splits if len({page.split for page in in_splits}) > 1 else pages  # a lone test.json is none

    def _read_all(self, folder: Path, files: list[Path], pool: Pool) -> Iterator[_Read]:
        """An `annotations.json` comes first, since it speaks for the other files of its format."""
        gathering = next(format for format in self._formats if format.single)
        index = folder / gathering.single
        has_index = False
        if index.is_file():
            read = self._read(folder, None, index)
            has_index = bool(read.pages) and not read.pages[0].predicted
            yield read
        others = [file for file in files if file != index]
        work = partial(self._read, folder, gathering if has_index else None)
        yield from pool.map(work, others, len(others), _LARGEST_BATCH)

    def _read(self, folder: Path, indexed: Format | None, file: Path) -> _Read:
        """Reads a file of a folder, and packs its pages. `indexed` is the format of the folder's index."""
        read = _Read([], Renaming(self._rename.names), Omissions())
        is_covered = indexed and file.suffix.lower() == indexed.suffix and not self._is_result(file)
        formats = [format for format in self._formats if not (is_covered and format is indexed)]
        below = file.parent.relative_to(folder)
        with read.omissions.skipping():
            for page in self._pages_of(file, read.rename, formats):
                name = (below / page.name).as_posix()
                read.pages.append(replace(page, name=name, held=Packed.of(page.labels)))
            if read.pages or file.name == EXPORT_RECORD:
                return read
            if indexed and is_covered:
                read.omissions.count(f"label files passed over for the {indexed.single} beside them")
            else:
                pass_over(file, read.omissions)
        return read

    def _workers_for(self, files: list[Path]) -> int:
        size = 0
        for file in files:
            with suppress(OSError):  # which is told when the file's turn comes
                size += file.stat().st_size
        worthwhile = min(len(files), size // _WORTH_A_WORKER)
        return min(worthwhile, count_cores(self._workers)) if worthwhile > 1 else 1

    def _is_alto_copy(self, file: Path, folder: Path) -> bool:
        """Transkribus exports each page twice, in `page/` and in `alto/`."""
        if file.parent == folder or file.parent.name != "alto":
            return False
        twin = file.parents[1] / "page" / file.name
        return twin.is_file() and self._is_result(twin) == self._is_result(file)

    def _is_result(self, file: Path) -> bool:
        return self._ledgers.find(file) is not None


def _in_split_of_file(page: LabelledPage) -> LabelledPage:
    """A page of a file such as `instances_val.json`, named as if it lay in the folder of that split."""
    split = split_named(page.file.stem.rpartition("_")[2])
    if not split or page.split or page.file.suffix.lower() != ".json":
        return page
    if page.file.stem == Path(page.name).name:  # one page's own file
        return page
    return replace(page, name=f"{split}/{page.name.removeprefix('annotations/')}")


def _count_unlabelled(listing: _Listing, pages: list[LabelledPage]) -> int:
    labelled = {stem for page in pages for stem in (page.image_stem, Path(page.name).name)}
    labelled |= {file.stem for file in listing.labels}
    return sum(image.stem not in labelled for image in listing.images)


def spread(items: list[T], most: int | None) -> list[T]:
    """At most so many of the items, at even steps."""
    if most is None or most >= len(items):
        return items
    return [items[number * len(items) // most] for number in range(most)]
