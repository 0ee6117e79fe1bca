"""Playing a history's actions through the engine, which checks every bet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal

from pokerrules.core.actions import CALL, CHECK, FOLD, RaiseTo
from pokerrules.core.cards import Card
from pokerrules.core.decks import check_in_deck
from pokerrules.core.errors import FormatError, IllegalAction, PokerError
from pokerrules.core.shuffle import Cards
from pokerrules.core.source import BOARD, padded
from pokerrules.core.state import engine_of
from pokerrules.phh.amounts import to_chips
from pokerrules.phh.steps import HOLE_CARDS, NEW_BOARD_CARDS, STREETS, Step, place
from pokerrules.poker.dealing import pile_sizes
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.game import PokerGame
from pokerrules.poker.hand import Hand
from pokerrules.poker.layout import layout_of
from pokerrules.poker.lineup import Lineup
from pokerrules.poker.showdown import RecordedShowdown


def replay(
    game: PokerGame, lineup: Lineup, steps: Sequence[Step], unit: Decimal, rake: Sequence[int] = ()
) -> Hand:
    """Play the steps. ``rake`` is what the history says that the house took from each pot."""
    # A record may name hole cards only when they are shown, so all its steps are read first.
    cards = _Cards(game, lineup)
    _walk(steps, cards.note)
    lineup.check(game)
    piles = [*map(padded, cards.holes, pile_sizes(layout_of(game), lineup)), ()]
    showdown = RecordedShowdown(tuple(cards.showing), tuple(cards.mucked), rake=tuple(rake))
    hand = Hand(HandEngine.begin(game, lineup, piles, showdown))
    _walk(steps, _Play(hand, unit).take)
    return hand


def _walk(steps: Sequence[Step], visit: Callable[[Step], None]) -> None:
    for step in steps:
        try:
            visit(step)
        except IllegalAction as error:
            raise IllegalAction(f"{place(step.number, step.text)}: {error}", error.legal) from None
        except PokerError as error:
            raise FormatError(f"{place(step.number, step.text)}: {error}") from None


class _Cards:
    """Collects and checks every card that the steps name, and who shows or mucks."""

    def __init__(self, game: PokerGame, lineup: Lineup) -> None:
        self.game = game
        self.seats = lineup.players()
        self.holes: list[Cards] = [()] * len(lineup.stacks)
        self.streets = 0
        self.dealt = dict.fromkeys(self.seats, 0)  # unknown cards count too
        self.seen: set[Card] = set()
        self.showing: list[int] = []
        self.mucked: list[int] = []

    def note(self, step: Step) -> None:
        if step.verb == "db":
            self._board(step)
        elif step.verb == "dh":
            self._hole(self.seats[step.player], step)
        elif step.verb in ("sm", "muck"):
            self._show(self.seats[step.player], step)

    def _board(self, step: Step) -> None:
        street, sizes = self.streets, NEW_BOARD_CARDS
        if street == len(sizes):
            raise IllegalAction("the board is already complete")
        if step.size != sizes[street]:
            name = STREETS[street + 1]
            raise IllegalAction(f"the {name} has {sizes[street]} of the cards, not {step.size}")
        self._fresh(step.cards)
        self.streets += 1

    def _hole(self, seat: int, step: Step) -> None:
        self.dealt[seat] += step.size
        self.holes[seat] += self._fresh(step.cards)
        if self.dealt[seat] > HOLE_CARDS:
            raise IllegalAction(f"a player is dealt {HOLE_CARDS} cards, and no more")

    def _show(self, seat: int, step: Step) -> None:
        held = self.holes[seat]
        if seat in self.mucked and step.verb == "sm":
            raise IllegalAction(f"p{step.player + 1} has already mucked")
        revealed = tuple(card for card in step.cards if card not in held)
        if max(step.size, len(held + revealed)) > HOLE_CARDS:
            raise IllegalAction(f"these are not the cards that p{step.player + 1} was dealt")
        self.holes[seat] += self._fresh(revealed)
        # An all-in player may be listed on every street, and only the last time gives the order.
        self.showing = [*(other for other in self.showing if other != seat), seat]
        if step.verb == "muck" and seat not in self.mucked:
            self.mucked.append(seat)

    def _fresh(self, cards: Cards) -> Cards:
        check_in_deck(self.game.deck, cards)
        for card in cards:
            if card in self.seen:
                raise FormatError(f"{card} is dealt twice")
            self.seen.add(card)
        return cards


class _Play:
    """Takes each step in its turn. The engine waits for each street's cards."""

    def __init__(self, hand: Hand, unit: Decimal) -> None:
        self.hand = hand
        self.unit = unit
        self.engine: HandEngine = engine_of(hand)
        self.public = self.engine.public
        self.seats = self.public.lineup.players()
        self.acted: set[int] = set()  # on this street
        self.begun = False

    def take(self, step: Step) -> None:
        if step.verb == "dh":
            if self.begun:
                raise self._refusal("hole cards come before everything else")
            return
        self.begun = True
        if step.verb == "db":
            self._next_street(step)
        elif step.verb in ("sm", "muck"):
            if not self.public.is_betting_over():
                raise self._refusal(f"nobody shows or mucks yet: {self._awaited()}")
        else:
            self._bet(self.seats[step.player], step)

    def _next_street(self, step: Step) -> None:
        if self.public.waiting_for != BOARD:
            raise self._refusal(f"no card can be dealt: {self._awaited()}")
        self.engine.supply(BOARD, padded(step.cards, step.size))
        self.acted.clear()

    def _bet(self, seat: int, step: Step) -> None:
        hand = self.hand
        if seat != hand.to_act:
            if not (step.verb == "cc" and self._is_needless_check(seat)):
                raise self._refusal(f"it is not p{step.player + 1}'s turn: {self._awaited()}")
        elif step.verb == "cbr":
            self._raise_to(seat, to_chips(step.total, self.unit))
        elif step.verb == "cc":
            hand.act(CALL if hand.legal_actions().to_call else CHECK)
        else:
            hand.act(FOLD)
        self.acted.add(seat)

    def _raise_to(self, seat: int, total: int) -> None:
        try:
            self.public.betting.menu(seat, self.public.game.betting).check_raise(total)
        except IllegalAction as error:
            note = "" if self.unit == 1 else f", in chips of {self.unit:f}"
            raise IllegalAction(f"{error}{note}", error.legal) from None
        self.hand.act(RaiseTo(total))

    def _is_needless_check(self, seat: int) -> bool:
        """Some rooms record a check by the last player with chips, when all others are all in."""
        betting = self.public.betting
        alone = betting.able == (seat,) and len(betting.live) > 1 and self.hand.to_act is None
        return alone and seat not in self.acted

    def _awaited(self) -> str:
        seat, betting = self.hand.to_act, self.public.betting
        if seat is not None:
            return f"p{self.seats.index(seat) + 1} is to act"
        if len(betting.live) == 1:
            return "everyone else has folded, and the hand is over"
        if self.public.is_betting_over():
            return "the betting is over"
        return f"the {STREETS[betting.street + 1]} comes next"

    def _refusal(self, reason: str) -> IllegalAction:
        return IllegalAction(reason, self.hand.legal_actions())
