"""Written lines: their labels against their ink, and what each habit of a hand does."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
import shapely
from support.tiny_fonts import HEBREW, build

from docsynth import Block, Box, Layout, Style
from docsynth.assets import Assets
from docsynth.assets.fonts.faces import face_at
from docsynth.effects import EFFECTS
from docsynth.layout.elements import Hand, PenStroke, Typewriter
from docsynth.layout.galley import Galley, make_run
from docsynth.layout.typesetting import rotate
from docsynth.render.fitting import place_text
from docsynth.render.neighbour import Neighbour
from docsynth.render.pipeline import render
from docsynth.render.sheet import blank_sheet
from docsynth.render.stages import Stages

ASSETS = Assets.load()
CURSIVE = [family.regular for family in ASSETS.fonts.group("cursive")]
PLAIN = ASSETS.fonts.group("sans")[0].regular
WORDS = ["Quick", "jumping", "fowls", "glide", "by,", "happily:", "1789", "&", "a", "fjord"]
STEADY = Hand(irregularity=0, curve=0, pressure=0, drying=0)
RED = (190, 30, 20)


def line_of(text, hand, face=PLAIN, x_height=12, x=60, y=100, colour=(0, 0, 0)):
    size = x_height * (hand.width if isinstance(hand, Hand) else 1) / face.x_height
    spans = [(text, Style(face, size, colour))] if isinstance(text, str) else text
    return replace(Galley(spans).take(x, 1e4, y, "left", "text"), hand=hand)


def page_with(*lines, size=(700, 200), effects=None, **fields):
    """A layout's unit is a pixel."""
    layout = Layout(*size, blocks=[Block("paragraph", list(lines))], **fields)
    return render(layout, size, effects or {}, ASSETS, ink_mask=True)


def darkness(rendered):
    return 255 - rendered.pixels.min(2).astype(float)


def inked(rendered, least=40):
    return np.argwhere(darkness(rendered) > least)[:, ::-1] + 0.5


def any_hand(rng):
    if rng.random() < 0.2:
        return Typewriter(*(rng.random() for _ in range(4)), seed=rng.getrandbits(16))
    shape = rng.uniform(-20, 35), rng.uniform(0.7, 1.6), rng.uniform(0.7, 2.2), rng.uniform(0.7, 2.2)
    habits = {
        name: rng.random() for name in ("irregularity", "curve", "nib", "pressure", "flourishes", "blots")
    }
    return Hand(*shape, weight=rng.uniform(-1, 1), seed=rng.getrandbits(16), **habits)


@pytest.mark.parametrize("seed", range(30))
def test_outlines_hold_all_of_any_hands_ink_and_touch_it(seed):
    rng = Random(seed)
    text = " ".join(rng.sample(WORDS, rng.randint(1, 4)))
    line = line_of(text, any_hand(rng), rng.choice(CURSIVE), rng.uniform(4, 10), 400, 400)
    line.angle = rng.choice([0, 0, 1, rng.uniform(-180, 180)])
    line.slope = rng.uniform(-0.03, 0.03)
    rendered = page_with(line, size=(800, 800))

    [region] = rendered.page.regions
    [label] = region.lines
    assert [word.text for word in label.words] == text.split()
    assert label.handwritten == isinstance(line.hand, Hand)
    words = [shapely.Polygon(word.polygon) for word in label.words]
    outline = shapely.Polygon(label.polygon)
    assert outline.is_valid and shapely.Polygon(region.polygon).buffer(0.1).covers(outline)
    assert outline.buffer(0.1).covers(shapely.union_all([*words, shapely.LineString(label.baseline)]))
    traces = inked(rendered, 40 if line.angle else 0)  # turning a line smears its edges
    assert shapely.contains_xy(shapely.union_all(words).buffer(0.6), traces).all()
    ink = shapely.multipoints(inked(rendered, 4))
    for word in label.words:
        for side in zip(word.polygon, np.roll(word.polygon, 1, axis=0), strict=True):
            assert shapely.LineString(side).distance(ink) < 1.5


@pytest.mark.parametrize("seed", range(6))
def test_a_words_outline_holds_its_own_loops(seed):
    """Among words that lean over each other, one is told by its colour."""
    rng = Random(seed)
    hand = Hand(25, ascenders=2, descenders=2, irregularity=1, drying=0, flourishes=1, seed=seed)
    face = rng.choice(CURSIVE)
    black = Style(face, 9 * hand.width / face.x_height)
    spans = [("if all ", black), ("joyful ", replace(black, colour=RED)), ("gold", black)]
    rendered = page_with(line_of(spans, hand, y=150), size=(700, 300))
    red = np.argwhere(np.ptp(rendered.pixels, axis=2) > 30)[:, ::-1] + 0.5
    word = rendered.page.lines[0].words[2]
    assert len(red) > 50 and shapely.contains_xy(shapely.Polygon(word.polygon), red).all()


@pytest.mark.parametrize("seed", range(8))
def test_small_letters_stand_on_a_curved_baseline_and_have_the_x_height(seed):
    hand = Hand(width=(0.8, 1.4)[seed % 2], irregularity=0.5, curve=1, drying=0, seed=seed)
    line = line_of("nnnn " * 8, hand, x_height=14)
    line.slope = 0.02
    rendered = page_with(line, size=(1000, 200))
    [label] = rendered.page.lines
    xs, ys = np.transpose(label.baseline)
    assert np.ptp(ys - 0.02 * xs) > 3
    x, y = inked(rendered, 128).T
    height = np.interp(x, xs, ys) - y
    letters = [height[(x >= left) & (x < left + 14)] for left in np.arange(xs[0], xs[-1] - 14, 14)]
    feet, tops = np.transpose([(part.min() - 0.5, part.max() + 0.5) for part in letters if len(part) > 20])
    assert abs(np.median(feet)) < 1 and np.abs(feet).max() < 0.2 * 14
    assert np.median(tops) == pytest.approx(label.x_height, rel=0.12)


def test_no_two_copies_of_a_word_are_alike_unless_the_hand_is_steady():
    def sizes(hand):
        [label] = page_with(line_of("hop " * 8, hand)).page.lines
        return np.array([np.ptp(word.polygon, axis=0) for word in label.words])

    assert np.ptp(sizes(STEADY), axis=0).max() <= 2
    assert np.ptp(sizes(replace(STEADY, irregularity=0.8)), axis=0).min() >= 3


def test_loops_stretch_but_small_letters_keep_their_height():
    def heights(hand):
        [label] = page_with(line_of("on lll ppp", hand, x_height=20)).page.lines
        return np.array([Box.around(word.polygon).height for word in label.words])

    small, tall, deep = heights(replace(STEADY, ascenders=2, descenders=2)) - heights(STEADY)
    assert abs(small) <= 1 and tall >= 4 and deep >= 4


@pytest.mark.parametrize(
    ("habit", "least", "most"),
    [
        ({"weight": 1}, 1.25, 2),
        ({"weight": -1}, 0.4, 0.8),
        ({"drying": 1}, 0.5, 0.9),
        ({"density": 0.5}, 0.45, 0.55),
        ({"grain": 1}, 0.6, 0.9),
        ({"flourishes": 1}, 1.03, 1.5),
        ({"blots": 1}, 1.005, 1.3),
    ],
    ids=str,
)
def test_a_habit_changes_the_amount_of_ink(habit, least, most):
    usual, changed = (
        darkness(page_with(line_of("only a pen helps you " * 2, hand))).sum()
        for hand in (STEADY, replace(STEADY, **habit))
    )
    assert least < changed / usual < most


def test_faint_writing_is_darkened_until_it_can_be_read_and_is_in_the_ink_mask():
    rendered = page_with(line_of("pencil", replace(STEADY, density=0.05)))
    assert 55 < darkness(rendered).max() < 80
    assert (darkness(rendered)[rendered.ink > 0] > 25).all() and rendered.ink.sum() > 100


def test_a_typewriter_strikes_unevenly_on_a_straight_baseline():
    def strikes(machine):
        rendered = page_with(line_of("o " * 20, machine))
        [label] = rendered.page.lines
        assert np.abs(np.transpose(label.baseline)[1] - 100).max() <= 0.5
        boxes = [Box.around(word.polygon).window(700, 200) for word in label.words]
        return np.array([darkness(rendered)[box].sum() for box in boxes])

    even, uneven = strikes(Typewriter(unevenness=0)), strikes(Typewriter(unevenness=1))
    assert uneven.std() / uneven.mean() > 0.15 > 0.05 > even.std() / even.mean()


def test_words_that_read_from_the_right_keep_their_order(tmp_path):
    build(tmp_path / "hebrew.ttf", HEBREW)
    line = line_of("אבג דה גדה", Hand(flourishes=1), face_at(tmp_path / "hebrew.ttf", 0))
    [label] = page_with(line).page.lines
    middles = [Box.around(word.polygon).centre[0] for word in label.words]
    assert label.direction == "rtl" and middles == sorted(middles, reverse=True) and len(middles) == 3


def test_a_marker_lies_outside_its_written_line():
    lines = [line_of("first item", Hand(), y=y) for y in (60, 140)]
    for line in lines:
        line.marker = replace(make_run("1.", line.runs[0].style), x=-40)
    for label in page_with(*lines).page.lines:
        assert label.marker_text == "1." and len(label.words) == 2
        assert Box.around(label.marker).right < Box.around(label.polygon).left


def test_a_turned_note_reads_its_way_and_has_a_turned_region():
    lines = [line_of("a note in the margin", Hand(), x=100, y=y) for y in (300, 335)]
    rotate(lines, -40, 100, 300)
    [region] = page_with(*lines, size=(500, 400)).page.regions
    for label in region.lines:
        across, down = np.subtract(label.baseline[-1], label.baseline[0])
        assert np.degrees(np.arctan2(down, across)) == pytest.approx(-40, abs=2)
    assert shapely.Polygon(region.polygon).area < 0.6 * shapely.box(*Box.around(region.polygon)).area


@pytest.mark.parametrize("seed", range(6))
def test_no_ink_strays_from_a_line_into_the_next_that_is_written(seed):
    hand = Hand(35, 0.7, 2.2, 2.2, irregularity=1, flourishes=1, seed=seed)
    face = Random(seed).choice(CURSIVE)
    lines = [line_of("jolly full", hand, face, 6, 100, y) for y in (100, 250, 400)]
    together = darkness(page_with(*lines, size=(400, 500)))[175:325]
    alone = darkness(page_with(lines[1], size=(400, 500)))[175:325]
    assert not together[cv2.dilate(alone, np.ones((9, 9))) == 0].any() and together.any()


def test_a_line_off_the_sheet_is_dropped_and_changes_no_other():
    kept = line_of("this stays", Hand(), y=60)
    alone = page_with(kept)
    both = page_with(kept, line_of("this runs off the sheet", Hand(), x=600, y=150))
    assert [line.text for line in both.page.lines] == ["this stays"]
    assert np.abs(darkness(both) - darkness(alone)).mean() < 0.05


def test_writing_is_the_same_at_any_size():
    hand = Hand(irregularity=1, curve=1)
    layout = Layout(
        700, 200, blocks=[Block("text", [line_of(" ".join(WORDS[:5]), hand, y=y) for y in (70, 140)])]
    )
    small, large = (
        np.array(
            [word.polygon for line in render(layout, size, {}, ASSETS).page.lines for word in line.words]
        )
        for size in (700, 2100)
    )
    apart = np.abs(large / 3 - small)
    assert apart.mean() < 1 and apart.max() < 6  # a box may take in a little of the next word's loop


def test_the_back_of_a_written_leaf_is_written():
    effects = {"show_through": EFFECTS["show_through"](0.6, 0.02, 0)}

    def ghost(hand):
        return darkness(page_with(size=(400, 300), effects=effects, body=Style(PLAIN, 22), hand=hand))

    def lean(image):
        across, down = (cv2.Sobel(image, -1, *order) for order in ((1, 0), (0, 1)))
        return (across * down).sum() / (across * across).sum()

    assert abs(lean(ghost(None))) < 0.05 and lean(ghost(Hand(slant=30))) < -0.15  # it is mirrored


def test_a_pen_stroke_passes_through_its_points_tapers_and_may_leave_the_sheet():
    points = [(50, 100), (300, 60), (550, 100)]
    strokes = [PenStroke(points, (0, 0, 0), 6, taper=1), PenStroke([(650, 150), (750, 250)], (0, 0, 0), 3)]
    rendered = page_with(ink=strokes)
    widths = darkness(rendered).sum(0) / 255
    assert darkness(rendered)[60, 300] == 255 and not rendered.page.regions
    assert widths[300] > 3 and widths[540] < widths[300] / 2 and not widths[:45].any() and widths[690] > 1


@pytest.mark.parametrize("slope", [0, 0.02, -0.15])
def test_a_neighbours_lines_are_level_though_they_are_cut_from_sloping_ones(slope):
    layout = Layout(600, 500, body=Style(PLAIN, 22), hand=Hand(irregularity=0, curve=0))
    galley = Galley([("minimum ocean sum " * 12, layout.body)])
    galley.hand = layout.hand
    lines = [replace(galley.take(50, 550, y, "left", "text"), slope=slope) for y in range(150, 350, 50)]
    layout.blocks.append(Block("paragraph", lines))
    sheet = Box(0, 0, 600, 500)
    layout, glyphs = place_text(layout, 1, sheet)
    canvas = blank_sheet(layout, glyphs, 1, sheet, 0, Stages({}, ()), None)
    rows = Neighbour(canvas, np.random.default_rng(0)).strip.sum(1)
    assert len(canvas.written) == 4
    assert (rows > 0.2 * rows.max()).sum() < 1.4 * canvas.written[0].x_height
