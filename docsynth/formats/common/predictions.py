"""Keeping a model's results apart from the ground truth that they lie among."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from docsynth.errors import DocsynthError
from docsynth.formats.common.labelled import LabelledPage
from docsynth.io.ledger import Ledgers
from docsynth.io.omissions import Omissions

Purpose = Literal["show", "truth", "all"]
"""Beside other labels, `truth` takes no prediction, and `show` takes those of images that have no others."""


def for_purpose(
    pages: list[LabelledPage], purpose: Purpose, ledgers: Ledgers, omissions: Omissions
) -> list[LabelledPage]:
    """The pages that serve this purpose. Those left out are counted."""
    labelled = [page for page in pages if not page.predicted]
    kept = pages
    if purpose == "truth":
        kept = labelled or pages
        _refuse_rivals(kept, ledgers)
    elif purpose == "show" and 0 < len(labelled) < len(pages):
        scans = {_scan_of(page, ledgers) for page in labelled}
        kept = [page for page in pages if not (page.predicted and _scan_of(page, ledgers) in scans)]
    if len(kept) < len(pages):
        omissions.count("uncorrected predictions passed over", len(pages) - len(kept))
    return kept


def refuse_unread_truth(
    pages: list[LabelledPage], unread: Iterable[Path], damaged: list[str], ledgers: Ledgers
) -> None:
    """Refuses to let predictions stand in for ground truth that is there but could not be read."""
    if not pages or not all(page.predicted for page in pages):
        return
    stems = {Path(page.name).name for page in pages}
    namesakes = (file for file in sorted(unread) if file.stem in stems and file.suffix.lower() != ".pdf")
    reasons = [*damaged, *(f"docsynth cannot read {file}" for file in namesakes if not ledgers.find(file))]
    if reasons:
        raise DocsynthError(f"only a model's own results could be read, and no ground truth: {reasons[0]}")


def _refuse_rivals(pages: list[LabelledPage], ledgers: Ledgers) -> None:
    """Where two files label one image, one is often a prediction, and nothing tells which."""
    by_stem = defaultdict(list)
    for page in pages:
        by_stem[page.image_stem].append(page)
    for alike in (alike for alike in by_stem.values() if len(alike) > 1):
        by_scan: dict[tuple[Path, int], LabelledPage] = {}
        for page in alike:
            scan = _scan_of(page, ledgers)
            first = by_scan.setdefault(scan, page)
            if first.file != page.file:
                raise DocsynthError(
                    f"{first.file} and {page.file} both label {scan[0].name}; "
                    "keep only the ground truth there, or name its own file or folder"
                )


def _scan_of(page: LabelledPage, ledgers: Ledgers) -> tuple[Path, int]:
    """The file and the number of the page that it labels, though it names docsynth's copy of that."""
    image = page.image_path or page.file.parent / page.name
    copy = ledgers.find(image)
    if copy and copy.document:
        return Path(copy.document).resolve(), copy.version.number
    return image.resolve(), 0
