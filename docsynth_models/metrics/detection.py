"""Average precision of boxes, as COCO defines it. pycocotools matches them."""

import contextlib
import io
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from docsynth.geometry import Box
from docsynth.limits import MAX_SCORED_BOXES

THRESHOLDS = {"50": 0.5, "80": 0.8}
_RECALLS = np.linspace(0, 1, 101)


class Item(NamedTuple):
    """A box of the class `name` on a numbered page. What is found inside a `crowd` box does not count."""

    page: int
    name: str
    box: Box
    score: float = 1.0
    crowd: bool = False


def average_precisions(truth: list[Item], found: list[Item]) -> dict[str, dict[str, float]]:
    """AP50 and AP80 of each class that has a true box."""
    matches = BoxMatches()
    matches.add(truth, found)
    return matches.average_precisions()


class BoxMatches:
    """Matches boxes as pages are added, and keeps only the score and the outcome of each found box."""

    def __init__(self) -> None:
        self._true: Counter[str] = Counter()
        self._scores: dict[tuple[str, str], array[float]] = defaultdict(_no_scores)
        self._hits: dict[tuple[str, str], bytearray] = defaultdict(bytearray)
        """Like the scores, by the class and the threshold."""

    def add(self, truth: list[Item], found: list[Item]) -> None:
        """Takes all the boxes of one page, or of several."""
        self._true.update(item.name for item in truth if not item.crowd)
        names = list(dict.fromkeys(item.name for item in found))
        for result in _matched(truth, found, names) if found else ():
            for key, hits, ignored in zip(THRESHOLDS, result["dtMatches"], result["dtIgnore"], strict=True):
                place = names[result["category_id"]], key
                self._scores[place].extend(compress(result["dtScores"], ~ignored))
                self._hits[place].extend(map(bool, compress(hits, ~ignored)))

    def average_precisions(self) -> dict[str, dict[str, float]]:
        """AP50 and AP80 of each class that has a true box."""
        return {name: {f"AP{key}": self._average(name, key) for key in THRESHOLDS} for name in self._true}

    def _average(self, name: str, key: str) -> float:
        """The mean, over COCO's levels of recall, of the best precision at that recall or a higher one."""
        surest_first = np.argsort(np.negative(self._scores[name, key]), kind="stable")
        hits = np.array(self._hits[name, key], int)[surest_first].cumsum()
        precisions = np.append(hits / np.arange(1, len(hits) + 1), 0)  # the last is for recalls not reached
        best = np.maximum.accumulate(precisions[::-1])[::-1]
        return float(best[np.searchsorted(hits / self._true[name], _RECALLS)].mean())


def _no_scores() -> "array[float]":
    return array("d")


def _matched(truth: list[Item], found: list[Item], names: list[str]) -> Iterator[dict[str, Any]]:
    """What pycocotools makes of each class on each page."""
    pages = sorted({item.page for item in truth + found})
    with contextlib.redirect_stdout(io.StringIO()):  # pycocotools narrates every step
        evaluation = COCOeval(_coco(truth, names, pages), _coco(found, names, pages), "bbox")
        evaluation.params.iouThrs = np.array([*THRESHOLDS.values()])
        evaluation.params.areaRng = [[0, np.inf]]
        evaluation.params.maxDets = [MAX_SCORED_BOXES]
        evaluation.evaluate()
    return filter(None, evaluation.evalImgs)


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
