"""From plain data to the text of a game file.

General TOML writers put each list item on a line of its own and turn short tables inline, which
makes a game hard to edit.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from pokerrules.files.fields import BARE_KEY


def json_text(data: Mapping[str, object]) -> str:
    return _value(data, indent=2) + "\n"


def toml_text(data: Mapping[str, object]) -> str:
    return "\n\n".join(_sections(data, (), "")) + "\n"


def _sections(table: Mapping[str, Any], path: tuple[str, ...], header: str) -> Iterator[str]:
    nested = {key: value for key, value in table.items() if _has_section(value)}
    lines = [f"{_key(key)} = {_value(table[key])}" for key in table if key not in nested]
    if lines:
        yield "\n".join([header, *lines] if header else lines)
    for key, value in nested.items():
        inner = (*path, _key(key))
        if isinstance(value, dict):
            yield from _sections(value, inner, f"[{'.'.join(inner)}]")
        else:
            for entry in value:
                yield from _sections(entry, inner, f"[[{'.'.join(inner)}]]")


def _has_section(value: object) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


def _key(key: str) -> str:
    return key if BARE_KEY.fullmatch(key) else _value(key)


def _value(value: object, indent: int | None = None) -> str:
    """Printable text, numbers, booleans and lists of them are written alike in JSON and TOML."""
    text = json.dumps(value, indent=indent, ensure_ascii=False, default=_exact)
    return text.replace("\N{NO-BREAK SPACE}", r"\u00a0")  # a bare one is read as a plain space


def _exact(number: Decimal) -> int | str:
    """A fraction goes in quotes, so that no other program rounds it through a float."""
    return int(number) if number.as_tuple().exponent == 0 else f"{number:f}"
