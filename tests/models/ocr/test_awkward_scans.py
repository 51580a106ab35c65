"""Pages as scanners deliver them, from the image to the words, with the bundled model."""

import cv2
import numpy as np
import pytest
import shapely
from PIL import Image, ImageOps

from docsynth.formats.text import text_of
from docsynth.geometry import Box

pytestmark = pytest.mark.slow
SHORT = {"margins.top": 30, "margins.bottom": 35}


def turned(degrees):
    return lambda image: image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")


@pytest.mark.parametrize(
    "pose", [turned(90), turned(-12), ImageOps.invert], ids=["sideways", "skewed", "negative"]
)
def test_a_page_is_read_in_any_pose_and_in_its_own_coordinates(pose, reader, printed, word_f1):
    sample = printed(SHORT)
    image = pose(Image.fromarray(sample.image))
    page = reader.read(image)
    assert word_f1(text_of(sample.page), text_of(page)) > 0.85
    assert text_of(page).split()[1] == text_of(sample.page).split()[1]
    grey = np.asarray(image.convert("L"), float)
    ys, xs = np.nonzero(np.abs(grey - np.median(grey)) > 100)
    lines = shapely.union_all([shapely.Polygon(line.polygon) for line in page.lines])
    assert shapely.contains_xy(lines, xs, ys).mean() > 0.9


def test_an_initial_is_found_and_begins_its_word(reader, printed):
    sample = printed({"genre": "chapter", "initial": "plain", "headpiece": False, "margins.bottom": 35})
    [initial, *_] = (region for region in sample.page.regions if region.label == "initial")
    paragraph = sample.page.regions[sample.page.regions.index(initial) + 1]
    starts = [row.split()[0] for row in text_of(reader.read(sample.image)).splitlines() if row]
    assert initial.lines[0].text + paragraph.lines[0].words[0].text in starts
    assert paragraph.lines[1].words[0].text in starts


def test_an_image_of_one_word_is_read(reader, printed):
    sample = printed()
    word = max(sample.page.lines[2].words, key=lambda word: len(word.text))
    cut = sample.image[Box.around(word.polygon).inset(-2).window(sample.page.width, sample.page.height)]
    assert (
        text_of(reader.read(cv2.copyMakeBorder(cut, 8, 8, 8, 8, cv2.BORDER_REPLICATE))).strip("[]\n")
        == word.text
    )


def test_hebrew_columns_go_from_right_to_left(reader, printed):
    sample = printed(SHORT | {"language": "hebrew", "columns": 2})
    first, *_, last = reader.segmenter.segment(sample.image).lines
    assert last.baseline[-1][0] < sample.page.width / 2 < first.baseline[0][0]


def test_a_faint_carbon_copy_is_found(reader, printed):
    sample = printed(SHORT)
    carbon = cv2.GaussianBlur((185 + sample.image * (45 / 255)).astype(np.uint8), (0, 0), 1)
    assert len(reader.segmenter.segment(carbon).lines) == pytest.approx(len(sample.page.lines), abs=1)


_JOINED = pytest.mark.xfail(reason="the model joins some of them to the line beside them", strict=True)


@pytest.mark.parametrize("as_own_lines", [False, pytest.param(True, marks=_JOINED)])
def test_side_notes_at_a_cropped_edge_are_found(as_own_lines, reader, printed):
    sample = printed({"marginal_notes": True, "recto": True, "type.size": 2.4}, index=2)
    notes = [line for r in sample.page.regions if r.label == "marginal-note" for line in r.lines]
    extent = Box.around(point for line in notes for point in line.polygon)
    found = reader.segmenter.segment(sample.image[:, : round(extent.right) - 2])
    assert sum(line.baseline[-1][0] > extent.left + 10 for line in found.lines) >= 0.8 * len(notes) > 2
    if as_own_lines:
        assert sum(line.baseline[0][0] > extent.left - 10 for line in found.lines) >= 0.8 * len(notes)
