"""`docsynth export`."""

from pathlib import Path
from typing import Any

import click

from docsynth.cli.options import PATH, label_option
from docsynth.cli.reporting import print_counts, print_skip
from docsynth.errors import plural

task_option = click.option(
    "--task",
    type=click.Choice(["detect", "segment", "oriented"]),
    help="YOLO's boxes, polygons or turned boxes.  [default: detect]",
)
dialect_option = click.option(
    "--dialect",
    type=click.Choice(["default", "segmonto", "nested"]),
    help="In PAGE and ALTO: our labels, SegmOnto's zones, or PAGE with cells inside their tables.",
)


@click.command()
@click.argument("data")
@click.option(
    "--to",
    required=True,
    metavar="FORMAT",
    help="coco, yolo, page, alto, hocr, icdar, lines, json, text, book or crops.",
)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="A new or empty folder.")
@click.option("--split", metavar="NAME", help="One split of a generated dataset.  [default: all]")
@label_option
@click.option(
    "--level",
    type=click.Choice(["regions", "lines", "words"]),
    help="What COCO, YOLO and ICDAR hold.  [default: lines of slides, regions of print, words in ICDAR]",
)
@click.option(
    "--classes",
    metavar="A,B...",
    help="The classes that take the first ids in COCO and YOLO, or that are cropped.",
)
@task_option
@dialect_option
@click.option("--height", type=int, help="Of line images, in pixels.  [default: 48]")
@click.option("--no-images", is_flag=True, help="Write only the labels.")
@click.option(
    "--workers", type=click.IntRange(min=1), help="How many processes.  [default: one for each core]"
)
def export(
    data: str,
    to: str,
    out: Path,
    labels: tuple[str, ...],
    classes: str | None,
    no_images: bool,
    **options: Any,
) -> int:
    """Write pages in the format of another tool.

    DATA is a generated dataset, or COCO, PAGE, ALTO, ICDAR or docsynth JSON files.
    """
    from docsynth.export.writing import export_pages
    from docsynth.formats import WRITERS, Renaming
    from docsynth.io.splits import VALIDATION_SPLITS
    from docsynth.parallel.setup import prepare_command

    prepare_command()
    options |= {
        "labels": Renaming.parse(labels).names,
        "images": not no_images,
        "progress": True,
        "on_skip": print_skip,
    }
    done = export_pages(
        data, out, to, classes=[*filter(None, map(str.strip, (classes or "").split(",")))], **options
    )
    pages = plural(done.pages, "page")
    what = f"{plural(done.lines, 'line image')} of {pages}" if done.lines else pages
    what = f"{plural(done.crops, 'figure')} of {pages}" if to == "crops" else what
    click.echo(f"Wrote {what} to {out}")
    format = WRITERS.get(to)
    if format and "classes" in format.options:
        [(level, names)] = done.classes.items()
        click.echo(f"Classes of the {level}: {', '.join(names)}")
    if format and format.describe and done.splits.keys().isdisjoint(VALIDATION_SPLITS):
        click.echo("There is no val split, so data.yaml validates on the training pages.")
    if done.lines_left_out:
        click.echo(f"Lines left out for want of a text or a place: {done.lines_left_out:,}")
    if done.missing_images:
        click.echo(f"Pages whose image was not found, and which have labels only: {done.missing_images:,}")
    return print_counts(done)
