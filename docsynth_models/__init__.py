"""Segmenters trained on docsynth pages.

segmenter = docsynth_models.Segmenter("slides")
page = segmenter.segment("slide.png")
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docsynth_models.segmenter import Segmenter as Segmenter

__all__ = ["Segmenter"]


def __getattr__(name: str) -> Any:
    """Loads the segmenter on first use, so that `--help` does not wait for OpenCV."""
    if name != "Segmenter":
        raise AttributeError(f"module 'docsynth_models' has no attribute {name!r}")
    from docsynth_models.segmenter import Segmenter

    return Segmenter
