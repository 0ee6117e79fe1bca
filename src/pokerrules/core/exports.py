"""A package's public names, each of which loads its module on first use.

This keeps ``import pokerrules`` quick. It also lets threads import at the same time. Python locks
a module before its package, so a package that imported its own modules could deadlock with a
thread that starts from one of those modules.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

C = TypeVar("C", bound=type)

_PACKAGES: dict[str, str] = {}  # the package that exports each name, by the name's private path


def exports(
    package: str, homes: Mapping[str, str]
) -> tuple[list[str], Callable[[str], object], Callable[[], list[str]]]:
    """The ``__all__``, ``__getattr__`` and ``__dir__`` of a package.

    :param homes: the public names in each of its modules, with spaces between. The names under
        ``""`` are themselves modules.
    """
    home_of = {name: home for home, names in homes.items() for name in names.split()}
    _PACKAGES.update({f"{package}.{home}.{name}": package for name, home in home_of.items()})
    namespace = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{home_of[name] or name}")
        value = namespace[name] = getattr(module, name) if home_of[name] else module
        return value

    def names() -> list[str]:
        return [*home_of, *(name for name in namespace if name.startswith("__"))]

    return sorted(home_of), load, names


def exported(kind: C) -> C:
    """Makes tracebacks and pickles call a class by its public name, such as ``pokerrules.Card``."""
    # Tools look up the names in a class's annotations in its module, which is about to change.
    names, annotations = vars(sys.modules[kind.__module__]), kind.__annotations__
    for field, annotation in annotations.items():
        if isinstance(annotation, str):
            with suppress(NameError):  # a name that is imported only for type checkers
                annotations[field] = eval(annotation, names)
    kind.__module__ = _PACKAGES[f"{kind.__module__}.{kind.__name__}"]
    return kind
