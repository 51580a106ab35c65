"""Segmenters trained on docsynth pages.

segmenter = docsynth_models.Segmenter("slides")
page = segmenter.segment("slide.png")
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
