"""The hidden file that says which files of a folder docsynth wrote, from what, and how.

It only grows, and a row goes in before its file takes its name. So whenever a run is killed, or the
disk fills, every file that docsynth wrote is in it.
"""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from docsynth.errors import DocsynthError, trying
from docsynth.files import is_url, sha256

FORMAT = 3
NAME = ".docsynth-written"
_HEADER = f"# format {FORMAT}: name, SHA-256, input, page, input's stamp, input's hash, method\n"
_VERSION = re.compile(rb"# format (\d+)")
_HASH = re.compile(rb"[0-9a-f]{64}")


class Method(NamedTuple):
    """What a file is, and how it was made."""

    product: str
    """Such as `overlay`."""
    digest: str = ""
    """A hash of the model and of all options that shape it."""


class Version(NamedTuple):
    """One version of a file, which is one row of the ledger."""

    sha256: str
    document: str = ""
    """Its input, as `Ledger.relative` gives it. Empty for a file that has several."""
    number: int = 0
    stamp: str = ""
    content: str = ""
    method: Method = Method("")


UNSTATED = Version("")
"""What formats 1 and 2 say of a file: only that docsynth wrote it."""
_method = cache(Method)


class Ledger:
    """The ledger of one folder, which need not have one yet."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._path = folder / NAME
        self._versions: dict[str, tuple[Version, ...]] = {}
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
                # Most of these recur, and a ledger may be long.
                document, stamp, content = map(sys.intern, (document, stamp, content))
                self._remember(name, Version(digest, document, number, stamp, content, _method(*method)))

    def __iter__(self) -> Iterator[tuple[str, Version]]:
        """Each name, with its latest version."""
        return ((name, versions[-1]) for name, versions in self._versions.items())

    def latest(self, name: str) -> Version | None:
        return self._versions[name][-1] if name in self._versions else None

    def version_of(self, name: str) -> Version | None:
        """The version of the file that is there now; None if it is missing, changed or someone else's."""
        file = self.folder / name
        if not (name in self._versions or self._hashes) or not file.is_file():
            return None
        with trying(f"read {file}"):
            digest = sha256(file)
        for version in reversed(self._versions.get(name, ())):
            if version.sha256 == digest:
                return version
        with_name = hashlib.sha256(os.fsencode(f"{digest} {name}")).hexdigest()
        return UNSTATED if digest in self._hashes or with_name in self._hashes else None

    def add(self, name: str, version: Version) -> None:
        row = json.dumps([name, *version], separators=(",", ":")) + "\n"
        if self._format != FORMAT:
            row = _HEADER + row
        if not self._ends_in_newline:
            row = "\n" + row
        with self._path.open("ab") as file:
            file.write(row.encode())
        self._format = FORMAT
        self._ends_in_newline = True
        self._remember(name, version)

    def _remember(self, name: str, version: Version) -> None:
        self._versions[name] = (*self._versions.get(name, ()), version)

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

    def absolute(self, document: str) -> str:
        """The reverse of `relative`."""
        return document if is_url(document) else os.path.normpath(self.folder / document)


class OwnFile(NamedTuple):
    """A file that docsynth wrote, and that nobody has changed."""

    ledger: Ledger
    version: Version

    @property
    def document(self) -> str:
        """The absolute path or the URL of its input; empty if the ledger names none."""
        return self.version.document and self.ledger.absolute(self.version.document)


class Ledgers:
    """Tells docsynth's unchanged files from all others, by the ledgers of the folders above them."""

    def __init__(self, *known: Ledger) -> None:
        self._ledgers = {ledger.folder: ledger for ledger in known}
        self._above: dict[Path, list[tuple[Ledger, Path]]] = {}

    def find(self, file: Path) -> OwnFile | None:
        if file.parent not in self._above:
            self._above[file.parent] = self._ledgers_above(file.parent)
        for ledger, below in self._above[file.parent]:
            if version := ledger.version_of((below / file.name).as_posix()):
                return OwnFile(ledger, version)
        return None

    def _ledgers_above(self, folder: Path) -> list[tuple[Ledger, Path]]:
        folder = folder.resolve()
        tops = [top for top in (folder, *folder.parents) if os.access(top / NAME, os.R_OK)]
        self._ledgers |= {top: Ledger(top) for top in tops if top not in self._ledgers}
        return [(self._ledgers[top], folder.relative_to(top)) for top in tops]
