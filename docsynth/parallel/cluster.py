"""The pool of a Dask cluster's workers. Only this module and the dataset's `cluster` need Dask."""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache, partial
from threading import Event, Lock
from typing import Any, Self

import cloudpickle
from PIL import Image

from docsynth.errors import DocsynthError
from docsynth.parallel.pool import Pool, R, T
from docsynth.parallel.setup import limit_images, one_thread

try:
    import distributed
    from distributed.utils import silence_logging_cmgr
except ImportError:
    raise DocsynthError("--scheduler needs Dask: install docsynth with its dask extra") from None

POLL_SECONDS = 0.5
_CONNECT_SECONDS = 10
_LOADING = Lock()


class Cluster(Pool):
    """The workers of the scheduler at `address`, which may be without any for `wait` seconds."""

    def __init__(self, address: str, wait: float, workers: int | None = None) -> None:
        if workers is not None:
            raise DocsynthError(
                "--workers is for this machine; with --scheduler, the cluster's workers are used"
            )
        super().__init__(1)
        self._address = address
        self._wait = wait
        self._staffed = self._counted = 0.0

    def __enter__(self) -> Self:
        try:
            self.client: Any = distributed.Client(  # type: ignore[no-untyped-call]
                self._address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise DocsynthError(f"cannot reach a Dask scheduler at {self._address}: {error}") from None
        self.enter_context(silence_logging_cmgr(logging.CRITICAL))  # it logs what we report in a line
        self.enter_context(self.client)
        return self

    def count_threads(self) -> int:
        """How many tasks the cluster can run now. Ask often: Dask itself would wait for workers for ever."""
        if self.client.status != "running":
            raise ConnectionError("the connection closed")
        threads: int = sum(self.client.nthreads().values())
        self._counted = time.monotonic()
        if threads or not self._staffed:
            self._staffed = self._counted
        elif self._counted - self._staffed > self._wait:
            raise DocsynthError(
                f"the cluster has had no worker for {self._wait:g} s; the same command carries on"
            )
        self.size = max(threads, 1)
        return threads

    @contextmanager
    def talking(self) -> Iterator[None]:
        """Turns the loss of the scheduler into one line."""
        try:
            yield
        except (OSError, CancelledError) as error:
            raise DocsynthError(f"lost the Dask scheduler ({error}); the same command carries on") from None

    def result(self, future: Any, task: str) -> Any:
        """What a finished task gave. `task` says what it was doing, as in `making train-000003.tar`."""
        try:
            return future.result()
        except distributed.KilledWorker as error:
            raise DocsynthError(
                f"{error.allowed_failures + 1} workers died while {task}; "
                "if they have memory enough, run it without --scheduler"
            ) from None
        except (DocsynthError, OSError, CancelledError):  # the last two are the connection's
            raise
        except Exception as error:
            raise DocsynthError(
                f"the cluster failed while {task}; is docsynth the same there? {error!r}"
            ) from error

    @property
    def _works_inline(self) -> bool:
        return False

    def _submitter(self, work: Callable[[T], R]) -> Callable[[list[T]], Callable[[], list[R]]]:
        pickled = cloudpickle.dumps(work)

        def submit(batch: list[T]) -> Callable[[], list[R]]:
            with self.talking():
                future = self.client.submit(
                    _run, pickled, pickle.dumps(batch), Image.MAX_IMAGE_PIXELS, pure=False
                )
            return partial(
                self._wait_for, future, f"reading {batch[0]} or the {len(batch) - 1} pages after it"
            )

        with self.talking():
            self.count_threads()
        return submit

    def _wait_for(self, future: Any, task: str) -> Any:
        ended = Event()
        with self.talking():
            future.add_done_callback(lambda _: ended.set())
            while True:
                if time.monotonic() - self._counted > POLL_SECONDS:
                    self.count_threads()
                if ended.wait(POLL_SECONDS):
                    return self.result(future, task)


@contextmanager
def on_worker() -> Iterator[Any]:
    """Gives the Dask worker that runs this task, and names it in errors."""
    worker = distributed.get_worker()
    try:
        with one_thread():
            yield worker
    except DocsynthError as error:
        raise DocsynthError(f"worker {worker.address}: {error}") from None


def _run(pickled: bytes, batch: bytes, max_pixels: int | None) -> list[Any]:
    if max_pixels != Image.MAX_IMAGE_PIXELS:
        limit_images(max_pixels)
    with on_worker():
        with _LOADING:
            work = _load(pickled)
        return [work(item) for item in pickle.loads(batch)]


_load = lru_cache(maxsize=1)(pickle.loads)  # so that a worker loads a model once
