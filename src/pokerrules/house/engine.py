"""Playing one round of any house game, from the stakes to the settlement.

The end of a house round: the cards are shown, and every seat is settled.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Self

from pokerrules.cards.cards import Card
from pokerrules.cards.ranks import HandRank
from pokerrules.cards.shuffle import Cards
from pokerrules.checks import MAX_SEATS, ordered
from pokerrules.errors import RulesError
from pokerrules.house.dealing import holes_held, next_card, next_hole
from pokerrules.house.events import DealerDealt, DealerShown, DrawsShown, ExtraDealt, Settled
from pokerrules.house.flow import after
from pokerrules.house.layout import (
    capped_lines,
    dealer_size,
    draw_size,
    qualifying_rank,
    rank_hand,
    read,
    reading_of,
)
from pokerrules.house.prizes import Hit, Jackpot, divide_meter
from pokerrules.house.public import PublicRound
from pokerrules.house.settlement import CAP, Outcome, cards_count_after_fold, payouts, rule, settle
from pokerrules.house.stakes import money_left, read_meters, read_stakes
from pokerrules.house.streets import bet_size
from pokerrules.house.wagers import Result, SideBet
from pokerrules.play.actions import Action, Discard, DiscardMenu
from pokerrules.play.card_sources import BOARD, DEALER, EXTRA, known_cards, read_supplied
from pokerrules.play.engine import Engine, Known, Secrets
from pokerrules.play.events import Acted, BoardDealt, Discarded, Event, HoleDealt, Shown
from pokerrules.play.money import Money

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


def show_down(public: PublicRound, secrets: Secrets) -> None:
    game, log, known = public.game, public.log, secrets.known
    wanted = [bet.extra_cards for seat in public.seats for bet in _side_bets(public, seat)]
    # The source may be waiting for these, so nothing changes before they are taken.
    if extra := secrets.source.take(EXTRA, 0, max(wanted, default=0)):
        public.extra = extra
        log.append(ExtraDealt(len(log) + 1, extra))
    dealer = None
    if dealer_size(game):
        public.dealer = known[DEALER].hole
        dealer = rank_hand(game.hand, public.dealer, public.board)
        log.append(
            DealerShown(len(log) + 1, public.dealer, dealer, dealer >= qualifying_rank(game))
        )
    outcomes = {seat: _outcome(public, seat, known[seat], dealer) for seat in public.seats}
    meters = _divide_meters(public, outcomes)
    payoffs = [public.money(0)] * public.table_size()
    for seat, outcome in outcomes.items():
        stakes = public.on_the_felt(seat)
        if outcome.result != "fold" or cards_count_after_fold(game, stakes):
            _show(public, seat, known[seat])
        lines, net = payouts(game, stakes, outcome, meters[seat])
        payoffs[seat] = public.money(net)
        log.append(Settled(len(log) + 1, seat, lines, payoffs[seat]))
    public.payoffs = tuple(payoffs)


def _side_bets(public: PublicRound, seat: int) -> list[SideBet]:
    return [bet for bet in public.game.side_bets if bet.name in public.stakes[seat]]


def _outcome(public: PublicRound, seat: int, known: Known, dealer: HandRank | None) -> Outcome:
    game, holes = public.game, holes_held(known.events)
    rank = rank_hand(game.hand, known.hole, public.board)
    result: Result = (
        "win" if dealer is None or rank > dealer else "loss" if rank < dealer else "tie"
    )
    side_ranks = {}
    for bet in _side_bets(public, seat):
        hole = holes[: reading_of(game, bet).draws + 1][-1]  # a seat that folds draws no more
        side_ranks[bet.name] = read(game, bet, hole, public.dealer, public.board, public.extra)
    qualifies = dealer is None or dealer >= qualifying_rank(game)
    return Outcome("fold" if public.positions[seat].folded else result, qualifies, rank, side_ranks)


def _show(public: PublicRound, seat: int, known: Known) -> None:
    game, log = public.game, public.log
    if draw_size(game):
        earlier = holes_held(known.events)[:-1]
        readings = (reading_of(game, bet) for bet in _side_bets(public, seat))
        if any(each.whose != "dealer" and each.draws < len(earlier) for each in readings):
            log.append(DrawsShown(len(log) + 1, seat, tuple(earlier)))
    # In the order of dealing, the cards would tell which of them were drawn.
    cards = tuple(sorted(known.hole)) if draw_size(game) else known.hole
    log.append(Shown(len(log) + 1, seat, cards, rank_hand(game.hand, cards, public.board)))


def _divide_meters(
    public: PublicRound, outcomes: Mapping[int, Outcome]
) -> dict[int, dict[str, int]]:
    """The meters that each seat's jackpots are shares of. It records what each meter pays."""
    meters: dict[int, dict[str, int]] = {seat: {} for seat in outcomes}
    hits = {}
    for name, meter in public.meters.items():
        winners = {
            seat: prize
            for seat, outcome in outcomes.items()
            if name in outcome.side_ranks
            and isinstance(prize := rule(public.game, name, outcome).odds, Jackpot)
        }
        bases = divide_meter(meter, winners)
        for seat, base in bases.items():
            meters[seat][name] = base
        if winners:
            hits[name] = winners
    for name, winners in hits.items():
        prizes = sum(int(meters[seat][name] * won.share) for seat, won in winners.items())
        withheld = sum(_cut_by_cap(public, s, outcomes[s], meters[s], name) for s in winners)
        is_whole = not withheld and sum(won.share for won in winners.values()) >= 1
        public.jackpots += (Hit(name, prizes - withheld, is_whole),)
    return meters


def _cut_by_cap(
    public: PublicRound, seat: int, outcome: Outcome, meters: Mapping[str, int], name: str
) -> int:
    """What the cap takes from one of a seat's wins. They share the cut in proportion."""
    nets = settle(public.game, public.on_the_felt(seat), outcome, meters)
    wins = {line: nets[line] for line in capped_lines(public.game) if nets.get(line, 0) > 0}
    return -nets.get(CAP, 0) * wins[name] // sum(wins.values()) if name in wins else 0


def take_stakes(
    game: HouseGame,
    stakes: Sequence[Mapping[str, Money] | None],
    bankrolls: Sequence[Money | None] | None,
    meters: Mapping[str, Money] | None = None,
) -> PublicRound:
    """Checks what a user has staked, and puts it down."""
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
    spare = tuple(
        None if bankroll is None or not staked else money_left(game, staked, bankroll)
        for staked, bankroll in zip(units, bankrolls, strict=True)
    )
    names = {name for staked in units for name in staked}
    return PublicRound.staked(game, units, spare, read_meters(game, meters, names))


class RoundSecrets(Secrets):
    # What is left of a given deck, top card first. It is empty in a live round, and None in a
    # shuffled one, whose piles are full from the start.
    stock: Cards | None = None


class RoundEngine(Engine[PublicRound]):
    secrets: RoundSecrets

    @classmethod
    def begin(cls, public: PublicRound, piles: Sequence[Cards], stock: Cards | None = None) -> Self:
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
            all_in = added > 0 and public.left(seat) == 0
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
            if public.street + 1 == len(public.game.streets):
                return show_down(public, self.secrets)
            self._deal_street()

    def wait(self, owner: int) -> None:
        public, secrets, piles = self.public, self.secrets, self.secrets.source.piles
        if not public.is_dealt:
            owner = next_hole(public, piles)
        if stock := secrets.stock:
            secrets.stock = stock[1:]
            self.supply(owner, stock[:1])
        else:
            public.waiting_for, public.wants = owner, next_card(public, piles, owner)

    def read_card(self, card: Card | str | int) -> Card:
        out = known_cards(chain(*self.secrets.source.piles))
        return read_supplied(card, self.public.game.deck, out)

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
