"""Picture files: finding them, and reading them as upright 8-bit pixels."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from PIL import ExifTags, Image, ImageOps

from docsynth.assets.disk_cache import Unusable, check_size, described, nothing_usable
from docsynth.assets.print_finding import WORKING_SIDE, holds_print
from docsynth.errors import DocsynthError
from docsynth.files import find_files, sha256
from docsynth.geometry import Pixels
from docsynth.limits import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", ".gif")
UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, TypeError, Image.DecompressionBombError)
"""What Pillow raises for a broken file."""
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
    files, broken = find_files(paths, SUFFIXES), list[str]()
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
    return tuple(PictureFile(path, _stored_aspect(path)) for path in find_files([folder], SUFFIXES))


def _stored_aspect(path: Path) -> float:
    with Image.open(path) as image:
        return image.width / image.height


def _describe(path: Path) -> tuple[str, list[tuple[int, float]]]:
    """The file's hash, and the frame and upright aspect of each page. Decoding them finds a cut file."""
    check_size(path, MAX_PICTURE_BYTES)
    pages = []
    try:
        with _opened(path) as image:
            tiff = image.format == "TIFF"
            for frame in range(getattr(image, "n_frames", 1) if tiff else 1):
                image.seek(frame)
                if frame and image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1:
                    continue  # a thumbnail
                if image.width * image.height > MAX_PICTURE_PIXELS:
                    raise Unusable(_TOO_LARGE)
                aspect = image.width / image.height
                image.draft(None, (64, 64))
                to_pixels(image.crop((0, 0, 1, 1)))
                turned = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
                pages.append((frame, 1 / aspect if turned and not tiff else aspect))  # a TIFF's is upright
    except Image.DecompressionBombError:
        raise Unusable(_TOO_LARGE) from None
    except UNREADABLE:
        raise Unusable("is not a readable picture") from None
    return sha256(path), pages


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="PIL")  # of odd metadata, and sizes within our limit
        # Given a name, Pillow maps an uncompressed TIFF, and scrambles it if it is to be turned.
        with path.open("rb") as file, Image.open(file) as image:
            yield image


def to_pixels(image: Image.Image) -> Pixels:
    """Upright RGB, or RGBA if the picture has transparency, whatever its mode."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # Pillow's own conversion clips 16 bits instead of scaling them
        image = Image.fromarray((np.asarray(image) >> 8).clip(0, 255).astype(np.uint8))
    elif image.mode == "F":  # and takes 1.0 for nearly black
        image = Image.fromarray((np.nan_to_num(np.asarray(image)).clip(0, 1) * 255).round().astype(np.uint8))
    return np.asarray(image.convert("RGBA" if image.has_transparency_data else "RGB"))


def read_picture(path: Path, longest: int | None = None, frame: int = 0) -> Pixels:
    try:
        with _opened(path) as image:
            image.seek(frame)
            if longest is None:
                return to_pixels(image)
            image.draft(None, (longest, longest))
            pixels = to_pixels(image)
    except UNREADABLE as error:
        raise DocsynthError(f"{path} is not a readable picture: {error}") from None
    height, width = pixels.shape[:2]
    if (side := max(width, height)) <= longest:
        return pixels
    size = max(1, round(width / side * longest)), max(1, round(height / side * longest))
    return np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BOX))


@cached(LRUCache(_CACHE_BYTES, getsizeof=lambda pixels: pixels.nbytes), lock=Lock())
def _load(picture: PictureFile, longest: int) -> Pixels:
    return read_picture(picture.path, longest, picture.frame)
