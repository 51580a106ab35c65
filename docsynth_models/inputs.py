"""The pages in users' images, TIFFs, PDFs and datasets, each read no larger than it is needed."""

import io
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Protocol

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence, UnidentifiedImageError
from PIL.TiffImagePlugin import TiffImageFile

from docsynth.assets import pictures
from docsynth.errors import DocsynthError
from docsynth.formats.common.labelled import on_white, open_image, upright_size
from docsynth.geometry import Pixels
from docsynth.io import pdf
from docsynth.io.encoding import encode_jpeg

if TYPE_CHECKING:
    from docsynth.dataset.reading import Dataset

SUFFIXES = (*pictures.SUFFIXES, ".jp2", ".pdf")
_PRESENTATIONS = (".pptx", ".ppt", ".odp", ".key")
_QUALITY = 92  # of an image that has to be encoded anew
_LARGE = 50_000_000  # images of more pixels are decoded one at a time, to bound memory
_LARGE_IMAGE = Lock()
_THUMBNAIL = 1  # the bit of NewSubfileType that marks a reduced copy
_STRIP = 128  # rows of a reduced image that are made at once
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, TypeError)


@dataclass(frozen=True, slots=True)
class Scan:
    pixels: Pixels
    """RGB, perhaps reduced."""
    size: tuple[int, int]
    """The width and height of the page itself."""
    source: str = ""
    number: int = 0
    words: list[pdf.PdfWord] = field(default_factory=list)
    """Those of a PDF's text layer, if they were asked for."""


class Source(Protocol):
    """A page that is yet to be read. `str` names it for a message."""

    @property
    def image_name(self) -> str: ...

    @property
    def stamp(self) -> tuple[object, ...]:
        """Changes when the page does."""

    def read(self, area: float, words: bool = False) -> Scan:
        """At about this many pixels or more, if the page has them."""

    def image_file(self) -> bytes:
        """The page at its full size and upright, for other programs to open as `image_name`."""


@dataclass(frozen=True, slots=True)
class FilePage:
    path: Path
    number: int = 0
    """From 1 in a PDF or a TIFF of several pages; 0 for a file of one image."""

    def __str__(self) -> str:
        return f"page {self.number} of {self.path}" if self.number else str(self.path)

    @property
    def is_pdf(self) -> bool:
        return self.path.suffix.lower() == ".pdf"

    @property
    def image_name(self) -> str:
        return f"{self.path.stem}-{self.number:04d}.jpg" if self.number else self.path.name

    @property
    def stamp(self) -> tuple[object, ...]:
        """Size and date stand for the scan, since hashing a whole collection would take long."""
        stat = self.path.stat()
        return stat.st_size, stat.st_mtime_ns, self.number

    def read(self, area: float, words: bool = False) -> Scan:
        source = os.fsencode(self.path).decode(errors="replace")  # as text that any format can hold
        with _naming(self):
            if not self.is_pdf:
                return Scan(*_decode(self.path, self.number, area), source, self.number)
            page = pdf.read_page(self.path, self.number, area, words)
        return Scan(page.pixels, page.size, source, self.number, page.words)

    def image_file(self) -> bytes:
        if self.number:
            return encode_jpeg(self.read(math.inf).pixels, _QUALITY)
        with _naming(self), open_image(self.path) as image:
            if Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1) == 1:
                return self.path.read_bytes()
            # Many programs ignore EXIF, and would show the labels across the page.
            options = {"quality": _QUALITY} if image.format != "TIFF" else {"compression": "tiff_lzw"}
            ImageOps.exif_transpose(image).save(file := io.BytesIO(), image.format, **options)
        return file.getvalue()


@dataclass(frozen=True, slots=True)
class DatasetPage:
    dataset: "Dataset"
    """Of one split."""
    index: int

    def __str__(self) -> str:
        [split] = self.dataset.splits
        return f"{self.dataset.folder}/{split}/{self.image_name}"

    @property
    def image_name(self) -> str:
        [split] = self.dataset.splits.values()
        return f"{self.index:09d}.{'jpg' if 'jpg' in split.fields else 'png'}"

    @property
    def stamp(self) -> tuple[object, ...]:
        [split] = self.dataset.splits.values()
        return split.parts[self.index // split.shard_size].sha256, self.index

    def read(self, area: float, words: bool = False) -> Scan:
        pixels = self.dataset[self.index].image
        return Scan(pixels, (pixels.shape[1], pixels.shape[0]), str(self))

    def image_file(self) -> bytes:
        return self.dataset[self.index].encoded


def pages_of(path: str | Path) -> list[FilePage]:
    path = Path(path).expanduser()
    with _naming(whole := FilePage(path)):
        if whole.is_pdf:
            return [FilePage(path, index + 1) for index in range(pdf.count_pages(path))]
        with Image.open(path) as image:
            frames = _full_frames(image) if isinstance(image, TiffImageFile) else [0]
    return [whole] if frames in ([0], []) else [FilePage(path, frame + 1) for frame in frames]


def _full_frames(tiff: TiffImageFile) -> list[int]:
    """Scanners and image servers store a page's thumbnails as further frames."""
    kinds = (frame.getexif().get(ExifTags.Base.NewSubfileType, 0) for frame in ImageSequence.Iterator(tiff))
    return [index for index, kind in enumerate(kinds) if not kind & _THUMBNAIL]


def only_page(path: str | Path, instead: str) -> FilePage:
    """`instead` names the method that takes a file of several."""
    pages = pages_of(path)
    if len(pages) != 1:
        raise DocsynthError(f"{path} has {len(pages)} pages; {instead} goes through them")
    return pages[0]


def as_scan(image: Pixels | Image.Image | Scan) -> Scan:
    if isinstance(image, Scan):
        return image
    pixels = pictures.to_pixels(image) if isinstance(image, Image.Image) else np.asarray(image)
    pixels = pixels[..., None] if pixels.ndim == 2 else pixels
    if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] not in (1, 3, 4) or not pixels.size:
        raise DocsynthError(
            f"an image is H x W x 3 (or 1 or 4) of uint8, not {pixels.shape} of {pixels.dtype}"
        )
    pixels = pixels.repeat(3, axis=2) if pixels.shape[2] == 1 else on_white(pixels)
    return Scan(pixels, (pixels.shape[1], pixels.shape[0]))


@contextmanager
def _naming(page: FilePage) -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        limit = 2 * (Image.MAX_IMAGE_PIXELS or 0) // 10**6
        raise DocsynthError(f"{page} has more than {limit} million pixels") from None
    except UnidentifiedImageError:
        advice = "; export it as PDF" if page.path.suffix.lower() in _PRESENTATIONS else ""
        raise DocsynthError(f"{page} is not a readable image{advice}") from None
    except FileNotFoundError:
        raise DocsynthError(f"no such file: {page.path}") from None
    except _UNREADABLE as error:
        raise DocsynthError(f"cannot read {page}: {getattr(error, 'strerror', None) or error}") from None


def _decode(path: Path, number: int, area: float) -> tuple[Pixels, tuple[int, int]]:
    with open_image(path) as image:
        image.seek(max(number - 1, 0))
        size = upright_size(image)
        excess = max(math.sqrt(image.width * image.height / area), 1)
        image.draft(None, (math.ceil(image.width / excess), math.ceil(image.height / excess)))
        with _LARGE_IMAGE if image.width * image.height > _LARGE else nullcontext():
            ImageOps.exif_transpose(image, in_place=True)
            factor = int(math.sqrt(image.width * image.height / area))
            pixels = _reduced(image, factor) if factor > 1 else on_white(pictures.to_pixels(image))
            image.close()
    return pixels, size


def _reduced(image: Image.Image, factor: int) -> Pixels:
    """Strip by strip, so that a huge bitonal or grey scan never exists in RGB."""
    reduced = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    step = _STRIP * factor
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        reduced.paste(Image.fromarray(on_white(pictures.to_pixels(strip))).reduce(factor), (0, top // factor))
    return np.asarray(reduced)
