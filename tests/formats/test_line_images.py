import os
import shutil
import subprocess
from dataclasses import replace
from difflib import SequenceMatcher

import cv2
import numpy as np
import pytest
from PIL import Image

import docsynth
from docsynth import Line, Word
from docsynth.export.writing import export_pages
from docsynth.formats.line_images import straighten
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners

needs_tesseract = pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("CI"), reason="tesseract is not installed"
)


def marks(pixels):
    """The centres of the dark blobs, from left to right."""
    centres = cv2.connectedComponentsWithStats((pixels < 128).astype(np.uint8))[3][1:] + 0.5
    return centres[centres[:, 0].argsort()]


@pytest.mark.parametrize("degrees", [0, 7, 90, 180])
@pytest.mark.parametrize(("paper", "ink"), [(235, 20), (30, 220)])
@pytest.mark.parametrize("height", [16, 64])
def test_a_curved_line_comes_out_straight_and_maps_back(degrees, paper, ink, height):
    turn = cv2.getRotationMatrix2D((300, 300), degrees, 1)

    def curve(rise, xs=range(100, 501, 20)):
        return [(turn @ (x, 300 + 12 * np.sin(x / 90) - rise, 1)).tolist() for x in xs]

    image, dots = np.full((600, 600, 3), paper, np.uint8), np.array(curve(8, range(120, 500, 40)))
    for centre in np.rint((dots - 0.5) * 16).astype(int).tolist():
        cv2.circle(image, centre, 5 * 16, (ink,) * 3, -1, cv2.LINE_AA, 4)
    cut = straighten(image, Line("text", "", curve(22) + curve(-8)[::-1], curve(0), x_height=16), height)
    found = marks(cut.pixels)
    assert cut.pixels.shape[0] == height and np.ptp(found[:, 1]) < 0.07 * height
    assert np.abs(cut.to_page(found) - dots).max() < 1.5


def test_the_neighbours_strokes_are_wiped_and_own_accents_kept():
    image = np.full((140, 300), 240, np.uint8)
    image[64:80, 40:46] = image[56:60, 40:46] = image[52:90, 200:206] = 0  # a dotted letter and a tall one
    image[30:58, 100:106] = image[84:115, 150:156] = 0  # a descender from above and an ascender from below
    line = Line("text", "", corners(Box(40, 52, 206, 90)), [[40, 80], [206, 80]], x_height=16)
    for known in (line, replace(line, baseline=[], x_height=0), replace(line, polygon=[])):
        cut = straighten(image, known)
        assert sorted(round(x) for x, _ in cut.to_page(marks(cut.pixels))) == pytest.approx(
            [43, 43, 203], abs=1
        )


def test_a_mark_that_touches_the_line_above_is_kept_and_other_words_stay_clean():
    image = np.full((140, 300), 240, np.uint8)
    image[64:80, 40:52] = image[53:60, 42:50] = image[52:90, 200:206] = image[64:80, 150:162] = 0
    image[20:54, 44:48] = image[20:58, 154:158] = 0  # descenders, the first of which ends on the mark
    words = [Word("uͤ", corners(Box(40, 53, 52, 80))), Word("ab", corners(Box(150, 52, 206, 90)))]
    line = Line("text", "uͤ ab", corners(Box(40, 52, 206, 90)), [[40, 80], [206, 80]], words, x_height=16)
    cut = straighten(image, line)
    assert [(round(x / 10), y < 62) for x, y in sorted(cut.to_page(marks(cut.pixels)), key=sum)] == [
        (5, True),
        (5, False),
        (16, False),
        (20, False),
    ]


def test_marks_above_a_tight_outline_are_kept_but_not_those_of_the_line_above():
    image = np.full((140, 300), 240, np.uint8)
    image[64:80, 40:52] = image[64:80, 190:202] = image[54:60, 43:49] = 0
    image[30:50, 190:202] = image[52:56, 193:199] = 0  # a letter above, with a dot under it
    line = Line("text", "ȧ a", corners(Box(38, 62, 204, 82)), [[38, 80], [204, 80]], x_height=16)
    cut = straighten(image, line)
    found = sorted(cut.to_page(marks(cut.pixels)), key=sum)
    assert np.abs(np.subtract(found, [[46, 57], [46, 72], [196, 72]])).max() < 1


@pytest.mark.parametrize(
    "line",
    [
        Line("text", "a", []),
        Line("text", "a", [[5, 5]] * 4),
        Line("text", "a", [], [[5, 5], [20, 5]]),
        Line("text", "a", corners(Box(100, 100, 150, 120))),
        Line("text", "a", corners(Box(0, 0, 1e9, 20))),
        Line("text", "a", corners(Box(0, 0, 40, 20)), [[0, 15], [1e9, 15]]),
    ],
)
def test_a_line_without_a_place_has_no_image(line):
    assert straighten(np.zeros((50, 50), np.uint8), line) is None


@pytest.mark.slow
@needs_tesseract
@pytest.mark.parametrize(
    ("profile", "settings", "language"), [("slides", {}, "eng"), ("historical", {"genre": "book"}, "Fraktur")]
)
def test_tesseract_reads_the_line_images(profile, settings, language, tmp_path):
    docsynth.generate(docsynth.Generator(profile, seed=5, settings=settings), tmp_path / "data", 4, workers=1)
    done = export_pages(tmp_path / "data", tmp_path / "out", "lines", height=40)
    images = sorted((tmp_path / "out").glob("*.png"))
    assert (
        len(images)
        == done.lines
        == sum(len(sample.page.lines) for sample in docsynth.open(tmp_path / "data"))
    )
    images = images[:: len(images) // 16]
    (tmp_path / "list.txt").write_text("\n".join(map(str, images)))
    command = ["tesseract", tmp_path / "list.txt", "-", "--psm", "13", "-l", language]
    read = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"}
    )
    right = total = 0
    for image, found in zip(images, read.stdout.decode().split("\f"), strict=False):
        [text] = image.with_suffix(".gt.txt").read_text("utf-8").splitlines()
        assert Image.open(image).height == 40
        right += SequenceMatcher(None, text, found.strip(), autojunk=False).ratio() * len(text)
        total += len(text)
    print(right / total)
    assert right / total > 0.85
