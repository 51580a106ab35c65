"""Each bundled language has types and hands that draw it, and hands are measured from their ink."""

from random import Random

import numpy as np
import pytest
from support import odd_fonts

from docsynth import Assets
from docsynth.assets.fonts.faces import rasterise
from docsynth.assets.fonts.families import WRITTEN, bundled_fonts
from docsynth.assets.fonts.shaping import shape
from docsynth.assets.text.language import language
from docsynth.assets.text.unicode import COMMON, script

OTHER_SCRIPTS = ["arabic", "hebrew", "greek", "russian"]


def test_slides_and_print_get_only_latin_types():
    for family in bundled_fonts().text:
        assert family.group not in WRITTEN and "a" in family.regular.characters, family.name


@pytest.mark.parametrize("name", [*OTHER_SCRIPTS, "italian"])
@pytest.mark.parametrize("group", ["antiqua", "didone", "cursive", "book-hand"])
def test_a_language_has_faces_of_each_group(name, group):
    written = language(f"print-{name}")
    families = Assets.load().for_language(written).fonts.group(group)
    words = written.words(Random(0), 60)
    assert families
    for face in (family.regular for family in families):
        spelt = written.spell(" ".join(words), face.characters).split()
        assert sum(bool(shape(face, word)) for word in spelt) > 0.9 * len(words), face.path.name


@pytest.mark.parametrize("name", OTHER_SCRIPTS)
def test_no_list_of_another_script_has_latin_words(name):
    written = language(f"print-{name}")
    rng = Random(0)
    for what in written.prose.lists:
        letters = set("".join(written.make(rng, what) for _ in range(30))) - set("IVXL")
        assert set(map(script, letters)) <= {written.script, COMMON}, what


def test_a_group_without_the_script_gives_way_to_the_likest():
    fonts = Assets.load().for_language(language("print-russian")).fonts
    assert {fonts.pick(Random(seed), "fraktur").group for seed in range(20)} == {"antiqua"}


def test_a_users_fonts_write_only_the_scripts_that_they_have(tmp_path):
    assets = Assets.load([odd_fonts.copied(tmp_path / "own.ttf", "cursive-diary")])
    arabic = assets.for_language(language("print-arabic"))
    assert assets.fonts.pick(Random(0), "book-hand").regular.path.name == "own.ttf"
    assert arabic.fonts.pick(Random(0), "cursive").name.startswith("arabic")


def test_short_letters_fill_the_band_between_baseline_and_x_height():
    for family in bundled_fonts().written:
        face = family.regular
        size = 100 / face.x_height
        bitmaps = rasterise(face, (size, 0, 0, size), [(face.glyph(c), 0, 0) for c in "acemnou"])
        top, bottom = np.median([(top, top + height) for _, (_, top, _, height, _) in bitmaps], 0)
        assert (top, bottom) == pytest.approx((-100, 0), abs=10), family.name


def test_the_width_of_strokes_is_measured():
    [family] = [family for family in bundled_fonts().text if family.name == "office-swiss"]
    for face in (family.regular, family.bold):
        assert face.stroke == pytest.approx(face.ink_box("l").width, rel=0.3)
    assert family.bold.stroke > 1.25 * family.regular.stroke
