"""Many pages into a folder of results."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from docsynth.errors import DocsynthError, unknown
from docsynth.formats import TEXTS, WRITERS, Format, Options, chapters, outline
from docsynth.formats.common.format import Dialect, Task
from docsynth.formats.common.objects import Level
from docsynth.formats.labels import scheme_classes
from docsynth.inputs.finding import Inputs, as_list, find_pages
from docsynth.io.documents import PdfPage
from docsynth.io.omissions import Omissions
from docsynth.io.pages import PageRef
from docsynth.labels import PARAGRAPH, SLIDE_LINES
from docsynth_models.batch.finders import Finder
from docsynth_models.batch.jobs import Output
from docsynth_models.batch.running import Report, Workers, run_batch
from docsynth_models.config import ModelConfig
from docsynth_models.decode import Targets

_OF_SLIDES = {"outline": outline.FORMAT, "chapters": chapters.FORMAT}
RESULT_FORMATS: dict[str, Format] = {
    name: format.for_predictions() for name, format in (WRITERS | TEXTS | _OF_SLIDES).items()
}


def segment_files(
    inputs: Inputs,
    out: str | Path,
    model: str | Path,
    *,
    to: str = "json",
    dialect: Dialect = "default",
    task: Task = "detect",
    split: str | None = None,
    images: bool = True,
    overlays: bool = False,
    device: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    wait: float = 300,
    decoding: Mapping[str, Any] | None = None,
    progress: bool = False,
    on_skip: Callable[[str], None] | None = None,
) -> Report:
    """Segments many pages into a folder, as `docsynth-segment` does. Called again, it resumes.

    Args:
        inputs: Images, PDFs, videos, folders of them and generated datasets.
        out: The folder for the results.
        model: A bundled model's name, or a training run's folder.
        to, dialect, task: The format, and the command's options for it.
        split: One split of a generated dataset.
        images: Whether each page's image goes beside its result.
        overlays: Whether each result is also drawn on its page.
        device, decoding: As for `Segmenter`.
        workers: How many cores to use; by default all.
        scheduler: The address of a Dask cluster, which may be without workers for `wait` seconds.
        progress: Whether to show a bar on a terminal.
        on_skip: Is told at once why a file or page cannot be read.
    """
    if to not in RESULT_FORMATS:
        raise unknown("format", to, RESULT_FORMATS)
    format = RESULT_FORMATS[to]
    inputs = as_list(inputs)
    finder = Finder(model, device, dict(decoding or {}))
    if format.holds == "text":
        _check_text_layer(inputs, split, finder.config())
    options = options_for(finder.config()) if "classes" in format.options else Options()
    output = Output(to, format, replace(options, task=task, dialect=dialect), images, overlays)
    return run_batch(inputs, split, out, finder, output, Workers(workers, scheduler, wait), progress, on_skip)


def options_for(config: ModelConfig) -> Options:
    """What COCO and YOLO hold of a model's results, with the ids of an export and of all that it can find."""
    targets = Targets.of(config.scheme)
    level: Level = "lines" if config.task.lines == "boxes" or not targets.regions else "regions"
    if level == "lines":
        findable = {target.label for target in (*targets.boxes, *targets.baselines)}
        findable |= {*SLIDE_LINES} if config.task.material == "slides" else set()  # a text layer adds its own
    else:
        findable = {target.label for target in targets.regions}
        findable |= {PARAGRAPH} if targets.baselines else set()
    return Options(scheme_classes(config.scheme, level), level).including(findable)


def _check_text_layer(inputs: Inputs, split: str | None, config: ModelConfig) -> None:
    """Refuses to write bare text where there would be none."""
    if config.task.material != "slides":
        raise DocsynthError("only a model of slides takes text from a PDF; docsynth-ocr reads other pages")
    has_pages = False

    def note_video(*_: object) -> list[PageRef]:
        nonlocal has_pages
        has_pages = True
        return []

    for page in find_pages(inputs, Omissions(), split, videos=note_video):
        has_pages = True
        with suppress(DocsynthError):  # which is told when the page's turn comes
            if isinstance(page, PdfPage) and page.scan(1, words=True).words:
                return
    if has_pages:
        raise DocsynthError("these pages have no text layer; read them with docsynth-ocr --model slides")
