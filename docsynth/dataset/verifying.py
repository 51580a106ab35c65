"""Checking every file of a dataset against its manifest."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from docsynth.dataset.manifest import Manifest, Part
from docsynth.dataset.reading import chosen_splits
from docsynth.dataset.storage import check_part, read_checked, read_hashes
from docsynth.dataset.stores import Store, store_at
from docsynth.errors import DocsynthError, trying

_READERS = 4


@dataclass(frozen=True, slots=True)
class Fault:
    split: str
    part: int | None
    """The number of the part that is damaged or missing; None if the split is unfinished."""
    message: str


def verify(folder: str | Path, split: str | None = None, *, progress: bool = False) -> list[Fault]:
    """Read every byte of a dataset, or of one split. A whole one has no faults."""
    store, faults = store_at(folder), []
    splits = chosen_splits(Manifest.read(folder), split)
    total = sum(part.count for own in splits.values() for part in own.parts)
    with ExitStack() as stack:
        bar = stack.enter_context(tqdm(total=total, unit="page", disable=not progress, delay=1, leave=False))
        readers = ThreadPoolExecutor(_READERS)
        stack.callback(readers.shutdown, wait=False, cancel_futures=True)
        for name, own in splits.items():
            checks = readers.map(lambda part: list(_damage(store, part)), own.parts)
            for part, messages in zip(own.parts, checks, strict=True):
                faults += [Fault(name, part.number, message) for message in messages]
                bar.update(part.count)
            if not own.complete:
                made = sum(part.count for part in own.parts)
                faults.append(
                    Fault(name, None, f"split {name!r} is unfinished: {made:,} pages of {own.count:,}")
                )
    return faults


def _damage(store: Store, part: Part) -> Iterator[str]:
    where, hashes = store.where(part.name), {}
    try:
        if part.name.endswith(".tar"):
            with trying(f"read {where}"), store.reading(part.name) as file:
                check_part(file, where, part)
        else:
            hashes = read_hashes(store, part)
    except DocsynthError as error:
        yield str(error)
    for name, sha256 in hashes.items():
        try:
            read_checked(store, name, sha256)
        except DocsynthError as error:
            yield str(error)
