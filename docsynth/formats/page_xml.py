"""PAGE XML: reads the versions of 2010 to 2019, and writes 2019."""

import math
import re
import statistics
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import BinaryIO

import numpy as np
import shapely
from lxml import etree
from lxml.etree import _Element as Element

from docsynth.errors import DocsynthError
from docsynth.formats.base import Entry, Format, Options
from docsynth.formats.labelled import LabelledPage
from docsynth.formats.page_types import element_for, line_label, line_type, region_label
from docsynth.formats.shapes import corners, rings, whole_outline, whole_path
from docsynth.geometry import Array, Box, Polygon
from docsynth.page import Line, Page, Region, Word

NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
_XSI = "http://www.w3.org/2001/XMLSchema-instance"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EPOCH = "1970-01-01T00:00:00"  # the schema demands dates; a fixed one keeps the output repeatable
_SHORTEST_BASELINE = 5  # pixels; kraken refuses shorter ones
_X_HEIGHT = 0.45  # of the mean height of a line's outline


def read(path: Path) -> list[LabelledPage] | None:
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(path.read_bytes().lstrip(), parser)
    except OSError as error:
        raise DocsynthError(f"cannot read {path}: {error.strerror}") from None
    except etree.XMLSyntaxError as error:
        raise DocsynthError(f"{path} is not well-formed XML: {error.msg}") from None
    if _tag(root) != "PcGts":
        return None
    try:
        return [LabelledPage(path.stem, _read_page(root), path)]
    except ValueError as error:
        raise DocsynthError(f"{path} is not valid PAGE: {error}") from None


def _read_page(root: Element) -> Page:
    if (element := root.find("{*}Page")) is None:
        raise ValueError("it has no Page element")
    width, height = (round(_number(element, key, element.get(key))) for key in ("imageWidth", "imageHeight"))
    ranks = {name: rank for rank, name in enumerate(_reading_order(element.find("{*}ReadingOrder")))}
    found = [e for e in element.iter(etree.Element) if _is_region(e)]
    found.sort(key=lambda e: ranks.get(e.get("id", ""), len(ranks)))
    regions = [region for region in map(_read_region, found) if region.polygon]
    page = Page(width, height, regions, element.get("imageFilename", ""))
    _hollow_frames(page)
    _estimate_x_heights(page)
    return page


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _is_region(element: Element) -> bool:
    """The text regions in a table are its cells."""
    cell = _tag(element) == "TextRegion" and next(element.iterancestors("{*}TableRegion"), None) is not None
    return _tag(element).endswith("Region") and not cell


def _reading_order(group: Element | None) -> list[str]:
    if group is None:
        return []
    members = sorted(
        group.iterchildren(etree.Element), key=lambda e: _number(e, "index", e.get("index", "0"))
    )
    own = [group.attrib["regionRef"]] if "regionRef" in group.attrib else []
    return own + [name for member in members for name in _reading_order(member)]


def _read_region(element: Element) -> Region:
    own = [e for e in element.iter("{*}TextLine") if next(filter(_is_region, e.iterancestors())) is element]
    lines = [*map(_read_line, own)]
    polygon = _points(element.find("{*}Coords"))
    if len(polygon) < 3:
        points = polygon + [point for line in lines for point in line.polygon + line.baseline]
        polygon = corners(Box.around(points)) if points else []
    label = region_label(_tag(element), element.get("type", ""), _structure(element))
    return Region(label, polygon, lines, score=_confidence(element))


def _read_line(element: Element) -> Line:
    words = [Word(_text(word), _points(word.find("{*}Coords"))) for word in element.iterfind("{*}Word")]
    text = _text(element) or " ".join(word.text for word in words if word.text)
    polygon, baseline = _points(element.find("{*}Coords")), _points(element.find("{*}Baseline"))
    line = Line(line_label(_structure(element)), text, polygon, words=words, score=_confidence(element))
    line.baseline = baseline if len(baseline) > 1 else []
    if (style := element.find("{*}TextStyle[@xHeight]")) is not None:
        line.x_height = _number(style, "xHeight", style.get("xHeight"))
    return line


def _number(element: Element, key: str, text: str | None) -> float:
    try:
        if math.isfinite(value := float(text or "")):
            return value
    except ValueError:
        pass
    raise ValueError(f"line {element.sourceline}: {key} of {_tag(element)} is {text!r}, not a number")


def _points(element: Element | None) -> Polygon:
    if element is None:
        return []
    texts = element.get("points", "").replace(",", " ").split()
    texts += [point.get(axis, "") for point in element.iterfind("{*}Point") for axis in "xy"]
    if len(texts) % 2:
        raise ValueError(f"line {element.sourceline}: a point of {_tag(element)} lacks a coordinate")
    values = [_number(element, "a coordinate", text) for text in texts]
    return [values[start : start + 2] for start in range(0, len(values), 2)]


def _confidence(element: Element) -> float:
    coords = element.find("{*}Coords[@conf]")
    return 1.0 if coords is None else _number(coords, "conf", coords.get("conf"))


def _text(element: Element) -> str:
    readings = sorted(
        element.iterfind("{*}TextEquiv"), key=lambda e: _number(e, "index", e.get("index", "0"))
    )
    return readings[0].findtext("{*}Unicode", "").strip() if readings else ""


def _structure(element: Element) -> str:
    found = re.search(r"structure\s*\{[^}]*?\btype:([^;}]*)", element.get("custom", ""))
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda m: chr(int(m[1], 16)), found[1].strip()) if found else ""


def _hollow_frames(page: Page) -> None:
    """PAGE holds only a frame's outer edge. Without a hole, the text inside would be labelled as frame."""
    for frame in (region for region in page.regions if region.label == "frame"):
        outer = shapely.make_valid(shapely.Polygon(frame.polygon))
        others = (shapely.MultiPoint(r.polygon).convex_hull for r in page.regions if r is not frame)
        inside = [o for o in others if o.area < outer.area and (o & outer).area > 0.8 * o.area]
        if inside:
            hole = shapely.oriented_envelope(shapely.union_all(inside)) & outer.buffer(-2)
            frame.holes = rings(hole)[:1]


def _estimate_x_heights(page: Page) -> None:
    """Few files state x-heights. A line without an outline to go by gets the page's median."""
    lines = [line for line in page.lines if line.baseline]
    for line in lines:
        if not line.x_height and len(line.polygon) > 2:
            span = max(shapely.LineString(line.baseline).length, Box.around(line.polygon).width, 1)
            line.x_height = round(_X_HEIGHT * shapely.Polygon(line.polygon).area / span, 2)
    usual = statistics.median([line.x_height for line in lines if line.x_height] or [0.0])
    for line in lines:
        line.x_height = line.x_height or usual


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(image, page)] = entries
    root = etree.Element(f"{{{NAMESPACE}}}PcGts", nsmap={None: NAMESPACE, "xsi": _XSI})
    root.set(f"{{{_XSI}}}schemaLocation", f"{NAMESPACE} {NAMESPACE}/pagecontent.xsd")
    metadata = _add(root, "Metadata")
    for tag, text in {"Creator": "docsynth", "Created": _EPOCH, "LastChange": _EPOCH}.items():
        _add(metadata, tag).text = text
    name = PurePosixPath(image).name
    element = _add(root, "Page", imageFilename=name, imageWidth=page.width, imageHeight=page.height)
    regions = {f"r{number}": region for number, region in enumerate(page.regions, 1) if region.polygon}
    if read_in_turn := [name for name, region in regions.items() if region.lines]:
        group = _add(_add(element, "ReadingOrder"), "OrderedGroup", id="order")
        for index, name in enumerate(read_in_turn):
            _add(group, "RegionRefIndexed", index=index, regionRef=name)
    for name, region in regions.items():
        _add_region(element, name, region, page, options)
    file.write(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    values = {key: _NOT_XML.sub("\ufffd", str(value)) for key, value in attributes.items() if value != ""}
    return etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", values)


def _add_region(parent: Element, name: str, region: Region, page: Page, options: Options) -> None:
    tag, kind, structure = element_for(region, options.dialect)
    element = _add(parent, tag, id=name, type=kind, custom=_custom(structure))
    _add_outline(element, region.polygon, page, region.score)
    if region.lines and tag != "TextRegion":  # only a TextRegion may hold lines
        element = _add(element, "TextRegion", id=f"{name}t")
        _add_outline(element, region.polygon, page)
    for number, line in enumerate(region.lines, 1):
        if not (line.polygon or line.baseline):
            continue
        custom = _custom(line_type(line, region, options.dialect))
        own = _add(element, "TextLine", id=f"{name}l{number}", custom=custom)
        _add_outline(own, line.polygon or line.baseline, page, line.score)
        if line.baseline:
            _add(own, "Baseline", points=_spelt(_whole_baseline(line.baseline, page)))
        for index, word in enumerate((word for word in line.words if word.polygon), 1):
            child = _add(own, "Word", id=f"{name}l{number}w{index}")
            _add_outline(child, word.polygon, page)
            _add_text(child, word.text)
        _add_text(own, line.text)
        if line.x_height:
            _add(own, "TextStyle", xHeight=round(line.x_height))


def _custom(structure: str) -> str:
    """Characters that would end the value are escaped the way Transkribus does it."""
    escaped = re.sub(r"[\s;{}\\]", lambda m: f"\\u{ord(m[0]):04x}", structure)
    return f"structure {{type:{escaped};}}" if structure else ""


def _add_outline(parent: Element, polygon: Polygon, page: Page, score: float = 1.0) -> None:
    conf = "" if score >= 1 else f"{max(score, 0):.3f}"
    _add(parent, "Coords", points=_spelt(whole_outline(polygon, page)), conf=conf)


def _add_text(parent: Element, text: str) -> None:
    if text:
        _add(_add(parent, "TextEquiv"), "Unicode").text = _NOT_XML.sub("\ufffd", text)


def _whole_baseline(baseline: Polygon, page: Page) -> Array:
    """One that is too short is drawn out from its middle, in its main direction."""
    path = whole_path(baseline, page)
    if math.dist(path[0], path[-1]) >= _SHORTEST_BASELINE:
        return path
    run = np.subtract(baseline[-1], baseline[0])
    axis = np.abs(run).argmax()
    step = np.eye(2, dtype=int)[axis] * _SHORTEST_BASELINE
    start = np.minimum(np.rint(path.mean(0) - step / 2), (page.width - 1, page.height - 1) - step).clip(0)
    return np.array([start, start + step], int)[:: -1 if run[axis] < 0 else 1]


def _spelt(points: Array) -> str:
    return " ".join(f"{x},{y}" for x, y in points.tolist())


FORMAT = Format(".xml", read, dump)
