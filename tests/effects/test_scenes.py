"""Scenes keep the labels on the ink, and label nothing that is cropped or hidden."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
import shapely
from PIL import Image

import docsynth
from docsynth.effects import EFFECTS
from docsynth.export.covering import covered
from docsynth.formats import FORMATS
from docsynth.formats.common.renaming import Renaming
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.layout.elements import Layout, Style
from docsynth.masks import draw_mask
from docsynth.page import Line, Page, Region, Word
from docsynth.render.hiding import visible_part
from docsynth.render.paint import to_grey
from docsynth.render.pipeline import render

EVERY = docsynth.Generator("slides", settings={f"effects.{name}.chance": 1 for name in EFFECTS})
SIZE = 480, 300
BARE_CAMERA = {"speaker": "none", "audience": 0, "second_screen": False, "framing": "whole"}


@cache
def slide(paper=(255, 255, 255), words="Every word of this line is ink " * 7):
    layout = Layout(160, 100, paper=paper)
    style = Style(EVERY.assets.fonts.pick(docsynth.randomness.stream(1), "office").bold, 9)
    if words:
        docsynth.add_text(layout, "paragraph", words, style, layout.box.inset(5))
    return layout


def filmed(name, seed, layout=None, **settings):
    effect = replace(EVERY.decide(seed).effects[name], **settings)
    return render(layout or slide(), SIZE, {name: effect}, EVERY.assets, (seed,), ink_mask=True)


def inside(polygons):
    mask = np.zeros(SIZE[::-1], np.uint8)
    for polygon in polygons:
        docsynth.masks.fill(mask, polygon, 1)
    return mask


SHOTS = [
    *(
        ("camera", {"framing": framing, "speaker": "before", "share": 0.5})
        for framing in ("whole", "cropped")
    ),
    ("camera", {"framing": "straightened", "speaker": "before", "glare": True, "wash": 1, "exposure": 1.5}),
    ("recorder", {"inset": True, "captions": True, "controls": True, "pen": False}),
    ("handout", {"slides": 4, "notes": "none"}),
]


@pytest.mark.parametrize("name, settings", SHOTS)
@pytest.mark.parametrize("seed", range(4))
def test_lines_lie_on_the_ink_that_can_be_seen(name, settings, seed):
    made = filmed(name, seed, **settings)
    lines = inside(line.polygon for line in made.page.lines)
    assert cv2.dilate(lines, np.ones((3, 3), np.uint8))[made.ink > 0].mean() > 0.97
    tones = to_grey(made.pixels)
    for line in made.page.lines:
        within = inside([line.polygon]) > 0
        if within.sum() > 150:
            assert made.ink[within].mean() > 0.1
            assert np.median(tones[within & (made.ink == 0)]) - np.median(tones[within & (made.ink > 0)]) > 20


@pytest.mark.parametrize("name, settings", SHOTS[:4])
def test_no_line_is_labelled_where_the_slide_does_not_show(name, settings):
    """Where the slide shows, the frame changes with its colour."""
    hidden = 0
    for seed in range(12 if name == "recorder" else 4):  # an inset seldom lies on the text
        white, grey = (filmed(name, seed, slide(paper), **settings) for paper in ((255,) * 3, (150,) * 3))
        same = (white.pixels == grey.pixels).all(2) & (inside([white.page.regions[0].polygon]) > 0)
        things = cv2.morphologyEx(same.view(np.uint8), cv2.MORPH_OPEN, np.ones((15, 15), np.uint8))
        hidden += things.sum()
        assert (things & inside(line.polygon for line in white.page.lines)).sum() < 20
    assert hidden > 2000


@pytest.mark.parametrize("seed", range(6))
def test_the_slide_has_its_four_corners_clockwise_from_the_top_left(seed):
    light, dark = (
        filmed("camera", seed, slide(paper, ""), **BARE_CAMERA) for paper in ((255,) * 3, (0,) * 3)
    )
    [region] = light.page.regions
    (left, top), (right, _), (_, bottom), _ = region.polygon
    assert region.label == "slide" and left < right and top < bottom
    changed = (light.pixels != dark.pixels).any(2)
    outlined = inside([region.polygon]) > 0
    assert (changed & ~outlined).sum() < 0.02 * outlined.sum()
    assert (changed & outlined).sum() > 0.9 * outlined.sum()


@pytest.mark.parametrize("framing", ["speaker", "audience", "room"])
def test_a_shot_without_a_slide_has_no_labels(framing):
    made = filmed("camera", 0, framing=framing, second_screen=True)
    assert made.pixels.std() > 5
    assert not made.page.regions and not made.ink.any()
    assert draw_mask(made.page, "slides-layout", "scene").all()


@pytest.mark.parametrize("count", [1, 2, 3, 4, 6, 9])
def test_a_handout_is_read_slide_by_slide(count):
    regions = filmed("handout", count, slides=count).page.regions
    assert [region.label for region in regions] == ["slide", "paragraph"] * count
    assert len({region.id for region in regions}) == len(regions)
    for frame, text in zip(regions[::2], regions[1::2], strict=True):
        assert shapely.Polygon(frame.polygon).contains(shapely.Polygon(text.polygon))
    starts = [region.polygon[0][::-1] for region in regions[::2]]
    assert starts == sorted(starts)


def three_words(left):
    boxes = [Box.at(left + 50 * place, 20, 40, 10) for place in range(3)]
    words = [Word(text, corners(box)) for text, box in zip(("one", "two", "six"), boxes, strict=True)]
    outline = corners(Box.union(boxes))
    line = Line("text", "one two six", outline, [[left, 28], [left + 140, 28]], words)
    return Page(200, 50, [Region("paragraph", outline, [line])])


@pytest.mark.parametrize(
    "left, hidden, expected",
    [
        (10, (0, 0), [("one two six", 10, 150)]),
        (10, (55, 105), [("one", 10, 55), ("six", 105, 150)]),
        (10, (80, 200), [("", 10, 80)]),  # a word is cut
        (10, (78, 82), [("", 10, 150)]),  # a pointer divides no line
        (10, (0, 200), []),
        (-45, (0, 0), [("two six", 0, 95)]),
    ],
)
def test_a_line_is_cut_back_to_what_is_seen(left, hidden, expected):
    cover = np.zeros((50, 200), np.uint8)
    cover[:, slice(*hidden)] = 255
    page = visible_part(three_words(left), cover)
    spans = [(line.text, *(round(x) for x in Box.around(line.polygon)[::2])) for line in page.lines]
    assert spans == expected
    assert len(page.regions) == bool(expected)


def test_the_profile_mixes_all_sorts_of_frame():
    def sort_of(effects):
        return (
            effects["camera"].framing
            if "camera" in effects
            else "handout"
            if "handout" in effects
            else "screen"
        )

    generator = docsynth.Generator("lecture")
    shares = Counter(sort_of(generator.decide(index).effects) for index in range(1000))
    assert 40 < shares["speaker"] + shares["audience"] + shares["room"] < 85
    assert 45 < shares["handout"] < 95
    assert 115 < shares["straightened"] < 185
    assert 200 < shares["screen"] < 300


def test_exports_keep_the_slide_and_the_empty_frame(tmp_path):
    framings = {"effects.camera.framing": ["whole", "room"], "effects.camera.chance": 1}
    generator = docsynth.Generator("slides", size=320, settings=framings)
    docsynth.generate(generator, tmp_path / "data", 6, workers=1)
    slides = [
        [one.polygon for one in sample.page.regions if one.label == "slide"] for sample in generator[:6]
    ]
    assert {len(found) for found in slides} == {0, 1}

    for level, count in ((None, 0), ("regions", sum(map(len, slides)))):
        docsynth.export_pages(tmp_path / "data", tmp_path / str(level), "coco", level=level, workers=1)
        coco = json.loads(next((tmp_path / str(level)).rglob("*.json")).read_text())
        names = {category["id"]: category["name"] for category in coco["categories"]}
        assert len(coco["images"]) == 6
        assert [names[item["category_id"]] for item in coco["annotations"]].count("slide") == count

    docsynth.export_pages(tmp_path / "data", tmp_path / "crops", "crops", classes=["slide"], workers=1)
    crops = sorted(path for path in (tmp_path / "crops").rglob("*") if path.suffix in (".png", ".jpg"))
    for path, [outline] in zip(crops, filter(None, slides), strict=True):
        top, _, bottom, _ = np.hypot(*(np.roll(outline, -1, 0) - outline).T)
        assert Image.open(path).width == pytest.approx((top + bottom) / 2, abs=1)


def test_a_slide_does_not_uncover_the_ignored_areas_on_it():
    regions = [Region("slide", corners(Box(0, 0, 40, 40))), Region("ignore", corners(Box(10, 10, 20, 20)))]
    image = covered(np.zeros((40, 40, 3), np.uint8), Page(40, 40, regions), "regions")
    assert image.any(2).sum() == 100


def test_a_slide_in_a_coco_file_is_no_line(tmp_path):
    coco = {
        "images": [{"id": 1, "file_name": "a.png", "width": 40, "height": 40}],
        "categories": [{"id": 1, "name": "slide"}],
        "annotations": [{"id": 1, "image_id": 1, "category_id": 1, "bbox": [2, 2, 30, 20]}],
    }
    (tmp_path / "a.json").write_text(json.dumps(coco))
    [found] = FORMATS["coco"].read(tmp_path / "a.json", Renaming({}))
    assert [(region.label, region.lines) for region in found.labels.regions] == [("slide", [])]
