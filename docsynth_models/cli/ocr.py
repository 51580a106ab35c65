"""`docsynth-ocr`."""

import os
import sys
from pathlib import Path

import click

from docsynth.cli.options import PATH
from docsynth.cli.running import run
from docsynth_models.cli.inference import make_segmenter, model_options


@click.command(no_args_is_help=True)
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=PATH)
@click.option("--lang", required=True, metavar="LANG", help="Tesseract's names, such as Fraktur or deu+lat.")
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder for the results.")
@click.option(
    "--model",
    default="historical",
    show_default=True,
    metavar="NAME|RUN",
    help="The segmenter: historical, slides or a training run's folder.",
)
@click.option(
    "--to", default="text", show_default=True, type=click.Choice(["text", "page", "alto", "hocr", "json"])
)
@click.option("--binarise", is_flag=True, help="Binarise each line, in place of keeping it grey.")
@click.option(
    "--min-confidence",
    default=0.15,
    show_default=True,
    type=click.FloatRange(0, 1),
    help="A line that is read with less gets no text.",
)
@model_options
def ocr(
    inputs: tuple[Path, ...],
    lang: str,
    out: Path,
    model: str,
    to: str,
    binarise: bool,
    min_confidence: float,
    device: str | None,
    workers: int | None,
    settings: tuple[str, ...],
) -> int:
    """Read the text of images, PDFs and folders of them: a segmenter finds the lines for Tesseract.

    Run the same command again to resume it.
    """
    from tqdm import tqdm

    from docsynth.formats import WRITERS, text
    from docsynth.formats.labelled import allow_large_scans
    from docsynth_models.batch import Batch, options_for
    from docsynth_models.config import model_folder
    from docsynth_models.ocr import Reader
    from docsynth_models.ocr.languages import find_languages
    from docsynth_models.ocr.resuming import Results
    from docsynth_models.parallel import Crew

    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # Tesseract's own threads only get in the pages' way
    models = [*model_folder(model).glob("model.*"), *find_languages(lang).files]
    writer = text.FORMAT if to == "text" else WRITERS[to]
    results = Results(out.expanduser(), writer, models, (lang, to, binarise, min_confidence, settings))
    allow_large_scans()
    batch = Batch(on_skip=lambda reason: tqdm.write(f"skipped: {reason}", sys.stderr))
    batch.add(inputs)
    listed = len(batch.sources)
    batch.sources = {name: source for name, source in batch.sources.items() if not results.has(name, source)}
    earlier = listed - len(batch.sources)
    crew = Crew.of(workers, len(batch.sources))
    segmenter = make_segmenter(model, device, settings, crew.threads)
    reader = Reader(lang, segmenter, binarise=binarise, min_confidence=min_confidence, threads=crew.threads)
    results.fill(batch, reader, crew, options_for(segmenter.scheme))
    counts = {"done before": earlier, "could not be read": batch.skipped}
    pages = "1 page is" if batch.done + earlier == 1 else f"{batch.done + earlier:,} pages are"
    click.echo("; ".join([f"{pages} in {out}", *(f"{n:,} {what}" for what, n in counts.items() if n)]))
    return 1 if batch.skipped else 0


def main() -> None:
    run(ocr, "docsynth-ocr")


if __name__ == "__main__":
    main()
