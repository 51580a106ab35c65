"""A line that cannot be read keeps its outline and has no text. One that can keeps both."""

import pytest

import docsynth
from docsynth import Box, Layout, Style, add_text
from docsynth.assets import Assets
from docsynth.effects import EFFECTS
from docsynth.layout.elements import Pasted
from docsynth.render.pipeline import render

ASSETS = Assets.load()
FACE = ASSETS.fonts.text[0].regular
WORDS = "Harbour pilots guide large ships"
FADED = {"fading": EFFECTS["fading"](0.7, 0), "tone": EFFECTS["tone"](0.6, 0, 0, 0, 0)}


def lines(x_heights, effects=(), pasted=()):
    """A line of each x-height, in pixels, down a page of 1000."""
    layout = Layout(1000, 500, pasted=list(pasted))
    for row, x_height in enumerate(x_heights):
        add_text(
            layout, "text", WORDS, Style(FACE, x_height / FACE.x_height), Box.at(20, 20 + 150 * row, 960, 99)
        )
    return render(layout, 1000, dict(effects), ASSETS).page.lines


@pytest.mark.parametrize(
    "effects, smeared, clear",
    [
        ({}, 2.4, 4),
        ({"blur": EFFECTS["blur"](3)}, 8, 17),
        ({"rescale": EFFECTS["rescale"](0.3, "linear", 80)}, 8, 16),
        ({"jpeg": EFFECTS["jpeg"](5)}, 5, 11),
        ({"blur": EFFECTS["blur"](2), "colour": EFFECTS["colour"]("bitonal", 0.7, False)}, 11, 20),
        ({"blur": EFFECTS["blur"](2)} | FADED, 10, 16),
    ],
    ids=["tiny", "blurred", "rescaled", "compressed", "bitonal", "faded"],
)
def test_only_the_line_that_is_too_small_loses_its_text(effects, smeared, clear):
    small, large = lines([smeared, clear], effects)
    assert large.text == WORDS
    assert small.text == "" and [word.text for word in small.words] == [""] * 5
    assert small.polygon == lines([smeared])[0].polygon and small.baseline


def test_a_line_that_fading_smears_is_readable_without_it():
    assert lines([10], {"blur": EFFECTS["blur"](2)})[0].text == WORDS


def test_a_pasted_figure_smears_only_its_own_lines():
    inside, outside = lines([6, 6], pasted=[Pasted(Box(0, 0, 1000, 100), 0.3, 50)])
    assert (inside.text, outside.text) == ("", WORDS)


def test_the_files_own_compression_counts():
    def read(quality):
        generator = docsynth.Generator(size="576x360", settings={"effects.jpeg.quality": quality})
        return sum(bool(line.text) for sample in generator[:10] for line in sample.page.lines)

    assert read(5) < 0.8 * read(95)


def test_small_slides_lose_small_print_and_keep_titles_and_masks():
    small = [sample.page.lines for sample in docsynth.Generator(size="384x240")[:30]]
    usual = [sample.page.lines for sample in docsynth.Generator()[:200]]  # one pasted figure sways fewer
    assert list(map(len, small)) == list(map(len, usual[:30]))
    assert sum(not line.text for page in usual for line in page) < 0.05 * sum(map(len, usual))
    assert all(line.text for page in small for line in page if line.label == "title")
    tiny = [line for page in small for line in page if line.x_height < 2.4]
    assert tiny and not any(line.text or line.marker_text for line in tiny)
