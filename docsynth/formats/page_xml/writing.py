"""Writes PAGE XML 2019."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import BinaryIO

from lxml.etree import _Element as Element

from docsynth.formats.common import markup
from docsynth.formats.common.blocks import Block, Ids, split, writable
from docsynth.formats.common.completing import estimated_baseline
from docsynth.formats.common.format import Entry, Options
from docsynth.formats.common.languages import language_tag, page_names
from docsynth.formats.common.markup import add
from docsynth.formats.common.page_types import RegionType, line_type, type_for
from docsynth.formats.page_xml.terms import BY_HAND, CHILD, DIRECTIONS, ESTIMATED, PART
from docsynth.formats.shapes import int_baseline, int_outline
from docsynth.geometry import Polygon
from docsynth.page import Line, Page, Region, Word

NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
_EPOCH = "1970-01-01T00:00:00"  # the schema demands dates; a fixed one keeps the output repeatable
_DIRECTION_NAMES = {direction: name for name, direction in DIRECTIONS.items()}


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(image, page)] = entries
    root = markup.document("PcGts", NAMESPACE, f"{NAMESPACE}/pagecontent.xsd")
    metadata = add(root, "Metadata")
    for tag, text in {"Creator": "docsynth", "Created": _EPOCH, "LastChange": _EPOCH}.items():
        add(metadata, tag, text)
    name = PurePosixPath(image).name
    element = add(root, "Page", imageFilename=name, imageWidth=page.width, imageHeight=page.height)
    if page.orientation:
        element.set("orientation", f"{180 - (180 - page.orientation) % 360:g}")  # above -180, up to 180
    regions, ids = writable(page)
    _Writer(page, options.dialect, ids).write(element, regions)
    file.write(markup.serialised(root))


@dataclass(frozen=True, slots=True)
class _Writer:
    page: Page
    dialect: str
    ids: Ids

    def write(self, page: Element, regions: list[Region]) -> None:
        blocks = [block for region in regions for block in self._blocks(region)]
        self._add_reading_order(page, blocks)
        self._add_relations(page, blocks)
        elements: dict[str, Element] = {}
        for block in blocks:
            nested = block.is_part and self.dialect == "nested"
            parent = elements[block.region.parent] if nested else page
            elements[block.region.id] = self._add_block(parent, block)

    def _blocks(self, region: Region) -> list[Block]:
        holds_lines = type_for(region, self.dialect).tag == "TextRegion"
        if self.dialect == "segmonto" or (holds_lines and not region.cells):
            return [Block(region)]
        return split(region, self.ids)

    def _add_reading_order(self, page: Element, blocks: list[Block]) -> None:
        names = [block.region.id for block in blocks if block.region.lines]
        if names:
            group = add(add(page, "ReadingOrder"), "OrderedGroup", id=self.ids.new("order"))
            for index, name in enumerate(names):
                add(group, "RegionRefIndexed", index=index, regionRef=name)

    def _add_relations(self, page: Element, blocks: list[Block]) -> None:
        children = [block for block in blocks if block.region.parent]
        if children:
            relations = add(page, "Relations")
            for block in children:
                name = self.ids.new(f"{block.region.id}p")
                role = PART if block.is_part else CHILD
                relation = add(relations, "Relation", id=name, type="link", custom=role)
                add(relation, "SourceRegionRef", regionRef=block.region.parent)
                add(relation, "TargetRegionRef", regionRef=block.region.id)

    def _add_block(self, parent: Element, block: Block) -> Element:
        region = block.region
        if block.is_part:
            named = RegionType("TextRegion", structure=region.label)
        else:
            named = type_for(region, self.dialect)
        custom = _custom(structure=named.structure)
        element = add(parent, named.tag, id=region.id, type=named.kind or None, custom=custom)
        self._add_outline(element, region.polygon, region.score)
        if cell := block.cell:
            place = {"rowIndex": cell.row, "columnIndex": cell.column}
            add(
                add(element, "Roles"),
                "TableCellRole",
                **place,
                rowSpan=cell.row_span,
                colSpan=cell.column_span,
            )
        for rank, line in enumerate(region.lines, 1):
            self._add_line(element, self.ids.new(f"{region.id}l{rank}"), line, region)
        return element

    def _add_line(self, parent: Element, name: str, line: Line, region: Region) -> None:
        language, script = page_names(line.language)
        unsaid = "" if language_tag(language, script) == line.language else line.language
        element = add(
            parent,
            "TextLine",
            id=name,
            # eScriptorium takes all that follows `structure` for the type.
            custom=_custom(language=unsaid, structure=line_type(line, region, self.dialect)),
            primaryLanguage=language or None,
            primaryScript=script or None,
            readingDirection=_DIRECTION_NAMES.get(line.direction),
            production=BY_HAND[0] if line.handwritten else None,
        )
        self._add_outline(element, line.outline, line.score)
        known = len(line.baseline) > 1 or not line.polygon
        points = int_baseline(line.baseline if known else estimated_baseline(line), self.page)
        add(element, "Baseline", points=markup.spelt(points, ","), conf=None if known else ESTIMATED)
        for index, word in enumerate(_words(line), 1):
            child = add(element, "Word", id=self.ids.new(f"{name}w{index}"))
            self._add_outline(child, word.polygon)
            _add_text(child, word.text, word.score)
        _add_text(element, line.text)
        if line.x_height or line.font:
            add(element, "TextStyle", fontFamily=line.font or None, xHeight=round(line.x_height) or None)

    def _add_outline(self, parent: Element, polygon: Polygon, score: float = 1.0) -> None:
        points = markup.spelt(int_outline(polygon, self.page), ",")
        add(parent, "Coords", points=points, conf=markup.confidence(score))


def _words(line: Line) -> list[Word]:
    """The words to write. eScriptorium takes a line's text from its words if it has any, so all or none."""
    words = markup.printed_words(line) if line.words else []
    spelt = len(words) > 1 or all(len(word.text.split()) < 2 for word in words)
    return words if spelt and all(word.polygon for word in words) else []


def _custom(**types: str) -> str | None:
    """A `custom` attribute. Characters that would end a value are escaped the way Transkribus does it."""

    def escaped(value: str) -> str:
        return re.sub(r"[\s;{}\\]", lambda found: f"\\u{ord(found[0]):04x}", value)

    return " ".join(f"{key} {{type:{escaped(value)};}}" for key, value in types.items() if value) or None


def _add_text(parent: Element, text: str, score: float = 1.0) -> None:
    if text:
        add(add(parent, "TextEquiv", conf=markup.confidence(score)), "Unicode", text)
