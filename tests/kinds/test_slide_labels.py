"""Labels are judged by the rendered ink: what changes when a slide's text is taken away."""

from dataclasses import replace
from itertools import combinations, pairwise

import cv2
import numpy as np
import pytest
import shapely
from PIL import Image

import docsynth
from docsynth.geometry import Box
from docsynth.render.legibility import CONTRAST_FLOOR
from docsynth.render.pipeline import render

PLAIN = {"theme.background": ["white", "light", "dark"], "keep_aspect": False}
CALM_ART = ["none", "side-bar", "bottom-band", "top-strip", "frame", "panel", "corners", "waves", "dots"]


def unmarked(line):
    runs = [replace(run, style=replace(run.style, underline=False, highlight=None)) for run in line.runs]
    return replace(line, runs=runs)


def drawn(generator, index):
    """A slide's page, its grey pixels, and the same without labelled text. Underlines are no letters."""
    layout = generator.lay_out(generator.decide(index))

    def paint(keep):
        blocks = [replace(b, lines=[unmarked(x) for x in b.lines if keep(x)]) for b in layout.blocks]
        done = render(replace(layout, blocks=blocks, pasted=[]), generator.profile.size, {}, generator.assets)
        return done.page, cv2.cvtColor(done.pixels, cv2.COLOR_RGB2GRAY).astype(int)

    return *paint(lambda line: True), paint(lambda line: not line.label)[1]


def window(polygon):
    return Box.around(polygon).window(10_000, 10_000)


def check_ink(page, pixels, bare):
    ink, claimed = pixels != bare, np.zeros(pixels.shape, bool)
    for line in page.lines:
        words = [word.polygon for word in line.words]
        assert Box.union(map(Box.around, words)) == Box.around(line.polygon), line.text
        for polygon in words + [line.marker] * bool(line.marker):
            own = ink[window(polygon)]
            assert all(edge.any() for edge in (own[:2], own[-2:], own[:, :2], own[:, -2:])), line.text
            claimed[window(polygon)] = True
    assert not (ink & ~claimed).any(), "ink outside every word and marker"


def check_apart(page):
    for a, b in combinations(page.lines, 2):
        # An accent may reach past a descender of the line above, but never into that line's core.
        one, other = Box.around(a.polygon), Box.around(b.polygon)
        assert not one.inset(0, 0.16 * one.height).overlaps(other.inset(0, 0.16 * other.height)), (
            a.text,
            b.text,
        )
    for line in page.lines:
        box = Box.around(line.polygon)
        if line.marker:
            marker = Box.around(line.marker)
            gap = marker.left - box.right if line.direction == "rtl" else box.left - marker.right
            assert gap >= 0, line.text
        pictures = [Box.around(r.polygon) for r in page.regions if r.label in ("picture", "icon")]
        # Only a statement on its strip lies on a picture, and then wholly.
        assert all(Box.union([box, one]) == one for one in pictures if box.overlaps(one)), line.text


def check_uncrossed(page, bare):
    for line in page.lines:
        ground = bare[window(line.polygon)][1:-1, 1:-1]
        assert all(abs(np.diff(ground, axis=axis)).max(initial=0) < 20 for axis in (0, 1)), line.text


@pytest.mark.slow
@pytest.mark.parametrize("profile", ["slides", "slides-paper"])
def test_words_and_markers_hold_all_the_ink_tightly(profile):
    generator = docsynth.Generator(profile, 11, settings=PLAIN)
    for index in range(70):
        page, pixels, bare = drawn(generator, index)
        check_ink(page, pixels, bare)
        check_apart(page)


@pytest.mark.slow
@pytest.mark.parametrize(
    "content", ["list", "table", "chart", "diagram", "code", "icons", "window", "blocks"]
)
def test_no_shape_crosses_a_line(content):
    settings = PLAIN | {"content": content, "theme.art": CALM_ART, "layout.empty": 0}
    generator = docsynth.Generator("slides", 12, settings=settings)
    for index in range(25):
        page, _, bare = drawn(generator, index)
        check_uncrossed(page, bare)
        check_apart(page)


@pytest.mark.slow
@pytest.mark.parametrize(
    "layout", ["title", "section", "statement", "numbers", "logos", "speakers", "agenda"]
)
def test_designed_slides_hold_their_ink_apart_and_uncrossed(layout):
    settings = PLAIN | {"layout": layout, "theme.art": CALM_ART, "theme.logo": 0.6, "footer.number": 0.7}
    settings |= {"footer.header": ["none", "line", "corner", "tabs", "sidebar", "banner"]}
    generator = docsynth.Generator("slides", 13, settings=settings)
    for index in range(12):
        page, pixels, bare = drawn(generator, index)
        check_ink(page, pixels, bare)
        check_apart(page)
        check_uncrossed(page, bare)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["english", "hebrew"])
def test_notes_stand_beside_or_under_a_formula_and_nothing_crosses_them(language):
    settings = PLAIN | {"layout": "content", "content": "formula", "paired": False, "language": language}
    settings |= {"theme.art": "none", "formula.count": 1, "body.explained": False, "body.callout": False}
    generator = docsynth.Generator("slides", settings=settings | {"body.notes": True, "title.kicker": False})
    under = []
    for index in range(20):
        page, _, bare = drawn(generator, index)
        [formula] = [Box.around(region.polygon) for region in page.regions if region.label == "formula"]
        notes = [region for region in page.regions if region.label == "paragraph"]
        check_uncrossed(replace(page, regions=notes), bare)
        assert not any(formula.overlaps(Box.around(note.polygon)) for note in notes)
        for note in (Box.around(note.polygon) for note in notes):
            under.append(note.top > formula.bottom)
            assert not under[-1] or formula.left < note.centre[0] < formula.right
    assert 0.3 < np.mean(under) < 1


@pytest.mark.slow
@pytest.mark.parametrize("left, right", [(0, 0), (255, 255), (128, 128), (0, 255)])
def test_text_stands_out_from_any_background(tmp_path, left, right):
    Image.fromarray(np.repeat(np.uint8([[left, right]] * 120), 96, axis=1)).save(tmp_path / "empty.png")
    settings = {"layout.empty": 0, "keep_aspect": False}
    generator = docsynth.Generator("slides", backgrounds=tmp_path, size=1536, settings=settings)
    for index in range(6):
        page, pixels, bare = drawn(generator, index)
        assert page.lines
        for word in (word for line in page.lines for word in line.words if word.text.isalnum()):
            own = window(word.polygon)
            assert np.ptp(pixels[own]) >= 0.75 * CONTRAST_FLOOR, (
                word.text
            )  # thin strokes cover no whole pixel
            assert abs(pixels[own] - bare[own]).max() >= 0.75 * CONTRAST_FLOOR, word.text


@pytest.mark.slow
def test_overflow_is_in_neither_image_nor_annotation():
    settings = PLAIN | {"layout": "content", "content": "paragraphs", "body.words": 2000, "body.size": 6}
    generator = docsynth.Generator("slides", size="200x120", settings=settings | {"paired": False})
    for index in range(4):
        page, pixels, bare = drawn(generator, index)
        assert 20 < sum(len(line.words) for line in page.lines) < 400
        check_ink(page, pixels, bare)


def test_a_wrapped_item_is_bullets_with_one_marker():
    settings = {"layout": "content", "content": "list", "paired": False, "list.words": 25}
    settings |= {"language": "english", "list.snippets": False, "list.hanging": ["usual", "tight", "wide"]}
    settings |= {"list.formulas": False}
    generator, wrapped = docsynth.Generator("slides", settings=settings), 0
    for index in range(25):
        (lines,) = [region.lines for region in generator[index].page.regions if region.label == "list"]
        assert lines[-1].label == "bullet", "a lead-in that leads nowhere"
        assert lines[0].label == "text" or lines[0].marker
        for before, line in pairwise(lines):
            assert bool(line.marker) == bool(line.marker_text)
            if line.label == "bullet" and not line.marker:
                wrapped += 1
                assert before.label == "bullet"
                assert abs(line.polygon[0][0] - before.polygon[0][0]) < line.x_height + 2
    assert wrapped > 25


def test_a_typed_item_wraps_under_its_marker_and_stays_a_bullet():
    settings = {"layout": "content", "content": "list", "list.words": 25, "list.hanging": "typed"}
    settings |= {"paired": False, "language": "english"}
    lines = docsynth.Generator("slides", settings=settings)[1].page.lines
    wrapped = [(a, b) for a, b in pairwise(lines) if a.marker and b.label == "bullet" and not b.marker]
    assert wrapped
    for first, second in wrapped:
        assert abs(second.polygon[0][0] - first.marker[0][0]) < second.x_height


@pytest.mark.slow
def test_titles_are_there_and_whole():
    layouts = ["title", "section", "content", "side-title", "picture", "cards"]
    generator = docsynth.Generator("slides", settings={"layout": layouts, "language": "english"})
    for index in range(400):
        blocks = generator.lay_out(generator.decide(index)).blocks
        (title,) = [" ".join(line.text for line in b.lines).lower() for b in blocks if b.label == "title"]
        assert "?:" not in title
        assert title.split()[-1] not in ("the", "of", "for", "in", "with", "and", "to", "vs.", "–"), title


def test_a_bleeding_picture_reaches_three_edges_and_lies_under_nothing():
    settings = {
        "layout": ["title", "content"],
        "figure.bleed": True,
        "theme.logo": True,
        "keep_aspect": False,
    }
    generator = docsynth.Generator("slides", settings=settings | {"content": "list", "paired": False})
    for index in range(20):
        regions = generator[index].page.regions
        (box,) = [Box.around(region.polygon) for region in regions if region.label == "picture"]
        assert (box.top, box.bottom) == (0, 480)
        assert box.left == 0 or box.right == 768
        assert sum(box.overlaps(Box.around(region.polygon)) for region in regions) == 1


@pytest.mark.parametrize("look", ["theme", "framed"])
@pytest.mark.parametrize("background", ["white", "dark"])
def test_a_charts_region_is_as_large_as_its_ink(look, background):
    settings = PLAIN | {"layout": "no-title", "content": "chart", "paired": False, "chart.look": look}
    settings |= {"chart.type": ["pie", "lines"], "theme.background": background, "theme.art": "none"}
    generator = docsynth.Generator("slides", settings=settings | {"body.notes": False})
    for index in range(8):
        page, pixels, _ = drawn(generator, index)
        [chart] = [region for region in page.regions if region.label == "chart"]
        ink = pixels[window(chart.polygon)] != pixels[pixels.shape[0] // 2, -1]
        assert all(edge.any() for edge in (ink[:4], ink[-4:], ink[:, :4], ink[:, -4:]))
        assert all(shapely.Polygon(chart.polygon).covers(shapely.Polygon(x.polygon)) for x in chart.lines)


def test_a_title_drawn_in_capitals_is_transcribed_in_them(tmp_path):
    def titles(**options):
        settings = {
            "layout": "content",
            "language": "english",
            "theme.paired": True,
            "theme.title_font": "display",
        }
        generator = docsynth.Generator("slides", settings=settings | {"title.case": "sentence"}, **options)
        layouts = [generator.lay_out(generator.decide(index)) for index in range(30)]
        lines = [line for one in layouts for block in one.blocks for line in block.lines]
        faces = [(line.runs[0].style.face, line.text) for line in lines if line.label == "title"]
        return {(face.x_height > 0.95 * face.cap_height, text == text.upper()) for face, text in faces}

    assert {(True, True), (False, False)} <= titles() and (True, False) not in titles()
    (tmp_path / "own.txt").write_text("words that keep their case", "utf-8")
    assert titles(text=tmp_path / "own.txt") == {(False, False)}


def test_the_numbered_boxes_of_a_diagram_are_text():
    settings = {"layout": "content", "content": "diagram", "diagram.type": "steps", "paired": False}
    for sample in docsynth.Generator("slides", size=1400, settings=settings)[:3]:
        [diagram] = [region for region in sample.page.regions if region.label == "diagram"]
        assert {(line.label, line.marker_text) for line in diagram.lines} == {("text", "")}
        assert diagram.lines[0].words[0].text == "1."
