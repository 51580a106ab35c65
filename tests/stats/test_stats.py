"""`docsynth stats`, on pages whose figures are known."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import docsynth
from docsynth import Line, Page, Region
from docsynth.masks import named_scheme
from docsynth.stats import summarise
from docsynth.stats.measuring import HEIGHT, LENGTH, line_size


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


@pytest.fixture
def real(tmp_path):
    """The same page at two sizes: a title of 50% by 10%, and three lines of text of 20% by 5%."""
    (folder := tmp_path / "real").mkdir()
    for scale in (2, 30):
        boxes = {"title": [(0, 0, 100, 10)], "text": [(0, top, 40, top + 5) for top in (20, 40, 60)]}
        lines = [
            Line(k, "", box(*(scale * n for n in own))) for k, several in boxes.items() for own in several
        ]
        page = Page(200 * scale, 100 * scale, [Region("paragraph", box(0, 0, 9, 9), lines)])
        (folder / f"{scale}.json").write_bytes(page.to_json())
    return folder


def test_real_pages_give_their_known_figures(real):
    [summary] = summarise([real], scheme=named_scheme("slides"))
    assert summary.shares["line labels, % of lines"] == {"text": 75, "title": 25}
    assert summary.shares["regions on a page"] == {"paragraph": 1}
    assert summary.shares["mask classes, % of pixels"]["background"] == pytest.approx(92)
    assert sorted(summary.spreads[HEIGHT]) == pytest.approx([5] * 6 + [10] * 2)
    assert sorted(summary.spreads[LENGTH]) == pytest.approx([20] * 6 + [50] * 2)
    assert not summary.fonts


@pytest.mark.parametrize("angle", [0, 0.1, np.pi / 2])
def test_a_line_is_measured_along_its_baseline(angle):
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    polygon, baseline = (box(0, 0, 300, 20) @ turn).tolist(), ([[0, 16], [300, 16]] @ turn).tolist()
    assert line_size(Line("text", "", polygon, baseline)) == pytest.approx((300, 20), 1e-4)
    assert line_size(Line("text", "", [], baseline)) == pytest.approx((300, 0))


def test_a_dataset_has_the_figures_of_its_profile(tmp_path):
    generator = docsynth.Generator(size=200)
    docsynth.generate(generator, tmp_path, 12, shard_size=5, workers=1)
    fresh, stored = summarise([generator, tmp_path], 12)
    assert (fresh.shares, fresh.spreads, fresh.fonts) == (stored.shares, stored.spreads, stored.fonts)
    assert len(stored.fonts) > 5 and sum(stored.fonts.values()) == pytest.approx(100)


def test_one_font_has_all_the_lines():
    font = docsynth.Generator().assets.fonts.text[0].regular.path
    [summary] = summarise([docsynth.Generator(size=200, fonts=font, settings={"layout": "title"})], 5)
    assert summary.fonts == {font.stem: 100}


def test_the_command_puts_sources_side_by_side(command, real):
    for split in ("train", "val"):
        command("generate", "--count", 3, "--size", 200, "--workers", 1, "--split", split)
    status, out, _ = command("stats", "slides", "data", "real", "--count", 4, "--size", 200)
    rows = [line.split() for line in out.splitlines()]
    assert status == 0 and rows[0] == ["slides", "data:train", "data:val", "real"]
    assert rows[1][2:] == ["4", "3", "3", "2"] and rows[2][-1] == "-"
    colours = {colour for _, colour in Image.open("stats.png").crop((0, 200, 1700, 400)).getcolors(10**6)}
    assert {(0, 114, 178), (230, 159, 0), (0, 158, 115), (204, 121, 167)} <= colours


def test_pages_without_lines_can_be_shown(command):
    Path("blank.json").write_bytes(Page(100, 100).to_json())
    assert command("stats", "blank.json")[0] == 0 and Path("stats.png").exists()


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("nowhere", "no such file"),
        ("real --count 0", "count"),
        ("real --out real/2.json", ".png"),
        ("real --seed 1", "need a profile"),
        ("real --scheme slids", "did you mean 'slides'"),
    ],
)
def test_bad_input_to_stats_gets_one_line(command, real, arguments, message):
    status, out, error = command("stats", *arguments.split())
    assert status != 0 and not out and error.count("\n") == 1 and message in error
