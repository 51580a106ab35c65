"""The STSN paper's recipe: parts at random places that do not overlap, each in a type of its own."""

from dataclasses import replace
from typing import get_args

from docsynth.assets.fonts.families import OWN
from docsynth.colour import hsl
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import LINE, Composer
from docsynth.kinds.slides.content import fill
from docsynth.kinds.slides.decisions import Content, FontGroup
from docsynth.kinds.slides.layouts.placeholders import narrowed
from docsynth.kinds.slides.titles import set_title
from docsynth.layout.typesetting import extent

# In fractions of the free area
_TITLE_WIDTH = (0.45, 1)
_TITLE_HIGH = (0, 0.12)
_TITLE_MIDWAY = (0.25, 0.45)
_PART_WIDTH = (0.2, 0.7)
_PART_HEIGHT = (0.22, 0.55)

_MIDWAY_CHANCE = 0.25
_TITLE_LINES = 3
_SECOND_CHANCE = 1 / 3
_GAP = 2
_TRIES = 40  # to find a free place for each part
_TYPE_SCALE = (0.7, 1.35)
_FONT_GROUPS = (*get_args(FontGroup), OWN)


def scatter(c: Composer, free: Box) -> None:
    area = free.inset(_GAP)
    decision = c.slide
    width = area.width * c.between(_TITLE_WIDTH)
    top = area.top + area.height * c.between(_TITLE_MIDWAY if c.chance(_MIDWAY_CHANCE) else _TITLE_HIGH)
    left = c.between((area.left, area.right - width))
    room = Box.at(left, top, width, decision.title.size * _TITLE_LINES * LINE)
    title = set_title(_restyled(c), room, decision.title.align)
    c.add("title", title.lines)
    taken = [extent(title.lines)] if title.lines else []
    placed: list[tuple[Box, Content]] = []
    for _ in range(1 + decision.parts):
        if box := _free_place(c, area, taken):
            taken.append(box)
            placed.append((box, _other_content(c) if placed else decision.content))
    for box, content in sorted(placed, key=lambda part: part[0].top):
        fill(narrowed(_restyled(c), box.inset(-10)), content, box)


def _other_content(c: Composer) -> Content:
    texts: tuple[Content, ...] = ("list", "paragraphs")
    return c.slide.second if c.chance(_SECOND_CHANCE) else c.pick(texts)


def _free_place(c: Composer, area: Box, taken: list[Box]) -> Box | None:
    for _ in range(_TRIES):
        width = area.width * c.between(_PART_WIDTH)
        height = area.height * c.between(_PART_HEIGHT)
        left = c.between((area.left, area.right - width))
        top = c.between((area.top, area.bottom - height))
        box = Box.at(left, top, width, height)
        if not any(box.inset(-_GAP).overlaps(other) for other in taken):
            return box
    return None


def _restyled(c: Composer) -> Composer:
    rng = c.rng
    families = c.assets.fonts.text
    family = c.pick([family for family in families if family.group in _FONT_GROUPS] or families)
    colour = hsl(rng.uniform(0, 360), rng.random(), rng.triangular(0, 1, float(c.theme.dark)))
    theme = replace(c.theme, body=family, title=family, text=c.theme.readable(colour))
    return replace(c, theme=theme, size=c.size * c.between(_TYPE_SCALE), look_seed=rng.random())
