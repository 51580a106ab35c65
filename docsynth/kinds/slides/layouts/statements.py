"""Slides that say one thing in large type.

A statement is the slide's title only if it has at most three lines and there is no other title.
"""

from docsynth.colour import BLACK, WHITE
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.pictures import draw_picture
from docsynth.kinds.slides.layouts.placeholders import under_title, within_margins
from docsynth.kinds.slides.logos import add_logo
from docsynth.kinds.slides.titles import add_kicker, add_subtitle, set_large, title_type
from docsynth.layout.typesetting import extent

MOST_TITLE_LINES = 3
_WORDINGS = weighted({"slogan": 5, "term": 1, "sentence": 3, "quotation": 2})
_LONG_TYPE = (6, 11)
_WIDTHS = (0.6, 1)  # of the room
_ANCHORS = weighted({0.15: 1, 0.45: 7, 0.9: 2})
_LOGO_CHANCE = 0.25
_LOGO_HEIGHT = (10, 17)
_AFTERTHOUGHT_CHANCE = 0.35
_UNDER_TITLE_TYPE = (0.7, 1.25)  # of the title's
_STRIP_OPACITY = (0.65, 1)


def statement(c: Composer, free: Box) -> None:
    area = within_margins(c, free).inset(2, 0)
    if c.chance(_LOGO_CHANCE) and not c.template:
        row = area.above(area.top + min(c.between(_LOGO_HEIGHT), area.height / 4))
        add_logo(c, row.fit(4), 0.5)
        area = area.below(row.bottom + 3)
    align = c.slide.title.align
    spare = area.width * (1 - c.between(_WIDTHS))
    box = area.inset(spare / 2, 0) if align == "centre" else c.trim(area, end=spare)
    wording = c.pick(_WORDINGS)
    size = (
        c.between(_LONG_TYPE)
        if wording in ("sentence", "quotation")
        else c.slide.title.size * c.slide.title.display
    )

    def write(aside: Composer) -> float:
        room = box.below(add_kicker(aside, box, align)).trim(bottom=c.size * 2)
        said = set_large(aside, _words(c, wording), title_type(c, size), room, align)
        is_title = len(said.lines) <= MOST_TITLE_LINES
        for line in said.lines:
            line.label = "title" if is_title else "text"
        aside.add("title" if is_title else "paragraph", said.lines)
        if not said.lines or not (wording == "quotation" or c.chance(_AFTERTHOUGHT_CHANCE)):
            return said.bottom
        rest = box.below(said.bottom + c.rng.uniform(1.5, 6))
        small = min(said.lines[0].size * c.rng.uniform(0.4, 0.65), 7)
        return add_subtitle(aside, rest, align, small, "person" if wording == "quotation" else "phrase")

    c.settle(box, c.pick(_ANCHORS), write)


def _words(c: Composer, wording: str) -> str:
    if wording != "quotation":
        return c.capitalised_text(wording)
    text = " ".join(c.words(c.rng.randint(6, 22)))
    return text if c.verbatim else f"“{text}”"


def message(c: Composer, free: Box) -> None:
    """A title, and under it a statement in type about as large, perhaps on a strip across a picture."""
    area = under_title(c, free)
    if area.height < 4 * c.size:
        return
    size = c.slide.title.size * c.between(_UNDER_TITLE_TYPE)
    words = _words(c, c.pick(_WORDINGS))
    if c.slide.content != "picture" or c.template:
        style = c.style(size, c.pick([None, c.theme.readable(c.pick(c.theme.accents))]), c.chance(0.5))
        box = area.inset(area.width * c.rng.uniform(0, 0.12), area.height * 0.12)
        c.add("paragraph", set_large(c, words, style, box, c.pick(["left", "centre"]), 0.4, "text").lines)
        return
    picture = c.pick([area, Box(free.left, area.top, free.right, free.bottom)])
    draw_picture(c, picture)
    c.add("picture", [], picture)
    fill = c.pick([WHITE, BLACK, c.theme.structure])
    style = c.on(fill).style(size * 0.85, bold=c.chance(0.6))
    box = picture.part(0.06, 0.35, 0.94, 0.9)
    if lines := set_large(c, words, style, box, "centre", c.pick([0.3, 1]), "text").lines:
        ink = extent(lines).inset(-3, -1.5)
        strip = c.pick([ink, Box(picture.left, ink.top, picture.right, ink.bottom)])
        c.draw(strip, fill, opacity=c.between(_STRIP_OPACITY))
        c.add("paragraph", lines)
