"""Average precision of boxes, by pycocotools."""

import contextlib
import io
from typing import Any, NamedTuple

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from docsynth.geometry import Box
from docsynth.limits import MAX_SCORED_BOXES

THRESHOLDS = {"50": 0.5, "80": 0.8}


class Item(NamedTuple):
    """A box of the class `name` on a numbered page. What is found inside a `crowd` box does not count."""

    page: int
    name: str
    box: Box
    score: float = 1.0
    crowd: bool = False


def average_precisions(truth: list[Item], found: list[Item]) -> dict[str, dict[str, float]]:
    """AP50 and AP80 of each class that has a true box."""
    names = list(dict.fromkeys(item.name for item in truth if not item.crowd))
    if not names:
        return {}
    pages = sorted({item.page for item in truth + found})
    with contextlib.redirect_stdout(io.StringIO()):  # pycocotools narrates every step
        evaluation = COCOeval(_coco(truth, names, pages), _coco(found, names, pages), "bbox")
        evaluation.params.iouThrs = np.array([*THRESHOLDS.values()])
        evaluation.params.areaRng = [[0, np.inf]]
        evaluation.params.areaRngLbl = ["all"]
        evaluation.params.maxDets = [MAX_SCORED_BOXES]
        evaluation.evaluate()
        evaluation.accumulate()
    means = evaluation.eval["precision"][..., 0, 0].mean(1)
    return {
        name: {f"AP{key}": float(value) for key, value in zip(THRESHOLDS, row, strict=True)}
        for name, row in zip(names, means.T, strict=True)
    }


def _coco(items: list[Item], names: list[str], pages: list[int]) -> Any:
    coco = COCO()
    coco.dataset = {
        "images": [{"id": page} for page in pages],
        "categories": [{"id": number} for number in range(len(names))],
        "annotations": [
            {
                "id": number,
                "image_id": page,
                "category_id": names.index(name),
                "bbox": [box.left, box.top, box.width, box.height],
                "area": box.width * box.height,
                "score": score,
                "iscrowd": int(crowd),
            }
            for number, (page, name, box, score, crowd) in enumerate(items, 1)
            if name in names
        ],
    }
    coco.createIndex()
    return coco
