"""The definition of a game against the dealer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, Self, TypeVar

from pokerrules.core import wire
from pokerrules.core.actions import Bet
from pokerrules.core.cards import CardsLike
from pokerrules.core.checks import MAX_SEATS, instance, label, one_of, ordered, whole
from pokerrules.core.decks import STANDARD_DECK, Deck
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.exports import exported
from pokerrules.core.money import Money, optional, positive, to_units
from pokerrules.core.parts import Part
from pokerrules.core.shuffle import HolesLike, Stream
from pokerrules.house.engine import RoundEngine, shuffle, take_stakes
from pokerrules.house.felt import all_wagers, board_at, board_size, equal_stakes
from pokerrules.house.paytables import Paytable, Qualifier
from pokerrules.house.round import Round
from pokerrules.house.settlement import CAP
from pokerrules.house.streets import Street
from pokerrules.house.wagers import RESULTS, Result, SideBet, Wager
from pokerrules.house.wire import HouseGameWire, read_game, write_game

P = TypeVar("P", bound=Part)
MAX_PARTS = 16


@exported
@dataclass(frozen=True, init=False)
class HouseGame(Part):
    """A game in which each seat plays against the dealer, on a shared board.

    :param wagers: the wagers that are staked before the deal. Bets and the house edge are
        measured in multiples of the first one, which is usually the Ante.
    :param streets: the order of dealing and deciding.
    :param play: the wager that bets go on. It is settled once, on their total.
    :param max_bets: a seat that has made this many bets decides no more; None for no such limit.
    :param qualifier: the hand that the dealer needs; None if the dealer always qualifies.
    :param max_payout: the most that one seat's winning wagers pay together, stakes not counted.
    :param unit: the smallest amount of money.
    :param rounding: which way a win finer than the unit goes.
    :param hole_cards: how many cards each seat and the dealer get. With the board, they must make
        five to seven cards.
    :raises RulesError: if the parts do not fit together.
    """

    name: str
    wagers: tuple[Wager, ...]
    streets: tuple[Street, ...]
    play: Wager | None
    max_bets: int | None
    qualifier: Qualifier | None
    side_bets: tuple[SideBet, ...]
    max_payout: Decimal | None
    unit: Decimal
    rounding: Literal["down", "up"]
    deck: Deck
    hole_cards: int
    max_players: int

    def __init__(
        self,
        name: str = "House game",
        *,
        wagers: Iterable[Wager],
        streets: Iterable[Street],
        play: Wager | None = None,
        max_bets: int | None = None,
        qualifier: Qualifier | None = None,
        side_bets: Iterable[SideBet] = (),
        max_payout: Money | None = None,
        unit: Money = "0.01",
        rounding: Literal["down", "up"] = "down",
        deck: Deck = STANDARD_DECK,
        hole_cards: int = 2,
        max_players: int = 6,
    ) -> None:
        self._set(
            name=label("a game's name", name),
            wagers=_checked_list("wagers", wagers, Wager),
            streets=_checked_list("streets", streets, Street),
            play=None if play is None else instance("play", play, Wager),
            max_bets=None if max_bets is None else whole("max_bets", max_bets, 1, MAX_PARTS),
            qualifier=None if qualifier is None else instance("qualifier", qualifier, Qualifier),
            side_bets=_checked_list("side_bets", side_bets, SideBet),
            max_payout=optional("max_payout", max_payout),
            unit=positive("unit", unit),
            rounding=one_of("rounding", rounding, "down", "up"),
            deck=instance("deck", deck, Deck),
            hole_cards=whole("hole_cards", hole_cards, 1),
            max_players=whole("max_players", max_players, 1, MAX_SEATS),
        )
        self._check_streets()
        self._check_wagers()
        self._check_amounts()

    @property
    def capacity(self) -> int:
        """How many can play at once: ``max_players``, or fewer if the deck would run out."""
        return min(self.max_players, (len(self.deck) - board_size(self)) // self.hole_cards - 1)

    def deal(
        self,
        *stakes: Mapping[str, Money] | None,
        bankrolls: Sequence[Money | None] | None = None,
        seed: int | None = None,
        hole: HolesLike | None = None,
        dealer: CardsLike | None = None,
        board: CardsLike | None = None,
    ) -> Round:
        """Start a round.

        :param stakes: a mapping for each seat, such as ``{"ante": 10}``; None for an empty seat.
        :param bankrolls: each seat's money before staking, or None for no limit. A seat must be
            able to stay in the round, and is offered only the bets that it can pay.
        :param seed: repeats a deal, for tests and research; a small seed can be guessed.
            Without one, the operating system's secure generator shuffles.
        :param hole: cards to pin, by seat. As with ``dealer`` and ``board``, the rest are shuffled.
        """
        stream, public = Stream(seed), take_stakes(self, stakes, bankrolls)
        return Round(RoundEngine.begin(public, shuffle(public, stream, hole, dealer, board)))

    def with_paytable(self, wager: str, paytable: Paytable, *, on: Result = "win") -> HouseGame:
        """A copy in which one wager or side bet pays by another table.

        :param on: which result of a main wager the table is for.
        """
        instance("paytable", paytable, Paytable)
        one_of("on", on, *RESULTS)
        old = all_wagers(self)[one_of("the wager", wager, *all_wagers(self))]
        if isinstance(old, SideBet):
            if on != "win":
                raise RulesError(f"{wager} is a side bet, so it has no table for a {on}")
            bets = [bet.replace(paytable=paytable) if bet is old else bet for bet in self.side_bets]
            return self.replace(side_bets=bets)
        change: dict[str, Any] = {f"on_{on}": paytable}
        new = old.replace(**change)
        if old is self.play:
            return self.replace(play=new)
        return self.replace(wagers=[new if each is old else each for each in self.wagers])

    def to_json(self) -> str:
        """The definition as versioned JSON."""
        return wire.encode(write_game(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The game that :meth:`to_json` wrote.

        :raises FormatError: if the text is malformed, too new or impossible.
        """
        with wire.restoring("game"):
            return read_game(cls, wire.decode(text, HouseGameWire))

    def _check_streets(self) -> None:
        _check_distinct("street", [street.name for street in self.streets])
        if not self.streets:
            raise RulesError("a game needs at least one street")
        cards = self.hole_cards + board_size(self)
        if not 5 <= cards <= 7:
            raise RulesError(
                f"a hand needs five to seven cards, and {self.hole_cards} hole cards "
                f"with {board_size(self)} on the board make {cards}"
            )
        if self.capacity < 1:
            raise RulesError(f"a deck of {len(self.deck)} cards cannot deal a seat and the dealer")
        for street in self.streets:
            if self.play is None and any(isinstance(choice, Bet) for choice in street.choices):
                raise RulesError(f"{street.name} offers a bet, so the game needs a play wager")

    def _check_wagers(self) -> None:
        if not self.wagers:
            raise RulesError("a game needs at least one wager")
        wagers = (*self.wagers, self.play, *self.side_bets)
        _check_distinct("wager", [wager.name for wager in wagers if wager is not None])
        if CAP in all_wagers(self):
            raise RulesError(f"no wager may be named {CAP!r}: settlements use it for the cap")
        earlier: list[str | None] = [None]
        for wager in self.wagers:
            if wager.matches not in earlier:
                raise RulesError(
                    f"{wager.name} matches {quoted(wager.matches)}, which is not an earlier wager"
                )
            earlier.append(wager.name)
        play = self.play
        if play is not None and (play.matches or play.minimum or play.limit):
            raise RulesError(f"bets size {play.name}, so it takes no matches, minimum or limit")
        for bet in self.side_bets:
            if bet.street is not None:
                one_of(f"{bet.name}'s street", bet.street, *(each.name for each in self.streets))
            if (cards := self.hole_cards + board_at(self, bet.street)) < 5:
                raise RulesError(
                    f"{bet.name} would read {cards} cards on {bet.street}, and a hand needs five"
                )

    def _check_amounts(self) -> None:
        amounts = {"max_payout": self.max_payout}
        for name, wager in all_wagers(self).items():
            amounts |= {f"{name}'s minimum": wager.minimum, f"{name}'s limit": wager.limit}
        for what, amount in amounts.items():
            if amount is not None:
                to_units(what, amount, self.unit)
        for wager in self.wagers:
            equals = equal_stakes(self)[wager.name]
            group = equals[: equals.index(wager) + 1]  # so that the first to clash is named
            least = max(each.minimum or self.unit for each in group)
            if any(each.limit is not None and each.limit < least for each in group):
                raise RulesError(f"no stake fits both {wager.name} and the wager that it matches")


def _checked_list(what: str, parts: Iterable[P], kind: type[P]) -> tuple[P, ...]:
    return tuple(instance(f"each of {what}", p, kind) for p in ordered(what, parts, MAX_PARTS))


def _check_distinct(what: str, names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise RulesError(f"more than one {what} is named {name!r}")
