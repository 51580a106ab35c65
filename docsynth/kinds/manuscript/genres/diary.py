"""Diaries and drafts."""

from docsynth.geometry import Box
from docsynth.kinds.historical import prose
from docsynth.kinds.manuscript.scribe import Scribe


def write_diary(s: Scribe, area: Box) -> None:
    """Fills the page with entries."""
    flow = prose.open_columns(s, area)
    while not flow.full:
        prose.add_paragraph(flow)
