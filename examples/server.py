"""A play-money cash table over HTTP that survives a restart.

    python examples/server.py poker.db --port 8000

It needs FastAPI and uvicorn, and listens on this machine only. Each request loads the table
from SQLite, and each change is stored before it is answered, so the process holds no state.
"""

import argparse
import hashlib
import json
import secrets
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from fastapi import Body, Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds
from pokerrules.tables import Table

GAME = variants.TEXAS_HOLDEM.replace(blinds=Blinds(5, 10))
SCHEMA = """
    CREATE TABLE IF NOT EXISTS snapshots (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS players (name TEXT PRIMARY KEY, token_hash BLOB NOT NULL);
"""

app = FastAPI(title="pokerrules example server")


def open_database(path: Path) -> None:
    path.touch(mode=0o600)  # a snapshot holds every card
    app.state.database = path
    table = Table(GAME, seats=6, min_buy_in=200, max_buy_in=2000, saved_events=100)
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(SCHEMA)
        db.execute("INSERT OR IGNORE INTO snapshots VALUES (1, ?)", [table.to_json()])


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """All or nothing, and one at a time: the database's write lock is the table's lock."""
    with closing(sqlite3.connect(app.state.database, timeout=30)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        yield db


def load(db: sqlite3.Connection) -> Table:
    try:
        return Table.from_json(db.execute("SELECT json FROM snapshots").fetchone()[0])
    except pr.FormatError as error:
        # Not a refusal to pass on: it is no fault of the player's, and it can quote the snapshot.
        raise RuntimeError("the stored table is damaged") from error


@contextmanager
def changing_table() -> Iterator[Table]:
    with transaction() as db:
        table = load(db)
        yield table
        db.execute("UPDATE snapshots SET json = ?", [table.to_json()])


def hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def authenticate(bearer: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> str:
    offered = hashed(bearer.credentials)
    with transaction() as db:
        for name, token_hash in db.execute("SELECT name, token_hash FROM players").fetchall():
            if secrets.compare_digest(token_hash, offered):
                return str(name)
    raise HTTPException(401, "unknown token", headers={"WWW-Authenticate": "Bearer"})


Player = Annotated[str, Depends(authenticate)]


def seen_by(table: Table, player: str) -> dict[str, Any]:
    """The table as one player may see it. Hidden cards come only from that player's view."""
    view = table.view(player)
    return {
        "table": json.loads(table.overview().to_json()),
        "owed": table.owed.get(player, 0),
        "hand": None if view is None else json.loads(view.to_json()),
    }


@app.exception_handler(pr.PokerError)
def refuse(request: Request, error: pr.PokerError) -> JSONResponse:
    return JSONResponse({"code": error.code, "detail": str(error)}, 400)


@app.post("/register")
def register(name: Annotated[str, Body(embed=True, pattern=r"^\w{1,20}$")]) -> dict[str, str]:
    """Claim a name for good. Its token is shown once, and only its hash is kept."""
    token = secrets.token_urlsafe(32)
    try:
        with transaction() as db:
            db.execute("INSERT INTO players VALUES (?, ?)", [name, hashed(token)])
    except sqlite3.IntegrityError:
        raise HTTPException(409, "that name is taken") from None
    return {"token": token}


@app.get("/view")
def view(player: Player) -> dict[str, Any]:
    with transaction() as db:
        return seen_by(load(db), player)


@app.get("/events")
def events(player: Player, since: int = 0) -> list[Any]:
    """What has happened after an event, or the overview if that event is too long ago."""
    with transaction() as db:
        return [json.loads(event.to_json()) for event in load(db).events_since(since)]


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


def main() -> None:
    parser = argparse.ArgumentParser(description="A play-money cash table over HTTP.")
    parser.add_argument("database", type=Path, help="an SQLite file, made if it is missing")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    options = parser.parse_args()
    open_database(options.database)
    with socket.create_server(("127.0.0.1", options.port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply lags
        print("http://{}:{}".format(*listener.getsockname()), flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
