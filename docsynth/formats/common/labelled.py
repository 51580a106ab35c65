"""An annotation that was read from a file, with the image that it describes."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PureWindowsPath

import numpy as np
from PIL import ExifTags, Image

from docsynth.assets.pictures import SUFFIXES, to_pixels
from docsynth.errors import DocsynthError
from docsynth.formats.shapes import resized
from docsynth.geometry import Pixels
from docsynth.io.splits import VALIDATION_SPLITS
from docsynth.limits import MAX_SCAN_PIXELS
from docsynth.page import Page

_AS_THEY_ARE = {"JPEG": "jpg", "PNG": "png", "TIFF": "tif"}  # files that every consumer reads
_STRETCH = 0.03  # how far an image's proportions may differ from its labels' and still be a scaled copy


@dataclass(frozen=True)
class LabelledPage:
    name: str
    """A relative path without a suffix."""
    labels: Page
    """The annotation in the file's own coordinates; its `source` names the image."""
    file: Path
    sized: bool = True
    """False if the file does not state the image's size, and `labels` only has room for its shapes."""
    images: Path | None = None
    """A further folder in which to look for the image."""

    def __post_init__(self) -> None:
        width, height = self.labels.width, self.labels.height
        if min(width, height) < 1 or width * height > MAX_SCAN_PIXELS:
            limit = f"between one and {MAX_SCAN_PIXELS // 10**6} million pixels"
            raise DocsynthError(f"{self.file} describes an image of {width}x{height}; docsynth takes {limit}")

    @property
    def split(self) -> str:
        """The split that its top folder is named for, as in an export of several; else empty."""
        folder, slash, _ = self.name.partition("/")
        return folder if slash and folder in ("train", "test", *VALIDATION_SPLITS) else ""

    @cached_property
    def image_path(self) -> Path | None:
        """Looks where the common tools put images: beside the labels, or in the folder above or nearby."""
        source = "" if self.labels.number else self.labels.source  # a whole document is no page's image
        named = PureWindowsPath(source)  # which splits at both kinds of slash
        stems = dict.fromkeys([named.stem, Path(self.name).name])
        renamed = [stem + suffix for stem in stems for s in SUFFIXES for suffix in (s, s.upper())]
        here = self.file.absolute().parent
        split = self.file.stem.rpartition("_")[2]  # annotations/instances_val2017.json describes val2017/
        below = ("", "images", split, f"images/{split}", "data", "img", "OCR-D-IMG")
        folders = [base / sub for base in (here, here.parent) for sub in below]
        folders += [self.images] if self.images else []
        for names in ([named.as_posix()], [named.name], renamed):
            for folder in folders:
                if folder.is_dir() and (found := next((n for n in names if is_file(folder / n)), None)):
                    return folder / found
        return None

    @cached_property
    def page(self) -> Page:
        """The annotation in the coordinates of the image, if that is at hand."""
        if self.image_path is None:
            return self.labels
        with self._opened() as image:
            width, height = upright_size(image)
        if not self.sized:
            return replace(self.labels, width=width, height=height)
        if abs(width * self.labels.height / (height * self.labels.width) - 1) > _STRETCH:
            raise DocsynthError(
                f"{self.image_path} is {width}x{height} when upright, but {self.file} describes an image of "
                f"{self.labels.width}x{self.labels.height}; was it cropped or turned after labelling?"
            )
        return resized(self.labels, width, height)

    @property
    def image(self) -> Pixels:
        """H x W x 3, uint8, RGB. Read anew each time, so that a list of pages stays small."""
        with self._opened() as image:
            return on_white(to_pixels(image))

    @property
    def image_or_blank(self) -> Pixels:
        return (
            self.image if self.image_path else np.full((self.page.height, self.page.width, 3), 255, np.uint8)
        )

    @property
    def suffix(self) -> str:
        """The file type of `encoded`; if the image is missing, the one that the labels name."""
        if self.image_path is None:
            named = PureWindowsPath(self.labels.source).suffix
            return named[1:] if named.lower() in SUFFIXES and not self.labels.number else "png"
        return self._plain_suffix or "png"

    @property
    def encoded(self) -> bytes:
        """The image's file, or a PNG of it where other programs might not see the pixels that we see."""
        if self.image_path and self._plain_suffix:
            return self.image_path.read_bytes()
        Image.fromarray(self.image).save(file := io.BytesIO(), "PNG", compress_level=1)
        return file.getvalue()

    @cached_property
    def _plain_suffix(self) -> str | None:
        with self._opened() as image:
            upright = Image.Image.getexif(image).get(ExifTags.Base.Orientation, 1) == 1
            plain = upright and image.mode in ("1", "L", "RGB") and not image.has_transparency_data
            return _AS_THEY_ARE.get(image.format or "") if plain else None

    def no_image(self) -> DocsynthError:
        return DocsynthError(f"cannot find the image {self.labels.source!r} that {self.file} describes")

    @contextmanager
    def _opened(self) -> Iterator[Image.Image]:
        if self.image_path is None:
            raise self.no_image()
        try:
            with open_image(self.image_path) as image:
                yield image
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise DocsynthError(f"{self.image_path} is not a readable picture: {error}") from None


def allow_large_scans() -> None:
    """Pillow's own limit is below a broadsheet at 600 dpi. It is global, so only commands raise it."""
    Image.MAX_IMAGE_PIXELS = MAX_SCAN_PIXELS // 2  # Pillow warns from here on, and refuses twice as many
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)


@contextmanager
def open_image(path: Path) -> Iterator[Image.Image]:
    """Given a name, Pillow maps an uncompressed TIFF into memory, and scrambles it if it is stored turned."""
    with path.open("rb") as file, Image.open(file) as image:
        yield image


def upright_size(image: Image.Image) -> tuple[int, int]:
    """The size after EXIF rotation, without decoding. Pillow reports a TIFF's size as turned already."""
    exif = Image.Image.getexif(image)  # a PNG's own method would decode the pixels
    turned = image.format != "TIFF" and exif.get(ExifTags.Base.Orientation, 1) in (5, 6, 7, 8)
    return (image.height, image.width) if turned else image.size


def on_white(pixels: Pixels) -> Pixels:
    """RGB, with white paper behind whatever is transparent."""
    if pixels.shape[2] == 3:
        return pixels
    image = Image.fromarray(pixels)
    return np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB"))


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name too long for the file system, such as a URL
        return False
