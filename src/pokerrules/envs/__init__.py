"""PettingZoo environments for every game. They need the ``pettingzoo`` extra."""

import typing as _typing

from pokerrules.core.exports import exports as _exports

if _typing.TYPE_CHECKING:
    from pokerrules.envs.environment import Environment as Environment, aec_env as aec_env
else:
    __all__, __getattr__, __dir__ = _exports(__name__, {"environment": "Environment aec_env"})
