"""Hand histories in the text of PokerStars and GGPoker: read them, replay them, and write them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
