"""Fonts for slides in a bundled language of another script.

As in a presentation program, every Latin face stays at hand for code, formulas and brands, and borrows the
letters that it lacks.
"""

from collections.abc import Sequence
from dataclasses import replace

from docsynth.assets.fonts.families import GROUPS_BY_LOOK, OWN, Family, Fonts, bundled_fonts, families_for
from docsynth.assets.text.language import Language
from docsynth.assets.text.unicode import LATIN

_HEAVY_GROUPS = ("display", "headline", "poster")  # whose regular faces are as dark as a bold one


def with_script(fonts: Fonts, language: Language) -> Fonts:
    """The fonts with the language's own families in their groups. All others borrow from the likest."""
    natives = families_for(language.tag)
    if fonts.are_own:
        return replace(fonts, text=tuple(_borrowing(one, natives, language.script) for one in fonts.text))
    latin = bundled_fonts().group("office")[:1]
    leading = [_borrowing(one, latin, LATIN) for one in natives if "a" in one.regular.characters]
    groups = {family.group for family in leading}
    others = [_borrowing(one, natives, language.script) for one in fonts.text if one.group not in groups]
    return replace(fonts, text=(*leading, *others))


def _borrowing(family: Family, lenders: Sequence[Family], script: str) -> Family:
    look = GROUPS_BY_LOOK.index("sans" if family.group == OWN else family.group)
    lender = min(lenders, key=lambda one: abs(GROUPS_BY_LOOK.index(one.group) - look))
    lent = [lender.bold] * len(lender.faces) if family.group in _HEAVY_GROUPS else lender.faces
    regular, bold, italic, bold_italic = (
        face.with_fallbacks((*face.fallbacks, (script, fallback)))
        for face, fallback in zip(family.faces, lent, strict=True)
    )
    return replace(family, regular=regular, bold=bold, italic=italic, bold_italic=bold_italic)
