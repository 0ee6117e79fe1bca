"""Ultimate Texas Hold'em and Casino Hold'em at two shared live tables, for play money.

    DEALER_TOKEN=some-long-secret python examples/live_casino.py casino.db --port 8000

It needs FastAPI and uvicorn, and listens on this machine only. A dealer scans real cards, and any
number of players bet on the one hand. The tables hold no money. A request moves money in the wallet
and stores its table in one transaction, so a refusal or a crash changes neither.
"""

import json
import os
import secrets
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Body, Depends, HTTPException
from serving import Bearer, Player, app, hashed, load, serve, store, transaction

import pokerrules as pr
from pokerrules import variants
from pokerrules.tables import SharedTable

GAMES = {"ultimate": variants.ULTIMATE_HOLDEM, "casino": variants.CASINO_HOLDEM}
OPENING_BALANCE = Decimal(1000)
SCHEMA = """
    CREATE TABLE IF NOT EXISTS payments (
        player TEXT, id TEXT, cents INTEGER NOT NULL, PRIMARY KEY (player, id)
    );
    CREATE TABLE IF NOT EXISTS records (
        name TEXT, deal INTEGER, json TEXT NOT NULL, PRIMARY KEY (name, deal)
    );
"""

Name = Literal["ultimate", "casino"]
Turn = Annotated[int, Body(embed=True)]
Text = Annotated[str, Body()]


def balance(db: sqlite3.Connection, player: str) -> Decimal:
    query = "SELECT coalesce(sum(cents), 0) FROM payments WHERE player = ?"
    return OPENING_BALANCE + Decimal(db.execute(query, [player]).fetchone()[0]).scaleb(-2)


def check_funds(db: sqlite3.Connection, player: str, amount: Decimal) -> None:
    if amount > balance(db, player):
        raise pr.RulesError(f"your wallet cannot pay {amount}", code="not-enough-money")


def pay(db: sqlite3.Connection, player: str, payment: str, amount: Decimal) -> None:
    """Credits a wallet, or debits it if the amount is negative. No id is ever used twice."""
    db.execute("INSERT INTO payments VALUES (?, ?, ?)", [player, payment, int(amount * 100)])


@contextmanager
def changing(name: str) -> Iterator[tuple[sqlite3.Connection, SharedTable]]:
    """A table to change. If that ends its round, paid or void, the players are credited."""
    with transaction() as db:
        table = load(db, SharedTable, name)
        was_in_play = table.in_play
        yield db, table
        if was_in_play and (record := table.record):
            db.execute(
                "INSERT INTO records VALUES (?, ?, ?)", [name, record.deal, record.to_json()]
            )
            for seat in record.seats:
                pay(db, seat.player, f"{name}/{record.deal}/returned", seat.returned)
        store(db, table, name)


def seen_by(table: SharedTable, player: str | None) -> dict[str, Any]:
    """The table as one player may see it. The dealer sees what a spectator does."""
    view = table.view(player)
    seen = {"turn": table.turn, "in_play": table.in_play, "wants": msgspec.to_builtins(table.wants)}
    return seen | {"round": None if view is None else json.loads(view.to_json())}


@app.get("/wallet")
def wallet(player: Player) -> dict[str, str]:
    with transaction() as db:
        return {"balance": str(balance(db, player))}


@app.get("/{name}/view")
def view(name: Name, player: Player) -> dict[str, Any]:
    with transaction() as db:
        return seen_by(load(db, SharedTable, name), player)


@app.post("/{name}/stake")
def stake(
    name: Name, player: Player, stakes: Annotated[dict[str, str], Body()], turn: Turn
) -> dict[str, Any]:
    """No money moves until the deal. Empty stakes take a player's stakes down."""
    with changing(name) as (db, table):
        if stakes:
            table.stake(player, stakes, turn=turn)
            check_funds(db, player, sum(table.stakes[player].values(), Decimal()))
        else:
            table.clear(player, turn=turn)
        return seen_by(table, player)


@app.post("/{name}/act")
def act(name: Name, player: Player, action: Text, turn: Turn) -> dict[str, Any]:
    with changing(name) as (db, table):
        legal = table.legal_actions(player)
        table.act(player, action, turn=turn)
        check_funds(db, player, cost := legal.cost(action))
        pay(db, player, f"{name}/{turn}/bet", -cost)
        return seen_by(table, player)


def check_dealer(bearer: Bearer) -> None:
    if not secrets.compare_digest(hashed(bearer.credentials), hashed(os.environ["DEALER_TOKEN"])):
        raise HTTPException(403, "only the dealer may do that")


dealer = APIRouter(prefix="/dealer/{name}", dependencies=[Depends(check_dealer)])


@dealer.get("/view")
def watch(name: Name) -> dict[str, Any]:
    with transaction() as db:
        return seen_by(load(db, SharedTable, name), None)


@dealer.post("/deal")
def deal(name: Name, turn: Turn) -> dict[str, Any]:
    """Closes the betting. Whoever has spent their money at the other table since is left out."""
    with changing(name) as (db, table):
        owed = {player: sum(each.values(), Decimal()) for player, each in table.stakes.items()}
        for player, amount in owed.items():
            if amount > balance(db, player):
                table.clear(player, turn=turn)
        table.deal(live=True, turn=turn)
        for player in table.players:
            pay(db, player, f"{name}/{table.deals}/stakes", -owed[player])
        return seen_by(table, None)


@dealer.post("/supply")
def supply(name: Name, card: Text, turn: Turn) -> dict[str, Any]:
    with changing(name) as (_, table):
        table.supply(card, turn=turn)
        return seen_by(table, None)


@dealer.post("/take-back")
def take_back(name: Name, card: Text, turn: Turn) -> dict[str, Any]:
    with changing(name) as (_, table):
        table.take_back(card, turn=turn)
        return seen_by(table, None)


@dealer.post("/time-out")
def time_out(name: Name, turn: Turn) -> dict[str, Any]:
    with changing(name) as (_, table):
        table.time_out(turn=turn)
        return seen_by(table, None)


@dealer.post("/void")
def void(name: Name, reason: Text, turn: Turn) -> dict[str, Any]:
    with changing(name) as (_, table):
        table.void(turn=turn, reason=reason)
        return seen_by(table, None)


@dealer.get("/records")
def records(name: Name) -> list[Any]:
    with transaction() as db:
        rows = db.execute("SELECT json FROM records WHERE name = ? ORDER BY deal", [name])
        return [json.loads(text) for (text,) in rows]


app.include_router(dealer)

if __name__ == "__main__":
    if not os.environ.get("DEALER_TOKEN"):
        sys.exit("Set DEALER_TOKEN to a long secret, which the dealer sends as a bearer token.")
    tables = {name: SharedTable(game, limits={"ante": (1, 100)}) for name, game in GAMES.items()}
    serve("A play-money live casino over HTTP.", tables, SCHEMA)
