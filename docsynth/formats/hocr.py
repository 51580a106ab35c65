"""hOCR 1.2, as XHTML that HTML parsers read too. It is only written."""

import math
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import BinaryIO

from lxml.etree import _Element as Element

from docsynth.formats.common import losses, markup
from docsynth.formats.common.blocks import writable
from docsynth.formats.common.format import Entry, Format, Options
from docsynth.formats.common.markup import add
from docsynth.formats.shapes import int_box, int_outline
from docsynth.geometry import Polygon, upright_box
from docsynth.labels import IGNORE, is_figure, label_of
from docsynth.page import Line, Page, Region

_LINE_ART = ("GraphicRegion", "ChartRegion", "MusicRegion")  # what PAGE calls such pictures
_CAPABILITIES = (
    "ocr_page ocr_carea ocr_par ocr_line ocrx_word ocr_photo ocr_linedrawing ocr_separator ocr_noise "
    "ocrp_poly ocrp_dir ocrp_lang ocrp_wconf"
)


def dump(entries: Iterable[Entry], file: BinaryIO, options: Options) -> None:
    [(image, page)] = entries
    name = PurePosixPath(image).name
    root = markup.document("html", "http://www.w3.org/1999/xhtml")
    head = add(root, "head")
    add(head, "meta", **{"http-equiv": "Content-Type"}, content="text/html; charset=utf-8")
    add(head, "title", name)
    add(head, "meta", name="ocr-system", content="docsynth")
    add(head, "meta", name="ocr-capabilities", content=_CAPABILITIES)
    quoted = name.replace("\\", "\\\\").replace('"', '\\"')
    title = f'image "{quoted}"; bbox 0 0 {page.width} {page.height}; ppageno {max(page.number - 1, 0)}'
    regions, ids = writable(page)
    body = _add(add(root, "body"), "div", "ocr_page", ids.new("page"), title)
    for region in regions:
        place = _place(region.polygon, page)
        block = _add(body, "div", _class_of(region), region.id, place, region.label)
        if region.lines:
            paragraph = _add(block, "p", "ocr_par", ids.new(f"{region.id}p"), place)
            for row, line in enumerate(region.lines, 1):
                _add_line(paragraph, ids.new(f"{region.id}l{row}"), line, page)
    file.write(markup.serialised(root, "<!DOCTYPE html>"))


def _class_of(region: Region) -> str:
    label = label_of(region.label)
    if region.lines:
        return "ocr_carea"
    if region.label == IGNORE:
        return "ocr_noise"
    if label.is_separator:
        return "ocr_separator"
    if is_figure(region.label):
        return "ocr_linedrawing" if label.page_xml and label.page_xml[0] in _LINE_ART else "ocr_photo"
    return "ocr_carea"


def _add(parent: Element, tag: str, kind: str, name: str, title: str, label: str | None = None) -> Element:
    """Adds an element. It is never empty, because HTML takes `<div/>` for a start tag."""
    element = add(parent, tag, "\n", **{"class": kind, "id": name, "title": title, "data-label": label})
    element.tail = "\n"
    return element


def _add_line(parent: Element, name: str, line: Line, page: Page) -> None:
    title = _place(line.outline, page) + _baseline(line, page)
    element = _add(parent, "span", "ocr_line", name, title, line.label)
    element.set("dir", line.direction if line.direction in ("ltr", "rtl") else "auto")
    if line.language:
        element.set("lang", line.language)
    element.text = ""
    for word, space in markup.spaced_words(line):
        if word.text:
            title = f"{_place(word.polygon or line.outline, page)}; x_wconf {round(100 * word.score)}"
            add(element, "span", word.text, **{"class": "ocrx_word"}, title=title).tail = " " if space else ""


def _place(polygon: Polygon, page: Page) -> str:
    box = "bbox {} {} {} {}".format(*int_box(polygon, page))
    return box if upright_box(polygon) else f"{box}; poly {markup.spelt(int_outline(polygon, page), ' ')}"


def _baseline(line: Line, page: Page) -> str:
    """A slope and an offset from the box's bottom left corner; for turned text, its angle instead."""
    if not line.baseline:
        return ""
    (x0, y0), (x1, y1) = line.baseline[0], line.baseline[-1]
    if x1 - x0 <= abs(y1 - y0):
        return f"; textangle {round(math.degrees(math.atan2(y0 - y1, x1 - x0))) % 360}"
    left, _, _, bottom = int_box(line.outline, page)
    slope = (y1 - y0) / (x1 - x0)
    return f"; baseline {slope:.4f} {round(y0 + slope * (left - x0) - bottom)}"


def _losses(page: Page, options: Options) -> Counter[str]:
    bent = losses.counted("baselines made straight", sum(len(line.baseline) > 2 for line in page.lines))
    shapes = losses.holes(page) + losses.parts(page) + losses.markers(page) + losses.placeless(page) + bent
    unread = sum(not word.text for line in page.lines for word in line.words)
    shapes += losses.counted("words without a text left out", unread)
    return shapes + losses.cells(page) + losses.parents(page)


FORMAT = Format(".hocr", None, dump, losses=_losses, covers_ignored="if generated")
