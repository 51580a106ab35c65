"""The page as each of the slides of a printed handout, or as the slide of a notes page."""

from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from docsynth.assets import Assets
from docsynth.colour import WHITE, grey
from docsynth.effects.scene.desktop.widgets import text_panel
from docsynth.effects.scene.easel import Easel, on_pixels
from docsynth.effects.scene.signs import Wording, write
from docsynth.geometry import Box, Pixels
from docsynth.render.lettering import choices
from docsynth.render.scene import Scene, Shot, Take

_TYPE = 0.017  # the height of a line, in long sides of the sheet


@dataclass(frozen=True)
class Handout(Scene):
    slides: Annotated[int, Field(ge=1, le=9)]
    notes: Literal["none", "ruled", "typed"]
    framed: bool

    def plan(self, size: tuple[int, int], aspect: float, rng: np.random.Generator) -> Shot:
        choose = choices(rng)
        across, down = choose.uniform(0.03, 0.1), choose.uniform(0.08, 0.12)
        body = Box(0, 0, *size).part(across, down, 1 - across, 1 - down)
        gap = min(body.width, body.height) * choose.uniform(0.02, 0.08)
        grids = [
            self._grid(body, columns, gap, aspect, notes_beside)
            for columns in range(1, self.slides + 1)
            if self.slides % columns == 0
            for notes_beside in (False, True)
        ]
        grid = max(grids, key=lambda grid: grid[0][0].width)
        places = [np.array(slide.corners) for slide, _ in grid]
        return Shot(size, places, partial(self._film, size, body, grid, choose))

    def _grid(
        self, body: Box, columns: int, gap: float, aspect: float, notes_beside: bool
    ) -> list[tuple[Box, Box]]:
        """The box of each slide, with that of its notes."""
        grid = []
        for row in body.rows(self.slides // columns, gap / max(1, self.slides / columns - 2)):
            for cell in row.columns(columns, gap / max(1, columns - 2)):
                halves = cell.columns(2, cell.width / 15) if notes_beside else cell.rows(2, cell.height / 15)
                slide = (cell if self.notes == "none" else halves[0]).fit(aspect)
                notes = halves[1]._replace(top=slide.top, bottom=slide.bottom) if notes_beside else halves[1]
                grid.append((on_pixels(slide), notes))
        return grid

    def _film(
        self,
        size: tuple[int, int],
        body: Box,
        grid: list[tuple[Box, Box]],
        choose: Random,
        picture: Pixels,
        assets: Assets,
    ) -> Take:
        sheet = Easel.blank(size, WHITE, choose, assets)
        ink = grey(choose.uniform(0, 90))
        height = max(size) * _TYPE * choose.uniform(0.8, 1.3)
        for slide, notes in grid:
            if self.notes == "typed":
                text_panel(sheet, notes.part(0, 0, 1, choose.uniform(0.4, 1)), ink, height)
            elif self.notes == "ruled":
                for row in notes.rows(7):
                    sheet.rectangle(row.below(row.bottom - 1), ink)
            if self.framed:
                sheet.rectangle(slide.inset(-max(1, round(max(size) / 1000))), ink)
            sheet.picture(picture, slide)

        margins: dict[Wording, float] = {"date": body.top / 2, "number": (body.bottom + size[1]) / 2}
        for wording, y in margins.items():
            line = Box.centred(body.centre[0], y, body.width, min(height, body.top * 0.8))
            if choose.random() < 0.6:
                write(sheet, "sentence", line.part(0, 0, choose.uniform(0.2, 0.5), 1), ink)
            if choose.random() < 0.75:
                write(sheet, wording, line, ink, 1)
        return Take(sheet.pixels, np.zeros(size[::-1], np.uint8))
