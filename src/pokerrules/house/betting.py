"""What a seat may stake before the deal, and what it may choose on each street.

Rounds, the check of a bankroll and the exact solver all follow a game through these functions.
Amounts are whole units of the game. A *stake* is put down before the deal, and a *bet* is made on
a street. Bets are counted in Antes, where the Ante is the stake on the game's first wager. Their
total is called the *play*, after the wager that they go on.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import NamedTuple

from pokerrules.checks import wrong_type
from pokerrules.errors import RulesError, quoted
from pokerrules.house.game import HouseGame, meter_names, needs_at, up_front
from pokerrules.house.streets import bet_size
from pokerrules.house.wagers import SideBet, Wager
from pokerrules.parts import derived
from pokerrules.play.actions import CHECK, FOLD, Action, DiscardMenu, Fold
from pokerrules.play.money import Money, count_units, to_money, to_units


class Position(NamedTuple):
    """How far one seat has come, whatever its cards. Equal positions have the same future."""

    street: int  # where the seat decides next; the number of streets if it never does again
    bets: int  # how many count toward ``max_bets``; 0 once that no longer matters
    play: int  # the total of its bets, in Antes
    folded: bool = False


def read_stakes(game: HouseGame, stakes: Mapping[str, Money]) -> dict[str, int]:
    """One seat's stakes before the deal, in the game's order, with matching wagers filled in."""
    if not isinstance(stakes, Mapping):
        example = {game.wagers[0].name: 10}
        raise wrong_type("a seat's stakes", f"a mapping such as {example}", stakes)
    wagers = up_front(game)
    for name in stakes:
        if name not in wagers:
            raise RulesError(f"{quoted(name)} cannot be staked; the game has {', '.join(wagers)}")
    given = {name: to_units(f"the {name} stake", stakes[name], game.unit) for name in stakes}
    return check_stakes(game, given)


def check_stakes(game: HouseGame, given: Mapping[str, int]) -> dict[str, int]:
    """As :func:`read_stakes`, for stakes that are in units and on the game's own wagers."""
    units: dict[str, int] = {}
    for wager, matches, least, most in _staking(game):
        name = wager.name
        stake = given.get(name, 0)
        if matches is not None:
            if name in given and stake != units[matches]:
                raise RulesError(f"the {name} stake must equal the {matches} stake")
            stake = units[matches]
        if stake:
            if stake < least or (most is not None and stake > most):
                raise _out_of_limits(wager, to_money(stake, game.unit))
            units[name] = stake
        elif isinstance(wager, Wager):
            raise RulesError(f"the {name} wager must be staked")
    return units


def read_meters(
    game: HouseGame, meters: Mapping[str, Money] | None, staked: Collection[str]
) -> dict[str, int]:
    """The meters in the game's order. Each staked side bet that pays a jackpot must have one."""
    names = meter_names(game)
    if meters is None:
        meters = {}
    elif not isinstance(meters, Mapping):
        raise wrong_type("meters", "a mapping from a side bet's name to its meter", meters)
    if not names and not meters:  # as in most games
        return {}
    for name in meters:
        if name not in names:
            others = f"the game has meters for {', '.join(names)}" if names else "no side bet does"
            raise RulesError(f"{quoted(name)} pays no jackpot, so it has no meter; {others}")
    for name in names:
        if name in staked and name not in meters:
            raise RulesError(f"{name} pays a jackpot, so it needs a meter; give meters=")
    return {n: to_units(f"the {n} meter", meters[n], game.unit) for n in names if n in meters}


def money_left(game: HouseGame, stakes: Mapping[str, int], funds: int) -> int:
    """What a bankroll has left after the stakes, which must be enough to stay in."""
    staked = sum(stakes.values())
    needed = staked + stakes[game.wagers[0].name] * _play_to_stay_in(game)
    if needed > funds:
        raise RulesError(
            f"these stakes need {to_money(needed, game.unit):f} to stay in the round, "
            f"and the bankroll is {to_money(funds, game.unit):f}",
            code="not-enough-money",
        )
    return funds - staked


def with_bets(game: HouseGame, stakes: Mapping[str, int], antes_bet: int) -> Mapping[str, int]:
    """The stakes with a seat's bets so far added, as settlement takes them."""
    if game.play is None or not antes_bet:
        return stakes
    return {**stakes, game.play.name: antes_bet * stakes[game.wagers[0].name]}


@derived
def opening(game: HouseGame) -> Position:
    """A seat's position at its first decision."""
    return _next_decision(game, 0, 0, 0)


def after(game: HouseGame, position: Position, choice: Action) -> Position:
    """A seat's position at its next decision, once it has made this choice."""
    if type(choice) is Fold:
        return Position(len(game.streets), 0, position.play, folded=True)
    times = bet_size(choice)
    bets, play = position.bets + bool(times), position.play + times
    return _next_decision(game, position.street + 1, bets, play)


def menu(
    game: HouseGame, position: Position, funds: int | None, rank: int | None = None
) -> tuple[Action, ...]:
    """The choices at a position, for a seat that can pay ``funds`` Antes of bets in all.

    A choice is left out if it costs too much now, or would force too large a bet later. If the
    ``rank`` of the seat's hand so far is given, a choice that needs another hand is left out too.
    """
    street = game.streets[position.street]
    if street.draw:
        return DiscardMenu(game.hole_cards, 0, street.draw).actions()
    choices = street.choices
    if street.needs and rank is not None:
        needs = needs_at(game, position.street)
        choices = tuple(
            choice for choice in choices if choice not in needs or rank in needs[choice]
        )
    if funds is None or funds >= most_play(game):
        return choices
    return tuple(c for c in choices if least_play(game, after(game, position, c), True) <= funds)


def least_play(game: HouseGame, position: Position, may_fold: bool) -> int:
    """The least that a seat's bets can come to by the end, in Antes, whatever its cards."""
    if position.street == len(game.streets):
        return position.play
    still_to_bet, key = _still_to_bet(game), (position.street, position.bets, may_fold)
    if key not in still_to_bet:
        here = position._replace(play=0)
        choices = [c for c in menu(game, here, None) if may_fold or c != FOLD]
        # If every way to stay in needs a hand, a seat must be able to pay for the cheapest.
        choices = [c for c in choices if c not in needs_at(game, here.street)] or choices
        still_to_bet[key] = min(least_play(game, after(game, here, c), may_fold) for c in choices)
    return position.play + still_to_bet[key]


@derived
def forcing_street(game: HouseGame) -> str | None:
    """The name of the first street on which some hand can neither check nor fold, if any."""
    for number, street in enumerate(game.streets):
        free = {CHECK, FOLD}.intersection(street.choices).difference(needs_at(game, number))
        if street.choices and not free:
            return street.name
    return None


def check_no_forced_bet(game: HouseGame, remedy: str) -> None:
    """A table bets for a silent player where it must, and no outside wallet would pay for that."""
    if street := forcing_street(game):
        raise RulesError(
            f"{game.name} cannot be played from an outside wallet, since {street} can force a bet "
            f"that a silent player has not paid for; {remedy}, or let every hand check or fold"
        )


@derived
def most_play(game: HouseGame) -> int:
    """An upper bound on the total of one seat's bets, in Antes."""
    largest = sorted(max(map(bet_size, street.choices), default=0) for street in game.streets)
    return sum(largest[::-1][: game.max_bets])


@derived
def _staking(game: HouseGame) -> list[tuple[Wager | SideBet, str | None, int, int | None]]:
    """Each wager that is staked before the deal, the one that it must equal, and its limits."""
    rows = []
    for wager in up_front(game).values():
        least, rest = count_units(wager.minimum or game.unit, game.unit)
        most = None if wager.limit is None else count_units(wager.limit, game.unit)[0]
        matches = wager.matches if isinstance(wager, Wager) else None
        rows.append((wager, matches, least + bool(rest), most))
    return rows


def _out_of_limits(wager: Wager | SideBet, stake: Decimal) -> RulesError:
    if wager.minimum is not None and stake < wager.minimum:
        reason = f"a stake of {stake:f} is below {wager.name}'s minimum of {wager.minimum:f}"
        return RulesError(reason, code="below-minimum")
    reason = f"a stake of {stake:f} is above {wager.name}'s limit of {wager.limit:f}"
    return RulesError(reason, code="above-maximum")


@derived
def _play_to_stay_in(game: HouseGame) -> int:
    return least_play(game, opening(game), may_fold=False)


@derived
def _still_to_bet(game: HouseGame) -> dict[tuple[int, int, bool], int]:
    """What ``least_play`` has found so far. Without it, each street would multiply the work."""
    return {}


def _next_decision(game: HouseGame, street: int, bets: int, play: int) -> Position:
    for later in range(street, len(game.streets)):
        if game.streets[later].draw or (game.streets[later].choices and bets != game.max_bets):
            return Position(later, 0 if game.max_bets is None else bets, play)
    return Position(len(game.streets), 0, play)
