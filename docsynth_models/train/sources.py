"""Where pages come from: the generator, a docsynth dataset, or a user's own labelled pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Protocol

from docsynth import limits
from docsynth.dataset.reading import Dataset, is_dataset
from docsynth.errors import DocsynthError
from docsynth.formats import Renaming, read_labelled
from docsynth.formats.labels import VALIDATION_SPLITS
from docsynth.generator import Generator
from docsynth.geometry import Pixels
from docsynth.masks import Scheme
from docsynth.page import Page
from docsynth.profile.sources import parse_setting
from docsynth.randomness import stream
from docsynth_models.train.settings import Location

_MOST_HELD_OUT = 64
_BLOCK = 1000  # shuffling goes block by block, so that a reader has few shards open at a time


class Labelled(Protocol):
    @property
    def image(self) -> Pixels: ...
    @property
    def page(self) -> Page: ...


class Pages(Protocol):
    def __getitem__(self, index: int, /) -> Labelled: ...


@dataclass(frozen=True)
class Source:
    name: str
    pages: Pages
    indices: Sequence[int]
    scheme: Scheme | None
    """Real pages have none."""

    def shuffled(self, key: object, reader: int, readers: int) -> Iterator[Labelled]:
        """One reader's share of every epoch, for ever. No reader is left with nothing."""
        if isinstance(self.pages, Generator):
            random = stream(key, self.name, reader)
            while True:
                yield self.pages[random.choice(self.indices)]
        total = len(self.indices)
        start = total * reader // readers
        for epoch in count():
            random, order = stream(key, self.name, epoch), []
            blocks = [self.indices[first : first + _BLOCK] for first in range(0, total, _BLOCK)]
            for block in random.sample(blocks, len(blocks)):
                order += random.sample(block, len(block))
            for index in order[start : max(start + 1, total * (reader + 1) // readers)]:
                yield self.pages[index]

    def first(self, most: int) -> list[Labelled]:
        return [self.pages[index] for index in self.indices[:most]]


def open_profile(profile: str, settings: Sequence[str], seed: int) -> tuple[Source, Source]:
    """Pages to train on, and pages to validate on: the same ones, whatever the seed."""
    overrides = dict(map(parse_setting, settings))
    train = Generator(profile, seed, settings=overrides)
    validation = Generator(profile, split="val", settings=overrides)
    endless, scheme = range(limits.MAX_COUNT), train.profile.scheme
    return Source(profile, train, endless, scheme), Source(profile, validation, endless, scheme)


def open_data(data: Location | str | Path, hold_out: bool) -> tuple[Source, Source]:
    """Pages to train on, and the validation split; if there is none, up to a tenth can be held out."""
    whole, train, validation = _open(Location.model_validate(data))
    if not train:
        raise DocsynthError(f"{whole.name} has no pages to train on, outside its validation and test splits")
    if hold_out and not validation:
        validation = stream("hold out").sample(train, min(_MOST_HELD_OUT, len(train) // 10))
        train = sorted({*train} - {*validation})
    return replace(whole, indices=train), replace(whole, indices=validation)


def open_validation(data: Location) -> Source:
    """The validation split, or else every page."""
    whole, _, validation = _open(data)
    return replace(whole, indices=validation or whole.indices)


def check_labels(paths: Sequence[str | Path], rename: Renaming) -> None:
    """Each name to be replaced must occur in one of the sets, though not in all."""
    for path in paths:
        if rename.names and not is_dataset(path):
            read_labelled(path, rename)
    rename.check()


def _open(data: Location) -> tuple[Source, list[int], list[int]]:
    """All the pages, and which of them are meant for training and for validation."""
    path = data.path
    if not is_dataset(path):
        pages = read_labelled(path, Renaming(data.labels))
        if lost := next((page for page in pages if page.image_path is None), None):
            raise DocsynthError(f"cannot find the image {lost.labels.source!r} that {lost.file} describes")
        whole, splits = Source(str(path), pages, range(len(pages)), None), [page.split for page in pages]
    else:
        dataset = Dataset(path)
        whole = Source(str(path), dataset, range(len(dataset)), dataset.scheme)
        splits = [name for name, split in dataset.splits.items() for _ in range(split.count)]
    train = [index for index, name in enumerate(splits) if name not in (*VALIDATION_SPLITS, "test")]
    validation = [index for index, name in enumerate(splits) if name in VALIDATION_SPLITS]
    return whole, train, validation
