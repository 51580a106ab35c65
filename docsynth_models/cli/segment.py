"""`docsynth-segment`."""

import sys
from pathlib import Path
from typing import Literal

import click

from docsynth.cli.export import dialect_option, task_option
from docsynth.cli.options import PATH
from docsynth.cli.running import run
from docsynth_models.cli.inference import make_segmenter, model_options


@click.command(no_args_is_help=True)
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=PATH)
@click.option(
    "--model", required=True, metavar="NAME|RUN", help="A bundled model, or a training run's folder."
)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder for the results.")
@click.option(
    "--to",
    default="json",
    show_default=True,
    metavar="FORMAT",
    help="json, coco, yolo, page, alto, hocr or icdar.",
)
@task_option
@dialect_option
@click.option("--overlays", is_flag=True, help="Also draw each result on its page, as STEM.overlay.jpg.")
@model_options
def segment(
    inputs: tuple[Path, ...],
    model: str,
    out: Path,
    to: str,
    task: Literal["detect", "segment", "oriented"] | None,
    dialect: Literal["default", "segmonto"] | None,
    overlays: bool,
    device: str | None,
    workers: int | None,
    settings: tuple[str, ...],
) -> int:
    """Find the lines, blocks and pictures in images, PDFs and folders of them."""
    from dataclasses import replace

    from tqdm import tqdm

    from docsynth.errors import unknown
    from docsynth.formats import WRITERS
    from docsynth.formats.labelled import allow_large_scans
    from docsynth_models.batch import Batch, options_for
    from docsynth_models.config import model_folder
    from docsynth_models.parallel import Crew

    if to not in WRITERS:
        raise unknown("format", to, WRITERS)
    model_folder(model)  # a wrong name is told before a large folder is listed
    allow_large_scans()
    batch = Batch(on_skip=lambda reason: tqdm.write(f"skipped: {reason}", sys.stderr))
    batch.add(inputs)
    crew = Crew.of(workers, len(batch.sources))
    segmenter = make_segmenter(model, device, settings, crew.threads)
    options = replace(options_for(segmenter.scheme), task=task or "detect", dialect=dialect or "default")
    if to == "icdar":  # it holds nothing but text
        options = replace(options, level="lines")
    batch.run(segmenter, crew, out.expanduser(), WRITERS[to], options, overlays)
    pages = "1 page is" if batch.done == 1 else f"{batch.done:,} pages are"
    click.echo(f"{pages} in {out}" + (f"; {batch.skipped:,} could not be read" if batch.skipped else ""))
    return 1 if batch.skipped else 0


def main() -> None:
    run(segment, "docsynth-segment")
