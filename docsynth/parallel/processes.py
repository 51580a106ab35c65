"""The pool of processes on this machine.

Each worker has a pipe of its own, so that either end sees at once when the other dies. The pools of the
standard library and of joblib share one, and hang if a worker dies while it sends.
"""

import gc
import os
import pickle
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import Pipe, current_process
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from PIL import Image

from docsynth.errors import DocsynthError
from docsynth.parallel.pool import Pool, R, T
from docsynth.parallel.setup import ONE_THREAD, prepare_worker

DEATH = "its worker died, perhaps for lack of memory"


class WorkerDied(DocsynthError):
    """A worker ended while it had `item` in hand."""

    def __init__(self, item: Any) -> None:
        super().__init__(f"{item} failed: {DEATH}")
        self.item = item


class _Failure(NamedTuple):
    error: Exception


@dataclass(slots=True)
class _Worker:
    pipe: Any
    work: bytes = b""
    """The pickled function that it was last sent."""

    def run(self, work: bytes, batch: list[Any]) -> list[Any]:
        results: list[Any] = []
        while len(results) < len(batch):
            try:
                if not results:
                    self.pipe.send((b"" if work is self.work else work, batch))
                    self.work = work
                answer = self.pipe.recv()
            except (EOFError, OSError):
                raise WorkerDied(batch[len(results)]) from None
            if isinstance(answer, _Failure):
                raise answer.error
            results.append(answer)
        return results


class Processes(Pool):
    """For work in Python. The processes start with the first `map`, and do not run the user's script."""

    _idle: SimpleQueue[_Worker] | None = None

    @property
    def _works_inline(self) -> bool:
        return self.size == 1 or current_process().daemon  # as a DataLoader's worker is, which may start none

    def _submitter(self, work: Callable[[T], R]) -> Callable[[list[T]], Callable[[], list[R]]]:
        import cloudpickle  # the work may hold a user's own classes

        pickled = cloudpickle.dumps(work)
        idle = self._idle = self._idle or self._start()

        def run(batch: list[T]) -> list[R]:
            worker = idle.get()
            try:
                return worker.run(pickled, batch)
            finally:
                idle.put(worker)

        return lambda batch: self._listeners.submit(run, batch).result

    def _start(self) -> SimpleQueue[_Worker]:
        """At the end the processes go first, which frees the threads that listen, and then the pipes."""
        from joblib.externals.loky.backend import get_context

        pipes = [Pipe() for _ in range(self.size)]
        for ours, _ in pipes:
            self.enter_context(ours)
        self._listeners = self._threads()
        idle: SimpleQueue[_Worker] = SimpleQueue()
        for ours, theirs in pipes:
            with theirs:
                arguments = theirs, Image.MAX_IMAGE_PIXELS
                process = get_context("loky").Process(target=_serve, args=arguments, env=ONE_THREAD)
                process.start()
            self.callback(process.join)
            self.callback(process.terminate)
            idle.put(_Worker(ours))
        return idle


def _serve(pipe: Connection, max_pixels: int | None) -> None:
    def listen() -> None:
        """On a thread of its own, so that not even an endless page outlives the parent."""
        with suppress(EOFError, OSError):
            while True:
                orders.put(pipe.recv_bytes())
        os._exit(0)

    prepare_worker(max_pixels)
    orders: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=listen, daemon=True).start()
    with suppress(ConnectionError):
        while True:
            try:
                pickled, batch = pickle.loads(orders.get())
                if pickled:
                    work = pickle.loads(pickled)
                    gc.freeze()  # or each full collection would search all that has been imported
                for item in batch:
                    pipe.send(work(item))
            except Exception as error:
                if not isinstance(error, DocsynthError):
                    error.add_note(traceback.format_exc())
                pipe.send(_Failure(error))
