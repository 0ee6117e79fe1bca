"""What cash and tournament tables share: the button, and dealing a hand from its position."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from pokerrules.cards.cards import Card, CardsLike
from pokerrules.cards.decks import Deck
from pokerrules.cards.hand_rules import misfit
from pokerrules.cards.shuffle import HolesLike, Stream, distinct_cards
from pokerrules.checks import instance, seat_number
from pokerrules.errors import RulesError, quoted
from pokerrules.play.actions import Action
from pokerrules.play.events import Discarded
from pokerrules.play.state import engine_of
from pokerrules.poker import Blinds, Hand, PokerGame
from pokerrules.poker.betting import Parts, Straddle
from pokerrules.poker.game import layout_of
from pokerrules.poker.pots import apart
from pokerrules.poker.snapshots import HandWire, read_hand, write_hand
from pokerrules.poker.wire import read_game
from pokerrules.tables.button import ButtonRule, Positions, first_positions, next_positions
from pokerrules.tables.events import Overview, SeatOverview, ShownHand, Status
from pokerrules.tables.rotation import Rotation, game_after
from pokerrules.tables.seating import Seating, in_words
from pokerrules.tables.wire import DealsWire, HandsWire


class PokerSeating(Seating[Hand]):
    """The seats of a poker table, with its button.

    ``button`` and ``positions`` follow the blinds, so a hand of stud or a bomb pot leaves them as
    they are, and the next hand with blinds goes on from them.
    """

    noun = "hand"
    may_run_twice = True

    def __init__(
        self,
        rotation: Rotation,
        seats: int,
        stream: Stream,
        rule: ButtonRule,
        on_end: Callable[[Hand], None],
        saved_events: int,
    ) -> None:
        super().__init__(seats, stream, on_end, saved_events)
        self.rotation = rotation
        self.rule = rule
        self.button: int | None = None
        self.button_cards: tuple[Card | None, ...] | None = None  # dealt to find the first button
        self.positions: Positions | None = None  # of the latest hand that had blinds
        self.shown_by_choice: tuple[int, ...] = ()  # seats of the latest hand

    @property
    def next_game(self) -> PokerGame:
        return game_after(self.rotation, self.deals)

    @property
    def shown_button(self) -> int | None:
        if self.latest is not None:
            return self.latest.button
        return len(self.occupants) - 1 if self.next_game.blinds.bring_in else self.button

    @property
    def _deck_to_cut(self) -> Deck:
        return self.rotation.games[0].deck

    def cut_for_button(
        self, ready: Sequence[int], stream: Stream
    ) -> tuple[int, tuple[Card | None, ...]]:
        """Deal one card to each ready seat, and return the seat with the highest and the cards.

        Cards of one rank go up from clubs through diamonds and hearts to spades.
        """
        cards = dict(zip(ready, stream.pick(self._deck_to_cut.cards, len(ready)), strict=True))
        return max(cards, key=cards.__getitem__), tuple(map(cards.get, range(len(self.occupants))))

    def coming_positions(
        self, blinds: Blinds, ready: Sequence[int], waiting: Sequence[int] = ()
    ) -> Positions:
        """The next hand's positions. Except in stud, the first button must have been chosen."""
        last, dealt_in, occupants = self.positions, self.dealt_in, self.occupants
        if blinds.bring_in:
            button = len(occupants) - 1
            return Positions(button, button, button, tuple(sorted([*ready, *waiting])))
        if last is None:
            return first_positions(self.button or 0, ready)
        regulars = [
            seat
            for seat in ready
            if (each := occupants[seat]) and each.player == dealt_in[seat] and seat in last.seats
        ]
        return next_positions(self.rule, blinds, last, ready, regulars, waiting)

    def deal(
        self,
        game: PokerGame,
        positions: Positions,
        stream: Stream,
        hole: HolesLike | None,
        board: CardsLike | None,
        straddle: Straddle | None = None,
        live_posts: Mapping[int, int] | None = None,
        dead_posts: Mapping[int, int] | None = None,
        bomb_pot: int | None = None,
        *,
        order: CardsLike | None,
        live: bool,
    ) -> Hand:
        stacks: list[int | None] = [None] * len(self.occupants)
        mucks, runs = [], {}
        for seat, each in enumerate(self.occupants):
            if each is not None and seat in positions.seats:
                stacks[seat] = each.chips
                if each.mucks:
                    mucks.append(seat)
                if each.runs > 1:
                    runs[seat] = each.runs
        hand = game.deal(
            stacks,
            button=positions.button,
            small_blind=positions.small in positions.seats,
            straddle=straddle,
            live_posts=live_posts,
            dead_posts=dead_posts,
            seed=stream.next_seed() if order is None and not live else None,
            hole=hole,
            board=board,
            order=order,
            live=live,
            runs=runs or 1,
            bomb_pot=bomb_pot,
            mucks=tuple(mucks),
        )
        if hand.big_blind_seat is not None:
            self.positions, self.button = positions, positions.button
        self.shown_by_choice = ()
        self.adopt(hand, stream)
        return hand

    def passive_action(self, state: Hand) -> Action:
        return state.legal_actions()[0]  # every menu begins with its most passive choice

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
        cards = layout_of(hand.game).as_shown(hole)
        return ShownHand(seat, self.dealt_in[seat], cards, in_words(ranks))

    def status(self, seat: int) -> Status:
        raise NotImplementedError

    def forecast(self) -> Positions | None:
        """The next hand's positions if nobody comes or goes; None if they cannot be known yet."""
        raise NotImplementedError

    def draw(self) -> Overview:
        latest, hand, next_game, coming = self.latest, self.in_play, self.next_game, self.forecast()
        plain = self.plain_overview((latest.game if latest else next_game).name, self._seats())
        tabled = [each.seat for each in plain.shown]
        chosen = [self._shown_hand(seat) for seat in self.shown_by_choice if seat not in tabled]
        small, big = (None, None) if coming is None else coming.blind_seats(next_game.blinds)
        return replace(
            plain,
            next_game=next_game.name,
            other_boards=() if latest is None else latest.boards[1:],
            shown=(*plain.shown, *chosen),
            pots=() if hand is None else hand.pots,
            button=self.shown_button,
            next_small_blind=small,
            next_big_blind=big,
        )

    def _seats(self) -> list[SeatOverview | None]:
        latest, hand, stacks = self.latest, self.in_play, self.stacks()
        live = () if hand is None else set(hand.seats).difference(hand.folded)
        discards = [event for event in self.deal_log() if type(event) is Discarded]
        seats: list[SeatOverview | None] = [None] * len(stacks)
        for seat, each in self.seated():
            bet = 0 if hand is None else hand.bets[seat]
            seen = SeatOverview(each.player, stacks[seat], bet, self.status(seat), seat in live)
            if latest is not None and self.dealt_in[seat] == each.player:
                counts = tuple([event.count for event in discards if event.seat == seat])
                seen = replace(seen, up_cards=latest.up_cards[seat], discards=counts)
            seats[seat] = seen
        return seats

    def hands_wire(self) -> HandsWire:
        latest, last = self.latest, self.positions
        data = HandsWire(
            draw=self.button_cards,
            button=self.button,
            small=None if last is None else last.small,
            hand=None if latest is None else write_hand(engine_of(latest)),
            shown=self.shown_by_choice,
        )
        if last is None or latest is None or latest.big_blind_seat is not None:
            return data
        return replace(data, big=last.big, seats=last.seats)

    def restore_hands(self, deals: DealsWire, data: HandsWire, parts: Parts) -> None:
        size = len(self.occupants)
        if data.draw is not None:
            distinct_cards(self._deck_to_cut, [(card,) for card in data.draw if card is not None])
            if len(data.draw) != size:
                raise RulesError("its draw for the button does not match its seats")
        self.button_cards = data.draw
        self.button = None if data.button is None else seat_number("the button", data.button, size)
        if data.hand is None:
            if data.shown:
                raise RulesError("it shows cards, and has dealt none")
            return self.restore_deals(deals, None, (None,) * size)
        hand = restore_hand(data.hand, parts)
        self.restore_deals(deals, hand, data.hand.lineup.build().stacks)
        if hand.game != game_after(self.rotation, self.deals - 1) or data.hand.recorded is not None:
            raise RulesError("its hand is not of the table's game")
        if data.shown and not (hand.is_over and set(data.shown) <= set(hand.seats)):
            raise RulesError("it shows cards that nobody could have shown")
        self.shown_by_choice = tuple(dict.fromkeys(data.shown))
        if hand.game.blinds.bring_in and hand.button != size - 1:
            raise RulesError("its hand of stud does not have the button on the last seat")
        if hand.big_blind_seat is not None:
            self.positions = _positions_in(hand, hand.big_blind_seat, data, size)
        elif (data.small, data.big, data.seats) != (None, None, ()):
            self.positions = _paused_positions(data, size)


def _positions_in(hand: Hand, big: int, data: HandsWire, size: int) -> Positions:
    """The positions of a restored hand that has blinds."""
    blinds, small = hand.game.blinds, seat_number("the small blind's place", data.small, size)
    if blinds.button_blind:
        positions = first_positions(hand.button, hand.seats)
    else:
        positions = Positions(hand.button, small, big, hand.seats)
    if (
        (data.button, small, data.big, data.seats) != (hand.button, positions.small, None, ())
        or positions.blind_seats(blinds) != (hand.small_blind_seat, big)
        or not positions.are_in_order()
    ):
        raise RulesError("its hand and its seats differ on the button or the blinds")
    return positions


def _paused_positions(data: HandsWire, size: int) -> Positions:
    """The positions from before a restored hand that has no blinds."""
    places = data.button, data.small, data.big, *data.seats
    button, small, big, *seats = [seat_number("a position", seat, size) for seat in places]
    positions = Positions(button, small, big, tuple(sorted(set(seats))))
    if len(positions.seats) < 2 or big not in seats or not positions.are_in_order():
        raise RulesError("its blinds do not follow its button")
    return positions


def restore_hand(data: HandWire, parts: Parts) -> Hand:
    return Hand(read_hand(data, read_game(PokerGame, data.game, parts)))
