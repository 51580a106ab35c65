"""Labelled training pages that nobody has to annotate.

slides = docsynth.Generator("slides", seed=0)
sample = slides[42]
sample.image, sample.mask, sample.page.lines
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docsynth.assets import Assets as Assets
    from docsynth.assets.faces import Face as Face
    from docsynth.assets.fonts import Family as Family
    from docsynth.colour import Colour as Colour
    from docsynth.colour import hsl as hsl
    from docsynth.colour import mix as mix
    from docsynth.colour import readable_on as readable_on
    from docsynth.dataset.reading import Dataset as Dataset
    from docsynth.dataset.reading import open as open
    from docsynth.dataset.verifying import repair as repair
    from docsynth.dataset.verifying import verify as verify
    from docsynth.dataset.writing import generate as generate
    from docsynth.effects.base import Canvas as Canvas
    from docsynth.effects.base import Effect as Effect
    from docsynth.effects.base import Warp as Warp
    from docsynth.errors import DocsynthError as DocsynthError
    from docsynth.export.huggingface import huggingface_features as huggingface_features
    from docsynth.export.writing import export_pages as export_pages
    from docsynth.generator import Excerpt as Excerpt
    from docsynth.generator import Generator as Generator
    from docsynth.generator import collate as collate
    from docsynth.geometry import Box as Box
    from docsynth.kinds.base import Kind as Kind
    from docsynth.layout.elements import Block as Block
    from docsynth.layout.elements import Gradient as Gradient
    from docsynth.layout.elements import Layout as Layout
    from docsynth.layout.elements import Picture as Picture
    from docsynth.layout.elements import Shape as Shape
    from docsynth.layout.elements import Style as Style
    from docsynth.layout.elements import TextLine as TextLine
    from docsynth.layout.outlines import ellipse as ellipse
    from docsynth.layout.outlines import rounded as rounded
    from docsynth.layout.typesetting import Align as Align
    from docsynth.layout.typesetting import Galley as Galley
    from docsynth.layout.typesetting import Paragraph as Paragraph
    from docsynth.layout.typesetting import set_paragraph as set_paragraph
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
    "Align": "layout.typesetting",
    "Assets": "assets",
    "Block": "layout.elements",
    "Box": "geometry",
    "Canvas": "effects.base",
    "Colour": "colour",
    "Dataset": "dataset.reading",
    "Decision": "profile",
    "DocsynthError": "errors",
    "Effect": "effects.base",
    "Excerpt": "generator",
    "Face": "assets.faces",
    "Family": "assets.fonts",
    "Galley": "layout.typesetting",
    "Generator": "generator",
    "Gradient": "layout.elements",
    "Kind": "kinds.base",
    "Layout": "layout.elements",
    "Line": "page",
    "Page": "page",
    "Paragraph": "layout.typesetting",
    "Picture": "layout.elements",
    "Region": "page",
    "Sample": "sample",
    "Scheme": "masks",
    "Shape": "layout.elements",
    "Style": "layout.elements",
    "TextLine": "layout.elements",
    "Warp": "effects.base",
    "Word": "page",
    "collate": "generator",
    "draw_mask": "masks",
    "ellipse": "layout.outlines",
    "export_pages": "export.writing",
    "generate": "dataset.writing",
    "hsl": "colour",
    "huggingface_features": "export.huggingface",
    "mix": "colour",
    "open": "dataset.reading",
    "readable_on": "colour",
    "repair": "dataset.verifying",
    "rounded": "layout.outlines",
    "set_paragraph": "layout.typesetting",
    "verify": "dataset.verifying",
}
__all__ = [name for name in _HOMES if name != "open"]  # `import *` must not hide the built-in


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'docsynth' has no attribute {name!r}")
    return getattr(import_module(f"docsynth.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
