"""What a scheme's classes stand for, and so what can be decoded and scored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from docsynth.formats.labels import TEXT_BLOCKS
from docsynth.geometry import Array
from docsynth.labels import IGNORE
from docsynth.masks import Scheme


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
        return "text" if self.name in ("baseline", "core", "line") else self.name

    @property
    def holds_text(self) -> bool:
        return self.label in TEXT_BLOCKS

    def takes(self, label: str) -> bool:
        return label in self.labels if self.labels else label != IGNORE

    def map(self, maps: Mapping[str, Array]) -> Array:
        return np.asarray(maps[self.layer][self.channel])


@dataclass(frozen=True, slots=True)
class Targets:
    boxes: tuple[Target, ...]
    """Classes of lines that are painted as cores or, if the scheme has no cores, whole."""
    borders: tuple[Target, ...]
    baselines: tuple[Target, ...]
    x_heights: tuple[Target, ...]
    regions: tuple[Target, ...]

    @staticmethod
    def of(scheme: Scheme) -> "Targets":
        labels: dict[tuple[str, str, int, str], tuple[str, ...]] = {}
        for layer in scheme.layers:
            for paint in layer.paint:
                if paint.name != IGNORE and (channel := layer.id_of(paint.name)):
                    key = paint.name, layer.name, channel, paint.part
                    labels[key] = labels.get(key, ()) + paint.labels

        def painted(part: str) -> tuple[Target, ...]:
            return tuple(Target(*key, own) for key, own in labels.items() if key[3] == part)

        boxes, borders = (painted("core"), painted("line")) if painted("core") else (painted("line"), ())
        return Targets(boxes, borders, painted("baseline"), painted("x-height"), painted("region"))


def pooled(maps: Mapping[str, Array], targets: Iterable[Target]) -> Array | None:
    """The probability of any of these classes, if there are some."""
    own = [target.map(maps) for target in targets]
    return reduce(np.add, own) if own else None
