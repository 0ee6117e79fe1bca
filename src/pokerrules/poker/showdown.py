"""Who shows, who mucks, and who wins each pot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pokerrules.core.evaluation import evaluate
from pokerrules.core.ranks import HandRank
from pokerrules.core.shuffle import Cards
from pokerrules.core.source import Waiting
from pokerrules.core.wire import Wire


class RecordedShowdown(Wire, frozen=True):
    """What a history says of the showdown. It replaces the game's own order and mucking."""

    order: tuple[int, ...]  # any seat that is not listed shows afterwards, in the usual order
    mucked: tuple[int, ...]


def table_hands(
    order: Sequence[int],
    hands: Mapping[int, Cards],
    muck_beaten: bool,
    recorded: RecordedShowdown | None,
) -> dict[int, HandRank | None]:
    """In order of showing, each seat's rank, or None if it mucks.

    ``hands`` has only the seats whose cards are all known. A seat that has an unknown card and does
    not muck is left out of the answer.
    """
    if recorded is not None:
        order = [seat for seat in dict.fromkeys((*recorded.order, *order)) if seat in order]
    tabled: dict[int, HandRank | None] = {}
    best = 0
    for seat in order:
        if recorded is not None and seat in recorded.mucked:
            tabled[seat] = None
        elif seat in hands:
            rank = evaluate(hands[seat])
            tabled[seat] = None if muck_beaten and recorded is None and rank < best else rank
            best = max(best, rank)
    return tabled


def winners(seats: Sequence[int], tabled: Mapping[int, HandRank | None]) -> list[int]:
    """Which of these seats share a pot, in the order given.

    :raises Waiting: if that depends on a card that nobody knows. We never guess.
    """
    claims = [seat for seat in seats if tabled.get(seat, True)]
    if not claims:  # the last to muck had nobody left to lose to
        return [[seat for seat in tabled if seat in seats][-1]]
    if len(claims) == 1:
        return claims
    for seat in claims:
        if seat not in tabled:
            raise Waiting(seat)
    best = max([tabled[seat] or 0 for seat in claims])
    return [seat for seat in claims if tabled[seat] == best]
