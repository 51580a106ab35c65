"""The edges of the leaves beneath this one, fanned out at the fore-edge."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.colour import mix
from docsynth.geometry import SHIFT, Array, Box, fixed_point
from docsynth.render.canvas import Canvas
from docsynth.render.paint import darken, flood, rim, value
from docsynth.render.stages import Effect
from docsynth.render.textures import bank, levels, patch, wobble

_COLOURS = {"plain": (244, 232, 214), "brown": (215, 185, 155), "red": (205, 135, 130)}
_SHADOW = (60, 40, 20)
_POINTS = 24  # along a leaf's fore-edge
_LEAF = 0.9  # canvas units between the lines that the leaves make


@dataclass(frozen=True)
class BookEdges(Effect):
    stage = "surround"
    bound = True
    colour: Literal["plain", "brown", "red"]
    width: Annotated[float, Field(ge=2, le=100)]

    @property
    def margins(self) -> Box:
        return Box(0, 1 + 0.04 * self.width, self.width, 1 + 0.08 * self.width)

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> None:
        for outward in canvas.outwards:
            self._fan(canvas, outward, rng)
        if canvas.paper.outline is not None:
            self._show_next_leaf(canvas, canvas.paper.outline)

    def _fan(self, canvas: Canvas, outward: int, rng: np.random.Generator) -> None:
        sheet = canvas.sheet
        room = canvas.room
        unit = canvas.unit
        top_leaf, last_leaf = (sheet.right, room.right) if outward > 0 else (sheet.left, room.left)
        colour = np.multiply(_COLOURS[self.colour], canvas.paper_colour()) / 255
        # The leaves are stacked from the lowest up; each shows a line along its head, fore-edge and foot.
        count = round(self.width / _LEAF)
        tones = 0.96 + 0.05 * wobble(rng, count, count / 60) + rng.normal(0, 0.08, count)
        tones[-2:] *= rng.uniform(0.7, 1)  # the top leaf's shadow
        along = np.linspace(0, 1, _POINTS)
        bends = wobble(rng, _POINTS, 2) * 0.7 * unit
        sink = rng.uniform(0, 0.35) * self.width * unit
        outs = 1 - np.arange(count)[:, None] / count
        edges = top_leaf + (last_leaf - top_leaf) * outs + bends
        tops = sheet.top + sink * outs**2
        bottoms = sheet.bottom - sink * outs**2 / 2
        inner = top_leaf - outward * (canvas.paper.worn + unit)
        leaves = np.empty((count, _POINTS + 2, 2))
        leaves[:, [0, -1]] = (inner, room.top), (inner, room.bottom)
        leaves[:, 1:-1, 0] = edges + rng.normal(0, 0.25 * unit, edges.shape) - outward * unit
        leaves[:, 1:-1, 1] = tops + along * (bottoms - tops)
        lowest = np.vstack([(canvas.spine, sheet.top), leaves[0], (canvas.spine, sheet.bottom)])
        outlines = [fixed_point(lowest + 0.5, np.trunc), *fixed_point(leaves[1:] + 0.5, np.trunc)]
        for outline, shade in zip(outlines, np.outer(tones, colour).tolist(), strict=True):
            cv2.fillPoly(canvas.pixels, [outline], value(canvas.pixels, tuple(shade)), cv2.LINE_AA, SHIFT)
        fan = canvas.window(Box.around([(top_leaf, room.top), (last_leaf, room.bottom)]))
        if fan.size:
            size = fan.shape[1::-1]
            streaks = patch(rng, 40, 500, size) + cv2.resize(bank(2, 8)[:, : count + 1], size) / 2
            darken(fan, levels(streaks, 9, 240))

    def _show_next_leaf(self, canvas: Canvas, outline: Array) -> None:
        """Where this leaf is worn or torn away, paints the next one, with a thin shadow on it."""
        leaf = canvas.window(canvas.sheet.inset(2 * canvas.unit))
        paper = canvas.paper_colour()
        for window in rim(Box(0, 0, *leaf.shape[1::-1]).inset(canvas.paper.worn), *leaf.shape[1::-1]):
            flood(leaf[window], mix(paper, _SHADOW, 0.12))
        edge = fixed_point(outline + canvas.sheet[:2], np.trunc)
        shadow = value(canvas.pixels, mix(paper, _SHADOW, 0.4))
        cv2.polylines(canvas.pixels, [edge], False, shadow, max(1, round(canvas.unit)), cv2.LINE_AA, SHIFT)
