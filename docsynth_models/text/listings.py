"""A PDF's listings. Their typeface tells where they are more exactly than a model's outlines do."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean, median

from docsynth.geometry import Box
from docsynth.geometry.polygons import corners
from docsynth.io.pdf import BULLET_SIGNS, PdfWord
from docsynth.labels import CODE, SLIDE, TEXT, TITLE
from docsynth.page import Region
from docsynth_models.text.rows import Row

_REACH = 4, 1.6  # heights of type: across to a comment or the line numbers, and down over a blank line
_EVEN = 0.02  # by which a character of a monospaced face may be wider or narrower than is usual
_MOSTLY = 0.8  # the fraction of its words of which that holds, since some glyphs overhang
_ENOUGH = 3  # different words to tell that by
_MARGIN = 0.1  # of the page's height, where a line in such a face is more likely a header or a footer


def with_whole_listings(regions: list[Region], rows: list[Row], height: int) -> list[Region]:
    """The regions of a page of this height, with each run of monospaced lines in one listing."""
    pitches = _pitches([placed.word for row in rows for placed in row])
    others = [region for region in regions if region.label != CODE]
    taken = [Box.around(region.polygon) for region in others if region.label != SLIDE]
    typed = [row for row in rows if _is_typed(row, pitches)]
    stands_out = any(_label(row) == TITLE and row not in typed for row in rows)  # unless the theme is typed
    free = [row for row in typed if not any(_lies_in(row, box) for box in taken)]
    found = [region for region in regions if region.label == CODE]
    for run in _runs([row for row in free if _label(row) != TITLE]):
        box = Box.union(map(_ink, run))
        met = [region for region in found if any(_lies_in(row, Box.around(region.polygon)) for row in run)]
        is_inland = _MARGIN * height < box.centre[1] < (1 - _MARGIN) * height
        if met and not _stand_abreast(met):
            box = Box.union([box, *(Box.around(region.polygon) for region in met)])
            found = [region for region in found if region not in met] + [
                replace(met[0], polygon=corners(box))
            ]
        elif not met and stands_out and is_inland and _label(run[0]) == TEXT:
            found.append(Region(CODE, corners(box.inset(-1))))
    return others + found


def _pitch(word: PdfWord) -> float:
    return word.cell.width / len(word.text)


def _is_near(pitch: float, usual: float) -> bool:
    return abs(pitch - usual) <= _EVEN * usual


def _pitches(words: list[PdfWord]) -> dict[float, float]:
    """The width of a character, for each size of type in which a monospaced face is used."""
    by_font: dict[tuple[int, float], dict[str, float]] = defaultdict(dict)
    for word in words:
        if word.text.isascii() and any(map(str.isalpha, word.text)):  # digits are even in most faces
            by_font[word.font][word.text] = _pitch(word)
    pitches = {}
    for (_, size), own in by_font.items():
        usual = median(own.values())
        if len(own) >= _ENOUGH and fmean(_is_near(pitch, usual) for pitch in own.values()) >= _MOSTLY:
            pitches[size] = usual
    return pitches


def _is_typed(row: Row, pitches: dict[float, float]) -> bool:
    """Whether its words have the pitch of a monospaced face. So a bold keyword counts too."""
    even = [_is_near(_pitch(placed.word), pitches.get(placed.word.font[1], 0)) for placed in row]
    return fmean(even) >= _MOSTLY and row[0].word.text not in BULLET_SIGNS


def _runs(rows: list[Row]) -> list[list[Row]]:
    """The groups of rows that are within reach of each other, from the largest down."""
    runs: list[list[Row]] = []
    for row in rows:
        reach = _room(row).inset(*(-heights * row[0].word.cell.height for heights in _REACH))
        is_near = [any(reach.overlaps(_room(other)) for other in reversed(run)) for run in runs]
        joined = [other for run, near in zip(runs, is_near, strict=True) if near for other in run]
        runs = [run for run, near in zip(runs, is_near, strict=True) if not near] + [[*joined, row]]
    return sorted(runs, key=len, reverse=True)


def _stand_abreast(listings: list[Region]) -> bool:
    boxes = [Box.around(listing.polygon) for listing in listings]
    return max(box.left for box in boxes) > min(box.right for box in boxes)


def _label(row: Row) -> str:
    return row[0].line.label if row[0].line else TEXT


def _ink(row: Row) -> Box:
    return Box.union(placed.word.ink for placed in row)


def _room(row: Row) -> Box:
    return Box.union(placed.word.cell for placed in row)


def _lies_in(row: Row, box: Box) -> bool:
    return box.contains(Box.centred(*_ink(row).centre, 0, 0))
