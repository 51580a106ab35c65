"""Putting the finished sheet in a scene. That is planned first, so the sheet is drawn at its size in it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from docsynth.assets import Assets
from docsynth.geometry import Array, Box, Pixels, Polygon
from docsynth.geometry.perspective import homography, projected
from docsynth.geometry.polygons import area, length
from docsynth.labels import IGNORE, SLIDE
from docsynth.limits import MIN_SIDE
from docsynth.page import Line, Page, Region
from docsynth.randomness import array_stream
from docsynth.render.canvas import Canvas
from docsynth.render.fitting import Size
from docsynth.render.hiding import visible_part
from docsynth.render.paint import matching, project_onto, to_rgb
from docsynth.render.placement import Placement
from docsynth.render.stages import Effect, Stages


class Take(NamedTuple):
    """A frame as a scene has painted it."""

    pixels: Pixels
    cover: Pixels
    """255 where something stands in front of the picture."""
    screens: Sequence[Array] = ()
    """The corners of other screens that show the picture."""


class Shot(NamedTuple):
    """A scene's plan for one frame."""

    size: tuple[int, int]
    places: Sequence[Array]
    """The corners of each copy of the picture, clockwise from its top left. They may be out of frame."""
    film: Callable[[Pixels, Assets], Take]
    """Paints the frame round an RGB picture."""

    def picture_size(self, aspect: float) -> int:
        """The long side of a picture that is about as large as it appears."""
        if not self.places:
            return MIN_SIDE
        top, right, bottom, left = np.hypot(*(np.roll(self.places[0], -1, 0) - self.places[0]).T)
        across = (top + bottom) / 2
        down = (left + right) / 2
        if abs(across - down * aspect) > 1 + aspect:  # it is seen aslant
            across = max(across, down * aspect)
            down = across / aspect
        return max(round(across), round(down), MIN_SIDE)


@dataclass(frozen=True)
class Scene(Effect):
    """Shows the page, or the frame of the scene before it, as a picture in a frame of its own."""

    stage = "scene"
    aspect: Annotated[float, Field(ge=0.5, le=2.5)]
    """Of the frame, when only its long side is given."""

    def plan(self, size: tuple[int, int], aspect: float, rng: np.random.Generator) -> Shot:
        """Decides where a picture of this `aspect` lies in a frame of this `size`."""
        raise NotImplementedError


def plan_shots(stages: Stages, size: Size, aspect: float) -> tuple[list[Shot], Size]:
    """The shots of an image from the innermost out, and the size at which to draw a page of this aspect."""
    scenes = [(name, effect) for name, effect in stages.effects.items() if isinstance(effect, Scene)]
    shots: list[Shot] = []
    while scenes:
        name, scene = scenes.pop()
        shown = scenes[-1][1].aspect if scenes else aspect
        if isinstance(size, int):
            size = round(size * min(scene.aspect, 1)), round(size / max(scene.aspect, 1))
        shots.insert(0, scene.plan(size, shown, array_stream(*stages.key, name)))
        size = shots[0].picture_size(shown)
    return shots, size


class Filmed(NamedTuple):
    """An image with its labels."""

    canvas: Canvas
    page: Page
    placement: Placement
    ink: Pixels | None


def film(shots: Sequence[Shot], scanned: Filmed) -> Filmed:
    """The page in its scenes, with a first region for the sheet itself."""
    if not shots:
        return scanned
    sheet = scanned.canvas.sheet
    [outline] = scanned.placement.paths(np.array([Box(0, 0, sheet.width, sheet.height).corners]))
    regions = [Region(SLIDE, outline, id=SLIDE), *scanned.page.regions]
    filmed = scanned._replace(page=replace(scanned.page, regions=regions).with_ids())
    for shot in shots:
        filmed = _film_once(shot, filmed)
    return filmed


def _film_once(shot: Shot, shown: Filmed) -> Filmed:
    canvas = shown.canvas
    take = shot.film(to_rgb(canvas.pixels), canvas.assets)
    matrices = [homography(canvas.size, corners) for corners in shot.places]

    regions = []
    for number, matrix in enumerate(matrices, 1):
        copy = _moved(shown.page, matrix, shot.size).regions
        regions += _renamed(copy, f"-{number}") if len(matrices) > 1 else copy
    regions += [Region(IGNORE, screen.round(2).tolist()) for screen in take.screens]
    width, height = shot.size
    page = visible_part(
        replace(shown.page, width=width, height=height, regions=regions).with_ids(), take.cover
    )

    ink = None
    if shown.ink is not None:
        ink = np.zeros_like(take.cover)
        for matrix in matrices:
            project_onto(ink, shown.ink, matrix)
        ink[take.cover > 127] = 0

    placement = replace(shown.placement, width=width, height=height)
    if matrices:
        warp = shown.placement.warp or np.asarray
        placement = replace(placement, warp=lambda points: projected(warp(points), matrices[0]))
    frame = Box(0, 0, width, height)
    pixels = matching(take.pixels, canvas.pixels) if canvas.greyscale else take.pixels
    return Filmed(replace(canvas, pixels=pixels, sheet=frame, content=frame), page, placement, ink)


def _moved(page: Page, matrix: Array, size: tuple[int, int]) -> Page:
    """The page in perspective, where each line has a zoom of its own."""
    (a, b, c), (d, e, f), (g, h, i) = matrix.tolist()

    def move(polygon: Polygon) -> Polygon:  # for a few points, this is faster than an array
        return [
            [round((a * x + b * y + c) * per) / 100, round((d * x + e * y + f) * per) / 100]
            for x, y in polygon
            for per in [100 / (g * x + h * y + i)]
        ]

    moved = page.moved(move, size, 1)
    for before, after in zip(page.lines, moved.lines, strict=True):
        after.x_height = round(before.x_height * _height(after) / _height(before), 2)
    return moved


def _renamed(regions: list[Region], suffix: str) -> list[Region]:
    return [replace(one, id=one.id + suffix, parent=one.parent and one.parent + suffix) for one in regions]


def _height(line: Line) -> float:
    return max(area(line.polygon), math.ulp(1)) / max(length(line.baseline), math.ulp(1))
