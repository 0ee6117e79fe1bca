"""An environment's numbers: those that an agent observes, and those that name its actions.

An observation is built from the agent's view and the public turns alone.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from pokerrules.cards.cards import Card
from pokerrules.house.engine import PublicRound
from pokerrules.house.game import HouseGame, all_wagers, board_size, dealer_size, draw_size
from pokerrules.house.round import Round, RoundView
from pokerrules.house.streets import bet_size
from pokerrules.parts import derived
from pokerrules.play.actions import CALL, CHECK, FOLD, Action, Bet, Discard, Fold, RaiseTo
from pokerrules.play.events import Acted, Discarded
from pokerrules.play.state import own_events_of, public_of
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.hand import Hand, HandView
from pokerrules.poker.lineup import clockwise

Parts: TypeAlias = dict[str, Sequence[float]]

FOLD_NUMBER, CALL_NUMBER, _FIRST_BET = 0, 1, 2
_FOLD, _CALL, _RAISE, _DISCARD = 1, 2, 3, 4
_KINDS: dict[type, int] = {Fold: _FOLD, RaiseTo: _RAISE, Bet: _RAISE}
_TURN_COLUMNS = 4


class Numbering:
    """Fold, check or call, the bets from ``_FIRST_BET`` on, and then every set of discards."""

    def __init__(self, game: PokerGame | HouseGame, fractions: Sequence[float]) -> None:
        self._fractions = fractions
        self._house_choices: list[Action] = []
        if isinstance(game, HouseGame):
            bets = {each for street in game.streets for each in street.choices if type(each) is Bet}
            self._house_choices = [FOLD, CHECK, *sorted(bets, key=bet_size)]
        self._first_discard = len(self._house_choices) or _FIRST_BET + len(fractions)
        held = _most_held_at_a_discard(game)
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


class Turn(NamedTuple):
    """A turn as a spectator saw it."""

    kind: int
    seat: int
    street: int
    size: float  # the chips or money put in, or the number of cards discarded


def turn_of(event: Acted | Discarded, street: int) -> Turn:
    if isinstance(event, Discarded):
        return Turn(_DISCARD, event.seat, street, event.count)
    return Turn(_KINDS.get(type(event.action), _CALL), event.seat, street, float(event.amount))


def street_number(state: Hand | Round) -> int:
    return [street.name for street in state.game.streets].index(state.street)


def observe(view: HandView | RoundView, turns: Sequence[Turn], history: int) -> Parts:
    """Each part by name, in order. Its length depends on the game and the seats alone."""
    assert view.seat is not None
    players = clockwise(view.seats, view.seat - 1)
    if isinstance(view, HandView):
        parts, unit = _of_hand(view, players), float(view.game.blinds.big)
    else:
        ante = view.stakes[view.seat][view.game.wagers[0].name]
        parts, unit = _of_round(view, players), float(ante)
    latest: list[float] = []
    for kind, seat, street, size in turns[: -history - 1 : -1]:
        latest += kind, players.index(seat), street, size if kind == _DISCARD else size / unit
    parts["history"] = _padded(latest, _TURN_COLUMNS * history)
    if held := _most_held_at_a_discard(view.game):
        # Later streets may deal a seat more cards than it ever discards from.
        if isinstance(view, HandView):
            held = max(public_of(view).layout.held)
        discards = (event.cards for event in own_events_of(view) if type(event) is Discarded)
        parts["held"] = _listed([sorted(view.hole)], held)
        parts["discarded"] = _marked(view, [sum(discards, ())])
    return parts


@derived
def _most_held_at_a_discard(game: PokerGame | HouseGame) -> int:
    """The most cards that a seat chooses its discards from. It is 0 if nobody ever discards."""
    if isinstance(game, HouseGame):
        return game.hole_cards if draw_size(game) else 0
    pairs = zip(layout_of(game).held, game.streets[1:], strict=False)
    return max((held for held, street in pairs if street.discard or street.draw), default=0)


def _of_hand(view: HandView, players: Sequence[int]) -> Parts:
    public: PublicHand = public_of(view)
    layout, legal, folded = public.layout, view.legal_actions(), view.folded
    big_blind, own_seat = view.game.blinds.big, view.seat

    def by_player(amounts: Sequence[int | None]) -> list[float]:
        return [(amounts[seat] or 0) / big_blind for seat in players]

    parts = _of_cards_and_street(view, view.boards, layout.board[-1] + layout.has_common_card)
    parts |= {
        "position": [seat == own_seat for seat in public.lineup.players()],
        "pot": [view.pot / big_blind],
        "to_call": [legal.to_call / big_blind],
        "min_raise_to": [(legal.min_raise_to or 0) / big_blind],
        "max_raise_to": [(legal.max_raise_to or 0) / big_blind],
        "stacks": by_player(view.stacks),
        "bets": by_player(view.bets),
        "paid": by_player(public.betting.paid),
        "folded": [seat in folded for seat in players],
    }
    if face_up := layout.face_up[-1]:
        up_cards = [view.up_cards[seat] for seat in players]
        parts |= {"up_cards": _marked(view, up_cards), "up_order": _listed(up_cards, face_up)}
    return parts


def _of_round(view: RoundView, players: Sequence[int]) -> Parts:
    public: PublicRound = public_of(view)
    parts = _of_cards_and_street(view, [view.board], board_size(view.game))
    stakes, ante = [public.stakes_of(seat) for seat in players], public.ante(players[0])
    parts |= {
        "position": [seat == view.seat for seat in view.seats],
        "stakes": [each.get(name, 0) / ante for each in stakes for name in all_wagers(view.game)],
        "folded": [public.positions[seat].folded for seat in players],
    }
    if dealer_size(view.game):
        parts["dealer"] = _marked(view, [view.dealer])
    return parts


def _of_cards_and_street(
    view: HandView | RoundView, boards: Sequence[Sequence[Card]], size: int
) -> Parts:
    parts: Parts = {"hole": _marked(view, [view.hole])}
    if size:
        parts |= {"board": _marked(view, boards), "board_order": _listed(boards, size)}
    current = view.street
    parts["street"] = [street.name == current for street in view.game.streets]
    return parts


def _marked(view: HandView | RoundView, groups: Sequence[Sequence[Card]]) -> list[float]:
    """For each group, a column for each card number, with 1 at each of its cards."""
    width = max(52, view.game.deck.cards[-1] + 1)
    columns = [0.0] * (width * len(groups))
    for place, cards in enumerate(groups):
        for card in cards:
            columns[width * place + card] = 1
    return columns


def _listed(groups: Sequence[Sequence[Card]], size: int) -> list[float]:
    """``size`` columns for each group, with each card's number plus 1."""
    return [each for cards in groups for each in _padded([card + 1 for card in cards], size)]


def _padded(columns: list[float], size: int) -> list[float]:
    return columns + [0.0] * (size - len(columns))
