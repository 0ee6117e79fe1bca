"""A street of a house game: cards for the board, then a decision."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from pokerrules.core.actions import FOLD, Action, Bet, Check, Fold, as_action
from pokerrules.core.checks import label, ordered, whole
from pokerrules.core.errors import FormatError, RulesError, quoted
from pokerrules.core.exports import exported
from pokerrules.core.parts import Part

_MAX_CHOICES = 32


@exported
@dataclass(frozen=True, init=False)
class Street(Part):
    """Deals ``board`` more cards, then asks each seat that may still bet to choose.

    :param choices: any of ``"fold"``, ``"check"`` and bets such as ``"bet 2x"``, in the order
        of the menu. A street with none only deals.
    """

    name: str
    board: int
    choices: tuple[Action, ...]

    def __init__(self, name: str, *, board: int = 0, choices: Iterable[Action | str] = ()) -> None:
        name = label("a street's name", name)
        try:
            menu = tuple(map(parse_choice, ordered(f"{name}'s choices", choices, _MAX_CHOICES)))
        except FormatError as error:
            raise RulesError(f"{name}'s choices: {error}") from None
        for place, choice in enumerate(menu):
            if not isinstance(choice, Fold | Check | Bet):
                raise RulesError(
                    f"{name} offers {choice}, but a street's choices are fold, check "
                    "and bets such as 'bet 2x'"
                )
            if choice in menu[:place]:
                raise RulesError(f"{name} offers {choice} twice")
        if menu == (FOLD,):
            raise RulesError(f"{name} offers only fold, so nobody could stay in")
        self._set(name=name, board=whole(f"{name}'s board", board), choices=menu)
        if not menu and not self.board:
            raise RulesError(f"{name} deals no card and offers no choice")


def parse_choice(choice: Action | str) -> Action:
    try:
        return as_action(choice)
    except FormatError:  # its advice includes actions that no street may offer
        raise FormatError(
            f"{quoted(choice)} is not an action that a street may offer; write fold, check, "
            "or a bet with a whole multiple, such as 'bet 2x'"
        ) from None


def bet_size(choice: Action) -> int:
    """The size of a bet in Antes, or 0 for any other action."""
    return choice.times if isinstance(choice, Bet) else 0
