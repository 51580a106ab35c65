"""The pages in users' images, TIFFs and PDFs, each read no larger than it is needed."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import numpy as np
import pypdfium2
from PIL import Image, ImageOps, UnidentifiedImageError

from docsynth.assets import pictures
from docsynth.errors import DocsynthError
from docsynth.formats.labelled import on_white, open_image, upright_size
from docsynth.geometry import Pixels

SUFFIXES = (*pictures.SUFFIXES, ".jp2", ".pdf")
PDF_DPI = 300
_LARGE = 50_000_000  # images of more pixels are decoded one at a time, to bound memory
_PDFIUM, _LARGE_IMAGE = Lock(), Lock()  # pdfium is not thread-safe
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, TypeError, pypdfium2.PdfiumError)


@dataclass(frozen=True, slots=True)
class Scan:
    pixels: Pixels
    """RGB, perhaps reduced."""
    size: tuple[int, int]
    """The width and height of the page itself."""


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    number: int = 0
    """From 1 in a PDF or a TIFF of several pages; 0 for a file of one image."""

    def __str__(self) -> str:
        return f"page {self.number} of {self.path}" if self.number else str(self.path)

    @property
    def image_name(self) -> str:
        return f"{self.path.stem}-{self.number:04d}.png" if self.number else self.path.name

    @property
    def origin(self) -> str:
        """The path as text that any format can hold."""
        return os.fsencode(self.path).decode(errors="replace")

    def read(self, area: float) -> Scan:
        """At about this many pixels or more, if the page has them."""
        with _naming(self):
            return _render(self, area) if _is_pdf(self.path) else _decode(self, area)


def pages_of(path: Path) -> list[Source]:
    with _naming(Source(path)):
        if _is_pdf(path):
            with _PDFIUM, pypdfium2.PdfDocument(path) as document:
                count = len(document)
        else:
            with Image.open(path) as image:
                count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            if count == 1:
                return [Source(path)]
    return [Source(path, number) for number in range(1, count + 1)]


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        limit = 2 * (Image.MAX_IMAGE_PIXELS or 0) // 10**6
        raise DocsynthError(f"{source} has more than {limit} million pixels") from None
    except UnidentifiedImageError:
        raise DocsynthError(f"{source} is not a readable image") from None
    except FileNotFoundError:
        raise DocsynthError(f"no such file: {source.path}") from None
    except _UNREADABLE as error:
        raise DocsynthError(f"cannot read {source}: {getattr(error, 'strerror', None) or error}") from None


def _render(source: Source, area: float) -> Scan:
    with _PDFIUM, pypdfium2.PdfDocument(source.path) as document:
        page = document[source.number - 1]
        width, height = page.get_size()  # in points
        scale = min(PDF_DPI / 72, math.sqrt(area / max(width * height, 1)))
        bitmap = page.render(scale, rev_byteorder=True)
        pixels = np.array(bitmap.to_numpy()[..., :3])
        bitmap.close()
    return Scan(pixels, (max(1, round(width * PDF_DPI / 72)), max(1, round(height * PDF_DPI / 72))))


def _decode(source: Source, area: float) -> Scan:
    with open_image(source.path) as image:
        image.seek(max(source.number - 1, 0))
        size = upright_size(image)
        excess = max(math.sqrt(image.width * image.height / area), 1)
        image.draft(None, (math.ceil(image.width / excess), math.ceil(image.height / excess)))
        with _LARGE_IMAGE if image.width * image.height > _LARGE else nullcontext():
            ImageOps.exif_transpose(image, in_place=True)
            factor = int(math.sqrt(image.width * image.height / area))
            pixels = _reduced(image, factor) if factor > 1 else on_white(pictures.to_pixels(image))
            image.close()
    return Scan(pixels, size)


def _reduced(image: Image.Image, factor: int) -> Pixels:
    """Strip by strip, so that a huge bitonal or grey scan never exists in RGB."""
    reduced = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    step = 128 * factor
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        reduced.paste(Image.fromarray(on_white(pictures.to_pixels(strip))).reduce(factor), (0, top // factor))
    return np.asarray(reduced)
