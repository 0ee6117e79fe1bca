"""Who shows, who mucks, and who has a claim to each pot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from typing import Annotated, TypeAlias

from msgspec import Meta

from pokerrules.cards.hand_rules import HandRule, ranker
from pokerrules.cards.rankings import LOWS
from pokerrules.cards.ranks import HandRank, Ranking
from pokerrules.cards.shuffle import Cards
from pokerrules.play.card_sources import Waiting
from pokerrules.play.wire import Wire
from pokerrules.poker.streets import aces_low

# A hand's rank in each contest for a pot: under each hand rule on the first board, then on the
# next board, and so on. None does not qualify.
Ranks: TypeAlias = tuple[HandRank | None, ...]
Tabled: TypeAlias = Mapping[int, Ranks | None]  # by seat in order of showing; None is a muck


class RecordedShowdown(Wire, frozen=True):
    """What a history says where rule books differ. It replaces the game's own order and mucking."""

    order: tuple[int, ...]  # any seat that is not listed shows afterwards, in the usual order
    mucked: tuple[int, ...]
    openers: tuple[tuple[int, int], ...] = ()  # a street's number, and whose up cards opened it
    # The chips that the house took from each pot, in a game that has no Rake of its own.
    rake: tuple[Annotated[int, Meta(ge=0)], ...] = ()


@cache
def apart(rules: tuple[HandRule, ...]) -> tuple[HandRule, ...]:
    """Copies to rank with. A rule that has ranked holds all 52 cards, and a view must hold none."""
    return tuple(rule.replace() for rule in rules)


def rank_hands(
    rules: tuple[HandRule, ...], holes: Mapping[int, Cards], boards: Sequence[Cards]
) -> dict[int, Ranks]:
    cards, rules = holes.values(), apart(rules)
    contests = [map(ranker(rule), cards, repeat(board)) for board in boards for rule in rules]
    return dict(zip(holes, zip(*contests, strict=True), strict=True))


def is_beaten(ranks: Ranks, shown: Sequence[Ranks]) -> bool:
    """Whether a hand wins no share of a pot against those already shown."""
    return all(
        rank is None or any(rank < (other[contest] or 0) for other in shown)
        for contest, rank in enumerate(ranks)
    )


def table_hands(
    order: Sequence[int],
    ranks: Mapping[int, Ranks],
    muck_beaten: Sequence[int],
    recorded: RecordedShowdown | None,
) -> Tabled:
    """Shows or mucks each hand in turn. The seats in ``muck_beaten`` show no beaten hand.

    ``ranks`` has only the seats whose cards are all known. A seat that has an unknown card and does
    not muck is left out of the answer.
    """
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


def claims(seats: Sequence[int], tabled: Tabled) -> dict[int, Ranks]:
    """The hands of those seats that contest a pot, in the order given. A lone one needs no ranks.

    :raises Waiting: if the winner depends on a card that nobody knows. We never guess.
    """
    standing = [seat for seat in seats if tabled.get(seat, True)]
    if not standing:  # the last to muck had nobody left to lose to
        return {[seat for seat in tabled if seat in seats][-1]: ()}
    if len(standing) == 1:
        return {standing[0]: ()}
    for seat in standing:
        if seat not in tabled:
            raise Waiting(seat)
    return {seat: tabled[seat] or () for seat in standing}


def odd_chip_key(rule: HandRule, hole: Cards, board: Cards) -> list[int]:
    """Stud's order among tied hands: the highest card that plays, by suit, or a low's lowest."""

    def key(card: int) -> int:
        if rule.ranking in (Ranking.ACE_TO_FIVE, Ranking.BADUGI):
            return aces_low(card)
        return card if rule.ranking in LOWS else -card

    # Of two cards that serve equally the earlier plays, so the better suit is put first.
    if rule.from_hole is None:
        hole, board = hole + board, ()
    return sorted(map(key, rule.best(sorted(hole, key=key), sorted(board, key=key))))
