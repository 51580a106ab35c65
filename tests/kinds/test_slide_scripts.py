"""The bundled slides in other scripts than Latin."""

from random import Random

import pytest
from support.places import ROOT

import docsynth
from docsynth.assets import Assets
from docsynth.assets.fonts.families import families_for
from docsynth.assets.text.language import language
from docsynth.assets.text.unicode import GLUE, script
from docsynth.errors import DocsynthError
from docsynth.geometry import Box

TAGS = {
    "chinese": "zh",
    "japanese": "ja",
    "korean": "ko",
    "russian": "ru",
    "greek": "el",
    "arabic": "ar",
    "hebrew": "he",
}
LIST = {"layout": "content", "content": "list", "paired": False, "list.snippets": False, "body.emphasis": 0}


def lines_of(name, count, settings):
    generator = docsynth.Generator("slides", settings=settings | {"language": name})
    return [line for sample in generator[:count] for line in sample.page.lines]


@pytest.mark.parametrize("name", TAGS)
def test_every_face_of_a_language_has_all_its_letters(name):
    text = (ROOT / "templates/text" / f"{name}.toml").read_text("utf-8")
    letters = {one for one in text if script(one) == language(name).script}
    faces = {face for family in families_for(TAGS[name]) for face in family.faces}
    assert len(faces) >= 4
    assert not {(face.path.name, one) for face in faces for one in letters if one not in face.characters}


@pytest.mark.parametrize("name", TAGS)
def test_no_word_is_lost_and_latin_terms_are_mixed_in(name):
    generator = docsynth.Generator("slides", settings={"language": name})
    layouts = [generator.lay_out(generator.decide(index)) for index in range(25)]
    lines = [line for layout in layouts for block in layout.blocks for line in block.lines if line.label]
    assert not any(layout.skipped_words for layout in layouts)
    assert not any(GLUE in line.text for line in lines)
    assert any({"Latn", language(name).script} <= set(map(script, line.text)) for line in lines)


@pytest.mark.parametrize("name", ["chinese", "japanese"])
def test_lines_break_without_spaces_and_never_before_a_stop(name):
    lines = lines_of(name, 4, LIST | {"list.words": 30, "body.size": 5, "list.lead_ins": False})
    wrapped = [line.text for line in lines if line.label == "bullet" and not line.marker]
    assert any(len(text) > 10 and " " not in text for text in wrapped)
    assert not [text for text in wrapped if text[0] in "，。、）」"]


@pytest.mark.parametrize("name", ["arabic", "hebrew"])
def test_markers_stand_on_the_right(name):
    items = [line for line in lines_of(name, 5, LIST) if line.marker]
    assert len(items) > 8
    assert all(Box.around(line.marker).left >= Box.around(line.polygon).right for line in items)


def test_a_users_chinese_is_refused_without_their_fonts(tmp_path):
    """The bundled faces would draw some of its words, and leave holes for the rest."""
    (tmp_path / "own.txt").write_text(
        "".join(language("chinese").words(Random(0), 50)) + "龘饕餮" * 40, "utf-8"
    )
    with pytest.raises(DocsynthError, match=r"no font can draw the text.*give --fonts"):
        Assets.load(text=[tmp_path / "own.txt"])
