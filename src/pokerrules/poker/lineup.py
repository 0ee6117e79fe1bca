"""How a hand begins: who sits where, with how much, and who posts what."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

import msgspec

from pokerrules.core.actions import MAX_RAISE
from pokerrules.core.checks import MAX_SEATS, ordered, seat_number, whole, wrong_type
from pokerrules.core.errors import LimitError, RulesError
from pokerrules.core.wire import Wire
from pokerrules.poker.blinds import Blinds

PostKind: TypeAlias = Literal[
    "ante", "small blind", "big blind", "straddle", "live post", "dead post", "dead ante"
]
# A stack that a history left out plays as one so deep that no legal bet can empty it.
UNKNOWN_STACK = 10**30


class Post(Wire, frozen=True, gc=False):
    """A forced bet at its full amount, although the player may have too few chips to pay it all."""

    seat: int
    kind: PostKind
    amount: int


class Lineup(msgspec.Struct, frozen=True, gc=False):
    """A hand before its first chip moves. A replayed history may build one directly."""

    stacks: tuple[int | None, ...]  # None for an empty seat
    button: int
    small_blind_seat: int | None
    big_blind_seat: int
    posts: tuple[Post, ...]  # in the order of paying

    def players(self) -> tuple[int, ...]:
        """The seats that are dealt in, from the left of the button."""
        seats = [seat for seat, stack in enumerate(self.stacks) if stack is not None]
        return clockwise(seats, self.button)

    def where_known(self, chips: Sequence[int]) -> tuple[int | None, ...]:
        """These stacks, with None for each seat that is empty or whose stack is unknown."""
        if None not in self.stacks and UNKNOWN_STACK not in self.stacks:
            return tuple(chips)
        pairs = zip(self.stacks, chips, strict=True)
        return tuple([None if start in (None, UNKNOWN_STACK) else now for start, now in pairs])

    def check(self, capacity: int) -> None:
        """Refuse a lineup from a snapshot or a history that the engine could not play."""
        known = [1 if stack == UNKNOWN_STACK else stack for stack in self.stacks]
        players = _players(read_stacks(known), capacity)
        seat_number("the button", self.button, len(self.stacks))
        posters = [self.big_blind_seat, *(post.seat for post in self.posts)]
        if self.small_blind_seat is not None:
            posters.append(self.small_blind_seat)
        for seat in posters:
            _poster(seat, players)
        for post in ordered("the forced bets", self.posts, 4 * MAX_SEATS):
            whole(f"a {post.kind}", post.amount, 1)

    def check_dealt(self, blinds: Blinds) -> None:
        """Refuse a lineup that ``deal`` could not have made. Histories are not held to this."""
        rebuilt = arrange(
            blinds,
            MAX_SEATS,
            self.stacks,
            button=self.button,
            small_blind=self.small_blind_seat is not None,
            straddle=bool(self._amounts("straddle")),
            live_posts=self._amounts("live post"),
            dead_posts=self._amounts("dead post"),
        )
        if rebuilt != self:
            raise RulesError("its forced bets do not follow from its blinds and button")

    def _amounts(self, kind: PostKind) -> dict[int, int]:
        return {post.seat: post.amount for post in self.posts if post.kind == kind}


def clockwise(seats: Sequence[int], after: int) -> tuple[int, ...]:
    """Seats in ascending order, rotated to begin left of ``after``: 0, 2, 5 after 2 is 5, 0, 2."""
    place = bisect_right(seats, after)
    return (*seats[place:], *seats[:place])


def read_stacks(stacks: Sequence[int | None]) -> tuple[int | None, ...]:
    chips = [
        None if stack is None else whole("a stack", stack, 1, MAX_RAISE)
        for stack in ordered("stacks", stacks, MAX_SEATS)
    ]
    if sum(filter(None, chips)) > MAX_RAISE:
        raise LimitError(f"a hand may have at most {MAX_RAISE:,} chips in all")
    return tuple(chips)


def arrange(
    blinds: Blinds,
    capacity: int,
    stacks: Sequence[int | None],
    *,
    button: int | None,
    small_blind: bool,
    straddle: bool,
    live_posts: Mapping[int, int] | None,
    dead_posts: Mapping[int, int] | None,
) -> Lineup:
    stacks = read_stacks(stacks)
    players = _players(stacks, capacity)
    button = players[0] if button is None else seat_number("the button", button, len(stacks))
    order = clockwise(players, button)
    small: int | None
    if len(order) == 2:
        if button not in players or not small_blind:
            raise RulesError("heads-up, one of the two has the button and posts the small blind")
        big, small = order
    else:
        small, big = order[:2] if small_blind else (None, order[0])

    posts = [Post(seat, "ante", blinds.ante) for seat in order] if blinds.ante else []
    if small is not None and blinds.small:
        posts.append(Post(small, "small blind", blinds.small))
    posts.append(Post(big, "big blind", blinds.big))
    straddler = None
    if straddle and len(order) > 2:
        seat = order[order.index(big) + 1]
        if (stacks[seat] or 0) - blinds.ante >= 2 * blinds.big:
            straddler = seat
            posts.append(Post(seat, "straddle", 2 * blinds.big))
    for post in _posts("live post", live_posts, players):
        if post.seat in (small, big):
            raise RulesError(f"seat {post.seat} has a blind, so it cannot also make a live post")
        if post.amount > blinds.big:
            raise RulesError(f"a live post of {post.amount} is above the big blind, {blinds.big}")
        if post.seat != straddler:  # a straddle is larger than the post, and replaces it
            posts.append(post)
    if blinds.big_blind_ante:
        posts.append(Post(big, "dead ante", blinds.big_blind_ante))
    posts += _posts("dead post", dead_posts, players)
    return Lineup(stacks, button, small, big, tuple(posts))


def _players(stacks: Sequence[int | None], capacity: int) -> list[int]:
    players = [seat for seat, stack in enumerate(stacks) if stack is not None]
    if len(players) < 2:
        raise RulesError(f"a hand needs at least two players, not {len(players)}")
    if len(players) > capacity:
        raise RulesError(
            f"this game and its deck allow at most {capacity} players, not {len(players)}"
        )
    return players


def _poster(seat: int, players: Sequence[int]) -> int:
    seat = seat_number("a posting seat", seat, MAX_SEATS)
    if seat not in players:
        raise RulesError(f"seat {seat} is empty, so it cannot post")
    return seat


def _posts(kind: PostKind, amounts: Mapping[int, int] | None, players: Sequence[int]) -> list[Post]:
    if amounts is None:
        return []
    if not isinstance(amounts, Mapping):
        raise wrong_type(f"{kind}s", "a mapping of seats to chips", amounts)
    chips = {_poster(seat, players): whole(f"a {kind}", amounts[seat]) for seat in amounts}
    return [Post(seat, kind, chips[seat]) for seat in players if chips.get(seat)]
