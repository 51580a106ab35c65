"""Listing folders in the order in which people number their files."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from docsynth.errors import DocsynthError, trying
from docsynth.io.omissions import Omissions

OVERLAY = ".overlay.jpg"
_MASK = re.compile(r"(\d{9})\..+\.png")
_GENERATED = re.compile(rb'"decision":\s*"[^"]')
_LITTER = {"thumbs.db", "desktop.ini", "__macosx"}  # what file managers leave, besides hidden files
_DIGITS = re.compile(r"([0-9]+)")
_UNWRITABLE = re.compile(r"[\x00-\x1f\\\udc80-\udcff]")  # the last stand for bytes that are not UTF-8


def walk(folder: Path, omissions: Omissions) -> Iterator[Path]:
    """Yields every visible file below a folder, with `page2` before `page10`. Links are followed."""
    top = folder.resolve()
    return _walk(folder, top, top, set(), omissions)


def _walk(folder: Path, real: Path, top: Path, listed: set[Path], omissions: Omissions) -> Iterator[Path]:
    """`real` is the folder without links, as are `top` and those `listed`, to which links may lead twice."""
    for entry in _visible_entries(folder, omissions):
        path = folder / entry.name
        if entry.is_file():
            yield path
            continue
        target = path.resolve() if entry.is_symlink() else real / entry.name
        if target in listed or (entry.is_symlink() and _leads_back(target, top, real)):
            omissions.count("links back to a listed folder passed over")
        else:
            listed.add(target)
            yield from _walk(path, target, top, listed, omissions)


def _leads_back(target: Path, top: Path, here: Path) -> bool:
    """Whether a link leads into the folder that is being listed, or up from it or from where it lies."""
    return target.is_relative_to(top) or top.is_relative_to(target) or here.is_relative_to(target)


def _visible_entries(folder: Path, omissions: Omissions) -> Iterator[os.DirEntry[str]]:
    """The files and folders in a folder, in order."""
    entries = []
    with omissions.skipping(), trying(f"list {folder}"), os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: natural_key(entry.name))
    for entry in entries:
        if entry.name.startswith(".") or entry.name.lower() in _LITTER:
            continue
        if entry.is_symlink() and not os.path.exists(entry):  # noqa: PTH110, as Path's raises if it may not look
            omissions.skip(f"{folder / entry.name} is a link that leads nowhere")
        elif entry.is_file() or entry.is_dir():
            yield entry
        else:
            omissions.count("pipes and devices passed over")


def natural_key(name: str) -> tuple[list[int | str], str]:
    """Sorts the numbers in a name by their value."""
    parts = _DIGITS.split(name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name


def find_files(
    paths: Iterable[Path], suffixes: Collection[str], skipped: list[str] | None = None
) -> list[Path]:
    """The named files, and those of these types below the named folders. Bad links add to `skipped`."""
    omissions = Omissions(skipped=[] if skipped is None else skipped)
    found = []
    for path in paths:
        if path.is_dir():
            found += [file for file in walk(path, omissions) if file.suffix.lower() in suffixes]
        else:
            found.append(existing_file(path))
    return found


def existing_file(path: Path) -> Path:
    if not path.is_file():
        raise DocsynthError(f"no such file or folder: {path}")
    return path


def pass_over(file: Path, omissions: Omissions) -> None:
    """Counts a file that holds no pages, by its type."""
    kind = f"{as_text(file.suffix.lower())} files" if file.suffix else "files without a suffix"
    omissions.count(f"{kind} passed over")


def is_by_product(file: Path) -> bool:
    """Whether it is an overlay or a sample's mask, which lie among pages but are none."""
    mask = _MASK.fullmatch(file.name)
    if mask:
        annotation = file.with_name(f"{mask[1]}.json")
        return annotation.is_file() and _GENERATED.search(annotation.read_bytes()) is not None
    return file.name.endswith(OVERLAY)


def as_text(name: str) -> str:
    """A file's name as any format can state it: a byte that is not UTF-8 becomes `%E9`, as in a URL."""
    return _UNWRITABLE.sub(lambda found: f"%{ord(found[0]) & 0xFF:02X}", name)
