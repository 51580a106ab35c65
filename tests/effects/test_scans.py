"""Films, snapshots, repairs and turned images keep their labels true."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from docsynth import DocsynthError, Effect, Generator
from docsynth.effects import EFFECTS
from docsynth.layout.elements import Layout, Shape
from docsynth.masks import draw_mask
from docsynth.render.paint import to_grey
from docsynth.render.pipeline import render
from docsynth.render.stages import Warp

PLAIN = {"genre": "book", "double_page": False, "pictures": 0, "frame": False, "type.size": 3}
BOOKS = Generator("historical", settings=PLAIN)
EVERY = Generator("slides", settings={f"effects.{name}.chance": 1 for name in EFFECTS})


@cache
def book():
    return BOOKS.lay_out(BOOKS.decide(0))


def effect(name, **settings):
    return replace(EVERY.decide(0).effects[name], **settings)


def rendered(effects, seed=0, layout=None, size=400):
    return render(layout or book(), size, effects, BOOKS.assets, (seed,), ink_mask=True)


def upper_half():
    blocks = [replace(b, lines=[ln for ln in b.lines if ln.y < 50], outline=()) for b in book().blocks]
    return replace(book(), blocks=blocks, ink=[])


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_page_is_the_upright_one_when_turned_by_its_orientation(quarters):
    upright, turned = rendered({}), rendered({"turn": effect("turn", quarters=quarters)})
    back = -round(turned.page.orientation / 90)
    assert np.array_equal(np.rot90(turned.pixels, back), upright.pixels)
    assert np.array_equal(np.rot90(turned.ink, back), upright.ink)
    assert draw_mask(turned.page, "text")[turned.ink > 0].astype(bool).mean() > 0.97


@pytest.mark.slow
def test_a_turned_page_fills_an_image_of_a_given_size():
    settings = PLAIN | {"effects.turn.chance": 1, "effects.turn.quarters": 1}
    generator = Generator("historical", size="300x200", settings=settings)
    assert generator.decide(0).aspect == pytest.approx(2 / 3)
    assert generator[0].image.shape == (200, 300, 3)


def test_a_negative_is_the_inverse():
    assert np.array_equal(rendered({"negative": effect("negative")}).pixels, 255 - rendered({}).pixels)


@pytest.mark.parametrize(("exposure", "gamma"), [(0.3, 0.6), (0.3, 4), (1.3, 0.6)])
def test_microfilm_keeps_faded_lines_in_sight(exposure, gamma):
    film = effect("microfilm", exposure=exposure, gamma=gamma, vignette=0.5, scratches=0, dust=0, frame=100)
    made = rendered({"fading": effect("fading", strength=0.6, patchiness=0), "microfilm": film}, size=800)
    for line in made.page.lines:
        (left, top), (right, bottom) = np.min(line.polygon, 0), np.max(line.polygon, 0)
        assert np.ptp(made.pixels[int(top) - 1 : int(bottom) + 2, int(left) - 1 : int(right) + 2]) >= 45


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("holes", {"count": 8, "size": 60}),
        ("blots", {"count": 1, "size": 80}),
        ("seal", {"size": 150}),
        ("holders", {"count": 6, "width": 100}),
    ],
)
def test_what_would_hide_text_keeps_clear_of_it(name, settings):
    layout = replace(upper_half(), body=replace(book().body, size=1))
    plain = rendered({}, layout=layout)
    lines = draw_mask(plain.page, "text") > 0
    for seed in range(3):
        made = rendered({name: effect(name, **settings)}, seed, layout)
        changed = (made.pixels != plain.pixels).any(2)
        assert changed.any()
        assert not (changed & lines).any()
        assert made.page == plain.page


def test_a_credit_strip_stops_under_text_that_a_warp_brings_down():
    class Slip(Warp):
        def move(self, points, canvas):
            return points + np.array([0, 100], points.dtype)

    made = rendered({"slip": Slip(), "credit": effect("credit", height=100)})
    assert made.ink[-30:].any()
    assert to_grey(made.pixels)[-30:][made.ink[-30:] > 0].mean() < 150


def test_ruled_paper_runs_under_the_baselines():
    ruling = effect("ruling", pattern="lines", strength=0.8, margin=False)
    made = rendered({"ruling": ruling}, size=800)
    rules = np.flatnonzero(to_grey(made.pixels)[:, 0] < 240) + 0.5
    longest = max(made.page.regions, key=lambda region: len(region.lines))
    assert all(np.abs(rules - np.mean(line.baseline, 0)[1]).min() < 2 for line in longest.lines)


def test_faint_ruling_does_not_lighten_the_paper():
    ruled = replace(book(), ink=[Shape([(10, 50), (40, 50)], stroke=(225, 220, 215), closed=False)])
    dark = {"tone": effect("tone", lightness=0.6)}
    tones = [np.median(rendered(dark, layout=layout).pixels) for layout in (book(), ruled)]
    assert tones[1] == pytest.approx(tones[0], abs=2)


def test_only_an_effect_on_the_sheet_can_add_a_region():
    class Late(Effect):
        def apply(self, canvas, rng):
            canvas.add_region("stamp", canvas.sheet.corners)

    with pytest.raises(DocsynthError, match="paper, ink or wear"):
        rendered({"late": Late()}, layout=Layout(70, 100))
