"""The exact value of each choice at a decision, and the policy that takes the best."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import overload

from pokerrules.analysis.pricing import shared_board
from pokerrules.analysis.pricing.exact_stakes import in_money, stakes_or_default
from pokerrules.analysis.pricing.planning import (
    check_solvable,
)
from pokerrules.core.actions import CHECK, FOLD, Action
from pokerrules.core.cards import Card, CardsLike, parse_cards
from pokerrules.core.checks import instance, ordered, wrong_type
from pokerrules.core.errors import CardError, RulesError
from pokerrules.core.exports import exported
from pokerrules.core.money import Money
from pokerrules.core.state import public_of
from pokerrules.house.felt import board_at
from pokerrules.house.game import HouseGame
from pokerrules.house.public import PublicRound
from pokerrules.house.round import Round, RoundView


@overload
def advise(view: RoundView, /) -> dict[Action, Fraction]: ...
@overload
def advise(
    game: HouseGame,
    *,
    hole: CardsLike,
    board: CardsLike = (),
    stakes: Mapping[str, Money] | None = None,
    actions: Iterable[Action | str] | None = None,
) -> dict[Action, Fraction]: ...
def advise(
    game: HouseGame | RoundView,
    *,
    hole: CardsLike | None = None,
    board: CardsLike | None = None,
    stakes: Mapping[str, Money] | None = None,
    actions: Iterable[Action | str] | None = None,
) -> dict[Action, Fraction]:
    """The exact value of each choice at a decision, the best first.

    A value is the round's expected net on all the stakes, side bets included, in Antes, with best
    play afterwards. Of equal choices the smaller stake comes first, and a check before a fold.

    :param game: a game, with the options below; or, alone, the view of the seat to act. From a
        view, only the bets that the seat's bankroll can pay count, now and later.
    :param board: the board cards so far, in the order dealt.
    :param stakes: as for :func:`analyze`.
    :param actions: the seat's earlier choices. By default it checked wherever it could, and
        otherwise made the one bet on offer.
    :raises RulesError: if there is no such decision, or the game cannot be solved.
    :raises IllegalAction: if an earlier action was not on offer.
    """
    if isinstance(game, RoundView):
        if any(option is not None for option in (hole, board, stakes, actions)):
            raise TypeError("a view holds its own cards, stakes and actions; give it alone")
        view = game
    elif not isinstance(game, HouseGame):
        raise wrong_type("the game", "a HouseGame or a view of a Round", game)
    elif hole is None:
        raise TypeError("advice on a game needs hole=")
    else:
        cards = parse_cards(hole), parse_cards(() if board is None else board)
        view = _play_up_to(game, *cards, stakes, actions).view(0)
    return _choice_values(view, many=False)


@exported
@dataclass(frozen=True)
class BestPlay:
    """The policy that makes the first choice of :func:`advise`, as ``policy(view, rng)``.

    It is ready for :func:`simulate`, and pickles. Each process remembers what it has solved
    before the flop.

    :raises RulesError: if the game cannot be solved.
    """

    game: HouseGame
    """The game that it plays."""

    def __post_init__(self) -> None:
        check_solvable(self.game)

    def __call__(self, view: RoundView, rng: object = None) -> Action:
        """The best legal choice for the seat to act. It does not use ``rng``."""
        game = instance("the view", view, RoundView).game
        if game is not self.game and game != self.game:
            raise RulesError(f"this policy plays {self.game.name}, and the view has other rules")
        return next(iter(_choice_values(view, many=True)))


def _choice_values(view: RoundView, *, many: bool) -> dict[Action, Fraction]:
    check_solvable(view.game)
    if view.seat is None or view.seat != view.to_act:
        raise RulesError("advice needs the view of the seat that is to act")
    public: PublicRound = public_of(view)
    return shared_board.choice_values(view, public.stakes[view.seat], many=many)


def _play_up_to(
    game: HouseGame,
    hole: tuple[Card, ...],
    board: tuple[Card, ...],
    stakes: Mapping[str, Money] | None,
    actions: Iterable[Action | str] | None,
) -> Round:
    """Play a real round up to the decision, so the engine checks the cards, stakes and actions."""
    check_solvable(game)
    if len(hole) != game.hole_cards:
        raise CardError(f"a hole has {game.hole_cards} cards, not {len(hole)}")
    sizes = sorted({board_at(game, street.name) for street in game.streets if street.choices})
    if len(board) not in sizes:
        raise RulesError(
            f"{game.name} has no decision on a board of {len(board)} cards"
            + (f", only on {' or '.join(map(str, sizes))}" if sizes else "")
        )
    if stakes is None:
        stakes = in_money(game, stakes_or_default(game, None))
    round_ = game.deal(stakes, hole=[hole], board=board, seed=0)
    for action in () if actions is None else ordered("actions", actions, len(game.streets)):
        round_.act(action)
    while actions is None and len(round_.board) < len(board):
        round_.act(_quiet_choice(round_))
    if round_.is_over:
        raise RulesError("the earlier actions leave the seat nothing more to decide")
    if len(round_.board) != len(board):
        raise RulesError(
            f"the earlier actions lead to a decision on a board of {len(round_.board)} cards, "
            f"not {len(board)}"
        )
    return round_


def _quiet_choice(round_: Round) -> Action:
    """A check if one is offered, or else the only bet."""
    staying = [choice for choice in round_.legal_actions() if choice != FOLD]
    if CHECK in staying:
        return CHECK
    if len(staying) > 1:
        raise RulesError(f"the seat had a choice of bets on {round_.street}; give actions=")
    return staying[0]
