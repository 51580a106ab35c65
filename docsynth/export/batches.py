"""A worker's share of an export: the files of a run of pages."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import cv2

from docsynth.dataset.reading import Dataset
from docsynth.formats import WRITERS, LabelledPage, Options, coco
from docsynth.formats.common.objects import Level, classes_of
from docsynth.formats.line_images import straighten
from docsynth.formats.yolo import IMAGES
from docsynth.io.encoding import encode_png
from docsynth.memory import keep_freed_pages
from docsynth.page import Page
from docsynth.sample import Sample

LINES = "lines"
NUMBERED = ("coco", "yolo")
"""The formats whose classes have ids, and whose images have a folder of their own."""
_LEVELS: tuple[Level, ...] = ("regions", "lines")


@dataclass(frozen=True, slots=True)
class Batch:
    split: str
    folder: str
    pages: Dataset | Sequence[LabelledPage]
    indices: range

    def __iter__(self) -> Iterator[Sample | LabelledPage]:
        return (self.pages[index] for index in self.indices)


@dataclass(slots=True)
class Done:
    counts: Counter[str] = field(default_factory=Counter)
    classes: dict[Level, set[str]] = field(default_factory=lambda: {level: set() for level in _LEVELS})
    records: list[coco.Record] = field(default_factory=list)


def real_stem(item: LabelledPage, to: str) -> str:
    """YOLO finds labels by the last `images` in a path, so no folder below ours may have that name."""
    *folders, name = item.name.split("/")
    return "/".join([*(folder for folder in folders if folder != IMAGES or to not in NUMBERED), name])


def survey(batch: Batch, level: Level) -> set[str]:
    return {label for item in batch for label in classes_of(item.page, level)}


@dataclass(frozen=True, slots=True)
class Job:
    to: str
    out: Path
    options: Options
    images: bool
    height: int

    def __call__(self, batch: Batch) -> Done:
        keep_freed_pages()
        done, folders = Done(), set()
        for item in batch:
            stem = str(
                PurePosixPath(
                    batch.folder, item.key if isinstance(item, Sample) else real_stem(item, self.to)
                )
            )
            for level in _LEVELS:
                done.classes[level] |= classes_of(item.page, level)
            for name, data in (self._lines if self.to == LINES else self._page)(stem, item, done):
                path = self.out / name
                if path.parent not in folders:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    folders.add(path.parent)
                with path.open("xb") as file:
                    file.write(data)
        return done

    def _page(self, stem: str, item: Sample | LabelledPage, done: Done) -> Iterator[tuple[str, bytes]]:
        name = f"{stem}.{item.suffix}"
        image = f"{IMAGES}/{name}" if self.to in NUMBERED else name
        if isinstance(item, LabelledPage) and item.image_path is None:
            done.counts["missing_images"] += self.images
        elif self.images:
            yield image, item.encoded
        if self.to == "coco":
            done.records.append(coco.record((image, item.page), self.options))
        else:
            format, file = WRITERS[self.to], io.BytesIO()
            page = item.page if self.to != "json" else _beside(item, name)
            format.dump([(name, page)], file, self.options)
            yield format.file_for(name), file.getvalue()

    def _lines(self, stem: str, item: Sample | LabelledPage, done: Done) -> Iterator[tuple[str, bytes]]:
        lines = item.page.lines
        grey = cv2.cvtColor(item.image, cv2.COLOR_RGB2GRAY) if any(line.text for line in lines) else None
        for number, line in enumerate(lines, 1):
            text = " ".join(line.text.split())
            if grey is not None and text and (cut := straighten(grey, line, self.height)):
                done.counts["lines"] += 1
                yield f"{stem}-{number:04d}.png", encode_png(cut.pixels)
                yield f"{stem}-{number:04d}.gt.txt", f"{text}\n".encode()
            else:
                done.counts["lines_left_out"] += 1


def _beside(item: Sample | LabelledPage, image: str) -> Page:
    """Our own JSON names a real page's image, which now lies beside it."""
    if isinstance(item, Sample) or item.image_path is None:
        return item.page
    return replace(item.page, source=PurePosixPath(image).name, number=0)
