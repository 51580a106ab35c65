"""The role of each block of text, from what the network sees and from where the block lies on its page.

A network sees little beyond a block, so a short heading in mid-column looks to it like a running title.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from docsynth.geometry import Box
from docsynth.labels import PAGE_NUMBER, PARAGRAPH, TABLE
from docsynth.page import Page, Region
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.sampling import body_points
from docsynth_models.decode.targets import Target
from docsynth_models.order.spreads import leaves_of
from docsynth_models.order.units import Unit, bounds, line_height, units_of

_CORNER, _ABOVE, _BESIDE, _WITHIN, _BELOW = range(5)
_RARE = 0.005
_PRIORS = {
    PARAGRAPH: (0.2, 1, 0.05, 1, 1),
    "heading": (0.05, 1, 0.05, 1, 0.2),
    "caption": (0.05, 1, 0.3, 1, 1),
    "running-title": (1, 1, _RARE, _RARE, _RARE),
    PAGE_NUMBER: (1, 1, 0.02, _RARE, 1),
    "marginal-note": (0.5, 1, 1, 0.1, 0.7),
    "footnote": (_RARE, _RARE, _RARE, 1, 1),
    "catchword": (_RARE, _RARE, 0.02, _RARE, 1),
}
"""The factor of a role's probability in a top corner, and above, beside, within and below the text."""
_CORNER_WIDTH = 0.2  # of the text space
_COLUMN_LINES = 3  # the fewest that a block has, to mark out the text space
_COLUMN_WIDTH = 0.5  # likewise, of the usual block's width
_WIDEST_NOTE = 0.3  # of the text space
_WIDEST_NUMBER = 6  # line heights


def with_roles(regions: list[Region], layers: Layers, targets: Sequence[Target]) -> list[Region]:
    """The regions, with the likeliest role for each block. It needs a layer that has all roles of print."""
    roles = [target for target in targets if target.label in _PRIORS]
    if {target.label for target in roles} != {*_PRIORS} or len({target.layer for target in roles}) > 1:
        return regions
    height, width = layers.shape
    settled = {}
    for leaf in leaves_of(Page(width, height, regions), leftwards=False):
        units = units_of(leaf)
        if (text := _text_space(units)) is None:
            continue
        em = line_height(units)
        for unit in units:
            [block] = unit.regions
            if block.label in _PRIORS and block.lines:
                seen = layers.at(roles[0].layer, body_points(block.lines).reshape(-1, 2)).mean(1)
                odds = {t.label: seen[t.channel] * _prior(t.label, unit.box, text, em) for t in roles}
                settled[id(block)] = replace(block, label=max(odds, key=odds.__getitem__))
    return [settled.get(id(region), region) for region in regions]


def _text_space(units: list[Unit]) -> Box | None:
    """The box round a page's columns, with the figures that are as wide as they."""
    blocks = [
        unit
        for unit in units
        if unit.label.name in (PARAGRAPH, TABLE, "footnote") and unit.line_count >= _COLUMN_LINES
    ]
    if not blocks:
        return None
    widths = [unit.box.width for unit in blocks]
    usual = np.median(np.repeat(widths, [unit.line_count for unit in blocks]))
    figures = [unit for unit in units if unit.label.name in ("picture", "music")]
    return bounds(unit for unit in blocks + figures if unit.box.width >= _COLUMN_WIDTH * usual)


def _prior(role: str, box: Box, text: Box, em: float) -> float:
    if role == PAGE_NUMBER and box.width > _WIDEST_NUMBER * em:
        return _RARE
    zone = _zone(box, text)
    if role == "marginal-note" and zone == _WITHIN and _is_cut_in(box, text, em):
        zone = _BESIDE
    return _PRIORS[role][zone]


def _is_cut_in(box: Box, text: Box, em: float) -> bool:
    """Whether it is narrow and at a side of the text space, as a note is that the text runs round."""
    return box.width < _WIDEST_NOTE * text.width and min(box.left - text.left, text.right - box.right) < em


def _zone(box: Box, text: Box) -> int:
    x, y = box.centre
    if y < text.top:
        middle = text.inset(_CORNER_WIDTH * text.width, 0)
        return _ABOVE if middle.left < box.right and box.left < middle.right else _CORNER
    if y > text.bottom:
        return _BELOW
    return _WITHIN if text.left < x < text.right else _BESIDE
