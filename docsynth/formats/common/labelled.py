"""An annotation that was read from a file, with the image that it describes."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path, PureWindowsPath

from docsynth.errors import DocsynthError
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
    labels: Page
    """The annotation in the file's own coordinates; its `source` names the image."""
    file: Path
    sized: bool = True
    images: Path | None = None
    """A further folder in which to look for the image."""
    predicted: bool = False
    """Whether it is a model's result that nobody has corrected."""

    def __post_init__(self) -> None:
        width, height = self.labels.width, self.labels.height
        if min(width, height) < 1 or width * height > MAX_SCAN_PIXELS:
            limit = f"between one and {MAX_SCAN_PIXELS // 10**6} million pixels"
            raise DocsynthError(f"{self.file} describes an image of {width}x{height}; docsynth takes {limit}")

    def __str__(self) -> str:
        return f"{self.name} of {self.file}"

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
        return PureWindowsPath("" if self.labels.number else self.labels.source)

    @cached_property
    def image_path(self) -> Path | None:
        """Looks where the common tools put images: beside the labels, or in the folder above or nearby."""
        stems = dict.fromkeys([self.image_stem, Path(self.name).name])
        renamed = tuple(stem + suffix for stem in stems for suffix in _SUFFIXES)
        here = self.file.absolute().parent
        split = self.file.stem.rpartition("_")[2]  # annotations/instances_val2017.json describes val2017/
        below = ("", "images", split, f"images/{split}", "data", "img", "OCR-D-IMG")
        for names in dict.fromkeys([(self._stated.as_posix(),), (self._stated.name,), renamed]):
            nearby = (base / sub for base in (here, here.parent) for sub in below)
            for folder in filter(Path.is_dir, chain(nearby, [self.images] if self.images else [])):
                if found := next((name for name in names if is_file(folder / name)), None):
                    return folder / found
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
        width, height = self._image.size
        if not self.sized:
            return replace(self.labels, width=width, height=height)
        if abs(width * self.labels.height / (height * self.labels.width) - 1) > _STRETCH:
            raise DocsynthError(
                f"{self.image_path} is {width}x{height} when upright, but {self.file} describes an image of "
                f"{self.labels.width}x{self.labels.height}; was it cropped or turned after labelling?"
            )
        return resized(self.labels, width, height)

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
        return DocsynthError(f"cannot find the image {self.labels.source!r} that {self.file} describes")


def split_named(name: str) -> str:
    """The split that a name such as `valid`, `Train` or `val2017` stands for; else empty."""
    split = re.sub(r"20\d\d$", "", name.lower())
    return split if split in SPLITS else ""


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name too long for the file system, such as a URL
        return False
