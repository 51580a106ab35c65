"""The reading order of generated pages. Each bar lies well below what docs/results.md measures."""

import random
from dataclasses import replace
from itertools import islice
from statistics import fmean

import pytest

import docsynth
from docsynth.labels import label_of
from docsynth.masks import named_scheme
from docsynth.page import NO_CELL
from docsynth_models.config import Decoding
from docsynth_models.decode import decode
from docsynth_models.metrics.order import order_agreement
from docsynth_models.order import order_page

pytestmark = pytest.mark.slow


def print_in_columns(count, **settings):
    pages = docsynth.Generator("historical", seed=11, size=1000, settings=settings)
    several = (index for index in range(500) if pages.decide(index).page.columns > 1)
    return [pages[index].page for index in islice(several, count)]


@pytest.fixture(scope="module")
def in_columns():
    return print_in_columns(20)


@pytest.fixture(scope="module")
def slides():
    pages = docsynth.Generator("slides", seed=11)
    return [without_figures_text(pages[index].page) for index in range(120)]


def without_figures_text(page):
    """The labels in a chart or a diagram have no one right order."""
    regions = [replace(r, lines=[]) if label_of(r.label).content == "figure" else r for r in page.regions]
    return replace(page, regions=regions)


def shuffled(page):
    rng = random.Random(0)
    regions = [replace(region, lines=rng.sample(region.lines, len(region.lines))) for region in page.regions]
    return replace(page, regions=rng.sample(regions, len(regions)))


def without_roles(page):
    def plain(region):
        lines = [replace(line, cell=NO_CELL) for line in region.lines]
        return replace(region, label="paragraph", lines=lines, cells=[], parent="")

    return replace(page, regions=[plain(region) if region.lines else region for region in page.regions])


def check(truths, predict, tau, exact):
    scores = [order_agreement(truth, order_page(shuffled(predict(truth)))) for truth in truths]
    taus = [score.tau for score in scores if score]
    assert len(taus) > len(truths) / 2
    assert fmean(taus) >= tau and taus.count(1) >= exact * len(taus)


@pytest.mark.parametrize(("predict", "exact"), [(shuffled, 0.85), (without_roles, 0.6)])
def test_pages_in_columns(predict, exact, in_columns):
    check(in_columns, predict, tau=0.9, exact=exact)


def test_pages_in_columns_from_right_to_left():
    check(print_in_columns(6, language="hebrew"), shuffled, tau=0.95, exact=0.65)


def test_manuscripts():
    pages = docsynth.Generator("manuscript", seed=11, size=700)
    check([sample.page for sample in pages[:10]], shuffled, tau=0.95, exact=0.7)


@pytest.mark.parametrize("predict", [shuffled, without_roles])
def test_slides(predict, slides):
    check(slides, predict, tau=0.88, exact=0.7)


@pytest.mark.parametrize(("pages", "scheme"), [("in_columns", "historical-rich"), ("slides", "slides")])
def test_pages_that_are_decoded_from_maps(pages, scheme, true_maps, request):
    scheme = named_scheme(scheme)

    def predict(page):
        return decode(true_maps(page, scheme), scheme, Decoding(), (page.width, page.height))

    check(request.getfixturevalue(pages), predict, tau=0.85, exact=0.5)
