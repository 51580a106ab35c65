"""Reads ALTO, of versions 2 to 4 and in any unit."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

import shapely
import shapely.affinity
from lxml.etree import _Element as Element

from docsynth.formats.alto.terms import CELL_PLACE, ESTIMATED, HANDWRITTEN, PARENT, PART_OF, Tag
from docsynth.formats.common import markup
from docsynth.formats.common.blocks import CELL, Block, Ids, joined
from docsynth.formats.common.clipping import clipped, extent, sized_by_image
from docsynth.formats.common.completing import completed
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.markup import number, tag_of
from docsynth.formats.common.page_types import RegionType, line_label, region_label
from docsynth.formats.common.renaming import Renaming
from docsynth.formats.common.spacing import is_cjk
from docsynth.formats.shapes import resized
from docsynth.geometry import Box, Polygon
from docsynth.geometry.polygons import corners, rings
from docsynth.io.images import open_image
from docsynth.labels import PARAGRAPH
from docsynth.page import Cell, Direction, Line, Page, Region, Word

_DPI = 300  # assumed for physical units, until the image says otherwise
_LEAST_DPI = 100  # programs write 72 or 96 where they know none
_UNITS_IN_AN_INCH = {"mm10": 254, "inch1200": 1200}
_UNITS = ("pixel", *_UNITS_IN_AN_INCH)
_PLACE = ("HPOS", "VPOS", "WIDTH", "HEIGHT")
_UNTAGGED = {"TextBlock": PARAGRAPH, "Illustration": "picture", "GraphicalElement": "rule"}
_DIRECTIONS: dict[str, Direction] = {"ltr": "ltr", "rtl": "rtl", "ttb": "ttb"}
_KINDS = (PARENT, PART_OF, CELL_PLACE, HANDWRITTEN.kind, ESTIMATED.kind, "language", "split")
_CELL_LABEL = re.compile(r"row (\d+), column (\d+), ([1-9]\d*) by ([1-9]\d*)")


def read(path: Path, rename: Renaming) -> list[LabelledPage] | None:
    return markup.read_xml(path, "alto", "ALTO", lambda root: _read_pages(root, path, rename))


def _read_pages(root: Element, path: Path, rename: Renaming) -> list[LabelledPage]:
    unit = root.findtext("{*}Description/{*}MeasurementUnit", "").strip() or "mm10"
    if unit not in _UNITS:
        raise ValueError(f"its unit is {unit!r}, not one of {', '.join(_UNITS)}")
    elements = root.findall("{*}Layout/{*}Page")
    if not elements:
        raise ValueError("it has no Page element")
    source = root.findtext("{*}Description/{*}sourceImageInformation/{*}fileName", "").strip()
    tags = {tag.get("ID", ""): _read_tag(tag) for tag in root.iterfind("{*}Tags/*")}
    styles = root.iterfind("{*}Styles/{*}TextStyle")
    fonts = {style.get("ID", ""): style.get("FONTFAMILY", "") for style in styles}
    rename.losses["glyphs left out"] += sum(1 for _ in root.iter("{*}Glyph"))
    items = []
    for position, element in enumerate(elements, 1):
        size = _stated_size(element)
        blank = Page(1, 1, source=source, number=position if len(elements) > 1 else 0)
        name = f"{path.stem}-{position:04d}" if blank.number else path.stem
        item = LabelledPage(name, blank, path, sized=size is not None)
        scale = 1.0
        if unit != "pixel":  # a page with a size is later rescaled to its image
            scale = (_DPI if size else _resolution(item, rename.losses)) / _UNITS_IN_AN_INCH[unit]
        page = _Reader(tags, fonts, rename).page(element, size, scale)
        item = replace(item, held=replace(page, source=source, number=blank.number))
        items.append(item if size else sized_by_image(item, rename.losses))
    return items


def _resolution(item: LabelledPage, lost: Counter[str]) -> float:
    """The dots per inch that the page's image states, or else the usual ones."""
    if item.image_path:
        with open_image(item.image_path) as image:
            dpi = float(image.info.get("dpi", [0])[0])
        if dpi >= _LEAST_DPI:
            return round(dpi)
    lost[f"pages without a size or a resolution, taken to be scanned at {_DPI} dpi"] += 1
    return _DPI


def _read_tag(element: Element) -> Tag:
    kind = element.get("TYPE", "")
    return Tag(kind if kind in _KINDS else "", element.get("LABEL", ""))


def _stated_size(page: Element) -> tuple[float, float] | None:
    """The page's size, by its attributes or by its margins. The print space alone does not give it."""
    if page.get("WIDTH") and page.get("HEIGHT"):
        width, height = number(page, "WIDTH"), number(page, "HEIGHT")
        if min(width, height) >= 1:
            return width, height
        if width or height:
            raise ValueError(f"its page measures {width:g}x{height:g}")
    right, bottom = (_box(page.find(f"{{*}}{margin}")) for margin in ("RightMargin", "BottomMargin"))
    return (right.right, bottom.bottom) if right and bottom else None


@dataclass(frozen=True, slots=True)
class _Reader:
    tags: dict[str, Tag]
    fonts: dict[str, str]
    rename: Renaming
    ids: Ids = field(default_factory=Ids)

    def page(self, element: Element, size: tuple[float, float] | None, scale: float) -> Page:
        blocks = element.iter(*(f"{{*}}{tag}" for tag in _UNTAGGED))
        regions = joined([*map(self._block, blocks)])
        width, height = size or extent(regions)
        page = Page(round(width), round(height), regions, orientation=number(element, "ROTATION", "0"))
        page = clipped(page, self.rename.losses)
        return completed(resized(page, round(width * scale), round(height * scale)), self.rename.losses)

    def _block(self, element: Element) -> Block:
        tags = self._tags(element)
        is_part = PART_OF in tags
        region = Region(
            CELL if is_part else self._label(element, tags.get("", "")),
            _outline(element),
            [*map(self._line, element.iterchildren("{*}TextLine"))],
            id=self.ids.new(element.get("ID") or "r"),
            parent=tags.get(PART_OF) or tags.get(PARENT, ""),
        )
        place = _CELL_LABEL.fullmatch(tags.get(CELL_PLACE, ""))
        if place is None:
            return Block(region, is_part)
        row, column, row_span, column_span = map(int, place.groups())
        return Block(region, is_part, Cell(row, column, region.polygon, row_span, column_span))

    def _label(self, block: Element, structure: str) -> str:
        if structure:
            return region_label(RegionType("TextRegion", structure=structure), self.rename)
        tag = tag_of(block)
        kinds = [composed.get("TYPE", "") for composed in block.iterancestors("{*}ComposedBlock")]
        tabular = tag == "TextBlock" and "table" in map(str.lower, kinds)
        return self.rename(block.get("TYPE", ""), *kinds, tag, "table" if tabular else _UNTAGGED[tag])

    def _line(self, element: Element) -> Line:
        tags = self._tags(element)
        text, words = _text_and_words(element)
        line = Line(line_label(tags.get("", ""), self.rename), text, _outline(element))
        if ESTIMATED not in tags.items():
            line.baseline = _baseline(element, line.polygon)
        if len(words) == 1 and len(words[0].text.split()) != 1:  # eScriptorium's one String for a whole line
            line.score = words[0].score
            line.polygon = line.polygon or words[0].polygon
        else:
            line.words = words
        line.direction = _DIRECTIONS.get(_inherited(element, "BASEDIRECTION"), "")
        line.language = _inherited(element, "LANG") or _inherited(element, "language")
        line.handwritten = HANDWRITTEN in tags.items()
        line.font = next(filter(None, map(self.fonts.get, _inherited(element, "STYLEREFS").split())), "")
        return line

    def _tags(self, element: Element) -> dict[str, str]:
        """The label of the first tag of each kind."""
        tags = filter(None, map(self.tags.get, element.get("TAGREFS", "").split()))
        return dict(reversed([tag for tag in tags if tag.label]))


def _text_and_words(line: Element) -> tuple[str, list[Word]]:
    children = [(tag_of(child), child) for child in line.iterchildren("{*}String", "{*}SP", "{*}HYP")]
    has_spaces = any(tag == "SP" for tag, _ in children)  # some tools write no SP at all
    text = ""
    words: list[Word] = []
    for tag, child in children:
        content = " " if tag == "SP" else child.get("CONTENT", "")
        if tag == "String":
            words.append(Word(content, _outline(child), number(child, "WC", "1")))
            if not (has_spaces or is_cjk(text[-1:]) or is_cjk(content[:1])):
                text += " "
        elif tag == "HYP" and words:
            words[-1].text += content
        text += content
    return text.strip(), words


def _inherited(element: Element, key: str) -> str:
    """An attribute of the element, or of the nearest one round it that has it."""
    holder: Element | None = element
    while holder is not None:
        if value := holder.get(key):
            return value
        holder = holder.getparent()
    return ""


def _box(element: Element | None) -> Box | None:
    if element is None or not all(map(element.get, _PLACE)):
        return None
    return Box.at(*[number(element, key) for key in _PLACE])


def _outline(element: Element) -> Polygon:
    shapes = [shape for child in element if tag_of(child) == "Shape" for shape in child]
    points = _shape(shapes[0]) if shapes else []
    if len(points) > 2:
        return points
    box = _box(element)
    return corners(box) if box else []


def _shape(shape: Element) -> Polygon:
    tag = tag_of(shape)
    if tag not in ("Circle", "Ellipse"):
        return markup.paired(shape, markup.coordinates(shape, shape.get("POINTS", "")))
    if tag == "Circle":
        across = down = number(shape, "RADIUS")
    else:
        across, down = number(shape, "HLENGTH") / 2, number(shape, "VLENGTH") / 2
    circle = shapely.Point(number(shape, "HPOS"), number(shape, "VPOS")).buffer(1, 8)
    ellipse = shapely.affinity.scale(circle, across, down)
    return next(iter(rings(shapely.affinity.rotate(ellipse, -number(shape, "ROTATION", "0")))), [])


def _baseline(element: Element, outline: Polygon) -> Polygon:
    values = markup.coordinates(element, element.get("BASELINE", ""))
    if len(values) == 1:  # before version 4.2 it was a height on the page
        box = Box.around(outline) if outline else None
        return [[box.left, *values], [box.right, *values]] if box and box.top < values[0] else []
    points = markup.paired(element, values)
    return points if len(points) > 1 else []
