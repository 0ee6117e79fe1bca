"""Who plays in an environment and for how much, which is the same in every episode."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple, TypeAlias

from pokerrules.core.checks import MAX_SEATS, ordered, wrong_type
from pokerrules.core.errors import RulesError
from pokerrules.core.money import Money, to_money
from pokerrules.core.shuffle import Stream
from pokerrules.house.game import HouseGame
from pokerrules.house.round import Round
from pokerrules.poker.game import PokerGame
from pokerrules.poker.hand import Hand
from pokerrules.poker.lineup import read_stacks, usual_stack

Stakes: TypeAlias = Mapping[str, Money]


class PokerTerms(NamedTuple):
    game: PokerGame
    stacks: tuple[int | None, ...]

    def deal(self, stream: Stream) -> Hand:
        # A button that moved in turn would never move for a caller who seeds every episode.
        players = [seat for seat, stack in enumerate(self.stacks) if stack is not None]
        button = players[stream.below(len(players))]
        return self.game.deal(self.stacks, button=button, seed=stream.next_seed())


class HouseTerms(NamedTuple):
    game: HouseGame
    stakes: tuple[Stakes | None, ...]
    bankrolls: tuple[Money | None, ...] | None
    meters: Stakes | None

    def deal(self, stream: Stream) -> Round:
        return self.game.deal(
            *self.stakes, bankrolls=self.bankrolls, meters=self.meters, seed=stream.next_seed()
        )


def read_terms(
    game: PokerGame | HouseGame,
    stacks: Sequence[Money | None] | None,
    stakes: Stakes | Sequence[Stakes | None] | None,
    meters: Stakes | None,
) -> PokerTerms | HouseTerms:
    """The mappings are copied, so that the caller cannot change them between episodes."""
    given = None if stacks is None else ordered("stacks", stacks, MAX_SEATS)
    if isinstance(game, PokerGame):
        if stakes is not None or meters is not None:
            raise RulesError("only a house game has stakes and meters; give stacks=")
        chips: Sequence[Any] = (usual_stack(game),) * 2 if given is None else given
        game.deal(chips, seed=0)  # this names what is wrong with the stacks, such as too few
        return PokerTerms(game, read_stacks(chips))
    if not isinstance(game, HouseGame):
        raise wrong_type("game", "a HouseGame or a PokerGame", game)
    if stakes is None:
        stakes = _default_stakes(game)
    if isinstance(stakes, Mapping):
        stakes = [stakes] * (1 if given is None else len(given))
    seats = tuple(map(_copied, ordered("stakes", stakes, MAX_SEATS)))
    return HouseTerms(game, seats, given, _copied(meters))


def _default_stakes(game: HouseGame) -> Stakes:
    least = max(wager.minimum or 1 for wager in game.wagers)
    stake = to_money(ceil(Fraction(least) / Fraction(game.unit)), game.unit)
    return {wager.name: stake for wager in game.wagers}


def _copied(amounts: Stakes | None) -> Stakes | None:
    return dict(amounts) if isinstance(amounts, Mapping) else amounts
