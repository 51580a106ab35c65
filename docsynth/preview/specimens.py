"""The fonts that a generator will use, as lines of text or as a picture."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from docsynth.assets import Assets
from docsynth.assets.fonts.faces import Face
from docsynth.assets.fonts.families import STYLES, Family, bundled_fonts
from docsynth.colour import grey
from docsynth.geometry import Box
from docsynth.io.output_file import check_place, save_picture
from docsynth.layout.elements import Block, Layout, Style
from docsynth.layout.typesetting import set_paragraph
from docsynth.limits import MAX_SPECIMENS
from docsynth.render.pipeline import render

# In pixels
_WIDTH = 1500
_ROW = 62
_MARGIN = 20
_CAPTION = 13
_TYPE = 24
_CAPTION_ROOM = 21

_PHRASES = 12
_WORDS = 6


def _faces_of(family: Family) -> dict[Face, str]:
    """Each of its faces once, without fallbacks, and the name of its style."""
    faces: dict[Face, str] = {}
    for face, style in zip(family.faces, STYLES, strict=True):
        faces.setdefault(face.with_fallbacks(()), style)
    return faces


def describe(family: Family) -> str:
    """Its name, group, styles and file, separated by tabs."""
    return f"{family.name}\t{family.group}\t{' '.join(_faces_of(family).values())}\t{family.regular.path}"


def fallback_files(families: Sequence[Family]) -> list[Path]:
    """The files that set no text of their own, but lend characters to these families."""
    fallbacks = {fallback.path for family in families for _, fallback in family.regular.fallbacks}
    return sorted(fallbacks - {family.regular.path for family in families})


def write_specimens(assets: Assets, path: Path) -> int:
    """Draw each family, or an even choice of them, with the words that it has. Returns how many."""
    check_place(path)
    everyone = assets.fonts.in_use
    count = min(len(everyone), MAX_SPECIMENS)
    prose = (word for seed in range(_PHRASES) for word in assets.prose().words(Random(seed), _WORDS))
    text = " ".join(assets.wording or prose)
    caption = Style(bundled_fonts().text[0].regular, _CAPTION, grey(90))
    layout = Layout(_WIDTH, count * _ROW + 2 * _MARGIN)
    for row in range(count):
        family = everyone[row * len(everyone) // count]
        box = Box.at(_MARGIN, _MARGIN + row * _ROW, _WIDTH - 2 * _MARGIN, _ROW)
        name = f"{family.name} · {family.regular.path.name}"
        lines = set_paragraph(layout, [(name, caption)], box).lines[:1]
        faces = _faces_of(family)
        for face, column in zip(faces, box.trim(top=_CAPTION_ROOM).columns(len(faces), _MARGIN), strict=True):
            lines += set_paragraph(layout, [(text, Style(face, _TYPE))], column).lines[:1]
        layout.blocks.append(Block("paragraph", lines))
    pixels = render(layout, round(max(layout.width, layout.height)), {}, assets).pixels
    save_picture(pixels, path)
    return count
