"""A folder of results. A file is replaced only if we wrote it and nobody has changed it since."""

import hashlib
import io
import os
from collections.abc import Iterable
from pathlib import Path
from threading import Lock

from PIL import Image

from docsynth.errors import DocsynthError, trying
from docsynth.files import sha256, write_whole
from docsynth.geometry import Pixels

_LEDGER = ".docsynth-written"
_QUALITY = 90
_HEADER = "# format 2: SHA-256 of the name and hash of each file that docsynth wrote here, and may replace\n"


class OutputFolder:
    def __init__(self, path: Path, names: Iterable[str] = ()) -> None:
        self.path, self._ledger, self._lock = path, path / _LEDGER, Lock()
        self._ours = set(self._ledger.read_bytes().split()) if self._ledger.is_file() else set()
        self.check(names)

    def is_ours(self, file: Path) -> bool:
        if not file.is_file():
            return False
        digest = sha256(file)  # which is all that format 1 has
        return digest.encode() in self._ours or self._entry(file, digest).encode() in self._ours

    def check(self, names: Iterable[str]) -> None:
        """Refuses, before any work, if one of these files is someone else's."""
        for file in (self.path / name for name in dict.fromkeys(names)):
            if file.exists() and not self.is_ours(file):
                raise DocsynthError(
                    f"{file} exists and is not an unchanged result; move it, or write elsewhere"
                )
            if blocker := next((parent for parent in file.parents if parent.is_file()), None):
                raise DocsynthError(f"cannot write {file}: {blocker} is not a folder")

    def write(self, name: str, data: bytes) -> None:
        file = self.path / name
        with trying(f"write {file}"):
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, data)
            self.note(file)

    def note(self, file: Path) -> None:
        """Remembers a file as ours."""
        entry = self._entry(file, sha256(file))
        with self._lock, self._ledger.open("a", encoding="ascii") as ledger:
            ledger.write(("" if ledger.tell() else _HEADER) + entry + "\n")

    def _entry(self, file: Path, digest: str) -> str:
        """The name counts too, or copying a scan would make its original ours."""
        folder, place = self.path.resolve(), file.parent.resolve() / file.name
        name = place.relative_to(folder) if place.is_relative_to(folder) else place
        return hashlib.sha256(os.fsencode(f"{digest} {name.as_posix()}")).hexdigest()


def encoded(pixels: Pixels, format: str) -> bytes:
    """An image file's bytes, in one of Pillow's formats."""
    Image.fromarray(pixels).save(file := io.BytesIO(), format, quality=_QUALITY)
    return file.getvalue()
