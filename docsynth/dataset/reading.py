"""Reading a dataset that docsynth wrote. Nothing is handed out before its hash has been checked."""

import mmap
import operator
import re
import tarfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import IO, SupportsIndex

import numpy as np
from cachetools import LRUCache, cached

from docsynth.dataset.manifest import NAME, PART_PATTERN, Manifest, Part, Split
from docsynth.dataset.storage import check_part, read_checked, read_hashes
from docsynth.dataset.stores import Bucket, Folder, Store, store_at
from docsynth.errors import DocsynthError, trying, unknown
from docsynth.geometry import Array
from docsynth.sample import Sample

_INDEXED_FILES = 4_000_000  # whose places a process keeps, in 16 bytes each
_COPIES = 64  # of remote shards, which a process keeps on its local disk
_COPIED_BYTES = 2**31


class Dataset:
    """The samples in a folder or at a URL, of one split or of all in turn. Any index can be read at once."""

    def __init__(self, folder: str | Path, split: str | None = None) -> None:
        self._store = store_at(folder)
        self.folder = self._store.location
        """A Path, or a URL as a string."""
        if isinstance(self.folder, Path) and not self.folder.exists():
            raise DocsynthError(f"no such folder: {self.folder}")
        self.manifest = Manifest.read(self.folder)
        self.scheme = self.manifest.scheme
        self.splits = chosen_splits(self.manifest, split)
        for name, chosen in self.splits.items():
            if not chosen.complete:
                raise DocsynthError(f"split {name!r} in {self.folder} is unfinished; run its command again")

    def __len__(self) -> int:
        return sum(split.count for split in self.splits.values())

    def __iter__(self) -> Iterator[Sample]:
        return (self[index] for index in range(len(self)))

    def locate(self, index: SupportsIndex) -> tuple[str, int]:
        """The split that holds a sample, and the sample's index in it."""
        position = range(len(self))[operator.index(index)]
        for name, split in self.splits.items():
            if position < split.count:
                return name, position
            position -= split.count
        raise IndexError(index)

    def __getitem__(self, index: SupportsIndex) -> Sample:
        name, position = self.locate(index)
        split = self.splits[name]
        number, place = divmod(position, split.shard_size)
        store = self._store
        part = split.parts[number]
        key = f"{position:09d}"
        if split.storage == "folder":
            hashes = _hashes(store, part)
            paths = (f"{name}/{key}.{field}" for field in split.fields)
            files = [read_checked(store, path, hashes.get(path)) for path in paths]
        else:
            with trying(f"read {store.where(part.name)}"):
                files = _members(store, part, split.fields, place)
        return Sample(key, self.scheme, dict(zip(split.fields, files, strict=True)))


def open(folder: str | Path, split: str | None = None) -> Dataset:
    """Opens a dataset that `docsynth generate` wrote.

    Args:
        folder: Its folder, or a URL such as `s3://bucket/slides`.
        split: One of its splits. By default it gives all of them in turn.
    """
    return Dataset(folder, split)


def is_dataset(location: str | Path) -> bool:
    """Whether it is docsynth's dataset, and not other tools' labels, which are never at a URL."""
    store = store_at(location)
    if isinstance(store, Bucket):
        return True
    if not (store.location / NAME).is_file():
        return False
    with trying(f"read {store.where(NAME)}"):  # the name alone says nothing: scans often come with IIIF's
        if re.search(rb'"generator"\s*:\s*"docsynth"', store.read(NAME)):
            return True
    return any(re.fullmatch(PART_PATTERN, name) for name in store.names())  # so its manifest is damaged


def chosen_splits(manifest: Manifest, split: str | None) -> dict[str, Split]:
    if split is not None and split not in manifest.splits:
        raise unknown("split", split, manifest.splits)
    return {name: chosen for name, chosen in manifest.splits.items() if split in (None, name)}


def _members(store: Store, part: Part, fields: list[str], place: int) -> list[bytes]:
    if isinstance(store, Bucket):
        copy, spans = _copy(store, part, tuple(fields))
        return [copy[start : start + size] for start, size in spans[place]]
    with store.reading(part.name) as file:
        status = (store.location / part.name).stat()
        spans = _local_spans(store, part, tuple(fields), (status.st_ino, status.st_size, status.st_mtime_ns))
        return [_read_span(file, start, size) for start, size in spans[place].tolist()]


def _read_span(file: IO[bytes], start: int, size: int) -> bytes:
    file.seek(start)
    return file.read(size)


@cached(LRUCache(_INDEXED_FILES, lambda spans: min(spans.size // 2, _INDEXED_FILES)), lock=Lock())
def _local_spans(folder: Folder, part: Part, fields: tuple[str, ...], version: object) -> Array:
    """Checks a shard and finds its members. With `version` in the key, that is done again if it changes."""
    with folder.reading(part.name) as file:
        return _spans(file, folder.where(part.name), part, fields)


@cached(
    LRUCache(
        _COPIED_BYTES, lambda kept: min(max(len(kept[0]), _COPIED_BYTES // _COPIES), _COPIED_BYTES // 2)
    ),
    lock=Lock(),
)
def _copy(bucket: Bucket, part: Part, fields: tuple[str, ...]) -> tuple[mmap.mmap, Array]:
    with bucket.reading(part.name) as file:
        spans = _spans(file, bucket.where(part.name), part, fields)
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), spans


def _spans(file: IO[bytes], where: str, part: Part, fields: tuple[str, ...]) -> Array:
    """The start and size of each file of each sample."""
    check_part(file, where, part)
    with tarfile.open(fileobj=file, mode="r:") as tar:
        members = tar.getmembers()
    if tuple(member.name.partition(".")[2] for member in members) != fields * part.count:
        raise DocsynthError(f"{where} does not hold the files that {NAME} lists")
    return np.array([(member.offset_data, member.size) for member in members]).reshape(part.count, -1, 2)


_hashes = lru_cache(maxsize=64)(read_hashes)
