"""A house round and its views, as users see them.

What a notebook shows of a house round.
"""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Self, cast

from pokerrules.cards.cards import Card
from pokerrules.cards.shuffle import Cards, Stream
from pokerrules.house.engine import RoundEngine
from pokerrules.house.events import Payout, Settled
from pokerrules.house.layout import dealer_size
from pokerrules.house.public import PublicRound
from pokerrules.house.sampling import sample
from pokerrules.house.snapshots import RoundEvent, RoundViewWire, RoundWire, read_round, write_round
from pokerrules.house.wire import read_game
from pokerrules.play import wire
from pokerrules.play.actions import LegalActions
from pokerrules.play.events import Shown
from pokerrules.play.migrations import VERSION
from pokerrules.play.notebook import Cell, Holding, draw_deal, signed, title_of
from pokerrules.play.state import Seen, State, View, public_of

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


def draw_round(round_: _SeenRound, holes: Mapping[int, Cards], viewer: str | None) -> str:
    """Shows the public cards, and the hidden ones in ``holes``."""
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
        folded, left = public.positions[seat].folded, public.left(seat)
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


class _SeenRound(Seen):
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
        public = self._public
        return tuple(
            {name: public.money(stake) for name, stake in public.on_the_felt(seat).items()}
            for seat in range(public.table_size())
        )

    @property
    def meters(self) -> Mapping[str, Decimal]:
        """Each jackpot's meter as the round began, by the name of its side bet."""
        return {name: self._public.money(meter) for name, meter in self._public.meters.items()}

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

    def _picture(self, holes: Mapping[int, tuple[Card, ...]], viewer: str | None) -> str:
        return draw_round(self, holes, viewer)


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
        # A game deals rounds and a saved round holds its game, so one of the two imports must wait.
        from pokerrules.house.game import HouseGame

        with wire.restoring("round"):
            data = wire.decode(text, RoundWire)
            return cls(read_round(data, read_game(HouseGame, data.game)))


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
        return Round(sample(self._public, self._seat, self._known, Stream(seed)))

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
                stakes=tuple(map(dict, self.stakes)),
                to_act=self.to_act,
                legal_actions=tuple(self.legal_actions()),
                payoffs=self._public.payoffs,
                events=cast("tuple[RoundEvent, ...]", self.events),
                meters=dict(self.meters),
                extra=self.extra,
                wants=self.wants,
            )
        )
