"""The faint lines and the prick marks that guide the writing. They are background."""

from collections.abc import Sequence

import numpy as np

from docsynth.colour import WHITE, mix
from docsynth.geometry import Box
from docsynth.kinds.manuscript.codex.book import Book
from docsynth.kinds.manuscript.codex.illumination.brush import placed
from docsynth.kinds.manuscript.codex.illumination.patterns import LOZENGE

_STRENGTH = {"drypoint": (0.05, 0.14), "lead": (0.1, 0.3), "ink": (0.15, 0.42)}
_PRICK = (0.05, 0.12)  # radii


def rule_page(book: Book, columns: Sequence[Box]) -> None:
    """Rules the bounds of the columns and a line for each row, and pricks the margin where the rows end."""
    if book.codex.ruling == "none":
        return
    s = book.scribe
    il = book.illuminator
    page = s.layout.box
    pigment = (
        s.pick([il.palette.red, il.palette.rose, s.pen.ink]) if book.codex.ruling == "ink" else (90, 80, 70)
    )
    colour = mix(WHITE, pigment, s.between(_STRENGTH[book.codex.ruling]))
    area = Box.union(columns)

    doubled = s.pick([0, 0, s.pitch * s.between((0.5, 1))])
    xs = [x for column in columns for x in (column.left, column.right)]
    xs += [area.left - doubled, area.right + doubled]
    if s.chance(0.25):  # for notes
        xs += [
            area.left * s.between((0.2, 0.6)),
            page.right - (page.right - area.right) * s.between((0.2, 0.6)),
        ]
    il.stroke(np.array(xs)[:, None] + 1j * np.array([0, page.bottom]), colour)

    # The letters stand on the line, or float between two.
    first = area.top + s.pick([s.pitch, (s.pitch + s.x_height) / 2])
    ys = 1j * np.arange(first - s.pitch, area.bottom + s.pitch / 4, s.pitch)[:, None]
    for column in s.pick([columns, [area]]):
        il.stroke(ys + np.array([column.left, column.right]), colour)
    through = s.pick([[0, -1], [0, 1, -2, -1], [0]])
    il.stroke(ys[through] + np.array([0, page.right]), colour)

    if book.codex.pricking:
        inset = s.between((0.6, 3))
        x = page.right - inset if s.page.recto else inset
        pricks = ys[:, 0] + x + il.arrays.normal(0, 0.06, len(ys))
        il.fill(
            placed(LOZENGE, pricks, s.between(_PRICK)), mix(WHITE, il.palette.black, s.between((0.3, 0.8)))
        )
