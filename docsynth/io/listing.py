"""Listing folders in the order in which people number their files."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from docsynth.errors import DocsynthError, trying
from docsynth.io.omissions import Omissions

OVERLAY = ".overlay.jpg"
_MASK = re.compile(r"(\d{9})\..+\.png")
_LITTER = {"thumbs.db", "desktop.ini", "__macosx"}  # what file managers leave, besides hidden files
_DIGITS = re.compile(r"([0-9]+)")
_UNWRITABLE = re.compile(r"[\x00-\x1f\\\udc80-\udcff]")  # the last stand for bytes that are not UTF-8


def walk(folder: Path, omissions: Omissions) -> Iterator[Path]:
    """Yields every visible file below a folder, with `page2` before `page10`. Links are followed."""
    return _walk(folder, [folder.resolve()], omissions)


def _walk(folder: Path, roots: list[Path], omissions: Omissions) -> Iterator[Path]:
    """`roots` are the real folders that are being listed. A link to one would give its files twice."""
    entries = []
    with omissions.skipping(), trying(f"list {folder}"), os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: natural_key(entry.name))
    for entry in entries:
        if entry.name.startswith(".") or entry.name.lower() in _LITTER:
            continue
        path = folder / entry.name
        if entry.is_symlink() and not os.path.exists(path):  # noqa: PTH110, as Path's raises if it may not look
            omissions.skip(f"{path} is a link that leads nowhere")
        elif entry.is_file():
            yield path
        elif not entry.is_dir():
            omissions.count("pipes and devices passed over")
        elif not entry.is_symlink():
            yield from _walk(path, roots, omissions)
        elif any(_is_nested(path.resolve(), root) for root in roots):
            omissions.count("links back to a listed folder passed over")
        else:
            roots.append(path.resolve())
            yield from _walk(path, roots, omissions)


def _is_nested(first: Path, second: Path) -> bool:
    return first.is_relative_to(second) or second.is_relative_to(first)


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
        return file.with_name(f"{mask[1]}.json").is_file()
    return file.name.endswith(OVERLAY)


def as_text(name: str) -> str:
    """A file's name as any format can state it: a byte that is not UTF-8 becomes `%E9`, as in a URL."""
    return _UNWRITABLE.sub(lambda found: f"%{ord(found[0]) & 0xFF:02X}", name)
