"""A page that is yet to be read, wherever it lies. Every command takes its pages as these."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

import cv2
import numpy as np
from PIL import Image

from docsynth.errors import DocsynthError, trying
from docsynth.files import sha256
from docsynth.geometry import Pixels
from docsynth.io.images import on_white, pixel_aspect, to_pixels
from docsynth.page import Page

if TYPE_CHECKING:  # only PDFs should wait for pdfium
    from docsynth.io.pdf import PdfWord

_THUMBNAIL_AREA = 64 * 64


@dataclass(frozen=True, slots=True)
class Scan:
    """The pixels of a page."""

    pixels: Pixels
    """RGB, perhaps reduced."""
    size: tuple[int, int]
    """The width and height of the page itself."""
    source: str = ""
    number: int = 0
    words: list["PdfWord"] = field(default_factory=list)
    """Those of a PDF's text layer, if they were asked for."""
    pixel_aspect: float = 1.0
    """How many times as wide as high a pixel is on paper: 0.48 in a fax of 204 by 98 dpi."""

    def squared(self) -> "Scan":
        """The scan with square pixels, and the `size` that it then has. The coarser side is stretched."""
        if self.pixel_aspect == 1:
            return self
        across, down = max(self.pixel_aspect, 1), max(1 / self.pixel_aspect, 1)
        pixels = cv2.resize(self.pixels, None, fx=across, fy=down, interpolation=cv2.INTER_CUBIC)
        width, height = self.size
        return replace(
            self, pixels=pixels, size=(round(width * across), round(height * down)), pixel_aspect=1
        )

    @staticmethod
    def of(image: "Pixels | Image.Image | Scan") -> "Scan":
        """From a Pillow image, or from uint8 pixels in RGB, RGBA or grey."""
        if isinstance(image, Scan):
            return image
        pixels = to_pixels(image) if isinstance(image, Image.Image) else np.asarray(image)
        if pixels.ndim == 2:
            pixels = pixels[..., None]
        if (
            pixels.dtype != np.uint8
            or pixels.ndim != 3
            or pixels.shape[2] not in (1, 3, 4)
            or not pixels.size
        ):
            raise DocsynthError(
                f"an image is H x W x 3 (or 1 or 4) of uint8, not {pixels.shape} of {pixels.dtype}"
            )
        pixels = pixels.repeat(3, axis=2) if pixels.shape[2] == 1 else on_white(pixels)
        aspect = pixel_aspect(image) if isinstance(image, Image.Image) else 1.0
        return Scan(pixels, (pixels.shape[1], pixels.shape[0]), pixel_aspect=aspect)


class Origin(NamedTuple):
    """Where a page comes from, and which version of it this is."""

    document: str
    """The absolute path of its file, or the place of its dataset's split."""
    number: int
    stamp: str
    """Changes whenever the page does, and is quick to get: a file's size and date, or a shard's hash."""

    def content(self) -> str:
        """A hash that stays the same if the document is moved or copied."""
        return _content(self.document, self.stamp)


@lru_cache(maxsize=16)  # the pages of a document ask one after another
def _content(document: str, stamp: str) -> str:
    with trying(f"read {document}"):
        return sha256(Path(document)) if Path(document).is_file() else stamp


class PageRef(ABC):
    """A page that is read only when it is asked for. It is small, and can be sent to any worker."""

    name: str
    """A relative path without a suffix, after which results are named."""

    @abstractmethod
    def __str__(self) -> str:
        """Names the page in a message."""

    @abstractmethod
    def scan(self, area: float = math.inf, words: bool = False) -> Scan:
        """Reads it at about `area` pixels or more, if it has them, and with the `words` of a text layer."""

    @property
    @abstractmethod
    def origin(self) -> Origin: ...

    @property
    @abstractmethod
    def suffix(self) -> str:
        """The file type of `encoded`, without a dot."""

    @property
    @abstractmethod
    def encoded(self) -> bytes:
        """An image file in which every program sees the pixels that we see."""

    @property
    def image(self) -> Pixels:
        """H x W x 3, uint8, RGB. Read anew each time, so that a list of pages stays small."""
        return self.scan().pixels

    @property
    def source(self) -> str:
        """What a Page that is found on it states as its source."""
        return str(self)

    @property
    def image_path(self) -> Path | None:
        """The file that holds this page's image and nothing else, if there is one."""
        return None

    def copy(self) -> bytes:
        """The image as a file named `copy_name`: upright, but otherwise as it is."""
        return self.encoded

    @property
    def copy_name(self) -> str:
        return f"{self.name}.{self.suffix}"

    def check_image(self) -> None:
        """Refuses an image that is missing or damaged. Only decoding it finds a cut."""
        self.scan(_THUMBNAIL_AREA)


class LabelledRef(PageRef):
    """A page that has an annotation."""

    sized: bool = True
    """False if nothing states the image's size, and the annotation only has room for its shapes."""

    @property
    @abstractmethod
    def page(self) -> Page:
        """The annotation, in the coordinates of the image if that is at hand."""

    @property
    def labels(self) -> Page:
        """The annotation as its file has it. The image is not opened."""
        return self.page

    @property
    @abstractmethod
    def split(self) -> str:
        """Empty if it is in none."""

    @property
    def has_image(self) -> bool:
        return True

    @property
    def image_or_blank(self) -> Pixels:
        """To look at: white, if the image is missing."""
        if self.has_image:
            return self.image
        return np.full((self.page.height, self.page.width, 3), 255, np.uint8)


Ref = TypeVar("Ref", bound=PageRef)


@dataclass(frozen=True, slots=True)
class Numbered(Generic[Ref]):
    """A page, with its place among those of its folder."""

    page: Ref
    position: int

    def __str__(self) -> str:
        return str(self.page)


def numbered(pages: Iterable[Ref]) -> Iterator[Numbered[Ref]]:
    """Numbers the pages of each folder from 1."""
    counts: Counter[str] = Counter()
    for page in pages:
        folder = page.name.rpartition("/")[0]
        counts[folder] += 1
        yield Numbered(page, counts[folder])
