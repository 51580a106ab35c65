"""The HTML gallery, in a real browser."""

import io
import json
import os
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import docsynth
from docsynth import Line, Page, Region, Sample, Word
from docsynth.geometry import Box
from docsynth.io.encoding import encode_png
from docsynth.masks import named_scheme
from docsynth.preview import write_preview

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
AWKWARD = (
    "</script><script>document.title='ran'</script> <img src=x onerror=\"document.title='ran'\"> "
    "<!-- pages --> <!--<script> \u2028\u2029 $script ${style} {{data}} &amp; \\u003c 漢字 \U0001d11e"
)


def box(*edges):
    return [list(corner) for corner in Box(*edges).corners]


def sample(key="first", text="Two words", label="bullet", decision='{"seed": 1}', size=(400, 300)):
    words = [Word(text, box(100, 100, 180, 130))]
    line = Line(
        label, text, box(100, 100, 300, 130), [[100, 124], [300, 124]], words, 14, box(70, 110, 80, 120)
    )
    regions = [
        Region("paragraph", box(60, 90, 310, 140), [line]),
        Region("frame", box(10, 10, 390, 290), holes=[box(30, 30, 370, 270)]),
    ]
    white = encode_png(np.full((size[1], size[0], 3), 255, np.uint8))
    return Sample(
        key, named_scheme("historical-rich"), {"png": white}, Page(*size, regions, decision=decision)
    )


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if "CI" in os.environ else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def gallery(browser, tmp_path):
    """Opens a gallery of some samples. It must raise no error and ask for nothing but its own file."""
    tab, path, faults = browser.new_page(viewport={"width": 1000, "height": 560}), tmp_path / "a.html", []
    tab.on("pageerror", faults.append)
    tab.on("console", lambda message: faults.append(message.text))
    tab.on("request", lambda r: r.url.startswith(("data:", path.as_uri())) or faults.append(r.url))

    def show(*samples, **options):
        write_preview(samples, path, **options)
        tab.goto(path.as_uri())
        return tab

    yield show
    tab.close()
    assert not faults


def photograph(tab):
    return np.array(Image.open(io.BytesIO(tab.screenshot(clip=tab.locator("#stage").bounding_box()))))


def on_screen(tab, x, y):
    """Where a point of the page is."""
    script = "([x, y]) => new DOMPoint(x, y).matrixTransform(sheet.getScreenCTM()).toJSON()"
    point = tab.evaluate(script, [x, y])
    return point["x"], point["y"]


@pytest.mark.slow
def test_each_toggle_draws_a_layer_of_its_own(gallery):
    tab = gallery(sample(), labels=False)
    names = ["mask", "mask: blocks", "regions", "lines", "words", "baselines", "markers", "reading order"]
    expect(tab.locator("#toggles label")).to_have_text(names)
    bare = photograph(tab)
    assert np.ptp(bare, axis=-1).max() < 10
    pictures = {bare.tobytes()}
    for number, name in enumerate(names, 1):
        tab.get_by_label(name, exact=True).check()
        pictures.add(photograph(tab).tobytes())
        tab.keyboard.press(str(number))
    assert len(pictures) == len(names) + 1
    assert (photograph(tab) == bare).all()


@pytest.mark.slow
def test_the_mask_of_a_large_page_lies_where_its_region_does(gallery):
    tab = gallery(sample(size=(2600, 1000)), labels=False)
    tab.get_by_label("mask: blocks").check()
    rows, columns = np.nonzero(np.ptp(photograph(tab), axis=-1) > 20)
    stage = tab.locator("#stage").bounding_box()
    found = np.add(
        [(columns.min(), rows.min()), (columns.max() + 1, rows.max() + 1)], (stage["x"], stage["y"])
    )
    assert found == pytest.approx(np.array([on_screen(tab, 60, 90), on_screen(tab, 310, 140)]), abs=2)


def test_keys_and_thumbnails_turn_pages_and_toggles_stay(gallery):
    tab = gallery(*(sample(key) for key in "abc"))
    tab.get_by_label("words").check()
    for key, page in (
        ("ArrowLeft", "a"),
        ("ArrowRight", "b"),
        ("End", "c"),
        ("ArrowRight", "c"),
        ("Home", "a"),
    ):
        tab.keyboard.press(key)
        expect(tab.locator("#key")).to_have_text(page)
    tab.get_by_alt_text("b").click()
    expect(tab.locator("#position")).to_have_text("2 / 3")
    expect(tab.locator(".words path")).to_be_visible()
    tab.keyboard.down("h")
    expect(tab.locator(".words path")).to_be_hidden()
    tab.keyboard.up("h")
    expect(tab.locator(".words path")).to_be_visible()


def test_zoom_holds_the_point_under_the_pointer_and_dragging_pans(gallery):
    tab = gallery(sample())
    (x, y), corner, fitted = on_screen(tab, 120, 110), on_screen(tab, 0, 0), tab.inner_text("#fit")
    tab.mouse.move(x, y)
    tab.mouse.wheel(0, -400)
    expect(tab.locator("#fit")).not_to_have_text(fitted)
    assert on_screen(tab, 120, 110) == pytest.approx((x, y), abs=2)
    assert x - on_screen(tab, 0, 0)[0] > 2 * (x - corner[0])
    tab.mouse.down()
    tab.mouse.move(x + 50, y + 30)
    tab.mouse.up()
    tab.mouse.move(x, y)
    assert on_screen(tab, 120, 110) == pytest.approx((x + 50, y + 30), abs=2)
    tab.keyboard.press("0")
    assert on_screen(tab, 0, 0) == pytest.approx(corner)


@pytest.mark.slow
@pytest.mark.parametrize("text", ["Two words", AWKWARD])
def test_text_from_a_corpus_stays_text(gallery, text):
    tab = gallery(sample(text, text, text, json.dumps({text: text, "seed": 2**63 + 1})), sample())
    tab.mouse.move(*on_screen(tab, 200, 115))
    expect(tab.locator("#tip")).to_be_visible()
    assert [tab.text_content(place) for place in ("#tip-label", "#tip-text", "#key")] == [text] * 3
    assert tab.locator("#decisions tr > *").all_text_contents() == [text, text, "seed", str(2**63 + 1)]
    assert text in tab.locator("#legend li").all_text_contents()
    assert (tab.title(), tab.locator("img").count()) == ("docsynth preview", 2)
    tab.mouse.move(*on_screen(tab, 200, 200))  # in the frame's hole
    expect(tab.locator("#tip")).to_be_hidden()


@pytest.mark.slow
def test_generated_slides_show_their_lines_and_decisions(gallery):
    slide = docsynth.Generator(settings={"layout": "cards", "masks.ink": True})[0]
    tab = gallery(slide, sample(decision=""))
    assert tab.locator(".lines path").count() == len(slide.page.lines) > 0
    expect(tab.get_by_role("row", name="page.layout cards")).to_be_attached()
    expect(tab.get_by_label("mask: ink")).to_be_visible()
    expect(tab.get_by_label("baselines")).not_to_be_checked()
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#decisions tr")).to_have_count(0)
