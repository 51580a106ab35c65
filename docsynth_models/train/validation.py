"""Scoring the model as it trains, on whole pages, as `docsynth-segment` would see them."""

from collections.abc import Sequence
from typing import Any

import cv2

from docsynth.geometry import Pixels
from docsynth.preview.sheet import contact_sheet
from docsynth_models.config import ModelConfig
from docsynth_models.decode import decode
from docsynth_models.metrics import Scores
from docsynth_models.networks.base import Network
from docsynth_models.networks.predictor import Predictor
from docsynth_models.order import order_page
from docsynth_models.train.sources import Source

_PIXELS = 24e6
"""Of all the pages, unless the user gives a count: 65 slides, or 24 historical pages."""
_SHOWN = 8


class Validation:
    def __init__(self, sources: Sequence[Source], config: ModelConfig, count: int | None) -> None:
        self.config, self.pages = config, []
        count = min(100, max(4, round(_PIXELS / config.preprocessing.area))) if count is None else count
        for source in sources:
            for index in source.indices[: -(-count // len(sources))]:
                item = source.pages[index]
                size = config.preprocessing.size_for(item.page.width, item.page.height)
                self.pages.append((cv2.resize(item.image, size, interpolation=cv2.INTER_AREA), item.page))

    def run(self, model: Network) -> tuple[dict[str, float], Pixels]:
        """The main scores, and a sheet of the first predictions."""
        scheme = self.config.scheme
        predictor, scores, tiles = Predictor(model, scheme), Scores(scheme), []
        for number, (image, truth) in enumerate(self.pages, 1):
            maps = {name: batch[0] for name, batch in predictor.predict(image[None]).items()}
            found = decode(maps, scheme, self.config.decoding, (truth.width, truth.height))
            found = order_page(found, self.config.task.direction)
            scores.add(truth, found)
            tiles.append((image, found, f"validation page {number}"))
        return _figures(scores.result()), contact_sheet(tiles[:_SHOWN])


def _figures(result: dict[str, Any]) -> dict[str, float]:
    figures = {"score": result["headline"]}
    figures |= {f"{name} H": row["H"] for name, row in result.get("deteval", {}).items()}
    figures |= {"baseline F": result["baseline"]["F"]} if "baseline" in result else {}
    return figures | {f"{name} IoU": row["IoU"] for name, row in result.get("regions", {}).items()}
