"""What cash and tournament tables share: the button, and dealing a hand from its position."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from pokerrules.core.cards import Card, CardsLike
from pokerrules.core.checks import instance, seat_number
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.hand_rules import misfit
from pokerrules.core.shuffle import HolesLike, Stream, distinct_cards
from pokerrules.core.state import engine_of
from pokerrules.poker import Hand, PokerGame
from pokerrules.poker.showdown import apart
from pokerrules.poker.snapshots import HandWire, read_hand, write_hand
from pokerrules.poker.structures import Parts
from pokerrules.poker.wire import read_game
from pokerrules.tables.button import ButtonRule, Positions, first_positions, next_positions
from pokerrules.tables.events import Overview, SeatOverview, ShownHand, Status
from pokerrules.tables.feed import Feed
from pokerrules.tables.seating import Seating, in_words
from pokerrules.tables.wire import DealsWire, HandsWire


class PokerSeating(Seating[Hand]):
    """The seats of a poker table, with its button."""

    def __init__(
        self,
        seats: int,
        stream: Stream,
        rule: ButtonRule,
        on_end: Callable[[Hand], None],
        feed: Feed,
    ) -> None:
        super().__init__("hand", seats, stream, on_end, feed)
        self.rule = rule
        self.button: int | None = None
        self.button_cards: tuple[Card | None, ...] | None = None  # dealt to find the first button
        self.positions: Positions | None = None  # of the latest hand
        self.shown_by_choice: tuple[int, ...] = ()  # seats of the latest hand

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
            mucks=tuple([seat for seat, each in enumerate(self.occupants) if each and each.mucks]),
        )
        self.positions, self.button = positions, positions.button
        self.shown_by_choice = ()
        self.adopt(hand, stream)
        return hand

    def stacks(self) -> tuple[int | None, ...]:
        return self.chips_left(lambda hand, seat: hand.stacks[seat])

    def show(self, player: str) -> ShownHand:
        seat = self.viewer_seat(instance("a player", player, str))
        self.check_idle()
        if seat is None:
            reason = f"{quoted(player)} was not dealt into the last hand"
            raise RulesError(reason, code="nothing-to-show")
        if seat not in self.shown_by_choice:
            self.shown_by_choice += (seat,)
            self.publish()
        return self._shown_hand(seat)

    def _shown_hand(self, seat: int) -> ShownHand:
        hand = self.latest
        assert hand is not None
        hole = hand.view(seat).hole
        ranks = [
            rule.rank(hole, board)
            for board in hand.boards
            for rule in apart(hand.game.hands)
            if not misfit(rule, len(hole), len(board))
        ]
        return ShownHand(seat, self.dealt_in[seat], hole, in_words(ranks))

    def poker_overview(
        self, game: PokerGame, status: Callable[[int], Status], coming: Positions | None
    ) -> Overview:
        """The overview, given the positions of the coming hand if there could be one."""
        hand, stacks = self.in_play, self.stacks()
        seats: list[SeatOverview | None] = [None] * len(stacks)
        live = () if hand is None else set(hand.seats).difference(hand.folded)
        for seat, each in self.seated():
            bet = 0 if hand is None else hand.bets[seat]
            seats[seat] = SeatOverview(each.player, stacks[seat], bet, status(seat), seat in live)
        plain = self.plain_overview(game.name, seats)
        tabled = [each.seat for each in plain.shown]
        chosen = [self._shown_hand(seat) for seat in self.shown_by_choice if seat not in tabled]
        return replace(
            plain,
            shown=(*plain.shown, *chosen),
            pots=() if hand is None else hand.pots,
            button=self.button,
            next_small_blind=coming.small if coming and coming.small in coming.seats else None,
            next_big_blind=coming.big if coming else None,
        )

    def hands_wire(self) -> HandsWire:
        return HandsWire(
            draw=self.button_cards,
            button=self.button,
            small=None if self.positions is None else self.positions.small,
            hand=None if self.latest is None else write_hand(engine_of(self.latest)),
            shown=self.shown_by_choice,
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
            if data.shown:
                raise RulesError("it shows cards, and has dealt none")
            return self.restore_deals(deals, None, (None,) * size)
        hand = restore_hand(data.hand, parts)
        if hand.game != game or data.hand.recorded is not None:
            raise RulesError("its hand is not of the table's game")
        self.restore_deals(deals, hand, data.hand.lineup.build().stacks)
        if data.shown and not (hand.is_over and set(data.shown) <= set(hand.seats)):
            raise RulesError("it shows cards that nobody could have shown")
        self.shown_by_choice = tuple(dict.fromkeys(data.shown))
        small = seat_number("the small blind's place", data.small, size)
        big = hand.button if hand.big_blind_seat is None else hand.big_blind_seat
        self.positions = Positions(hand.button, small, big, hand.seats)
        posted = small if small in hand.seats else None
        agrees = (hand.button, hand.small_blind_seat) == (data.button, posted)
        if not agrees or not self.positions.are_in_order():
            raise RulesError("its hand and its seats differ on the button or the blinds")


def restore_hand(data: HandWire, parts: Parts) -> Hand:
    return Hand(read_hand(data, read_game(PokerGame, data.game, parts)))
