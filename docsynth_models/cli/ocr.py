"""`docsynth-ocr`."""

from typing import Any

import click

from docsynth.cli.running import run
from docsynth_models.cli.inference import batch_options, keep_tesseract_to_one_thread, run_and_report


@click.command(no_args_is_help=True)
@click.option("--lang", required=True, metavar="LANG", help="Tesseract's names, such as Fraktur or deu+lat.")
@click.option(
    "--model",
    metavar="NAME|RUN",
    help="The segmenter: historical, slides or a training run's folder.  [default: historical]",
)
@click.option(
    "--to", metavar="FORMAT", help="text, book, outline, chapters, page, alto, hocr or json.  [default: text]"
)
@click.option("--binarise", is_flag=True, help="Binarise each line, in place of keeping it grey.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    help="A line that is read with less gets no text.  [default: 0.15]",
)
@click.option("--no-text-layer", is_flag=True, help="Read all of a PDF deck, even the text that it holds.")
@batch_options
def ocr(no_text_layer: bool, **options: Any) -> int:
    """Read the text of images, PDFs and folders of them: a segmenter finds the lines for Tesseract.

    An image that has a PAGE or ALTO file is read along that file's lines, unless --model is given. Such a
    file can be named as INPUT too. With --model slides, a video gives a page for each slide that it shows,
    and its outline and WebVTT chapters have their times. Run the same command again to resume it.
    """
    from docsynth_models.ocr import read_files

    keep_tesseract_to_one_thread()
    return run_and_report(read_files, "; is --lang right?", text_layer=not no_text_layer, **options)


def main() -> None:
    run(ocr, "docsynth-ocr")


if __name__ == "__main__":
    main()
