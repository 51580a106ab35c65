"""Making parts on a Dask cluster: a worker makes a whole part, and writes it to the store itself."""

import copy
import pickle
import time
from collections import abc
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock
from typing import Any

import cloudpickle
import distributed

from docsynth.dataset.locking import Claim
from docsynth.dataset.making import encode_sample
from docsynth.dataset.manifest import Recipe
from docsynth.dataset.storage import EncodedSample, PartJob, PartResult, write_part
from docsynth.dataset.stores import Folder
from docsynth.errors import DocsynthError, trying
from docsynth.generator import Generator, load_assets
from docsynth.parallel.cluster import POLL_SECONDS, Cluster
from docsynth.parallel.setup import one_thread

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


def make_parts(
    cluster: Cluster,
    generator: Generator,
    recipe: Recipe,
    claim: Claim,
    jobs: list[PartJob],
    advance: Callable[[int], object],
) -> abc.Generator[PartResult]:
    """Yields each part as a worker finishes it, and tells `advance` of pages as they are made."""
    if isinstance(claim.store.location, Path):
        claim = replace(claim, store=Folder(claim.store.location.absolute()))
    bare = copy.copy(generator)
    del bare.assets
    order = _Order(cloudpickle.dumps(bare), recipe.model_dump_json(), claim)
    waiting = iter(jobs)
    running: dict[Any, PartJob] = {}
    shown: dict[str, int] = {}
    reports: SimpleQueue[tuple[str, int]] = SimpleQueue()
    ended = Event()

    def show(name: str, pages: int) -> None:
        if name in shown and pages > shown[name]:  # a part that starts again must not count twice
            advance(pages - shown[name])
            shown[name] = pages

    with cluster.talking():
        cluster.client.subscribe_topic(order.topic, lambda event: reports.put(event[1]))
        while True:
            room = 2 * cluster.count_threads() + 2 - len(running)
            for job in islice(waiting, max(0, room)):
                future = cluster.client.submit(_work, order, job, key=f"{job.name}-{order.topic}")
                future.add_done_callback(lambda _: ended.set())
                running[future] = job
                shown[job.name] = 0
            if not running:
                return
            ended.wait(POLL_SECONDS)
            ended.clear()
            while not reports.empty():
                show(*reports.get())
            over = [future for future in running if future.done()]
            for future in sorted(over, key=lambda future: future.status != "finished"):  # errors last
                job = running.pop(future)
                pages = f"pages {job.indices[0]} to {job.indices[-1]}, seed {recipe.seed}"
                yield cluster.result(future, f"making {job.name}: {pages}")
                show(job.name, len(job.indices))
                del shown[job.name]


def _work(order: _Order, job: PartJob) -> PartResult:
    worker = distributed.get_worker()
    claim = order.claim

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
