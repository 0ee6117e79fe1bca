"""A street of a house game: cards for the board and then a decision, or a draw."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from pokerrules.cards.hands import Hands
from pokerrules.checks import label, ordered, whole, wrong_type
from pokerrules.errors import FormatError, RulesError, quoted
from pokerrules.house.paytables import needed_hands
from pokerrules.parts import Converted, Part, checked, part
from pokerrules.play.actions import FOLD, Action, Bet, Check, Fold, as_action

_MAX_CHOICES = 32
_NeedsLike: TypeAlias = Mapping[Any, str | Hands] | Iterable[tuple[Action | str, str | Hands]]
_Needs: TypeAlias = tuple[tuple[Action, str | Hands], ...]


def _read_choices(what: str, choices: Iterable[Action | str], street: Street) -> tuple[Action, ...]:
    try:
        menu = tuple(map(parse_choice, ordered(what, choices, _MAX_CHOICES)))
    except FormatError as error:
        raise RulesError(f"{what}: {error}") from None
    for place, choice in enumerate(menu):
        if not isinstance(choice, Fold | Check | Bet):
            raise RulesError(
                f"{street.name} offers {choice}, but a street's choices are fold, check "
                "and bets such as 'bet 2x'"
            )
        if choice in menu[:place]:
            raise RulesError(f"{street.name} offers {choice} twice")
    if menu == (FOLD,):
        raise RulesError(f"{street.name} offers only fold, so nobody could stay in")
    return menu


def _read_needs(what: str, needs: _NeedsLike, street: Street) -> _Needs:
    name, menu = street.name, street.choices
    hands: dict[Action, str | Hands] = {}
    pairs = list(needs.items()) if isinstance(needs, Mapping) else needs
    for pair in ordered(what, pairs, _MAX_CHOICES):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise wrong_type(f"each of {what}", "a pair of a choice and a hand", pair)
        try:
            choice = parse_choice(pair[0])
        except FormatError as error:
            raise RulesError(f"{what}: {error}") from None
        if choice not in menu:
            raise RulesError(f"{name} needs a hand for {choice}, which it does not offer")
        if choice in hands:
            raise RulesError(f"{name} needs two hands for {choice}")
        hands[choice] = needed_hands(f"the hand that {choice} needs", pair[1])
    if hands and len(hands) == len(menu):
        raise RulesError(f"every choice on {name} needs a hand, so a weaker one could do nothing")
    return tuple((choice, hands[choice]) for choice in menu if choice in hands)


@part
class Street(Part):
    """Deals ``board`` more cards, then asks each seat that may still bet to choose.

    :param choices: any of ``"fold"``, ``"check"`` and bets such as ``"bet 2x"``, in the order
        of the menu. A street with none only deals.
    :param needs: the hand that a seat must hold by now to take a choice, such as
        ``{"bet 3x": "pair of aces"}``.
    :param draw: each seat still in may :class:`~pokerrules.Discard` up to this many cards, and
        gets as many new ones. A street that draws does nothing else.
    :ivar needs: pairs of a choice and the hands that may take it.
    """

    name: str = checked(label, what="a street's name", kw_only=False)
    board: int = checked(whole, default=0)
    choices: Converted[Iterable[Action | str], tuple[Action, ...]] = checked(
        _read_choices, takes_self=True, default=()
    )
    needs: Converted[_NeedsLike, _Needs] = checked(_read_needs, takes_self=True, default=())
    draw: int = checked(whole, default=0)

    def __attrs_post_init__(self) -> None:
        name = self.name
        if self.draw and (self.choices or self.board):
            raise RulesError(f"{name} draws, so give its board or choices a street of their own")
        if not (self.choices or self.board or self.draw):
            raise RulesError(f"{name} deals no card and offers no choice")

    def _called(self, field: str) -> str:
        return f"{self.name}'s {field}"


def parse_choice(choice: Action | str) -> Action:
    try:
        return as_action(choice)
    except FormatError:  # its message would suggest actions that no street may offer
        raise FormatError(
            f"{quoted(choice)} is not an action that a street may offer; write fold, check, "
            "or a bet with a whole multiple, such as 'bet 2x'"
        ) from None


def bet_size(choice: Action) -> int:
    """The size of a bet in Antes, or 0 for any other action."""
    return choice.times if isinstance(choice, Bet) else 0
