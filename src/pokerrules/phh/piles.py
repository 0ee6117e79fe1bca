"""Working out, from all of a history's steps, which cards each player was dealt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pokerrules.cards.cards import Card
from pokerrules.cards.decks import check_in_deck
from pokerrules.cards.shuffle import Cards
from pokerrules.errors import FormatError, IllegalAction
from pokerrules.phh.steps import Step
from pokerrules.poker.game import PokerGame, layout_of
from pokerrules.poker.lineup import Lineup


class Piles:
    """Collects and checks every card that the steps name, and who shows or mucks.

    A record may name a card only when it is discarded or shown. The card then takes the place of an
    unknown one in the player's pile.
    """

    def __init__(self, game: PokerGame, lineup: Lineup) -> None:
        self.deck, self.layout = game.deck, layout_of(game)
        self.seats = lineup.players()
        # The record of a plain game need not list its deal.
        size = self.layout.dealt if self.layout.is_plain else 0
        self.piles: dict[int, list[Card | None]] = {seat: [None] * size for seat in self.seats}
        self.held = {seat: list(range(size)) for seat in self.seats}  # places in the piles
        self.discards: dict[int, list[list[int]]] = {seat: [] for seat in self.seats}  # by turn
        self.dealt = dict.fromkeys(self.seats, 0)
        self.seen: set[Card] = set()
        self.showing: list[int] = []
        self.mucked: list[int] = []

    def note(self, step: Step) -> None:
        if step.verb == "db":
            self._check_fresh(step.cards)
        elif step.verb == "dh":
            self._deal(self.seats[step.player], step)
        elif step.verb == "sd":
            self._discard(self.seats[step.player], step)
        elif step.verb in ("sm", "muck"):
            self._show(self.seats[step.player], step)

    def _deal(self, seat: int, step: Step) -> None:
        self._check_fresh(step.cards)
        start, most = self.dealt[seat], self.layout.most_dealt
        self.dealt[seat] += step.size
        if self.dealt[seat] > most:
            raise IllegalAction(f"a player is dealt {most} cards, and no more")
        if self.layout.is_plain:
            self._fill(seat, step.cards, step)
        else:
            self.piles[seat] += step.pile()
            self.held[seat] += range(start, self.dealt[seat])

    def _discard(self, seat: int, step: Step) -> None:
        self._reveal(seat, step)
        pile, held = self.piles[seat], self.held[seat]
        # The oldest unknown cards go. A card that is shown later is then never taken to have come
        # sooner than it did, when another player may have held it before a reshuffle.
        places = [place for place in held if pile[place] in step.cards]
        places += self._unknown(seat)[: step.size - len(places)]
        if len(places) < step.size:
            raise IllegalAction(f"p{step.player + 1}'s cards are known, so name those that go")
        self.discards[seat].append(places)
        self.held[seat] = [place for place in held if place not in places]

    def _show(self, seat: int, step: Step) -> None:
        if seat in self.mucked and step.verb == "sm":
            raise IllegalAction(f"p{step.player + 1} has already mucked")
        self._reveal(seat, step)
        # An all-in player may be listed on every street, and only the last time gives the order.
        self.showing = [*(other for other in self.showing if other != seat), seat]
        if step.verb == "muck" and seat not in self.mucked:
            self.mucked.append(seat)

    def _reveal(self, seat: int, step: Step) -> None:
        hole = [self.piles[seat][place] for place in self.held[seat]]
        revealed = tuple([card for card in step.cards if card not in hole])
        self._fill(seat, revealed, step)
        self._check_fresh(revealed)

    def _fill(self, seat: int, cards: Cards, step: Step) -> None:
        unknown = self._unknown(seat)
        if len(cards) > len(unknown) or step.size > len(self.held[seat]):
            raise IllegalAction(f"these are not the cards that p{step.player + 1} was dealt")
        for place, card in zip(unknown, cards, strict=False):
            self.piles[seat][place] = card

    def _unknown(self, seat: int) -> list[int]:
        return [place for place in self.held[seat] if self.piles[seat][place] is None]

    def _check_fresh(self, cards: Cards) -> None:
        check_in_deck(self.deck, cards)
        if self.layout.has_draw:  # a card may come again after a reshuffle, so the dealer checks
            return
        for card in cards:
            if card in self.seen:
                raise FormatError(f"{card} is dealt twice")
            self.seen.add(card)


def with_recycled_cards_last(steps: Sequence[Step]) -> Iterator[Step]:
    """The same steps, with each shown hand in an order in which it could have been dealt.

    A card that was discarded or folded came back only after a reshuffle, so it is put last.
    """
    held: dict[int, set[Card]] = defaultdict(set)
    given_up: dict[Card, int] = defaultdict(int)  # the number of the latest step that did so
    for step in steps:
        if step.verb == "dh":
            held[step.player].update(step.cards)
        elif step.verb in ("sd", "f"):
            gone = step.cards if step.verb == "sd" else tuple(held[step.player])
            held[step.player].difference_update(gone)
            given_up.update(dict.fromkeys(gone, step.number))
        if step.verb == "sm":
            yield step._replace(cards=tuple(sorted(step.cards, key=given_up.__getitem__)))
        else:
            yield step
