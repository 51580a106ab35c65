"""Picture files as pieces of a drawing, and which of the bundled clip art suits an old book."""

from collections.abc import Sequence
from functools import cache, lru_cache

import cv2
import numpy as np

from docsynth.assets.pictures import PictureFile
from docsynth.bundled import bundled
from docsynth.files import read_toml
from docsynth.geometry import Pixels
from docsynth.kinds.historical.woodcuts.drawing import Piece, edges, over, square
from docsynth.render.paint import resize

_LARGEST = 640  # pixels on the long side
_OPAQUE = 60  # thresholds, out of 255
_SOLID = 150
_EDGE = 50


@cache
def _catalogue() -> dict[str, list[str]]:
    return read_toml(bundled("templates/pictures/catalogue.toml"))


def listed(clipart: Sequence[PictureFile], *lists: str) -> list[PictureFile]:
    """The files in some of the catalogue's lists."""
    by_name = {file.path.stem: file for file in clipart}
    return [by_name[name] for one in lists for name in _catalogue()[one]]


@lru_cache(maxsize=96)
def darkness(file: PictureFile) -> tuple[Pixels, Pixels | None]:
    """A picture's tone, and its alpha if it has any."""
    pixels = file.load(_LARGEST)
    if pixels.shape[2] == 3:
        return cv2.bitwise_not(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)), None
    tone = cv2.bitwise_not(cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY))
    alpha = np.ascontiguousarray(pixels[..., 3])
    return cv2.multiply(tone, alpha, scale=1 / 255), alpha


def cut_out(file: PictureFile, width: int, height: int) -> Piece:
    """A piece of clip art at this size, without its ground."""
    source, alpha = darkness(file)
    tone = resize(source, width, height)
    mask = over(tone if alpha is None else resize(alpha, width, height), _OPAQUE)
    if file.path.stem not in _catalogue()["line-drawings"]:
        inner = cv2.erode(mask, square(3), borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
        return Piece(mask, tone, cv2.max(edges(tone, _EDGE), cv2.subtract(mask, inner)))
    # A line drawing is hollow: fill it, keep its lines, and hatch what it has solid.
    found, _ = cv2.findContours(cv2.dilate(mask, square(3)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    lines = cv2.subtract(cv2.convertScaleAbs(tone, alpha=1.25), cv2.erode(over(tone, _SOLID), square(4)))
    return Piece(cv2.drawContours(np.zeros_like(mask), found, -1, (255,), -1), tone, lines)
