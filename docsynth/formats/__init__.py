"""Other tools' annotation files, as Pages. A new format is one module and its entry in `FORMATS`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from docsynth.errors import DocsynthError
from docsynth.files import find_files
from docsynth.formats import alto, coco, hocr, icdar, native, page_xml, yolo
from docsynth.formats.common.format import Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.renaming import Renaming
from docsynth.memory import collector_paused

__all__ = [
    "FORMATS",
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
"""Every format."""
T = TypeVar("T")
_SPARE = 2  # files read for each page of a sample, as some may hold none


class NoPagesError(DocsynthError):
    """No file is in a format that we read."""


def read_labelled(
    path: str | Path, labels: Mapping[str, str] | Renaming | None = None, *, most: int | None = None
) -> Sequence[LabelledPage]:
    """The pages of an annotation file, or of all such files in a folder and below it.

    `labels` maps the files' names to ours. Whoever shares a `Renaming` among calls checks it afterwards.
    With `most`, only so many pages are given, at even steps, and a folder's other files stay unread.
    """
    rename = labels if isinstance(labels, Renaming) else Renaming(labels or {})
    path = Path(path).expanduser()
    if (path / coco.FILE).is_file():
        path /= coco.FILE
    with collector_paused():
        if path.is_dir():
            pages = _read_folder(path, rename, most)
        else:
            pages = _read(find_files([path], ())[0], rename)
    if not pages:
        raise NoPagesError(
            f"no labelled pages in {path}; docsynth reads COCO, PAGE, ALTO, ICDAR and its own JSON"
        )
    if rename is not labels:
        rename.check()
    return _spread(pages, most)


def _read_folder(folder: Path, rename: Renaming, most: int | None) -> list[LabelledPage]:
    files = find_files([folder], {format.suffix for format in WRITERS.values() if format.read})
    files = [file for file in files if not _is_copy(file, folder)]
    chosen = _spread(files, most and _SPARE * most)
    pages = [_below(folder, file, page) for file in chosen for page in _read(file, rename)]
    too_few = most and len(pages) < most and len(chosen) < len(files)
    return _read_folder(folder, rename, None) if too_few else pages


def _spread(items: list[T], most: int | None) -> list[T]:
    if most is None or most >= len(items):
        return items
    return [items[number * len(items) // most] for number in range(most)]


def _read(file: Path, rename: Renaming) -> list[LabelledPage]:
    """Nothing for a file of another kind, such as the METS file that lies among PAGE files."""
    for format in WRITERS.values():
        if format.read and file.suffix.lower() == format.suffix and (pages := format.read(file, rename)):
            return [replace(page, labels=rename.settled(page.labels)) for page in pages]
    return []


def _is_copy(file: Path, folder: Path) -> bool:
    """Transkribus exports each page twice, in `page/` and in `alto/`."""
    return (
        file.parent != folder
        and file.parent.name == "alto"
        and (file.parents[1] / "page" / file.name).is_file()
    )


def _below(folder: Path, file: Path, page: LabelledPage) -> LabelledPage:
    return replace(page, name=(file.parent.relative_to(folder) / page.name).as_posix())
