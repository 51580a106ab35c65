"""What every format provides."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import BinaryIO, Literal, NamedTuple, get_args

from docsynth.errors import unknown
from docsynth.files import atomic_write, write_whole
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.objects import Level, classes_of
from docsynth.formats.common.renaming import Renaming
from docsynth.geometry import Pixels
from docsynth.page import Page

Entry = tuple[str, Page]
"""A page with the name of its image, as a relative path such as `volume1/0001.jpg`."""
ImageOf = Callable[[int], Pixels]
"""Gives the pixels of the page at this index in its document."""
FIGURE_AREA = 3e6
"""How many pixels are enough for a page that figures are cut from."""
Dialect = Literal["default", "segmonto", "nested"]
Task = Literal["detect", "segment", "oriented"]
DATASET_FILE = "data.yaml"
EXPORT_RECORD = "export.json"
"""The file in which an export states what it holds."""
_CHOICES = {"level": get_args(Level), "task": get_args(Task), "dialect": get_args(Dialect)}


@dataclass(frozen=True, slots=True)
class Options:
    """How pages are written. A format takes no notice of the options that it has no use for."""

    labels: tuple[str, ...] = ()
    """Classes to list even if no page has them, so that their ids do not depend on the pages."""
    level: Level = "lines"
    """What a format that has only one kind of object holds."""
    dialect: Dialect = "default"
    task: Task = "detect"
    splits: tuple[str, ...] = ()
    """The folders in which the images lie, for a format that lists them."""
    position: int = 1
    """The place of the page among those of its folder, for a format that numbers the pages of a book."""
    duration: float = field(default=0.0, repr=False)  # the repr is hashed, and this is no choice of a user's
    """The seconds of the video that the pages are from, for a format that states when the last one ends."""

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if value not in choices:
                raise unknown(name, str(value), choices)

    def including(self, labels: Iterable[str]) -> "Options":
        """A copy that lists these labels too."""
        return replace(self, labels=tuple(dict.fromkeys([*self.labels, *sorted(labels)])))


class Illustrated(NamedTuple):
    """A document's file, with the images that it links to."""

    content: bytes
    images: dict[str, bytes]
    """By their names in the output folder."""
    losses: Mapping[str, int]


Illustrate = Callable[[str, list[Page], ImageOf | None], Illustrated]
"""Makes the file of this name from a document's pages."""


@dataclass(frozen=True, slots=True)
class Format:
    """How one format is read and written, and what it can hold. Callers never test a format's name."""

    suffix: str
    read: Callable[[Path, Renaming], list[LabelledPage] | None] | None
    """Gives None for a well-formed file of another format."""
    dump: Callable[[Iterable[Entry], BinaryIO, Options], None]
    """Writes one file."""
    single: str = ""
    """The name of the file that holds all pages, unless each has its own."""
    folder: str = ""
    prefixes: tuple[str, str] = ("", "")
    """What the name of a file begins with, for ground truth and for predictions."""
    describe: Callable[[Options], bytes] | None = None
    """Gives the DATASET_FILE, for a format whose pages' files do not name their classes."""
    options: tuple[str, ...] = ()
    """Which of `level`, `classes`, `task` and `dialect` it takes. With `classes`, labels become ids."""
    usual_level: Level | None = None
    """What it holds by default, unless that depends on the pages."""
    image_folder: str = ""
    """Where its consumers demand the images, in a folder for each split. They take no page without one."""
    per_document: bool = False
    """Whether one file holds all pages of a document."""
    folder_document: str = ""
    """If the single images of a folder are one document too, what that is called."""
    holds: Literal["shapes", "text", "both"] = "both"
    """What its consumers read. Bare text needs no image beside it."""
    names_source: bool = False
    """Whether it states the path of its image, which can then stay where it is."""
    needs_video: bool = False
    """Whether it holds only pages that have a time."""
    needs_size: bool = True
    """Whether it states the image's size, or depends on it."""
    covers_ignored: Literal["never", "if generated", "with images", "always"] = "never"
    """When an export paints over the areas without ground truth, which trainers would take for background.

    `if generated` spares real scans, for a format in which people go on correcting them.
    """
    losses: Callable[[Page, Options], Mapping[str, int]] | None = None
    """Counts what it cannot hold of a page, under phrases such as `holes in regions filled`."""
    illustrate: Illustrate | None = None
    """Takes the place of `dump`, for a format that links to images cut from its pages."""
    dump_predictions: Callable[[Iterable[Entry], BinaryIO, Options], None] | None = None
    """Writes a file of results, if those differ from ground truth."""
    losses_of_predictions: Callable[[Page, Options], Mapping[str, int]] | None = None

    def for_predictions(self) -> "Format":
        """The format with its files named and written as results are."""
        prefix = self.prefixes[1]
        dump = self.dump_predictions or self.dump
        losses = self.losses_of_predictions or self.losses
        return replace(self, prefixes=(prefix, prefix), dump=dump, losses=losses)

    def file_for(self, image: str) -> str:
        """The relative path of the file that holds this image's labels."""
        path = PurePosixPath(self.folder, image)
        return self.single or str(path.with_name(self.prefixes[0] + path.stem + self.suffix))

    def document_file(self, page: str, is_numbered: bool) -> str:
        """The file of the document that has the page of this name, such as `deck-0007` if it is numbered."""
        if is_numbered:
            return page.rpartition("-")[0] + self.suffix
        path = PurePosixPath(page)
        return str(path.parent / (self.folder_document or path.name)) + self.suffix

    def write(self, entries: Iterable[Entry], out: Path, options: Options) -> None:
        """Writes pages into the folder `out` as they come."""

        def put(name: str, held: Iterable[Entry]) -> None:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(out / name) as file:
                self.dump(held, file, options)

        if self.single:
            put(self.single, entries)
            return
        written: Counter[PurePosixPath] = Counter()
        for image, page in entries:
            folder = PurePosixPath(image).parent
            written[folder] += 1
            options = replace(options, position=written[folder])
            options = options.including(classes_of(page, options.level))
            put(self.file_for(image), [(image, page)])
        if self.describe:
            write_whole(out / DATASET_FILE, self.describe(options))
