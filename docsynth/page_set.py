"""Generated and real pages behind one face."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from docsynth.dataset.reading import Dataset, is_dataset
from docsynth.errors import DocsynthError
from docsynth.formats import LabelledPage, NoPagesError, Renaming, read_labelled
from docsynth.inputs.schemes import scheme_for
from docsynth.io.encoding import encode_jpeg
from docsynth.masks import Scheme
from docsynth.sample import Sample

_PREVIEW_QUALITY = 92


class PageSet:
    """A dataset that docsynth generated, or the pages of other tools' files.

    `labels` is as in `read_labelled`.
    """

    def __init__(
        self, path: str | Path, split: str | None = None, labels: Mapping[str, str] | Renaming | None = None
    ) -> None:
        self.path = path
        self.pages: Dataset | Sequence[LabelledPage]
        self.real: Sequence[LabelledPage] = ()
        self.splits: dict[str, int] = {}
        """How many generated pages each has."""
        if is_dataset(path):
            if not isinstance(labels, Renaming):
                Renaming(labels or {}).check()
            self.pages = dataset = Dataset(path, split)
            self.splits = {name: own.count for name, own in dataset.splits.items()}
            return
        try:
            self.pages = self.real = read_labelled(path, labels)
        except NoPagesError as error:
            raise DocsynthError(f"not a docsynth dataset, and {error}") from None
        if split is not None:
            raise DocsynthError(f"{path} has no splits: it is not a dataset that docsynth generated")

    @cached_property
    def names(self) -> list[str]:
        keys = [f"{name}/{index:09d}" for name, count in self.splits.items() for index in range(count)]
        return keys + [item.name for item in self.real]

    @cached_property
    def page_splits(self) -> list[str]:
        """The split of each page; empty for a real page that is in none."""
        generated = [name for name, count in self.splits.items() for _ in range(count)]
        return generated + [item.split for item in self.real]

    @cached_property
    def split_folders(self) -> tuple[str, ...]:
        """The splits of real pages, if every page lies in the folder of one."""
        splits = dict.fromkeys(item.split for item in self.real)
        return () if "" in splits else tuple(splits)

    @cached_property
    def scheme(self) -> Scheme:
        """A generated dataset's own, or else the one that fits the labels."""
        if isinstance(self.pages, Dataset):
            return self.pages.scheme
        return scheme_for([item.labels for item in self.real])

    def check_images(self) -> None:
        """Refuses a missing image before the work that needs it."""
        if lost := next((item for item in self.real if item.image_path is None), None):
            raise lost.no_image()

    def sample(self, index: int) -> Sample:
        """To look at: a real page whose image is missing is shown on white."""
        item = self.pages[index]
        if isinstance(item, Sample):
            return item
        files = {"jpg": encode_jpeg(item.image_or_blank, _PREVIEW_QUALITY)}
        return Sample(item.name, self.scheme, files, item.page)
