"""Accuracy and IoU of class masks."""

from statistics import fmean
from typing import Any

import cv2
import numpy as np

from docsynth.geometry import Pixels


class Confusion:
    """How many pixels of each true class were given each class. Ignored pixels are not counted."""

    def __init__(self, classes: tuple[str, ...]) -> None:
        self._classes = classes
        self._counts = np.zeros((len(classes), len(classes)))

    def add(self, truth: Pixels, found: Pixels) -> None:
        """Counts two masks of class ids, which have one size."""
        count = len(self._classes)
        self._counts += cv2.calcHist([truth, found], [0, 1], None, [count, count], [0, count, 0, count])

    def result(self) -> dict[str, Any]:
        """The accuracy, the mean IoU, and the IoU of each class that is true or predicted anywhere."""
        right = self._counts.diagonal()
        either = self._counts.sum(0) + self._counts.sum(1) - right
        ious = {name: a / b for name, a, b in zip(self._classes, right, either, strict=True) if b}
        accuracy = right.sum() / max(self._counts.sum(), 1)
        return {"accuracy": accuracy, "mIoU": fmean(ious.values() or [0]), "IoU": ious}
