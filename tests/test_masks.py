"""Masks are drawn from the annotation alone."""

import cv2
import numpy as np
import pytest

import docsynth
from docsynth import Line, Page, Region, draw_mask
from docsynth.geometry import Box


def outline(*edges):
    return [list(corner) for corner in Box(*edges).corners]


def page_of(*lines, regions=()):
    return Page(300, 120, [*regions, Region("paragraph", outline(0, 0, 300, 120), list(lines))])


@pytest.mark.parametrize("label, class_id", [("text", 1), ("title", 2), ("bullet", 3)])
def test_a_core_gives_up_16_percent_of_the_height_on_each_side(label, class_id):
    expected = np.zeros((120, 300), np.uint8)
    expected[30:55, 20:220] = 4
    expected[34:51, 24:216] = class_id
    assert np.array_equal(draw_mask(page_of(Line(label, "", outline(20, 30, 220, 55)))), expected)


def test_touching_lines_have_separate_cores_and_a_lone_digit_keeps_one():
    boxes = [(10, 10, 90, 30), (10, 30, 90, 50), (100, 10, 103, 30)]
    mask = draw_mask(page_of(*(Line("text", "", outline(*box)) for box in boxes)))
    assert cv2.connectedComponents(np.uint8(mask == 1))[0] - 1 == 3


def test_a_line_wins_over_an_ignored_area():
    ignored = Region("ignore", outline(0, 0, 100, 100))
    mask = draw_mask(page_of(Line("text", "", outline(20, 30, 220, 55)), regions=[ignored]))
    assert (mask[5, 5], mask[31, 50], mask[42, 50], mask[110, 5]) == (255, 4, 1, 0)


def test_a_frame_is_a_ring_and_a_baseline_wins_over_a_picture():
    frame = Region("frame", outline(5, 5, 295, 115), holes=[outline(10, 10, 290, 110)])
    line = Line("text", "", outline(20, 30, 220, 55), baseline=[[20, 50], [220, 50]])
    mask = draw_mask(page_of(line, regions=[frame, Region("picture", outline(30, 20, 90, 90))]), "historical")
    assert (mask[7, 7], mask[15, 15], mask[25, 50], mask[50, 50]) == (2, 0, 1, 3)


def test_a_sample_stores_the_mask_of_its_annotation():
    files = docsynth.Generator(settings={"layout": "content", "content": "list"})[0].files()
    stored = cv2.imdecode(np.frombuffer(files["mask.png"], np.uint8), cv2.IMREAD_UNCHANGED)
    assert np.array_equal(stored, draw_mask(Page.from_json(files["json"])))
    assert {0, 2, 3, 4} <= set(np.unique(stored))


def test_a_slanting_frame_that_lies_off_the_page_draws_nothing():
    frame = Region(
        "frame", [[300, 0], [400, 5], [395, 90], [295, 85]], holes=[[[320, 20], [380, 25], [350, 60]]]
    )
    assert not draw_mask(Page(100, 100, [frame]), "historical").any()


@pytest.mark.parametrize("names", [("a", "b", "b"), ("a", "a"), ("a", "mask"), ("a", "ink")])
def test_layers_that_would_share_a_file_are_refused(names):
    layers = [{"name": name, "classes": ["background"], "paint": []} for name in names]
    with pytest.raises(docsynth.DocsynthError, match=rf"KEY\.{names[-1]}\.png is taken"):
        docsynth.Generator(settings={"masks.scheme": layers, "masks.ink": True})


def test_a_layer_may_be_named_ink_where_there_is_no_ink_mask(tmp_path):
    paint = [{"class": "text", "part": "line"}]
    layers = [{"name": name, "classes": ["background", "text"], "paint": paint} for name in ("a", "ink")]
    generator = docsynth.Generator(size=200, settings={"masks.scheme": layers, "layout": "content"})
    docsynth.generate(generator, tmp_path, count=1, workers=1)
    [sample] = docsynth.open(tmp_path)
    assert sample.mask.any() and np.array_equal(sample.layer("ink"), sample.mask)


@pytest.mark.parametrize("point", ["[NaN,0.5]", "[1e999,0.5]", "[0.5]", "[0.5,0.5,0.5]"])
def test_a_point_that_could_not_be_drawn_is_named_when_it_is_read(point):
    text = page_of(Line("text", "", outline(0.5, 0.5, 9, 9))).to_json().decode().replace("[0.5,0.5]", point)
    with pytest.raises(docsynth.DocsynthError, match=r"regions\.0\.lines\.0\.polygon\.0"):
        Page.from_json(text)
