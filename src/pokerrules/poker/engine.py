"""Playing one hand of any poker game, from the blinds to the last pot.

A hand is the list of steps in its game's :class:`Layout`. Each step is a method of
:class:`HandEngine`, which is given its street's number and returns True if play stops there. A step
gets its cards before it changes anything, so one that had to wait for a card is simply run again.
The steps change a :class:`PublicHand`, which views may copy, and :class:`HandSecrets`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from operator import add, sub
from time import perf_counter_ns
from typing import Any, Self, get_args

from msgspec import field
from msgspec.structs import replace

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Cards, Stream
from pokerrules.play.actions import KINDS, Action, Call, Check, Discard, Fold, RaiseTo, as_action
from pokerrules.play.card_sources import (
    BOARD,
    CardSource,
    Pile,
    Waiting,
    Wanted,
    known_cards,
    read_supplied,
)
from pokerrules.play.engine import NOTHING_KNOWN, Engine, Known, Public, Secrets, quick_to_change
from pokerrules.play.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.poker.betting_round import (
    NO_BETS,
    BettingRound,
    LegalBets,
    legal_discards,
    starting_at,
)
from pokerrules.poker.dealer import BURN, Dealer, DownCards, GoneCards, Owners, UpCards
from pokerrules.poker.events import (
    HandEnded,
    HandStarted,
    Mucked,
    Posted,
    Raked,
    Returned,
    StreetStarted,
    TurnedUp,
    UpDealt,
    Won,
)
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.lineup import Lineup, clockwise
from pokerrules.poker.pots import (
    Pot,
    RecordedShowdown,
    Tabled,
    claims,
    copies_to_rank_with,
    divide_pot,
    rake_by_pot,
    rank_hands,
    show_or_muck,
    sole_winner,
)
from pokerrules.poker.streets import Layout, StepKind, up_cards_first
from pokerrules.poker.stud_order import claims_to_open, odd_chip_key


@quick_to_change
class PublicHand(Public, kw_only=True):
    """All that a spectator may know of a poker hand."""

    game: PokerGame
    layout: Layout
    step: int = 0  # the place in the layout's steps that play has reached
    lineup: Lineup
    bought_in: tuple[int, ...]  # the lineup's stacks, with 0 for an empty seat
    betting: BettingRound
    is_history: bool = False  # whether a record, and not the rules, says who shows and who mucks
    is_turned_up: bool = False  # whether an all-in has turned the hands up
    other_boards: tuple[Cards, ...] = ()  # a run's boards are added when they are dealt
    up_cards: tuple[Cards, ...] = ()  # by seat; empty in a plain game
    has_common_card: bool = False
    discarding: tuple[int, ...] = ()  # who has yet to discard on this street
    runs: int = 1
    fork: int = 0  # the first street that each run deals afresh; 0 until the runs are agreed
    tabled: Tabled | None = None  # the showdown, once there has been one
    # The choices of the seat to act. On a betting turn it may be None until somebody asks.
    legal: LegalBets | None = None
    # The seats whose players left in mid-hand, and the chips that they took. Only a table knows
    # these, and it tells them to the views that it hands out.
    withdrawn: tuple[tuple[int, int], ...] = ()
    # Tells this deal from another that looks the same, and says nothing of its cards.
    dealt_at: int = field(default_factory=perf_counter_ns)

    @classmethod
    def after_posts(cls, game: PokerGame, lineup: Lineup) -> Self:
        """A hand whose forced bets are in, and whose first card is still to come."""
        layout = layout_of(game)
        seats = tuple([seat for seat, stack in enumerate(lineup.stacks) if stack is not None])
        betting = BettingRound.first(game, lineup, seats)
        places = lineup.button, lineup.small_blind_seat, lineup.big_blind_seat
        log: list[Event] = [HandStarted(1, seats, lineup.where_known(betting.stacks), *places)]
        # The betting opens left of the last blind, or of the button if the game has no blinds.
        last_blind = lineup.button if game.blinds.no_blinds else lineup.big_blind_seat
        for post in lineup.posts:
            if paid := betting.post(post, lineup.antes_in_pot):
                log.append(Posted(len(log) + 1, post.seat, post.kind, paid))
            if post.kind == "straddle":
                last_blind = post.seat
        if last_blind is not None:
            betting.take_turns(clockwise(seats, last_blind))
        return cls(
            seats=seats,
            log=log,
            game=game,
            layout=layout,
            lineup=lineup,
            bought_in=tuple([stack or 0 for stack in lineup.stacks]),
            betting=betting,
            other_boards=((),) * (game.boards - 1),
            up_cards=() if layout.is_plain else ((),) * len(lineup.stacks),
        )

    def copy(self) -> Self:
        twin = self.__copy__()
        twin.log = self.log.copy()
        betting = twin.betting = self.betting.__copy__()
        betting.stacks = betting.stacks.copy()
        return twin

    def with_stacks(self, stacks: tuple[int | None, ...]) -> Self:
        """A new hand like this one, which has had no turn. Nobody may be all in, here or there."""
        twin, old = self.copy(), self.lineup
        twin.lineup = replace(old, stacks=stacks)
        places = old.button, old.small_blind_seat, old.big_blind_seat
        twin.log[0] = HandStarted(1, self.seats, stacks, *places)
        chips: Any = tuple([stack or 0 for stack in stacks]) if None in stacks else stacks
        twin.bought_in, betting = chips, twin.betting
        betting.stacks, betting.funds, betting.reach = [*chips], [*chips], [*chips]
        betting.collect(old.posts)
        twin.dealt_at = perf_counter_ns()
        return twin

    def table_size(self) -> int:
        return len(self.lineup.stacks)

    def start(self) -> Hashable:
        return self.game, self.lineup, self.withdrawn

    def legal_actions(self, seat: int | None) -> LegalBets:
        if seat is None or seat != self.to_act:
            return NO_BETS
        return self.betting.menu(seat) if self.legal is None else self.legal

    def claims_to_open(self) -> list[int]:
        """A number for each live seat. The first seat that has the highest opens this street.

        If a history lacks an up card, any seat could open, so the numbers are all equal.
        """
        street, showing = self.betting.street, [self.up_cards[seat] for seat in self.betting.live]
        if self.is_history:
            # The common card takes the place of the last round, so the street before it decides.
            size = self.layout.face_up[street - self.has_common_card]
            if any(len(cards) != size for cards in showing):
                return [0] * len(showing)
        return claims_to_open(self.game.streets[street].opener, self.game.hands[0], showing)

    def is_awaiting_opener(self) -> bool:
        """Whether the up cards open this street, and its first bet is still to come."""
        is_first_turn = not self.discarding and type(self.log[-1]) is not Acted
        by_cards = self.game.streets[self.betting.street].opener != "position"
        return self.to_act is not None and is_first_turn and by_cards

    def boards(self) -> tuple[Cards, ...]:
        return self.board, *self.other_boards

    def add_to_other_board(self, board: int, street: str, cards: Cards) -> None:
        others = list(self.other_boards)
        others[board - 1] += cards
        self.other_boards = tuple(others)
        self.log.append(BoardDealt(len(self.log) + 1, street, cards, board))

    def boards_at_the_fork(self) -> tuple[Cards, ...]:
        """The cards of each board that all the runs share."""
        shared = [street.name for street in self.game.streets[: self.fork]]
        boards: list[Cards] = [()] * self.game.boards
        for event in self.log:
            if type(event) is BoardDealt and event.street in shared:
                boards[event.board] += event.cards
        return tuple(boards)

    def cards_of_a_run(self) -> Owners:
        """Where each card of one run goes, the burnt ones included."""
        sizes = [street.board * self.game.boards for street in self.game.streets[self.fork :]]
        return tuple(owner for size in sizes if size for owner in (BURN, *[BOARD] * size))

    def final_sizes(self) -> tuple[int, int]:
        """How many cards a hole and a board have at the showdown."""
        layout, common = self.layout, self.has_common_card
        return layout.held[-1] - common, layout.board[-1] + common

    def showdown_so_far(self) -> RecordedShowdown:
        """Who has shown or mucked, and any rake but the game's, as a history would record it."""
        tabled = self.tabled or {}
        mucked = tuple(seat for seat in tabled if tabled[seat] is None)
        raked = {each.pot: each.amount for each in self.log if type(each) is Raked}
        pots = max(raked) + 1 if raked and self.game.rake is None else 0
        rake = tuple(raked.get(pot, 0) for pot in range(pots))
        return RecordedShowdown(tuple(tabled), mucked, rake=rake)

    def stacks(self) -> tuple[int | None, ...]:
        payoffs = self.payoffs
        chips = [*(self.betting.stacks if payoffs is None else map(add, self.bought_in, payoffs))]
        for seat, taken in self.withdrawn:
            chips[seat] -= taken
        return self.lineup.where_known(chips)

    def is_waiting_to_open(self) -> bool:
        """Whether a live deal waits for cards that come before the first betting."""
        layout = self.layout
        to_come = () if self.wants is None else layout.steps[self.step :]
        return ("take_bets", layout.first_bet) in to_come

    def is_betting_over(self) -> bool:
        """Whether no decision is left, even if a history lacks the cards to finish the hand."""
        if self.to_act is not None or self.payoffs is not None:
            return self.to_act is None
        to_come = {kind for kind, _ in self.layout.steps[self.step :]}
        may_bet = len(self.betting.able) > 1
        return "take_discards" not in to_come and not ("take_bets" in to_come and may_bet)

    def holes_seen(self, seat: int | None, own: Cards) -> list[Cards]:
        """By seat, a plain game's hole cards that one seat has seen: its own, and those shown."""
        holes: list[Cards] = [()] * self.table_size()
        if self.to_act is None:
            for event in self.log:
                if isinstance(event, Shown | TurnedUp):
                    holes[event.seat] = event.cards
        if seat is not None:
            holes[seat] = own
        return holes


@quick_to_change
class HandSecrets(Secrets):
    """All that must be kept from a spectator of a poker hand."""

    recorded: RecordedShowdown | None = None  # a history knows who will muck before they do
    dealer: Dealer | None = None  # a plain game has none, unless it is live or its deck given


class HandEngine(Engine[PublicHand]):
    """Plays a hand: :meth:`begin` starts it, and :meth:`play` takes each turn."""

    secrets: HandSecrets

    @classmethod
    def begin(
        cls,
        game: PokerGame,
        lineup: Lineup,
        piles: Sequence[Pile],
        recorded: RecordedShowdown | None = None,
        dealer: Dealer | None = None,
    ) -> Self:
        """Post the forced bets, and then :meth:`deal`."""
        return cls.deal(PublicHand.after_posts(game, lineup), piles, recorded, dealer=dealer)

    @classmethod
    def deal(
        cls,
        public: PublicHand,
        piles: Sequence[Pile],
        recorded: RecordedShowdown | None = None,
        stream: Stream | None = None,
        dealer: Dealer | None = None,
    ) -> Self:
        """Deal a hand whose forced bets are in, and go on to the first decision.

        :param stream: shuffles the dealer's stock. Without one, the piles are the only cards.
        :param dealer: a new one, for a hand that is dealt live or from a given deck.
        """
        public.is_history = recorded is not None
        if not public.layout.is_plain:
            dealer = dealer or new_dealer(public.game, public.lineup)
            if stream is not None:
                dealer.restock(piles, stream)
        nothing_known = (NOTHING_KNOWN,) * len(piles)
        secrets = HandSecrets(CardSource(tuple(piles)), nothing_known, [], recorded, dealer)
        engine = cls(public, secrets)
        engine.advance()
        return engine

    def play(self, seat: int, action: Any) -> tuple[Event, ...]:
        """Take an action or its text, and return the turn's events as a spectator sees them."""
        public = self.public
        betting, log, legal = public.betting, public.log, public.legal
        if legal is None:
            legal = betting.menu(seat)
        elif public.discarding:
            return self._discard(seat, legal._menu, action)  # noqa: SLF001
        chips = legal.to_call
        if type(action) is not (Call if chips else Check):  # those two need no checks
            if type(action) not in KINDS:
                action = as_action(action)
            action = legal._resolve(action)  # noqa: SLF001
            if type(action) is RaiseTo:
                chips = betting.raise_to(seat, action._amount)  # noqa: SLF001
            elif type(action) is Fold:
                chips = 0
                betting.fold(seat)
        is_all_in = False
        if chips:
            left = betting.stacks[seat] = betting.stacks[seat] - chips
            if not left:
                is_all_in = True
                betting.go_all_in(seat)
        event = Acted(len(log) + 1, seat, action, chips, is_all_in)
        log.append(event)
        self.secrets.moves.append(action)
        turn = betting.turn = betting.turn + 1
        if turn < len(betting.order):
            seat = public.to_act = betting.order[turn]
            # If the structure must be asked for the sizes, the menu waits until somebody wants it.
            public.legal = betting.sizes and betting.menu(seat)
            return (event,)
        public.legal = None
        # Chips go back only if a seat is all in or alone, or if a history has uneven antes.
        if len(betting.able) == len(betting.live) > 1 and not public.is_history:
            public.step = public.layout.next_steps[public.step]
        self.advance()
        return tuple(log[event.number - 1 :])

    def proceed(self) -> None:
        public = self.public
        layout, step = public.layout, public.step
        may_bet = len(public.betting.able) > 1
        while True:
            kind, street = layout.steps[step]
            if _STEPS[kind](self, street):
                return
            step = public.step = layout.next_steps[step] if may_bet else step + 1

    def read_card(self, card: Card | str | int) -> Card:
        dealer = self.dealer()
        return read_supplied(card, dealer.deck, dealer.cards_out(self.secrets.source.piles))

    def last_supplied(self) -> int | None:
        served = self.dealer().served()
        return served[-1] if served else None

    def take_back(self, owner: int) -> None:
        self.dealer().restart_round()
        super().take_back(owner)

    def loose_cards(self) -> Cards:
        dealer, piles = self.secrets.dealer, self.secrets.source.piles
        counts = Counter(() if dealer is None else dealer.served())
        return known_cards(card for owner in counts for card in piles[owner][-counts[owner] :])

    def return_stakes(self) -> None:
        public, log = self.public, self.public.log
        for seat, chips in public.betting.return_everything(public.lineup.stacks):
            log.append(Returned(len(log) + 1, seat, chips))
        public.legal, public.payoffs = None, (0,) * public.table_size()
        log.append(HandEnded(len(log) + 1, public.payoffs))

    def name_opener(self, seat: int) -> bool:
        """Let a history's seat act first on this street, if the up cards allow that."""
        public, recorded = self.public, self.secrets.recorded
        if recorded is None or not public.is_awaiting_opener():
            return False
        live, able, street = public.betting.live, public.betting.able, public.betting.street
        claims = public.claims_to_open()
        for opener, claim in zip(live, claims, strict=True):
            first = next(each for each in clockwise(sorted(live), opener - 1) if each in able)
            if claim == max(claims) and first == seat:
                named = dict(recorded.openers) | {street: opener}
                self.secrets.recorded = replace(recorded, openers=tuple(named.items()))
                self.find_opener(street)
                public.legal, public.to_act = None, seat
                return True
        return False

    # The steps, in the order in which a street takes them.

    def announce(self, street: int) -> None:
        public = self.public
        public.betting.open_street(street)
        public.log.append(StreetStarted(len(public.log) + 1, public.game.streets[street].name))

    def take_discards(self, street: int) -> bool:
        public = self.public
        public.discarding = public.betting.live
        public.to_act = public.discarding[0]
        rules, layout = public.game.streets[street], public.layout
        face_up = layout.face_up[street - 1]
        most = rules.discard or rules.draw
        public.legal = legal_discards(layout.held[street - 1], rules.discard, most, face_up)
        if face_up:
            # The up cards move to the front, or their places would show which down cards went.
            dealer, secrets = self.dealer(), self.secrets
            order = up_cards_first(public.game.streets[:street])
            for seat in public.discarding:
                dealer.kept[seat] = tuple(map(dealer.held(seat).__getitem__, order))
                hole = known_cards(dealer.hole(secrets.source, seat))
                secrets.tell(seat, Known(hole, secrets.known[seat].events))
        return True

    def replace_discards(self, _: int) -> None:
        discards: list[Any] = self.public.log[-len(self.public.betting.live) :]
        owners: Owners = (BURN,)
        for event in discards:
            owners += (event.seat,) * event.count
        if len(owners) > 1:
            self._deal(owners)
            self._log_down_cards(owners, 0)

    def turn_up(self, _: int) -> None:
        """In a history, a hand stays down if one of its cards is unknown or it is mucked later."""
        public = self.public
        if public.is_turned_up:
            return
        recorded, dealer = self.secrets.recorded, self.secrets.dealer
        public.is_turned_up = True
        for seat in public.betting.live:
            hole = self.secrets.known[seat].hole
            size = public.layout.dealt if dealer is None else len(dealer.held(seat))
            if len(hole) == size and (recorded is None or seat not in recorded.mucked):
                public.log.append(TurnedUp(len(public.log) + 1, seat, public.layout.as_shown(hole)))

    def deal_down(self, _: int) -> None:
        live, count = self.public.betting.live, self.public.layout.dealt
        if self.secrets.dealer is not None:
            self._deal(live * count)
        self.deal_holes(live, count)

    def deal_to_seats(self, street: int) -> None:
        public, dealer = self.public, self.dealer()
        rules, live = public.game.streets[street], public.betting.live
        # This is settled before the first card of the round, since the count falls with each one.
        if (
            public.layout.has_common_card
            and rules is public.game.streets[-1]
            and not dealer.progress
        ):
            public.has_common_card = len(dealer.deck) - sum(dealer.dealt) < len(live) + 2
        if public.has_common_card:
            self._deal((BURN, BOARD))
            public.board = self.secrets.source.take(BOARD, 0, 1)
            public.log.append(BoardDealt(len(public.log) + 1, rules.name, public.board))
            return
        owners = (BURN,) * (street > 0) + live * (rules.down + rules.up)
        self._deal(owners)
        if rules.down:
            self._log_down_cards(owners, rules.up)
        if rules.up:
            self._log_up_cards(rules.up)

    def agree_runs(self, street: int) -> None:
        public = self.public
        if not public.lineup.runs or public.fork:
            return
        game, layout, dealer = public.game, public.layout, self.secrets.dealer
        gone = len(public.seats) * layout.dealt + layout.board[street - 1] * game.boards
        left = len(game.deck) - gone - layout.burnt[street - 1] if dealer is None else dealer.left
        agreed = min([public.lineup.runs[seat] for seat in public.betting.live])
        public.fork = street
        public.runs = max(1, min(agreed, left // len(public.cards_of_a_run())))

    def deal_boards(self, street: int) -> None:
        public, secrets = self.public, self.secrets
        rules, boards, log = public.game.streets[street], public.game.boards, public.log
        size = rules.board
        if secrets.dealer is not None:
            burns = bool(street) and not rules.down and not rules.up
            self._deal((BURN,) * burns + (BOARD,) * (size * boards))
        start = (public.layout.board[street] - size) * boards
        if boards > 1:  # so that no board gets its cards while another's are lacking
            secrets.source.take(BOARD, start, size * boards)
        cards = secrets.source.take(BOARD, start, size)
        if street > public.betting.street:
            public.betting.open_street(street)
        public.board += cards
        log.append(BoardDealt(len(log) + 1, rules.name, cards))
        if boards > 1:
            for board in range(1, boards):
                cards = secrets.source.take(BOARD, start + size * board, size)
                public.add_to_other_board(board, rules.name, cards)

    def find_opener(self, street: int) -> None:
        public, recorded = self.public, self.secrets.recorded
        betting = public.betting
        live = betting.live
        opener = None if recorded is None else dict(recorded.openers).get(street)
        if opener is None or opener not in live:
            claims = public.claims_to_open()
            opener = live[claims.index(max(claims))]
        betting.take_turns(starting_at(live, opener))
        if street == public.layout.first_bet:
            betting.ask_for_bring_in(opener, public.game.blinds.bring_in)

    def take_bets(self, street: int) -> bool:
        public = self.public
        betting = public.betting
        if betting.turn < len(betting.order) and not (
            public.lineup.bomb_pot and street == public.layout.first_bet
        ):
            public.to_act = betting.order[betting.turn]
            return True
        for seat, amount in betting.return_uncalled():
            public.log.append(Returned(len(public.log) + 1, seat, amount))
        if len(betting.live) > 1:
            return False
        self._award({betting.live[0]: ()})
        return True

    def deal_other_runs(self, _: int) -> None:
        public = self.public
        game = public.game
        while (run := (len(public.other_boards) + 1) // game.boards) < public.runs:
            owners = public.cards_of_a_run()
            if self.secrets.dealer is not None:
                self._deal(owners)
            start = public.layout.board_cards + (run - 1) * owners.count(BOARD)
            dealt = []
            for rules in game.streets[public.fork :]:
                for board in range(game.boards) if rules.board else ():
                    cards = self.secrets.source.take(BOARD, start, rules.board)
                    dealt.append((run * game.boards + board, rules.name, cards))
                    start += rules.board
            public.other_boards += public.boards_at_the_fork()
            for board, name, cards in dealt:
                public.add_to_other_board(board, name, cards)

    def show_down(self, _: int) -> bool:
        public = self.public
        if public.tabled is None:
            public.tabled = self._show_or_muck()
        self._award(public.tabled)
        return True

    def _discard(self, seat: int, menu: Any, action: Action | str) -> tuple[Event, ...]:
        public, secrets = self.public, self.secrets
        dealer, log = secrets.dealer, public.log
        assert dealer is not None
        discard = menu.resolve(action if type(action) is Discard else as_action(action))
        if discard._cards:  # noqa: SLF001
            discard = menu.by_place(discard, dealer.hole(secrets.source, seat))
        places = discard._places  # noqa: SLF001
        event = Discarded(len(log) + 1, seat, len(places))
        log.append(event)
        secrets.moves.append(discard)
        if places:
            secrets.told = GoneCards(secrets.told, event, dealer.discard(seat, places))
        waiting = public.discarding = public.discarding[1:]
        if waiting:
            public.to_act = waiting[0]
            return (event,)
        public.legal, step = None, public.step
        public.step = public.layout.next_steps[step] if len(public.betting.able) > 1 else step + 1
        self.advance()
        return tuple(log[event.number - 1 :])

    def dealer(self) -> Dealer:
        assert self.secrets.dealer is not None  # only the steps of a plain game run without one
        return self.secrets.dealer

    def _deal(self, owners: Owners) -> None:
        public, secrets, dealer = self.public, self.secrets, self.dealer()
        try:
            secrets.source = dealer.deal(secrets.source, owners, public.betting.live)
        except Waiting:
            if not public.is_history:
                public.wants = _next_card(public, dealer, owners)
            raise

    def _log_down_cards(self, owners: Owners, up: int) -> None:
        """Log the down cards of a round, whose last ``up`` cards to each seat were face up."""
        log, secrets = self.public.log, self.secrets
        number = len(log)
        secrets.told = DownCards(secrets.told, number + 1, owners, tuple(self.dealer().dealt), up)
        for seat in self.public.betting.live:
            if seat in owners:
                number += 1
                log.append(HoleDealt(number, seat, ()))

    def _log_up_cards(self, count: int) -> None:
        public, dealt, secrets = self.public, self.dealer().dealt, self.secrets
        up_cards, events = list(public.up_cards), []
        for number, seat in enumerate(public.betting.live, len(public.log) + 1):
            cards = secrets.source.take(seat, dealt[seat] - count, count)
            up_cards[seat] += cards
            events.append(UpDealt(number, seat, cards))
        public.log += events
        public.up_cards = tuple(up_cards)
        secrets.told = UpCards(secrets.told, events)

    def _holes(self, seats: Sequence[int]) -> dict[int, Cards]:
        """The cards that each of these seats would show, unless a history lacks some."""
        public, secrets = self.public, self.secrets
        as_shown = public.layout.as_shown
        if public.is_history:  # only there can a card be unknown
            hole_size, board_size = public.final_sizes()
            holes = {seat: as_shown(secrets.known[seat].hole) for seat in seats}
            is_known = min(map(len, public.boards())) == board_size
            return {s: hole for s, hole in holes.items() if is_known and len(hole) == hole_size}
        piles: Any = secrets.source.piles
        if (dealer := secrets.dealer) is None:
            return {seat: piles[seat] for seat in seats}
        return {seat: as_shown([piles[seat][at] for at in dealer.held(seat)]) for seat in seats}

    def _show_or_muck(self) -> Tabled:
        public, secrets = self.public, self.secrets
        game, betting, log = public.game, public.betting, public.log
        first = betting.aggressor
        order = betting.live if first is None else starting_at(betting.live, first)
        holes = self._holes(order)
        ranks = rank_hands(game.hands, holes, public.boards())
        mucks = order if game.muck_beaten else public.lineup.mucks
        is_all_in = len(betting.able) < len(betting.live)
        tabled = show_or_muck(order, ranks, () if is_all_in else mucks, secrets.recorded)
        number = len(log)
        for seat, shown in tabled.items():
            number += 1
            if shown is None:
                log.append(Mucked(number, seat))
            else:
                rank = shown[0] or next(filter(None, shown))
                log.append(Shown(number, seat, holes[seat], rank, shown if len(shown) > 1 else ()))
        return tabled

    def _award(self, tabled: Tabled) -> None:
        """Pays the winners and ends the hand."""
        public = self.public
        betting, log = public.betting, public.log
        nets = [*map(sub, betting.stacks, public.bought_in)]
        chips, is_raked = -sum(nets), public.game.rake is not None or public.is_history
        is_one_whole_pot = chips and len(betting.able) == len(betting.live) and not is_raked
        if is_one_whole_pot and (seat := sole_winner(tabled)) is not None:
            nets[seat] += chips
            log.append(Won(len(log) + 1, seat, 0, chips))
        else:
            self._share_pots(tabled, nets)
        public.payoffs = tuple(nets)
        log.append(HandEnded(len(log) + 1, public.payoffs))

    def _share_pots(self, tabled: Tabled, nets: list[int]) -> None:
        """Cuts the pots, takes the rake, and adds each share to its winner's net."""
        public = self.public
        game, log, pots = public.game, public.log, public.betting.pots()
        # Odd chips start left of the button, which is the order of `live`. Stud has its own order.
        live, tie_key = public.betting.live, self._odd_chip_key if game.blinds.bring_in else None
        # A history may lack a card here, so every contest is known before any pot is paid.
        contests = [claims([seat for seat in live if seat in pot.seats], tabled) for pot in pots]
        shape = public.runs, game.boards, len(game.hands)
        for place, raked in enumerate(self._rakes(pots)):
            if raked:
                log.append(Raked(len(log) + 1, place, raked))
            shares = divide_pot(pots[place].amount, raked, contests[place], *shape, tie_key)
            for seat, chips, board, rule in shares:
                nets[seat] += chips
                log.append(Won(len(log) + 1, seat, place, chips, board, rule))

    def _rakes(self, pots: Sequence[Pot]) -> list[int]:
        public, rake = self.public, self.public.game.rake
        if rake is not None and public.betting.street > public.layout.first_bet:
            return rake_by_pot(rake, pots, len(public.seats))
        rakes = [0] * len(pots)
        if rake is None and (recorded := self.secrets.recorded) is not None:
            for place, (pot, chips) in enumerate(zip(pots, recorded.rake, strict=False)):
                rakes[place] = min(chips, pot.amount)
        return rakes

    def _odd_chip_key(self, seat: int, board: int, rule: int) -> list[int]:
        public, hole = self.public, self.secrets.known[seat].hole
        rules = copies_to_rank_with(public.game.hands)
        return odd_chip_key(rules[rule], hole, public.boards()[board])


_STEPS = {kind: getattr(HandEngine, kind) for kind in get_args(StepKind)}


def new_dealer(game: PokerGame, lineup: Lineup) -> Dealer:
    """A dealer with no stock, who therefore waits for each card that the piles lack."""
    return Dealer.of(game.deck, len(lineup.stacks) + 1, recycles=layout_of(game).has_draw)


def _next_card(public: PublicHand, dealer: Dealer, owners: Owners) -> Wanted:
    """The card at which the dealer has stopped, in a round of cards for these owners."""
    *before, owner = owners[: dealer.progress + 1]
    burn, reshuffle = before[-1:] == [BURN], dealer.has_just_reshuffled()
    if owner == BOARD:
        return Wanted("board", None, _boards(public)[before.count(BOARD)], True, burn, reshuffle)
    kind, street = public.layout.steps[public.step]
    face_up = kind == "deal_to_seats" and before.count(owner) >= public.game.streets[street].down
    return Wanted("seat", owner, None, face_up, burn, reshuffle)


def _boards(public: PublicHand) -> list[int]:
    """The board that gets each of the present step's board cards."""
    game, (kind, street) = public.game, public.layout.steps[public.step]
    if kind == "deal_to_seats":  # stud's common card
        return [0]
    first, streets = 0, game.streets[street : street + 1]
    if kind == "deal_other_runs":
        first, streets = len(public.boards()), game.streets[public.fork :]
    boards = range(first, first + game.boards)
    return [board for each in streets for board in boards for _ in range(each.board)]
