"""The hidden file that says which files of a folder docsynth wrote, from what, and how.

It only grows, and an entry goes in before its file takes its name. So whenever a run is killed, or the
disk fills, every file that docsynth wrote is in it.
"""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from docsynth.errors import DocsynthError, trying
from docsynth.files import is_url, sha256

FORMAT = 3
NAME = ".docsynth-written"
_HEADER = f"# format {FORMAT}: name, SHA-256, input, page, input's stamp, input's hash, method\n"
_VERSION = re.compile(rb"# format (\d+)")
_HASH = re.compile(rb"[0-9a-f]{64}")


class Entry(NamedTuple):
    """One version of a file."""

    sha256: str
    document: str = ""
    """Its input, as `Ledger.relative` gives it. Empty for a file that has several."""
    number: int = 0
    stamp: str = ""
    content: str = ""
    method: str = ""
    """A hash of the model and of all options that shape it."""


UNSTATED = Entry("")
"""What formats 1 and 2 say of a file: only that docsynth wrote it."""


class Ledger:
    """The ledger of one folder, which need not have one yet."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._path = folder / NAME
        self._entries: dict[str, tuple[Entry, ...]] = {}
        self._hashes: set[str] = set()  # the rows of formats 1 and 2
        self._relative_folders: dict[str, str] = {}
        self._format = 0
        self._ends_in_newline = True
        if self._path.is_file():
            with trying(f"read {self._path}"), self._path.open("rb") as file:
                for row in file:
                    self._read(row)

    def _read(self, row: bytes) -> None:
        self._ends_in_newline = row.endswith(b"\n")
        if version := _VERSION.match(row):
            self._format = int(version[1])
            if self._format > FORMAT:
                raise DocsynthError(f"{self._path} has format {self._format}, which needs a newer docsynth")
        elif _HASH.fullmatch(row.strip()):
            self._hashes.add(row.strip().decode())
        else:
            with suppress(ValueError, TypeError):  # a row that a kill or a full disk cut short
                name, digest, document, number, stamp, content, method = json.loads(row)
                shared = map(sys.intern, (stamp, content, method))  # most recur, and a ledger may be long
                self._remember(name, Entry(digest, sys.intern(document), number, *shared))

    def __iter__(self) -> Iterator[tuple[str, Entry]]:
        """Each name, with its latest entry."""
        return ((name, entries[-1]) for name, entries in self._entries.items())

    def latest(self, name: str) -> Entry | None:
        return self._entries[name][-1] if name in self._entries else None

    def entry_for(self, name: str) -> Entry | None:
        """The entry of the file that is there now; None if it is missing, changed or someone else's."""
        file = self.folder / name
        if not (name in self._entries or self._hashes) or not file.is_file():
            return None
        with trying(f"read {file}"):
            digest = sha256(file)
        for entry in reversed(self._entries.get(name, ())):
            if entry.sha256 == digest:
                return entry
        with_name = hashlib.sha256(os.fsencode(f"{digest} {name}")).hexdigest()
        return UNSTATED if digest in self._hashes or with_name in self._hashes else None

    def add(self, name: str, entry: Entry) -> None:
        row = json.dumps([name, *entry], separators=(",", ":")) + "\n"
        if self._format != FORMAT:
            row = _HEADER + row
        if not self._ends_in_newline:
            row = "\n" + row
        with self._path.open("ab") as file:
            file.write(row.encode())
        self._format = FORMAT
        self._ends_in_newline = True
        self._remember(name, entry)

    def _remember(self, name: str, entry: Entry) -> None:
        self._entries[name] = (*self._entries.get(name, ()), entry)

    def relative(self, document: str) -> str:
        """A document's path from this folder, so that the two can be moved together."""
        if is_url(document):
            return document
        folder, name = os.path.split(document)
        if folder not in self._relative_folders:
            self._relative_folders[folder] = folder
            with suppress(ValueError):  # on another drive
                relative = os.path.relpath(os.path.realpath(folder), self.folder)
                self._relative_folders[folder] = Path(relative).as_posix()
        return f"{self._relative_folders[folder]}/{name}"

    def absolute(self, document: str) -> Path:
        """The reverse of `relative`."""
        return Path(os.path.normpath(self.folder / document))


class Result(NamedTuple):
    """A file that docsynth wrote, and that nobody has changed."""

    ledger: Ledger
    entry: Entry


class Results:
    """Tells docsynth's unchanged results from all other files, by the ledgers of the folders above them."""

    def __init__(self, *known: Ledger) -> None:
        self._ledgers = {ledger.folder: ledger for ledger in known}
        self._above: dict[Path, list[tuple[Ledger, Path]]] = {}

    def find(self, file: Path) -> Result | None:
        if file.parent not in self._above:
            self._above[file.parent] = self._ledgers_above(file.parent)
        for ledger, below in self._above[file.parent]:
            if entry := ledger.entry_for((below / file.name).as_posix()):
                return Result(ledger, entry)
        return None

    def _ledgers_above(self, folder: Path) -> list[tuple[Ledger, Path]]:
        folder = folder.resolve()
        tops = [top for top in (folder, *folder.parents) if os.access(top / NAME, os.R_OK)]
        self._ledgers |= {top: Ledger(top) for top in tops if top not in self._ledgers}
        return [(self._ledgers[top], folder.relative_to(top)) for top in tops]
