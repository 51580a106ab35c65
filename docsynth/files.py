"""Reading users' files with errors that name them, and writing files whole or not at all."""

import hashlib
import os
import re
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import Any, BinaryIO

from docsynth.errors import DocsynthError

PARTIAL = ".partial"
_PAUSES = (0.02, 0.1, 0.4, 1.5)  # seconds


def is_url(location: str | Path) -> bool:
    return bool(re.match(r"[A-Za-z][\w+:]+://", str(location)))


def user_path(path: str | Path) -> Path:
    """A path as a user types it: `~/` is their home, but `~scan.jpg` is a file."""
    return Path(os.path.expanduser(path))  # noqa: PTH111, as Path's raises for such a name


def read_text(path: Path) -> str:
    """Reads a UTF-8 file. Anything else is refused in one line."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise DocsynthError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise DocsynthError(f"cannot read {path}: {error.strerror}") from None
    if "\0" in text:
        raise DocsynthError(f"{path} is not UTF-8 text; save it as UTF-8")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise DocsynthError(f"{path} is not valid TOML: {error}") from None


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def partial_in(folder: Path) -> Path:
    """A name for an unfinished file that no other writer has."""
    return folder / f".{token_hex(8)}{PARTIAL}"


@contextmanager
def atomic_write(path: Path, partial: Path | None = None) -> Iterator[BinaryIO]:
    """Write to a file that takes its name only once the block has ended well.

    Until then it is `partial`, which must be on the same disk, or else a hidden file beside `path`.
    """
    partial = partial or partial_in(path.parent)
    try:
        with partial.open("wb") as file:
            yield file
        _replace(partial, path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def _replace(new: Path, path: Path) -> None:
    """Renames with a few tries: Windows replaces no file that a reader or a virus scanner has open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            new.replace(path)
            return
        time.sleep(pause)
    new.replace(path)


def write_whole(path: Path, data: bytes) -> None:
    """Writes a file atomically: it appears whole or not at all."""
    with atomic_write(path) as file:
        file.write(data)
