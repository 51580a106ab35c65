"""A language states how it is written, and every line says which one it is in."""

import shutil
from dataclasses import dataclass
from random import Random

import pytest
from support.places import ROOT
from support.tiny_fonts import ARABIC, HEBREW, JAPANESE, build, glyphs

import docsynth
from docsynth import Assets, Galley, Layout, Style, add_text
from docsynth.assets.fonts.families import bundled_fonts
from docsynth.assets.text import language as languages
from docsynth.assets.text.language import language
from docsynth.assets.text.unicode import BIDIRECTIONAL, JOINED, UNSPACED

FACES = {family.name: family.regular for family in bundled_fonts().text}


def corpus(tmp_path, text):
    (path := tmp_path / "text.txt").write_text(text, "utf-8")
    return path


def lines_of(generator, count):
    layouts = [generator.lay_out(generator.decide(index)) for index in range(count)]
    return [line for layout in layouts for block in layout.blocks for line in block.lines if line.label]


@pytest.mark.parametrize(
    "text, tag, direction, zero",
    [
        ("some words, 12 of them", "und-Latn", "ltr", "0"),
        ("слово за словом PDF", "und-Cyrl", "ltr", "0"),
        ("PDF بلا ببب لا ١٢ ١ 3", "und-Arab", "rtl", "٠"),
        ("אבג דה 12", "und-Hebr", "rtl", "0"),
        ("日本語のです。", "und-Jpan", "ltr", "0"),
        ("日本語。", "und-Hani", "ltr", "0"),
    ],
)
def test_a_corpus_is_measured(tmp_path, text, tag, direction, zero):
    fonts = [] if tag[4:] in ("Latn", "Cyrl") else [build(tmp_path / "f.ttf", ARABIC + HEBREW + JAPANESE)]
    measured = Assets.load(fonts, [corpus(tmp_path, text)]).prose("german")
    assert (measured.tag, measured.direction, measured.number(0)) == (tag, direction, zero)
    assert measured.verbatim and measured.upper("word") == measured.capitalise("word") == "word"


@pytest.mark.parametrize(
    "profile, name, tag",
    [("slides", "spanish", "es"), ("historical", "latin", "la"), ("historical", "german", "de")],
)
def test_lines_state_their_bundled_language(profile, name, tag):
    settings = {"language": name} | ({"layout": "cards"} if profile == "slides" else {"genre": "book"})
    lines = docsynth.Generator(profile, size=400, settings=settings)[0].page.lines
    assert {(line.language, line.direction) for line in lines} == {(tag, "ltr")}


def test_a_line_in_another_script_is_not_given_the_pages_language(tmp_path):
    own = {"fonts": build(tmp_path / "hebrew.ttf", HEBREW), "text": corpus(tmp_path, "אבג דה גדה בא")}
    generator = docsynth.Generator(settings={"layout": "content", "content": "code"}, **own)
    lines = lines_of(generator, 4)
    hebrew = {(line.language, line.right_to_left) for line in lines if "א" in line.text}
    code = {(line.language, line.right_to_left) for line in lines if line.text.isascii() and "e" in line.text}
    assert hebrew == {("und-Hebr", True)}
    assert code and code <= {("und-Latn", False), ("zxx", False)}


@dataclass(frozen=True)
class Sign:
    stated: str = ""

    def lay_out(self, aspect, assets, rng):
        layout = Layout(100 * aspect, 100, language=self.stated)
        style = Style(assets.fonts.pick(rng).regular, 8)
        add_text(layout, "text", "بلا بب\nOpen\n12", style, layout.box.inset(5))
        return layout


@pytest.mark.parametrize("stated, tags", [("", ["und-Arab", "und-Latn", "und"]), ("fa", ["fa"] * 3)])
def test_the_lines_of_a_users_kind(tmp_path, stated, tags):
    (profile := tmp_path / "sign.toml").touch()
    settings = {"kind": Sign} | ({"stated": stated} if stated else {})
    font = build(tmp_path / "arabic.ttf", ARABIC)
    lines = docsynth.Generator(profile, size=300, settings=settings, fonts=font)[0].page.lines
    assert [line.language for line in lines] == tags
    assert [line.direction for line in lines] == ["rtl", "ltr", "ltr"]


@pytest.fixture
def bundled_hebrew(tmp_path, monkeypatch):
    """Makes the language of printed Latin a Hebrew one, by data alone."""
    folder = shutil.copytree(ROOT / "templates/text", tmp_path / "templates/text")
    lists = ["noun", "other", "word", "small", "joint", "place", "month", "chapter", "masthead", "imprint"]
    facts = {"tag": "he", "script": "Hebr", "direction": "rtl"}
    rows = [f'language.{key} = "{value}"' for key, value in facts.items()]
    rows += [f'{name} = "אבג דה גדה בא"' for name in lists]
    (folder / "print-latin.toml").write_text("\n".join(['include = ["print"]', *rows]), "utf-8")
    monkeypatch.setattr(languages, "bundled", lambda name: tmp_path / name)
    for cached in language, languages._read:
        cached.cache_clear()
    yield
    for cached in language, languages._read:
        cached.cache_clear()


@pytest.mark.slow
def test_one_run_mixes_languages_of_both_directions(tmp_path, bundled_hebrew):
    fonts = [build(tmp_path / "hebrew.ttf", HEBREW), FACES["antiqua-book"].path]
    settings = {
        "language": ["latin", "french"],
        "genre": "book",
        "columns": 2,
        "pictures": 0,
        "ending": False,
    }
    generator = docsynth.Generator("historical", settings=settings, fonts=fonts)
    found = set()
    for index in range(8):
        layout = generator.lay_out(generator.decide(index))
        first, *_, last = (block.lines[0] for block in layout.blocks if block.label == "paragraph")
        found.add((first.language, first.right_to_left, first.left > last.left, layout.skipped_words))
    assert found == {("he", True, True, 0), ("fr", False, False, 0)}


def test_page_numbers_are_in_the_digits_of_the_corpus(tmp_path):
    digits = "٠١٢٣٤٥٦٧٨٩"
    own = {
        "fonts": build(tmp_path / "a.ttf", ARABIC + digits),
        "text": corpus(tmp_path, f"بلا بب لا {digits}"),
    }
    settings = {"genre": "book", "page_number": True, "roman_page_numbers": 0}
    lines = lines_of(docsynth.Generator("historical", settings=settings, **own), 3)
    numbers = "".join(line.text for line in lines if line.label == "page-number")
    assert numbers and set(numbers) <= set(digits)


def test_a_font_gives_the_forms_of_the_language(tmp_path):
    features = "languagesystem arab dflt; languagesystem arab URD;"
    features += "feature locl { script arab; language URD; sub uni0661 by first; } locl;"
    font = build(tmp_path / "arabic.ttf", ARABIC, features)
    style = Style(Assets.load([font], [corpus(tmp_path, "بلا ١")]).fonts.text[0].regular, 10)
    arabic, urdu = (glyphs(Galley([("بلا ١", style)], language=tag).runs[1]) for tag in ("ar", "ur"))
    assert arabic != urdu


def test_a_font_does_not_respell_for_a_language():
    style = Style(FACES["antiqua-french"], 10)  # in Latin, it would draw u as v
    latin, english = (glyphs(Galley([("Unum", style)], language=tag).runs[0]) for tag in ("la", "en"))
    assert latin == english


def test_old_spelling():
    german = language("print-german")
    assert german.spelling.with_long_s("sessions is") == "ſeſſions is"
    assert german.spell("Größe, é", FACES["rotunda-paris"].characters) == "Groesse e"
    assert list(german.hyphenate("Geſchichte,")) == [("Geſchich-", "te,"), ("Ge-", "ſchichte,")]
    assert list(german.hyphenate("Buͤrger")) == [("Buͤr-", "ger")]
    assert german.make(Random(0), "1500-1500") == "1500"


@pytest.mark.parametrize(
    "characters, members, others",
    [
        (UNSPACED, "กລཀကក日のカ。，", "한a€🍎בب"),
        (JOINED, "باܒकகᠠཀក\U0001e900", "אก日aя"),
        (BIDIRECTIONAL, "אب١ހ\u200f\u2067\U0001e900", "a1क日"),
    ],
)
def test_classes_of_characters(characters, members, others):
    assert all(map(characters.search, members))
    assert not any(map(characters.search, others))
