"""A play-money cash table over HTTP that survives a restart.

    python examples/server.py poker.db --port 8000

It needs FastAPI and uvicorn, and listens on this machine only. Each request loads the table
from SQLite, and each change is stored before it is answered, so the process holds no state.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import Body
from serving import Player, app, load, serve, store, transaction

from pokerrules import variants
from pokerrules.poker import Blinds
from pokerrules.tables import Table

GAME = variants.TEXAS_HOLDEM.replace(blinds=Blinds(5, 10))


@contextmanager
def changing_table() -> Iterator[Table]:
    with transaction() as db:
        table = load(db, Table, "cash")
        yield table
        store(db, table, "cash")


def seen_by(table: Table, player: str) -> dict[str, Any]:
    """The table as one player may see it. Hidden cards come only from that player's view."""
    view = table.view(player)
    return {
        "table": json.loads(table.overview().to_json()),
        "owed": table.owed.get(player, 0),
        "hand": None if view is None else json.loads(view.to_json()),
    }


@app.get("/view")
def view(player: Player) -> dict[str, Any]:
    with transaction() as db:
        return seen_by(load(db, Table, "cash"), player)


@app.get("/events")
def events(player: Player, since: int = 0) -> list[Any]:
    """What has happened after an event, or the overview if that event is too long ago."""
    with transaction() as db:
        return [
            json.loads(event.to_json()) for event in load(db, Table, "cash").events_since(since)
        ]


@app.post("/sit")
def sit(player: Player, stack: Annotated[int, Body(embed=True)]) -> dict[str, Any]:
    with changing_table() as table:
        table.sit(player, stack=stack)
        table.sit_in(player, post=True)
        return seen_by(table, player)


@app.post("/deal")
def deal(player: Player) -> dict[str, Any]:
    with changing_table() as table:
        table.seat_of(player)  # refuses anyone who is not seated
        table.deal()
        return seen_by(table, player)


@app.post("/act")
def act(
    player: Player, action: Annotated[str, Body()], turn: Annotated[int, Body()]
) -> dict[str, Any]:
    with changing_table() as table:
        table.act(player, action, turn=turn)
        return seen_by(table, player)


@app.post("/leave")
def leave(player: Player) -> dict[str, int]:
    with changing_table() as table:
        return {"chips": table.leave(player)}


@app.post("/collect")
def collect(player: Player) -> dict[str, int]:
    """What came back to a player who left in mid-hand."""
    with changing_table() as table:
        return {"chips": table.collect(player)}


if __name__ == "__main__":
    cash = Table(GAME, seats=6, min_buy_in=200, max_buy_in=2000)
    serve("A play-money cash table over HTTP.", {"cash": cash})
