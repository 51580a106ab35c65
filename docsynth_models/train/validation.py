"""Scoring the model as it trains. Pages go through a Segmenter, exactly as in `docsynth-eval`."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from docsynth.geometry import Pixels
from docsynth.page import Page
from docsynth.preview.sheet import contact_sheet
from docsynth.sample import Sample
from docsynth_models.config import ModelConfig
from docsynth_models.decode.components import TooManyPiecesError
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.metrics import Scores
from docsynth_models.networks.base import Network
from docsynth_models.networks.inference import InferenceModel
from docsynth_models.train.data.crops import rescaled
from docsynth_models.train.data.sources import PageSource

_PIXELS = 24e6
"""The working area of all the pages, unless the user gives a count: 65 slides, or 24 historical pages."""
_FEWEST_PAGES = 4
_MOST_PAGES = 100
_SHOWN = 8


class Validation:
    """The first pages of the validation sources, as many from each."""

    def __init__(self, sources: Sequence[PageSource], config: ModelConfig, count: int | None) -> None:
        if count is None:
            count = min(_MOST_PAGES, max(_FEWEST_PAGES, round(_PIXELS / config.preprocessing.area)))
        self._config = config
        self.pages = [
            (source, index)
            for source in sources
            for index in source.indices[: math.ceil(count / len(sources))]
        ]
        """They are read anew each time, since full scans would fill the memory."""
        # Reading these now finds a damaged shard before any training.
        self._truths = [source.pages[index].page for source, index in self.pages]

    def run(self, model: Network) -> tuple[dict[str, float], Pixels]:
        """Gives the main scores, and a sheet of the first predictions."""
        return self._scored(
            Segmenter(self._config, predictor=InferenceModel(model, self._config.scheme).predict)
        )

    def comparison(self, old_model: Path) -> dict[str, Any]:
        """The main scores of the model that a run began with, and on what pages."""
        old, _ = self._scored(Segmenter(old_model, "cpu"))
        is_real = any(source.is_real for source, _ in self.pages)
        return {"pages": len(self.pages), "real": is_real, "old": old}

    def _scored(self, segmenter: Segmenter) -> tuple[dict[str, float], Pixels]:
        config = self._config
        scores = Scores(config.scheme)
        tiles: list[tuple[Pixels, Page, str]] = []
        for (source, index), truth in zip(self.pages, self._truths, strict=True):
            labelled = source.pages[index]
            try:
                found = segmenter.segment(labelled.image if isinstance(labelled, Sample) else labelled)
            except TooManyPiecesError:  # the noise of a network that has hardly begun to learn
                found = Page(truth.width, truth.height)
            scores.add(truth, found)
            if len(tiles) < _SHOWN:
                image = rescaled(labelled.image, config.preprocessing.size_for(truth.width, truth.height))
                tiles.append((image, found, f"validation page {len(tiles) + 1}"))
        return _main_scores(scores), contact_sheet(tiles)


def _main_scores(summed: Scores) -> dict[str, float]:
    """The headline, the lines' scores, and the IoU of each class that the true pages have."""
    result = summed.result()
    scores = {"score": result["headline"]}
    for name, row in result.get("deteval", {}).items():
        scores[f"{name} H"] = row["H"]
    if "baseline" in result:
        scores["baseline F"] = result["baseline"]["F"]
    for name in summed.true_regions():
        scores[f"{name} IoU"] = result["regions"][name]["IoU"]
    return scores
