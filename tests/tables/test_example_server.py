"""The example server, run as its own process on loopback."""

import json
import re
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.tables.play import follow
from tests.tables.servers import bearer, post, running

NAMES = ("ann", "bo", "cy")


def view(client, token):
    return client.get("/view", headers=bearer(token)).raise_for_status()


def act(client, token, action):
    turn = view(client, token).json()["table"]["turn"]
    return post(client, token, "/act", action=action, turn=turn)


def start_a_hand(client):
    tokens = [client.post("/register", json={"name": name}).json()["token"] for name in NAMES]
    for token in tokens:
        post(client, token, "/sit", stack=1000).raise_for_status()
    return tokens, post(client, tokens[0], "/deal").json()["hand"]["to_act"]


def deal_a_card_twice(database):
    with closing(sqlite3.connect(database)) as db, db:
        table = json.loads(db.execute("SELECT json FROM snapshots").fetchone()[0])
        hand = table["latest"]["hand"]
        hand["board"][2] = hand["holes"][1][:1]
        db.execute("UPDATE snapshots SET json = ?", [json.dumps(table)])


def test_a_hand_is_finished_after_the_server_is_killed(tmp_path):
    with running("server.py", tmp_path / "poker.db") as client:
        tokens, first = start_a_hand(client)
        act(client, tokens[first], "raise to 30").raise_for_status()
        before = [view(client, token).json() for token in tokens]

    with running("server.py", tmp_path / "poker.db") as client:
        assert [view(client, token).json() for token in tokens] == before
        table = before[0]
        while (seat := table["hand"]["to_act"]) is not None:
            action = "call" if view(client, tokens[seat]).json()["hand"]["to_call"] else "check"
            table = act(client, tokens[seat], action).raise_for_status().json()
        drawn = before[0]["table"]
        news = client.get(f"/events?since={drawn['number']}", headers=bearer(tokens[0])).json()
        assert news[0]["type"] == "played"
        assert follow(drawn, news) == table["table"]
        shown = {e["seat"]: e["cards"] for e in table["hand"]["events"] if e["type"] == "shown"}
        assert shown == {seat: each["hand"]["hole"] for seat, each in enumerate(before)}
        chips = [post(client, token, "/leave").json()["chips"] for token in tokens]
        assert chips == [1000 + net for net in table["hand"]["payoffs"][:3]]
        assert sum(chips) == 3000


def test_a_token_gives_only_its_own_view_and_turn(tmp_path):
    database = tmp_path / "poker.db"
    with running("server.py", database) as client:
        tokens, first = start_a_hand(client)
        for token in tokens:
            reply = view(client, token)
            cards = set(re.findall(r'"([2-9TJQKA][cdhs])"', reply.text))
            assert len(cards) == 2
            assert cards == set(reply.json()["hand"]["hole"])

        visitor = client.post("/register", json={"name": "dee"}).json()["token"]
        assert view(client, visitor).json()["hand"]["hole"] == []
        assert client.get("/view").status_code in (401, 403)
        assert client.get("/view", headers=bearer("ann")).status_code == 401
        assert client.post("/register", json={"name": "ann"}).status_code == 409
        assert act(client, tokens[first - 1], "fold").json()["code"] == "not-your-turn"
        refusal = act(client, tokens[first], "raise to 11")
        assert refusal.status_code == 400
        assert "below the minimum of 20" in refusal.text

        click = {"action": "call", "turn": view(client, visitor).json()["table"]["turn"]}
        with ThreadPoolExecutor(4) as pool:  # an impatient player's clicks count once
            clicks = pool.map(lambda _: post(client, tokens[first], "/act", **click), "1234")
            codes = sorted(reply.json().get("code", "") for reply in clicks)
            assert codes == ["", "stale-turn", "stale-turn", "stale-turn"]

        deal_a_card_twice(database)
        reply = client.get("/view", headers=bearer(tokens[0]))
        assert (reply.status_code, reply.text) == (500, "Internal Server Error")

    assert not any(token.encode() in database.read_bytes() for token in tokens)
    if sys.platform != "win32":  # there, a file takes its permissions from its folder
        assert stat.S_IMODE(database.stat().st_mode) == 0o600
