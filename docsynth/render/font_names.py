"""The name of the font that a line is set in."""

from functools import lru_cache

import uharfbuzz as hb

from docsynth.assets.fonts.faces import Face, open_font


@lru_cache(maxsize=4096)
def font_name(face: Face) -> str:
    """The family's name as the font itself states it; empty if it has none."""
    names = open_font(face).font.face
    name = names.get_name(hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY)
    return str(name or names.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or "")
