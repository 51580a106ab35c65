"""COCO object detection: one annotation for each region, line or word."""

import json
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PureWindowsPath
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, NamedTuple, TypeVar, cast

import shapely
import shapely.affinity
from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError, field_validator

from docsynth.errors import DocsynthError, first_problem
from docsynth.files import read_text
from docsynth.formats.common import losses
from docsynth.formats.common.clipping import clipped, extent, sized_by_image
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.objects import Object, objects
from docsynth.formats.common.renaming import Renaming
from docsynth.formats.common.run_lengths import mask_shape
from docsynth.formats.native import parse_json
from docsynth.geometry import Box, Polygon, upright_box
from docsynth.geometry.polygons import corners, is_simple, one_ring, parts_of, shape_of, single_outline
from docsynth.labels import IGNORE, SLIDE, is_figure, label_of
from docsynth.page import Line, Page, Region

FILE = "annotations.json"
_READ_ATTRIBUTES = ("rotation", "text")
_FIGURES = ("figure", "image", "photo", "illustration", "table")  # in any case, as other datasets call them
_Extent = tuple[float, float, float, float]


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


R = TypeVar("R", bound=_Record)


class _Image(_Record):
    id: int | str
    file_name: str = Field(min_length=1)
    width: PositiveInt | None = None
    height: PositiveInt | None = None


class _Category(_Record):
    id: int | str
    name: str
    supercategory: str | None = None


class _Mask(_Record):
    size: tuple[PositiveInt, PositiveInt]
    """Height and width."""
    counts: list[int] | str


class _Annotation(_Record):
    image_id: int | str
    category_id: int | str
    bbox: _Extent | None = None
    segmentation: list[list[float]] | list[float] | _Mask | None = None
    iscrowd: bool | None = False
    ignore: bool | None = False
    score: float | None = None
    text: str | None = None
    baseline: tuple[tuple[float, float], ...] | None = None
    x_height: float | None = None
    marker: _Extent | None = None
    keypoints: Any = None
    attributes: Any = None

    @field_validator("bbox", "segmentation", mode="before")
    @classmethod
    def _empty_is_absent(cls, given: Any) -> Any:
        return given or None


class _File(_Record):
    images: list[_Image]
    categories: list[_Category] = []
    annotations: list[Any] = []
    """Checked one by one and then let go, which halves the memory that a large file takes."""


def read(path: Path, rename: Renaming) -> list[LabelledPage] | None:
    data = parse_json(path, read_text(path), "images")
    if data is None:
        return None
    coco = _checked(_File, data, f"{path} is not a COCO file: ")
    data.clear()
    images = {str(image.id): image for image in coco.images}
    categories = {str(category.id): category for category in coco.categories}
    if len(images) < len(coco.images) or len(categories) < len(coco.categories):
        raise DocsynthError(f"{path}: two images, or two categories, have the same id")
    for listed in coco.categories:
        listed.name = rename(listed.name.strip() or str(listed.id))
    regions: dict[str, list[Region]] = {key: [] for key in images}
    for number, fields in enumerate(coco.annotations):
        item = _checked(_Annotation, fields, f"{path} is not a COCO file: annotations.{number}.")
        coco.annotations[number] = None
        image = images.get(str(item.image_id))
        category = categories.get(str(item.category_id))
        if image is None or category is None:
            lacking = f"image {item.image_id}" if image is None else f"category {item.category_id}"
            raise DocsynthError(f"{path}: annotations.{number} refers to {lacking}, which is not listed")
        try:
            regions[str(image.id)] += _regions(item, category, image, rename.losses)
        except ValueError as error:
            raise DocsynthError(f"{path}: annotations.{number} has a damaged shape: {error}") from None
    return [_labelled(image, regions[key], path, rename.losses) for key, image in images.items()]


def _labelled(image: _Image, regions: list[Region], path: Path, lost: Counter[str]) -> LabelledPage:
    name = _name(image.file_name)
    if image.width and image.height:
        page = Page(image.width, image.height, regions, image.file_name)
        return LabelledPage(name, clipped(page, lost), path)
    page = Page(*extent(regions), regions, image.file_name)
    return sized_by_image(LabelledPage(name, page, path, sized=False), lost)


def _checked(model: type[R], data: object, where: str) -> R:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise DocsynthError(where + first_problem(error)) from None


def _name(file_name: str) -> str:
    """A page's name. It is relative and never leads upwards, since names become paths of output files."""
    path = PureWindowsPath(file_name)
    folders = () if path.anchor else [part for part in path.parts[:-1] if part != ".."]
    return "/".join([*folders, path.stem])


def _regions(item: _Annotation, category: _Category, image: _Image, lost: Counter[str]) -> list[Region]:
    """The annotation as a region, which may hold it as a line too; nothing if it has no shape."""
    polygon, holes = _segmented(item, image)
    if not polygon and item.bbox:
        polygon = _turned_box(item.bbox, item.attributes)
        if item.segmentation not in (None, [[]]):
            lost["objects read as their boxes, as their outlines have no area"] += 1
    if not polygon:
        lost["annotations without a shape left out"] += 1
        return []
    if item.keypoints:
        lost["objects whose keypoints are left out"] += 1
    # CVAT marks every mask as a crowd, since COCO allows masks only there.
    is_mask = isinstance(item.segmentation, _Mask)
    label = IGNORE if item.ignore or (item.iscrowd and not is_mask) else category.name
    if item.iscrowd and label != IGNORE:
        lost["masks marked iscrowd read as single objects"] += 1
    attributes = item.attributes if isinstance(item.attributes, dict) else {}
    if any(value for key, value in attributes.items() if key not in _READ_ATTRIBUTES):
        lost["objects whose attributes are left out"] += 1
    text = item.text or str(attributes.get("text") or "")
    region = Region(label, polygon, holes=holes, score=1.0 if item.score is None else item.score)
    if _is_line(label, category):
        line = Line(label, text, polygon, x_height=item.x_height or 0.0, score=region.score)
        line.baseline = [list(point) for point in item.baseline or ()]
        line.marker = corners(Box.at(*item.marker)) if item.marker else []
        region.lines.append(line)
    elif text:
        lost["transcriptions of whole regions left out"] += 1
    return [region]


def _is_line(label: str, category: _Category) -> bool:
    """Whether an object is a line. COCO does not say, so any is that is not known as a region."""
    if label in (IGNORE, SLIDE) or category.supercategory == "region":
        return False
    if category.supercategory in ("line", "word"):
        return True
    is_drawn = label.lower() in _FIGURES or is_figure(label.lower())
    return not is_drawn and "print" not in label_of(label).found_on


def _segmented(item: _Annotation, image: _Image) -> tuple[Polygon, list[Polygon]]:
    """The outline and the holes of an annotation's mask or polygons."""
    given = item.segmentation
    if isinstance(given, _Mask):
        height, width = given.size
        scale = (image.width or width) / width, (image.height or height) / height
        return single_outline(
            shapely.transform(mask_shape(given.counts, height, width), lambda xy: xy * scale)
        )
    flats = [flat for flat in given or () if isinstance(flat, list)]
    if given and not flats:  # some tools leave out the list round a single polygon
        flats = [cast(list[float], given)]
    if any(len(flat) % 2 for flat in flats):
        raise ValueError("a point lacks a coordinate")
    outlines = [[flat[start : start + 2] for start in range(0, len(flat), 2)] for flat in flats]
    if not outlines:
        return [], []
    if len(outlines) == 1 and is_simple(outlines[0]):
        return outlines[0], []
    return single_outline(shapely.union_all([*map(shape_of, outlines)]))


def _turned_box(bbox: _Extent, attributes: Any) -> Polygon:
    """The corners of a box, which CVAT may have turned clockwise round its centre."""
    outline = corners(Box.at(*bbox))
    degrees = attributes.get("rotation") if isinstance(attributes, dict) else None
    if not (degrees and isinstance(degrees, int | float)):
        return outline
    turned = shapely.affinity.rotate(shapely.MultiPoint(outline), degrees)
    return list(shapely.get_coordinates(turned).round(2).tolist())


class Record(NamedTuple):
    """A page as JSON that lacks only the ids, so that workers can do all the rest."""

    image: bytes
    annotations: list[tuple[str, bytes]]


def record(entry: Entry, options: Options) -> Record:
    """A page's image and annotations as JSON."""
    name, page = entry
    image = _json({"file_name": name, "width": page.width, "height": page.height})
    items = objects(page, options.level)
    return Record(image[1:], [(item.label, _json(_fields(item, options.level))[1:]) for item in items])


@contextmanager
def writing(file: BinaryIO, options: Options) -> Iterator[Callable[[Record], None]]:
    """Gives a function that writes a record. The list of images comes last, and waits on disk if long."""
    ids = {label: number for number, label in enumerate(options.labels, 1)}
    image_ids = count(1)
    annotation_ids = count(1)

    def write(record: Record) -> None:
        image = next(image_ids)
        images.write(b'%s\n{"id":%d,%s' % (b"," if image > 1 else b"", image, record.image))
        for label, fields in record.annotations:
            number = next(annotation_ids)
            category = ids.setdefault(label, len(ids) + 1)
            keys = b'"id":%d,"image_id":%d,"category_id":%d' % (number, image, category)
            file.write(b"%s\n{%s,%s" % (b"," if number > 1 else b"", keys, fields))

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
    area, outlines = _measured(item)
    fields = {
        "bbox": _extent(item.polygon),
        "area": round(area, 2),
        "segmentation": [[value for point in outline for value in point] for outline in outlines],
        "iscrowd": int(item.label == IGNORE),
        "score": item.score,
    }
    if item.text:
        fields["text"] = item.text
    if line := item.line:
        if level == "lines" and line.baseline:
            fields |= {"baseline": line.baseline, "x_height": line.x_height}
        if level == "lines" and line.marker:
            fields["marker"] = _extent(line.marker)
    return fields


def _measured(item: Object) -> tuple[float, list[Polygon]]:
    """An object's area, and a ring for each of its parts."""
    box = upright_box(item.polygon)
    if box and not item.holes:
        return box.width * box.height, [item.polygon]
    if is_simple(item.polygon):
        return shapely.Polygon(item.polygon, item.holes).area, [one_ring(item.polygon, item.holes)]
    shape = shape_of(item.polygon, item.holes)
    return shape.area, [one_ring(outline, holes) for outline, *holes in parts_of(shape)] or [item.polygon]


def _extent(polygon: Polygon) -> list[float]:
    box = Box.around(polygon)
    return [round(value, 2) for value in (box.left, box.top, box.width, box.height)]


def _json(value: object) -> bytes:
    """Compact JSON. It is ASCII, because pycocotools opens files in the system's encoding."""
    return json.dumps(value, separators=(",", ":")).encode()


def _losses(page: Page, options: Options) -> Counter[str]:
    lost = losses.of_objects(page, options.level)
    return lost + losses.baselines(page) + losses.markers(page) if options.level == "words" else lost


FORMAT = Format(
    ".json",
    read,
    dump,
    single=FILE,
    options=("level", "classes"),
    holds="shapes",
    losses=_losses,
    covers_ignored="with images",  # many trainers drop its crowds
)
