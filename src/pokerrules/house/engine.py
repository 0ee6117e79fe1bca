"""Playing one round of any house game, from the stakes to the settlement."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Self

from pokerrules.core.actions import Action
from pokerrules.core.cards import CardsLike
from pokerrules.core.checks import MAX_SEATS, ordered
from pokerrules.core.engine import Engine, Known, Secrets
from pokerrules.core.errors import RulesError
from pokerrules.core.evaluation import evaluate
from pokerrules.core.events import Acted, BoardDealt, Shown
from pokerrules.core.money import Money
from pokerrules.core.shuffle import Cards, HolesLike, Stream, deal_piles, pin, pin_holes
from pokerrules.core.source import BOARD, DEALER
from pokerrules.house.events import DealerDealt, DealerShown, Settled, Staked
from pokerrules.house.felt import board_at, board_size
from pokerrules.house.flow import after, opening
from pokerrules.house.public import PublicRound
from pokerrules.house.settlement import Outcome, cards_count_after_fold, payouts
from pokerrules.house.stakes import money_left, read_stakes
from pokerrules.house.streets import bet_size
from pokerrules.house.wagers import Result

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


def take_stakes(
    game: HouseGame,
    stakes: Sequence[Mapping[str, Money] | None],
    bankrolls: Sequence[Money | None] | None,
) -> PublicRound:
    """A round whose stakes are down, and whose cards are yet to be dealt."""
    stakes = ordered("the seats", stakes, MAX_SEATS)
    units = tuple({} if each is None else read_stakes(game, each) for each in stakes)
    seats = tuple(seat for seat, staked in enumerate(units) if staked)
    if not 1 <= len(seats) <= game.capacity:
        raise RulesError(
            f"{game.name} needs stakes for 1 to {game.capacity} seats, not {len(seats)}"
        )
    if bankrolls is None:
        bankrolls = (None,) * len(stakes)
    bankrolls = ordered("bankrolls", bankrolls, MAX_SEATS)
    if len(bankrolls) != len(stakes):
        raise RulesError(f"there are {len(bankrolls)} bankrolls for {len(stakes)} seats")
    public = PublicRound(
        seats=seats,
        log=[],
        game=game,
        stakes=units,
        spare=tuple(
            None if bankroll is None or not staked else money_left(game, staked, bankroll)
            for staked, bankroll in zip(units, bankrolls, strict=True)
        ),
        positions=[opening(game)] * len(units),
    )
    for seat in seats:
        for name, stake in units[seat].items():
            public.log.append(Staked(len(public.log) + 1, seat, name, public.money(stake)))
    return public


def shuffle(
    public: PublicRound,
    stream: Stream,
    hole: HolesLike | None,
    dealer: CardsLike | None,
    board: CardsLike | None,
) -> list[Cards]:
    """The piles of each seat, the dealer and the board, filled up around the pinned cards."""
    game = public.game
    sizes = [game.hole_cards if staked else 0 for staked in public.stakes]
    pinned = pin_holes(hole, sizes)
    pinned += pin("the dealer", dealer, game.hole_cards), pin("the board", board, board_size(game))
    return deal_piles(game.deck, stream, pinned, [*sizes, game.hole_cards, board_size(game)])


class RoundEngine(Engine[PublicRound]):
    @classmethod
    def begin(cls, public: PublicRound, piles: Sequence[Cards]) -> Self:
        engine = cls(public, Secrets.of(piles))
        engine.advance()
        return engine

    @classmethod
    def sample(cls, public: PublicRound, seat: int | None, own: Cards, stream: Stream) -> Self:
        """A round that has come to this point, with fresh cards wherever a seat has seen none."""
        holes = {event.seat: event.cards for event in public.log if type(event) is Shown}
        if seat is not None:
            holes[seat] = own
        piles = shuffle(public, stream, holes, public.dealer, public.board)
        secrets = Secrets.behind(public, piles)
        dealt = next(event for event in public.log if type(event) is DealerDealt)
        secrets.tell(DEALER, _dealer_knows(dealt, piles[DEALER]))
        return cls(public.copy(), secrets)

    def play(self, seat: int, action: Action) -> None:
        public = self.public
        action = public.choices(seat).resolve(action)
        public.positions[seat] = after(public.game, public.positions[seat], action)
        added = bet_size(action) * public.ante(seat)
        all_in = added > 0 and public.left(seat) == 0
        self.secrets.moves.append(action)
        public.log.append(Acted(len(public.log) + 1, seat, action, public.money(added), all_in))
        self.advance()

    def proceed(self) -> None:
        public = self.public
        if not public.is_dealt:
            self._deal_holes()
        while True:
            for seat in public.seats:
                if public.positions[seat].street == public.street:
                    public.to_act = seat
                    return
            if public.street + 1 == len(public.game.streets):
                return self._show_down()
            self._deal_street()

    def _deal_holes(self) -> None:
        public = self.public
        dealer = self.secrets.source.take(DEALER, 0, public.game.hole_cards)
        self.deal_holes(public.seats, public.game.hole_cards)
        public.log.append(event := DealerDealt(len(public.log) + 1, ()))
        self.secrets.tell(DEALER, _dealer_knows(event, dealer))
        public.is_dealt = True

    def _deal_street(self) -> None:
        public = self.public
        street = public.game.streets[public.street + 1]
        if street.board:
            cards = self.secrets.source.take(BOARD, len(public.board), street.board)
            public.board += cards
            public.log.append(BoardDealt(len(public.log) + 1, street.name, cards))
        public.street += 1

    def _show_down(self) -> None:
        public, known = self.public, self.secrets.known
        game, log, board = public.game, public.log, public.board
        public.dealer = known[DEALER].hole
        dealer = evaluate(public.dealer + board)
        qualifies = game.qualifier is None or game.qualifier.is_met(dealer)
        log.append(DealerShown(len(log) + 1, public.dealer, dealer, qualifies))
        payoffs = [public.money(0)] * public.table_size()
        for seat in public.seats:
            hole, stakes = known[seat].hole, public.on_the_felt(seat)
            folded, rank = public.positions[seat].folded, evaluate(hole + board)
            if not folded or cards_count_after_fold(game, stakes):
                log.append(Shown(len(log) + 1, seat, hole, rank))
            result: Result = "win" if rank > dealer else "loss" if rank < dealer else "tie"
            side_ranks = {
                bet.name: evaluate(hole + board[: board_at(game, bet.street)])
                for bet in game.side_bets
                if bet.name in stakes
            }
            outcome = Outcome("fold" if folded else result, qualifies, rank, side_ranks)
            lines, net = payouts(game, stakes, outcome)
            payoffs[seat] = public.money(net)
            log.append(Settled(len(log) + 1, seat, lines, payoffs[seat]))
        public.payoffs = tuple(payoffs)


def _dealer_knows(dealt: DealerDealt, cards: Cards) -> Known:
    return Known(cards, (DealerDealt(dealt.number, cards),))
