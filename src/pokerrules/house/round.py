"""A house round and its views, as users see them.

They wrap the engine of ``engine.py``. What they have in common with a poker hand, such as ``act``,
is inherited from ``play/state.py``.

A round is saved as its start and its actions, and a view is sampled by dealing its unseen cards
afresh. Either way, the engine then plays the round again.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from operator import gt
from typing import Any, Self, TypeAlias, cast

from pokerrules.cards.cards import Card, CardsLike
from pokerrules.cards.hands import Members, grade_hand
from pokerrules.cards.shuffle import Cards, Stream, distinct_cards
from pokerrules.errors import LimitError, RulesError
from pokerrules.house.betting import after, opening
from pokerrules.house.engine import (
    PublicRound,
    RoundEngine,
    holes_held,
    pile_sizes,
    shuffle,
    take_stakes,
)
from pokerrules.house.events import (
    DealerDealt,
    DealerShown,
    DrawsShown,
    ExtraDealt,
    Payout,
    Settled,
    Staked,
)
from pokerrules.house.game import HouseGame, board_at, dealer_size, needs_at, read_game, write_game
from pokerrules.house.wire import HouseGameWire
from pokerrules.play import wire
from pokerrules.play.actions import Action, Discard, LegalActions
from pokerrules.play.card_sources import Wanted, known_cards, read_stock
from pokerrules.play.engine import Known
from pokerrules.play.events import Acted, BoardDealt, Discarded, HoleDealt, Shown, Voided
from pokerrules.play.migrations import VERSION
from pokerrules.play.money import Money, each_to_money
from pokerrules.play.notebook import Cell, Holding, draw_deal, signed, title_of
from pokerrules.play.state import Seen, State, View, public_of
from pokerrules.play.wire import Document

_MAX_TRIES = 200_000
RoundEvent: TypeAlias = (
    Staked
    | HoleDealt
    | DealerDealt
    | BoardDealt
    | Acted
    | DealerShown
    | Shown
    | Settled
    | Discarded
    | DrawsShown
    | ExtraDealt
    | Voided
)


def deal_round(
    game: HouseGame,
    stakes: Sequence[Mapping[str, Money] | None],
    bankrolls: Sequence[Money | None] | None,
    meters: Mapping[str, Money] | None,
    seed: int | None,
    pins: Mapping[str, Any],
    order: CardsLike | None,
    live: bool,
) -> Round:
    """The work of :meth:`HouseGame.deal`: takes the stakes, and then deals.

    ``pins`` holds its ``hole``, ``dealer``, ``board`` and ``extra`` arguments.
    """
    return Round(begin_round(take_stakes(game, stakes, bankrolls, meters), seed, pins, order, live))


def begin_round(
    public: PublicRound,
    seed: int | None,
    pins: Mapping[str, Any],
    order: CardsLike | None,
    live: bool,
) -> RoundEngine:
    """Deals a round whose stakes are down, from whichever source of cards was asked for."""
    if order is None and live is False:
        return RoundEngine.begin(public, shuffle(public, Stream(seed), **pins))
    # The piles start empty, and the engine fills them from the given deck or the live dealer.
    stock = read_stock(public.game.deck, order, live, seed=seed, **pins)
    piles = [()] * len(pile_sizes(public))
    return RoundEngine.begin(public, piles, stock)


class _SeenRound(Seen):
    """What a round and a view of it both show."""

    __slots__ = ()
    _public: PublicRound
    _DEAL = "round"

    @property
    def game(self) -> HouseGame:
        """The rules in force."""
        return self._public.game

    @property
    def street(self) -> str:
        """The name of the current street."""
        return self.game.streets[max(self._public.street, 0)].name

    @property
    def stakes(self) -> tuple[Mapping[str, Decimal], ...]:
        """What each seat has on each wager, its bets included. An empty seat has nothing."""
        public, unit = self._public, self.game.unit
        seats = range(public.table_size())
        return tuple([each_to_money(public.stakes_of(seat), unit) for seat in seats])

    @property
    def meters(self) -> Mapping[str, Decimal]:
        """Each jackpot's meter as the round began, by the name of its side bet."""
        return each_to_money(self._public.meters, self.game.unit)

    @property
    def extra(self) -> tuple[Card, ...]:
        """The extra cards that side bets read. It is empty until the end."""
        return self._public.extra

    @property
    def payoffs(self) -> tuple[Decimal, ...]:
        """Each seat's net result, which is zero for an empty seat.

        :raises RulesError: before the end.
        """
        return self._settled()

    def _as_html(self, holes: Mapping[int, tuple[Card, ...]], viewer: str | None) -> str:
        return _draw_round(self, holes, viewer)


class Round(_SeenRound, State):
    """A house game in play, made by :meth:`HouseGame.deal`.

    On each street the seats decide in order. The board always runs out and a dealer always
    shows, since a wager may be paid after a fold.
    """

    __slots__ = ()
    _engine: RoundEngine

    def legal_actions(self) -> LegalActions:
        """What the seat to act may do. It is empty when nobody is to act.

        Show it to that seat alone: a choice that needs a hand is listed only if the seat has it.
        """
        seat = self._public.to_act
        hole = () if seat is None else self._engine.secrets.known[seat].hole
        return self._public.legal_actions(seat, hole)

    def settlement(self, seat: int) -> Mapping[str, Payout]:
        """A line for each wager that the seat staked, each bonus won, and any ``"cap"``.

        :raises RulesError: before the end.
        """
        seat = self._dealt_in(seat)
        self._settled()
        settled = next(e for e in self._public.log if type(e) is Settled and e.seat == seat)
        return {payout.wager: payout for payout in settled.payouts}

    def view(self, seat: int | None, *, since: int = 0) -> RoundView:
        return RoundView(*self._for_view(seat), since)

    def to_json(self) -> str:
        return wire.encode(write_round(self._engine))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The round that :meth:`to_json` saved. It goes on exactly as it would have.

        :raises FormatError: if the text is malformed, too new or impossible.
        """
        with wire.restoring("round"):
            return cls(read_round(wire.decode(text, RoundWire)))


class RoundView(_SeenRound, View):
    """One seat's knowledge of a :class:`Round`, made by :meth:`Round.view`."""

    __slots__ = ()

    @property
    def dealer(self) -> tuple[Card, ...]:
        """The dealer's cards that are face up. All of them are shown at the end."""
        return self._public.dealer

    def legal_actions(self) -> LegalActions:
        return self._public.legal_actions(self._seat, self.hole)

    def sample(self, *, seed: int | None = None) -> Round:
        self._check_not_void()
        if not any(self._public.stakes):
            raise RulesError("a shared table's spectator has no round to play; use a player's view")
        return Round(_sample(self._public, self._seat, self._known, Stream(seed)))

    def to_json(self) -> str:
        return wire.encode(
            RoundViewWire(
                version=VERSION,
                game=self.game.name,
                seat=self.seat,
                seats=self.seats,
                hole=self.hole,
                board=self.board,
                dealer=self.dealer,
                street=self.street,
                stakes=cast("tuple[dict[str, Decimal], ...]", self.stakes),
                to_act=self.to_act,
                legal_actions=tuple(self.legal_actions()),
                payoffs=self._public.payoffs,
                events=cast("tuple[RoundEvent, ...]", self.events),
                meters=dict(self.meters),
                extra=self.extra,
                wants=self.wants,
            )
        )


class RoundWire(Document, frozen=True, tag="round"):
    """How a round began and what was done since. Loading plays it again."""

    game: HouseGameWire
    stakes: tuple[dict[str, str] | None, ...]
    bankrolls: tuple[str | None, ...]
    holes: tuple[tuple[Card, ...], ...]
    dealer: tuple[Card, ...]
    board: tuple[Card, ...]
    actions: tuple[Action, ...]
    payoffs: tuple[str, ...] | None
    meters: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    extra: tuple[Card, ...] = ()
    stock: tuple[Card, ...] = ()
    live: bool = False
    void_reason: str | None = None


class RoundViewWire(Document, frozen=True, tag="round-view"):
    game: str
    seat: int | None
    seats: tuple[int, ...]
    hole: tuple[Card, ...]
    board: tuple[Card, ...]
    dealer: tuple[Card, ...]
    street: str
    stakes: tuple[dict[str, Decimal], ...]
    to_act: int | None
    legal_actions: tuple[Action, ...]
    payoffs: tuple[Decimal, ...] | None
    events: tuple[RoundEvent, ...]
    meters: dict[str, Decimal] = {}  # noqa: RUF012
    extra: tuple[Card, ...] = ()
    wants: Wanted | None = None


def write_round(engine: RoundEngine) -> RoundWire:
    public, unit = engine.public, engine.public.game.unit
    *holes, extra, dealer, board = map(known_cards, engine.secrets.source.piles)
    return RoundWire(
        version=VERSION,
        game=write_game(public.game),
        stakes=tuple([_as_text(staked, unit) if staked else None for staked in public.stakes]),
        bankrolls=tuple(
            None if spare is None else f"{public.money(spare + sum(staked.values())):f}"
            for spare, staked in zip(public.spare, public.stakes, strict=True)
        ),
        holes=tuple(holes),
        dealer=dealer,
        board=board,
        actions=tuple(engine.secrets.moves),
        payoffs=_payoffs_text(public),
        meters=_as_text(public.meters, unit),
        extra=extra,
        stock=engine.secrets.stock or (),
        live=engine.secrets.stock == (),
        void_reason=public.void_reason,
    )


def read_round(data: RoundWire) -> RoundEngine:
    """Plays a saved round again, and checks that it comes out as it was saved."""
    public = take_stakes(read_game(data.game), data.stakes, data.bankrolls, data.meters)
    if public.spare.count(None) != data.bankrolls.count(None):
        raise RulesError("it has a bankroll for an empty seat")
    piles = [*data.holes, data.extra, data.dealer, data.board]
    engine = resume_round(public, piles, data.stock, data.live)
    engine.replay(data.actions)
    if data.void_reason is not None:
        engine.void(data.void_reason)
    if _payoffs_text(public) != data.payoffs:
        raise RulesError("its payoffs do not follow from its cards and actions")
    return engine


def resume_round(public: PublicRound, piles: list[Cards], stock: Cards, live: bool) -> RoundEngine:
    """Begins a round again from its saved cards, unless some are missing or repeated."""
    deck, sizes, held = public.game.deck, pile_sizes(public), list(map(len, piles))
    count = len(distinct_cards(deck, [*piles, stock]))
    if live and stock:
        raise RulesError("a live round has no stock")
    if any(map(gt, held, sizes)):
        raise RulesError("it has more cards than its game deals")
    is_whole = count == len(deck) if stock else live or held == sizes
    if not is_whole or len(held) != len(sizes):
        raise RulesError("some of its cards are missing")
    return RoundEngine.begin(public, piles, stock if live or stock else None)


def _as_text(units: Mapping[str, int], unit: Decimal) -> dict[str, str]:
    return {name: f"{amount:f}" for name, amount in each_to_money(units, unit).items()}


def _payoffs_text(public: PublicRound) -> tuple[str, ...] | None:
    return None if public.payoffs is None else tuple(f"{net:f}" for net in public.payoffs)


def _sample(public: PublicRound, viewer: int | None, known: Known, stream: Stream) -> RoundEngine:
    """A round that has come to this point, played again from the start with other hidden cards."""
    shown = {event.seat: event.cards for event in public.log if type(event) is Shown}
    seen = {e.seat: [*e.holes, shown[e.seat]] for e in public.log if type(e) is DrawsShown}
    if viewer is not None:
        seen[viewer] = holes_held(known.events)
    piles = shown | {seat: _pile(holes) for seat, holes in seen.items()}
    for seat in public.seats:
        if seat not in seen:
            piles[seat] = _invent_pile(public, seat, piles, stream)
    cards = shuffle(public, stream, piles, public.dealer, public.board, public.extra)
    engine = RoundEngine.begin(public.before_the_deal(), cards)
    engine.replay(_moves(public, seen))
    return engine


def _pile(holes: list[Cards]) -> Cards:
    return tuple(dict.fromkeys(card for hole in holes for card in hole))


def _moves(public: PublicRound, seen: dict[int, list[Cards]]) -> Iterator[Action]:
    """A seat whose discards are not known is taken to throw its first cards."""
    draws = {seat: pairwise(holes) for seat, holes in seen.items()}
    for event in public.log:
        if type(event) is Acted:
            yield event.action
        elif type(event) is Discarded and event.seat in draws:
            before, kept = next(draws[event.seat])
            yield Discard(*(place for place, card in enumerate(before) if card not in kept))
        elif type(event) is Discarded:
            yield Discard(*range(event.count))


def _invent_pile(public: PublicRound, seat: int, piles: dict[int, Cards], stream: Stream) -> Cards:
    """Invents as many of a seat's cards as its play restricts.

    They end in any hand that the seat showed, and give it each hand that its choices needed.
    """
    game, shown, needs = public.game, piles.get(seat, ()), list(_needs_met(public, seat))
    unknown = game.hole_cards + public.drawn[seat] - len(shown)
    if not unknown or not (shown or needs):
        return shown
    taken = {*public.dealer, *public.board, *public.extra}.union(*piles.values())
    pool = [card for card in game.deck.cards if card not in taken]
    for _ in range(_MAX_TRIES):
        # Shown cards are sorted, so any of them may be the ones that were drawn.
        pile = (*stream.pick(pool, unknown), *stream.pick(shown, len(shown)))
        if all(
            grade_hand(game.hand, pile[drawn : drawn + game.hole_cards], board) in hands
            for drawn, board, hands in needs
        ):
            return pile
    raise LimitError(f"seat {seat}'s bet needs a hand that {_MAX_TRIES:,} deals did not give it")


def _needs_met(public: PublicRound, seat: int) -> Iterator[tuple[int, Cards, Members]]:
    """For each choice that needed a hand: the cards drawn by then, the board, and those hands."""
    game = public.game
    position, drawn = opening(game), 0
    for event in public.log:
        if type(event) is Discarded and event.seat == seat:
            position, drawn = after(game, position, Discard()), drawn + event.count
        elif type(event) is Acted and event.seat == seat:
            if hands := needs_at(game, position.street).get(event.action):
                size = board_at(game, game.streets[position.street].name)
                yield drawn, public.board[:size], hands
            position = after(game, position, event.action)


def _draw_round(round_: _SeenRound, holes: Mapping[int, Cards], viewer: str | None) -> str:
    """The round as HTML for a notebook: the public cards, and the hidden ones in ``holes``."""
    public: PublicRound = public_of(round_)
    game, dealer = round_.game, public.dealer
    shared: dict[str, Cell] = {
        "Dealer": Holding(dealer, dealer_size(game) * public.is_dealt - len(dealer)),
        "Board": Holding(round_.board),
        "Extra": Holding(round_.extra),
        "Meters": ", ".join(f"{name} {meter:,f}" for name, meter in round_.meters.items()),
    }
    shown = {event.seat: event for event in public.log if type(event) is Shown}
    seats: dict[int, dict[str, Cell]] = {}
    for seat in round_.seats:
        hole = shown[seat].cards if seat in shown else holes.get(seat, ())
        folded, left = public.positions[seat].folded, public.bankroll_left(seat)
        held = game.hole_cards if public.is_dealt and not folded else len(hole)
        remark = "folded" if folded else shown[seat].rank.describe() if seat in shown else ""
        seats[seat] = {
            "Cards": Holding(hole, held - len(hole)),
            "Stakes": ", ".join(f"{name} {each:,f}" for name, each in round_.stakes[seat].items()),
            "Bankroll": "" if left is None or round_.is_over else f"{public.money(left):,f}",
            "Net": signed(round_.payoffs[seat]) if round_.is_over else "",
            "": "to act" if seat == round_.to_act else remark,
        }
    title = title_of(game.name, "over" if round_.is_over else round_.street, viewer)
    return draw_deal(title, shared, seats, round_.to_act)
