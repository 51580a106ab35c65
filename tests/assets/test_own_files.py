"""Fonts, text and pictures as users really have them."""

import pickle
import shutil
import unicodedata
from random import Random
from string import ascii_lowercase

import numpy as np
import pytest
from fontTools.ttLib import TTCollection, TTFont
from PIL import Image
from support.tiny_fonts import HEBREW, build

import docsynth
from docsynth import Assets, DocsynthError
from docsynth.assets import pictures
from docsynth.assets.fonts import user_fonts
from docsynth.assets.text import corpus

TEXT = "Un café très\nfort, s'il vous plaît.\n\nСлово за словом\n"


def hebrew(tmp_path):
    (path := tmp_path / "hebrew.txt").write_text("אבג דה", "utf-8")
    return [path]


def test_every_font_format(tmp_path):
    build(tmp_path / "a.TTF", HEBREW)
    build(tmp_path / "b.woff", HEBREW, flavor="woff")
    build(tmp_path / "c é.woff2", HEBREW, flavor="woff2")
    collection = TTCollection()
    collection.fonts = [TTFont(build(tmp_path / f"{name}.part", HEBREW)) for name in "de"]
    collection.save(tmp_path / "both.ttc")
    (tmp_path / "._a.ttf").write_bytes(b"\0\5\26\7")
    assets = Assets.load([tmp_path], hebrew(tmp_path))
    assert [family.name for family in assets.fonts.text] == ["a", "b", "c é", "d", "e"] and not assets.skipped
    assert all(family.regular.ink_box("א") for family in assets.fonts.text)


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
def test_a_line_names_its_font_in_any_format(tmp_path, flavor):
    font = build(tmp_path / f"Mine.{flavor or 'ttf'}", HEBREW, flavor=flavor)
    page = docsynth.Generator(settings={"layout": "section"}, fonts=font, text=hebrew(tmp_path))[0].page
    assert {line.font for line in page.lines if line.label == "title"} == {"Mine"}


@pytest.mark.parametrize("weights", [{}, {"Thin": 100, "Regular": 400, "Bold": 700, "Black": 900}])
def test_variable_fonts_give_their_instances(tmp_path, weights):
    families = Assets.load([build(tmp_path / "v.ttf", HEBREW, weights=weights)], hebrew(tmp_path)).fonts.text
    rights = {f.name: [round(face.ink_box("א")[2], 2) for face in (f.regular, f.bold)] for f in families}
    assert rights == {"v": [0.45, 0.51]} | ({"v Black": [0.55, 0.55]} if weights else {})


def test_the_fonts_command_says_what_is_left_out(command, tmp_path):
    shutil.copy(build(tmp_path / "good.ttf", HEBREW), tmp_path / "twin.ttf")
    build(tmp_path / "other.ttf", "абв")
    build(tmp_path / "greek.ttf", "abd", names={"a": "alpha", "b": "beta", "d": "delta"})
    build(tmp_path / "boxes.ttf", ascii_lowercase)
    (tmp_path / "cut.ttf").write_bytes((tmp_path / "good.ttf").read_bytes()[:-30])
    options = "fonts", "--fonts", tmp_path, "--text", *hebrew(tmp_path)
    status, out, error = command(*options)
    assert status == 0 and [line.split("\t")[0] for line in out.splitlines()] == ["good"]
    for reason in "twin.ttf is a copy", "greek.ttf is a symbol", "boxes.ttf is a symbol", "cut.ttf is cut":
        assert reason in error
    assert "(other) lacks too many of the text's Hebrew" in error
    assert command(*options, "--out", "fonts.png")[0] == 0
    assert np.asarray(Image.open(tmp_path / "fonts.png"))[45:].min() == 0


def test_a_repeat_start_reads_only_the_files_that_changed(tmp_path, monkeypatch):
    build(tmp_path / "a.ttf", HEBREW)
    text, read, describe = hebrew(tmp_path), [], user_fonts._describe
    Assets.load([tmp_path], text)
    monkeypatch.setattr(user_fonts, "_describe", lambda path: read.append(path.name) or describe(path))
    monkeypatch.setattr(corpus, "gather", None)
    build(tmp_path / "b.ttf", HEBREW)
    assert len(Assets.load([tmp_path], text).fonts.text) == 2 and read == ["b.ttf"]


def test_samples_depend_on_contents_alone(tmp_path):
    faces = [family.regular.path for family in Assets.load().fonts.text[:2]]
    windows = "\ufeff" + unicodedata.normalize("NFD", TEXT).replace("\n", " \r\n").rstrip()
    made = []
    for folder, names, text in (tmp_path / "x", "ab", TEXT), (tmp_path / "y ü", ["z", "fraktur"], windows):
        folder.mkdir(exist_ok=True)
        for name, words, face, colour in zip(
            names, (text, "more words"), faces, ("red", "blue"), strict=True
        ):
            (folder / f"{name}.txt").write_bytes(words.encode())
            shutil.copy(face, folder / f"{name}.ttf")
            Image.new("RGB", (40, 30), colour).save(folder / f"{name}.png")
        for _ in "cold", "warm":
            generator = docsynth.Generator(size=200, fonts=folder, text=folder, pictures=folder)
            made.append((generator.assets.fingerprints(), [sample.files() for sample in generator[:8]]))
    assert all(one == made[0] for one in made)


def test_a_worker_without_the_cache_rebuilds_it_or_says_why_not(tmp_path, cache):
    (path := tmp_path / "text.txt").write_text(TEXT * 2000, "utf-8")
    found = Assets.load(text=[path]).corpus
    words, recipe = found.words(Random(1), 50), pickle.dumps(found)
    assert len(recipe) < 1000 and " ".join(words) in " ".join((TEXT * 9).split())
    shutil.rmtree(cache)
    assert pickle.loads(recipe).words(Random(1), 50) == words
    shutil.rmtree(cache)
    path.write_text("other words", "utf-8")
    with pytest.raises(DocsynthError, match="changed"):
        pickle.loads(recipe).words(Random(1), 50)


def test_broken_text_is_named_and_an_empty_pool_refused(tmp_path):
    (tmp_path / "wide.txt").write_text(TEXT, "utf-16")
    with pytest.raises(DocsynthError, match=r"wide\.txt is not UTF-8"):
        Assets.load(text=[tmp_path])
    (tmp_path / "good.txt").write_text("good words", "utf-8")
    assets = Assets.load(text=[tmp_path])
    assert "wide.txt" in assets.skipped[0] and set(assets.corpus.words(Random(0), 9)) == {"good", "words"}


def awkward_pictures(folder):
    """Each shows 60 x 40 pixels of mid-grey with a black top left corner. Returns how many pages."""
    upright = Image.new("L", (60, 40), 128)
    upright.paste(0, (0, 0, 24, 16))
    exif = Image.Exif()
    exif[0x0112] = 6
    for name in "turned é.JPG", "turned.tif", "turned.webp":
        upright.transpose(Image.Transpose.ROTATE_90).save(folder / name, exif=exif)
    for name, mode in {"cmyk.jpg": "CMYK", "palette.PNG": "P", "alpha.png": "LA", "a b.webp": "RGBA"}.items():
        upright.convert(mode).save(folder / name)
    for name in "deep.png", "deep.tiff":
        Image.fromarray(np.asarray(upright).astype(np.uint16) * 257).save(folder / name)
    Image.fromarray(np.asarray(upright) / np.float32(255)).save(folder / "float.tif")
    upright.save(folder / "pages.tif", save_all=True, append_images=[upright.convert("RGB")])
    for name in "Thumbs.db", "._x.jpg":
        (folder / name).write_bytes(b"stray")
    return 12


def is_upright(pixels):
    return pixels.shape[:2] == (40, 60) and pixels[5, 5, :3].max() < 15 and abs(pixels[30, 45, 1] - 128.0) < 9


def test_awkward_pictures(tmp_path):
    count = awkward_pictures(tmp_path)
    (tmp_path / "cut.png").write_bytes((tmp_path / "deep.png").read_bytes()[:-40])
    assets = Assets.load(pictures=[tmp_path])
    assert len(assets.pictures) == count and len(assets.skipped) == 1 and "cut.png" in assets.skipped[0]
    for picture in assets.pictures:
        assert picture.aspect == pytest.approx(1.5) and is_upright(picture.load(100)), picture.path


def test_the_segmenter_reads_the_same_pictures(tmp_path):
    from docsynth.io.documents import pages_of

    count = awkward_pictures(tmp_path)
    sources = [
        page
        for path in {p.path for p in Assets.load(pictures=[tmp_path]).pictures}
        for page in pages_of(path)
    ]
    assert len(sources) == count
    for source in sources:
        assert is_upright(source.scan(1e6).pixels) and source.scan(500).size == (60, 40), source


def test_pictures_beyond_the_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURE_PIXELS", 99)
    Image.new("1", (10, 10)).save(tmp_path / "large.png")
    with pytest.raises(DocsynthError, match=r"large\.png has more than the limit"):
        Assets.load(backgrounds=[tmp_path])
