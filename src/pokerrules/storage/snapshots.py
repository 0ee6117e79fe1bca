"""Loading whatever a JSON document holds, and the schemas of all such documents."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pokerrules.checks import instance, one_of
from pokerrules.errors import FormatError, quoted
from pokerrules.house import HouseGame, Round
from pokerrules.house.round import RoundEvent, RoundViewWire, RoundWire
from pokerrules.house.wire import HouseGameWire
from pokerrules.play import wire
from pokerrules.poker import BettingStructure, Hand, PokerGame
from pokerrules.poker.betting import read_parts
from pokerrules.poker.snapshots import HandEvent, HandViewWire, HandWire
from pokerrules.poker.wire import PokerGameWire
from pokerrules.storage.games import game_from_json
from pokerrules.tables import DealRecord, HouseTable, SharedTable, Table, Tournament
from pokerrules.tables.cash import TableWire
from pokerrules.tables.events import TableEvent
from pokerrules.tables.house import HouseTableWire
from pokerrules.tables.shared import SharedTableWire
from pokerrules.tables.tournament.snapshots import TournamentEvent, TournamentWire

_SHAPES: dict[str, Any] = {
    "house-game": HouseGameWire,
    "poker-game": PokerGameWire,
    "round": RoundWire,
    "hand": HandWire,
    "house-table": HouseTableWire,
    "shared-table": SharedTableWire,
    "table": TableWire,
    "tournament": TournamentWire,
    "deal-record": DealRecord,
    "round-view": RoundViewWire,
    "hand-view": HandViewWire,
    "event": RoundEvent | HandEvent | TournamentEvent | TableEvent,
}


def from_json(
    text: str | bytes, *, parts: Iterable[type[BettingStructure]] = ()
) -> (
    HouseGame
    | PokerGame
    | Round
    | Hand
    | HouseTable
    | SharedTable
    | Table
    | Tournament
    | DealRecord
):
    """The game, state, table, tournament or record that a ``to_json()`` saved.

    That is also what :func:`save_game` writes to a ``.json`` file.

    Loading runs no code from the text. Where you know which it is, that class's own
    ``from_json`` gives a precise type.

    :param parts: the classes of your own betting structures.
    :raises FormatError: if the text is malformed, too new or impossible.
    """
    structures = read_parts(parts)
    match wire.kind_of(text):
        case "house-game":
            return game_from_json(text, structures) or HouseGame.from_json(text)
        case "poker-game":
            return game_from_json(text, structures) or PokerGame.from_json(text, parts=structures)
        case "round":
            return Round.from_json(text)
        case "hand":
            return Hand.from_json(text, parts=structures)
        case "house-table":
            return HouseTable.from_json(text)
        case "shared-table":
            return SharedTable.from_json(text)
        case "table":
            return Table.from_json(text, parts=structures)
        case "tournament":
            return Tournament.from_json(text, parts=structures)
        case "deal-record":
            return DealRecord.from_json(text)
        case "round-view" | "hand-view":
            raise FormatError("a view's JSON is for clients, and cannot be loaded")
        case kind:
            raise FormatError(f"{quoted(kind)} is not a kind of document that can be loaded")


def json_schema(kind: str) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of one kind of document, or of any ``"event"``.

    :param kind: what the document's own ``kind`` field says, such as ``"hand-view"``.
    """
    return wire.schema(_SHAPES[one_of("kind", instance("kind", kind, str), *_SHAPES)])
