"""Playing a history's hand through the engine, which checks every bet.

The reader of each format makes a :class:`Script`: how the hand starts, its steps, and its result.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from pokerrules.cards.cards import Card
from pokerrules.cards.decks import check_in_deck
from pokerrules.cards.shuffle import Cards
from pokerrules.errors import FormatError, IllegalAction, PokerError, quoted
from pokerrules.histories.amounts import to_chips
from pokerrules.histories.results import Result
from pokerrules.play.actions import CALL, CHECK, FOLD, Discard, RaiseTo
from pokerrules.play.card_sources import BOARD, Pile, padded
from pokerrules.play.state import engine_of
from pokerrules.poker.betting import FixedLimit
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.hand import Hand
from pokerrules.poker.lineup import Lineup, Post
from pokerrules.poker.pots import RecordedShowdown


class Script(ABC):
    """A parsed hand that is ready to play. Its players count from the left of the button."""

    steps: Sequence[Step]
    unit: Decimal  # what one chip is worth

    @abstractmethod
    def start(self) -> Start: ...

    @abstractmethod
    def at_original_seats(self, lineup: Lineup) -> Lineup: ...

    @abstractmethod
    def rake_by_pot(self, hand: Hand) -> Sequence[int]:
        """The rake that the recorded result implies, given a first replay of the hand."""

    @abstractmethod
    def result(self) -> Result: ...

    def play(self, original_seats: bool) -> Hand:
        """Most histories do not say which pots the rake came from, so a first replay finds out."""
        game, lineup, rake, is_rake_certain = self.start()
        if not is_rake_certain:
            hand = _replay(game, lineup, self.steps, self.unit, rake)
            guess, rake = rake, tuple(self.rake_by_pot(hand))
            if rake == guess and not original_seats:
                return hand
        if original_seats:
            lineup = self.at_original_seats(lineup)
        return _replay(game, lineup, self.steps, self.unit, rake)


class Start(NamedTuple):
    """How a hand begins, with the players in seats 0, 1, ... and the button last."""

    game: PokerGame
    lineup: Lineup
    rake: tuple[int, ...] = ()  # by pot
    is_rake_certain: bool = False


class Step(NamedTuple):
    """One deal, bet, discard or show. A site's lines are put into PHH's verbs too."""

    number: int
    text: str
    verb: str  # PHH's own, except that "sm" with no cards is "muck"
    player: int = -1  # counted from 0; -1 when the board is dealt
    total: Decimal = Decimal(0)
    cards: Cards = ()  # those that are known
    size: int = 0  # how many cards, unknown ones included
    in_order: Pile = ()  # all the cards, if any is unknown: in stud, the last ones are face up

    def pile(self) -> Pile:
        return self.in_order or padded(self.cards, self.size)


def place(number: int, text: str) -> str:
    """How a message points to an action."""
    return f"action {number}, {quoted(text)}"


def reseat(lineup: Lineup, moves: Mapping[int, int], size: int, button: int) -> Lineup:
    """The same start at a table of ``size`` seats, each player moved from one seat to another."""
    stacks = {moves[seat]: lineup.stacks[seat] for seat in moves}
    runs = {moves[seat]: lineup.runs[seat] for seat in moves if lineup.runs}
    small = lineup.small_blind_seat
    return Lineup(
        tuple(stacks.get(seat) for seat in range(size)),
        button,
        None if small is None else moves[small],
        None if lineup.big_blind_seat is None else moves[lineup.big_blind_seat],
        tuple(Post(moves[post.seat], post.kind, post.amount) for post in lineup.posts),
        tuple(runs.get(seat, 1) for seat in range(size)) if set(runs.values()) - {1} else (),
        lineup.bomb_pot,
        antes_in_pot=lineup.antes_in_pot,
    )


def _replay(
    game: PokerGame, lineup: Lineup, steps: Sequence[Step], unit: Decimal, rake: Sequence[int] = ()
) -> Hand:
    """Play the steps. ``rake`` is what the history says that the house took from each pot."""
    try:
        return _play_steps(game, lineup, steps, unit, rake)
    except FormatError:
        if not layout_of(game).has_draw:
            raise
    # A shown hand keeps the record's order if it can. But a record may list it in any order, and
    # a card would then seem to have been dealt while somebody else still held it.
    return _play_steps(game, lineup, list(_with_recycled_cards_last(steps)), unit, rake)


def _play_steps(
    game: PokerGame, lineup: Lineup, steps: Sequence[Step], unit: Decimal, rake: Sequence[int]
) -> Hand:
    # A record may name hole cards only when they are shown, so all its steps are read first.
    cards = _Piles(game, lineup)
    _walk(steps, cards.note)
    lineup.check(game)
    piles: list[Pile] = [()] * (len(lineup.stacks) + 1)
    if cards.layout.is_plain:
        for seat, pile in cards.piles.items():
            piles[seat] = tuple(pile)
    showdown = RecordedShowdown(tuple(cards.showing), tuple(cards.mucked), rake=tuple(rake))
    hand = Hand(HandEngine.begin(game, lineup, piles, showdown))
    _walk(steps, _Replay(hand, cards, unit).take)
    return hand


def _walk(steps: Sequence[Step], visit: Callable[[Step], None]) -> None:
    for step in steps:
        try:
            visit(step)
        except IllegalAction as error:
            raise IllegalAction(f"{place(step.number, step.text)}: {error}", error.legal) from None
        except PokerError as error:
            raise FormatError(f"{place(step.number, step.text)}: {error}") from None


class _Replay:
    """Takes each step in its turn. The engine waits for each street's cards."""

    def __init__(self, hand: Hand, cards: _Piles, unit: Decimal) -> None:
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
        held = start - self.engine.dealer().discarded[seat]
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
        elif step.verb == "pb" and (not betting.bring_in or betting.turn):
            raise self._refusal("there is no bring-in to post")
        else:
            self._call()
        self.acted.add(seat)

    def _call(self) -> None:
        self.hand.act(CALL if self.hand.legal_actions().to_call else CHECK)

    def _raise_to(self, seat: int, total: int) -> None:
        betting, structure = self.public.betting, self.public.game.betting
        menu = betting.menu(seat)
        smallest = menu.min_raise_to or menu.uncalled.start
        if isinstance(structure, FixedLimit) and total < smallest:
            # A limit raise may be written as only what the deepest opponent can call.
            others = [other for other in betting.live if other != seat]
            if total == max(betting.reach[other] for other in others):
                total = smallest
        if total in menu.uncalled:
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


class _Piles:
    """Works out from all the steps which cards each player was dealt, and who shows or mucks.

    A record may name a card only when it is discarded or shown. The card then takes the place of an
    unknown one in the player's pile.
    """

    def __init__(self, game: PokerGame, lineup: Lineup) -> None:
        self.deck, self.layout = game.deck, layout_of(game)
        self.seats = lineup.players()
        # The record of a plain game need not list its deal.
        size = self.layout.dealt if self.layout.is_plain else 0
        self.piles: dict[int, list[Card | None]] = {seat: [None] * size for seat in self.seats}
        self.held = {seat: list(range(size)) for seat in self.seats}  # places in the piles
        self.discards: dict[int, list[list[int]]] = {seat: [] for seat in self.seats}  # by turn
        self.dealt = dict.fromkeys(self.seats, 0)
        self.seen: set[Card] = set()
        self.showing: list[int] = []
        self.mucked: list[int] = []

    def note(self, step: Step) -> None:
        if step.verb == "db":
            self._check_fresh(step.cards)
        elif step.verb == "dh":
            self._deal(self.seats[step.player], step)
        elif step.verb == "sd":
            self._discard(self.seats[step.player], step)
        elif step.verb in ("sm", "muck"):
            self._show(self.seats[step.player], step)

    def _deal(self, seat: int, step: Step) -> None:
        self._check_fresh(step.cards)
        start, most = self.dealt[seat], self.layout.most_dealt
        self.dealt[seat] += step.size
        if self.dealt[seat] > most:
            raise IllegalAction(f"a player is dealt {most} cards, and no more")
        if self.layout.is_plain:
            self._fill(seat, step.cards, step)
        else:
            self.piles[seat] += step.pile()
            self.held[seat] += range(start, self.dealt[seat])

    def _discard(self, seat: int, step: Step) -> None:
        self._reveal(seat, step)
        pile, held = self.piles[seat], self.held[seat]
        # The oldest unknown cards go. A card that is shown later is then never taken to have come
        # sooner than it did, when another player may have held it before a reshuffle.
        places = [place for place in held if pile[place] in step.cards]
        places += self._unknown(seat)[: step.size - len(places)]
        if len(places) < step.size:
            raise IllegalAction(f"p{step.player + 1}'s cards are known, so name those that go")
        self.discards[seat].append(places)
        self.held[seat] = [place for place in held if place not in places]

    def _show(self, seat: int, step: Step) -> None:
        if seat in self.mucked and step.verb == "sm":
            raise IllegalAction(f"p{step.player + 1} has already mucked")
        self._reveal(seat, step)
        # An all-in player may be listed on every street, and only the last time gives the order.
        self.showing = [*(other for other in self.showing if other != seat), seat]
        if step.verb == "muck" and seat not in self.mucked:
            self.mucked.append(seat)

    def _reveal(self, seat: int, step: Step) -> None:
        hole = [self.piles[seat][place] for place in self.held[seat]]
        revealed = tuple([card for card in step.cards if card not in hole])
        self._fill(seat, revealed, step)
        self._check_fresh(revealed)

    def _fill(self, seat: int, cards: Cards, step: Step) -> None:
        unknown = self._unknown(seat)
        if len(cards) > len(unknown) or step.size > len(self.held[seat]):
            raise IllegalAction(f"these are not the cards that p{step.player + 1} was dealt")
        for place, card in zip(unknown, cards, strict=False):
            self.piles[seat][place] = card

    def _unknown(self, seat: int) -> list[int]:
        return [place for place in self.held[seat] if self.piles[seat][place] is None]

    def _check_fresh(self, cards: Cards) -> None:
        check_in_deck(self.deck, cards)
        if self.layout.has_draw:  # a card may come again after a reshuffle, so the dealer checks
            return
        for card in cards:
            if card in self.seen:
                raise FormatError(f"{card} is dealt twice")
            self.seen.add(card)


def _with_recycled_cards_last(steps: Sequence[Step]) -> Iterator[Step]:
    """The same steps, with each shown hand in an order in which it could have been dealt.

    A card that was discarded or folded came back only after a reshuffle, so it is put last.
    """
    held: dict[int, set[Card]] = defaultdict(set)
    given_up: dict[Card, int] = defaultdict(int)  # the number of the latest step that did so
    for step in steps:
        if step.verb == "dh":
            held[step.player].update(step.cards)
        elif step.verb in ("sd", "f"):
            gone = step.cards if step.verb == "sd" else tuple(held[step.player])
            held[step.player].difference_update(gone)
            given_up.update(dict.fromkeys(gone, step.number))
        if step.verb == "sm":
            yield step._replace(cards=tuple(sorted(step.cards, key=given_up.__getitem__)))
        else:
            yield step
