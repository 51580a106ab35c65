"""Reading an initial: its letter is freed of its ornament, and set before its line as a common capital."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from docsynth.formats.common.upright import straight_copy
from docsynth.geometry import Pixels
from docsynth.geometry.polygons import quadrilateral
from docsynth.page import Line, Region
from docsynth_models.ocr.engine import Engine
from docsynth_models.ocr.preparing import prepare

_SIDE = 96  # pixels: the height at which an initial is looked at
_THINNEST = (1, 3, 5)  # pixels: strokes thinner than each of these in turn are taken for ornament
_SHORTEST = 0.4  # of the initial's height, which its letter has at least
_GROUND = 0.5  # of the edge, which a letter takes at most
_MOST_CONTOURS = 12  # more are scrollwork
# In the pixels of a prepared line:
_CAPITAL = 8, 33  # a capital's top and foot
_CONTEXT = 7, 220  # the stretch of the line that follows it
_MARGIN = 10
# A reading's vote is its confidence to the power of:
_SHARPNESS = 3
_KNOWN_WORD = 1.2  # the vote for a letter that completes a word which the page has elsewhere
_LEAST_VOTES = 0.6


class Letter(NamedTuple):
    text: str
    confidence: float
    """From 0 to 1."""


def read_initial(
    engine: Engine, grey: Pixels, initial: Region, line: Line, known: Collection[str]
) -> Letter | None:
    """The letter of an initial that opens this line. `known` has `words_of` the page."""
    cut = straight_copy(grey, quadrilateral(initial.polygon, line.baseline))
    text = prepare(grey, line, binarise=False)
    if cut is None or text is None:
        return None
    rest = next(iter(words_of(line.text)), "")
    votes: dict[str, float] = defaultdict(float)
    for shape in _letter_shapes(cut):
        tokens = engine.read(_set_before(shape, text.pixels))
        if tokens and _is_letter_before(tokens[0].text, rest):
            votes[tokens[0].text[0].upper()] += tokens[0].confidence ** _SHARPNESS
    completing = {word[0].upper() for word in known if rest and word[1:] == rest}
    for letter in sorted(completing):
        votes[letter] += _KNOWN_WORD / (1 if letter in votes else len(completing))
    letter, most = max(votes.items(), key=lambda vote: vote[1], default=("", 0))
    return Letter(letter, most / (sum(votes.values()) + _LEAST_VOTES)) if most >= _LEAST_VOTES else None


def words_of(text: str) -> list[str]:
    """Its words, with neither case nor a long s."""
    return re.findall(r"[^\W\d]+", text.casefold())


def _is_letter_before(read: str, rest: str) -> bool:
    """Whether what was read is one letter, alone or before the rest of its word."""
    after = read[1:].casefold()
    return read[0].isalpha() and after[:1] in ("", rest[:1]) and read.casefold() != rest


def _letter_shapes(cut: Pixels) -> Iterator[Pixels]:
    """Masks of what may be the letter, be it dark or light."""
    width = min(max(1, round(_SIDE * cut.shape[1] / len(cut))), 2 * _SIDE)
    cut = cv2.resize(cut, (width, _SIDE), interpolation=cv2.INTER_AREA)
    for thinnest in _THINNEST:
        _, light = cv2.threshold(cv2.GaussianBlur(cut, (0, 0), 0.3 * thinnest), 0, 1, cv2.THRESH_OTSU)
        pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (thinnest, thinnest))
        for ink in 1 - light, light:
            strokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, pen, borderValue=(0,))
            for shape in strokes, *_largest_parts(strokes):
                left, top, across, down = cv2.boundingRect(shape)
                contours, _ = cv2.findContours(shape, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
                if down > _SHORTEST * _SIDE and len(contours) <= _MOST_CONTOURS and not _is_ground(shape):
                    yield shape[top : top + down, left : left + across]


def _largest_parts(strokes: Pixels) -> list[Pixels]:
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(strokes)
    largest = 1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:2]
    return [(numbers == number).view(np.uint8) for number in largest]


def _is_ground(shape: Pixels) -> bool:
    """Whether it is the paper or the block round a letter."""
    return bool(np.concatenate([shape[0], shape[-1], shape[:, 0], shape[:, -1]]).mean() > _GROUND)


def _set_before(shape: Pixels, line: Pixels) -> Pixels:
    top, foot = _CAPITAL
    size = max(1, round((foot - top) * shape.shape[1] / len(shape))), foot - top
    capital = cv2.resize(255 - 255 * shape, size, interpolation=cv2.INTER_AREA)
    set_off = np.pad(capital, ((top, len(line) - foot), (_MARGIN, 2)), constant_values=255)
    return np.hstack([set_off, line[:, slice(*_CONTEXT)]])
