"""The one policy for output folders: who may write, what may be replaced, and what is done already.

- One command at a time holds a folder.
- A file is replaced only if docsynth wrote it from the same input, and nobody has changed it since.
- A result is done if its input and its method are unchanged, even if someone has corrected it.
- A file appears whole or not at all.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from docsynth.errors import DocsynthError, trying
from docsynth.files import PARTIAL, atomic_write, sha256
from docsynth.io.ledger import Entry, Ledger
from docsynth.io.locking import check_parents, locked
from docsynth.io.omissions import Omissions
from docsynth.io.pages import Origin, PageRef

ALL_PAGES = -1
"""The page number of a result that is of a whole document."""
_ONE_IMAGE = {0}  # the page numbers of most inputs, which share this set as there may be millions
_STAGE = f".docsynth{PARTIAL}"  # only the lock's holder writes, so the next run clears what a killed one left


class OutputFolder:
    """A folder of results, each made from one page. Get one from `output_folder`, and use it on one thread.

    Names are relative to the folder. An `origin` of None is that of a file made from all the inputs.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.ledger = Ledger(path)
        self._numbers: dict[str, set[int]] = {}  # the pages that each input has today

    def is_done(self, name: str, origin: Origin | None, method: str) -> bool:
        """Whether the file is there, and was made from this version of the input by this method."""
        if not (self.path / name).is_file():
            return False
        entry = self.ledger.entry_for(name) or self.ledger.latest(name)
        if entry is None or entry.method != method:
            return False
        if origin is None:
            return True
        untouched = (entry.document, entry.stamp) == (self.ledger.relative(origin.document), origin.stamp)
        return entry.number == origin.number and (untouched or entry.content == origin.content())

    def check(self, name: str, origin: Origin | None, shown: str = "") -> None:
        """Refuses a name that may not be written. Call it for every name before the work begins.

        A hidden file is `shown` as the one that the user knows.
        """
        file = self.path / name
        with trying(f"write {file}"):
            if not (file.exists() or file.is_symlink()):
                check_parents(file, file)
                return
        entry = self.ledger.entry_for(name)
        if entry is None:
            raise DocsynthError(f"{file} exists and is not an unchanged result; move it, or write elsewhere")
        if entry.document and not (origin and self._is_of(entry, origin)):
            other = self.ledger.absolute(entry.document)
            raise DocsynthError(
                f"{self.path / (shown or name)} is the result of another input, {other}; "
                "write to another folder"
            )

    def _is_of(self, entry: Entry, origin: Origin) -> bool:
        return entry.document == self.ledger.relative(origin.document) or entry.content == origin.content()

    def write(self, name: str, data: bytes, origin: Origin | None, method: str, content: str = "") -> None:
        """Writes a file. `content` is `origin.content()`, if a worker has worked that out already."""
        self.dump(name, lambda file: file.write(data), origin, method, content)

    def dump(
        self,
        name: str,
        write: Callable[[BinaryIO], object],
        origin: Origin | None,
        method: str,
        content: str = "",
    ) -> None:
        """Like `write`, for a file that is too large to hold in memory."""
        path = self.path / name
        with trying(f"write {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path, path.with_name(_STAGE)) as file:
                write(file)
                file.flush()
                self.check(name, origin)  # again, as someone may have corrected it during a long run
                entry = Entry(sha256(Path(file.name)), method=method)
                if origin:
                    document = self.ledger.relative(origin.document)
                    content = content or origin.content()
                    entry = Entry(entry.sha256, document, origin.number, origin.stamp, content, method)
                self.ledger.add(name, entry)

    def meet(self, origin: Origin) -> None:
        """Notes that a page is among the inputs."""
        document = self.ledger.relative(origin.document)
        if origin.number:
            self._numbers.setdefault(document, set()).add(origin.number)
        else:
            self._numbers[document] = _ONE_IMAGE

    def stale(self) -> list[str]:
        """The results of pages that are gone, once all pages of their documents have been met."""
        return [
            name
            for name, entry in self.ledger
            if entry.document in self._numbers
            and entry.number != ALL_PAGES
            and entry.number not in self._numbers[entry.document]
            and (self.path / name).is_file()
        ]

    def remove(self, names: list[str], omissions: Omissions) -> None:
        """Removes these stale results, but not those that someone has changed."""
        for name in names:
            if self.ledger.entry_for(name) is None:
                omissions.count("corrected results kept, although their pages are gone")
                continue
            with trying(f"remove {self.path / name}"):
                (self.path / name).unlink()
            omissions.count("files removed, since their pages are gone")


@contextmanager
def output_folder(path: str | Path) -> Iterator[OutputFolder]:
    """Holds a folder of results, to which later runs may add."""
    folder = Path(path).expanduser()
    with locked(folder):
        yield OutputFolder(folder)


@contextmanager
def new_folder(path: str | Path, last: str) -> Iterator[Path]:
    """Holds a folder that is written once, and must be new or empty. Gives a hidden stage to write in.

    The files take their places when the block has ended well, and the one named `last` does so last.
    """
    folder = Path(path).expanduser()
    with locked(folder), trying(f"write in {folder}"):
        check_empty(folder)
        stage = folder.absolute() / f".stage{PARTIAL}"  # inside, as the folder may be a mount
        shutil.rmtree(stage, ignore_errors=True)
        try:
            stage.mkdir()
            yield stage
            check_empty(folder)
            for file in sorted(stage.iterdir(), key=lambda file: file.name == last):
                file.rename(folder / file.name)
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def check_empty(folder: Path) -> None:
    """Refuses a folder that holds anything visible."""
    held = next((path.name for path in folder.iterdir() if not path.name.startswith(".")), None)
    if held:
        raise DocsynthError(f"{folder} already holds {held}; choose a new or empty folder")


class Names:
    """Refuses two pages whose results would share a name, even if only where case is ignored."""

    def __init__(self) -> None:
        self._owners: dict[str, str] = {}

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._owners

    def add(self, name: str, page: PageRef | str) -> None:
        if name in self:
            raise DocsynthError(
                f"{self._owners[name.casefold()]} and {page} would both be written as {name}; "
                "rename one, or write them to different folders"
            )
        self._owners[name.casefold()] = str(page)
