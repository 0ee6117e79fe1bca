"""The result that a history records: how ours differs from it, and which pots paid its rake."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from pokerrules.errors import quoted
from pokerrules.histories.amounts import from_chips, to_chips, within_a_chip, written
from pokerrules.play.state import public_of
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.events import Returned, Won
from pokerrules.poker.hand import Hand
from pokerrules.poker.pots import claims, divide_pot

# Odd chips blur a pot's size as its winners' shares give it, so the sizes nearby are tried too.
_NEARBY = (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6)
_TRIES = 200


class Result(NamedTuple):
    """How a history says that a hand ended. Each list is by player, and is empty if not given."""

    stacks: Sequence[Decimal]  # an unknown one is infinite
    wording: str  # how a message gives one of the stacks, as in "finishing_stacks has {}"
    winnings: Sequence[Decimal] = ()  # the least that each player collected
    pot: int | None = None  # in chips, with the rake; only the sites give it
    names: Sequence[str] = ()

    def name(self, player: int) -> str:
        return quoted(self.names[player]) if self.names else f"p{player + 1}"


def differences(hand: Hand, result: Result, unit: Decimal) -> list[str]:
    """Each way in which a finished hand differs from its recorded result, in words."""
    wrong = list(_wrong_stacks(hand, result, unit))
    if result.pot is not None:
        if wrong and _differs_by_odd_chips(hand, result, unit):
            wrong.append("this may be an odd chip")
        if hand.pot != result.pot:
            ours, theirs = from_chips(hand.pot, unit), from_chips(result.pot, unit)
            wrong.append(f"the pot is {written(ours)}, but {written(theirs)} at the site")
    return [*wrong, *_wrong_winnings(hand, result, unit)]


def chips_by_seat(hand: Hand, *kinds: type[Won | Returned]) -> list[int]:
    chips = [0] * len(hand.stacks)
    for event in hand.events:
        if isinstance(event, kinds):
            chips[event.seat] += event.amount
    return chips


def rake_by_pot(hand: Hand, fees: int, listed: Sequence[int], won: Sequence[int]) -> list[int]:
    """Divides the fees among the pots of a finished hand.

    It matters when different players win the side pots.

    :param listed: the pots after fees, if the summary lists them, as PokerStars' does.
    :param won: by seat, what the site paid.
    """
    pots = [pot.amount for pot in hand.pots]
    taken = [pot - net for pot, net in zip(pots, listed, strict=False)]
    if len(listed) == len(pots) and sum(taken) == fees and min(taken) >= 0:
        return taken
    divisions = _Pots(hand).divisions(0, fees, Counter(dict(enumerate(won))))
    return min(islice(divisions, _TRIES), key=lambda division: division[0])[1]


def _wrong_stacks(hand: Hand, result: Result, unit: Decimal) -> Iterator[str]:
    for player, (chips, theirs) in enumerate(zip(hand.stacks, result.stacks, strict=False)):
        if chips is None or not theirs.is_finite():
            continue
        ours = from_chips(chips, unit)
        if ours != theirs and not within_a_chip(theirs, chips, unit):
            recorded = result.wording.format(written(theirs))
            yield f"{result.name(player)} ends with {written(ours)}, but {recorded}"


def _wrong_winnings(hand: Hand, result: Result, unit: Decimal) -> Iterator[str]:
    """Recorded winnings may be lower than ours: they are after rake, and often left at zero."""
    if not result.winnings:
        return
    collected = chips_by_seat(hand, Won, Returned)  # some rooms count an uncalled bet as won
    for player, (chips, theirs) in enumerate(zip(collected, result.winnings, strict=True)):
        ours = from_chips(chips, unit)
        is_more = theirs.is_finite() and theirs > ours
        if is_more and not (chips and within_a_chip(theirs, chips, unit)):
            amount = written(ours) if chips else "nothing"
            yield f"{result.name(player)} collects {amount}, but winnings has {written(theirs)}"


def _differs_by_odd_chips(hand: Hand, result: Result, unit: Decimal) -> bool:
    """Whether the stacks have the same total, and differ only as splitting a pot might."""
    gaps = [
        (chips or 0) - to_chips(theirs, unit)
        for chips, theirs in zip(hand.stacks, result.stacks, strict=True)
    ]
    return not sum(gaps) and max(gaps) < sum(type(event) is Won for event in hand.events)


class _Pots:
    def __init__(self, hand: Hand) -> None:
        public: PublicHand = public_of(hand)
        self.sizes = [pot.amount for pot in hand.pots]
        self.shape = public.runs, hand.game.boards, len(hand.game.hands)
        self.claims = [
            claims([seat for seat in public.betting.live if seat in pot.seats], public.tabled or {})
            for pot in hand.pots
        ]
        self.unraked = [+self.shares(place, 0) for place in range(len(self.sizes))]

    def shares(self, place: int, rake: int) -> Counter[int]:
        shares = Counter[int]()
        size = self.sizes[place]
        for seat, chips, *_ in divide_pot(size, min(rake, size), self.claims[place], *self.shape):
            shares[seat] += chips
        return shares

    def divisions(
        self, place: int, fees: int, owed: Counter[int]
    ) -> Iterator[tuple[int, list[int]]]:
        """Ways to take the fees from this pot and the later ones, the likeliest first.

        Each comes with the number of chips by which it misses what the seats are still owed.
        """
        if place == len(self.sizes) - 1:
            shares = self.shares(place, fees)
            yield sum(abs(chips - shares[seat]) for seat, chips in owed.items()), [fees]
            return
        # What a winner was paid gives the pot's size after fees, unless they win a later pot too.
        # If all its winners do, the pot is taken to pay in proportion to its size.
        size, unraked = self.sizes[place], self.unraked[place]
        last_here = unraked.keys() - {seat for later in self.unraked[place + 1 :] for seat in later}
        if last_here:
            paid, due = (sum(chips[seat] for seat in last_here) for chips in (owed, unraked))
            guess = size - paid * size // due
        else:
            guess = fees * size // sum(self.sizes[place:])
        rakes = dict.fromkeys(max(0, min(guess + step, fees, size)) for step in _NEARBY)
        tried = {rake: self.shares(place, rake) for rake in rakes}
        exact = [rake for rake in tried if all(tried[rake][s] == owed[s] for s in last_here)]
        for rake in exact or list(tried)[:1]:
            rest = owed.copy()
            rest.subtract(tried[rake])
            for missed, later in self.divisions(place + 1, fees - rake, rest):
                yield missed, [rake, *later]
