"""The definition of a game against the dealer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, Self, TypeVar

from pokerrules.core import wire
from pokerrules.core.actions import FOLD, Bet
from pokerrules.core.cards import CardsLike
from pokerrules.core.checks import MAX_SEATS, instance, label, one_of, ordered, whole
from pokerrules.core.decks import STANDARD_DECK, Deck
from pokerrules.core.errors import RulesError, quoted
from pokerrules.core.parts import Part
from pokerrules.core.shuffle import HolesLike, Stream
from pokerrules.house.money import Money, optional, positive, to_units
from pokerrules.house.paytables import Paytable, Qualifier
from pokerrules.house.round import Round
from pokerrules.house.settlement import CAP
from pokerrules.house.streets import Street
from pokerrules.house.wagers import RESULTS, Result, SideBet, Wager
from pokerrules.house.wire import HouseGameWire, SideBetWire, StreetWire, WagerWire, money_text

P = TypeVar("P", bound=Part)
_MAX_PARTS = 16


@dataclass(frozen=True, init=False)
class HouseGame(Part):
    """A game in which each seat plays against the dealer, on a shared board.

    :param wagers: staked before the deal. The first is the unit of bets and of the house edge.
    :param streets: the order of dealing and deciding.
    :param play: the wager that bets go on. It is settled once, on their total.
    :param max_bets: a seat that has made this many bets decides no more; None for no such limit.
    :param qualifier: the hand that the dealer needs; None if the dealer always qualifies.
    :param max_payout: the most that one seat's winning wagers pay together, stakes not counted.
    :param unit: the smallest amount of money.
    :param rounding: which way a win finer than the unit goes.
    :param hole_cards: for each seat and the dealer. With the board they make five to seven cards.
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
            wagers=_parts("wagers", wagers, Wager),
            streets=_parts("streets", streets, Street),
            play=None if play is None else instance("play", play, Wager),
            max_bets=None if max_bets is None else whole("max_bets", max_bets, 1, _MAX_PARTS),
            qualifier=None if qualifier is None else instance("qualifier", qualifier, Qualifier),
            side_bets=_parts("side_bets", side_bets, SideBet),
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
        return min(self.max_players, (len(self.deck) - self._board_size) // self.hole_cards - 1)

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
        return Round(self, stakes, bankrolls, Stream(seed), hole, dealer, board)

    def with_paytable(self, wager: str, paytable: Paytable, *, on: Result = "win") -> HouseGame:
        """A copy in which one wager or side bet pays by another table.

        :param on: which result of a main wager the table is for.
        """
        instance("paytable", paytable, Paytable)
        one_of("on", on, *RESULTS)
        old = self._spots[one_of("the wager", wager, *self._spots)]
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
        return wire.encode(self._to_wire())

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The game that :meth:`to_json` wrote.

        :raises FormatError: if the text is malformed, too new or impossible.
        """
        with wire.restoring("game"):
            return cls._from_wire(wire.decode(text, HouseGameWire))

    @cached_property
    def _spots(self) -> dict[str, Wager | SideBet]:
        """Every wager by name, in the order of a settlement."""
        spots = (*self.wagers, self.play, *self.side_bets)
        return {spot.name: spot for spot in spots if spot is not None}

    @cached_property
    def _up_front(self) -> dict[str, Wager | SideBet]:
        """What can be staked before the deal, by name."""
        return {name: spot for name, spot in self._spots.items() if spot is not self.play}

    @cached_property
    def _equals(self) -> dict[str, list[Wager]]:
        """For each wager, all whose stakes must equal its own, itself included, in order."""
        equals: dict[str, list[Wager]] = {}
        for wager in self.wagers:
            equals[wager.name] = [] if wager.matches is None else equals[wager.matches]
            equals[wager.name].append(wager)
        return equals

    @cached_property
    def _may_fold(self) -> bool:
        return any(FOLD in street.choices for street in self.streets)

    @cached_property
    def _cap(self) -> int | None:
        cap = self.max_payout
        return None if cap is None else to_units("max_payout", cap, self.unit)

    @cached_property
    def _board_size(self) -> int:
        return sum(street.board for street in self.streets)

    def _board_at(self, street: str | None) -> int:
        """How many board cards are out as of a street; None is the last."""
        names = [each.name for each in self.streets]
        last = len(names) if street is None else names.index(street)
        return sum(each.board for each in self.streets[: last + 1])

    def _check_streets(self) -> None:
        _check_distinct("street", [street.name for street in self.streets])
        if not self.streets:
            raise RulesError("a game needs at least one street")
        cards = self.hole_cards + self._board_size
        if not 5 <= cards <= 7:
            raise RulesError(
                f"a hand needs five to seven cards, and {self.hole_cards} hole cards "
                f"with {self._board_size} on the board make {cards}"
            )
        if self.capacity < 1:
            raise RulesError(f"a deck of {len(self.deck)} cards cannot deal a seat and the dealer")
        for street in self.streets:
            if self.play is None and any(isinstance(choice, Bet) for choice in street.choices):
                raise RulesError(f"{street.name} offers a bet, so the game needs a play wager")

    def _check_wagers(self) -> None:
        if not self.wagers:
            raise RulesError("a game needs at least one wager")
        spots = (*self.wagers, self.play, *self.side_bets)
        _check_distinct("wager", [spot.name for spot in spots if spot is not None])
        if CAP in self._spots:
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
            if (cards := self.hole_cards + self._board_at(bet.street)) < 5:
                raise RulesError(
                    f"{bet.name} would read {cards} cards on {bet.street}, and a hand needs five"
                )

    def _check_amounts(self) -> None:
        amounts = {"max_payout": self.max_payout}
        for name, spot in self._spots.items():
            amounts |= {f"{name}'s minimum": spot.minimum, f"{name}'s limit": spot.limit}
        for what, amount in amounts.items():
            if amount is not None:
                to_units(what, amount, self.unit)
        for wager in self.wagers:
            equals = self._equals[wager.name]
            group = equals[: equals.index(wager) + 1]  # so that the first to clash is named
            least = max(each.minimum or self.unit for each in group)
            if any(each.limit is not None and each.limit < least for each in group):
                raise RulesError(f"no stake fits both {wager.name} and the wager that it matches")

    def _to_wire(self) -> HouseGameWire:
        return HouseGameWire(
            version=1,
            name=self.name,
            deck=self.deck.ranks,
            hole_cards=self.hole_cards,
            qualifier=None if self.qualifier is None else self.qualifier.hand,
            wagers=tuple(map(WagerWire.of, self.wagers)),
            play=None if self.play is None else WagerWire.of(self.play),
            max_bets=self.max_bets,
            streets=tuple(StreetWire(s.name, s.board, s.choices) for s in self.streets),
            side_bets=tuple(map(SideBetWire.of, self.side_bets)),
            max_payout=money_text(self.max_payout),
            unit=f"{self.unit:f}",
            rounding=self.rounding,
            max_players=self.max_players,
        )

    @classmethod
    def _from_wire(cls, data: HouseGameWire) -> Self:
        return cls(
            data.name,
            deck=Deck.from_ranks(data.deck),
            hole_cards=data.hole_cards,
            qualifier=None if data.qualifier is None else Qualifier(data.qualifier),
            wagers=(wager.build() for wager in data.wagers),
            play=None if data.play is None else data.play.build(),
            max_bets=data.max_bets,
            streets=(Street(s.name, board=s.board, choices=s.choices) for s in data.streets),
            side_bets=(bet.build() for bet in data.side_bets),
            max_payout=data.max_payout,
            unit=data.unit,
            rounding=data.rounding,
            max_players=data.max_players,
        )


def _parts(what: str, parts: Iterable[P], kind: type[P]) -> tuple[P, ...]:
    return tuple(instance(f"each of {what}", p, kind) for p in ordered(what, parts, _MAX_PARTS))


def _check_distinct(what: str, names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise RulesError(f"more than one {what} is named {name!r}")
