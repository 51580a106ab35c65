"""A page as a preview shows it, be it generated or real."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from docsynth.comparing.differences import Difference
from docsynth.geometry import Pixels
from docsynth.inputs.samples import DatasetPage
from docsynth.io.listing import as_text
from docsynth.io.pages import LabelledRef
from docsynth.masks import Layer, Scheme, draw_mask
from docsynth.page import Page
from docsynth.sample import Sample

_INK = Layer(name="ink", classes=("background", "ink"), paint=())


@dataclass(frozen=True)
class ShownPage:
    """An image with its labels, and perhaps with a model's attempt at them."""

    key: str
    number: int
    """Its place among all pages of its folder, from 1."""
    page: Page
    scheme: Scheme
    pixels: Pixels
    original: Sample | Path | None
    """What holds the image's own file, unless that is missing."""
    prediction: Page | None = None
    differences: Sequence[Difference] = ()

    @staticmethod
    def of_sample(sample: Sample, number: int) -> "ShownPage":
        return ShownPage(sample.key, number, sample.page, sample.scheme, sample.image, sample)

    @staticmethod
    def read(page: LabelledRef, number: int, scheme: Scheme) -> "ShownPage":
        """A page whose image is missing is white."""
        if isinstance(page, DatasetPage):
            return ShownPage.of_sample(page.sample, number)
        return ShownPage(as_text(page.name), number, page.page, scheme, page.image_or_blank, page.image_path)

    def masks(self) -> Iterator[tuple[Layer, Pixels]]:
        """Each layer with its class ids: as a sample stores them, or else as training would draw them."""
        sample = self.original if isinstance(self.original, Sample) else None
        for layer in self.scheme.layers:
            yield layer, sample.layer(layer.name) if sample else draw_mask(self.page, self.scheme, layer.name)
        if sample and sample.has_ink:
            yield _INK, sample.ink


def shown_samples(samples: Iterable[Sample], start: int = 1) -> Iterator[ShownPage]:
    """Numbers the samples from `start`."""
    return (ShownPage.of_sample(sample, number) for number, sample in enumerate(samples, start))
