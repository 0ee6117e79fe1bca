"""How a hand begins: who sits where, with how much, who posts what, and the shuffle.

``PokerGame.deal`` calls :func:`arrange`, which checks its arguments and makes a :class:`Lineup`.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Literal, TypeAlias

import msgspec

from pokerrules.cards.decks import Deck
from pokerrules.cards.shuffle import Cards, Stream, deal_piles
from pokerrules.checks import MAX_CHIPS, MAX_SEATS, ordered, seat_number, whole, wrong_type
from pokerrules.errors import LimitError, RulesError
from pokerrules.play.actions import MAX_RAISE
from pokerrules.play.wire import Wire
from pokerrules.poker.betting import Blinds, Straddle
from pokerrules.poker.game import PokerGame, RunsLike, layout_of
from pokerrules.poker.streets import Layout

PostKind: TypeAlias = Literal[
    "ante", "small blind", "big blind", "straddle", "live post", "dead post", "dead ante"
]

# A stack that a history left out plays as one so deep that no legal bet can empty it. The engine
# then needs no rule for it. Version 1 snapshots store this very number, so it cannot change.
UNKNOWN_STACK = 10**30
MAX_RUNS = 3
_USUAL_BIG_BLINDS = 100
_NO_BLINDS = "games with antes only, stud and bomb pots have no blinds"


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
    big_blind_seat: int | None  # None in stud, in a bomb pot and with antes only
    posts: tuple[Post, ...]  # in the order of paying
    runs: tuple[int, ...] = ()  # by seat, how many it agrees to; empty if none agrees to two
    bomb_pot: int = 0
    mucks: tuple[int, ...] = ()  # the seats that keep a beaten hand unseen, whatever the game says
    antes_in_pot: bool = False  # whether antes count toward the first pot limit, as at some sites

    def players(self) -> tuple[int, ...]:
        """The seats that are dealt in, from the left of the button."""
        seats = [seat for seat, stack in enumerate(self.stacks) if stack is not None]
        return clockwise(seats, self.button)

    def has_unknown_stack(self) -> bool:
        return UNKNOWN_STACK in self.stacks

    def where_known(self, chips: Sequence[int]) -> tuple[int | None, ...]:
        """These stacks, with None for each seat that is empty or whose stack is unknown."""
        if None not in self.stacks and UNKNOWN_STACK not in self.stacks:
            return tuple(chips)
        pairs = zip(self.stacks, chips, strict=True)
        return tuple([None if start in (None, UNKNOWN_STACK) else now for start, now in pairs])

    def check(self, game: PokerGame) -> None:
        """Refuse a lineup from a snapshot or a history that the engine could not play."""
        known = [1 if stack == UNKNOWN_STACK else stack for stack in self.stacks]
        players = _players(read_stacks(known), game.capacity)
        seat_number("the button", self.button, len(self.stacks))
        for seat in (self.big_blind_seat, self.small_blind_seat, *(p.seat for p in self.posts)):
            if seat is not None:
                _poster(seat, players)
        if self.runs:
            _read_runs(self.runs, self.stacks)
        if self.bomb_pot:
            _read_bomb_pot(game, self.bomb_pot)
        if game.blinds.bring_in or game.blinds.no_blinds or self.bomb_pot:
            if any(post.kind not in ("ante", "dead ante", "dead post") for post in self.posts):
                raise RulesError(_NO_BLINDS)
        elif self.big_blind_seat is None:
            raise RulesError("a hand with blinds needs a seat for the big blind")
        for post in ordered("the forced bets", self.posts, 4 * MAX_SEATS):
            whole(f"a {post.kind}", post.amount, 1)

    def check_dealt(self, game: PokerGame) -> None:
        """Refuse a lineup that ``deal`` could not have made. Histories are not held to this."""
        straddles = self._amounts("straddle")
        rebuilt = arrange(
            game,
            self.stacks,
            button=self.button,
            small_blind=self.small_blind_seat is not None,
            straddle="button" if self.button in straddles else bool(straddles),
            live_posts=self._amounts("live post"),
            dead_posts=self._amounts("dead post"),
            runs=self.runs or 1,
            bomb_pot=self.bomb_pot or None,
            mucks=self.mucks,
        )
        if rebuilt != self:
            raise RulesError("its forced bets do not follow from its blinds and button")

    def _amounts(self, kind: PostKind) -> dict[int, int]:
        return {post.seat: post.amount for post in self.posts if post.kind == kind}


def arrange(
    game: PokerGame,
    stacks: Sequence[int | None],
    *,
    button: int | None,
    small_blind: bool = True,
    straddle: Straddle | None = None,
    live_posts: Mapping[int, int] | None = None,
    dead_posts: Mapping[int, int] | None = None,
    runs: RunsLike = 1,
    bomb_pot: int | None = None,
    mucks: Sequence[int] = (),
) -> Lineup:
    blinds, stacks = game.blinds, read_stacks(stacks)
    straddle = blinds.straddle if straddle is None else straddle
    players = _players(stacks, game.capacity)
    button = players[0] if button is None else seat_number("the button", button, len(stacks))
    order = clockwise(players, button)
    bomb_pot = 0 if bomb_pot is None else _read_bomb_pot(game, bomb_pot)
    ante = bomb_pot or blinds.ante
    posts = [Post(seat, "ante", ante) for seat in order] if ante else []
    live = [] if live_posts is None else _posts("live post", live_posts, players)
    if straddle and (blinds.bring_in or blinds.button_blind):
        raise RulesError("a game with a bring-in or a blind on the button has no straddle")
    if straddle and blinds.no_blinds:
        raise RulesError("a game with antes only has no straddle")
    small = big = None
    if blinds.bring_in or blinds.no_blinds or bomb_pot:
        if live:
            raise RulesError(f"{_NO_BLINDS}, so nobody can make a live post")
    else:
        small, big = _blind_seats(blinds, order, button, small_blind)
        if small is not None and blinds.small:
            posts.append(Post(small, "small blind", blinds.small))
        posts.append(Post(big, "big blind", blinds.big))
        straddler = None
        if straddle and len(order) > 2:
            seat = button if straddle == "button" else order[order.index(big) + 1]
            if (stacks[seat] or 0) - ante >= 2 * blinds.big:
                straddler = seat
                posts.append(Post(seat, "straddle", 2 * blinds.big))
        for post in live:
            _check_live_post(post, blinds, (small, big))
            if post.seat != straddler:  # a straddle is larger than the post, and replaces it
                posts.append(post)
        if blinds.big_blind_ante:
            posts.append(Post(big, "dead ante", blinds.big_blind_ante))
    if dead_posts is not None:
        posts += _posts("dead post", dead_posts, players)
    agreed = () if type(runs) is int and runs == 1 else _read_runs(runs, stacks)
    mucks = () if type(mucks) is tuple and not mucks else _read_mucks(mucks, len(stacks))
    return Lineup(
        stacks, button, small, big, tuple(posts), agreed, bomb_pot, mucks, blinds.no_blinds
    )


def clockwise(seats: Sequence[int], after: int) -> tuple[int, ...]:
    """Seats in ascending order, rotated to begin left of ``after``: 0, 2, 5 after 2 is 5, 0, 2."""
    place = bisect_right(seats, after)
    return (*seats[place:], *seats[:place])


def usual_stack(game: PokerGame) -> int:
    """What a player gets in a study or a trial game that names no stack."""
    return min(_USUAL_BIG_BLINDS * game.blinds.big, MAX_CHIPS)


def read_stacks(stacks: Sequence[int | None]) -> tuple[int | None, ...]:
    chips = [
        None if stack is None else whole("a stack", stack, 1, MAX_RAISE)
        for stack in ordered("stacks", stacks, MAX_SEATS)
    ]
    if sum(filter(None, chips)) > MAX_RAISE:
        raise LimitError(f"a hand may have at most {MAX_RAISE:,} chips in all")
    return tuple(chips)


def pile_sizes(layout: Layout, lineup: Lineup) -> list[int]:
    """The most cards that each seat can be dealt."""
    most = layout.most_dealt
    if None not in lineup.stacks:
        return [most] * len(lineup.stacks)
    return [0 if stack is None else most for stack in lineup.stacks]


def board_pile_size(layout: Layout, lineup: Lineup) -> int:
    """The most cards that all the boards of all the runs can be dealt."""
    runs = max(lineup.runs) if lineup.runs else 1
    return layout.board_cards * runs + layout.has_common_card


def shuffle(
    deck: Deck,
    layout: Layout,
    lineup: Lineup,
    stream: Stream,
    holes: Sequence[Cards],
    board: Sequence[Cards],
    board_sizes: Sequence[int],
) -> list[Cards]:
    """For a plain game, each seat's pile and then the board's, filled up around the pinned cards.

    The board's first cards are pinned in parts, each of which is filled up to its size. The burnt
    cards are among those left over, and are never drawn.
    """
    rest = max(layout.board_cards - sum(board_sizes), 0)
    sizes = [*pile_sizes(layout, lineup), *board_sizes, rest]
    piles = deal_piles(deck, stream, [*holes, *board, ()], sizes)
    piles[len(holes) :] = [sum(piles[len(holes) :], ())]
    if lineup.runs:  # a second draw, so that a seed deals the first run as it would a single one
        taken = set(chain(*piles))
        pool = [card for card in deck.cards if card not in taken]
        wanted = board_pile_size(layout, lineup) - len(piles[-1])
        piles[-1] += tuple(stream.pick(pool, min(wanted, len(pool))))
    return piles


def _blind_seats(
    blinds: Blinds, order: Sequence[int], button: int, small_blind: bool
) -> tuple[int | None, int]:
    if blinds.button_blind:
        return None, order[-1]  # the player before the button, if its seat is empty
    if len(order) > 2:
        return (order[0], order[1]) if small_blind else (None, order[0])
    if button not in order or not small_blind:
        raise RulesError("heads-up, one of the two has the button and posts the small blind")
    return order[1], order[0]


def _check_live_post(post: Post, blinds: Blinds, blind_seats: Sequence[int | None]) -> None:
    if post.seat in blind_seats:
        raise RulesError(f"seat {post.seat} has a blind, so it cannot also make a live post")
    if post.amount > blinds.big:
        raise RulesError(f"a live post of {post.amount} is above the big blind, {blinds.big}")


def _read_bomb_pot(game: PokerGame, ante: int) -> int:
    if not any(street.betting for street in game.streets[layout_of(game).first_bet + 1 :]):
        raise RulesError("a bomb pot skips the first betting, and this game has no other")
    return whole("bomb_pot", ante, 1)


def _read_runs(runs: RunsLike, stacks: Sequence[int | None]) -> tuple[int, ...]:
    by_seat: Sequence[int | None]
    if isinstance(runs, Mapping):
        given = {seat_number("a seat in runs", seat, len(stacks)): runs[seat] for seat in runs}
        by_seat = [given.get(seat) for seat in range(len(stacks))]
    elif isinstance(runs, Iterable):
        by_seat = ordered("runs", runs, MAX_SEATS)
        if len(by_seat) != len(stacks):
            raise RulesError(f"runs has {len(by_seat)} entries, and there are {len(stacks)} seats")
    else:
        by_seat = [whole("runs", runs, 1, MAX_RUNS)] * len(stacks)
    agreed = [1 if each is None else whole("runs", each, 1, MAX_RUNS) for each in by_seat]
    return tuple(agreed) if max(agreed) > 1 else ()


def _read_mucks(seats: Sequence[int], size: int) -> tuple[int, ...]:
    seats = ordered("mucks", seats, MAX_SEATS)
    return tuple(sorted({seat_number("a seat in mucks", seat, size) for seat in seats}))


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


def _posts(kind: PostKind, amounts: Mapping[int, int], players: Sequence[int]) -> list[Post]:
    if not isinstance(amounts, Mapping):
        raise wrong_type(f"{kind}s", "a mapping of seats to chips", amounts)
    chips = {_poster(seat, players): whole(f"a {kind}", amounts[seat]) for seat in amounts}
    return [Post(seat, kind, chips[seat]) for seat in players if chips.get(seat)]
