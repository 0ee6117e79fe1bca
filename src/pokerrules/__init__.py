"""Poker rules from composable parts, over a C evaluator."""

import lazy_loader

__version__ = "2.0.0"

# Each name in __init__.pyi loads its module on first use, here and in every public package. That
# keeps the import quick. It also lets threads import at the same time: Python locks a module before
# its package, so a package that imported its own modules could deadlock with a thread that starts
# from one of those modules.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
