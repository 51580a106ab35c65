"""From a PDF deck to its outline, in one call."""

import warnings
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.formats.outline import Slide, is_textless, outline_of
from docsynth.io.documents import pages_of
from docsynth.parallel import Threads
from docsynth_models.batch.finders import Cores, Finder
from docsynth_models.ocr.batch import TextFinder


def read_deck(
    path: str | Path, lang: str | None = None, model: str | Path = "slides", *, workers: int | None = None
) -> list[Slide]:
    """Reads each slide's title and items from a PDF's text layer.

    Args:
        path: The deck.
        lang: Tesseract's language for what the deck has only in pictures. Without it, there is no OCR.
        model: A model of slides.
        workers: How many cores to use; by default all.
    """
    pages = pages_of(path)
    finder = TextFinder(model, lang=lang) if lang else Finder(model)
    if finder.config().task.material != "slides":
        raise DocsynthError(f"{model} is no model of slides: it does not tell titles from bullets")
    cores = Cores.shared(workers, len(pages))
    with Threads(cores.pages) as pool:
        found = list(pool.map(finder.start(cores), pages, len(pages)))
    textless = [page.number or 1 for page in found if is_textless(page)]
    if textless and lang is None:
        advice = "give the language for OCR, such as lang='eng'"
        if not any(line.text for page in found for line in page.lines):
            raise DocsynthError(f"{path} has no text layer that can be read; {advice}")
        warnings.warn(f"slides {textless} of {path} have text only in pictures; {advice}", stacklevel=2)
    return outline_of(found)
