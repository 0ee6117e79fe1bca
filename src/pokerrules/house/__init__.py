"""Games against the house: the parts that define one, and the round that plays it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
