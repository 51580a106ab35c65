"""What each export costs beside generating its pages: CPU time of all processes, and peak memory.

python benchmarks/export.py --count 10000
"""

import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil

FORMATS = ("coco", "yolo", "page", "alto", "hocr", "icdar", "json", "lines")


def measure(*arguments: object) -> tuple[float, float, float]:
    """Seconds of CPU and on the clock, and the megabytes of the largest process, polled as they run."""
    start, cpu, peak = time.perf_counter(), dict[int, float](), 0
    command = [sys.executable, "-m", "docsynth", *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as main:
        while main.poll() is None:
            with suppress(psutil.NoSuchProcess):
                for process in (main, *main.children(recursive=True)):
                    cpu[process.pid] = sum(process.cpu_times()[:2])
                    peak = max(peak, process.memory_info().rss)
            time.sleep(0.1)
        if main.returncode:
            raise click.ClickException(f"{' '.join(command)} failed")
    return sum(cpu.values()), time.perf_counter() - start, peak / 1e6


@click.command()
@click.option("--count", default=10_000, show_default=True)
@click.option("--profile", default="slides", show_default=True)
@click.option("--workers", default=2, show_default=True)
@click.option("--to", "formats", multiple=True, default=FORMATS)
def main(count: int, profile: str, workers: int, formats: tuple[str, ...]) -> None:
    with TemporaryDirectory() as folder:
        data, out = Path(folder, "data"), Path(folder, "out")
        base = measure(
            "generate", "--profile", profile, "--count", count, "--workers", workers, "--out", data
        )

        def report(name: str, cpu: float, clock: float, peak: float) -> None:
            click.echo(f"| {name} | {cpu:.1f} | {cpu / base[0]:.2f} | {clock:.1f} | {peak:.0f} |")

        click.echo("| command | CPU s | of generating | clock s | peak MB |\n" + "| --- " * 5 + "|")
        report("generate", *base)
        for to in formats:
            report(to, *measure("export", data, "--to", to, "--workers", workers, "--out", out))
            shutil.rmtree(out)


if __name__ == "__main__":
    main()
