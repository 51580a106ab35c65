"""Checks training and segmenting on a CUDA GPU in under eight minutes, and writes one report.

    make gpu-check
    python benchmarks/gpu_check.py --rehearse   # on a CPU, at tiny sizes

Each step is a process of its own, so one that fails, crashes or hangs does not stop the rest.
"""

import os
import platform
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import click

ROOT = Path(__file__).resolve().parents[1]
SECONDS = 470
LEAST_SCORE = 0.5
"""What the short run must reach on its validation pages. An untrained network scores 0."""
LARGEST_DIFFERENCE = 0.05
"""Between a probability on the GPU and on the CPU. By default cuDNN rounds its inputs to 11 bits."""
TINY_SPEED = "--size 96x64 --batch 2 --pages 8 --seconds 0.2 --workers 0 --device cpu"
TINY_RUN: dict[str, Any] = {
    "settings": {"size": "192x128", "layout": "content", "content": "list", "body.size": [7, 9]},
    "steps": 150,
    "rate": 0.006,
    "validation_pages": 8,
}


class Step(NamedTuple):
    title: str
    arguments: list[str]
    """Python's."""
    seconds: float
    """The most that it may take."""


class Outcome(NamedTuple):
    title: str
    verdict: str
    seconds: float
    output: str


def steps(rehearse: bool) -> list[Step]:
    """In the order of their worth, since a slow machine runs out of time for the last."""
    part = [__file__, *(["--rehearse"] if rehearse else []), "--part"]
    tests = ["-m", "pytest", "-q", "--tb=short", "tests/models/train/test_real_gpu.py", "-k"]
    sizes = TINY_SPEED if rehearse else "--pages 2000 --seconds 8 --device cuda"
    return [
        Step("The machine", [*part, "describe"], 40),
        Step("The GPU tests, without compiling", [*tests, "not compiled"], 100),
        Step("A short run learns", [*part, "learn"], 100),
        Step("Segmenting, beside the CPU", [*part, "segment"], 60),
        Step("STSN's speed from shards", ["benchmarks/training.py", "--model", "stsn", *sizes.split()], 270),
        Step("The GPU tests, compiled", [*tests, "compiled"], 240),
    ]


def run_steps(planned: list[Step], report: Path, seconds: float) -> bool:
    """Brings the report up to date after each step, and says whether none went wrong."""
    end = time.monotonic() + seconds
    outcomes = []
    for step in planned:
        outcome = run_step(step, min(step.seconds, end - time.monotonic()))
        click.echo(f"{outcome.title}: {outcome.verdict} ({outcome.seconds:.0f} s)")
        outcomes.append(outcome)
        report.write_text(as_markdown(outcomes), "utf-8")
    return all(outcome.verdict in ("passed", "skipped") for outcome in outcomes)


def run_step(step: Step, seconds: float) -> Outcome:
    if seconds <= 0:
        return Outcome(step.title, "out of time", 0, "")
    began = time.monotonic()
    with tempfile.TemporaryFile() as log:
        command = [sys.executable, "-u", *step.arguments]
        process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log, start_new_session=True)
        try:
            verdict = "failed" if process.wait(seconds) else "passed"
        except subprocess.TimeoutExpired:
            verdict = "out of time"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # with its workers and compilers
            process.wait()
        log.seek(0)
        output = log.read().decode(errors="replace").strip()
    summary = output.rpartition("\n")[2]
    if verdict == "passed" and " skipped" in summary and " passed" not in summary:  # pytest's status is 0
        verdict = "skipped"
    return Outcome(step.title, verdict, time.monotonic() - began, output)


def as_markdown(outcomes: list[Outcome]) -> str:
    lines = ["# GPU check", "", "| step | verdict | seconds |", "| --- | --- | --- |"]
    lines += [f"| {outcome.title} | {outcome.verdict} | {outcome.seconds:.0f} |" for outcome in outcomes]
    for outcome in outcomes:
        lines += ["", f"## {outcome.title}", "", *(f"    {line}" for line in outcome.output.splitlines())]
    return "\n".join(lines) + "\n"


def describe(device: str) -> None:
    import joblib
    import torch

    from docsynth_models.networks.devices import device_name, find_device
    from docsynth_models.train.learner import has_bfloat16

    print(f"{platform.platform()}; {joblib.cpu_count()} cores; Python {platform.python_version()}")
    print(f"torch {torch.__version__}, for CUDA {torch.version.cuda}")
    found = find_device(device)
    print(f"{device_name(found)}, {'with' if has_bfloat16(found) else 'without'} bfloat16")
    if found.type == "cuda":
        free, total = torch.cuda.mem_get_info(found)
        print(f"{free / 1e9:.1f} of {total / 1e9:.1f} GB free")


def learn(device: str) -> None:
    from docsynth_models import train_model

    budget: dict[str, Any] = TINY_RUN if device == "cpu" else {"minutes": 0.5}
    with tempfile.TemporaryDirectory() as folder:
        model = train_model(out=folder, profile="slides", device=device, **budget)
    assert model
    scores = model.training["validation"]
    print("{steps:,} steps of {batch} slides in {seconds} s on {device}".format(**model.training))
    print(", ".join(f"{name} {score:.3f}" for name, score in scores.items()))
    if not scores["score"] >= LEAST_SCORE:
        raise click.ClickException(f"the score is below {LEAST_SCORE}")


def segment(device: str) -> None:
    import numpy as np

    import docsynth
    from docsynth_models import Segmenter
    from docsynth_models.config import model_folder
    from docsynth_models.networks import load_predictor

    print("| model | network on | pages a second, one at a time | lines |\n" + "| --- " * 4 + "|")
    for name in "slides", "historical":
        images = [sample.image for sample in docsynth.Generator(name)[: 1 if device == "cpu" else 12]]
        # Given the predictor, a Segmenter cannot fall back to the CPU.
        by_torch = Segmenter(name, predictor=load_predictor(model_folder(name), device))
        maps = []
        for place, segmenter in (f"{device}, by torch", by_torch), ("cpu, by ONNX", Segmenter(name, "cpu")):
            maps.append(segmenter.predict(images[0]))  # which also warms it up
            began = time.perf_counter()
            lines = sum(len(segmenter.segment(image).lines) for image in images)
            print(f"| {name} | {place} | {len(images) / (time.perf_counter() - began):.1f} | {lines} |")
        difference = np.max([np.abs(maps[0][layer] - maps[1][layer]).max() for layer in maps[0]])
        if not difference <= LARGEST_DIFFERENCE:
            raise click.ClickException(f"the probabilities of {name} differ by {difference:.2g}")


PARTS = {"describe": describe, "learn": learn, "segment": segment}


@click.command(help=__doc__)
@click.option("--report", default="gpu-check.md", show_default=True, type=click.Path(path_type=Path))
@click.option("--rehearse", is_flag=True, help="Use the CPU and tiny sizes. The GPU tests are skipped.")
@click.option("--part", type=click.Choice(list(PARTS)), help="Run one part here, with no limit or report.")
def main(report: Path, rehearse: bool, part: str | None) -> None:
    if part:
        PARTS[part]("cpu" if rehearse else "cuda")
        return
    is_sound = run_steps(steps(rehearse), report, SECONDS)
    click.echo(f"The report is in {report}")
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
