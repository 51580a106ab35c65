"""What a scheme's classes stand for, and so what can be decoded and scored."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from docsynth.geometry import Array
from docsynth.labels import IGNORE, TEXT, label_of
from docsynth.masks import Scheme

_LINE_PARTS = ("baseline", "core", "line")
_CERTAIN = np.float32(255)


def as_bytes(maps: Array) -> Array:
    """C x H x W probabilities in a quarter of the memory, which is how a large page's maps are held."""
    return np.stack([cv2.convertScaleAbs(one, alpha=float(_CERTAIN)) for one in maps])


def as_probabilities(values: Array) -> Array:
    """The values of a map in float32, whether or not it is held as bytes."""
    return values / _CERTAIN if values.dtype == np.uint8 else np.asarray(values, np.float32)


@dataclass(frozen=True, slots=True)
class Target:
    """One class of one layer."""

    name: str
    layer: str
    channel: int
    part: str
    labels: tuple[str, ...]
    """The labels that it is painted for; none means all."""

    @property
    def label(self) -> str:
        """The label of whatever is found in this class."""
        if self.labels:
            return self.name if self.name in self.labels else self.labels[0]
        return TEXT if self.name in _LINE_PARTS else self.name

    @property
    def holds_text(self) -> bool:
        return label_of(self.label).is_text_block

    def takes(self, label: str) -> bool:
        """Whether a line or region with this label is painted in this class."""
        return label in self.labels if self.labels else label != IGNORE

    def map(self, maps: Mapping[str, Array]) -> Array:
        """The probability of this class at each pixel."""
        return as_probabilities(maps[self.layer][self.channel])

    def at(self, maps: Mapping[str, Array], pixels: tuple[Array, Array] | tuple[slice, slice]) -> Array:
        """The probability of this class in these rows and columns."""
        return as_probabilities(maps[self.layer][self.channel][pixels])


@dataclass(frozen=True, slots=True)
class Targets:
    """A scheme's classes, by the part of a page that they are painted for."""

    boxes: tuple[Target, ...]
    """Classes of lines that are painted as cores or, if the scheme has no cores, whole."""
    borders: tuple[Target, ...]
    baselines: tuple[Target, ...]
    x_heights: tuple[Target, ...]
    regions: tuple[Target, ...]
    edges: tuple[Target, ...]
    surroundings: tuple[Target, ...]
    writing: tuple[Target, ...]
    wrapped: tuple[Target, ...]

    @staticmethod
    def of(scheme: Scheme) -> "Targets":
        labels: dict[tuple[str, str, int, str], tuple[str, ...]] = defaultdict(tuple)
        for layer in scheme.layers:
            for paint in layer.paint:
                channel = layer.id_of(paint.name)
                if paint.name != IGNORE and channel:  # the first class is the background
                    labels[paint.name, layer.name, channel, paint.part] += paint.labels
        targets = [Target(*key, painted_for) for key, painted_for in labels.items()]

        def painted(part: str) -> tuple[Target, ...]:
            return tuple(target for target in targets if target.part == part)

        cores = painted("core")
        return Targets(
            boxes=cores or painted("line"),
            borders=painted("line") if cores else (),
            baselines=painted("baseline"),
            x_heights=painted("x-height"),
            regions=painted("region"),
            edges=painted("edge"),
            surroundings=painted("surroundings"),
            writing=painted("writing"),
            wrapped=painted("wrapped"),
        )


def pooled(maps: Mapping[str, Array], targets: Iterable[Target]) -> Array:
    """The probability of any of these classes of one layer. They exclude each other, and so add up."""
    return reduce(np.add, (target.map(maps) for target in targets))
