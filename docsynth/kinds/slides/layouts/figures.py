"""Layouts that figures rule: one that fills the slide, or several that share it with a list."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content import fill
from docsynth.kinds.slides.decisions import Content
from docsynth.kinds.slides.layouts.placeholders import CROWDED_SIZE, narrowed, under_title

_TEXT_PLACES = weighted({"none": 7, "above": 3, "below": 2, "beside": 3, "corner": 1})
_CROWDED_PLACES = weighted({"none": 2, "above": 2, "below": 1, "beside": 5, "between": 1, "through": 1})
_TEXTS: tuple[Content, ...] = ("list", "list", "paragraphs")
_TEXT_HEIGHT = (0.13, 0.32)  # of the room
_TEXT_WIDTH = (0.3, 0.52)  # of the room
_TEXT_FIRST_CHANCE = 0.75
_WRAPPED_CHANCE = 0.4  # that a figure also stands under the text
_CORNER_WIDTH = (0.18, 0.36)  # of the room
_CORNER_HEIGHT = (0.35, 0.65)
_STAGGERED_SHARE = (0.4, 0.6)  # of the room's width, and of its height
_STAGGERED_MARGIN = 0.15  # of a row, above its text and below it
_INTERLEAVED_ROWS = (3, 5, 3, 5)  # the heights of text and figures, in turn
_ROOM_FOR_FOUR_ROWS = 66
_SIDE_COLUMN_CHANCE = 0.6
_SPREAD_CHANCE = 0.35  # that figures beside text use the margins too
_FULL_SLIDE_MARGINS = (0.3, 0.3, 0.3, 1.5, 4)
_GAP = (0.6, 5, 1.5)  # the least, the most and the commonest
_MOST_FIGURES = 4
_SECOND_CHANCE = 0.4
_SHRINKS = (0, 0, 0, 0.03, 0.08)  # of a figure's room, on each side


def one_figure(c: Composer, free: Box) -> None:
    box = under_title(c, free)
    text_place = c.pick(_TEXT_PLACES)
    if text_place == "none" or c.chance(_SPREAD_CHANCE):
        box = _spread(c, box, free)
    _arrange(c, box, text_place, 1)


def several_figures(c: Composer, free: Box) -> None:
    count = max(2, min(c.slide.parts - 1, _MOST_FIGURES))
    box = under_title(c, free)
    _arrange(c, _spread(c, box, free) if c.chance(_SPREAD_CHANCE) else box, c.pick(_CROWDED_PLACES), count)


def full_slide(c: Composer, free: Box) -> None:
    """One figure and nothing else, from edge to edge or nearly."""
    fill(c, c.slide.content, free.inset(c.pick(_FULL_SLIDE_MARGINS)))


def _spread(c: Composer, box: Box, free: Box) -> Box:
    """The box, widened into the margins."""
    share = c.rng.uniform(0.4, 0.9)
    return box.trim(left=(free.left - box.left) * share, right=(box.right - free.right) * share)


def _arrange(c: Composer, box: Box, text_place: str, count: int) -> None:
    c = c.sized(CROWDED_SIZE)
    gap = c.rng.triangular(*_GAP)
    text = c.pick(_TEXTS)
    height = box.height * c.between(_TEXT_HEIGHT)
    if text_place == "beside":
        _beside(c, box, text, count, gap)
    elif text_place == "corner":
        share = c.between(_CORNER_WIDTH)
        words, side = c.columns(box, [1 - share, share], gap)
        fill(narrowed(c, words), text, words)
        tall = c.between(_CORNER_HEIGHT)
        top = c.pick([0, 1 - tall, (1 - tall) / 2])
        fill(c, c.slide.content, side.part(0, top, 1, top + tall))
    elif text_place == "between":
        _staggered(c, box, text, gap)
    elif text_place == "through":
        _interleaved(c, box, text, count, gap)
    elif text_place == "above":
        bottom = fill(c, text, box.above(box.top + height))
        _figures(c, box.below(bottom + gap), count, gap)
    elif text_place == "below":
        bottom = _figures(c, box.trim(bottom=height + gap), count, gap)
        fill(c, text, box.below(bottom + gap))
    else:
        _figures(c, box, count, gap)


def _beside(c: Composer, box: Box, text: Content, count: int, gap: float) -> None:
    share = c.between(_TEXT_WIDTH)
    if not c.chance(_TEXT_FIRST_CHANCE):
        figures, words = c.columns(box, [1 - share, share], gap)
        _figures(c, figures, count, gap)
        fill(narrowed(c, words), text, words)
        return
    words, figures = c.columns(box, [share, 1 - share], gap)
    wrapped = count > 1 and c.chance(_WRAPPED_CHANCE)
    bottom = fill(narrowed(c, words), text, words.part(0, 0, 1, 0.55) if wrapped else words)
    if wrapped:
        fill(c, c.slide.second, words.below(bottom + gap))
    _figures(c, figures, count - wrapped, gap)


def _staggered(c: Composer, box: Box, text: Content, gap: float) -> None:
    """Two figures in opposite corners, each with text beside it."""
    down = c.between(_STAGGERED_SHARE)
    leads = c.chance(0.5)
    for row, first in zip(box.rows([down, 1 - down], gap), (leads, not leads), strict=True):
        share = c.between(_STAGGERED_SHARE)
        figure, words = c.side_and_rest(row, share, 1 - share, first, gap)
        fill(c, c.slide.content, figure)
        words = words.inset(gap, words.height * _STAGGERED_MARGIN)
        fill(narrowed(c, words), text, words)


def _interleaved(c: Composer, box: Box, text: Content, count: int, gap: float) -> None:
    """Text and low figures in turn, perhaps with a column of small ones beside them."""
    side = None
    if c.chance(_SIDE_COLUMN_CHANCE):
        share = c.between(_CORNER_WIDTH)
        box, side = c.columns(box, [1 - share, share], gap)
    heights = _INTERLEAVED_ROWS[: 4 if box.height > _ROOM_FOR_FOUR_ROWS else 3]
    for index, row in enumerate(box.rows(heights, gap / 2)):
        fill(narrowed(c, row), c.slide.second if index % 2 else text, row)
    if side:
        _figures(c, side, count, gap)


def _figures(c: Composer, box: Box, count: int, gap: float) -> float:
    """Shares a box among figures by cutting it across its longer side, and returns their bottom."""
    if count == 1:
        shrink = c.pick(_SHRINKS)
        mixed = c.slide.layout == "figures" and c.chance(_SECOND_CHANCE)
        room = box.inset(box.width * shrink, box.height * shrink / 2)
        return fill(c, c.slide.second if mixed else c.slide.content, room)
    counts = c.rng.sample([count // 2, count - count // 2], 2)
    shares = [part * c.pick([1, c.jitter(1, 0.25)]) for part in counts]
    wide = box.width > box.height * c.rng.uniform(1.1, 1.6)
    parts = c.columns(box, shares, gap) if wide else box.rows(shares, gap)
    return max(_figures(c, part, many, gap) for part, many in zip(parts, counts, strict=True))
