"""COCO object detection: one annotation for each region, line or word."""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PureWindowsPath
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, NamedTuple, TypeVar

import shapely
from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from docsynth.errors import DocsynthError, first_problem
from docsynth.files import read_text
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.objects import Object, objects
from docsynth.formats.common.renaming import Renaming
from docsynth.formats.labels import PRINT_REGIONS
from docsynth.formats.native import parse_json
from docsynth.geometry import Box, Polygon, upright_box
from docsynth.geometry.polygons import corners, is_simple, one_ring, rings
from docsynth.labels import IGNORE
from docsynth.page import Line, Page, Region

FILE = "annotations.json"
_Extent = tuple[float, float, float, float]


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


R = TypeVar("R", bound=_Record)


class _Image(_Record):
    id: int | str
    file_name: str = Field(min_length=1)
    width: PositiveInt
    height: PositiveInt


class _Category(_Record):
    id: int | str
    name: str
    supercategory: str | None = None


class _Annotation(_Record):
    image_id: int | str
    category_id: int | str
    bbox: _Extent
    segmentation: list[list[float]] | dict[str, Any] | None = None
    iscrowd: bool | None = False
    score: float = 1.0
    text: str | None = None
    baseline: tuple[tuple[float, float], ...] = ()
    x_height: float = 0.0
    marker: _Extent | None = None


class _File(_Record):
    images: list[_Image]
    categories: list[_Category]
    annotations: list[Any]
    """Checked one by one and then let go, which halves the memory that a large file takes."""


def read(path: Path, rename: Renaming) -> list[LabelledPage] | None:
    if (data := parse_json(path, read_text(path), "images")) is None:
        return None
    coco = _checked(_File, data, f"{path} is not a COCO file: ")
    data.clear()
    pages = {str(i.id): Page(i.width, i.height, source=i.file_name) for i in coco.images}
    categories = {str(category.id): category for category in coco.categories}
    if len(pages) < len(coco.images) or len(categories) < len(coco.categories):
        raise DocsynthError(f"{path}: two images, or two categories, have the same id")
    for listed in coco.categories:
        listed.name = rename(listed.name)
    for number, fields in enumerate(coco.annotations):
        item = _checked(_Annotation, fields, f"{path} is not a COCO file: annotations.{number}.")
        coco.annotations[number] = None
        page, category = pages.get(str(item.image_id)), categories.get(str(item.category_id))
        if page is None or category is None:
            lacking = f"image {item.image_id}" if page is None else f"category {item.category_id}"
            raise DocsynthError(f"{path}: annotations.{number} refers to {lacking}, which is not listed")
        page.regions.append(_region(item, category))
    return [LabelledPage(_name(page.source), page, path) for page in pages.values()]


def _checked(model: type[R], data: object, where: str) -> R:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise DocsynthError(where + first_problem(error)) from None


def _name(file_name: str) -> str:
    """Relative, and never upwards, since names become paths of output files."""
    path = PureWindowsPath(file_name)
    folders = () if path.anchor else [part for part in path.parts[:-1] if part != ".."]
    return "/".join([*folders, path.stem])


def _region(item: _Annotation, category: _Category) -> Region:
    """COCO does not tell lines from regions, so a class that is not known as a region is both."""
    label = IGNORE if item.iscrowd else category.name
    polygon, *holes = _rings(item) or [corners(Box.at(*item.bbox))]
    region = Region(label, polygon, holes=holes, score=item.score)
    unknown = label not in PRINT_REGIONS and category.supercategory != "region"
    if label != IGNORE and (unknown or category.supercategory in ("line", "word")):
        line = Line(label, item.text or "", polygon, x_height=item.x_height, score=item.score)
        line.baseline = [list(point) for point in item.baseline]
        line.marker = corners(Box.at(*item.marker)) if item.marker else []
        region.lines.append(line)
    return region


def _rings(item: _Annotation) -> list[Polygon]:
    """Nothing for a mask or a shape in several pieces, which the box describes better than one ring."""
    match item.segmentation:
        case [flat] if len(flat) >= 6 and len(flat) % 2 == 0:
            points = [flat[start : start + 2] for start in range(0, len(flat), 2)]
            return [points] if is_simple(points) else rings(shapely.make_valid(shapely.polygons(points)))
    return []


class Record(NamedTuple):
    """A page as JSON that lacks only the ids, so that workers can do all the rest."""

    image: bytes
    annotations: list[tuple[str, bytes]]


def record(entry: Entry, options: Options) -> Record:
    name, page = entry
    image = _json({"file_name": name, "width": page.width, "height": page.height})
    items = objects(page, options.level)
    return Record(image[1:], [(item.label, _json(_fields(item, options.level))[1:]) for item in items])


@contextmanager
def writing(file: BinaryIO, options: Options) -> Iterator[Callable[[Record], None]]:
    """Annotations go out as they come. The list of images follows them, and waits on disk if it is long."""
    ids = {label: number for number, label in enumerate(options.labels, 1)}
    image_ids, annotation_ids = count(1), count(1)

    def write(record: Record) -> None:
        image = next(image_ids)
        images.write(b'%s\n{"id":%d,%s' % (b"," * (image > 1), image, record.image))
        for label, fields in record.annotations:
            number, category = next(annotation_ids), ids.setdefault(label, len(ids) + 1)
            keys = b'"id":%d,"image_id":%d,"category_id":%d' % (number, image, category)
            file.write(b"%s\n{%s,%s" % (b"," * (number > 1), keys, fields))

    with SpooledTemporaryFile(2**20) as images:
        file.write(b'{"info":{"description":"docsynth"},"annotations":[')
        yield write
        file.write(b'],\n"images":[')
        images.seek(0)
        shutil.copyfileobj(images, file)
    kind = options.level.removesuffix("s")
    categories = [{"id": number, "name": label, "supercategory": kind} for label, number in ids.items()]
    file.write(b'],\n"categories":' + _json(categories) + b"}\n")


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    with writing(file, options) as write:
        for entry in entries:
            write(record(entry, options))


def _fields(item: Object, level: str) -> dict[str, Any]:
    box = None if item.holes else upright_box(item.polygon)
    fields = {
        "bbox": _extent(item.polygon),
        "area": round(box.width * box.height if box else shapely.Polygon(item.polygon, item.holes).area, 2),
        "segmentation": [[value for point in one_ring(item.polygon, item.holes) for value in point]],
        "iscrowd": int(item.label == IGNORE),
        "score": item.score,
    }
    if line := item.line:
        fields["text"] = item.text
        if level == "lines" and line.baseline:
            fields |= {"baseline": line.baseline, "x_height": line.x_height}
        if level == "lines" and line.marker:
            fields["marker"] = _extent(line.marker)
    return fields


def _extent(polygon: Polygon) -> list[float]:
    box = Box.around(polygon)
    return [round(value, 2) for value in (box.left, box.top, box.width, box.height)]


def _json(value: object) -> bytes:
    """ASCII, because pycocotools opens files in the system's encoding."""
    return json.dumps(value, separators=(",", ":")).encode()


FORMAT = Format(".json", read, dump, single=FILE, options=("level", "classes"), holds="shapes")
