"""From a PDF deck to its outline, in one call."""

from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth_models.inputs import pages_of
from docsynth_models.ocr import Reader
from docsynth_models.outline import Slide, outline_of
from docsynth_models.parallel import Cores
from docsynth_models.segmenter import Segmenter


def read_deck(
    path: str | Path, lang: str | None = None, model: str | Path = "slides", *, workers: int | None = None
) -> list[Slide]:
    """The text is the PDF's own. Given `lang`, Tesseract reads what the deck has only in pictures."""
    pages = pages_of(path)
    if lang is None and not any(page.words() for page in pages):
        raise DocsynthError(f"{path} has no text layer; give its language for OCR, such as lang='eng'")
    cores = Cores.shared(workers, len(pages))
    segmenter = Segmenter(model, threads=cores.threads)
    if not segmenter.is_for_slides:
        raise DocsynthError(f"{model} is no model of slides: it does not tell titles from bullets")
    read = Reader(lang, segmenter, threads=cores.threads).read_source if lang else segmenter.segment_source
    return outline_of(cores.map(read, pages, progress=False))
