"""The two ways to store samples: WebDataset tar shards, and a plain folder for each split."""

import hashlib
import tarfile
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from docsynth.dataset.manifest import Part
from docsynth.errors import DocsynthError
from docsynth.files import whole, write_whole

Files = tuple[str, dict[str, bytes]]
"""A sample's key, and its files by what follows `KEY.` in their names."""


def tar_members(key: str, files: dict[str, bytes]) -> bytes:
    """Plain USTAR with no time or owner: every reader takes it, and equal samples give equal bytes."""
    pieces = []
    for field, data in files.items():
        header = tarfile.TarInfo(f"{key}.{field}")
        header.size = len(data)
        pieces += [header.tobuf(tarfile.USTAR_FORMAT), data, bytes(-len(data) % tarfile.BLOCKSIZE)]
    return b"".join(pieces)


def write_shard(path: Path, samples: Iterable[bytes]) -> Part:
    """Each sample comes as its tar members."""
    digest, count, end = hashlib.sha256(), 0, bytes(2 * tarfile.BLOCKSIZE)
    with whole(path) as file:
        for members in samples:
            file.write(members)
            digest.update(members)
            count += 1
        file.write(end)
        digest.update(end)
        return Part(name=path.name, count=count, bytes=file.tell(), sha256=digest.hexdigest())


def write_files(folder: Path, name: str, samples: Iterable[Files]) -> Part:
    digest, count, size = hashlib.sha256(), 0, 0
    folder.mkdir(exist_ok=True)
    for key, files in samples:
        for field, data in files.items():
            write_whole(folder / f"{key}.{field}", data)
            digest.update(data)
            size += len(data)
        count += 1
    return Part(name=name, count=count, bytes=size, sha256=digest.hexdigest())


def index_shard(path: Path, part: Part) -> list[tuple[str, list[tuple[str, int, int]]]]:
    """Each sample's key, with the field, offset and size of each of its files."""
    try:
        if path.stat().st_size != part.bytes:  # a tar cut between two members looks whole to any reader
            raise DocsynthError(f"{path} is damaged: it has {path.stat().st_size} bytes of {part.bytes}")
        with tarfile.open(path, "r:") as tar:
            members = [(*member.name.partition(".")[::2], member.offset_data, member.size) for member in tar]
    except (OSError, tarfile.TarError) as error:
        raise DocsynthError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    samples = [
        (key, [member[1:] for member in own]) for key, own in groupby(members, lambda member: member[0])
    ]
    if len(samples) != part.count:
        raise DocsynthError(f"{path} is damaged: it has {len(samples)} samples of {part.count}")
    return samples


def read_members(path: Path, members: list[tuple[str, int, int]]) -> Iterator[tuple[str, bytes]]:
    with path.open("rb") as file:
        for field, offset, size in members:
            file.seek(offset)
            yield field, file.read(size)


def read_files(folder: Path, key: str, fields: list[str]) -> dict[str, bytes]:
    try:
        return {field: (folder / f"{key}.{field}").read_bytes() for field in fields}
    except OSError as error:
        raise DocsynthError(f"cannot read {error.filename}: {error.strerror}") from None
