"""Other tools' annotation files, as Pages. A new format is one module and its entry in `WRITERS`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from docsynth.errors import DocsynthError
from docsynth.formats import alto, coco, hocr, icdar, native, page_xml, yolo
from docsynth.formats.common.format import Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.predictions import Purpose, for_purpose
from docsynth.formats.common.renaming import Renaming
from docsynth.io.images import IMAGE_SUFFIXES
from docsynth.io.ledger import Results
from docsynth.io.listing import existing_file, is_by_product, pass_over, walk
from docsynth.io.omissions import Omissions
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
EXPORT_RECORD = "export.json"
"""The file in which an export states what it holds."""
T = TypeVar("T")
_SPARE = 2  # files read for each page of a sample, as some may hold none


class NoPagesError(DocsynthError):
    """No file is in a format that we read."""


def read_labelled(
    path: str | Path,
    labels: Mapping[str, str] | Renaming | None = None,
    *,
    most: int | None = None,
    purpose: Purpose = "show",
    omissions: Omissions | None = None,
) -> Sequence[LabelledPage]:
    """Reads the pages of an annotation file, or of all such files in a folder and below it.

    Args:
        path: A file or folder of COCO, PAGE, ALTO, ICDAR or docsynth's JSON.
        labels: Maps the files' names to ours. Whoever shares a `Renaming` among calls checks it afterwards.
        most: Gives only so many pages, at even steps, and leaves a folder's other files unread.
        purpose: With `truth`, a model's results are passed over if they lie among other labels.
        omissions: Is told of what is left out or simplified. Without it, a damaged file is an error.
    """
    rename = labels if isinstance(labels, Renaming) else Renaming(labels or {})
    path = Path(path).expanduser()
    left_out = Omissions()
    with collector_paused():
        if path.is_dir():
            pages = for_purpose(_read_folder(path, rename, most, left_out), purpose, left_out)
        else:
            pages = _read(existing_file(path), Results(), rename)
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
    return _spread(pages, most)


def _read_folder(
    folder: Path, rename: Renaming, most: int | None, omissions: Omissions
) -> list[LabelledPage]:
    results = Results()
    files, images = _list(folder, results, omissions)
    chosen = _spread(files, most and _SPARE * most)
    unread = Omissions()
    pages = _read_files(folder, chosen, results, rename, unread)
    if most and len(pages) < most and len(chosen) < len(files):
        chosen, unread = files, Omissions()
        pages = _read_files(folder, files, results, rename, unread)
    omissions.add(unread)
    if len(chosen) == len(files):
        labelled = {stem for page in pages for stem in (page.image_stem, Path(page.name).name)}
        labelled |= {file.stem for file in files}
        omissions.count("images without labels passed over", sum(stem not in labelled for stem in images))
    return pages


def _list(folder: Path, results: Results, omissions: Omissions) -> tuple[list[Path], list[str]]:
    """The files that may hold labels, and the stems of the images."""
    suffixes = {format.suffix for format in WRITERS.values() if format.read}
    index = folder / coco.FILE
    # An export has a copy of its labels for each split.
    has_index = index.is_file() and not results.find(index)
    files, images = [], []
    for file in walk(folder, omissions):
        if is_by_product(file):
            continue
        if file.suffix.lower() in IMAGE_SUFFIXES:
            images.append(file.stem)
        elif file.suffix.lower() not in suffixes:
            pass_over(file, omissions)
        elif has_index and file not in (index, folder / EXPORT_RECORD) and not results.find(file):
            omissions.count(f"label files passed over for the {coco.FILE} beside them")
        elif _is_copy(file, folder):
            omissions.count("ALTO copies of PAGE files passed over")
        else:
            files.append(file)
    return files, images


def _read_files(
    folder: Path, files: list[Path], results: Results, rename: Renaming, omissions: Omissions
) -> list[LabelledPage]:
    pages = []
    for file in files:
        with omissions.skipping():
            found = _read(file, results, rename, file.parent.relative_to(folder))
            if not found and file.name != EXPORT_RECORD:
                pass_over(file, omissions)
            pages += found
    return pages


def _read(file: Path, results: Results, rename: Renaming, below: Path = Path()) -> list[LabelledPage]:
    """Gives nothing for a file of another kind, such as the METS file that lies among PAGE files."""
    for format in WRITERS.values():
        if format.read and file.suffix.lower() == format.suffix and (pages := format.read(file, rename)):
            prefix = format.prefixes[1]
            predicted = bool(results.find(file) or (prefix and file.name.startswith(prefix)))
            return [
                replace(
                    page,
                    name=(below / page.name).as_posix(),
                    labels=rename.settled(page.labels),
                    predicted=predicted,
                )
                for page in pages
            ]
    return []


def _spread(items: list[T], most: int | None) -> list[T]:
    if most is None or most >= len(items):
        return items
    return [items[number * len(items) // most] for number in range(most)]


def _is_copy(file: Path, folder: Path) -> bool:
    """Transkribus exports each page twice, in `page/` and in `alto/`."""
    return (
        file.parent != folder
        and file.parent.name == "alto"
        and (file.parents[1] / "page" / file.name).is_file()
    )
