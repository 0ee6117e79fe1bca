"""Playing one round of any house game, from the stakes to the settlement."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Self

from pokerrules.core.actions import Action, Discard
from pokerrules.core.cards import Card
from pokerrules.core.checks import MAX_SEATS, ordered
from pokerrules.core.engine import Engine, Known, Secrets
from pokerrules.core.errors import RulesError
from pokerrules.core.events import Acted, BoardDealt, Discarded, Event, HoleDealt
from pokerrules.core.legal import DiscardMenu
from pokerrules.core.money import Money
from pokerrules.core.outside import read_supplied
from pokerrules.core.shuffle import Cards
from pokerrules.core.source import BOARD, DEALER, known_cards
from pokerrules.house.dealing import next_card, next_hole
from pokerrules.house.events import DealerDealt
from pokerrules.house.felt import dealer_size
from pokerrules.house.flow import after
from pokerrules.house.public import PublicRound
from pokerrules.house.showdown import show_down
from pokerrules.house.stakes import money_left, read_meters, read_stakes
from pokerrules.house.streets import bet_size

if TYPE_CHECKING:
    from pokerrules.house.game import HouseGame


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
