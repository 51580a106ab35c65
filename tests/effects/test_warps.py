"""Labels follow the pixels through the strongest warps that a profile may ask for."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
import shapely

from docsynth import Generator
from docsynth.effects import EFFECTS
from docsynth.geometry import Box
from docsynth.layout.elements import Block, Layout, Shape, Style
from docsynth.layout.galley import Galley
from docsynth.render.pipeline import render

PAGES = Generator("historical")
ASSETS = PAGES.assets
FACE = ASSETS.fonts.group("office")[0].regular


def strongest(seed):
    """Every warp at a bound of its settings, in directions that vary. Odd seeds have a surround."""
    rng = np.random.default_rng(seed)

    def either(bound):
        return float(rng.choice((-bound, bound)))

    effects = {
        "curl": EFFECTS["curl"](float(rng.choice((60, 150, 400))), either(25), either(15), 0.3),
        "waves": EFFECTS["waves"](5, 250, rng.random()),
        "perspective": EFFECTS["perspective"](either(0.12), either(0.12)),
        "skew": EFFECTS["skew"](either(15)),
    }
    return effects | ({"surround": EFFECTS["surround"]("light", 30, 0.5, False)} if seed % 2 else {})


def shares_inside(seed):
    """For each of a page's lines, the share of its ink in its outline. Lines are thinned out to part them."""
    layout = PAGES.lay_out(PAGES.decide(seed))
    blocks = [
        Block("paragraph", [line for line in b.lines if line.label][seed % 3 :: 3]) for b in layout.blocks
    ]
    effects = strongest(seed) | ({"spread": EFFECTS["spread"](1.5, 1, 1)} if seed % 4 > 1 else {})
    made = render(replace(layout, blocks=blocks, ink=[]), 1100, effects, ASSETS, (seed,), ink_mask=True)
    outlines = [shapely.Polygon(line.polygon) for line in made.page.lines]
    ys, xs = np.nonzero(made.ink)
    strays, counts = np.ones(len(xs), bool), []
    for outline in outlines:
        inside = shapely.intersects_xy(outline, xs + 0.5, ys + 0.5)
        strays &= ~inside
        counts.append(inside.sum())
    nearest = shapely.STRtree(outlines).nearest(shapely.points(xs[strays] + 0.5, ys[strays] + 0.5))
    outside = np.bincount(nearest if strays.any() else [], minlength=len(outlines))
    return [1 - out / (count + out) for count, out in zip(counts, outside, strict=True) if count + out]


def dot_errors(seed, size, without=()):
    """How far the centre of each printed dot is from the centre of its label, in pixels."""
    layout = Layout(64, 100, spine=("left", "right")[seed // 2 % 2])
    for x in np.linspace(1.5, 62.5, 12):
        for y in np.linspace(1.5, 98.5, 16):
            layout.ink.append(Shape(Box.centred(x, y, 0.6, 0.6).corners, (0, 0, 0)))
    # Boxes are snapped to pixels when painted, so each label is put on the pixels that the dot gets.
    effects = {name: effect for name, effect in strongest(seed).items() if name not in without}
    scale = size / (100 + 6 * ("surround" in effects))
    for dot in layout.ink:
        layout.blocks.append(
            Block("ornament", outline=(np.rint(np.multiply(dot.points, scale)) / scale).tolist())
        )
    made = render(layout, size, effects, ASSETS, (seed,))
    darkness = (made.pixels[..., 1] < 128).astype(np.uint8)
    centres = cv2.connectedComponentsWithStats(darkness)[3][1:] + 0.5
    labels = np.array([shapely.Polygon(region.polygon).centroid.coords[0] for region in made.page.regions])
    assert len(labels) == len(layout.ink)
    return np.linalg.norm(labels[:, None] - centres, axis=2).min(1)


@pytest.mark.slow
def test_each_line_has_its_ink_inside_its_outline():
    shares = [share for seed in range(32) for share in shares_inside(seed)]
    assert len(shares) > 300
    assert min(shares) >= 0.995


@pytest.mark.slow
@pytest.mark.parametrize(("size", "seeds"), [(700, 16), (1600, 40), (4000, 1)])
def test_dots_land_on_their_moved_points(size, seeds):
    assert max(dot_errors(seed, size).max() for seed in range(seeds)) < 1


@pytest.mark.parametrize("without", [("curl", "waves"), ("curl", "waves", "perspective")])
def test_dots_land_as_well_if_no_warp_bends(without):
    assert max(dot_errors(seed, 700, without).max() for seed in range(4)) < 0.75


@pytest.mark.parametrize(("angle", "most"), [(0, 12), (2.5, 24), (15, 1)])
def test_a_grey_page_is_warped_as_a_coloured_one_is(angle, most):
    """`most` is in grey levels. Across a black edge, a tenth of a pixel makes 25."""
    layout = Layout(70, 100)
    for y in range(4, 100, 8):
        line = Galley([("Ez" * 12, Style(FACE, 4))]).take(2, 70, y, "left", "text")
        layout.blocks.append(Block("paragraph", [line]))
    warps = {"waves": EFFECTS["waves"](1.5, 500, 0), "skew": EFFECTS["skew"](angle)}
    grey = render(layout, 801, warps | {"colour": EFFECTS["colour"]("grey", 0.7, False)}, ASSETS).pixels
    coloured = render(layout, 801, warps, ASSETS).pixels
    assert grey.min() == 0
    assert cv2.absdiff(grey, coloured[..., 1]).max() <= most


def test_a_baseline_follows_the_curve_between_its_ends():
    layout = Layout(70, 100)
    for y in (8, 50, 92):
        layout.blocks.append(
            Block("paragraph", [Galley([("L" * 50, Style(FACE, 2))]).take(2, 70, y, "left", "text")])
        )
    for seed in range(8):
        made = render(layout, 1600, strongest(seed), ASSETS, ink_mask=True)
        ys, xs = np.nonzero(made.ink)
        for line in made.page.lines:
            curve = np.array(line.baseline)
            own = shapely.intersects_xy(shapely.Polygon(line.polygon).buffer(6), xs, ys)
            below = ys[own] + 0.5 - np.interp(xs[own] + 0.5, *curve.T)
            stretch = ((xs[own] - curve[0, 0]) // 30).clip(0, np.ptp(curve[:, 0]) // 30 - 1)
            # Each L stands on the baseline, so the lowest ink of every stretch touches it.
            assert all(abs(below[stretch == n].max()) < 1.2 for n in np.unique(stretch))
            chord = shapely.LineString(curve[[0, -1]])
            assert shapely.distance(chord, shapely.points(curve)).max() > 3


def faulty_polygons(seed, size):
    decision = PAGES.decide(seed)
    effects = strongest(seed) if seed % 3 else decision.effects
    page = render(PAGES.lay_out(decision), size, effects, ASSETS, decision.key).page
    named = [(r.label, ring) for r in page.regions for ring in (r.polygon, *r.holes)]
    named += [(part.text, part.polygon) for line in page.lines for part in (line, *line.words)]
    return [
        (seed, name)
        for name, ring in named
        if np.min(ring) < 0
        or (np.max(ring, 0) > (page.width, page.height)).any()
        or not shapely.is_valid([shapely.Polygon(ring), shapely.Polygon(np.rint(ring))]).all()
    ]


@pytest.mark.slow
@pytest.mark.parametrize("size", [300, 1600], ids=["6 px text", "default"])
def test_polygons_are_simple_and_on_the_page_even_when_rounded(size):
    assert not [fault for seed in range(24) for fault in faulty_polygons(seed, size)]


def test_a_warp_never_shows_content_a_second_time():
    layout = Layout(70, 100, ink=[Shape(Box(1, 1, 69, 99).corners, stroke=(0, 0, 0), width=0.5)])
    layout.blocks.append(Block("frame", outline=Box(0.6, 0.6, 69.4, 99.4).corners))
    made = render(layout, 600, strongest(0), ASSETS, ink_mask=True)
    assert not (made.pixels[..., 0] < 100)[made.ink == 0].any()
