"""Class masks, drawn from a Page by a scheme. The bundled schemes are in templates/schemes.toml."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

import cv2
import numpy as np
import shapely
from pydantic import BaseModel, ConfigDict, Field, model_validator

from docsynth.bundled import bundled
from docsynth.errors import DocsynthError, unknown
from docsynth.files import read_toml
from docsynth.geometry import SHIFT, Array, Box, Pixels, Polygon, fixed_point, upright_box
from docsynth.labels import IGNORE, PARAGRAPH, Content, label_of, labels_on
from docsynth.limits import MAX_CLASSES
from docsynth.page import Line, Page, Region

IGNORE_ID = 255
EDGE_REACH = 4
"""The pixels that a region's `edge` reaches to each side of its outline."""

Part = Literal[
    "region", "edge", "surroundings", "line", "core", "baseline", "x-height", "writing", "wrapped"
]  # fmt: skip
"""What is drawn of a region or a line. templates/schemes.toml explains each."""
_FINE_PARTS = ("line", "core", "baseline", "x-height")
Writing = Literal["print", "hand", "rtl-print", "rtl-hand", "upwards", "downwards", "upside-down"]
"""How a line is written or, if it is not upright, which way it runs."""


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True, serialize_by_alias=True)


class Paint(_Data):
    """A step in drawing a mask: one part of the regions or lines with these labels, in the class `name`."""

    name: str = Field(alias="class")
    part: Part
    labels: tuple[str, ...] = ()
    weight: Annotated[float, Field(gt=0, le=100)] = 2
    """What a pixel of the class counts for in training, against one of the background."""

    @model_validator(mode="after")
    def _names_a_writing(self) -> Self:
        if self.part == "writing" and self.name not in get_args(Writing):
            raise unknown("class of writing", self.name, get_args(Writing))
        return self

    @model_validator(mode="before")
    @classmethod
    def _labels_by_content(cls, given: Any) -> Any:
        """Spells out `content`, so that a stored scheme does not change with the table of labels."""
        if not (isinstance(given, dict) and "content" in given):
            return given
        if given["content"] not in get_args(Content):
            raise unknown("content", str(given["content"]), get_args(Content))
        rest = {key: value for key, value in given.items() if key != "content"}
        return rest | {"labels": (*given.get("labels", ()), *labels_on("print", given["content"]))}


class Layer(_Data):
    """One mask: its classes in the order of their ids, and the steps that draw it."""

    name: Annotated[str, Field(pattern=r"^[a-z0-9_-]+$")]
    classes: Annotated[tuple[str, ...], Field(max_length=MAX_CLASSES)]
    paint: tuple[Paint, ...]
    weight: Annotated[float, Field(gt=0, le=100)] = 1
    """What the layer counts for in training."""

    @model_validator(mode="after")
    def _paints_its_own_classes(self) -> Self:
        if strange := {paint.name for paint in self.paint} - {*self.classes, IGNORE}:
            raise ValueError(f"layer {self.name!r} paints {min(strange)!r}, which is not one of its classes")
        return self

    @property
    def class_weights(self) -> list[float]:
        """What a pixel of each class counts for in training."""
        painted = {paint.name: paint.weight for paint in self.paint}
        return [self.weight * painted.get(name, 1) for name in self.classes]

    @property
    def names_by_id(self) -> dict[int, str]:
        """The class of each id that its mask may hold, `ignore` included."""
        return dict(enumerate(self.classes)) | {IGNORE_ID: IGNORE}

    def paints(self, part: str) -> bool:
        """Whether it draws this part."""
        return any(paint.part == part for paint in self.paint)

    def id_of(self, name: str) -> int:
        return IGNORE_ID if name == IGNORE else self.classes.index(name)


class Scheme(_Data):
    """How a Page becomes masks. Each of `layers` is one mask."""

    layers: Annotated[tuple[Layer, ...], Field(min_length=1)]
    shrink: Annotated[float, Field(ge=0, lt=0.5)] = 0.16
    """What a core gives up on each side, as a fraction of the line's height."""
    baseline_width: Annotated[int, Field(ge=1, le=100)] = 3
    """In pixels."""

    @model_validator(mode="after")
    def _has_a_file_for_each_layer(self) -> Self:
        names = [layer.name for layer in self.layers]
        for place, name in enumerate(names[1:], 1):
            if name in (*names[:place], "mask"):
                raise DocsynthError(f"the mask layer {name!r} needs another name: KEY.{name}.png is taken")
        return self

    def paints(self, part: str) -> bool:
        """Whether any layer draws this part."""
        return any(layer.paints(part) for layer in self.layers)

    @property
    def has_lines_in_first_layer_only(self) -> bool:
        """Whether the other layers paint nothing that needs every pixel."""
        return all(paint.part not in _FINE_PARTS for layer in self.layers[1:] for paint in layer.paint)

    def painted_labels(self, part: str) -> set[str]:
        """The labels that are named where this part is drawn."""
        paints = (paint for layer in self.layers for paint in layer.paint if paint.part == part)
        return {label for paint in paints for label in paint.labels}

    def layer(self, name: str | None = None) -> Layer:
        """The layer of this name, or the first."""
        for layer in self.layers:
            if name in (None, layer.name):
                return layer
        raise unknown("mask layer", str(name), (layer.name for layer in self.layers))


@cache
def named_scheme(name: str) -> Scheme:
    """One of the bundled schemes."""
    schemes = read_toml(bundled("templates/schemes.toml"))
    if name not in schemes:
        raise unknown("mask scheme", name, schemes)
    return Scheme(layers=schemes[name])


def with_stand_ins(page: Page, scheme: Scheme) -> Page:
    """A real page as a model of print learns it and is scored on it.

    Where the scheme has no class for them, a chart is a picture, and music and formulas have no ground truth.
    """
    if page.decision or not scheme.paints("baseline"):
        return page
    painted = scheme.painted_labels("region")
    regions = []
    for region in page.regions:
        stand_in = "" if region.label in painted else label_of(region.label).stand_in
        if not stand_in:
            regions.append(region)
            continue
        regions.append(Region(stand_in, region.polygon, holes=region.holes, score=region.score))
        if region.lines:
            regions.append(replace(region, label=PARAGRAPH))
    return page.with_regions(regions)


def draw_mask(page: Page, scheme: Scheme | str = "slides", layer: str | None = None) -> Pixels:
    """Draws a mask: H x W, uint8, with the class id of every pixel and 255 where there is no ground truth.

    `scheme` is a Scheme or the name of a bundled one. `layer` names one of its layers, or else the first.
    """
    scheme = named_scheme(scheme) if isinstance(scheme, str) else scheme
    chosen = scheme.layer(layer)
    mask = np.zeros((page.height, page.width), np.uint8)
    for paint in chosen.paint:
        _draw(mask, page, paint, chosen.id_of(paint.name), scheme)
    return mask


def _draw(mask: Pixels, page: Page, paint: Paint, value: int, scheme: Scheme) -> None:
    regions = [region for region in page.regions if not paint.labels or region.label in paint.labels]
    match paint.part:
        case "region":
            for region in regions:
                _fill_region(mask, region, value)
        case "edge":
            outlines = [fixed_point(region.polygon) for region in regions if region.polygon]
            cv2.polylines(mask, outlines, True, (value,), 2 * EDGE_REACH - 1, shift=SHIFT)
        case "surroundings" if regions or not page.regions:  # a page that has other regions only is all slide
            inside = np.zeros_like(mask)
            for region in regions:
                fill(inside, region.polygon, 1)
            mask[inside == 0] = value
        case "surroundings":
            pass
        case _:
            lines = [line for line in page.lines if _takes(paint, line)]
            for polygon in _line_parts(lines, paint.part, scheme):
                fill(mask, polygon, value)


def writing_of(line: Line) -> Writing:
    """How a line is written. A baseline runs from its letters' left to their right, in any script."""
    (x0, y0), (x1, y1) = (line.baseline[0], line.baseline[-1]) if line.baseline else ((0, 0), (1, 0))
    if abs(y1 - y0) > abs(x1 - x0):
        return "downwards" if y1 > y0 else "upwards"
    if x1 < x0:
        return "upside-down"
    if line.direction == "rtl":
        return "rtl-hand" if line.handwritten else "rtl-print"
    return "hand" if line.handwritten else "print"


def _takes(paint: Paint, line: Line) -> bool:
    if paint.part == "writing" and paint.name != writing_of(line):
        return False
    if paint.part == "wrapped" and not line.wrapped:
        return False
    return line.label in paint.labels if paint.labels else not label_of(line.label).is_graphic


def fill(mask: Pixels, polygon: Polygon | Array | Box, value: int) -> None:
    """Set the pixels that a polygon covers; for an upright box, exactly those whose centres it holds."""
    box = polygon if isinstance(polygon, Box) else upright_box(polygon)  # type: ignore[arg-type]
    if box is not None:
        mask[box.window(mask.shape[1], mask.shape[0])] = value
    elif len(polygon) > 2 and mask.size:
        cv2.fillPoly(mask, [fixed_point(polygon)], (value,), shift=SHIFT)


def _fill_region(mask: Pixels, region: Region, value: int) -> None:
    if not region.holes:
        fill(mask, region.polygon, value)
        return
    rows, columns = Box.around(region.polygon).inset(-1).window(mask.shape[1], mask.shape[0])
    ring = np.zeros_like(mask[rows, columns])
    for polygon, inside in [(region.polygon, 1), *((hole, 0) for hole in region.holes)]:
        fill(ring, np.subtract(polygon, (columns.start, rows.start)), inside)
    mask[rows, columns][ring.view(bool)] = value


def _line_parts(lines: list[Line], part: str, scheme: Scheme) -> Sequence[Polygon | Array | Box]:
    if part in ("line", "writing", "wrapped"):
        return [line.polygon for line in lines]
    if part == "core":
        return _cores(lines, scheme.shrink)
    lines = [line for line in lines if len(line.baseline) > 1]
    if part == "baseline":
        return [_band(line.baseline, scheme.baseline_width / 2, scheme.baseline_width / 2) for line in lines]
    return [_band(line.baseline, line.x_height, 0) for line in lines if line.x_height]


def _band(baseline: Polygon, above: float, below: float) -> Polygon | Box:
    """The strip along a baseline; above is where the letters stand."""
    (x0, y0), (x1, y1) = baseline[0], baseline[-1]
    length = math.hypot(x1 - x0, y1 - y0) or 1.0
    dx, dy = (y1 - y0) / length, (x0 - x1) / length
    if len(baseline) == 2 and (x0 == x1 or y0 == y1):
        return Box.around([(x0 + dx * above, y0 + dy * above), (x1 - dx * below, y1 - dy * below)])
    # OpenCV also fills the pixels that a slanting edge passes through: half a pixel more on each side.
    spare = min(0.5, (above + below) / 2)
    rise, drop = above - spare, below - spare
    top = [[x + dx * rise, y + dy * rise] for x, y in baseline]
    return top + [[x - dx * drop, y - dy * drop] for x, y in reversed(baseline)]


def _cores(lines: list[Line], shrink: float) -> list[Array | Box]:
    boxes = [(line, upright_box(line.polygon)) for line in lines]
    upright = [_upright_core(line, box, shrink) for line, box in boxes if box]
    slanting = [line.polygon for line, box in boxes if not box and len(line.polygon) > 2]
    return [*upright, *(_slanting_cores(slanting, shrink) if slanting else ())]


def _upright_core(line: Line, box: Box, shrink: float) -> Box:
    sideways = len(line.baseline) > 1 and line.baseline[0][0] == line.baseline[-1][0]
    border = shrink * (box.width if sideways else box.height)
    # A lone "1" is narrower than two borders, yet must keep a core to be found.
    across, down = (min(border, max(0, min(side / 3, (side - 1) / 2))) for side in (box.width, box.height))
    return box.inset(across, down)


def _slanting_cores(polygons: list[Polygon], shrink: float) -> list[Array]:
    """All at once, since most of the time of one goes into calling Shapely."""
    owners = np.repeat(np.arange(len(polygons)), [len(polygon) for polygon in polygons])
    rings = shapely.linearrings([point for polygon in polygons for point in polygon], indices=owners)
    outlines = shapely.make_valid(shapely.polygons(rings))
    half = shapely.length(outlines) / 2  # the height is that of a rectangle with the same area and perimeter
    height = (half - np.sqrt(np.maximum(0, half * half - 4 * shapely.area(outlines)))) / 2
    cores = shapely.buffer(outlines, -np.minimum(shrink * height + 0.5, 0.45 * height), join_style="mitre")
    edges = shapely.get_exterior_ring(shapely.get_parts(cores))
    return np.split(shapely.get_coordinates(edges), shapely.get_num_coordinates(edges).cumsum()[:-1])
