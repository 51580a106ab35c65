"""Diagrams: labelled shapes and the arrows between them, and the drawings of textbooks."""

import math
from collections.abc import Callable

from docsynth.colour import WHITE
from docsynth.geometry import Box
from docsynth.kinds.choices import weighted
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.diagrams import (
    asides,
    composites,
    molecules,
    networks,
    sequences,
    specimens,
    stacks,
    systems,
    textbook,
)
from docsynth.kinds.slides.content.diagrams.diagram import Diagram
from docsynth.kinds.slides.content.drawing import SHEET_MARGIN
from docsynth.kinds.slides.content.palettes import any_palette, in_palette
from docsynth.kinds.slides.content.parts import in_small_print
from docsynth.kinds.space import clamp

_TYPE_FRACTION = (0.02, 0.048)  # of the side of a square as large as the diagram
_TYPE_SIZE = (1.8, 4.2)
_FONTS = ("office", "office", "sans", "serif")
_SHEETS = weighted({WHITE: 12, (244, 244, 244): 1, (253, 248, 230): 1, (228, 238, 248): 1})
_ANNOTATED = ("graph", "tree", "cycle", "states", "architecture", "classes", "flow", "cells")
_ANNOTATED_CHANCE = 0.5
_BADGED_CHANCE = 0.2
_KEYED = (*_ANNOTATED, "schedule", "layers", "solids")
_KEYED_CHANCE = 0.15
_SCALED = ("layers", "ladder", "tree", "architecture", "anatomy")
_SCALED_CHANCE = 0.25
_SPINED = ("layers", "ladder", "architecture", "flow", "schedule", "cells")
_SPINED_CHANCE = 0.18
_FRAME_CHANCE = 0.06
_DRAWERS: dict[str, Callable[[Diagram, Box, int], None]] = {
    "graph": networks.graph,
    "tree": networks.tree,
    "cycle": networks.cycle,
    "states": networks.states,
    "neurons": networks.neurons,
    "architecture": systems.architecture,
    "classes": systems.classes,
    "messages": systems.messages,
    "schedule": systems.schedule,
    "flow": sequences.flow,
    "chevrons": sequences.chevrons,
    "timeline": sequences.timeline,
    "steps": sequences.steps,
    "layers": stacks.layers,
    "cells": stacks.cells,
    "solids": stacks.solids,
    "venn": stacks.venn,
    "circuit": textbook.circuit,
    "molecule": molecules.molecule,
    "geometry": textbook.geometry,
    "stages": composites.stages,
    "ladder": composites.ladder,
    "spectrum": sequences.spectrum,
    "construction": textbook.construction,
    "anatomy": specimens.anatomy,
}


def add_diagram(c: Composer, box: Box) -> float:
    decision = c.slide.diagram
    size = math.sqrt(box.width * box.height) * c.between(_TYPE_FRACTION)
    diagram = Diagram(in_small_print(c, clamp(size, *_TYPE_SIZE)), box.inset(SHEET_MARGIN))
    if decision.imported:
        diagram.import_on(c.pick(_SHEETS), c.pick(_FONTS))
        diagram.c = in_palette(diagram.c, any_palette(c))
    if decision.sketched:
        diagram.c = diagram.c.in_font("hand")
    if decision.type in _KEYED and c.chance(_KEYED_CHANCE):
        diagram.room = asides.add_key(diagram, diagram.room)
    if decision.type in _SCALED and c.chance(_SCALED_CHANCE):
        diagram.room = asides.add_scale(diagram, diagram.room)
    if decision.type in _SPINED and c.chance(_SPINED_CHANCE):
        diagram.room = asides.add_spine(diagram, diagram.room)
    _DRAWERS[decision.type](diagram, diagram.room, decision.nodes)
    if decision.type in _ANNOTATED and c.chance(_BADGED_CHANCE):
        asides.add_badges(diagram)
    if decision.type in _ANNOTATED and c.chance(_ANNOTATED_CHANCE):
        diagram.annotate()
    return diagram.finish("diagram", framed=c.chance(_FRAME_CHANCE))
