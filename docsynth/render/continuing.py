"""Labelling as one line what was set in pieces, such as a form's print and the writing in it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import shapely

from docsynth.geometry import Polygon
from docsynth.geometry.polygons import length, rings
from docsynth.layout.elements import TextLine
from docsynth.page import Line


def whole_lines(pieces: Iterable[tuple[TextLine, Line]]) -> list[Line]:
    """A block's measured lines, in which each that `continues` another is joined to it."""
    groups: list[list[Line]] = []
    row = None
    for piece, line in pieces:
        # The piece before it may have been dropped, for running off the sheet.
        if piece.continues and row is not None and abs(piece.y - row) < piece.size / 2:
            groups[-1].append(line)
        else:
            groups.append([line])
        row = piece.y
    return [_joined(group) if len(group) > 1 else group[0] for group in groups]


def _joined(lines: Sequence[Line]) -> Line:
    """One line, with the font and the hand of its longest piece."""
    [outline] = rings(shapely.MultiPoint([point for line in lines for point in line.polygon]).convex_hull)
    baseline: Polygon = []
    for piece in sorted(line.baseline for line in lines):
        baseline += [point for point in piece if not baseline or point[0] > baseline[-1][0]]
    return replace(
        max(lines, key=lambda line: length(line.baseline)),
        text=" ".join(line.text for line in lines),
        polygon=outline,
        baseline=baseline,
        words=[word for line in lines for word in line.words],
    )
