"""Decoding the scheme of the bundled model of slides: figures, tables, wrapped lines and the slide itself."""

import cv2
import numpy as np
import pytest
import shapely

from docsynth import Generator, Line, Page, Region, draw_mask
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.masks import named_scheme
from docsynth_models import Segmenter
from docsynth_models.config import Decoding, ModelConfig, Task
from docsynth_models.decode import decode
from docsynth_models.decode.grid import with_grid
from docsynth_models.decode.joining import joined

LAYOUT = named_scheme("slides-layout")
SIZE = 768, 480


def coarse(maps):
    return {name: found if name == "mask" else found[:, 2::4, 2::4].copy() for name, found in maps.items()}


@pytest.fixture
def decoded(true_maps):
    return lambda page: decode(coarse(true_maps(page, LAYOUT)), LAYOUT, Decoding(), (page.width, page.height))


def line(left, top, width, wrapped=False, label="text"):
    return Line(label, "", corners(Box.at(left, top, width, 16)), wrapped=wrapped)


def width_of(line):
    return Box.around(line.polygon).width


def panel(label, *box, lines=()):
    return Region(label, corners(Box.at(*box)), [*lines])


@pytest.mark.parametrize(("small", "titles"), [(1, 2), (2, 1), (5, 1)])
def test_of_many_titles_only_one_in_larger_type_stays_a_title(small, titles, decoded):
    lines = [Line("title", "", corners(Box.at(40, 20, 400, 32))), line(400, 300, 200)]
    lines += [line(40, 100 + 70 * row, 120, label="title") for row in range(small)]
    found = decoded(Page(*SIZE, [Region(one.label, one.polygon, [one]) for one in lines]))
    assert len(found.lines) == len(lines)
    assert [one.label for one in found.lines].count("title") == titles
    assert [region.label for region in found.regions].count("title") == titles


def test_figures_that_touch_stay_apart(decoded):
    page = Page(*SIZE, [panel("chart", 40, 80, 340, 300), panel("chart", 380, 80, 300, 200)])
    found = decoded(page).regions
    assert [region.label for region in found] == ["chart", "chart"]
    for ours, true in zip(found, page.regions, strict=True):
        assert Box.around(ours.polygon) == pytest.approx(Box.around(true.polygon), abs=4)


def boxes_of(maps):
    return sorted(Box.around(region.polygon) for region in decode(maps, LAYOUT, Decoding(), SIZE).regions)


@pytest.mark.parametrize(("label", "count"), [("picture", 4), ("formula", 1)])
def test_gaps_in_the_edges_between_figures_do_not_join_them(label, count, true_maps):
    cells = [panel(label, left, top, 300, 200) for left in (40, 340) for top in (40, 240)]
    maps = coarse(true_maps(Page(*SIZE, cells), LAYOUT))
    middle = maps["regions"][:, 45:75, 65:105]
    middle[:] = 0
    middle[LAYOUT.layer("regions").classes.index(label)] = 1
    found = boxes_of(maps)
    assert len(found) == count
    assert sum(box.width * box.height for box in found) == pytest.approx(600 * 400, rel=0.05)


@pytest.mark.parametrize(
    ("corners_at", "count"),
    [
        ([(40, 40), (340, 200)], 2),
        ([(40, 200), (340, 40)], 2),
        ([(40, 40), (160, 100)], 1),
        ([(40, 40), (370, 100)], 1),
    ],
)
def test_figures_with_no_edge_between_stay_apart_if_only_their_corners_meet(corners_at, count, true_maps):
    boxes = [Box.at(left, top, 340, 200) for left, top in corners_at]
    outline = shapely.union_all([shapely.box(*box) for box in boxes]).exterior.coords[:-1]
    found = boxes_of(coarse(true_maps(Page(*SIZE, [Region("chart", outline)]), LAYOUT)))
    assert np.array(found) == pytest.approx(np.array(boxes if count == 2 else [Box.union(boxes)]), abs=5)


@pytest.mark.parametrize(("score", "widths"), [(1, [500, 80]), (0.85, [580])])
def test_only_a_doubtful_scrap_joins_the_figure_that_it_touches(score, widths, true_maps):
    page = Page(*SIZE, [panel("diagram", 40, 80, 500, 300), panel("diagram", 540, 80, 80, 300)])
    maps = coarse(true_maps(page, LAYOUT))
    maps["regions"][1:, :, 135:] *= score
    assert [box.width for box in boxes_of(maps)] == pytest.approx(widths, abs=4)


def test_a_figure_survives_doubt_about_its_sort(true_maps):
    maps = coarse(true_maps(Page(*SIZE, [panel("diagram", 40, 80, 400, 300)]), LAYOUT))
    diagram, screenshot, table = map(
        LAYOUT.layer("regions").classes.index, ["diagram", "screenshot", "table"]
    )
    regions = maps["regions"]
    regions[[diagram, screenshot, table]] = regions[diagram] * np.float32([0.4, 0.3, 0.3])[:, None, None]
    assert [region.label for region in decode(maps, LAYOUT, Decoding(), SIZE).regions] == ["diagram"]


def test_code_keeps_its_columns_and_other_lines_get_blocks(decoded):
    listing = [line(left, top, 200) for top in range(100, 220, 24) for left in (50, 300)]
    others = [line(50, 20, 400, label="title"), line(50, 300, 400, label="bullet"), line(50, 400, 300)]
    page = Page(*SIZE, [panel("code", 40, 90, 480, 140, lines=listing), Region("list", [], others)])
    found = {region.label: len(region.lines) for region in decoded(page).regions}
    assert found == {"code": 10, "title": 1, "list": 1, "paragraph": 1}


def test_a_listing_takes_in_the_lines_that_its_edge_cuts(decoded):
    listing = [line(50, 100, 300), line(50, 124, 500, label="bullet")]
    page = Page(
        *SIZE, [panel("code", 40, 90, 240, 60), Region("paragraph", [], [*listing, line(50, 160, 600)])]
    )
    [code] = [region for region in decoded(page).regions if region.label == "code"]
    assert [line.label for line in code.lines] == ["text", "text"]
    assert Box.around(code.polygon) == pytest.approx((40, 90, 550, 150), abs=4)


@pytest.mark.parametrize(("space", "widths"), [(0, [500]), (3, [506]), (12, [100, 100, 300])])
def test_the_pieces_of_a_line_are_joined_across_narrow_spaces(decoded, space, widths):
    pieces = [line(50, 100, 100), line(150 + space, 100, 300, label="title"), line(450 + 2 * space, 100, 100)]
    found = sorted(decoded(Page(*SIZE, [Region("paragraph", [], pieces)])).lines, key=width_of)
    assert [*map(width_of, found)] == pytest.approx(widths, abs=2)
    assert found[-1].label == "title"


@pytest.mark.parametrize(
    ("boxes", "heights"),
    [
        ([(100, 44, 10, 12), (100, 38, 10, 9)], [18]),  # the halves of a "1"
        ([(100, 40, 24, 60), (100, 85, 24, 60), (101, 130, 22, 60)], [150]),  # a label that runs upwards
        ([(100, 40, 10, 18), (100, 57, 10, 18)], [18, 18]),  # the digits of two close rows
        ([(100, 40, 200, 18), (100, 54, 200, 18)], [18, 18]),  # two lines that are set tight
        ([(100, 40, 20, 90), (116, 60, 20, 70)], [90, 70]),  # two labels side by side
    ],
)
def test_only_narrow_pieces_that_run_into_each_other_are_joined_downwards(boxes, heights):
    found = joined([Line("text", "", corners(Box.at(*box))) for box in boxes], Decoding().max_space)
    assert [Box.around(one.polygon).height for one in found] == heights


def test_labels_that_run_upwards_side_by_side_stay_apart(decoded):
    labels = [Line("text", "", corners(Box.at(left, 100, 16, 90))) for left in (50, 72, 94)]
    assert len(decoded(Page(*SIZE, [Region("paragraph", [], labels)])).lines) == 3


@pytest.mark.parametrize(
    ("label", "score", "kept"), [("table", 0.6, 2), ("chart", 0.75, 2), ("chart", 0.6, 1), ("code", 0.75, 1)]
)
def test_a_weak_line_is_kept_only_where_lone_digits_are_common(label, score, kept, true_maps):
    region = panel(label, 40, 90, 400, 100, lines=[line(50, 100, 200), line(300, 100, 10)])
    maps = coarse(true_maps(Page(*SIZE, [region, Region("paragraph", [], [line(300, 300, 10)])]), LAYOUT))
    maps["mask"][1:, :, 290:] *= score
    found = decode(maps, LAYOUT, Decoding(min_score=0.8), SIZE).regions
    assert [(region.label, len(region.lines)) for region in found] == [(label, kept)]


def test_only_a_line_under_another_is_wrapped(decoded):
    lines = [line(50, 100, 400), line(50, 120, 200, True), line(50, 140, 400), line(50, 300, 200, True)]
    found = sorted(
        decoded(Page(*SIZE, [Region("paragraph", [], lines)])).lines, key=lambda line: line.polygon[0][1]
    )
    assert [line.wrapped for line in found] == [False, True, False, False]


def test_a_grid_has_spanning_wrapped_and_empty_cells():
    head = [line(220, 10, 280)]
    first = [line(10, 40, 150), line(10, 58, 90, wrapped=True), line(200, 49, 100), line(420, 49, 100)]
    second = [line(10, 90, 60), line(420, 90, 40)]
    table = with_grid(panel("table", 0, 0, 540, 120, lines=head + first + second))
    places = [(cell.row, cell.column, cell.column_span) for cell in table.cells]
    assert places == [(0, 0, 1), (0, 1, 2), *((row, column, 1) for row in (1, 2) for column in range(3))]
    assert [len(table.lines_in(cell)) for cell in range(8)] == [0, 1, 2, 1, 1, 1, 0, 1]


def test_a_head_on_the_left_and_its_figures_on_the_right_are_one_column():
    lines = [line(10, 10, 80), line(200, 10, 50), line(10, 40, 80), line(300, 40, 30)]
    assert {cell.column for cell in with_grid(panel("table", 0, 0, 340, 70, lines=lines)).cells} == {0, 1}


def test_generated_tables_get_their_own_grid_back(decoded):
    def grid(table):
        return max(cell.row for cell in table.cells), max(cell.column for cell in table.cells)

    pages = (Generator("slides", 5)[index].page for index in range(60))
    tables = [(region, page) for page in pages for region in page.regions if region.cells]
    right = [grid(table) in [grid(r) for r in decoded(page).regions if r.cells] for table, page in tables]
    assert len(right) > 2
    assert np.mean(right) > 0.7


def test_only_a_page_with_a_slide_or_with_nothing_has_surroundings():
    def surroundings(*regions):
        return draw_mask(Page(100, 100, [*regions]), LAYOUT, "scene").mean()

    assert surroundings(panel("picture", 0, 0, 10, 10)) == 0
    assert surroundings(panel("slide", 0, 0, 50, 50)) == 0.75
    assert surroundings() == 1


class ByColour:
    """A network to which red is the room and black is a line's core, wherever they are."""

    runs = 0

    def __call__(self, images):
        self.runs += 1
        [image] = images
        maps = {layer.name: np.zeros((len(layer.classes), *image.shape[:2]), "f4") for layer in LAYOUT.layers}
        maps["mask"][1] = image.max(2) < 128
        maps["scene"][1] = (image[..., 0] > 128) & (image[..., 1] < 128)
        for layer in maps.values():
            layer[0] = 1 - layer[1]
        return {name: found[None] for name, found in coarse(maps).items()}


def segmented(*outlines, sign=(10, 700, 60, 712)):
    """The Page of a room with a slide of two lines at each outline, those lines' middles, and runs."""
    slide = np.full((480, 768, 3), 255, np.uint8)
    slide[100:130, 100:600] = slide[300:330, 100:400] = 0
    room = np.full((720, 1280, 3), (255, 0, 0), np.uint8)
    room[Box(*sign).window(1280, 720)] = 0
    middles = []
    for outline in outlines:
        matrix = cv2.getPerspectiveTransform(np.float32(Box(0, 0, *SIZE).corners), np.float32(outline))
        cv2.warpPerspective(slide, matrix, (1280, 720), room, borderMode=cv2.BORDER_TRANSPARENT)
        lines = np.float32([Box(100, 100, 600, 130).corners, Box(100, 300, 400, 330).corners])
        middles += [*cv2.perspectiveTransform(lines, matrix).mean(1)]
    network = ByColour()
    config = ModelConfig(network="slim-layout", scheme=LAYOUT, task=Task(material="slides", lines="boxes"))
    return Segmenter(config, predictor=network).segment(room), middles, network.runs


def assert_lines_at(page, middles):
    assert np.array([np.mean(line.polygon, 0) for line in page.lines]) == pytest.approx(
        np.array(middles), abs=4
    )


def test_a_photographed_slide_is_straightened_and_given_back_in_place():
    outline = [(300, 60), (1000, 180), (980, 560), (280, 640)]
    page, middles, runs = segmented(outline)
    assert page.regions[0].label == "slide"
    assert np.array(page.regions[0].polygon) == pytest.approx(np.array(outline), abs=12)
    assert_lines_at(page, middles)
    assert runs == 2


def test_the_corners_of_a_slide_that_the_frame_cuts_do_not_wander_off():
    page, _, _ = segmented([(200, -40), (1000, -40), (1100, 760), (100, 760)])
    seen = [(195, 0), (1005, 0), (1095, 720), (105, 720)]
    assert np.array(page.regions[0].polygon) == pytest.approx(np.array(seen), abs=12)


def test_a_panel_is_no_slide_if_much_text_is_read_beside_it():
    page, _, runs = segmented(Box(700, 100, 1200, 500).corners, sign=(50, 100, 600, 130))
    assert "slide" not in [region.label for region in page.regions]
    assert (len(page.lines), runs) == (3, 1)


def test_a_handout_is_read_slide_by_slide():
    page, middles, _ = segmented(*(Box.at(x, y, 480, 300).corners for y in (20, 360) for x in (100, 700)))
    assert [region.label for region in page.regions] == ["slide", "paragraph", "paragraph"] * 4
    assert_lines_at(page, middles)


def test_a_plain_slide_takes_one_run():
    page, middles, runs = segmented(Box(-1, -1, 1283, 723).corners)
    assert "slide" not in [region.label for region in page.regions]
    assert_lines_at(page, middles)
    assert runs == 1
