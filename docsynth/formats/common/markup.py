"""What the XML formats share. Bad content raises ValueError, to which a reader adds the file's name."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from lxml import etree
from lxml.etree import _Element as Element

from docsynth.errors import DocsynthError, trying
from docsynth.geometry import Polygon
from docsynth.geometry.polygons import quadrilateral
from docsynth.page import Line, Word

T = TypeVar("T")
Children = dict[str, list[Element]]
_XSI = "http://www.w3.org/2001/XMLSchema-instance"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_xml(path: Path, root_tag: str, format: str, read: Callable[[Element], T]) -> T | None:
    """What `read` makes of the root element; None if it has another tag. Loads no external entity."""
    try:
        with trying(f"read {path}"):
            root = _parsed(path.read_bytes())
    except etree.XMLSyntaxError as error:
        raise DocsynthError(f"{path} is not well-formed XML: {error.msg}") from None
    try:
        return read(root) if tag_of(root) == root_tag else None
    except ValueError as error:
        raise DocsynthError(f"{path} is not valid {format}: {error}") from None


@lru_cache(1)  # each XML format is tried on a file in turn
def _parsed(data: bytes) -> Element:
    parser = etree.XMLParser(
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        remove_blank_text=True,
    )
    return etree.fromstring(data.lstrip(), parser)


def tag_of(element: Element) -> str:
    """Its name without a namespace."""
    return _local_name(str(element.tag))


@lru_cache(256)
def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def children_of(element: Element) -> Children:
    """Its children by their names. One pass is several times quicker than a search for each name."""
    children: Children = {}
    for child in element:
        children.setdefault(_local_name(str(child.tag)), []).append(child)
    return children


def number(element: Element, key: str, default: str | None = None) -> float:
    """The value of an attribute. With a default, it may be absent or empty."""
    return _finite(element, key, element.get(key) or default)


def coordinates(element: Element, text: str) -> list[float]:
    """The numbers of a list of points, however they are punctuated."""
    parts = text.replace(",", " ").replace("(", " ").replace(")", " ").split()
    values = [*map(_float, parts)]
    # A page has thousands, so they are looked at singly only to name a bad one.
    return values if math.isfinite(sum(values)) else [_finite(element, "a coordinate", p) for p in parts]


def paired(element: Element, values: list[float]) -> Polygon:
    """Coordinates as points."""
    if len(values) % 2:
        raise ValueError(f"line {element.sourceline}: a point of {tag_of(element)} lacks a coordinate")
    rest = iter(values)
    return [[x, next(rest)] for x in rest]


def _finite(element: Element, key: str, text: str | None) -> float:
    value = _float(text or "")
    if not math.isfinite(value):
        raise ValueError(f"line {element.sourceline}: {key} of {tag_of(element)} is {text!r}, not a number")
    return value


@lru_cache(2**14)  # coordinates recur, and a float for each is a third of a Page's memory
def _float(text: str) -> float:
    """The number in a text, or NaN."""
    try:
        return float(text)
    except ValueError:
        return math.nan


def document(tag: str, namespace: str, schema: str = "") -> Element:
    """A root element. Its children need no namespace: written out, they fall into its default one."""
    root = etree.Element(f"{{{namespace}}}{tag}", nsmap={None: namespace} | ({"xsi": _XSI} if schema else {}))
    if schema:
        root.set(f"{{{_XSI}}}schemaLocation", f"{namespace} {schema}")
    return root


def add(parent: Element, tag: str, text: str | None = None, /, **attributes: object) -> Element:
    """Adds a child element. Attributes that are None are left out."""
    element = etree.SubElement(parent, tag)
    for key, value in attributes.items():
        if value is not None:
            element.set(key, _legal(str(value)))
    if text is not None:
        element.text = _legal(text)
    return element


def _legal(text: str) -> str:
    return text if text.isprintable() else _NOT_XML.sub("\ufffd", text)


def serialised(root: Element, doctype: str | None = None) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True, doctype=doctype)


def spelt(points: Iterable[Sequence[int]], comma: str) -> str:
    """Points as text, with `comma` between x and y."""
    return " ".join([f"{x}{comma}{y}" for x, y in points])


def confidence(score: float) -> str | None:
    """A score as an attribute, which certainty needs none of."""
    return None if score >= 1 else f"{max(score, 0):.3f}"


def spaced_words(line: Line) -> list[tuple[Word, bool]]:
    """The words, each with whether a space follows. If they do not spell the text, the line is one word."""
    rest = line.text.strip() or " ".join(word.text for word in line.words)
    spaced = []
    for word in line.words:
        if not rest.startswith(word.text):
            break
        after = rest[len(word.text) :]
        rest = after.lstrip()
        # Words that have not been read yet stand apart too.
        spaced.append((word, rest != after or not word.text))
    if spaced and len(spaced) == len(line.words) and not rest:
        return [*spaced[:-1], (line.words[-1], False)]
    return [(Word(line.text, line.polygon, line.score), False)]


def printed_words(line: Line) -> list[Word]:
    """The words, with those that no space divides made one, as eScriptorium puts a space after each."""
    if line.words and line.text == " ".join([word.text for word in line.words]):
        return line.words
    runs: list[list[Word]] = [[]]
    for word, space in spaced_words(line):
        runs[-1].append(word)
        if space:
            runs.append([])
    return [run[0] if len(run) == 1 else _merged(run, line) for run in runs]


def _merged(words: list[Word], line: Line) -> Word:
    points = [point for word in words for point in word.polygon]
    outline = quadrilateral(points, line.baseline) if points else []
    return Word("".join(word.text for word in words), outline, min(word.score for word in words))
