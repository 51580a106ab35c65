"""The two ways to store a part: a WebDataset tar shard, or plain files and a list of their hashes."""

import hashlib
import tarfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO

from docsynth.dataset.locking import Claim
from docsynth.dataset.manifest import Part, Tally
from docsynth.dataset.stores import Store
from docsynth.errors import DocsynthError, trying

_AT_ONCE = 32  # samples whose files go to a store together


@dataclass(frozen=True, slots=True)
class EncodedSample:
    """A sample on its way to a store."""

    key: str
    files: dict[str, bytes]
    """By what follows `KEY.` in their names."""
    tally: Tally


@dataclass(frozen=True, slots=True)
class PartJob:
    """A part to make."""

    name: str
    indices: range
    earlier: Part | None = None
    """The manifest's record of it, if it was lost or is to grow."""

    @property
    def again(self) -> bool:
        return self.earlier is not None and self.earlier.count == len(self.indices)


@dataclass(frozen=True, slots=True)
class PartResult:
    """A part that has been written."""

    part: Part
    tally: Tally
    """Of the samples that the manifest has not counted yet."""


def write_part(claim: Claim, job: PartJob, samples: Iterable[EncodedSample]) -> PartResult:
    """Stores one part, and counts the samples that are new in it."""
    tally = Tally()

    def tallied() -> Iterator[EncodedSample]:
        for place, made in enumerate(samples):
            if job.earlier is None or place >= job.earlier.count:
                tally.add(made.tally)
            yield made

    write = _write_shard if job.name.endswith(".tar") else _write_files
    return PartResult(write(claim, job, tallied()), tally)


def _write_shard(claim: Claim, job: PartJob, samples: Iterator[EncodedSample]) -> Part:
    with claim.store.atomic_write(job.name) as file:
        digest = hashlib.sha256()
        for piece in _tar(samples):
            file.write(piece)
            digest.update(piece)
        part = _as_recorded(job, file.tell(), digest.hexdigest())
        claim.check()
    return part


def _tar(samples: Iterable[EncodedSample]) -> Iterator[bytes]:
    """Yields a shard's bytes. Plain USTAR has no time or owner, so equal samples give equal bytes."""
    for made in samples:
        pieces = []
        for field, data in made.files.items():
            header = tarfile.TarInfo(f"{made.key}.{field}")
            header.size = len(data)
            pieces += [header.tobuf(tarfile.USTAR_FORMAT), data, bytes(-len(data) % tarfile.BLOCKSIZE)]
        yield b"".join(pieces)
    yield bytes(2 * tarfile.BLOCKSIZE)


def _write_files(claim: Claim, job: PartJob, samples: Iterator[EncodedSample]) -> Part:
    """Writes the samples as files, and last their list, in the form that `sha256sum -c` reads."""
    split = job.name.rpartition("-")[0]
    listing = b""
    held: dict[str, bytes] = {}  # a part that is made again replaces nothing until it proves the same
    while batch := list(islice(samples, _AT_ONCE)):
        files = {f"{split}/{made.key}.{field}": data for made in batch for field, data in made.files.items()}
        listing += "".join(f"{digest(data)}  {name}\n" for name, data in files.items()).encode()
        if job.again:
            held |= files
        else:
            claim.check()
            claim.store.write(files)
    part = _as_recorded(job, len(listing), digest(listing))
    claim.check()
    claim.store.write(held | {job.name: listing})
    return part


def _as_recorded(job: PartJob, size: int, sha256: str) -> Part:
    part = Part(name=job.name, count=len(job.indices), bytes=size, sha256=sha256)
    if job.again and part != job.earlier:
        raise DocsynthError(
            f"{job.name} came out other than the manifest says, so it was not written; make it with "
            "the Python and the kind of processor that first did, or generate the split with --overwrite"
        )
    return part


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def check_part(file: IO[bytes], where: str, part: Part) -> None:
    """Checks a shard's size and hash. A tar that is cut between two members looks whole to any reader."""
    if (size := file.seek(0, 2)) != part.bytes:
        raise DocsynthError(f"{where} is damaged: it has {size} bytes of {part.bytes}")
    file.seek(0)
    if hashlib.file_digest(file, "sha256").hexdigest() != part.sha256:  # type: ignore[call-overload]
        raise _altered(where)
    file.seek(0)


def read_hashes(store: Store, part: Part) -> dict[str, str]:
    """The hash of each file of a folder's part, by its name."""
    lines = read_checked(store, part.name, part.sha256).decode().splitlines()
    return {name: sha256 for sha256, name in map(str.split, lines)}


def read_checked(store: Store, name: str, sha256: str | None) -> bytes:
    with trying(f"read {store.where(name)}"):
        data = store.read(name)
    if digest(data) != sha256:
        raise _altered(store.where(name))
    return data


def _altered(where: str) -> DocsynthError:
    return DocsynthError(f"{where} is damaged: its SHA-256 is not the recorded one")
