"""Writes ALTO 4, in pixels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import PurePosixPath
from typing import BinaryIO

from lxml.etree import _Element as Element

from docsynth.formats.alto.terms import CELL_PLACE, ESTIMATED, HANDWRITTEN, PARENT, PART_OF, Tag
from docsynth.formats.common import markup
from docsynth.formats.common.blocks import Block, Ids, split, writable
from docsynth.formats.common.completing import estimated_baseline
from docsynth.formats.common.format import Entry, Options
from docsynth.formats.common.markup import add
from docsynth.formats.common.page_types import (
    DEFAULT_LINE,
    line_type,
    structure_for,
    type_for,
)
from docsynth.formats.shapes import int_baseline, int_box, int_outline
from docsynth.geometry import Polygon, upright_box
from docsynth.labels import is_figure, label_of
from docsynth.page import Line, Page, Region, Word

NAMESPACE = "http://www.loc.gov/standards/alto/ns-v4#"
_LANGUAGE = re.compile(r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*")


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(image, page)] = entries
    regions, ids = writable(page)
    root = markup.document("alto", NAMESPACE, _schema(page))
    _describe(root, PurePosixPath(image).name, ids)
    styles = add(root, "Styles")
    tags = add(root, "Tags")
    size = {"WIDTH": page.width, "HEIGHT": page.height}
    element = add(
        add(root, "Layout"),
        "Page",
        ID=ids.new("page"),
        PHYSICAL_IMG_NR=page.number or options.position,
        **size,
        ROTATION=f"{page.orientation:g}" if page.orientation else None,
    )
    space = add(element, "PrintSpace", HPOS=0, VPOS=0, **size)
    writer = _Writer(page, options.dialect, ids)
    for region in regions:
        writer.add_region(space, region)
    for font, name in writer.fonts.items():
        add(styles, "TextStyle", ID=name, FONTFAMILY=font)
    for tag, name in writer.tags.items():
        add(tags, "OtherTag", ID=name, TYPE=tag.kind or None, LABEL=tag.label)
    if not writer.fonts:
        root.remove(styles)
    file.write(markup.serialised(root))


def _schema(page: Page) -> str:
    """The oldest schema that has all that the page needs, as eScriptorium warns of those that it lacks."""
    if page.orientation:
        name = "4-4"
    elif any(line.direction for line in page.lines):
        name = "4-3"
    else:
        name = "4-2"
    return f"http://www.loc.gov/standards/alto/v4/alto-{name}.xsd"


def _describe(root: Element, image: str, ids: Ids) -> None:
    description = add(root, "Description")
    add(description, "MeasurementUnit", "pixel")
    add(add(description, "sourceImageInformation"), "fileName", image)
    processing = add(description, "Processing", ID=ids.new("processing"))
    add(processing, "processingCategory", "contentGeneration")
    software = add(processing, "processingSoftware")
    add(software, "softwareName", "docsynth")
    add(software, "softwareVersion", _version())


@cache
def _version() -> str:
    return version("docsynth-kit")


@dataclass(frozen=True, slots=True)
class _Writer:
    page: Page
    dialect: str
    ids: Ids
    tags: dict[Tag, str] = field(default_factory=dict)
    fonts: dict[str, str] = field(default_factory=dict)

    def add_region(self, space: Element, region: Region) -> None:
        if not region.cells or self.dialect == "segmonto":
            self._add_block(space, Block(region))
            return
        for block in split(region, self.ids):
            self._add_block(space, block)

    def _add_block(self, space: Element, block: Block) -> None:
        region = block.region
        zoned = self.dialect == "segmonto"
        tags = [Tag("", type_for(region, self.dialect).structure if zoned else structure_for(region.label))]
        if region.parent:
            tags.append(Tag(PART_OF if block.is_part else PARENT, region.parent))
        if cell := block.cell:
            place = f"row {cell.row}, column {cell.column}, {cell.row_span} by {cell.column_span}"
            tags.append(Tag(CELL_PLACE, place))
        element = self._add_outlined(space, self._block_tag(region), region.id, tags, region.polygon)
        languages = {line.language for line in region.lines}
        if len(languages) == 1 and _LANGUAGE.fullmatch(region.lines[0].language):
            element.set("LANG", region.lines[0].language)
        for rank, line in enumerate(region.lines, 1):
            self._add_line(element, self.ids.new(f"{region.id}l{rank}"), line, region)

    def _block_tag(self, region: Region) -> str:
        if region.lines or self.dialect == "segmonto":  # eScriptorium imports only TextBlocks
            return "TextBlock"
        if label_of(region.label).is_separator:
            return "GraphicalElement"
        return "Illustration" if is_figure(region.label) else "TextBlock"

    def _add_line(self, block: Element, name: str, line: Line, region: Region) -> None:
        known = len(line.baseline) > 1 or not line.polygon
        tags = [HANDWRITTEN] if line.handwritten else []
        tags += [] if known else [ESTIMATED]
        label = line_type(line, region, self.dialect)
        if label or tags:  # eScriptorium takes the first tag for the type
            tags.insert(0, Tag("", label or DEFAULT_LINE))
        element = self._add_outlined(block, "TextLine", name, tags, line.outline)
        baseline = int_baseline(line.baseline if known else estimated_baseline(line), self.page)
        element.set("BASELINE", markup.spelt(baseline, " "))
        if line.direction:
            element.set("BASEDIRECTION", line.direction)
        if _LANGUAGE.fullmatch(line.language):
            element.set("LANG", line.language)
        if line.font:
            if line.font not in self.fonts:
                self.fonts[line.font] = self.ids.new(f"font{len(self.fonts) + 1}")
            element.set("STYLEREFS", self.fonts[line.font])
        for index, word in enumerate(markup.printed_words(line)):
            if index:
                add(element, "SP")
            self._add_word(element, word)

    def _add_word(self, line: Element, word: Word) -> None:
        place = self._place(word.polygon) if word.polygon else {}
        string = add(line, "String", CONTENT=word.text, **place, WC=markup.confidence(word.score))
        if word.polygon and not upright_box(word.polygon):
            self._add_shape(string, word.polygon)

    def _add_outlined(
        self, parent: Element, tag: str, name: str, tags: list[Tag], polygon: Polygon
    ) -> Element:
        for used in tags:
            if used not in self.tags:
                self.tags[used] = self.ids.new(f"t{len(self.tags) + 1}")
        references = " ".join(self.tags[used] for used in tags)
        element = add(parent, tag, ID=name, TAGREFS=references or None, **self._place(polygon))
        self._add_shape(element, polygon)
        return element

    def _add_shape(self, element: Element, polygon: Polygon) -> None:
        add(add(element, "Shape"), "Polygon", POINTS=markup.spelt(int_outline(polygon, self.page), " "))

    def _place(self, polygon: Polygon) -> dict[str, int]:
        left, top, right, bottom = int_box(polygon, self.page)
        return {"HPOS": left, "VPOS": top, "WIDTH": right - left, "HEIGHT": bottom - top}
