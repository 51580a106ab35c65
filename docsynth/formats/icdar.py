"""The text files of the ICDAR competitions: reads those of 2011, 2013 and 2015, and writes 2015."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from docsynth.errors import DocsynthError
from docsynth.files import read_text
from docsynth.formats.common import losses
from docsynth.formats.common.clipping import extent, sized_by_image
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.objects import Object, objects
from docsynth.formats.common.renaming import Renaming
from docsynth.formats.shapes import on_page
from docsynth.geometry import Box, Polygon
from docsynth.geometry.polygons import corners
from docsynth.labels import IGNORE, TEXT
from docsynth.page import Line, Page, Region

_UNREADABLE = "###"
_NUMBER = r"-?\d{1,9}(?:\.\d+)?"
_QUOTED = r'"(?!\s+"")(.*)"'  # but not quoted a second time, as a spreadsheet would save it
_QUADRILATERAL = re.compile(rf"((?:{_NUMBER}\s*,\s*){{7}}{_NUMBER})\s*(?:,(.*))?")
_BOX = re.compile(rf'((?:{_NUMBER}[\s,]+){{3}}{_NUMBER})[\s,]*(?:{_QUOTED}|(?<=[\s,])([^-"\d\s,].*))?')


def read(path: Path, rename: Renaming) -> list[LabelledPage] | None:
    named = re.fullmatch(r"(?:gt|res)_(.+)(?<!\.gt)", path.stem, re.IGNORECASE)
    if not named:
        return None
    label = rename(TEXT)
    regions = []
    for number, row in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if not row:
            continue
        found = _parsed(row)
        if found is None:
            raise DocsynthError(
                f"{path}, line {number}: ICDAR has 4 or 8 numbers and a text, not {row[:60]!r}"
            )
        polygon, text = found
        if text == _UNREADABLE:
            regions.append(Region(IGNORE, polygon))
        else:
            regions.append(Region(label, polygon, [Line(label, text, polygon)]))
    page = Page(*extent(regions), regions, named[1])
    item = LabelledPage(named[1], page, path, sized=False, images=_image_folder(path.absolute().parent))
    return [sized_by_image(item, rename.losses)]


def _parsed(row: str) -> tuple[Polygon, str] | None:
    found = _QUADRILATERAL.fullmatch(row) or _BOX.fullmatch(row)
    if not found:
        return None
    values = [*map(float, re.findall(_NUMBER, found[1]))]
    if len(values) == 8:
        return [values[start : start + 2] for start in range(0, 8, 2)], (found[2] or "").strip()
    box = Box.around([values[:2], values[2:]]).trim(right=-1, bottom=-1)  # its corners are inclusive
    return corners(box), re.sub(r'\\(["\\])', r"\1", found[2] or found[3] or "")


def _image_folder(labels: Path) -> Path | None:
    """The folder beside the labels' whose name is most like theirs, as `ch4_training_images` is."""
    return _likest_folder(labels, labels.parent.stat().st_mtime_ns)


@lru_cache(16)  # every file asks, and the folder above may hold as many images
def _likest_folder(labels: Path, _last_change: int) -> Path | None:
    wanted = labels.name.lower()
    near = {path.name.lower(): path for path in sorted(labels.parent.glob("*[Ii]mage*")) if path.is_dir()}
    # Test images have the same names as training images.
    alike = [name for name in near if ("test" in name) == ("test" in wanted) and name[:2] == wanted[:2]]
    return next((near[name] for name in get_close_matches(wanted, alike, cutoff=0)), None)


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    """Writes ground truth. A row ends in a comma and a text, even an empty one, as the scripts demand."""
    [(_, page)] = entries
    transcribed = _is_transcribed(page)
    for item in objects(page, options.level):
        unreadable = item.label == IGNORE or (transcribed and _lacks_text(item))
        text = _UNREADABLE if unreadable else " ".join(item.text.split())
        file.write(f"{_spelt(item, page)},{text}\n".encode())


def _is_transcribed(page: Page) -> bool:
    """Whether a line without a text is an unreadable one. On a page of bare outlines it is not."""
    return bool(page.decision) or any(line.text for line in page.lines)


def _lacks_text(item: Object) -> bool:
    return item.line is not None and not (item.text or item.line.text)


def dump_results(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    """Writes predictions. The scripts for detection refuse a comma that no text follows."""
    [(_, page)] = entries
    for item in objects(page, options.level):
        if item.label != IGNORE:
            fields = filter(None, [_spelt(item, page), " ".join(item.text.split())])
            file.write(f"{','.join(fields)}\n".encode())


def _spelt(item: Object, page: Page) -> str:
    points = on_page(item.quadrilateral, page)
    return ",".join([f"{round(x)},{round(y)}" for x, y in points])


def _losses(page: Page, options: Options) -> Counter[str]:
    lost = _losses_of_results(page, options)
    if options.level != "regions" and _is_transcribed(page):
        textless = sum(not line.text for line in page.lines)
        lost += losses.counted(f"lines without a text marked {_UNREADABLE}", textless)
    return lost


def _losses_of_results(page: Page, options: Options) -> Counter[str]:
    items = [item for item in objects(page, options.level) if item.label != IGNORE]
    lost = losses.of_objects(page, options.level) + losses.squared(items)
    lost += losses.counted("class labels left out", sum(item.label != TEXT for item in items))
    return lost if options.level == "regions" else lost + losses.baselines(page) + losses.markers(page)


FORMAT = Format(
    ".txt",
    read,
    dump,
    prefixes=("gt_", "res_"),
    options=("level",),
    usual_level="words",
    holds="shapes",
    needs_size=False,
    losses=_losses,
    dump_predictions=dump_results,
    losses_of_predictions=_losses_of_results,
)
