"""A trained model, ready to turn images into Pages."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from docsynth.assets.pictures import to_pixels
from docsynth.errors import DocsynthError
from docsynth.formats.labelled import on_white
from docsynth.geometry import Array, Pixels
from docsynth.page import Page
from docsynth_models import runtime
from docsynth_models.config import ModelConfig, model_folder
from docsynth_models.decode import Targets, decode
from docsynth_models.inputs import Scan, Source, pages_of

_LEAST_AREA, _MOST_AREA = 1 / 9, 6  # of a second pass, in working areas
_MOST_ENLARGED = 4  # a second pass has at most this many pixels for each of the scan's own
_WORTHWHILE = 1.3  # a second pass changes the area by at least this factor


class Segmenter:
    """`model` is a bundled name or a training run, and `decoding` overrides some of its settings.

    `threads` is how many cores one page may use; 0 means all. Several threads can share a Segmenter.
    """

    def __init__(
        self,
        model: str | Path,
        device: str | None = None,
        *,
        decoding: Mapping[str, Any] | None = None,
        threads: int = 0,
    ) -> None:
        folder = model_folder(model)
        self.config = ModelConfig.read(folder)
        self.scheme = self.config.scheme
        self.decoding = self.config.decoding.changed(decoding or {})
        self._rescales = bool(Targets.of(self.scheme).baselines)
        self._predictor = runtime.load(folder, self.config, device, threads)

    def segment(self, image: str | Path | Pixels | Image.Image | Scan) -> Page:
        """The Page of an image file, or of uint8 pixels in RGB, RGBA or grey."""
        if not isinstance(image, str | Path):
            return self._best_pass(as_scan(image))[0]
        sources = pages_of(Path(image).expanduser())
        if len(sources) != 1:
            raise DocsynthError(f"{image} has {len(sources)} pages; segment_pages() goes through them")
        return self.segment_source(sources[0])[0]

    def segment_pages(self, path: str | Path) -> Iterator[Page]:
        """The Page of each page of a PDF, a TIFF or any other image file."""
        return (self.segment_source(source)[0] for source in pages_of(Path(path).expanduser()))

    def segment_source(self, source: Source) -> tuple[Page, Scan]:
        scan = source.read(self.config.preprocessing.area * (_MOST_AREA if self._rescales else 4))
        return replace(self.segment(scan), source=source.origin, number=source.number), scan

    def segment_levels(self, image: Pixels) -> list[Page]:
        """What each prediction level finds, from the finest on. Most networks have one."""
        scan = as_scan(image)
        page, maps = self._best_pass(scan)
        pages, names = [page], [layer.name for layer in self.scheme.layers]
        size = maps[names[0]].shape[:0:-1]
        for level in range(2, self.config.levels + 1):
            own = {name: _enlarged(maps[f"{name}.level{level}"], 2 ** (level - 1), size) for name in names}
            pages.append(decode(own, self.scheme, self.decoding, scan.size))
        return pages

    def predict(self, image: Pixels, zoom: float = 1.0) -> dict[str, Array]:
        """Each output's C x H x W probabilities for RGB pixels, at `zoom` times the working area."""
        preprocessing = self.config.preprocessing
        scaled = preprocessing.model_copy(update={"area": round(preprocessing.area * zoom)})
        size = scaled.size_for(image.shape[1], image.shape[0])
        method = cv2.INTER_AREA if size[0] < image.shape[1] else cv2.INTER_LINEAR
        outputs = self._predictor(cv2.resize(image, size, interpolation=method)[None])
        return {name: batch[0] for name, batch in outputs.items()}

    def _best_pass(self, scan: Scan) -> tuple[Page, dict[str, Array]]:
        maps = self.predict(scan.pixels)
        page = decode(maps, self.scheme, self.decoding, scan.size)
        zoom = self._better_zoom(page, scan) if self._rescales else 1.0
        if max(zoom, 1 / zoom) >= _WORTHWHILE:
            other_maps = self.predict(scan.pixels, zoom)
            other = decode(other_maps, self.scheme, self.decoding, scan.size)
            if other.lines:
                return other, other_maps
        return page, maps

    def _better_zoom(self, page: Page, scan: Scan) -> float:
        """The working area, as a multiple of the usual one, at which most of the type has a good size."""
        area, (least, most) = self.config.preprocessing.area, self.config.preprocessing.x_height
        available = scan.pixels.shape[0] * scan.pixels.shape[1] / area
        if not (lines := page.lines):  # blank, or set too small to be seen
            return 4.0 if available >= 4 else 1.0
        lengths = [math.dist(line.baseline[0], line.baseline[-1]) + 1 for line in lines]
        sizes = np.array([line.x_height for line in lines]) * math.sqrt(area / (page.width * page.height))
        # Shrinking needs even the smaller type to be large, or a title page would lose its imprint.
        small, usual = np.quantile(sizes, [0.15, 0.5], weights=lengths, method="inverted_cdf")
        if usual < least:
            zoom = least * most / max(usual, 1) ** 2
            return float(max(min(zoom, _MOST_AREA, _MOST_ENLARGED * available), 1))
        return float(max(least * most / small**2, _LEAST_AREA)) if small > most else 1.0


def as_scan(image: Pixels | Image.Image | Scan) -> Scan:
    if isinstance(image, Scan):
        return image
    pixels = to_pixels(image) if isinstance(image, Image.Image) else np.asarray(image)
    pixels = pixels[..., None] if pixels.ndim == 2 else pixels
    if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] not in (1, 3, 4) or not pixels.size:
        raise DocsynthError(
            f"an image is H x W x 3 (or 1 or 4) of uint8, not {pixels.shape} of {pixels.dtype}"
        )
    pixels = pixels.repeat(3, axis=2) if pixels.shape[2] == 1 else on_white(pixels)
    return Scan(pixels, (pixels.shape[1], pixels.shape[0]))


def _enlarged(maps: Array, factor: int, size: tuple[int, ...]) -> Array:
    """A coarse level covers the padding too, since its sides are rounded up."""
    return np.stack([cv2.resize(own, None, fx=factor, fy=factor)[: size[1], : size[0]] for own in maps])
