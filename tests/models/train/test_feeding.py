from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest
import torch
from support.training import open_data

import docsynth
from docsynth import DocsynthError, Line, Page, Region
from docsynth.formats.common.labelled import LabelledPage
from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.io.omissions import Omissions
from docsynth.masks import named_scheme
from docsynth_models.networks.base import GREY
from docsynth_models.train.data.crops import CropSampler
from docsynth_models.train.data.ignore import with_ignore_regions
from docsynth_models.train.data.loader import CropStream, WeightedSource
from docsynth_models.train.data.schemes import choose_scheme
from docsynth_models.train.data.shuffle_buffer import ShuffleBuffer
from docsynth_models.train.data.sources import Generated, PageSource, open_sources
from docsynth_models.train.plan import make_plan
from docsynth_models.train.settings import Settings

SLIDES = named_scheme("slides")
CPU = torch.device("cpu")


class Barred:
    """A page of one shade with one black line on it."""

    def __init__(self, shade=255, label="title", baseline=()):
        outline = [list(corner) for corner in Box(60, 70, 250, 130).corners]
        self.page = Page(300, 200, [Region("text", outline, [Line(label, "", outline, list(baseline))])])
        self.image = np.full((200, 300, 3), (shade, 0, 0), np.uint8)
        self.image[70:130, 60:250] = 0


def source(pages, scheme=None):
    return PageSource("pages", pages, range(len(pages)), scheme and Generated(scheme))


@pytest.mark.parametrize("full_page", [True, False])
@pytest.mark.parametrize("degrees", [0, 15])
def test_masks_follow_the_ink_and_padding_is_ignored(full_page, degrees):
    barred = Barred()
    sampler = CropSampler((192, 160), 200 * 150, full_page, degrees=degrees, count=30)
    for image, [mask] in sampler.crops(barred.image, barred.page, SLIDES, Random(0)):
        grey, labelled = image[..., 0], np.isin(mask, (2, 4))
        assert image.shape == (160, 192, 3)
        paper = cv2.erode(grey, np.ones((3, 3))) if degrees else grey  # a slanting edge is drawn generously
        assert labelled[grey < 30].all() and not labelled[paper > 250].any()
        assert (mask[cv2.erode(image[..., 1], np.ones((3, 3))) == GREY] == 255).all()
        assert (paper[mask == 255] < 240).all()


@pytest.mark.parametrize(("recipe", "is_toned"), [("default", True), ("paper", False)])
def test_only_the_default_recipe_changes_the_tones_of_slides(recipe, is_toned):
    settings = Settings(profile="slides", profile_settings={"size": "96x64"}, recipe=recipe)
    [mixed] = make_plan(settings, open_sources(settings, Omissions()), CPU).sources
    barred = Barred(200)
    crops = replace(mixed.sampler, count=20).crops(barred.image, barred.page, SLIDES, Random(0))
    assert (len({image[0, 0, 0] for image, _ in crops}) > 1) == is_toned


def test_the_papers_crop_is_the_sample_itself():
    sample = docsynth.Generator("slides")[1]
    sampler = CropSampler((768, 480), 768 * 480, full_page=True, vary=False)
    [(image, [mask])] = sampler.crops(sample.image, sample.page, SLIDES, Random(0))
    assert (image == sample.image).all() and (mask == sample.mask).all() and mask.any()


@pytest.mark.parametrize("total", [4, 2503])
def test_readers_share_each_epoch_without_overlap(total):
    pages, seen = source(list(range(total))), []
    for reader in range(4):
        own = total * (reader + 1) // 4 - total * reader // 4
        seen += islice(pages.shuffled("key", reader, 4), own)
    assert sorted(seen) == list(range(total))


def test_a_reader_has_pages_when_there_are_fewer_than_readers():
    assert [next(source(["only"]).shuffled("key", reader, 4)) for reader in range(4)] == ["only"] * 4


@pytest.mark.slow
def test_sources_are_mixed_by_weight_and_masks_stay_with_their_images():
    sampler = CropSampler((96, 64), 96 * 64, full_page=True, vary=False)
    seen = Counter()
    sources = [
        WeightedSource(source([Barred(200, "title")]), 3, sampler),
        WeightedSource(source([Barred(100, "bullet")]), 1, sampler),
    ]
    with closing(ShuffleBuffer(CropStream(sources, SLIDES, 4, "key"), CPU, 0)) as buffer:
        for _ in range(400):
            images, masks = next(buffer)
            seen.update(zip(images[:, 0, 0, 0].tolist(), masks[:, 0, 32, 48].tolist(), strict=True))
    assert set(seen) == {(200, 2), (100, 3)}
    assert seen[200, 2] / seen.total() == pytest.approx(0.75, abs=0.06)


@pytest.mark.slow
def test_a_damaged_shard_in_a_worker_is_one_line(tmp_path):
    docsynth.generate(docsynth.Generator("slides", size="96x64"), tmp_path, 4, shard_size=2, workers=1)
    (tmp_path / "train-000001.tar").write_bytes(b"cut")
    weighted = WeightedSource(open_data(tmp_path)[0], 1, CropSampler((96, 64), 96 * 64, full_page=True))
    buffer = ShuffleBuffer(CropStream([weighted], SLIDES, 4, "key"), CPU, 1)
    with closing(buffer), pytest.raises(DocsynthError, match=r"^\S+train-000001.tar is damaged[^\n]*$"):
        next(buffer)


def test_validation_and_test_pages_are_never_trained_on(tmp_path):
    def keys(pages):
        return {labelled.page.decision for labelled in pages.first(100)}

    for split, count in ("test", 2), ("train", 20):
        docsynth.generate(docsynth.Generator("slides", size="96x64", split=split), tmp_path, count, workers=1)
    train, held = map(keys, open_data(tmp_path))
    assert (len(train), len(held)) == (18, 2)
    assert train | held == {sample.page.decision for sample in docsynth.open(tmp_path, "train")}
    docsynth.generate(docsynth.Generator("slides", size="96x64", split="val"), tmp_path, 3, workers=1)
    assert [len(keys(pages)) for pages in open_data(tmp_path)] == [20, 3]


def taught(page, image):
    rich = named_scheme("historical-rich")
    page = with_ignore_regions(page, image, rich)
    names = [{255: "ignore"} | dict(enumerate(layer.classes)) for layer in rich.layers]
    masks = [docsynth.draw_mask(page, rich, layer.name) for layer in rich.layers]
    return lambda x, y: [own[mask[y, x]] for own, mask in zip(names, masks, strict=True)]


def test_what_real_labels_leave_out_is_not_learnt_as_background():
    no_baseline, no_x_height = Barred(), Barred(baseline=[[60, 120], [250, 120]])
    assert taught(no_baseline.page, no_baseline.image)(150, 105)[0] == "ignore"
    assert taught(no_x_height.page, no_x_height.image)(150, 105) == ["x-height", "block"]
    unknown = Page(300, 200, [Region("Illustration", no_baseline.page.regions[0].polygon)])
    assert taught(unknown, no_baseline.image)(150, 105) == ["ignore", "ignore"]


@pytest.mark.parametrize(
    ("label", "learnt"), [("chart", "image"), ("music", "ignore"), ("formula", "ignore")]
)
def test_a_real_figure_is_not_learnt_as_background(label, learnt):
    image = np.full((200, 300, 3), 230, np.uint8)
    image[60:140:4, 100:200] = 40
    assert (
        taught(Page(300, 200, [Region(label, corners(Box(50, 20, 280, 180)))]), image)(150, 102)[0] == learnt
    )


def test_the_bare_paper_in_a_loose_box_is_not_learnt_as_a_picture():
    image = np.full((200, 300, 3), 230, np.uint8)
    image[60:140:4, 100:200] = image[60:140, 20:30] = 40  # hatching, and ink outside the box
    at = taught(Page(300, 200, [Region("picture", corners(Box(50, 20, 280, 180)))]), image)
    assert [at(x, 102)[0] for x in (25, 70, 150, 240)] == ["background", "ignore", "image", "ignore"]


def test_classes_come_from_the_data():
    def labelled(*labels, baseline=((60, 120), (250, 120))):
        pages = [Barred(label=label, baseline=baseline).page for label in labels]
        return source([LabelledPage("page", page, Path("page.json")) for page in pages])

    printed = labelled("text")
    prices = labelled("price", "dish", baseline=())
    assert choose_scheme(None, [labelled("title")], None) == SLIDES
    assert choose_scheme(None, [printed], None) == named_scheme("historical-rich")
    glossed = labelled("InterlinearLine:gloss")
    assert choose_scheme(None, [glossed], None) == named_scheme("historical-rich")
    assert choose_scheme(None, [prices], SLIDES).layer().classes == ("background", "dish", "price", "border")
    rich = named_scheme("historical-rich")
    assert choose_scheme(None, [source([], named_scheme("historical"))], rich) == rich
    with pytest.raises(DocsynthError, match="not labelled as"):
        choose_scheme(None, [prices, source([], SLIDES)], None)
    with pytest.raises(DocsynthError, match="different classes"):
        choose_scheme(None, [source([], SLIDES), source([], named_scheme("historical"))], None)
