"""How the pages of a batch are found: plain data, from which any worker can start its own model."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from docsynth.files import sha256
from docsynth.inputs.finding import Videos, find_pages
from docsynth.io.ledger import Method
from docsynth.io.omissions import Omissions
from docsynth.io.output import SEGMENTATION, OutputFolder
from docsynth.io.pages import PageRef
from docsynth.page import Page
from docsynth.parallel import count_cores
from docsynth_models.config import CONFIG, GRAPH, WEIGHTS, ModelConfig, bundled_models, model_folder
from docsynth_models.inference.segmenter import Segmenter
from docsynth_models.video.pages import VideoPage


class Cores(NamedTuple):
    """How the cores are shared between pages that run side by side and the work within a page."""

    total: int
    pages: int

    @staticmethod
    def shared(workers: int | None, pages: int) -> "Cores":
        total = count_cores(workers)
        return Cores(total, max(1, min(total, pages)))

    @property
    def for_network(self) -> int:
        """It has one pool for all pages, which counts one caller among its threads."""
        return self.total - self.pages + 1

    @property
    def for_page(self) -> int:
        return self.total // self.pages


@dataclass(frozen=True)
class Finder:
    """Finds pages by segmenting them."""

    product: ClassVar[str] = SEGMENTATION
    model: str | Path
    device: str | None = None
    decoding: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.model not in bundled_models():  # those lie wherever a worker has docsynth
            object.__setattr__(self, "model", model_folder(self.model).absolute())

    def config(self) -> ModelConfig:
        return ModelConfig.read(model_folder(self.model))

    def method(self) -> Method:
        """Hashes all that shapes a Page. It refuses a wrong model or setting."""
        return Method(self.product, digest(self._ingredients()))

    def pages(
        self,
        inputs: list[str | Path],
        omissions: Omissions,
        split: str | None,
        out: OutputFolder,
        videos: Videos | None,
    ) -> Iterator[PageRef]:
        """The pages of the inputs, each once."""
        return find_pages(inputs, omissions, split, out, videos=videos)

    def method_for(self, page: PageRef, method: Method) -> Method:
        """The method, with whatever else shapes this one page."""
        if not isinstance(page, VideoPage):
            return method
        return method._replace(digest=digest(method.digest, page.lines.time, page.shown.moment))

    def start(self, cores: Cores) -> Callable[[PageRef], Page]:
        """Loads the model. Several threads can call the result."""
        segmenter = self.segmenter(cores)
        return lambda page: page.lines if isinstance(page, VideoPage) else segmenter.segment(page)

    def segmenter(self, cores: Cores) -> Segmenter:
        return Segmenter(self.model, self.device, decoding=self.decoding, threads=cores.for_network)

    def _ingredients(self) -> list[object]:
        self.config().decoding.changed(self.decoding)
        files = (model_folder(self.model) / name for name in (CONFIG, GRAPH, WEIGHTS))
        return [[sha256(file) for file in files if file.is_file()], sorted(self.decoding.items())]


def digest(*parts: object) -> str:
    """A short hash of plain values."""
    return hashlib.blake2b(ascii(parts).encode(), digest_size=12).hexdigest()
