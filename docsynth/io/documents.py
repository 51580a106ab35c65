"""The pages in users' images, TIFFs and PDFs."""

import io
import math
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from PIL import Image, ImageOps

from docsynth.errors import DocsynthError, trying
from docsynth.files import user_path
from docsynth.io.encoding import encode_jpeg, encode_png
from docsynth.io.images import (
    IMAGE_SUFFIXES,
    is_deep_colour,
    on_white,
    open_image,
    orientation,
    page_frames,
    pixel_aspect,
    read_pixels,
    upright_size,
)
from docsynth.io.listing import as_text
from docsynth.io.pages import Origin, PageRef, Scan

DOCUMENT_SUFFIXES = (*IMAGE_SUFFIXES, ".pdf")
_PORTABLE = {"JPEG": "jpg", "PNG": "png", "TIFF": "tif"}  # files that every consumer reads
_QUALITY = 92  # of an image that has to be encoded anew
_FAX_DPI = 204  # across; nearly all scans whose pixels are not square have it


@dataclass(frozen=True)
class DocumentPage(PageRef):
    """One of the numbered pages of a TIFF. Other programs get it as a JPEG of its own."""

    name: str
    path: Path
    """Absolute, since a worker may have another working folder."""
    given: str
    """The path as the user gave it."""
    number: int = 0
    frame: int = 0

    def __str__(self) -> str:
        return f"page {self.number} of {self.given}" if self.number else self.given

    def scan(self, area: float = math.inf, words: bool = False) -> Scan:
        pixels = on_white(read_pixels(self.path, self.frame, area, self))
        with open_image(self.path, self.frame, self) as image:
            size, aspect = upright_size(image), pixel_aspect(image)
        return Scan(pixels, size, self.source, self.number, pixel_aspect=aspect)

    @property
    def source(self) -> str:
        return as_text(Path(self.given).as_posix())

    @property
    def size(self) -> tuple[int, int]:
        """The upright width and height, without decoding."""
        with open_image(self.path, self.frame, self) as image:
            return upright_size(image)

    @property
    def origin(self) -> Origin:
        with trying(f"read {self}"):
            status = self.path.stat()
        return Origin(str(self.path), self.number, f"{status.st_size} {status.st_mtime_ns}")

    @property
    def suffix(self) -> str:
        return "jpg"

    @property
    def encoded(self) -> bytes:
        scan = self.scan()
        return encode_jpeg(scan.pixels, _QUALITY) if scan.pixel_aspect == 1 else _oblong(scan, "JPEG")


class PdfPage(DocumentPage):
    """A page of a PDF."""

    def scan(self, area: float = math.inf, words: bool = False) -> Scan:
        from docsynth.io import pdf  # slow to import

        page = pdf.read_page(self.path, self.number, area, words)
        return Scan(page.pixels, page.size, self.source, self.number, page.words)

    @property
    def size(self) -> tuple[int, int]:
        return self.scan(1).size


class ImageFile(DocumentPage):
    """A file of one page, which other programs can often take as it is."""

    @property
    def image_path(self) -> Path:
        return self.path

    @property
    def suffix(self) -> str:
        return self._portable_suffix() or "png"

    @property
    def encoded(self) -> bytes:
        if self._portable_suffix():
            return self._bytes()
        scan = self.scan()
        return encode_png(scan.pixels) if scan.pixel_aspect == 1 else _oblong(scan, "PNG")

    @property
    def copy_name(self) -> str:
        return self.name + as_text(self.path.suffix)

    def copy(self) -> bytes:
        with open_image(self.path, self.frame, self) as image:
            if orientation(image) == 1 and not self.frame:
                return self._bytes()
            # Many programs ignore EXIF, and would show the labels across the page.
            options = {"compression": "tiff_lzw"} if image.format == "TIFF" else {"quality": _QUALITY}
            aspect = pixel_aspect(image)
            resolution = {} if aspect == 1 else {"dpi": _resolution(aspect)}
            file = io.BytesIO()
            ImageOps.exif_transpose(image).save(file, image.format, **options, **resolution)
        return file.getvalue()

    def _bytes(self) -> bytes:
        with trying(f"read {self}"):
            return self.path.read_bytes()

    def _portable_suffix(self) -> str | None:
        with open_image(self.path, self.frame, self) as image:
            return _PORTABLE.get(image.format or "") if _is_plain(image) and not self.frame else None


def _oblong(scan: Scan, format: str) -> bytes:
    """An image file that states the shape of its pixels, which OpenCV's encoders cannot."""
    file = io.BytesIO()
    Image.fromarray(scan.pixels).save(file, format, quality=_QUALITY, dpi=_resolution(scan.pixel_aspect))
    return file.getvalue()


def _resolution(aspect: float) -> tuple[int, int]:
    return _FAX_DPI, round(_FAX_DPI * aspect)


def _is_plain(image: Image.Image) -> bool:
    opaque_8_bit = image.mode in ("1", "L", "RGB") and not (
        image.has_transparency_data or is_deep_colour(image)
    )
    return opaque_8_bit and orientation(image) == 1


def name_of(file: Path, folder: str) -> str:
    """What the names of a file's results begin with."""
    return as_text(str(PurePosixPath(folder, file.stem)))


def pages_of(file: str | Path, folder: str = "") -> list[DocumentPage]:
    """The pages of an image, a TIFF or a PDF. Their names begin with `folder`."""
    file = user_path(file)
    name = name_of(file, folder)
    path = file.absolute()
    given = str(file)
    if file.suffix.lower() == ".pdf":
        from docsynth.io import pdf  # slow to import

        numbers = range(1, pdf.count_pages(file) + 1)
        return [PdfPage(f"{name}-{number:04d}", path, given, number) for number in numbers]
    with open_image(file) as image:
        frames = page_frames(image)
    if len(frames) == 1:
        return [ImageFile(name, path, given, frame=frames[0])]
    return [DocumentPage(f"{name}-{frame + 1:04d}", path, given, frame + 1, frame) for frame in frames]


def only_page(file: str | Path, instead: str) -> DocumentPage:
    """The page of a file that must have just one. `instead` names the method that takes several."""
    pages = pages_of(file)
    if len(pages) != 1:
        raise DocsynthError(f"{file} has {len(pages)} pages; {instead} goes through them")
    return pages[0]
