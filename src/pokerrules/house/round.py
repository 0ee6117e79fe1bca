"""One deal of any house game, from the stakes to the settlement."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Self

from pokerrules.core import wire
from pokerrules.core.actions import Action, Bet, Fold
from pokerrules.core.cards import CardsLike
from pokerrules.core.checks import MAX_SEATS, ordered
from pokerrules.core.errors import RulesError
from pokerrules.core.evaluation import evaluate
from pokerrules.core.events import Acted, BoardDealt, Event, HoleDealt, Shown
from pokerrules.core.shuffle import Cards, HolesLike, Stream, deal_piles, pin, pin_holes
from pokerrules.core.state import LegalActions, State
from pokerrules.house.events import DealerDealt, DealerShown, Payout, Settled, Staked
from pokerrules.house.legal import NO_CHOICES, Choices
from pokerrules.house.money import Money, to_money
from pokerrules.house.settlement import Outcome, cards_count_after_fold
from pokerrules.house.showdown import pay, read_side_bets
from pokerrules.house.stakes import money_left, on_the_felt, payable, read_stakes
from pokerrules.house.view import RoundView
from pokerrules.house.wagers import Result
from pokerrules.house.wire import RoundWire

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


class Round(State):
    """A house game in play, made by :meth:`HouseGame.deal`.

    On each street the seats decide in order. The board always runs out and the dealer always
    shows, since a wager may be paid after a fold.
    """

    __slots__ = (
        "_bets",
        "_dealer",
        "_folded",
        "_funds",
        "_game",
        "_runout",
        "_stakes",
        "_street",
        "_waiting",
    )
    # Money is in whole units. Only `_log` is changed in place, so a copy can share the rest.
    _stakes: tuple[Mapping[str, int], ...]  # before the deal
    _funds: tuple[int | None, ...]  # what each bankroll had left after those
    _bets: tuple[tuple[int, ...], ...]  # each seat's bets, in Antes
    _folded: tuple[int, ...]
    _waiting: tuple[int, ...]  # still to decide on this street
    _runout: Cards  # the whole board, cards to come included

    def __init__(
        self,
        game: HouseGame,
        stakes: Sequence[Mapping[str, Money] | None],
        bankrolls: Sequence[Money | None] | None,
        stream: Stream,
        hole: HolesLike | None,
        dealer: CardsLike | None,
        board: CardsLike | None,
    ) -> None:
        self._game = game
        self._take_stakes(ordered("the seats", stakes, MAX_SEATS), bankrolls)
        self._deal_cards(stream, hole, dealer, board)
        self._bets = ((),) * len(stakes)
        self._folded = self._waiting = self._board = ()
        self._payoffs = self._watcher = None
        self._street = -1
        log = self._log = []
        for seat in self._seats:
            for name, stake in self._stakes[seat].items():
                log.append(Staked(len(log) + 1, seat, name, self._money(stake)))
        for seat in self._seats:
            log.append(HoleDealt(len(log) + 1, seat, ()))
        log.append(DealerDealt(len(log) + 1, ()))
        self._advance()

    @property
    def game(self) -> HouseGame:
        """The rules in force."""
        return self._game

    @property
    def street(self) -> str:
        """The name of the current street."""
        return self._game.streets[self._street].name

    @property
    def stakes(self) -> tuple[Mapping[str, Decimal], ...]:
        """What each seat has on each wager, bets included; empty for an empty seat."""
        return tuple(
            {name: self._money(stake) for name, stake in self._on_the_felt(seat).items()}
            for seat in range(len(self._stakes))
        )

    @property
    def payoffs(self) -> tuple[Decimal, ...]:
        """Each seat's net result, zero for an empty seat.

        :raises RulesError: before the end.
        """
        return self._settled()

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(
            DealerDealt(event.number, self._dealer) if type(event) is DealerDealt else event
            for event in super().events
        )

    def settlement(self, seat: int) -> Mapping[str, Payout]:
        """A line for each wager that the seat staked, and ``"cap"`` if the cap took anything.

        :raises RulesError: before the end.
        """
        seat = self._dealt_in(seat)
        self._settled()
        settled = next(e for e in self._log if type(e) is Settled and e.seat == seat)
        return {payout.wager: payout for payout in settled.payouts}

    def legal_actions(self) -> LegalActions:
        seat = self._to_act
        if seat is None:
            return NO_CHOICES
        choices = self._game.streets[self._street].choices
        left = self._left(seat)
        if left is None:
            return Choices(choices)
        menu = payable(self._game, self._street, len(self._bets[seat]), left // self._ante(seat))
        return Choices(menu, tuple(choice for choice in choices if choice not in menu))

    def view(self, seat: int | None, *, since: int = 0) -> RoundView:
        return RoundView(self, seat, since)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for name in (*State.__slots__, *Round.__slots__):
            setattr(twin, name, getattr(self, name))
        twin._log = self._log.copy()
        twin._watcher = None
        return twin

    def to_json(self) -> str:
        return wire.encode(self._to_wire())

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The round that :meth:`to_json` saved. It goes on exactly as it would have.

        :raises FormatError: if the text is malformed, too new or impossible.
        """
        with wire.restoring("round"):
            return cls._from_wire(wire.decode(text, RoundWire))

    def _take_stakes(
        self,
        stakes: Sequence[Mapping[str, Money] | None],
        bankrolls: Sequence[Money | None] | None,
    ) -> None:
        game = self._game
        self._stakes = tuple({} if each is None else read_stakes(game, each) for each in stakes)
        self._seats = tuple(seat for seat, staked in enumerate(self._stakes) if staked)
        if not 1 <= len(self._seats) <= game.capacity:
            raise RulesError(
                f"{game.name} needs stakes for 1 to {game.capacity} seats, not {len(self._seats)}"
            )
        if bankrolls is None:
            bankrolls = (None,) * len(stakes)
        bankrolls = ordered("bankrolls", bankrolls, MAX_SEATS)
        if len(bankrolls) != len(stakes):
            raise RulesError(f"there are {len(bankrolls)} bankrolls for {len(stakes)} seats")
        self._funds = tuple(
            None if bankroll is None or not staked else money_left(game, staked, bankroll)
            for staked, bankroll in zip(self._stakes, bankrolls, strict=True)
        )

    def _deal_cards(
        self,
        stream: Stream,
        hole: HolesLike | None,
        dealer: CardsLike | None,
        board: CardsLike | None,
    ) -> None:
        game = self._game
        sizes = [game.hole_cards if staked else 0 for staked in self._stakes]
        pinned = pin_holes(hole, sizes)
        pinned += (
            pin("the dealer", dealer, game.hole_cards),
            pin("the board", board, game._board_size),
        )
        sizes += game.hole_cards, game._board_size
        *holes, self._dealer, self._runout = deal_piles(game.deck, stream, pinned, sizes)
        self._holes = tuple(holes)

    def _money(self, units: int) -> Decimal:
        return to_money(units, self._game.unit)

    def _ante(self, seat: int) -> int:
        return self._stakes[seat][self._game.wagers[0].name]

    def _left(self, seat: int) -> int | None:
        funds = self._funds[seat]
        return None if funds is None else funds - sum(self._bets[seat]) * self._ante(seat)

    def _on_the_felt(self, seat: int) -> Mapping[str, int]:
        return on_the_felt(self._game, self._stakes[seat], sum(self._bets[seat]))

    def _play(self, seat: int, action: Action) -> None:
        action = self.legal_actions()._resolve(action)
        added = 0
        if isinstance(action, Bet):
            added = action.times * self._ante(seat)
            bets = self._bets
            self._bets = (*bets[:seat], (*bets[seat], action.times), *bets[seat + 1 :])
        elif isinstance(action, Fold):
            self._folded += (seat,)
        all_in = added > 0 and self._left(seat) == 0
        self._log.append(Acted(len(self._log) + 1, seat, action, self._money(added), all_in))
        self._waiting = self._waiting[1:]
        self._advance()

    def _advance(self) -> None:
        game = self._game
        while not self._waiting and self._street + 1 < len(game.streets):
            self._street += 1
            street = game.streets[self._street]
            if street.board:
                cards = self._runout[len(self._board) :][: street.board]
                self._board += cards
                self._log.append(BoardDealt(len(self._log) + 1, street.name, cards))
            if street.choices:
                self._waiting = tuple(
                    seat
                    for seat in self._seats
                    if seat not in self._folded and len(self._bets[seat]) != game.max_bets
                )
        self._to_act = self._waiting[0] if self._waiting else None
        if self._to_act is None:
            self._show_down()

    def _show_down(self) -> None:
        game, log, board = self._game, self._log, self._board
        dealer = evaluate(self._dealer + board)
        qualifies = game.qualifier is None or game.qualifier.is_met(dealer)
        log.append(DealerShown(len(log) + 1, self._dealer, dealer, qualifies))
        payoffs = [self._money(0)] * len(self._stakes)
        for seat in self._seats:
            hole, stakes, folded = self._holes[seat], self._on_the_felt(seat), seat in self._folded
            rank = evaluate(hole + board)
            if not folded or cards_count_after_fold(game, stakes):
                log.append(Shown(len(log) + 1, seat, hole, rank))
            result: Result = "win" if rank > dealer else "loss" if rank < dealer else "tie"
            side_ranks = read_side_bets(game, stakes, hole, board)
            outcome = Outcome("fold" if folded else result, qualifies, rank, side_ranks)
            payouts, net = pay(game, stakes, outcome)
            payoffs[seat] = self._money(net)
            log.append(Settled(len(log) + 1, seat, payouts, payoffs[seat]))
        self._payoffs = tuple(payoffs)

    def _payoffs_text(self) -> tuple[str, ...] | None:
        return None if self._payoffs is None else tuple(f"{net:f}" for net in self._payoffs)

    def _to_wire(self) -> RoundWire:
        return RoundWire(
            version=1,
            game=self._game._to_wire(),
            stakes=tuple(
                {name: f"{self._money(stake):f}" for name, stake in staked.items()} or None
                for staked in self._stakes
            ),
            bankrolls=tuple(
                None if funds is None else f"{self._money(funds + sum(staked.values())):f}"
                for funds, staked in zip(self._funds, self._stakes, strict=True)
            ),
            holes=self._holes,
            dealer=self._dealer,
            board=self._runout,
            actions=self._actions(),
            payoffs=self._payoffs_text(),
        )

    @classmethod
    def _from_wire(cls, data: RoundWire) -> Self:
        from pokerrules.house.game import HouseGame  # which imports this module, to deal

        game = HouseGame._from_wire(data.game)
        cards = data.holes, data.dealer, data.board
        round_ = cls(game, data.stakes, data.bankrolls, Stream(), *cards)
        if (round_._holes, round_._dealer, round_._runout) != cards:
            raise RulesError("some of its cards are missing")
        round_._replay(data.actions)
        if round_._payoffs_text() != data.payoffs:
            raise RulesError("its payoffs do not follow from its cards and actions")
        return round_
