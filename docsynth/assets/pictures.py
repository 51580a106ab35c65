"""Picture files: finding them, and reading them as upright 8-bit pixels."""

import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from PIL import Image
from pydantic import TypeAdapter

from docsynth.assets.disk_cache import Unusable, check_size, described, nothing_usable
from docsynth.assets.survey import WORKING_SIDE, Outline, Survey, lettering, survey
from docsynth.assets.survey.erasing import erase_marks
from docsynth.errors import DocsynthError
from docsynth.files import sha256
from docsynth.geometry import Pixels
from docsynth.io.documents import DOCUMENT_SUFFIXES, PdfPage, pages_of
from docsynth.io.images import IMAGE_SUFFIXES, open_image, page_frames, read_pixels, upright_size
from docsynth.io.listing import find_files
from docsynth.limits import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS

_CACHE_BYTES = 72 << 20
_TOO_LARGE = f"has more than the limit of {MAX_PICTURE_PIXELS // 10**6} million pixels"
_PRINTED = "holds print that leaves no room for more; `docsynth backgrounds` makes blank paper of scans"
_NO_PAPER = "holds print or pictures, too much to erase; `docsynth backgrounds` makes blank paper of scans"


@dataclass(frozen=True, slots=True)
class PictureFile:
    """An image file, or one page of a TIFF or a PDF, which a `Picture` shows."""

    path: Path
    aspect: float
    """Its upright width over its height."""
    frame: int = 0
    """Which page of its file, from 0."""
    digest: str = ""
    """The hash of a user's file; a bundled picture has none."""
    survey: Survey | None = field(default=None, compare=False, repr=False)
    """Of a background."""
    erased: bool = False
    """Whether the marks of its survey are erased as it is loaded."""

    def load(self, longest: int) -> Pixels:
        """Read-only RGB or RGBA pixels, no larger than this."""
        return _load(self, longest)

    def marks(self) -> tuple[Outline, ...]:
        """Where it may have lettering or, if it is a background, a logo. In fractions of its sides."""
        return self.survey.marks + self.survey.doubts if self.survey else _lettering(self)


class _Page(NamedTuple):
    """What is cached about one page of a background's file."""

    frame: int
    aspect: float
    survey: Survey | None


def find_pictures(paths: Sequence[Path], skipped: list[str]) -> tuple[PictureFile, ...]:
    """The pictures in files and folders. Each unreadable file adds a line to `skipped`."""
    broken: list[str] = []
    files = described("pictures", paths, find_files(paths, IMAGE_SUFFIXES, broken), _describe, broken)
    found = [
        PictureFile(path, aspect, frame, digest) for path, (digest, pages) in files for frame, aspect in pages
    ]
    if not found:
        raise nothing_usable("readable picture", paths, broken)
    skipped += broken
    return _by_content(found)


def find_backgrounds(paths: Sequence[Path], skipped: list[str]) -> tuple[PictureFile, ...]:
    """The pictures and PDF pages that have room for text, surveyed. Each other adds a line to `skipped`."""
    pages_as_json = TypeAdapter(list[_Page])

    def describe(path: Path) -> tuple[str, object]:
        digest, aspects = _describe(path)
        pages = [
            _Page(frame, aspect, survey(read_picture(path, WORKING_SIDE, frame))) for frame, aspect in aspects
        ]
        return digest, pages_as_json.dump_python(pages, mode="json")

    found = []
    printed = []
    broken: list[str] = []
    files = find_files(paths, DOCUMENT_SUFFIXES, broken)
    for path, (digest, cached_pages) in described("backgrounds", paths, files, describe, broken):
        pages = pages_as_json.validate_python(cached_pages)
        for page in pages:
            if page.survey:
                found.append(PictureFile(path, page.aspect, page.frame, digest, page.survey))
            else:
                name = f"page {page.frame + 1} of {path}" if len(pages) > 1 else path
                printed.append(f"{name} {_PRINTED}")
    if not found:
        raise nothing_usable("blank background" if printed else "readable picture", paths, printed or broken)
    skipped += broken + printed
    return _by_content(found)


def only_paper(backgrounds: Sequence[PictureFile], skipped: list[str]) -> tuple[PictureFile, ...]:
    """Those backgrounds that can be made blank. Each of the others adds a line to `skipped`."""
    paper = tuple(file for file in backgrounds if file.survey and file.survey.is_paper)
    refused = [
        f"{f'page {file.frame + 1} of ' if file.frame else ''}{file.path} {_NO_PAPER}"
        for file in backgrounds
        if file not in paper
    ]
    if not paper:
        raise nothing_usable("blank background", sorted({file.path.parent for file in backgrounds}), refused)
    skipped += refused
    return paper


def _by_content(pictures: list[PictureFile]) -> tuple[PictureFile, ...]:
    """The pictures in an order in which their names play no part."""
    return tuple(sorted(pictures, key=lambda picture: (picture.digest, picture.frame)))


def trusted_pictures(folder: Path) -> tuple[PictureFile, ...]:
    """The bundled pictures in a folder, which need no check."""
    return tuple(PictureFile(path, _stored_aspect(path)) for path in find_files([folder], IMAGE_SUFFIXES))


def _stored_aspect(path: Path) -> float:
    with Image.open(path) as image:
        return image.width / image.height


def _describe(path: Path) -> tuple[str, list[tuple[int, float]]]:
    """The file's hash, and the frame and upright aspect of each page. Decoding them finds a cut file."""
    check_size(path, MAX_PICTURE_BYTES)
    if _is_pdf(path):
        return sha256(path), _pdf_aspects(path)
    try:
        with _quietly(), open_image(path) as image:
            frames = page_frames(image)
        return sha256(path), [(frame, _checked_aspect(path, frame)) for frame in frames]
    except DocsynthError as error:
        too_large = isinstance(error.__context__, Image.DecompressionBombError)
        raise Unusable(_TOO_LARGE if too_large else "is not a readable picture") from None


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def _pdf_aspects(path: Path) -> list[tuple[int, float]]:
    try:
        sizes = [page.size for page in pages_of(path)]
    except DocsynthError as error:
        raise Unusable(str(error).removeprefix(f"{path} ")) from None
    return [(frame, width / height) for frame, (width, height) in enumerate(sizes)]


def _checked_aspect(path: Path, frame: int) -> float:
    with _quietly(), open_image(path, frame) as image:
        width, height = upright_size(image)
    if width * height > MAX_PICTURE_PIXELS:
        raise Unusable(_TOO_LARGE)
    read_picture(path, 64, frame)
    return width / height


@contextmanager
def _quietly() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="PIL")  # of odd metadata, and sizes within our limit
        yield


def read_picture(path: Path, longest: int | None = None, frame: int = 0) -> Pixels:
    """Upright RGB or RGBA pixels, with no side longer than `longest`."""
    area = math.inf if longest is None else longest**2
    if _is_pdf(path):
        pixels = PdfPage(path.stem, path, str(path), frame + 1).scan(area).pixels
    else:
        with _quietly():
            pixels = read_pixels(path, frame, area)
    height, width = pixels.shape[:2]
    side = max(width, height)
    if longest is None or side <= longest:
        return pixels
    size = max(1, round(width / side * longest)), max(1, round(height / side * longest))
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BOX))


@cached(LRUCache(_CACHE_BYTES, getsizeof=lambda pixels: pixels.nbytes), lock=Lock())
def _load(picture: PictureFile, longest: int) -> Pixels:
    pixels = read_picture(picture.path, longest, picture.frame)
    if picture.erased and picture.survey and picture.survey.marks:
        return erase_marks(pixels, picture.survey)
    return pixels


@lru_cache(maxsize=100_000)
def _lettering(picture: PictureFile) -> tuple[Outline, ...]:
    return lettering(read_picture(picture.path, WORKING_SIDE, picture.frame))
