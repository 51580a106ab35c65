"""What is refused before an export starts."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from docsynth.errors import DocsynthError, unknown
from docsynth.export.batches import LINES, NUMBERED, real_stem
from docsynth.formats import WRITERS, LabelledPage
from docsynth.limits import MAX_LINE_HEIGHT, MIN_LINE_HEIGHT

_HEIGHTS = range(MIN_LINE_HEIGHT, MAX_LINE_HEIGHT + 1)
_FOR = {
    "level": (*NUMBERED, "icdar"),
    "classes": NUMBERED,
    "task": ("yolo",),
    "dialect": ("page", "alto"),
    "height": (LINES,),
    "no-images": tuple(WRITERS),
}


def check_options(to: str, options: dict[str, object]) -> None:
    """Options that were not given are None."""
    if to not in (*WRITERS, LINES):
        raise unknown("format", to, (*WRITERS, LINES))
    for name, value in options.items():
        if value is not None and to not in _FOR[name]:
            raise DocsynthError(f"--{name} is for {', '.join(_FOR[name])}, not for {to}")
    if options["height"] not in (None, *_HEIGHTS):
        raise DocsynthError(
            f"--height is from {_HEIGHTS[0]} to {_HEIGHTS[-1]} pixels, not {options['height']}"
        )


def check_folder(folder: Path) -> None:
    if blocker := next((path for path in (folder, *folder.parents) if path.is_file()), None):
        raise DocsynthError(f"cannot write in {folder}: {blocker} is not a folder")
    if folder.is_dir() and (held := next((p for p in folder.iterdir() if p.name[0] != "."), None)):
        raise DocsynthError(f"{folder} already holds {held.name}; export to a new or empty folder")


def check_real(pages: Sequence[LabelledPage], to: str, images: bool) -> None:
    """Two pages may not share a name, even if only where case is ignored."""
    stems: dict[str, LabelledPage] = {}
    for item in pages:
        stem = real_stem(item, to)
        if "\0" in stem or not PurePosixPath(stem).name or (to, stem.casefold()) == ("json", "export"):
            raise DocsynthError(f"{item.file}: no file can be written for the name {item.name!r}")
        if (first := stems.setdefault(stem.casefold(), item)) is not item:
            raise DocsynthError(f"pages of {first.file} and {item.file} would both be written as {stem}")
        needed = to == LINES or (to == "yolo" and images) or (not item.sized and to != "icdar")
        if needed and item.image_path is None:
            raise item.no_image()
