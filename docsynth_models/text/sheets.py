"""The slides on a PDF's handout or notes page. Their frames are exact there, and need no model."""

import math

import cv2
import numpy as np

from docsynth.geometry import Box, Pixels
from docsynth.geometry.polygons import corners
from docsynth.io.pdf import PdfWord
from docsynth.labels import SLIDE
from docsynth.page import Page, Region

_PAPERS = math.sqrt(2), 11 / 8.5  # long side to short: A4 and Letter
_SLIDES = 4 / 3, 16 / 10, 16 / 9
_TOLERANCE = 0.02  # of a ratio
_PAPER_TONE = 245
_CLOSED = 0.97  # the fraction of its box that a frame encloses
_LEAST_COVERED = 0.15  # the fraction of the sheet that its slides take


def with_framed_slides(page: Page, words: list[PdfWord], grey: Pixels) -> Page:
    """The page with a `slide` region for each frame, if it is a sheet of paper with framed slides on it."""
    if not _is_one_of(max(grey.shape) / min(grey.shape), _PAPERS):
        return page
    frames = [box.scaled(page.height / len(grey)) for box in _frames(grey)]
    if sum(box.width * box.height for box in frames) < _LEAST_COVERED * page.width * page.height:
        return page
    inside = [word for word in words if any(box.contains(word.ink) for box in frames)]
    if not (inside and (page.height > page.width or _are_whole_slides(frames, inside, words))):
        return page
    slides = [Region(SLIDE, np.round(corners(box), 2).tolist()) for box in frames]
    return page.with_regions(slides + [region for region in page.regions if region.label != SLIDE])


def _is_one_of(ratio: float, usual: tuple[float, ...]) -> bool:
    return any(math.isclose(ratio, each, rel_tol=_TOLERANCE) for each in usual)


def _frames(grey: Pixels) -> list[Box]:
    """The outermost rectangles on the paper that have a slide's shape: the largest, and those like it."""
    outlines, _ = cv2.findContours(
        (grey < _PAPER_TONE).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    frames = []
    for outline in outlines:
        box = Box.at(*cv2.boundingRect(outline))
        if (
            _is_one_of(box.width / box.height, _SLIDES)
            and cv2.contourArea(outline) > _CLOSED * box.width * box.height
        ):
            frames.append(box)
    widest = max((box.width for box in frames), default=0)
    return [box for box in frames if _is_one_of(box.width, (widest,))]


def _are_whole_slides(frames: list[Box], inside: list[PdfWord], words: list[PdfWord]) -> bool:
    """A wide sheet may be one slide with panels. Then its largest type, the title, is outside them."""
    largest = max(word.cell.height for word in inside)
    return len(frames) > 1 and all(word.cell.height <= largest for word in words)
