"""What fills a slide's placeholders. Each takes a box and returns the bottom of what it put there."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content import charts, code, diagrams, lists, paragraphs, pictures, tables, windows
from docsynth.kinds.slides.content.notes import add_notes
from docsynth.kinds.slides.decisions import Content
from docsynth.layout.elements import UPRIGHT, Pasted, Picture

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
_REMARKED = (*FIGURES, "code", "table")
_LEAST_FIGURE = 20  # on a side; in less room a figure could not hold its own labels


def fill(c: Composer, content: Content, box: Box) -> float:
    if min(box.width, box.height) < (_LEAST_FIGURE if content in FIGURES else c.size):
        return box.top
    if content not in _REMARKED or not c.slide.body.notes or box.width < 100:
        return _place(c, content, box)
    main, side = box.columns([c.rng.uniform(1.5, 2.3), 1])
    drawn, written = len(c.layout.ground), len(c.layout.blocks)
    bottom = _place(c, content, main)
    edges = [
        e.box.right if isinstance(e, Picture) else Box.around(e.points).right for e in c.layout.ground[drawn:]
    ]
    edges += [
        line.right for block in c.layout.blocks[written:] for line in block.lines if line.axes == UPRIGHT
    ]
    if edges:
        add_notes(c, Box.at(max(edges), box.top, side.width, bottom - box.top), max(edges) + 0.8)
    return bottom


def _place(c: Composer, content: Content, box: Box) -> float:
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
