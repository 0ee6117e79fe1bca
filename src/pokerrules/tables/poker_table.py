"""What cash and tournament tables share: dealing poker hands, and moving the button and blinds.

Lists of seats are in ascending order, which is clockwise.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from msgspec import structs

from pokerrules.cards.cards import Card, CardsLike
from pokerrules.cards.decks import Deck
from pokerrules.cards.shuffle import HolesLike, Stream, distinct_cards
from pokerrules.checks import instance, one_of, seat_number, whole
from pokerrules.errors import RulesError, quoted
from pokerrules.play.actions import Action
from pokerrules.play.codecs import read_part
from pokerrules.play.events import Acted, Discarded
from pokerrules.play.state import engine_of, public_of
from pokerrules.play.wire import Wire
from pokerrules.poker import Blinds, Hand, HandView, PokerGame
from pokerrules.poker.betting import Parts, Straddle
from pokerrules.poker.engine import PublicHand
from pokerrules.poker.game import layout_of
from pokerrules.poker.lineup import MAX_RUNS
from pokerrules.poker.snapshots import HandWire, read_hand, write_hand
from pokerrules.poker.wire import PokerGameWire, write_game
from pokerrules.tables.events import Overview, SeatOverview, ShownHand, Status
from pokerrules.tables.feed import Feed
from pokerrules.tables.records import hand_in_words
from pokerrules.tables.rotation import Rotation, game_after
from pokerrules.tables.seating import BaseTable, Count, DealsWire, Seating, read_names

ButtonRule: TypeAlias = Literal["moving", "dead"]


class PokerTable(BaseTable[Hand]):
    """A table that deals poker hands."""

    _seating: PokerSeating

    @property
    def hand(self) -> Hand | None:
        """The hand in play; None between hands. The table pays it out as soon as it ends."""
        return self._seating.in_play

    @property
    def stacks(self) -> tuple[int | None, ...]:
        """Each seat's chips, less what it has put into the hand in play; None for an empty seat.

        Chips that a player took away on leaving in mid-hand are not counted, here or in a view.
        """
        return self._seating.stacks()

    @property
    def button(self) -> int | None:
        """The button's seat in the latest hand, or else the coming one; None until it is drawn.

        In stud it is the last seat.
        """
        return self._seating.shown_button

    @property
    def button_draw(self) -> tuple[Card | None, ...] | None:
        """The card that each seat drew for the first button; None if there has been no draw."""
        return self._seating.button_cards

    def prefer(self, player: str, *, muck: bool | None = None, runs: int | None = None) -> None:
        """Set a player's standing wishes, which apply from the next hand. None changes nothing.

        :param muck: whether to keep their hand unseen when it is already beaten at the showdown.
            Every hand is still shown after an all-in.
        :param runs: how many times, up to 3, they agree to run the board after an all-in. The least
            among the players still in applies. A tournament allows only 1.
        """
        _, occupant = self._seating.find(player)
        muck = occupant.mucks if muck is None else instance("muck", muck, bool)
        runs = occupant.runs if runs is None else whole("runs", runs, 1, MAX_RUNS)
        if runs > 1 and not self._seating.may_run_twice:
            raise RulesError("a tournament runs the board only once")
        occupant.mucks, occupant.runs = muck, runs

    def show(self, player: str, *, turn: int) -> ShownHand:
        """Show everyone a player's cards from the hand that has just ended, even folded ones.

        They stay in the :meth:`overview` until the next deal. The hand's views do not change.

        :param turn: as for :meth:`act`. It stops a late request from showing the next hand.
        :raises RulesError: if a hand is in play, or the player was not dealt into the last.
        """
        self._seating.check_turn(turn)
        return self._seating.show(player)

    def view(self, player: str | None, *, since: int = 0) -> HandView | None:
        """What a player may know of the hand in play, or else of the last; None before the first.

        Pass None for a spectator's view. A player who was not dealt in gets that view too.

        :param since: keep only the events whose number is higher than this.
        """
        seating = self._seating
        seat = seating.viewer_seat(player)
        if seating.latest is None:
            return None
        view = seating.latest.view(seat, since=since)
        public: PublicHand = public_of(view)
        public.withdrawn = tuple((s, each.taken) for s, each in seating.seated() if each.taken)
        return view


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
        saved_events: int | None,
    ) -> None:
        super().__init__(seats, stream, saved_events)
        self.rotation = rotation
        self.rule = rule
        self.button: int | None = None
        self.button_cards: tuple[Card | None, ...] | None = None  # dealt to find the first button
        self.positions: Positions | None = None  # of the latest hand that had blinds
        self.shown_by_choice: tuple[int, ...] = ()  # seats of the latest hand
        self.before: Before | None = None  # kept while the latest hand is in play or void

    @property
    def next_game(self) -> PokerGame:
        return game_after(self.rotation, self.hands_counted)

    @property
    def hands_counted(self) -> int:
        """How many hands count toward the rotation. Void ones do not."""
        return self.deals - self.voids

    @property
    def last_players(self) -> tuple[str | None, ...]:
        """Who sat where in the latest hand that is not void."""
        return self.before.players if self.before and self.is_void else self.dealt_in

    @property
    def bomb_pot_button(self) -> int | None:
        """The button of the latest hand that is not void, if that hand was a bomb pot."""
        if self.before and self.is_void:
            return self.before.bomb_pot_button
        latest = self.latest
        return latest.button if latest and public_of(latest).lineup.bomb_pot else None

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
        last, dealt_in, occupants = self.positions, self.last_players, self.occupants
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
        self.before = Before(self.positions, self.last_players, self.bomb_pot_button)
        if moves_the_button(hand):
            self.positions, self.button = positions, positions.button
        self.shown_by_choice = ()
        self.adopt(hand, stream)
        return hand

    def undo_deal(self) -> None:
        assert self.before is not None
        self.positions = self.before.positions and Positions(*self.before.positions)
        if self.positions is not None:  # or else the first button stays where it was drawn
            self.button = self.positions.button

    def passive_action(self, state: Hand) -> Action:
        return state.legal_actions()[0]  # every menu begins with its most passive choice

    def stacks(self) -> tuple[int | None, ...]:
        """Each seat's chips, less what it has bet in the hand in play or has taken away."""
        behind = (None,) * len(self.occupants) if self.in_play is None else self.in_play.stacks
        return tuple(
            each and (each.chips if left is None else left - (each.taken or 0))
            for each, left in zip(self.occupants, behind, strict=True)
        )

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
        cards = layout_of(hand.game).as_shown(hole)
        return ShownHand(seat, self.dealt_in[seat], cards, hand_in_words(hand, hole))

    def status(self, seat: int, coming: Positions | None) -> Status:
        """A seat's status, given the :meth:`forecast`."""
        raise NotImplementedError

    def forecast(self) -> Positions | None:
        """The next hand's positions if nobody comes or goes; None if they cannot be known yet."""
        raise NotImplementedError

    def build_overview(self) -> Overview:
        latest, hand, next_game, coming = self.latest, self.in_play, self.next_game, self.forecast()
        plain = self.plain_overview(
            (latest.game if latest else next_game).name, self._seats(coming)
        )
        tabled = [each.seat for each in plain.shown]
        chosen = [self._shown_hand(seat) for seat in self.shown_by_choice if seat not in tabled]
        small, big = (None, None) if coming is None else coming.blind_seats(next_game.blinds)
        return structs.replace(
            plain,
            next_game=next_game.name,
            other_boards=() if latest is None else latest.boards[1:],
            shown=(*plain.shown, *chosen),
            pots=() if hand is None else hand.pots,
            button=self.shown_button,
            next_small_blind=small,
            next_big_blind=big,
        )

    def report_move_to(self, feed: Feed) -> None:
        # A move changes no status and no coming blind, and those take most of an overview's time.
        assert self.latest is not None
        public = public_of(self.latest)
        news = feed.pass_on(public.log)
        for seat in (news[0].seat,) if len(news) == 1 and type(news[0]) is Acted else public.seats:
            if (before := feed.seats[seat]) is not None:
                feed.change_seat(seat, self._seat(seat, before.status, public))
        feed.pass_turn(self.turn, public, public.other_boards, public.betting.pots(), ())

    def _seats(self, coming: Positions | None) -> list[SeatOverview | None]:
        public = None if self.latest is None else public_of(self.latest)
        return [
            each and self._seat(seat, self.status(seat, coming), public)
            for seat, each in enumerate(self.occupants)
        ]

    def _seat(self, seat: int, status: Status, latest: PublicHand | None) -> SeatOverview:
        each = self.occupants[seat]
        assert each is not None
        if latest is None or self.dealt_in[seat] != each.player:
            return SeatOverview(each.player, each.chips, 0, status, False)
        up_cards: tuple[Card, ...] = ()
        discards: tuple[int, ...] = ()
        if not latest.layout.is_plain:
            up_cards = latest.up_cards[seat]
            discards = tuple(
                [e.count for e in latest.log if type(e) is Discarded and e.seat == seat]
            )
        if latest.payoffs is not None:
            return SeatOverview(each.player, each.chips, 0, status, False, {}, up_cards, discards)
        betting = latest.betting
        stack = betting.stacks[seat] - (each.taken or 0)
        is_open = latest.to_act is not None or latest.is_waiting_to_open()
        bet = betting.reach[seat] - betting.stacks[seat] if is_open else 0
        has_cards = seat in betting.live
        return SeatOverview(each.player, stack, bet, status, has_cards, {}, up_cards, discards)

    def hands_wire(self) -> HandsWire:
        latest, last = self.latest, self.positions
        data = HandsWire(
            draw=self.button_cards,
            button=self.button,
            small=None if last is None else last.small,
            hand=None if latest is None else write_hand(engine_of(latest)),
            shown=self.shown_by_choice,
            before=self.before if self.in_play or self.is_void else None,
        )
        if last is None or latest is None or moves_the_button(latest):
            return data
        return structs.replace(data, big=last.big, seats=last.seats)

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
        game = game_after(self.rotation, self.hands_counted - (not self.is_void))
        if hand.game != game or data.hand.recorded is not None:
            raise RulesError("its hand is not of the table's game")
        if data.shown and not (hand.is_over and set(data.shown) <= set(hand.seats)):
            raise RulesError("it shows cards that nobody could have shown")
        self.shown_by_choice = tuple(dict.fromkeys(data.shown))
        if hand.game.blinds.bring_in and hand.button != size - 1:
            raise RulesError("its hand of stud does not have the button on the last seat")
        if moves_the_button(hand):
            self.positions = _positions_in(hand, data, size)
        elif (data.small, data.big, data.seats) != (None, None, ()):
            self.positions = _read_positions(data.button, data.small, data.big, data.seats, size)
        if data.before is not None:
            self.before = data.before.checked(size)
        else:  # a void then starts the blinds afresh from this hand's button, if it moved them
            paused = None if moves_the_button(hand) else self.positions
            self.before = Before(paused, self.dealt_in, None)


class Positions(NamedTuple):
    """One hand's positions. Under the dead button, ``button`` and ``small`` may be empty seats.

    In a game without two blinds, ``small`` and ``big`` are only where those would be.
    """

    button: int
    small: int
    big: int
    seats: tuple[int, ...]  # dealt in

    def blind_seats(self, blinds: Blinds) -> tuple[int | None, int | None]:
        """Who posts the small blind and the big blind. A blind on the button is the big one."""
        if blinds.bring_in or blinds.no_blinds:
            return None, None
        if blinds.button_blind:
            return None, self.button
        return self.small if self.small in self.seats else None, self.big

    def are_in_order(self) -> bool:
        """Whether the blinds follow the button with no player passed over."""
        button, small, big, seats = self
        if len(seats) == 2:
            return button == small and {small, big} == set(seats)
        passed = [seat for seat in seats if seat != small and is_between(button, seat, big)]
        return button != big and is_between(button, small, big) and not passed


class Before(Wire, frozen=True):
    """What the next hand's positions would follow from, had the latest hand not been dealt.

    ``positions`` are those of the last hand with blinds, as its button, small blind, big blind and
    seats. ``players`` sat in the last hand. ``bomb_pot_button`` is set if that was a bomb pot.
    """

    positions: tuple[int, int, int, tuple[int, ...]] | None
    players: tuple[str | None, ...]
    bomb_pot_button: Count | None

    def checked(self, size: int) -> Before:
        """A restored one, unless it cannot belong to a table of this size."""
        read_names(player for player in self.players if player is not None)
        if len(self.players) != size or (self.bomb_pot_button or 0) >= size:
            raise RulesError("its hand before the latest does not match its seats")
        return structs.replace(
            self, positions=self.positions and _read_positions(*self.positions, size)
        )


def moves_the_button(hand: Hand) -> bool:
    """Whether the next hand's positions follow from this one's. Stud and bomb pots do not count."""
    is_aside = hand.game.blinds.bring_in or public_of(hand).lineup.bomb_pot
    return not is_aside and hand.void_reason is None


def read_button_rule(rule: ButtonRule) -> ButtonRule:
    instance("button_rule", rule, str)
    return one_of("button_rule", rule, *get_args(ButtonRule))


def is_between(first: int, seat: int, last: int) -> bool:
    """Whether a seat lies strictly inside the clockwise arc from ``first`` to ``last``."""
    return first < seat < last if first < last else seat > first or seat < last


def after(seats: Sequence[int], start: int) -> int:
    """The first of the seats that is clockwise from ``start``."""
    for seat in seats:
        if seat > start:
            return seat
    return seats[0]


def first_positions(button: int, ready: Sequence[int]) -> Positions:
    """A first hand's positions. A button on an empty seat passes to the next player."""
    button = after(ready, button - 1)
    small = button if len(ready) == 2 else after(ready, button)
    return Positions(button, small, after(ready, small), tuple(ready))


def next_positions(
    rule: ButtonRule,
    blinds: Blinds,
    last: Positions,
    ready: Sequence[int],
    regulars: Sequence[int],
    waiting: Sequence[int] = (),
) -> Positions:
    """The positions of the hand after ``last``. No seat is the big blind twice running.

    :param ready: two or more seats that want a hand.
    :param regulars: those of them whose players were in the last hand.
    :param waiting: other seats, which come in only as the big blind.
    """
    everyone = sorted([*ready, *waiting]) if waiting else ready
    if blinds.no_blinds:  # there is nothing to wait for
        return first_positions(last.button + 1, everyone)
    if blinds.button_blind:  # under either rule, since the button is then the big blind
        button = after(everyone, last.button)
        return first_positions(button, sorted({*ready, button}))
    due = after(everyone, last.big)
    if rule == "dead" and is_between(last.big, due, last.small):
        positions = _admit(last.small, last.big, due, ready)
    elif rule == "moving" and len(regulars) > 1:
        button = after(regulars, last.button)
        small = after(regulars, button)
        positions = _admit(button, small, after(everyone, small), ready)
    else:
        positions = None
    return positions or _short_handed(rule, last, ready, due)


def _admit(button: int, small: int, big: int, ready: Sequence[int]) -> Positions | None:
    """Deal in all but the seats between button and small blind; None if under three play."""
    seats = ready
    if big not in ready or is_between(button, after(ready, button), small):
        seats = sorted({seat for seat in ready if not is_between(button, seat, small)} | {big})
    return Positions(button, small, big, tuple(seats)) if len(seats) > 2 else None


def _short_handed(rule: ButtonRule, last: Positions, ready: Sequence[int], due: int) -> Positions:
    """Positions around heads-up play, when there are too few players for any to wait."""
    if rule == "moving" and len(ready) > 2 and due in ready:
        positions = first_positions(last.button + 1, ready)
        if last.big in (positions.button, positions.small):
            return positions
    seats = sorted({*ready, due})
    index = seats.index(due)
    small = seats[index - 1]
    return Positions(small if len(seats) == 2 else seats[index - 2], small, due, tuple(seats))


class RotationWire(Wire, frozen=True, tag_field="kind", tag="rotation"):
    games: tuple[PokerGameWire, ...]
    hands: int


GamesWire: TypeAlias = PokerGameWire | RotationWire


class HandsWire(Wire, frozen=True):
    """A poker table's latest hand, and its button.

    ``draw`` holds the cards that chose the first button. ``small`` is the small blind's seat, even
    if that seat was empty. ``shown`` lists the seats that showed their cards by choice.

    Stud, bomb pots and void hands do not move the blinds. After one, ``button``, ``small``, ``big``
    and ``seats`` are those of the last hand that had blinds, if there has been one.
    """

    draw: tuple[Card | None, ...] | None
    button: Count | None
    small: Count | None
    hand: HandWire | None
    shown: tuple[Count, ...] = ()
    big: Count | None = None
    seats: tuple[Count, ...] = ()
    before: Before | None = None


def write_games(game: PokerGame | Rotation) -> GamesWire:
    if isinstance(game, PokerGame):
        return write_game(game)
    return RotationWire(tuple(map(write_game, game.games)), game.hands)


def read_games(data: GamesWire, parts: Parts) -> PokerGame | Rotation:
    if isinstance(data, PokerGameWire):
        return read_part(PokerGame, data, parts)
    return Rotation((read_part(PokerGame, each, parts) for each in data.games), hands=data.hands)


def restore_hand(data: HandWire, parts: Parts) -> Hand:
    return Hand(read_hand(data, read_part(PokerGame, data.game, parts)))


def _positions_in(hand: Hand, data: HandsWire, size: int) -> Positions:
    """The positions of a restored hand that moved the button."""
    big = hand.big_blind_seat
    blinds, small = hand.game.blinds, seat_number("the small blind's place", data.small, size)
    if big is None or blinds.button_blind:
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


def _read_positions(
    button: int | None, small: int | None, big: int | None, dealt_in: Sequence[int], size: int
) -> Positions:
    """The positions of a hand before the restored one."""
    places = button, small, big, *dealt_in
    button, small, big, *seats = [seat_number("a position", seat, size) for seat in places]
    positions = Positions(button, small, big, tuple(sorted(set(seats))))
    if len(positions.seats) < 2 or big not in seats or not positions.are_in_order():
        raise RulesError("its blinds do not follow its button")
    return positions
