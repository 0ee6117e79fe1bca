"""The numbers by which agents name their actions."""

from __future__ import annotations

from collections.abc import Sequence

from pokerrules.core.actions import CALL, CHECK, FOLD, Action, Bet, Discard, RaiseTo
from pokerrules.core.state import public_of
from pokerrules.house.felt import draw_size
from pokerrules.house.game import HouseGame
from pokerrules.house.round import RoundView
from pokerrules.house.streets import bet_size
from pokerrules.poker.game import PokerGame
from pokerrules.poker.hand import HandView
from pokerrules.poker.layout import layout_of

FOLD_NUMBER, CALL_NUMBER, _FIRST_BET = 0, 1, 2


class Numbering:
    """Fold, check or call, the bets from ``_FIRST_BET`` on, and then every set of discards."""

    def __init__(self, game: PokerGame | HouseGame, fractions: Sequence[float]) -> None:
        self._fractions = fractions
        self._house_choices: list[Action] = []
        if isinstance(game, HouseGame):
            bets = {each for street in game.streets for each in street.choices if type(each) is Bet}
            self._house_choices = [FOLD, CHECK, *sorted(bets, key=bet_size)]
        self._first_discard = len(self._house_choices) or _FIRST_BET + len(fractions)
        held = most_held_at_a_discard(game)
        self.size: int = self._first_discard + (2**held if held else 0)

    def menu(self, view: HandView | RoundView) -> dict[int, Action]:
        """The actions on offer to the seat to act, by number."""
        legal = view.legal_actions()
        if legal.discards:
            # Bit 0 stands for the lowest card, so a number means the same in any order of dealing.
            bits = [1 << sorted(view.hole).index(card) for card in view.hole]
            return {
                self._first_discard + sum(bits[place] for place in discard.places): discard
                for discard in legal
                if type(discard) is Discard
            }
        if isinstance(view, RoundView):
            return {self._house_choices.index(choice): choice for choice in legal}
        return self._bets(view)

    def _bets(self, view: HandView) -> dict[int, Action]:
        legal = view.legal_actions()
        menu: dict[int, Action] = {FOLD_NUMBER: FOLD} if legal[0] == FOLD else {}
        menu[CALL_NUMBER] = CALL if legal.to_call else CHECK
        least, most = legal.min_raise_to, legal.max_raise_to
        if least is None or most is None:
            return menu
        bet, pot = public_of(view).betting.bet, view.pot + legal.to_call
        for number, fraction in enumerate(self._fractions, _FIRST_BET):
            action = RaiseTo(min(max(bet + int(fraction * pot + 0.5), least), most))
            if action not in menu.values():
                menu[number] = action
        return menu


def most_held_at_a_discard(game: PokerGame | HouseGame) -> int:
    """The most cards that a seat chooses its discards from. It is 0 if nobody ever discards."""
    if isinstance(game, HouseGame):
        return game.hole_cards if draw_size(game) else 0
    pairs = zip(layout_of(game).held, game.streets[1:], strict=False)
    return max((held for held, street in pairs if street.discard or street.draw), default=0)
