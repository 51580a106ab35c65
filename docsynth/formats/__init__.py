"""Other tools' annotation files, as Pages. A new format is one module and its entry in `FORMATS`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.files import find_files
from docsynth.formats import coco, native, page_xml
from docsynth.formats.base import Format, Options
from docsynth.formats.labelled import LabelledPage

__all__ = ["FORMATS", "Format", "LabelledPage", "Options", "read_labelled"]

FORMATS: dict[str, Format] = {"json": native.FORMAT, "coco": coco.FORMAT, "page": page_xml.FORMAT}


def read_labelled(path: str | Path) -> Sequence[LabelledPage]:
    """The pages of an annotation file, or of all such files in a folder and below it."""
    path = Path(path).expanduser()
    if (path / coco.FILE).is_file():
        path /= coco.FILE
    if path.is_dir():
        files = find_files([path], {format.suffix for format in FORMATS.values()})
        pages = [_below(path, file, page) for file in files for page in _read(file)]
    else:
        pages = _read(*find_files([path], ()))
    if not pages:
        raise DocsynthError(f"no labelled pages in {path}; docsynth reads COCO, PAGE and its own JSON")
    return pages


def _read(file: Path) -> list[LabelledPage]:
    """Nothing for a file of another kind, such as the METS file that lies among PAGE files."""
    for format in FORMATS.values():
        if file.suffix.lower() == format.suffix and (pages := format.read(file)) is not None:
            return pages
    return []


def _below(folder: Path, file: Path, page: LabelledPage) -> LabelledPage:
    return replace(page, name=(file.parent.relative_to(folder) / page.name).as_posix())
