"""A profile whose pages resemble a user's scans of print, with paper taken from those scans."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from docsynth.backgrounds import paper_of
from docsynth.errors import DocsynthError, trying
from docsynth.files import read_text, user_path, write_whole
from docsynth.formats import NoPagesError
from docsynth.geometry import Array, Box, Pixels
from docsynth.io.locking import locked
from docsynth.io.omissions import Omissions, warn
from docsynth.io.pages import LabelledRef
from docsynth.labels import BULLET, TITLE, label_of
from docsynth.page import Line, Page
from docsynth.page_set import PageSet
from docsynth.parallel import Threads, count_cores, map_pages

PROFILE = "profile.toml"
PAPER = "paper"
_MOST_SCANS = 50
_LEAST_LINES = 8  # on a page of running text
_X_HEIGHT = 0.48  # of the type's size, in the usual bundled face
_DARK = 0.5  # of the paper's tone: a row or column this dark throughout lies beside the sheet
_FILLING = 0.99  # of the image: a sheet this large has no surround
_WORKING = 400  # pixels on the long side of the copy in which the sheet is found
_WHITE = 250  # the grey level of a bitonal scan's paper
_COLOURLESS = 2  # grey levels by which a grey scan's channels may differ
_LEAST_PICTURE = 0.02  # of the sheet; a smaller one is an ornament
_WIDEST_PICTURE = 3  # times its height, likewise
_NEWSPAPER_COLUMNS = 3
_SLACK = 0.1  # by which ranges go beyond what was measured, as a share of the typical value
_GENRES = {
    "book": {"book": 0.55, "chapter": 0.15, "verse": 0.15, "title": 0.1, "plate": 0.05},
    "newspaper": {"newspaper": 0.75, "adverts": 0.25},
}
_HEAD = """\
# Printed pages that resemble {count} scans. `docsynth profiles historical` explains each key.
extends = "historical"

# What cannot be measured. Set those that you know:
# era = {{ 1700 = 1, 1800 = 3 }}
# language = "german"
# type.script = "fraktur"
"""


@dataclass(frozen=True, slots=True)
class _Sheet:
    aspect: float
    mode: str
    on_dark: bool


@dataclass(frozen=True, slots=True)
class _Text:
    """The measures of a page's text. Lengths are in percent of the sheet, as in the profile."""

    x_height: float
    pitch: float
    degrees: float
    columns: int
    pictures: int
    margins: dict[str, float]


def resemble(
    pages: str | Path, out: str | Path, *, progress: bool = False, omissions: Omissions | None = None
) -> Path:
    """Writes `out/profile.toml` and its paper, and returns the profile's path.

    Args:
        pages: Scans of print with their lines: your own labels, or what a segmenter found.
        out: A folder that holds no other profile or paper.
        progress: Whether to show a bar on a terminal.
        omissions: Is told of what is left out. By default a page that cannot be read gives a warning.
    """
    omissions = omissions or Omissions(on_skip=warn)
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
            raise DocsynthError(f"no page of {pages} has {_LEAST_LINES} lines of text, one below the other")
        rows = [_HEAD.format(count=len(measured))]
        if papers:
            rows.append(f'assets.backgrounds = ["{PAPER}"]')
        return _write(folder, "\n".join([*rows, *_settings(sheets, texts), ""]), papers)


def _open_scans(path: str | Path, omissions: Omissions) -> Sequence[LabelledRef]:
    try:
        pages = PageSet(path, most=_MOST_SCANS, omissions=omissions)
    except NoPagesError as error:
        raise DocsynthError(f"{error}. For bare scans, give what docsynth-segment finds in them") from None
    scans = pages.pages[:_MOST_SCANS]
    annotations = [page.labels for page in pages.real] or [scan.page for scan in scans]
    if _are_slides(annotations):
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


def _measure(scan: LabelledRef) -> tuple[_Sheet, _Text | None, bytes]:
    image = scan.image
    sheet, box = _measure_sheet(image)
    text = _measure_text(scan.page, box)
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


def _measure_sheet(image: Pixels) -> tuple[_Sheet, Box]:
    """Measures the sheet, and finds where it lies. A light surround counts as its margin."""
    step = math.ceil(max(image.shape) / _WORKING)
    small = image[::step, ::step]
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
    paper = np.percentile(grey, 75)
    xs, ys = (np.flatnonzero(np.percentile(grey, 90, axis) >= _DARK * paper).tolist() for axis in (0, 1))
    box = Box(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1).scaled(step)
    coloured = np.ptp(small, axis=2).mean() > _COLOURLESS
    mode = "colour" if coloured else "bitonal" if paper >= _WHITE else "grey"
    on_dark = box.width * box.height < _FILLING * image.shape[0] * image.shape[1]
    return _Sheet(box.width / box.height, mode, on_dark), box


def _measure_text(page: Page, sheet: Box) -> _Text | None:
    lines = [line for line in page.lines if line.baseline or line.polygon]
    if len(lines) < _LEAST_LINES:
        return None
    lefts, starts, rights, ends = np.array([*map(_foot, lines)]).T
    usual = np.quantile(rights - lefts, 0.5, weights=np.abs(rights - lefts) + 1, method="inverted_cdf")
    body = np.flatnonzero(rights - lefts >= max(usual / 2, 1))  # without notes, numbers and turned lines
    ys = (starts + ends)[body] / 2
    drops = ys - ys[:, None]
    stacked = (lefts[body] < rights[body, None]) & (lefts[body, None] < rights[body])
    pitches = np.where(stacked & (drops > 1), drops, np.inf).min(1, initial=np.inf)
    if np.isfinite(pitches).sum() < _LEAST_LINES / 2:
        return None
    pitch = float(np.median(pitches[np.isfinite(pitches)]))
    x_height = np.median([lines[index].x_height for index in body]) or _X_HEIGHT * pitch
    pictures = [Box.around(r.polygon) for r in page.regions if label_of(r.label).content == "picture"]
    printed = Box.union([*pictures, *(Box.around(line.polygon or line.baseline) for line in lines)])
    inner, outer = sorted([printed.left - sheet.left, sheet.right - printed.right])
    across, down = 100 / sheet.width, 100 / sheet.height
    return _Text(
        x_height=float(x_height) * down,
        pitch=pitch * down,
        degrees=math.degrees(np.median(np.arctan2(ends - starts, rights - lefts)[body])),
        columns=int(np.median((np.abs(drops) < pitch / 2).sum(1))),
        pictures=sum(_is_picture(box, sheet) for box in pictures),
        margins={
            "inner": inner * across,
            "outer": outer * across,
            "top": (printed.top - sheet.top) * down,
            "bottom": (sheet.bottom - printed.bottom) * down,
        },
    )


def _foot(line: Line) -> tuple[float, ...]:
    """The x and y of the left end, and of the right end, of what the letters stand on."""
    points = [(x, y) for x, y in line.baseline] or Box.around(line.polygon).corners[2:]
    return *min(points), *max(points)


def _is_picture(box: Box, sheet: Box) -> bool:
    large = box.width * box.height >= _LEAST_PICTURE * sheet.width * sheet.height
    return large and box.width < _WIDEST_PICTURE * box.height


def _settings(sheets: list[_Sheet], texts: list[_Text]) -> Iterator[str]:
    """Yields the profile's lines. Running text is set in cases, so title pages keep their own type."""
    groups = {
        "book": [text for text in texts if text.columns < _NEWSPAPER_COLUMNS],
        "newspaper": [text for text in texts if text.columns >= _NEWSPAPER_COLUMNS],
    }
    groups = {group: members for group, members in groups.items() if members}
    genres = {
        name: weight * len(members)
        for group, members in groups.items()
        for name, weight in _GENRES[group].items()
    }
    yield f"genre = {_weights(genres)}"
    yield f"aspect = {_range((sheet.aspect for sheet in sheets), 0.25, 4, _SLACK / 3)}"
    yield f"effects.colour.mode = {_weights(Counter(sheet.mode for sheet in sheets))}"
    yield f"effects.skew.angle = {_range([-0.5, 0.5, *(text.degrees for text in texts)], -15, 15)}"
    yield f"effects.surround.chance = {np.mean([sheet.on_dark for sheet in sheets]):.2f}"
    yield 'effects.surround.bed = "dark"'
    for group, members in groups.items():
        distances = [_X_HEIGHT * text.pitch / text.x_height for text in members]
        distance = float(np.clip(np.median(distances), 0.85, 2.5))
        running = ", ".join(f'"{name}"' for name in _GENRES[group] if name not in ("title", "plate"))
        yield f"\n[[case]]\nwhen = {{ genre = [{running}] }}"
        yield f"type.size = {_range((text.pitch / distance for text in members), 0.5, 8)}"
        yield f"type.line_distance = {_range([distance], 0.85, 2.5)}"
        yield f"columns = {_weights(Counter(str(min(text.columns, 8)) for text in members))}"
        yield f"pictures = {_weights(Counter(str(min(text.pictures, 8)) for text in members))}"
        for side in members[0].margins:
            yield f"margins.{side} = {_range((text.margins[side] for text in members), 0.5, 35)}"


def _range(values: Iterable[float], least: float, most: float, slack: float = _SLACK) -> list[float]:
    """Low, typical and high, within the key's bounds."""
    spread: Array = np.percentile([*values], [5, 50, 95])
    return list((spread + abs(spread[1]) * slack * np.array([-1, 0, 1])).clip(least, most).round(2).tolist())


def _weights(counts: Mapping[str, float]) -> str:
    return "{ " + ", ".join(f"{name} = {count:g}" for name, count in sorted(counts.items()) if count) + " }"
