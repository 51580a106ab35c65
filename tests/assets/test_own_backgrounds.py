"""A user's backgrounds: their lettering is ignored on slides and erased from paper, and text keeps clear."""

import json
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw
from support.odd_backgrounds import GROUNDS, SIZE, flyleaf, paper, template, write

import docsynth
from docsynth import Box, Layout, Picture
from docsynth.assets import Assets, pictures
from docsynth.bundled import bundled
from docsynth.effects import EFFECTS
from docsynth.errors import DocsynthError
from docsynth.masks import fill
from docsynth.render.pipeline import render

CLEAN = {f"effects.{name}.chance": 0 for name in EFFECTS} | {"keep_aspect": False}
ASSETS = Assets.load()


def slides(backgrounds, profile="slides", **settings):
    return docsynth.Generator(profile, size=SIZE, settings=CLEAN | settings, backgrounds=backgrounds)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(GROUNDS)), ids=GROUNDS)
def test_all_lettering_is_ignored_and_nothing_is_drawn_over_it(tmp_path, seed):
    image, marks = template(seed)
    path = tmp_path / f"template.{'jpg' if seed % 3 else 'png'}"
    image.save(path, quality=85)
    generator = slides(path, **{"layout.empty": 0, "layout.scatter": 5})
    for sample in generator[seed * 6 : seed * 6 + 6]:
        assert sample.page.lines
        assert (sample.mask[marks] == 255).all()
        assert (sample.mask == 255).mean() < 0.25
        assert np.array_equal(sample.image[marks], np.asarray(Image.open(path))[marks])


def test_a_template_gets_no_bands_art_or_furniture_and_its_title_goes_on_its_band(tmp_path):
    image = Image.new("RGB", SIZE, "white")
    image.paste((20, 40, 110), (0, 0, 960, 90))
    image.save(tmp_path / "band.png")
    furnished = {"theme.logo": True, "footer.text": True, "footer.number": True, "figure.bleed": True}
    furnished |= {"title.decor": ["band", "rule", "box"], "theme.style": ["office", "beamer"]}
    plain = {"content": "paragraphs", "paired": False, "body.callout": False, "body.boxed": False}
    generator = slides(tmp_path, layout=["content", "title", "side-title"], **furnished, **plain)
    for index in range(15):
        decision = generator.decide(index)
        layout = generator.lay_out(decision)
        assert len(layout.ground) == 1
        assert {block.label for block in layout.blocks} <= {"title", "subtitle", "paragraph"}
        for line in generator.render(layout, decision).page.lines:
            box = Box.around(line.polygon)
            on_band = line.label == "title" and decision.page.layout == "content"
            assert box.bottom < 90 if on_band else box.top > 90


@pytest.mark.slow
@pytest.mark.parametrize("profile, places", [("slides", 1), ("slides-paper", 4)])
def test_only_the_papers_recipe_mirrors_and_the_ignored_area_follows(tmp_path, profile, places):
    image = Image.new("RGB", SIZE, "white")
    image.paste((255, 0, 255), (40, 30, 100, 70))
    image.save(tmp_path / "logo.png")
    found = set()
    for sample in slides(tmp_path, profile, layout="empty")[:16]:
        logo = sample.image[..., 1] == 0
        assert (sample.mask[logo] == 255).all() and (sample.mask == 255).sum() < 2 * logo.sum()
        found.add(logo.argmax())
    assert len(found) == places


def test_a_slide_takes_its_templates_proportions_unless_they_are_pinned(tmp_path):
    Image.new("RGB", (400, 200), "white").save(tmp_path / "wide.png")

    def sizes(**settings):
        samples = list(docsynth.Generator(size=200, settings=settings, backgrounds=tmp_path)[:8])
        return {(one.page.width, one.page.height, json.loads(one.page.decision)["aspect"]) for one in samples}

    assert sizes() == {(200, 100, 2)}
    assert sizes(aspect=1.25) == {(200, 160, 1.25)}


def test_a_watermark_that_leaves_no_room_is_ignored_under_the_text(tmp_path):
    image = Image.new("RGB", SIZE, "white")
    marks = np.zeros(SIZE[::-1], bool)
    for x, y in np.mgrid[160:960:320, 70:540:135].reshape(2, -1).T:
        marks |= write(image, "SAMPLE", (x, y), 50, (232, 232, 232))
    image.save(tmp_path / "sample.png")
    sample = slides(tmp_path, layout="content")[0]
    assert sample.page.lines and (sample.mask[marks] != 0).all()


@pytest.mark.slow
def test_lettering_on_a_photograph_is_ignored(tmp_path):
    for number, photo in enumerate(ASSETS.photos[:4]):
        image = Image.open(photo.path).convert("RGB").resize(SIZE).point(lambda tone: tone * 2 // 3)
        marks = write(image, "Harbour & Sons", (200, 490), 32, "white")
        image.save(tmp_path / f"{number}.png")
        sample = slides(tmp_path / f"{number}.png", layout="content")[0]
        assert (sample.mask[marks] == 255).all()
        assert sample.page.lines and (sample.mask == 255).mean() < 0.5


def lettered_photo(name):
    """A busy photograph with a letter, a short word and a slanting one, and their mask."""
    image = Image.open(bundled(f"templates/pictures/photos/{name}.jpg")).convert("RGB").resize(SIZE)
    marks = write(image, "7", (330, 150), 40, "white")
    marks |= write(image, "AG", (620, 400), 30, "white")
    marks |= write(image, "Ltd", (400, 380), 34, "white", angle=30)
    return image, marks


@pytest.mark.slow
@pytest.mark.parametrize("name, most", [("gravel", 1), ("cat", 0.25)])
def test_a_short_word_and_a_plain_logo_on_a_busy_photograph_are_ignored(tmp_path, name, most):
    image, marks = lettered_photo(name)
    ImageDraw.Draw(image).ellipse((850, 40, 910, 100), (250, 220, 0))
    marks[50:90, 860:900] = True
    image.save(tmp_path / "photo.jpg", quality=85)
    sample = slides(tmp_path, layout="content")[0]
    assert (sample.mask[marks] != 0).all()
    assert sample.page.lines and (sample.mask == 255).mean() < most


@pytest.mark.slow
def test_a_letter_or_two_among_a_pictures_details_are_marked(tmp_path):
    image, marks = lettered_photo("brick")
    image.save(tmp_path / "wall.jpg", quality=85)
    [picture] = Assets.load(pictures=[tmp_path]).pictures
    marked = np.zeros(marks.shape, np.uint8)
    for outline in picture.marks():
        fill(marked, np.multiply(outline, SIZE).tolist(), 1)
    assert marked[marks].all() and marked.mean() < 0.15


def test_a_pdf_of_empty_slides_gives_a_template_for_each_page(tmp_path):
    pages = [Image.new("RGB", SIZE, colour) for colour in ("white", "navy")]
    marks = [
        write(pages[0], "Harbour", (100, 500), 24, "black"),
        write(pages[1], "Sons", (850, 40), 24, "white"),
    ]
    pages[0].save(tmp_path / "empty slides.PDF", save_all=True, append_images=pages[1:], quality=95)
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4")
    generator = slides(tmp_path, layout="empty")
    [reason] = generator.assets.skipped
    assert "broken.pdf is damaged" in reason
    seen = set()
    for sample in generator[:8]:
        seen.add(page := int(sample.image[270, 480, 0] < 128))
        assert (sample.mask[marks[page]] == 255).all()
    assert seen == {0, 1}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_lettering_is_erased_from_paper_and_the_grain_stays(tmp_path, seed):
    flyleaf(seed).save(tmp_path / "flyleaf.png")
    assets = Assets.load(backgrounds=[tmp_path])
    made = render(Layout(64, 90), 900, {"backgrounds": EFFECTS["backgrounds"](1)}, assets)
    assert np.abs(cv2.blur(made.pixels, (5, 5)) - np.array((222, 204, 170))).max() < 7
    patches = made.pixels[..., 1].reshape(45, 20, 32, 20).std((1, 3))
    assert patches.min() > 1.5


@pytest.mark.slow
def test_a_plate_is_no_paper_and_is_named(tmp_path):
    plate = paper()
    plate.save(tmp_path / "blank.png")
    draw = ImageDraw.Draw(plate)
    for x, y, radius in np.random.default_rng(0).integers((100, 100, 10), (540, 450, 60), (150, 3)).tolist():
        draw.ellipse(Box.centred(x, y, radius, radius), outline="black", width=2)
    plate.save(tmp_path / "plate.png")
    assets = docsynth.Generator("historical", backgrounds=tmp_path).assets
    assert [file.path.name for file in assets.backgrounds] == ["blank.png"]
    assert "plate.png holds print or pictures" in assets.skipped[0]


def printed_page(paper=(230, 220, 200), ink=(40, 30, 20)):
    pixels = np.full((600, 450, len(paper)), paper, np.uint8)
    rng = Random(0)
    for y in range(50, 570, 22):
        text = " ".join(ASSETS.prose().words(rng, 12))[:42]
        cv2.putText(pixels, text, (30, y), 0, 0.55, ink, 1, cv2.LINE_AA)
    return Image.fromarray(pixels)


@pytest.mark.slow
@pytest.mark.parametrize(
    "colours",
    [(), ((20, 30, 80), (255, 255, 255)), ((0, 0, 0, 0), (0, 0, 0, 255))],
    ids=["dark", "light", "clear"],
)
def test_a_page_full_of_print_is_named_and_skipped(tmp_path, colours):
    printed_page(*colours).save(tmp_path / "printed.png")
    with pytest.raises(DocsynthError, match=r"no blank background .*printed\.png .*docsynth backgrounds"):
        Assets.load(backgrounds=[tmp_path])


@pytest.mark.slow
def test_each_page_of_a_tiff_is_judged_and_only_once(tmp_path, monkeypatch):
    paper().save(tmp_path / "book.tif", save_all=True, append_images=[printed_page(), paper()])
    assets = Assets.load(backgrounds=[tmp_path])
    assert [file.frame for file in assets.backgrounds] == [0, 2]
    assert assets.skipped[0].startswith("page 2 of ")
    monkeypatch.delattr(pictures, "survey")
    again = Assets.load(backgrounds=[tmp_path])
    assert [file.survey for file in again.backgrounds] == [file.survey for file in assets.backgrounds]


@pytest.mark.slow
def test_photographs_and_slivers_are_kept_and_give_slides(tmp_path):
    Image.new("L", (3000, 1)).save(tmp_path / "sliver.png")
    Image.new("RGBA", (1, 1)).save(tmp_path / "dot.png")
    photos = sorted(bundled("templates/pictures/photos").iterdir())[::3]
    generator = docsynth.Generator(size=300, settings={"layout.empty": 0}, backgrounds=[tmp_path, *photos])
    assert not generator.assets.skipped
    assert sum(bool(sample.page.lines) for sample in generator[:30]) > 25


@dataclass(frozen=True)
class Card:
    pool: str = "pictures"

    def lay_out(self, aspect, assets, rng):
        [file] = getattr(assets, self.pool)
        return Layout(
            100, 100, ground=[Picture(file, Box(0, 0, 100, 50), Box(0.2, 0.5, 1, 1), (True, False))]
        )


@pytest.mark.parametrize("pool", ["pictures", "backgrounds"])
def test_lettering_is_ignored_where_a_users_kind_puts_a_file(tmp_path, pool):
    image = Image.new("RGB", SIZE, "white")
    write(image, "Cropped away", (500, 100), 30, "black")
    write(image, "Harbour and Sons", (260, 480), 30, "black")
    image.save(tmp_path / "sign.png")
    (tmp_path / "card.toml").write_text(f'pool = "{pool}"\nassets.{pool} = "sign.png"\nsize = 800')
    sample = docsynth.Generator(tmp_path / "card.toml", settings={"kind": Card})[0]
    ink = sample.image.max(2) < 128
    assert ink.any() and (sample.mask[ink] == 255).all()
    assert (sample.mask == 255).mean() < 0.06


@pytest.mark.slow
@pytest.mark.parametrize("technique", ["woodcut", "engraving", "binarised", "halftone"])
def test_lettering_in_an_engraved_picture_is_ignored(tmp_path, technique):
    image = Image.new("RGB", SIZE, "white")
    write(image, "The Harbour Inn at Low Water", (480, 130), 50, "black")
    write(image, "B", (480, 260), 60, "black")
    write(image, "Mill Lane", (480, 410), 44, "black", angle=25)
    image.save(tmp_path / "sign.png")
    settings = {"genre": "plate", "pictures": 1, "picture.technique": technique, "picture.border": "box"}
    generator = docsynth.Generator("historical", size=900, settings=CLEAN | settings, pictures=tmp_path)
    for sample in generator[:2]:
        corners = [point for one in sample.page.regions if one.label == "picture" for point in one.polygon]
        box = Box.around(corners)
        within_border = box.inset(0.03 * max(box.width, box.height)).window(*sample.mask.shape[::-1])
        ink = sample.image[within_border].reshape(*sample.mask[within_border].shape, -1).max(2) < 128
        assert ink.any() and (sample.mask[within_border][ink] == 255).all()
        assert (sample.mask[within_border] == 1).mean() > 0.5


@pytest.mark.slow
def test_a_caption_names_its_picture_and_not_the_lettering_in_it(tmp_path):
    image = Image.new("RGB", SIZE, "white")
    write(image, "The Harbour Inn at Low Water", (480, 270), 60, "black")
    ImageDraw.Draw(image).ellipse((0, 330, 960, 540), "grey")
    for y in range(40, 230, 60):
        write(image, "Mill Lane and the Old Quay Side", (480, y), 56, "black")
    image.save(tmp_path / "sign.png")
    settings = {"genre": "plate", "pictures": 1, "picture.caption": True, "picture.border": "none"}
    generator = docsynth.Generator("historical", settings=settings, pictures=tmp_path)
    parents = set()
    for index in range(4):
        blocks = generator.lay_out(generator.decide(index)).blocks
        named = {block.parent for block in blocks} - {""}
        parents |= {block.label for block in blocks if block.id in named}
    assert parents == {"picture"}
