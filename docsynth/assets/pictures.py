"""Picture files: finding them, and reading them as upright 8-bit pixels."""

import math
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from PIL import Image

from docsynth.assets.disk_cache import Unusable, check_size, described, nothing_usable
from docsynth.assets.print_finding import WORKING_SIDE, holds_print
from docsynth.errors import DocsynthError
from docsynth.files import sha256
from docsynth.geometry import Pixels
from docsynth.io.images import IMAGE_SUFFIXES, open_image, page_frames, read_pixels, upright_size
from docsynth.io.listing import find_files
from docsynth.limits import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS

_CACHE_BYTES = 72 << 20
_TOO_LARGE = f"has more than the limit of {MAX_PICTURE_PIXELS // 10**6} million pixels"
_PRINTED = "holds print, which would have no labels; `docsynth backgrounds` makes blank paper of scans"


@dataclass(frozen=True, slots=True)
class PictureFile:
    path: Path
    aspect: float
    frame: int = 0
    """Which page of a TIFF."""
    digest: str = ""
    """The hash of a user's file; a bundled picture has none."""

    def load(self, longest: int) -> Pixels:
        """Read-only RGB or RGBA pixels, no larger than this."""
        return _load(self, longest)


def find_pictures(paths: Sequence[Path], skipped: list[str]) -> tuple[PictureFile, ...]:
    """Each unreadable file adds a line to `skipped`."""
    files, broken = find_files(paths, IMAGE_SUFFIXES), list[str]()
    found = [
        PictureFile(path, aspect, frame, digest)
        for path, (digest, pages) in described("pictures", paths, files, _describe, broken)
        for frame, aspect in pages
    ]
    if not found:
        raise nothing_usable("readable picture", paths, broken)
    skipped += broken
    return tuple(sorted(found, key=lambda picture: (picture.digest, picture.frame)))  # names play no part


def find_backgrounds(paths: Sequence[Path], skipped: list[str]) -> tuple[PictureFile, ...]:
    """Those pictures that are free of print. Each of the others adds a line to `skipped`."""
    pictures, frames = find_pictures(paths, skipped), defaultdict[Path, list[int]](list)
    for picture in pictures:
        frames[picture.path].append(picture.frame)

    def printed_frames(path: Path) -> list[int]:
        return [frame for frame in frames[path] if holds_print(read_picture(path, WORKING_SIDE, frame))]

    printed = dict(described("backgrounds", paths, sorted(frames), printed_frames, skipped))
    refused = [
        f"page {frame + 1} of {path} {_PRINTED}" if len(frames[path]) > 1 else f"{path} {_PRINTED}"
        for path, some in printed.items()
        for frame in some
    ]
    if not (blank := tuple(picture for picture in pictures if picture.frame not in printed[picture.path])):
        raise nothing_usable("blank background", paths, refused)
    skipped += refused
    return blank


def trusted_pictures(folder: Path) -> tuple[PictureFile, ...]:
    """Bundled pictures need no check."""
    return tuple(PictureFile(path, _stored_aspect(path)) for path in find_files([folder], IMAGE_SUFFIXES))


def _stored_aspect(path: Path) -> float:
    with Image.open(path) as image:
        return image.width / image.height


def _describe(path: Path) -> tuple[str, list[tuple[int, float]]]:
    """The file's hash, and the frame and upright aspect of each page. Decoding them finds a cut file."""
    check_size(path, MAX_PICTURE_BYTES)
    try:
        with _quietly(), open_image(path) as image:
            frames = page_frames(image)
        return sha256(path), [(frame, _checked_aspect(path, frame)) for frame in frames]
    except DocsynthError as error:
        too_large = isinstance(error.__context__, Image.DecompressionBombError)
        raise Unusable(_TOO_LARGE if too_large else "is not a readable picture") from None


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
    with _quietly():
        pixels = read_pixels(path, frame, math.inf if longest is None else longest**2)
    height, width = pixels.shape[:2]
    side = max(width, height)
    if longest is None or side <= longest:
        return pixels
    size = max(1, round(width / side * longest)), max(1, round(height / side * longest))
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BOX))


@cached(LRUCache(_CACHE_BYTES, getsizeof=lambda pixels: pixels.nbytes), lock=Lock())
def _load(picture: PictureFile, longest: int) -> Pixels:
    return read_picture(picture.path, longest, picture.frame)
