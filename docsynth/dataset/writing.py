"""Writing one split of a dataset, so that a run that is killed at any moment can be carried on."""

import re
import sys
import time
from collections import abc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import get_args

from tqdm import tqdm

from docsynth.dataset import workers as local
from docsynth.dataset.locking import Claim, claimed
from docsynth.dataset.manifest import NAME, SPLIT_PATTERN, Manifest, Recipe, Split, Storage
from docsynth.dataset.plan import SplitFiles, SplitPlan, plan
from docsynth.dataset.storage import PartJob, PartResult
from docsynth.dataset.stores import store_at
from docsynth.errors import DocsynthError, trying, unknown
from docsynth.generator import Generator
from docsynth.limits import MAX_COUNT, MAX_PARTS, MAX_SPLIT_NAME
from docsynth.parallel import count_cores

MakeParts = Callable[[Claim, list[PartJob], Callable[[int], object]], abc.Generator[PartResult]]
"""Makes and writes parts, in any order, and tells of the pages as they are made."""
_OWNERSHIP = (*Recipe.model_fields, "count", "fields")  # what says which files are a split's
_REMOVED_AT_ONCE = 1_000_000  # files, whose names take 80 MB
_FEW_PARTS = 500  # a manifest of so many parts is quick to write; a longer one waits for its turn
_LOG_SECONDS = 10  # between reports of progress, when they go to a file
_SAVING_SHARE = 0.05  # of a run's time


def generate(
    generator: Generator,
    out: str | Path,
    count: int,
    *,
    storage: Storage = "shards",
    shard_size: int = 1000,
    workers: int | None = None,
    scheduler: str | None = None,
    wait: float = 300,
    overwrite: bool = False,
    progress: bool = False,
) -> Split:
    """Writes a generator's first samples as its split of a dataset, as `docsynth generate` does.

    Only what is not there yet is made, and the bytes do not depend on who makes them.

    Args:
        generator: Gives the pages, and the split's name.
        out: A folder, or a URL such as `s3://bucket/slides`.
        count: How many samples the split is to have.
        storage: `shards` for WebDataset tar files, or `folder` for plain files.
        shard_size: The samples in a shard.
        workers: How many processes; by default one for each core.
        scheduler: The address of a Dask cluster, which may be without workers for `wait` seconds.
        overwrite: Whether to replace a split that is finished, or was made another way.
        progress: Whether to show a bar.
    """
    _check(generator.split, count, storage, shard_size)
    store = store_at(out)
    name = generator.split
    recipe = Recipe.of(generator, storage, shard_size)
    with (
        part_maker(generator, recipe, workers, scheduler, wait) as make_parts,
        trying(f"write to {store.location}"),
        claimed(store) as claim,
    ):
        work = plan(store, name, Split(**dict(recipe), count=count), generator.profile.scheme, overwrite)
        _clear(claim, work, name)
        make_and_record(claim, work.manifest, name, work.jobs, make_parts, progress)
    return work.manifest.splits[name]


@contextmanager
def part_maker(
    generator: Generator, recipe: Recipe, workers: int | None, scheduler: str | None = None, wait: float = 0
) -> Iterator[MakeParts]:
    """Gives the function that makes parts: on this machine, or on the cluster of a scheduler."""
    if scheduler is None:
        yield partial(local.make_parts, generator, workers if workers is None else count_cores(workers))
        return
    from docsynth.parallel.cluster import Cluster  # Dask is an extra, and this says so if it is missing

    with Cluster(scheduler, wait, workers) as cluster:
        from docsynth.dataset.cluster import make_parts

        yield partial(make_parts, cluster, generator, recipe)


def make_and_record(
    claim: Claim, manifest: Manifest, name: str, jobs: list[PartJob], make_parts: MakeParts, progress: bool
) -> None:
    """Do the jobs, and record each part once its file is in place."""
    split = manifest.splits[name]
    parts = {part.name: part for part in split.parts}
    due = 0.0

    def record() -> None:
        nonlocal due
        began = time.monotonic()
        split.parts = [parts[part] for part in sorted(parts)]
        split.complete = split.adds_up
        _save(claim, manifest)
        due = began + (time.monotonic() - began) / _SAVING_SHARE

    record()  # from now on the split's files are ours
    left = sum(len(job.indices) for job in jobs)
    bar = tqdm(
        total=split.count,
        initial=split.count - left,
        unit="page",
        disable=not progress,
        smoothing=0.02,
        mininterval=0.1 if not progress or sys.stderr.isatty() else _LOG_SECONDS,
    )
    folder = claim.store.writable(name) if split.storage == "folder" else nullcontext()
    with bar, folder, closing(make_parts(claim, jobs, bar.update)) as results:
        for done in results if jobs else ():
            split.add(done.tally)
            parts[done.part.name] = done.part
            if len(parts) <= _FEW_PARTS or time.monotonic() >= due:
                record()
    record()


def _clear(claim: Claim, work: SplitPlan, name: str) -> None:
    """Remove the earlier files that the split will not have, while the manifest still says they are ours."""
    earlier = work.earlier
    split = work.manifest.splits[name]
    store = claim.store
    if earlier is None or not (work.restart or split.count < earlier.split.count):
        return
    files = SplitFiles(name, split, earlier.scheme)

    def listed() -> list[str]:
        paths = (path for path in earlier.found(store) if work.restart or path not in files)
        return list(islice(paths, _REMOVED_AT_ONCE))

    if work.restart:
        manifest = Manifest.read(store.location)
        manifest.splits[name] = Split(**{field: getattr(earlier.split, field) for field in _OWNERSHIP})
        _save(claim, manifest)
    with store.writable(name) if earlier.split.storage == "folder" else nullcontext():
        while doomed := listed():  # on some disks, a listing skips files when others are removed meanwhile
            store.remove(doomed)


def _save(claim: Claim, manifest: Manifest) -> None:
    with claim.store.atomic_write(NAME) as file:
        file.write(manifest.to_json())
        claim.check()


def _check(split: str, count: int, storage: str, shard_size: int) -> None:
    if not re.fullmatch(SPLIT_PATTERN, split):
        raise DocsynthError(
            f"split {split!r}: use up to {MAX_SPLIT_NAME} letters, digits, hyphens and underscores"
        )
    if storage not in get_args(Storage):
        raise unknown("format", storage, get_args(Storage))
    if not 1 <= count <= MAX_COUNT:
        raise DocsynthError(f"the count must be from 1 to {MAX_COUNT:,}, not {count}")
    if shard_size < (least := -(-count // MAX_PARTS)):
        raise DocsynthError(f"the shard size must be {least} or more for {count:,} pages, not {shard_size}")
