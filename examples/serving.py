"""What the two example servers share: the database, players' tokens, refusals and starting up."""

import argparse
import hashlib
import secrets
import socket
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

import uvicorn
from fastapi import Body, Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

import pokerrules as pr
from pokerrules.tables import SharedTable, Table

T = TypeVar("T", Table, SharedTable)
Bearer = Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]
SCHEMA = """
    CREATE TABLE IF NOT EXISTS snapshots (name TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS players (name TEXT PRIMARY KEY, token_hash BLOB NOT NULL UNIQUE);
"""

app = FastAPI()


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """All or nothing, and one at a time: the database's write lock is the table's lock."""
    with closing(sqlite3.connect(app.state.database, timeout=30)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        yield db


def load(db: sqlite3.Connection, kind: type[T], name: str) -> T:
    (text,) = db.execute("SELECT json FROM snapshots WHERE name = ?", [name]).fetchone()
    try:
        return kind.from_json(text)
    except pr.FormatError as error:
        # Not a refusal to pass on: it is no fault of the player's, and it can quote the snapshot.
        raise RuntimeError("the stored table is damaged") from error


def store(db: sqlite3.Connection, table: Table | SharedTable, name: str) -> None:
    db.execute("UPDATE snapshots SET json = ? WHERE name = ?", [table.to_json(), name])


def hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def authenticate(bearer: Bearer) -> str:
    """The time that a search by hash takes tells nothing about any token."""
    offered = hashed(bearer.credentials)
    with transaction() as db:
        row = db.execute("SELECT name FROM players WHERE token_hash = ?", [offered]).fetchone()
    if row is None:
        raise HTTPException(401, "unknown token", headers={"WWW-Authenticate": "Bearer"})
    return str(row[0])


Player = Annotated[str, Depends(authenticate)]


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


def serve(title: str, tables: Mapping[str, Table | SharedTable], schema: str = "") -> None:
    """Reads the command line, and serves until it is stopped.

    :param tables: by name. Each is stored only if the database does not have it yet.
    :param schema: the SQL that makes whatever else this server keeps.
    """
    parser = argparse.ArgumentParser(description=title)
    parser.add_argument("database", type=Path, help="an SQLite file, made if it is missing")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    options = parser.parse_args()
    app.title, app.state.database = title, options.database
    options.database.touch(mode=0o600)  # a snapshot holds every card
    with closing(sqlite3.connect(options.database)) as db, db:
        db.executescript(SCHEMA + schema)
        for name, table in tables.items():
            db.execute("INSERT OR IGNORE INTO snapshots VALUES (?, ?)", [name, table.to_json()])
    with socket.create_server(("127.0.0.1", options.port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply lags
        print("http://{}:{}".format(*listener.getsockname()), flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
