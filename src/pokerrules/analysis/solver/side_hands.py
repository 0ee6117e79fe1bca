"""The hands that side bets read in a game with a shared board, and how the solver learns each."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple, TypeAlias

from pokerrules.cards.cards import CARDS
from pokerrules.cards.hand_rules import HandRule
from pokerrules.cards.shuffle import Cards
from pokerrules.errors import RulesError
from pokerrules.house.game import HouseGame
from pokerrules.house.layout import NO_LOSER, Reading, board_size, cuts, rank_hand, read, reading_of
from pokerrules.house.paytables import HoleTable, treats_suits_alike
from pokerrules.house.wagers import Result, SideBet

# The ranks of some side hands, each by its place in the list and rounded down to its band.
Ranks: TypeAlias = tuple[tuple[int, int], ...]
_NAMES_SUITS = "its hole table names suits"


class Source(Enum):
    """Where the solver gets a hand's rank from."""

    HOLES = auto()  # it has only hole cards, so it is ranked before solving
    READING = auto()  # the seat sees it, and a node reads it once its board is dealt
    SEAT = auto()  # it is the seat's hand at the showdown
    DEALER = auto()  # it is the dealer's hand at the showdown
    HIDDEN = auto()  # every deal of the cards that the seat cannot see is gone through


class SideHand(NamedTuple):
    """A hand that a side bet reads. A bet on the losing hand reads two, one for each side."""

    bet: SideBet
    reading: Reading
    source: Source
    bands: tuple[int, ...]  # the lowest rank of each run of ranks that the bet pays alike

    @property
    def rule(self) -> HandRule:
        assert self.reading.rule is not None  # only a hand of hole cards may have none
        return self.reading.rule

    def band_of(self, rank: int) -> int:
        return max(lowest for lowest in self.bands if lowest <= rank)


class SideHands:
    """The hands of the side bets that are solved with the main wagers."""

    def __init__(self, game: HouseGame, staked: Collection[str]) -> None:
        self.game = game
        self.all = [
            hand for bet in game.side_bets if bet.name in staked for hand in _hands_of(game, bet)
        ]
        self._on_loser = {
            hand.bet.name for hand in self.all if reading_of(game, hand.bet).whose == "loser"
        }

    @property
    def name_suits(self) -> bool:
        """Whether holes that differ only by suits may be paid differently."""
        return any(_names_suits(hand.bet) for hand in self.all)

    def check_suits_alike(self) -> None:
        for hand in self.all:
            if _names_suits(hand.bet):
                raise _cannot_solve(hand.bet, _NAMES_SUITS)

    def of(self, source: Source) -> dict[int, SideHand]:
        """The hands that have one source, by their places in the list."""
        return {place: hand for place, hand in enumerate(self.all) if hand.source is source}

    def read_so_far(self, hole: Cards, board: Cards) -> Ranks:
        """What the nodes before a decision would have read."""
        return tuple(
            (place, hand.band_of(rank_hand(hand.rule, hole, board[: hand.reading.board])))
            for place, hand in self.of(Source.READING).items()
            if hand.reading.board <= len(board)
        )

    def read_holes(self, cards: Sequence[int]) -> tuple[tuple[Ranks, ...], Sequence[int]]:
        """Groups the dealer's holes by what the bets on hole cards read with them.

        ``cards`` is the seat's hole, the dealer's face-up cards and any dead cards. Returns each
        group's ranks and, if there are several groups, the solver's table of each hole's group.
        """
        hands = self.of(Source.HOLES)
        if not hands:
            return ((),), ()
        known = tuple(CARDS[card] for card in cards)
        hole, up = known[:2], known[2 : 2 + self.game.dealer_up]
        unseen = [card for card in self.game.deck if card not in cards]
        dealers = [up + down for down in combinations(unseen, 2 - len(up))]
        if all(hand.reading.whose == "seat" for hand in hands.values()):
            dealers = dealers[:1]
        ranks = {
            dealer: tuple(
                (place, hand.band_of(read(self.game, hand.bet, hole, dealer, (), ())))
                for place, hand in hands.items()
            )
            for dealer in dealers
        }
        groups = tuple(sorted(set(ranks.values())))
        if len(groups) == 1:
            return groups, ()
        table = array("I", [0]) * (52 * 52)
        for dealer, each in ranks.items():
            table[52 * max(dealer) + min(dealer)] = groups.index(each)
        return groups, table

    def need_showdown_after_fold(self, known: Collection[int]) -> bool:
        """Whether a bet that survives a fold reads more than the hands at the ``known`` places."""
        return any(
            hand.bet.survives_fold and place not in known for place, hand in enumerate(self.all)
        )

    def side_ranks(self, ranks: Mapping[int, int], result: Result) -> dict[str, int]:
        """What settlement is told of each bet, given the result that the two hands have.

        A hand that is not in ``ranks`` belongs to a bet that a fold forfeited, so any rank serves.
        """
        loser = {"win": "dealer", "loss": "seat"}.get(result)
        side_ranks = dict.fromkeys(self._on_loser, NO_LOSER)
        for place, hand in enumerate(self.all):
            if hand.bet.name not in self._on_loser or hand.reading.whose == loser:
                side_ranks[hand.bet.name] = ranks.get(place, 1)
        return side_ranks


def _hands_of(game: HouseGame, bet: SideBet) -> Iterator[SideHand]:
    reading = reading_of(game, bet)
    if reading.whose == "both" and _names_suits(bet):
        raise _cannot_solve(bet, _NAMES_SUITS)
    readings = [reading]
    if reading.whose == "loser":
        readings = [reading._replace(whose="seat"), reading._replace(whose="dealer")]
    for each in readings:
        source = _source(game, each)
        if source is Source.HIDDEN and 0 < each.board < board_size(game):
            raise _cannot_solve(bet, "it reads hidden cards together with only part of the board")
        yield SideHand(bet, each, source, cuts(game, bet))


def _names_suits(bet: SideBet) -> bool:
    return isinstance(bet.paytable, HoleTable) and not treats_suits_alike(bet.paytable)


def _cannot_solve(bet: SideBet, reason: str) -> RulesError:
    return RulesError(
        f"the side bet {bet.name} cannot be solved with the main wagers, because {reason}"
    )


def _source(game: HouseGame, reading: Reading) -> Source:
    if reading.extra:
        return Source.HIDDEN
    if not reading.board:
        return Source.HOLES
    if reading.board == board_size(game) and reading.rule == game.hand:
        return Source.SEAT if reading.whose == "seat" else Source.DEALER
    return Source.READING if reading.whose == "seat" else Source.HIDDEN
