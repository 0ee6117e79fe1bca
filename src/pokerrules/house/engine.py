"""Playing one round of any house game, from the stakes to the settlement.

1. :func:`take_stakes` checks the stakes and puts them in a :class:`PublicRound`.
2. :func:`shuffle` sets aside every card that the round could need.
3. :class:`RoundEngine` deals each street, and stops whenever a seat must choose.
4. After the last street, ``_show_down`` finds each seat's outcome, and ``settlement.py`` pays it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from typing import NamedTuple, Self

from pokerrules.cards.cards import Card, CardsLike
from pokerrules.cards.hands import Hands, as_hands, grade_hand, is_plain, rank_in
from pokerrules.cards.ranks import HandRank
from pokerrules.cards.shuffle import Cards, HolesLike, Stream, deal_piles, pin, pin_holes
from pokerrules.checks import MAX_SEATS, ordered
from pokerrules.errors import RulesError
from pokerrules.house.betting import (
    Position,
    after,
    menu,
    money_left,
    opening,
    read_meters,
    read_stakes,
    with_bets,
)
from pokerrules.house.events import (
    DealerDealt,
    DealerShown,
    DrawsShown,
    ExtraDealt,
    Settled,
    Staked,
)
from pokerrules.house.game import (
    HouseGame,
    board_size,
    dealer_size,
    draw_size,
    extra_size,
    needs_at,
    qualifying,
    rank_hand,
    reading_of,
)
from pokerrules.house.settlement import (
    Hit,
    Outcome,
    cards_count_after_fold,
    payouts,
    refunds,
    share_meters,
    side_bet_rank,
)
from pokerrules.house.streets import bet_size
from pokerrules.house.wagers import Result, SideBet
from pokerrules.play.actions import (
    Action,
    Bet,
    Call,
    Discard,
    DiscardMenu,
    LegalActions,
    RaiseTo,
    refusal,
    without_cards,
)
from pokerrules.play.card_sources import (
    BOARD,
    DEALER,
    EXTRA,
    Pile,
    Wanted,
    known_cards,
    read_supplied,
)
from pokerrules.play.engine import Engine, Known, Public, Secrets, events_with, quick_to_change
from pokerrules.play.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.play.money import Money, each_to_money, to_money, to_units


class Choices(NamedTuple):
    """What a seat may choose on a street, and enough to say why it may not choose the rest."""

    offered: tuple[Action, ...]  # all of the street's choices
    allowed: tuple[Action, ...]  # those that the seat can pay for and has the hand for
    unmet: tuple[tuple[Action, str | Hands], ...] = ()  # with the hand that each needs
    ante: int = 0  # in units
    unit: Decimal = Decimal(1)

    def actions(self) -> tuple[Action, ...]:
        return self.allowed

    def resolve(self, action: Action) -> Action:
        if action in self.allowed:
            return action
        if isinstance(action, Call):
            bets = [choice for choice in self.allowed if isinstance(choice, Bet)]
            if len(bets) == 1:
                return bets[0]
            reason = f"call means the one bet on offer, and there are {len(bets)}"
        elif hand := dict(self.unmet).get(action):
            reason = f"to {action}, the seat needs {hand}{' or better' * is_plain(as_hands(hand))}"
        elif action in self.offered:
            reason = f"the seat's bankroll cannot pay to {action}"
            raise refusal(reason, LegalActions(self), "not-enough-money")
        elif isinstance(action, RaiseTo):
            reason = "a bet here is a multiple of the first wager, not an amount"
        else:
            reason = f"{without_cards(action)} is not on offer"
        raise refusal(reason, LegalActions(self))

    def cost(self, action: Action) -> Decimal:
        return to_money(bet_size(action) * self.ante, self.unit)

    def words(self) -> str:
        return ", ".join(map(str, self.allowed))


_NO_CHOICES = LegalActions(Choices((), ()))


@quick_to_change
class PublicRound(Public, kw_only=True):
    """All that a spectator may know of a round. Money is in whole units of the game."""

    game: HouseGame
    stakes: tuple[Mapping[str, int], ...]  # made before the deal
    spare: tuple[int | None, ...]  # what each bankroll had left after those; None for no limit
    meters: Mapping[str, int]  # as the round began
    positions: list[Position]
    drawn: tuple[int, ...]  # how many new cards each seat has had
    owed: tuple[int, int] | None = None  # a seat that has discarded, and how many cards it awaits
    is_dealt: bool = False  # whether the hole cards are out
    street: int = -1  # the last that was dealt
    held_at: int | None = None  # a street that a shared table keeps open, whoever has chosen
    dealer: Cards = ()  # those that are face up
    extra: Cards = ()  # once they are dealt
    jackpots: tuple[Hit, ...] = ()  # once they are paid

    @classmethod
    def staked(
        cls,
        game: HouseGame,
        stakes: tuple[Mapping[str, int], ...],
        spare: tuple[int | None, ...],
        meters: Mapping[str, int],
    ) -> Self:
        """A round whose stakes are down, and whose cards are yet to be dealt."""
        public = cls(
            seats=tuple([seat for seat, staked in enumerate(stakes) if staked]),
            log=[],
            game=game,
            stakes=stakes,
            spare=spare,
            meters=meters,
            positions=[opening(game)] * len(stakes),
            drawn=(0,) * len(stakes),
        )
        log = public.log
        for seat in public.seats:
            for name, stake in each_to_money(stakes[seat], game.unit).items():
                log.append(Staked(len(log) + 1, seat, name, stake))
        return public

    def before_the_deal(self) -> Self:
        return self.staked(self.game, self.stakes, self.spare, self.meters)

    def copy(self) -> Self:
        twin = self.__copy__()
        twin.log = self.log.copy()
        twin.positions = self.positions.copy()
        return twin

    def table_size(self) -> int:
        return len(self.stakes)

    def start(self) -> Hashable:
        return self.game, self.spare, tuple(self.meters.items())

    def legal_actions(self, seat: int | None, hole: Cards = ()) -> LegalActions:
        """Without the seat's hole, the choices that need a hand are left out."""
        if seat is None or seat != self.to_act:
            return _NO_CHOICES
        return LegalActions(self.choices(seat, hole))

    def choices(self, seat: int, hole: Cards) -> Choices | DiscardMenu:
        game, position = self.game, self.positions[seat]
        street = game.streets[self.street]
        if street.draw:
            return DiscardMenu(game.hole_cards, 0, street.draw)
        ante, funds = self.ante(seat), self.funds(seat)
        if not street.needs:
            return Choices(street.choices, menu(game, position, funds), (), ante, game.unit)
        rank = grade_hand(game.hand, hole, self.board) if hole else 0
        needs = zip(street.needs, needs_at(game, self.street).values(), strict=True)
        unmet = tuple([need for need, hands in needs if rank not in hands])
        allowed = menu(game, position, funds, rank if unmet else None)
        return Choices(street.choices, allowed, unmet, ante, game.unit)

    def ante(self, seat: int) -> int:
        return self.stakes[seat][self.game.wagers[0].name]

    def funds(self, seat: int) -> int | None:
        """How many Antes of bets a seat can pay in all, or None for no limit."""
        spare = self.spare[seat]
        return None if spare is None else spare // self.ante(seat)

    def bankroll_left(self, seat: int) -> int | None:
        """What a seat's bankroll has left now, or None for no limit."""
        spare = self.spare[seat]
        return None if spare is None else spare - self.positions[seat].play * self.ante(seat)

    def stakes_of(self, seat: int) -> Mapping[str, int]:
        """What a seat has on each wager, its bets included."""
        return with_bets(self.game, self.stakes[seat], self.positions[seat].play)

    def money(self, units: int) -> Decimal:
        return to_money(units, self.game.unit)


class RoundSecrets(Secrets):
    # What is left of a given deck, top card first. It is empty in a live round, and None in a
    # shuffled one, whose piles are full from the start.
    stock: Cards | None = None
    outcomes: Mapping[int, Outcome] = {}  # by seat, after the showdown


class RoundEngine(Engine[PublicRound]):
    """Plays one round. ``play`` takes a choice, and ``proceed`` deals on to the next one."""

    secrets: RoundSecrets

    @classmethod
    def begin(cls, public: PublicRound, piles: Sequence[Cards], stock: Cards | None = None) -> Self:
        """Deals from these piles, as :func:`shuffle` lays them out, up to the first choice."""
        secrets = RoundSecrets.of(piles)
        secrets.stock = stock
        engine = cls(public, secrets)
        engine.advance()
        return engine

    def play(self, seat: int, action: Action) -> None:
        public, hole = self.public, self.secrets.known[seat].hole
        choices = public.choices(seat, hole)
        if isinstance(choices, DiscardMenu):
            action = choices.by_place(action, hole)
        else:
            action = choices.resolve(action)
        public.positions[seat] = after(public.game, public.positions[seat], action)
        if type(action) is Discard:
            self._discard(seat, tuple(hole[place] for place in action.places))
        else:
            added = bet_size(action) * public.ante(seat)
            all_in = added > 0 and public.bankroll_left(seat) == 0
            public.log.append(Acted(len(public.log) + 1, seat, action, public.money(added), all_in))
        self.secrets.moves.append(action)
        self.advance()

    def proceed(self) -> None:
        public = self.public
        if not public.is_dealt:
            self._deal_holes()
        if public.owed is not None:
            self._deal_draw(*public.owed)
        while True:
            for seat in public.seats:
                if public.positions[seat].street == public.street:
                    public.to_act = seat
                    return
            if public.street == public.held_at:
                return
            if public.street + 1 == len(public.game.streets):
                return _show_down(public, self.secrets)
            self._deal_street()

    def wait(self, owner: int) -> None:
        """Takes the missing card from a given deck, or else asks the live dealer for it."""
        public, secrets, piles = self.public, self.secrets, self.secrets.source.piles
        if not public.is_dealt:
            owner = _next_hole(public, piles)
        if stock := secrets.stock:
            secrets.stock = stock[1:]
            self.supply(owner, stock[:1])
        else:
            public.waiting_for, public.wants = owner, _next_card(public, piles, owner)

    def read_card(self, card: Card | str | int) -> Card:
        out = known_cards(chain(*self.secrets.source.piles))
        return read_supplied(card, self.public.game.deck, out)

    def last_supplied(self) -> int | None:
        public, piles, owner = self.public, self.secrets.source.piles, self.public.waiting_for
        assert owner is not None
        if not public.is_dealt:
            # The cards go round in this order, so the last of the longest piles has the latest.
            owner = max(reversed((*public.seats, DEALER)), key=lambda each: len(piles[each]))
        return owner if set(piles[owner]).intersection(self.loose_cards()) else None

    def loose_cards(self) -> Cards:
        if self.secrets.stock != ():  # only a live round's piles hold nothing that is yet to come
            return ()
        events = events_with(self.public.log, self.secrets.known)
        told = {card for event in events for card in getattr(event, "cards", ())}
        supplied = known_cards(chain(*self.secrets.source.piles))
        return tuple(card for card in supplied if card not in told)

    def return_stakes(self) -> None:
        public, zero = self.public, self.public.money(0)
        for seat in public.seats:
            lines = refunds(public.game, public.stakes_of(seat))
            public.log.append(Settled(len(public.log) + 1, seat, lines, zero))
        public.payoffs = (zero,) * public.table_size()

    def _deal_holes(self) -> None:
        public, game = self.public, self.public.game
        dealer = self.secrets.source.take(DEALER, 0, dealer_size(game))
        self.deal_holes(public.seats, game.hole_cards)
        if dealer_size(game):
            public.dealer, number = dealer[: game.dealer_up], len(public.log) + 1
            public.log.append(DealerDealt(number, public.dealer))
            self.secrets.tell(DEALER, Known(dealer, (DealerDealt(number, dealer),)))
        public.is_dealt = True

    def _deal_street(self) -> None:
        public = self.public
        street = public.game.streets[public.street + 1]
        if street.board:
            cards = self.secrets.source.take(BOARD, len(public.board), street.board)
            public.board += cards
            public.log.append(BoardDealt(len(public.log) + 1, street.name, cards))
        public.street += 1

    def _discard(self, seat: int, cards: Cards) -> None:
        public, number = self.public, len(self.public.log) + 1
        kept = tuple(card for card in self.secrets.known[seat].hole if card not in cards)
        public.log.append(Discarded(number, seat, len(cards)))
        self._tell(seat, kept, Discarded(number, seat, len(cards), cards))
        public.owed = (seat, len(cards)) if cards else None

    def _deal_draw(self, seat: int, count: int) -> None:
        public, number, drawn = self.public, len(self.public.log) + 1, list(self.public.drawn)
        cards = self.secrets.source.take(seat, public.game.hole_cards + drawn[seat], count)
        public.log.append(HoleDealt(number, seat, ()))
        self._tell(seat, self.secrets.known[seat].hole + cards, HoleDealt(number, seat, cards))
        drawn[seat] += count
        public.drawn, public.owed = tuple(drawn), None

    def _tell(self, seat: int, hole: Cards, event: Event) -> None:
        self.secrets.tell(seat, Known(hole, (*self.secrets.known[seat].events, event)))


def take_stakes(
    game: HouseGame,
    stakes: Sequence[Mapping[str, Money] | None],
    bankrolls: Sequence[Money | None] | None,
    meters: Mapping[str, Money] | None = None,
) -> PublicRound:
    """Checks what a user has staked, and puts it down."""
    stakes = ordered("the seats", stakes, MAX_SEATS)
    units = tuple([{} if each is None else read_stakes(game, each) for each in stakes])
    seats = len(units) - units.count({})
    if not 1 <= seats <= game.capacity:
        raise RulesError(f"{game.name} needs stakes for 1 to {game.capacity} seats, not {seats}")
    if bankrolls is None:
        bankrolls = (None,) * len(stakes)
    bankrolls = ordered("bankrolls", bankrolls, MAX_SEATS)
    if len(bankrolls) != len(stakes):
        raise RulesError(f"there are {len(bankrolls)} bankrolls for {len(stakes)} seats")
    spare = tuple(
        money_left(game, staked, to_units("a bankroll", bankroll, game.unit))
        if staked and bankroll is not None
        else None
        for staked, bankroll in zip(units, bankrolls, strict=True)
    )
    names = {name for staked in units for name in staked}
    return PublicRound.staked(game, units, spare, read_meters(game, meters, names))


def pile_sizes(public: PublicRound) -> list[int]:
    """How many cards each seat may need, and then the extra cards, the dealer and the board.

    A seat's pile holds its hole, and then every card that it might draw.
    """
    game = public.game
    most = game.hole_cards + draw_size(game)
    seats = [most if staked else 0 for staked in public.stakes]
    return [*seats, extra_size(game), dealer_size(game), board_size(game)]


def shuffle(
    public: PublicRound,
    stream: Stream,
    hole: HolesLike | None,
    dealer: CardsLike | None,
    board: CardsLike | None,
    extra: CardsLike | None = None,
) -> list[Cards]:
    """Piles of the :func:`pile_sizes`, dealt around the pinned cards."""
    game = public.game
    *sizes, extra_cards, dealer_cards, board_cards = pile_sizes(public)
    pinned = pin_holes(hole, sizes)
    pinned += (
        pinned_extra := pin("extra", extra, extra_cards),
        pin("the dealer", dealer, dealer_cards),
        pin("the board", board, board_cards),
    )
    last = dealer_cards, board_cards
    piles = deal_piles(game.deck, stream, pinned, [*sizes, len(pinned_extra), *last])
    if len(pinned_extra) == extra_cards:
        return piles
    # The extra cards take their own random draw, so a new side bet changes no other card.
    return deal_piles(game.deck, stream, piles, [*sizes, extra_cards, *last])


def holes_held(own_events: Iterable[Event]) -> list[Cards]:
    """A seat's hole as it was dealt, and after each of its draws."""
    holes: list[Cards] = [()]
    for event in own_events:
        if type(event) is HoleDealt:
            holes[-1] += event.cards
        elif type(event) is Discarded:
            holes.append(tuple(card for card in holes[-1] if card not in event.cards))
    return holes


def _next_hole(public: PublicRound, piles: Sequence[Pile]) -> int:
    """Who gets the next hole card. They go round the seats one at a time, with the dealer last."""
    game = public.game
    sizes = dict.fromkeys(public.seats, game.hole_cards) | {DEALER: dealer_size(game)}
    short = [owner for owner, size in sizes.items() if len(piles[owner]) < size]
    return min(short, key=lambda owner: len(piles[owner]))


def _next_card(public: PublicRound, piles: Sequence[Pile], owner: int) -> Wanted:
    """An owner's next card, as a live dealer is told of it. A house game burns no card."""
    if owner == BOARD:
        return Wanted("board", None, 0, True, False, False)
    if owner == EXTRA:
        return Wanted("extra", None, None, True, False, False)
    if owner == DEALER:
        face_up = len(piles[DEALER]) < public.game.dealer_up
        return Wanted("dealer", None, None, face_up, False, False)
    return Wanted("seat", owner, None, False, False, False)


def _show_down(public: PublicRound, secrets: RoundSecrets) -> None:
    """Ends the round: deals any extra cards, shows the hands, and settles every seat."""
    game, log, known = public.game, public.log, secrets.known
    wanted = [bet.extra_cards for seat in public.seats for bet in _side_bets(public, seat)]
    # The source may be waiting for these, so nothing changes before they are taken.
    if extra := secrets.source.take(EXTRA, 0, max(wanted, default=0)):
        public.extra = extra
        log.append(ExtraDealt(len(log) + 1, extra))
    dealer, qualifies = None, True
    if dealer_size(game):
        public.dealer = known[DEALER].hole
        dealer = rank_hand(game.hand, public.dealer, public.board)
        if game.qualifier is not None:
            qualifies = grade_hand(game.hand, public.dealer, public.board) in qualifying(game)
        log.append(DealerShown(len(log) + 1, public.dealer, dealer, qualifies))
    outcomes = {
        seat: _outcome(public, seat, known[seat], dealer, qualifies) for seat in public.seats
    }
    secrets.outcomes = outcomes
    staked = {seat: public.stakes_of(seat) for seat in public.seats}
    meters, public.jackpots = share_meters(game, public.meters, staked, outcomes)
    payoffs = [public.money(0)] * public.table_size()
    for seat, outcome in outcomes.items():
        if outcome.result != "fold" or cards_count_after_fold(game, staked[seat]):
            _show(public, seat, known[seat])
        lines, net = payouts(game, staked[seat], outcome, meters[seat])
        payoffs[seat] = public.money(net)
        log.append(Settled(len(log) + 1, seat, lines, payoffs[seat]))
    public.payoffs = tuple(payoffs)


def _side_bets(public: PublicRound, seat: int) -> list[SideBet]:
    return [bet for bet in public.game.side_bets if bet.name in public.stakes[seat]]


def _outcome(
    public: PublicRound, seat: int, known: Known, dealer: HandRank | None, qualifies: bool
) -> Outcome:
    """Ranks a seat's hand, compares it with the dealer's, and ranks each side bet's cards."""
    game = public.game
    graded = grade_hand(game.hand, known.hole, public.board)
    rank = rank_in(graded)
    result: Result = (
        "win" if dealer is None or rank > dealer else "loss" if rank < dealer else "tie"
    )
    side_ranks = {}
    for bet in _side_bets(public, seat):
        holes = holes_held(known.events)
        hole = holes[: reading_of(game, bet).draws + 1][-1]  # a seat that folds draws no more
        side_ranks[bet.name] = side_bet_rank(
            game, bet, hole, public.dealer, public.board, public.extra
        )
    return Outcome(
        "fold" if public.positions[seat].folded else result, qualifies, graded, side_ranks
    )


def _show(public: PublicRound, seat: int, known: Known) -> None:
    """Turns a seat's cards face up, with those that it threw away if a side bet reads them."""
    game, log = public.game, public.log
    if draw_size(game):
        earlier = holes_held(known.events)[:-1]
        readings = (reading_of(game, bet) for bet in _side_bets(public, seat))
        if any("seat" in each.holes and each.draws < len(earlier) for each in readings):
            log.append(DrawsShown(len(log) + 1, seat, tuple(earlier)))
    # In the order of dealing, the cards would tell which of them were drawn.
    cards = tuple(sorted(known.hole)) if draw_size(game) else known.hole
    log.append(Shown(len(log) + 1, seat, cards, rank_hand(game.hand, cards, public.board)))
