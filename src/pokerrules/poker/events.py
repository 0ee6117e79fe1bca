"""The events that only a poker hand has."""

from __future__ import annotations

from pokerrules.cards.cards import Card
from pokerrules.play.events import Event
from pokerrules.poker.lineup import PostKind


class HandStarted(Event, frozen=True, tag="hand-started"):
    """The first event of a hand, before any forced bet.

    :ivar seats: the seats that are dealt in.
    :ivar stacks: by seat; None if it is empty, or if a replayed history does not say.
    :ivar button: the seat that has the button.
    :ivar small_blind_seat: the seat that posts the small blind; None if no seat does.
    :ivar big_blind_seat: None in stud, in a bomb pot and with antes only.
    """

    seats: tuple[int, ...]
    stacks: tuple[int | None, ...]
    button: int
    small_blind_seat: int | None
    big_blind_seat: int | None


class Posted(Event, frozen=True, tag="posted"):
    """A seat made a forced bet.

    :ivar kind: a big-blind ante is a ``"dead ante"``.
    :ivar amount: what it paid, which a short stack may have cut.
    """

    seat: int
    kind: PostKind
    amount: int


class StreetStarted(Event, frozen=True, tag="street-started"):
    """A later street began, such as a draw or a street of stud.

    A street whose only cards go to the board begins with its :class:`~pokerrules.BoardDealt`
    instead.

    :ivar street: the street's name.
    """

    street: str


class UpDealt(Event, frozen=True, tag="up-dealt"):
    """A seat got cards face up."""

    seat: int
    cards: tuple[Card, ...]


class Returned(Event, frozen=True, tag="returned"):
    """Chips went back, because nobody matched them or the hand is void.

    :ivar amount: how many chips went back.
    """

    seat: int
    amount: int


class TurnedUp(Event, frozen=True, tag="turned-up"):
    """An all-in ended the betting with cards to come, so a seat's hole cards were turned face up.

    A :class:`~pokerrules.Shown` event still follows at the showdown, with the hand's rank.

    :ivar cards: the cards, in the same order as :class:`~pokerrules.Shown` gives them.
    """

    seat: int
    cards: tuple[Card, ...]


class Mucked(Event, frozen=True, tag="mucked"):
    """A seat gave up its cards unseen at the showdown."""

    seat: int


class Raked(Event, frozen=True, tag="raked"):
    """The house took its share of a pot.

    :ivar pot: the pot's place in ``pots``; 0 is the main pot.
    :ivar amount: how many chips it took.
    """

    pot: int
    amount: int


class Won(Event, frozen=True, tag="won", omit_defaults=True, repr_omit_defaults=True):
    """A seat took a pot, or one share of it. A seat that scoops has an event for each share.

    :ivar pot: the pot's place in ``pots``; 0 is the main pot.
    :ivar amount: after any rake, and with the seat's own chips counted in.
    :ivar board: the place in ``boards`` of the board that it won on; 0 if the pot was not
        contested.
    :ivar rule: the place in ``game.hands`` of the rule that it won by; 0 if the pot was not
        contested.
    """

    seat: int
    pot: int
    amount: int
    board: int = 0
    rule: int = 0


class HandEnded(Event, frozen=True, tag="hand-ended"):
    """The last event of a hand.

    :ivar payoffs: each seat's net result, zero for an empty seat.
    """

    payoffs: tuple[int, ...]
