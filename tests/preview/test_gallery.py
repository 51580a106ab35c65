"""The HTML gallery, in a real browser."""

import io
import json
import os
import re
import shutil
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import docsynth
from docsynth import Line, Page, Region, Sample, Word
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.io.encoding import encode_png
from docsynth.masks import named_scheme
from docsynth.preview import preview_pages, write_preview

pytestmark = pytest.mark.slow

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
AWKWARD = (
    "</script><script>document.title='ran'</script> <img src=x onerror=\"document.title='ran'\"> "
    "<!-- pages --> <!--<script> \u2028\u2029 $script ${style} {{data}} &amp; \\u003c 漢字 \U0001d11e"
)
DESKTOP = {"width": 1000, "height": 620}
PHONE = {"width": 390, "height": 700}


def box(*edges):
    return corners(Box(*edges))


def sample(key="first", text="Two words", label="bullet", decision='{"seed": 1}', size=(400, 300), score=1):
    words = [Word(text, box(100, 100, 180, 130))]
    marker = box(70, 110, 80, 120)
    line = Line(
        label, text, box(100, 100, 300, 130), [[100, 124], [300, 124]], words, 14, marker, score=score
    )
    regions = [
        Region("paragraph", box(60, 90, 310, 140), [line], score=score),
        Region("frame", box(10, 10, 390, 290), holes=[box(30, 30, 370, 270)]),
    ]
    return sample_of(Page(*size, regions, decision=decision), key)


def sample_of(page, key="first"):
    white = encode_png(np.full((page.height, page.width, 3), 255, np.uint8))
    return Sample(key, named_scheme("historical-rich"), {"png": white}, page)


@pytest.fixture(scope="module")
def tab():
    """One for all tests, since opening a tab costs more than most of them."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if "CI" in os.environ else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser.new_page(has_touch=True, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def gallery(tab, tmp_path):
    """Opens a gallery of some samples, or else a.html. It must raise no error and ask for no other file."""
    path, faults = tmp_path / "a.html", []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda r: r.url.startswith(("data:", path.as_uri())) or faults.append(r.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def show(*samples, window=DESKTOP, address="", **options):
        if samples:
            write_preview(samples, path, **options)
        tab.set_viewport_size(window)
        tab.goto(path.as_uri() + address)

    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


def photograph(tab):
    return np.array(Image.open(io.BytesIO(tab.screenshot(clip=tab.locator("#stage").bounding_box()))))


def on_screen(tab, x, y):
    """Where a point of the page is."""
    script = "([x, y]) => new DOMPoint(x, y).matrixTransform(sheet.getScreenCTM()).toJSON()"
    point = tab.evaluate(script, [x, y])
    return point["x"], point["y"]


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def boxes(tab, selector):
    script = "(nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    return [Box(*(r[edge] for edge in Box._fields)) for r in tab.eval_on_selector_all(selector, script)]


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def go_to(tab, typed):
    tab.fill("#goto", typed)
    press(tab, "Enter")


def clipboard(tab):
    return tab.evaluate("navigator.clipboard.readText()")


def touch(tab, *steps):
    """Puts fingers down at the points of the first step, moves them through the others, and lifts them."""
    session = tab.context.new_cdp_session(tab)
    for place, points in enumerate([*steps, []]):
        kind = "touchStart" if place == 0 else "touchMove" if points else "touchEnd"
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.detach()


# Layers


def test_each_toggle_draws_a_layer_of_its_own(gallery, tab):
    gallery(sample(), labels=False)
    names = ["regions", "lines", "words", "baselines", "markers", "reading order", "mask", "mask: blocks"]
    assert texts(tab, "#toggles button") == names
    bare = photograph(tab)
    assert np.ptp(bare, axis=-1).max() < 10
    pictures = {bare.tobytes()}
    for number in range(1, len(names) + 1):
        press(tab, str(number))
        pictures.add(photograph(tab).tobytes())
        press(tab, str(number))
    assert len(pictures) == len(names) + 1
    assert (photograph(tab) == bare).all()


def test_the_mask_of_a_large_page_lies_where_its_region_does(gallery, tab):
    gallery(sample(size=(2600, 1000)), labels=False)
    tab.click("text=mask: blocks")
    rows, columns = np.nonzero(np.ptp(photograph(tab), axis=-1) > 20)
    [stage] = boxes(tab, "#stage")
    found = np.add([(columns.min(), rows.min()), (columns.max() + 1, rows.max() + 1)], stage[:2])
    assert found == pytest.approx(np.array([on_screen(tab, 60, 90), on_screen(tab, 310, 140)]), abs=2)


def test_the_order_is_a_path_whose_numbers_never_collide(gallery, tab):
    blocks = [Region("paragraph", box(x, y, x + 90, y + 4)) for x in (0, 100) for y in range(0, 300, 5)]
    rule = Region("rule", box(94, 0, 96, 300))
    gallery(sample_of(Page(400, 300, [rule, *blocks])), address="#layers=order")
    path = tab.get_attribute("#layers .order .halo", "d")
    assert path == "M" + "L".join(f"{x + 45},{y + 2}" for x in (0, 100) for y in range(0, 300, 5))
    assert not any(a.overlaps(b) for a, b in combinations(boxes(tab, "#badges rect"), 2))
    numbers = texts(tab, "#badges text")
    assert numbers[0] == "1" and "2" not in numbers and len(numbers) > 20
    tab.goto(tab.url.partition("#")[0] + "#layers=order&at=45,10,5")
    expect(tab.locator("#badges text").nth(1)).to_have_text("2")


# Finding one's way


def test_keys_thumbnails_and_the_page_field_turn_pages_and_layers_stay(gallery, tab):
    gallery(*(sample(key) for key in ("a", "b", "Charter")))
    tab.click("#toggles >> text=words")
    for key, page in ("ArrowLeft", "a"), ("ArrowRight", "b"), ("End", "Charter"), ("Home", "a"):
        press(tab, key)
        assert texts(tab, "#key") == [page]
    assert texts(tab, "#thumbnails b") == ["1", "2", "3"]
    tab.get_by_alt_text("b", exact=True).click()
    assert tab.input_value("#goto") == "2"
    for typed, page in ("1", "a"), ("chart", "Charter"), ("4", "Charter"):
        go_to(tab, typed)
        assert texts(tab, "#key") == [page]
    assert "Page 4 is not in this gallery" in tab.evaluate("goto.validationMessage")
    press(tab, "Escape")
    tab.keyboard.down("h")
    expect(tab.locator(".words path")).to_be_hidden()
    tab.keyboard.up("h")
    expect(tab.locator(".words path")).to_be_visible()


def test_zoom_holds_the_point_under_the_pointer_and_dragging_pans(gallery, tab):
    gallery(sample())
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
    press(tab, "0")
    assert on_screen(tab, 0, 0) == pytest.approx(corner)


def test_the_place_outlasts_a_reload_and_a_resize(gallery, tab):
    gallery(sample("a"), sample("b"), address="#page=9&sort=x&view=x&label=x&weak=x&tab=x&at=1,x")
    assert texts(tab, "#key") == ["a"]
    press(tab, "End", "3", "+", "+", "Shift+ArrowDown")
    expect(tab).to_have_url(re.compile(r"#page=2&layers=[a-z,]+,words.*&at=200,1\d\d,1.96$"))
    before = on_screen(tab, 100, 100)
    tab.reload()
    assert texts(tab, "#key") == ["b"] and len(boxes(tab, ".words path")) == 1
    assert on_screen(tab, 100, 100) == pytest.approx(before, abs=2)
    address, zoom = tab.url, tab.inner_text("#fit")
    tab.set_viewport_size(PHONE)
    expect(tab.locator("#fit")).not_to_have_text(zoom)
    x, y = map(int, re.search(r"at=(\d+),(\d+)", address).groups())
    assert on_screen(tab, x, y) == pytest.approx(boxes(tab, "#stage")[0].centre, abs=2)


# Scores and differences


def test_scores_mark_the_weak_and_pages_sort_by_doubt_and_filter_by_label(gallery, tab):
    gallery(sample("a", score=0.95), sample("b", score=0.899), sample("c", label="title", score=0.92))
    assert not boxes(tab, "#layers path.weak") and not texts(tab, "#badges text")
    tab.click("#toggles >> text=scores")
    assert {"paragraph 0.95", "0.95"} < set(texts(tab, "#badges text"))
    tab.select_option("#sort", "doubt")
    assert texts(tab, "#thumbnails .caption > *") == ["2", "0.899", "3", "0.920", "1", "0.950"]
    assert texts(tab, "#key") == ["b"] and len(boxes(tab, "#layers path.weak")) == 2
    assert texts(tab, "#list .score") == ["0.89", "0.89"]
    tab.focus("#sort")
    press(tab, "ArrowRight")  # turns the page, and leaves the menu alone
    assert texts(tab, "#key") == ["c"]
    press(tab, "ArrowLeft")
    tab.fill("#threshold input", "0.5")
    assert not boxes(tab, "#layers path.weak") and not texts(tab, "#list .score")
    tab.select_option("#filter", label="title (1)")
    assert texts(tab, "#thumbnails b") == ["3"] and texts(tab, "#key") == ["c"]
    assert [len(boxes(tab, f".{layer} path")) for layer in ("lines", "regions")] == [1, 0]
    go_to(tab, "1")
    assert texts(tab, "#thumbnails b") == ["2", "3", "1"]


@pytest.fixture
def compared(tmp_path):
    """Of three pages, the last two in a gallery. The last has a missed, a misread and an extra line."""

    def write(path, *lines):
        lines = [Line("text", text, box(20, top, 300, top + 20), score=score) for text, top, score in lines]
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(Page(400, 300, [Region("paragraph", box(10, 10, 390, 290), lines)]).to_json())

    for name in "abc":
        write(tmp_path / f"truth/{name}.json", ("Missed", 20, 1), ("the modern world", 60, 1))
        write(tmp_path / f"found/{name}.json", ("Missed", 20, 0.9), ("the modern world", 60, 0.9))
    write(tmp_path / "found/c.json", ("the rnodern world", 60, 0.9), ("<b>Extra", 200, 0.8))
    preview_pages(tmp_path / "truth", tmp_path / "a.html", predictions=tmp_path / "found", start=2)


def test_differences_are_drawn_listed_and_sorted_by(gallery, compared, tab):
    gallery()
    assert texts(tab, "#extent") == ["2 of 3 pages (from place 2)"]
    assert not boxes(tab, ".differences path")
    tab.select_option("#sort", "differences")
    assert texts(tab, "#thumbnails b") == ["3", "2"]
    assert texts(tab, "#list h2") == ["missed (1)", "extra (1)", "wrong text (1)"]
    assert texts(tab, "#list .text") == ["Missed", "<b>Extra", "the modern world", "the rnodern world"]
    assert ["".join(texts(tab, f"#list .{side} mark")) for side in ("truth", "prediction")] == ["m", "rn"]
    for kind, middle in ("missed", 30), ("extra", 210):
        [drawn] = boxes(tab, f".differences .{kind}")
        assert drawn.centre == pytest.approx(on_screen(tab, 160, middle), abs=1)
    press(tab, "j", "j")
    assert texts(tab, "#card b") == ["extra line"]
    for key, lines in ("t", ["Missed", "the modern world"]), ("p", ["the rnodern world", "<b>Extra"]):
        tab.click("#tabs >> text=text")
        press(tab, key)
        assert texts(tab, "#list .text") == lines and not boxes(tab, ".differences path")


# Phones


def test_on_a_phone_every_control_is_in_sight_and_fingers_work(gallery, compared, tab):
    gallery(window=PHONE)
    shown = [place for place in boxes(tab, "button, input, select") if place.width]
    assert len(shown) > 15 and all(place.left >= 0 and place.right <= 390 for place in shown)
    touch(tab, [(300, 250)], [(200, 255)], [(100, 260)])
    expect(tab.locator("#key")).to_have_text("c")
    x, y = on_screen(tab, 160, 70)
    tab.touchscreen.tap(x, y)
    expect(tab.locator("#card b")).to_have_text("line with wrong text")
    width = on_screen(tab, 400, 0)[0] - on_screen(tab, 0, 0)[0]
    touch(tab, *([(x - apart, y), (x + apart, y)] for apart in (30, 60, 90)))
    assert on_screen(tab, 400, 0)[0] - on_screen(tab, 0, 0)[0] == pytest.approx(3 * width, rel=0.02)
    assert on_screen(tab, 160, 70) == pytest.approx((x, y), abs=2)
    touch(tab, [(100, 130)], [(150, 130)], [(200, 130)])  # now that it is zoomed in, this pans
    assert on_screen(tab, 160, 70) == pytest.approx((x + 100, y), abs=2) and texts(tab, "#key") == ["c"]
    tab.tap("#browse")
    tab.get_by_alt_text("b").tap()
    assert texts(tab, "#key") == ["b"] and tab.is_hidden("#thumbnails")


# Tips and text


def test_a_tip_names_the_region_and_hidden_layers_do_not_answer(gallery, tab):
    gallery(sample(score=0.75))
    x, y = on_screen(tab, 200, 110)
    tab.mouse.move(x, y)
    tip = ["bullet line0.75", "line 1 of 1 in paragraph region 1 (0.75)", "Two words"]
    assert texts(tab, "#tip > *") == tip
    press(tab, "2")
    tab.mouse.move(x + 1, y)
    assert texts(tab, "#tip b") == ["paragraph region 1"]
    press(tab, "1")
    tab.mouse.click(x, y)
    assert tab.is_hidden("#tip") and tab.is_hidden("#card")


def test_text_can_be_copied_and_private_use_characters_show_their_code_points(gallery, tab):
    text = "ni\uf502t \U000f0001"
    gallery(sample(text=text, decision=""))
    tab.mouse.click(*on_screen(tab, 200, 110))
    codes = "(nodes) => nodes.map((node) => getComputedStyle(node, '::before').content)"
    assert tab.eval_on_selector_all("#card .private", codes) == ['"F502"', '"F0001"']
    assert [place.width for place in boxes(tab, "#card .private > span")] == [0, 0]
    tab.locator("#list .text").select_text()
    press(tab, "ControlOrMeta+c")
    assert clipboard(tab) == text
    for button in "#card >> text=Copy", "text=Copy all":
        tab.evaluate("navigator.clipboard.writeText('')")
        tab.click(button)
        assert clipboard(tab) == text


def test_text_from_a_corpus_stays_text(gallery, tab):
    text = AWKWARD
    gallery(sample(text, text, text, json.dumps({text: text, "seed": 2**63 + 1})), sample())
    tab.mouse.move(*on_screen(tab, 200, 110))
    assert texts(tab, "#tip b, #tip .text, #key") == [f"{text} line", text, text]
    assert texts(tab, "#list th, #list td > span") == [text, text, "seed", str(2**63 + 1)]
    assert text in texts(tab, "#legend button") and f"{text} (1)" in texts(tab, "#filter option")
    tab.mouse.move(*on_screen(tab, 200, 200))  # in the frame's hole
    assert tab.is_hidden("#tip")
    tab.click("#legend button")
    tab.click("#tabs >> text=text")
    expect(tab).to_have_url(re.compile("label=%3C%2Fscript.*tab=text"))
    tab.reload()
    assert texts(tab, '#legend [aria-pressed="true"], #list .text') == [text, text]
    assert (tab.title(), len(boxes(tab, "img"))) == ("docsynth preview", 1)


def test_generated_slides_show_their_lines_and_their_effects_first(gallery, tab):
    settings = {"layout": "cards", "masks.ink": True, "effects.noise.chance": 1, "effects.light.chance": 0}
    slide = docsynth.Generator(settings=settings, size=384)[0]
    gallery(slide, sample(decision=""))
    assert len(boxes(tab, ".lines path")) == len(slide.page.lines) > 0
    assert texts(tab, "#list h2") == ["Effects", "Page", "Sample"]
    effects = texts(tab, "#list section:first-child th")
    assert "noise" in effects and "light" not in effects
    assert "layoutcards " in texts(tab, "#list tr")
    assert texts(tab, '#toggles [aria-pressed="true"]') == ["regions", "lines", "markers"]
    assert "mask: ink" in texts(tab, "#toggles button")
    press(tab, "ArrowRight")
    assert texts(tab, "#tabs button") == ["text"]
