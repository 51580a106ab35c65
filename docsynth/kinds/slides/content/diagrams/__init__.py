"""Diagrams: labelled shapes, and the arrows between them."""

from docsynth.geometry import Box
from docsynth.kinds.slides.composer import Composer
from docsynth.kinds.slides.content.diagrams import networks, sequences, stacks
from docsynth.kinds.slides.content.diagrams.diagram import Diagram

_TYPE_SCALE = (0.6, 0.9)
_LARGEST_TYPE = 3.8
_DRAWERS = {
    "graph": networks.graph,
    "tree": networks.tree,
    "cycle": networks.cycle,
    "classes": networks.classes,
    "flow": sequences.flow,
    "chevrons": sequences.chevrons,
    "timeline": sequences.timeline,
    "steps": sequences.steps,
    "layers": stacks.layers,
    "cells": stacks.cells,
}


def add_diagram(c: Composer, box: Box) -> float:
    decision = c.slide.diagram
    drawn = len(c.layout.ground)
    size = min(c.size * c.between(_TYPE_SCALE), _LARGEST_TYPE)
    diagram = Diagram(c.sized(size), c.chance(decision.colourful))
    _DRAWERS[decision.type](diagram, box.inset(0.5), decision.nodes)
    outline = Box.union(c.drawn_since(drawn) + diagram.boxes)
    c.add("diagram", diagram.lines, outline)
    return outline.bottom
