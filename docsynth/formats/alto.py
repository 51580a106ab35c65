"""ALTO: reads versions 2 to 4 in any unit, and writes version 4 in pixels."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import BinaryIO
from unicodedata import east_asian_width

from lxml.etree import _Element as Element

from docsynth.formats.common import markup
from docsynth.formats.common.completing import completed
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.markup import add, number, tag_of
from docsynth.formats.common.page_types import element_for, line_label, line_type, region_label
from docsynth.formats.common.renaming import Renaming
from docsynth.formats.shapes import int_baseline, int_box, int_outline, resized
from docsynth.geometry import Box, Polygon, upright_box
from docsynth.geometry.polygons import corners
from docsynth.page import Line, Page, Region, Word

NAMESPACE = "http://www.loc.gov/standards/alto/ns-v4#"
_SCHEMA = "http://www.loc.gov/standards/alto/v4/alto-4-2.xsd"  # the newest that eScriptorium knows
_DPI = 300  # assumed for physical units, until the image says otherwise
_PIXELS_IN = {"pixel": 1.0, "mm10": _DPI / 254, "inch1200": _DPI / 1200}
_PLACE = ("HPOS", "VPOS", "WIDTH", "HEIGHT")
_UNTAGGED = {"TextBlock": "paragraph", "Illustration": "picture", "GraphicalElement": "rule"}
_GRAPHIC_TAGS = {
    "picture": "Illustration",
    "ornament": "Illustration",
    "frame": "GraphicalElement",
    "rule": "GraphicalElement",
}


def read(path: Path, rename: Renaming) -> list[LabelledPage] | None:
    pages = markup.read_xml(path, "alto", "ALTO", lambda root: _read_pages(root, rename))
    if pages is None:
        return None
    return [LabelledPage(f"{path.stem}-{p.number:04d}" if p.number else path.stem, p, path) for p in pages]


def _read_pages(root: Element, rename: Renaming) -> list[Page]:
    unit = root.findtext("{*}Description/{*}MeasurementUnit", "mm10").strip()
    if unit not in _PIXELS_IN:
        raise ValueError(f"its unit is {unit!r}, not one of {', '.join(_PIXELS_IN)}")
    if not (elements := root.findall("{*}Layout/{*}Page")):
        raise ValueError("it has no Page element")
    source = root.findtext("{*}Description/{*}sourceImageInformation/{*}fileName", "").strip()
    reader = _Reader({tag.get("ID", ""): tag.get("LABEL", "") for tag in root.iterfind("{*}Tags/*")}, rename)
    pages = [reader.page(element, _PIXELS_IN[unit]) for element in elements]
    return [replace(page, source=source, number=n * (len(pages) > 1)) for n, page in enumerate(pages, 1)]


@dataclass(frozen=True, slots=True)
class _Reader:
    tags: dict[str, str]
    rename: Renaming

    def page(self, element: Element, scale: float) -> Page:
        space = element.find("{*}PrintSpace")
        if "WIDTH" not in element.attrib and space is not None and (box := _box(space)):
            width, height = box.right, box.bottom
        else:
            width, height = number(element, "WIDTH"), number(element, "HEIGHT")
        if min(width, height) < 1:
            raise ValueError(f"its page measures {width:g}x{height:g}")
        blocks = element.iter(*(f"{{*}}{tag}" for tag in _UNTAGGED))
        page = Page(round(width), round(height), [*map(self._region, blocks)])
        return completed(resized(page, round(width * scale), round(height * scale)))

    def _region(self, block: Element) -> Region:
        tag = tag_of(block)
        kinds = [composed.get("TYPE", "") for composed in block.iterancestors("{*}ComposedBlock")]
        if structure := self._structure(block):
            label = region_label("TextRegion", "", structure, self.rename)
        else:
            tabular = tag == "TextBlock" and "table" in map(str.lower, kinds)
            label = self.rename(block.get("TYPE", ""), *kinds, tag, "table" if tabular else _UNTAGGED[tag])
        return Region(label, _outline(block), [*map(self._line, block.iterfind("{*}TextLine"))])

    def _line(self, element: Element) -> Line:
        words: list[Word] = []
        text, spaced = "", element.find("{*}SP") is not None  # some tools write no SP at all
        for child in element.iterchildren("{*}String", "{*}SP", "{*}HYP"):
            content = " " if tag_of(child) == "SP" else child.get("CONTENT", "")
            if tag_of(child) == "String":
                words.append(Word(content, _outline(child), number(child, "WC", "1")))
                text += "" if spaced or _is_wide(text[-1:]) or _is_wide(content[:1]) else " "
            elif tag_of(child) == "HYP" and words:
                words[-1].text += content
            text += content
        line = Line(line_label(self._structure(element), self.rename), text.strip(), _outline(element))
        line.baseline = _baseline(element, line.polygon)
        if len(words) == 1 and len(words[0].text.split()) != 1:  # eScriptorium's one String for a whole line
            line.score = words[0].score
        else:
            line.words = words
        return line

    def _structure(self, element: Element) -> str:
        return next(filter(None, map(self.tags.get, element.get("TAGREFS", "").split())), "")


def _is_wide(character: str) -> bool:
    """Chinese and Japanese words have no spaces between them, but Korean ones do."""
    return bool(character) and east_asian_width(character) in "WF" and not "가" <= character <= "힣"


def _box(element: Element) -> Box | None:
    placed = all(element.get(key) for key in _PLACE)
    return Box.at(*(number(element, key) for key in _PLACE)) if placed else None


def _outline(element: Element) -> Polygon:
    if (shape := element.find("{*}Shape/{*}Polygon")) is not None:
        points = markup.paired(shape, markup.coordinates(shape, shape.get("POINTS", "")))
        if len(points) > 2:
            return points
    return corners(box) if (box := _box(element)) else []


def _baseline(element: Element, outline: Polygon) -> Polygon:
    values = markup.coordinates(element, element.get("BASELINE", ""))
    if len(values) == 1:  # before version 4.2 it was a height on the page
        box = Box.around(outline) if outline else None
        return [[box.left, *values], [box.right, *values]] if box and box.top < values[0] else []
    points = markup.paired(element, values)
    return points if len(points) > 1 else []


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(image, page)] = entries
    root = markup.document("alto", NAMESPACE, _SCHEMA)
    description = add(root, "Description")
    add(description, "MeasurementUnit", "pixel")
    add(add(description, "sourceImageInformation"), "fileName", PurePosixPath(image).name)
    tags, size = add(root, "Tags"), {"WIDTH": page.width, "HEIGHT": page.height}
    element = add(add(root, "Layout"), "Page", ID="page", PHYSICAL_IMG_NR=page.number or 1, **size)
    space, writer = add(element, "PrintSpace", HPOS=0, VPOS=0, **size), _Writer(page, options.dialect, {})
    for rank, region in enumerate(page.regions, 1):
        if region.polygon:
            writer.block(space, f"r{rank}", region)
    for label, name in writer.tags.items():
        add(tags, "OtherTag", ID=name, LABEL=label)
    file.write(markup.serialised(root))


@dataclass(frozen=True, slots=True)
class _Writer:
    page: Page
    dialect: str
    tags: dict[str, str]

    def block(self, parent: Element, name: str, region: Region) -> None:
        zones = self.dialect == "segmonto"  # eScriptorium imports only TextBlocks
        tag = "TextBlock" if zones or region.lines else _GRAPHIC_TAGS.get(region.label, "TextBlock")
        label = element_for(region, self.dialect)[2] if zones else region.label
        block = self._outlined(parent, tag, name, label, region.polygon)
        for rank, line in enumerate(region.lines, 1):
            if line.polygon or line.baseline:
                self._line(block, f"{name}l{rank}", line, line_type(line, region, self.dialect))

    def _line(self, block: Element, name: str, line: Line, label: str) -> None:
        element = self._outlined(block, "TextLine", name, label, line.polygon or line.baseline)
        if line.baseline:
            element.set("BASELINE", markup.spelt(int_baseline(line.baseline, self.page), " "))
        for word, space in markup.spaced_words(line):
            place = self._place(word.polygon) if word.polygon else {}
            string = add(element, "String", CONTENT=word.text, **place, WC=markup.confidence(word.score))
            if word.polygon and not upright_box(word.polygon):
                self._shape(string, word.polygon)
            if space:
                add(element, "SP")

    def _outlined(self, parent: Element, tag: str, name: str, label: str, polygon: Polygon) -> Element:
        reference = self.tags.setdefault(label, f"t{len(self.tags) + 1}") if label else None
        element = add(parent, tag, ID=name, TAGREFS=reference, **self._place(polygon))
        self._shape(element, polygon)
        return element

    def _shape(self, element: Element, polygon: Polygon) -> None:
        add(add(element, "Shape"), "Polygon", POINTS=markup.spelt(int_outline(polygon, self.page), " "))

    def _place(self, polygon: Polygon) -> dict[str, int]:
        left, top, right, bottom = int_box(polygon, self.page)
        return {"HPOS": left, "VPOS": top, "WIDTH": right - left, "HEIGHT": bottom - top}


FORMAT = Format(".xml", read, dump, options=("dialect",))
