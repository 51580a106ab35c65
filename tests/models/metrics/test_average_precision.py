"""Average precision that is counted page by page is that of pycocotools."""

from random import Random

import numpy as np
import pytest
from pycocotools.cocoeval import COCOeval

from docsynth.geometry import Box
from docsynth_models.metrics.detection import BoxMatches, Item, _coco

NAMES = ["title", "text", "never found"]


def boxes_of(page, rng):
    def box(row, slip):
        return Box.at(rng.uniform(0, slip), 30 * row, 100, 20)

    truth = [Item(page, rng.choice(NAMES), box(row, 0), crowd=rng.random() < 0.2) for row in range(page % 7)]
    rows = rng.choices(range(7), k=rng.randrange(9))
    return truth, [Item(page, rng.choice(NAMES[:2]), box(row, 25), rng.randrange(5) / 4) for row in rows]


@pytest.mark.parametrize("seed", range(3))
def test_it_is_the_same_with_ties_crowds_and_empty_pages(seed):
    rng = Random(seed)
    pages = [boxes_of(page, rng) for page in range(40)]
    matches = BoxMatches()
    for truth, found in pages:
        matches.add(truth, found)

    sides = ([item for page in side for item in page] for side in zip(*pages, strict=True))
    coco = COCOeval(*(_coco(items, NAMES, [*range(len(pages))]) for items in sides), "bbox")
    coco.params.iouThrs = np.array([0.5, 0.8])
    coco.evaluate()
    coco.accumulate()
    right = coco.eval["precision"][..., 0, -1].mean(1).T
    assert right[0, 0] > right[0, 1] > 0
    assert matches.average_precisions() == {
        name: {"AP50": pytest.approx(loose), "AP80": pytest.approx(strict)}
        for name, (loose, strict) in zip(NAMES, right, strict=True)
    }
