"""The STSN paper's recipe: parts at random places that do not overlap, each in a type of its own."""

from dataclasses import replace
from typing import get_args

from docsynth.colour import hsl
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.content import fill
from docsynth.kinds.slides.decisions import Content, FontGroup
from docsynth.kinds.slides.layouts.placeholders import narrowed
from docsynth.kinds.slides.titles import set_title
from docsynth.layout.typesetting import extent

# In shares of the free area
_TITLE_WIDTH = (0.45, 1)
_TITLE_HIGH = (0, 0.12)
_TITLE_MIDWAY = (0.25, 0.45)
_PART_WIDTH = (0.2, 0.7)
_PART_HEIGHT = (0.22, 0.55)

_TITLE_LINES = 3
_GAP = 2
_TRIES = 40  # to find a free place for each part
_TYPE_SCALE = (0.7, 1.35)
_FONT_GROUPS = (*get_args(FontGroup), "own")


def scatter(c: Composer, free: Box) -> None:
    area, decision = free.inset(_GAP), c.slide
    width = area.width * c.between(_TITLE_WIDTH)
    top = area.top + area.height * c.pick([c.between(_TITLE_HIGH)] * 3 + [c.between(_TITLE_MIDWAY)])
    left = c.between((area.left, area.right - width))
    room = Box.at(left, top, width, decision.title.size * _TITLE_LINES * LINE)
    title = set_title(_restyled(c), room, decision.title.align)
    c.add("title", title.lines)
    taken = [extent(title.lines)] if title.lines else []
    contents: list[Content] = ["list", "list", "paragraphs", "paragraphs", *[decision.second] * 2]
    placed = []
    for content in (decision.content, *c.rng.choices(contents, k=decision.parts)):
        if box := _free_place(c, area, taken):
            taken.append(box)
            placed.append((box, content))
    for box, content in sorted(placed, key=lambda part: part[0].top):
        fill(narrowed(_restyled(c), box.inset(-10)), content, box)


def _free_place(c: Composer, area: Box, taken: list[Box]) -> Box | None:
    for _ in range(_TRIES):
        width, height = area.width * c.between(_PART_WIDTH), area.height * c.between(_PART_HEIGHT)
        left, top = c.between((area.left, area.right - width)), c.between((area.top, area.bottom - height))
        box = Box.at(left, top, width, height)
        if not any(box.inset(-_GAP).overlaps(other) for other in taken):
            return box
    return None


def _restyled(c: Composer) -> Composer:
    rng, families = c.rng, c.assets.fonts.text
    family = c.pick([family for family in families if family.group in _FONT_GROUPS] or families)
    colour = hsl(rng.uniform(0, 360), rng.random(), rng.triangular(0, 1, float(c.theme.dark)))
    theme = replace(c.theme, body=family, title=family, text=c.theme.readable(colour))
    return replace(c, theme=theme, size=c.size * c.between(_TYPE_SCALE), list_seed=rng.random())
