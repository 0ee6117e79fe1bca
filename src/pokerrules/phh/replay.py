"""Playing a history's actions through the engine, which checks every bet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal

from pokerrules.errors import FormatError, IllegalAction, PokerError
from pokerrules.phh.amounts import to_chips
from pokerrules.phh.piles import Piles, with_recycled_cards_last
from pokerrules.phh.steps import Step, place
from pokerrules.play.actions import CALL, CHECK, FOLD, Discard, RaiseTo
from pokerrules.play.card_sources import BOARD, Pile, padded
from pokerrules.play.state import engine_of
from pokerrules.poker.betting import FixedLimit
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.hand import Hand
from pokerrules.poker.lineup import Lineup
from pokerrules.poker.pots import RecordedShowdown


def replay(
    game: PokerGame, lineup: Lineup, steps: Sequence[Step], unit: Decimal, rake: Sequence[int] = ()
) -> Hand:
    """Play the steps. ``rake`` is what the history says that the house took from each pot."""
    try:
        return _replay(game, lineup, steps, unit, rake)
    except FormatError:
        if not layout_of(game).has_draw:
            raise
    # A shown hand keeps the record's order if it can. But a record may list it in any order, and
    # a card would then seem to have been dealt while somebody else still held it.
    return _replay(game, lineup, list(with_recycled_cards_last(steps)), unit, rake)


def _replay(
    game: PokerGame, lineup: Lineup, steps: Sequence[Step], unit: Decimal, rake: Sequence[int]
) -> Hand:
    # A record may name hole cards only when they are shown, so all its steps are read first.
    cards = Piles(game, lineup)
    _walk(steps, cards.note)
    lineup.check(game)
    piles: list[Pile] = [()] * (len(lineup.stacks) + 1)
    if cards.layout.is_plain:
        for seat, pile in cards.piles.items():
            piles[seat] = tuple(pile)
    showdown = RecordedShowdown(tuple(cards.showing), tuple(cards.mucked), rake=tuple(rake))
    hand = Hand(HandEngine.begin(game, lineup, piles, showdown))
    _walk(steps, _Play(hand, cards, unit).take)
    return hand


def _walk(steps: Sequence[Step], visit: Callable[[Step], None]) -> None:
    for step in steps:
        try:
            visit(step)
        except IllegalAction as error:
            raise IllegalAction(f"{place(step.number, step.text)}: {error}", error.legal) from None
        except PokerError as error:
            raise FormatError(f"{place(step.number, step.text)}: {error}") from None


class _Play:
    """Takes each step in its turn. The engine waits for each street's cards."""

    def __init__(self, hand: Hand, cards: Piles, unit: Decimal) -> None:
        self.hand = hand
        self.cards = cards
        self.unit = unit
        self.engine: HandEngine = engine_of(hand)
        self.public = self.engine.public
        self.seats = self.public.lineup.players()
        self.boards_dealt = 0  # one for each street of each board
        self.acted: set[int] = set()  # on this street
        self.begun = False

    def take(self, step: Step) -> None:
        if step.verb == "dh" and self.public.layout.is_plain:
            if self.begun:
                raise self._refusal("hole cards come before everything else")
            return
        self.begun = True
        if step.verb == "db":
            self._deal_board(step)
        elif step.verb == "dh":
            self._deal_hole(self.seats[step.player], step)
        elif step.verb == "sd":
            self._discard(self.seats[step.player], step)
        elif step.verb in ("sm", "muck"):
            if not self.public.is_betting_over():
                raise self._refusal(f"nobody shows or mucks yet: {self._awaited()}")
        else:
            self._bet(self.seats[step.player], step)

    def _deal_board(self, step: Step) -> None:
        public = self.public
        streets = public.game.streets
        order = [*streets, *streets[public.fork :] * (public.runs - 1)]
        deals = [
            (each.name, each.board)
            for each in order
            if each.board
            for _ in range(public.game.boards)
        ]
        if public.has_common_card:
            deals = [("common card", 1)]
        if deals and self.boards_dealt == len(deals):
            raise self._refusal("the board is already complete")
        if public.waiting_for != BOARD:
            raise self._refusal(f"no card can be dealt: {self._awaited()}")
        name, size = deals[self.boards_dealt]
        if step.size != size:
            raise self._refusal(f"the {name} has {size} of the cards, not {step.size}")
        self.engine.supply(BOARD, padded(step.cards, step.size))
        self.boards_dealt += 1
        self.acted.clear()

    def _deal_hole(self, seat: int, step: Step) -> None:
        public = self.public
        kind, street = public.layout.steps[public.step]
        if kind not in ("deal_to_seats", "replace_discards") or public.has_common_card:
            raise self._refusal(f"no player can be dealt a card: {self._awaited()}")
        start = len(self.engine.secrets.source.piles[seat])
        held = start - len(self.engine.dealer().discarded[seat])
        full = public.layout.held[street if kind == "deal_to_seats" else street - 1]
        owed = full - held if seat in public.betting.live else 0
        if step.size > owed:
            raise self._refusal(f"p{step.player + 1} is owed {owed} of the cards, not {step.size}")
        self.engine.supply(seat, tuple(self.cards.piles[seat][start : start + step.size]))
        self.acted.clear()

    def _discard(self, seat: int, step: Step) -> None:
        if seat != self.hand.to_act or not self.public.discarding:
            raise self._refusal(
                f"it is not p{step.player + 1}'s turn to discard: {self._awaited()}"
            )
        held = self.engine.dealer().held(seat)
        self.hand.act(Discard(*map(held.index, self.cards.discards[seat].pop(0))))
        self.acted.clear()

    def _bet(self, seat: int, step: Step) -> None:
        hand, betting = self.hand, self.public.betting
        if step.verb in ("cc", "cbr") and self._is_needless_turn(seat):
            pass
        elif seat != hand.to_act and not self.engine.name_opener(seat):
            raise self._refusal(f"it is not p{step.player + 1}'s turn: {self._awaited()}")
        elif self.public.discarding:
            raise self._refusal("it is a turn to discard")
        elif step.verb == "cbr":
            self._raise_to(seat, to_chips(step.total, self.unit))
        elif step.verb == "f":
            hand.act(FOLD)
        elif step.verb == "pb" and (not betting.bring_in or betting.turns):
            raise self._refusal("there is no bring-in to post")
        else:
            self._call()
        self.acted.add(seat)

    def _call(self) -> None:
        self.hand.act(CALL if self.hand.legal_actions().to_call else CHECK)

    def _raise_to(self, seat: int, total: int) -> None:
        betting, structure = self.public.betting, self.public.game.betting
        menu = betting.menu(seat)
        if isinstance(structure, FixedLimit) and total < menu.smallest:
            # A limit raise may be written as only what the deepest opponent can call.
            others = [other for other in betting.live if other != seat]
            if total == max(betting.bets[other] + betting.stacks[other] for other in others):
                total = menu.smallest
        if menu.no_raise and 0 < menu.smallest <= total <= menu.largest:
            # PokerStars allows a raise that no opponent could answer, and then returns it.
            return self._call()
        try:
            menu.check_raise(total)
        except IllegalAction as error:
            note = "" if self.unit == 1 else f", in chips of {self.unit:f}"
            raise IllegalAction(f"{error}{note}", self.hand.legal_actions()) from None
        self.hand.act(RaiseTo(total))

    def _is_needless_turn(self, seat: int) -> bool:
        """Some rooms let the last player with chips check or bet, when all others are all in."""
        betting = self.public.betting
        if betting.able != (seat,) or len(betting.live) == 1 or seat in self.acted:
            return False
        return self.hand.to_act is None or bool(self.public.discarding)

    def _awaited(self) -> str:
        public, seat = self.public, self.hand.to_act
        if seat is not None:
            return (
                f"p{self.seats.index(seat) + 1} is to {'discard' if public.discarding else 'act'}"
            )
        if len(public.betting.live) == 1:
            return "everyone else has folded, and the hand is over"
        if public.is_betting_over():
            return "the betting is over"
        if public.waiting_for is not None and public.waiting_for != BOARD:
            return f"p{self.seats.index(public.waiting_for) + 1} is still owed a card"
        _, street = public.layout.steps[public.step]
        return f"the {public.game.streets[street].name} comes next"

    def _refusal(self, reason: str) -> IllegalAction:
        return IllegalAction(reason, self.hand.legal_actions())
