"""Blank paper from a user's scans, for `--backgrounds`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from docsynth.backgrounds.inpaint import blank_paper
from docsynth.errors import DocsynthError
from docsynth.files import user_path
from docsynth.geometry import Pixels
from docsynth.inputs.finding import Inputs, as_list, find_pages
from docsynth.io.documents import ImageFile
from docsynth.io.encoding import encode_jpeg
from docsynth.io.images import read_pixels
from docsynth.io.ledger import Method
from docsynth.io.omissions import Omissions
from docsynth.io.output import Names, OutputFolder, output_folder
from docsynth.io.pages import PageRef
from docsynth.limits import MAX_PAPER_SIDE
from docsynth.parallel import Processes, count_cores, map_pages
from docsynth.render.paint import blend, resize

_QUALITY = 95
_METHOD = Method("background")


@dataclass
class Extracted(Omissions):
    """What became of the scans. `skipped` says why each unreadable or unsuitable one gave no background."""

    written: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    """Files that were there already, and were left as they are."""
    unsuitable: int = 0
    """How many of the skipped scans could be read, but have no paper to give."""


def extract_backgrounds(
    scans: Inputs,
    out: str | Path,
    workers: int | None = None,
    progress: bool = False,
    on_skip: Callable[[str], None] | None = None,
) -> Extracted:
    """Writes the paper of each scan, without its ink and its border, as `out/STEM.jpg`.

    Args:
        scans: Images, PDFs and folders, whose subfolders `out` mirrors.
        out: A folder of its own. A page of a TIFF or a PDF is `STEM-0001.jpg`.
        workers: How many processes; by default one for each core.
        progress: Whether to show a bar on a terminal.
        on_skip: Is told at once why a scan is skipped.
    """
    sources = as_list(scans)
    cores = count_cores(workers)
    out = user_path(out)
    for source in (user_path(source) for source in sources):
        if out.resolve() == (source.parent if source.is_file() else source).resolve():
            raise DocsynthError(f"{out} holds the scans; give the backgrounds a folder of their own")
    done = Extracted(on_skip=on_skip)
    with output_folder(out, done) as folder:
        waiting = _plan(sources, folder, done)
        with Processes(max(1, min(cores, len(waiting)))) as pool:
            for page, paper in map_pages(pool, _extract, waiting, len(waiting), done, progress=progress):
                if isinstance(paper, str):
                    done.skip(f"{page} {paper}")
                    done.unsuitable += 1
                else:
                    folder.write(_file_for(page), paper, page.origin, _METHOD)
                    done.written.append(out / _file_for(page))
    if not done.written and not done.kept:
        why = f" ({'; '.join(done.skipped[:3])})" if done.skipped else ""
        where = sources[0] if len(sources) == 1 else f"the {len(sources)} inputs"
        raise DocsynthError(f"no usable scan in {where}{why}")
    return done


def _plan(sources: list[str | Path], folder: OutputFolder, done: Extracted) -> list[PageRef]:
    """The pages that have no current background. Stale backgrounds are removed."""
    waiting = []
    names = Names()
    out = folder.ledger.folder
    lies_among_the_scans = any(user_path(source).resolve() in out.parents for source in sources)
    for page in find_pages(sources, done, out=folder):
        if lies_among_the_scans and page.image_path and out in page.image_path.resolve().parents:
            continue
        name = _file_for(page)
        names.add(name, page)
        folder.meet(page.origin)
        is_foreign = (folder.path / name).exists() and folder.ledger.latest(name) is None
        if is_foreign or folder.is_done(name, page.origin, _METHOD):
            done.kept.append(folder.path / name)
        else:
            folder.check(name, page.origin, _METHOD)
            waiting.append(page)
    folder.remove(folder.stale())
    return waiting


def _file_for(page: PageRef) -> str:
    return f"{page.name}.jpg"


def _extract(page: PageRef) -> bytes | str:
    """The page's paper, or why it has none to give."""
    area = MAX_PAPER_SIDE**2
    pixels = (
        read_pixels(page.path, page.frame, area, page)
        if isinstance(page, ImageFile)
        else page.scan(area).pixels
    )
    try:
        return paper_of(pixels)
    except DocsynthError as error:
        return str(error)


def paper_of(scan: Pixels) -> bytes:
    """A JPEG of the blank sheet of an RGB or RGBA scan. An error's message goes after the scan's name."""
    if (shrink := MAX_PAPER_SIDE / max(scan.shape)) < 1:
        scan = resize(scan, max(1, round(scan.shape[1] * shrink)), max(1, round(scan.shape[0] * shrink)))
    if scan.shape[2] == 4:  # what is transparent is no paper, like a border
        clear = scan
        scan = np.zeros((*clear.shape[:2], 3), np.uint8)
        blend(scan, cv2.cvtColor(clear, cv2.COLOR_RGBA2RGB), cv2.extractChannel(clear, 3))
    return encode_jpeg(blank_paper(scan), _QUALITY)
