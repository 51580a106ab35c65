"""What every format provides."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO, Literal

from docsynth.files import whole
from docsynth.formats.labelled import LabelledPage
from docsynth.formats.renaming import Renaming
from docsynth.page import Page

Entry = tuple[str, Page]
"""A page with the name of its image, as a relative path such as `volume1/0001.jpg`."""


@dataclass(frozen=True, slots=True)
class Options:
    labels: tuple[str, ...] = ()
    """Classes to list even if no page has them, so that their ids do not depend on the pages."""
    level: Literal["regions", "lines"] = "lines"
    """What a format that has only one kind of object holds."""
    dialect: Literal["default", "segmonto"] = "default"


@dataclass(frozen=True, slots=True)
class Format:
    suffix: str
    read: Callable[[Path, Renaming], list[LabelledPage] | None] | None
    """Gives None for a well-formed file of another format."""
    dump: Callable[[Iterable[Entry], BinaryIO, Options], None]
    """Writes one file."""
    single: str = ""
    """The name of the file that holds all pages, unless each has its own."""

    def file_for(self, image: str) -> str:
        return self.single or str(PurePosixPath(image).with_suffix(self.suffix))

    def write(
        self,
        entries: Iterable[Entry],
        out: Path,
        options: Options,
        done: Callable[[Path], None] | None = None,
    ) -> None:
        """Writes pages as they come, and tells `done` of each finished file."""
        files: Iterable[tuple[str, Iterable[Entry]]]
        files = [(self.single, entries)] if self.single else ((self.file_for(e[0]), [e]) for e in entries)
        for name, own in files:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            with whole(out / name) as file:
                self.dump(own, file, options)
            if done:
                done(out / name)
