"""Brings what an earlier release stored up to the current format version.

Only this module knows that there were earlier versions. Each function changes plain JSON data in
place, and a stored game keeps its meaning: where a default has changed, the old value is written
out. Version 2 only added to version 1, so one step serves both.

A damaged document passes through as it is, since the code that reads it next can name the fault.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from decimal import Decimal
from itertools import chain, groupby, starmap
from operator import itemgetter
from typing import Any, Final, TypeAlias

from pokerrules.play.money import positive, to_money, to_units

Json: TypeAlias = dict[str, Any]

VERSION: Final = 3
EARLIER_VERSIONS = (1, 2)

_HOLDEM_STREETS = ({"down": 2}, {"board": 3}, {"board": 1}, {"board": 1})
_DECK_SIZE = 52

_WAGER_KEYS = ("wagers", "play", "side_bets")
_THREE_OR_FOUR = re.compile(r"(three|four)[ _-](?!aces)[a-z0-9']+s", re.IGNORECASE)
_BARE_ODDS = re.compile(r"(?=.*[1-9])[0-9.,]+")
# The built-in progressive's table, as it was stored. Its prizes are sold as "300 for 1" and so on.
_PROGRESSIVE = {
    "royal flush": "100% of the meter",
    "straight flush": "10% of the meter",
    "four of a kind": "299:1",
    "full house": "49:1",
    "flush": "39:1",
    "straight": "29:1",
    "three of a kind": "8:1",
}


def upgrade(document: Json) -> None:
    """Makes a ``to_json()`` document current, along with the documents inside it."""
    if document.get("version") in EARLIER_VERSIONS:
        kind = document.get("kind")
        if isinstance(kind, str) and kind in _STEPS:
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
    with _unless_damaged():
        machine = [wager["name"] for wager in _machine_wagers(file)]
        for name, table in file["paytables"].items():
            # A bare number was "to 1", and must stay so in a table that is printed "for 1".
            odds = {
                hand: f"{prize}:1" if _BARE_ODDS.fullmatch(str(prize)) else prize
                for hand, prize in table.items()
                if not isinstance(prize, dict)  # that is the table for another result
            }
            is_machine = name in machine and odds and "lines" not in table
            if is_machine or odds == _PROGRESSIVE | {"otherwise": "lose"}:
                table.update(odds, pays="for")


def _house_game(game: Json) -> None:
    _spell_out_or_better([*map(game.get, _WAGER_KEYS)])
    with _unless_damaged():
        for wager in _machine_wagers(game):
            for table in _objects(wager, "on_win"):
                table["pays"] = "for"
        for table in _objects(game, "side_bets.paytable"):
            odds = {
                hand: f"{prize['percent']} of the meter" if isinstance(prize, dict) else prize
                for hand, prize in table["lines"].items()
            }
            if odds == _PROGRESSIVE and table["otherwise"] == "lose":
                table["pays"] = "for"


def _machine_wagers(game: Json) -> list[Json]:
    """The main wagers of a draw game with no dealer, which is video poker and pays "for 1"."""
    has_draw = any(street.get("draw") for street in _objects(game, "streets"))
    return list(_objects(game, "wagers")) if has_draw and game.get("dealer_cards") == 0 else []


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


def _round(round_: Json) -> None:
    _upgrade_inside(round_, "game")


def _hand(hand: Json) -> None:
    _upgrade_inside(hand, "game")
    with _unless_damaged():
        holes, parts = hand["holes"], hand["board"]
        if sizes := _sizes_by_street(hand):
            (down, *streets), stacks = sizes, hand["lineup"]["stacks"]
            holes = [
                hole if stack is None else _padded(hole, down)
                for hole, stack in zip(holes, stacks, strict=True)
            ]
            parts = list(starmap(_padded, zip(parts, streets[: len(parts)], strict=True)))
        hand.update(holes=holes, board=list(chain(*parts)))


def _sizes_by_street(hand: Json) -> list[int]:
    """The size of a hole and of each street's board, if the board was saved street by street.

    Such a hand left out its unknown cards. Any other had its whole board as the only part.
    """
    game = hand["game"]
    first, *later = streets = game.get("streets", _HOLDEM_STREETS)
    if (
        hand.get("live")
        or hand.get("stock")
        or hand["lineup"].get("runs")
        or game.get("boards", 1) > 1
        or any(street.get(key) for street in streets for key in ("up", "discard", "draw"))
        or any(street.get("down") for street in later)
    ):
        return []
    boards = [street["board"] for street in streets if street.get("board")]
    return [first["down"], *boards] if boards else []


def _padded(cards: list[str | None], size: int) -> list[str | None]:
    return cards + [None] * (min(size, _DECK_SIZE) - len(cards))


def _house_table(table: Json) -> None:
    _upgrade_inside(table, "game", "round")
    _ledger(table)
    _fill(table, meters={}, saved_events=0)
    with _unless_damaged():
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
    with _unless_damaged():
        terms = tournament["terms"]
        _fill(terms, prizes=None, bounty="0", late_entry=None, add_on=None, saved_events=0)
        _fill(tournament, past_hands=[], pool_unit=terms["unit"])
        if "games" not in terms["game"]:
            _keep_levels_unscaled(terms["game"], terms["levels"])
        _write_out_places(tournament)
        if (units := tournament.get("pool_in_units")) is not None:
            # It was there to show a damaged unit. If it does, it stays, and is refused.
            unit = positive("the unit", terms["unit"])
            if to_money(int(units), unit) == Decimal(tournament["prize_pool"]):
                del tournament["pool_in_units"]


def _keep_levels_unscaled(game: Json, levels: list[Json]) -> None:
    """A single game's limits did not grow, and a level's blinds simply replaced the game's own."""
    betting = game["betting"]
    for level in levels:
        if level["betting"] is None and betting["name"] in ("fixed-limit", "spread-limit"):
            level["betting"] = betting
        betting = level["betting"] or betting
        if game["blinds"].get("button_blind") and not level["blinds"].get("button_blind"):
            game["blinds"] = level["blinds"]


def _write_out_places(tournament: Json) -> None:
    """The finishers and the held places were left out whenever the events implied them."""
    events = tournament["events"]
    if tournament.get("finishers") is None:
        out = [event for event in events if event["type"] == "eliminated"]
        ties = groupby(out, itemgetter("place"))
        tournament["finishers"] = [[event["player"] for event in tied] for _, tied in ties]
    if tournament.get("held_places") is None:
        table_of = {
            seat["player"]: table["number"]
            for table in _objects(tournament, "tables")
            for seat in _objects(table, "seats")
        }
        waiting = dict.fromkeys(table_of.get(each["player"]) for each in tournament["rebuy_offers"])
        kinds = Counter(event["type"] for event in events)
        is_hand_for_hand = kinds["hand-for-hand-started"] > kinds["hand-for-hand-ended"]
        place = len(tournament["finishers"])
        tournament["held_places"] = [
            [table, place] for table in waiting if table is not None and not is_hand_for_hand
        ]


# By a document's kind. One whose shape has not changed, such as a poker game, needs no step.
_STEPS: dict[str, Callable[[Json], None]] = {
    "house-game": _house_game,
    "round": _round,
    "hand": _hand,
    "house-table": _house_table,
    "table": _table,
    "tournament": _tournament,
}


def _fill(data: Json, **old_defaults: object) -> None:
    for key, value in old_defaults.items():
        data.setdefault(key, value)


def _unless_damaged() -> AbstractContextManager[None]:
    """Gives up a step at data of the wrong shape, which the reader will then refuse."""
    return suppress(LookupError, TypeError, AttributeError, ValueError, ArithmeticError)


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
