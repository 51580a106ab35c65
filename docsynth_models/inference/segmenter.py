"""A trained model, ready to turn images into Pages."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image

from docsynth.geometry import Array, Pixels
from docsynth.page import Page
from docsynth_models.config import ModelConfig, model_folder
from docsynth_models.decode import decode
from docsynth_models.inference import runtime
from docsynth_models.inference.contrast import stretch_contrast
from docsynth_models.inputs import Scan, Source, as_scan, only_page, pages_of
from docsynth_models.text.pdf_text import with_text_layer

_OVERSAMPLED = 4  # a page is read at this many working areas, so that it is reduced smoothly
_LEAST_AREA, _MOST_AREA = 1 / 9, 6  # of a second pass, in working areas
_UNSEEN_AREA = 4.0  # likewise, after a first pass that has found no line
_MOST_ENLARGED = 4  # a second pass has at most this many pixels for each of the scan's own
_SMALL_TYPE = 0.15  # the share of the text that counts as a page's smaller type
_UNSURE = 0.9  # a page may be faint if a tenth of its lines score less
_MORE_LINES = 1.1  # deeper ink must show this many times the lines
_WORTHWHILE = 1.3  # a second pass changes the area by at least this factor


class _Pass(NamedTuple):
    page: Page
    maps: dict[str, Array]


class Segmenter:
    """`model` is a bundled name or a training run, and `decoding` overrides some of its settings.

    `threads` is how many cores the network may use; 0 means all. Several threads can share a Segmenter.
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
        self.task = self.config.task
        self._rescales = self.task.lines == "baselines"
        self._predictor = runtime.load(folder, self.config, device, threads)

    def segment(self, image: str | Path | Pixels | Image.Image | Scan) -> Page:
        """The Page of an image file, or of uint8 pixels in RGB, RGBA or grey."""
        if isinstance(image, str | Path):
            return self.segment_source(only_page(image, "segment_pages()"))
        scan = as_scan(image)
        page = self._best_pass(scan).page
        return with_text_layer(page, scan) if scan.words else page

    def segment_pages(self, path: str | Path) -> Iterator[Page]:
        """The Page of each page of a PDF, a TIFF or any other image file."""
        return map(self.segment_source, pages_of(path))

    def segment_source(self, source: Source) -> Page:
        area = self.config.preprocessing.area * (_MOST_AREA if self._rescales else _OVERSAMPLED)
        return self.segment(source.read(area, words=self.task.material == "slides"))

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

    def segment_stretched(self, scan: Scan, found: Page) -> Page | None:
        """What a faint page shows with its ink deepened, if that is more than was `found`.

        It may be the show-through on a blank page, which only reading it tells for sure.
        """
        deep = self._deep_pass(scan, found)
        return deep.page if deep else None

    def predict(self, image: Pixels, zoom: float = 1.0) -> dict[str, Array]:
        """Each output's C x H x W probabilities for RGB pixels, at `zoom` times the working area."""
        preprocessing = self.config.preprocessing
        scaled = preprocessing.model_copy(update={"area": round(preprocessing.area * zoom)})
        size = scaled.size_for(image.shape[1], image.shape[0])
        method = cv2.INTER_AREA if size[0] < image.shape[1] else cv2.INTER_LINEAR
        outputs = self._predictor(cv2.resize(image, size, interpolation=method)[None])
        return {name: batch[0] for name, batch in outputs.items()}

    def _best_pass(self, scan: Scan) -> _Pass:
        first = self._scaled_pass(scan)
        scores, least = [line.score for line in first.page.lines], self.decoding.min_seen
        unsure = np.quantile(scores, 0.1) < _UNSURE if scores else not least
        deep = self._deep_pass(scan, first.page) if self._rescales and unsure else None
        return deep if deep and len(scores) >= least * len(deep.page.lines) else first

    def _deep_pass(self, scan: Scan, found: Page) -> _Pass | None:
        if (pixels := stretch_contrast(scan.pixels)) is None:
            return None
        deep = self._scaled_pass(replace(scan, pixels=pixels))
        return deep if len(deep.page.lines) > _MORE_LINES * len(found.lines) else None

    def _scaled_pass(self, scan: Scan) -> _Pass:
        first = self._pass(scan)
        zoom = self._better_zoom(first.page, scan) if self._rescales else 1.0
        second = self._pass(scan, zoom) if max(zoom, 1 / zoom) >= _WORTHWHILE else first
        return second if second.page.lines else first

    def _pass(self, scan: Scan, zoom: float = 1.0) -> _Pass:
        maps = self.predict(scan.pixels, zoom)
        page = decode(maps, self.scheme, self.decoding, scan.size)
        return _Pass(replace(page, source=scan.source, number=scan.number), maps)

    def _better_zoom(self, page: Page, scan: Scan) -> float:
        """The working area, as a multiple of the usual one, at which most of the type has a good size."""
        area, (least, most) = self.config.preprocessing.area, self.config.preprocessing.x_height
        available = scan.pixels.shape[0] * scan.pixels.shape[1] / area
        if not (lines := page.lines):  # blank, or set too small to be seen
            return _UNSEEN_AREA if available >= _UNSEEN_AREA else 1.0
        lengths = [math.dist(line.baseline[0], line.baseline[-1]) + 1 for line in lines]
        sizes = np.array([line.x_height for line in lines]) * math.sqrt(area / (page.width * page.height))
        # Shrinking needs even the smaller type to be large, or a title page would lose its imprint.
        small, usual = np.quantile(sizes, [_SMALL_TYPE, 0.5], weights=lengths, method="inverted_cdf")
        if usual < least:
            zoom = least * most / max(usual, 1) ** 2
            return float(max(min(zoom, _MOST_AREA, _MOST_ENLARGED * available), 1))
        return float(max(least * most / small**2, _LEAST_AREA)) if small > most else 1.0


def _enlarged(maps: Array, factor: int, size: tuple[int, ...]) -> Array:
    """A coarse level covers the padding too, since its sides are rounded up."""
    return np.stack([cv2.resize(own, None, fx=factor, fy=factor)[: size[1], : size[0]] for own in maps])
