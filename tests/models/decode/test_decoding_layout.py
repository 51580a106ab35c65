"""Decoding the bundled model's scheme, whose roles and writing are predicted at a quarter of the size."""

from dataclasses import replace

import pytest
import shapely
from support.sketches import block, page_of, shape

from docsynth import DocsynthError, Page, Region
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.masks import named_scheme
from docsynth_models.config import Decoding
from docsynth_models.decode import Targets, decode
from docsynth_models.decode.writing import text_by_turn
from docsynth_models.order import order_page

LAYOUT = named_scheme("historical-layout")
ROLES = LAYOUT.layer("roles").classes


@pytest.fixture
def coarse_maps(true_maps):
    def make(page):
        maps = true_maps(page, LAYOUT)
        return {
            name: found if name == "mask" else found[:, 2::4, 2::4].copy() for name, found in maps.items()
        }

    return make


def decoded(maps, size=(1000, 1000)):
    return order_page(decode(maps, LAYOUT, Decoding(), size))


def summary(page):
    return [(region.label, len(region.lines)) for region in page.regions]


def test_every_role_comes_back_in_its_place(coarse_maps):
    page = page_of(
        block(200, 40, 1, 16, "page-number", size=12),
        block(350, 40, 1, 200, "running-title", size=12),
        block(200, 100, 1, 500, "heading"),
        block(200, 120, 8, 500),
        shape("ornament", 300, 400, 300, 40),
        block(40, 160, 3, 120, "marginal-note"),
        block(200, 600, 2, 500, "footnote"),
        block(650, 660, 1, 50, "catchword"),
        shape("stamp", 800, 800, 80, 80),
    )
    found = decoded(coarse_maps(page))
    assert summary(found) == summary(page)
    for ours, true in zip(found.regions, page.regions, strict=True):
        assert Box.around(ours.polygon) == pytest.approx(Box.around(true.polygon), abs=7)


@pytest.mark.parametrize(("label", "other"), [("footnote", "paragraph"), ("picture", "ornament")])
def test_a_region_survives_doubt_about_its_role(label, other, coarse_maps):
    page = page_of(
        block(200, 600, 4, 500, label) if label == "footnote" else shape(label, 200, 600, 300, 200)
    )
    maps = coarse_maps(page)
    roles = maps["roles"]
    roles[ROLES.index(other)] = 0.42 * roles[ROLES.index(label)]
    roles[ROLES.index(label)] *= 0.48
    assert summary(decoded(maps)) == summary(page)


def test_a_border_keeps_clear_of_the_text(coarse_maps):
    border = replace(shape("ornament", 100, 100, 600, 800), holes=[corners(Box(160, 160, 640, 800))])
    found = decoded(coarse_maps(page_of(border, block(200, 200, 9))))
    [ornament] = [region for region in found.regions if region.label == "ornament"]
    painted = shapely.Polygon(ornament.polygon, ornament.holes)
    assert painted.area == pytest.approx(600 * 800 - 480 * 640, rel=0.05)


def test_frames_that_touch_each_other_and_a_rule_are_found_apart(coarse_maps):
    boxes = [Box(100, 100, 400, 300), Box(400, 100, 700, 400), Box(100, 300, 400, 600)]
    frames = [Region("frame", corners(box), holes=[corners(box.inset(10))]) for box in boxes]
    found = decoded(coarse_maps(page_of(*frames, shape("rule", 100, 98, 800, 2)))).regions
    outlines = sorted(Box.around(region.polygon) for region in found if region.label == "frame")
    assert outlines == [pytest.approx(box, abs=2) for box in sorted(boxes)]


def test_a_frame_with_open_corners_is_found_just_above_a_rule(coarse_maps):
    sides = [(100, 100, 200, 4), (100, 396, 200, 4), (100, 108, 4, 284), (296, 108, 4, 284)]
    rules = [shape("rule", *box) for box in [*sides, (100, 412, 800, 8)]]
    found = decoded(coarse_maps(page_of(*rules))).regions
    [frame] = [region for region in found if region.label == "frame"]
    assert Box.around(frame.polygon) == pytest.approx(Box(100, 100, 300, 400), abs=2)


def test_lines_say_how_they_are_written(coarse_maps):
    page = page_of(block(550, 100, direction="rtl"), block(100, 100, direction="rtl", handwritten=True))
    found = decoded(coarse_maps(page))
    assert [(line.direction, line.handwritten) for line in found.lines] == [
        (line.direction, line.handwritten) for line in page.lines
    ]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_the_writing_tells_the_turn_that_sets_a_page_upright(turn, coarse_maps):
    page = page_of(block(100, 100))
    for _ in range(turn // 90):  # anticlockwise
        page = page.moved(lambda points: [[y, 1000 - x] for x, y in points], (1000, 1000), 1)
    assert text_by_turn(coarse_maps(page), Targets.of(LAYOUT).writing)[turn] == 1


def table(entries, across, down):
    lines = [line for left, top in entries for line in block(left, top, 1, 120).lines]
    rules = [shape("rule", x, top, 2, 700 - top) for x, top in down]
    rules += [shape("rule", 100, y, 600, 2) for y in across]
    return page_of(Region("table", corners(Box(100, 100, 700, 700)), lines), *rules)


def places(page):
    [found] = [region for region in page.regions if region.label == "table"]
    cells = [found.cells[line.cell] for line in found.lines]
    return [(cell.row, cell.column, cell.column_span) for cell in cells], len(found.cells)


@pytest.mark.parametrize("shear", [0, 0.04])
def test_a_ruled_table_has_cells_that_span_where_no_rule_is_drawn(shear, coarse_maps):
    entries = [(130, 130), (340, 130), (130, 280), (330, 280), (330, 310), (530, 280), (530, 580)]
    page = table(entries, across=[250, 400, 550], down=[(300, 100), (500, 250)])
    page = page.moved(
        lambda points: [[x - shear * y + 50, y + shear * x] for x, y in points], (1000, 1000), 1
    )
    wanted = [(0, 0, 1), (0, 1, 2), (1, 0, 1), (1, 1, 1), (1, 1, 1), (1, 2, 1), (3, 2, 1)]
    assert places(decoded(coarse_maps(page))) == (wanted, 11)


def test_a_register_without_rules_across_has_a_row_for_each_entry(coarse_maps):
    page = table([(130, 130), (330, 130), (330, 160), (130, 300), (330, 300)], across=[], down=[(300, 100)])
    assert places(decoded(coarse_maps(page))) == ([(0, 0, 1), (0, 1, 1), (0, 1, 1), (1, 0, 1), (1, 1, 1)], 4)


def test_a_stray_mark_in_a_registers_margin_does_not_make_it_one_row(coarse_maps):
    entries = [(left, top) for top in range(130, 680, 45) for left in (330, 530)]
    page = table([(130, 130), *entries], across=[], down=[(300, 100), (500, 100)])
    found, _ = places(decoded(coarse_maps(page)))
    assert found[1:] == [(row, column, 1) for row in range(13) for column in (1, 2)]


def test_the_entries_of_a_register_from_right_to_left_begin_on_the_right(coarse_maps):
    page = table([(330, 130), (130, 130), (130, 160), (330, 300), (130, 300)], across=[], down=[(300, 100)])
    for line in page.lines:
        line.direction = "rtl"
    assert places(decoded(coarse_maps(page))) == ([(0, 0, 1), (0, 1, 1), (0, 1, 1), (1, 0, 1), (1, 1, 1)], 4)


@pytest.mark.slow
def test_a_timetable_keeps_every_entry_and_a_page_past_the_limit_is_refused(coarse_maps, monkeypatch):
    entries = [block(20 + 32 * x, 20 + 16 * y, 1, 14, size=10) for x in range(40) for y in range(80)]
    whole = Region("table", corners(Box(10, 10, 1310, 1310)), [entry.lines[0] for entry in entries])
    maps = coarse_maps(Page(1320, 1320, [whole]))
    assert len(decode(maps, LAYOUT, Decoding(), (1320, 1320)).lines) == 3200
    monkeypatch.setattr("docsynth_models.decode.components.MAX_PIECES", 3000)
    with pytest.raises(DocsynthError, match="3,200 lines or regions"):
        decode(maps, LAYOUT, Decoding(), (1320, 1320))


@pytest.mark.parametrize(("label", "lines"), [("page-number", 1), ("paragraph", 0)])
def test_a_weak_short_line_counts_only_as_a_page_number(label, lines, coarse_maps):
    maps = coarse_maps(page_of(block(800, 40, 1, 16, label)))
    maps["mask"] *= 0.75
    assert len(decoded(maps).lines) == lines


@pytest.mark.parametrize("label", ["page-number", "paragraph"])
def test_lower_least_scores_hold_for_page_numbers_too(label, coarse_maps):
    maps = coarse_maps(page_of(block(800, 40, 1, 16, label)))
    maps["mask"] *= 0.4
    lenient = Decoding(threshold=0.25, min_score=0.3, min_short_score=0.3)
    assert len(decode(maps, LAYOUT, lenient, (1000, 1000)).lines) == 1


def test_a_tapering_tailpiece_has_a_box(coarse_maps):
    tailpiece = Region("ornament", [[200, 200], [600, 200], [400, 500]])
    [found] = decoded(coarse_maps(page_of(tailpiece))).regions
    assert shapely.Polygon(found.polygon).area == pytest.approx(400 * 300, rel=0.1)
