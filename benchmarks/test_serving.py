"""What a server does on each request, and what the feed of events adds to a hand."""

import random

import pytest

from benchmarks.test_solver import peer, within  # noqa: F401
from benchmarks.test_tables import play
from pokerrules import Bet, Call, Check, variants
from pokerrules.tables import HouseTable, Table

REQUESTS = 300
HANDS = 200
PASSIVE = Check(), Call(), Bet(1)


def cash_table(**options):
    table = Table(variants.TEXAS_HOLDEM, seats=6, seed=1, **options)
    for seat in range(6):
        table.sit(f"player {seat}", stack=10**7)
    return table


def house_table():
    table = HouseTable(variants.ULTIMATE_HOLDEM, seed=1)
    table.sit("ann", bankroll=10**7)
    table.stake("ann", {"ante": 10, "trips": 5})
    return table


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


@pytest.mark.parametrize(("make", "goal"), [(house_table, 1), (cash_table, None)])
def test_a_request(compare, peer, make, goal):  # noqa: F811
    kind = type(make())
    snapshot = serve(kind, make().to_json())  # which fills the log of events
    options = within(4000) | {"goal": goal, "count": REQUESTS, "unit": "requests", "rounds": 5}
    work = f"a request to a {make.__name__.replace('_', ' ')}"
    table = kind.from_json(compare(work, lambda: serve(kind, snapshot), peer, **options))
    assert len(table.events_since(table.overview().number - 1000)) == 1000


def play_hands(**options):
    table, rng = cash_table(**options), random.Random(1)
    for _ in range(HANDS):
        play(table.deal(), rng)
    return table.stacks


def test_a_cash_hand_with_the_feed_on(compare):
    stacks = compare(
        "cash hands with the feed on",
        play_hands,
        lambda: play_hands(saved_events=0),
        peer_name="with it off",
        goal=1 / 1.5,
        count=HANDS,
        unit="hands",
    )
    assert stacks == play_hands(saved_events=0)
