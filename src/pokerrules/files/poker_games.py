"""A poker game, to and from the plain data of a game file."""

from __future__ import annotations

import dataclasses
import json
from functools import partial

from pokerrules.core.errors import quoted
from pokerrules.files.fields import (
    Field,
    Reader,
    assemble,
    check_complete,
    optional,
    read_values,
    suggest,
)
from pokerrules.files.syntax import parse_json
from pokerrules.poker import BettingStructure, Blinds, PokerGame, Rake
from pokerrules.poker.structures import (
    BUILT_IN,
    Parts,
    build_structure,
    name_of,
    setting_names,
    settings_of,
)

KEYS = ("name", "deck", "max_players", "muck_beaten", "blinds", "betting", "rake")

_BLINDS: dict[str, Reader] = {
    **dict.fromkeys(("small", "big", "ante", "big_blind_ante"), Field.whole),
    "straddle": Field.flag,
}
_RAKE: dict[str, Reader] = {"percent": Field.number, "cap": optional(Field.whole)}
_LIMITS: dict[str, Reader] = {
    **dict.fromkeys(("small", "big", "minimum", "maximum"), Field.whole),
    "max_raises": optional(Field.whole),
    "uncapped_heads_up": Field.flag,
}
_RESERVED = ("name", "settings")


def read_poker_game(root: Field, base: PokerGame | None, parts: Parts) -> PokerGame:
    blinds, rake, betting = (base.blinds, base.rake, base.betting) if base else (None, None, None)
    readers: dict[str, Reader] = {
        "name": Field.name,
        "deck": Field.deck,
        "max_players": Field.whole,
        "muck_beaten": Field.flag,
        "blinds": lambda field: assemble(field, Blinds, blinds, read_values(field, _BLINDS)),
        "betting": partial(_read_betting, base=betting, parts=parts),
        "rake": optional(lambda field: assemble(field, Rake, rake, read_values(field, _RAKE))),
    }
    return assemble(root, PokerGame, base, read_values(root, readers))


def _read_betting(field: Field, base: BettingStructure | None, parts: Parts) -> BettingStructure:
    given = {"name": field} if isinstance(field.value, str) else field.table()
    if "name" in given:
        kind = _find_structure(given["name"], parts)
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
    # Under "settings", a structure of the user's own gets the text "none" as it stands.
    read_own = _plain if "settings" in given else optional(_plain)
    for key, child in fields.items():
        settings[key] = _LIMITS[key](child) if kind in BUILT_IN else read_own(child)
    check_complete(field, kind, settings)
    with field.blamed():
        return build_structure(name_of(kind), settings, parts)


def _find_structure(field: Field, parts: Parts) -> type[BettingStructure]:
    kinds = {name_of(kind): kind for kind in (*BUILT_IN, *parts)}
    name = field.text()
    kind = kinds.get(name) or kinds.get("-".join(name.lower().replace("_", " ").split()))
    if kind is None:
        raise field.fault(
            f"{quoted(name)} is not a built-in betting structure, nor one passed in parts=; "
            f"{suggest(name, kinds)}"
        )
    return kind


def _embedded(field: Field) -> Field:
    """Settings that TOML cannot hold, such as a list with a null in it, are JSON text."""
    with field.blamed():
        return Field(parse_json(field.value), field.path) if isinstance(field.value, str) else field


def _plain(field: Field) -> object:
    if isinstance(field.value, dict):
        return {key: _plain(child) for key, child in field.table().items()}
    return list(map(_plain, field.entries())) if isinstance(field.value, list) else field.value


def write_poker_game(game: PokerGame) -> dict[str, object]:
    rake: object = "none"
    if game.rake is not None:
        rake = {"percent": game.rake.percent, "cap": _or_none(game.rake.cap)}
    return {
        "name": game.name,
        "deck": game.deck.ranks,
        "max_players": game.max_players,
        "muck_beaten": game.muck_beaten,
        "rake": rake,
        "blinds": dataclasses.asdict(game.blinds),
        "betting": _write_betting(game.betting),
    }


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
