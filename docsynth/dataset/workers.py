"""Making samples on all cores, and handing them back in order."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

import cloudpickle
import cv2
import joblib

from docsynth.generator import Generator

T = TypeVar("T")
Pack = Callable[[str, dict[str, bytes]], T]
_JOB_PIXELS = 20_000_000  # a job of about a third of a second: cheap to hand over, quick to wait for


@dataclass(frozen=True, slots=True)
class Made(Generic[T]):
    packed: T
    fields: list[str]
    labels: Counter[str]
    skipped_words: int


def make_samples(generator: Generator, count: int, workers: int | None, pack: Pack[T]) -> Iterator[Made[T]]:
    """Samples 0 to `count`, each packed for storage by the worker that made it."""
    workers = min(workers or joblib.cpu_count(), count)
    if workers == 1:
        threads = cv2.getNumThreads()
        cv2.setNumThreads(1)
        try:
            yield from (_make(generator, index, pack) for index in range(count))
        finally:
            cv2.setNumThreads(threads)
        return
    size = generator.profile.size
    pixels = size * size if isinstance(size, int) else size[0] * size[1]
    recipe = cloudpickle.dumps(generator)
    ranges = _jobs(count, workers, min(50, max(1, _JOB_PIXELS // pixels)))
    parallel = joblib.Parallel(workers, return_as="generator", batch_size=1)
    for made in parallel(joblib.delayed(_work)(recipe, indices, pack) for indices in ranges):
        yield from made


def _jobs(count: int, workers: int, largest: int) -> Iterator[range]:
    """Jobs shrink towards the end, so that all workers finish together."""
    start = 0
    while start < count:
        size = min(largest, max(1, (count - start) // (2 * workers)))
        yield range(start, start + size)
        start += size


def _work(recipe: bytes, indices: range, pack: Pack[T]) -> list[Made[T]]:
    return [_make(_restore(recipe), index, pack) for index in indices]


@lru_cache(maxsize=1)
def _restore(recipe: bytes) -> Generator:
    cv2.setNumThreads(1)
    generator: Generator = pickle.loads(recipe)
    return generator


def _make(generator: Generator, index: int, pack: Pack[T]) -> Made[T]:
    try:
        decision = generator.decide(index)
        layout = generator.lay_out(decision)
        sample = generator.render(layout, decision)
        files = sample.files()
    except Exception as error:
        error.add_note(f"while making sample {index} of split {generator.split!r}, seed {generator.seed}")
        raise
    labels = Counter(line.label for line in sample.page.lines)
    return Made(pack(sample.key, files), list(files), labels, layout.skipped_words)
