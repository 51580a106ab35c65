"""OCR: a segmenter finds the lines, and Tesseract reads them one by one.

page = Reader("Fraktur").read("scan.jpg")
"""

from docsynth_models.ocr.batch import read_files
from docsynth_models.ocr.reader import Reader

__all__ = ["Reader", "read_files"]
