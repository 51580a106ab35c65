"""What each result in a folder was read from, and how, so that nothing is done twice."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from docsynth.files import sha256
from docsynth_models.batch import Batch

_RECORD = ".docsynth-read"
_HEADER = "# format 1: SHA-256 of a result's name, of the scan and settings that gave it, and of the result\n"
_ROW = re.compile(rb"(\w{64}) (\w{64}) (\w{64})$", re.MULTILINE)  # passes over a row that a kill cut short


class Record:
    """`models` are the files of the segmenter and the languages; `settings` is all else that matters."""

    def __init__(self, batch: Batch, models: Iterable[Path], settings: object) -> None:
        self._folder, self._path = batch.folder, batch.folder.path / _RECORD
        method = repr((sorted(map(sha256, models)), settings))
        self._origins = {
            batch.file_for(name): _digest(repr((method, *page.stamp))) for name, page in batch.pages.items()
        }
        rows = _ROW.findall(self._path.read_bytes()) if self._path.is_file() else []
        self._made = {name.decode(): (origin.decode(), result.decode()) for name, origin, result in rows}

    def has(self, name: str) -> bool:
        """A result that someone has corrected counts, and one that another command has replaced does not."""
        file = self._folder.path / name
        origin, result = self._made.get(_digest(name), ("", ""))
        if origin != self._origins[name] or not file.is_file():
            return False
        return sha256(file) == result or not self._folder.is_ours(file)

    def add(self, file: Path) -> None:
        name = file.relative_to(self._folder.path).as_posix()
        with self._path.open("a", encoding="ascii", newline="") as record:
            record.write("" if record.tell() else _HEADER)
            record.write(f"{_digest(name)} {self._origins[name]} {sha256(file)}\n")


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()
