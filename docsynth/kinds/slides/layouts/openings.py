"""Title slides and section headers: large type in the middle, and little else."""

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.layouts.placeholders import within_margins
from docsynth.kinds.slides.titles import add_subtitle, on_band, set_title, title_decor
from docsynth.layout.outlines import rounded
from docsynth.layout.typesetting import extent

_TITLE_FOOT = {"title": (0.4, 0.56), "section": (0.45, 0.68)}  # fractions of the height
_TITLE_SCALE = (1.1, 1.6)
_UNDER_TITLE = (2, 5)
_UNDER_SUBTITLE = (2, 9)
_RULE_WEIGHT = (0.2, 0.7)
_SECTION_SUBTITLE_CHANCE = 0.4
_DETAILS = ("brand", "date", "footer", "url")
_DETAIL_COUNT = (0, 3)
_DETAIL_SIZE = 0.8  # ems


def opening(c: Composer, free: Box) -> None:
    """A large title, with a subtitle and, on a title slide, some details under it."""
    section = c.slide.layout == "section"
    decision = c.slide.title
    decor = title_decor(c)
    area = within_margins(c, free).inset(2, 0)
    banded = decor in ("band", "box")
    box = area.part(0, 0.08, 1, c.between(_TITLE_FOOT[c.slide.layout]))
    scale = c.between(_TITLE_SCALE)
    title = set_title(on_band(c, c.theme.structure) if banded else c, box, decision.align, scale, 1)
    c.add("title", title.lines)
    pad = c.between(_UNDER_TITLE)
    y = title.bottom + pad
    if title.lines and banded:
        span = free if decor == "band" else area.inset(-2.5, 0)
        band = Box(span.left, extent(title.lines).top - pad, span.right, y)
        c.draw(rounded(band, 2 if decor == "box" else 0), c.theme.structure)
    elif decor != "none":
        c.line([(area.left, y), (area.right, y)], c.theme.accent, c.between(_RULE_WEIGHT))
    y += 3
    if not section or decision.subtitle or c.chance(_SECTION_SUBTITLE_CHANCE):
        size = min(c.size * 1.1, decision.size * 0.75)
        y = add_subtitle(c, area.below(y), decision.align, size) + c.between(_UNDER_SUBTITLE)
    if section:
        return
    for what in c.rng.sample(_DETAILS, c.randint(_DETAIL_COUNT)):
        detail = c.wrap([(c.text(what), c.style(c.size * _DETAIL_SIZE))], area.below(y), decision.align)
        if detail.complete:
            c.add("paragraph", detail.lines)
            y = detail.bottom + c.size * 0.3
