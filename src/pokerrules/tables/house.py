"""A table for a house game, with limits, and with bankrolls and stakes that outlast a round."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Self, TypeAlias, TypeVar, final

from msgspec import Meta, structs

from pokerrules.cards.cards import CardsLike
from pokerrules.cards.shuffle import HolesLike, Stream
from pokerrules.checks import instance, is_newly_defined, one_of, ordered, wrong_type
from pokerrules.errors import PokerError, RulesError, quoted
from pokerrules.house import HouseGame, Round, RoundView, SideBet, Wager
from pokerrules.house.betting import (
    check_no_forced_bet,
    check_stakes,
    forcing_street,
    money_left,
    read_stakes,
)
from pokerrules.house.game import equal_stakes, read_game, unlimited_under_cap, up_front, write_game
from pokerrules.house.round import RoundWire, read_round, write_round
from pokerrules.house.streets import bet_size
from pokerrules.house.wire import HouseGameWire
from pokerrules.play import wire
from pokerrules.play.actions import CHECK, FOLD, Action
from pokerrules.play.events import Acted
from pokerrules.play.migrations import VERSION
from pokerrules.play.money import (
    LONGEST_KEPT_AMOUNT,
    Money,
    count_units,
    each_to_money,
    positive,
    to_money,
    to_units,
)
from pokerrules.play.state import engine_of, public_of
from pokerrules.play.wire import Document, Wire
from pokerrules.tables.events import Overview, SeatOverview, Status
from pokerrules.tables.feed import Feed
from pokerrules.tables.ledger import LedgerSeating, LedgerWire
from pokerrules.tables.meters import Meter, Meters, MeterWire, saved_meters
from pokerrules.tables.seating import (
    BaseTable,
    Count,
    DealsWire,
    Occupant,
    Total,
    read_seats,
    write_total,
)

Limits: TypeAlias = Mapping[str, tuple[Money | None, Money | None]]
W = TypeVar("W", Wager, SideBet)


_MAX_DENOMINATIONS = 32


@final
class HouseTable(BaseTable[Round]):
    """Players play against the house. Stakes stay up from round to round.

    A player must keep back enough money to play the round to its end, and is offered only the bets
    that they can pay. A refused call changes nothing. A table is for one thread at a time.

    :param seats: by default as many as the game allows.
    :param limits: a minimum and a maximum by wager, in place of the game's own. None means no
        bound, or 1 on a bet that pays a jackpot. A wager whose wins are capped needs a maximum.
    :param chips: the denominations that :meth:`add_chip` takes.
    :param seed: makes every deal repeatable, for tests and research. A small seed can be guessed.
        Without one, each round is shuffled securely when it is dealt.
    :param meters: a :class:`Meter` for each side bet that pays a jackpot, by name. A plain amount
        is a meter that is never fed.
    :param saved_events: as for :class:`Table`.
    """

    _seating: HouseSeating

    def __init__(
        self,
        game: HouseGame,
        *,
        seats: int | None = None,
        limits: Mapping[str, tuple[Money | None, Money | None]] | None = None,
        chips: Iterable[Money] = (5, 10, 25, 50, 100),
        seed: int | None = None,
        meters: Mapping[str, Meter | Money] | None = None,
        saved_events: int | None = None,
    ) -> None:
        game = game_with_limits(instance("game", game, HouseGame), limits)
        seats = read_seats(seats, 1, game.capacity)
        self._seating = HouseSeating(game, Meters(game, meters), seats, Stream(seed), saved_events)
        self._chips = _read_chips(chips)
        self._seating.publish()

    @property
    def game(self) -> HouseGame:
        """The rules in force, with the table's limits."""
        return self._seating.game

    @property
    def chips(self) -> tuple[Decimal, ...]:
        """The values of the chips that :meth:`add_chip` takes, smallest first."""
        return self._chips

    @property
    def round(self) -> Round | None:
        """The round in play; None between rounds. The table pays it out as soon as it ends."""
        return self._seating.in_play

    @property
    def bankrolls(self) -> tuple[Decimal | None, ...]:
        """Each seat's money, less what it has on the round in play.

        It is None for an empty seat, and for a player with an outside wallet.
        """
        return tuple(map(self._seating.bankroll, range(len(self._seating.occupants))))

    @property
    def stakes(self) -> tuple[Mapping[str, Decimal], ...]:
        """What each seat has put up for the deal, by wager; empty for an empty seat."""
        seating = self._seating
        return tuple(seating.by_wager(each.stakes) if each else {} for each in seating.occupants)

    @property
    def can_deal(self) -> bool:
        """Whether no round is in play, and some seat has stakes that it can play."""
        faults = (self._seating.fault(each) for _, each in self._seating.seated())
        return self._seating.in_play is None and not all(faults)

    @property
    def house_net(self) -> Decimal:
        """What the house has won in finished rounds; negative if it has lost."""
        return self._seating.money(self._seating.house)

    @property
    def meters(self) -> Mapping[str, Decimal]:
        """What each jackpot's meter shows. It changes when a round ends.

        A meter is the house's money until it is won, so feeding it leaves :attr:`house_net` alone.
        """
        return self._seating.meters.in_money()

    @property
    def owed(self) -> Mapping[str, Decimal]:
        """The money that players who left in mid-round have yet to :meth:`collect`."""
        seating = self._seating
        return {player: seating.money(units) for player, units in seating.owed.items()}

    def view(self, player: str | None, *, since: int = 0) -> RoundView | None:
        """What a player may know of the round in play, or else of the last; None before the first.

        Pass None for a spectator's view. A player who was not dealt in gets that view too.

        :param since: keep only the events whose number is higher than this.
        """
        seat, round_ = self._seating.viewer_seat(player), self._seating.latest
        return None if round_ is None else round_.view(seat, since=since)

    def sit(
        self,
        player: str,
        *,
        bankroll: Money | None = None,
        seat: int | None = None,
        payment: str | int | None = None,
    ) -> int:
        """Join, at any time, and return the seat: by default the lowest that is free.

        :param bankroll: the money that the table holds for the player. Without one, they play from
            an outside wallet, and the table offers them every bet. You then debit their stakes at
            each deal and the ``cost`` of each action, and credit what the :attr:`record` says was
            returned.
        :param payment: as for :meth:`top_up`. A repeat returns the player's seat, and is refused
            if they have left since.
        :raises RulesError: without a bankroll, if the game has a street that can force a bet.
        """
        if bankroll is None:
            check_no_forced_bet(self.game, "give the player a bankroll")
        units = 0 if bankroll is None else self._units("a bankroll", bankroll)
        if payment is not None and self._seating.has_taken(payment, player, units):
            return self._seating.seat_paid_for(payment, player)
        seat = self._seating.sit(player, seat, units, payment)
        self._seating.publish()
        return seat

    def top_up(self, player: str, amount: Money, *, payment: str | int) -> None:
        """Add to a bankroll, between the player's rounds.

        :param payment: your wallet's id for this payment. A repeat of a recent one changes nothing.
        :raises RulesError: if that id was used for another player or amount.
        """
        units = self._units("a top-up", amount)
        if self._seating.has_taken(payment, player, units):
            return
        occupant = self._seating.between_deals(player, "top up")
        if occupant.outside_wallet:
            raise RulesError(f"{quoted(player)} has an outside wallet, and no bankroll to top up")
        self._units("a bankroll", self._seating.money(occupant.chips + units))
        self._seating.top_up(occupant, units, payment)

    def stake(self, player: str, stakes: Mapping[str, Money]) -> None:
        """Put up these stakes, such as ``{"ante": 10}``, in place of the player's last.

        :raises RulesError: if they break a limit, or leave too little to stay in the round.
        """
        occupant = self._seating.between_deals(player, "change stakes", "betting-closed")
        units = read_stakes(self.game, stakes)
        self._seating.check_funds(occupant, units)
        self._seating.restake(occupant, units, can_play=True)

    def add_chip(self, player: str, wager: str, chip: Money) -> Decimal:
        """Add a chip to a wager and to those that must equal it, and return its new stake.

        A chip that would pass the wager's maximum brings it to that maximum. One more clears it.

        :raises RulesError: if there is no such chip, if it goes on a side bet before the first
            wager has a stake, or if it leaves too little to stay in the round.
        """
        occupant = self._seating.between_deals(player, "change stakes", "betting-closed")
        if (value := positive("a chip", chip)) not in self._chips:
            chips = ", ".join(f"{each:f}" for each in self._chips)
            raise RulesError(f"there is no chip of {value:f}; the table has {chips}")
        game, units = self.game, self._units("a chip", value)
        stakes = _with_chip(game, occupant.stakes, wager, units)
        if wager in stakes:
            self._seating.check_funds(occupant, {game.wagers[0].name: 0} | stakes)
        self._seating.restake(occupant, stakes)
        return self._seating.money(stakes.get(wager, 0))

    def clear(self, player: str, wager: str | None = None) -> None:
        """Take down one wager and those that must equal it, or all of a player's stakes."""
        occupant = self._seating.between_deals(player, "change stakes", "betting-closed")
        stakes = {} if wager is None else _restake(self.game, occupant.stakes, wager, 0)
        self._seating.restake(occupant, stakes)

    def leave(self, player: str) -> Decimal:
        """Give up the seat, and return the money to hand to the player now.

        In mid-round the player gets what they have not staked, or nothing if the game can force a
        bet. The seat is held until the round ends, and acts as in :meth:`time_out`. The rest is
        then :attr:`owed`. If the round ends within this call, the call returns everything. With an
        outside wallet both are 0, since the :attr:`record` says what to credit.
        """
        return self._seating.money(self._seating.leave(player))

    def collect(self, player: str) -> Decimal:
        """Pay out what a player is :attr:`owed`, and return the amount, which may be 0."""
        return self._seating.money(self._seating.collect(player))

    def deal(
        self,
        *,
        hole: HolesLike | None = None,
        dealer: CardsLike | None = None,
        board: CardsLike | None = None,
        extra: CardsLike | None = None,
        order: CardsLike | None = None,
        live: bool = False,
        turn: int | None = None,
    ) -> Round:
        """Start a round. The options choose the cards, as in :meth:`.HouseGame.deal`.

        A seat is dealt out if its stakes are incomplete, or more than its bankroll now covers.

        :param turn: as for :meth:`act`. It stops a late or repeated request from dealing again.
        :raises RulesError: unless :attr:`can_deal`, with each seat's reason.
        """
        self._seating.check_ready(turn)
        faults = []
        stakes: list[Mapping[str, Money] | None] = [None] * len(self._seating.occupants)
        for seat, occupant in self._seating.seated():
            if fault := self._seating.fault(occupant):
                faults.append(f"{quoted(occupant.player)}: {fault}")
            else:
                stakes[seat] = self._seating.by_wager(occupant.stakes)
        if not any(stakes):
            raise RulesError(
                f"nobody can be dealt in ({'; '.join(faults) or 'no players'})", code="cannot-deal"
            )
        stream = self._seating.copy_of_stream()
        round_ = self.game.deal(
            *stakes,
            bankrolls=self.bankrolls,
            seed=stream.next_seed() if order is None and not live else None,
            hole=hole,
            dealer=dealer,
            board=board,
            extra=extra,
            meters=self.meters,
            order=order,
            live=live,
        )
        self._seating.adopt(round_, stream)
        self._seating.follow()
        return round_

    def to_json(self) -> str:
        """A snapshot for :meth:`from_json`. Keep it from players: it holds every card and seed."""
        round_ = self._seating.latest
        data = HouseTableWire(
            version=VERSION,
            game=write_game(self.game),
            chips=tuple(f"{chip:f}" for chip in self._chips),
            seats=tuple(each and HouseSeatWire.of(each) for each in self._seating.occupants),
            ledger=self._seating.ledger_wire(),
            deals=self._seating.deals_wire(),
            round=None if round_ is None else write_round(engine_of(round_)),
            money_paid_in=self._paid_in_text(),
            meters=self._seating.meters.to_wire(),
            saved_events=self._seating.feed.saved_events,
        )
        return wire.encode(data, has_decimals=bool(data.deals.events))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The table that :meth:`to_json` saved, with its :attr:`round` in play.

        :raises FormatError: if the text is malformed, too new or impossible.
        """
        with wire.restoring("house table"):
            return cls._from_wire(wire.decode(text, HouseTableWire))

    @classmethod
    def _from_wire(cls, data: HouseTableWire) -> Self:
        game = read_game(data.game)
        table = super().__new__(cls)  # the constructor would start a feed, only to be replaced
        seats = read_seats(len(data.seats), 1, game.capacity)
        meters = Meters(game, saved_meters(data.meters))
        table._seating = seating = HouseSeating(game, meters, seats, Stream(), data.saved_events)
        table._chips = _stored_chips(data.chips)
        seating.occupants = [each and each.build() for each in data.seats]
        round_ = None
        if data.round is not None:
            round_ = Round(read_round(data.round))
        if round_ is not None and round_.game is not game and round_.game != game:
            raise RulesError("its round is not of the table's game")
        meters.restore(data.meters)
        public = None if round_ is None else public_of(round_)
        began: list[int | None] = [None] * seats
        if public is not None:
            meters.check_against(public)
            pairs = zip(public.spare, public.stakes, strict=True)
            began = [None if left is None else left + sum(put.values()) for left, put in pairs]
        seating.restore_deals(data.deals, round_, began)
        seating.restore_ledger(data.ledger)
        if data.money_paid_in != table._paid_in_text():
            raise RulesError(
                f"its players paid in {quoted(data.money_paid_in)}, "
                f"and its ledger and its unit make that {table._paid_in_text()}"
            )
        for seat, each in seating.seated():
            if not seating.is_playing(seat):
                for name in each.stakes:
                    one_of("a staked wager", name, *up_front(game))
            elif public and each.stakes != public.stakes[seat]:
                raise RulesError(f"its round and its seat {seat} differ in stakes")
        seating.restore_feed(data.deals)
        return table

    def _units(self, what: str, amount: Money) -> int:
        return to_units(what, positive(what, amount), self.game.unit)

    def _paid_in_text(self) -> str:
        return f"{self._seating.money(self._seating.paid_in):f}"


class HouseSeating(LedgerSeating[Round]):
    """An occupant's chips and stakes are counted in the game's unit."""

    noun = "round"

    def __init__(
        self, game: HouseGame, meters: Meters, seats: int, stream: Stream, saved_events: int | None
    ) -> None:
        super().__init__(seats, stream, saved_events)
        self.game = game
        self.meters = meters

    def money(self, units: int) -> Decimal:
        return to_money(units, self.game.unit)

    def still(self) -> Self:
        twin = super().still()
        twin.meters = self.meters.copy()
        return twin

    def pay_out(self, state: Round) -> None:
        # `to_units` would refuse a loss, and the very largest wins.
        self.add_payoffs([count_units(net, self.game.unit)[0] for net in state.payoffs])
        if not self.is_void:
            self.meters.settle(public_of(state))

    def may_take(self, state: Round, seat: int) -> int:
        """All that a leaving player has not staked, unless some street can force them to bet."""
        # A snapshot that let a leaver take more than this must still open.
        if forcing_street(state.game) and is_newly_defined():
            return 0
        return public_of(state).bankroll_left(seat) or 0

    def by_wager(self, stakes: Mapping[str, int]) -> dict[str, Decimal]:
        return each_to_money(stakes, self.game.unit)

    def bankroll(self, seat: int) -> Decimal | None:
        """A seat's money, less what it has on the round in play or has taken away."""
        each, round_ = self.occupants[seat], self.in_play
        if each is None or each.outside_wallet:
            return None
        left = None if round_ is None else public_of(round_).bankroll_left(seat)
        return self.money(each.chips if left is None else left - (each.taken or 0))

    def check_funds(self, occupant: Occupant, stakes: Mapping[str, int]) -> None:
        if not occupant.outside_wallet:
            money_left(self.game, stakes, occupant.chips)

    def restake(self, occupant: Occupant, stakes: dict[str, int], can_play: bool = False) -> None:
        """:param can_play: whether the caller has already found no :meth:`fault` in them."""
        occupant.stakes = stakes
        if self.feed.is_on:
            seat = self.find(occupant.player)[0]
            self.feed.note_seat(seat, self._seat(seat, can_play))

    def fault(self, occupant: Occupant) -> str:
        """Why a player cannot be dealt in; empty if they can."""
        try:
            self.check_funds(occupant, check_stakes(self.game, occupant.stakes))
        except PokerError as error:
            return str(error)
        return ""

    def passive_action(self, state: Round) -> Action:
        """A check if that is allowed, or else a fold, or else the smallest bet."""
        legal = state.legal_actions()
        for action in (CHECK, FOLD):
            if action in legal:
                return action
        return min(legal, key=bet_size)

    def build_overview(self) -> Overview:
        seats = [each and self._seat(seat) for seat, each in enumerate(self.occupants)]
        dealer = () if self.latest is None else public_of(self.latest).dealer
        plain = self.plain_overview(self.game.name, seats)
        return structs.replace(plain, dealer=dealer, meters=self.meters.in_money())

    def report_move_to(self, feed: Feed) -> None:
        assert self.latest is not None
        public = public_of(self.latest)
        for event in feed.pass_on(public.log):
            if type(event) is Acted:
                feed.change_seat(event.seat, self._seat(event.seat))
        feed.pass_turn(self.turn, public, (), (), public.dealer)

    def _seat(self, seat: int, can_play: bool = False) -> SeatOverview:
        each = self.at(seat)
        status: Status
        if self.latest is not None and self.is_playing(seat):
            public = public_of(self.latest)
            status = "playing" if each.taken is None else "leaving"
            stakes, has_cards = public.stakes_of(seat), not public.positions[seat].folded
        else:
            status = (
                "playing" if can_play or (each.stakes and not self.fault(each)) else "sitting out"
            )
            stakes, has_cards = each.stakes, False
        bankroll, bet = self.bankroll(seat), self.money(sum(stakes.values()))
        return SeatOverview(each.player, bankroll, bet, status, has_cards, self.by_wager(stakes))


def _read_chips(chips: Iterable[Money]) -> tuple[Decimal, ...]:
    values = {positive("a chip", chip) for chip in ordered("chips", chips, _MAX_DENOMINATIONS)}
    return tuple(sorted(values))


@lru_cache(maxsize=16)
def _stored_chips(chips: tuple[str, ...]) -> tuple[Decimal, ...]:
    return _read_chips(chips)


def game_with_limits(game: HouseGame, limits: Limits | None) -> HouseGame:
    """The rules in force at a table that has these limits."""
    game = game if limits is None else _with_limits(game, limits)
    if is_newly_defined():
        _check_limits_under_cap(game)
    return game


def _with_limits(game: HouseGame, limits: Limits) -> HouseGame:
    if not isinstance(limits, Mapping):
        raise wrong_type("limits", "a mapping such as {'ante': (5, 100)}", limits)
    for name in limits:
        one_of("a limited wager", name, *up_front(game))

    def limited(bet: W) -> W:
        if bet.name not in limits:
            return bet
        pair = ordered(f"{bet.name}'s limits", limits[bet.name], 2)
        if len(pair) != 2:
            raise RulesError(f"{bet.name}'s limits must be a minimum and a maximum")
        unstated = "usual" if isinstance(bet, SideBet) else None
        minimum, limit = (unstated if each is None else each for each in pair)
        return bet.replace(minimum=minimum, limit=limit)

    return game.replace(
        wagers=[limited(wager) for wager in game.wagers],
        side_bets=[limited(bet) for bet in game.side_bets],
    )


def _check_limits_under_cap(game: HouseGame) -> None:
    if names := unlimited_under_cap(game):
        raise RulesError(
            f"max_payout is {game.max_payout:f} and there is no limit on {' or '.join(names)}, so "
            "a large stake could win far less than its odds; give each a maximum, as in "
            f"limits={{{names[0]!r}: (5, 100)}}, or set the game's max_payout to None"
        )


def _equal_wagers(game: HouseGame, wager: str) -> list[Wager | SideBet]:
    """A wager and all whose stakes must equal it, such as the Ante and the Blind."""
    bet = up_front(game)[one_of("the wager", instance("the wager", wager, str), *up_front(game))]
    return [bet] if isinstance(bet, SideBet) else [*equal_stakes(game)[bet.name]]


def _with_chip(game: HouseGame, stakes: Mapping[str, int], wager: str, chip: int) -> dict[str, int]:
    """The stakes once a chip is added. It stops at the wager's limit, or clears a full wager."""
    group, first = _equal_wagers(game, wager), game.wagers[0].name
    limits = [to_units("a limit", bet.limit, game.unit) for bet in group if bet.limit]
    staked = stakes.get(wager, 0)
    if limits and staked >= min(limits):
        return _restake(game, stakes, wager, 0)
    if isinstance(group[0], SideBet) and first not in stakes:
        raise RulesError(f"{wager} is a side bet, so put a chip on {first} first")
    return _restake(game, stakes, wager, min([staked + chip, *limits]))


def _restake(game: HouseGame, stakes: Mapping[str, int], wager: str, units: int) -> dict[str, int]:
    """The stakes with a wager and its equals set to ``units``."""
    changed = {**stakes, **{bet.name: units for bet in _equal_wagers(game, wager)}}
    return {name: changed[name] for name in up_front(game) if changed.get(name)}


@final
class HouseSeatWire(Wire, frozen=True):
    """``chips`` and ``taken`` are as at a cash table, but are counted in the game's unit."""

    player: str
    chips: Total
    taken: Total | None
    stakes: dict[str, Total]
    outside_wallet: bool = False

    @classmethod
    def of(cls, each: Occupant) -> Self:
        taken = None if each.taken is None else write_total(each.taken)
        stakes = {name: write_total(units) for name, units in each.stakes.items()}
        return cls(each.player, write_total(each.chips), taken, stakes, each.outside_wallet)

    def build(self) -> Occupant:
        taken = None if self.taken is None else int(self.taken)
        stakes = {name: int(units) for name, units in self.stakes.items()}
        if self.outside_wallet and int(self.chips):
            raise RulesError(f"{quoted(self.player)} has both an outside wallet and a bankroll")
        return Occupant(
            self.player, int(self.chips), taken, stakes=stakes, outside_wallet=self.outside_wallet
        )


class HouseTableWire(Document, frozen=True, tag="house-table"):
    """``money_paid_in`` repeats the ledger's ``paid_in`` as money, to detect a damaged unit."""

    game: HouseGameWire
    chips: tuple[Annotated[str, Meta(max_length=LONGEST_KEPT_AMOUNT)], ...]
    seats: tuple[HouseSeatWire | None, ...]
    ledger: LedgerWire
    deals: DealsWire
    round: RoundWire | None
    money_paid_in: str
    meters: dict[str, MeterWire]
    saved_events: Count | None
