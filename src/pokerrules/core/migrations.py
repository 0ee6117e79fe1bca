"""Brings what an earlier release stored up to the current format version.

Only this module knows that there were earlier versions. Each function changes plain JSON data in
place, and a stored game keeps its meaning: where a default has changed, the old value is written
out. Version 2 only added to version 1, so one step serves both.

A damaged document passes through as it is, since the code that reads it next can name the fault.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Final, TypeAlias

from pokerrules.core.errors import PokerError
from pokerrules.core.money import positive, to_money, to_units

Json: TypeAlias = dict[str, Any]

VERSION: Final = 3
EARLIER_VERSIONS = (1, 2)

_WAGER_KEYS = ("wagers", "play", "side_bets")
_THREE_OR_FOUR = re.compile(r"(three|four)[ _-](?!aces)[a-z0-9']+s", re.IGNORECASE)


def upgrade(document: Json) -> None:
    """Makes a ``to_json()`` document current, along with the documents inside it."""
    kind = document.get("kind")
    if document.get("version") in EARLIER_VERSIONS and isinstance(kind, str) and kind in _STEPS:
        _STEPS[kind](document)
        document["version"] = VERSION


def is_earlier_game_file(document: Json) -> bool:
    """Whether an earlier ``save_game`` wrote this, as TOML or in the same layout as JSON.

    A file with a ``base``, or with no ``version``, was written by hand.
    """
    return document.get("version") in EARLIER_VERSIONS and "base" not in document


def upgrade_game_file(file: Json) -> None:
    """Makes a saved game file current. It has the layout of TOML, and not that of ``to_json()``."""
    if file.get("kind") == "house-game":
        _house_game_file(file)
    file["version"] = VERSION


def _house_game_file(file: Json) -> None:
    # The keys of [paytables] itself are the names of wagers, and one may be "four queens".
    tables = [list(section.values()) for section in _objects(file, "paytables")]
    _spell_out_or_better([tables, *map(file.get, _WAGER_KEYS)])
    for bet in _objects(file, "side_bets"):
        if "base" not in bet:  # these were every side bet's defaults, even with a jackpot
            _fill(bet, minimum="none", limit="none", capped=True)


def _house_game(game: Json) -> None:
    _spell_out_or_better([*map(game.get, _WAGER_KEYS)])


def _spell_out_or_better(pending: list[Any]) -> None:
    """Renames each line such as "four sevens", however deep, to the words for what it meant."""
    while pending:
        data = pending.pop()
        if isinstance(data, list):
            pending += data
        elif isinstance(data, dict):
            pending += data.values()
            for key in list(data):
                if _THREE_OR_FOUR.fullmatch(key) and f"{key} or better" not in data:
                    data[f"{key} or better"] = data.pop(key)


def _poker_game(game: Json) -> None:
    pass


def _deal(deal: Json) -> None:
    _upgrade_inside(deal, "game")


def _house_table(table: Json) -> None:
    _upgrade_inside(table, "game", "round")
    _ledger(table)
    _fill(table, meters={}, saved_events=0)
    with suppress(PokerError, TypeError, ValueError, KeyError):
        _repeat_amounts(table)


def _repeat_amounts(table: Json) -> None:
    """Adds the second copies by which a later load detects damage."""
    unit = positive("the unit", table["game"]["unit"])
    paid_in = table["ledger"]["paid_in"]
    _fill(table, money_paid_in=f"{to_money(int(paid_in), unit):f}")
    for meter in dict(table["meters"]).values():
        amounts = meter["amount"], meter["restart"]
        meter["in_units"] = [str(to_units("a meter", each, unit)) for each in amounts]


def _table(table: Json) -> None:
    _upgrade_inside(table, "game", "game.games", "latest.hand")
    _ledger(table)
    _fill(table, newcomers="play", saved_events=0)
    for seat in _objects(table, "seats"):
        _fill(seat, mucks=False, runs=1)
        if seat.get("missed_blinds") is True:
            small_only, is_new = seat.pop("missed_small_only", False), seat.pop("is_new", False)
            seat["owes"] = "small blind" if small_only else "big blind" if is_new else "both blinds"
        _fill(seat, owes="nothing")
        seat.pop("missed_blinds", None)


def _ledger(table: Json) -> None:
    for ledger in _objects(table, "ledger"):
        ledger["payments"] = []


def _tournament(tournament: Json) -> None:
    _upgrade_inside(
        tournament, "terms.game", "terms.game.games", "tables.latest.hand", "past_hands.hand"
    )


_STEPS: dict[str, Callable[[Json], None]] = {
    "house-game": _house_game,
    "poker-game": _poker_game,
    "round": _deal,
    "hand": _deal,
    "house-table": _house_table,
    "table": _table,
    "tournament": _tournament,
}


def _fill(data: Json, **old_defaults: object) -> None:
    for key, value in old_defaults.items():
        data.setdefault(key, value)


def _upgrade_inside(document: Json, *paths: str) -> None:
    for path in paths:
        for inner in _objects(document, path):
            upgrade(inner)


def _objects(data: Json, path: str) -> Iterator[Json]:
    """The objects at a dotted path. A list along the way stands for each of its items."""
    key, _, rest = path.partition(".")
    found = data.get(key)
    for each in found if isinstance(found, list) else [found]:
        if isinstance(each, dict):
            yield from _objects(each, rest) if rest else [each]
