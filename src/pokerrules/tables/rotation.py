"""Mixed games: several poker games that a table deals in turn."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from pokerrules.checks import instance, ordered, whole, wrong_type
from pokerrules.errors import RulesError
from pokerrules.parts import Converted, Part, checked, part
from pokerrules.poker import BettingStructure, Blinds, FixedLimit, PokerGame, SpreadLimit
from pokerrules.poker.betting import read_structure

MAX_GAMES = 100
MAX_HANDS = 10**6
_TWO_BLINDS = "a small and a big blind"


def _read_games(what: str, games: Iterable[PokerGame]) -> tuple[PokerGame, ...]:
    return tuple(instance("each game", each, PokerGame) for each in ordered(what, games, MAX_GAMES))


@part
class Rotation(Part):
    """Poker games that take turns. Give it to a :class:`Table` or a :class:`Tournament`.

    :param games: in order, each with its own stakes. The first follows the last.
    :param hands: how many hands a table deals of each.
    """

    games: Converted[Iterable[PokerGame], tuple[PokerGame, ...]] = checked(
        _read_games, kw_only=False
    )
    hands: int = checked(whole, 1, MAX_HANDS, default=8)

    def __attrs_post_init__(self) -> None:
        if not self.games:
            raise RulesError("a rotation needs at least one game")

    @property
    def capacity(self) -> int:
        """How many can play at once: as many as its smallest game allows."""
        return min(game.capacity for game in self.games)

    def with_stakes(self, blinds: Blinds, *, betting: BettingStructure | None = None) -> Rotation:
        """The same games at other stakes, as a tournament's :class:`Level` sets them.

        The blinds go to the first game that has their kind (blinds, a bring-in, a blind on the
        button or antes only), and to every game with the same forced bets as that one. All other
        forced bets, and all fixed and spread limits, grow by the same factor as its ``big``,
        rounded down.

        :param betting: replaces the structure of each game that has one of the same class.
        :raises RulesError: if no game has that kind of blinds, or that class of structure.
        """
        old = blinds_like(self, instance("blinds", blinds, Blinds))
        structures = {type(game.betting) for game in self.games}
        if betting is not None and type(read_structure(betting)) not in structures:
            raise RulesError(f"no game of the rotation has {type(betting).__name__} betting")
        factor = Fraction(blinds.big, old.big)
        games = [
            game.replace(
                blinds=blinds if game.blinds == old else _scaled_blinds(game.blinds, factor),
                betting=betting
                if betting is not None and type(betting) is type(game.betting)
                else scaled_limits(game.betting, factor),
            )
            for game in self.games
        ]
        return Rotation(games, hands=self.hands)


def as_rotation(game: PokerGame | Rotation) -> Rotation:
    """Checks a table's ``game`` argument. Inside a table, one game is a rotation of one."""
    if not isinstance(game, PokerGame | Rotation):
        raise wrong_type("game", "a PokerGame or a Rotation", game)
    return game if isinstance(game, Rotation) else Rotation([game])


def game_after(rotation: Rotation, deals: int) -> PokerGame:
    """The game that a table plays once it has dealt this many hands."""
    return rotation.games[deals // rotation.hands % len(rotation.games)]


def blinds_after(rotation: Rotation, deals: int) -> Blinds | None:
    """The forced bets of the next game that is not stud; None if every game is."""
    for ahead in range(len(rotation.games)):
        blinds = game_after(rotation, deals + ahead * rotation.hands).blinds
        if not blinds.bring_in:
            return blinds
    return None


def blinds_like(rotation: Rotation, blinds: Blinds) -> Blinds:
    """The forced bets of the first game that has the same kind as these."""
    kind = _kind_of(blinds)
    for game in rotation.games:
        if _kind_of(game.blinds) == kind:
            return game.blinds
    raise RulesError(f"no game of the rotation has {kind}")


def forced_bets_at(game: PokerGame, blinds: Blinds) -> Blinds:
    """A single game's forced bets at a level with these blinds.

    Stud, Short Deck and games with antes only have no use for a small and a big blind. They keep
    their own kind of forced bets, in proportion to the big blind. An ante of either kind that the
    level states replaces the game's.
    """
    own = game.blinds
    if _kind_of(blinds) != _TWO_BLINDS or _kind_of(own) == _TWO_BLINDS:
        return blinds
    scaled = _scaled_blinds(own, Fraction(blinds.big, own.big))
    antes = blinds if blinds.ante or blinds.big_blind_ante else scaled
    return scaled.replace(
        ante=antes.ante, big_blind_ante=antes.big_blind_ante, straddle=blinds.straddle
    )


def _kind_of(blinds: Blinds) -> str:
    if blinds.bring_in:
        return "a bring-in"
    if blinds.no_blinds:
        return "antes only"
    return "a blind on the button" if blinds.button_blind else _TWO_BLINDS


def _scaled(chips: int, factor: Fraction) -> int:
    """Rounded down, but never to nothing."""
    return max(int(chips * factor), 1) if chips else 0


def _scaled_blinds(blinds: Blinds, factor: Fraction) -> Blinds:
    return blinds.replace(
        small=_scaled(blinds.small, factor),
        big=_scaled(blinds.big, factor),
        ante=_scaled(blinds.ante, factor),
        big_blind_ante=_scaled(blinds.big_blind_ante, factor),
        bring_in=_scaled(blinds.bring_in, factor),
    )


def scaled_limits(betting: BettingStructure, factor: Fraction) -> BettingStructure:
    """A fixed or spread limit times a factor. Any other structure follows the blinds by itself."""
    match betting:
        case FixedLimit(small=small, big=big):
            return betting.replace(small=_scaled(small, factor), big=_scaled(big, factor))
        case SpreadLimit(minimum=least, maximum=most):
            return betting.replace(minimum=_scaled(least, factor), maximum=_scaled(most, factor))
    return betting
