"""The example live casino, run as its own process on loopback."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

from tests.tables.servers import bearer, post, running

DEALER = "the dealer's secret"


class Studio:
    """Sends every request twice at once, as a client does that has lost its connection."""

    def __init__(self, client, tokens):
        self.client, self.tokens = client, tokens

    def get(self, path, token=DEALER):
        return self.client.get(path, headers=bearer(token)).raise_for_status().json()

    def send(self, table, who, verb, **body):
        """The outcomes in order: "ok", or a refusal's code."""
        path = f"/{table}/{verb}" if who in self.tokens else f"/dealer/{table}/{verb}"
        token, turn = self.tokens.get(who, DEALER), self.get(f"/dealer/{table}/view")["turn"]
        with ThreadPoolExecutor(2) as pool:
            replies = pool.map(lambda _: post(self.client, token, path, turn=turn, **body), "12")
        return sorted("ok" if each.is_success else each.json()["code"] for each in replies)

    def once(self, *request, **body):
        assert self.send(*request, **body).count("ok") == 1

    def stake(self, table, player, **stakes):
        assert self.send(table, player, "stake", stakes=stakes) == ["ok", "ok"]

    def scan(self, table, cards):
        for card in cards.split():
            self.once(table, "dealer", "supply", card=card)

    def wallets(self):
        balances = {name: self.get("/wallet", token) for name, token in self.tokens.items()}
        return {name: Decimal(each["balance"]) for name, each in balances.items()}


def test_every_wallet_adds_up_through_a_void_repeats_and_a_crash(tmp_path, monkeypatch):
    monkeypatch.setenv("DEALER_TOKEN", DEALER)
    with running("live_casino.py", tmp_path / "casino.db") as client:
        names = ("ann", "bo", "cy")
        tokens = {n: client.post("/register", json={"name": n}).json()["token"] for n in names}
        studio = Studio(client, tokens)
        assert post(client, tokens["ann"], "/dealer/ultimate/deal", turn=0).status_code == 403
        assert "above-maximum" in studio.send("ultimate", "bo", "stake", stakes={"ante": "101"})
        studio.stake("ultimate", "ann", ante="10")
        studio.stake("ultimate", "bo", ante="5", trips="1")
        studio.stake("ultimate", "cy", ante="100", trips="100")

        studio.once("ultimate", "dealer", "deal")
        studio.scan("ultimate", "2c 3c 4c 5c")
        studio.once("ultimate", "bo", "act", action="bet 3x")
        assert studio.wallets() == {"ann": 980, "bo": 974, "cy": 700}
        studio.once("ultimate", "dealer", "void", reason="a card fell off the table")
        assert studio.wallets() == dict.fromkeys(names, 1000)

        studio.once("ultimate", "dealer", "deal")
        assert "betting-closed" in studio.send("ultimate", "ann", "stake", stakes={"ante": "20"})
        studio.scan("ultimate", "As 9d Ks 4c")
        studio.once("ultimate", "bo", "act", action="bet 4x")
        studio.once("ultimate", "cy", "act", action="bet 4x")
        studio.once("ultimate", "dealer", "time-out")
        studio.scan("ultimate", "Qs 7h")
        before = [studio.get("/ultimate/view", token) for token in tokens.values()]

    with running("live_casino.py", tmp_path / "casino.db") as client:
        studio = Studio(client, tokens)
        assert [studio.get("/ultimate/view", token) for token in tokens.values()] == before
        studio.once("ultimate", "dealer", "take-back", card="7h")
        studio.scan("ultimate", "7s 2s")

        # With 700 on the other table, cy can stake here but cannot call.
        studio.stake("casino", "ann", ante="2.50")
        studio.stake("casino", "cy", ante="100", aa="100")
        studio.once("casino", "dealer", "deal")
        studio.scan("casino", "Kh Ad Qh Ac 8c 7d 2s")
        assert studio.send("casino", "cy", "act", action="call") == ["not-enough-money"] * 2
        studio.once("casino", "ann", "act", action="call")
        studio.once("casino", "dealer", "time-out")
        studio.scan("casino", "3d 4h")

        studio.once("ultimate", "ann", "act", action="bet 2x")
        studio.once("ultimate", "dealer", "time-out")
        studio.scan("ultimate", "9h 3d")
        studio.once("ultimate", "dealer", "time-out")

        # In Ultimate a flush wins: Ante and Play 1 to 1, the Blind 3 to 2, and Trips 7 to 1.
        # In Casino Hold'em the dealer's aces take everything.
        assert studio.wallets() == {
            "ann": 1000 + (10 + 20 + 15) - Decimal("7.50"),
            "bo": 1000 + (5 + 20 + Decimal("7.50") + 7),
            "cy": 1000 + (100 + 400 + 150 + 700) - 200,
        }
        records = studio.get("/dealer/ultimate/records") + studio.get("/dealer/casino/records")
        assert [each["void_reason"] for each in records] == [
            "a card fell off the table",
            None,
            None,
        ]
        recorded = Counter(dict.fromkeys(names, 1000))
        for record in records:
            recorded.update({seat["player"]: Decimal(seat["net"]) for seat in record["seats"]})
        assert recorded == studio.wallets()
