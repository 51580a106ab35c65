"""Making parts on this machine: all cores make pages of the same part, and this process writes it."""

import gc
import os
import pickle
import signal
from collections import abc, deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import chain, islice
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import Any

from docsynth.dataset.locking import Claim
from docsynth.dataset.making import PageError, encode_sample, one_thread
from docsynth.dataset.storage import EncodedSample, PartJob, PartResult, write_part
from docsynth.generator import Generator
from docsynth.memory import keep_freed_memory

_BATCH_PIXELS = 20_000_000  # a batch of about a third of a second: cheap to hand over, quick to wait for
_AHEAD = 4  # batches for each worker: enough to outlast a slow write, and all that is held in memory
_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}


def make_parts(
    generator: Generator,
    workers: int | None,
    claim: Claim,
    jobs: list[PartJob],
    advance: Callable[[int], object],
) -> abc.Generator[PartResult]:
    count = sum(len(job.indices) for job in jobs)
    indices = chain.from_iterable(job.indices for job in jobs)
    if workers is None and count > 1:
        from joblib import cpu_count  # slow to import; it knows of containers' limits

        workers = cpu_count()
    workers = min(workers or 1, count)

    def counted(job: PartJob) -> Iterator[EncodedSample]:
        for made in islice(samples, len(job.indices)):
            advance(1)
            yield made

    alone = (encode_sample(generator, index) for index in indices)
    with (
        one_thread(),
        closing(alone if workers == 1 else _together(generator, indices, count, workers)) as samples,
    ):
        for job in jobs:
            yield write_part(claim, job, counted(job))


def _together(
    generator: Generator, indices: Iterator[int], count: int, workers: int
) -> abc.Generator[EncodedSample]:
    """Each worker has a pipe of its own, so that either end sees at once when the other dies.

    The pools of the standard library and of joblib share one, and hang if a worker dies while it sends.
    """
    import cloudpickle
    from joblib.externals.loky.backend import get_context  # its processes do not run the user's script again

    def ask(batch: list[int]) -> list[EncodedSample]:
        pipe, news = idle.get()
        made: list[EncodedSample] = []
        try:
            pipe.send((news, batch))
            while len(made) < len(batch):
                made.append(_raised(pipe.recv()))
        except (EOFError, OSError):
            cause = "its worker died, perhaps for lack of memory"
            raise PageError(generator.seed, generator.split, batch[len(made)], cause) from None
        finally:
            idle.put((pipe, None))
        return made

    pickled = cloudpickle.dumps(generator)
    idle: SimpleQueue[tuple[Any, bytes | None]] = SimpleQueue()  # with the generator, until that is sent
    with ExitStack() as stack:
        pipes = [Pipe() for _ in range(workers)]
        for ours, _ in pipes:
            stack.enter_context(ours)
        threads = ThreadPoolExecutor(workers)
        stack.callback(threads.shutdown, cancel_futures=True)
        for ours, theirs in pipes:
            with theirs:
                process = get_context("loky").Process(target=_serve, args=(theirs,), env=_ONE_THREAD)
                process.start()
            stack.callback(process.join)
            stack.callback(process.terminate)
            idle.put((ours, pickled))
        asked = (threads.submit(ask, batch) for batch in _batches(generator, indices, count, workers))
        waiting = deque(islice(asked, _AHEAD * workers))
        while waiting:
            made = waiting.popleft().result()
            waiting.extend(islice(asked, 1))
            yield from made


def _raised(answer: EncodedSample | PageError) -> EncodedSample:
    if isinstance(answer, PageError):
        raise answer
    return answer


def _batches(generator: Generator, indices: Iterator[int], count: int, workers: int) -> Iterator[list[int]]:
    """They shrink towards the end, so that all workers finish together."""
    size = generator.profile.size
    largest = min(50, _BATCH_PIXELS // (size * size if isinstance(size, int) else size[0] * size[1]))
    while batch := list(islice(indices, max(1, min(largest, count // (2 * workers))))):
        count -= len(batch)
        yield batch


def _serve(pipe: Connection) -> None:
    def listen() -> None:
        """On a thread of its own, so that not even an endless page outlives the parent."""
        with suppress(EOFError, OSError):
            while True:
                orders.put(pipe.recv())
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent answers it
    keep_freed_memory()
    orders: SimpleQueue[tuple[bytes | None, list[int]]] = SimpleQueue()
    Thread(target=listen, daemon=True).start()
    with one_thread(), suppress(ConnectionError):
        while True:
            pickled, batch = orders.get()
            if pickled:
                generator = pickle.loads(pickled)
                gc.freeze()  # or each full collection would search all that has been imported
            try:
                for index in batch:
                    pipe.send(encode_sample(generator, index))
            except PageError as error:
                pipe.send(error)
