"""Scoring a model, or its stored predictions, against labelled pages."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from docsynth.comparing.pairing import pair_pages, stored_prediction
from docsynth.errors import DocsynthError
from docsynth.files import read_text
from docsynth.formats import NoPagesError
from docsynth.geometry import Pixels
from docsynth.io.omissions import Omissions, warn
from docsynth.io.pages import LabelledRef
from docsynth.masks import Scheme, named_scheme
from docsynth.page import Page
from docsynth.page_set import PageSet
from docsynth.parallel import Threads, map_pages
from docsynth_models.batch.finders import Cores
from docsynth_models.evaluation.missing import check_missing
from docsynth_models.evaluation.texts import TextFiles
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.metrics import Scores
from docsynth_models.metrics.report import report
from docsynth_models.metrics.scores import rounded
from docsynth_models.metrics.text import TextScores
from docsynth_models.ocr import Reader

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

    def note(self, page: Scored) -> None:
        """Keeps a page if it is among the worst."""
        self.worst = sorted([*self.worst, page], key=lambda one: one.score)[:_WORST]

    def worst_sheet(self) -> Pixels:
        """Draws each of the worst pages twice: with its true labels, and with what was found."""
        from docsynth.preview.sheet import contact_sheet  # loads the generator too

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
    lang: str | None = None,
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
        predictions: Stored results, in place of a model. They may be the text files of OCR.
        lang: With a model, Tesseract's language in which the lines are read.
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
    if lang and model is None:
        raise DocsynthError("only a model's lines are read; stored predictions are scored as they are")
    done = Evaluation(on_skip=on_skip)
    truth = PageSet(data, split, labels, purpose="truth", omissions=done, workers=workers)
    cores = Cores.shared(workers, len(truth.pages))
    if model is not None:
        truth.check_any_image()
        segmenter = Segmenter(model, device, decoding=decoding, threads=cores.for_network)
        reader = Reader(lang, segmenter, threads=cores.for_page) if lang else None
        usual = segmenter.scheme
        places = list(range(len(truth.pages)))

        def predict(place: int, page: LabelledRef) -> list[Page]:
            return [reader.read(page)] if reader else segmenter.segment_levels(page)

    else:
        stored, pairs = _open_predictions(predictions or "", truth, done, workers)
        if isinstance(stored, TextFiles):
            return _score_texts(truth, stored, pairs, done)
        usual = truth.scheme
        places = list(pairs)

        def predict(place: int, page: LabelledRef) -> list[Page]:
            return [stored_prediction(stored.pages[pairs[place]], page)]

    def work(place: int) -> tuple[LabelledRef, Page, list[Page]]:
        page = truth.pages[place]
        return page, page.page, predict(place, page)

    with Threads(cores.pages) as pool:
        results = (result for _, result in map_pages(pool, work, places, len(places), done, progress=True))
        _score(results, named_scheme(scheme) if scheme else usual, icdar, done)
    if not done.result:
        raise DocsynthError(f"no page of {data} could be read")
    return done


def _open_predictions(
    path: str | Path, truth: PageSet, done: Evaluation, workers: int | None
) -> tuple[PageSet, dict[int, int]]:
    unread = Omissions()
    try:
        stored = PageSet(path, purpose="all", omissions=unread, workers=workers)
    except NoPagesError:
        stored = TextFiles(path)
        if not stored.pages:
            raise
    pairs = pair_pages(truth, stored)
    check_missing(truth, stored, pairs, len(unread.skipped), done)
    for reason in unread.skipped:
        if reason not in done.skipped:  # the two may be one folder
            done.skip(reason)
    return stored, pairs


def _score_texts(truth: PageSet, texts: TextFiles, pairs: dict[int, int], done: Evaluation) -> Evaluation:
    scores = TextScores()
    for true, found in pairs.items():
        with done.skipping():
            page = truth.pages[true]
            score = scores.add(page.page, read_text(texts.real[found].file))
            done.note(Scored(score, page, page.page.with_regions([])))
            if any(line.text for line in page.page.lines):
                unknown = sum(not line.text for line in page.page.lines)
                done.count("true lines have no text, so whatever was read there counts as errors", unknown)
    if not scores.pages:
        raise DocsynthError(
            f"{texts.path} holds only text, and no page of {truth.path} has a text to compare"
        )
    done.result = {"pages": scores.pages, "text": rounded(scores.result())}
    return done


def _score(
    results: Iterable[tuple[LabelledRef, Page, list[Page]]], scheme: Scheme, icdar: bool, done: Evaluation
) -> None:
    """Scores what each prediction level found. The result is the finest level's, and lists the others."""
    levels: list[Scores] = []
    for page, true, found in results:
        levels = levels or [Scores(scheme, icdar) for _ in found]
        finest, *_ = [scores.add(true, level) for scores, level in zip(levels, found, strict=True)]
        done.note(Scored(finest, page, found[0]))
    by_level = [scores.result() for scores in levels]
    if by_level:
        done.result = dict(by_level[0])
    if len(by_level) > 1:
        done.result["levels"] = {
            str(level): {key: result[key] for key in ("headline", "deteval", "baseline") if key in result}
            for level, result in enumerate(by_level, 1)
        }
