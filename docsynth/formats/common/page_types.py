"""Our labels in the vocabularies of PAGE and of SegmOnto, both ways."""

from typing import NamedTuple

from docsynth.formats.common.renaming import Renaming
from docsynth.labels import IGNORE, INTERLINEAR, LABELS, PARAGRAPH, TEXT, TITLE, label_of
from docsynth.page import Line, Region

_PAGE = {name: label.page_xml for name, label in LABELS.items() if label.page_xml}
_FROM_PAGE = {element: label for label, element in _PAGE.items()} | {
    ("TextRegion", "signature-mark"): "catchword",
    ("TextRegion", "footnote-continued"): "footnote",
    ("TextRegion", "endnote"): "footnote",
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
    **dict.fromkeys(["SealZone", "DamageZone", "DigitizationArtefactZone"], IGNORE),
}
_CUSTOM = "CustomZone:"
DEFAULT_LINE = "default"
"""kraken's name for a line without a type."""
_INTERLINEAR_LINE = "InterlinearLine"
_FROM_LINE_TYPES = {
    **dict.fromkeys(["", DEFAULT_LINE, "DefaultLine", "HeadingLine"], TEXT),
    _INTERLINEAR_LINE: INTERLINEAR,
}


class RegionType(NamedTuple):
    """What a file calls a region."""

    tag: str
    kind: str = ""
    """The `type` attribute."""
    structure: str = ""
    """The type in `custom`, or the label of an ALTO tag."""


def type_for(region: Region, dialect: str) -> RegionType:
    """What PAGE calls this region."""
    label = label_of(region.label)
    if dialect == "segmonto":  # eScriptorium imports only TextRegions, and `type` would override the zone
        return RegionType("TextRegion", structure=label.segmonto or _CUSTOM + region.label)
    if label.page_xml:
        return RegionType(*label.page_xml)
    return RegionType("TextRegion" if region.lines else "CustomRegion", structure=structure_for(region.label))


def structure_for(label: str) -> str:
    """The structure type that is read back as this label. A bare `header` would be a running title."""
    misread = _region_label(RegionType("TextRegion", structure=label)) != label
    return _CUSTOM + label if misread else label


def region_label(named: RegionType, rename: Renaming) -> str:
    """The label of a region. A user may rename it by any of the file's names for it, or by ours."""
    ours = _region_label(named)
    label = rename(*_spellings(named.structure), named.kind, named.tag, ours)
    if label == ours and (theirs := _lost_name(named, ours)):
        rename.losses[f"regions of the type {theirs} read as {ours}"] += 1
    return label


def _spellings(structure: str) -> list[str]:
    """`MainZone:column#1` is also a `MainZone:column` and a `MainZone`."""
    unnumbered = structure.partition("#")[0]
    return [structure, unnumbered, unnumbered.partition(":")[0]]


def _region_label(named: RegionType) -> str:
    tag, kind, structure = named
    if tag in ("TextRegion", "CustomRegion") and not kind and structure:
        zone = next(filter(None, map(_FROM_SEGMONTO.get, _spellings(structure))), None)
        return zone or _FROM_PAGE.get(("TextRegion", structure)) or structure.removeprefix(_CUSTOM)
    fallback = {"TextRegion": PARAGRAPH, "CustomRegion": kind}.get(tag) or IGNORE
    return _FROM_PAGE.get((tag, kind)) or _FROM_PAGE.get((tag, ""), fallback)


def _lost_name(named: RegionType, ours: str) -> str:
    """The file's name for a region, if our label says less than it does."""
    label = label_of(ours)
    tag, kind = label.page_xml or (named.tag, ours)
    if named.kind not in ("", "other", kind):
        return named.kind
    if named.structure:
        said = (ours, kind, _CUSTOM + ours, *_spellings(label.segmonto))
        return "" if named.structure in said else named.structure
    return "" if named.tag in (tag, "CustomRegion") else named.tag


def line_type(line: Line, region: Region, dialect: str) -> str:
    """What a file calls this line; nothing for a plain one."""
    if dialect == "segmonto":
        if line.label == INTERLINEAR:
            return _INTERLINEAR_LINE
        return "HeadingLine" if region.label == "heading" or line.label == TITLE else "DefaultLine"
    return "" if line.label == TEXT else line.label


def line_label(structure: str, rename: Renaming) -> str:
    """The label of a line of this type."""
    return rename(*_spellings(structure), _FROM_LINE_TYPES.get(_spellings(structure)[-1], structure))
