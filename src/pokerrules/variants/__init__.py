"""The built-in games and side bets. Each is made of public parts alone: copy one and change it."""

import lazy_loader

# Checking every game takes a while, so a program builds only the group that it uses.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
