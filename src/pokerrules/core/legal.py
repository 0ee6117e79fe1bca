"""What the seat to act may do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol, Self, overload

from pokerrules.core.actions import Action, as_action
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


def refusal(reason: str, legal: LegalActions) -> IllegalAction:
    return IllegalAction(f"{reason} (legal: {legal})", legal)
