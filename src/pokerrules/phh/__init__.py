"""Hand histories in the PHH format: read them, replay them through the engine, and write them."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.phh.records import (
        Record as Record,
        Verdict as Verdict,
        load as load,
        loads as loads,
    )
    from pokerrules.phh.writing import dump as dump, dumps as dumps
else:
    __all__, __getattr__, __dir__ = _exports(
        __name__,
        {
            "records": "Record Verdict load loads",
            "writing": "dump dumps",
        },
    )
