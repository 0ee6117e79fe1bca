"""Cash tables, house tables and tournaments. Each deals many hands and survives a restart."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
