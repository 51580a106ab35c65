"""What every effect promises, and that ageing never costs a labelled line its ink."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import cv2
import numpy as np
import pytest
import shapely
from PIL import Image

from docsynth import DocsynthError, Effect, Generator
from docsynth.effects import EFFECTS
from docsynth.layout.elements import Layout
from docsynth.render.pipeline import render

NONE = {f"effects.{name}.chance": 0 for name in EFFECTS}
GREY = EFFECTS["colour"]("grey", 0.6, False)
LISTS = {"layout": "content", "content": "list", "figure.pasted": False}  # a pasted figure is blurred
SLIDES = Generator("slides", settings=LISTS | {f"effects.{n}.chance": 1 for n in EFFECTS})
ROOMY_SLIDES = Generator("slides", settings=LISTS | {"theme.background": "white", "theme.margin": 15})
BOOKS = Generator("historical", settings={"genre": "book", "double_page": False})
ASSETS = BOOKS.assets


def choices(name):
    """For each setting of an effect, its least and greatest value, or all of its names."""
    found = {}
    for key, hint in get_type_hints(EFFECTS[name], include_extras=True).items():
        if get_origin(hint) is Annotated:
            low, high = get_args(hint)[1].metadata
            found[key] = [low.ge if hasattr(low, "ge") else low.gt + 1e-3, high.le]
        elif get_origin(hint) is Literal or hint is bool:
            found[key] = list(get_args(hint)) or [False, True]
    return found


def extremes(name):
    own = choices(name)
    count = max(map(len, own.values()), default=1)
    plain = [{key: values[i % len(values)] for key, values in own.items()} for i in range(count)]
    mixed = [{key: values[(i + n) % 2] for n, (key, values) in enumerate(own.items())} for i in range(2)]
    return [EFFECTS[name](**settings) for settings in plain + mixed]


def strongest(name, **others):
    return EFFECTS[name](**{key: values[-1] for key, values in choices(name).items()} | others)


def usual(name, index=0):
    return SLIDES.decide(index).effects[name]


@cache
def page(generator, index=0):
    return generator.lay_out(generator.decide(index))


def grey(pixels):
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) if pixels.ndim == 3 else pixels


def outlines(page):
    return [(line.baseline, line.polygon) for line in page.lines] + [one.polygon for one in page.regions]


def under(line, *images):
    """The pixels of each image that lie in a line's outline."""
    points = np.rint(line.polygon).astype(np.int32)
    x, y, width, height = cv2.boundingRect(points)
    inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [points - (x, y)], 1)
    parts = [image[y : y + height, x : x + width] for image in images]
    return [part[inside[: part.shape[0], : part.shape[1]] > 0] for part in parts]


@pytest.mark.slow
@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_works_at_its_bounds_on_any_page_and_size(name):
    layouts = [
        page(SLIDES),
        page(BOOKS),
        replace(page(BOOKS), spine="right"),
        Layout(70, 100),
        Layout(140, 100, spine="middle"),
        Layout(500, 100),
    ]
    for number, effect in enumerate(extremes(name)):
        for turn, layout in enumerate(layouts, number):
            size = [(64, 64), (67, 203), (321, 65)][turn % 3]
            effects = {"colour": GREY, name: effect} if turn % 2 else {name: effect}
            made = render(layout, size, effects, ASSETS, (turn,), ink_mask=True)
            channels = () if any(e.greyscale for e in effects.values()) else (3,)
            assert made.pixels.dtype == np.uint8
            assert made.pixels.shape == (*size[::-1], *channels)
            assert made.ink.shape == size[::-1]


@pytest.mark.slow
def test_all_effects_work_together_at_their_bounds():
    for seed in range(24):
        rng = np.random.default_rng(seed)
        effects = {name: rng.choice(extremes(name)) for name in EFFECTS}
        layout = [page(SLIDES), page(BOOKS), Layout(20, 100, spine="right")][seed % 3]
        made = render(layout, int(rng.integers(64, 400)), effects, ASSETS, (seed,))
        for region in made.page.regions:
            assert np.min(region.polygon) >= 0
            assert (np.max(region.polygon, 0) <= (made.page.width, made.page.height)).all()


@pytest.mark.slow
@pytest.mark.parametrize("generator", [ROOMY_SLIDES, BOOKS], ids=["slides", "historical"])
@pytest.mark.parametrize("name", [name for name in EFFECTS if name != "backgrounds"])
def test_an_effect_repeats_itself_and_only_warps_move_labels(name, generator):
    layout, effect = page(generator), usual(name)
    if name == "stamp":  # so small that it finds room
        effect = replace(effect, size=40)
    if name == "blur":  # so strong that it shows at this size
        effect = replace(effect, sigma=2)
    made, again = (render(layout, 400, {name: effect}, ASSETS, (1,)) for _ in range(2))
    assert np.array_equal(made.pixels, again.pixels)
    plain = render(layout, 400, {}, ASSETS)
    assert not np.array_equal(made.pixels, plain.pixels)
    if effect.stage == "scene":  # which hides words, too
        return
    assert [len(line.words) for line in made.page.lines] == [len(line.words) for line in plain.page.lines]
    if effect.stage != "warp" and not (any(effect.margins) or effect.spread or effect.quarter_turns):
        unstamped = made.page.with_regions(one for one in made.page.regions if one.label != "stamp")
        assert outlines(unstamped) == outlines(plain.page)


@pytest.mark.parametrize("name", [name for name, effect in EFFECTS.items() if effect.stage == "surround"])
def test_the_surround_leaves_the_print_where_its_labels_say(name):
    made = render(page(BOOKS), 900, {name: strongest(name)}, ASSETS, ink_mask=True)
    for line in made.page.lines:
        tones, ink = under(line, grey(made.pixels), made.ink)
        assert tones[ink > 0].mean() < 130 < 200 < tones[ink == 0].mean()


@pytest.mark.parametrize("profile", ["slides", "historical"])
def test_chance_zero_is_the_identity(profile):
    generator = Generator(profile, size=300, settings=NONE)
    assert generator.decide(0).effects == {}
    assert np.array_equal(generator[0].image, render(page(generator), 300, {}, generator.assets).pixels)


def test_an_effect_leaves_the_page_and_other_effects_as_they_were():
    with_specks, without = (
        Generator(
            "historical",
            size=500,
            settings=NONE
            | {"effects.fibres.chance": 1, "effects.tone.chance": 1, "effects.specks.chance": chance},
        )[0]
        for chance in (1, 0)
    )
    assert with_specks.page.regions == without.page.regions
    assert 0 < (with_specks.image != without.image).mean() < 0.01


@pytest.mark.parametrize(
    "name",
    [
        n
        for n, e in EFFECTS.items()
        if e.stage not in ("warp", "scene", "capture", "file") and n != "backgrounds"
    ],
)
def test_more_pixels_give_the_same_marks(name):
    """What an effect changes at one size correlates with what it changes at twice that."""
    layout = page(BOOKS) if EFFECTS[name].stage == "ink" or name == "offset" else Layout(70, 100)
    effect = strongest(name, **({"corners": 10} if name == "torn_edges" else {}))
    idle = type("Idle", (type(effect),), {"apply": lambda *_: None})(**vars(effect))  # takes the same room
    changes = []
    for size in ((700, 1000), (1400, 2000)):
        made, plain = (grey(render(layout, size, {name: e}, ASSETS, (3,)).pixels) for e in (effect, idle))
        change = made.astype(np.float32) - plain
        changes.append(cv2.resize(change, (70, 100), interpolation=cv2.INTER_AREA).ravel())
    assert np.corrcoef(changes)[0, 1] > 0.8


def drowning(**more):
    """All that darkens the paper or weakens the ink, at its strongest."""
    effects = {n: strongest(n) for n in ("stains", "foxing", "gutter", "light", "uneven_inking")}
    return {
        "tone": strongest("tone", lightness=0.55),
        **effects,
        "fading": strongest("fading", patchiness=0),
        **more,
    }


@pytest.mark.slow
@pytest.mark.parametrize("generator", [SLIDES, BOOKS], ids=["slides", "historical"])
def test_every_line_keeps_its_contrast_under_the_strongest_fade_and_shade(generator):
    for index in range(8):
        made = render(page(generator, index), 1400, drowning(), ASSETS, (index,), ink_mask=True)
        image = grey(made.pixels)
        for line in made.page.lines:
            tones, ink = under(line, image, made.ink)
            assert np.quantile(np.abs(tones[ink > 0] - np.median(tones[ink == 0])), 0.75) >= 40, line.text


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["book", "title", "newspaper"])
def test_a_bitonal_scan_keeps_every_line_however_faded_or_shadowed(genre):
    generator = Generator("historical", settings={"genre": genre})
    bitonal = EFFECTS["colour"]("bitonal", 0.58, False)
    for index in range(3):
        effects = drowning(skew=usual("skew"), colour=bitonal)
        made = render(page(generator, index), 1600, effects, ASSETS, (index,), ink_mask=True)
        assert set(np.unique(made.pixels)) == {0, 255}
        for line in made.page.lines:
            tones, ink = under(line, made.pixels, made.ink)
            assert (tones[ink > 0] == 0).mean() > 0.5, line.text
            assert (tones[ink == 0] == 255).mean() > 0.7, line.text


def test_the_ink_mask_is_the_printed_ink():
    effects = {name: usual(name) for name in ("spread", "broken_type", "curl", "skew")}
    made = render(page(BOOKS), 1200, effects, ASSETS, ink_mask=True)
    tones = grey(made.pixels)
    assert made.ink.mean() > 0.02
    assert tones[made.ink > 0].max() < 190
    assert tones[made.ink == 0].min() > 120


@pytest.mark.parametrize("name", ["show_through", "facing_page", "specks", "folds", "card"])
def test_the_ink_mask_and_the_labels_leave_out_other_marks(name):
    effect = strongest(name, **({"margin": 20} if name == "facing_page" else {}))
    blank = render(Layout(70, 100), 600, {name: effect}, ASSETS, ink_mask=True)
    assert (grey(blank.pixels) < 200).sum() > 200
    assert not blank.ink.any()
    assert not blank.page.regions


def test_torn_edges_never_cut_what_is_labelled():
    for index in range(6):
        layout = page(BOOKS, index)
        torn, whole = (render(layout, 500, e, ASSETS, (index,)) for e in ({"t": strongest("torn_edges")}, {}))
        lost = grey(torn.pixels) != grey(whole.pixels)
        assert lost.any()
        assert not any(under(region, lost)[0].any() for region in whole.page.regions)


def test_a_stamp_keeps_off_the_text_where_there_is_room():
    layout = page(BOOKS)
    upper = [
        replace(b, lines=[ln for ln in b.lines if ln.y < layout.height / 2], outline=())
        for b in layout.blocks
    ]
    layout = replace(layout, blocks=upper, ink=[])
    plain = render(layout, 500, {}, ASSETS)
    for seed in range(8):
        stamp = replace(usual("stamp", seed), place="clear", count=1)
        marked = (render(layout, 500, {"s": stamp}, ASSETS, (seed,)).pixels != plain.pixels).any(2)
        assert marked.any()
        assert not any(under(line, marked)[0].any() for line in plain.page.lines)


@pytest.mark.parametrize("shape", choices("stamp")["shape"])
def test_a_stamp_is_a_region_that_fits_its_ink_after_the_warps(shape):
    layout = Layout(70, 100)
    for seed in range(3):
        stamp = strongest("stamp", shape=shape, colour="black", count=2, size=150)
        effects = {"stamp": stamp, "curl": strongest("curl"), "skew": EFFECTS["skew"](9)}
        made = render(layout, 500, effects, ASSETS, (seed,))
        assert [(region.label, region.lines) for region in made.page.regions] == [("stamp", [])] * 2
        inked = np.argwhere(grey(made.pixels) < 170)[:, ::-1] + 0.5
        outlines = shapely.MultiPolygon([shapely.Polygon(region.polygon) for region in made.page.regions])
        assert shapely.distance(outlines, shapely.points(inked)).max() < 1.5
        faint = shapely.multipoints(np.argwhere(grey(made.pixels) < 245)[:, ::-1] + 0.5)
        for outline in outlines.geoms:
            assert faint.intersection(outline.buffer(1)).convex_hull.area > 0.85 * outline.area
    assert not layout.blocks


def test_text_under_a_stamp_keeps_its_labels():
    plain = render(page(BOOKS), 500, {}, ASSETS).page
    *regions, stamp = render(page(BOOKS), 500, {"s": strongest("stamp", count=1)}, ASSETS).page.regions
    assert regions == plain.regions
    assert any(shapely.Polygon(stamp.polygon).intersects(shapely.Polygon(ln.polygon)) for ln in plain.lines)


def test_a_background_replaces_the_tone_and_is_not_stretched(tmp_path):
    rows, columns = np.mgrid[:300, :900]
    picture = np.uint8(np.dstack([150 + columns / 9, 150 + rows / 9, np.full_like(rows, 240)]))
    Image.fromarray(picture).save(tmp_path / "paper.png")
    assets = Generator("historical", backgrounds=tmp_path).assets
    effects = {name: usual(name) for name in ("backgrounds", "tone", "fibres")}
    pixels = render(Layout(70, 100), 400, effects, assets).pixels
    assert (pixels[..., 2] == 240).all()
    across = np.ptp(pixels[..., 0]) / pixels.shape[1]
    down = np.ptp(pixels[..., 1]) / pixels.shape[0]
    assert 0.8 < across / down < 1.25


def test_slides_use_backgrounds_only_as_templates(tmp_path):
    Image.new("RGB", (160, 90), (200, 200, 200)).save(tmp_path / "empty.png")
    generator = Generator("slides", backgrounds=tmp_path)
    assert not any("backgrounds" in generator.decide(index).effects for index in range(50))


def test_an_effect_with_a_misspelt_stage_is_refused():
    with pytest.raises(DocsynthError, match="did you mean 'paper'"):
        type("Tape", (Effect,), {"stage": "papers"})
