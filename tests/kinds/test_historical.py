"""Historical layouts, judged by their ink on clean paper."""

import json
import shutil
from collections import Counter
from dataclasses import replace
from itertools import combinations
from typing import get_args

import cv2
import numpy as np
import pytest
import shapely
from PIL import Image
from support.collisions import CUTS, collisions, shape
from support.tables import assert_cells_make_a_grid

import docsynth
from docsynth.assets.fonts.faces import face_at
from docsynth.assets.fonts.families import bundled_fonts
from docsynth.effects import EFFECTS
from docsynth.formats.labels import TEXT_BLOCKS
from docsynth.formats.text import text_of
from docsynth.kinds.historical.decisions import Border, Genre, TypefaceClass
from docsynth.kinds.historical.typecase import is_blackletter
from docsynth.layout.numerals import roman
from docsynth.masks import fill

CLEAN = {f"effects.{name}.chance": 0 for name in EFFECTS}
CLEAN |= {"underlinings": 0, "additions.folio": False, "additions.shelf_mark": False, "additions.notes": 0}
TEXT = set(TEXT_BLOCKS)


def pages(count, settings=(), size=1000, **options):
    generator = docsynth.Generator("historical", size=size, settings=CLEAN | dict(settings), **options)
    return [generator[index] for index in range(count)]


def regions(samples, label):
    return [region for sample in samples for region in sample.page.regions if region.label == label]


def unlabelled_ink(sample):
    """Dark pixels that are in no word and in no region of another kind."""
    labelled = np.zeros(sample.mask.shape, np.uint8)
    for region in sample.page.regions:
        if region.label in TEXT | {"table"}:
            for word in (word for line in region.lines for word in line.words):
                fill(labelled, word.polygon, 1)
        else:
            ring = np.zeros_like(labelled)
            fill(ring, region.polygon, 1)
            for hole in region.holes:
                fill(ring, hole, 0)
            labelled |= cv2.dilate(ring, np.ones((3, 3), np.uint8))
    return int(((sample.image.min(2) < 128) & (labelled == 0)).sum())


@pytest.mark.parametrize("genre", get_args(Genre))
@pytest.mark.slow
def test_all_ink_is_labelled_and_nothing_collides(genre):
    for sample in pages(8, {"genre": genre, "table_leaders": 0}):
        assert unlabelled_ink(sample) <= 2
        assert collisions(sample.page) == []
        assert bool(sample.page.regions) == (genre != "blank")
        for region in sample.page.regions:
            assert region.label in TEXT | CUTS | {"table", "frame", "rule", "music"}
            assert shape(region).is_valid
            for line in region.lines:
                assert line.label == region.label
                assert (
                    shape(region)
                    .buffer(1)
                    .contains(shapely.MultiPoint([p for w in line.words for p in w.polygon]))
                )


@pytest.mark.parametrize("skew", [-2, 2])
@pytest.mark.slow
def test_skewed_lines_slope_and_keep_clear_of_everything(skew):
    busy = {
        "type.skew": skew,
        "genre": ["book", "chapter", "adverts"],
        "pictures": 2,
        "frame": True,
        "aspect": 0.6,
    }
    samples = pages(
        6, busy | {"margins.top": 3, "margins.bottom": 3, "margins.inner": 10, "margins.outer": 10}
    )
    for sample in samples:
        assert collisions(sample.page) == []
        assert unlabelled_ink(sample) <= 2
    (x0, y0), (x1, y1) = max(
        (line.baseline for line in samples[0].page.lines), key=lambda b: b[-1][0] - b[0][0]
    )
    assert np.degrees(np.arctan2(y1 - y0, x1 - x0)) == pytest.approx(skew, abs=0.05)


@pytest.mark.parametrize("script", get_args(TypefaceClass))
@pytest.mark.slow
def test_letters_stand_on_their_baselines(script):
    for sample in pages(
        2, {"genre": "book", "type.script": script, "type.skew": 0, "type.line_distance": 1.4}, 1600
    ):
        ink, misses = 255.0 - sample.image.min(2), []
        for line in sample.page.lines:
            (left, y), (right, _) = np.int32(line.baseline)
            if len(line.words) > 3:
                reach = round(line.x_height / 2)
                rows = ink[y - reach : y + reach, left:right].mean(1)
                misses.append(abs(np.diff(rows).argmin() + 1 - reach) / line.x_height)
        assert np.median(misses) < 0.16


@pytest.mark.slow
def test_pinned_columns_and_no_frame_hold_on_every_page():
    pinned = {"columns": 2, "frame": False, "separators": True, "pictures": 0, "ending": False}
    pinned |= {"language": "german", "double_page": False, "commentary": False}
    samples = pages(30, pinned, 500)
    assert regions(samples, "frame") == []
    for sample in samples:
        decision = json.loads(sample.page.decision)["page"]
        assert (decision.get("columns", 2), decision.get("frame", False)) == (2, False)
        if decision["genre"] == "book":
            boxes = [shape(region).bounds for region in regions([sample], "paragraph")]
            middle = (min(box[0] for box in boxes) + max(box[2] for box in boxes)) / 2
            sides = [box[0] > middle for box in boxes]
            assert all(box[2] < middle or box[0] > middle for box in boxes)
            assert sides == sorted(sides)  # the left column is read first
            assert len(set(sides)) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "label"),
    [
        ("frame", "frame"),
        ("running_title", "running-title"),
        ("page_number", "page-number"),
        ("footnotes", "footnote"),
        ("marginal_notes", "marginal-note"),
        ("catchword", "catchword"),
    ],
)
def test_each_part_of_the_page_follows_its_setting(key, label):
    for wanted in (True, False):
        for sample in pages(3, {"genre": "book", "type.size": 1.6, key: wanted}, 400):
            assert bool(regions([sample], label)) == wanted


@pytest.mark.parametrize(
    "position", ["top-outer", "top-centre", "top-inner", "bottom-outer", "bottom-centre"]
)
def test_page_number_position(position):
    even = {f"margins.{side}": 8 for side in ("inner", "outer", "top", "bottom")} | {"marginal_notes": False}
    even |= {"running_title": False, "columns": 1}
    [sample] = pages(
        1, even | {"genre": "book", "recto": True, "page_number": True, "page_number_position": position}
    )
    centre = shape(regions([sample], "page-number")[0]).centroid
    edge, side = position.split("-")
    assert centre.y / sample.page.height == pytest.approx({"top": 0.1, "bottom": 0.9}[edge], abs=0.06)
    assert centre.x / sample.page.width == pytest.approx(
        {"inner": 0.12, "centre": 0.5, "outer": 0.88}[side], abs=0.08
    )


@pytest.mark.parametrize("border", get_args(Border))
def test_a_frame_is_a_ring_round_the_text(border):
    [sample] = pages(1, {"genre": "book", "frame": True, "border": border})
    [frame] = regions([sample], "frame")
    assert all(
        shapely.Polygon(frame.holes[0]).contains(shapely.Polygon(line.polygon)) for line in sample.page.lines
    )
    assert unlabelled_ink(sample) <= 2
    assert (sample.image.min(2)[sample.mask == 2] < 160).mean() > 0.1


def test_lines_can_touch():
    [tight], [open_] = (
        pages(1, {"genre": "book", "type.line_distance": distance}) for distance in (0.88, 1.5)
    )

    def touching(sample):
        outlines = [shapely.Polygon(line.polygon) for line in sample.page.lines if line.label == "paragraph"]
        return sum(a.intersects(b) for a, b in combinations(outlines, 2))

    assert touching(tight) > 10
    assert touching(open_) == 0


@pytest.mark.slow
@pytest.mark.parametrize("technique", ["woodcut", "engraving", "binarised", "halftone"])
def test_blank_sky_is_not_labelled_picture(tmp_path, technique):
    land = np.full((400, 400, 3), (235, 242, 255), np.uint8)
    land[240:] = np.random.default_rng(0).integers(0, 90, (160, 400, 1))
    Image.fromarray(land).save(tmp_path / "land.png")
    settings = {
        "genre": "plate",
        "pictures": 1,
        "picture.border": "none",
        "picture.technique": technique,
        "frame": False,
    }
    for sample in pages(2, settings, pictures=tmp_path):
        near_ink = cv2.dilate((sample.image.min(2) < 200).astype(np.uint8), np.ones((13, 13), np.uint8))
        assert (sample.mask == 1).any()
        assert near_ink[sample.mask == 1].mean() > 0.99
        assert unlabelled_ink(sample) <= 2


def test_text_runs_round_a_picture():
    settings = {"genre": "book", "columns": 1, "pictures": 1, "picture.run_around": True, "type.size": 1.6}
    for sample in pages(3, settings | {"picture.border": "box"}):
        picture = shape(regions([sample], "picture")[0])
        _, top, _, bottom = picture.bounds
        assert sum(top < line.baseline[0][1] < bottom for line in sample.page.lines) >= 3
        assert not any(shape(block).intersects(picture) for block in regions([sample], "paragraph"))


@pytest.mark.parametrize("kind", ["plain", "decorated", "woodcut"])
def test_an_initial_takes_the_first_letter_and_is_read_first(tmp_path, kind):
    words = ["Berg", "Dorf", "Haus", "Land", "Wald"]
    (tmp_path / "corpus.txt").write_text(" ".join(words))
    settings = {"genre": "chapter", "initial": kind, "columns": 1, "pictures": 0, "type.emphasis": 0}
    for sample in pages(2, settings, text=tmp_path):
        labels = [region.label for region in sample.page.regions]
        initial, paragraph = sample.page.regions[labels.index("initial") :][:2]
        [letter] = initial.lines
        first_line = paragraph.lines[0]
        assert paragraph.label == "paragraph"
        assert len(letter.text) == 1 and letter.text + first_line.words[0].text in words
        assert first_line.baseline[0][0] > shape(initial).bounds[2] - 2
        assert f"\n{letter.text}{first_line.text}\n" in text_of(sample.page)
        inside = np.zeros_like(sample.mask)
        fill(inside, initial.polygon, 1)
        assert not sample.mask[inside == 1].any()  # its line is no baseline


@pytest.mark.parametrize("skew", [0, 2])
def test_a_table_keeps_all_its_cells(skew):
    tables = regions(pages(5, {"genre": "table", "type.skew": skew, "type.size": 2}, 700), "table")
    for table in tables:
        boxes = [shapely.Polygon(cell.polygon) for cell in table.cells]
        assert_cells_make_a_grid(table)
        together = shapely.union_all([box.buffer(0.05) for box in boxes])
        assert together.area == pytest.approx(together.convex_hull.area, rel=0.001)  # no gaps or steps
        assert together.bounds == pytest.approx(shape(table).bounds, abs=3)
        for line in table.lines:
            assert line.cell >= 0
            assert boxes[line.cell].contains(shapely.Polygon(line.polygon).centroid)
    filled = [(cell.row, bool(t.lines_in(place))) for t in tables for place, cell in enumerate(t.cells)]
    assert (0, True) in filled  # the head
    assert any(row and not has_text for row, has_text in filled)


def test_a_caption_names_its_picture():
    settings = {"genre": "plate", "pictures": 4, "picture.caption": True, "type.size": 1.6}
    for sample in pages(2, settings | {"picture.border": "box"}, 500):
        by_id = {region.id: region for region in sample.page.regions}
        captions = regions([sample], "caption")
        assert len({caption.parent for caption in captions}) == 4
        for caption in captions:
            middle = shape(caption).centroid
            above = [one for one in regions([sample], "picture") if shape(one).centroid.y < middle.y]
            nearest = min(above, key=lambda one: shape(one).distance(middle))
            assert by_id[caption.parent] is nearest


@pytest.mark.slow
def test_some_adverts_are_turned():
    baselines = [
        line.baseline for sample in pages(12, {"genre": "adverts"}, 400) for line in sample.page.lines
    ]
    upright = [abs(b[-1][0] - b[0][0]) > abs(b[-1][1] - b[0][1]) for b in baselines]
    assert 0.7 < np.mean(upright) < 1


@pytest.mark.slow
def test_a_finer_scan_shows_the_same_pictures_and_ornaments():
    settings = {"genre": "chapter", "pictures": 1, "headpiece": True, "initial": "woodcut"}
    for coarse, fine in zip(pages(2, settings, "1000x1500"), pages(2, settings, "2000x3000"), strict=True):
        a, b = (cv2.resize(s.image, (50, 75), interpolation=cv2.INTER_AREA).ravel() for s in (coarse, fine))
        assert np.corrcoef(a, b)[0, 1] > 0.97


def test_a_corpus_keeps_its_own_spelling(tmp_path):
    words = ["lessons", "insist", "Wassersuppe", "is"]
    (tmp_path / "corpus.txt").write_text(" ".join(words))
    settings = {
        "genre": "book",
        "type.script": "fraktur",
        "type.long_s": True,
        "initial": "none",
        "page_number": False,
    }
    for line in pages(1, settings, text=tmp_path / "corpus.txt")[0].page.lines:
        assert all(any(word.text.rstrip("-⸗") in own for own in words) for word in line.words)


def test_roman_numerals():
    assert [roman(n) for n in (4, 9, 14, 1930)] == ["iv", "ix", "xiv", "mcmxxx"]


@pytest.mark.parametrize(("name", "capitals"), [("fraktur-book", False), ("antiqua-book", True)])
def test_a_users_blackletter_gets_no_headings_in_capitals(tmp_path, name, capitals):
    shutil.copy(next(f for f in bundled_fonts().text if f.name == name).regular.path, tmp_path / "own.ttf")
    generator = docsynth.Generator("historical", settings={"genre": "title"}, fonts=tmp_path)
    blocks = [block for index in range(4) for block in generator.lay_out(generator.decide(index)).blocks]
    headings = [line.text for block in blocks if block.label == "heading" for line in block.lines]
    assert any(text.isupper() for text in headings if len(text) > 5) == capitals


def test_blackletter_is_known_by_its_shapes():
    def taken_for_blackletter(groups):
        faces = [family.regular for family in bundled_fonts().text if family.group in groups]
        return [is_blackletter(face_at(face.path, 0, "a user's")) for face in faces]

    assert all(taken_for_blackletter({"fraktur", "schwabacher"}))
    assert np.mean(taken_for_blackletter({"textura", "rotunda"})) > 0.7  # some have nearly roman capitals
    assert not any(taken_for_blackletter({"antiqua", "didone", "serif", "sans"}))


def test_an_edited_layout_can_be_rendered():
    generator = docsynth.Generator("historical", settings=CLEAN | {"genre": "book"})
    decision = generator.decide(0)
    layout = generator.lay_out(decision)
    kept = [block for block in layout.blocks if block.label == "paragraph"][:1]
    page = generator.render(replace(layout, blocks=kept, ink=[]), decision).page
    assert [line.text for line in page.lines] == [line.text for line in kept[0].lines]


def test_pictures_show_on_a_background_that_is_nearly_black(tmp_path):
    Image.new("RGB", (300, 400), (12, 10, 8)).save(tmp_path / "night.png")
    settings = {"genre": "plate", "pictures": 1, "effects.backgrounds.chance": 1}
    [sample] = pages(1, settings, backgrounds=tmp_path)
    darkest, lightest = np.percentile(sample.image.mean(2)[sample.mask == 1], [2, 98])
    assert lightest - darkest > 64


@pytest.mark.slow
def test_the_papers_profile_has_only_the_papers_regions_and_effects():
    generator = docsynth.Generator("historical-paper")
    decisions = [generator.decide(index) for index in range(60)]
    layouts = [generator.lay_out(decision) for decision in decisions]
    labels = Counter(label for layout in layouts for label in {block.label for block in layout.blocks})
    text = {"paragraph", "heading", "running-title", "page-number", "footnote"}
    assert set(labels) - {"ornament"} == text | {"frame", "picture", "rule"}
    assert labels["ornament"] <= 6  # a divider over a heading may be of printers' flowers
    assert min(labels["frame"], labels["picture"]) >= 20
    effects = {name for decision in decisions for name in decision.effects}
    assert effects == {"backgrounds", "tone", "fibres", "fading", "curl", "jpeg"}


def test_the_papers_baselines_are_ten_pixels_thick():
    generator = docsynth.Generator("historical-paper")
    baseline = generator.profile.scheme.layer().classes.index("baseline")
    for sample in generator[:3]:
        assert max(sample.mask.shape) == 1024
        length = sum(shapely.LineString(line.baseline).length for line in sample.page.lines)
        assert (sample.mask == baseline).sum() / length == pytest.approx(10, abs=0.3)
