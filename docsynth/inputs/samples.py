"""The samples of a generated dataset, as pages like any other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import overload

from docsynth.dataset.reading import Dataset
from docsynth.errors import DocsynthError
from docsynth.geometry import Pixels
from docsynth.io.omissions import UnskippableError
from docsynth.io.pages import LabelledRef, Origin, Scan
from docsynth.page import Page
from docsynth.sample import Sample


@dataclass(frozen=True)
class DatasetPage(LabelledRef):
    """One sample, named `SPLIT/KEY`."""

    name: str
    dataset: Dataset
    """Of its split alone."""
    index: int

    def __str__(self) -> str:
        return f"{self.dataset.folder}/{self.copy_name}"

    @cached_property
    def sample(self) -> Sample:
        try:
            return self.dataset[self.index]
        except DocsynthError as error:
            raise UnskippableError(f"{error}; docsynth verify --repair makes it again") from None

    @property
    def page(self) -> Page:
        return self.sample.page

    @property
    def split(self) -> str:
        return self.name.partition("/")[0]

    @property
    def image(self) -> Pixels:
        return self.sample.image

    def scan(self, area: float = math.inf, words: bool = False) -> Scan:
        height, width = self.image.shape[:2]
        return Scan(self.image, (width, height), self.source)

    @property
    def origin(self) -> Origin:
        split = self.dataset.splits[self.split]
        part = split.parts[self.index // split.shard_size]
        return Origin(f"{self.dataset.folder}/{self.split}", self.index + 1, part.sha256)

    @property
    def suffix(self) -> str:
        return "jpg" if "jpg" in self.dataset.splits[self.split].fields else "png"

    @property
    def encoded(self) -> bytes:
        return self.sample.encoded

    def check_image(self) -> None:
        """Has nothing to check, as a sample is compared with its hash whenever it is read."""


class DatasetPages(Sequence[DatasetPage]):
    """The pages of one split, or of all in turn. It holds none of them."""

    def __init__(self, location: str | Path, split: str | None = None) -> None:
        self.dataset = Dataset(location, split)
        folder = self.dataset.folder
        anchored = folder.absolute() if isinstance(folder, Path) else folder  # for a cluster's workers
        self._splits = {name: Dataset(anchored, name) for name in self.dataset.splits}

    def __len__(self) -> int:
        return len(self.dataset)

    @overload
    def __getitem__(self, index: int) -> DatasetPage: ...
    @overload
    def __getitem__(self, index: slice) -> list[DatasetPage]: ...
    def __getitem__(self, index: int | slice) -> DatasetPage | list[DatasetPage]:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        split, position = self.dataset.locate(index)
        return DatasetPage(f"{split}/{position:09d}", self._splits[split], position)
