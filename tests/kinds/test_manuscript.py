"""Written and typed pages, judged by their ink on clean paper."""

import math
import shutil
from typing import get_args

import numpy as np
import pytest
import shapely
from PIL import Image

import docsynth
from docsynth.assets.fonts.families import bundled_fonts
from docsynth.effects import EFFECTS
from docsynth.geometry import Box
from docsynth.kinds.handwriting.notes import room_of
from docsynth.kinds.manuscript.decisions import Genre
from docsynth.masks import fill

CLEAN = {f"effects.{name}.chance": 0 for name in EFFECTS} | {"double_page": False}
UNCORRECTED = {f"document.{key}": 0 for key in ("deletions", "insertions", "underlining", "cancelled")}
NO_ADDITIONS = {"additions": {"folio": False, "shelf_mark": False, "notes": 0}}
BODY_ONLY = NO_ADDITIONS | {"running_title": False, "page_number": False, "marginal_notes": False}
PROSE = {"genre": "draft", "document.part": "middle", "paragraph.headings": 0, "language": "english"}


def generator(settings, size=1000, **options):
    return docsynth.Generator("manuscript", size=size, settings=CLEAN | settings, **options)


def layouts(count, settings):
    pages = generator(settings)
    return [pages.lay_out(pages.decide(index)) for index in range(count)]


def lines_of(layout, label=None):
    lines = [line for block in layout.blocks for line in block.lines if line.label]
    return [line for line in lines if label in (None, line.label)]


def band(line):
    """The strip of a line's small letters."""
    return shapely.LineString(line.baseline).buffer(-line.x_height, single_sided=True).buffer(0)


def illegible(page):
    """Pairs of lines of which one covers much of the other's small letters."""
    lines = [line for line in page.lines if line.label != "initial"]
    bands = np.array([band(line) for line in lines], object)
    return [
        (lines[a].text, lines[b].text)
        for a, b in shapely.STRtree(bands).query(bands, "intersects").T
        if a < b and bands[a].intersection(bands[b]).area > 0.3 * min(bands[a].area, bands[b].area)
    ]


def angle(line):
    (left, top), *_, (right, bottom) = line.baseline
    return math.degrees(math.atan2(bottom - top, right - left))


@pytest.mark.slow
@pytest.mark.parametrize("genre", [genre for genre in get_args(Genre) if genre != "blank"])
def test_every_word_has_ink_and_lines_keep_apart(genre):
    for sample in generator({"genre": genre})[:3]:
        grey = sample.image.min(2).astype(int)
        assert sample.page.lines
        assert illegible(sample.page) == []
        for word in (word for line in sample.page.lines for word in line.words):
            if len(word.text) > 1:
                assert np.ptp(grey[Box.around(word.polygon).window(*grey.shape[::-1])]) > 15, word.text


@pytest.mark.slow
def test_lines_stay_on_the_sheet():
    """The renderer drops those that do not, and so would leave holes in the text."""
    pages = layouts(50, {})
    outside = [
        line.text
        for page in pages
        for line in lines_of(page)
        if Box.union([room_of(line), page.box]) != page.box
    ]
    assert outside == []


@pytest.mark.slow
@pytest.mark.parametrize("script", ["cursive", "typewriter"])
def test_all_the_ink_of_plain_writing_is_in_its_lines(script):
    plain = PROSE | UNCORRECTED | NO_ADDITIONS | {"document.fillers": False, "writing.faint": False}
    for sample in generator(plain | {"writing.script": script})[:2]:
        labelled = np.zeros(sample.mask.shape, np.uint8)
        for line in sample.page.lines:
            fill(labelled, line.polygon, 1)
            assert line.handwritten == (script == "cursive")
        ink = sample.image.min(2) < 160
        assert (ink & (labelled == 0)).sum() < 0.01 * ink.sum()


def test_the_profile_says_how_many_lines_there_are_and_how_they_slope():
    even = PROSE | UNCORRECTED | BODY_ONLY | {"paragraph.spacing": 0, "catchword": False}
    writing = {"script": "cursive", "lines": 20, "slope": -4, "fan": 0, "drift": 0}
    page = generator(even | {"writing": writing}, size=700)[0].page
    assert 17 <= len(page.lines) <= 20
    assert np.median([angle(line) for line in page.lines]) == pytest.approx(-4, abs=0.7)


def test_a_free_hand_has_uneven_gaps_and_margins():
    free = {"writing": {"script": "cursive", "lines": 25, "care": 0, "drift": 1}, "paragraph.indent": 0}
    [page] = layouts(1, PROSE | UNCORRECTED | free | {"document.pauses": 0})
    lines = lines_of(page, "paragraph")
    gaps = [run.gap for line in lines for run in line.runs if run.gap]
    assert max(gaps) > 3 * min(gaps)
    assert np.ptp([line.left for line in lines]) > 1


def test_an_insertion_is_a_line_of_its_paragraph_between_two_others():
    typed = {"writing.script": "typewriter", "writing.lines": 24, "document.insertions": 1}
    page = generator(PROSE | typed, size=700)[0].page
    insertions = []
    for region in page.regions:
        for above, line, below in zip(region.lines, region.lines[1:], region.lines[2:], strict=False):
            if line.label == "interlinear":
                assert region.label == above.label == below.label == "paragraph"
                assert above.baseline[0][1] < line.baseline[0][1] < below.baseline[0][1]
                insertions.append(line)
    assert len(insertions) > 5
    assert any(line.handwritten for line in insertions)


def test_archives_add_numbers_and_turned_notes_that_touch_no_text():
    additions = {"folio": True, "second_folio": True, "shelf_mark": True, "notes": 4}
    margins = {"inner": 25, "outer": 10, "top": 12, "bottom": 10}
    pages = layouts(8, PROSE | BODY_ONLY | {"additions": additions, "margins": margins})
    for page in pages:
        text = [room_of(line) for line in lines_of(page, "paragraph")]
        added = lines_of(page, "page-number") + lines_of(page, "marginal-note")
        assert len(lines_of(page, "page-number")) == 2
        assert not any(room_of(line).overlaps(box) for line in added for box in text)
    angles = [abs(line.angle) for page in pages for line in lines_of(page, "marginal-note")]
    assert any(angle > 80 for angle in angles)
    assert any(20 < angle < 60 for angle in angles)


def test_a_typed_letter_is_signed_by_hand():
    letter = {"genre": "letter", "writing.script": "typewriter", "document.part": "whole"}
    for sample in generator(letter | UNCORRECTED | NO_ADDITIONS | {"document.filled": 0.5}, size=500)[:3]:
        [signature] = [line for line in sample.page.lines if line.handwritten]
        assert signature.label == "paragraph"


@pytest.mark.slow
def test_a_users_font_text_and_paper_are_used(tmp_path):
    words = ["quince", "medlar", "damson", "bullace", "rowan"]
    (tmp_path / "fruit.txt").write_text(" ".join(words * 40))
    font = shutil.copy(bundled_fonts().group("sans")[0].regular.path, tmp_path)
    Image.new("RGB", (300, 400), (190, 225, 190)).save(tmp_path / "paper.png")
    own = {"fonts": font, "text": tmp_path / "fruit.txt", "backgrounds": tmp_path / "paper.png"}
    settings = {"genre": ["letter", "minutes", "draft"], "document.hyphens": False, "page_number": False}
    settings |= {"effects.backgrounds.chance": 1, "marginal_notes": False, "document.letterhead": False}
    samples = list(generator(settings, **own)[:4])
    lines = [line for sample in samples for line in sample.page.lines if line.label != "page-number"]
    assert {word.text for line in lines for word in line.words} - {""} == set(words)
    assert len({line.font for line in lines}) == 1
    for sample in samples:
        red, green, _ = np.median(sample.image, (0, 1))
        assert green > red + 20


@pytest.mark.parametrize(
    "language, tag", [("arabic", "ar"), ("hebrew", "he"), ("greek", "el"), ("russian", "ru")]
)
def test_a_letter_in_another_script_is_laid_out_in_its_direction(language, tag):
    letter = {"genre": "letter", "language": language, "document.part": "last", "document.filled": 0.4}
    pages = layouts(
        6, letter | NO_ADDITIONS | {"writing.lines": 30, "margins.inner": 10, "margins.outer": 10}
    )
    reads_leftwards = language in ("arabic", "hebrew")
    signatures = [line for page in pages for line in lines_of(page) if line.angle]
    assert signatures
    for page in pages:
        assert page.skipped_words == 0
        first = lines_of(page, "paragraph")[0]
        assert (first.language, first.right_to_left) == (tag, reads_leftwards)
    middle = np.mean([room_of(line).centre[0] for line in signatures])
    assert (middle < np.mean([page.width / 2 for page in pages])) == reads_leftwards


def test_the_outlines_of_climbing_paragraphs_climb_with_them():
    writing = {"script": "cursive", "lines": 24, "x_height": 0.2, "slope": -7, "fan": 0, "drift": 0}
    short = {"paragraph.lines": 4, "paragraph.spacing": 0.5, "footnotes": False, "catchword": False}
    page = generator(PROSE | UNCORRECTED | BODY_ONLY | short | {"writing": writing}, size=700)[0].page
    shapes = [shapely.Polygon(region.polygon) for region in page.regions]
    assert len(shapes) > 2
    assert shapely.union_all(shapes).area > 0.97 * shapely.area(shapes).sum()
    for shape, region in zip(shapes, page.regions, strict=True):
        assert all(shape.buffer(1).contains(shapely.Polygon(line.polygon)) for line in region.lines)


def test_a_blank_page_has_only_what_archives_add():
    pages = layouts(12, {"genre": "blank"})
    assert {line.label for page in pages for line in lines_of(page)} == {"page-number", "marginal-note"}
    assert not any(page.blocks or page.ink for page in layouts(4, {"genre": "blank"} | NO_ADDITIONS))
