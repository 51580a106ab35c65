"""Results of OCR that are bare text, as pages that can be paired with the true ones."""

from pathlib import Path

from docsynth.files import user_path
from docsynth.formats import LabelledPage
from docsynth.io.listing import find_files
from docsynth.page import Page
from docsynth.page_set import PageSet


class TextFiles(PageSet):
    """The `.txt` files below a folder, as pages without shapes."""

    def __init__(self, path: str | Path) -> None:
        self.path = path
        self.dataset = None
        top = user_path(path)
        files = find_files([top], [".txt"]) if top.is_dir() or top.suffix == ".txt" else []
        folder = top if top.is_dir() else top.parent
        names = (file.relative_to(folder).with_suffix("").as_posix() for file in files)
        self.pages = self.real = [
            LabelledPage(name, Page(1, 1), file, sized=False) for name, file in zip(names, files, strict=True)
        ]
