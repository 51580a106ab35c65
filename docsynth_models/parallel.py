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
    workers: int
    """How many pages run side by side."""
    threads: int
    """For each worker's network: a few pages still use every core."""

    @staticmethod
    def shared(cores: int | None, pages: int) -> "Cores":
        cores = cores or joblib.cpu_count()
        workers = max(1, min(cores, pages))
        return Cores(workers, cores // workers)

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
