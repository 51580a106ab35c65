"""Other tools' annotation files, as Pages. A new format is one module and its entry in `WRITERS`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.files import user_path
from docsynth.formats import alto, book, coco, hocr, icdar, native, page_xml, text, yolo
from docsynth.formats.common.format import Format, Options
from docsynth.formats.common.labelled import LabelledPage, LabelledPages
from docsynth.formats.common.predictions import Purpose
from docsynth.formats.common.reading import LabelReader, spread
from docsynth.formats.common.renaming import Renaming
from docsynth.io.listing import existing_file
from docsynth.io.omissions import Omissions
from docsynth.memory import collector_paused

__all__ = [
    "FORMATS",
    "TEXTS",
    "WRITERS",
    "Format",
    "LabelledPage",
    "NoPagesError",
    "Options",
    "Renaming",
    "read_labelled",
]

FORMATS = {"json": native.FORMAT, "coco": coco.FORMAT, "page": page_xml.FORMAT, "alto": alto.FORMAT}
"""The formats from which lines come back with their labels."""
WRITERS = FORMATS | {"hocr": hocr.FORMAT, "icdar": icdar.FORMAT, "yolo": yolo.FORMAT}
"""Every format of labels."""
TEXTS = {"text": text.FORMAT, "book": book.FORMAT}
"""The formats of bare text."""


class NoPagesError(DocsynthError):
    """No file is in a format that we read."""


def read_labelled(
    path: str | Path,
    labels: Mapping[str, str] | Renaming | None = None,
    *,
    most: int | None = None,
    purpose: Purpose = "show",
    omissions: Omissions | None = None,
    workers: int | None = None,
) -> Sequence[LabelledPage]:
    """Reads the pages of an annotation file, or of all such files in a folder and below it.

    A folder's pages wait in a temporary file, and each is taken from there whenever it is asked for.

    Args:
        path: A file or folder of COCO, PAGE, ALTO, ICDAR or docsynth's JSON.
        labels: Maps the files' names to ours. Whoever shares a `Renaming` among calls checks it afterwards.
        most: Gives only so many pages, at even steps, and leaves a folder's other files unread.
        purpose: With `truth`, a model's results are passed over if they lie among other labels.
        omissions: Is told of what is left out or simplified. Without it, a damaged file is an error.
        workers: How many processes may read a large folder; by default one for each core.
    """
    rename = labels if isinstance(labels, Renaming) else Renaming(labels or {})
    path = user_path(path)
    left_out = Omissions()
    reader = LabelReader(WRITERS.values(), rename, workers)
    with collector_paused():
        if path.is_dir():
            pages = reader.folder(path, most, purpose, left_out)
        else:
            pages = reader.file(existing_file(path))
    if left_out.skipped and (omissions is None or not pages):
        raise DocsynthError(left_out.skipped[0])
    if not pages:
        raise NoPagesError(
            f"no labelled pages in {path}; docsynth reads COCO, PAGE, ALTO, ICDAR and its own JSON"
        )
    if rename is not labels:
        rename.check()
    left_out.counts += rename.losses
    rename.losses.clear()  # a shared one would have them counted again
    if omissions:
        omissions.add(left_out)
    return LabelledPages(spread(pages, most))
