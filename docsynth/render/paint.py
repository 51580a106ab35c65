"""Laying colour on pixels, grey or RGB, without leaving uint8."""

import cv2
import numpy as np

from docsynth.colour import Colour, luma
from docsynth.geometry import SHIFT, Array, Box, Pixels, fixed_point
from docsynth.geometry.perspective import between_centres, shifting
from docsynth.io.encoding import encode_jpeg


def value(pixels: Pixels, colour: Colour) -> tuple[int, ...]:
    """A colour as these pixels hold it."""
    return colour if pixels.ndim == 3 else (round(luma(colour)),)


def flood(pixels: Pixels, colour: Colour) -> Pixels:
    """Fills the pixels with a colour, in place, and returns them."""
    if pixels.size:  # numpy spreads a triple very slowly, but copies a row faster than OpenCV fills it
        cv2.rectangle(pixels, (0, 0), (pixels.shape[1], 0), value(pixels, colour), -1)
        pixels[1:] = pixels[0]
    return pixels


def solid(like: Pixels, colour: Colour) -> Pixels:
    return flood(np.empty(like.shape, np.uint8), colour)


def matching(pixels: Pixels, like: Pixels) -> Pixels:
    """The pixels, grey or RGB as `like` is."""
    if pixels.ndim == like.ndim:
        return pixels
    return cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB if like.ndim == 3 else cv2.COLOR_RGB2GRAY)


def to_grey(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) if pixels.ndim == 3 else pixels


def to_rgb(pixels: Pixels) -> Pixels:
    return cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB) if pixels.ndim == 2 else pixels


def multiply(a: Pixels, b: Pixels, out: Pixels | None = None) -> Pixels:
    """The product of two images, with 255 standing for 1."""
    return cv2.multiply(a, b, dst=out, scale=1 / 255)


def blend(under: Pixels, over: Pixels | Colour, coverage: Pixels) -> None:
    """Lay `over` on `under`, in place."""
    alpha = matching(coverage, under)
    if isinstance(over, tuple) and not any(over):
        multiply(under, cv2.bitwise_not(alpha), under)
        return
    top = multiply(solid(under, over) if isinstance(over, tuple) else matching(over, under), alpha)
    cv2.add(multiply(under, cv2.bitwise_not(alpha), under), top, dst=under)


def darken(under: Pixels, factor: Pixels) -> None:
    """Multiply in place."""
    multiply(under, matching(factor, under), under)


def dye(under: Pixels, amount: Pixels, colour: Colour) -> None:
    """Soak in a transparent colour, in place: what is dark stays dark."""
    if under.size:
        absorbed = solid(under, (255 - colour[0], 255 - colour[1], 255 - colour[2]))
        darken(absorbed, amount)
        darken(under, cv2.bitwise_not(absorbed, absorbed))


def shaded(shading: Pixels, colour: Colour, like: Pixels) -> Pixels:
    """The colour where the shading is 128, and lighter or darker in proportion."""
    return cv2.multiply(solid(like, colour), matching(shading, like), scale=1 / 128)


def filled(points: Array, width: int, height: int) -> Pixels:
    """The coverage of a polygon."""
    return cv2.fillPoly(
        np.zeros((height, width), np.uint8), [fixed_point(points)], (255,), cv2.LINE_AA, SHIFT
    )


def overlap(under: Pixels, over: Pixels, left: float, top: float) -> tuple[Pixels, Pixels]:
    """The parts of each that meet when `over` is put at this place. They may be empty."""
    x, y = round(left), round(top)
    part = under[max(y, 0) : max(y + over.shape[0], 0), max(x, 0) : max(x + over.shape[1], 0)]
    return part, over[max(-y, 0) :, max(-x, 0) :][: part.shape[0], : part.shape[1]]


def rim(hole: Box, width: int, height: int, within: Box | None = None) -> list[tuple[slice, slice]]:
    """Windows that cover an image, or a box in it, but for a hole."""
    left, top, right, bottom = within or Box(0, 0, width, height)
    low = max(hole.top, hole.bottom)
    far = max(hole.left, hole.right)
    boxes = (
        Box(left, top, right, hole.top),
        Box(left, low, right, bottom),
        Box(left, hole.top, hole.left, low),
        Box(far, hole.top, right, low),
    )
    windows = (box.window(width, height) for box in boxes)
    return [window for window in windows if all(part.start < part.stop for part in window)]


def wash(under: Pixels, over: Pixels | Colour, opacity: float) -> None:
    """Lay `over` on `under` at one opacity, in place."""
    over = solid(under, over) if isinstance(over, tuple) else matching(over, under)
    cv2.addWeighted(under, 1 - opacity, over, opacity, 0, dst=under)


def resize(pixels: Pixels, width: int, height: int) -> Pixels:
    """Resizes without aliasing, and much faster than OpenCV's area method is at odd ratios."""
    while pixels.shape[1] > 1.7 * width and pixels.shape[0] > 1.7 * height:
        rows = pixels.shape[0] // 2
        columns = pixels.shape[1] // 2
        pixels = cv2.resize(pixels[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA)
    return cv2.resize(pixels, (width, height))


def project_onto(under: Pixels, picture: Pixels, matrix: Array, within: Box | None = None) -> None:
    """Lays a picture on `under` in perspective, in place. A box that holds all that shows saves time."""
    height, width = under.shape[:2]
    rows, columns = (within or Box(0, 0, width, height)).inset(-1).window(width, height)
    window = under[rows, columns]
    if not window.size:
        return
    matrix = between_centres(shifting(-columns.start, -rows.start) @ matrix)
    size = window.shape[1], window.shape[0]
    if window.ndim == 2:
        cv2.warpPerspective(picture, matrix, size, window, borderMode=cv2.BORDER_TRANSPARENT)
        return
    # OpenCV resamples four channels twice as fast as three.
    over, laid = (cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA) for pixels in (picture, window))
    cv2.warpPerspective(over, matrix, size, laid, borderMode=cv2.BORDER_TRANSPARENT)
    cv2.cvtColor(laid, cv2.COLOR_RGBA2RGB, window)


def through_jpeg(pixels: Pixels, quality: int) -> Pixels:
    """The pixels as they come back from a JPEG file of this quality."""
    flags = cv2.IMREAD_COLOR_RGB if pixels.ndim == 3 else cv2.IMREAD_GRAYSCALE
    decoded = cv2.imdecode(np.frombuffer(encode_jpeg(pixels, quality), np.uint8), flags)
    assert decoded is not None
    return decoded
