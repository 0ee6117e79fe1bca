"""Hand histories in the text of PokerStars and GGPoker: read them, replay them, and write them."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.sites.reading import load as load, loads as loads
    from pokerrules.sites.writing import dumps as dumps
else:
    __all__, __getattr__, __dir__ = _exports(
        __name__, {"reading": "load loads", "writing": "dumps"}
    )
