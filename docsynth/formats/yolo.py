"""The labels of Ultralytics YOLO. They are only written."""

import json
from collections.abc import Iterable
from typing import BinaryIO

from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.objects import objects
from docsynth.geometry import Box
from docsynth.geometry.polygons import one_ring, quadrilateral
from docsynth.io.splits import VALIDATION_SPLITS
from docsynth.labels import IGNORE

IMAGES = "images"


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(_, page)] = entries
    for item in objects(page, options.level):
        if item.label == IGNORE:
            continue
        points = one_ring(item.polygon, item.holes) if options.task == "segment" else item.polygon
        if options.task == "oriented":
            points = quadrilateral(points, item.baseline)
        # One value off the image would have the whole image dropped as corrupt.
        shares = [(min(max(x / page.width, 0), 1), min(max(y / page.height, 0), 1)) for x, y in points]
        box = Box.around(shares)
        if box.width and box.height:
            pairs = [box.centre, (box.width, box.height)] if options.task == "detect" else shares
            values = " ".join([f"{x:.6f} {y:.6f}" for x, y in pairs])
            file.write(f"{options.labels.index(item.label)} {values}\n".encode())


def describe(options: Options) -> bytes:
    """With no `path`, the root is this file's folder, wherever that is moved. JSON values are YAML."""
    folders = {split: f"{IMAGES}/{split}" for split in options.splits} or {"train": IMAGES}
    val = [folder for split, folder in folders.items() if split in VALIDATION_SPLITS]
    test = [folder for split, folder in folders.items() if split == "test"]
    train = [folder for folder in folders.values() if folder not in val + test] or val or test
    rows = [f"train: {_value(train)}", f"val: {_value(val or train)}" + "  # no split of its own" * (not val)]
    rows += [f"test: {_value(test)}"] if test else []
    rows += ["names:", *(f"  {number}: {_value([name])}" for number, name in enumerate(options.labels))]
    return "\n".join([*rows, ""]).encode()


def _value(texts: list[str]) -> str:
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
)
