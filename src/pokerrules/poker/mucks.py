"""Making up the cards of a hand that was mucked unseen, which must be a beaten one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod

from pokerrules.core.cards import Card
from pokerrules.core.shuffle import Cards, Stream
from pokerrules.poker.public import PublicHand
from pokerrules.poker.showdown import Ranks, is_beaten, rank_hands

TRIES = 1000  # at a whole deal
_DRAWS = 500  # at one hand, in each of those tries


def mucked_seats(public: PublicHand) -> dict[int, list[Ranks]]:
    """Each seat that mucked, with the hands shown before it. The hardest to fit comes first."""
    mucked = {}
    shown: list[Ranks] = []
    for seat, ranks in (public.tabled or {}).items():
        if ranks is None:
            mucked[seat] = shown.copy()
        else:
            shown.append(ranks)
    return mucked


def beaten_cards(
    public: PublicHand,
    seen: Cards,
    pools: Sequence[Sequence[Card]],
    shown: Sequence[Ranks],
    stream: Stream,
) -> Cards | None:
    """A card from each pool to complete a hand that loses to ``shown``; None if none came up."""
    rules, boards = public.game.hands, public.boards()
    if len(pools) == 2 and pools[0] == pools[1]:  # so few holes can all be listed
        pairs = list(combinations(pools[0], 2))
        ranks = rank_hands(
            rules, {number: seen + pair for number, pair in enumerate(pairs)}, boards
        )
        fits = [pair for number, pair in enumerate(pairs) if is_beaten(ranks[number], shown)]
        return fits[stream.below(len(fits))] if fits else None
    for cards in _draws(pools, stream):
        if is_beaten(rank_hands(rules, {0: seen + cards}, boards)[0], shown):
            return cards
    return None


def _draws(pools: Sequence[Sequence[Card]], stream: Stream) -> Iterator[Cards]:
    choices = prod(map(len, pools))
    for _ in range(min(_DRAWS, 4 * choices)):
        number, cards = stream.below(choices), []
        for pool in pools:
            number, place = divmod(number, len(pool))
            cards.append(pool[place])
        if len(set(cards)) == len(cards):
            yield tuple(cards)
