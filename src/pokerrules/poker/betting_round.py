"""A round of betting: where every chip is, whose turn comes next, and what that seat may do.

:class:`BettingRound` works out a *menu* for each turn, which users know as :class:`LegalBets`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import sub
from typing import Any, ClassVar, Self, TypeAlias

from pokerrules.errors import Code, RulesError, quoted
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
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.lineup import Lineup, Post, clockwise
from pokerrules.poker.pots import Pot, cut_pots

Sizes: TypeAlias = tuple[int, int]  # the smallest and largest raise
# The sizes that can be known before a street is bet, by its raises so far: those of the first
# raise, and in fixed limit those of the later ones too. They hold unless a seat is short of chips.
Ladder: TypeAlias = Mapping[tuple[int, ...], Sizes]
Stakes: TypeAlias = tuple[int, bool, Ladder]  # with a street's big blind, and whether bets are big

# A user's structure may read all the street's raises at each turn. This limit keeps that quick.
MAX_RAISES = 10_000
_AT_THE_LIMIT = f"the engine stops at {MAX_RAISES:,} raises a street and bets of {MAX_RAISE:,}"
_NOT_BETS = frozenset(("ante", "dead ante", "dead post"))
_RUNGS = 8  # the most in a ladder
# These ignore the pot, so a call or a fold does not change their answer.
_STEADY = frozenset((NoLimit, FixedLimit, SpreadLimit))


class LegalBets(LegalActions, frozen=True, gc=False):
    """A poker seat's legal actions, with their amounts.

    The menu lists fold (if there is something to call), check or call, the smallest raise and the
    largest, without repeats. Any raise between those two is legal, and so is a needless fold.
    Stud's bring-in is a call, and its player may not fold. On a turn to discard, the menu lists
    only discards.

    :ivar to_call: what the seat must add to stay in, which is at most its stack.
    :ivar min_raise_to: the smallest total that the seat may bet or raise to, or None if it cannot
        raise.
    :ivar max_raise_to: the largest such total, or None if it cannot raise.
    """

    to_call: int
    min_raise_to: int | None
    max_raise_to: int | None


@quick_to_change
class BettingRound(Mutable, kw_only=True):
    """The current street's betting, and the chips that earlier streets left. It knows no cards.

    Lists are indexed by seat. A bet changes only ``stacks``, and what each seat has bet or paid is
    how far its stack has fallen. Copies of a hand therefore share the other lists.
    """

    structure: BettingStructure
    stakes: tuple[Stakes, ...]  # by street
    first_bet: int  # the street on which the blinds or the bring-in are live
    stacks: list[int]  # without any winnings
    funds: list[int]  # what each began the hand with, less its dead money
    dead: int = 0
    live: tuple[int, ...]  # the seats that have not folded, from the left of the button
    able: tuple[int, ...]  # those that are not all in either, in this street's order of turns
    # The rest start afresh on each street.
    reach: list[int]  # the total at which each would be all in
    order: tuple[int, ...] = ()  # who has a turn at the current bet, starting with any who made it
    turn: int = 0  # the place in that order of the seat to act; the betting ends with the order
    earlier_turns: int = 0  # how many came before the current bet
    aggressor: int | None = None  # who last bet or raised
    sizes: Sizes | None = None  # kept between raises, if they are the same for every seat
    capped: str = ""  # why nobody may raise again, once that is known
    ladder: Ladder | None = None
    # A Spot explains these.
    street: int = 0
    big_blind: int = 0
    opening: int = 0
    raises: tuple[int, ...] = ()
    largest_raise: int = 0
    bet: int = 0
    players: int = 0
    pot_offset: int = 0  # what the pot of a Spot has beyond all that is paid; it may be negative
    bring_in: int = 0
    bringer: int | None = None  # the seat whose up cards must bring it in

    @classmethod
    def first(cls, game: PokerGame, lineup: Lineup, seats: tuple[int, ...]) -> Self:
        """A hand's first street, before any forced bet."""
        stacks, order = [stack or 0 for stack in lineup.stacks], clockwise(seats, lineup.button)
        return cls(
            structure=game.betting,
            stakes=_stakes_of(game),
            first_bet=layout_of(game).first_bet,
            stacks=stacks,
            funds=stacks.copy(),
            live=order,
            able=order,
            reach=stacks.copy(),
            big_blind=game.blinds.big,
            # A missing blind counts in the pot-limit maximum.
            pot_offset=game.blinds.small if lineup.small_blind_seat is None else 0,
        )

    @property
    def bets(self) -> list[int]:
        """What each seat has bet on this street."""
        return [*map(sub, self.reach, self.stacks)]

    @property
    def paid(self) -> list[int]:
        """What each seat has paid in the whole hand, with ordinary antes and without dead money."""
        return [*map(sub, self.funds, self.stacks)]

    def open_street(self, street: int) -> None:
        """Move on to a street. The blinds stay live until the first street that has betting."""
        self.street = street
        if street <= self.first_bet:
            return
        self.big_blind, _, self.ladder = self.stakes[street]
        self.sizes = self.ladder.get(())
        self.reach = self.stacks.copy()
        self.pot_offset = self.dead
        self.turn = 0
        if self.bet:  # or else the last street was checked round, and has changed none of these
            self.earlier_turns = self.opening = self.bet = self.largest_raise = self.bring_in = 0
            self.raises, self.capped = (), ""
            self.aggressor = self.bringer = None
        live = self.live
        if len(self.able) == len(live):  # nobody is all in
            self.order = self.able = live
            self.players = len(live)
        else:
            self.take_turns(live)

    def take_turns(self, order: tuple[int, ...]) -> None:
        """Start the street's betting, in this order, among those who can bet."""
        able = self.able
        if len(able) < len(order):
            order = tuple([seat for seat in order if seat in able])
        self.order = order
        self.players = len(order)
        self._leave_able(order)

    def ask_for_bring_in(self, seat: int, chips: int) -> None:
        self.bringer = seat
        self.bet = self.bring_in = chips
        self.pot_offset = self.dead

    def post(self, post: Post, antes_in_pot: bool) -> int:
        """Take as much of a forced bet as the seat has."""
        seat, kind = post.seat, post.kind
        chips, stack = post.amount, self.stacks[seat]
        if chips >= stack:
            chips = stack
            if stack:
                self.able = _without(self.able, seat)
        self.collect([Post(seat, kind, chips)])
        if kind == "ante":
            self.pot_offset -= 0 if antes_in_pot else chips
        elif kind in ("dead ante", "dead post"):
            self.dead += chips
            self.pot_offset += chips if antes_in_pot or kind == "dead post" else 0
        else:
            self.opening = self.bet = max(self.bet, post.amount, self.reach[seat] - stack + chips)
            # A short blind counts in full for raise sizes and the pot limit.
            if kind != "live post":
                self.pot_offset += post.amount - chips
                self.big_blind = max(self.big_blind, post.amount)
        return chips

    def collect(self, posts: Iterable[Post]) -> None:
        """Move the chips of forced bets that the stacks cover. Only a new hand may do this."""
        for post in posts:
            self.stacks[post.seat] -= post.amount
            if post.kind in _NOT_BETS:
                self.reach[post.seat] -= post.amount
                self.funds[post.seat] -= 0 if post.kind == "ante" else post.amount

    def fold(self, seat: int) -> None:
        able, live = self.able, self.live
        self.live = _without(live, seat)
        self._leave_able(self.live if able is live else _without(able, seat))

    def raise_to(self, seat: int, total: int) -> int:
        """Make this the bet that the others must answer, and return the chips that it takes."""
        self.order = starting_at(self.able, seat)
        self.earlier_turns += self.turn
        self.turn = 0
        added = total - (self.bet if self.raises else self.opening)  # a bring-in is not a bet
        if added > self.largest_raise:
            self.largest_raise = added
        self.bet = total
        self.raises += (total,)
        self.aggressor = seat
        # Asking NoLimit after each raise would slow a hand by a sixth, so its answer is given here.
        # Only an all-in is less than a full raise, and go_all_in then drops these sizes.
        least = total + added
        if type(self.structure) is NoLimit and least <= MAX_RAISE and len(self.raises) < MAX_RAISES:
            self.sizes = least, MAX_RAISE
        else:
            self.sizes = self.ladder.get(self.raises) if self.ladder else None
        return total - self.reach[seat] + self.stacks[seat]

    def go_all_in(self, seat: int) -> None:
        """Take a seat that has bet its last chip out of the betting."""
        self._leave_able(_without(self.able, seat))
        self.sizes = None

    def menu(self, seat: int) -> BetMenu:
        all_in = self.reach[seat]
        own = all_in - self.stacks[seat]
        if self.sizes is not None:
            smallest, largest = self.sizes
            if smallest <= all_in:  # as on most turns, so nothing below could forbid a raise
                largest = largest if largest < all_in else all_in
                return BetMenu(None, self.bet - own, smallest, largest, own, all_in)
        bet, able = self.bet, self.able
        to_call = (bet if len(able) > 1 else self._largest_bet()) - own
        kind = BetMenu if self.turn or seat != self.bringer else BringInMenu
        if to_call >= (stack := all_in - own):
            return kind(None, stack, None, None, own, all_in, "calling takes the whole stack")
        sizes = self.sizes or self.capped or self._ask_structure(own, to_call)
        if isinstance(sizes, str):
            return kind(None, to_call, None, None, own, all_in, sizes)
        smallest, largest = sizes
        if largest > all_in:
            largest = all_in
            if smallest > all_in:
                smallest = all_in
        if self.aggressor in able:  # the usual answer to the search below
            return kind(None, to_call, smallest, largest, own, all_in)
        for other in able:
            if other != seat and self.reach[other] > bet:
                return kind(None, to_call, smallest, largest, own, all_in)
        reason, uncalled = "no opponent could put in more", range(smallest, largest + 1)
        return kind(None, to_call, None, None, own, all_in, reason, uncalled)

    def find_ladder(self) -> Ladder:
        """Keep and return the ladder of a street that has had no turn, and has no short stack."""
        ladder: dict[tuple[int, ...], Sizes] = {}
        trial = self.__copy__()  # raise_to changes no list
        while type(self.structure) in _STEADY and len(ladder) < _RUNGS:
            if isinstance(sizes := trial._ask_structure(0, 0), str):  # noqa: SLF001
                break
            ladder[trial.raises] = smallest, largest = sizes
            if smallest < largest:
                break
            trial.raise_to(self.able[0], largest)
        self.ladder, self.sizes = ladder, ladder.get(())
        return ladder

    def pot_odds(self, seat: int, to_call: int) -> float:
        """A call as a share of the chips that the seat could then win."""
        paid = self.paid
        level = paid[seat] + to_call
        return to_call / (self.dead + to_call + sum([min(chips, level) for chips in paid]))

    def return_uncalled(self) -> list[tuple[int, int]]:
        """Give back what no opponent matched or nobody still in could win, and list it by seat."""
        paid = self.paid
        ranked = sorted(paid)
        ceiling = min(ranked[-2], max(map(paid.__getitem__, self.live)))
        returned = [(seat, chips - ceiling) for seat, chips in enumerate(paid) if chips > ceiling]
        for seat, chips in returned:
            self.stacks[seat] += chips
        return returned

    def return_everything(self, began: Sequence[int | None]) -> list[tuple[int, int]]:
        """Give each seat back all that it has put in, dead money too, and list that by seat."""
        stacks = [chips or 0 for chips in began]
        returned = [(seat, chips - self.stacks[seat]) for seat, chips in enumerate(stacks)]
        self.stacks, self.funds, self.dead = stacks, stacks.copy(), 0
        return [(seat, chips) for seat, chips in returned if chips]

    def pots(self) -> tuple[Pot, ...]:
        return cut_pots(self.paid, self.stacks, self.dead, self.live, self.able)

    def _ask_structure(self, own_bet: int, to_call: int) -> Sizes | str:
        """What the seat to act could raise to with a deep stack, or why it may not raise."""
        structure, raises, bring_in = self.structure, self.raises, self.bring_in
        if raises and (self.bet >= MAX_RAISE or len(raises) == MAX_RAISES):
            return _AT_THE_LIMIT
        acted_at = None
        if self.earlier_turns + self.turn >= self.players:  # the seat has matched a bet before
            acted_at = 0 if own_bet == bring_in else own_bet
        spot = Spot(
            self.street,
            self.big_blind,
            self.opening,
            raises,
            self.largest_raise,
            self.bet if raises else self.opening,  # a bring-in is not a bet
            acted_at,
            sum(self.funds) - sum(self.stacks) + self.pot_offset + to_call,
            self.players,
            self.stakes[self.street][1],
            bring_in,
        )
        sizes = structure.raise_range(spot)
        # An answer is kept if it holds for every seat until the next raise. Only an all-in can
        # raise too little to reopen the betting, or leave nobody who could call a raise.
        is_steady = type(structure) in _STEADY and len(self.able) == len(self.live)
        if isinstance(sizes, str):
            self.capped = sizes if is_steady else ""
            return sizes or "the betting structure forbids it"
        if type(structure) not in BUILT_IN:
            sizes = _checked(sizes, spot, structure)
        smallest, largest = sizes
        if largest is None or largest > MAX_RAISE:
            largest = MAX_RAISE
            if smallest > MAX_RAISE:
                smallest = MAX_RAISE
        if smallest <= bring_in:
            if largest <= bring_in:
                return "the limit is no higher than the bring-in"
            smallest = bring_in + 1
        if is_steady and (raises or ((self.turn or not bring_in) and self._is_nobody_short())):
            self.sizes = smallest, largest
        return smallest, largest

    def _leave_able(self, able: tuple[int, ...]) -> None:
        """Leave these seats able to bet. A lone one has a turn only if it owes something."""
        self.able = able
        if len(able) > 1:
            return
        if not able or len(self.live) == 1 or self.bets[able[0]] >= self._largest_bet():
            self.order = ()

    def _is_nobody_short(self) -> bool:
        return all(self.reach[seat] > self.bet for seat in self.able)

    def _largest_bet(self) -> int:
        """What a seat must match when nobody else can bet. A short blind counts only as paid."""
        return max(map(self.bets.__getitem__, self.live))


@derived
def _stakes_of(game: PokerGame) -> tuple[Stakes, ...]:
    """Finds each street's ladder by opening that street for three imaginary seats."""
    big, seats = game.blinds.big, (0, 1, 2)
    trial = BettingRound(
        structure=game.betting,
        stakes=tuple((big, street.big_bet, {}) for street in game.streets),
        first_bet=-1,
        stacks=[1, 1, 1],
        funds=[1, 1, 1],
        live=seats,
        able=seats,
        reach=[],
    )
    stakes = []
    for number, street in enumerate(game.streets):
        trial.open_street(number)
        stakes.append((big, street.big_bet, trial.find_ladder()))
    return tuple(stakes)


class BetMenu(LegalBets, frozen=True, gc=False):
    """The choices on one betting turn. Most turns make one, so it is its own menu."""

    _menu: Any  # None
    _own_bet: int
    _all_in: int  # the total that would take the seat's whole stack; 0 if it is not its turn
    _no_raise: str = ""  # why the seat may not raise
    uncalled: range = range(0)  # the raises that are refused only since nobody could call them

    discards: ClassVar[range] = range(0)

    def _actions(self) -> tuple[Action, ...]:
        if not self._all_in:
            return ()
        passive = (FOLD, CALL) if self.to_call else (CHECK,)
        smallest, largest = self.min_raise_to, self.max_raise_to
        if smallest is None or largest is None:
            return passive
        if smallest == largest:
            return (*passive, RaiseTo(smallest))
        return (*passive, RaiseTo(smallest), RaiseTo(largest))

    def _resolve(self, action: Action) -> Action:
        if not self._all_in:
            raise refusal("it is not this seat's turn", self)
        if type(action) is RaiseTo:
            self.check_raise(action._amount)  # noqa: SLF001
        elif type(action) is Fold:
            pass
        elif type(action) is Call:
            if not self.to_call:
                raise refusal("there is nothing to call", self)
        elif type(action) is Check:
            if self.to_call:
                raise refusal(f"cannot check with {self.to_call} to call", self)
        elif type(action) is AllIn:
            if self._own_bet + self.to_call == self._all_in:
                return CALL
            if self._all_in in self.uncalled:
                return CALL if self.to_call else CHECK  # the rest would only come back uncalled
            self.check_raise(self._all_in, "go all in for" if self._no_raise else "all in for")
            return RaiseTo(self._all_in)
        elif type(action) is Discard:
            raise refusal("it is not a turn to discard", self)
        else:
            raise refusal(f"{action} is for house games", self)
        return action

    def check_raise(self, total: int, verb: str = "raise to") -> None:
        smallest, largest = self.min_raise_to, self.max_raise_to
        code: Code | None
        if smallest is None or largest is None:
            reason, code = f"cannot {verb} {total}: {self._no_raise}", None
        elif total < smallest:
            reason = f"{verb} {total} is below the minimum of {smallest}"
            raise refusal(reason, self, "below-minimum")
        elif total > largest:
            reason, code = f"{verb} {total} is above the maximum of {largest}", "above-maximum"
        else:
            return
        # The stack is to blame only where it, and not the betting structure, stops the raise.
        limits = largest, self._own_bet + self.to_call
        if total > self._all_in and (self._all_in in limits or self._all_in in self.uncalled):
            code = "not-enough-money"
        raise refusal(reason, self, code)

    def _cost(self, action: Action) -> int:
        if type(action) is RaiseTo:
            return action.amount - self._own_bet
        return self.to_call if type(action) is Call else 0

    def _words(self) -> str:
        if not self._all_in:
            return ""
        passive = f"fold, call {self.to_call}" if self.to_call else "check"
        if self._no_raise:
            return passive
        spread = "" if self.max_raise_to == self.min_raise_to else f"..{self.max_raise_to}"
        return f"{passive}, raise to {self.min_raise_to}{spread}"


class BringInMenu(BetMenu, frozen=True, gc=False):
    """The turn of the seat that must bring it in or complete, and may not fold."""

    def _actions(self) -> tuple[Action, ...]:
        return super()._actions()[1:]

    def _resolve(self, action: Action) -> Action:
        if type(action) is Fold:
            raise refusal("cannot fold: this seat must bring it in or complete", self)
        return super()._resolve(action)

    def _words(self) -> str:
        return super()._words().removeprefix("fold, ")


class _DiscardTurn(LegalBets, frozen=True, gc=False):
    """What users see of a :class:`HoleMenu`."""

    discards: range


class HoleMenu(DiscardMenu, frozen=True, gc=False):
    """A turn to discard, on which there is nothing to call or raise."""

    def legal(self) -> LegalBets:
        return _DiscardTurn(self, 0, None, None, range(self.fewest, self.most + 1))

    def cost(self, action: Action) -> int:
        return 0


NO_BETS = BetMenu(None, 0, None, None, 0, 0)


@lru_cache(maxsize=256)
def legal_discards(held: int, fewest: int, most: int, face_up: int) -> LegalBets:
    """A turn to discard, for a seat whose first ``face_up`` cards must stay."""
    return HoleMenu(held, fewest, most, tuple(range(face_up))).legal()


@lru_cache(maxsize=4096)  # enough for every set of nine seats
def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]


@lru_cache(maxsize=4096)
def starting_at(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    place = seats.index(seat)
    return seats[place:] + seats[:place]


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
