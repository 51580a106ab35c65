"""What fills a slide's placeholders. Each takes a box and returns the bottom of what it put there."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content import charts, code, diagrams, lists, paragraphs, pictures, tables, windows
from docsynth.kinds.slides.decisions import Content
from docsynth.layout.elements import Pasted

_FILLERS: dict[Content, Callable[[Composer, Box], float]] = {
    "list": lists.add_list,
    "blocks": lists.add_blocks,
    "paragraphs": paragraphs.add_paragraphs,
    "quote": paragraphs.add_quote,
    "formula": paragraphs.add_formula,
    "table": tables.add_table,
    "chart": charts.add_chart,
    "diagram": diagrams.add_diagram,
    "code": code.add_code,
    "picture": pictures.add_picture,
    "icons": pictures.add_icons,
    "window": windows.add_window,
}
FIGURES: tuple[Content, ...] = ("chart", "diagram", "picture", "window")
_LEAST_FIGURE = 20  # on a side; in less room a figure could not hold its own labels


def fill(c: Composer, content: Content, box: Box) -> float:
    if min(box.width, box.height) < (_LEAST_FIGURE if content in FIGURES else c.size):
        return box.top
    if content not in FIGURES:
        return _FILLERS[content](c, box)
    figure = c.slide.figure
    caption = c.style(c.size * c.rng.uniform(0.55, 0.8), italic=c.chance(0.3))
    room = box.trim(bottom=caption.size * 1.8) if figure.caption and box.height > 2 * _LEAST_FIGURE else box
    bottom = _FILLERS[content](c, room)
    if figure.pasted:
        c.layout.pasted.append(Pasted(room.above(bottom), figure.scale, figure.quality))
    if room is not box:
        c.add("caption", c.fit(c.say("caption"), caption, box.below(bottom + 0.8), anchor=0))
    return bottom + box.bottom - room.bottom
