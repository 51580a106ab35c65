"""A folder of results. A file is replaced only if we wrote it and nobody has changed it since."""

from collections.abc import Iterable
from pathlib import Path
from threading import Lock

from docsynth.errors import DocsynthError
from docsynth.files import sha256, write_whole

_LEDGER = ".docsynth-written"
_HEADER = "# format 1: SHA-256 of the files that docsynth wrote here, and may therefore replace\n"


class OutputFolder:
    def __init__(self, folder: Path, names: Iterable[str]) -> None:
        """Refuses, before any work, if one of these files is someone else's."""
        self.folder, self._ledger, self._lock = folder, folder / _LEDGER, Lock()
        ours = set(self._ledger.read_bytes().split()) if self._ledger.is_file() else set()
        for path in (folder / name for name in dict.fromkeys(names)):
            if path.exists() and not (path.is_file() and sha256(path).encode() in ours):
                raise DocsynthError(
                    f"{path} exists and is not an unchanged result; move it, or write elsewhere"
                )
            if blocker := next((parent for parent in path.parents if parent.is_file()), None):
                raise DocsynthError(f"cannot write {path}: {blocker} is not a folder")

    def write(self, name: str, data: bytes) -> None:
        path = self.folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
            self.note(path)
        except OSError as error:
            raise DocsynthError(f"cannot write {path}: {error.strerror}") from None

    def note(self, path: Path) -> None:
        """Remembers a file as ours."""
        with self._lock, self._ledger.open("a", encoding="ascii") as ledger:
            ledger.write(("" if ledger.tell() else _HEADER) + sha256(path) + "\n")
