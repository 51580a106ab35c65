"""A deck as Markdown: each slide's title, lists, paragraphs, tables, code and figures. It is only written."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import BinaryIO

from docsynth.formats.common.format import Entry, Format, Illustrated, ImageOf, Options
from docsynth.formats.outline.assembling import is_textless, outline_of
from docsynth.formats.outline.paragraphs import items_of
from docsynth.formats.outline.slides import UNREAD, Item, Slide
from docsynth.formats.outline.writing import markdown
from docsynth.page import Page

__all__ = ["UNREAD", "Item", "Slide", "figure_folder", "is_textless", "items_of", "markdown", "outline_of"]


def figure_folder(stem: str) -> str:
    """The folder, beside a deck's outline, that holds its figures."""
    return f"{stem}-figures"


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    file.write(markdown(outline_of(page for _, page in entries)).encode())


def illustrate(name: str, pages: list[Page], image_of: ImageOf | None) -> Illustrated:
    path = PurePosixPath(name)
    slides = outline_of(pages, image_of, figure_folder(path.stem))
    figures = [item for slide in slides for item in slide.figures]
    counts = {
        f"lines that could not be read, marked {UNREAD}": sum(slide.unread for slide in slides),
        "repeated headers, footers, numbers and logos left out": sum(slide.repeats for slide in slides),
        "figures named without an image": sum(not figure.file for figure in figures),
    }
    images = {str(path.parent / figure.file): figure.image for figure in figures if figure.file}
    return Illustrated(markdown(slides).encode(), images, +Counter(counts))


FORMAT = Format(".md", None, dump, per_document=True, holds="text", illustrate=illustrate)
