"""Reading a dataset that docsynth wrote."""

import operator
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import SupportsIndex

from docsynth.dataset.manifest import Manifest, Part
from docsynth.dataset.storage import index_shard, read_files, read_members
from docsynth.errors import DocsynthError, unknown
from docsynth.sample import Sample


class Dataset:
    """The samples in a folder, of one split or of all in turn. Any index can be read at once."""

    def __init__(self, folder: str | Path, split: str | None = None) -> None:
        self.folder = Path(folder).expanduser()
        if not self.folder.exists():
            raise DocsynthError(f"no such folder: {self.folder}")
        self.manifest = Manifest.read(self.folder)
        self.scheme = self.manifest.scheme
        if split is not None and split not in self.manifest.splits:
            raise unknown("split", split, self.manifest.splits)
        self.splits = {name: s for name, s in self.manifest.splits.items() if split in (None, name)}
        for name, own in self.splits.items():
            if not own.complete:
                raise DocsynthError(f"split {name!r} in {self.folder} is unfinished; run its command again")

    def __len__(self) -> int:
        return sum(split.count for split in self.splits.values())

    def __iter__(self) -> Iterator[Sample]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: SupportsIndex) -> Sample:
        position = range(len(self))[operator.index(index)]
        for name, split in self.splits.items():  # noqa: B007
            if position < split.count:
                break
            position -= split.count
        if split.storage == "folder":
            key = f"{position:09d}"
            return Sample(key, self.scheme, read_files(self.folder / name, key, split.fields))
        part = split.parts[position // split.shard_size]
        path = self.folder / part.name
        key, members = _index(path, part.model_dump_json())[position % split.shard_size]
        return Sample(key, self.scheme, dict(read_members(path, members)))


def open(folder: str | Path, split: str | None = None) -> Dataset:
    """The dataset in a folder that `docsynth generate` wrote."""
    return Dataset(folder, split)


@lru_cache(maxsize=64)
def _index(path: Path, part: str) -> list[tuple[str, list[tuple[str, int, int]]]]:
    """Cached by the part's hash too, so a shard that was made anew is indexed anew."""
    return index_shard(path, Part.model_validate_json(part))
