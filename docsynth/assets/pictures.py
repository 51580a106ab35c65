"""Picture files: finding them, and reading them as upright 8-bit pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from PIL import ExifTags, Image, ImageOps

from docsynth.errors import DocsynthError
from docsynth.files import find_files
from docsynth.geometry import Pixels

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", ".gif")
_CACHE_BYTES = 72 << 20
_UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


@dataclass(frozen=True, slots=True)
class PictureFile:
    path: Path
    aspect: float

    def load(self, longest: int) -> Pixels:
        """Read-only RGB or RGBA pixels, no larger than this."""
        return _load(self.path, longest)


def find_pictures(paths: Sequence[Path], skipped: list[str], check: bool = True) -> tuple[PictureFile, ...]:
    """Each unreadable file adds a line to `skipped`. Checking finds cut files, at the cost of decoding."""
    found = []
    for path in find_files(paths, SUFFIXES):
        try:
            with Image.open(path) as image:
                aspect = image.width / image.height
                if check:
                    image.draft(None, (64, 64))
                    image.load()
                    if image.format != "TIFF" and image.getexif().get(ExifTags.Base.Orientation, 1) > 4:
                        aspect = 1 / aspect  # Pillow reports a TIFF's size as turned already
            found.append(PictureFile(path, aspect))
        except _UNREADABLE:
            skipped.append(f"{path} is not a readable picture")
    if not found:
        raise DocsynthError(f"no readable picture in {', '.join(map(str, paths))}")
    return tuple(found)


def to_pixels(image: Image.Image) -> Pixels:
    """Upright RGB, or RGBA if the picture has transparency, whatever its mode."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # Pillow's own conversion clips 16 bits instead of scaling them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.asarray(image.convert("RGBA" if image.has_transparency_data else "RGB"))


def read_picture(path: Path, longest: int | None = None) -> Pixels:
    try:
        with Image.open(path) as image:
            if longest is None:
                return to_pixels(image)
            image.draft(None, (longest, longest))
            pixels = to_pixels(image)
    except _UNREADABLE as error:
        raise DocsynthError(f"{path} is not a readable picture: {error}") from None
    if max(pixels.shape) <= longest:
        return pixels
    return np.asarray(ImageOps.contain(Image.fromarray(pixels), (longest, longest), Image.Resampling.BOX))


_load = cached(LRUCache(_CACHE_BYTES, getsizeof=lambda pixels: pixels.nbytes), lock=Lock())(read_picture)
