"""Scoring a model, or its stored predictions, against labelled pages."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any

from docsynth.errors import DocsynthError
from docsynth.formats import LabelledPage
from docsynth.geometry import Pixels
from docsynth.masks import Scheme, named_scheme
from docsynth.page import Page
from docsynth.page_set import PageSet
from docsynth.preview.sheet import contact_sheet
from docsynth.sample import Sample
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.metrics import Scores
from docsynth_models.metrics.report import report
from docsynth_models.parallel import Cores

Predict = Callable[[str, Sample | LabelledPage], list[Page]]
"""From a true page's name and the page itself to what each prediction level found."""
_WORST = 6


@dataclass(frozen=True, slots=True)
class Evaluation:
    result: dict[str, Any]
    """What `docsynth-eval --json` prints."""
    truth: PageSet = field(repr=False)
    worst: list[tuple[float, int, Page]] = field(repr=False)
    """The score, index and prediction of the worst pages."""

    def __str__(self) -> str:
        """The tables that `docsynth-eval` prints."""
        return report(self.result)

    def worst_sheet(self) -> Pixels:
        """Each of the worst pages twice: with its true labels, and with what was found."""
        tiles = []
        for score, index, found in self.worst:
            item, name = self.truth.pages[index], self.truth.names[index]
            image = item.image_or_blank if isinstance(item, LabelledPage) else item.image
            tiles += [(image, item.page, f"true: {name}"), (image, found, f"found, {score:.2f}: {name}")]
        return contact_sheet(tiles)


def evaluate(
    data: str | Path,
    model: str | Path | None = None,
    *,
    predictions: str | Path | None = None,
    split: str | None = None,
    labels: Mapping[str, str] | None = None,
    scheme: str | None = None,
    icdar: bool = False,
    device: str | None = None,
    workers: int | None = None,
    decoding: Mapping[str, Any] | None = None,
) -> Evaluation:
    """Scores a model, or stored predictions, against a generated dataset or other tools' labelled pages."""
    truth = PageSet(data, split, labels)
    crew = Cores.shared(workers, len(truth.names))
    if model is None and predictions is not None:
        predict, usual = _stored(PageSet(predictions), truth), truth.scheme
    elif model is not None and predictions is None:
        truth.check_images()
        segmenter = Segmenter(model, device, decoding=decoding, threads=crew.threads)
        predict, usual = lambda _, item: segmenter.segment_levels(item.image), segmenter.scheme
    else:
        raise DocsynthError("give either a model or predictions")
    return _score(truth, predict, named_scheme(scheme) if scheme else usual, crew, icdar)


def _score(truth: PageSet, predict: Predict, scheme: Scheme, crew: Cores, icdar: bool) -> Evaluation:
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
        return Evaluation(results[0], truth, worst)
    by_level = {
        str(level): {key: own[key] for key in ("headline", "deteval", "baseline") if key in own}
        for level, own in enumerate(results, 1)
    }
    return Evaluation(results[0] | {"levels": by_level}, truth, worst)


def _stored(predictions: PageSet, truth: PageSet) -> Predict:
    """Pages pair up by their relative names or else by the longest ending of these that is unambiguous."""
    if twice := [name for name, count in Counter(predictions.names).items() if count > 1]:
        raise DocsynthError(f"{predictions.path} has several predictions for {twice[0]}; keep one of them")
    by_name = {name: index for index, name in enumerate(predictions.names)}
    for depth in range(max((name.count("/") + 1 for name in truth.names), default=0), 0, -1):
        ours, theirs = (_by_ending(own.names, depth) for own in (truth, predictions))
        by_name = {truth.names[ours[end]]: theirs[end] for end in ours.keys() & theirs.keys()} | by_name

    def paired(name: str) -> bool:
        """Every split numbers its pages from 0, so a like name in another split is another page."""
        if name not in by_name:
            return False
        folders = {PurePosixPath(own).parent.name for own in (name, predictions.names[by_name[name]])}
        return len(folders & {"train", "val", "test"}) < 2

    if missing := [name for name in truth.names if not paired(name)]:
        count = f"{len(missing)} of {len(truth.names)} pages"
        raise DocsynthError(f"{predictions.path} has no prediction for {count}, such as {missing[0]}")

    def predict(name: str, item: Sample | LabelledPage) -> list[Page]:
        found = predictions.pages[by_name[name]]
        page = found.labels if isinstance(found, LabelledPage) else found.page
        if any(isinstance(own, LabelledPage) and not own.sized for own in (item, found)):
            page = replace(page, width=item.page.width, height=item.page.height)  # nothing to scale by
        return [page]

    return predict


def _by_ending(names: list[str], depth: int) -> dict[tuple[str, ...], int]:
    """The index of each name whose last parts no other name has."""
    endings = [PurePosixPath(name).parts[-depth:] for name in names]
    counts = Counter(endings)
    return {ending: index for index, ending in enumerate(endings) if counts[ending] == 1}
