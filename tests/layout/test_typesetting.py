"""Typesetting by its numbers, and every bundled face by its ink."""

from dataclasses import replace
from itertools import pairwise

import cv2
import pytest

from docsynth.assets import Assets
from docsynth.assets.fonts.shaping import shape
from docsynth.geometry import Box
from docsynth.layout.elements import Block, Layout, Style
from docsynth.layout.galley import Galley
from docsynth.layout.typesetting import set_paragraph
from docsynth.render.pipeline import render

ASSETS = Assets.load()
FAMILY = ASSETS.fonts.group("beamer-serif")[0]
STYLE = Style(FAMILY.regular, 10)
FACES = {
    face.path.name: face for f in ASSETS.fonts.text for face in (f.regular, f.bold, f.italic, f.bold_italic)
}
TEXT = "the quick brown fox jumps over the lazy dog and runs far away into the woods"


def set_text(text, width=120, height=500, **options):
    return set_paragraph(Layout(200, 500), [(text, STYLE)], Box.at(10, 0, width, height), **options)


@pytest.mark.parametrize("name", FACES)
def test_a_line_is_the_box_of_its_ink(name):
    face, layout = FACES[name], Layout(400, 120)
    text = "Ågjy fj" if "Å" in face.characters else "Agjy fj"
    layout.blocks.append(
        Block("paragraph", set_paragraph(layout, [(text, Style(face, 40))], Box(40, 35, 390, 120)).lines)
    )
    done = render(layout, 400, {}, ASSETS)
    (line,) = done.page.lines
    ink = Box.at(*cv2.boundingRect(255 - done.pixels[..., 0]))
    box = Box.around(line.polygon)
    assert line.text == text
    assert Box.union([box, ink]) == box
    assert tuple(box) == pytest.approx(ink, abs=2)
    assert box.top < line.baseline[0][1] - line.x_height < line.baseline[0][1] < box.bottom


def test_pairs_are_kerned():
    pair, first, second = (shape(STYLE.face, text).advance for text in ("AV", "A", "V"))
    assert pair < first + second - 0.03


def test_ligatures_join_glyphs_but_not_the_label():
    assert shape(STYLE.face, "fit").length == 2
    assert shape(STYLE.face, "fit", ligatures=False).length == shape(STYLE.face, "fit", 0.1).length == 3
    assert set_text("fit").lines[0].text == "fit"


def test_lines_take_as_many_words_as_fit():
    lines = set_text(TEXT, leading=1.5).lines
    assert " ".join(line.text for line in lines) == TEXT
    for line, following in pairwise(lines):
        assert line.right <= 130 < line.right + STYLE.face.space * 10 + following.runs[0].width
        assert following.y - line.y == pytest.approx(15)


@pytest.mark.parametrize("align, share", [("left", 0), ("centre", 0.5), ("right", 1)])
def test_alignment(align, share):
    for line in set_text(TEXT, align=align).lines:
        assert line.left + share * (line.right - line.left) == pytest.approx(10 + share * 120)


def test_justified_lines_fill_the_measure_but_for_the_last():
    *full, last = set_text(f"{TEXT} of it", width=150, align="justify").lines
    assert [edge for line in full for edge in (line.left, line.right)] == pytest.approx([10, 160] * len(full))
    assert last.right - last.left == pytest.approx(Galley([(last.text, STYLE)]).width)


def test_styles_mix_within_a_line_and_a_word():
    layout, bold = Layout(200, 50), replace(STYLE, face=FAMILY.bold, colour=(200, 0, 0))
    lines = set_paragraph(
        layout, [("an un", STYLE), ("usual ", bold), ("word", STYLE)], layout.box.inset(9)
    ).lines
    assert [run.style for run in lines[0].runs] == [STYLE, STYLE, bold, STYLE]
    layout.blocks.append(Block("paragraph", lines))
    assert [word.text for word in render(layout, 400, {}, ASSETS).page.lines[0].words] == [
        "an",
        "unusual",
        "word",
    ]


def test_a_word_with_a_missing_glyph_is_left_out_and_counted():
    layout = Layout(200, 50)
    (line,) = set_paragraph(layout, [("abc 漢 xא def", STYLE)], layout.box).lines
    assert (line.text, layout.skipped_words) == ("abc def", 2)


def test_what_does_not_fit_is_left_out():
    paragraph = set_text(TEXT, height=25)
    assert len(paragraph.lines) == 2 and paragraph.bottom <= 25 and not paragraph.complete
    narrow = set_text("a incomprehensibilities b", width=30)
    assert [line.text for line in narrow.lines] == ["a", "b"] and not narrow.complete
