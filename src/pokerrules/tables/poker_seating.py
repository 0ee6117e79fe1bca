"""What cash and tournament tables share: the button, and dealing a hand from its position."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from pokerrules.core.cards import Card, CardsLike
from pokerrules.core.checks import seat_number
from pokerrules.core.errors import RulesError
from pokerrules.core.shuffle import HolesLike, Stream, distinct_cards
from pokerrules.core.state import engine_of
from pokerrules.poker import Hand, PokerGame
from pokerrules.poker.snapshots import HandWire, read_hand, write_hand
from pokerrules.poker.structures import Parts
from pokerrules.poker.wire import read_game
from pokerrules.tables.button import ButtonRule, Positions, first_positions, next_positions
from pokerrules.tables.seating import Seating
from pokerrules.tables.wire import DealsWire, HandsWire


class PokerSeating(Seating[Hand]):
    """The seats of a poker table, with its button."""

    def __init__(
        self, seats: int, stream: Stream, rule: ButtonRule, on_end: Callable[[Hand], None]
    ) -> None:
        super().__init__("hand", seats, stream, on_end)
        self.rule = rule
        self.button: int | None = None
        self.button_cards: tuple[Card | None, ...] | None = None  # dealt to find the first button
        self.positions: Positions | None = None  # of the latest hand

    def cut_for_button(
        self, game: PokerGame, ready: Sequence[int], stream: Stream
    ) -> tuple[int, tuple[Card | None, ...]]:
        """Deal one card to each ready seat, and return the seat with the highest and the cards.

        Cards of one rank go up from clubs through diamonds and hearts to spades.
        """
        cards = dict(zip(ready, stream.draw(game.deck.cards, len(ready)), strict=True))
        return max(cards, key=cards.__getitem__), tuple(map(cards.get, range(len(self.occupants))))

    def coming_positions(self, ready: Sequence[int], waiting: Sequence[int] = ()) -> Positions:
        """The next hand's positions. The first button must have been chosen."""
        if self.positions is None:
            return first_positions(self.button or 0, ready)
        players = self.players
        regulars = [
            seat for seat in ready if self.dealt_in[seat] and self.dealt_in[seat] == players[seat]
        ]
        return next_positions(self.rule, self.positions, ready, regulars, waiting)

    def deal(
        self,
        game: PokerGame,
        positions: Positions,
        stream: Stream,
        hole: HolesLike | None,
        board: CardsLike | None,
        straddle: bool | None = None,
        live_posts: Mapping[int, int] | None = None,
        dead_posts: Mapping[int, int] | None = None,
    ) -> Hand:
        stacks = [
            each.chips if each is not None and seat in positions.seats else None
            for seat, each in enumerate(self.occupants)
        ]
        hand = game.deal(
            stacks,
            button=positions.button,
            small_blind=positions.small in positions.seats,
            straddle=straddle,
            live_posts=live_posts,
            dead_posts=dead_posts,
            seed=stream.next_seed(),
            hole=hole,
            board=board,
        )
        self.positions, self.button = positions, positions.button
        self.adopt(hand, stream)
        return hand

    def hands_wire(self) -> HandsWire:
        return HandsWire(
            draw=self.button_cards,
            button=self.button,
            small=None if self.positions is None else self.positions.small,
            hand=None if self.latest is None else write_hand(engine_of(self.latest)),
        )

    def restore_hands(
        self, deals: DealsWire, data: HandsWire, game: PokerGame, parts: Parts
    ) -> None:
        size = len(self.occupants)
        if data.draw is not None:
            distinct_cards(game.deck, [(card,) for card in data.draw if card is not None])
            if len(data.draw) != size:
                raise RulesError("its draw for the button does not match its seats")
        self.button_cards = data.draw
        self.button = None if data.button is None else seat_number("the button", data.button, size)
        if data.hand is None:
            return self.restore_deals(deals, None, (None,) * size)
        hand = restore_hand(data.hand, parts)
        if hand.game != game or data.hand.recorded is not None:
            raise RulesError("its hand is not of the table's game")
        self.restore_deals(deals, hand, data.hand.lineup.build().stacks)
        small = seat_number("the small blind's place", data.small, size)
        big = hand.button if hand.big_blind_seat is None else hand.big_blind_seat
        self.positions = Positions(hand.button, small, big, hand.seats)
        posted = small if small in hand.seats else None
        agrees = (hand.button, hand.small_blind_seat) == (data.button, posted)
        if not agrees or not self.positions.are_in_order():
            raise RulesError("its hand and its seats differ on the button or the blinds")


def restore_hand(data: HandWire, parts: Parts) -> Hand:
    return Hand(read_hand(data, read_game(PokerGame, data.game, parts)))
