"""The files that one page becomes in an export. Workers write them."""

import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import cv2

from docsynth.export.covering import count_ignored, covered, may_cover
from docsynth.export.crops import Crop, caption_of, cut_out, is_cropped
from docsynth.export.line_index import Row
from docsynth.formats import Format, LabelledPage, Options, coco
from docsynth.formats.common.objects import Level, classes_of
from docsynth.formats.line_images import straighten
from docsynth.formats.shapes import int_box, resized
from docsynth.formats.yolo import IMAGES
from docsynth.geometry import Pixels
from docsynth.io.encoding import encode_jpeg, encode_png
from docsynth.io.listing import as_text
from docsynth.io.pages import LabelledRef, Numbered
from docsynth.memory import keep_freed_pages
from docsynth.page import Page
from docsynth.page_set import PageSet

LINES, CROPS = "lines", "crops"
"""The exports that are pieces of the pages' images."""
REAL_SPLIT = "train"
"""Where a format that cannot do without splits has the real pages that are in none."""
_COVERED_QUALITY = 95
Files = Iterator[tuple[str, bytes]]


@dataclass(slots=True)
class Written:
    """What a worker tells of one page."""

    classes: dict[Level, set[str]] = field(default_factory=dict)
    totals: Counter[str] = field(default_factory=Counter)
    """Under the names of the fields of `Exported`."""
    losses: Counter[str] = field(default_factory=Counter)
    record: coco.Record | None = None
    rows: list[Row] = field(default_factory=list)
    """Its line images."""
    crops: list[Crop] = field(default_factory=list)
    page: Page | None = None
    """Its annotation, for a file that holds a whole document."""


@dataclass(frozen=True, slots=True)
class Naming:
    """How an export names its pages."""

    drops_split: bool
    """A generated page has its split's folder only if there are several."""
    adds_split: bool
    respells_split: bool
    """A real page's top folder, such as `Train`, becomes the name of its split."""
    drops_images: bool
    """YOLO finds labels by the last `images` in a path, so no folder below ours may have that name."""

    @staticmethod
    def of(pages: PageSet, format: Format | None) -> "Naming":
        needs_splits = bool(format and format.image_folder)
        return Naming(
            drops_split=len(pages.splits) == 1 and not needs_splits,
            adds_split=needs_splits and bool(pages.real) and not pages.split_folders,
            respells_split=needs_splits and bool(pages.split_folders),
            drops_images=bool(pages.real and format and "classes" in format.options),
        )

    def stem(self, page: LabelledRef) -> str:
        *folders, name = as_text(page.name).split("/")
        if self.drops_split:
            folders = []
        if self.drops_images:
            folders = [folder for folder in folders if folder != IMAGES]
        if self.adds_split:
            folders.insert(0, REAL_SPLIT)
        if self.respells_split:
            folders[0] = page.split
        return "/".join([*folders, name])


@dataclass(frozen=True, slots=True)
class PageWriter:
    """Writes one page at a time into `out`."""

    to: str
    format: Format | None
    """None for line images and crops."""
    out: Path
    naming: Naming
    options: Options
    images: bool
    height: int

    def __call__(self, item: Numbered[LabelledRef]) -> Written:
        keep_freed_pages()
        page = item.page
        written = Written()
        stem = self.naming.stem(page)
        if self.format and self.format.holds == "text":
            files = self._text(self.format, stem, page, written)
        else:
            written.classes = {level: classes_of(page.page, level) for level in ("regions", "lines")}
            if self.format:
                files = self._labels(self.format, stem, item, written)
            else:
                files = (self._crops if self.to == CROPS else self._lines)(stem, page, written)
        for name, data in list(files):  # all or none, since a page that cannot be read is skipped
            path = self.out / name
            if not path.parent.is_dir():
                path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(data)
        return written

    def _labels(self, format: Format, stem: str, item: Numbered[LabelledRef], written: Written) -> Files:
        page = item.page
        has_image = self.images and page.has_image
        ignored = 0 if format.covers_ignored == "never" else count_ignored(page.page)
        covers = ignored and may_cover(format, page.page, has_image)
        if ignored and not covers:
            written.losses["ignore areas left uncovered, which a trainer may take for background"] += ignored
        suffix = "png" if covers and page.suffix != "jpg" else page.suffix
        name = f"{stem}.{suffix}"
        image = f"{IMAGES}/{name}" if "classes" in format.options else name
        if needs_image(page, format, self.images) or has_image:
            page.check_image()
        if covers:
            pixels = covered(page.image, page.page, self.options.level)
            yield image, encode_png(pixels) if suffix == "png" else encode_jpeg(pixels, _COVERED_QUALITY)
            written.losses["images written with their ignore areas covered"] += 1
        elif has_image:
            yield image, page.encoded
        elif self.images:
            written.totals["missing_images"] += 1
        if format.losses:
            written.losses.update(format.losses(page.page, self.options))
        if format.single:
            written.record = coco.record((image, page.page), self.options)
            return
        file = io.BytesIO()
        annotation = _beside(page, name) if format.names_source else page.page
        format.dump([(name, annotation)], file, replace(self.options, position=item.position))
        yield format.file_for(name), file.getvalue()

    def _text(self, format: Format, stem: str, page: LabelledRef, written: Written) -> Files:
        annotation = page.labels  # which needs no image
        written.totals["lines_of_text"] += sum(bool(line.text) for line in annotation.lines)
        written.losses.update(format.losses(annotation, self.options) if format.losses else {})
        if format.per_document:
            size = annotation.width, annotation.height
            written.page = annotation.moved(list, size, 1, words=False)  # which take most of its memory
            return
        file = io.BytesIO()
        format.dump([(stem, annotation)], file, self.options)
        yield stem + format.suffix, file.getvalue()

    def _crops(self, stem: str, page: LabelledRef, written: Written) -> Files:
        stated = page.page.with_ids()
        wanted = [place for place, r in enumerate(stated.regions) if is_cropped(r, self.options.labels)]
        if not wanted:
            page.check_image()
            return
        image, square = _squared(page)
        for number, place in enumerate(wanted, 1):
            region = stated.regions[place]
            pixels = cut_out(image, square.regions[place], square.orientation)
            if pixels is None:
                written.losses["figures without an extent left out"] += 1
                continue
            name = f"{stem}-{number:04d}.png"
            box = int_box(region.polygon, stated)
            caption = caption_of(region, stated)
            written.crops.append(Crop(name, as_text(page.name), region.id, region.label, *box, caption))
            written.totals["crops"] += 1
            yield name, encode_png(pixels)

    def _lines(self, stem: str, page: LabelledRef, written: Written) -> Files:
        image, square = _squared(page)
        grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
        for number, line in enumerate(square.lines, 1):
            text = " ".join(line.text.split())
            cut = straighten(grey, line, self.height) if text else None
            if cut:
                written.totals["lines"] += 1
                name = f"{stem}-{number:04d}"
                written.rows.append(Row(f"{name}.png", as_text(page.name), line.font, text))
                yield f"{name}.png", encode_png(cut.pixels)
                yield f"{name}.gt.txt", f"{text}\n".encode()
            else:
                written.totals["lines_left_out"] += 1


def _squared(page: LabelledRef) -> tuple[Pixels, Page]:
    """The image and the annotation, with pixels that are square."""
    scan = page.scan().squared()
    return scan.pixels, resized(page.page, *scan.size)


def needs_image(page: LabelledRef, format: Format | None, images: bool) -> bool:
    """Whether the page cannot be exported without its image."""
    return format is None or bool(images and format.image_folder) or (format.needs_size and not page.sized)


def _beside(page: LabelledRef, image: str) -> Page:
    """The annotation of a real page, naming the image that now lies beside it."""
    if not (isinstance(page, LabelledPage) and page.has_image):
        return page.page
    return replace(page.page, source=PurePosixPath(image).name, number=0)
