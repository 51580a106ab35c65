"""Reading many pages into a folder of results."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from docsynth.errors import unknown
from docsynth.formats.common.format import Dialect, Options
from docsynth_models.batch import Batch, Report
from docsynth_models.config import model_folder
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.listing import Inputs
from docsynth_models.ocr.languages import find_languages
from docsynth_models.ocr.reader import MIN_CONFIDENCE, Reader
from docsynth_models.ocr.resuming import Record
from docsynth_models.parallel import Cores

_FORMATS = ("text", "outline", "page", "alto", "hocr", "json")
_USUAL = [("dialect", "default"), ("text_layer", True)]  # not recorded, so a new option redoes no pages


def read_files(
    inputs: Inputs,
    out: str | Path,
    lang: str,
    model: str | Path = "historical",
    *,
    to: str = "text",
    dialect: Dialect = "default",
    binarise: bool = False,
    min_confidence: float = MIN_CONFIDENCE,
    text_layer: bool = True,
    split: str | None = None,
    images: bool = True,
    device: str | None = None,
    workers: int | None = None,
    decoding: Mapping[str, Any] | None = None,
    progress: bool = False,
    on_skip: Callable[[str], None] | None = None,
) -> Report:
    """What `docsynth-ocr` does. Called again, it reads only the pages that have no current result."""
    if to not in _FORMATS:
        raise unknown("format", to, _FORMATS)
    models = [*model_folder(model).glob("model.*"), *find_languages(lang).files]
    batch = Batch(inputs, out, to, split=split, images=images, on_skip=on_skip)
    others = {"dialect": dialect, "text_layer": text_layer, **(decoding or {})}
    unusual = tuple(item for item in sorted(others.items()) if item not in _USUAL)
    record = Record(batch, models, (lang, to, binarise, min_confidence, unusual))
    to_do = {name: page for name, page in batch.pages.items() if not record.has(batch.file_for(name))}
    batch.report.pages = batch.report.earlier = len(batch.pages) - len(to_do)
    batch.pages = to_do
    cores = Cores.shared(workers, len(to_do))
    segmenter = Segmenter(model, device, decoding=decoding, threads=cores.threads)
    reader = Reader(
        lang,
        segmenter,
        binarise=binarise,
        min_confidence=min_confidence,
        text_layer=text_layer,
        threads=cores.per_page,
    )
    return batch.run(reader.read_source, cores, Options(dialect=dialect), progress, record.add)
