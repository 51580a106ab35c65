"""From a PDF deck to its outline, in one call."""

import warnings
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.formats.outline import Slide, is_textless, outline_of
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.inputs import pages_of
from docsynth_models.ocr import Reader
from docsynth_models.parallel import Cores


def read_deck(
    path: str | Path, lang: str | None = None, model: str | Path = "slides", *, workers: int | None = None
) -> list[Slide]:
    """The text is the PDF's own. Given `lang`, Tesseract reads what the deck has only in pictures."""
    pages = pages_of(path)
    cores = Cores.shared(workers, len(pages))
    segmenter = Segmenter(model, threads=cores.threads)
    if segmenter.task.material != "slides":
        raise DocsynthError(f"{model} is no model of slides: it does not tell titles from bullets")
    read = Reader(lang, segmenter, threads=cores.per_page).read_source if lang else segmenter.segment_source
    found = list(cores.map(read, pages, progress=False))
    if lang is None and (numbers := [page.number or 1 for page in found if is_textless(page)]):
        advice = "give the language for OCR, such as lang='eng'"
        if not any(line.text for page in found for line in page.lines):
            raise DocsynthError(f"{path} has no text layer that can be read; {advice}")
        warnings.warn(f"slides {numbers} of {path} have text only in pictures; {advice}", stacklevel=2)
    return outline_of(found)
