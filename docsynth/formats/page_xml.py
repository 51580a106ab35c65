"""PAGE XML: reads the versions of 2010 to 2019, and writes 2019."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from lxml import etree
from lxml.etree import _Element as Element

from docsynth.formats.common import markup
from docsynth.formats.common.completing import completed
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.labelled import LabelledPage
from docsynth.formats.common.markup import add, number, tag_of
from docsynth.formats.common.page_types import element_for, line_label, line_type, region_label
from docsynth.formats.common.renaming import Renaming
from docsynth.formats.shapes import int_baseline, int_outline
from docsynth.geometry import Polygon
from docsynth.page import Line, Page, Region, Word

NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
_EPOCH = "1970-01-01T00:00:00"  # the schema demands dates; a fixed one keeps the output repeatable


def read(path: Path, rename: Renaming) -> list[LabelledPage] | None:
    page = markup.read_xml(path, "PcGts", "PAGE", lambda root: _read_page(root, rename))
    return [LabelledPage(path.stem, page, path)] if page else None


def _read_page(root: Element, rename: Renaming) -> Page:
    if (element := root.find("{*}Page")) is None:
        raise ValueError("it has no Page element")
    width, height = (round(number(element, key)) for key in ("imageWidth", "imageHeight"))
    ranks = {name: rank for rank, name in enumerate(_reading_order(element.find("{*}ReadingOrder")))}
    found = _regions(element, [], in_table=False)
    in_turn = sorted(found, key=lambda region: ranks.get(region.get("id", ""), len(ranks)))
    regions = [_read_region(region, found[region], rename) for region in in_turn]
    return completed(Page(width, height, regions, element.get("imageFilename", "")))


def _regions(parent: Element, lines: list[Element], in_table: bool) -> dict[Element, list[Element]]:
    """Each region below, with its lines; other lines go to `lines`. Text regions in a table are its cells."""
    regions: dict[Element, list[Element]] = {}
    for child in parent.iterchildren(etree.Element):
        tag = tag_of(child)
        if tag == "TextLine":
            lines.append(child)
        elif tag.endswith("Region") and not (in_table and tag == "TextRegion"):
            regions[child] = []
            regions |= _regions(child, regions[child], in_table or tag == "TableRegion")
        else:
            regions |= _regions(child, lines, in_table)
    return regions


def _by_index(elements: Iterable[Element]) -> list[Element]:
    return sorted(elements, key=lambda e: number(e, "index", "0"))


def _reading_order(group: Element | None) -> list[str]:
    if group is None:
        return []
    own = [group.attrib["regionRef"]] if "regionRef" in group.attrib else []
    return own + [
        name for member in _by_index(group.iterchildren(etree.Element)) for name in _reading_order(member)
    ]


def _read_region(element: Element, lines: list[Element], rename: Renaming) -> Region:
    label = region_label(tag_of(element), element.get("type", ""), _structure(element), rename)
    own = [_read_line(line, rename) for line in lines]
    return Region(label, _points(element, "Coords"), own, score=_confidence(element))


def _read_line(element: Element, rename: Renaming) -> Line:
    words = [Word(_text(e), _points(e, "Coords"), _confidence(e)) for e in element.iterchildren("{*}Word")]
    text = _text(element) or " ".join(word.text for word in words if word.text)
    label, baseline = line_label(_structure(element), rename), _points(element, "Baseline")
    line = Line(label, text, _points(element, "Coords"), words=words, score=_confidence(element))
    line.baseline = baseline if len(baseline) > 1 else []
    if (style := _child(element, "TextStyle", "xHeight")) is not None:
        line.x_height = number(style, "xHeight")
    return line


def _child(parent: Element, tag: str, attribute: str = "") -> Element | None:
    """The first with this tag and attribute. A path given to `find` takes several times as long."""
    for child in parent.iterchildren(f"{{*}}{tag}"):
        if not attribute or attribute in child.attrib:
            return child
    return None


def _points(parent: Element, tag: str) -> Polygon:
    if (element := _child(parent, tag)) is None:
        return []
    listed = markup.paired(element, markup.coordinates(element, element.get("points", "")))
    return listed + [[number(point, "x"), number(point, "y")] for point in element.iterchildren("{*}Point")]


def _confidence(element: Element) -> float:
    """A word's is that of its reading; a line's or a region's is that of its outline."""
    holder = _child(element, "TextEquiv" if tag_of(element) == "Word" else "Coords", "conf")
    return 1.0 if holder is None else number(holder, "conf")


def _text(element: Element) -> str:
    readings = _by_index(element.iterchildren("{*}TextEquiv"))
    return readings[0].findtext("{*}Unicode", "").strip() if readings else ""


def _structure(element: Element) -> str:
    found = re.search(r"structure\s*\{[^}]*?\btype:([^;}]*)", element.get("custom", ""))
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda m: chr(int(m[1], 16)), found[1].strip()) if found else ""


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(image, page)] = entries
    root = markup.document("PcGts", NAMESPACE, f"{NAMESPACE}/pagecontent.xsd")
    metadata = add(root, "Metadata")
    for tag, text in {"Creator": "docsynth", "Created": _EPOCH, "LastChange": _EPOCH}.items():
        add(metadata, tag, text)
    name = PurePosixPath(image).name
    element = add(root, "Page", imageFilename=name, imageWidth=page.width, imageHeight=page.height)
    regions = {f"r{rank}": region for rank, region in enumerate(page.regions, 1) if region.polygon}
    if read_in_turn := [name for name, region in regions.items() if region.lines]:
        group = add(add(element, "ReadingOrder"), "OrderedGroup", id="order")
        for index, name in enumerate(read_in_turn):
            add(group, "RegionRefIndexed", index=index, regionRef=name)
    for name, region in regions.items():
        _add_region(element, name, region, page, options)
    file.write(markup.serialised(root))


def _add_region(parent: Element, name: str, region: Region, page: Page, options: Options) -> None:
    tag, kind, structure = element_for(region, options.dialect)
    element = add(parent, tag, id=name, type=kind or None, custom=_custom(structure))
    _add_outline(element, region.polygon, page, region.score)
    if region.lines and tag != "TextRegion":  # only a TextRegion may hold lines
        element = add(element, "TextRegion", id=f"{name}t")
        _add_outline(element, region.polygon, page)
    for rank, line in enumerate(region.lines, 1):
        if not (line.polygon or line.baseline):
            continue
        custom = _custom(line_type(line, region, options.dialect))
        own = add(element, "TextLine", id=f"{name}l{rank}", custom=custom)
        _add_outline(own, line.polygon or line.baseline, page, line.score)
        if line.baseline:
            add(own, "Baseline", points=markup.spelt(int_baseline(line.baseline, page), ","))
        words = [word for word in line.words if word.polygon]
        # eScriptorium takes a line's text from its words, if it has any, and puts a space after each.
        if options.dialect == "segmonto" and line.text not in ("", " ".join(word.text for word in words)):
            words = []
        for index, word in enumerate(words, 1):
            child = add(own, "Word", id=f"{name}l{rank}w{index}")
            _add_outline(child, word.polygon, page)
            _add_text(child, word.text, word.score)
        _add_text(own, line.text)
        if line.x_height:
            add(own, "TextStyle", xHeight=round(line.x_height))


def _custom(structure: str) -> str | None:
    """Characters that would end the value are escaped the way Transkribus does it."""
    escaped = re.sub(r"[\s;{}\\]", lambda m: f"\\u{ord(m[0]):04x}", structure)
    return f"structure {{type:{escaped};}}" if structure else None


def _add_outline(parent: Element, polygon: Polygon, page: Page, score: float = 1.0) -> None:
    add(
        parent,
        "Coords",
        points=markup.spelt(int_outline(polygon, page), ","),
        conf=markup.confidence(score),
    )


def _add_text(parent: Element, text: str, score: float = 1.0) -> None:
    if text:
        add(add(parent, "TextEquiv", conf=markup.confidence(score)), "Unicode", text)


FORMAT = Format(".xml", read, dump, options=("dialect",))
