"""Pages on all cores. Threads are enough, since the network and OpenCV run outside the interpreter's lock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import cv2
import joblib
from tqdm import tqdm

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Cores:
    count: int
    workers: int
    """How many pages run side by side."""

    @staticmethod
    def shared(count: int | None, pages: int) -> "Cores":
        count = count or joblib.cpu_count()
        return Cores(count, max(1, min(count, pages)))

    @property
    def threads(self) -> int:
        """For the network. It has one pool for all pages, which counts one caller among its threads."""
        return self.count - self.workers + 1

    @property
    def per_page(self) -> int:
        return self.count // self.workers

    def map(self, work: Callable[[T], R], pages: Sequence[T], progress: bool) -> Iterator[R]:
        """The results in order."""
        before = cv2.getNumThreads()
        cv2.setNumThreads(1)
        try:
            parallel = joblib.Parallel(self.workers, backend="threading", return_as="generator")
            results = parallel(joblib.delayed(work)(page) for page in pages)
            yield from tqdm(results, total=len(pages), unit="page", disable=None if progress else True)
        finally:
            cv2.setNumThreads(before)
