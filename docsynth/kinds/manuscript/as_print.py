"""A manuscript's decisions in the terms of print, whose columns, margins and tables it shares."""

from dataclasses import replace

from docsynth.kinds.historical.decisions import (
    AdvertDecision,
    LeafDecision,
    NewspaperDecision,
    PictureDecision,
    TypeDecision,
)
from docsynth.kinds.manuscript.decisions import ManuscriptDecision

_PLAIN_WRITING = TypeDecision(
    script="antiqua",
    size=2,
    heading_size=1.5,
    line_distance=1,
    skew=0,
    wander=0,
    long_s=False,
    justified=False,
    letter_spacing=0,
    emphasis=0,
    red=False,
    capitals=0,
)
_DRAWING = PictureDecision("figures", "woodcut", "none", own=False, caption=False, run_around=True)


def as_print(page: ManuscriptDecision) -> LeafDecision:
    """A page of a book with the same columns and margins, and with nothing that only a press can do."""
    return LeafDecision(
        genre="book",
        era="1800" if page.writing.script == "typewriter" else "1700",
        language=page.language,
        recto=page.recto,
        masthead=False,
        type=replace(_PLAIN_WRITING, long_s=page.writing.script == "cursive"),
        margins=page.margins,
        frame=False,
        border="rule",
        running_title=page.running_title,
        head_rule=False,
        page_number=page.page_number,
        page_number_position=page.page_number_position,
        footnotes=page.footnotes,
        marginal_notes=page.marginal_notes,
        catchword=page.catchword,
        columns=page.columns,
        column_gap=page.column_gap,
        separators=False,
        paragraph=page.paragraph,
        pictures=0,
        picture=_DRAWING,
        initial="none",
        headpiece=False,
        ending=False,
        music=False,
        newspaper=NewspaperDecision(),
        advert=AdvertDecision(),
        signatures=0,
        lone_signatures=0,
        column_numbers=0,
    )
