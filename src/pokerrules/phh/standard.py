"""A game and its forced bets from the standard fields alone, and those fields from a game."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from pokerrules.core.checks import MAX_CHIPS
from pokerrules.phh.amounts import from_chips, to_chips
from pokerrules.phh.fields import Opening
from pokerrules.phh.steps import Step
from pokerrules.poker.betting import BettingStructure, FixedLimit, NoLimit, PotLimit, SpreadLimit
from pokerrules.poker.blinds import Blinds
from pokerrules.poker.game import PokerGame
from pokerrules.poker.lineup import UNKNOWN_STACK, Lineup, Post, PostKind, read_stacks
from pokerrules.variants import TEXAS_HOLDEM


def starting_stacks(opening: Opening, unit: Decimal) -> tuple[int | None, ...]:
    chips = [to_chips(s, unit) if s.is_finite() else None for s in opening.starting_stacks]
    return tuple([stack or UNKNOWN_STACK for stack in read_stacks(chips)])


def read_standard(
    opening: Opening, steps: Sequence[Step], unit: Decimal
) -> tuple[PokerGame, Lineup]:
    """The hand's start, with the players in seats 0, 1, ... and the button last."""
    antes, blinds, sizes = (
        [to_chips(number, unit) for number in numbers]
        for numbers in (opening.antes, opening.blinds_or_straddles, opening.bet_sizes)
    )
    players = len(antes)
    if opening.ante_trimming_status:  # an ante that no other matches is trimmed like a bet
        matched = sorted(antes)[-2]
        antes = [min(ante, matched) for ante in antes]
    small, big = _blind_seats(blinds)
    stacks = starting_stacks(opening, unit)
    small_blind = 0 if small is None else max(blinds[small], 0)
    big_blind = blinds[big] if blinds[big] > 0 else sizes[0]
    if (stacks[big] or 0) <= blinds[big] + antes[big]:
        # An all-in big blind may be written as what was paid, which leaves the small to call.
        big_blind = max(big_blind, small_blind)
    bets = _blind_posts(blinds, small, big, big_blind, _opener(steps))
    before, after = _ante_posts(antes, big, opening.ante_trimming_status)
    forced = Blinds(
        small_blind,
        big_blind,
        ante=min(antes),
        big_blind_ante=antes[big] - min(antes),
        straddle=any(post.kind == "straddle" for post in bets),
    )
    # Rule books differ on whether the first raise must double a straddle.
    small_raise = 0 < to_chips(_first_raise(steps), unit) < 2 * max(blinds)
    by_blinds = sizes[0] == forced.big and not (forced.straddle and small_raise)
    game = TEXAS_HOLDEM.replace(
        blinds=forced,
        betting=_betting(sizes, by_blinds),
        max_players=max(players, TEXAS_HOLDEM.max_players),
    )
    return game, Lineup(stacks, players - 1, small, big, (*before, *bets, *after))


def write_standard(game: PokerGame, lineup: Lineup, unit: Decimal) -> Opening:
    """The nearest that the standard fields come to a hand whose seats are in the players' order."""
    left = [stack or 0 for stack in lineup.stacks]
    antes, blinds = [0] * len(left), [0] * len(left)
    dead = 0
    for post in lineup.posts:
        paid = min(post.amount, left[post.seat])
        left[post.seat] -= paid
        if post.kind == "ante":
            antes[post.seat] += post.amount
        elif post.kind in ("dead ante", "dead post"):
            antes[post.seat] += paid  # other readers take it before the blind, and we after
            dead += paid
        else:
            blinds[post.seat] += -post.amount if post.kind == "live post" else post.amount
    trimming = any(antes) and not dead
    variant, sizes = _nearest_variant(game)
    stacks = [None if stack == UNKNOWN_STACK else stack for stack in lineup.stacks]
    arrays = (
        [from_chips(chips, unit) for chips in array] for array in (antes, blinds, sizes, stacks)
    )
    return Opening(variant, trimming, *arrays)


def _blind_seats(blinds: Sequence[int]) -> tuple[int | None, int]:
    first, second = (1, 0) if len(blinds) == 2 else (0, 1)
    if blinds[second] > 0:
        return first, second
    # With no blind at all the button stands in, so that the first player opens.
    return None, next((seat for seat, chips in enumerate(blinds) if chips > 0), len(blinds) - 1)


def _blind_posts(
    blinds: Sequence[int], small: int | None, big: int, big_blind: int, opener: int | None
) -> list[Post]:
    kinds: dict[int, PostKind] = {} if small is None else {small: "small blind"}
    kinds[big] = "big blind"
    seats = [*kinds, *(seat for seat in range(len(blinds)) if seat not in kinds)]
    straddlers = [s for s in seats if s not in kinds and blinds[s] >= big_blind]
    kinds |= dict.fromkeys(_in_order_of_posting(straddlers, blinds, opener), "straddle")
    posts = [Post(s, kind, blinds[s]) for s, kind in kinds.items() if blinds[s] > 0]
    # Less than the big blind is no straddle, and leaves the order of turns alone.
    others = [s for s in seats if blinds[s] < 0 or (blinds[s] and s not in kinds)]
    return posts + [Post(s, "live post", abs(blinds[s])) for s in others]


def _in_order_of_posting(
    straddlers: list[int], blinds: Sequence[int], opener: int | None
) -> list[int]:
    """Action opens after the last to post, who is the one with the largest straddle.

    Rule books differ, so a record may instead open after the straddle nearest the button.
    """
    by_size = sorted(straddlers, key=lambda seat: blinds[seat])
    if not straddlers or opener is None or by_size[-1] < opener <= straddlers[-1]:
        return by_size
    return straddlers


def _ante_posts(antes: Sequence[int], big: int, trimming: bool) -> tuple[list[Post], list[Post]]:
    """Those paid before the blinds, and after. Only what everyone owes can be trimmed."""
    common = min(antes)
    kind: PostKind = "ante" if trimming else "dead ante"
    posts = [Post(seat, kind, common) for seat in range(len(antes)) if common]
    extras = [Post(s, "dead ante", ante - common) for s, ante in enumerate(antes) if ante > common]
    return posts + [p for p in extras if p.seat != big], [p for p in extras if p.seat == big]


def _opener(steps: Sequence[Step]) -> int | None:
    return next((step.player for step in steps if step.verb in ("f", "cc", "cbr")), None)


def _first_raise(steps: Sequence[Step]) -> Decimal:
    """Its total, or zero if nobody raises before the flop."""
    return next((step.total for step in steps if step.verb in ("cbr", "db")), Decimal(0))


def _betting(sizes: Sequence[int], by_blinds: bool) -> BettingStructure:
    if len(sizes) == 2:
        return FixedLimit(*sizes, max_raises=None)  # rooms differ, and no field gives the cap
    # A spread with no real top is no-limit with min_bet as the smallest raise.
    return NoLimit() if by_blinds else SpreadLimit(sizes[0], MAX_CHIPS)


def _nearest_variant(game: PokerGame) -> tuple[str, list[int]]:
    """A code under which other readers accept the same bets."""
    betting = game.betting
    if isinstance(betting, FixedLimit):
        return "FT", [betting.small, betting.big]
    if isinstance(betting, SpreadLimit):
        return "NT", [betting.minimum]
    return "NT", [game.blinds.big if isinstance(betting, NoLimit | PotLimit) else 1]
