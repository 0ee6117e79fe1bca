"""Who wins what: side pots, the showdown, the rake, and the shares of each pot.

At the end of a hand the engine calls :func:`rank_hands`, :func:`show_or_muck`, :func:`cut_pots`,
:func:`claims`, :func:`rake_by_pot` and :func:`divide_pot`, in that order. The usual hand has one
pot and no rake, and :func:`sole_winner` then stands in for the last four.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta

from pokerrules.cards.hand_rules import HandRule, Ranker, ranker
from pokerrules.cards.ranks import HandRank
from pokerrules.cards.shuffle import Cards
from pokerrules.checks import MAX_SEATS, decimal, ordered, whole, wrong_type
from pokerrules.errors import RulesError
from pokerrules.parts import Converted, Part, checked, or_none, part
from pokerrules.play.card_sources import Waiting
from pokerrules.play.wire import Wire

Share: TypeAlias = tuple[int, int, int, int]  # a seat, its chips, and the board and hand rule
# A hand's rank in each contest for a pot: under each hand rule on the first board, then on the
# next board, and so on. None does not qualify.
Ranks: TypeAlias = tuple[HandRank | None, ...]
Tabled: TypeAlias = Mapping[int, Ranks | None]  # by seat in order of showing; None is a muck


class Pot(msgspec.Struct, frozen=True, gc=False):
    """The main pot or a side pot.

    :ivar amount: the chips in it.
    :ivar seats: the seats that can win it. While a street is being bet, this includes those who
        have yet to put in enough but still could.
    """

    amount: int
    seats: tuple[int, ...]


@part
class Rake(Part):
    """The house's share of a hand that gets past its first betting, rounded down to a chip.

    It is never taken from an uncalled bet. The main pot pays first, then each side pot in turn.

    :param percent: the share, such as ``5`` or ``"4.5"``.
    :param cap: the most that one hand pays.
    :param caps: other caps for short-handed play, by the most players dealt in. With
        ``{2: 10, 4: 20}``, two players pay up to 10, three or four up to 20, and more up to
        ``cap``. It is kept as sorted pairs.
    """

    percent: Converted[int | str | Decimal, Decimal] = checked(
        decimal, what="the rake's percent", kw_only=False
    )
    cap: int | None = checked(or_none(whole), what="the rake's cap", default=None)
    caps: Converted[Mapping[int, int] | Iterable[tuple[int, int]], tuple[tuple[int, int], ...]] = (
        checked(lambda _, caps: _read_caps(caps), default=())
    )

    def __attrs_post_init__(self) -> None:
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


class RecordedShowdown(Wire, frozen=True):
    """What a history says where rule books differ. It replaces the game's own order and mucking."""

    order: tuple[int, ...]  # any seat that is not listed shows afterwards, in the usual order
    mucked: tuple[int, ...]
    openers: tuple[tuple[int, int], ...] = ()  # a street's number, and whose up cards opened it
    # The chips that the house took from each pot, in a game that has no Rake of its own.
    rake: tuple[Annotated[int, Meta(ge=0)], ...] = ()


@lru_cache(maxsize=64)
def copies_to_rank_with(rules: tuple[HandRule, ...]) -> tuple[HandRule, ...]:
    """A rule that has ranked holds all 52 cards, and the game inside a view must hold none."""
    return tuple(rule.replace() for rule in rules)


@lru_cache(maxsize=256)
def _rankers(rules: tuple[HandRule, ...]) -> list[Ranker]:
    return [ranker(rule) for rule in copies_to_rank_with(rules)]


def rank_hands(
    rules: tuple[HandRule, ...], holes: Mapping[int, Cards], boards: Sequence[Cards]
) -> dict[int, Ranks]:
    rankers = _rankers(rules)
    if len(rankers) == len(boards) == 1:  # the usual showdown, which the line below ranks alike
        (rank,), (board,) = rankers, boards
        return {seat: (rank(hole, board),) for seat, hole in holes.items()}
    return {
        seat: tuple([rank(hole, board) for board in boards for rank in rankers])
        for seat, hole in holes.items()
    }


def show_or_muck(
    order: Sequence[int],
    ranks: Mapping[int, Ranks],
    muck_beaten: Sequence[int],
    recorded: RecordedShowdown | None,
) -> Tabled:
    """Shows or mucks each hand in turn. The seats in ``muck_beaten`` show no beaten hand.

    ``ranks`` is in the same order, and has only the seats whose cards are all known. A seat that
    has an unknown card and does not muck is left out of the answer.
    """
    if recorded is None and not muck_beaten:
        return ranks
    if recorded is not None:
        order = [seat for seat in dict.fromkeys((*recorded.order, *order)) if seat in order]
        muck_beaten = ()
    tabled: dict[int, Ranks | None] = {}
    for seat in order:
        if recorded is not None and seat in recorded.mucked:
            tabled[seat] = None
        elif seat in ranks:
            mucks = seat in muck_beaten and is_beaten(
                ranks[seat], list(filter(None, tabled.values()))
            )
            tabled[seat] = None if mucks else ranks[seat]
    return tabled


def is_beaten(ranks: Ranks, shown: Sequence[Ranks]) -> bool:
    """Whether a hand wins no share of a pot against those already shown."""
    return all(
        rank is None or any(rank < (other[contest] or 0) for other in shown)
        for contest, rank in enumerate(ranks)
    )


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


def claims(seats: Sequence[int], tabled: Tabled) -> dict[int, Ranks]:
    """The hands of those seats that contest a pot, in the order given. A lone one needs no ranks.

    :raises Waiting: if the winner depends on a card that nobody knows. We never guess.
    """
    standing: dict[int, Ranks] = {}
    for seat in seats:
        if (ranks := tabled.get(seat, ())) is not None:
            standing[seat] = ranks
    if len(standing) > 1:
        for seat in standing:
            if seat not in tabled:
                raise Waiting(seat)
    # If they all mucked, the last to do so had nobody left to lose to.
    return standing or {[seat for seat in tabled if seat in seats][-1]: ()}


def sole_winner(by_seat: Mapping[int, Sequence[int | None] | None]) -> int | None:
    """The seat that takes the whole pot, or None if :func:`divide_pot` must work that out.

    It must after a tie or a muck, and with several boards or hand rules.
    """
    seats = [*by_seat]
    if len(seats) == 1:
        return seats[0]
    hands: list[Any] = [*by_seat.values()]
    if None in hands or len(hands[0]) > 1 or hands.count(best := max(hands)) > 1:
        return None
    return seats[hands.index(best)]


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


def divide_pot(
    amount: int,
    rake: int,
    by_seat: Mapping[int, Sequence[int | None]],
    runs: int,
    boards: int,
    rules: int,
    tie_key: Callable[[int, int, int], list[int]] | None = None,
) -> list[Share]:
    """Takes the rake from a pot, and divides the rest by runs, boards, hand rules and ties.

    At each stage the odd chips go to the first. A rule under which nobody qualifies is left out.

    :param by_seat: each seat's ranks under each rule on each board of each run, in that nesting.
    :param tie_key: given a seat, board and rule, sorts tied seats for odd chips. Without it they
        stay in the order of ``by_seat``.
    """
    amount -= rake
    if (winner := sole_winner(by_seat)) is not None:
        return [(winner, amount, 0, 0)]
    shares = []
    by_board = [amount]
    if runs * boards > 1:
        by_board = [chips for run in split(amount, runs) for chips in split(run, boards)]
    for board, chips in enumerate(by_board):
        winners = {}
        for rule in range(rules):
            contest = board * rules + rule
            if best := max([ranks[contest] or 0 for ranks in by_seat.values()]):
                winners[rule] = [seat for seat, ranks in by_seat.items() if ranks[contest] == best]
        for (rule, seats), won in zip(winners.items(), split(chips, len(winners)), strict=True):
            if tie_key is not None and won % len(seats):
                seats.sort(key={seat: tie_key(seat, board, rule) for seat in seats}.__getitem__)
            for seat, share in zip(seats, split(won, len(seats)), strict=True):
                shares.append((seat, share, board, rule))
    return shares


def split(amount: int, winners: int) -> list[int]:
    """Equal shares, with the odd chips one each to the first winners."""
    share, odd = divmod(amount, winners)
    return [share + 1] * odd + [share] * (winners - odd)
