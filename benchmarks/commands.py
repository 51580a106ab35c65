"""Every command beside its Python call, on five pages and on ten times a usual job: seconds, and memory.

Each run is a new process, so its start-up counts. Inputs are generated first, from a seed of their own.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import numpy as np
import psutil
from PIL import Image
from recordings import Show, frames, record

import docsynth

SEED, SMALL = 2027, 5
FORMATS = ("coco", "yolo", "page", "alto", "hocr", "icdar", "json")
PROGRAMS = ("docsynth", "docsynth-segment", "docsynth-ocr", "docsynth-eval", "docsynth-train")
WITHOUT_PAGES = (*(f"{program} --help" for program in PROGRAMS), "docsynth profiles", "docsynth fonts")
SLIDE_SECONDS, FRAME_RATE, KEY_SECONDS = 10, 5, 5  # of a recorded talk
SUFFIXES = {"deck": ".pdf", "talk": ".mp4"}
Clock = Callable[[], float]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of all processes together."""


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
        f"from docsynth.preview import preview_pages; preview_pages('{{slides}}', '{file}', count={{n}})",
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


def reading(name: str, lang: str, large: int, model: str | None = None, to: str = "text") -> Job:
    command = f"docsynth-ocr {{{name}}} --lang {lang} --to {to} --out out"
    python = f"read_files('{{{name}}}', 'out', '{lang}', {model!r}, to='{to}')"
    return Job(
        f"OCR {name.replace('_', ' ')}",
        large,
        f"{command} --model {model}" if model else command,
        f"from docsynth_models.ocr import read_files; {python}",
    )


JOBS = [
    generating("slides", 768, 10_000),
    generating("slides-paper", 768, 10_000),
    generating("lecture", 768, 10_000),
    generating("historical", 1600, 1000),
    generating("manuscript", 1600, 1000),
    generating("historical-paper", 1024, 1000),
    generating("slides", 2430, 500),
    generating("historical", 5060, 50),
    previewing("out.png"),
    previewing("out.html"),
    Job(
        "preview the worst predictions",
        10_000,
        "docsynth preview {page} --predictions {json} --sort differences --out out.html",
        "from docsynth.preview import preview_pages\n"
        "preview_pages('{page}', 'out.html', predictions='{json}', sort='differences')",
    ),
    Job(
        "backgrounds",
        100,
        "docsynth backgrounds {scans} --out out",
        "docsynth.extract_backgrounds('{scans}', 'out')",
    ),
    Job(
        "resemble",
        100,
        "docsynth resemble {corrected_scans} --out out",
        "docsynth.resemble('{corrected_scans}', 'out')",
    ),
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
    segmenting("talk", "slides", 300),
    Job(
        "eval a model",
        500,
        "docsynth-eval {slides} --model slides",
        "docsynth_models.evaluate('{slides}', 'slides')",
    ),
    Job(
        "eval stored predictions",
        10_000,
        "docsynth-eval {page} --predictions {json}",
        "docsynth_models.evaluate('{page}', predictions='{json}')",
    ),
    reading("scans", "Fraktur", 100),
    reading("corrected_scans", "Fraktur", 100),
    reading("talk", "eng", 300, "slides", "outline"),
]


def given(name: str, count: int, folder: Path) -> Path:
    """An input's path. It is made when first needed."""
    path = folder / f"{name}-{count}{SUFFIXES.get(name, '')}"
    if path.exists():
        return path
    if name in ("slides", "historical"):
        docsynth.generate(docsynth.Generator(name, SEED), path, count)
    elif name == "deck":
        first, *rest = (Image.fromarray(s.image) for s in docsynth.Generator("slides", SEED)[:count])
        first.save(path, save_all=True, append_images=rest)
    elif name == "talk":
        record_talk(sorted(given("json", count, folder).glob("*.jpg")), path)
    elif name == "corrected_scans":
        docsynth.export_pages(given("historical", count, folder), path, "page")
    elif name.endswith("scans"):
        path.mkdir()
        for sample in docsynth.Generator("historical", SEED, size=1600 if name == "scans" else 5060)[:count]:
            (path / f"{sample.key}.jpg").write_bytes(sample.encoded)
    else:
        docsynth.export_pages(given("slides", count, folder), path, name)
    return path


def record_talk(slides: list[Path], path: Path) -> None:
    """A screen recording that shows about as many slides as it is given."""
    rng = np.random.default_rng(SEED)
    seconds = SLIDE_SECONDS * len(slides)
    show = Show(slides, seconds, SLIDE_SECONDS, rng)
    record(path, frames("screen", show, seconds, FRAME_RATE, rng), FRAME_RATE, KEY_SECONDS)


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def measure(command: list[str], folder: Path, clock: Clock) -> Cost:
    """Runs a command in a new folder, which is then removed."""
    folder.mkdir()
    began = clock()
    peak = 0
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as main:
        while main.returncode is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(own.memory_info().rss for own in (main, *main.children(recursive=True))))
            with suppress(psutil.TimeoutExpired):
                main.wait(0.2)
    seconds = clock() - began
    if main.returncode:
        raise click.ClickException(f"{shlex.join(command)} failed")
    shutil.rmtree(folder)
    return Cost(seconds, peak / 1e6)


def installed(command: str) -> list[str]:
    program, *arguments = shlex.split(command)
    return [str(Path(sysconfig.get_path("scripts"), program)), *arguments]


def cells(job: Job, count: int, folder: Path, clock: Clock) -> str:
    """A job's pages, the seconds of its command and of its Python call, and its memory."""
    names = {*re.findall(r"{(\w+)}", job.python)} - {"n", "half"}
    values = {"n": count, "half": count // 2} | {
        name: given(name, count, folder).as_posix() for name in names
    }
    python = [sys.executable, "-c", f"import docsynth, docsynth_models\n{job.python.format_map(values)}"]
    commands = [installed(job.command.format_map(values))] if job.command else []
    costs = [measure(command, folder / "run", clock) for command in (*commands, python)]
    seconds = " / ".join(["-"] * (not commands) + [f"{cost.seconds:.2f}" for cost in costs])
    return f" {count:,} | {seconds} | {max(cost.megabytes for cost in costs):.0f} |"


@click.command(help=__doc__)
@click.option("--only", default="", metavar="PATTERN", help="Time only the jobs whose names match.")
@click.option("--scale", default=1.0, help="Multiplies the large counts; 0 leaves the large inputs out.")
@click.option("--cpu", is_flag=True, help="Count the CPU time of all processes, in place of the clock's.")
def main(only: str, scale: float, cpu: bool) -> None:
    clock = cpu_of_children if cpu else time.perf_counter
    sizes = 2 if scale else 1
    with TemporaryDirectory() as name:
        folder = Path(name)
        for command in WITHOUT_PAGES:
            if re.search(only, command):
                click.echo(f"{command}: {measure(installed(command), folder / 'run', clock).seconds:.2f} s")
        click.echo(f"\n| |{' pages | command / Python, s | MB |' * sizes}\n{'| --- ' * (1 + 3 * sizes)}|")
        for job in JOBS:
            if re.search(only, job.name):
                counts = [SMALL, max(SMALL, round(job.large * scale))][:sizes]
                click.echo(f"| {job.name} |" + "".join(cells(job, count, folder, clock) for count in counts))


if __name__ == "__main__":
    main()
