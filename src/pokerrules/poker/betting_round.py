"""A round of betting: where every chip is, whose turn comes next, and what that seat may do.

:class:`BettingRound` works out a *menu* for each turn, and :class:`LegalBets` shows it to users.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, Self, TypeAlias

import msgspec

from pokerrules.errors import Code, IllegalAction, RulesError, quoted
from pokerrules.parts import derived
from pokerrules.play.actions import (
    CALL,
    CHECK,
    FOLD,
    MAX_RAISE,
    Action,
    AllIn,
    Call,
    Check,
    Discard,
    DiscardMenu,
    Fold,
    LegalActions,
    RaiseTo,
    refusal,
)
from pokerrules.play.engine import Mutable, quick_to_change
from pokerrules.poker.betting import (
    BUILT_IN,
    BettingStructure,
    FixedLimit,
    NoLimit,
    Spot,
    SpreadLimit,
)
from pokerrules.poker.game import PokerGame
from pokerrules.poker.lineup import Lineup, Post, clockwise
from pokerrules.poker.pots import Pot, cut_pots

Sizes: TypeAlias = tuple[int, int] | str  # the smallest and largest raise, or why there is none
# A street's big blind, whether it has big bets, and the sizes of its first bet if they never vary.
Stakes: TypeAlias = tuple[int, bool, Sizes | None]

# A user's structure may read all the street's raises at each turn. This limit keeps that quick.
MAX_RAISES = 10_000
_AT_THE_LIMIT = f"the engine stops at {MAX_RAISES:,} raises a street and bets of {MAX_RAISE:,}"
# These ignore the pot, so a call or a fold does not change their answer.
_STEADY = frozenset((NoLimit, FixedLimit, SpreadLimit))


class LegalBets(LegalActions):
    """A poker seat's legal actions, with their amounts.

    The menu lists fold (if there is something to call), check or call, the smallest raise and the
    largest, without repeats. Any raise between those two is legal, and so is a needless fold.
    Stud's bring-in is a call, and its player may not fold. On a turn to discard, the menu lists
    only discards.
    """

    __slots__ = ()
    _menu: BetMenu | HoleMenu

    @property
    def to_call(self) -> int:
        """What the seat must add to stay in, which is at most its stack."""
        return self._menu.to_call

    @property
    def min_raise_to(self) -> int | None:
        """The smallest total that the seat may bet or raise to, or None if it cannot raise."""
        return None if self._menu.no_raise else self._menu.smallest

    @property
    def max_raise_to(self) -> int | None:
        """The largest total that the seat may bet or raise to, or None if it cannot raise."""
        return None if self._menu.no_raise else self._menu.largest


@quick_to_change
class BettingRound(Mutable, kw_only=True):
    """The current street's betting, and the chips that earlier streets left. It knows no cards.

    Lists are indexed by seat and changed in place, so ``PublicHand.copy`` copies each of them.
    """

    structure: BettingStructure
    stakes: tuple[Stakes, ...]  # by street
    stacks: list[int]
    paid: list[int]  # in the whole hand, with ordinary antes and without dead money
    dead: int = 0
    live: tuple[int, ...]  # the seats that have not folded, from the left of the button
    able: tuple[int, ...]  # those that are not all in either, in this street's order of turns
    # The rest start afresh on each street.
    bets: list[int]
    turns: int = 0  # how many have been taken
    waiting: tuple[int, ...] = ()  # who has yet to answer the current bet; the first is to act
    aggressor: int | None = None  # who last bet or raised
    sizes: Sizes | None = None  # kept between raises, if they are the same for every seat
    # A Spot explains these.
    street: int = 0
    big_blind: int = 0
    opening: int = 0
    raises: tuple[int, ...] = ()
    largest_raise: int = 0
    bet: int = 0
    players: int = 0
    pot: int = 0  # before the call
    bring_in: int = 0
    bringer: int | None = None  # the seat whose up cards must bring it in

    @classmethod
    def first(cls, game: PokerGame, lineup: Lineup, seats: tuple[int, ...]) -> Self:
        """A hand's first street, before any forced bet."""
        stacks, order = [stack or 0 for stack in lineup.stacks], clockwise(seats, lineup.button)
        return cls(
            structure=game.betting,
            stakes=_stakes_of(game),
            stacks=stacks,
            paid=[0] * len(stacks),
            live=order,
            able=order,
            bets=[0] * len(stacks),
            big_blind=game.blinds.big,
            # A missing blind counts in the pot-limit maximum.
            pot=game.blinds.small if lineup.small_blind_seat is None else 0,
        )

    def open_street(self, street: int) -> None:
        self.street = street
        self.big_blind, _, self.sizes = self.stakes[street]
        self.bets = [0] * len(self.stacks)
        self.turns = self.opening = self.bet = self.largest_raise = self.bring_in = 0
        self.pot = sum(self.paid) + self.dead
        self.raises = ()
        self.aggressor = self.bringer = None
        if self.able is self.live:  # nobody is all in, and the order is the same
            self.waiting, self.players = self.live, len(self.live)
        else:
            self.take_turns(self.live)

    def take_turns(self, order: tuple[int, ...]) -> None:
        """Start the street's betting, in this order, among those who can bet."""
        able = self.able
        if len(able) < len(order):
            order = tuple([seat for seat in order if seat in able])
        self.waiting = self.able = order
        self.players = len(order)

    def ask_for_bring_in(self, seat: int, chips: int) -> None:
        self.bringer = seat
        self.bet = self.bring_in = chips
        self.pot = sum(self.paid) + self.dead

    def post(self, post: Post) -> int:
        """Take as much of a forced bet as the seat has."""
        seat, kind = post.seat, post.kind
        chips, stack = post.amount, self.stacks[seat]
        if chips >= stack:
            chips = stack
            if stack:
                self.able = _without(self.able, seat)
        self.stacks[seat] = stack - chips
        if kind == "ante":
            self.paid[seat] += chips
        elif kind == "dead ante":
            self.dead += chips
        elif kind == "dead post":
            self.dead += chips
            self.pot += chips
        else:
            self.paid[seat] += chips
            self.bets[seat] += chips
            self.opening = self.bet = max(self.bet, post.amount, self.bets[seat])
            if kind == "live post":
                self.pot += chips
            else:  # a short blind counts in full for raise sizes and the pot limit
                self.pot += post.amount
                self.big_blind = max(self.big_blind, post.amount)
        return chips

    def fold(self, seat: int) -> None:
        live = _without(self.live, seat)
        self.able = live if self.able is self.live else _without(self.able, seat)
        self.live = live
        self.waiting = self.waiting[1:]
        self.turns += 1

    def call(self, seat: int, chips: int) -> None:
        """Call for these chips. A check is a call of no chips."""
        self.waiting = self.waiting[1:]
        self.turns += 1
        if chips:
            self.bets[seat] += chips
            self.paid[seat] += chips
            self.pot += chips
            self.stacks[seat] -= chips
            if not self.stacks[seat]:
                self.able = _without(self.able, seat)

    def raise_to(self, seat: int, total: int) -> int:
        able, chips = self.able, total - self.bets[seat]
        place = able.index(seat)
        self.call(seat, chips)  # which moves the chips
        self.waiting = able[place + 1 :] + able[:place]
        added = total - (self.bet if self.raises else self.opening)  # a bring-in is not a bet
        if added > self.largest_raise:
            self.largest_raise = added
        self.bet = total
        self.raises += (total,)
        self.aggressor = seat
        self.sizes = None
        return chips

    def menu(self, seat: int) -> BetMenu:
        own, stack, able = self.bets[seat], self.stacks[seat], self.able
        all_in = own + stack
        to_call = self.bet - own if len(able) > 1 else self.owed(seat)
        kind = BetMenu if self.turns or seat != self.bringer else BringInMenu
        if to_call >= stack:
            return kind(stack, 0, 0, own, all_in, "calling takes the whole stack")
        sizes = self.sizes or self._ask_structure(own, to_call)
        if isinstance(sizes, str):
            return kind(to_call, 0, 0, own, all_in, sizes)
        smallest, largest = sizes
        if largest > all_in:
            largest = all_in
            if smallest > all_in:
                smallest = all_in
        if self.aggressor in able:  # the usual answer to the search below
            return kind(to_call, smallest, largest, own, all_in, "")
        for other in able:
            if other != seat and self.bets[other] + self.stacks[other] > self.bet:
                return kind(to_call, smallest, largest, own, all_in, "")
        return kind(to_call, smallest, largest, own, all_in, "no opponent could put in more")

    def pot_odds(self, seat: int, to_call: int) -> float:
        """A call as a share of the chips that the seat could then win."""
        level = self.paid[seat] + to_call
        return to_call / (self.dead + to_call + sum([min(chips, level) for chips in self.paid]))

    def return_uncalled(self) -> list[tuple[int, int]]:
        """Give back what no opponent matched or nobody still in could win, and list it by seat."""
        paid = self.paid
        ranked = sorted(paid)
        if ranked[-1] == ranked[-2] == paid[self.live[0]]:
            return []  # as on most streets, the last bet was called
        ceiling = min(ranked[-2], max([paid[seat] for seat in self.live]))
        returned = [(seat, chips - ceiling) for seat, chips in enumerate(paid) if chips > ceiling]
        for seat, chips in returned:
            paid[seat] -= chips
            self.stacks[seat] += chips
        return returned

    def return_everything(self, began: Sequence[int | None]) -> list[tuple[int, int]]:
        """Give each seat back all that it has put in, dead money too, and list that by seat."""
        stacks = [chips or 0 for chips in began]
        returned = [(seat, chips - self.stacks[seat]) for seat, chips in enumerate(stacks)]
        self.stacks, self.paid, self.dead = stacks, [0] * len(stacks), 0
        return [(seat, chips) for seat, chips in returned if chips]

    def pots(self) -> tuple[Pot, ...]:
        return cut_pots(self.paid, self.stacks, self.dead, self.live, self.able)

    def _ask_structure(self, own_bet: int, to_call: int) -> Sizes:
        """What the seat to act could raise to with a deep stack, or why it may not raise."""
        structure, raises, bring_in = self.structure, self.raises, self.bring_in
        if raises and (self.bet >= MAX_RAISE or len(raises) == MAX_RAISES):
            return _AT_THE_LIMIT
        acted_at = None
        if self.turns >= self.players:  # the seat has had a turn, on which it matched the bet
            acted_at = 0 if own_bet == bring_in else own_bet
        spot = Spot(
            self.street,
            self.big_blind,
            self.opening,
            raises,
            self.largest_raise,
            self.bet if raises else self.opening,  # a bring-in is not a bet
            acted_at,
            self.pot + to_call,
            self.players,
            self.stakes[self.street][1],
            bring_in,
        )
        sizes = structure.raise_range(spot)
        if isinstance(sizes, str):
            return sizes or "the betting structure forbids it"
        smallest, largest = (
            sizes if type(structure) in BUILT_IN else _checked(sizes, spot, structure)
        )
        if largest is None or largest > MAX_RAISE:
            largest = MAX_RAISE
            if smallest > MAX_RAISE:
                smallest = MAX_RAISE
        if smallest <= bring_in:
            if largest <= bring_in:
                return "the limit is no higher than the bring-in"
            smallest = bring_in + 1
        # Only an all-in can raise too little to reopen the betting for a seat.
        if type(structure) in _STEADY and len(self.able) == len(self.live):
            self.sizes = smallest, largest
        return smallest, largest

    def owed(self, seat: int) -> int:
        """What a seat owes when nobody else can bet. A short blind then counts only as paid."""
        return max([self.bets[other] for other in self.live]) - self.bets[seat]


@derived
def _stakes_of(game: PokerGame) -> tuple[Stakes, ...]:
    """Finds each street's first bet by opening that street for two imaginary seats."""
    stakes = tuple((game.blinds.big, street.big_bet, None) for street in game.streets)
    trial = BettingRound(
        structure=game.betting, stakes=stakes, stacks=[], paid=[], live=(0, 1), able=(0, 1), bets=[]
    )
    found = []
    for street, (big_blind, big_bet, _) in enumerate(stakes):
        trial.open_street(street)
        if type(game.betting) in _STEADY:
            trial._ask_structure(0, 0)  # noqa: SLF001
        found.append((big_blind, big_bet, trial.sizes))
    return tuple(found)


class BetMenu(msgspec.Struct, frozen=True, gc=False):
    """The choices on one betting turn. All but ``to_call`` are totals for the street."""

    to_call: int
    smallest: int
    largest: int  # what the structure and the stack allow, whether or not anybody could call it
    own_bet: int
    all_in: int  # the total that would take the seat's whole stack; 0 if it is not its turn
    no_raise: str  # why the seat may not raise; empty if it may

    def actions(self) -> tuple[Action, ...]:
        if not self.all_in:
            return ()
        passive = (FOLD, CALL) if self.to_call else (CHECK,)
        if self.no_raise:
            return passive
        if self.smallest == self.largest:
            return (*passive, RaiseTo(self.smallest))
        return (*passive, RaiseTo(self.smallest), RaiseTo(self.largest))

    def resolve(self, action: Action) -> Action:
        if not self.all_in:
            raise self._refusal("it is not this seat's turn")
        if type(action) is RaiseTo:
            if self.no_raise or not self.smallest <= action.amount <= self.largest:
                self.check_raise(action.amount)
        elif type(action) is Fold:
            pass
        elif type(action) is Call:
            if not self.to_call:
                raise self._refusal("there is nothing to call")
        elif type(action) is Check:
            if self.to_call:
                raise self._refusal(f"cannot check with {self.to_call} to call")
        elif type(action) is AllIn:
            if self.own_bet + self.to_call == self.all_in:
                return CALL
            if self.no_raise and self.largest == self.all_in:
                return CALL if self.to_call else CHECK  # the rest would only come back uncalled
            self.check_raise(self.all_in, "go all in for" if self.no_raise else "all in for")
            return RaiseTo(self.all_in)
        elif type(action) is Discard:
            raise self._refusal("it is not a turn to discard")
        else:
            raise self._refusal(f"{action} is for house games")
        return action

    def check_raise(self, total: int, verb: str = "raise to") -> None:
        # The stack is to blame only where it, and not the betting structure, stops the raise.
        stack_is_limit = self.all_in in (self.largest, self.own_bet + self.to_call)
        too_dear: Code | None = (
            "not-enough-money" if stack_is_limit and total > self.all_in else None
        )
        if self.no_raise:
            raise self._refusal(f"cannot {verb} {total}: {self.no_raise}", too_dear)
        if total < self.smallest:
            reason = f"{verb} {total} is below the minimum of {self.smallest}"
            raise self._refusal(reason, "below-minimum")
        if total > self.largest:
            reason = f"{verb} {total} is above the maximum of {self.largest}"
            raise self._refusal(reason, too_dear or "above-maximum")

    def cost(self, action: Action) -> int:
        if type(action) is RaiseTo:
            return action.amount - self.own_bet
        return self.to_call if type(action) is Call else 0

    def words(self) -> str:
        if not self.all_in:
            return ""
        passive = f"fold, call {self.to_call}" if self.to_call else "check"
        if self.no_raise:
            return passive
        spread = f"..{self.largest}" if self.largest > self.smallest else ""
        return f"{passive}, raise to {self.smallest}{spread}"

    def _refusal(self, reason: str, code: Code | None = None) -> IllegalAction:
        return refusal(reason, LegalBets(self), code)


class BringInMenu(BetMenu, frozen=True, gc=False):
    """The turn of the seat that must bring it in or complete, and may not fold."""

    def actions(self) -> tuple[Action, ...]:
        return super().actions()[1:]

    def resolve(self, action: Action) -> Action:
        if type(action) is Fold:
            raise self._refusal("cannot fold: this seat must bring it in or complete")
        return super().resolve(action)

    def words(self) -> str:
        return super().words().removeprefix("fold, ")


class HoleMenu(DiscardMenu, frozen=True, gc=False):
    """A turn to discard, on which there is nothing to call or raise."""

    to_call: ClassVar[int] = 0
    smallest: ClassVar[int] = 0
    largest: ClassVar[int] = 0
    no_raise: ClassVar[str] = "it is a turn to discard"

    def legal(self) -> LegalBets:
        return LegalBets(self)

    def cost(self, action: Action) -> int:
        return 0


NO_BETS = LegalBets(BetMenu(0, 0, 0, 0, 0, "it is not this seat's turn"))


@lru_cache(maxsize=256)
def legal_discards(held: int, fewest: int, most: int, face_up: int) -> LegalBets:
    """A turn to discard, for a seat whose first ``face_up`` cards must stay."""
    return HoleMenu(held, fewest, most, tuple(range(face_up))).legal()


@lru_cache(maxsize=4096)  # enough for every set of nine seats
def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]


def _checked(sizes: object, spot: Spot, structure: BettingStructure) -> tuple[int, int | None]:
    """Checks the answer of a user's own structure, since a wrong one would corrupt the pot."""
    if isinstance(sizes, tuple) and len(sizes) == 2:
        smallest, largest = sizes
        if (
            type(smallest) is int
            and smallest > spot.bet
            and (largest is None or (type(largest) is int and largest >= smallest))
        ):
            return smallest, largest
    raise RulesError(
        f"{type(structure).__name__}.raise_range returned {quoted(sizes)}; it must return "
        "a reason, or whole totals (smallest, largest or None) in order "
        f"and above the bet of {spot.bet}"
    )
