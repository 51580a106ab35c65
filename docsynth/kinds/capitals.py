"""Faces that draw only one case, and so would make a line's text differ from its ink."""

from dataclasses import replace

from docsynth.assets import Assets
from docsynth.assets.fonts.families import OWN
from docsynth.layout.elements import Layout


def keeping_case(assets: Assets) -> Assets:
    """The assets without such bundled faces, if the text is verbatim. A user's own faces all stay."""
    if not assets.prose().verbatim:
        return assets
    families = [one for one in assets.fonts.text if one.group == OWN or one.regular.quirks.case == "both"]
    return replace(assets, fonts=replace(assets.fonts, text=tuple(families) or assets.fonts.text))


def transcribe_capitals(layout: Layout) -> None:
    """Gives each word the case in which its face draws it."""
    for line in (line for block in layout.blocks for line in block.lines):
        for run in (*line.runs, line.marker):
            if run and run.style.face.quirks.case != "both":
                run.shaped = run.shaped._replace(text=run.style.face.cased(run.shaped.text))
