"""What is slow to learn about users' files is kept in a cache folder. No sample depends on it."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from docsynth.errors import DocsynthError
from docsynth.files import atomic_write

_FORMATS = {"fonts": 4, "pictures": 1, "backgrounds": 3, "text": 2}
"""Raise one whenever what is cached, or the way that it is worked out, changes."""


class Unusable(Exception):
    """Why a file is left out, in words that follow its name."""


def cache_path(kind: str, name: str) -> Path:
    """Where the cache keeps a file about this kind of asset."""
    from platformdirs import user_cache_path  # only users' own files need it

    folder = Path(os.environ.get("DOCSYNTH_CACHE") or user_cache_path("docsynth", appauthor=False))
    return folder / f"{kind}-{_FORMATS[kind]}" / name


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Makes a folder of the cache, and turns a failure to write there into one line."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise DocsynthError(
            f"cannot write to the cache {folder}: {error.strerror}; set DOCSYNTH_CACHE to another folder"
        ) from None


@contextmanager
def caching(path: Path) -> Iterator[BinaryIO]:
    """Writes a file of the cache atomically."""
    with writing_to(path.parent), atomic_write(path) as file:
        yield file


def key(parts: Sequence[object]) -> str:
    """A hash of the parts' texts."""
    return hashlib.sha256(json.dumps(list(map(str, parts))).encode()).hexdigest()


def stamp(path: Path) -> str:
    """A text that changes whenever the file does."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {path}"


def recall(path: Path) -> dict[str, Any]:
    """Reads an index of the cache, which is empty if it is missing or damaged."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def remember(path: Path, facts: dict[str, Any]) -> None:
    """Writes an index of the cache, if it can."""
    with suppress(DocsynthError), caching(path) as file:  # without it, the next start is only slower
        file.write(json.dumps(facts).encode())


def check_size(path: Path, most: int) -> None:
    """Refuses a file that is empty or has more than `most` bytes."""
    size = path.stat().st_size
    if size > most:
        raise Unusable(f"is larger than the limit of {most / 1e9:g} GB")
    if not size:
        raise Unusable("is empty")


def described(
    kind: str,
    roots: Sequence[Path],
    files: Sequence[Path],
    describe: Callable[[Path], Any],
    skipped: list[str],
) -> list[tuple[Path, Any]]:
    """Each usable file with its description, as JSON data that is made again only if the file changed."""
    from tqdm import tqdm

    index = cache_path(kind, f"{key(roots)}.json")
    before = recall(index)
    now = {}
    usable = []
    distinct = dict.fromkeys(files)
    for path in tqdm(distinct, f"checking {kind}", unit=" files", delay=2, disable=None, leave=False):
        name = stamp(path)
        try:
            now[name] = before.get(name) or {"is": describe(path)}
        except Unusable as why:
            now[name] = {"unusable": str(why)}
        if "is" in now[name]:
            usable.append((path, now[name]["is"]))
        else:
            skipped.append(f"{path} {now[name]['unusable']}")
    if now.keys() != before.keys():
        remember(index, now)
    return usable


def nothing_usable(what: str, roots: Sequence[Path], skipped: Sequence[str]) -> DocsynthError:
    """The error for files and folders that hold no usable `what`."""
    why = f" ({skipped[0]})" if skipped else ""
    return DocsynthError(f"no {what} in {', '.join(map(str, roots))}{why}")
