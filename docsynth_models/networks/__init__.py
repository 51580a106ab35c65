"""The networks, in torch. A new one is a module here and an entry in `catalogue.py`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
