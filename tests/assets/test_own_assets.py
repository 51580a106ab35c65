"""A user's fonts, text, pictures and backgrounds."""

import shutil

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph
from PIL import Image

import docsynth
from docsynth.assets import Assets
from docsynth.geometry import Box

FONT = next(f.regular.path for f in Assets.load().fonts.text if f.regular.path.suffix == ".ttf")
LISTS = {
    "layout": "content",
    "content": "list",
    "paired": False,
    "keep_aspect": False,
    "list.snippets": False,
}


@pytest.mark.slow
def test_own_fonts_set_all_text_and_unusable_ones_are_named(command, tmp_path):
    (folder := tmp_path / "fonts").mkdir()
    shutil.copy(FONT, folder / "good.ttf")
    (folder / "cut.ttf").touch()
    with TTFont(FONT) as font:
        for name in font.getGlyphOrder():
            font["glyf"][name] = Glyph()
        font.save(folder / "blank.ttf")
    status, _, error = command("generate", "--count", 2, "--workers", 1, "--fonts", folder)
    assert status == 0 and "cut.ttf" in error and "blank.ttf" in error
    generator = docsynth.Generator(fonts=folder)
    lines = [x for i in range(20) for b in generator.lay_out(generator.decide(i)).blocks for x in b.lines]
    latin = [run for line in lines if line.label for run in line.runs if run.shaped.text.isascii()]
    assert {run.style.face.path.name for run in latin} == {"good.ttf"}  # other scripts are lent to it


def test_own_text_is_used_less_the_words_that_no_font_has(tmp_path):
    (corpus := tmp_path / "corpus.txt").write_text("abc 漢字 cafe\u0301\r\nsoft\u00adware " * 9, "utf-8-sig")
    generator = docsynth.Generator(text=corpus, settings=LISTS | {"body.emphasis": 0})
    split = docsynth.generate(generator, tmp_path / "data", 8, workers=1)
    lines = [line for sample in docsynth.open(tmp_path / "data") for line in sample.page.lines]
    words = {word.text.lower().strip(".") for line in lines if line.label == "bullet" for word in line.words}
    assert words == {"abc", "café", "software"}
    assert split.skipped_words > 0 and split.assets.keys() == {"text"}


@pytest.mark.parametrize("text", ["漢字 漢", "漢字 " * 30 + "PDF"])
def test_text_that_no_font_can_draw_is_refused(tmp_path, text):
    (corpus := tmp_path / "corpus.txt").write_text(text, "utf-8")
    with pytest.raises(docsynth.DocsynthError, match=r"U\+6F22"):
        docsynth.Generator(text=corpus)


@pytest.mark.parametrize("layout", ["content", "picture"])
def test_own_pictures_are_ignored_in_the_mask(tmp_path, layout):
    Image.new("RGB", (90, 60), (255, 0, 255)).save(tmp_path / "picture.png")
    settings = LISTS | {"layout": layout, "content": "picture", "theme.saturation": 0}
    generator = docsynth.Generator(pictures=tmp_path, settings=settings)
    for index in range(8):
        sample = generator[index]
        magenta = abs(sample.image - np.array([255, 0, 255])).max(2) < 40
        assert magenta.mean() > 0.02 and (sample.mask[magenta] == 255).mean() > 0.99
        for region in sample.page.regions:
            assert (
                region.label != "ignore" or magenta[Box.around(region.polygon).window(768, 480)].mean() > 0.6
            )
