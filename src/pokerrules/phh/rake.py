"""Which pots a hand's fees came from. It matters when different players win the side pots."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from pokerrules.play.state import public_of
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.hand import Hand
from pokerrules.poker.pots import claims, divide_pot

# Odd chips blur a pot's size as its winners' shares give it, so the sizes nearby are tried too.
_NEARBY = (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6)
_TRIES = 200


def rake_by_pot(hand: Hand, fees: int, listed: Sequence[int], won: Sequence[int]) -> list[int]:
    """Divides the fees among the pots of a finished hand.

    :param listed: the pots after fees, if the summary lists them, as PokerStars' does.
    :param won: by seat, what the site paid.
    """
    pots = [pot.amount for pot in hand.pots]
    taken = [pot - net for pot, net in zip(pots, listed, strict=False)]
    if len(listed) == len(pots) and sum(taken) == fees and min(taken) >= 0:
        return taken
    divisions = _Pots(hand).divisions(0, fees, Counter(dict(enumerate(won))))
    return min(islice(divisions, _TRIES), key=lambda division: division[0])[1]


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
