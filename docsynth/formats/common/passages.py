"""A page's text as it is read: paragraphs that run on past interruptions, and what stands apart."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import compress
from typing import Literal

import numpy as np
import shapely

from docsynth.formats.common.initials import is_initial, opened_line
from docsynth.formats.common.upright import seen_from, span_of
from docsynth.geometry import Array, Box
from docsynth.geometry.polygons import shape_of
from docsynth.labels import INTERLINEAR, LABELS, PARAGRAPH, TABLE, label_of
from docsynth.page import Cell, Line, Page, Region

Kind = Literal["paragraph", "display", "float", "table", "aside"]
"""A `display`, such as a heading, ends a paragraph. One that is unfinished runs on past the last three."""
HYPHEN = re.compile(r"(?<=[^\W\d]|[\u0300-\u036f])[-‐‑⸗¬=\u00ad]$")
"""The end of a line whose last word is divided."""
_STOP = re.compile(r"[.!?:…;؟۔。！？׃][\s'\"’”“»«)\]]*$")
_FULL = 0.85  # of its block's longest line: a line that fills the measure
_FAR = 8  # x-heights from a line to the next block, which then is not just below it
_BORDERED = 0.5  # a frame round more than this fraction of the lines is the page's border


@dataclass(frozen=True, slots=True)
class Passage:
    """Lines that are read together. Each has a text."""

    kind: Kind
    blocks: tuple[list[Line], ...]
    """Its lines, in one block for each place where it stands."""
    cells: tuple[Cell, ...] = ()

    @property
    def lines(self) -> list[Line]:
        return [line for block in self.blocks for line in block]


def passages_of(page: Page) -> list[Passage]:
    """A passage for each region that has a text, and for each gloss. Initials begin their words."""
    regions = _with_initials_joined(page.regions)
    framed = _framed(regions)
    passages = []
    for region in regions:
        lines = [line for line in region.lines if line.text.strip()]
        main = [line for line in lines if line.label != INTERLINEAR]
        kind = _kind_of(region, id(region) in framed)
        passages += [Passage(kind, (main,), tuple(region.cells))] if main else []
        passages += [Passage("aside", ([line],)) for line in lines if line.label == INTERLINEAR]
    return passages


def read_on(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Joins the parts of each paragraph. What stood between them follows it."""
    unfinished: Passage | None = None
    waiting: list[Passage] = []
    for passage in passages:
        if unfinished and passage.kind not in ("paragraph", "display"):
            waiting.append(passage)
            continue
        if unfinished and passage.kind == "paragraph" and _runs_on(unfinished.blocks[-1], passage.lines[0]):
            passage = replace(passage, blocks=unfinished.blocks + passage.blocks)
        elif unfinished:
            yield from (unfinished, *waiting)
            waiting = []
        unfinished = (
            passage if passage.kind == "paragraph" and not ends_sentence(passage.blocks[-1][-1]) else None
        )
        if not unfinished:
            yield from (passage, *waiting)
            waiting = []
    yield from (unfinished, *waiting) if unfinished else ()


def ends_sentence(line: Line) -> bool:
    return bool(_STOP.search(line.text))


def full_lines(block: list[Line]) -> list[bool]:
    """Whether each line fills the measure of its block."""
    spans = [*map(span_of, block)]
    least = _FULL * max(spans)
    return [span >= least for span in spans]


def _runs_on(block: list[Line], line: Line) -> bool:
    """Whether a line goes on with the sentence that a block leaves unfinished."""
    last = block[-1]
    if HYPHEN.search(last.text) or line.text[0].islower():
        return True
    is_elsewhere = not 0 < seen_from(last, line.baseline or line.polygon or [[0, 0]]).centre[1] < _FAR
    return len(block) > 1 and full_lines(block)[-1] and is_elsewhere


def _kind_of(region: Region, is_framed: bool) -> Kind:
    label = label_of(region.label)
    if label.place not in ("body", "float"):
        return "aside"
    if region.label == TABLE or region.cells:
        return "table"
    if is_framed or label.place == "float" or label.content == "figure":
        return "float"
    return "paragraph" if region.label == PARAGRAPH or region.label not in LABELS else "display"


def _framed(regions: list[Region]) -> set[int]:
    """The identities of the regions that stand in a box of their own, as an advert does."""
    texts = [region for region in regions if region.lines and region.polygon]
    most = _BORDERED * sum(len(region.lines) for region in texts)
    framed: set[int] = set()
    for frame in (region for region in regions if label_of(region.label).content == "frame"):
        is_inside = shapely.contains_xy(shape_of(frame.polygon), _centres(texts))
        inside = list(compress(texts, is_inside))
        if sum(len(region.lines) for region in inside) <= most:
            framed.update(map(id, inside))
    return framed


def _centres(regions: list[Region]) -> Array:
    return np.reshape([Box.around(region.polygon).centre for region in regions], (-1, 2))


def _has_letter(line: Line, initial: Region, letter: str) -> bool:
    """Whether a line was drawn and transcribed from its initial on."""
    takes_it_in = bool(initial.polygon) and seen_from(line, initial.polygon).centre[0] > 0
    return takes_it_in and line.text.startswith(letter)


def _with_initials_joined(regions: list[Region]) -> list[Region]:
    """The regions, with each initial's letter at the start of the line that it opens."""
    letters: dict[int, str] = {}
    others = []
    for place, region in enumerate(regions):
        letter = "".join(line.text for line in region.lines) if is_initial(region) else ""
        following = (line for other in regions[place + 1 : place + 2] for line in other.lines)
        line = (opened_line(region, regions) or next(following, None)) if letter else None
        if line and line.text and id(line) not in letters:
            letters[id(line)] = "" if _has_letter(line, region, letter) else letter
        else:
            others.append(region)

    def opened(line: Line) -> Line:
        return replace(line, text=letters[id(line)] + line.text) if id(line) in letters else line

    return [replace(region, lines=[*map(opened, region.lines)]) for region in others] if letters else others
