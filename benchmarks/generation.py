"""How fast pages are made, against plain Pillow on the same machine. Run it with --help for its options.

The baseline only draws lines of text on a flat sheet, blurs it and encodes a JPEG: no layout, no labels.
"""

import io
import statistics
import string
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import numpy as np
import psutil
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import docsynth
from docsynth.dataset.manifest import NAME, Manifest, Part

COMMAND = [sys.executable, "-m", "docsynth"]
UNTIL_FIRST_PAGE = """
import sys, psutil, docsynth
class Stop(docsynth.Generator):
    def decide(self, index):
        print(sum(psutil.Process().cpu_times()[:2]), psutil.Process().memory_info().rss, index)
        sys.exit()
docsynth.generate(Stop(), sys.argv[1], 10_000_000, workers=1)
"""


class Baseline(NamedTuple):
    size: tuple[int, int]
    lines: int
    letters: int
    type_size: int
    pages: int

    def page_seconds(self, rng: Random) -> float:
        alphabet = string.ascii_lowercase + 5 * " "
        lines = ["".join(rng.choices(alphabet, k=self.letters)) for _ in range(self.lines)]
        pitch = (self.size[1] - 40) / self.lines
        began = time.process_time()
        font = ImageFont.load_default(self.type_size)
        sheet = Image.new("RGB", self.size, "#eee6d2")
        pen = ImageDraw.Draw(sheet)
        for number, line in enumerate(lines):
            pen.text((40, 20 + number * pitch), line, fill="#1e1914", font=font)
        blurred = sheet.filter(ImageFilter.GaussianBlur(radius=0.8))
        blurred.save(io.BytesIO(), format="JPEG", quality=75)
        return time.process_time() - began

    def seconds(self) -> list[float]:
        rng = Random(1)
        return [self.page_seconds(rng) for _ in range(self.pages)]


BASELINES = {
    "slides": Baseline((768, 480), lines=12, letters=30, type_size=26, pages=60),
    "historical": Baseline((1100, 1600), lines=56, letters=90, type_size=21, pages=12),
}
BASELINES["manuscript"] = BASELINES["historical"]


def cost(generator: docsynth.Generator, baseline: Baseline, count: int) -> None:
    """Cold caches, image, mask, JSON and tar included. The baseline runs before and after."""
    before = baseline.seconds()
    with TemporaryDirectory() as folder:
        began = time.process_time()
        docsynth.generate(generator, folder, count, workers=1)
        page = (time.process_time() - began) / count
    plain = statistics.median(before + baseline.seconds())
    print(f"one core     {page * 1e3:.2f} ms a page, baseline {plain * 1e3:.2f} ms: ratio {page / plain:.3f}")


def wall_seconds(*arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run([*COMMAND, *arguments], check=True, capture_output=True)
    return time.perf_counter() - began


def run_seconds(options: list[str], count: int, workers: int) -> float:
    with TemporaryDirectory() as folder:
        return wall_seconds(
            "generate", *options, f"--count={count}", f"--workers={workers}", f"--out={folder}"
        )


def start_up(options: list[str]) -> None:
    helped = statistics.median(wall_seconds("--help") for _ in range(5))
    first = statistics.median(run_seconds(options, 1, 1) for _ in range(5))
    print(f"start-up     --help {helped:.2f} s, first page on disk {first:.2f} s")


def scaling(options: list[str], count: int) -> None:
    """Whole commands, so the workers' start counts against them."""
    one, two = (count / run_seconds(options, count, workers) for workers in (1, 2))
    print(f"two workers  {two:.1f} pages/s against {one:.1f}: {two / one:.2f} times, over {count:,} pages")


def memory(options: list[str], count: int) -> None:
    """The resident size of the larger of two workers, at its highest in each quarter of the run."""
    readings = []
    with TemporaryDirectory() as folder:
        arguments = [*COMMAND, "generate", *options, f"--count={count}", "--workers=2", f"--out={folder}"]
        run = psutil.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):  # the run may end while it is read
                readings.append(max((child.memory_info().rss for child in run.children()), default=0))
            time.sleep(0.1)
        if run.returncode:
            raise click.ClickException("docsynth generate failed")
    peaks = ", ".join(f"{quarter.max(initial=0) / 1e6:.0f}" for quarter in np.array_split(readings, 4))
    print(f"memory       {peaks} MB a worker in the quarters of {count:,} pages")


def planning() -> None:
    """A fresh process up to its first page of ten million; then with all shards but one in place."""

    def measure(what: str) -> None:
        began = time.perf_counter()
        cpu, size, index = subprocess.check_output([sys.executable, "-c", UNTIL_FIRST_PAGE, folder]).split()
        seconds = f"{time.perf_counter() - began:.2f} s ({float(cpu):.2f} s of CPU)"
        print(f"{what:12} {seconds} and {int(size) / 1e6:.0f} MB, up to page {int(index):,}")

    with TemporaryDirectory() as folder:
        measure("planning")
        manifest = Manifest.read(folder)
        split = manifest.splits["train"]
        for number in range(split.part_count - 1):  # empty stand-ins: a resume reads no shard
            Path(folder, name := split.part_name("train", number)).touch()
            split.parts.append(Part(name=name, count=split.shard_size, bytes=0, sha256="0" * 64))
        Path(folder, NAME).write_bytes(manifest.to_json())
        measure("resuming")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--profile", default="slides")
@click.option("--size", metavar="N|WxH", help="The profile's own by default. The baseline keeps its size.")
@click.option("--baseline", type=click.Choice(list(BASELINES)), help="The profile's kind by default.")
@click.option("--count", default=500, help="Pages timed on one core.")
@click.option(
    "--scaling", "scaled", default=10_000, help="Pages made by one worker, then by two; 0 skips it."
)
@click.option("--memory", "watched", default=0, help="Pages made while memory is watched, such as 20000.")
def main(profile: str, size: str | None, baseline: str | None, count: int, scaled: int, watched: int) -> None:
    generator = docsynth.Generator(profile, size=size)
    options = [f"--profile={profile}", *([f"--size={size}"] if size else [])]
    cost(
        generator, BASELINES.get(baseline or generator.profile.settings()["kind"], BASELINES["slides"]), count
    )
    start_up(options)
    planning()
    if scaled:
        scaling(options, scaled)
    if watched:
        memory(options, watched)


if __name__ == "__main__":
    main()
