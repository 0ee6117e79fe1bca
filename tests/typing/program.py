"""A user's program. The package check runs it, and strict mypy, against the installed wheel."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import assert_type

import pokerrules as pr
from pokerrules import phh, variants
from pokerrules.house import HouseGame, Paytable, Round, Street, Wager
from pokerrules.poker import Blinds, Hand, HandView, PokerGame, Spot
from pokerrules.tables import Level, Table, Tournament


@dataclass(frozen=True)
class DoubleOnly:
    def raise_range(self, spot: Spot) -> tuple[int, int]:
        total = max(2 * spot.bet, spot.big_blind)
        return total, total


def calling_station(view: HandView, rng: Random) -> pr.Action:
    return pr.Call() if view.legal_actions().to_call else pr.Check()


def play(state: pr.State) -> None:
    while (seat := state.to_act) is not None:
        state.act(state.view(seat).legal_actions()[-1], seat=seat)


rank = assert_type(pr.evaluate(["As", "Ks", 43, pr.Card("Js"), "Ts"]), pr.HandRank)
assert rank.category >= pr.Category.FLUSH
assert pr.evaluate_many([[0, 1, 2, 3, 4]]).shape == (1,)
assert_type(pr.equity(["AsKs", pr.Range("QQ+")], board="2c 7d 9h").equities[0], float)

ante = Wager("ante", on_win="3:2", limit=100)
assert_type(ante.limit, Decimal | None)
assert_type(Street("flop", board=3, choices=["fold", "bet 2x"]).choices, tuple[pr.Action, ...])

odds = {"royal flush": 200, "flush": "3:2"}
house = pr.load_game("ultimate-holdem", kind=HouseGame).with_paytable("blind", Paytable(odds))
house = assert_type(house.replace(deck=pr.ROYAL_DECK, max_payout="50000"), HouseGame)
round_ = house.deal({"ante": 10, "trips": "2.50"}, hole=["As Ks"])
assert_type(pr.advise(round_.view(0)), dict[pr.Action, Fraction])
play(round_)
assert_type(Round.from_json(round_.to_json()).settlement(0)["blind"].net, Decimal)
assert_type(pr.analyze(house).side_bets["trips"].house_edge, Fraction)

game = variants.ROYAL_HOLDEM.replace(blinds=Blinds(50, 100))
hand = PokerGame(blinds=Blinds(1, 2), betting=DoubleOnly()).deal([30, None, 20], button=0)
hand = Hand.from_json(hand.view(0).sample().to_json(), parts=[DoubleOnly])
assert_type(hand.legal_actions().min_raise_to, int | None)
play(hand)
assert_type(hand.payoffs, tuple[int, ...])
assert_type(pr.simulate(game, [calling_station] * 2, rounds=10, stacks=200).seats[0].mean, float)

chips: int = sum(event.amount for event in hand.events if isinstance(event, pr.Acted))
money: Decimal = next(event.amount for event in round_.events if isinstance(event, pr.Acted))


def mistakes() -> None:
    """Strict mypy reports an ignore that is not needed, so each of these lines must be an error."""
    Wager("ante", limits=5)  # type: ignore[call-arg]
    Wager("ante", limit=2.5)  # type: ignore[arg-type]
    Street("flop", 3)  # type: ignore[call-arg]
    HouseGame(wagers=[ante])  # type: ignore[call-arg]
    ante.matches = "blind"  # type: ignore[misc]


table = Table(game, seats=6, button_rule="dead")
table.sit("ann", seat=0, stack=2000)
table.sit("bo", seat=3, stack=2000)
play(hand := table.deal())
assert_type(phh.loads(phh.dumps(hand))[0].replay(), Hand)
assert_type(table.leave("ann"), int)

event = Tournament(game, players=["ann", "bo"], stack=500, levels=[Level(game.blinds, minutes=10)])
while not event.is_over:
    for each in event.ready_tables():
        play(each.deal())
    event.advance(seconds=120)
assert_type(event.standings[0].prize, Decimal)
