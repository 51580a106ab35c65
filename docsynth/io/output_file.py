"""Saving a picture or a gallery by itself. Each carries a mark, and a file without one is never replaced."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from docsynth.errors import DocsynthError, trying
from docsynth.files import atomic_write, user_path
from docsynth.geometry import Pixels
from docsynth.io.ledger import UNSTATED, Ledger
from docsynth.io.locking import check_parents

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")
_COMMENT = b"docsynth preview"
_MARKS = {
    ".png": b"tEXtSoftware\0docsynth",
    ".jpg": _COMMENT,
    ".jpeg": _COMMENT,
    ".html": b"<title>docsynth preview</title>",
}
_MARKED_WITHIN = 512  # bytes from the start
_QUALITY = 90


def check_place(out: str | Path, suffixes: Collection[str] = (".png",)) -> Path:
    """Refuses a path where saving could lose anything but an earlier picture of ours. Call it first."""
    path = user_path(out)
    if path.suffix.lower() not in suffixes:
        raise DocsynthError(f"{path}: the name must end in {' or '.join(suffixes)}")
    with trying(f"write {path}"):
        check_parents(path, path)
        if path.exists() and not _is_replaceable(path):
            raise DocsynthError(f"{path} exists, and is no preview that docsynth made; choose another name")
    return path


def save_picture(pixels: Pixels, out: str | Path) -> None:
    """Saves RGB pixels as a marked PNG or JPEG."""
    path = check_place(out, PICTURE_SUFFIXES)
    with saving(path) as file:
        if path.suffix.lower() == ".png":
            write_png(pixels, file)
        else:
            Image.fromarray(pixels).save(file, "JPEG", quality=_QUALITY, comment=_COMMENT)


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """Opens a path that `check_place` has passed."""
    with trying(f"write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            yield file


def write_png(pixels: Pixels, file: BinaryIO) -> None:
    mark = PngInfo()
    mark.add_text("Software", "docsynth")
    Image.fromarray(pixels).save(file, "PNG", pnginfo=mark, compress_level=1)


def _is_replaceable(path: Path) -> bool:
    """Whether it is ours, or empty as a temporary file is."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(_MARKED_WITHIN)
    if not start or _MARKS[path.suffix.lower()] in start:
        return True
    # A ledger of format 2 lists such pictures. It lists copies of scans too, but those have results.
    alone = not any(other.stem == path.stem for other in path.parent.iterdir() if other != path)
    return alone and Ledger(path.parent).version_of(path.name) is UNSTATED
