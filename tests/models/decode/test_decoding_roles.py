"""Decoding with several classes of text region."""

from collections import Counter

import pytest
from support.sketches import block, page_of, shape

import docsynth
from docsynth import Region, Scheme
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.labels import label_of, labels_on
from docsynth.masks import named_scheme
from docsynth_models.config import Decoding
from docsynth_models.decode import decode
from docsynth_models.order import order_page


def with_roles(name, labels):
    paint = [{"class": label, "part": "region", "labels": [label]} for label in labels]
    roles = {"name": "roles", "classes": ["background", *labels], "paint": paint}
    return Scheme(layers=[*named_scheme(name).layers, roles])


SLIDES = with_roles("slides", labels_on("slides"))
PRINT = with_roles("historical-rich", [*labels_on("print", "text"), "picture"])


@pytest.fixture
def decoded(true_maps):
    def run(page, scheme):
        return order_page(decode(true_maps(page, scheme), scheme, Decoding(), (page.width, page.height)))

    return run


def summary(page):
    return [(region.label, len(region.lines)) for region in page.regions]


@pytest.mark.parametrize("scheme", [SLIDES, PRINT], ids=["slides", "print"])
@pytest.mark.parametrize(("label", "parts"), [("table", [10]), ("paragraph", [5, 5])])
def test_only_a_table_keeps_its_columns(label, parts, scheme, decoded):
    lines = block(100, 100).lines + block(500, 100).lines
    page = page_of(Region(label, corners(Box(100, 100, 800, 204)), lines))
    assert summary(decoded(page, scheme)) == [(label, count) for count in parts]


def test_a_table_may_be_nearly_empty(decoded):
    table = Region("table", corners(Box(100, 100, 800, 500)), block(120, 120, 1, 60).lines)
    [found] = decoded(page_of(table), SLIDES).regions
    assert (found.label, Box.around(found.polygon)) == ("table", Box(100, 100, 800, 500))


def test_a_slide_number_is_smaller_than_any_picture(decoded):
    page = page_of(shape("icon", 100, 100, 8, 14), block(950, 950, 1, 8, "slide-number", size=14))
    assert summary(decoded(page, SLIDES)) == [("slide-number", 1)]


def test_roles_win_over_the_blocks_layer_and_give_the_order(decoded):
    page = page_of(
        block(200, 100, 1, 500, "heading"),
        block(200, 160, 8, 500),
        shape("picture", 200, 360, 500, 200),
        block(40, 160, 3, 120, "marginal-note"),
        block(200, 600, 2, 500, "footnote"),
    )
    assert summary(decoded(page, PRINT)) == summary(page)


@pytest.mark.slow
def test_the_lines_of_generated_slides_come_back_in_their_roles(decoded):
    slides = docsynth.Generator("slides", seed=11)
    true, found = Counter(), Counter()
    for page in (slides[index].page for index in range(16)):
        for counts, regions in ((true, page.regions), (found, decoded(page, SLIDES).regions)):
            counts.update(r.label for r in regions for _ in r.lines if label_of(r.label).is_text_block)
    assert len(true) > 4
    assert (true - found).total() + (found - true).total() <= 0.03 * true.total()
