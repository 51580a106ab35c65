"""The STSN paper's text-only recipe (Table 4): slides first, then ICDAR's files mixed with slides.

python examples/stsn_icdar.py TRAIN_GT TEST_GT --out runs/icdar

Each is a folder of gt_*.txt files, with their images in it or beside it, as ICDAR's sets unpack.
The defaults are the paper's schedule. The same command resumes a run that was stopped.
"""

import json
from functools import partial
from pathlib import Path

import click

from docsynth.cli.running import run
from docsynth.memory import keep_freed_memory
from docsynth.page_set import PageSet
from docsynth_models import evaluate, train_model
from docsynth_models.metrics.report import table

DEGREES = 15


@click.command(help=__doc__)
@click.argument("training", type=Path)
@click.argument("test", type=Path)
@click.option("--out", type=Path, required=True, help="The folder for the models.")
@click.option("--steps", default=50_000, show_default=True)
@click.option("--tuning-steps", default=10_000, show_default=True)
@click.option("--batch", default=8, show_default=True)
@click.option("--size", default="768x480", show_default=True, help="Of the slides.")
@click.option("--crop", default=384, show_default=True, help="The side of a crop, in multiples of 32.")
@click.option("--cores", type=click.IntRange(min=1), help="[default: all]")
def main(
    training: Path,
    test: Path,
    out: Path,
    steps: int,
    tuning_steps: int,
    batch: int,
    size: str,
    crop: int,
    cores: int | None,
) -> None:
    keep_freed_memory()  # as docsynth-train does, for faster steps on a CPU
    for folder in training, test:  # a bad one should not wait for the end of training
        PageSet(folder, purpose="truth").check_images()
    train = partial(
        train_model,
        profile="slides-paper",
        settings={"size": size},
        scheme="text",
        recipe="paper",
        batch=batch,
        threads=cores,
        validation_pages=8,
    )
    train(out=out / "slides", steps=steps)
    train(training, out / "fine-tuned", init=out / "slides", steps=tuning_steps, crop=crop, rotate=DEGREES)
    rows = {}
    for name in "slides", "fine-tuned":
        scores = evaluate(test, out / name, icdar=True, workers=cores).result["deteval"]["all"]
        rows[name] = {key: scores[key] for key in "RPH"}
    (out / "results.json").write_text(json.dumps(rows, indent=2), "utf-8")
    click.echo(table("Table 4", rows))


if __name__ == "__main__":
    run(main, "stsn_icdar.py")
