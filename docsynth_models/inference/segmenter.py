"""A trained model, ready to turn images into Pages."""

import logging
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image

from docsynth.formats.common.straightening import Straightening
from docsynth.formats.shapes import on_page, resized
from docsynth.geometry import Array, Pixels
from docsynth.io.documents import only_page, pages_of
from docsynth.io.pages import PageRef, Scan
from docsynth.page import Page
from docsynth_models.config import ModelConfig, model_folder
from docsynth_models.decode import Targets, decode
from docsynth_models.decode.layers import Layers
from docsynth_models.decode.slides import find_slides, hold_the_text
from docsynth_models.decode.targets import as_bytes
from docsynth_models.decode.writing import text_by_turn
from docsynth_models.inference import runtime
from docsynth_models.inference.banding import MOST_AREAS, predict_in_bands
from docsynth_models.inference.contrast import stretch_contrast
from docsynth_models.inference.mounting import CUTTING_SIDE, predict_mounted
from docsynth_models.inference.pose import Pose, may_be_negative, skew_of
from docsynth_models.inference.rescaling import LARGEST_ZOOM, better_zoom, first_zoom
from docsynth_models.order import Orderer, order_page
from docsynth_models.text.pdf_text import with_text_layer

_OVERSAMPLED = 4  # a page is read at this many working areas, so that it is reduced smoothly
_UNSURE = 0.9  # a page may be faint if its weakest lines score less
_WEAKEST = 0.1  # the fraction of its lines that those are
_MORE_LINES = 1.1  # stretched contrast must show this many times the lines
_MAYBE_TURNED = 0.35  # a page is also tried the other way up if this fraction of its text seems turned
_TURN_MARGIN = 0.2  # and is turned if this much more of its text is then upright, since most pages are right
_NEGATIVE_MARGIN = 0.5  # short sides of text that a negative must show more; a dark cover has some scraps
_TOLERATED_SKEW = 4  # degrees
_log = logging.getLogger(__name__)


class Pass(NamedTuple):
    """One run of the network, and what was decoded from it."""

    page: Page
    """In the coordinates of the upright page."""
    maps: dict[str, Array]
    pose: Pose


class Segmenter:
    """Finds the lines and regions of pages: it scales, predicts, decodes, adds a PDF's text, and orders.

    Several threads can share one. Each run of the network is logged at level DEBUG.

    Args:
        model: A bundled model's name, or a training run's folder. With `predictor`, it may be a ModelConfig.
        device: `cpu`, `cuda`, `cuda:N` or `mps`. By default it is a CUDA GPU if one works.
        decoding: Overrides some of the model's decoding settings.
        threads: How many cores the network may use; 0 means all.
        predictor: Takes the place of the model's weights.
        orderer: Takes the place of the usual reading order.

    Example:
        page = Segmenter("historical").segment("scan.jpg")
    """

    def __init__(
        self,
        model: str | Path | ModelConfig,
        device: str | None = None,
        *,
        decoding: Mapping[str, Any] | None = None,
        threads: int = 0,
        predictor: runtime.Predictor | None = None,
        orderer: Orderer | None = None,
    ) -> None:
        self.config = model if isinstance(model, ModelConfig) else ModelConfig.read(model_folder(model))
        self.scheme = self.config.scheme
        self.task = self.config.task
        self.decoding = self.config.decoding.changed(decoding or {})
        self._adapts = self.task.lines == "baselines"
        self._targets = Targets.of(self.scheme)
        self._order = orderer or partial(order_page, direction=self.task.direction)
        if predictor is None:
            if isinstance(model, ModelConfig):
                raise TypeError("a ModelConfig has no weights; give a predictor too")
            predictor = runtime.load(model_folder(model), self.config, device, threads)
        self._predictor = predictor

    def segment(self, image: str | Path | Pixels | Image.Image | Scan | PageRef) -> Page:
        """Segments an image file of one page, a Pillow image, or uint8 pixels in RGB, RGBA or grey."""
        scan = self._scan(image)
        found = self.best_pass(scan.squared())
        if scan.words and found.pose.degrees == 0:
            found = found._replace(page=with_text_layer(found.page, scan))
        return self._finished(found, scan)

    def segment_pages(self, path: str | Path) -> Iterator[Page]:
        """Segments each page of a PDF, a TIFF or any other image file, as it is asked for."""
        return map(self.segment, pages_of(path))

    def segment_levels(self, image: Pixels | PageRef) -> list[Page]:
        """What each prediction level finds, from the finest on. Most networks have one."""
        scan = self._scan(image)
        found = self.best_pass(scan.squared())
        page, maps, _ = found
        pages = [page]
        names = [layer.name for layer in self.scheme.layers]
        size = maps[names[0]].shape[:0:-1]
        for level in range(2, self.config.levels + 1):
            coarse = {name: _enlarged(maps[f"{name}.level{level}"], 2 ** (level - 1), size) for name in names}
            pages.append(decode(coarse, self.scheme, self.decoding, (page.width, page.height)))
        return [self._finished(found._replace(page=page), scan) for page in pages]

    def segment_stretched(self, scan: Scan, found: Page) -> Page | None:
        """What a faint page shows with its contrast stretched, if that is more than was `found`.

        It may be the show-through on a blank page, which only reading it tells for sure. Only a model of
        baselines looks again.
        """
        stretched = self._stretched_pass(scan.squared(), found) if self._adapts else None
        return self._finished(stretched, scan) if stretched else None

    def predict(self, image: Pixels, zoom: float = 1.0) -> dict[str, Array]:
        """Each output's C x H x W probabilities for RGB pixels, at `zoom` times the working area."""
        return self._predict(image, Pose(zoom=zoom))

    def best_pass(self, scan: Scan) -> Pass:
        """What is found in the view of a scan that the model reads best, not yet in reading order."""
        if not self._adapts:
            return self._slide_by_slide(scan)
        plain = self._adapted_pass(scan)
        scores = [line.score for line in plain.page.lines]
        least_seen = self.decoding.min_seen
        unsure = np.quantile(scores, _WEAKEST) < _UNSURE if scores else least_seen == 0
        if not unsure:
            return plain
        stretched = self._stretched_pass(scan, plain.page)
        if stretched is None or len(scores) < least_seen * len(stretched.page.lines):
            return plain
        _log.debug("%s: the pass with stretched contrast is kept", scan.source)
        return stretched

    def _scan(self, image: str | Path | Pixels | Image.Image | Scan | PageRef) -> Scan:
        if isinstance(image, str | Path):
            image = only_page(image, "segment_pages()")
        if not isinstance(image, PageRef):
            return Scan.of(image)
        area = self.config.preprocessing.area * (LARGEST_ZOOM if self._adapts else _OVERSAMPLED)
        return image.scan(area, words=self.task.material == "slides")

    def _finished(self, found: Pass, scan: Scan) -> Page:
        """Orders a page while it is upright, and moves it into the scan's own coordinates."""
        page = found.pose.in_scan(self._order(found.page).with_ids(), scan.squared().size)
        return resized(page, *scan.size)

    def _slide_by_slide(self, scan: Scan) -> Pass:
        """Finds the slides in an image, and sees each again, straightened. A plain slide takes one run."""
        maps = self._predict(scan.pixels, Pose())
        slides = find_slides(Layers.of(maps, self.scheme), self._targets.surroundings, scan.size)
        plain = self._decoded(scan, Pose(), maps)
        if not (slides and hold_the_text(slides, plain.page.lines)):
            return plain
        page = Page(*scan.size, source=scan.source, number=scan.number)
        for slide in slides:
            straightening = Straightening(slide.polygon)
            pixels = straightening.pixels(scan.pixels, len(scan.pixels) / page.height)
            seen = self._pass(replace(scan, pixels=pixels, size=straightening.size), Pose()).page
            page.regions.append(replace(slide, polygon=on_page(slide.polygon, page)))
            page.regions += straightening.in_image(seen, scan.size).regions
        return Pass(page, maps, Pose())

    def _stretched_pass(self, scan: Scan, found: Page) -> Pass | None:
        pixels = stretch_contrast(scan.pixels)
        if pixels is None:
            return None
        _log.debug("%s: faint, so its contrast is stretched", scan.source)
        stretched = self._adapted_pass(replace(scan, pixels=pixels))
        return stretched if len(stretched.page.lines) > _MORE_LINES * len(found.lines) else None

    def _adapted_pass(self, scan: Scan) -> Pass:
        """Finds the page's polarity, quarter turn, skew and scale. An ordinary page takes one run."""
        plain = Pose(zoom=first_zoom(scan, self.config.preprocessing))
        first = self._upright_pass(scan, plain)
        if may_be_negative(scan.pixels):
            inverted = self._upright_pass(scan, replace(plain, negative=True))
            if _sure_text(inverted) > _sure_text(first) + _NEGATIVE_MARGIN * min(scan.size):
                first = inverted
        pose = first.pose
        if abs(skew := skew_of(first.page)) > _TOLERATED_SKEW:
            pose = pose.turned(-skew)
        if zoom := better_zoom(first.page, scan, self.config.preprocessing):
            pose = replace(pose, zoom=zoom)
        if pose == first.pose:
            return first
        # The network needs the memory that these maps take.
        first = first._replace(maps={name: as_bytes(maps) for name, maps in first.maps.items()})
        second = self._upright_pass(scan, pose)  # type that was too small may have seemed turned
        return second if second.page.lines else first

    def _upright_pass(self, scan: Scan, pose: Pose) -> Pass:
        """Follows the turns that the model asks for, and keeps the view with the most upright text."""
        views = {}
        while pose not in views:
            maps = self._predict(scan.pixels, pose, in_bands=pose.zoom > MOST_AREAS)
            by_turn = text_by_turn(maps, self._targets.writing)
            views[pose] = by_turn.pop(0) - (_TURN_MARGIN if pose.degrees else 0), maps
            if sum(by_turn.values()) > _MAYBE_TURNED:
                pose = pose.turned(max(by_turn, key=by_turn.__getitem__))
        given = next(iter(views))
        best = max(views, key=lambda pose: views[pose][0])
        found = self._decoded(scan, best, views[best][1])
        is_blank = not found.page.lines  # and so has no way up
        return self._decoded(scan, given, views[given][1]) if is_blank and best != given else found

    def _pass(self, scan: Scan, pose: Pose) -> Pass:
        return self._decoded(scan, pose, self._predict(scan.pixels, pose))

    def _predict(self, image: Pixels, pose: Pose, in_bands: bool = False) -> dict[str, Array]:
        preprocessing = self.config.preprocessing
        scaled = preprocessing.model_copy(update={"area": round(preprocessing.area * pose.zoom)})
        size = scaled.size_for(image.shape[1], image.shape[0])
        method = cv2.INTER_AREA if size[0] < image.shape[1] else cv2.INTER_LINEAR
        view = pose.view(cv2.resize(image, size, interpolation=method))
        if self._targets.writing and min(size) < CUTTING_SIDE:
            return predict_mounted(self._predictor, view)
        if in_bands:
            return predict_in_bands(self._predictor, view, preprocessing.area)
        return {name: batch[0] for name, batch in self._predictor(view[None]).items()}

    def _decoded(self, scan: Scan, pose: Pose, maps: dict[str, Array]) -> Pass:
        page = decode(maps, self.scheme, self.decoding, pose.upright_size(scan.size))
        _log.debug("%s: %d lines in %s", scan.source, len(page.lines), pose)
        return Pass(replace(page, source=scan.source, number=scan.number), maps, pose)


def _sure_text(found: Pass) -> float:
    """The length of a pass's lines, of which the doubtful ones count for little."""
    lines = found.page.lines
    return sum(math.dist(line.baseline[0], line.baseline[-1]) * line.score**8 for line in lines)


def _enlarged(maps: Array, factor: int, size: tuple[int, ...]) -> Array:
    """A coarse level at full size. It covers the padding too, since its sides are rounded up."""
    width, height = size
    return np.stack([cv2.resize(channel, None, fx=factor, fy=factor)[:height, :width] for channel in maps])
