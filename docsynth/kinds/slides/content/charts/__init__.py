"""Charts of one or several panels, with every tick, title and legend entry labelled."""

import math
from dataclasses import replace
from itertools import product

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.charts.axes import draw_plot
from docsynth.kinds.slides.content.charts.chart import LOOKS, Chart
from docsynth.kinds.slides.content.charts.discs import draw_pie, draw_radar
from docsynth.kinds.slides.content.charts.legends import (
    draw_colour_bar,
    draw_legend_beside,
    draw_legend_within,
)
from docsynth.kinds.slides.content.charts.series import FIELDS, draw_map
from docsynth.kinds.slides.content.drawing import SHEET_MARGIN
from docsynth.kinds.slides.content.palettes import any_palette
from docsynth.kinds.slides.content.parts import in_small_print
from docsynth.kinds.space import clamp, proportioned

_NARROWEST = 0.9  # width over height, of a panel
_WIDEST = (1.4, 3)
_WIDEST_DISC = (1.1, 1.8)
_LEAST_PANEL = 24  # on a side
_TYPE_FRACTION = (0.026, 0.05)  # of the side of a square as large as a panel
_TYPE_SIZE = (1.7, 3.6)
_OWN_PALETTE_CHANCE = 0.7
_FRAME_CHANCE = 0.15
_HEADING_CHANCE = 0.7
_SHARED_AXES_CHANCE = 0.6
_BOLD_TITLE_CHANCE = 0.4
_INNER_LEGEND_CHANCE = 0.45
_SLICES = (3, 6)
_TITLE_SIZE = 1.2  # ems
_TITLE_HEIGHT = 1.9  # ems
_WITHOUT_AXES = {"pie": draw_pie, "radar": draw_radar, "map": draw_map}


def add_chart(c: Composer, box: Box) -> float:
    decision = c.slide.chart
    down, across = _grid(box, decision.panels)
    widest = c.between(_WIDEST_DISC if decision.type in _WITHOUT_AXES else _WIDEST)
    box = proportioned(box, _NARROWEST * across / down, widest * across / down, down=0.4)
    side = math.sqrt(box.width * box.height / down / across)
    c = in_small_print(c, clamp(side * c.between(_TYPE_FRACTION), *_TYPE_SIZE))
    look = LOOKS[decision.look]
    chart = Chart(c, box.inset(SHEET_MARGIN / 2), look=look)
    palette = c.theme.accents
    if look.ground:
        chart.import_on(look.ground, look.font)
        palette = look.palette if look.palette and c.chance(_OWN_PALETTE_CHANCE) else any_palette(c)
    count = c.randint(_SLICES) if decision.type == "pie" else decision.series
    chart.colours = [palette[index % len(palette)] for index in range(count)]
    _draw_panels(chart, box.inset(SHEET_MARGIN), down, across)
    return chart.finish("chart", framed=not decision.cropped and c.chance(_FRAME_CHANCE))


def _grid(box: Box, panels: int) -> tuple[int, int]:
    """The rows and columns for as many of the panels as have room."""
    across = max(1, min(panels if panels != 4 else 2, 3, int(box.width / _LEAST_PANEL)))
    return max(1, min(panels // across, int(box.height / _LEAST_PANEL))), across


def _draw_panels(chart: Chart, area: Box, down: int, across: int) -> None:
    c = chart.c
    decision = c.slide.chart
    keyed = decision.legend and not decision.cropped
    within = keyed and decision.type not in (*_WITHOUT_AXES, *FIELDS) and c.chance(_INNER_LEGEND_CHANCE)
    if keyed and not within:
        area = (draw_colour_bar if decision.type in (*FIELDS, "map") else draw_legend_beside)(chart, area)
    titled = decision.titles and not decision.cropped and c.chance(_HEADING_CHANCE)
    large = replace(c, size=c.size * _TITLE_SIZE)
    bold = c.chance(_BOLD_TITLE_CHANCE)
    shared = c.chance(_SHARED_AXES_CHANCE)
    for row, column in product(range(down), range(across)):
        panel = area.rows(down, 1)[row].columns(across, 1)[column]
        chart.room = panel.inset(-0.4)  # so that no label strays into the next
        if titled and panel.height > 6 * _TITLE_HEIGHT * c.size:
            band = panel.above(panel.top + c.size * _TITLE_HEIGHT)
            title = c.capitalised_text("heading" if across == 1 else "term")
            chart.write(large, title, band, anchor=0, bold=bold)
            panel = panel.below(band.bottom)
        if decision.type in _WITHOUT_AXES:
            _WITHOUT_AXES[decision.type](chart, panel)
            continue
        plot = draw_plot(
            chart, panel, left_axis=not (shared and column), foot_axis=not shared or row == down - 1
        )
        if within and row == column == 0:
            draw_legend_within(chart, plot)
