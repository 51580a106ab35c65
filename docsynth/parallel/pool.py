"""What all pools share, and the pool of threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from threading import Event, local
from typing import Self, TypeVar

from docsynth.errors import DocsynthError
from docsynth.parallel.setup import one_thread

T = TypeVar("T")
R = TypeVar("R")
_AHEAD = 4  # batches for each worker: enough to outlast a slow write, and all that is held in memory
_THIS_THREAD = local()


class Pool(ExitStack):
    """Workers that last for a `with` block. However the block ends, none of them is left at work."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size

    def __enter__(self) -> Self:
        self.enter_context(one_thread())
        return self

    def map(self, work: Callable[[T], R], items: Iterable[T], count: int, batch: int = 1) -> Iterator[R]:
        """Yields `work(item)` for about `count` items, in order, and takes them only as they are needed.

        A worker is handed up to `batch` items at once. An error in `work` is raised here.
        """
        if self._works_inline:
            yield from map(work, items)
            return
        submit = self._submitter(work)
        submitted = (submit(some) for some in self._batches(iter(items), count, batch))
        waiting: deque[Callable[[], list[R]]] = deque()
        while True:
            waiting.extend(islice(submitted, max(0, _AHEAD * self.size - len(waiting))))
            if not waiting:
                return
            yield from waiting.popleft()()

    @property
    def _works_inline(self) -> bool:
        return self.size == 1

    def _submitter(self, work: Callable[[T], R]) -> Callable[[list[T]], Callable[[], list[R]]]:
        """A function that starts a batch, and gives a function that waits for its results."""
        raise NotImplementedError

    def _batches(self, items: Iterator[T], count: int, largest: int) -> Iterator[list[T]]:
        """Batches shrink towards the end, so that all workers finish together."""
        while batch := list(islice(items, max(1, min(largest, count // (2 * self.size))))):
            count -= len(batch)
            yield batch

    def _threads(self) -> ThreadPoolExecutor:
        ended = Event()
        threads = ThreadPoolExecutor(self.size, initializer=setattr, initargs=(_THIS_THREAD, "ended", ended))
        # It waits for the pages in hand: a thread that is in a network when Python exits aborts the process.
        self.callback(threads.shutdown, cancel_futures=True)
        self.callback(ended.set)
        return threads


class Threads(Pool):
    """For work that runs outside the interpreter's lock, as networks and OpenCV do."""

    def _submitter(self, work: Callable[[T], R]) -> Callable[[list[T]], Callable[[], list[R]]]:
        threads = self._threads()
        return lambda batch: threads.submit(lambda: [work(item) for item in batch]).result


def stop_if_cancelled() -> None:
    """Ends the work of a pool's thread if nobody waits for it any more. Long pages call it as they go."""
    ended: Event | None = getattr(_THIS_THREAD, "ended", None)
    if ended and ended.is_set():
        raise CancelledError


def count_cores(workers: int | None) -> int:
    """The number of workers that was asked for, or else of the cores that this process may use."""
    if workers is None:
        from joblib import cpu_count  # slow to import; it knows of containers' limits

        return int(cpu_count())
    if workers < 1:
        raise DocsynthError(f"the number of workers must be 1 or more, not {workers}")
    return workers
