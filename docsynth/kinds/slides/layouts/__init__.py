"""How a slide's room is divided. Each layout gets the area that the theme left free."""

from collections.abc import Callable

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.decisions import Arrangement
from docsynth.kinds.slides.layouts import (
    agenda,
    figures,
    openings,
    panels,
    pictures,
    placeholders,
    scatter,
    showcases,
    statements,
)

LAYOUTS: dict[Arrangement, Callable[[Composer, Box], None]] = {
    "title": openings.opening,
    "section": openings.opening,
    "closing": openings.opening,
    "statement": statements.statement,
    "message": statements.message,
    "numbers": showcases.numbers,
    "logos": showcases.logos,
    "speakers": showcases.speakers,
    "agenda": agenda.agenda,
    "stacked": placeholders.stacked,
    "content": placeholders.title_and_content,
    "two-columns": placeholders.two_columns,
    "side-title": placeholders.side_title,
    "no-title": placeholders.no_title,
    "comparison": panels.comparison,
    "cards": panels.cards,
    "picture": pictures.picture_and_text,
    "figure": figures.one_figure,
    "figures": figures.several_figures,
    "full-slide": figures.full_slide,
    "scatter": scatter.scatter,
}
