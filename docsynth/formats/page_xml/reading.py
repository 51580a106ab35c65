"""Reads PAGE XML, of the versions of 2010 to 2019."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

from docsynth.formats.common import markup
from docsynth.formats.common.blocks import CELL, Block, Ids, joined
from docsynth.formats.common.clipping import clipped
from docsynth.formats.common.completing import completed
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.languages import language_tag
from docsynth.formats.common.markup import Children, children_of, number, tag_of
from docsynth.formats.common.page_types import RegionType, line_label, region_label
from docsynth.formats.common.renaming import Renaming
from docsynth.formats.page_xml.terms import BY_HAND, CHILD, DIRECTIONS, ESTIMATED, PART
from docsynth.geometry import Polygon
from docsynth.page import Cell, Line, Page, Region, Word

_INHERITED = ("readingDirection", "primaryLanguage", "primaryScript", "production")
_LINE_INDEX = re.compile(r"readingOrder\s*\{index:(\d+)")


def read(path: Path, rename: Renaming) -> list[LabelledPage] | None:
    page = markup.read_xml(path, "PcGts", "PAGE", lambda root: _read_page(root, rename))
    return [LabelledPage(path.stem, page, path)] if page else None


def _read_page(root: Element, rename: Renaming) -> Page:
    element = root.find("{*}Page")
    if element is None:
        raise ValueError("it has no Page element")
    width, height = (round(number(element, key)) for key in ("imageWidth", "imageHeight"))
    reader = _Reader(rename, Ids(), _links(element))
    blocks = list(reader.blocks(element))
    _link_captions(element, blocks)
    regions = joined(_in_reading_order(blocks, element.find("{*}ReadingOrder")))
    page = Page(width, height, regions, element.get("imageFilename", ""))
    page.orientation = number(element, "orientation", "0")
    rename.losses["glyphs left out"] += sum(1 for _ in element.iter("{*}Glyph"))
    return completed(clipped(page, rename.losses), rename.losses)


def _relations(page: Element) -> Iterator[tuple[Element, str, str]]:
    """Each link between two regions, with the ids of its source and its target."""
    for relation in page.iterfind("{*}Relations/{*}Relation"):
        ends = [end.attrib["regionRef"] for end in relation.iterfind("*[@regionRef]")]
        if relation.get("type") != "join" and len(ends) == 2:
            yield relation, ends[0], ends[1]


def _links(page: Element) -> dict[str, tuple[str, str]]:
    """The parent of each region that states one, and whether the region is its child or its part."""
    stated = ((link.get("custom", ""), source, target) for link, source, target in _relations(page))
    return {target: (source, role) for role, source, target in stated if role in (CHILD, PART)}


def _link_captions(page: Element, blocks: list[Block]) -> None:
    """Gives captions their parents. Other tools link a caption and its picture in either direction."""
    captions = {block.region.id: block.region for block in blocks if block.region.label == "caption"}
    for link, source, target in _relations(page):
        for caption, other in ((source, target), (target, source)):
            if caption in captions and other not in captions and link.get("custom") not in (CHILD, PART):
                captions[caption].parent = other


def _in_reading_order(blocks: list[Block], order: Element | None) -> list[Block]:
    """Sorts the blocks. Parts keep the file's order, and go where the first of them or their region goes."""
    stated = {name: rank for rank, name in enumerate(_listed(order))}

    def region_of(block: Block) -> str:
        return block.region.parent if block.is_part else block.region.id

    ranks: dict[str, int] = {}
    for block in blocks:
        rank = stated.get(block.region.id, len(stated))
        ranks[region_of(block)] = min(rank, ranks.get(region_of(block), rank))
    return sorted(blocks, key=lambda block: ranks[region_of(block)])


def _listed(group: Element | None) -> list[str]:
    """The ids in a group of the reading order."""
    if group is None:
        return []
    names = [group.attrib["regionRef"]] if "regionRef" in group.attrib else []
    for member in _by_index(group.iterchildren(etree.Element)):
        names += _listed(member)
    return names


def _by_index(elements: Iterable[Element]) -> list[Element]:
    return sorted(elements, key=lambda element: number(element, "index", "0"))


@dataclass(frozen=True, slots=True)
class _Reader:
    rename: Renaming
    ids: Ids
    links: dict[str, tuple[str, str]]

    def blocks(self, parent: Element, parent_id: str = "", table_id: str = "") -> Iterator[Block]:
        """The regions at any depth below an element. Text regions in a table are parts of it."""
        for element in parent.iterchildren(etree.Element):
            tag = tag_of(element)
            if tag.endswith("Region") or tag == "TableCell":
                in_table = bool(table_id) and tag in ("TextRegion", "TableCell")
                block = self._block(element, table_id if in_table else parent_id, in_table)
                yield block
                name = block.region.id
                yield from self.blocks(element, name, name if tag == "TableRegion" else table_id)
            elif tag == "TextLine" and not parent_id:
                self.rename.losses["lines outside any region left out"] += 1

    def _block(self, element: Element, parent: str, in_table: bool) -> Block:
        name = self.ids.new(element.get("id") or "r")
        parent, role = self.links.get(name, (parent, PART if in_table else CHILD))
        named = RegionType(tag_of(element), element.get("type", ""), _custom_type(element, "structure"))
        label = CELL if role == PART else region_label(named, self.rename)
        inherited = _inherited(element)
        children = children_of(element)
        lines = [self._line(line, inherited) for line in _in_order(children.get("TextLine", []))]
        if _text(children) and not any(line.text for line in lines):
            self.rename.losses["transcriptions of whole regions left out"] += 1
        outline = _points(children, "Coords")
        region = Region(label, outline, lines, score=_confidence(children, "Coords"), id=name, parent=parent)
        return Block(region, role == PART, _cell(element, children, outline))

    def _line(self, element: Element, inherited: dict[str, str]) -> Line:
        children = children_of(element)
        words = [
            Word(_text(word), _points(word, "Coords"), _confidence(word, "TextEquiv"))
            for word in map(children_of, children.get("Word", ()))
        ]
        stated = {key: element.get(key) or inherited.get(key, "") for key in _INHERITED}
        named_language = language_tag(stated["primaryLanguage"], stated["primaryScript"])
        line = Line(
            line_label(_custom_type(element, "structure"), self.rename),
            _text(children) or " ".join(word.text for word in words if word.text),
            _points(children, "Coords"),
            _baseline(children),
            words,
            score=_confidence(children, "Coords"),
            direction=DIRECTIONS.get(stated["readingDirection"], ""),
            language=_custom_type(element, "language") or named_language,
            handwritten=stated["production"] in BY_HAND,
        )
        if "TextStyle" in children:
            style = children["TextStyle"][0]
            line.x_height = number(style, "xHeight", "0")
            line.font = style.get("fontFamily", "")
        if len(children.get("TextEquiv", ())) > 1:
            self.rename.losses["lines whose alternative readings are left out"] += 1
        if "offset:" in element.get("custom", ""):
            self.rename.losses["lines whose tags on parts of the text are left out"] += 1
        return line


def _in_order(lines: list[Element]) -> list[Element]:
    """A region's lines, in the order that Transkribus states in their `custom`, or else in the file's."""
    stated = (_LINE_INDEX.search(line.get("custom", "")) for line in lines)
    ranks = {line: int(found[1]) for line, found in zip(lines, stated, strict=True) if found}
    return sorted(lines, key=ranks.__getitem__) if len(ranks) == len(lines) else lines


def _inherited(region: Element) -> dict[str, str]:
    """The attributes that its lines have unless they state their own."""
    outermost_first = reversed([region, *region.iterancestors()])
    return {key: value for element in outermost_first for key in _INHERITED if (value := element.get(key))}


def _cell(element: Element, children: Children, outline: Polygon) -> Cell | None:
    """The cell that a region is, by its TableCellRole or as Transkribus's TableCell."""
    role = element.find("{*}Roles/{*}TableCellRole") if "Roles" in children else None
    if role is not None:
        row, column = number(role, "rowIndex"), number(role, "columnIndex")
    elif tag_of(element) == "TableCell":
        role = element
        row, column = number(role, "row"), number(role, "col")
    else:
        return None
    if min(row, column) < 0:
        raise ValueError(f"line {role.sourceline}: a cell is in row {row:g} and column {column:g}")
    row_span, column_span = (max(1, int(number(role, key, "1"))) for key in ("rowSpan", "colSpan"))
    return Cell(int(row), int(column), outline, row_span, column_span)


def _points(children: Children, tag: str) -> Polygon:
    if tag not in children:
        return []
    element = children[tag][0]
    listed = markup.paired(element, markup.coordinates(element, element.get("points", "")))
    return listed or [[number(point, "x"), number(point, "y")] for point in element.iterchildren("{*}Point")]


def _baseline(children: Children) -> Polygon:
    if "Baseline" not in children or children["Baseline"][0].get("conf") == ESTIMATED:
        return []
    points = _points(children, "Baseline")
    return points if len(points) > 1 else []


def _confidence(children: Children, tag: str) -> float:
    """The confidence of a reading or of an outline."""
    return number(children[tag][0], "conf", "1") if tag in children else 1.0


def _text(children: Children) -> str:
    """The text of the first reading."""
    if "TextEquiv" not in children:
        return ""
    readings = children["TextEquiv"]
    for child in readings[0] if len(readings) == 1 else _by_index(readings)[0]:
        if tag_of(child) == "Unicode":
            return (child.text or "").strip()
    return ""


def _custom_type(element: Element, key: str) -> str:
    """The value of `KEY {type:VALUE;}` in the element's `custom`."""
    return _type_in(element.get("custom", ""), key)


@lru_cache(1024)
def _type_in(custom: str, key: str) -> str:
    found = re.search(key + r"\s*\{[^}]*?\btype:([^;}]*)", custom)
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda m: chr(int(m[1], 16)), found[1].strip()) if found else ""
