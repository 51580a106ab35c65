"""A collection of labelled pages, be they generated or real, that can be read in any order."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path

from docsynth.dataset.reading import Dataset, is_dataset
from docsynth.errors import DocsynthError
from docsynth.files import sha256
from docsynth.formats import LabelledPage, NoPagesError, Renaming, read_labelled
from docsynth.formats.common.inventory import Inventory
from docsynth.formats.common.labelled import LabelledPages
from docsynth.formats.common.predictions import Purpose
from docsynth.inputs.samples import DatasetPages
from docsynth.inputs.schemes import scheme_for
from docsynth.io.omissions import Omissions
from docsynth.io.pages import LabelledRef
from docsynth.masks import Scheme
from docsynth.parallel import Threads, count_cores, map_pages


class PageSet:
    """A dataset that docsynth generated, or the pages of other tools' label files.

    Args:
        path: The dataset's folder or URL, or a file or folder of labels.
        split: One split of a dataset. By default it has all.
        labels, most, purpose, omissions, workers: As in `read_labelled`; they concern only real pages.
    """

    def __init__(
        self,
        path: str | Path,
        split: str | None = None,
        labels: Mapping[str, str] | Renaming | None = None,
        *,
        most: int | None = None,
        purpose: Purpose = "show",
        omissions: Omissions | None = None,
        workers: int | None = None,
    ) -> None:
        self.path = path
        self.pages: Sequence[LabelledRef]
        self.real: Sequence[LabelledPage] = ()
        """The same as `pages`, unless those are generated."""
        self.dataset: Dataset | None = None
        if is_dataset(path):
            if not isinstance(labels, Renaming):
                Renaming(labels or {}).check()
            self.pages = samples = DatasetPages(path, split)
            self.dataset = samples.dataset
            return
        try:
            self.pages = self.real = read_labelled(
                path, labels, most=most, purpose=purpose, omissions=omissions, workers=workers
            )
        except NoPagesError as error:
            raise NoPagesError(f"not a docsynth dataset, and {error}") from None
        if split is not None:
            raise DocsynthError(f"{path} has no splits: it is not a dataset that docsynth generated")

    @property
    def splits(self) -> dict[str, int]:
        """How many generated pages each split has."""
        return {name: split.count for name, split in self.dataset.splits.items()} if self.dataset else {}

    @property
    def page_splits(self) -> list[str]:
        """The split of each page; empty for a real page that is in none."""
        generated = [name for name, count in self.splits.items() for _ in range(count)]
        return generated + [page.split for page in self.real]

    @property
    def split_folders(self) -> tuple[str, ...]:
        """The splits of real pages, if every page lies in the folder of one."""
        splits = dict.fromkeys(page.split for page in self.real)
        return () if "" in splits else tuple(splits)

    @cached_property
    def inventory(self) -> Inventory:
        """The sorts of label on the real pages."""
        return frozenset(sort for page in self.real for sort in page.inventory)

    @cached_property
    def scheme(self) -> Scheme:
        """A generated dataset's own, or else the one that fits the labels."""
        return self.dataset.scheme if self.dataset else scheme_for(self.inventory)

    def check_images(self) -> None:
        """Refuses a missing image before the work that needs it."""
        for page in self.real:
            if not page.has_image:
                raise page.no_image()

    def check_any_image(self) -> None:
        """Refuses pages of which none has its image, so that one cause does not skip them all."""
        if not any(page.has_image for page in self.real):
            self.check_images()

    def drop_unreadable(self, omissions: Omissions) -> None:
        """Skips the real pages whose images are missing, damaged or unlike their labels, before long work."""
        if not self.real:
            return
        unreadable = Omissions()
        with Threads(count_cores(None)) as pool:
            readable = [page for page, _ in map_pages(pool, _check, self.real, len(self.real), unreadable)]
        if not readable:
            raise DocsynthError(unreadable.skipped[0])
        omissions.add(unreadable)
        self.pages = self.real = LabelledPages(readable)

    def fingerprint(self) -> str:
        """A hash of all labels and images, which does not depend on where they lie. They must be readable."""
        splits = self.dataset.splits.values() if self.dataset else ()
        hashes = [part.sha256 for split in splits for part in split.parts]
        hash_of = cache(sha256)  # one file may label every page
        hashes += [f"{page.split} {hash_of(page.file)} {page.origin.content()}" for page in self.real]
        return hashlib.sha256(" ".join(sorted(hashes)).encode()).hexdigest()


def _check(page: LabelledPage) -> None:
    page.check_image()
    page.fitting_size()
