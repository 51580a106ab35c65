"""Making parts on this machine: all cores make pages of the same part, and this process writes it."""

from collections import abc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from docsynth.dataset.locking import Claim
from docsynth.dataset.making import PageError, encode_sample
from docsynth.dataset.storage import EncodedSample, PartJob, PartResult, write_part
from docsynth.generator import Generator
from docsynth.memory import collecting_rarely
from docsynth.parallel import Processes, WorkerDied, count_cores
from docsynth.parallel.processes import DEATH

_BATCH_PIXELS = 20_000_000  # a batch of about a third of a second: cheap to hand over, quick to wait for
_LARGEST_BATCH = 50


def make_parts(
    generator: Generator,
    workers: int | None,
    claim: Claim,
    jobs: list[PartJob],
    advance: Callable[[int], object],
) -> abc.Generator[PartResult]:
    """Yields each part once it is written, and tells `advance` of pages as they are made."""
    count = sum(len(job.indices) for job in jobs)
    indices = chain.from_iterable(job.indices for job in jobs)
    size = generator.profile.size
    pixels = size * size if isinstance(size, int) else size[0] * size[1]
    batch = min(_LARGEST_BATCH, _BATCH_PIXELS // pixels)

    def samples_of(job: PartJob) -> Iterator[EncodedSample]:
        try:
            for sample in islice(samples, len(job.indices)):
                advance(1)
                yield sample
        except WorkerDied as death:
            raise PageError(generator.seed, generator.split, death.item, DEATH) from None

    with collecting_rarely(), Processes(min(count_cores(workers), count) if count > 1 else 1) as pool:
        samples = pool.map(partial(encode_sample, generator), indices, count, batch)
        for job in jobs:
            yield write_part(claim, job, samples_of(job))
