"""What the seat to act may do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Protocol, Self, overload

import msgspec

from pokerrules.core.actions import Action, Discard, as_action
from pokerrules.core.cards import Card
from pokerrules.core.errors import IllegalAction, PokerError
from pokerrules.core.exports import exported


class Menu(Protocol):
    """An engine's account of one turn. :class:`LegalActions` shows it to users."""

    def actions(self) -> tuple[Action, ...]: ...

    def resolve(self, action: Action) -> Action:
        """What a legal action comes to, as ``AllIn`` may come to a call.

        :raises IllegalAction: for any other action.
        """

    def words(self) -> str: ...


@exported
class LegalActions(Sequence[Action]):
    """What a seat may do. Iterate or index it for the menu; ``in`` answers for any action."""

    __slots__ = ("_menu",)

    def __init__(self, menu: Menu) -> None:
        self._menu = menu

    @property
    def discards(self) -> range:
        """How many cards the seat may discard. It is empty unless this is a turn to discard.

        The menu lists discards by place, the fewest cards first. It holds no cards, so for a
        discard that names its cards, ``in`` checks only how many there are.
        """
        menu = self._menu
        return range(menu.fewest, menu.most + 1) if isinstance(menu, DiscardMenu) else range(0)

    def __contains__(self, action: object) -> bool:
        if not isinstance(action, Action | str):
            return False
        try:
            self._menu.resolve(as_action(action))
        except PokerError:
            return False
        return True

    def __iter__(self) -> Iterator[Action]:
        return iter(self._menu.actions())

    def __len__(self) -> int:
        return len(self._menu.actions())

    @overload
    def __getitem__(self, place: int) -> Action: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Action]: ...
    def __getitem__(self, place: int | slice) -> Action | Sequence[Action]:
        return self._menu.actions()[place]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LegalActions):
            return NotImplemented
        return (tuple(self), str(self)) == (tuple(other), str(other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type[Self], tuple[Menu]]:
        return type(self), (self._menu,)

    def __str__(self) -> str:
        return self._menu.words() or "nothing"

    def __repr__(self) -> str:
        return f"<legal: {self}>"


class DiscardMenu(msgspec.Struct, frozen=True, gc=False):
    """The choices on a turn to discard. An engine's subclass says how users see it."""

    held: int  # how many cards the seat has
    fewest: int
    most: int
    face_up: tuple[int, ...] = ()  # the places of cards that must stay

    def legal(self) -> LegalActions:
        return LegalActions(self)

    def actions(self) -> tuple[Action, ...]:
        return _discards(self)

    def resolve(self, action: Action) -> Discard:
        if type(action) is not Discard:
            raise refusal(f"cannot {action}: it is a turn to discard", self.legal())
        places = action.places
        if not self.fewest <= (count := len(places or action.cards)) <= self.most:
            raise refusal(f"cannot discard {count} of the cards", self.legal())
        if places and places[-1] >= self.held:
            raise refusal(f"the places of the cards run from 0 to {self.held - 1}", self.legal())
        if self.face_up and not set(places).isdisjoint(self.face_up):
            raise refusal("a card that is face up cannot be discarded", self.legal())
        return action

    def by_place(self, action: Action, hole: Sequence[Card | None]) -> Discard:
        """A legal discard from this hole, by place.

        :raises IllegalAction: for any other action.
        """
        discard = self.resolve(action)
        if not discard.cards:
            return discard
        if not set(discard.cards).issubset(hole):
            raise refusal("the seat can discard only cards that it holds", self.legal())
        return self.resolve(Discard(*map(hole.index, discard.cards)))

    def words(self) -> str:
        least = max(self.fewest, 1)
        counts = f"{least}..{self.most}" if self.most > least else least
        return f"{'' if self.fewest else 'stand pat, '}discard {counts} of {self.held} cards"


@cache
def _discards(menu: DiscardMenu) -> tuple[Action, ...]:
    places = [place for place in range(menu.held) if place not in menu.face_up]
    counts = range(menu.fewest, menu.most + 1)
    return tuple(Discard(*chosen) for count in counts for chosen in combinations(places, count))


def refusal(reason: str, legal: LegalActions) -> IllegalAction:
    return IllegalAction(f"{reason} (legal: {legal})", legal)
