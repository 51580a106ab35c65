"""Pages of the medieval book, judged by their ink and paint on clean paper."""

import cv2
import numpy as np
import pytest
import shapely
from support.collisions import collisions, shape

import docsynth
from docsynth.effects import EFFECTS
from docsynth.kinds.manuscript.codex.illumination import initials
from docsynth.masks import fill

CLEAN = {f"effects.{name}.chance": 0 for name in EFFECTS} | {"genre": "codex", "double_page": False}
NO_BACKGROUND = {
    "codex.ruling": "none",
    "codex.signs": 0,
    "codex.notes": 0,
    "codex.catchword": False,
    "codex.line_fillers": False,
    "codex.paragraph_marks": 0,
    "codex.touched": "none",
    "codex.unfinished": False,
    "additions.folio": False,
    "additions.shelf_mark": False,
    "additions.notes": 0,
}


def pages(count, settings, size=700, **options):
    generator = docsynth.Generator("manuscript", size=size, settings=CLEAN | settings, **options)
    return [generator[index] for index in range(count)]


def regions(samples, label):
    return [region for sample in samples for region in sample.page.regions if region.label == label]


def covered(sample, shapes):
    mask = np.zeros(sample.mask.shape, np.uint8)
    for polygon, holes in shapes:
        ring = np.zeros_like(mask)
        fill(ring, polygon, 1)
        for hole in holes:
            fill(ring, hole, 0)
        mask |= ring
    return mask


@pytest.mark.slow
@pytest.mark.parametrize("text", ["prose", "verse", "commentary", "glossed", "chant", "list"])
def test_no_line_runs_into_another_or_into_paint(text):
    busy = {"codex.notes": 20, "codex.diagrams": 2, "codex.opening": True, "codex.glosses": 0}
    plain = {"codex.script": "rotunda"}  # the loops of a cursive may touch an initial
    for sample in pages(2, busy | plain | {"codex.text": text, "codex.miniature": 0.5}):
        assert collisions(sample.page) == []
        assert all(shape(region).is_valid for region in sample.page.regions)
        assert all(line.handwritten for region in regions([sample], "paragraph") for line in region.lines)


@pytest.mark.slow
@pytest.mark.parametrize("border", ["bar", "panel"])
def test_the_regions_of_a_painted_page_cover_its_paint_and_little_else(border):
    painted = {"codex.border": border, "codex.initials": "historiated", "codex.miniature": True}
    samples = pages(3, NO_BACKGROUND | painted | {"codex.text": "prose", "codex.opening": True})
    assert regions(samples, "picture") and regions(samples, "initial")
    for sample in samples:
        paint = (sample.image.min(2) < 200).view(np.uint8)
        labelled = covered(sample, [(region.polygon, region.holes) for region in sample.page.regions])
        assert paint[cv2.dilate(labelled, np.ones((7, 7))) == 0].sum() < 0.005 * paint.sum()
        ornament = covered(sample, [(one.polygon, one.holes) for one in regions([sample], "ornament")])
        assert cv2.dilate(paint, np.ones((9, 9)))[ornament > 0].mean() > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("sort", ["plain", "puzzle", "white-vine"])
def test_an_initial_is_the_first_letter_of_the_paragraph_after_it(sort, tmp_path):
    (tmp_path / "text.txt").write_text("Alpha Beta Pater Iesus Gamma Delta. " * 200)
    settings = NO_BACKGROUND | {"codex.initials": sort, "codex.text": "prose", "paragraph.lines": 6}
    found = 0
    for sample in pages(2, settings, size=1100, text=tmp_path / "text.txt"):
        for initial, following in zip(sample.page.regions, sample.page.regions[1:], strict=False):
            if initial.label == "initial":
                [letter] = initial.lines
                first = next(line for line in following.lines if line.label != "interlinear")
                assert letter.text + first.words[0].text.rstrip(".") in [
                    "Alpha",
                    "Beta",
                    "Pater",
                    "Iesus",
                    "Gamma",
                    "Delta",
                ]
                assert shapely.Point(first.baseline[0]).distance(shape(initial)) < 3 * first.x_height
                found += 1
    assert found > 3


@pytest.mark.slow
def test_glosses_are_small_lines_between_those_of_their_paragraph():
    settings = {"codex.text": "prose", "codex.glosses": 0.6, "writing.x_height": 0.28, "writing.lines": 24}
    samples = pages(2, settings | {"codex.notes": 0})
    glosses = 0
    for region in regions(samples, "paragraph"):
        for line in reversed(region.lines):
            if line.label == "paragraph":
                served = line
                continue
            rise = np.mean(served.baseline, 0)[1] - np.mean(line.baseline, 0)[1]
            assert line.label == "interlinear"
            assert line.x_height < 0.8 * served.x_height
            assert served.x_height < rise < 3 * served.x_height
            glosses += 1
    assert glosses > 30


@pytest.mark.slow
def test_a_verse_is_one_line_though_its_first_letter_stands_apart():
    settings = {"codex.text": "verse", "codex.glosses": 0, "codex.initials": "none", "language": "latin"}

    def first_words(gap):
        samples = pages(1, settings | {"codex.verse_gap": gap, "writing.lines": 24, "columns": 1})
        return [line.words[0] for region in regions(samples, "paragraph") for line in region.lines]

    def width_of_a_letter(words):
        return np.median([np.ptp(word.polygon, axis=0)[0] / len(word.text) for word in words])

    apart = first_words(4)
    assert np.mean([len(word.text) > 1 for word in apart]) > 0.8
    assert width_of_a_letter(apart) > 1.3 * width_of_a_letter(first_words(0))


@pytest.mark.slow
def test_extreme_decisions_give_a_page():
    ends = {
        "writing.lines": (4, 120),
        "writing.x_height": (0.1, 0.7),
        "columns": (1, 4),
        "aspect": (0.25, 0.7, 3),
        "codex.border": ("frame", "bar", "panel"),
        "codex.text": ("prose", "verse", "commentary", "glossed", "chant", "list"),
        "writing.script": ("book-hand", "typewriter"),
    } | {f"margins.{side}": (0.5, 35) for side in ("inner", "outer", "top", "bottom")}
    settings = {key: dict.fromkeys(values, 1) for key, values in ends.items()}
    busy = {"codex.opening": True, "codex.miniature": True, "codex.diagrams": 2, "codex.catchword": True}
    generator = docsynth.Generator("manuscript", settings=CLEAN | settings | busy)
    for index in range(25):
        assert generator.lay_out(generator.decide(index)).blocks


@pytest.mark.slow
@pytest.mark.parametrize("language", ["arabic", "hebrew"])
def test_a_book_that_reads_from_the_right_starts_there_and_has_no_initials(language):
    settings = {"language": language, "columns": 2, "codex.text": "prose", "codex.initials": "plain"}
    [sample] = pages(1, settings | {"codex.opening": True, "paragraph.lines": 80})
    first, *_, last = regions([sample], "paragraph")
    assert shape(first).centroid.x > shape(last).centroid.x
    assert not regions([sample], "initial")


def test_a_shaft_reaches_as_far_below_its_initial_as_the_text_makes_room_for(monkeypatch):
    """Even the short one of a deep initial near a column's foot, whose letter ends well above its box."""
    paint, reaches = initials.paint_initial, []

    def measured(il, letter, face, box, sort, colour, shaft=0.0):
        block = paint(il, letter, face, box, sort, colour, shaft)
        if shaft:
            reaches.append((max(y for _, y in block.outline) - box.bottom) / shaft)
        return block

    monkeypatch.setattr(initials, "paint_initial", measured)
    settings = CLEAN | {"language": "latin", "codex.initials": "flourished"}
    generator = docsynth.Generator("manuscript", settings=settings)
    for index in range(30):
        generator.lay_out(generator.decide(index))
    assert reaches and reaches == pytest.approx([1] * len(reaches))
