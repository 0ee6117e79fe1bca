"""What each wager wins or loses. Rounds and the exact solver both call :func:`settle`.

It has two steps. :func:`ruling_on` finds the odds that an :class:`Outcome` earns a wager, and
:func:`net_win` applies those odds to the stake. :func:`payouts` puts the result into money and
words for a round.

Amounts are whole numbers of the game's unit. A *line* of a settlement is a wager, a side bet, a
wager's bonus or the cap, which is the game's ``max_payout``.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, cast

import msgspec

from pokerrules.cards.hand_rules import hand_order
from pokerrules.cards.hands import grade_hand
from pokerrules.cards.shuffle import Cards
from pokerrules.house.events import Payout
from pokerrules.house.game import (
    CAP,
    HouseGame,
    all_wagers,
    cap_in_units,
    capped_lines,
    dealer_size,
    rank_hand,
    reading_of,
    staked_on,
    tables_of,
)
from pokerrules.house.lines import Lines
from pokerrules.house.paytables import HoleTable, Paytable, hole_rank, resolved
from pokerrules.house.prizes import Jackpot, Prize, Terms, prize_text
from pokerrules.house.wagers import Result, SideBet, Wager, pays_on
from pokerrules.play.money import to_money

NO_LOSER = 0  # what a bet on the losing hand reads in a tie
_NO_METERS: Mapping[str, int] = MappingProxyType({})
_Cause = Result | Literal["unqualified", "cards"]
_CAUSES = {
    "win": "beats the dealer",
    "loss": "the dealer is higher",
    "tie": "ties the dealer",
    "fold": "folded",
    "unqualified": "the dealer does not qualify",
}


class Outcome(msgspec.Struct, frozen=True):
    """All that settlement needs to know about the cards and about the seat's choices.

    In a game with no dealer, a seat that does not fold has the result "win".
    """

    result: Result
    qualifies: bool  # whether the dealer does
    rank: int  # the grade of the seat's finished hand
    side_ranks: Mapping[str, int]  # what side_bet_rank gives for each staked side bet


class Ruling(msgspec.Struct, frozen=True):
    """The odds at which one line of a settlement is paid, and why."""

    odds: Prize
    cause: _Cause
    table: Lines | None = None
    line: str | None = None  # the table's line that was met; None if there was none

    @property
    def pays(self) -> Terms:
        return "to" if self.table is None else self.table.pays

    @property
    def pays_stake_back(self) -> bool:
        """Whether a line pays 1 for 1. It nets nothing, but the player sees a paying hand."""
        return self.odds == "push" and self.line is not None and self.pays == "for"


class Hit(NamedTuple):
    """What one meter paid in a round."""

    name: str
    paid: int  # in units
    is_whole: bool  # whether the winners were paid all of it


def settle(
    game: HouseGame,
    stakes: Mapping[str, int],
    outcome: Outcome,
    meters: Mapping[str, int] = _NO_METERS,
    rulings: Mapping[str, Ruling] | None = None,
) -> dict[str, int]:
    """The net of each staked wager, of each bonus that pays, and of the cap if it took anything.

    ``stakes`` must include the total of the seat's bets, under the play wager's name.
    Each win is rounded, then the wins are capped.

    :param rulings: this outcome's ruling on each line, from a caller who settles it many times.
    """
    nets = {}
    for name, wager in staked_on(game).items():
        if stake := stakes.get(wager.name):
            odds = (rulings[name] if rulings else ruling_on(game, name, outcome)).odds
            won = net_win(stake, odds, game.rounding, meters[name] if type(odds) is Jackpot else 0)
            if won or name == wager.name:
                nets[name] = won
    if (cap := cap_in_units(game)) is not None:
        capped = capped_lines(game)
        excess = sum(won for name, won in nets.items() if won > 0 and name in capped) - cap
        if excess > 0:
            nets[CAP] = -excess
    return nets


def ruling_on(game: HouseGame, name: str, outcome: Outcome) -> Ruling:
    """The ruling on a wager, a side bet or a bonus."""
    wager = staked_on(game)[name]
    if isinstance(wager, SideBet):
        return _ruling_on_side_bet(game, wager, outcome)
    if name != wager.name:  # the line is this wager's bonus
        return _ruling_on_bonus(game, wager, outcome)
    result = outcome.result
    is_unqualified = wager.unqualified is not None and not outcome.qualifies and result != "fold"
    if is_unqualified and wager.unqualified == "push":
        return Ruling("push", "unqualified")
    pays = pays_on(wager, "win" if is_unqualified else result)
    cause: _Cause = "unqualified" if is_unqualified else result
    if cause == "win" and not dealer_size(game):
        cause = "cards"
    if isinstance(pays, Paytable):
        return _by_table(resolved(pays, hand_order(game.hand)), outcome.rank, cause)
    return Ruling(pays, cause)


def net_win(stake: int, odds: Prize, rounding: Literal["down", "up"], meter: int = 0) -> int:
    """What a stake wins, or loses if negative. At 3:2, 5 units win 7, or 8 if rounded up."""
    if isinstance(odds, str):
        return 0 if odds == "push" else -stake
    if isinstance(odds, Jackpot):
        return int(meter * odds.share) - stake  # rounding up could overdraw the meter
    won, rest = divmod(stake * odds.numerator, odds.denominator)
    return won + 1 if rest and rounding == "up" else won


def payouts(
    game: HouseGame, stakes: Mapping[str, int], outcome: Outcome, meters: Mapping[str, int]
) -> tuple[tuple[Payout, ...], int]:
    """The lines of a seat's settlement, in money and with their reasons, and its net in units."""
    rulings = {
        name: ruling_on(game, name, outcome)
        for name, wager in staked_on(game).items()
        if stakes.get(wager.name)
    }
    nets = settle(game, stakes, outcome, meters, rulings)
    lines = [
        payout(game, name, stakes.get(name, 0), net, outcome, rulings.get(name))
        for name, net in nets.items()
    ]
    return tuple(lines), sum(nets.values())


def payout(
    game: HouseGame, name: str, stake: int, net: int, outcome: Outcome, ruling: Ruling | None = None
) -> Payout:
    """One line of a settlement. A caller who already has its ``ruling`` may pass it."""
    if name == CAP:
        reason = f"wins are capped at {game.max_payout:f}"
    else:
        reason = explain(ruling or ruling_on(game, name, outcome))
    unit = game.unit
    amounts = to_money(stake, unit), to_money(net, unit), to_money(stake + net, unit)
    return Payout(name, *amounts, reason)


def refunds(game: HouseGame, stakes: Mapping[str, int]) -> tuple[Payout, ...]:
    """The lines of a seat's settlement in a void round, which give every stake back."""
    amounts = {name: to_money(units, game.unit) for name, units in stakes.items()}
    zero = to_money(0, game.unit)
    return tuple(Payout(name, stake, zero, stake, "void") for name, stake in amounts.items())


def explain(ruling: Ruling) -> str:
    """A ruling in words, such as "beats the dealer; flush pays 3:2"."""
    if ruling.odds == "lose":
        effect = "loses"
    elif ruling.odds == "push" and not ruling.pays_stake_back:
        effect = "pushes"
    else:
        effect = f"pays {prize_text(ruling.odds, ruling.pays)}"
    if ruling.table is not None:
        effect = f"{ruling.line or ruling.table.the_rest} {effect}"
    return effect if ruling.cause == "cards" else f"{_CAUSES[ruling.cause]}; {effect}"


def side_bet_rank(
    game: HouseGame, bet: SideBet, hole: Cards, dealer: Cards, board: Cards, extra: Cards
) -> int:
    """The grade of the cards that decide a side bet, which is most often just their rank.

    In a draw game, ``hole`` must be what the seat held on the street that the bet reads.
    """
    reading = reading_of(game, bet)
    if (rule := reading.rule) is None:
        return hole_rank(cast("HoleTable", bet.paytable), hole, dealer)
    if reading.of_loser:
        ours, theirs = rank_hand(game.hand, hole, board), rank_hand(game.hand, dealer, board)
        if ours == theirs:
            return NO_LOSER
        reading = reading.of("seat" if ours < theirs else "dealer")
    hole, board = reading.pick(hole, dealer, board, extra)
    return grade_hand(rule, hole, board, tables_of(game, bet)[0].traits)


def cards_count_after_fold(game: HouseGame, wagers: Iterable[str]) -> bool:
    """Whether any of these wagers still reads the seat's cards once it has folded."""
    return any(
        wager.survives_fold and "seat" in reading_of(game, wager).holes
        if isinstance(wager, SideBet)
        else isinstance(wager.on_fold, Paytable)
        for wager in map(all_wagers(game).__getitem__, wagers)
    )


def share_meters(
    game: HouseGame,
    meters: Mapping[str, int],
    stakes: Mapping[int, Mapping[str, int]],
    outcomes: Mapping[int, Outcome],
) -> tuple[dict[int, dict[str, int]], tuple[Hit, ...]]:
    """Divides each meter among the seats that won a jackpot from it.

    Returns the meters to give :func:`settle` for each seat, and what each meter pays in all.
    """
    shares: dict[int, dict[str, int]] = {seat: {} for seat in outcomes}
    winners_of = {}
    for name, meter in meters.items():
        winners = {
            seat: prize
            for seat, outcome in outcomes.items()
            if name in outcome.side_ranks
            and isinstance(prize := ruling_on(game, name, outcome).odds, Jackpot)
        }
        for seat, base in _divide_meter(meter, winners).items():
            shares[seat][name] = base
        if winners:
            winners_of[name] = winners
    hits = []
    for name, winners in winners_of.items():
        prizes = sum(int(shares[seat][name] * won.share) for seat, won in winners.items())
        withheld = sum(
            _cut_by_cap(game, settle(game, stakes[seat], outcomes[seat], shares[seat]), name)
            for seat in winners
        )
        is_whole = not withheld and sum(won.share for won in winners.values()) >= 1
        hits.append(Hit(name, prizes - withheld, is_whole))
    return shares, tuple(hits)


def _ruling_on_side_bet(game: HouseGame, bet: SideBet, outcome: Outcome) -> Ruling:
    if outcome.result == "fold" and not bet.survives_fold:
        return Ruling("lose", "fold")
    if (rank := outcome.side_ranks[bet.name]) == NO_LOSER:
        return Ruling("lose", "tie")
    return _by_table(tables_of(game, bet)[0], rank, "cards")


def _ruling_on_bonus(game: HouseGame, wager: Wager, outcome: Outcome) -> Ruling:
    """A bonus has no stake of its own to lose, so one that does not pay is a push."""
    if outcome.result == "fold":
        return Ruling("push", "fold")
    ruling = _by_table(tables_of(game, wager)[-1], outcome.rank, "cards")
    return msgspec.structs.replace(ruling, odds="push") if ruling.odds == "lose" else ruling


def _by_table(table: Lines, rank: int, cause: _Cause) -> Ruling:
    line, odds = table.met(rank)
    return Ruling(odds, cause, table, line)


def _divide_meter(meter: int, winners: Mapping[int, Jackpot]) -> dict[int, int]:
    """For each winning seat, the amount that its percentage applies to.

    Shares below 100% are paid first, and are scaled down if together they exceed the meter. The
    seats that won 100% split the rest. On a meter of 1,000, a 10% winner gets 10% of 1,000, and
    two 100% winners each get all of 450.
    """
    parts = {seat: won.share for seat, won in winners.items() if won.share < 1}
    base = meter // max(sum(parts.values()), 1)
    rest = meter - sum(int(base * share) for share in parts.values())
    return {
        seat: base if seat in parts else rest // (len(winners) - len(parts)) for seat in winners
    }


def _cut_by_cap(game: HouseGame, nets: Mapping[str, int], name: str) -> int:
    """What the cap takes from one of a seat's wins. They share the cut in proportion."""
    wins = {line: nets[line] for line in capped_lines(game) if nets.get(line, 0) > 0}
    return -nets.get(CAP, 0) * wins[name] // sum(wins.values()) if name in wins else 0
