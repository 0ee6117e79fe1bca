"""The exact value of each choice at a decision, and the policy that takes the best."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import overload

from pokerrules.analysis.solver.count import Seen, count_hands_given
from pokerrules.analysis.solver.solve import choice_values
from pokerrules.analysis.solver.stakes import (
    StakedGame,
    in_money,
    side_bets_apart,
    stakes_or_default,
)
from pokerrules.cards.cards import Card, CardsLike, parse_cards
from pokerrules.checks import already_accepted, instance, ordered, wrong_type
from pokerrules.errors import CardError, RulesError
from pokerrules.house.engine import PublicRound, holes_held
from pokerrules.house.game import (
    HouseGame,
    board_at,
    board_size,
    dealer_size,
    draw_size,
    extra_size,
    goes_by_rank,
    reading_of,
    tables_of,
)
from pokerrules.house.round import Round, RoundView
from pokerrules.house.settlement import net_win
from pokerrules.house.wagers import SideBet
from pokerrules.play.actions import CHECK, FOLD, Action, Bet
from pokerrules.play.money import Money
from pokerrules.play.state import own_events_of, public_of


@overload
def advise(view: RoundView, /) -> dict[Action, Fraction]: ...
@overload
def advise(
    game: HouseGame,
    *,
    hole: CardsLike,
    board: CardsLike = (),
    dealer: CardsLike = (),
    dead: CardsLike = (),
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    actions: Iterable[Action | str] | None = None,
) -> dict[Action, Fraction]: ...
def advise(
    game: HouseGame | RoundView,
    *,
    hole: CardsLike | None = None,
    board: CardsLike | None = None,
    dealer: CardsLike | None = None,
    dead: CardsLike | None = None,
    stakes: Mapping[str, Money] | None = None,
    meters: Mapping[str, Money] | None = None,
    actions: Iterable[Action | str] | None = None,
) -> dict[Action, Fraction]:
    """The exact value of each choice at a decision, the best first.

    A value is the round's expected net on all the stakes, side bets included, in Antes, with best
    play afterwards. If two choices are worth the same, the smaller bet or discard comes first, and
    a check comes before a fold. In a draw, each :class:`Discard` names places in the hole.

    :param game: a game, with the options below; or, alone, the view of the seat to act. From a
        view, only the bets that the seat's bankroll can pay count, now and later.
    :param hole: the seat's cards as dealt, followed by any that it has drawn.
    :param board: the board cards so far, in the order dealt.
    :param dealer: the dealer's cards that are face up, followed by any others that the seat has
        seen, although the game does not show them.
    :param dead: cards that the seat knows to be out of the deck, such as another seat's.
    :param stakes: as for :func:`analyze`, and so are ``meters``.
    :param actions: the seat's earlier choices. By default it checked wherever it could, and
        otherwise made the one bet on offer.
    :raises RulesError: if there is no such decision.
    :raises LimitError: if the decision is too large to solve.
    :raises IllegalAction: if an earlier action was not on offer.
    """
    gone = parse_cards(() if dead is None else dead)
    if isinstance(game, RoundView):
        options = hole, board, dealer, dead, stakes, meters, actions
        if any(option is not None for option in options):
            raise TypeError("a view holds its own cards, stakes and actions; give it alone")
        view = game
    elif not isinstance(game, HouseGame):
        raise wrong_type("the game", "a HouseGame or a view of a Round", game)
    elif hole is None:
        raise TypeError("advice on a game needs hole=")
    else:
        seen = [parse_cards(() if cards is None else cards) for cards in (hole, board, dealer)]
        if len(seen[2]) != game.dealer_up:
            game = _showing(game, len(seen[2]))
        view = _play_up_to(game, seen[0], seen[1], seen[2], stakes, meters, actions).view(0)
        _check_dead(game, gone, sum(seen, ()))
    # A side bet that no choice can affect adds the same amount to every choice. If it reads cards
    # that the seat never sees, it is far quicker to value it by itself.
    staked, apart = _stakes_at(view)
    unseen = [bet for bet in apart if _reads_unseen_cards(view.game, bet)]
    values = choice_values(view, staked.without(unseen), many=False, dead=gone)
    added = sum(_expected_net(view, bet, staked.stakes[bet.name], gone) for bet in unseen)
    if not added:
        return values
    return {choice: value + Fraction(added, staked.ante) for choice, value in values.items()}


@dataclass(frozen=True)
class BestPlay:
    """The policy that makes the first choice of :func:`advise`, as ``policy(view, rng)``.

    It is ready for :func:`simulate`, and pickles. Each process remembers the work that
    later decisions can use.

    :raises LimitError: when it is asked for a decision that is too large to solve.
    :ivar game: the game that it plays.
    """

    game: HouseGame

    def __post_init__(self) -> None:
        instance("the game", self.game, HouseGame)

    def __call__(self, view: RoundView, rng: object = None) -> Action:
        """The best legal choice for the seat to act. It does not use ``rng``."""
        game = instance("the view", view, RoundView).game
        if game is not self.game and game != self.game:
            raise RulesError(f"this policy plays {self.game.name}, and the view has other rules")
        staked, apart = _stakes_at(view)
        return next(iter(choice_values(view, staked.without(apart), many=True)))


def _stakes_at(view: RoundView) -> tuple[StakedGame, list[SideBet]]:
    """The stakes of the seat to act, and those of its side bets that no choice can touch."""
    if view.seat is None or view.seat != view.to_act:
        raise RulesError("advice needs the view of the seat that is to act")
    public: PublicRound = public_of(view)
    staked = StakedGame(view.game, dict(public.stakes[view.seat]), dict(public.meters))
    return staked, _untouched(staked) if len(staked.stakes) > len(view.game.wagers) else []


@lru_cache(maxsize=128)
def _untouched(staked: StakedGame) -> list[SideBet]:
    return [bet for bet in side_bets_apart(staked) if bet.name in staked.stakes]


def _reads_unseen_cards(game: HouseGame, bet: SideBet) -> bool:
    """A bet that asks for more than a rank counts too, since it would slow the solvers."""
    holes, _, _, extra, _, of_loser = reading_of(game, bet)
    return not of_loser and (holes != ("seat",) or extra > 0 or not goes_by_rank(game, bet))


def _expected_net(view: RoundView, bet: SideBet, stake: int, dead: tuple[Card, ...]) -> Fraction:
    game, meter = view.game, public_of(view).meters.get(bet.name, 0)
    first, *later = holes_held(own_events_of(view))
    hands = count_hands_given(game, bet, Seen(first, view.dealer, view.board, sum(later, dead)))
    table = tables_of(game, bet)[0]
    won = sum(
        n * net_win(stake, table.met(rank)[1], game.rounding, meter) for rank, n in hands.items()
    )
    return Fraction(won, sum(hands.values()))


@lru_cache(maxsize=16)
def _showing(game: HouseGame, cards: int) -> HouseGame:
    """The game in which so many of the dealer's cards are face up."""
    if cards < game.dealer_up:
        raise CardError(
            f"give the dealer's cards that are face up: {game.name} has {game.dealer_up}, "
            f"not {cards}"
        )
    if cards > dealer_size(game):
        raise CardError(f"the dealer has {dealer_size(game)} cards in {game.name}, not {cards}")
    with already_accepted():
        return game.replace(dealer_up=cards)


def _check_dead(game: HouseGame, dead: tuple[Card, ...], seen: tuple[Card, ...]) -> None:
    for card in dead:
        if card not in game.deck:
            raise CardError(f"the dead card {card} is not in the deck of {game.name}")
        if (dead + seen).count(card) > 1:
            raise CardError(f"{card} is given twice")
    needed = game.hole_cards + sum(
        size(game) for size in (draw_size, board_size, dealer_size, extra_size)
    )
    if len(dead) > (most := len(game.deck) - needed):
        raise CardError(
            f"{game.name} may need {needed} cards, so at most {most} can be dead, not {len(dead)}"
        )


def _play_up_to(
    game: HouseGame,
    hole: tuple[Card, ...],
    board: tuple[Card, ...],
    dealer: tuple[Card, ...],
    stakes: Mapping[str, Money] | None,
    meters: Mapping[str, Money] | None,
    actions: Iterable[Action | str] | None,
) -> Round:
    """Play a real round up to the decision, so the engine checks the cards, stakes and actions."""
    _check_sizes(game, len(hole), len(board))
    if stakes is None:
        stakes = in_money(game, stakes_or_default(game, None))
    round_ = game.deal(stakes, hole=[hole], board=board, dealer=dealer, meters=meters, seed=0)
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
    if len(hole) != game.hole_cards + (drawn := public_of(round_).drawn[0]):
        raise CardError(
            f"the seat has been dealt {game.hole_cards} cards and has drawn {drawn}, "
            f"so give {game.hole_cards + drawn} as its hole, not {len(hole)}"
        )
    return round_


def _check_sizes(game: HouseGame, hole: int, board: int) -> None:
    if not 0 <= hole - game.hole_cards <= draw_size(game):
        raise CardError(f"a hole has {game.hole_cards} cards, not {hole}")
    sizes = sorted(
        {board_at(game, each.name) for each in game.streets if each.choices or each.draw}
    )
    if board not in sizes:
        raise RulesError(
            f"{game.name} has no decision on a board of {board} cards"
            + (f", only on {' or '.join(map(str, sizes))}" if sizes else "")
        )


def _quiet_choice(round_: Round) -> Action:
    """A check if one is offered, or else the only bet."""
    staying = [choice for choice in round_.legal_actions() if choice != FOLD]
    if CHECK in staying:
        return CHECK
    if len(staying) != 1:
        what = "bets" if all(isinstance(choice, Bet) for choice in staying) else "discards"
        raise RulesError(f"the seat had a choice of {what} on {round_.street}; give actions=")
    return staying[0]
