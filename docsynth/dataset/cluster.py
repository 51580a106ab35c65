"""Making parts on a Dask cluster: a worker makes a whole part, and writes it to the store itself."""

import copy
import logging
import pickle
import time
from collections import abc
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock
from typing import Any

import cloudpickle

from docsynth.dataset.locking import Claim
from docsynth.dataset.making import encode_sample, one_thread
from docsynth.dataset.manifest import Recipe
from docsynth.dataset.storage import EncodedSample, PartJob, PartResult, write_part
from docsynth.dataset.stores import Folder
from docsynth.errors import DocsynthError, trying
from docsynth.generator import Generator, load_assets

try:
    import distributed
    from distributed.utils import silence_logging_cmgr
except ImportError:
    raise DocsynthError("--scheduler needs Dask: install docsynth with its dask extra") from None

_CONNECT_SECONDS = 10
_ONE_AT_A_TIME = Lock()  # a process's font and glyph caches serve one thread


@dataclass(frozen=True, slots=True)
class _Order:
    """What all jobs of a run share."""

    generator: bytes
    """Without its assets: the bundled ones lie wherever docsynth is installed, so a worker loads its own."""
    recipe: str
    claim: Claim

    @property
    def topic(self) -> str:
        return f"docsynth-{self.claim.token.decode()}"


@contextmanager
def connected(address: str, wait: float, generator: Generator, recipe: Recipe) -> Iterator[Any]:
    """Gives what `workers.make_parts` is for one machine."""
    try:
        client = distributed.Client(  # type: ignore[no-untyped-call]
            address, timeout=_CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError) as error:
        raise DocsynthError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    bare = copy.copy(generator)
    del bare.assets
    with silence_logging_cmgr(logging.CRITICAL), client:  # Dask logs tracebacks of what we report in a line
        yield partial(_make_parts, client, wait, cloudpickle.dumps(bare), recipe)


def _make_parts(
    client: Any,
    wait: float,
    generator: bytes,
    recipe: Recipe,
    claim: Claim,
    jobs: list[PartJob],
    advance: Callable[[int], object],
) -> abc.Generator[PartResult]:
    if isinstance(claim.store.location, Path):
        claim = replace(claim, store=Folder(claim.store.location.absolute()))
    order = _Order(generator, recipe.model_dump_json(), claim)
    waiting, running = iter(jobs), dict[Any, PartJob]()
    shown, ended = dict[str, int](), Event()
    reports: SimpleQueue[tuple[str, int]] = SimpleQueue()

    def show(name: str, pages: int) -> None:
        if name in shown and pages > shown[name]:  # a part that starts again must not count twice
            advance(pages - shown[name])
            shown[name] = pages

    try:
        client.subscribe_topic(order.topic, lambda event: reports.put(event[1]))
        for threads in _threads(client, wait):
            for job in islice(waiting, max(0, 2 * threads + 2 - len(running))):
                future = client.submit(_work, order, job, key=f"{job.name}-{order.topic}")
                future.add_done_callback(lambda _: ended.set())
                running[future], shown[job.name] = job, 0
            if not running:
                return
            ended.wait(0.5)
            ended.clear()
            while not reports.empty():
                show(*reports.get())
            for future in sorted(
                filter(distributed.Future.done, running), key=lambda f: f.status != "finished"
            ):
                job = running.pop(future)
                yield _result(future, job, recipe)
                show(job.name, len(job.indices))
                del shown[job.name]
    except (OSError, CancelledError) as error:
        raise DocsynthError(f"lost the Dask scheduler ({error}); the same command carries on") from None


def _threads(client: Any, wait: float) -> Iterator[int]:
    """How many jobs the cluster can run, each time that it is asked. Dask itself would wait for ever."""
    staffed = time.monotonic()
    while True:
        if client.status != "running":
            raise ConnectionError("the connection closed")
        if threads := sum(client.nthreads().values()):
            staffed = time.monotonic()
        elif time.monotonic() - staffed > wait:
            raise DocsynthError(f"the cluster has had no worker for {wait:g} s; the same command carries on")
        yield threads


def _result(future: Any, job: PartJob, recipe: Recipe) -> PartResult:
    try:
        done: PartResult = future.result()
    except distributed.KilledWorker as error:
        raise DocsynthError(
            f"{error.allowed_failures + 1} workers died while making {job.name}: pages {job.indices[0]} to "
            f"{job.indices[-1]}, seed {recipe.seed}; if they have memory enough, run it without --scheduler"
        ) from None
    except (DocsynthError, OSError, CancelledError):  # the last two are the connection's
        raise
    except Exception as error:
        raise DocsynthError(
            f"the cluster cannot run {job.name}; is docsynth the same there? {error!r}"
        ) from error
    return done


def _work(order: _Order, job: PartJob) -> PartResult:
    worker, claim = distributed.get_worker(), order.claim

    def samples() -> Iterator[EncodedSample]:
        reported = time.monotonic()
        for count, index in enumerate(job.indices, 1):
            yield encode_sample(generator, index)
            if time.monotonic() - reported > 1:
                claim.check()  # Dask cannot stop a job whose run has ended
                worker.log_event(order.topic, (job.name, count))
                reported = time.monotonic()

    with (
        _ONE_AT_A_TIME,
        one_thread(),
        trying(f"write to {claim.store.location} from worker {worker.address}"),
    ):
        try:
            generator = _restore(order)
        except DocsynthError as error:
            raise DocsynthError(f"worker {worker.address}: {error}") from None
        return write_part(claim, job, samples())


@lru_cache(maxsize=1)
def _restore(order: _Order) -> Generator:
    if not order.claim.holds():
        raise DocsynthError(f"it does not see {order.claim.store.location}; write to a shared disk or a URL")
    generator: Generator = pickle.loads(order.generator)
    generator.assets = load_assets(generator.profile)
    recipe = Recipe.model_validate_json(order.recipe)
    if difference := Recipe.of(generator, recipe.storage, recipe.shard_size).difference(recipe):
        raise DocsynthError(f"it has {difference}")
    return generator
