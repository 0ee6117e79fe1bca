"""The streets of a poker game: what each one deals, and who opens its betting."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from pokerrules.core.checks import instance, label, one_of, whole
from pokerrules.core.errors import RulesError
from pokerrules.core.exports import exported
from pokerrules.core.parts import Part

Opener: TypeAlias = Literal["position", "low card", "high card", "high hand", "low hand"]

MOST_HELD = 10  # a menu lists every choice of discards, and ten cards have 1,024


@exported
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
