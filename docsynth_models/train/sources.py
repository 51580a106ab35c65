"""Where pages come from: the generator, a docsynth dataset, or a user's own labelled pages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from docsynth import limits
from docsynth.errors import DocsynthError
from docsynth.formats import Renaming
from docsynth.generator import Generator
from docsynth.io.pages import LabelledRef
from docsynth.io.splits import VALIDATION_SPLITS
from docsynth.masks import Scheme
from docsynth.page_set import PageSet
from docsynth.randomness import stream
from docsynth.sample import Sample

_MOST_HELD_OUT = 64
_BLOCK = 1000  # shuffling goes block by block, so that a reader has few shards open at a time


@dataclass(frozen=True)
class Source:
    name: str
    pages: Generator | Sequence[LabelledRef]
    indices: Sequence[int]
    scheme: Scheme | None
    """Real pages have none."""

    def shuffled(self, key: object, reader: int, readers: int) -> Iterator[Sample | LabelledRef]:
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

    def first(self, most: int) -> list[Sample | LabelledRef]:
        return [self.pages[index] for index in self.indices[:most]]


def open_profile(profile: str, settings: Mapping[str, Any], seed: int) -> tuple[Source, Source]:
    """Pages to train on, and pages to validate on: the same ones, whatever the seed."""
    train = Generator(profile, seed, settings=settings)
    validation = Generator(profile, split="val", settings=settings)
    endless, scheme = range(limits.MAX_COUNT), train.profile.scheme
    return Source(profile, train, endless, scheme), Source(profile, validation, endless, scheme)


def open_data(path: str | Path, hold_out: bool, rename: Renaming | None = None) -> tuple[Source, Source]:
    """Pages to train on, and the validation split; if there is none, up to a tenth can be held out."""
    whole, train, validation = _open(path, rename)
    if not train:
        raise DocsynthError(f"{whole.name} has no pages to train on, outside its validation and test splits")
    if hold_out and not validation:
        validation = stream("hold out").sample(train, min(_MOST_HELD_OUT, len(train) // 10))
        train = sorted({*train} - {*validation})
    return replace(whole, indices=train), replace(whole, indices=validation)


def open_validation(path: str | Path, rename: Renaming) -> Source:
    """The validation split, or else every page."""
    whole, _, validation = _open(path, rename)
    return replace(whole, indices=validation or whole.indices)


def _open(path: str | Path, rename: Renaming | None) -> tuple[Source, list[int], list[int]]:
    """All the pages, and which of them are meant for training and for validation."""
    data = PageSet(path, labels=rename, purpose="truth")
    data.check_images()
    whole = Source(str(path), data.pages, range(len(data.pages)), None if data.real else data.scheme)
    train = [index for index, name in enumerate(data.page_splits) if name not in (*VALIDATION_SPLITS, "test")]
    validation = [index for index, name in enumerate(data.page_splits) if name in VALIDATION_SPLITS]
    return whole, train, validation
