"""A poker hand and its views, as users see them in code and in a notebook."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from types import NoneType
from typing import Self, cast

import msgspec

from pokerrules.cards.cards import Card, CardsLike
from pokerrules.cards.shuffle import (
    Cards,
    HolesLike,
    Stream,
    distinct_cards,
    pin,
    pin_holes,
)
from pokerrules.checks import MAX_CHIPS, MAX_SEATS
from pokerrules.play import wire
from pokerrules.play.actions import MAX_RAISE, Action
from pokerrules.play.card_sources import CardSource, read_stock
from pokerrules.play.codecs import read_part
from pokerrules.play.events import Discarded, Event, HoleDealt, Shown
from pokerrules.play.migrations import VERSION
from pokerrules.play.notebook import Cell, Holding, draw_deal, signed, title_of
from pokerrules.play.state import Seen, State, View, public_of
from pokerrules.poker.betting import BettingStructure, read_parts
from pokerrules.poker.betting_round import NO_BETS, LegalBets
from pokerrules.poker.engine import HandEngine, HandSecrets, PublicHand, new_dealer
from pokerrules.poker.events import Mucked, StreetStarted, TurnedUp
from pokerrules.poker.game import PokerGame
from pokerrules.poker.lineup import arrange, board_pile_size, pile_sizes, shuffle
from pokerrules.poker.pots import Pot
from pokerrules.poker.sampling import sample_hand
from pokerrules.poker.snapshots import HandEvent, HandViewWire, HandWire, read_hand, write_hand

_new = object.__new__  # looked up once, since a search copies millions of hands
_LISTS = (list, tuple)
_PLAIN_TYPES = frozenset((int, NoneType))


class _SeenHand(Seen):
    """The attributes that a hand and its views share, because anybody may see them."""

    __slots__ = ()
    _public: PublicHand
    _DEAL = "hand"

    @property
    def game(self) -> PokerGame:
        """The rules in force."""
        return self._public.game

    @property
    def street(self) -> str:
        """The street's name, such as ``"preflop"``, ``"river"`` or ``"first draw"``."""
        return self._public.game.streets[self._public.betting.street].name

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """Every board so far, the first run's first. Each is whole, and ``board`` is the first."""
        return self._public.boards()

    @property
    def up_cards(self) -> tuple[tuple[Card, ...], ...]:
        """By seat, the cards that were dealt face up. A seat that has folded keeps its entry."""
        return self._public.up_cards or ((),) * self._public.table_size()

    @property
    def button(self) -> int:
        """The button's seat, which may be empty."""
        return self._public.lineup.button

    @property
    def small_blind_seat(self) -> int | None:
        """The seat that posted the small blind, or None in a hand that has none."""
        return self._public.lineup.small_blind_seat

    @property
    def big_blind_seat(self) -> int | None:
        """The seat that posted the big blind, or None in a hand that has no blinds."""
        return self._public.lineup.big_blind_seat

    @property
    def stacks(self) -> tuple[int | None, ...]:
        """The chips that each seat has left. An empty seat or an unknown stack has None."""
        return self._public.stacks()

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has bet on this street. They are all zero once its betting is over."""
        public, bets = self._public, self._public.betting.bets
        is_open = public.to_act is not None or public.is_waiting_to_open()
        return tuple(bets) if is_open else (0,) * len(bets)

    @property
    def folded(self) -> tuple[int, ...]:
        """The seats that have folded."""
        return tuple([seat for seat in self.seats if seat not in self._public.betting.live])

    @property
    def pot(self) -> int:
        """The chips in all the :attr:`pots` together."""
        return sum(self._public.betting.paid) + self._public.betting.dead

    @property
    def pot_odds(self) -> float:
        """The equity at which a call by the seat to act breaks even, before any rake or more bets.

        It is the call divided by all that the seat could then win: 0.25 for a bet of 50 into 100.
        With nothing to call, it is 0.
        """
        public, seat = self._public, self.to_act
        to_call = public.legal_actions(seat).to_call
        return public.betting.pot_odds(seat, to_call) if seat is not None and to_call else 0.0

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot, then the side pots, with this street's bets counted in.

        Once the hand is over, these are the pots that were paid out, before any rake.
        """
        return self._public.betting.pots()

    @property
    def payoffs(self) -> tuple[int, ...]:
        """Each seat's net result, which is zero for an empty seat.

        :raises RulesError: before the end.
        """
        return self._settled()

    def _as_html(self, holes: Mapping[int, tuple[Card, ...]], viewer: str | None) -> str:
        return _draw_hand(self, holes, viewer)


class Hand(_SeenHand, State):
    """A poker game in play, made by :meth:`PokerGame.deal`.

    A hand replayed from a history may lack a card that it needs. It then stops with nobody to
    act, and is not over.
    """

    __slots__ = ()
    _engine: HandEngine

    def legal_actions(self) -> LegalBets:
        legal = self._public.legal
        if legal is None:
            public = self._public
            if public.to_act is None:
                return NO_BETS
            legal = public.legal = public.betting.menu(public.to_act)  # act needs it next
        return legal

    def act(self, action: Action | str, *, seat: int | None = None) -> tuple[Event, ...]:
        engine, to_act = self._engine, self._public.to_act
        if seat is None and to_act is not None and engine.watcher is None:
            return engine.play(to_act, action)  # there is no seat to check, and nobody to tell
        return super().act(action, seat=seat)

    def view(self, seat: int | None, *, since: int = 0) -> HandView:
        return HandView(*self._for_view(seat), since)

    def copy(self) -> Self:
        public, secrets = self._public.copy(), self._engine.secrets.__copy__()
        secrets.moves = secrets.moves.copy()
        if secrets.dealer is not None:
            secrets.dealer = secrets.dealer.copy()
        twin: Self = _new(type(self))
        twin._public = public
        twin._engine = HandEngine(public, secrets, None)
        return twin

    def to_json(self) -> str:
        return wire.encode(write_hand(self._engine))

    @classmethod
    def from_json(cls, text: str | bytes, *, parts: Iterable[type[BettingStructure]] = ()) -> Self:
        """The hand that :meth:`to_json` saved. It goes on exactly as it would have.

        :param parts: the classes of your own betting structures.
        :raises FormatError: if the text is malformed, too new or impossible.
        """
        structures = read_parts(parts)
        with wire.restoring("hand"):
            data = wire.decode(text, HandWire)
            return cls(read_hand(data, read_part(PokerGame, data.game, structures)))


class HandView(_SeenHand, View):
    """One seat's knowledge of a :class:`Hand`, made by :meth:`Hand.view`."""

    __slots__ = ()

    def legal_actions(self) -> LegalBets:
        return self._public.legal_actions(self._seat)

    def sample(self, *, seed: int | None = None) -> Hand:
        self._check_not_void()
        return Hand(sample_hand(self._public, self._seat, self._known, Stream(seed)))

    def to_json(self) -> str:
        legal = self.legal_actions()
        return wire.encode(
            HandViewWire(
                version=VERSION,
                game=self.game.name,
                seat=self.seat,
                seats=self.seats,
                hole=self.hole,
                board=self.board,
                street=self.street,
                button=self.button,
                small_blind_seat=self.small_blind_seat,
                big_blind_seat=self.big_blind_seat,
                stacks=self.stacks,
                bets=self.bets,
                folded=self.folded,
                pots=self.pots,
                to_act=self.to_act,
                legal_actions=tuple(legal),
                to_call=legal.to_call,
                min_raise_to=legal.min_raise_to,
                max_raise_to=legal.max_raise_to,
                payoffs=self._public.payoffs,
                events=cast("tuple[HandEvent, ...]", self.events),
                up_cards=self.up_cards if any(self.up_cards) else (),
                boards=self.boards if self._public.other_boards else (),
                discards=tuple(legal.discards),
                wants=self.wants,
            )
        )


def usual_hand(
    game: PokerGame, stacks: Sequence[int | None], button: int | None, seed: int | None
) -> Hand:
    """A hand with no extras, from a shuffled deck.

    Unless a stack is short, such a hand starts like any other with the same seats and button. So
    the latest starts are kept, and copied with new stacks and cards.
    """
    start = None
    if type(stacks) in _LISTS and len(stacks) <= MAX_SEATS and type(button) in _PLAIN_TYPES:
        start = _kept_start(id(game), game, button, *map(type, stacks))
    if start is not None:
        chips = start.of_players(stacks)
        if min(chips) >= start.deep and sum(chips) <= MAX_RAISE:
            public = start.public.with_stacks(tuple(stacks))
            if (first := start.secrets) is None:
                return deal_hand(public, seed, None, None, None, live=False)
            if (dealer := first.dealer) is None:
                source = CardSource(Stream(seed).draw(start.cards, start.sizes))
            else:
                dealer, source = dealer.dealt_anew(Stream(seed))
            return Hand(HandEngine(public, HandSecrets(source, first.told, [], None, dealer), None))
    public = PublicHand.after_posts(game, arrange(game, stacks, button=button))
    return deal_hand(public, seed, None, None, None, live=False)


class _Start(msgspec.Struct, frozen=True):
    """What is the same in all the hands that begin with one game, button and set of seats."""

    public: PublicHand  # at the first turn if no card shows before it, or else after the posts
    secrets: HandSecrets | None  # at that first turn, with every card unknown
    cards: Cards  # the deck
    sizes: tuple[int, ...]  # of the piles
    of_players: Callable[[Sequence[int | None]], tuple[int, ...]]  # leaves out the empty seats
    deep: int  # a stack that no forced bets can use up


@lru_cache(maxsize=256)  # a start takes a few kilobytes
def _kept_start(_: int, game: PokerGame, button: int | None, *kinds: type) -> _Start | None:
    """The start for stacks of these types, or None if they need more careful reading.

    The first argument is the game's id, since a hand keeps its own game and not an equal one.
    """
    blinds = game.blinds
    deep = blinds.ante + blinds.big_blind_ante + 2 * blinds.big + 1
    if deep > MAX_CHIPS or not _PLAIN_TYPES.issuperset(kinds):
        return None
    lineup = arrange(game, [deep if kind is int else None for kind in kinds], button=button)
    public, secrets = PublicHand.after_posts(game, lineup), None
    layout, first = public.layout, game.streets[0]
    sizes = (*pile_sizes(layout, lineup), layout.board_cards)
    if first.betting and not first.board and not first.up:
        secrets = HandEngine.deal(public, [(None,) * size for size in sizes]).secrets
    if first.betting and not blinds.bring_in:
        public.betting.find_ladder()
    return _Start(public, secrets, game.deck.cards, sizes, itemgetter(*public.seats), deep)


def deal_hand(
    start: PublicHand,
    seed: int | None,
    hole: HolesLike | None,
    board: CardsLike | None,
    order: CardsLike | None,
    live: bool,
) -> Hand:
    """Settles where the cards come from, as :meth:`PokerGame.deal` was told, and starts play."""
    game, layout, lineup = start.game, start.layout, start.lineup
    if order is not None or live is not False:
        dealer = new_dealer(game, lineup)
        if stock := read_stock(game.deck, order, live, seed=seed, hole=hole, board=board):
            dealer.stack(stock)
        return Hand(HandEngine.deal(start, [()] * len(dealer.dealt), dealer=dealer))
    stream = Stream(seed)
    if layout.is_plain and hole is None and board is None and not lineup.runs:
        sizes = (*pile_sizes(layout, lineup), layout.board_cards)
        return Hand(HandEngine.deal(start, stream.draw(game.deck.cards, sizes)))
    holes: list[Cards] = [()] * len(lineup.stacks)
    if hole is not None:
        holes = pin_holes(hole, pile_sizes(layout, lineup))
    pinned = () if board is None else pin("the board", board, board_pile_size(layout, lineup))
    if layout.is_plain:
        piles = shuffle(game.deck, layout, lineup, stream, holes, [pinned], [len(pinned)])
    else:
        piles = [*holes, pinned]
        if any(piles):
            distinct_cards(game.deck, piles)
    return Hand(HandEngine.deal(start, piles, None, stream))


def _draw_hand(hand: _SeenHand, holes: Mapping[int, Cards], viewer: str | None) -> str:
    """HTML for a notebook. It shows the public cards, and of the others only ``holes``."""
    public: PublicHand = public_of(hand)
    shared: dict[str, Cell] = {
        f"Board {place + 1}" if public.other_boards else "Board": Holding(board)
        for place, board in enumerate(hand.boards)
    }
    shared["Pot"] = f"{hand.pot:,}"
    if to_call := public.legal_actions(hand.to_act).to_call:
        shared["To call"] = f"{to_call:,} (pot odds {hand.pot_odds:.0%})"
    shown = {event.seat: event.cards for event in public.log if isinstance(event, Shown | TurnedUp)}
    down_counts = _count_down_cards(public)
    seats: dict[int, dict[str, Cell]] = {}
    for seat in hand.seats:
        up, stack = hand.up_cards[seat], hand.stacks[seat]
        down = [card for card in holes.get(seat) or shown.get(seat, ()) if card not in up]
        seats[seat] = {
            "Cards": Holding(down, 0 if seat in hand.folded else down_counts[seat] - len(down), up),
            "Stack": "unknown" if stack is None else f"{stack:,}",
            "Bet": f"{hand.bets[seat]:,}" if hand.bets[seat] else "",
            "Net": signed(hand.payoffs[seat]) if hand.is_over else "",
            "": _remarks(hand, seat),
        }
    title = title_of(hand.game.name, "over" if hand.is_over else hand.street, viewer)
    return draw_deal(title, shared, seats, hand.to_act)


def _count_down_cards(public: PublicHand) -> Counter[int]:
    """How many cards each seat holds face down. The log does not say how many were dealt."""
    streets = {street.name: street for street in public.game.streets}
    street = public.game.streets[0]
    counts: Counter[int] = Counter()
    to_draw: dict[int, int] = {}
    for event in public.log:
        if type(event) is StreetStarted:
            street = streets[event.street]
        elif type(event) is Discarded:
            counts[event.seat] -= event.count
            to_draw[event.seat] = event.count if street.draw else 0
        elif type(event) is HoleDealt:
            counts[event.seat] += to_draw.pop(event.seat, 0) or street.down
    return counts


def _remarks(hand: _SeenHand, seat: int) -> str:
    remarks = {
        "button": seat == hand.button and not hand.game.blinds.bring_in,
        "folded": seat in hand.folded,
        "all in": hand.stacks[seat] == 0 and not hand.is_over,
        "to act": seat == hand.to_act,
    }
    for event in public_of(hand).log:
        if type(event) is Mucked and event.seat == seat:
            remarks["mucked"] = True
        elif type(event) is Shown and event.seat == seat:
            ranks = filter(None, event.ranks or [event.rank])
            remarks["; ".join(rank.describe() for rank in ranks)] = True
    return ", ".join(remark for remark, applies in remarks.items() if applies)
