"""Turning a finished image and its labels by right angles."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from docsynth.geometry import Pixels, Polygon
from docsynth.page import Page
from docsynth.render.fitting import Size
from docsynth.render.stages import Effect


def quarter_turns(effects: Iterable[Effect]) -> int:
    """By how many right angles these effects turn the image clockwise, from 0 to 3."""
    return sum(effect.quarter_turns for effect in effects) % 4


def upright(size: Size, quarters: int) -> Size:
    """The size of an image before it is turned."""
    return size if isinstance(size, int) or quarters % 2 == 0 else (size[1], size[0])


def turn_pixels(pixels: Pixels, quarters: int) -> Pixels:
    """The pixels, turned clockwise."""
    return np.ascontiguousarray(np.rot90(pixels, -quarters))


def turn_page(page: Page, quarters: int) -> Page:
    """The page of an image that is turned clockwise. Its orientation says how to turn that back."""
    for _ in range(quarters):
        page = _turned_once(page)
    return page


def _turned_once(page: Page) -> Page:
    def move(polygon: Polygon) -> Polygon:
        return [[round(page.height - y, 2), x] for x, y in polygon]

    turned = page.moved(move, (page.height, page.width), 1)
    return replace(turned, orientation=(page.orientation - 90) % 360)
