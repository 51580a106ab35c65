"""PAGE XML: reads the versions of 2010 to 2019, and writes 2019."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from lxml import etree
from lxml.etree import _Element as Element

from docsynth.formats.common import losses, markup
from docsynth.formats.common.blocks import CELL, Block, Ids, joined, split, writable
from docsynth.formats.common.clipping import clipped
from docsynth.formats.common.completing import completed, estimated_baseline
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.languages import language_tag, page_names
from docsynth.formats.common.markup import Children, add, children_of, number, tag_of
from docsynth.formats.common.page_types import RegionType, line_label, line_type, region_label, type_for
from docsynth.formats.common.renaming import Renaming
from docsynth.formats.shapes import int_baseline, int_outline
from docsynth.geometry import Polygon
from docsynth.page import Cell, Direction, Line, Page, Region, Word

NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
_EPOCH = "1970-01-01T00:00:00"  # the schema demands dates; a fixed one keeps the output repeatable
_DIRECTIONS: dict[str, Direction] = {"left-to-right": "ltr", "right-to-left": "rtl", "top-to-bottom": "ttb"}
_DIRECTION_NAMES = {direction: name for name, direction in _DIRECTIONS.items()}
_BY_HAND = ("handwritten-cursive", "handwritten-printscript", "medieval-manuscript")
_INHERITED = ("readingDirection", "primaryLanguage", "primaryScript", "production")
_LINE_INDEX = re.compile(r"readingOrder\s*\{index:(\d+)")
_ESTIMATED = "0"  # the confidence of a baseline that nobody has drawn or detected
# The `custom` of a Relation whose source is the parent of its target.
_CHILD = "child"
_PART = "part"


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
    return {target: (source, role) for role, source, target in stated if role in (_CHILD, _PART)}


def _link_captions(page: Element, blocks: list[Block]) -> None:
    """Gives captions their parents. Other tools link a caption and its picture in either direction."""
    captions = {block.region.id: block.region for block in blocks if block.region.label == "caption"}
    for link, source, target in _relations(page):
        for caption, other in ((source, target), (target, source)):
            if caption in captions and other not in captions and link.get("custom") not in (_CHILD, _PART):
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
        parent, role = self.links.get(name, (parent, _PART if in_table else _CHILD))
        named = RegionType(tag_of(element), element.get("type", ""), _custom_type(element, "structure"))
        label = CELL if role == _PART else region_label(named, self.rename)
        inherited = _inherited(element)
        children = children_of(element)
        lines = [self._line(line, inherited) for line in _in_order(children.get("TextLine", []))]
        if _text(children) and not any(line.text for line in lines):
            self.rename.losses["transcriptions of whole regions left out"] += 1
        outline = _points(children, "Coords")
        region = Region(label, outline, lines, score=_confidence(children, "Coords"), id=name, parent=parent)
        return Block(region, role == _PART, _cell(element, children, outline))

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
            direction=_DIRECTIONS.get(stated["readingDirection"], ""),
            language=_custom_type(element, "language") or named_language,
            handwritten=stated["production"] in _BY_HAND,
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
    if "Baseline" not in children or children["Baseline"][0].get("conf") == _ESTIMATED:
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
                role = _PART if block.is_part else _CHILD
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
            production=_BY_HAND[0] if line.handwritten else None,
        )
        self._add_outline(element, line.outline, line.score)
        known = len(line.baseline) > 1 or not line.polygon
        points = int_baseline(line.baseline if known else estimated_baseline(line), self.page)
        add(element, "Baseline", points=markup.spelt(points, ","), conf=None if known else _ESTIMATED)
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


def _losses(page: Page, options: Options) -> Counter[str]:
    lost = losses.of_blocks(page, options.dialect)
    if options.dialect == "nested":
        parted = (r for r in page.regions if r.cells or type_for(r, options.dialect).tag != "TextRegion")
        hidden = sum(len(region.lines) for region in parted)
        lost += losses.counted("nested lines, which kraken and eScriptorium do not read", hidden)
    return lost


FORMAT = Format(".xml", read, dump, options=("dialect",), losses=_losses, covers_ignored="if generated")
