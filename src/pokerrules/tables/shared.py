"""A table at which every player holds the same hand, as in a live studio."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, ClassVar, Self, final

from msgspec import structs

from pokerrules.cards.cards import Card, CardsLike
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import instance, whole
from pokerrules.errors import Code, IllegalAction, LimitError, RulesError, quoted
from pokerrules.house import HouseGame, Payout, Round, RoundView
from pokerrules.house.betting import read_stakes
from pokerrules.house.engine import RoundEngine
from pokerrules.house.events import DealerDealt, Settled
from pokerrules.house.game import read_game, write_game
from pokerrules.house.round import begin_round, resume_round
from pokerrules.house.shared_round import (
    MAX_KEPT,
    NO_CHOICES,
    SharedRound,
    Stakes,
    by_wager,
    check_can_be_shared,
    in_a_row,
    unstaked_round,
)
from pokerrules.house.streets import bet_size
from pokerrules.house.wire import HouseGameWire
from pokerrules.play import wire
from pokerrules.play.actions import Action, LegalActions
from pokerrules.play.card_sources import Wanted, known_cards
from pokerrules.play.events import Acted, BoardDealt, Event, HoleDealt
from pokerrules.play.migrations import VERSION
from pokerrules.play.money import LONGEST_KEPT_AMOUNT, Money, to_money, total
from pokerrules.play.wire import Document, Wire
from pokerrules.tables.house import game_with_limits
from pokerrules.tables.meters import Meter, Meters, MeterWire, saved_meters
from pokerrules.tables.records import DealRecord, record_of
from pokerrules.tables.seating import (
    TURNS_PER_DEAL,
    Count,
    SignedTotal,
    StreamWire,
    check_turn,
    read_name,
    read_stream,
    write_total,
)

MAX_PLAYERS = 100_000


@final
class SharedTable:
    """One hand of a house game for up to 100,000 players, who each stake and choose for themselves.

    The table holds no money. Debit each player's :attr:`stakes` at the deal and the ``cost`` of
    each action, and credit what their :meth:`settlement` returns. A refused call changes nothing.
    A table is for one thread at a time.

    :param limits: as at a :class:`HouseTable`, and so are ``seed`` and ``meters``. Players who win
        a jackpot together divide it.
    :raises RulesError: if the game has a draw, or a street that can force a bet.
    """

    def __init__(
        self,
        game: HouseGame,
        *,
        limits: Mapping[str, tuple[Money | None, Money | None]] | None = None,
        seed: int | None = None,
        meters: Mapping[str, Meter | Money] | None = None,
    ) -> None:
        check_can_be_shared(instance("game", game, HouseGame))
        self._game = game_with_limits(game, limits)
        self._meters = Meters(self._game, meters)
        self._stream = Stream(seed)
        self._stakes: dict[str, Stakes] = {}
        self._stakes_read: dict[object, Stakes] = {}  # most players stake a few round amounts
        self._latest: SharedRound | None = None  # kept once it is over, until the next deal
        self._deals = self._house = 0
        # A snapshot holds the table as the latest round found it, and plays that round again.
        self._before = BeforeWire(0, 0, self._meters.to_wire())

    @property
    def game(self) -> HouseGame:
        """The rules in force, with the table's limits."""
        return self._game

    @property
    def deals(self) -> int:
        """How many rounds have been dealt here, counting void ones and one in play."""
        return self._deals

    @property
    def turn(self) -> int:
        """A number that grows with every deal, closed street and void, but not with a choice.

        Send it to a client, and pass it back to :meth:`act`, so that no request plays twice.
        """
        if (round_ := self._latest) is None:
            return 0
        return self._deals * TURNS_PER_DEAL + round_.closed + bool(round_.public.void_reason)

    @property
    def in_play(self) -> bool:
        """Whether a round has been dealt, and is yet to be paid or called off."""
        return self._latest is not None and not self._latest.is_over

    @property
    def can_deal(self) -> bool:
        """Whether no round is in play, and somebody has staked."""
        return not self.in_play and bool(self._stakes)

    @property
    def wants(self) -> Wanted | None:
        """Where the next card goes while a live deal waits for one. The shared hand is seat 0."""
        return None if self._latest is None else self._latest.public.wants

    @property
    def players(self) -> tuple[str, ...]:
        """Who is in the round in play, or else in the last, in the order in which they staked."""
        return () if self._latest is None else tuple(self._latest.stakes)

    @property
    def stakes(self) -> Mapping[str, Mapping[str, Decimal]]:
        """What each player has put up for the next deal, or for the round in play, by wager.

        A paid round takes these down, so that nobody who has gone away is staked again.
        """
        return _StakesInMoney(self._game, self._stakes)

    @property
    def house_net(self) -> Decimal:
        """What the house has won in finished rounds; negative if it has lost."""
        return to_money(self._house, self._game.unit)

    @property
    def meters(self) -> Mapping[str, Decimal]:
        """What each jackpot's meter shows. It changes when a round ends."""
        return self._meters.in_money()

    @property
    def events(self) -> tuple[Event, ...]:
        """The latest round's cards and any void. They name no player, and are safe to broadcast.

        Their numbers run on from round to round, and through a restore.
        """
        events = () if self._latest is None else self._latest.events()
        return tuple(
            structs.replace(each, number=self._before.events + each.number) for each in events
        )

    @property
    def record(self) -> DealRecord | None:
        """The account of the round that has just ended; None while one is in play, or before any.

        Store it before the next deal. It has a seat for each of the :attr:`players`, whose payouts
        hold their stakes. Its events are the cards, and the choices of each street in seat order.
        """
        if (round_ := self._latest) is None or not round_.is_over:
            return None
        first = self.record_for(next(iter(round_.stakes)))
        seats = []
        for seat, player in enumerate(round_.stakes):
            lines = round_.settlement(player)
            staked, net = total(each.stake for each in lines), total(each.net for each in lines)
            amounts = {"staked": staked, "returned": total([staked, net]), "net": net}
            seats.append(
                structs.replace(first.seats[0], seat=seat, player=player, payouts=lines, **amounts)
            )
        events = [structs.replace(each, number=n) for n, each in enumerate(_all_events(round_), 1)]
        return structs.replace(first, seats=tuple(seats), events=tuple(events))

    def record_for(self, player: str) -> DealRecord:
        """One player's account of the round that has just ended, as if they had played it alone.

        :raises RulesError: before the end, or if they were not in it.
        """
        self.settlement(player)  # which refuses a stranger, and a round in play
        return record_of(self._dealt(player).own_round(player), [player], self._deals)

    def events_since(self, number: int) -> tuple[Event, ...]:
        """Those of :attr:`events` whose number is higher than this."""
        number = whole("number", number)
        return tuple(event for event in self.events if event.number > number)

    def view(self, player: str | None, *, since: int = 0) -> RoundView | None:
        """What a player may know of the round in play, or else of the last; None before the first.

        They are in seat 0, and see no other player. Pass None for a spectator's view, which has the
        shared cards and no stakes. A player who is not in the round gets that view too.

        :param since: keep only the view's events whose number is higher than this.
        """
        if player is not None:
            instance("a player", player, str)
        return None if self._latest is None else self._latest.view(player, since)

    def legal_actions(self, player: str) -> LegalActions:
        """What a player may choose now, with each ``cost``. It is empty once they have chosen."""
        round_, player = self._latest, instance("a player", player, str)
        if round_ is None or player not in round_.stakes:
            return LegalActions(NO_CHOICES)
        return LegalActions(round_.choices(player))

    def settlement(self, player: str) -> Mapping[str, Payout]:
        """What :meth:`.Round.settlement` would give this player. It lasts until the next deal.

        :raises RulesError: before the end, or if they were not in the round.
        """
        return {payout.wager: payout for payout in self._dealt(player).settlement(player)}

    def stake(self, player: str, stakes: Mapping[str, Money], *, turn: int | None = None) -> None:
        """Put up these stakes for the next deal, such as ``{"ante": 10}``, in place of any others.

        :param turn: as for :meth:`act`. It stops a late request from staking a later round.
        :raises RulesError: if they break a limit, or a round is in play.
        """
        self._check_betting_is_open(turn)
        player, units = read_name(player), self._read_stakes(stakes)
        if len(self._stakes) == MAX_PLAYERS and player not in self._stakes:
            reason = f"a shared table takes at most {MAX_PLAYERS:,} players"
            raise LimitError(reason, code="table-full")
        self._stakes[player] = units

    def clear(self, player: str, *, turn: int | None = None) -> None:
        """Take down a player's stakes before the deal, if they have any."""
        self._check_betting_is_open(turn)
        self._stakes.pop(instance("a player", player, str), None)

    def deal(
        self,
        *,
        hole: CardsLike | None = None,
        dealer: CardsLike | None = None,
        board: CardsLike | None = None,
        extra: CardsLike | None = None,
        order: CardsLike | None = None,
        live: bool = False,
        turn: int | None = None,
    ) -> tuple[Event, ...]:
        """Close the betting, start a round, and return its first events.

        The options choose the cards, as in :meth:`.HouseGame.deal`. ``hole`` is the shared hand.

        :param turn: as for :meth:`act`. It stops a late or repeated request from dealing again.
        :raises RulesError: unless :attr:`can_deal`.
        """
        self._check_turn(turn)
        if self.in_play:
            raise RulesError("a round is still in play", code="still-in-play")
        if not self._stakes:
            raise RulesError("nobody has staked", code="cannot-deal")
        stream = copy.copy(self._stream)  # so that a refused deal uses up no random numbers
        seed = stream.next_seed() if order is None and not live else None
        holes = None if hole is None else [hole]
        pins = {"hole": holes, "dealer": dealer, "board": board, "extra": extra}
        engine = begin_round(unstaked_round(self._game), seed, pins, order, live)
        told = self._before.events + len(self.events)
        self._before = BeforeWire(told, write_total(self._house), self._meters.to_wire())
        self._stream, self._deals = stream, self._deals + 1
        self._adopt(engine)
        return self.events

    def act(self, player: str, action: Action | str, *, turn: int) -> None:
        """Take a player's choice on the open street. No other player learns of it.

        :param turn: the table's :attr:`turn` when the player chose. If the street has closed since,
            the request is refused.
        :raises IllegalAction: if they have chosen already, or the action is not allowed.
        """
        self._round_at(turn).act(instance("a player", player, str), action)

    def time_out(self, *, turn: int) -> tuple[Event, ...]:
        """Close the open street, deal on, and return the new events. The last one pays the round.

        Whoever has not chosen checks if that is allowed, and otherwise folds. Each street that
        offers a choice stays open until this call, even if no player is left to choose.

        :param turn: as for :meth:`act`. It stops a late timer from closing the next street.
        """
        round_, known = self._round_at(turn), len(self.events)
        round_.close_street()
        self._pay_if_over(round_)
        return self.events[known:]

    def supply(self, card: Card | str | int, *, turn: int | None = None) -> tuple[Event, ...]:
        """Give a live deal its next card, as :meth:`HouseTable.supply` does."""
        round_, known = self._under_way(turn, "no-card-wanted"), len(self.events)
        Round(round_.engine).supply(card)
        self._pay_if_over(round_)
        return self.events[known:]

    def take_back(self, card: Card | str | int | None = None, *, turn: int | None = None) -> Card:
        """Undo the last :meth:`supply` and return its card, as :meth:`.State.take_back` does."""
        return Round(self._under_way(turn, "nothing-to-take-back").engine).take_back(card)

    def void(self, *, turn: int, reason: str) -> tuple[Event, ...]:
        """Call off the round in play, as :meth:`HouseTable.void` does, and return the new events.

        Each :meth:`settlement` then returns every stake and bet. The :attr:`stakes` stay up, so the
        table can deal again at once.
        """
        check_turn(turn, self.turn)
        round_, known = self._under_way(None, "nothing-to-void"), len(self.events)
        round_.engine.void(reason)
        return self.events[known:]

    def to_json(self) -> str:
        """A snapshot for :meth:`from_json`. Keep it from players: it holds every card and seed."""
        data = SharedTableWire(
            version=VERSION,
            game=write_game(self._game),
            deals=self._deals,
            stream=StreamWire.of(self._stream),
            before=self._before,
            round=None if self._latest is None else SharedRoundWire.of(self._latest),
            stakes={} if self.in_play else _write_stakes(self._game, self._stakes),
            house_net=f"{self.house_net:f}",
        )
        return wire.encode(data)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The table that :meth:`to_json` saved, with any round in play.

        :raises FormatError: if the text is malformed, too new or impossible.
        """
        with wire.restoring("shared table"):
            data = wire.decode(text, SharedTableWire)
            table = cls(read_game(data.game), meters=saved_meters(data.before.meters))
            table._restore(data)
        return table

    def _restore(self, data: SharedTableWire) -> None:
        if (data.round is None) != (data.deals == 0):
            raise RulesError("its round does not match its count of deals")
        self._meters.restore(data.before.meters)
        self._before, self._house = data.before, int(data.before.house)
        self._stream, self._deals = read_stream(data.stream), whole("deals", data.deals)
        if data.round is not None:
            self._replay(data.round)
        if not self.in_play:
            self._stakes = {}
        for player, stakes in data.stakes.items():
            self.stake(player, stakes)
        if f"{self.house_net:f}" != data.house_net:
            raise RulesError("what the house has won does not follow from its round")

    def _replay(self, data: SharedRoundWire) -> None:
        for player, stakes in data.stakes.items():
            self.stake(player, stakes)
        if not data.stakes or data.actions.keys() - data.stakes.keys():
            raise RulesError("its round's players and their stakes do not match")
        piles = [data.hole, data.extra, data.dealer, data.board]
        round_ = self._adopt(resume_round(unstaked_round(self._game), piles, data.stock, data.live))
        to_come = {player: iter(actions) for player, actions in data.actions.items()}
        while (street := round_.open_street) is not None:
            for player, actions in to_come.items():
                if round_.lines[player].position.street == street and (move := next(actions, None)):
                    round_.act(player, move)
            if round_.closed == data.closed:
                break
            self.time_out(turn=self.turn)
        if round_.closed != data.closed or any(next(each, None) for each in to_come.values()):
            raise RulesError("its round has choices on a street that was never open")
        if data.void_reason is not None:
            self.void(turn=self.turn, reason=data.void_reason)

    def _adopt(self, engine: RoundEngine) -> SharedRound:
        self._latest = SharedRound(engine, self._stakes.copy(), dict(self._meters.amounts))
        self._stakes_read.clear()
        self._pay_if_over(self._latest)  # a game may offer no choice at all
        return self._latest

    def _pay_if_over(self, round_: SharedRound) -> None:
        if round_.is_over:
            net, whole_round = round_.pay()
            self._house -= net
            self._meters.settle(whole_round)
            self._stakes = {}

    def _read_stakes(self, stakes: Mapping[str, Money]) -> Stakes:
        # Only these types are looked up, since the refused 10.0 and True equal 10 and 1.
        if type(stakes) is not dict or not {int, str}.issuperset(map(type, stakes.values())):
            return in_a_row(self._game, read_stakes(self._game, stakes))
        key = (*stakes, *stakes.values())
        if (units := self._stakes_read.get(key)) is None:
            units = in_a_row(self._game, read_stakes(self._game, stakes))
            is_short = all(len(str(each)) <= LONGEST_KEPT_AMOUNT for each in stakes.values())
            if is_short and len(self._stakes_read) < MAX_KEPT:
                self._stakes_read[key] = units
        return units

    def _check_turn(self, turn: int | None) -> None:
        if turn is not None:
            check_turn(turn, self.turn)

    def _check_betting_is_open(self, turn: int | None) -> None:
        if self.in_play:
            raise RulesError("stakes cannot change while a round is in play", code="betting-closed")
        self._check_turn(turn)

    def _round_at(self, turn: int) -> SharedRound:
        check_turn(turn, self.turn)
        if self._latest is None:
            raise IllegalAction("no round is in play", code="nobody-to-act")
        return self._latest

    def _under_way(self, turn: int | None, code: Code) -> SharedRound:
        self._check_turn(turn)
        if self._latest is None or self._latest.is_over:
            raise RulesError("no round is in play", code=code)
        return self._latest

    def _dealt(self, player: str) -> SharedRound:
        instance("a player", player, str)
        if self._latest is None:
            raise RulesError(f"{quoted(player)} has not been dealt in", code="not-seated")
        return self._latest

    def __copy__(self) -> Self:
        return copy.deepcopy(self)  # two tables cannot share one round

    def __repr__(self) -> str:
        stage = "a round in play" if self.in_play else "no round in play"
        return f"<SharedTable: {len(self._stakes):,} staked, {stage}>"


class _StakesInMoney(Mapping[str, Mapping[str, Decimal]]):
    """Converts one player's stakes at a time, so that looking one up costs the same in a crowd."""

    def __init__(self, game: HouseGame, stakes: Mapping[str, Stakes]) -> None:
        self._game, self._stakes = game, stakes

    def __getitem__(self, player: str) -> Mapping[str, Decimal]:
        return _in_money(self._game, self._stakes[player])

    def __iter__(self) -> Iterator[str]:
        return iter(tuple(self._stakes))  # a cashier clears some stakes while reading them all

    def __len__(self) -> int:
        return len(self._stakes)

    def __repr__(self) -> str:
        return repr(dict(self))


def _all_events(round_: SharedRound) -> Iterator[Any]:
    """The round's cards, hidden ones included, with each street's choices in their place."""
    game = round_.game
    cards = [each for each in Round(round_.engine).secret_events if type(each) is not Settled]
    for number, street in enumerate(game.streets):
        while cards and (
            type(cards[0]) in (HoleDealt, DealerDealt)
            or (type(cards[0]) is BoardDealt and cards[0].street == street.name)
        ):
            yield cards.pop(0)
        for seat, (player, line) in enumerate(round_.lines.items()):
            if choice := dict(line.choices).get(number):
                ante = round_.stakes[player][0]
                yield Acted(0, seat, choice, to_money(bet_size(choice) * ante, game.unit), False)
    yield from cards


def _in_money(game: HouseGame, stakes: Stakes) -> dict[str, Decimal]:
    return {name: to_money(units, game.unit) for name, units in by_wager(game, stakes).items()}


def _write_stakes(game: HouseGame, stakes: Mapping[str, Stakes]) -> dict[str, dict[str, str]]:
    texts = {
        each: {name: f"{amount:f}" for name, amount in _in_money(game, each).items()}
        for each in set(stakes.values())
    }
    return {player: texts[each] for player, each in stakes.items()}


class BeforeWire(Wire, frozen=True):
    """A shared table before its latest round. ``house`` is counted in the game's unit."""

    events: Count
    house: SignedTotal
    meters: dict[str, MeterWire]


class SharedRoundWire(Wire, frozen=True):
    """A round's cards, each player's part, and how many of its streets have been closed."""

    hole: tuple[Card, ...]
    dealer: tuple[Card, ...]
    board: tuple[Card, ...]
    extra: tuple[Card, ...]
    stock: tuple[Card, ...]
    live: bool
    stakes: dict[str, dict[str, str]]
    actions: dict[str, tuple[Action, ...]]
    closed: Count
    void_reason: str | None

    @classmethod
    def of(cls, round_: SharedRound) -> Self:
        secrets = round_.engine.secrets
        hole, extra, dealer, board = map(known_cards, secrets.source.piles)
        actions = {
            line: tuple(choice for _, choice in line.choices) for line in set(round_.lines.values())
        }
        return cls(
            hole=hole,
            dealer=dealer,
            board=board,
            extra=extra,
            stock=secrets.stock or (),
            live=secrets.stock == (),
            stakes=_write_stakes(round_.game, round_.stakes),
            actions={player: actions[line] for player, line in round_.lines.items()},
            closed=round_.closed,
            void_reason=round_.public.void_reason,
        )


class SharedTableWire(Document, frozen=True, tag="shared-table"):
    """``stakes`` are for the next deal. ``house_net`` counts the latest round, to detect damage."""

    max_values: ClassVar[int] = 100 * MAX_PLAYERS

    game: HouseGameWire
    deals: Count
    stream: StreamWire | None
    before: BeforeWire
    round: SharedRoundWire | None
    stakes: dict[str, dict[str, str]]
    house_net: str
