import cv2
import numpy as np
import pytest
import shapely

import docsynth
from docsynth import Line, Page, Region, Scheme
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.masks import named_scheme
from docsynth_models.config import PAPER_DECODING, Decoding
from docsynth_models.decode import decode
from docsynth_models.decode.components import rectangle
from docsynth_models.metrics import Scores
from docsynth_models.order import order_page

SLIDES, PLAIN, RICH = map(named_scheme, ["slides", "historical", "historical-rich"])
LAYOUT = named_scheme("historical-layout")
DEFAULT = Decoding()


def decoded(maps, scheme, decoding=DEFAULT):
    return order_page(decode(maps, scheme, decoding, maps["mask"].shape[:0:-1]))


def slide(*boxes):
    lines = [Line("text", "", corners(Box(*box))) for box in boxes]
    return Page(768, 480, [Region("text", line.polygon, [line]) for line in lines])


def boxes_of(page):
    return np.array([Box.around(line.polygon) for line in page.lines])


def two_columns():
    page = Page(500, 400)
    for left in (40, 256):
        rows = [(corners(Box(left, y - 14, left + 204, y + 5)), y) for y in range(60, 340, 20)]
        lines = [Line("text", "", box, [[left, y], [left + 204, y]], x_height=9) for box, y in rows]
        page.regions.append(Region("paragraph", corners(Box(left, 46, left + 204, 325)), lines))
    return page


def spans(page):
    return [(line.baseline[0][0], line.baseline[-1][0], line.baseline[0][1]) for line in page.lines]


def blend(maps, window, channel, fraction, layer="mask"):
    maps[layer][:, *window] *= 1 - fraction
    maps[layer][channel, *window] += fraction


@pytest.fixture(scope="module")
def printed():
    pages = docsynth.Generator("historical", seed=11, size=1000)
    return [pages[index].page for index in range(14)]


@pytest.mark.slow
def test_true_masks_of_slides_score_an_h_of_99(true_maps):
    slides, scores = docsynth.Generator("slides", seed=11), Scores(SLIDES)
    for page in (slides[index].page for index in range(40)):
        scores.add(page, decoded(true_maps(page, SLIDES), SLIDES))
    assert all(row["H"] >= 0.99 for row in scores.result()["deteval"].values())


@pytest.mark.parametrize("scheme", [PLAIN, RICH], ids=["plain", "rich"])
@pytest.mark.slow
def test_true_masks_of_print_score_an_f_of_99(scheme, printed, true_maps):
    scores = Scores(scheme)
    for page in printed:
        scores.add(page, decoded(true_maps(page, scheme), scheme))
    assert scores.result()["baseline"]["F"] >= 0.99


@pytest.mark.parametrize("decoding", [DEFAULT, PAPER_DECODING], ids=["default", "paper"])
def test_a_core_grows_back_to_its_box(decoding, true_maps):
    maps = true_maps(slide((100, 50, 300, 75)), SLIDES)
    assert boxes_of(decode(maps, SLIDES, decoding, (1536, 960))) == pytest.approx(
        np.array([[200, 100, 600, 150]]), abs=1
    )


def test_only_the_papers_filter_drops_small_lines(true_maps):
    maps = true_maps(slide((100, 50, 300, 58), (700, 440, 707, 460)), SLIDES)
    assert [len(decoded(maps, SLIDES, decoding).lines) for decoding in (DEFAULT, PAPER_DECODING)] == [2, 0]


@pytest.mark.parametrize("decoding", [DEFAULT, PAPER_DECODING], ids=["default", "paper"])
def test_a_line_of_two_classes_takes_the_larger(decoding, true_maps):
    maps = true_maps(slide((100, 50, 300, 75)), SLIDES)
    blend(maps, np.s_[54:71, 170:296], 3, 1.0)
    assert [line.label for line in decoded(maps, SLIDES, decoding).lines] == ["bullet"]


def test_lines_joined_by_a_smudge_come_apart(true_maps):
    page = slide((100, 50, 300, 75), (100, 76, 280, 101))
    maps = true_maps(page, SLIDES)
    blend(maps, np.s_[60:90, 150:162], 1, 0.8)
    assert boxes_of(decoded(maps, SLIDES)) == pytest.approx(boxes_of(page), abs=1.5)


def test_a_tilted_line_keeps_its_tilt(true_maps):
    outline = rectangle(np.array([300, 200]), 400, 24, 4).tolist()
    page = Page(768, 480, [Region("text", outline, [Line("text", "", outline)])])
    [line] = decoded(true_maps(page, SLIDES), SLIDES).lines
    assert np.array(line.polygon) == pytest.approx(np.array(outline), abs=2)


@pytest.mark.parametrize("scheme", [PLAIN, RICH], ids=["plain", "rich"])
def test_soft_broken_and_speckled_maps_give_the_same_lines(scheme, true_maps):
    maps, rng = true_maps(two_columns(), scheme), np.random.default_rng(0)
    blend(maps, np.s_[88:104, 100:110], 0, 1.0)
    blend(maps, np.s_[168:184, 300:308], 0, 0.7)
    blend(maps, np.s_[370:373, 100:106], 3, 0.6)
    noisy = np.stack([cv2.GaussianBlur(channel, (0, 0), 0.7) for channel in maps["mask"]])
    noisy += rng.uniform(0, 0.06, noisy.shape).astype(np.float32)
    found = decoded(maps | {"mask": noisy / noisy.sum(0)}, scheme)
    assert np.array(spans(found)) == pytest.approx(np.array(spans(two_columns())), abs=2)


def test_a_line_that_bridges_the_gutter_is_split(true_maps):
    maps = true_maps(two_columns(), RICH)
    blend(maps, np.s_[171:179, 244:256], 4, 0.8)
    blend(maps, np.s_[179:182, 244:256], 3, 0.8)
    blend(maps, np.s_[166:185, 244:256], 1, 0.8, "blocks")
    assert np.array(spans(decoded(maps, RICH))) == pytest.approx(np.array(spans(two_columns())), abs=2)
    assert len(decoded(maps, RICH, Decoding(min_bridge=0)).lines) == len(two_columns().lines) - 1


def test_a_band_that_touches_the_line_above_stays_a_line(true_maps):
    maps = true_maps(two_columns(), RICH)
    blend(maps, np.s_[102:112, 80:140], 4, 0.9)
    assert np.array(spans(decoded(maps, RICH))) == pytest.approx(np.array(spans(two_columns())), abs=2)


def test_the_facing_pages_line_ends_are_dropped(true_maps):
    page = two_columns()
    ends = [Line("text", "", [], [[0, y], [20, y]], x_height=9) for y in (80, 100, 120)]
    page.regions.append(Region("paragraph", corners(Box(0, 60, 20, 130)), ends))
    maps = true_maps(page, RICH)
    assert [len(decoded(maps, RICH, decoding).lines) for decoding in (DEFAULT, Decoding(max_sliver=0))] == [
        28,
        31,
    ]


@pytest.mark.parametrize("baseline", [[[100, 300], [100, 50]], [[100, 50], [100, 300]]], ids=["up", "down"])
def test_vertical_text_keeps_its_direction(baseline, true_maps):
    block = Region("paragraph", corners(Box(80, 50, 120, 300)), [Line("text", "", [], baseline, x_height=10)])
    [line] = decoded(true_maps(Page(400, 400, [block]), RICH), RICH).lines
    assert np.array(line.baseline) == pytest.approx(np.array(baseline), abs=1)
    assert line.x_height == pytest.approx(10, abs=1.5)


def test_pictures_are_rotated_boxes_unless_outlines_are_asked_for(true_maps):
    box = rectangle(np.array([200, 200]), 240, 160, 3)
    notched = np.insert(box, 1, [200, 200], axis=0).tolist()
    maps = true_maps(Page(400, 400, [Region("picture", notched)]), PLAIN)
    [boxed], [outlined] = (decoded(maps, PLAIN, Decoding(pictures=p)).regions for p in ("box", "outline"))
    assert boxed.label == "picture" and np.array(boxed.polygon) == pytest.approx(box, abs=2.5)
    assert shapely.Polygon(outlined.polygon).area == pytest.approx(shapely.Polygon(notched).area, rel=0.03)


@pytest.mark.parametrize("scheme", [PLAIN, RICH], ids=["plain", "rich"])
def test_a_broken_frame_is_one_ring_and_a_rule_is_none(scheme, true_maps):
    outer, inner, rule = Box(20, 60, 380, 380), Box(30, 70, 370, 370), Box(20, 20, 380, 23)
    regions = [Region("rule", corners(rule)), Region("frame", corners(outer), holes=[corners(inner)])]
    maps = true_maps(Page(400, 400, regions), scheme)
    blend(maps, np.s_[50:400, 200:206], 0, 1.0)
    found = decoded(maps, scheme).regions
    assert [region.label for region in found] == ["rule", "frame"]
    shapes = [found[0].polygon, found[1].polygon, *found[1].holes]
    assert np.array([*map(Box.around, shapes)]) == pytest.approx(np.array([rule, outer, inner]), abs=1.5)


def test_a_users_own_classes(true_maps):
    paint = [
        {"class": "emblem", "part": "region", "labels": ["emblem"]},
        {"class": "person", "part": "line", "labels": ["name"]},
    ]
    scheme = Scheme(layers=[{"name": "mask", "classes": ["paper", "emblem", "person"], "paint": paint}])
    name = Line("name", "", corners(Box(20, 120, 200, 140)))
    page = Page(
        300, 200, [Region("emblem", corners(Box(20, 20, 80, 80))), Region("name", name.polygon, [name])]
    )
    assert decoded(true_maps(page, scheme), scheme) == page


@pytest.mark.slow
@pytest.mark.parametrize("scheme", [SLIDES, PLAIN, LAYOUT], ids=["slides", "plain", "layout"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 90), (90, 2), (150, 200)])
@pytest.mark.parametrize("blur", [0.1, 3])
def test_any_maps_give_a_valid_page(scheme, shape, blur):
    rng, maps = np.random.default_rng(1), {}
    for layer in scheme.layers:
        noise = np.stack([cv2.GaussianBlur(rng.normal(size=shape), (0, 0), blur) for _ in layer.classes])
        weights = np.exp(6 * noise / noise.std())
        maps[layer.name] = weights / weights.sum(0)
    page = decode(maps, scheme, DEFAULT, (400, 300))
    points = np.array([p for shape in page.regions + page.lines for p in shape.polygon]).reshape(-1, 2)
    assert ((points >= 0) & (points <= (400, 300))).all()
    assert Page.from_json(page.to_json()) == page
