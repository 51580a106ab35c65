"""Keeping a model's results apart from the ground truth that they lie among."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

from docsynth.errors import DocsynthError
from docsynth.formats.common.labelled import LabelledPage
from docsynth.io.omissions import Omissions

Purpose = Literal["show", "truth", "all"]
"""Beside other labels, `truth` takes no prediction, and `show` takes those of images that have no others."""


def for_purpose(pages: list[LabelledPage], purpose: Purpose, omissions: Omissions) -> list[LabelledPage]:
    """The pages that serve this purpose. Those left out are counted."""
    labelled = [page for page in pages if not page.predicted]
    kept = pages
    if purpose == "truth":
        kept = labelled or pages
        _refuse_rivals(kept)
    elif purpose == "show" and len(labelled) < len(pages):
        images = {_image_of(page) for page in labelled}
        kept = [page for page in pages if not (images and page.predicted and _image_of(page) in images)]
    if len(kept) < len(pages):
        omissions.count("uncorrected predictions passed over", len(pages) - len(kept))
    return kept


def _refuse_rivals(pages: list[LabelledPage]) -> None:
    """Where two files label one image, one is often a prediction, and nothing tells which."""
    by_stem = defaultdict(list)
    for page in pages:
        by_stem[page.image_stem].append(page)
    for alike in (alike for alike in by_stem.values() if len(alike) > 1):
        by_image: dict[Path, LabelledPage] = {}
        for page in alike:
            first = by_image.setdefault(_image_of(page), page)
            if first.file != page.file:
                raise DocsynthError(
                    f"{first.file} and {page.file} both label {_image_of(page).name}; "
                    "keep only the ground truth there, or name its own file or folder"
                )


def _image_of(page: LabelledPage) -> Path:
    return (page.image_path or page.file.parent / page.name).resolve()
