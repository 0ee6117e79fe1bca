"""What the engines of house games and of poker have in common.

A deal in play has two halves. :class:`Public` is what a spectator may know, and :class:`Secrets`
is everything else. A view is given a copy of the first half and its own seat's :class:`Known`, and
never the second half. So a new kind of secret is safe as soon as it is kept in ``Secrets``.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import msgspec

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Cards
from pokerrules.checks import label
from pokerrules.errors import FormatError, IllegalAction, RulesError
from pokerrules.play.actions import Action, LegalActions, without_cards
from pokerrules.play.card_sources import CardSource, Pile, Waiting, Wanted
from pokerrules.play.events import Acted, Event, HoleDealt, Voided


class Mutable(msgspec.Struct, gc=False):
    """Fields that play changes. msgspec copies and pickles them in C, without a list of names."""

    if TYPE_CHECKING:

        def __copy__(self) -> Self: ...


M = TypeVar("M", bound=Mutable)


def quick_to_change(kind: type[M]) -> type[M]:
    """Lets Python set a struct's fields directly, which is four times as fast.

    msgspec's own setter only adds bookkeeping for the garbage collector, which a ``Mutable`` does
    not use. It installs that setter on each new class, so this must come afterwards.
    """
    for setter in ("__setattr__", "__delattr__"):
        setattr(kind, setter, getattr(object, setter))
    return kind


class Public(Mutable, kw_only=True):
    """All that a spectator may know of a deal. Each engine adds its own fields."""

    seats: tuple[int, ...]  # those that were dealt in
    log: list[Event]  # an event that deals hidden cards stands here without them
    board: Cards = ()
    to_act: int | None = None
    waiting_for: int | None = None  # the owner of the pile whose card the source lacks
    wants: Wanted | None = None  # the same card as users see it, if a live dealer must supply it
    payoffs: tuple[Any, ...] | None = None
    void_reason: str | None = None  # set if a table called the deal off

    def copy(self) -> Self:
        """A copy that shares nothing that play changes in place."""
        raise NotImplementedError

    def table_size(self) -> int:
        """How many seats there are, counting the empty ones."""
        raise NotImplementedError

    def start(self) -> Hashable:
        """A tuple of the game and whatever else the log leaves out about how the deal began."""
        raise NotImplementedError

    def legal_actions(self, seat: int | None) -> LegalActions:
        """What a seat may do, which is nothing unless it is to act."""
        raise NotImplementedError

    def moves(self) -> list[Action]:
        """The actions that everybody saw taken."""
        return [event.action for event in self.log if type(event) is Acted]


class Known(msgspec.Struct, frozen=True, gc=False):
    """What one seat, or the dealer, knows and the others do not."""

    hole: Cards = ()
    events: tuple[Event, ...] = ()  # whole, where the log has them without their cards


NOTHING_KNOWN = Known()


class News(msgspec.Struct, frozen=True, gc=False):
    """Cards that seats may look at. In self-play often nobody does, so they are read on demand."""

    before: tuple[Known, ...] | News

    def tell(self, known: list[Known], source: CardSource) -> None:
        """Add this news to what each owner knew before it."""
        raise NotImplementedError


class FirstHoles(News, frozen=True, gc=False):
    """The first cards of some seats' piles."""

    first: int  # the number of the first seat's event
    seats: tuple[int, ...]
    size: int

    def tell(self, known: list[Known], source: CardSource) -> None:
        for number, seat in enumerate(self.seats, self.first):
            cards = source.take(seat, 0, self.size)
            known[seat] = Known(cards, (HoleDealt(number, seat, cards),))


@quick_to_change
class Secrets(Mutable):
    """All that must be kept from a spectator."""

    source: CardSource
    told: tuple[Known, ...] | News  # read it through `known`
    moves: list[Action]  # a snapshot plays these again; the log need not show all of each one

    @property
    def known(self) -> tuple[Known, ...]:
        """What each owner knows, in the order of the source's piles."""
        told = self.told
        if isinstance(told, tuple):
            return told
        unread = []
        while not isinstance(told, tuple):
            unread.append(told)
            told = told.before
        known = list(told)
        for news in reversed(unread):
            news.tell(known, self.source)
        told = self.told = tuple(known)
        return told

    @classmethod
    def of(cls, piles: Sequence[Pile]) -> Self:
        """The secrets of a deal that has not begun."""
        return cls(CardSource(tuple(piles)), (NOTHING_KNOWN,) * len(piles), [])

    @classmethod
    def behind(cls, public: Public, piles: Sequence[Cards]) -> Self:
        """The secrets that a deal would have by now, had it been dealt from these piles."""
        secrets = cls.of(piles)
        secrets.moves = public.moves()
        known = list(secrets.known)
        for event in public.log:
            if type(event) is HoleDealt:
                cards = piles[event.seat]
                known[event.seat] = Known(cards, (HoleDealt(event.number, event.seat, cards),))
        secrets.told = tuple(known)
        return secrets

    def tell(self, owner: int, known: Known) -> None:
        everyone = list(self.known)
        everyone[owner] = known
        self.told = tuple(everyone)


P = TypeVar("P", bound=Public)


class Engine(msgspec.Struct, Generic[P], eq=False):
    """Plays one deal. Users reach it through a :class:`~pokerrules.State`."""

    public: P
    secrets: Secrets
    # Called after each action or card that a user gives. A table uses it to follow its deal.
    watcher: Callable[[], None] | None = None

    def play(self, seat: int, action: Action) -> object:
        """Refuse the action before anything changes, or record it, carry it out and advance."""
        raise NotImplementedError

    def proceed(self) -> None:
        """Deal and settle up to the next decision, or to the end.

        Each step takes its cards from the source before it changes anything. If the source is
        waiting, this can therefore be called again later, and goes on from the same step.
        """
        raise NotImplementedError

    def advance(self) -> None:
        """Calls :meth:`proceed`, and then :meth:`wait` if that stopped for want of a card."""
        public = self.public
        public.to_act = public.waiting_for = public.wants = None
        try:
            self.proceed()
        except Waiting as waiting:
            self.wait(waiting.owner)

    def wait(self, owner: int) -> None:
        """Called when play has stopped for a card of this owner's pile."""
        self.public.waiting_for = owner

    def read_card(self, card: Card | str | int) -> Card:
        """A live dealer's card, unless it cannot be the next one."""
        raise NotImplementedError

    def supply(self, owner: int, cards: Pile) -> None:
        """Add cards that the source was waiting for, and go on."""
        self.secrets.source = self.secrets.source.extended(owner, cards)
        self.advance()

    def last_supplied(self) -> int | None:
        """Whose pile has a waiting live deal's last card; None if an event has told of it."""
        raise NotImplementedError

    def take_back(self, owner: int) -> None:
        """Remove the card that :meth:`last_supplied` found, and wait for another in its place."""
        self.secrets.source = self.secrets.source.without_last(owner)
        self.advance()

    def void(self, reason: str) -> None:
        """End the deal where it stands, with no further card shown and nothing won or lost."""
        public, reason = self.public, read_reason(reason)
        if public.payoffs is not None:
            raise RulesError("a deal that has been paid cannot be void", code="nothing-to-void")
        public.to_act = public.waiting_for = public.wants = None
        public.void_reason = reason
        public.log.append(Voided(len(public.log) + 1, reason))
        self.return_stakes()

    def loose_cards(self) -> Cards:
        """The cards of a live deal's unfinished group, which no event has told of."""
        raise NotImplementedError

    def return_stakes(self) -> None:
        """Give every seat back what it has put in, log that, and set the payoffs to zero."""
        raise NotImplementedError

    def deal_holes(self, seats: tuple[int, ...], size: int) -> None:
        """Deal the first cards of each seat's pile to it, face down."""
        log, secrets = self.public.log, self.secrets
        piles = secrets.source.piles
        for seat in seats:
            if len(piles[seat]) < size:
                raise Waiting(seat)
        secrets.told = FirstHoles(secrets.told, len(log) + 1, seats, size)
        for seat in seats:
            log.append(HoleDealt(len(log) + 1, seat, ()))

    def replay(self, moves: Iterable[Action]) -> None:
        for number, action in enumerate(moves, 1):
            try:
                if self.public.to_act is None:
                    raise IllegalAction(f"cannot {without_cards(action)}: nobody is to act")
                self.play(self.public.to_act, action)
            except IllegalAction as error:
                raise FormatError(f"action {number} of the document is illegal: {error}") from None

    def __reduce__(self) -> tuple[type[Self], tuple[P, Secrets]]:
        self.secrets.told = self.secrets.known  # a long chain of news is too deep for pickle
        return type(self), (self.public, self.secrets)  # the watcher would drag its table along


def read_reason(reason: str) -> str:
    return label("the reason for a void", reason)


def events_with(log: Sequence[Event], known: Iterable[Known]) -> tuple[Event, ...]:
    """The log, with the hidden cards that some seats know put into it."""
    events = list(log)
    for each in known:
        for event in each.events:
            events[event.number - 1] = event
    return tuple(events)
