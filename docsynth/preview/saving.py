"""Saving a picture or a gallery. Each carries a mark, and a file without one is never replaced."""

import struct
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from docsynth.errors import DocsynthError, trying
from docsynth.files import atomic_write
from docsynth.geometry import Pixels
from docsynth.io.encoding import encode_png

_MARKS = {".png": b"tEXtSoftware\0docsynth", ".html": b"<title>docsynth preview</title>"}
_MARKED_WITHIN = 512  # bytes from the start
_PNG_HEADER = 33  # bytes of the signature and the IHDR chunk, which must come first


def check_place(out: str | Path, suffixes: Collection[str] = (".png",)) -> Path:
    """The path, if saving there can lose nothing but an earlier picture of ours. Call it before the work."""
    path = Path(out).expanduser()
    if path.suffix.lower() not in suffixes:
        raise DocsynthError(f"{path}: the name must end in {' or '.join(suffixes)}")
    with trying(f"write {path}"):
        if blocking := [folder for folder in path.parents if folder.is_file()]:
            raise DocsynthError(f"cannot write {path}: {blocking[0]} is not a folder")
        if path.exists() and not _replaceable(path):
            raise DocsynthError(f"{path} exists, and is no preview that docsynth made; choose another name")
    return path


def save_picture(pixels: Pixels, out: str | Path) -> None:
    with saving(check_place(out)) as file:
        write_png(pixels, file)


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    with trying(f"write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            yield file


def write_png(pixels: Pixels, file: BinaryIO) -> None:
    png, mark = memoryview(encode_png(pixels)), _MARKS[".png"]
    chunk = struct.pack(">I", len(mark) - len(b"tEXt")) + mark + struct.pack(">I", zlib.crc32(mark))
    file.writelines([png[:_PNG_HEADER], chunk, png[_PNG_HEADER:]])


def _replaceable(path: Path) -> bool:
    """Ours or empty, as a temporary file is."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(_MARKED_WITHIN)
    return not start or _MARKS[path.suffix.lower()] in start
