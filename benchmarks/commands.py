"""Every command beside its Python form, on a small input and a large one: seconds on the clock, and memory.

Each run is a new process, so its start-up counts. Inputs are generated first, from a seed of their own.
"""

import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import psutil
from PIL import Image

import docsynth

SEED, SMALL = 2027, 5
FORMATS = ("coco", "yolo", "page", "alto", "hocr", "icdar", "json")


class Job(NamedTuple):
    """`{n}` is the count of pages, and `{NAME}` an input of so many pages."""

    name: str
    large: int
    command: str
    python: str


def generating(profile: str, size: int, large: int) -> Job:
    return Job(
        f"generate {profile}, {size} px",
        large,
        f"docsynth generate --profile {profile} --size {size} --seed {SEED} --count {{n}} --out out",
        f"docsynth.generate(docsynth.Generator('{profile}', {SEED}, size={size}), 'out', {{n}})",
    )


def previewing(file: str) -> Job:
    return Job(
        f"preview to {file.partition('.')[2]}",
        120,
        f"docsynth preview {{slides}} --count {{n}} --out {file}",
        f"from docsynth.preview import write_preview; write_preview(docsynth.open('{{slides}}'), '{file}')",
    )


def exporting(to: str, large: int = 10_000) -> Job:
    command = f"docsynth export {{slides}} --to {to} --out out"
    return Job(f"export {to}", large, command, f"docsynth.export_pages('{{slides}}', 'out', '{to}')")


def importing(format: str) -> Job:
    return Job(
        f"import {format}",
        10_000,
        f"docsynth export {{{format}}} --to json --no-images --out out",
        f"docsynth.export_pages('{{{format}}}', 'out', 'json', images=False)",
    )


def segmenting(name: str, model: str, large: int) -> Job:
    command = f"docsynth-segment {{{name}}} --model {model} --out out"
    python = f"docsynth_models.segment_files('{{{name}}}', 'out', '{model}')"
    return Job(f"segment {name.replace('_', ' ')}", large, command, python)


JOBS = [
    generating("slides", 768, 10_000),
    generating("slides-paper", 768, 10_000),
    generating("historical", 1600, 1000),
    generating("historical-paper", 1024, 1000),
    generating("slides", 2430, 500),
    generating("historical", 5060, 50),
    previewing("out.png"),
    previewing("out.html"),
    Job("verify", 10_000, "docsynth verify {slides}", "docsynth.verify('{slides}')"),
    Job(
        "stats",
        10_000,
        "docsynth stats {slides} --count {n} --out out.png",
        "from docsynth.stats import *; write_picture(summarise(['{slides}'], {n}), 'out.png')",
    ),
    *map(exporting, FORMATS),
    exporting("lines", 1000),
    exporting("text"),
    exporting("book"),
    exporting("crops", 1000),
    *map(importing, ("coco", "page", "alto", "icdar", "json")),
    Job("load images and masks", 10_000, "", "for s in docsynth.open('{slides}'): s.image, s.mask"),
    Job(
        "train, a step for two pages",
        500,
        "docsynth-train {slides} --batch 2 --steps {half} --out out",
        "docsynth_models.train_model('{slides}', 'out', batch=2, steps={half})",
    ),
    segmenting("deck", "slides", 300),
    segmenting("scans", "historical", 100),
    segmenting("large_scans", "historical", 10),
    Job(
        "eval",
        500,
        "docsynth-eval {slides} --model slides",
        "docsynth_models.evaluate('{slides}', 'slides')",
    ),
    Job(
        "OCR scans",
        20,
        "docsynth-ocr {scans} --lang Fraktur --out out",
        "from docsynth_models.ocr import read_files; read_files('{scans}', 'out', 'Fraktur')",
    ),
]


def given(name: str, count: int, folder: Path) -> str:
    """An input's path. It is made when first needed."""
    path = folder / f"{name}-{count}{'.pdf' if name == 'deck' else ''}"
    if path.exists():
        return path.as_posix()
    if name == "slides":
        docsynth.generate(docsynth.Generator("slides", SEED), path, count)
    elif name == "deck":
        first, *rest = (Image.fromarray(s.image) for s in docsynth.Generator("slides", SEED)[:count])
        first.save(path, save_all=True, append_images=rest)
    elif name.endswith("scans"):
        path.mkdir()
        for sample in docsynth.Generator("historical", SEED, size=1600 if name == "scans" else 5060)[:count]:
            (path / f"{sample.key}.jpg").write_bytes(sample.encoded)
    else:
        docsynth.export_pages(given("slides", count, folder), path, name)
    return path.as_posix()


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest process."""
    folder.mkdir()
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as main:
        while main.returncode is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, *(own.memory_info().rss for own in (main, *main.children(recursive=True))))
            with suppress(psutil.TimeoutExpired):
                main.wait(0.2)
    seconds = time.perf_counter() - began
    if main.returncode:
        raise click.ClickException(f"{shlex.join(command)} failed")
    shutil.rmtree(folder)
    return seconds, peak / 1e6


def installed(command: str) -> list[str]:
    program, *arguments = shlex.split(command)
    return [str(Path(sysconfig.get_path("scripts"), program)), *arguments]


def row(job: Job, large: int, folder: Path) -> str:
    cells = []
    for count in SMALL, large:
        names = {*re.findall(r"{(\w+)}", job.python)} - {"n", "half"}
        values = {"n": count, "half": count // 2} | {name: given(name, count, folder) for name in names}
        python = [sys.executable, "-c", f"import docsynth, docsynth_models\n{job.python.format_map(values)}"]
        commands = [installed(job.command.format_map(values))] if job.command else []
        runs = [measure(command, folder / "run") for command in (*commands, python)]
        cells.append(" / ".join(["-"] * (not commands) + [f"{seconds:.2f}" for seconds, _ in runs]))
    return f"| {job.name} | {cells[0]} | {large:,} | {cells[1]} | {max(peak for _, peak in runs):.0f} |"


@click.command(help=__doc__)
@click.option("--only", default="", metavar="PATTERN", help="Time only the jobs whose names match.")
@click.option("--scale", default=1.0, help="Multiplies the large counts.")
def main(only: str, scale: float) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for program in "docsynth", *(f"docsynth-{own}" for own in ("segment", "ocr", "eval", "train")):
            click.echo(
                f"{program} --help: {measure(installed(f'{program} --help'), folder / 'run')[0]:.2f} s"
            )
        click.echo(f"\n| command / Python | {SMALL} pages, s | many pages | s | MB |\n{'| --- ' * 5}|")
        for job in JOBS:
            if re.search(only, job.name):
                click.echo(row(job, max(SMALL, round(job.large * scale)), folder))


if __name__ == "__main__":
    main()
