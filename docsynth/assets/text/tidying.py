"""Reading a user's text files once: they are tidied, counted and written to the cache as one file."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import numpy as np

from docsynth.assets import disk_cache
from docsynth.limits import MAX_TEXT_BYTES

_BLOCK = 1 << 20
_UNPRINTED = re.compile("[\x01-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u2060\ufeff]")
"""Control characters, soft hyphens, zero-width spaces and byte order marks."""


class _Part(NamedTuple):
    """One tidied file, and its place in the scratch file."""

    digest: str
    start: int
    length: int


def tidied_path(roots: Sequence[Path], digest: str) -> Path:
    """Where the cache keeps the text of these files and folders."""
    return disk_cache.cache_path("text", f"{disk_cache.key(roots)[:24]}-{digest[:24]}.txt")


def is_intact(path: Path, size: int) -> bool:
    """Whether a file is there and has this size."""
    return path.is_file() and path.stat().st_size == size


def gather(roots: Sequence[Path], files: Sequence[Path]) -> dict[str, Any]:
    """Writes the tidied files as one, and returns what the cache's index holds about them."""
    folder = tidied_path(roots, "").parent
    skipped: list[str] = []
    with disk_cache.writing_to(folder), TemporaryFile(dir=folder) as scratch:
        parts, characters = _tidy_all(files, scratch, skipped)
        if not parts:
            raise disk_cache.nothing_usable("text", roots, skipped)
        parts.sort()  # by their hashes, so that the files' names play no part
        digest = disk_cache.key([part.digest for part in parts])
        size = sum(part.length for part in parts)
        path = tidied_path(roots, digest)
        if not is_intact(path, size):
            with disk_cache.caching(path) as out:
                out.writelines(block for part in parts for block in _blocks(scratch, part))
    for earlier in set(folder.glob(f"{path.name.partition('-')[0]}-*.txt")) - {path}:
        with suppress(OSError):
            earlier.unlink()
    return {
        "digest": digest,
        "size": size,
        "skipped": skipped,
        "characters": dict(sorted(characters.items())),
    }


def _tidy_all(
    files: Sequence[Path], scratch: IO[bytes], skipped: list[str]
) -> tuple[list[_Part], Counter[str]]:
    from tqdm import tqdm

    parts = []
    characters = Counter[str]()
    total = sum(file.stat().st_size for file in files)
    with tqdm(
        None, "reading text", total, unit="B", unit_scale=True, delay=2, disable=None, leave=False
    ) as bar:
        for file in files:
            start = scratch.tell()
            digest = hashlib.sha256()
            in_file = Counter[str]()
            try:
                for text in _tidied(file):
                    block = text.encode()
                    digest.update(block)
                    in_file.update(_count(text))
                    bar.update(scratch.write(block))
            except disk_cache.Unusable as why:
                skipped.append(f"{file} {why}")
                continue
            parts.append(_Part(digest.hexdigest(), start, scratch.tell() - start))
            characters.update(in_file)
    return parts, characters


def _count(text: str) -> dict[str, int]:
    """How often each character but white space occurs. `Counter` would take ten times as long."""
    counts = np.bincount(np.frombuffer(text.encode("utf-32-le"), "<u4"))
    points = np.flatnonzero(counts).tolist()
    return {chr(point): int(counts[point]) for point in points if not chr(point).isspace()}


def _blocks(scratch: IO[bytes], part: _Part) -> Iterator[bytes]:
    scratch.seek(part.start)
    for done in range(0, part.length, _BLOCK):
        yield scratch.read(min(_BLOCK, part.length - done))


def _tidied(path: Path) -> Iterator[str]:
    """A file's text in blocks, with composed characters, single spaces and no blank line."""
    disk_cache.check_size(path, MAX_TEXT_BYTES)
    blank = True
    for block in _lines(path):
        text = unicodedata.normalize("NFC", _UNPRINTED.sub("", block))
        lines = [" ".join(words) for words in map(str.split, text.splitlines()) if words]
        if lines:
            blank = False
            yield "\n".join([*lines, ""])
    if blank:
        raise disk_cache.Unusable("holds no words")


def _lines(path: Path) -> Iterator[str]:
    """Reads entire lines, a block at a time. A line that is longer than a block is cut at a space."""
    rest = ""
    try:
        with path.open(encoding="utf-8") as file:
            while block := file.read(_BLOCK):
                if "\0" in block:
                    raise UnicodeError
                block = rest + block
                cut = block.rfind("\n") + 1 or block.rfind(" ") + 1 or len(block)
                yield block[:cut]
                rest = block[cut:]
    except UnicodeError:
        raise disk_cache.Unusable("is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise disk_cache.Unusable(f"cannot be read: {error.strerror}") from None
    yield rest
