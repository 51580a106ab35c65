"""Segmenters trained on docsynth pages.

segmenter = docsynth_models.Segmenter("slides")
page = segmenter.segment("slide.png")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docsynth_models.batch import segment_files as segment_files
    from docsynth_models.deck import read_deck as read_deck
    from docsynth_models.evaluation import evaluate as evaluate
    from docsynth_models.segmenter import Segmenter as Segmenter
    from docsynth_models.train import train_model as train_model

# Names load on first use, so that `--help` does not wait for OpenCV.
_HOMES = {
    "Segmenter": "segmenter",
    "read_deck": "deck",
    "segment_files": "batch",
    "evaluate": "evaluation",
    "train_model": "train",
}
__all__ = [*_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'docsynth_models' has no attribute {name!r}")
    return getattr(import_module(f"docsynth_models.{_HOMES[name]}"), name)
