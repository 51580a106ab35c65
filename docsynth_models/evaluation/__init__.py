"""Scoring a model, or its stored predictions, against labelled pages."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from docsynth.errors import DocsynthError
from docsynth.formats import LabelledPage
from docsynth.geometry import Pixels
from docsynth.io.omissions import Omissions, warn
from docsynth.io.pages import LabelledRef
from docsynth.masks import Scheme, named_scheme
from docsynth.page import Page
from docsynth.page_set import PageSet
from docsynth.parallel import Threads, map_pages
from docsynth.preview.sheet import contact_sheet
from docsynth_models.batch.finders import Cores
from docsynth_models.evaluation.pairing import pair_pages
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.metrics import Scores
from docsynth_models.metrics.report import report

_WORST = 6


class Scored(NamedTuple):
    score: float
    truth: LabelledRef
    found: Page


@dataclass
class Evaluation(Omissions):
    """The scores, and what could not be scored."""

    result: dict[str, Any] = field(default_factory=dict)
    """What `docsynth-eval --json` prints."""
    worst: list[Scored] = field(default_factory=list, repr=False)

    def __str__(self) -> str:
        """The tables that `docsynth-eval` prints."""
        return report(self.result)

    def worst_sheet(self) -> Pixels:
        """Draws each of the worst pages twice: with its true labels, and with what was found."""
        tiles = []
        for score, truth, found in self.worst:
            image = truth.image_or_blank
            tiles.append((image, truth.page, f"true: {truth.name}"))
            tiles.append((image, found, f"found, {score:.2f}: {truth.name}"))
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
    on_skip: Callable[[str], None] | None = warn,
) -> Evaluation:
    """Scores a model or stored predictions, as `docsynth-eval` does.

    Args:
        data: The ground truth: a generated dataset, or other tools' labelled pages.
        model: A bundled model's name, or a training run's folder.
        predictions: Stored results, in place of a model.
        split: One split of a generated dataset.
        labels: Renames the classes of the ground truth.
        scheme: The mask scheme to score by; by default the model's or the data's.
        icdar: Whether DetEval follows the ICDAR competitions' rules.
        device, decoding: As for `Segmenter`.
        workers: How many cores to use; by default all.
        on_skip: Is told why each page that cannot be read is skipped.
    """
    if (model is None) == (predictions is None):
        raise DocsynthError("give either a model or predictions")
    done = Evaluation(on_skip=on_skip)
    truth = PageSet(data, split, labels, purpose="truth", omissions=done)
    cores = Cores.shared(workers, len(truth.pages))
    if model is not None:
        truth.check_any_image()
        segmenter = Segmenter(model, device, decoding=decoding, threads=cores.for_network)
        usual = segmenter.scheme
        places = list(range(len(truth.pages)))

        def predict(place: int, page: LabelledRef) -> list[Page]:
            return segmenter.segment_levels(page)

    else:
        stored, pairs = _open_predictions(predictions or "", truth, done)
        usual = truth.scheme
        places = list(pairs)

        def predict(place: int, page: LabelledRef) -> list[Page]:
            return [_stored(stored.pages[pairs[place]], page)]

    def work(place: int) -> tuple[LabelledRef, Page, list[Page]]:
        page = truth.pages[place]
        return page, page.page, predict(place, page)

    with Threads(cores.pages) as pool:
        results = (result for _, result in map_pages(pool, work, places, len(places), done, progress=True))
        _score(results, named_scheme(scheme) if scheme else usual, icdar, done)
    if not done.result:
        raise DocsynthError(f"no page of {data} could be read")
    return done


def _open_predictions(path: str | Path, truth: PageSet, done: Evaluation) -> tuple[PageSet, dict[int, int]]:
    unread = Omissions()
    stored = PageSet(path, purpose="all", omissions=unread)
    pairs = pair_pages(truth, stored, len(unread.skipped), done)
    for reason in unread.skipped:
        if reason not in done.skipped:  # the two may be one folder
            done.skip(reason)
    return stored, pairs


def _stored(found: LabelledRef, truth: LabelledRef) -> Page:
    page = found.labels if isinstance(found, LabelledPage) else found.page
    if found.sized and truth.sized:
        return page
    return replace(page, width=truth.page.width, height=truth.page.height)  # there is nothing to scale by


def _score(
    results: Iterable[tuple[LabelledRef, Page, list[Page]]], scheme: Scheme, icdar: bool, done: Evaluation
) -> None:
    """Scores what each prediction level found. The result is the finest level's, and lists the others."""
    levels: list[Scores] = []
    for page, true, found in results:
        levels = levels or [Scores(scheme, icdar) for _ in found]
        finest, *_ = [scores.add(true, level) for scores, level in zip(levels, found, strict=True)]
        done.worst = sorted([*done.worst, Scored(finest, page, found[0])], key=lambda one: one.score)[:_WORST]
    by_level = [scores.result() for scores in levels]
    if by_level:
        done.result = dict(by_level[0])
    if len(by_level) > 1:
        done.result["levels"] = {
            str(level): {key: result[key] for key in ("headline", "deteval", "baseline") if key in result}
            for level, result in enumerate(by_level, 1)
        }
