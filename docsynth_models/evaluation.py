"""Scoring a model, or its stored predictions, against labelled pages."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from docsynth.dataset import manifest, reading
from docsynth.errors import DocsynthError
from docsynth.formats import LabelledPage, read_labelled
from docsynth.formats.labels import GRAPHICS, TEXT_BLOCKS
from docsynth.geometry import Pixels
from docsynth.masks import IGNORE_ID, Scheme, named_scheme
from docsynth.page import IGNORE, Page
from docsynth.preview.sheet import contact_sheet
from docsynth.sample import Sample
from docsynth_models.decode import Targets
from docsynth_models.metrics import Scores
from docsynth_models.parallel import Crew
from docsynth_models.segmenter import Segmenter

Predict = Callable[[str, Sample | LabelledPage], list[Page]]
"""From a true page's name and the page itself to what each prediction level found."""
_WORST = 6


class Labelled:
    """Generated or real pages, by name."""

    def __init__(self, path: Path, split: str | None = None) -> None:
        self.path, self.scheme = path, None
        self.pages: reading.Dataset | Sequence[LabelledPage]
        if (path.expanduser() / manifest.NAME).is_file():
            self.pages = dataset = reading.open(path, split)
            self.scheme = dataset.scheme
            self.names = [f"{name}/{i:09d}" for name, own in dataset.splits.items() for i in range(own.count)]
        elif split is not None:
            raise DocsynthError(f"{path} has no splits: it is not a dataset that docsynth generated")
        else:
            self.pages = pages = read_labelled(path)
            self.names = [page.name for page in pages]


@dataclass(frozen=True, slots=True)
class Evaluation:
    result: dict[str, Any]
    worst: list[tuple[float, int, Page]]
    """The score, index and prediction of the worst pages."""


def evaluate(
    truth: Labelled, predict: Predict, scheme: Scheme, crew: Crew, icdar: bool = False
) -> Evaluation:
    def work(index: int) -> tuple[Page, list[Page]]:
        item = truth.pages[index]
        return item.page, predict(truth.names[index], item)

    levels: list[Scores] = []
    worst: list[tuple[float, int, Page]] = []
    for index, (page, found) in enumerate(crew.map(work, range(len(truth.names)), progress=True)):
        levels = levels or [Scores(scheme, icdar) for _ in found]
        own = [scores.add(page, level) for scores, level in zip(levels, found, strict=True)]
        worst = sorted([*worst, (own[0], index, found[0])])[:_WORST]
    if not levels:
        raise DocsynthError(f"no labelled pages in {truth.path}")
    results = [scores.result() for scores in levels]
    if len(levels) == 1:
        return Evaluation(results[0], worst)
    by_level = {
        str(level): {key: own[key] for key in ("headline", "deteval", "baseline") if key in own}
        for level, own in enumerate(results, 1)
    }
    return Evaluation(results[0] | {"levels": by_level}, worst)


def running(segmenter: Segmenter) -> Predict:
    return lambda name, item: segmenter.segment_levels(item.image)


def stored(predictions: Labelled, truth: Labelled) -> Predict:
    """Pages pair up by their relative names or else, where that is unambiguous, by their stems."""
    if twice := [name for name, count in Counter(predictions.names).items() if count > 1]:
        raise DocsynthError(f"{predictions.path} has several predictions for {twice[0]}; keep one of them")
    by_name = {name: index for index, name in enumerate(predictions.names)}
    by_stem = {_stem(name): index for name, index in by_name.items()}
    ours, theirs = (Counter(map(_stem, own.names)) for own in (truth, predictions))
    by_name |= {n: by_stem[_stem(n)] for n in truth.names if ours[_stem(n)] == theirs[_stem(n)] == 1}
    if missing := [name for name in truth.names if name not in by_name]:
        count = f"{len(missing)} of {len(truth.names)} pages"
        raise DocsynthError(f"{predictions.path} has no prediction for {count}, such as {missing[0]}")

    def predict(name: str, item: Sample | LabelledPage) -> list[Page]:
        found = predictions.pages[by_name[name]]
        return [found.labels if isinstance(found, LabelledPage) else found.page]

    return predict


def _stem(name: str) -> str:
    return PurePosixPath(name).name


def scheme_for(truth: Labelled) -> Scheme:
    """A generated dataset's own scheme; else the bundled one that fits the labels, or one made of them."""
    if truth.scheme:
        return truth.scheme
    pages = [item.labels for item in truth.pages if isinstance(item, LabelledPage)]
    lines = [line for page in pages for line in page.lines]
    regions = {region.label for page in pages for region in page.regions} - {IGNORE}
    if any(line.baseline for line in lines) and not regions.isdisjoint((*TEXT_BLOCKS, *GRAPHICS)):
        return named_scheme("historical-rich")
    labels, slides = {line.label for line in lines}, named_scheme("slides")
    if labels and labels | regions <= {target.label for target in Targets.of(slides).boxes}:
        return slides
    if len(labels | regions) >= IGNORE_ID:
        raise DocsynthError(f"{truth.path} has more than {IGNORE_ID - 1} classes")
    parts = dict.fromkeys(sorted(regions - labels), "region") | dict.fromkeys(sorted(labels), "line")
    paint = [{"class": n, "part": part, "labels": [n]} for n, part in ({IGNORE: "region"} | parts).items()]
    layer = {"name": "mask", "classes": ["background", *parts], "paint": paint}
    return Scheme.model_validate({"layers": [layer]})


def worst_sheet(truth: Labelled, evaluation: Evaluation) -> Pixels:
    """Each of the worst pages twice: with its true labels, and with what was found."""

    def tiles(score: float, index: int, found: Page) -> list[tuple[Pixels, Page, str]]:
        item, name = truth.pages[index], truth.names[index]
        missing = isinstance(item, LabelledPage) and item.image_path is None
        image = np.full((item.page.height, item.page.width, 3), 255, np.uint8) if missing else item.image
        return [(image, item.page, f"true: {name}"), (image, found, f"found, {score:.2f}: {name}")]

    return contact_sheet(tile for entry in evaluation.worst for tile in tiles(*entry))
