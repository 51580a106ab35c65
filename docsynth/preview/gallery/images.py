"""The pictures of a gallery, as data URLs."""

import base64
import io
import zlib
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from docsynth.geometry import Pixels
from docsynth.io.encoding import encode_jpeg, encode_png
from docsynth.io.images import is_deep_colour, open_image, orientation
from docsynth.limits import MAX_GALLERY_BYTES, MAX_GALLERY_PIXELS, MAX_GALLERY_SIDE
from docsynth.masks import Layer
from docsynth.preview.overlay import resized
from docsynth.preview.palette import Palette
from docsynth.preview.shown import ShownPage
from docsynth.sample import Sample

_THUMBNAIL_SIDE = 320
_BROWSERS_FORMATS = ("JPEG", "PNG", "WEBP")
_BROWSERS_MODES = ("1", "L", "P", "RGB", "RGBA")


def exact(shown: ShownPage) -> str | None:
    """The image's own file, or a lossless copy if browsers cannot show that. None if it is too large."""
    original = shown.original
    if isinstance(original, Sample):
        format, data = original.suffix.replace("jpg", "jpeg"), original.encoded
    elif not _fits(shown.pixels, original.stat().st_size if original else 0):
        return None
    elif original and (format := _format_for_browsers(original)):
        data = original.read_bytes()
    else:
        format, data = "png", encode_png(shown.pixels)
    return _data_url(format, data) if _fits(shown.pixels, len(data)) else None


def reduced(pixels: Pixels) -> str:
    """What stands in for an image that is too large."""
    return _jpeg(pixels, MAX_GALLERY_SIDE, quality=90)


def thumbnail(pixels: Pixels) -> str:
    return _jpeg(pixels, _THUMBNAIL_SIDE, quality=80)


def mask(ids: Pixels, layer: Layer, palette: Palette) -> dict[str, Any]:
    """A mask as a coloured picture with a clear background, and its legend."""
    scale = MAX_GALLERY_SIDE / max(ids.shape)
    if scale < 1:
        size = [max(1, round(side * scale)) for side in ids.shape[::-1]]
        ids = cv2.resize(ids, size, interpolation=cv2.INTER_NEAREST_EXACT)
    classes = layer.names_by_id
    del classes[0]
    colours = np.zeros((256, 3), np.uint8)
    colours[list(classes)] = [palette[name] for name in classes.values()]
    picture = Image.fromarray(ids)
    png = io.BytesIO()
    picture.putpalette(colours.tobytes())
    picture.save(png, "PNG", transparency=0, compress_type=zlib.Z_RLE)
    legend = [(name, palette[name]) for name in classes.values()]
    return {"name": layer.name, "image": _data_url("png", png.getvalue()), "colours": legend}


def _fits(pixels: Pixels, file_size: int) -> bool:
    height, width = map(int, pixels.shape[:2])
    is_light = file_size <= MAX_GALLERY_BYTES and height * width <= MAX_GALLERY_PIXELS
    return is_light or max(height, width) <= MAX_GALLERY_SIDE


def _format_for_browsers(path: Path) -> str:
    """The file's format, if every browser shows the pixels that we see in it; else empty."""
    with open_image(path) as image:
        is_plain = image.mode in _BROWSERS_MODES and not is_deep_colour(image) and orientation(image) == 1
        return str(image.format).lower() if is_plain and image.format in _BROWSERS_FORMATS else ""


def _jpeg(pixels: Pixels, longest: int, quality: int) -> str:
    scale = longest / max(pixels.shape[:2])
    return _data_url("jpeg", encode_jpeg(resized(pixels, scale) if scale < 1 else pixels, quality))


def _data_url(format: str, data: bytes) -> str:
    return f"data:image/{format};base64,{base64.b64encode(data).decode()}"
