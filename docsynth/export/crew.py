"""Dealing an export's pages out to processes."""

import gc
import math
import signal
import warnings
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import cv2
import joblib
from PIL import Image
from tqdm import tqdm

from docsynth.dataset.reading import Dataset
from docsynth.export.batches import Batch
from docsynth.files import is_url
from docsynth.memory import RARELY
from docsynth.page_set import PageSet

T = TypeVar("T")
REAL_SPLIT = "train"
"""Where YOLO, which cannot do without splits, has real pages that are in none."""
_LARGEST_BATCH = 250
_WORTH_A_WORKER = 16  # pages


@dataclass(frozen=True, slots=True)
class Crew:
    source: PageSet
    to: str
    workers: int | None
    progress: bool

    def map(self, work: Callable[[Batch], T], title: str) -> Generator[tuple[Batch, T]]:
        """In order, so that no file depends on the number of workers."""
        count = len(self.source.pages)
        workers = max(1, min(self.workers or min(joblib.cpu_count(), count // _WORTH_A_WORKER), count))
        size = min(_LARGEST_BATCH, math.ceil(count / (4 * workers)) or 1)
        start = {"initializer": _start, "initargs": (Image.MAX_IMAGE_PIXELS,)}
        parallel = joblib.Parallel(workers, return_as="generator", batch_size=1, max_nbytes=None, **start)
        results = parallel(map(joblib.delayed(work), self._batches(size)))
        try:
            with tqdm(desc=title, total=count, unit="page", disable=None if self.progress else True) as bar:
                for batch, result in zip(self._batches(size), results, strict=True):
                    bar.update(len(batch.indices))
                    yield batch, result
        finally:
            with warnings.catch_warnings(action="ignore"):  # of the work that an error leaves undone
                results.close()

    def _batches(self, size: int) -> Iterator[Batch]:
        """Splits have folders if there are several, and always in YOLO."""
        splits, real = self.source.splits, self.source.real
        for split, count in splits.items():
            dataset = Dataset(
                self.source.path if is_url(self.source.path) else _anchored(self.source.path), split
            )
            folder = split if self.to == "yolo" or len(splits) > 1 else ""
            for start in range(0, count, size):
                yield Batch(split, folder, dataset, range(start, min(start + size, count)))
        for start in range(0, len(real), size):
            pages = [replace(item, file=item.file.absolute()) for item in real[start : start + size]]
            folder = REAL_SPLIT if self.to == "yolo" and not self.source.split_folders else ""
            yield Batch("", folder, pages, range(len(pages)))


def _anchored(path: str | Path) -> Path:
    """joblib keeps its workers between calls, and they stay in the folder in which they started."""
    return Path(path).expanduser().absolute()


def _start(max_pixels: int | None) -> None:
    """A worker takes the caller's limit on images, and leaves Ctrl-C for the caller to answer."""
    Image.MAX_IMAGE_PIXELS = max_pixels
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    cv2.setNumThreads(1)
    gc.set_threshold(RARELY)
