"""An annotation that was read from a file, with the image that it describes."""

import math
import os
import re
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import overload

from docsynth.errors import DocsynthError
from docsynth.formats.common.inventory import Inventory, inventory_of
from docsynth.formats.common.packing import Packed, Spool
from docsynth.formats.shapes import resized
from docsynth.io.documents import DocumentPage, pages_of
from docsynth.io.images import IMAGE_SUFFIXES
from docsynth.io.pages import LabelledRef, Origin, Scan
from docsynth.io.splits import SPLITS
from docsynth.limits import MAX_SCAN_PIXELS
from docsynth.page import Page

_STRETCH = 0.03  # how far an image's proportions may differ from its labels' and still be a scaled copy
_SUFFIXES = [spelling for suffix in IMAGE_SUFFIXES for spelling in (suffix, suffix.upper())]


@dataclass(frozen=True)
class LabelledPage(LabelledRef):
    """A page of another tool's label file, or of docsynth's own JSON."""

    name: str
    """A relative path without a suffix."""
    held: Page | Packed
    """Its `labels`, which may be packed until they are asked for."""
    file: Path
    sized: bool = True
    images: Path | None = None
    """A further folder in which to look for the image."""
    predicted: bool = False
    """Whether it is a model's result that nobody has corrected."""

    def __post_init__(self) -> None:
        width, height = self._stated_size
        if min(width, height) < 1 or width * height > MAX_SCAN_PIXELS:
            limit = f"between one and {MAX_SCAN_PIXELS // 10**6} million pixels"
            raise DocsynthError(f"{self.file} describes an image of {width}x{height}; docsynth takes {limit}")

    def __str__(self) -> str:
        return f"{self.name} of {self.file}"

    @cached_property
    def labels(self) -> Page:
        """The annotation in the file's own coordinates; its `source` names the image."""
        return self.held.unpack() if isinstance(self.held, Packed) else self.held

    def spooled(self, spool: Spool) -> "LabelledPage":
        """The same page, with its packed labels in the spool."""
        return replace(self, held=spool.put(self.held)) if isinstance(self.held, Packed) else self

    @property
    def inventory(self) -> Inventory:
        return self.held.inventory if isinstance(self.held, Packed) else inventory_of([self.held])

    @property
    def _header(self) -> Page:
        """Has the size, the source and the number of `labels`, and unpacks nothing."""
        return self.held.blank if isinstance(self.held, Packed) else self.held

    @property
    def _stated_size(self) -> tuple[int, int]:
        return self._header.width, self._header.height

    @property
    def split(self) -> str:
        """The split that its top folder is named for, as in an export of several; else empty."""
        folder, slash, _ = self.name.removeprefix("images/").partition("/")
        return split_named(folder) if slash else ""

    @property
    def image_stem(self) -> str:
        """The stem of the image that the labels name. A whole document is no page's image."""
        return self._stated.stem or Path(self.name).name

    @property
    def _stated(self) -> PureWindowsPath:  # which splits at both kinds of slash
        return PureWindowsPath("" if self._header.number else self._header.source)

    @cached_property
    def image_path(self) -> Path | None:
        """Looks where the common tools put images: beside the labels, or in the folder above or nearby."""
        stated = self._stated
        stems = dict.fromkeys([self.image_stem, Path(self.name).name])
        renamed = tuple(stem + suffix for stem in stems for suffix in _SUFFIXES)
        here = self.file.absolute().parent
        split = self.file.stem.rpartition("_")[2]  # annotations/instances_val2017.json describes val2017/
        below = dict.fromkeys(["", "images", split, f"images/{split}", "data", "img", "OCR-D-IMG"])
        # As text, since a page without an image takes a hundred tries, and a Path costs more than a try.
        nearby = [f"{base}/{sub}" for base in (here, here.parent) for sub in below]
        nearby += [str(self.images)] if self.images else []
        for names in dict.fromkeys([(stated.as_posix(),), (stated.name,), renamed]):
            folders = filter(os.path.isdir, nearby)
            places = (os.path.join(folder, name) for folder in folders for name in names)  # noqa: PTH118
            if found := next(filter(os.path.isfile, places), None):
                return Path(found)
        return None

    @property
    def has_image(self) -> bool:
        return self.image_path is not None

    @cached_property
    def _image(self) -> DocumentPage:
        if self.image_path is None:
            raise self.no_image()
        return pages_of(self.image_path)[0]

    @cached_property
    def page(self) -> Page:
        if self.image_path is None:
            return self.labels
        width, height = self.fitting_size()
        if not self.sized:
            return replace(self.labels, width=width, height=height)
        return resized(self.labels, width, height)

    def fitting_size(self) -> tuple[int, int]:
        """The size of the image. One whose proportions are not those of the labels is refused."""
        width, height = self._image.size
        stated_width, stated_height = self._stated_size
        if self.sized and abs(width * stated_height / (height * stated_width) - 1) > _STRETCH:
            raise DocsynthError(
                f"{self.image_path} is {width}x{height} when upright, but {self.file} describes an image of "
                f"{stated_width}x{stated_height}; was it cropped or turned after labelling?"
            )
        return width, height

    def scan(self, area: float = math.inf, words: bool = False) -> Scan:
        return self._image.scan(area, words)

    @property
    def origin(self) -> Origin:
        return self._image.origin

    @cached_property
    def suffix(self) -> str:
        """The file type of `encoded`; if the image is missing, the one that the labels name."""
        if self.has_image:
            return self._image.suffix
        return self._stated.suffix[1:] if self._stated.suffix.lower() in IMAGE_SUFFIXES else "png"

    @property
    def encoded(self) -> bytes:
        return self._image.encoded

    def no_image(self) -> DocsynthError:
        return DocsynthError(f"cannot find the image {self._header.source!r} that {self.file} describes")


class LabelledPages(Sequence[LabelledPage]):
    """Gives a new copy of a page each time, so that what is unpacked and read goes when the copy does."""

    def __init__(self, pages: Iterable[LabelledPage] = ()) -> None:
        self._pages = list(pages)

    def __len__(self) -> int:
        return len(self._pages)

    @overload
    def __getitem__(self, index: int) -> LabelledPage: ...
    @overload
    def __getitem__(self, index: slice) -> "LabelledPages": ...
    def __getitem__(self, index: int | slice) -> "LabelledPage | LabelledPages":
        return LabelledPages(self._pages[index]) if isinstance(index, slice) else copy(self._pages[index])


def split_named(name: str) -> str:
    """The split that a name such as `valid`, `Train` or `val2017` stands for; else empty."""
    split = re.sub(r"20\d\d$", "", name.lower())
    return split if split in SPLITS else ""
