"""Blank paper from a user's scans, for `--backgrounds`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import joblib
import numpy as np
from PIL import Image
from tqdm import tqdm

from docsynth.assets.pictures import SUFFIXES, UNREADABLE, to_pixels
from docsynth.backgrounds.inpaint import blank_paper
from docsynth.errors import DocsynthError, trying
from docsynth.files import find_files, write_whole
from docsynth.formats.common.labelled import open_image
from docsynth.geometry import Pixels
from docsynth.io.encoding import encode_jpeg
from docsynth.limits import MAX_PAPER_SIDE
from docsynth.render.paint import blend, resize

_QUALITY = 95


@dataclass(slots=True)
class Extracted:
    written: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)
    """Files that were there already, and were left as they are."""
    skipped: list[str] = field(default_factory=list)
    """Why each unreadable or unusable scan gave no background."""


@dataclass(frozen=True, slots=True)
class _Scan:
    path: Path
    page: int
    """From 1, or 0 for a file of one image."""
    target: Path

    def __str__(self) -> str:
        return f"page {self.page} of {self.path}" if self.page else str(self.path)


def extract_backgrounds(
    scans: str | Path | Sequence[str | Path],
    out: str | Path,
    workers: int | None = None,
    progress: bool = False,
) -> Extracted:
    """Write the paper of each scan, without its ink and its border, as `out/STEM.jpg`.

    `scans` are files and folders, whose subfolders `out` mirrors. A page of a TIFF is `STEM-0001.jpg`.
    """
    sources = [Path(path).expanduser() for path in ([scans] if isinstance(scans, str | Path) else scans)]
    if workers is not None and workers < 1:
        raise DocsynthError(f"workers must be 1 or more, not {workers}")
    result, out = Extracted(), Path(out).expanduser()
    for source in sources:
        if out.resolve() == (source.parent if source.is_file() else source).resolve():
            raise DocsynthError(f"{out} holds the scans; give the backgrounds a folder of their own")
    found = list(_find(sources, out, result.skipped))
    for target, count in Counter(str(scan.target).casefold() for scan in found).items():
        if count > 1:
            first, second, *_ = (scan for scan in found if str(scan.target).casefold() == target)
            raise DocsynthError(f"{first} and {second} would both become {first.target}; rename one")
    result.kept = [scan.target for scan in found if scan.target.exists()]
    waiting = [scan for scan in found if not scan.target.exists()]
    parallel = joblib.Parallel(
        max(1, min(workers or joblib.cpu_count(), len(waiting))), return_as="generator"
    )
    reasons = parallel(joblib.delayed(_extract)(scan, Path.cwd()) for scan in waiting)
    bar = tqdm(reasons, total=len(waiting), unit="scan", disable=None if progress else True)
    for scan, reason in zip(waiting, bar, strict=True):
        if reason:
            result.skipped.append(reason)
        else:
            result.written.append(scan.target)
    if not result.written and not result.kept:
        why = f" ({'; '.join(result.skipped[:3])})" if result.skipped else ""
        raise DocsynthError(f"no usable scan in {', '.join(map(str, sources))}{why}")
    return result


def _find(sources: Sequence[Path], out: Path, skipped: list[str]) -> Iterator[_Scan]:
    seen: set[Path] = set()
    for source in sources:
        # An earlier run may have put its backgrounds among the scans.
        inner = source.resolve() in out.resolve().parents
        for path in find_files([source], SUFFIXES):
            if path.resolve() in seen or (inner and out.resolve() in path.resolve().parents):
                continue
            seen.add(path.resolve())
            try:
                with Image.open(path) as image:
                    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            except UNREADABLE:
                skipped.append(f"{path} is not a readable picture")
                continue
            folder = out / path.parent.relative_to(source) if source.is_dir() else out
            for page in range(1, count + 1) if count > 1 else [0]:
                yield _Scan(
                    path, page, folder / (f"{path.stem}-{page:04d}.jpg" if page else f"{path.stem}.jpg")
                )


def paper_of(scan: Pixels) -> bytes:
    """A JPEG of the blank sheet of an RGB or RGBA scan. An error's message goes after the scan's name."""
    if (shrink := MAX_PAPER_SIDE / max(scan.shape)) < 1:
        scan = resize(scan, max(1, round(scan.shape[1] * shrink)), max(1, round(scan.shape[0] * shrink)))
    if scan.shape[2] == 4:  # what is transparent is no paper, like a border
        clear, scan = scan, np.zeros((*scan.shape[:2], 3), np.uint8)
        blend(scan, cv2.cvtColor(clear, cv2.COLOR_RGBA2RGB), cv2.extractChannel(clear, 3))
    return encode_jpeg(blank_paper(scan), _QUALITY)


def _extract(scan: _Scan, here: Path) -> str:
    """Why the scan was skipped, if it was. joblib's workers stay in the folder in which they started."""
    try:
        with open_image(here / scan.path) as image:
            image.seek(max(0, scan.page - 1))
            pixels = to_pixels(image)
    except UNREADABLE:
        return f"{scan} is not a readable picture"
    try:
        paper = paper_of(pixels)
    except DocsynthError as error:
        return f"{scan} {error}"
    with trying(f"write {scan.target}"):
        (here / scan.target).parent.mkdir(parents=True, exist_ok=True)
        write_whole(here / scan.target, paper)
    return ""
