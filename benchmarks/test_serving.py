"""What a server does on each request, and what the feed of events adds to a hand."""

import random
from functools import partial

import pytest

from benchmarks.test_solver import peer, within  # noqa: F401
from benchmarks.test_tables import play
from pokerrules import Bet, Call, Check, variants
from pokerrules.tables import HouseTable, Table

REQUESTS = 300
HANDS = 200
PASSIVE = Check(), Call(), Bet(1)


def cash_table(game=variants.TEXAS_HOLDEM, players=6, **options):
    table = Table(game, seats=players, seed=1, **options)
    for seat in range(players):
        table.sit(f"player {seat}", stack=10**7)
    return table


def house_table(game=variants.ULTIMATE_HOLDEM, players=1, side_bet="trips", **options):
    table = HouseTable(game, seed=1, **options)
    for seat in range(players):
        table.sit(f"player {seat}", bankroll=10**7)
        table.stake(f"player {seat}", {"ante": 10} | ({side_bet: 5} if side_bet else {}))
    return table


# Each has its goal.
TABLES = {
    "house table": (house_table, 1),
    "house table of six": (partial(house_table, players=6), 1),
    "video poker machine": (partial(house_table, variants.JACKS_OR_BETTER, 1, None), 1),
    "cash table": (cash_table, 1),
    "cash table of two": (partial(cash_table, players=2), 1),
    "stud table of seven": (partial(cash_table, variants.SEVEN_CARD_STUD, 7), None),
}


def serve(kind, snapshot):
    """Each request loads the table, deals or takes a turn, sends a view, and saves."""
    for _ in range(REQUESTS):
        table = kind.from_json(snapshot)
        state = table.round if kind is HouseTable else table.hand
        player = table.players[0 if state is None else state.to_act]
        if state is None:
            table.deal()
        else:
            legal = list(state.legal_actions())
            action = next(each for each in (*PASSIVE, *legal) if each in legal)
            table.act(player, action, turn=table.turn)
        table.view(player).to_json()
        snapshot = table.to_json()
    return snapshot


@pytest.mark.parametrize("name", TABLES)
def test_a_request(compare, peer, name):  # noqa: F811
    make, goal = TABLES[name]
    kind = type(make())
    snapshot = serve(kind, make().to_json())  # which fills the log of events
    options = within(4000) | {"goal": goal, "count": REQUESTS, "unit": "requests", "rounds": 5}
    work = f"a request to a {name}"
    table = kind.from_json(compare(work, lambda: serve(kind, snapshot), peer, **options))
    assert len(table.events_since(table.overview().number - 1000)) == 1000


def play_hands(read="never", **options):
    table, rng, number = cash_table(**options), random.Random(1), 0

    def read_events():
        nonlocal number
        number = table.events_since(number)[-1].number

    for _ in range(HANDS):
        play(table.deal(), rng, read_events if read == "after each action" else None)
        if read == "after each hand":
            read_events()
    return table.stacks


@pytest.mark.parametrize("read", ["never", "after each hand", "after each action"])
def test_a_cash_hand_with_the_feed_on(compare, read):
    stacks = compare(
        f"cash hands with the feed on, read {read}",
        lambda: play_hands(read),
        lambda: play_hands(saved_events=0),
        peer_name="with it off",
        goal=1 / 1.5,
        count=HANDS,
        unit="hands",
    )
    assert stacks == play_hands(saved_events=0)
