"""The pages of a PDF: their pixels and their text layer. Every call of pdfium is in this package."""

import logging
import math
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from docsynth.errors import DocsynthError, trying
from docsynth.geometry import Pixels
from docsynth.io.pdf.rendering import reduced, rendered
from docsynth.io.pdf.visibility import visible_words
from docsynth.io.pdf.words import BULLET_SIGNS, UNKNOWN, PdfWord
from docsynth.limits import MAX_PDF_PIXELS

__all__ = ["BULLET_SIGNS", "UNKNOWN", "PdfWord", "count_pages", "read_page"]

_DPI = 300
_POINTS_PER_INCH = 72
_PDFIUM = Lock()  # no two threads may be in pdfium at once, not even for different documents


class RenderedPage(NamedTuple):
    pixels: Pixels
    size: tuple[int, int]
    """What coordinates refer to."""
    words: list[PdfWord]
    """Those that can be seen."""


def count_pages(path: Path) -> int:
    with _opened(path) as document:
        return len(document)


def read_page(path: Path, number: int, area: float, words: bool) -> RenderedPage:
    """Renders a page with no more pixels than `area`. Parsing is slow, so `words` are read on this visit."""
    with _opened(path) as document:
        document.init_forms()  # or the fields of a form would be blank
        page = document[number - 1]
        size = _size(page, _user_units(path, path.stat().st_mtime_ns).get(number, 1))
        pixels = rendered(page, *reduced(size, area))
        return RenderedPage(pixels, size, visible_words(page, size, pixels) if words else [])


@contextmanager
def _opened(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    """Opens a PDF under the lock. It closes the pages too, which the collector would do outside it."""
    with trying(f"read {path}"):
        path.open("rb").close()  # pdfium does not say why a file cannot be opened
    with _PDFIUM:
        # Given a path, pypdfium2 refuses a PDF without pages with the error of some earlier file.
        if not (handle := raw.FPDF_LoadDocument(os.fsencode(path) + b"\0", None)):
            locked = raw.FPDF_GetLastError() == raw.FPDF_ERR_PASSWORD
            cause = "needs a password; save a copy without one" if locked else "is damaged, or is no PDF"
            raise DocsynthError(f"{path} {cause}")
        try:
            with closing(pypdfium2.PdfDocument(handle)) as document:
                if not len(document):
                    raise DocsynthError(f"{path} has no pages")
                yield document
        except pypdfium2.PdfiumError:
            raise DocsynthError(f"{path} is damaged") from None


@lru_cache(maxsize=8)
def _user_units(path: Path, modified: int) -> dict[int, float]:
    """The points in a unit of each page, by its number. pdfium ignores them, and cannot tell them."""
    import pypdf  # slow to import

    log = logging.getLogger("pypdf")
    units = {}
    level = log.level
    log.setLevel(logging.CRITICAL)  # it remarks on faults that pdfium has coped with
    with suppress(Exception), path.open("rb") as file:  # a file that only pdfium can parse has the usual unit
        units = {number: float(page.user_unit) for number, page in enumerate(pypdf.PdfReader(file).pages, 1)}
    log.setLevel(level)
    return {number: unit for number, unit in units.items() if unit > 0}


def _size(page: pypdfium2.PdfPage, unit: float) -> tuple[int, int]:
    width, height = (side * unit for side in page.get_size())
    scale = min(_DPI / _POINTS_PER_INCH, math.sqrt(MAX_PDF_PIXELS / max(width * height, 1)))
    return max(1, round(width * scale)), max(1, round(height * scale))
