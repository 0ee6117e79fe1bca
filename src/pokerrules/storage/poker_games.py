"""What is peculiar to the file of a poker game: its betting structure and its straddle.

A structure's settings stand beside its ``name``, as in ``max_raises = 4``. Those that TOML cannot
hold in that way are written as JSON text, under the one key ``settings``.
"""

from __future__ import annotations

import json
from typing import Any, get_type_hints

from pokerrules.errors import quoted
from pokerrules.play.codecs import Codec, MapOf, Nested, Structures, codec_of
from pokerrules.poker import BettingStructure, PokerGame
from pokerrules.poker.betting import BUILT_IN
from pokerrules.poker.game import check_stakes
from pokerrules.poker.wire import (
    STRADDLE,
    BettingWire,
    PokerGameWire,
    build_structure,
    name_of,
    setting_names,
    settings_of,
)
from pokerrules.storage.fields import Field, suggest
from pokerrules.storage.parts import GameFile, check_complete
from pokerrules.storage.syntax import parse_json

_RESERVED = ("name", "settings")


class PokerFile(GameFile):
    game = PokerGame
    wire = PokerGameWire

    def read_game(self, root: Field, base: Any) -> Any:
        game = super().read_game(root, base)
        with root.blamed():
            check_stakes(game)
        return game

    def read(self, codec: Codec, field: Field, base: Any) -> Any:
        if codec is STRADDLE:
            is_text = isinstance(field.value, str)
            return (
                field.choice(["button"], "true, false or a straddler") if is_text else field.flag()
            )
        return (
            self._read_betting(field, base)
            if _is_betting(codec)
            else super().read(codec, field, base)
        )

    def write(self, codec: Codec, value: Any) -> Any:
        if codec is STRADDLE:
            return value
        if isinstance(codec, MapOf):  # a rake's caps, whose keys are numbers
            return {str(players): cap for players, cap in value}
        return _write_betting(value) if _is_betting(codec) else super().write(codec, value)

    def _read_betting(self, field: Field, base: BettingStructure | None) -> BettingStructure:
        given = {"name": field} if isinstance(field.value, str) else field.table()
        if "name" in given:
            kind = _find_structure(given["name"], self.structures)
        elif base is not None:
            kind = type(base)
        else:
            raise field.fault("the key 'name' is missing")
        known = setting_names(kind)
        if "settings" in given:
            field.table(_RESERVED)
            fields = _embedded(given["settings"]).table(known, "setting")
        else:
            flat = {key: child.value for key, child in given.items() if key != "name"}
            fields = Field(flat, field.path).table(known, f"setting of {name_of(kind)}")
        settings = settings_of(base) if base and type(base) is kind else {}
        for key, child in fields.items():
            if kind in BUILT_IN:
                settings[key] = self.read(codec_of(get_type_hints(kind)[key]), child, None)
            else:
                # A flat key spells None as "none". Under "settings", that word is ordinary text.
                settings[key] = (
                    None if "settings" not in given and child.is_none() else child.plain()
                )
        check_complete(field, kind, settings)
        with field.blamed():
            return build_structure(name_of(kind), settings, self.structures)


def _is_betting(codec: Codec) -> bool:
    return isinstance(codec, Nested) and codec.wire is BettingWire


def _find_structure(field: Field, structures: Structures) -> type[BettingStructure]:
    kinds = {name_of(kind): kind for kind in (*BUILT_IN, *structures)}
    name = field.text()
    kind = kinds.get(name) or kinds.get("-".join(name.lower().replace("_", " ").split()))
    if kind is None:
        raise field.fault(
            f"{quoted(name)} is not a built-in betting structure, nor one passed in parts=; "
            f"{suggest(name, kinds)}"
        )
    return kind


def _embedded(field: Field) -> Field:
    """The value of ``settings``, which is a table or the JSON text of one."""
    with field.blamed():
        return Field(parse_json(field.value), field.path) if isinstance(field.value, str) else field


def _write_betting(betting: BettingStructure) -> dict[str, object]:
    name, settings = name_of(type(betting)), settings_of(betting)
    if all(
        key not in _RESERVED and (value is None or _is_simple(value))
        for key, value in settings.items()
    ):
        return {"name": name, **{key: _or_none(value) for key, value in settings.items()}}
    return {"name": name, "settings": json.dumps(settings)}


def _is_simple(value: object) -> bool:
    if isinstance(value, str):
        return value.isprintable() and not Field(value).is_none()
    return (
        all(map(_is_simple, value)) if isinstance(value, list) else isinstance(value, int | float)
    )


def _or_none(value: object) -> object:
    return "none" if value is None else value
