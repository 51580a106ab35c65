"""Our labels in the vocabularies of PAGE and of SegmOnto, both ways."""

from docsynth.formats.common.renaming import Renaming
from docsynth.labels import IGNORE, LABELS
from docsynth.page import Line, Region

_PAGE = {name: label.page_xml for name, label in LABELS.items() if label.page_xml}
_FROM_PAGE = {element: label for label, element in _PAGE.items()} | {
    ("TextRegion", "signature-mark"): "catchword",
    ("TextRegion", "footnote-continued"): "footnote",
    ("TextRegion", "endnote"): "footnote",
    ("GraphicRegion", "stamp"): IGNORE,
    ("GraphicRegion", "barcode"): IGNORE,
    ("GraphicRegion", "handwritten-annotation"): IGNORE,
    ("GraphicRegion", ""): "picture",
    ("LineDrawingRegion", ""): "picture",
    ("MapRegion", ""): "picture",
    ("FrameRegion", ""): "container",
    ("NoiseRegion", ""): "noise",
}
_SEGMONTO = {name: label.segmonto for name, label in LABELS.items() if label.segmonto}
_FROM_SEGMONTO = {
    name: label for label, zone in reversed(_SEGMONTO.items()) for name in (zone, zone.partition(":")[0])
} | {
    "GraphicZone": "picture",
    "TitlePageZone": "paragraph",
    **dict.fromkeys(["StampZone", "SealZone", "DamageZone", "DigitizationArtefactZone"], IGNORE),
}
_CUSTOM = "CustomZone:"
_PLAIN_LINE = "text"


def element_for(region: Region, dialect: str) -> tuple[str, str, str]:
    """A region's tag, its `type`, and the structure type that goes in `custom`."""
    if dialect == "segmonto":  # eScriptorium imports only TextRegions, and `type` would override the zone
        return "TextRegion", "", _SEGMONTO.get(region.label, _CUSTOM + region.label)
    if region.label in _PAGE:
        return *_PAGE[region.label], ""
    return "TextRegion" if region.lines else "CustomRegion", "", region.label


def region_label(tag: str, kind: str, structure: str, rename: Renaming) -> str:
    """A user may rename a region by any of the file's names for it, or by the label that we would give it."""
    return rename(*_spellings(structure), kind, tag, _region_label(tag, kind, structure))


def _spellings(structure: str) -> list[str]:
    """`MainZone:column#1` is also a `MainZone:column` and a `MainZone`."""
    return [structure, structure.partition("#")[0], structure.partition("#")[0].partition(":")[0]]


def _region_label(tag: str, kind: str, structure: str) -> str:
    if tag in ("TextRegion", "CustomRegion") and not kind and structure:
        known = next(filter(None, map(_FROM_SEGMONTO.get, _spellings(structure))), None)
        return known or _FROM_PAGE.get(("TextRegion", structure)) or structure.removeprefix(_CUSTOM)
    fallback = {"TextRegion": "paragraph", "CustomRegion": kind}.get(tag) or IGNORE
    return _FROM_PAGE.get((tag, kind)) or _FROM_PAGE.get((tag, ""), fallback)


def line_type(line: Line, region: Region, dialect: str) -> str:
    if dialect == "segmonto":
        return "HeadingLine" if region.label == "heading" or line.label == "title" else "DefaultLine"
    return "" if line.label == _PLAIN_LINE else line.label


def line_label(structure: str, rename: Renaming) -> str:
    plain = _spellings(structure)[-1] in ("", "default", "DefaultLine", "HeadingLine")
    return rename(*_spellings(structure), _PLAIN_LINE if plain else structure)
