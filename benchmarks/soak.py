"""Many pages over several seeds in one process, to find the rare page that fails and any growth in memory.

Each seed's dataset is written, verified and removed. Run it with --help for its options.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from threading import Event, Thread

import click
import numpy as np
import psutil

import docsynth
from docsynth.dataset.making import PageError, encode_sample
from docsynth.dataset.verifying import verify


@contextmanager
def watched() -> Iterator[list[int]]:
    """This process's resident size, five times a second."""

    def watch() -> None:
        while not ended.wait(0.2):
            readings.append(process.memory_info().rss)

    process, ended = psutil.Process(), Event()
    readings = [process.memory_info().rss]
    Thread(target=watch).start()
    try:
        yield readings
    finally:
        ended.set()


def soak(generator: docsynth.Generator, count: int) -> Iterator[str]:
    """Yields what went wrong."""
    with TemporaryDirectory() as folder:
        try:
            split = docsynth.generate(generator, folder, count, workers=1)
        except PageError as first:
            for index in range(first.index, count):  # a run stops here, but the rest may hold other faults
                try:
                    encode_sample(generator, index)
                except PageError as error:
                    yield str(error)
        else:
            yield from (fault.message for fault in verify(folder))
            print(f"  {sum(part.bytes for part in split.parts) / count:,.0f} bytes a page in shards")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--profile", default="slides")
@click.option("--count", default=100_000, help="Pages over all seeds.")
@click.option("--seeds", default=5)
def main(profile: str, count: int, seeds: int) -> None:
    faults = 0
    for seed in range(seeds):
        print(f"{profile}, seed {seed}: {count // seeds:,} pages", flush=True)
        began = time.process_time()
        with watched() as readings:
            for fault in soak(docsynth.Generator(profile, seed), count // seeds):
                print(f"  {fault}", flush=True)
                faults += 1
        peaks = ", ".join(f"{quarter.max(initial=0) / 1e6:.0f}" for quarter in np.array_split(readings, 4))
        print(f"  {time.process_time() - began:.0f} s of CPU; at most {peaks} MB in its quarters", flush=True)
    if faults:
        raise click.ClickException(f"{faults} faults")


if __name__ == "__main__":
    main()
