"""Reading many files into a folder, without doing again what is done."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.files import sha256
from docsynth.formats import Format, Options
from docsynth.formats.base import Entry
from docsynth_models.batch import Batch
from docsynth_models.inputs import Source
from docsynth_models.ocr.reader import Reader
from docsynth_models.outputs import OutputFolder
from docsynth_models.parallel import Crew

_RECORD = ".docsynth-read"
_HEADER = "# format 1: SHA-256 of a result's name, of the scan and settings that gave it, and of the result\n"
_ROW = re.compile(rb"(\w{64}) (\w{64}) (\w{64})$", re.MULTILINE)  # passes over a row that a kill cut short


class Results:
    """A folder that remembers what each result was read from, and how.

    `models` are the files of the segmenter and the languages; `settings` is all else that shapes a result.
    """

    def __init__(self, out: Path, to: Format, models: Iterable[Path], settings: object) -> None:
        self._out, self._to, self._record = out, to, out / _RECORD
        self._method = repr((sorted(map(sha256, models)), settings))
        rows = _ROW.findall(self._record.read_bytes()) if self._record.is_file() else []
        self._made = {name.decode(): (origin.decode(), result.decode()) for name, origin, result in rows}

    def has(self, name: str, source: Source) -> bool:
        """A result that someone has corrected counts, and one that another command has replaced does not."""
        file = self._to.file_for(name)
        origin, result = self._made.get(_digest(file), ("", ""))
        if origin != self._origin(source) or not (self._out / file).is_file():
            return False
        return sha256(self._out / file) == result or not self._is_replaceable(file)

    def _is_replaceable(self, file: str) -> bool:
        try:
            OutputFolder(self._out, [file])
        except DocsynthError:
            return False
        return True

    def _origin(self, source: Source) -> str:
        """Size and date stand for the scan, since hashing a whole collection would take long."""
        stat = source.path.stat()
        return _digest(repr((self._method, stat.st_size, stat.st_mtime_ns, source.number)))

    def fill(self, batch: Batch, reader: Reader, crew: Crew, options: Options) -> None:
        origins = {self._to.file_for(name): self._origin(source) for name, source in batch.sources.items()}
        folder = OutputFolder(self._out, origins)

        def work(name: str) -> Entry | DocsynthError:
            try:
                return name, reader.read(batch.sources[name])
            except DocsynthError as error:
                return error

        def note(path: Path) -> None:
            folder.note(path)
            file = path.relative_to(self._out).as_posix()
            with self._record.open("a", encoding="ascii", newline="") as record:
                record.write("" if record.tell() else _HEADER)
                record.write(f"{_digest(file)} {origins[file]} {sha256(path)}\n")

        try:
            entries = batch.tallied(crew.map(work, list(batch.sources), progress=True))
            self._to.write(entries, self._out, options, note)
        except OSError as error:
            raise DocsynthError(f"cannot write in {self._out}: {error.strerror}") from None


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()
