"""What an effect is, and the stages in which it runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, get_args

import numpy as np
from pydantic import Field

from docsynth.errors import unknown
from docsynth.geometry import Array, Box
from docsynth.randomness import array_stream
from docsynth.render.canvas import Canvas

Stage = Literal["paper", "ink", "wear", "surround", "warp", "scene", "capture", "file"]
Fraction = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class Effect:
    """A frozen dataclass whose fields are drawn from the profile, once for each page that it touches.

    Paper effects change the sheet before the ink is on it, ink effects change the ink layers, and wear
    effects mark the printed sheet. Surround effects paint what the sheet is then laid on, warps move
    points, and scenes show the result in a room or on a desktop. Capture effects change the image, and
    file effects reduce it for saving.
    """

    stage: ClassVar[Stage] = "capture"
    bound: ClassVar[bool] = False
    """Whether what a surround effect paints is part of the book, and so casts a shadow with it."""

    def __init_subclass__(cls) -> None:
        if cls.stage not in get_args(Stage):  # it would never run
            raise unknown(f"stage of {cls.__name__}", cls.stage, get_args(Stage))

    def apply(self, canvas: Canvas, rng: np.random.Generator) -> bool | None:
        """Changes `canvas` without moving anything, and draws only from `rng`.

        It may return False to say that it left the page alone. The page's decision then omits it.
        """

    @property
    def greyscale(self) -> bool:
        """Whether the image will end up grey, so that the page can be painted in one channel."""
        return False

    @property
    def makes_bitonal(self) -> bool:
        """Whether it makes every pixel black or white, which fills in blurred letters."""
        return False

    @property
    def washes_out(self) -> bool:
        """Whether it may leave so little contrast that even large lines cannot be read."""
        return False

    @property
    def quarter_turns(self) -> int:
        """By how many right angles the finished image is turned clockwise, with its labels."""
        return 0

    @property
    def spread(self) -> float:
        """How far ink may creep beyond its glyphs, in canvas units. Outlines grow by as much."""
        return 0.0

    def blur_deviation(self, canvas: Canvas) -> float:
        """How much it blurs the image, as a Gaussian's deviation in pixels. Smeared lines lose their text."""
        return 0.0

    @property
    def margins(self) -> Box:
        """The room it needs at the spine, head, fore-edge and foot of the sheet, in canvas units."""
        return Box(0, 0, 0, 0)


@dataclass(frozen=True)
class Warp(Effect):
    """All of a page's warps are composed, and move the pixels and the labels once."""

    stage = "warp"
    bends: ClassVar[bool] = True
    """If no warp of a page bends straight lines, its outlines need no extra points."""

    def move(self, points: Array, canvas: Canvas) -> Array:
        """Where these N x 2 `points` of `canvas` end up. Must be smooth, and change no distance by half."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Stages:
    """The effects of one page, by their names in the profile."""

    effects: Mapping[str, Effect]
    key: tuple[object, ...]
    """Names the page. With an effect's name, it names that effect's random stream."""
    idle: set[str] = field(default_factory=set)
    """The effects that said that they left the page alone."""

    def __getitem__(self, stage: Stage) -> dict[str, Effect]:
        return {name: effect for name, effect in self.effects.items() if effect.stage == stage}

    def run(self, stage: Stage, canvas: Canvas) -> None:
        for name, effect in self.effects.items():
            if effect.stage == stage:
                self.apply(name, canvas)

    def apply(self, name: str, canvas: Canvas) -> None:
        if self.effects[name].apply(canvas, array_stream(*self.key, name)) is False:
            self.idle.add(name)
