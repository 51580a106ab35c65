"""The labels of Ultralytics YOLO. They are only written."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import BinaryIO

from docsynth.formats.common import losses
from docsynth.formats.common.format import Entry, Format, Options, Task
from docsynth.formats.common.objects import Object, objects
from docsynth.formats.shapes import on_page
from docsynth.geometry import Box, Point
from docsynth.geometry.polygons import one_ring
from docsynth.io.splits import VALIDATION_SPLITS
from docsynth.labels import IGNORE
from docsynth.page import Page

IMAGES = "images"


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(_, page)] = entries
    for item in objects(page, options.level):
        if item.label != IGNORE and (pairs := _pairs(item, page, options.task)):
            values = " ".join([f"{x:.6f} {y:.6f}" for x, y in pairs])
            file.write(f"{options.labels.index(item.label)} {values}\n".encode())


def _pairs(item: Object, page: Page, task: Task) -> list[Point]:
    """An object's row, as fractions of the image; nothing if it has no area there."""
    if task == "segment":
        points = one_ring(item.polygon, item.holes)
    else:
        points = item.quadrilateral if task == "oriented" else item.polygon
    # One value off the image would have the whole image dropped as corrupt.
    fractions = [(x / page.width, y / page.height) for x, y in on_page(points, page)]
    box = Box.around(fractions)
    if not (box.width and box.height):
        return []
    return [box.centre, (box.width, box.height)] if task == "detect" else fractions


def _losses(page: Page, options: Options) -> Counter[str]:
    level = options.level
    items = [item for item in objects(page, level) if item.label != IGNORE]
    flat = sum(not _is_on(page, Box.around(item.polygon)) for item in items)
    lost = losses.of_objects(page, level)
    lost += losses.counted("objects without an area on their image left out", flat)
    if level != "regions":
        lost += losses.texts(page) + losses.baselines(page) + losses.markers(page)
    if options.task == "segment":
        return lost + losses.parts(page)
    return lost + (losses.boxed if options.task == "detect" else losses.squared)(items)


def _is_on(page: Page, box: Box) -> bool:
    """Whether any of the box's area lies on the page."""
    return max(box.left, 0) < min(box.right, page.width) and max(box.top, 0) < min(box.bottom, page.height)


def describe(options: Options) -> bytes:
    """The dataset's YAML. It has no `path`, so that the root is its folder, wherever that is moved."""
    folders = {split: f"{IMAGES}/{split}" for split in options.splits} or {"train": IMAGES}
    val = [folder for split, folder in folders.items() if split in VALIDATION_SPLITS]
    test = [folder for split, folder in folders.items() if split == "test"]
    train = [folder for folder in folders.values() if folder not in val + test] or val or test
    rows = [f"train: {_value(train)}"]
    rows.append(f"val: {_value(val)}" if val else f"val: {_value(train)}  # no split of its own")
    if test:
        rows.append(f"test: {_value(test)}")
    rows += ["names:", *(f"  {number}: {_value([name])}" for number, name in enumerate(options.labels))]
    return "\n".join([*rows, ""]).encode()


def _value(texts: list[str]) -> str:
    """One text or a list of them, as JSON, which is YAML too."""
    return json.dumps(texts[0] if len(texts) == 1 else texts, ensure_ascii=False)


FORMAT = Format(
    ".txt",
    None,
    dump,
    folder="labels",
    describe=describe,
    options=("level", "classes", "task"),
    image_folder=IMAGES,
    holds="shapes",
    covers_ignored="always",
    losses=_losses,
)
