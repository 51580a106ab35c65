"""Labelled training pages that nobody has to annotate.

slides = docsynth.Generator("slides", seed=0)
sample = slides[42]
sample.image, sample.mask, sample.page.lines
"""

import lazy_loader

__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)  # see __init__.pyi
__all__ = [name for name in _names if name != "open"]  # `import *` must not hide the built-in
