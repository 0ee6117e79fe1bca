"""What cash and tournament tables share: the button, and dealing a hand around it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pokerrules.core.cards import Card, CardsLike
from pokerrules.core.checks import seat_number
from pokerrules.core.errors import RulesError
from pokerrules.core.shuffle import HolesLike, Stream, distinct_cards
from pokerrules.core.state import engine_of, public_of
from pokerrules.poker import Hand, HandView, PokerGame
from pokerrules.poker.public import PublicHand
from pokerrules.poker.snapshots import HandWire, read_hand, write_hand
from pokerrules.poker.structures import Parts
from pokerrules.poker.wire import read_game
from pokerrules.tables.button import ButtonRule, Places, first_places, next_places
from pokerrules.tables.seating import Seating
from pokerrules.tables.wire import DealsWire, HandsWire

Draw = tuple[Card | None, ...]


class PokerTable(Seating[Hand]):
    """A table that deals poker hands."""

    _DEAL = "hand"
    _rule: ButtonRule
    _draw: Draw | None = None
    _button: int | None = None
    _places: Places | None = None  # of the latest hand

    @property
    def hand(self) -> Hand | None:
        """The hand in play; None between hands. When it ends, the table has its result."""
        return self._in_play

    @property
    def stacks(self) -> tuple[int | None, ...]:
        """Each seat's chips, less what it has put into the hand in play; None for an empty seat.

        The chips that a player took away in mid-hand are gone, here and in :meth:`view`.
        """
        stacks: list[int | None] = [None] * len(self._occupants)
        behind = stacks.copy() if (hand := self._in_play) is None else hand.stacks
        for seat, occupant in self._seated():
            chips = behind[seat]
            stacks[seat] = occupant.chips if chips is None else chips - (occupant.taken or 0)
        return tuple(stacks)

    @property
    def button(self) -> int | None:
        """The button's seat in the latest hand, or for the first; None until that is drawn."""
        return self._button

    @property
    def button_draw(self) -> tuple[Card | None, ...] | None:
        """The card that each seat drew for the first button; None if there has been no draw."""
        return self._draw

    def view(self, player: str | None, *, since: int = 0) -> HandView | None:
        """What a player may know of the hand in play, or else of the last; None before the first.

        Anyone who was not dealt in gets a spectator's view, as None does.

        :param since: keep only the events whose number is higher than this.
        """
        seat = self._viewer(player)
        if self._latest is None:
            return None
        view = self._latest.view(seat, since=since)
        public: PublicHand = public_of(view)
        public.withdrawn = tuple((s, each.taken) for s, each in self._seated() if each.taken)
        return view

    def _draw_cards(self, game: PokerGame, ready: Sequence[int], stream: Stream) -> Draw:
        cards = dict(zip(ready, stream.draw(game.deck.cards, len(ready)), strict=True))
        return tuple(cards.get(seat) for seat in range(len(self._occupants)))

    def _next_places(self, ready: Sequence[int], waiting: Sequence[int] = ()) -> Places:
        """The coming hand's positions, once there is a button."""
        if self._places is None:
            return first_places(self._button or 0, ready)
        players = self.players
        regulars = [
            seat for seat in ready if self._dealt[seat] and self._dealt[seat] == players[seat]
        ]
        return next_places(self._rule, self._places, ready, regulars, waiting)

    def _deal(
        self,
        game: PokerGame,
        places: Places,
        stream: Stream,
        hole: HolesLike | None,
        board: CardsLike | None,
        straddle: bool | None = None,
        live_posts: Mapping[int, int] | None = None,
        dead_posts: Mapping[int, int] | None = None,
    ) -> Hand:
        stacks = [
            each.chips if each is not None and seat in places.seats else None
            for seat, each in enumerate(self._occupants)
        ]
        hand = game.deal(
            stacks,
            button=places.button,
            small_blind=places.small in places.seats,
            straddle=straddle,
            live_posts=live_posts,
            dead_posts=dead_posts,
            seed=stream.next_seed(),
            hole=hole,
            board=board,
        )
        self._places, self._button = places, places.button
        self._adopt(hand, stream)
        return hand

    def _hands_wire(self) -> HandsWire:
        return HandsWire(
            draw=self._draw,
            button=self._button,
            small=None if self._places is None else self._places.small,
            hand=None if self._latest is None else write_hand(engine_of(self._latest)),
        )

    def _restore_hands(
        self, deals: DealsWire, data: HandsWire, game: PokerGame, parts: Parts
    ) -> None:
        size = len(self._occupants)
        if data.draw is not None:
            distinct_cards(game.deck, [(card,) for card in data.draw if card is not None])
            if len(data.draw) != size:
                raise RulesError("its draw for the button does not match its seats")
        self._draw = data.draw
        self._button = None if data.button is None else seat_number("the button", data.button, size)
        if data.hand is None:
            return self._restore_deals(deals, None, (None,) * size)
        hand = restore_hand(data.hand, parts)
        if hand.game != game or data.hand.recorded is not None:
            raise RulesError("its hand is not of the table's game")
        self._restore_deals(deals, hand, data.hand.lineup.build().stacks)
        small = seat_number("the small blind's place", data.small, size)
        self._places = Places(hand.button, small, hand.big_blind_seat, hand.seats)
        posted = small if small in hand.seats else None
        agrees = (hand.button, hand.small_blind_seat) == (data.button, posted)
        if not agrees or not self._places.are_in_order():
            raise RulesError("its hand and its seats differ on the button or the blinds")


def highest_card(draw: Draw) -> int:
    """The seat that wins a draw. Cards sort by rank, then clubs, diamonds, hearts, spades."""
    return draw.index(max(card for card in draw if card is not None))


def restore_hand(data: HandWire, parts: Parts) -> Hand:
    return Hand(read_hand(data, read_game(PokerGame, data.game, parts)))
