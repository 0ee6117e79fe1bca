"""Thousands of poker hands in play at once, as arrays."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.batch.hand_batch import HandBatch as HandBatch
else:
    __all__, __getattr__, __dir__ = _exports(__name__, {"hand_batch": "HandBatch"})
