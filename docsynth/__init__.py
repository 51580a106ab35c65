"""Labelled training pages that nobody has to annotate.

slides = docsynth.Generator("slides", seed=0)
sample = slides[42]
sample.image, sample.mask, sample.page.lines
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docsynth.dataset.reading import Dataset as Dataset
    from docsynth.dataset.reading import open as open
    from docsynth.dataset.writing import generate as generate
    from docsynth.errors import DocsynthError as DocsynthError
    from docsynth.generator import Generator as Generator
    from docsynth.masks import Scheme as Scheme
    from docsynth.masks import draw_mask as draw_mask
    from docsynth.page import Line as Line
    from docsynth.page import Page as Page
    from docsynth.page import Region as Region
    from docsynth.page import Word as Word
    from docsynth.profile import Decision as Decision
    from docsynth.sample import Sample as Sample

# Names load on first use, so that `docsynth --help` does not wait for OpenCV.
_HOMES = {
    "Dataset": "dataset.reading",
    "Decision": "profile",
    "DocsynthError": "errors",
    "Generator": "generator",
    "Line": "page",
    "Page": "page",
    "Region": "page",
    "Sample": "sample",
    "Scheme": "masks",
    "Word": "page",
    "draw_mask": "masks",
    "generate": "dataset.writing",
    "open": "dataset.reading",
}
__all__ = [name for name in _HOMES if name != "open"]  # `import *` must not hide the built-in


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'docsynth' has no attribute {name!r}")
    return getattr(import_module(f"docsynth.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
