"""The regions of figures are judged by the rendered ink: what changes when the figure is taken away."""

from dataclasses import replace
from itertools import combinations, pairwise
from typing import get_args, get_type_hints

import numpy as np
import pytest

import docsynth
from docsynth.colour import BLACK, WHITE
from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content import fill
from docsynth.kinds.slides.content.drawing import crosses
from docsynth.kinds.slides.content.pictures.files import duotone, graded
from docsynth.kinds.slides.decisions import ChartDecision, DiagramDecision, FigureDecision, WindowDecision
from docsynth.kinds.slides.theme import make_theme
from docsynth.layout.elements import Layout, Picture, Shape
from docsynth.layout.outlines import ellipse
from docsynth.randomness import stream
from docsynth.render.ground import paint_ground
from docsynth.render.pipeline import render
from docsynth.render.synthetic import Field

LABELS = {"chart": "chart", "diagram": "diagram", "window": "screenshot", "picture": "picture"}
KEYS = {
    "chart": ("chart", "type", ChartDecision),
    "diagram": ("diagram", "type", DiagramDecision),
    "window": ("window", "type", WindowDecision),
    "picture": ("figure", "picture", FigureDecision),
}
SORTS = [
    (content, sort)
    for content, (_, key, table) in KEYS.items()
    for sort in get_args(get_type_hints(table)[key])
]
BARE = {
    "figure.caption": False,
    "figure.pasted": False,
    "body.notes": False,
    "theme.background": ["white", "dark"],
}
SIZE = 768, 480
SCALE = 4.8


@pytest.fixture(scope="module")
def generator():
    return docsynth.Generator("slides", settings=BARE | {"language": "english"})


def alone(generator, content, sort, index, room):
    """A layout that holds nothing but one figure."""
    table, key, _ = KEYS[content]
    slide = generator.decide(index).page
    slide = replace(slide, **{table: replace(getattr(slide, table), **{key: sort})})
    assets, rng = generator.assets, stream(sort, index)
    theme = make_theme(slide.theme, assets, rng)
    layout = Layout(160, 100, theme.ground)
    fill(Composer(layout, assets, assets.prose(), rng, 4, slide, theme, 0, None), content, room)
    return layout


@pytest.mark.slow
@pytest.mark.parametrize("content, sort", SORTS)
def test_a_figure_is_one_region_that_lies_round_its_ink_and_in_its_room(generator, content, sort):
    for index, room in enumerate([Box(10, 10, 150, 90), Box(20, 8, 70, 92), Box(40, 30, 100, 54)]):
        layout = alone(generator, content, sort, index, room)
        done = render(layout, SIZE, {}, generator.assets)
        [region] = done.page.regions
        assert region.label == LABELS[content]
        rows, columns = np.nonzero((done.pixels != layout.paper).any(2))
        ink = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
        assert np.allclose(Box.around(region.polygon), ink, atol=6)
        assert room.inset(-2).scaled(SCALE).contains(Box(*ink))
        assert not (content == "picture" and region.lines)
        wordless = [replace(block, lines=[]) for block in layout.blocks]
        bare = render(replace(layout, blocks=wordless), SIZE, {}, generator.assets).pixels.mean(2)
        for line in region.lines:
            ground = bare[Box.around(line.polygon).inset(1).window(*SIZE)]
            assert all(abs(np.diff(ground, axis=axis)).max(initial=0) < 20 for axis in (0, 1)), line.text


def test_figures_that_share_a_slide_are_apart():
    generator = docsynth.Generator("slides", settings={"layout": "figures"})
    counts = []
    for index in range(40):
        blocks = generator.lay_out(generator.decide(index)).blocks
        boxes = [
            Box.around(block.outline) for block in blocks if block.label in LABELS.values() and block.outline
        ]
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
        counts.append(len(boxes))
    assert np.median(counts) >= 2


def test_each_caption_names_a_figure_of_its_own():
    """Even lone symbols, whose regions have no outlines until they are rendered."""
    settings = {"layout": "figures", "content": "picture", "second": "picture", "figure.picture": "object"}
    generator = docsynth.Generator("slides", settings=settings | {"figure.caption": True})
    for index in range(100):
        blocks = generator.lay_out(generator.decide(index)).blocks
        for figure, caption in pairwise(blocks):
            if caption.label == "caption":
                assert [block for block in blocks if block.id == caption.parent] == [figure]


def test_notes_are_no_part_of_a_figure():
    settings = {
        "layout": "no-title",
        "content": "chart",
        "paired": False,
        "body.notes": True,
        "aspect": "16:9",
    }
    generator = docsynth.Generator("slides", settings=settings | {"body.callout": False})
    notes = 0
    for sample in generator[:8]:
        [chart] = [Box.around(region.polygon) for region in sample.page.regions if region.label == "chart"]
        for region in sample.page.regions:
            if region.label == "paragraph":
                notes += 1
                assert not chart.overlaps(Box.around(region.polygon))
    assert notes >= 8


def test_a_full_slide_figure_is_the_only_region_and_spans_the_slide():
    settings = {"layout": "full-slide", "theme.logo": True, "footer.number": True, "keep_aspect": False}
    for sample in docsynth.Generator("slides", settings=settings | {"content": "window"})[:12]:
        [region] = sample.page.regions
        box = Box.around(region.polygon)
        assert region.label == "screenshot"
        assert box.width > 0.9 * sample.page.width
        assert box.height > 0.9 * sample.page.height


def painted(*ground):
    pixels = np.empty((200, 200, 3), np.uint8)
    paint_ground(pixels, Layout(100, 100, ground=list(ground)), 2)
    return pixels


@pytest.mark.parametrize("points", [Box(0, 0, 9, 7).corners, ellipse(Box(0, 0, 9, 7))])
def test_a_shape_with_offsets_is_painted_as_its_copies_are(points):
    offsets = [(10, 10), (14, 12), (60, 70)]
    shape = Shape(points, BLACK, offsets=offsets)
    copies = [Shape([(x + across, y + down) for x, y in points], BLACK) for across, down in offsets]
    assert (painted(shape) == painted(*copies)).all()
    assert shape.box == pytest.approx(Box.union(copy.box for copy in copies))


def test_recolouring_turns_hues_and_keeps_greys():
    def shown(colour, tones):
        return tuple(painted(Picture(Field([colour] * 2, (9, 9), 0), Box(0, 0, 100, 100), tones=tones))[9, 9])

    assert shown((200, 40, 90), graded(0, 1, 1)) == (200, 40, 90)
    assert shown((90, 90, 90), graded(0.3, 1.2, 1)) == (90, 90, 90)
    assert np.argmax(shown((200, 40, 40), graded(1 / 3, 1, 1))) == 1
    assert shown(WHITE, duotone((0, 0, 80), (250, 200, 100))) == (250, 200, 100)


def test_a_line_crosses_a_box_only_if_it_enters_it():
    box = Box(4, 4, 6, 6)
    assert crosses((0, 0), (10, 10), box)
    assert crosses((5, 5), (5, 5.5), box)
    assert not crosses((0, 7), (7, 0), box)
