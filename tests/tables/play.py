"""Games, tables and ways of playing that the tests of tables share."""

import copy
import pickle
from contextlib import suppress
from dataclasses import dataclass

from pokerrules import CardError, variants
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PotLimit, SpreadLimit
from pokerrules.tables import HouseTable, Level, Table, Tournament

GAME = variants.TEXAS_HOLDEM.replace(blinds=Blinds(5, 10))
LEVELS = [Level(Blinds(5, 10), minutes=10), Level(Blinds(50, 100), minutes=10)]
BOARD = "2c 7d 9h Js 3s"  # helps none of the pairs below
PAIRS = ["As Ah", "Ks Kh", "Qs Qh", "Ts Th", "8s 8h", "6s 6h", "5s 5h", "4s 4h"]


@dataclass(frozen=True)
class DoubleOrMore:
    """A user's own structure: each raise at least doubles the bet."""

    least: int

    def raise_range(self, spot):
        return max(2 * spot.bet, self.least), None


def structure(kind, big_blind):
    return [
        NoLimit(),
        PotLimit(),
        FixedLimit(big_blind, 2 * big_blind),
        SpreadLimit(big_blind, 5 * big_blind),
        DoubleOrMore(big_blind),
    ][kind % 5]


def table_with(taken, *, game=GAME, stack=1000, **options):
    """Each player is named after their seat."""
    table = Table(game, **{"seats": 7, "button": min(taken), "seed": 1, **options})
    for seat in taken:
        table.sit(f"p{seat}", seat=seat, stack=stack)
    return table


def tournament(players, *, game=GAME, **options):
    names = [f"p{number}" for number in range(players)]
    defaults = {"stack": 1000, "levels": LEVELS, "buy_in": 100, "seed": 1}
    return Tournament(game, players=names, **defaults | options)


def fold_round(hand):
    while not hand.is_over:
        hand.act("fold")
    return hand


def check_down(hand):
    while not hand.is_over:
        hand.act("call" if hand.legal_actions().to_call else "check")
    return hand


def deal_live(table, state, rng):
    """Supply cards until none is wanted or chance says stop, and take some of them back."""
    while (wanted := table.wants) and rng.random() < 0.9:
        with suppress(CardError):
            card = rng.choice(state.game.deck.cards)
            if not table.supply(card) and rng.random() < 0.3:
                assert (table.take_back(), table.wants) == (card, wanted)


def positions(hand):
    return hand.button, hand.small_blind_seat, hand.big_blind_seat


def showdown(table, players):
    """Deal a hand that these players, best first, play for all their chips while the rest fold."""
    seats = [table.seat_of(player) for player in players]
    hand = table.deal(hole=dict(zip(seats, PAIRS, strict=False)), board=BOARD)
    while not hand.is_over:
        hand.act(
            "all in"
            if hand.to_act in seats and "all in" in hand.legal_actions()
            else "call"
            if hand.to_act in seats
            else "fold"
        )
    return hand


def seated(table):
    return [player for player in table.players if player is not None]


def restored(thing, rng):
    """The same table or tournament, by one of the ways in which it can be saved."""
    way = rng.randrange(5)
    if way == 0:
        return pickle.loads(pickle.dumps(thing, rng.randint(0, pickle.HIGHEST_PROTOCOL)))
    if way == 1:
        return copy.copy(thing)
    parts = {} if isinstance(thing, HouseTable) else {"parts": [DoubleOrMore]}
    return type(thing).from_json(thing.to_json(), **parts)


def follow(overview, events):
    """What a client does: it brings an overview up to date from events, all as parsed JSON."""
    for event in events:
        assert event["type"] == "overview" or event["number"] == overview["number"] + 1
        if event["type"] in ("overview", "table-changed"):
            overview = overview | event | {"type": "overview"}
        elif event["type"] == "seat-changed":
            overview["seats"][event["seat"]] = event["now"]
        overview["number"] = event["number"]
    return overview
