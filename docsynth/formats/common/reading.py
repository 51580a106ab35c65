"""Reading the label files below a folder, without the copies that tools keep of them."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from docsynth.formats.common.format import EXPORT_RECORD, Format
from docsynth.formats.common.labelled import LabelledPage, split_named
from docsynth.formats.common.predictions import Purpose, for_purpose, refuse_unread_truth
from docsynth.formats.common.renaming import Renaming
from docsynth.io.images import IMAGE_SUFFIXES
from docsynth.io.ledger import Ledgers
from docsynth.io.listing import is_by_product, pass_over, walk
from docsynth.io.omissions import Omissions

T = TypeVar("T")
_SPARE = 2  # files read for each page of a sample, as some may hold none


class _Listing(NamedTuple):
    labels: list[Path]
    """The files that may hold labels."""
    images: list[Path]
    others: list[Path]


class LabelReader:
    """Reads files in any of these formats, and tells which of them are a model's results."""

    def __init__(self, formats: Iterable[Format], rename: Renaming) -> None:
        self._formats = [format for format in formats if format.read]
        self._rename = rename
        self._ledgers = Ledgers()

    def file(self, file: Path, below: Path = Path(), without: Format | None = None) -> list[LabelledPage]:
        """Gives nothing for a file of another kind, such as the METS file that lies among PAGE files."""
        for format in self._formats:
            if not format.read or format is without or file.suffix.lower() != format.suffix:
                continue
            if pages := format.read(file, self._rename):
                prefix = format.prefixes[1]
                predicted = self._is_result(file) or bool(prefix and file.name.startswith(prefix))
                return [self._placed(page, below, predicted) for page in pages]
        return []

    def _placed(self, page: LabelledPage, below: Path, predicted: bool) -> LabelledPage:
        name = (below / page.name).as_posix()
        return replace(page, name=name, labels=self._rename.settled(page.labels), predicted=predicted)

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
        """The pages of these files. An `annotations.json` speaks for the other files of its format."""
        gathering = next(format for format in self._formats if format.single)
        index = folder / gathering.single
        pages = []
        if index.is_file():
            with omissions.skipping():
                pages = self.file(index)
                if not pages:
                    pass_over(index, omissions)
        has_index = bool(pages) and not pages[0].predicted
        for file in (file for file in files if file != index):
            is_covered = has_index and file.suffix.lower() == gathering.suffix and not self._is_result(file)
            with omissions.skipping():
                found = self.file(file, file.parent.relative_to(folder), gathering if is_covered else None)
                pages += found
                if found or file.name == EXPORT_RECORD:
                    continue
                if is_covered:
                    omissions.count(f"label files passed over for the {index.name} beside them")
                else:
                    pass_over(file, omissions)
        in_splits = [*map(_in_split_of_file, pages)]
        return in_splits if len({page.split for page in in_splits}) > 1 else pages  # a lone test.json is none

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
