"""Fonts that draw small letters as capitals, and so would make a line's text differ from its ink."""

from dataclasses import replace

from docsynth.assets import Assets
from docsynth.assets.fonts.families import Fonts
from docsynth.layout.elements import Layout


def keeping_case(assets: Assets) -> Assets:
    """Without such fonts if the text is the user's, whose labels must keep their case."""
    if assets.corpus is None:
        return assets
    families = tuple(family for family in assets.fonts.text if "capitals" not in family.traits)
    return replace(assets, fonts=replace(assets.fonts, text=families or assets.fonts.text))


def transcribe_capitals(layout: Layout, fonts: Fonts) -> None:
    faces = {face for family in fonts.text if "capitals" in family.traits for face in family.faces}
    for line in (line for block in layout.blocks for line in block.lines):
        for run in (*line.runs, line.marker):
            if run and run.style.face in faces:
                text = "ß".join(part.upper() for part in run.shaped.text.split("ß"))  # one glyph, not SS
                run.shaped = run.shaped._replace(text=text)
