"""Scans whose lines someone has drawn or corrected, in a PAGE or ALTO file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from docsynth.errors import DocsynthError
from docsynth.files import is_url, user_path
from docsynth.formats import FORMATS, LabelledPage, Renaming
from docsynth.formats.common.reading import LabelReader
from docsynth.inputs.finding import Videos, find_pages
from docsynth.io.documents import DOCUMENT_SUFFIXES, ImageFile, name_of, only_page
from docsynth.io.listing import existing_file, walk
from docsynth.io.omissions import Omissions
from docsynth.io.output import TRANSCRIPTION, OutputFolder
from docsynth.io.pages import PageRef
from docsynth.page import Page

_SUFFIX = ".xml"


@dataclass(frozen=True)
class CorrectedScan(ImageFile):
    """An image, with the file that has its lines."""

    labels: Path = Path()

    @property
    def lines(self) -> Page:
        """In the image's coordinates."""
        return _read(self.labels)[0].page


def find_scans(
    inputs: list[str | Path], omissions: Omissions, out: OutputFolder, in_folders: bool, videos: Videos | None
) -> Iterator[PageRef]:
    """The pages of the inputs. An image has the lines of a label file that is named, or is `in_folders`."""
    corrected: dict[Path, CorrectedScan] = {}
    used: set[Path] = set()
    others = []
    for place in inputs:
        files = _label_files(place, out) if in_folders else []
        is_named = not is_url(place) and Path(place).suffix.lower() == _SUFFIX
        for file, folder in [(existing_file(user_path(place)), "")] if is_named else files:
            with omissions.skipping():
                if image := _image_of(file, is_named):
                    used |= {file.absolute(), image}  # a damaged image is named once
                    scan = _scan_of(image, folder, file)
                    used.remove(image)
                    corrected.setdefault(image.resolve(), scan)
        if not is_named and (not files or _has_documents(user_path(place))):
            others.append(place)
    omissions.count("pages read along the lines of their PAGE or ALTO files", len(corrected))
    for page in find_pages(others, omissions, out=out, used=used, videos=videos):
        if isinstance(page, ImageFile) and page.path.resolve() in corrected:
            yield replace(corrected.pop(page.path.resolve()), name=page.name)
        else:
            yield page
    yield from corrected.values()  # their images lie elsewhere


def _has_documents(folder: Path) -> bool:
    return any(file.suffix.lower() in DOCUMENT_SUFFIXES for file in walk(folder, Omissions()))


def _label_files(place: str | Path, out: OutputFolder) -> list[tuple[Path, str]]:
    """The XML files below a folder, each with the folders in between. People's come before a model's."""
    if is_url(place) or not (top := user_path(place)).is_dir():
        return []
    files = [
        file
        for file in walk(top, Omissions())
        if file.suffix.lower() == _SUFFIX and not _is_result(file, out)
    ]
    # Transkribus exports each page twice, and its PAGE says more.
    files.sort(key=lambda file: (out.ledgers.find(file) is not None, file.parent.name == "alto"))
    return [(file, file.parent.relative_to(top).as_posix()) for file in files]


def _is_result(file: Path, out: OutputFolder) -> bool:
    """Whether the output folder has it as an earlier reading, or as lines that nobody has corrected."""
    real = file.parent.resolve() / file.name
    if not real.is_relative_to(out.ledger.folder):
        return False
    name = real.relative_to(out.ledger.folder).as_posix()
    latest = out.ledger.latest(name)
    return bool(latest and (latest.method.product == TRANSCRIPTION or out.ledger.version_of(name)))


def _image_of(file: Path, is_named: bool) -> Path | None:
    """The image that a file has the lines of. A file without lines is an error only if it is named."""
    pages = _read(file)
    if len(pages) > 1:
        raise DocsynthError(f"{file} has {len(pages)} pages; docsynth-ocr takes a file for each")
    if not (pages and pages[0].labels.lines):
        if is_named:
            raise DocsynthError(f"{file} is no PAGE or ALTO file with lines; give its image instead")
        return None
    [page] = pages
    if page.image_path is None:
        raise page.no_image()
    return page.image_path


def _scan_of(image: Path, folder: str, labels: Path) -> CorrectedScan:
    page = only_page(image, "docsynth-ocr --model historical")
    return CorrectedScan(
        name_of(image, folder), page.path, page.given, frame=page.frame, labels=labels.absolute()
    )


def _read(file: Path) -> list[LabelledPage]:
    return LabelReader([FORMATS["page"], FORMATS["alto"]], Renaming({})).file(file)
