"""Layouts that a picture rules."""

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content import fill
from docsynth.kinds.slides.content.pictures import add_picture
from docsynth.kinds.slides.decisions import Content
from docsynth.kinds.slides.layouts.placeholders import within_margins
from docsynth.kinds.slides.titles import set_title

_BLEED_FRACTIONS = {  # of the slide's width, in the layouts that allow one
    "picture": (0.42, 0.55),
    "title": (0.22, 0.42),
    "section": (0.22, 0.42),
    "content": (0.22, 0.42),
}
_BLEED_RIGHT_CHANCE = 0.65
_TEXT_UNDER_CHANCE = 0.5
_TEXT_MARGIN = (7, 14)
_TEXT_ANCHORS = (0, 0.45)
_SHORTEST_LINE = 16  # ems


def bleed(c: Composer) -> tuple[Box, Box | None]:
    """The free part of the slide, and the side that a picture covers from edge to edge, if one does."""
    page = c.layout.box
    slide = c.slide
    if slide.layout not in _BLEED_FRACTIONS or page.width < page.height or not slide.figure.bleed:
        return page, None
    fraction = c.between(_BLEED_FRACTIONS[slide.layout])
    if c.chance(_BLEED_RIGHT_CHANCE):
        return page.part(0, 0, 1 - fraction, 1), page.part(1 - fraction, 0, 1, 1)
    return page.part(fraction, 0, 1, 1), page.part(0, 0, fraction, 1)


def picture_and_text(c: Composer, free: Box) -> None:
    if not c.template and free.width < 0.6 * c.layout.width:  # the picture bleeds
        _text_beside(c, free)
    elif c.chance(_TEXT_UNDER_CHANCE):
        _captioned(c, within_margins(c, free))
    else:
        picture, text = c.rng.sample(free.columns(2), 2)
        _text_beside(c, text)
        add_picture(c, picture.inset(4, 10))


def _captioned(c: Composer, area: Box) -> None:
    """A picture over its title and a caption."""
    blocks_before = len(c.layout.blocks)
    bottom = add_picture(c, area.part(0.1, 0, 0.9, 0.7))
    box = area.below(bottom + 3)
    title = set_title(c, box.part(0, 0, 1, 0.55), "centre", 0.8)
    c.add("title", title.lines)
    lines = c.fit(
        c.capitalised_text("sentence"), c.style(c.size * 0.8), box.below(title.bottom + 1), anchor=0
    )
    c.add_caption(lines, c.layout.blocks[blocks_before])


def _text_beside(c: Composer, half: Box) -> None:
    box = half.inset(5, c.between(_TEXT_MARGIN))
    content: Content = "list" if c.slide.content == "list" else "paragraphs"

    def write(aside: Composer) -> float:
        title = set_title(aside, box.part(0, 0, 1, 0.45), "left", 0.9)
        aside.add("title", title.lines)
        return fill(aside.sized(box.width / _SHORTEST_LINE), content, box.below(title.bottom + 4))

    c.settle(box, c.pick(_TEXT_ANCHORS), write)
