"""The text files of the ICDAR competitions: reads those of 2011, 2013 and 2015, and writes 2015."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import BinaryIO

from docsynth.errors import DocsynthError
from docsynth.files import read_text
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.objects import objects
from docsynth.formats.common.renaming import Renaming
from docsynth.geometry import Box, Polygon
from docsynth.geometry.polygons import corners, quadrilateral
from docsynth.labels import IGNORE
from docsynth.page import Line, Page, Region

_UNREADABLE = "###"
_NUMBER = r"-?\d{1,9}(?:\.\d+)?"
_QUOTED = r'"(?!\s+"")(.*)"'  # but not quoted a second time, as a spreadsheet would save it
_QUADRILATERAL = re.compile(rf"((?:{_NUMBER}\s*,\s*){{7}}{_NUMBER})\s*(?:,(.*))?")
_BOX = re.compile(rf'((?:{_NUMBER}[\s,]+){{3}}{_NUMBER})[\s,]*(?:{_QUOTED}|(?<=[\s,])([^-"\d\s,].*))?')


def read(path: Path, rename: Renaming) -> list[LabelledPage] | None:
    if not (named := re.fullmatch(r"(?:gt|res)_(.+)(?<!\.gt)", path.stem, re.IGNORECASE)):
        return None
    label, regions = rename("text"), []
    for number, row in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if not row:
            continue
        if (found := _parsed(row)) is None:
            raise DocsynthError(
                f"{path}, line {number}: ICDAR has 4 or 8 numbers and a text, not {row[:60]!r}"
            )
        polygon, text = found
        regions.append(
            Region(IGNORE, polygon)
            if text == _UNREADABLE
            else Region(label, polygon, [Line(label, text, polygon)])
        )
    extent = Box.around([[1, 1], *(point for region in regions for point in region.polygon)])
    page = Page(math.ceil(extent.right), math.ceil(extent.bottom), regions, named[1])
    item = LabelledPage(named[1], page, path, sized=False, images=_image_folder(path.absolute().parent))
    return [replace(item, labels=item.page, sized=True) if item.image_path else item]


def _parsed(row: str) -> tuple[Polygon, str] | None:
    if not (found := _QUADRILATERAL.fullmatch(row) or _BOX.fullmatch(row)):
        return None
    values = [*map(float, re.findall(_NUMBER, found[1]))]
    if len(values) == 8:
        return [values[start : start + 2] for start in range(0, 8, 2)], (found[2] or "").strip()
    box = Box.around([values[:2], values[2:]]).trim(right=-1, bottom=-1)  # its corners are inclusive
    return corners(box), re.sub(r'\\(["\\])', r"\1", found[2] or found[3] or "")


def _image_folder(labels: Path) -> Path | None:
    """The sets unpack as `ch4_training_images` beside `ch4_training_gt`. Test images have the same names."""
    own = labels.name.lower()
    near = {f.name.lower(): f for f in sorted(labels.parent.glob("*[Ii]mage*")) if f.is_dir()}
    alike = [name for name in near if ("test" in name) == ("test" in own) and name[:2] == own[:2]]
    return next((near[name] for name in get_close_matches(own, alike, cutoff=0)), None)


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(_, page)] = entries
    for item in objects(page, options.level):
        fields = [
            f"{min(max(round(x), 0), page.width)},{min(max(round(y), 0), page.height)}"
            for x, y in quadrilateral(item.polygon, item.baseline)
        ]
        text = _UNREADABLE if item.label == IGNORE else " ".join(item.text.split())
        file.write((",".join([*fields, text] if text else fields) + "\n").encode())


FORMAT = Format(
    ".txt",
    read,
    dump,
    prefixes=("gt_", "res_"),
    options=("level",),
    usual_level="words",
    holds="shapes",
    needs_size=False,
)
