"""A network's outputs, of which some may be coarser than the first."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from docsynth.geometry import Array, Polygon
from docsynth.masks import Scheme
from docsynth_models.decode.components import as_polygon
from docsynth_models.decode.targets import Target, as_probabilities, pooled


@dataclass(frozen=True, slots=True)
class Layers:
    """The C x H x W probabilities of each layer, by its name. They may be held as bytes."""

    maps: Mapping[str, Array]
    shape: tuple[int, int]
    """The first layer's height and width. Decoding gives all points in its pixels."""

    @staticmethod
    def of(maps: Mapping[str, Array], scheme: Scheme) -> "Layers":
        """Those of a network's outputs that are the layers of this scheme."""
        maps = {layer.name: np.asarray(maps[layer.name]) for layer in scheme.layers}
        height, width = maps[scheme.layers[0].name].shape[1:]
        return Layers(maps, (height, width))

    def stride(self, layer: str) -> int:
        """The first layer's pixels to one of this layer, along a side."""
        coarseness = max(self.shape) / max(self.maps[layer].shape[1:])
        return 1 << max(0, round(math.log2(coarseness)))

    def pooled(self, targets: Iterable[Target]) -> Array | None:
        """The probability of any of these classes at each of the first layer's pixels, if there are some."""
        targets = list(targets)
        found = None
        for layer in dict.fromkeys(target.layer for target in targets):
            values = pooled(self.maps, (target for target in targets if target.layer == layer))
            if (stride := self.stride(layer)) > 1:
                values = cv2.resize(values, None, fx=stride, fy=stride)[: self.shape[0], : self.shape[1]]
            found = values if found is None else np.maximum(found, values)  # two layers may show one thing
        return found

    def at(self, layer: str, points: Array) -> Array:
        """The probabilities of a layer's classes at N x 2 points, as C x N."""
        values = self.maps[layer]
        last = np.subtract(values.shape[:0:-1], 1)
        xs, ys = (points / self.stride(layer)).astype(np.intp).clip(0, last).T
        return as_probabilities(values[:, ys, xs])

    def placed(self, layer: str, points: Polygon) -> Polygon:
        """Points of a layer's own pixels, as a Page holds them."""
        return as_polygon(np.multiply(points, float(self.stride(layer))), self.shape)
