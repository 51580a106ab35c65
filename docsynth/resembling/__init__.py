"""A profile whose pages resemble a user's scans, with paper taken from those scans."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import get_args

from docsynth.backgrounds import paper_of
from docsynth.errors import DocsynthError, trying, unknown
from docsynth.files import read_text, user_path, write_whole
from docsynth.formats import NoPagesError
from docsynth.io.locking import locked
from docsynth.io.omissions import Omissions, warn
from docsynth.io.pages import LabelledRef
from docsynth.labels import BULLET, TITLE
from docsynth.page import Page
from docsynth.page_set import PageSet
from docsynth.parallel import Threads, count_cores, map_pages
from docsynth.resembling.measuring import LEAST_LINES, Sheet, Text, measure_sheet, measure_text
from docsynth.resembling.settings import Kind, profile_text

PROFILE = "profile.toml"
PAPER = "paper"
_MOST_SCANS = 50


def resemble(
    pages: str | Path,
    out: str | Path,
    *,
    kind: Kind | None = None,
    progress: bool = False,
    omissions: Omissions | None = None,
) -> Path:
    """Writes `out/profile.toml` and its paper, and returns the profile's path.

    Args:
        pages: Scans with their lines: your own labels, or what a segmenter found.
        out: A folder that holds no other profile or paper.
        kind: `historical` or `manuscript`. By default the latter, if most lines are handwritten.
        progress: Whether to show a bar on a terminal.
        omissions: Is told of what is left out. By default a page that cannot be read gives a warning.
    """
    omissions = omissions or Omissions(on_skip=warn)
    if kind not in (None, *get_args(Kind)):
        raise unknown("kind", str(kind), get_args(Kind))
    folder = user_path(out)
    with locked(folder), Threads(count_cores(None)) as pool:
        scans = _open_scans(pages, omissions)
        measured = [
            result for _, result in map_pages(pool, _measure, scans, len(scans), omissions, progress=progress)
        ]
        sheets = [sheet for sheet, _, _ in measured]
        texts = [text for _, text, _ in measured if text]
        papers = {f"{number:02d}.jpg": paper for number, (_, _, paper) in enumerate(measured, 1) if paper}
        if not texts:
            raise DocsynthError(f"no page of {pages} has {LEAST_LINES} lines of text, one below the other")
        by_hand = sum(text.handwritten for text in texts) > len(texts) / 2
        kind = kind or ("manuscript" if by_hand else "historical")
        return _write(folder, profile_text(kind, sheets, texts, PAPER if papers else None), papers)


def _open_scans(path: str | Path, omissions: Omissions) -> Sequence[LabelledRef]:
    try:
        pages = PageSet(path, most=_MOST_SCANS, omissions=omissions)
    except NoPagesError as error:
        raise DocsynthError(f"{error}. For bare scans, give what docsynth-segment finds in them") from None
    scans = pages.pages[:_MOST_SCANS]
    if _are_slides([scan.labels for scan in scans]):
        raise DocsynthError(
            f"{path} holds slides, and resemble measures print; start from the profile slides"
        )
    pages.check_any_image()
    return scans


def _are_slides(pages: list[Page]) -> bool:
    """Whether most are wider than high, and have lines that are labelled as only a slide's are."""
    slides = [
        page
        for page in pages
        if page.width > page.height and any(line.label in (TITLE, BULLET) for line in page.lines)
    ]
    return len(slides) > len(pages) / 2


def _measure(scan: LabelledRef) -> tuple[Sheet, Text | None, bytes]:
    image = scan.image
    sheet, box = measure_sheet(image)
    text = measure_text(scan.page, box)
    with suppress(DocsynthError):
        return sheet, text, paper_of(image)
    return sheet, text, b""  # a bitonal scan has no paper to give


def _write(folder: Path, text: str, papers: dict[str, bytes]) -> Path:
    """Writes the profile last, so that a folder that has it is whole."""
    profile = folder / PROFILE
    paper = folder / PAPER
    with trying(f"write in {folder}"):
        changed = profile.exists() and read_text(profile) != text
        if changed or any(path.read_bytes() != papers.get(path.name) for path in paper.glob("[!.]*")):
            raise DocsynthError(f"{folder} holds another profile or other paper; choose another folder")
        for name, data in papers.items():
            paper.mkdir(exist_ok=True)
            write_whole(paper / name, data)
        write_whole(profile, text.encode())
    return profile
