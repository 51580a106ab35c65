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
    """Reads every byte of a dataset, or of one split, and returns the faults that it finds."""
    store = store_at(folder)
    faults = []
    splits = chosen_splits(Manifest.read(folder), split)
    total = sum(part.count for chosen in splits.values() for part in chosen.parts)
    with ExitStack() as stack:
        bar = stack.enter_context(tqdm(total=total, unit="page", disable=not progress, delay=1, leave=False))
        readers = ThreadPoolExecutor(_READERS)
        stack.callback(readers.shutdown, wait=False, cancel_futures=True)
        for name, chosen in splits.items():
            checks = readers.map(lambda part: list(_damage(store, part)), chosen.parts)
            for part, messages in zip(chosen.parts, checks, strict=True):
                faults += [Fault(name, part.number, message) for message in messages]
                bar.update(part.count)
            if not chosen.complete:
                made = sum(part.count for part in chosen.parts)
                faults.append(
                    Fault(name, None, f"split {name!r} is unfinished: {made:,} pages of {chosen.count:,}")
                )
    return faults


def _damage(store: Store, part: Part) -> Iterator[str]:
    where = store.where(part.name)
    hashes = {}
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
