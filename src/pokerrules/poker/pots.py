"""Cutting the chips into pots, and the house's share of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

import msgspec

from pokerrules.checks import MAX_SEATS, decimal, ordered, whole, wrong_type
from pokerrules.errors import RulesError
from pokerrules.parts import Part

Share: TypeAlias = tuple[int, int, int, int]  # a seat, its chips, and the board and hand rule


class Pot(msgspec.Struct, frozen=True, gc=False):
    """The main pot or a side pot."""

    amount: int
    seats: tuple[int, ...]
    """The seats that can win it. While a street is being bet, this includes those who have yet to
    put in enough but still could."""


@dataclass(frozen=True, init=False)
class Rake(Part):
    """The house's share of a hand that gets past its first betting, rounded down to a chip.

    It is never taken from an uncalled bet. The main pot pays first, then each side pot in turn.

    :param cap: the most that one hand pays.
    :param caps: other caps for short-handed play, by the most players dealt in. With
        ``{2: 10, 4: 20}``, two players pay up to 10, three or four up to 20, and more up to
        ``cap``. It is kept as sorted pairs.
    """

    percent: Decimal
    cap: int | None
    caps: tuple[tuple[int, int], ...] = ()

    def __init__(
        self,
        percent: int | str | Decimal,
        *,
        cap: int | None = None,
        caps: Mapping[int, int] | Iterable[tuple[int, int]] = (),
    ) -> None:
        self._set(
            percent=decimal("the rake's percent", percent),
            cap=None if cap is None else whole("the rake's cap", cap),
            caps=_read_caps(caps),
        )
        if self.percent > 100:
            raise RulesError(f"the rake's percent must be at most 100, not {self.percent:f}")


def _read_caps(caps: Mapping[int, int] | Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    pairs = ordered("caps", list(caps.items()) if isinstance(caps, Mapping) else caps, MAX_SEATS)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise wrong_type("caps", "a mapping of numbers of players to chips", caps)
    by_players = {
        whole("a cap's number of players", players, 2, MAX_SEATS): whole("the rake's cap", cap)
        for players, cap in pairs
    }
    return tuple(sorted(by_players.items()))


def rake_by_pot(rake: Rake, pots: Sequence[Pot], players: int) -> list[int]:
    """The rake from each pot. It is worked out on running totals, so the hand rounds only once."""
    top, bottom = rake.percent.as_integer_ratio()
    cap = next((cap for most, cap in rake.caps if players <= most), rake.cap)
    shares: list[int] = []
    total = 0
    for pot in pots:
        total += pot.amount
        due = total * top // (100 * bottom)
        shares.append((due if cap is None else min(due, cap)) - sum(shares))
    return shares


def cut_pots(
    paid: Sequence[int], stacks: Sequence[int], dead: int, live: Sequence[int], able: Sequence[int]
) -> tuple[Pot, ...]:
    """A pot for each all-in level among the ``live`` seats, and one for what lies above.

    Seats still ``able`` to bet are in each pot that their stacks reach. Dead money goes to the
    main pot.
    """
    live = sorted(live)
    if len(able) == len(live) and (total := dead + sum(paid)):
        return (Pot(total, tuple(live)),)  # nobody is all in, so there is no side pot
    levels = sorted({max(paid), *(paid[seat] for seat in live if seat not in able)})
    pots = []
    below = floor = 0
    for level in levels:
        up_to = dead + sum([chips if chips < level else level for chips in paid])
        if up_to > below:
            seats = [
                seat
                for seat in live
                if paid[seat] >= level or (seat in able and paid[seat] + stacks[seat] > floor)
            ]
            pots.append(Pot(up_to - below, tuple(seats)))
        below, floor = up_to, level
    return tuple(pots)


def divide_pot(
    amount: int,
    rake: int,
    hands: Mapping[int, Sequence[int | None]],
    runs: int,
    boards: int,
    rules: int,
    tie_key: Callable[[int, int, int], list[int]] | None = None,
) -> list[Share]:
    """Takes the rake from a pot, and divides the rest by runs, boards, hand rules and ties.

    At each stage the odd chips go to the first. A rule under which nobody qualifies is left out.

    :param hands: by seat, the ranks under each rule on each board of each run, in that nesting.
    :param tie_key: given a seat, board and rule, sorts tied seats for odd chips. Without it they
        stay in the order of ``hands``.
    """
    amount -= rake
    if len(hands) == 1:
        return [(next(iter(hands)), amount, 0, 0)]
    if runs == boards == rules == 1:  # the usual pot, which the loops below would divide alike
        best = max([ranks[0] or 0 for ranks in hands.values()])
        if len(seats := [seat for seat, ranks in hands.items() if ranks[0] == best]) == 1:
            return [(seats[0], amount, 0, 0)]
    shares = []
    by_board = [amount]
    if runs * boards > 1:
        by_board = [chips for run in split(amount, runs) for chips in split(run, boards)]
    for board, chips in enumerate(by_board):
        winners = {}
        for rule in range(rules):
            contest = board * rules + rule
            if best := max([ranks[contest] or 0 for ranks in hands.values()]):
                winners[rule] = [seat for seat, ranks in hands.items() if ranks[contest] == best]
        for (rule, seats), part in zip(winners.items(), split(chips, len(winners)), strict=True):
            if tie_key is not None and part % len(seats):
                seats.sort(key={seat: tie_key(seat, board, rule) for seat in seats}.__getitem__)
            for seat, share in zip(seats, split(part, len(seats)), strict=True):
                shares.append((seat, share, board, rule))
    return shares


def split(amount: int, winners: int) -> list[int]:
    """Equal shares, with the odd chips one each to the first winners."""
    share, odd = divmod(amount, winners)
    return [share + 1] * odd + [share] * (winners - odd)
