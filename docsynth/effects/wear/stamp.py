"""The stamps of libraries, archives and tax offices. Each is a region, and may lie over the text."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

import cv2
import numpy as np
from pydantic import Field

from docsynth.effects.wear.dies import Shape, cut_die
from docsynth.effects.wear.places import random_places
from docsynth.geometry import Array, Box, Pixels
from docsynth.labels import STAMP, label_of
from docsynth.render.canvas import Canvas
from docsynth.render.lettering import choices
from docsynth.render.paint import dye, multiply, overlap, resize, to_grey
from docsynth.render.stages import Effect
from docsynth.render.textures import bank, levels, patch

Ink = Literal["black", "violet", "blue", "red"]
_INKS = {  # each is somewhere between two
    "black": ((30, 28, 32), (85, 70, 60)),
    "violet": ((105, 70, 165), (150, 80, 160)),
    "blue": ((45, 70, 170), (60, 120, 150)),
    "red": ((185, 35, 55), (230, 105, 45)),
}
_COVERED = {"clear": 0, "touching": 0.12, "over": 0.55}  # the share of its box that it seeks to lay on text
_MOST_COVERED = 0.3  # for one that is to keep clear
_DARKEST = 110  # in luma; it would not be seen on a darker ground
_LEAST_DIE = 160  # pixels; a smaller stamp is cut at this size and reduced
_SEEN = 70  # the least coverage that its outline takes in


@dataclass(frozen=True)
class Stamp(Effect):
    stage = "wear"
    shape: Shape
    colour: Ink
    size: Annotated[float, Field(ge=20, le=250)]
    strength: Annotated[float, Field(ge=0.1, le=1)]
    place: Literal["clear", "touching", "over"] = "clear"
    count: Annotated[int, Field(ge=1, le=6)] = 1

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        stamps = [self, *(self._another(rng) for _ in range(self.count - 1))]
        pressed = [stamp._press(canvas, rng) for stamp in stamps]
        return any(pressed)

    def _another(self, rng: np.random.Generator) -> "Stamp":
        """The stamp of another owner."""
        choose = choices(rng)
        return replace(
            self,
            shape=choose.choice(get_args(Shape)),
            colour=choose.choice((self.colour, *get_args(Ink))),
            size=min(max(self.size * choose.uniform(0.5, 1.5), 20), 250),
            place=choose.choice((self.place, "clear")),
        )

    def _press(self, canvas: Canvas, rng: np.random.Generator) -> bool:
        """Prints and labels one stamp, if there is a place for it."""
        impression = self._impression(canvas, rng)
        seen = cv2.findNonZero((impression >= _SEEN).view(np.uint8))
        if seen is None:
            return False
        pixels = cv2.convexHull(seen)
        corners = (pixels + np.array(Box(0, 0, 1, 1).corners, np.int32)).reshape(-1, 2)
        outline = cv2.approxPolyDP(cv2.convexHull(corners), 0.7, True)[:, 0]
        shift = self._place(canvas, Box.around(outline.tolist()), rng)
        if shift is None or len(outline) < 3:
            return False
        ink, strength = ("black", 1) if canvas.bitonal else (self.colour, self.strength)  # or it might vanish
        low, high = np.array(_INKS[ink])
        red, green, blue = np.rint(low + (high - low) * rng.random()).astype(int).tolist()
        dye(*overlap(canvas.in_colour(), levels(impression, strength), *shift), (red, green, blue))
        canvas.add_region(STAMP, (outline + shift).tolist())
        return True

    def _impression(self, canvas: Canvas, rng: np.random.Generator) -> Pixels:
        """The die, turned, and pressed harder on one side."""
        side = max(8, round(self.size * canvas.unit))
        die = cut_die(self.shape, max(side, _LEAST_DIE), self.size, canvas.assets.fonts, choices(rng))
        if rng.random() < 0.15:  # too much ink, or a worn die
            die = levels(cv2.GaussianBlur(die, (0, 0), len(die) * rng.uniform(0.003, 0.009)), 1.7)
        squash = rng.uniform(0.5, 0.8) if self.shape == "oval" else 1
        width, height = (round(side * squash), side)[:: 1 if rng.random() < 0.25 else -1]
        angle = rng.uniform(0, 360) if rng.random() < 0.2 else rng.normal(0, 10)
        room = round(1.4 * side)
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
        turn[:, 2] += (room - np.array([width, height])) / 2
        die = cv2.warpAffine(resize(die, width, height), turn, (room, room))

        across, down = np.linspace(-1, 1, room, dtype=np.float32) * rng.normal(0, 1.1, (2, 1))
        grain = cv2.resize(bank(2, 8)[:150, :150], (room, room))
        pressure = patch(rng, 90, 90, (room, room)) + grain + across + down[:, None]
        return multiply(die, levels(pressure, rng.uniform(25, 85), 215))

    def _place(self, canvas: Canvas, box: Box, rng: np.random.Generator) -> Array | None:
        """The shift that takes a box to a place for the stamp: on the sheet, and off pictures and stamps."""
        places = random_places(canvas, box.width, box.height, rng)
        graphics = [
            Box.around(block.outline).scaled(canvas.scale)
            for block in canvas.layout.blocks
            if block.outline and not block.holes and label_of(block.label).content in ("picture", "stamp")
        ]
        covered = canvas.taken_shares(places)
        misses = np.ceil(20 * np.abs(covered - _COVERED[self.place]))  # near ones tie, and chance decides
        for best in np.argsort(misses, kind="stable"):
            place = places[best]
            if self.place == "clear" and covered[best] > _MOST_COVERED:
                break
            if not any(map(place.overlaps, graphics)) and np.median(to_grey(canvas.window(place))) > _DARKEST:
                return np.array([place.left - box.left, place.top - box.top])
        return None
