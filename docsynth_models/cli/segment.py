"""`docsynth-segment`."""

from typing import Any

import click

from docsynth.cli.export import task_option
from docsynth.cli.running import run
from docsynth_models.cli.inference import batch_options, run_and_report


@click.command(no_args_is_help=True)
@click.option(
    "--model", required=True, metavar="NAME|RUN", help="slides, historical or a training run's folder."
)
@click.option(
    "--to",
    metavar="FORMAT",
    help="json, coco, yolo, page, alto, hocr or icdar; for a PDF deck, outline or text.  [default: json]",
)
@task_option
@click.option("--overlays", is_flag=True, help="Also draw each result on its page, as STEM.overlay.jpg.")
@batch_options
def segment(**options: Any) -> int:
    """Find the lines, blocks and pictures in images, PDFs, videos, folders of them and generated datasets.

    The lines of a PDF deck come with their text. With --model slides, a video gives a page for each slide
    that it shows; docsynth-ocr gives its outline. Run the same command again to resume it.
    """
    from docsynth_models.batch import segment_files

    return run_and_report(segment_files, "; docsynth-ocr --model slides reads text in pictures", **options)


def main() -> None:
    run(segment, "docsynth-segment")


if __name__ == "__main__":
    main()
