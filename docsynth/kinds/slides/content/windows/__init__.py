"""Screenshots of programs, web pages, phones and documents, perhaps with marks drawn on them."""

from dataclasses import replace

from docsynth.colour import BLACK, WHITE, grey, hsl, mix, readable_on
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.drawing import Drawing
from docsynth.kinds.slides.content.parts import in_small_print, shadow
from docsynth.kinds.slides.content.windows import screens
from docsynth.kinds.slides.content.windows.widgets import faint
from docsynth.kinds.space import proportioned
from docsynth.layout.outlines import arrow, rounded

_SCREENS = {  # and the least and the most of their width over their height
    "program": (screens.program, 0.9, 2.8),
    "page": (screens.web_page, 0.8, 2.6),
    "dashboard": (screens.dashboard, 1.1, 2.6),
    "dialog": (screens.dialog, 0.7, 1.8),
    "phone": (screens.phone, 0.46, 0.56),
    "document": (screens.document, 0.68, 1.4),
    "cover": (screens.cover, 0.64, 0.8),
    "catalogue": (screens.catalogue, 0.9, 2.6),
    "poster": (screens.poster, 0.55, 1.9),
}
_GROUNDS = weighted({WHITE: 9, grey(243): 3, grey(36): 1, (22, 27, 40): 1})
_BRAND_HUES = (205, 215, 225, 260, 150, 15, 345)
_TYPE_SIZE = (1.6, 2.5)
_EDGES = weighted({"line": 5, "dark line": 2, "shadow": 2, "none": 1})
_ALERTS = ((225, 30, 30), (225, 30, 30), (250, 140, 0), (0, 170, 80))
_POINTER = 9.0  # its length


def add_window(c: Composer, box: Box) -> float:
    decision = c.slide.window
    draw, narrowest, widest = _SCREENS[decision.type]
    box = proportioned(box, narrowest, widest, down=0.4)
    drawing = Drawing(c, box)
    edge = c.pick(_EDGES)
    if decision.type == "phone":
        c.draw(rounded(box, box.width * 0.1), mix(BLACK, c.theme.text, 0.2))
        box = box.inset(box.width * 0.04, box.width * 0.08)
    elif edge == "shadow":
        shadow(c, box)
    hue = c.pick(_BRAND_HUES)
    brand = (hsl(hue, 0.7, 0.42), hsl(hue + 150, 0.6, 0.5), hsl(hue + 40, 0.6, 0.5))
    ground = c.pick(_GROUNDS)
    theme = replace(c.theme, ground=ground, text=mix(readable_on(ground), ground, 0.15), accents=brand)
    drawing.c = c = in_small_print(replace(c, theme=theme), c.between(_TYPE_SIZE)).in_font("sans")
    c.draw(box, c.theme.ground)
    draw(drawing, box.inset(0.3))
    if edge != "none" or decision.type == "document":
        c.draw(box, stroke=c.theme.muted if edge == "dark line" else faint(c))
    if decision.marked:
        _mark(drawing)
    return drawing.finish("screenshot")


def _mark(d: Drawing) -> None:
    """Rings a few of the labels, and points at them, where that crosses no other."""
    c = d.c
    colour = c.pick(_ALERTS)
    for box in c.rng.sample(d.taken, min(len(d.taken), c.rng.randint(1, 3))):
        ring = box.inset(-1.2, -0.7)
        if d.is_open([*ring.corners, ring.corners[0]], [box]):
            c.draw(ring, stroke=colour, width=0.4)
        x, y = ring.point(1, 0.5)
        tail = (x + _POINTER, y + c.jitter(0, _POINTER / 2))
        if d.is_clear(Box.around([(x + 1, y), tail]).inset(0, -1)):
            c.draw(arrow(tail, (x + 0.5, y), 0.5, 2), colour)
