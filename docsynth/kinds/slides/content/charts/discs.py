"""Round charts: pies, rings and radars."""

import math
from itertools import accumulate, pairwise

from docsynth.colour import BLACK, mix
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.content.charts.chart import Chart
from docsynth.kinds.slides.content.parts import alike
from docsynth.layout.outlines import arc, polar

_SLICE_WEIGHT = (1, 4)
_FORMS = weighted({"flat": 4, "ring": 3, "tilted": 2})
_TILTED_ASPECT = 1.5
_LEAST_SLICE = 4.2  # ems of arc, for a percentage to be written in it
_LEAST_BAND = 3.4  # ems
_SPOKES = (5, 8)


def draw_pie(chart: Chart, area: Box) -> None:
    c = chart.c
    weights = [c.between(_SLICE_WEIGHT) for _ in chart.colours]
    edges = [total / sum(weights) - 0.25 for total in accumulate(weights, initial=0)]
    slices = list(zip(pairwise(edges), chart.colours, strict=True))
    form = alike(c, "pie").pick(_FORMS)
    box = area.fit(_TILTED_ASPECT if form == "tilted" else 1).part(0.02, 0.02, 0.98, 0.98)
    if form == "tilted":
        depth = box.height * 0.14
        box = box.trim(bottom=depth)
        for (start, end), colour in slices:
            wall = [*arc(box, start, end), *arc(box.shifted(0, depth), end, start)]
            c.draw(wall, mix(colour, BLACK, 0.35))
    reach = 0.38 if form == "ring" else 0.31
    roomy = box.height * (0.24 if form == "ring" else 0.35) > _LEAST_BAND * c.size
    for (start, end), colour in slices:
        inner = arc(box.inset(box.width * 0.24), end, start) if form == "ring" else [box.centre]
        c.draw([*arc(box, start, end), *inner], colour, c.theme.ground)
        if roomy and (end - start) * math.tau * reach * box.height > _LEAST_SLICE * c.size:
            style = c.style(colour=c.theme.on(colour).text)
            chart.tag(f"{end - start:.0%}", polar(box, (start + end) / 2, reach), style=style)


def draw_radar(chart: Chart, area: Box) -> None:
    c = chart.c
    box = area.fit(1).part(0.12, 0.12, 0.88, 0.88)
    spokes = c.randint(_SPOKES)
    turns = [index / spokes - 0.25 for index in range(spokes)]
    faint = c.theme.tint(c.theme.text, 0.3)
    for reach in (0.17, 0.33, 0.5):
        chart.stroke([polar(box, turn, reach) for turn in [*turns, turns[0]]], faint)
    for turn in turns:
        c.line([box.centre, polar(box, turn, 0.5)], faint)
    for colour in chart.colours:
        web = [polar(box, turn, c.rng.uniform(0.15, 0.48)) for turn in turns]
        c.draw(web, colour if chart.stacked else None, colour, chart.pen, 0.5 if chart.stacked else 1)
    for turn in turns:
        anchor = polar(Box(1, 1, 0, 0), turn, 0.5)
        chart.tag(c.capitalised_text("word"), polar(box, turn, 0.54), anchor)
