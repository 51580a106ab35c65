"""The everyday layouts: a title, and one or two placeholders for content."""

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content import FIGURES, fill
from docsynth.kinds.slides.content.paragraphs import add_callout
from docsynth.kinds.slides.head_titles import head_title, title_in_room
from docsynth.kinds.slides.ornaments import draw_rule
from docsynth.kinds.slides.titles import on_band, set_title
from docsynth.layout.galley import Align

CROWDED_SIZE = 4.4
"""The largest body type where parts share a slide."""
_WIDEST_MARGIN = 0.15  # of the free width
_SHORTEST_LINE = 15  # ems

_FIGURE_INSET = (0, 0.1)  # of the width, on each side
_ROOM_FOR_TWO = 90
_BESIDE_RATIO = (0.9, 1.6)  # the first part's width over the second's
_UPPER_FRACTION = (0.25, 0.5)  # of the height, for the first of two stacked parts
_STACK_GAP = 3
_CALLOUT_HEIGHT = 24  # at most
_UNTITLED_DROP = (0, 12)
_COLUMN_RATIOS = weighted({1: 2, 0.75: 1, 1.35: 1})
_SWAP_CHANCE = 0.25

_SIDE_FRACTION = (0.28, 0.42)
_SIDE_FIRST_CHANCE = 0.8
_SIDE_LOOKS = weighted({"panel": 2, "rule": 1, "plain": 1})
_SIDE_SCALES = (1, 1, 1.4)
_SIDE_ANCHORS = weighted({0: 1, 0.47: 3})


def within_margins(c: Composer, free: Box) -> Box:
    margin = min(c.slide.theme.margin, free.width * _WIDEST_MARGIN)
    return free.trim(margin, 2 + margin * 0.35, margin, 3)


def under_title(c: Composer, free: Box) -> Box:
    """Sets a title across the top, and returns the room under it."""
    frame = within_margins(c, free)
    if c.template and c.template.title:
        title_in_room(c, c.template.title, frame.left - free.left)
        return frame
    return head_title(c, free, frame)


def narrowed(c: Composer, box: Box) -> Composer:
    """A composer whose type suits a narrow column, as presentation programs shrink it."""
    return c.sized(box.width / _SHORTEST_LINE)


def title_and_content(c: Composer, free: Box) -> None:
    _body(c, under_title(c, free))


def stacked(c: Composer, free: Box) -> None:
    """A title and its content as one stack in the middle of the slide, as reveal.js and Marp set them."""
    frame = within_margins(c, free)
    c.settle(frame, 0.5, lambda aside: _one_or_two(aside, head_title(aside, frame, frame)))


def no_title(c: Composer, free: Box) -> None:
    _body(c, within_margins(c, free).trim(top=c.between(_UNTITLED_DROP)))


def _body(c: Composer, box: Box) -> None:
    bottom = c.settle(box, c.slide.body.anchor, lambda aside: _one_or_two(aside, box))
    if box.bottom - bottom > 2 * c.size + 5 and c.slide.body.callout:
        add_callout(c, box.below(max(bottom + 2, box.bottom - _CALLOUT_HEIGHT)))


def _one_or_two(c: Composer, box: Box) -> float:
    slide = c.slide
    if not slide.paired:
        inset = box.width * c.between(_FIGURE_INSET) if slide.content in FIGURES else 0
        return fill(narrowed(c, box), slide.content, box.inset(inset, 0))
    if box.width > _ROOM_FOR_TWO and c.chance(slide.side_by_side):
        first, second = c.columns(box, [c.between(_BESIDE_RATIO), 1], slide.gutter)
        bottom = fill(narrowed(c, first), slide.content, first)
        return max(bottom, fill(narrowed(c, second), slide.second, second))
    c = c.sized(CROWDED_SIZE)
    bottom = fill(c, slide.content, box.part(0, 0, 1, c.between(_UPPER_FRACTION)))
    return fill(c, slide.second, box.below(bottom + _STACK_GAP))


def two_columns(c: Composer, free: Box) -> None:
    boxes = c.columns(under_title(c, free), [c.pick(_COLUMN_RATIOS), 1], c.slide.gutter)
    contents = [c.slide.content, c.slide.second]
    if c.chance(_SWAP_CHANCE):
        contents.reverse()
    c = narrowed(c, min(boxes, key=lambda box: box.width))
    for content, box in zip(contents, boxes, strict=True):
        fill(c, content, box)


def side_title(c: Composer, free: Box) -> None:
    fraction = c.between(_SIDE_FRACTION)
    leads = c.chance(_SIDE_FIRST_CHANCE)
    side, main = c.side_and_rest(free, fraction, 1 - fraction, leads)
    on_side = c
    look = "plain" if c.template else c.pick(_SIDE_LOOKS)
    if look == "panel":
        c.draw(side, c.theme.structure)
        on_side = on_band(c, c.theme.structure)
    elif look == "rule":
        first = side if leads else main
        draw_rule(c, c.point(first, 1, 0.2), c.point(first, 1, 0.8), c.theme.accent, 0.3)
    align: Align = c.pick(["left", "left", "centre", "right" if leads else "left"])
    anchor = c.pick(_SIDE_ANCHORS)
    c.add("title", set_title(on_side, side.inset(4.5, 12), align, c.pick(_SIDE_SCALES), anchor).lines)
    box = main.inset(5, c.rng.uniform(6, 12) if anchor else 12)
    c.settle(box, anchor, lambda beside: fill(narrowed(beside, box), c.slide.content, box))
