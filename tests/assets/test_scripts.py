"""Text in other scripts than Latin: labels in logical order, glyphs in visual order."""

import pytest
from fontTools.ttLib import TTFont
from support.tiny_fonts import ARABIC, CONJUNCT, DEVANAGARI, HEBREW, JAPANESE, JOINING, THAI, build, glyphs

import docsynth
from docsynth import Assets, Block, Box, Layout, Style, set_paragraph
from docsynth.assets.text.bidi import bidi_levels
from docsynth.render.pipeline import render

LISTS = {"layout": "content", "content": "list", "list.snippets": False, "list.lead_ins": False}


@pytest.fixture
def own(tmp_path):
    """Options for a generator with this text and a font for each script."""
    (fonts := tmp_path / "fonts").mkdir()
    build(fonts / "hebrew.ttf", f"{HEBREW}()")
    build(fonts / "arabic.ttf", ARABIC, JOINING)
    build(fonts / "devanagari.ttf", DEVANAGARI, CONJUNCT)
    build(fonts / "japanese.ttf", JAPANESE)
    build(fonts / "thai.ttf", THAI)

    def options(text):
        (tmp_path / "text.txt").write_text(text, "utf-8")
        return {"fonts": [fonts], "text": [tmp_path / "text.txt"]}

    return options


def set_text(own, text, width=400, tracking=0.0, **options):
    assets, layout = Assets.load(**own(text)), Layout(420, 200)
    style = Style(assets.fonts.text[0].regular, 10, tracking=tracking)
    lines = set_paragraph(layout, [(text, style)], Box.at(10, 10, width, 180), **options).lines
    layout.blocks.append(Block("paragraph", lines))
    assert not layout.skipped_words
    return lines, render(layout, 840, {}, assets).page


def names(run):
    with TTFont(run.style.face.path) as font:
        return [font.getGlyphName(glyph) for glyph in glyphs(run)]


def seen(line):
    """The characters whose glyphs stand on the page, from left to right."""
    characters = ""
    for run in sorted(line.runs, key=lambda run: run.x):
        with TTFont(run.style.face.path) as font:
            character_of = {name: chr(code) for code, name in sorted(font.getBestCmap().items())[::-1]}
        characters += "".join(character_of[name] for name in names(run))
    return characters


@pytest.mark.parametrize(
    "text, visual",
    [
        ("אב גד", "דגבא"),
        ("אב 12 34 גד.", ".דג3412בא"),
        ("אבג (ab cd) דה", "הד(abcd)גבא"),
        ("אב (גד) ה3.5", "3.5ה(דג)בא"),
        ("some (אב 12 גד) more", "some(דג12בא)more"),
        ("אבגד ה-ab cd", "abcd-הדגבא"),
    ],
)
def test_mixed_directions(own, text, visual):
    (line,), page = set_text(own, text)
    assert page.lines[0].text == text and seen(line) == visual
    assert (line.left == pytest.approx(10)) if text[0] == "s" else (line.right == pytest.approx(410))
    boxes = sorted(Box.around(word.polygon) for word in page.lines[0].words)
    assert not any(a.inset(1).overlaps(b) for n, a in enumerate(boxes) for b in boxes[:n])


def test_arabic_joins_and_is_never_spaced_out(own):
    (line,), page = set_text(own, "ببب لا ١٢", tracking=0.3)
    assert names(line.runs[0]) == ["last", "middle", "first"] and line.runs[0].width == pytest.approx(18)
    assert names(line.runs[2]) == ["uni0661", "uni0662"] and page.lines[0].text == "ببب لا ١٢"


def test_devanagari_is_reordered_and_ligated_in_the_image_alone(own):
    (line,), page = set_text(own, "क्षि")
    assert names(line.runs[0]) == ["uni093F", "first"] and page.lines[0].text == "क्षि"


@pytest.mark.parametrize("width", [25, 33, 40, 47])
def test_japanese_breaks_between_characters_but_not_at_punctuation(own, width):
    text = "日本語の、「日本」です。" * 3
    lines, page = set_text(own, text, width, align="justify")
    assert "".join(line.text for line in page.lines) == text
    assert not any(line.text[0] in "、。」" or line.text[-1] == "「" for line in lines)
    assert all(line.right <= 10.001 + width for line in lines)


def test_justified_thai_shows_no_space_that_its_label_lacks(own):
    lines, _ = set_text(own, "ตลาดเปิด" * 6, 90, align="justify")
    assert len(lines[0].runs) > 1
    assert all(run.width - 10 * run.shaped.advance < 0.6 for line in lines for run in line.runs)


@pytest.mark.parametrize(
    "text, right_to_left, levels",
    [
        ("אב (ab) גד", True, "1111221111"),
        ("ab (cd אב) ef", False, "0000000110000"),
        ("אב cd (ef) גד", True, "1112222222111"),  # brackets go with the Latin word before them
        ("ab אב (גד) 12", False, "0001111111122"),
        ("ab \u2067אב!\u2069 12", False, "00001110000"),  # an isolate keeps its sign, and not the number
        ("بب 12% ل", True, "11122111"),
        ("ب\u200cب a", True, "11112"),
    ],
)
def test_bidi_levels(text, right_to_left, levels):
    assert "".join(map(str, bidi_levels(text, right_to_left))) == levels


@pytest.mark.parametrize("profile, settings", [("slides", LISTS), ("historical", {"genre": "book"})])
def test_pages_add_no_spaces_to_japanese(own, profile, settings):
    text = "日本語の、「日本」\nです。\n"
    generator = docsynth.Generator(profile, size=500, settings=settings, **own(text))
    lines = [line for index in range(6) for line in generator[index].page.lines]
    texts = [line.text for line in lines if line.label in ("bullet", "title", "paragraph")]
    assert len(texts) > 20 and all(one in text.replace("\n", "") * 30 for one in texts)


def test_right_to_left_lists_have_their_markers_on_the_right(own):
    generator = docsynth.Generator(settings=LISTS | {"list.marker": "number"}, **own("אבג דה גדה בא"))
    items = [line for index in range(8) for line in generator[index].page.lines if line.marker]
    assert len(items) > 10 and any(line.marker_text == "1." for line in items)
    assert all(Box.around(line.marker).left >= Box.around(line.polygon).right - 1 for line in items)


def test_no_word_of_a_mixed_corpus_is_lost(own):
    words = {"אבג", "ببب", "क्षि", "Word", "слово", "λόγος"}
    generator = docsynth.Generator(settings=LISTS, **own(" ".join(sorted(words))))
    layouts = [generator.lay_out(generator.decide(index)) for index in range(12)]
    lines = [line for one in layouts for block in one.blocks for line in block.lines]
    assert {word for line in lines if line.label == "bullet" for word in line.text.split()} == words
    assert not any(layout.skipped_words for layout in layouts)
