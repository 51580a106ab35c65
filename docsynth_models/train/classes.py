"""Which mask scheme a run trains on. It comes from the data, unless the user names one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import shapely
from pydantic import ValidationError

from docsynth.errors import DocsynthError
from docsynth.files import read_toml
from docsynth.formats.labels import GRAPHICS, TEXT_BLOCKS
from docsynth.limits import MAX_CLASSES
from docsynth.masks import Layer, Paint, Scheme, named_scheme
from docsynth.page import IGNORE, Line, Page, Region
from docsynth_models.train.sources import Source

_X_HEIGHT = 0.45
"""Of a line's outline, in usual type."""


def choose_scheme(name: str | None, sources: Sequence[Source], inherited: Scheme | None) -> Scheme:
    real = [source.pages[i].page for source in sources if source.scheme is None for i in source.indices]
    made = [(source.name, source.scheme) for source in sources if source.scheme is not None]
    if name is not None and name.lower().endswith(".toml"):
        return _read(Path(name))
    if name is not None:  # a name gives the layers only, and the data still says how wide a baseline is
        base = made[0][1] if made else inherited or named_scheme(name)
        return base.model_copy(update={"layers": named_scheme(name).layers})
    if not made:
        printed = _labels(real)[0] <= {"text", *TEXT_BLOCKS, *GRAPHICS}  # lines with no classes of their own
        known = [inherited, named_scheme("historical-rich") if printed else None, named_scheme("slides")]
        return next((scheme for scheme in known if scheme and _suits(scheme, real)), None) or _derived(real)
    first, scheme = made[0]
    if inherited and all(_classes(own) < _classes(inherited) for _, own in made):
        made, scheme = [], inherited  # going on from a richer model must not cost it its heads
    for other, own in made:
        if own.layers != scheme.layers:
            raise DocsynthError(f"{first} and {other} have different classes; choose some with --scheme")
    if real and not _suits(scheme, real):
        raise DocsynthError(f"the real pages are not labelled as {first} is; choose classes with --scheme")
    return scheme


def boxes_lines(scheme: Scheme) -> bool:
    """Whether lines are found as shrunk boxes with a class each, as on slides."""
    return _paints(scheme, "core")


def completed(page: Page, scheme: Scheme) -> Page:
    """A real page, such that what its labels leave out is not learnt as background."""
    if not _paints(scheme, "baseline"):
        return page
    unknown = [line.polygon for line in page.lines if len(line.baseline) < 2]
    unknown += [region.polygon for region in page.regions if region.label in TEXT_BLOCKS and not region.lines]
    regions = [replace(region, lines=list(map(_with_x_height, region.lines))) for region in page.regions]
    return replace(page, regions=regions + [Region(IGNORE, polygon) for polygon in unknown])


def _with_x_height(line: Line) -> Line:
    if line.x_height or len(line.baseline) < 2 or len(line.polygon) < 3:
        return line
    height = shapely.Polygon(line.polygon).area / max(1, shapely.LineString(line.baseline).length)
    return replace(line, x_height=_X_HEIGHT * height)


def _paints(scheme: Scheme, part: str) -> bool:
    return any(paint.part == part for layer in scheme.layers for paint in layer.paint)


def _read(path: Path) -> Scheme:
    try:
        return Scheme.model_validate(read_toml(path))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise DocsynthError(f"{path} does not describe a mask scheme: {where} {first['msg']}") from None


def _classes(scheme: Scheme) -> set[str]:
    return {name for layer in scheme.layers for name in layer.classes}


def _labels(pages: Sequence[Page]) -> tuple[set[str], set[str]]:
    """Those of the lines, and of the regions that hold no lines."""
    lines = {line.label for page in pages for line in page.lines}
    regions = {region.label for page in pages for region in page.regions if not region.lines}
    return lines - {IGNORE}, regions - {IGNORE}


def _suits(scheme: Scheme, pages: Sequence[Page]) -> bool:
    paints = [paint for layer in scheme.layers for paint in layer.paint]
    if _paints(scheme, "baseline"):
        return any(line.baseline for page in pages for line in page.lines)
    lines, regions = _labels(pages)
    part, labels = ("core", lines) if lines else ("region", regions)
    painted = {label for paint in paints if paint.part == part for label in paint.labels}
    return bool(labels) and labels <= painted


def _derived(pages: Sequence[Page]) -> Scheme:
    """A class for each label."""
    lines, regions = _labels(pages)
    if not lines and not regions:
        raise DocsynthError("the pages have no labelled line or region to learn from")
    paints = [{"class": name, "part": "region", "labels": [name]} for name in [IGNORE, *sorted(regions)]]
    paints += [{"class": "border", "part": "line"}] if lines else []
    paints += [{"class": name, "part": "core", "labels": [name]} for name in sorted(lines)]
    classes = tuple(dict.fromkeys(["background", *sorted(regions | lines), *(["border"] if lines else [])]))
    if len(classes) > MAX_CLASSES:
        raise DocsynthError(f"the pages have {len(classes)} classes, and a mask holds at most {MAX_CLASSES}")
    return Scheme(
        layers=(Layer(name="mask", classes=classes, paint=tuple(map(Paint.model_validate, paints))),)
    )
