"""The one reader of image files: their frames, as upright 8-bit pixels that are no larger than needed."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from numbers import Real
from pathlib import Path
from threading import Lock

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence, UnidentifiedImageError

from docsynth.errors import DocsynthError
from docsynth.geometry import Array, Pixels
from docsynth.io.video import VIDEO_SUFFIXES

IMAGE_SUFFIXES = (
    *(".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp", ".gif", ".jfif", ".jpe", ".avif"),
    *(".jp2", ".j2k", ".jpx", ".jpf", ".pbm", ".pgm", ".ppm", ".pnm"),
)
_ADVICE = {
    **dict.fromkeys((".pptx", ".ppt", ".odp", ".key"), "; export it as PDF"),
    **dict.fromkeys(VIDEO_SUFFIXES, "; docsynth-segment and docsynth-ocr take a video with --model slides"),
}
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError)  # as Pillow's decoders say it
_LARGE = 50_000_000  # images of more pixels are decoded one at a time, to bound memory
_LARGE_IMAGE = Lock()
_THUMBNAIL = 1  # the bit of NewSubfileType that marks a reduced copy
_STRIP = 128  # rows of a reduced image that are made at once
_WHITES = (1, 255, *(2**bits - 1 for bits in (10, 12, 14, 16, 32)))  # the brightest sample, by bit depth
_OVERSHOOT = 1.5  # sharpening takes floats past white
_TURNED = (5, 6, 7, 8)  # the orientations that swap width and height
_NEARLY_SQUARE = 1.02  # a pixel's long side over its short one
_MOST_OBLONG = 4.5  # a fax goes up to 408 by 98 dpi; more is a program's mistake


@contextmanager
def open_image(path: Path, frame: int = 0, shown: object = None) -> Iterator[Image.Image]:
    """Opens one frame. Whatever goes wrong with it in the block is one line that names it, as `shown`."""
    shown = shown or path
    try:
        # Given a name, Pillow maps an uncompressed TIFF into memory, and scrambles it if it is stored turned.
        with path.open("rb") as file, Image.open(file) as image:
            image.seek(frame)
            yield image
    except Image.DecompressionBombError:
        limit = 2 * (Image.MAX_IMAGE_PIXELS or 0) // 10**6
        raise DocsynthError(f"{shown} has more than {limit} million pixels") from None
    except UnidentifiedImageError:
        advice = _ADVICE.get(path.suffix.lower(), "")
        raise DocsynthError(f"{shown} is not a readable image{advice}") from None
    except FileNotFoundError:
        raise DocsynthError(f"no such file: {shown}") from None
    except _BROKEN as error:
        raise DocsynthError(f"cannot read {shown}: {getattr(error, 'strerror', None) or error}") from None


def page_frames(image: Image.Image) -> list[int]:
    """The frames that are pages. Only a TIFF has several, and scanners store thumbnails among them."""
    if image.format != "TIFF":
        return [0]
    kinds = (frame.getexif().get(ExifTags.Base.NewSubfileType, 0) for frame in ImageSequence.Iterator(image))
    return [frame for frame, kind in enumerate(kinds) if not kind & _THUMBNAIL] or [0]


def orientation(image: Image.Image) -> int:
    """EXIF's number for how it is stored; 1 is upright."""
    exif = Image.Image.getexif(image)  # a PNG's own method would decode the pixels
    return int(exif.get(ExifTags.Base.Orientation) or 1)


def upright_size(image: Image.Image) -> tuple[int, int]:
    """The size after EXIF rotation, without decoding. Pillow reports a TIFF's size as turned already."""
    turned = image.format != "TIFF" and orientation(image) in _TURNED
    return (image.height, image.width) if turned else image.size


def pixel_aspect(image: Image.Image) -> float:
    """How many times as wide as high a pixel of the upright image is, by the resolution that it states."""
    exif = Image.Image.getexif(image)
    tagged = exif.get(ExifTags.Base.XResolution), exif.get(ExifTags.Base.YResolution)
    stated = (image.info.get("jfif_density"), image.info.get("aspect"), image.info.get("dpi"), tagged)
    for across, down in filter(None, stated):
        if not isinstance(across, Real) or not isinstance(down, Real):
            continue
        if not (float(across) > 0 and float(down) > 0):
            continue
        aspect = float(down) / float(across)
        if _NEARLY_SQUARE < max(aspect, 1 / aspect) < _MOST_OBLONG:
            return 1 / aspect if orientation(image) in _TURNED else aspect
    return 1.0


def is_deep_colour(image: Image.Image) -> bool:
    """Whether an image that is not decoded yet may have 16 bits a colour, of which Pillow keeps the top 8."""
    if image.mode not in ("RGB", "RGBA"):
        return False
    decoders = str([tile.args for tile in getattr(image, "tile", ())])
    return image.format == "JPEG2000" or ";16" in decoders or (image.format == "PPM" and "65535" in decoders)


def read_pixels(path: Path, frame: int = 0, area: float = math.inf, shown: object = None) -> Pixels:
    """Upright RGB, or RGBA if the file has transparency. It may be reduced to about `area` pixels or more."""
    with open_image(path, frame, shown) as image:
        excess = max(math.sqrt(image.width * image.height / area), 1)
        image.draft(None, (math.ceil(image.width / excess), math.ceil(image.height / excess)))
        with _LARGE_IMAGE if image.width * image.height > _LARGE else nullcontext():
            is_deep = is_deep_colour(image)
            plain = _upright_8_bit(image)
            if is_deep and _has_unused_bits(plain):
                plain = _decode_deep_colour(path, frame)
            pixels = _reduced(plain, int(math.sqrt(plain.width * plain.height / area)))
            image.close()
    return pixels


def to_pixels(image: Image.Image) -> Pixels:
    """Upright RGB, or RGBA if the image has transparency, whatever its mode."""
    return _reduced(_upright_8_bit(ImageOps.exif_transpose(image)), 1)


def on_white(pixels: Pixels) -> Pixels:
    """RGB, with white paper behind whatever is transparent."""
    if pixels.shape[2] == 3:
        return pixels
    image = Image.fromarray(pixels)
    return np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB"))


def _upright_8_bit(image: Image.Image) -> Image.Image:
    white_is_zero = getattr(image, "tag_v2", {}).get(ExifTags.Base.PhotometricInterpretation) == 0
    if orientation(image) != 1:  # EXIF that follows a PNG's pixels does not count, here or in browsers
        ImageOps.exif_transpose(image, in_place=True)
    if not image.mode.startswith(("I", "F")):
        return image
    grey = _scaled_to_8_bit(np.asarray(image))  # Pillow's own conversion clips instead of scaling
    return Image.fromarray(255 - grey if white_is_zero else grey)


def _has_unused_bits(image: Image.Image) -> bool:
    """Whether the top 8 bits of 16 are nearly black throughout, but for samples that are wholly white."""
    counts = np.reshape(image.histogram(), (-1, 256))
    is_opaque = np.count_nonzero(counts[3:]) <= 1
    return bool(is_opaque and not counts[:3, 64:255].any())


def _decode_deep_colour(path: Path, frame: int) -> Image.Image:
    flags = cv2.IMREAD_ANYDEPTH | cv2.IMREAD_COLOR
    decoded, frames = cv2.imdecodemulti(np.fromfile(path, np.uint8), flags, None, (frame, frame + 1))
    if not decoded:
        raise ValueError("its 16-bit pixels are damaged")
    return Image.fromarray(cv2.cvtColor(_scaled_to_8_bit(frames[0]), cv2.COLOR_BGR2RGB))


def _scaled_to_8_bit(samples: Array) -> Pixels:
    """Scanners store 10 or 12 bits in 16, and floats up to 1 or 255. Only the brightest sample tells."""
    floats = samples.dtype.kind == "f"
    if floats:
        samples = np.nan_to_num(samples, posinf=0)
    # A margin that a program has added, or a hot pixel, is at the top of all 16 bits.
    brightest = samples.max(where=samples != np.int32(2**16 - 1), initial=0) / (_OVERSHOOT if floats else 1)
    white = next((white for white in _WHITES if brightest <= white), brightest)
    return np.asarray((samples * np.float32(255 / white)).round().clip(0, 255), np.uint8)


def _reduced(image: Image.Image, factor: int) -> Pixels:
    """Strip by strip, so that a huge scan is never copied whole, nor a bitonal or grey one made RGB."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    factor = max(factor, 1)
    height, width = (math.ceil(side / factor) for side in (image.height, image.width))
    pixels = np.empty((height, width, len(mode)), np.uint8)
    for row in range(0, height, _STRIP):
        strip = image.crop((0, row * factor, image.width, min((row + _STRIP) * factor, image.height)))
        strip = strip if strip.mode == mode else strip.convert(mode)
        pixels[row : row + _STRIP] = np.asarray(strip.reduce(factor) if factor > 1 else strip)
    return pixels
