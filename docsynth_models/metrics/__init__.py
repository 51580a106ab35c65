"""Scores of predicted Pages against true ones. The scheme decides which measures apply."""

from docsynth_models.metrics.scores import Scores

__all__ = ["Scores"]
