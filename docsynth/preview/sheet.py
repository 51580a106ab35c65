"""The contact sheet: a legend above rows of captioned pages."""

import math
from collections.abc import Iterable
from functools import cache
from typing import get_args

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from docsynth.assets.fonts.faces import face_at
from docsynth.bundled import bundled
from docsynth.errors import DocsynthError
from docsynth.geometry import Box, Pixels
from docsynth.page import Page
from docsynth.preview.overlay import Mark, Part, draw_shapes, resized, shapes_of
from docsynth.preview.palette import Palette
from docsynth.render.paint import flood

_TILE_WIDTH = 640
_TILE_HEIGHT = 1000
_GAP = 12
_TEXT_HEIGHT = 28
_SWATCH = 44
_ASPECT = 1.5  # of the whole sheet, roughly: it should fill a screen
_GROUND = (44, 46, 51)
_INK = (228, 230, 234)
_FONT = bundled("fonts/faces/office-swiss-regular.ttf")


def contact_sheet(
    tiles: Iterable[tuple[Pixels, Page, str]], *, labels: bool = True, baselines: bool = True
) -> Pixels:
    """One RGB picture of many pages, each given as image, annotation and caption and shrunk as it comes."""
    palette = Palette()
    marks = set[Mark]()
    cards = []
    for image, page, caption in tiles:
        pixels = resized(image, min(_TILE_WIDTH / image.shape[1], _TILE_HEIGHT / image.shape[0]))
        if labels:
            shapes = shapes_of(page, baselines)
            draw_shapes(pixels, shapes, (page.width, page.height), palette)
            marks.update(shapes)
        cards.append(_stack([pixels, _text(caption)], _TILE_WIDTH))
    if not cards:
        raise DocsynthError("there are no pages to preview")

    even = math.sqrt(_ASPECT * sum(len(card) for card in cards) / _TILE_WIDTH)
    columns = math.ceil(len(cards) / math.ceil(len(cards) / max(1, round(even))))
    width = columns * (_TILE_WIDTH + _GAP)
    order = sorted(marks, key=lambda mark: (get_args(Part).index(mark.part), mark.label))
    legend = _rows([_legend_entry(mark, palette) for mark in order], width)
    return _paste(legend + _rows(cards, width), width + _GAP)


def _legend_entry(mark: Mark, palette: Palette) -> Pixels:
    """A swatch drawn just as the pages are, and what it means."""
    swatch = np.full((_TEXT_HEIGHT, _SWATCH, 3), 255, np.uint8)
    corners = [list(corner) for corner in Box(0, 0, _SWATCH, _TEXT_HEIGHT).inset(9).corners]
    shape = corners[2:] if mark.part == "baseline" else corners
    draw_shapes(swatch, {mark: [[shape]]}, (_SWATCH, _TEXT_HEIGHT), palette, stroke=2)
    name = mark.label if mark.label == mark.part else f"{mark.label} {mark.part}"
    return np.hstack([swatch, _text(f" {name}  ", _TILE_WIDTH - _SWATCH)])


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, 17, layout_engine=ImageFont.Layout.BASIC)


def _text(text: str, widest: int = _TILE_WIDTH) -> Pixels:
    """One line, cut to fit. A character that the font lacks is written as its code point."""
    drawable = face_at(_FONT, 0).characters
    text = "".join(c if c == " " or c in drawable else f"\\u{ord(c):04x}" for c in text[:200])
    while _font().getlength(text) > widest:
        text = text[:-2] + "…"
    strip = Image.new("RGB", (math.ceil(_font().getlength(text)) or 1, _TEXT_HEIGHT), _GROUND)
    ImageDraw.Draw(strip).text((0, _TEXT_HEIGHT / 2), text, _INK, _font(), anchor="lm")
    return np.asarray(strip)


def _ground(width: int, height: int) -> Pixels:
    return flood(np.empty((height, width, 3), np.uint8), _GROUND)


def _stack(pieces: list[Pixels], width: int) -> Pixels:
    card = _ground(width, sum(map(len, pieces)))
    top = 0
    for piece in pieces:
        card[top : top + len(piece), : piece.shape[1]] = piece
        top += len(piece)
    return card


def _rows(pieces: list[Pixels], width: int) -> list[list[Pixels]]:
    rows: list[list[Pixels]] = []
    room = 0
    for piece in pieces:
        if piece.shape[1] + _GAP > room:
            rows.append([])
            room = width
        rows[-1].append(piece)
        room -= piece.shape[1] + _GAP
    return rows


def _paste(rows: list[list[Pixels]], width: int) -> Pixels:
    heights = [max(map(len, row)) + _GAP for row in rows]
    sheet = _ground(width, _GAP + sum(heights))
    top = _GAP
    for row, height in zip(rows, heights, strict=True):
        left = _GAP
        for piece in row:
            sheet[top : top + len(piece), left : left + piece.shape[1]] = piece
            left += piece.shape[1] + _GAP
        top += height
    return sheet
