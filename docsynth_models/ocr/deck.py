"""From a PDF deck or a recorded talk to its outline, in one call."""

import warnings
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.files import user_path
from docsynth.formats.common.format import FIGURE_AREA
from docsynth.formats.outline import Slide, figure_folder, outline_of
from docsynth.io.documents import DocumentPage, name_of, pages_of
from docsynth.io.omissions import Omissions, warn
from docsynth.io.video import is_video
from docsynth.parallel import Threads
from docsynth_models.batch.finders import Cores, Finder
from docsynth_models.ocr.batch import TextFinder

_ADVICE = "give the language for OCR, such as lang='eng'"


def read_deck(
    path: str | Path, lang: str | None = None, model: str | Path = "slides", *, workers: int | None = None
) -> list[Slide]:
    """Reads each slide's title and items from a PDF's text layer, or from a video with its `time`.

    They are what `--to outline` writes. A figure carries its image, and no file is written.

    Args:
        path: The deck or the video.
        lang: Tesseract's language for what the deck has only in pictures. Without it, there is no OCR,
            which a video needs.
        model: A model of slides.
        workers: How many cores to use; by default all.
    """
    finder = TextFinder(model, lang=lang) if lang else Finder(model)
    if finder.config().task.material != "slides":
        raise DocsynthError(f"{model} is no model of slides: it does not tell titles from bullets")
    if is_video(path) and lang is None:
        raise DocsynthError(f"{path} is a video, which has no text layer; {_ADVICE}")
    pages = _slides_of(user_path(path), finder, workers) if is_video(path) else pages_of(path)
    cores = Cores.shared(workers, len(pages))
    with Threads(cores.pages) as pool:
        found = list(pool.map(finder.start(cores), pages, len(pages)))
    lines = [line for page in found for line in page.lines]
    if lang is None and lines and not any(line.text for line in lines):
        raise DocsynthError(f"{path} has no text layer that can be read; {_ADVICE}")
    folder = figure_folder(name_of(user_path(path), ""))
    slides = outline_of(found, lambda index: pages[index].scan(FIGURE_AREA).pixels, folder)
    if unread := [slide.number for slide in slides if slide.unread]:
        cause = "that OCR could not read" if lang else f"only in pictures; {_ADVICE}"
        warnings.warn(f"slides {unread} of {path} have text {cause}", stacklevel=2)
    return slides


def _slides_of(video: Path, finder: Finder, workers: int | None) -> list[DocumentPage]:
    from docsynth_models.video.watching import watch  # FFmpeg is slow to load

    finder.method()  # a wrong language is told before a long video is watched
    cores = Cores.shared(workers, 1)
    talk = watch(video, finder.segmenter(cores).segment, cores.total)
    return list(talk.pages(video, "", Omissions(on_skip=warn)))
