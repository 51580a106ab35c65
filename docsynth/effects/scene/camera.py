"""The page as a slide on a screen in a room, seen through a lens."""

import math
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import Field

from docsynth.assets import Assets
from docsynth.colour import BLACK, Colour, hsl
from docsynth.effects.scene.easel import Easel, Light, snapshot
from docsynth.effects.scene.room import foreground
from docsynth.effects.scene.room.fittings import furnish
from docsynth.effects.scene.room.lens import NEAR, Lens
from docsynth.effects.scene.room.screen import Screen, dazzle, mount, shade, toned
from docsynth.effects.scene.room.shell import Room, paint_shell
from docsynth.effects.scene.room.walls import Venue
from docsynth.geometry import Array, Box, Pixels
from docsynth.render.lettering import choices
from docsynth.render.paint import resize
from docsynth.render.scene import Scene, Shot, Take
from docsynth.render.stages import Fraction

# The slide's diagonal, and the height of its bottom edge above the floor, in metres
_DIAGONALS = {"classroom": (1.7, 3.4), "hall": (3, 7), "stage": (4, 9)}
_SILLS = {"classroom": (0.8, 1.4), "hall": (0.8, 2.2), "stage": (0.7, 2.6)}
_WIDEST_LENS = 0.7  # its focal length, in long sides of the frame
_MOST_STRETCH = 1.2  # of a straightened slide, whose true aspect is not known
_LIGHTEST_BLACK = 0.62  # of the slide's white


@dataclass(frozen=True)
class Camera(Scene):
    framing: Literal["whole", "cropped", "straightened", "speaker", "audience", "room"]
    share: Annotated[float, Field(ge=0.02, le=2)]
    angle: Annotated[float, Field(ge=-60, le=60)]
    roll: Annotated[float, Field(ge=-15, le=15)]
    room: Venue
    light: Fraction
    screen: Screen
    exposure: Annotated[float, Field(ge=0.5, le=1.5)]
    wash: Fraction
    tint: Annotated[float, Field(ge=0, le=0.4)]
    glare: bool
    moire: bool
    speaker: Literal["none", "beside", "before"]
    lectern: bool
    audience: Annotated[int, Field(ge=0, le=6)]
    second_screen: bool

    @property
    def washes_out(self) -> bool:
        return True

    @property
    def _shows_slide(self) -> bool:
        return self.framing in ("whole", "cropped", "straightened")

    def plan(self, size: tuple[int, int], aspect: float, rng: np.random.Generator) -> Shot:
        choose = choices(rng)
        room = self._room(Box(0, 0, *size), aspect, choose)
        places = [room.lens.corners(room.slide)] if self._shows_slide else []
        return Shot(size, places, partial(self._film, size, room, choose))

    def _room(self, frame: Box, aspect: float, choose: Random) -> Room:
        diagonal = choose.uniform(*_DIAGONALS[self.room])
        height = diagonal / math.hypot(aspect, 1)
        slide = Box.centred(0, 0, height * aspect, height)
        floor = slide.bottom + choose.uniform(*_SILLS[self.room])

        metre = math.sqrt(self.share * frame.width * frame.height / (slide.width * slide.height))
        distance = max(diagonal * (0.9 + 2.5 * choose.random() ** 2), _WIDEST_LENS * max(frame) / metre)
        eye_height = choose.choices((choose.uniform(0.5, 1.7), choose.uniform(1.7, floor + 1)), (5, 1))[0]
        angle = math.radians(self.angle)
        eye = distance * math.sin(angle), floor - eye_height, distance * math.cos(angle)
        lens = Lens.looking_from(eye)
        lens = (self._straightened if self.framing == "straightened" else self._aimed)(
            lens, slide, frame, choose
        )

        left, right = (slide.right + diagonal * choose.uniform(0.1, 1.6) for _ in range(2))
        ceiling = min(slide.top, eye[1]) - diagonal * choose.uniform(0.05, 0.35)
        wall = Box(min(-left, eye[0] - 0.5), ceiling, max(right, eye[0] + 0.5), floor)
        return Room(self.room, wall, slide, lens)

    def _aimed(self, lens: Lens, slide: Box, frame: Box, choose: Random) -> Lens:
        """Rolls, zooms and pans until the slide has its share of the frame."""
        lens = lens.then(np.vstack([cv2.getRotationMatrix2D((0, 0), -self.roll, 1), (0, 0, 1)]))
        corners = lens.corners(slide)
        box = Box.around(corners.tolist())
        zoom = math.sqrt(
            self.share * frame.width * frame.height / cv2.contourArea(corners.astype(np.float32))
        )
        fitting = min(frame.width / box.width, frame.height / box.height)
        zoom = min(zoom, fitting * (1.5 if self.framing == "cropped" else 0.98))
        box = box.scaled(zoom)
        left = (frame.width - box.width) * choose.betavariate(1.3, 1.3)
        top = (frame.height - box.height) * choose.betavariate(1.5, 2.5)
        if self.framing == "cropped" and zoom < fitting:
            lost = choose.triangular(0.02, 0.45, 0.05)
            places = (
                (-lost * box.width, top),
                (frame.width - (1 - lost) * box.width, top),
                (left, -lost * box.height / 2),
            )
            left, top = choose.choices(places, (2, 2, 1))[0]
        return lens.zoomed(zoom, left - box.left, top - box.top)

    @staticmethod
    def _straightened(lens: Lens, slide: Box, frame: Box, choose: Random) -> Lens:
        """Fills the frame with the slide, as a crop by roughly known corners does."""
        aspect = slide.width / slide.height
        stretched = min(max(frame.width / frame.height, aspect / _MOST_STRETCH), aspect * _MOST_STRETCH)
        box = frame.fit(stretched)
        margin = choose.uniform(-0.01, 0.05)
        error = choose.uniform(0.002, 0.015)
        wanted = box.part(margin, margin, 1 - margin, 1 - margin).corners
        found = [
            (x + choose.gauss(0, error) * box.width, y + choose.gauss(0, error) * box.height)
            for x, y in wanted
        ]
        return lens.then(
            cv2.getPerspectiveTransform(lens.corners(slide).astype(np.float32), np.array(found, np.float32))
        )

    def _film(
        self, size: tuple[int, int], room: Room, choose: Random, picture: Pixels, assets: Assets
    ) -> Take:
        easel = replace(Easel.blank(size, BLACK, choose, assets), light=self._room_light(choose))
        glow = choose.uniform(0, 45) * self._shows_slide
        if self.framing == "straightened":  # only a rim of the room shows
            easel.picture(snapshot(easel, (48, 32)), easel.box)
        else:
            paint_shell(easel, room, glow, detail=choose.uniform(0.3, 0.55))
            furnish(easel, room, keep_clear=self._shows_slide)
        front, cover = easel.in_front()
        if not self._shows_slide:
            self._look_away(front, room)
            return Take(easel.pixels, cover)

        black, white = self._black_and_white(easel.light, choose)
        picture = self._projected(picture, black, white, easel)
        mount(easel, room, self.screen, black)
        screens = self._second_screen(easel, room, picture) if self.second_screen else []
        easel.in_full_light().paste(picture, room.lens.corners(room.slide))
        self._people(front, room)
        return Take(easel.pixels, cover, screens)

    def _room_light(self, choose: Random) -> Light:
        hue = choose.uniform(190, 330) if self.room == "stage" else choose.choice((30, 35, 45, 100, 215))
        red, green, blue = (self.light * one / 255 for one in hsl(hue, 1, 1 - choose.random() ** 3 / 3))
        return red + 0.02, green + 0.02, blue + 0.02

    def _black_and_white(self, light: Light, choose: Random) -> tuple[Colour, Colour]:
        """What becomes of the slide's own."""
        hue = choose.choice((choose.uniform(180, 280), choose.uniform(0, 360)))
        white = np.multiply(hsl(hue, 1, 1 - self.tint / 2), min(self.exposure, 1))
        spill = (
            self.wash * (0.25 if self.screen == "display" else 0.75) * (np.add(light, max(light)) / 2 + 0.15)
        )
        black = white * np.minimum(spill + max(self.exposure - 1, 0) * 0.5, _LIGHTEST_BLACK)
        return tuple(black.round().astype(int).tolist()), tuple(white.round().astype(int).tolist())

    def _projected(self, picture: Pixels, black: Colour, white: Colour, easel: Easel) -> Pixels:
        choose = easel.choose
        gamma = choose.uniform(0.8, 1.35) / max(self.exposure, 1) ** 2
        picture = toned(picture, black, white, gamma, saturation=choose.uniform(0.6, 2))
        shade(picture, choose, self.moire)
        if self.glare:
            dazzle(picture, choose, easel.light)
        return picture

    @staticmethod
    def _second_screen(easel: Easel, room: Room, picture: Pixels) -> list[Array]:
        """Shows the slide again, smaller, on the side where more of the wall is seen."""
        choose = easel.choose
        side = 1 if room.lens.flat((0, 0))[0] < easel.box.centre[0] else -1
        small = room.slide.scaled(choose.uniform(0.25, 0.6))
        box = small.shifted(
            side * (room.slide.right * choose.uniform(1.2, 1.8) + small.right), choose.gauss(0, 0.4)
        )
        if room.lens.depth([(x, y, 0) for x, y in box.corners]).min() < 2 * NEAR:
            return []
        corners = room.lens.corners(box)
        easel.polygon(room.lens.corners(box.inset(-0.05)), BLACK)
        height, width = picture.shape[:2]
        easel.in_full_light().paste(resize(picture, width // 2 + 1, height // 2 + 1), corners)
        return [corners]

    def _people(self, easel: Easel, room: Room) -> None:
        choose = easel.choose
        if self.speaker != "none":
            spotlit = easel.in_full_light() if self.room == "stage" and choose.random() < 0.7 else easel
            foreground.speaker(spotlit, room, self.speaker == "before", self.lectern)
        if self.framing != "straightened" and choose.random() < 0.5:
            foreground.clutter(easel, room)
        if self.audience:
            slide = Box.around(room.lens.corners(room.slide).tolist())
            highest = slide.bottom + slide.height * choose.uniform(-0.2, 0.4)
            highest = min(max(highest, easel.box.height * 0.55), easel.box.height * choose.uniform(0.8, 0.93))
            dim = choose.triangular(0.25, 1.4, 1)
            red, green, blue = (one * dim for one in easel.light)
            foreground.audience(replace(easel, light=(red, green, blue)), self.audience, highest)

    def _look_away(self, easel: Easel, room: Room) -> None:
        """Fills a frame that has no slide."""
        choose = easel.choose
        frame = easel.box
        if self.framing == "speaker":
            head = frame.point(choose.uniform(0.25, 0.75), choose.uniform(0.05, 0.3))
            metre = frame.height * choose.uniform(0.45, 1.4)
            foreground.presenter(easel.in_full_light(), head, metre, choose.choice((-1, 1)), self.lectern)
        elif self.framing == "audience":
            foreground.audience(
                easel, choose.randint(3, 6), frame.height * choose.uniform(0.2, 0.5), facing=True
            )
        else:
            self._people(easel, room)
