"""The one policy for output folders: who may write, what may be replaced, and what is done already.

- One command at a time holds a folder.
- A file is replaced only by a like product of the same input, and only if nobody has changed it.
- A result is done if its input and its method are unchanged, even if someone has corrected it.
- What could not be made again, since its input is gone, changed or unknown, is set aside and never deleted.
- A file appears whole or not at all.
"""

import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from docsynth.errors import DocsynthError, trying
from docsynth.files import PARTIAL, atomic_write, sha256, user_path
from docsynth.io.ledger import UNSTATED, Ledger, Ledgers, Method, Version
from docsynth.io.locking import check_parents, locked
from docsynth.io.omissions import Omissions
from docsynth.io.pages import Origin, PageRef

ALL_PAGES = -1
"""The page number of a result that is of a whole document."""
_ONE_IMAGE = {0}  # the page numbers of most inputs, which share this set as there may be millions
_STAGE = f".docsynth{PARTIAL}"  # only the lock's holder writes, so the next run clears what a killed one left
_ASIDE = ".docsynth-replaced"
_OUTDATED = "files of pages that are gone or have changed"
SEGMENTATION, TRANSCRIPTION = "segmentation", "transcription"
"""The two products of which one may replace the other, since it holds all that the other does."""


class OutputFolder:
    """A folder of results, each made from one page. Get one from `output_folder`, and use it on one thread.

    Names are relative to the folder. An `origin` of None is that of a file made from all the inputs.
    """

    def __init__(self, path: Path, omissions: Omissions) -> None:
        self.path = path
        self.ledger = Ledger(path)
        self.ledgers = Ledgers(self.ledger)
        self._omissions = omissions
        self._numbers: dict[str, set[int]] = {}  # the pages that each input has today

    def is_done(self, name: str, origin: Origin | None, method: Method) -> bool:
        """Whether the file is there, and was made from this version of the input by this method.

        If the input has moved, the ledger learns its new place.
        """
        if not (self.path / name).is_file():
            return False
        version = self._unchanged(name) or self.ledger.latest(name)
        if version is None or version.method != method:
            return False
        if origin is None:
            return True
        if version.number != origin.number:
            return False
        today = version._replace(document=self.ledger.relative(origin.document), stamp=origin.stamp)
        if today == version:
            return True
        if version.content != origin.content():
            return False
        with trying(f"write in {self.path}"):
            self.ledger.add(name, today)
        return True

    def is_outdated(self, name: str, origin: Origin, method: Method) -> bool:
        """Whether the file is such a product of this input, but of another version or by another method."""
        version = self.ledger.latest(name)
        if not (version and version.method.product == method.product and (self.path / name).is_file()):
            return False
        return self._is_of(version, origin) and not self.is_done(name, origin, method)

    def check(self, name: str, origin: Origin | None, method: Method, shown: str = "") -> Version | None:
        """Refuses a name that may not be written, and gives the version that writing would replace.

        Call it for every name before the work begins. A hidden file is `shown` as one that the user knows.
        """
        file = self.path / name
        with trying(f"write {file}"):
            if not (file.exists() or file.is_symlink()):
                check_parents(file, file)
                return None
        version = self._unchanged(name)
        if version is None:
            raise DocsynthError(f"{file} exists and is not an unchanged result; move it, or write elsewhere")
        known_as = self.path / (shown or name)
        if version.document and not (origin and self._is_of(version, origin)):
            other = self.ledger.absolute(version.document)
            raise DocsynthError(
                f"{known_as} is the result of another input, {other}; write to another folder"
            )
        old, new = version.method.product, method.product
        if old and old != new and (old, new) != (SEGMENTATION, TRANSCRIPTION):
            raise DocsynthError(f"the {new} would replace the {old} {known_as}; write to another folder")
        return version

    def _unchanged(self, name: str) -> Version | None:
        """The version of the file that is there, though a run into a folder above or below wrote it."""
        if version := self.ledger.version_of(name):
            return version
        own = self.ledgers.find(self.path / name)
        if own and own.document:
            return own.version._replace(document=self.ledger.relative(own.document))
        return own and own.version

    def _is_of(self, version: Version, origin: Origin) -> bool:
        same_place = version.document == self.ledger.relative(origin.document)
        return same_place or version.content == origin.content()

    def write(self, name: str, data: bytes, origin: Origin | None, method: Method, content: str = "") -> None:
        """Writes a file. `content` is `origin.content()`, if a worker has worked that out already."""
        self.dump(name, lambda file: file.write(data), origin, method, content)

    def dump(
        self,
        name: str,
        write: Callable[[BinaryIO], object],
        origin: Origin | None,
        method: Method,
        content: str = "",
    ) -> None:
        """Like `write`, for a file that is too large to hold in memory."""
        path = self.path / name
        with trying(f"write {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path, path.with_name(_STAGE)) as file:
                write(file)
                file.flush()
                new = Version(sha256(Path(file.name)), method=method)
                if origin:
                    document = self.ledger.relative(origin.document)
                    content = content or origin.content()
                    new = Version(new.sha256, document, origin.number, origin.stamp, content, method)
                # Again, as someone may have corrected it during a long run.
                old = self.check(name, origin, method)
                if old is UNSTATED and sha256(path) != new.sha256:
                    self._set_aside(name, "earlier results whose inputs are not known")
                elif old and old.content and old.content != new.content:
                    self._set_aside(name, _OUTDATED)
                self.ledger.add(name, new)

    def _set_aside(self, name: str, what: str) -> None:
        """Takes a file out of the results, and keeps its latest version."""
        aside = self.path / _ASIDE / name
        aside.parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).replace(aside)
        if not aside.name.startswith("."):
            self._omissions.count(f"{what}, moved to {_ASIDE}")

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
            for name, version in self.ledger
            if version.document in self._numbers
            and version.number != ALL_PAGES
            and version.number not in self._numbers[version.document]
            and (self.path / name).is_file()
        ]

    def remove(self, names: Collection[str]) -> None:
        """Sets these stale files aside, but none of a page that someone has corrected."""
        stale = set(names)
        pages = {name: (version.document, version.number) for name, version in self.ledger if name in stale}
        wanted = set(pages.values())
        corrected = {
            (version.document, version.number)
            for name, version in self.ledger
            if (version.document, version.number) in wanted and self._is_changed(name)
        }
        self._omissions.count("corrected results kept, although their pages are gone", len(corrected))
        for name in (name for name, page in pages.items() if page not in corrected):
            with trying(f"move {self.path / name}"):
                self._set_aside(name, _OUTDATED)

    def _is_changed(self, name: str) -> bool:
        return (self.path / name).is_file() and self.ledger.version_of(name) is None


@contextmanager
def output_folder(path: str | Path, omissions: Omissions) -> Iterator[OutputFolder]:
    """Holds a folder of results, to which later runs may add. What it removes or replaces is counted."""
    folder = user_path(path)
    with locked(folder):
        yield OutputFolder(folder, omissions)


@contextmanager
def new_folder(path: str | Path, last: str) -> Iterator[Path]:
    """Holds a folder that is written once, and must be new or empty. Gives a hidden stage to write in.

    The files take their places when the block has ended well, and the one named `last` does so last.
    """
    folder = user_path(path)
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
