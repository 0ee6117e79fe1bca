"""Who acts first on a street that the up cards open.

The streets of a poker game: what each one deals, and who opens its betting.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from pokerrules.cards.shuffle import Cards
from pokerrules.checks import instance, label, one_of, whole
from pokerrules.errors import RulesError
from pokerrules.parts import Part

Opener: TypeAlias = Literal["position", "low card", "high card", "high hand", "low hand"]

MOST_HELD = 10  # a menu lists every choice of discards, and ten cards have 1,024


@dataclass(frozen=True, init=False)
class PokerStreet(Part):
    """One street of a poker game. Players discard or draw, then cards are dealt, then they bet.

    :param down: how many cards each player gets face down.
    :param up: how many cards each player gets face up.
    :param board: how many cards each board gets.
    :param discard: how many cards each player must throw away, without replacements.
    :param draw: how many cards each player may exchange, at most.
    :param opener: who acts first. ``"position"`` is the player after the blinds, or on later
        streets after the button. The others read the up cards: ``"low card"`` and ``"high hand"``
        count aces high, as in stud, and ``"high card"`` and ``"low hand"`` count them low, as in
        razz.
    :param big_bet: whether fixed limit uses its big size.
    :param betting: False for a street with no betting.
    """

    name: str
    down: int
    up: int
    board: int
    discard: int
    draw: int
    opener: Opener
    big_bet: bool
    betting: bool

    def __init__(
        self,
        name: str,
        *,
        down: int = 0,
        up: int = 0,
        board: int = 0,
        discard: int = 0,
        draw: int = 0,
        opener: Opener = "position",
        big_bet: bool = False,
        betting: bool = True,
    ) -> None:
        counts = {"down": down, "up": up, "board": board, "discard": discard, "draw": draw}
        self._set(
            name=label("a street's name", name),
            **{what: whole(what, count, 0, MOST_HELD) for what, count in counts.items()},
            opener=one_of("opener", opener, *get_args(Opener)),
            big_bet=instance("big_bet", big_bet, bool),
            betting=instance("betting", betting, bool),
        )
        if self.discard and self.draw:
            raise RulesError(f"{self.name!r} may have a discard or a draw, but not both")
        if not self.betting and not any(counts.values()):
            raise RulesError(f"{self.name!r} has neither cards nor betting")
        if not self.betting and (self.big_bet or self.opener != "position"):
            raise RulesError(f"{self.name!r} has no betting, so it has no opener or big bet")


HOLDEM_STREETS = (
    PokerStreet("preflop", down=2),
    PokerStreet("flop", board=3),
    PokerStreet("turn", board=1, big_bet=True),
    PokerStreet("river", board=1, big_bet=True),
)


def aces_low(card: int) -> int:
    """A card's place in the order from the ace of clubs to the king of spades."""
    return (card + 4) % 52


# A tally counts the cards of each rank, with one digit in base 5 for each. These give one card's.
_tally_aces_high = [5 ** (card >> 2) for card in range(52)].__getitem__
_tally_aces_low = [5 ** (aces_low(card) >> 2) for card in range(52)].__getitem__


@lru_cache(maxsize=2**12)  # enough for every tally of up to four cards
def _strength(tally: int) -> int:
    """Orders the tallies of equally many up cards. Straights and flushes do not count."""
    groups = sorted([(tally // 5**rank % 5, rank) for rank in range(13)], reverse=True)
    counts, ranks = zip(*groups, strict=True)
    return int.from_bytes(counts + ranks, "big")


# Each seat's claim to open, given their up cards. The highest claim opens.
CLAIMS_TO_OPEN: dict[Opener, Callable[[list[Cards]], list[int]]] = {
    "low card": lambda hands: [-min(cards) for cards in hands],
    "high card": lambda hands: [max(map(aces_low, cards)) for cards in hands],
    "high hand": lambda hands: [_strength(sum(map(_tally_aces_high, cards))) for cards in hands],
    "low hand": lambda hands: [-_strength(sum(map(_tally_aces_low, cards))) for cards in hands],
}
