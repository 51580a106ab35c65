"""Like parts side by side, each with a heading: a comparison of two, or a set of cards."""

import math
from random import Random

from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content import fill
from docsynth.kinds.slides.content.lists import add_list
from docsynth.kinds.slides.layouts.placeholders import CROWDED_SIZE, narrowed, under_title
from docsynth.kinds.slides.ornaments import DISCS, draw_rule, in_disc
from docsynth.layout.elements import Style
from docsynth.layout.galley import Align
from docsynth.layout.outlines import rounded

_HEADING_SIZE = (1, 1.35)  # ems
_LIKE_TITLE_CHANCE = 0.4
_COMPARISON_LOOKS = ("plain", "rule", "bar", "divider")
_CENTRED_CHANCE = 0.4

_CARD_LOOKS = weighted({"pale": 1, "outline": 1, "headed": 2, "solid": 1})
_CARD_GAP = 3
_CARD_RADII = (0, 2)
_TWO_BY_TWO_CHANCE = 0.4
_ROW_HEIGHT = (0.55, 1)  # of the room, for a single row
_LEAST_WIDTH = 11  # ems
_LEAST_HEIGHT = 7  # ems
_HEAD_HEIGHT = 2.8  # ems
_COLOURFUL_CHANCE = 0.5
_ICONS_CHANCE = 0.55
_NUMBERED_CHANCE = 0.45  # in place of icons
_ICON = 9
_ICON_ROOM = 12
_ITEMS = (2, 4)


def _heading(c: Composer, box: Box, align: Align = "centre") -> None:
    """A part's heading. It is often in the title's face and colour, and is still no title."""
    lots = Random(c.look_seed)
    colour = c.theme.readable(c.theme.accent) if lots.random() < _LIKE_TITLE_CHANCE else c.theme.text
    family = c.theme.title if lots.random() < _LIKE_TITLE_CHANCE else c.theme.body
    style = Style(family.bold, c.size * lots.uniform(*_HEADING_SIZE), colour)
    c.add("heading", c.fit(c.capitalised_text("term"), style, box, align))


def comparison(c: Composer, free: Box) -> None:
    area = under_title(c, free)
    boxes = c.columns(area, 2, c.slide.gutter + 1)
    look = c.pick(_COMPARISON_LOOKS)
    c = narrowed(c, boxes[0]).sized(CROWDED_SIZE)
    align: Align = "centre" if c.chance(_CENTRED_CHANCE) else "left"
    if look == "divider":
        draw_rule(c, area.point(0.5, 0), area.point(0.5, 0.95), c.theme.muted)
    for box, accent in zip(boxes, c.theme.accents, strict=False):
        head = box.above(box.top + c.size * 2)
        if look == "bar":
            c.draw(head, accent)
            _heading(c.on(accent), head.inset(1.5, 0), align)
        else:
            if look == "rule":
                c.line(head.corners[2:], accent, 0.4)
            _heading(c, head, align)
        fill(c, c.slide.content, box.below(head.bottom + 2))


def cards(c: Composer, free: Box) -> None:
    area = under_title(c, free)
    count = max(2, c.slide.parts)
    rows = 2 if count > 4 or (count == 4 and c.chance(_TWO_BY_TWO_CHANCE)) else 1
    if rows == 1:
        spare = 1 - c.between(_ROW_HEIGHT)
        area = area.part(0, spare * 0.4, 1, 1 - spare * 0.6)
    boxes = c.cells(area, rows, math.ceil(count / rows), _CARD_GAP)
    c = c.sized(min(boxes[0].width / _LEAST_WIDTH, boxes[0].height / _LEAST_HEIGHT))
    look = c.pick(_CARD_LOOKS)
    radius = c.pick(_CARD_RADII)
    colourful = c.chance(_COLOURFUL_CHANCE)
    icons = look != "headed" and rows == 1 and c.chance(_ICONS_CHANCE)
    disc = c.pick(DISCS) if c.chance(_NUMBERED_CHANCE) else ""
    listed = c.slide.content == "list"
    for index, card in enumerate(boxes):
        accent = c.theme.accent_for(index, colourful)
        ground = {"solid": accent, "outline": c.theme.ground}.get(look) or c.theme.tint(accent, 0.15)
        c.draw(rounded(card, radius), ground, accent if look == "outline" else None, 0.35)
        inside = c.on(ground)
        mark = Box.centred(card.centre[0], card.top + 7, _ICON, _ICON)
        if icons and disc:
            c.add("paragraph", in_disc(inside, str(index + 1), mark, inside.theme.readable(accent), disc))
        elif icons:
            c.icon(mark, inside.theme.readable(accent))
        top = card.top + _ICON_ROOM if icons else card.top
        head = Box.at(card.left, top, card.width, c.size * _HEAD_HEIGHT)
        if look == "headed":
            c.draw(rounded(head, radius), accent)
        _heading(c.on(accent) if look == "headed" else inside, head.inset(1.5, 0.3))
        room = card.below(head.bottom).inset(2, 1.5)
        inside = inside.sized(c.size * 0.9)
        if listed:
            add_list(inside, room, c.randint(_ITEMS))
        else:
            text = inside.wrap(
                [(c.capitalised_text("sentence"), inside.style())], room, "centre" if icons else "left"
            )
            c.add("paragraph", text.lines)
