"""A transcription is what the image shows, whatever the font and the text."""

import re
from dataclasses import replace
from random import Random
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np
import pytest
from support import odd_backgrounds, odd_fonts
from support.tiny_fonts import ARABIC, DEVANAGARI, HEBREW, JAPANESE, JOINING, build, glyphs

import docsynth
from docsynth import Assets, Block, Box, Layout, Style, set_paragraph
from docsynth.assets.fonts.faces import face_at
from docsynth.assets.fonts.families import catalogued_fonts
from docsynth.assets.fonts.quirks import find_quirks
from docsynth.effects import EFFECTS
from docsynth.kinds.historical.decisions import BLACKLETTER
from docsynth.masks import fill
from docsynth.render.pipeline import render

FAMILIES = {family.name: family for family in catalogued_fonts().in_use}
BOOK = {"genre": "book", "pictures": 0, "initial": "none", "type.size": 2.5, "type.emphasis": 0}
LISTS = {"layout": "content", "content": "list", "list.snippets": False}
OLD_GERMAN = "Der Koͤnig gruͤßet ſeine Gaͤſte. Uͤber die Bruͤcke fuͤhret ein ſchoͤner Weg zuͦ dem Muͤller."


def corpus(folder, text):
    (path := folder / "text.txt").write_text(text, "utf-8")
    return path


def lines_of(generator, count, labels=("paragraph", "bullet")):
    layouts = [generator.lay_out(generator.decide(index)) for index in range(count)]
    blocks = [block for layout in layouts for block in layout.blocks]
    return [line for block in blocks for line in block.lines if line.label in labels]


def words_of(lines):
    return {word.strip(".:") for line in lines for word in line.text.split()}


def printed(text, face):
    """The label and the ink of a text, at 100 pixels to the em, with the baseline at 150."""
    layout = Layout(800, 200)
    lines = set_paragraph(layout, [(text, Style(face, 100))], layout.box.inset(20, 0)).lines
    lines[0].y = 150
    layout.blocks.append(Block("paragraph", lines))
    done = render(layout, 800, {}, Assets.load())
    return done.page.lines[0].text, done.pixels[..., 0] < 128


ONE_CASE = {
    "capitals": odd_fonts.capitals,
    "small capitals": lambda path: odd_fonts.capitals(path, 0.75),
    "no small letters": lambda path: odd_fonts.without(path, ascii_lowercase + "éß"),
}


@pytest.mark.parametrize("font", ONE_CASE)
def test_a_face_with_only_capitals_is_transcribed_in_them(tmp_path, font):
    own = {"fonts": ONE_CASE[font](tmp_path / "font.ttf"), "text": corpus(tmp_path, "Une rue café Straße")}
    lines = lines_of(docsynth.Generator(settings=LISTS, **own), 4)
    assert words_of(lines) == {"UNE", "RUE", "CAFÉ", "STRASSE"}
    assert {run.style.face.path.name for line in lines for run in line.runs} == {"font.ttf"}


@pytest.mark.parametrize(
    "changes, label",
    [
        (dict(zip(ascii_uppercase, ascii_lowercase, strict=True)), "andere"),
        ({"A": "a", "r": "R", "d": "D"}, "anDeRe"),
    ],
)
def test_other_mixtures_of_case(tmp_path, changes, label):
    own = {"fonts": odd_fonts.redrawn(tmp_path / "font.ttf", changes), "text": corpus(tmp_path, "Andere")}
    assert words_of(lines_of(docsynth.Generator(settings=LISTS, **own), 2)) == {label}


def test_colour_glyphs_are_left_out_named_and_counted(tmp_path):
    own = {
        "fonts": odd_fonts.coloured(tmp_path / "f.ttf", "☕⚽"),
        "text": corpus(tmp_path, "tea ☕ or ball⚽ now"),
    }
    generator = docsynth.Generator(settings=LISTS, **own)
    assert words_of(lines_of(generator, 3)) == {"tea", "or", "now"}
    assert generator.lay_out(generator.decide(0)).skipped_words
    assert "U+2615 ☕, U+26BD ⚽" in generator.assets.skipped[0]


def test_a_rare_character_that_no_font_has_is_named(tmp_path):
    text = "plain words " * 20_000 + "ꙮ " + "more words " * 20_000
    assert Assets.load(text=[corpus(tmp_path, text)]).skipped == (
        "under 1% of the words, since no font has U+A66E ꙮ",
    )


def test_a_letter_drawn_without_its_accent_gets_one(tmp_path):
    font = odd_fonts.redrawn(tmp_path / "font.ttf", {"ā": "a", "é": "e", "ñ": "n"})
    face = Assets.load([font], [corpus(tmp_path, "ā é ñ a e n")]).fonts.text[0].regular
    for letter in "āéñ":
        label, ink = printed(letter, face)
        assert label == letter and ink[:100].any()  # over the x-height
    assert not printed("aen", face)[1][:100].any()


@pytest.mark.parametrize("typeface_class", ["fraktur", "schwabacher", "textura"])
def test_old_german_is_set_in_its_blackletter(tmp_path, typeface_class):
    settings = BOOK | {"type.script": typeface_class}
    generator = docsynth.Generator("historical", settings=settings, text=corpus(tmp_path, OLD_GERMAN))
    lines = lines_of(generator, 4)
    assert {word.strip(".") for word in OLD_GERMAN.split()} <= words_of(lines)
    faces = [{run.style.face.path.name for run in line.runs} for line in lines]
    blackletter = [names for names in faces if any(name.startswith(typeface_class) for name in names)]
    assert len(blackletter) > len(lines) / 2  # extracts may be in roman
    assert all(len(names) == 1 for names in blackletter)
    assert not generator.assets.skipped


@pytest.mark.parametrize("name", ["fraktur-book", "fraktur-fine", "rotunda-ulm", "sans-screen"])
def test_the_small_e_is_the_faces_own_and_stands_over_its_letter(name):
    face = FAMILIES[name].regular
    _, plain = printed("mum", face)
    label, marked = printed("muͤm", face)
    _, letter_e = printed("e", face)
    left, top, width, height = cv2.boundingRect((marked & ~plain).view(np.uint8))
    e_left, e_top, e_width, e_height = cv2.boundingRect(letter_e.view(np.uint8))
    word_left, word_top, word_width, _ = cv2.boundingRect(plain.view(np.uint8))
    assert label == "muͤm"
    assert top + height <= word_top + 1
    assert left + width / 2 == pytest.approx(word_left + word_width / 2, abs=4)
    large = letter_e[e_top : e_top + e_height, e_left : e_left + e_width].astype(np.float32)
    shrunk = cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA) > 0.5
    assert (shrunk == marked[top : top + height, left : left + width]).mean() > 0.85


@pytest.mark.parametrize("text, rows", [("m̄", np.s_[:95]), ("ũ", np.s_[:95]), ("ẹ", np.s_[157:])])
def test_other_marks_are_composed(text, rows):
    label, ink = printed(text, FAMILIES["fraktur-book"].regular)
    assert label == text and ink[rows].any()


def test_a_fallback_face_matches_the_style(tmp_path):
    families = Assets.load(
        text=[corpus(tmp_path, "das Weſen koſtet 5 € | œuvre " + "und der " * 99)]
    ).fonts.text
    fallbacks = [
        f.regular.fallbacks[0][1] for f in families if f.group in BLACKLETTER and f.regular.fallbacks
    ]
    assert fallbacks and all(face.path.name.startswith((*BLACKLETTER, "antiqua")) for face in fallbacks)


def test_a_users_blackletter_falls_back_on_blackletter(tmp_path):
    font = odd_fonts.copied(tmp_path / "own.otf", "textura-missal")  # it has no digits
    layout = Layout(200, 50)
    style = Style(Assets.load([font]).fonts.text[0].regular, 10)
    (line,) = set_paragraph(layout, [("anno 1543", style)], layout.box).lines
    assert line.runs[1].style.face.path.name.startswith(BLACKLETTER)


@pytest.mark.parametrize(
    "name, hyphen", [("fraktur-book", "⸗"), ("fraktur-heavy", "-"), ("antiqua-book", "-")]
)
@pytest.mark.parametrize("own", [False, True])
def test_a_hyphen_is_transcribed_as_it_is_drawn(tmp_path, name, hyphen, own):
    face = FAMILIES[name].regular
    if own:
        face = Assets.load([odd_fonts.copied(tmp_path / "own.otf", name)]).fonts.text[0].regular
    label, ink = printed("-", face)
    strokes = cv2.connectedComponents(ink.view(np.uint8))[0] - 1
    assert (label, strokes) == (hyphen, 2 if hyphen == "⸗" else 1)


def test_lines_of_fraktur_end_in_its_hyphen(tmp_path):
    font = odd_fonts.copied(tmp_path / "own.otf", "fraktur-book")
    text = corpus(tmp_path, "Regenbogenfarben Wetterleuchten Haus⸗Vater")
    lines = lines_of(docsynth.Generator("historical", settings=BOOK, fonts=font, text=text), 2)
    assert any(line.text.endswith("⸗") for line in lines) and "Haus⸗Vater" in words_of(lines)
    assert not any("-" in line.text for line in lines)


def test_an_umlaut_that_is_drawn_as_two_letters():
    assert printed("Äpfel", FAMILIES["fraktur-fine"].regular)[0] == "Aepfel"


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("name", ["textura-missal", "cursive-secretary"])
@pytest.mark.slow
def test_a_face_sets_no_long_s_by_itself(tmp_path, name, own):
    face = FAMILIES[name].regular
    if own:
        face = Assets.load([odd_fonts.copied(tmp_path / "own.otf", name)]).fonts.text[0].regular
    for run in docsynth.Galley([("oso osto osio", Style(face, 10))]).runs:
        assert glyphs(run)[1] == face.glyph("s")


def test_a_long_s_is_found_in_a_face_that_gives_it_no_character(tmp_path):
    with odd_fonts.edited(path := tmp_path / "own.otf", "cursive-secretary") as font:
        del font["cmap"].tables[0].cmap[ord("ſ")]
    assert find_quirks(face_at(path, 0)).features_off == ("calt",)


def test_a_face_whose_only_s_is_long_is_transcribed_so(tmp_path):
    font = odd_fonts.redrawn(tmp_path / "own.ttf", {"s": "ſ"})
    assert printed("sus", Assets.load([font]).fonts.text[0].regular)[0] == "ſuſ"


@pytest.mark.slow
def test_the_catalogue_states_every_quirk_that_can_be_measured():
    for family in FAMILIES.values():
        stated = family.regular.quirks
        measured = find_quirks(face_at(family.regular.path, 0, "a user's"))
        assert (measured.case, measured.features_off) == (stated.case, stated.features_off), family.name
        assert set(measured.draws) <= set(stated.draws), family.name


@pytest.mark.parametrize("asked, words", [(False, {"sessions", "is"}), (True, {"ſeſſions", "is"})])
def test_a_corpus_gets_the_long_s_if_asked(tmp_path, asked, words):
    settings = BOOK | {"type.script": "fraktur", "type.long_s_in_corpus": asked, "type.justified": False}
    generator = docsynth.Generator("historical", settings=settings, text=corpus(tmp_path, "sessions is"))
    found = words_of(lines_of(generator, 2))
    assert words <= found and any("ſ" in word for word in found) == asked


@pytest.mark.slow
def test_a_hairline_face_shows_in_a_bitonal_scan(tmp_path):
    settings = BOOK | {"type.size": 1.5, "effects.colour.mode": "bitonal", "effects.spread.chance": 0}
    own = {"fonts": odd_fonts.hairline(tmp_path / "hair.ttf"), "text": corpus(tmp_path, "some thin words")}
    for sample in docsynth.Generator("historical", size=1000, settings=settings, **own)[:3]:
        for word in (word for line in sample.page.lines for word in line.words):
            assert sample.image[Box.around(word.polygon).window(*sample.mask.shape[::-1])].min() < 128


def test_an_index_does_not_double_the_comma_of_a_corpus(tmp_path):
    text = corpus(tmp_path, "apples, pears; plums,")
    lines = lines_of(docsynth.Generator("historical", settings={"genre": "index"}, text=text), 6)
    assert any(re.search(r"pears, \d", line.text) for line in lines)
    assert not any(re.search("[,;],", line.text) for line in lines)


TEXTS = [
    OLD_GERMAN,
    "A naïve café, “quoted” (twice) for €5 – well-known fi ffl ☕ tea⚽ x\u200d \u0301 ❤\ufe0f µm",
    "слово за словом, λόγος and m̄ ũ ẹ q̃ i̊ a\u035b ǖ",
    "אבג (ab 12) דה ببب لا ١٢ \u2067גד\u2069 word",
    "日本語の、「日本」です。 क्षि mixed words",
]
FONTS = [
    *ONE_CASE.values(),
    lambda path: odd_fonts.coloured(path, "☕⚽❤"),
    lambda path: odd_fonts.redrawn(path, dict.fromkeys("é,(€ï", " ")),  # claims them, and draws nothing
    lambda path: odd_fonts.slanted(path, "hand-script"),
    lambda path: odd_fonts.copied(path, "rotunda-paris"),
    lambda path: odd_fonts.copied(path, "fraktur-fine"),
    odd_fonts.hairline,
]


def without_decoration(layout):
    """The layout with its ground, its labelled lines and its ignored areas alone."""
    blocks = [replace(block, lines=[line for line in block.lines if line.label]) for block in layout.blocks]
    for line in (line for block in blocks for line in block.lines):
        for run in filter(None, (*line.runs, line.marker)):
            run.style = replace(run.style, underline=False, highlight=None)
    return replace(layout, blocks=blocks, ink=[], pasted=[])  # a pasted figure is blurred


def unlabelled_words(layout, fonts):
    """What is set in a text face and has no label."""
    faces = {face.path for family in fonts.text for face in family.faces}
    runs = [run for block in layout.blocks for line in block.lines if not line.label for run in line.runs]
    return [run.shaped.text for run in runs if run.style.face.path in faces and run.shaped.text.isalnum()]


def checked_print(generator, index, size, effects):
    """Holds a page's words to their ink, and its ink to the words. Gives the page, and its bare ground."""
    layout = generator.lay_out(generator.decide(index))
    ignored = [block.outline for block in layout.blocks if block.label == "ignore"]
    layout.blocks = [b for b in layout.blocks if not (b.label == "formula" and b.outline in ignored)]
    assert not unlabelled_words(layout, generator.assets.fonts)
    layout = without_decoration(layout)
    done = render(layout, size, effects, generator.assets)
    bare = render(replace(layout, blocks=[]), size, effects, generator.assets).pixels
    ink = cv2.absdiff(done.pixels, bare).max(2)
    labelled = np.zeros_like(ink)
    assert done.page.lines
    for line in done.page.lines:
        fill(labelled, line.marker or line.words[0].polygon, 1)
        for word in line.words:
            faintest = 40 if any(map(str.isalpha, word.text)) else 1
            assert ink[Box.around(word.polygon).window(*ink.shape[::-1])].max() >= faintest, word.text
            fill(labelled, word.polygon, 1)
    assert not ink[labelled == 0].any()
    return done.page, bare


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(FONTS)))
def test_every_word_has_ink_and_all_ink_has_a_word(tmp_path, seed):
    rng = Random(seed)
    scripts = build(tmp_path / "scripts.ttf", HEBREW + ARABIC + DEVANAGARI + JAPANESE, JOINING)
    own = {
        "fonts": [FONTS[seed](tmp_path / "odd.ttf"), scripts],
        "text": corpus(tmp_path, " ".join([TEXTS[1], *rng.sample(TEXTS, 2)])),
        "backgrounds": tmp_path / "background.png",
    }

    image, marks = odd_backgrounds.template(seed + 20)
    image.save(own["backgrounds"])
    slides = docsynth.Generator("slides", seed, size=image.size, settings=LISTS, **own)
    for index in range(2):
        page, _ = checked_print(slides, index, image.size, {})
        assert (docsynth.draw_mask(page, "slides")[marks] == 255).all()

    own["backgrounds"] = tmp_path / "flyleaf.png"
    odd_backgrounds.flyleaf(seed + 20).save(own["backgrounds"])
    settings = {"genre": ["book", "title"], "type.size": 3}
    settings |= {"additions.folio": False, "additions.shelf_mark": False, "additions.notes": 0}
    book = docsynth.Generator("historical", seed, settings=settings, **own)
    for index in range(2):
        _, bare = checked_print(book, index, 900, {"backgrounds": EFFECTS["backgrounds"](1)})
        assert np.abs(cv2.blur(bare, (5, 5)) - np.median(bare, (0, 1))).max() < 8  # its lettering is gone
