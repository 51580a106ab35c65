"""A page's pixels."""

import math

import numpy as np
import pypdfium2
from pypdfium2 import raw

from docsynth.geometry import Pixels


def reduced(size: tuple[int, int], area: float) -> tuple[int, int]:
    """The size, or a smaller one of about this area."""
    width, height = size
    scale = min(1, math.sqrt(area / (width * height)))
    return math.ceil(scale * width), math.ceil(scale * height)


def rendered(page: pypdfium2.PdfPage, columns: int, rows: int) -> Pixels:
    """Renders into memory that numpy owns, so that nothing is left for pdfium to free outside the lock."""
    pixels = np.full((rows, columns, 3), 255, np.uint8)
    bitmap = raw.FPDFBitmap_CreateEx(columns, rows, raw.FPDFBitmap_BGR, pixels.ctypes.data, 3 * columns)
    flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, columns, rows, 0, flags)
    if page.formenv:
        raw.FPDF_RemoveFormFieldHighlight(page.formenv)
        raw.FPDF_FFLDraw(page.formenv, bitmap, page, 0, 0, columns, rows, 0, flags)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels
