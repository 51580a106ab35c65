"""Fonts that draw one character when asked for another."""

from string import ascii_lowercase

import pytest
from support.odd_fonts import redrawn, slanted

from docsynth import Assets, DocsynthError, Layout, Style, set_paragraph
from docsynth.assets.fonts.symbol_fonts import draws_other_signs

FONTS = Assets.load().fonts


@pytest.mark.parametrize(
    "changes",
    [
        dict(zip(ascii_lowercase, "0123456789+=<>#%&*?@$/~^!§", strict=True)),  # as cmsy10: true capitals
        dict(zip(ascii_lowercase, "αβχδεφγηιςκλμνοπθρστυωωξψζ", strict=True)),  # as Symbol
        {"{": "–", "|": "—", "<": "¡"},  # as cmr10: true letters
    ],
)
def test_tex_encodings_are_refused(tmp_path, changes):
    with pytest.raises(DocsynthError, match="is a symbol font"):
        Assets.load([redrawn(tmp_path / "font.ttf", changes)])


@pytest.mark.slow
def test_no_text_face_is_taken_for_symbols():
    assert not [face.path.name for one in FONTS.text for face in set(one.faces) if draws_other_signs(face)]


@pytest.mark.parametrize("name", ["hand-script", "hand-comic", "serif-newspaper"])
def test_steeply_slanted_hands_are_used(tmp_path, name):
    assets = Assets.load([slanted(tmp_path / "hand.ttf", name)])
    assert [family.regular.path.name for family in assets.fonts.text] == ["hand.ttf"]


def test_signs_drawn_as_one_placeholder_are_borrowed(tmp_path):
    assets = Assets.load([redrawn(tmp_path / "font.ttf", dict.fromkeys("()%#", "W"))])
    layout = Layout(200, 50)
    (line,) = set_paragraph(layout, [("(ab) %", Style(assets.fonts.text[0].regular, 10))], layout.box).lines
    assert line.text == "(ab) %"
    assert [run.shaped.text for run in line.runs if run.style.face.path.name == "font.ttf"] == ["ab"]
