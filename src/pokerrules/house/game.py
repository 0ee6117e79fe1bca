"""The definition of a game against the house."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, Self, TypeVar

from pokerrules.cards.cards import CardsLike
from pokerrules.cards.decks import STANDARD_DECK, Deck
from pokerrules.cards.hand_rules import HandRule
from pokerrules.cards.shuffle import HolesLike, Stream
from pokerrules.checks import MAX_SEATS, instance, label, one_of, ordered, whole
from pokerrules.house.dealing import shuffle
from pokerrules.house.engine import RoundEngine, take_stakes
from pokerrules.house.layout import board_size, dealer_size, draw_size, extra_size
from pokerrules.house.paytable_changes import changed_table, place_of, with_copies, with_tables
from pokerrules.house.paytables import HoleTable, Paytable, Qualifier
from pokerrules.house.round import Round
from pokerrules.house.streets import Street
from pokerrules.house.validity import check_game
from pokerrules.house.wagers import Result, SideBet, Wager
from pokerrules.house.wire import HouseGameWire, read_game, write_game
from pokerrules.parts import Part
from pokerrules.play import wire
from pokerrules.play.card_sources import read_stock
from pokerrules.play.money import Money, optional, positive

P = TypeVar("P", bound=Part)
MAX_PARTS = 16
_HIGH_HAND = HandRule()


@dataclass(frozen=True, init=False)
class HouseGame(Part):
    """A game in which each seat plays against the dealer's hand, or against a paytable alone.

    :param wagers: the wagers that are staked before the deal. Bets and the house edge are
        measured in multiples of the first one, which is usually the Ante.
    :param streets: the order of dealing and deciding.
    :param play: the wager that bets go on. It is settled once, on their total.
    :param max_bets: a seat that has made this many bets decides no more; None for no such limit.
    :param qualifier: the hand that the dealer needs; None if the dealer always qualifies.
    :param max_payout: the most that one seat's winning wagers pay together, stakes not counted.
    :param unit: the smallest amount of money.
    :param rounding: which way a win finer than the unit goes.
    :param hole_cards: how many cards each seat gets. With the board, they must make a hand.
    :param hand: how hands are ranked, for the showdown, the qualifier and the paytables.
    :param dealer_cards: how many cards the dealer gets; None for as many as a seat. With 0 there
        is no dealer, and each wager's ``on_win`` pays every hand that is not folded.
    :param dealer_up: how many of the dealer's cards, from the first, are dealt face up.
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
    hand: HandRule
    dealer_cards: int | None
    dealer_up: int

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
        hand: HandRule = _HIGH_HAND,
        dealer_cards: int | None = None,
        dealer_up: int = 0,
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
            hand=instance("hand", hand, HandRule),
            dealer_cards=None if dealer_cards is None else whole("dealer_cards", dealer_cards),
            dealer_up=whole("dealer_up", dealer_up),
        )
        check_game(self)

    @property
    def capacity(self) -> int:
        """How many can play at once: ``max_players``, or fewer if the deck would run out."""
        spare = len(self.deck) - board_size(self) - dealer_size(self) - extra_size(self)
        return min(self.max_players, spare // (self.hole_cards + draw_size(self)))

    def deal(
        self,
        *stakes: Mapping[str, Money] | None,
        bankrolls: Sequence[Money | None] | None = None,
        seed: int | None = None,
        hole: HolesLike | None = None,
        dealer: CardsLike | None = None,
        board: CardsLike | None = None,
        extra: CardsLike | None = None,
        meters: Mapping[str, Money] | None = None,
        order: CardsLike | None = None,
        live: bool = False,
    ) -> Round:
        """Start a round.

        :param stakes: a mapping for each seat, such as ``{"ante": 10}``; None for an empty seat.
        :param bankrolls: each seat's money before staking, or None for no limit. A seat must be
            able to stay in the round, and is offered only the bets that it can pay.
        :param seed: repeats a deal, for tests and research; a small seed can be guessed.
            Without one, the operating system's secure generator shuffles.
        :param hole: the cards to pin for each seat: its hole, and then any that it will draw.
            ``dealer``, ``board`` and ``extra`` pin cards in the same way; ``extra`` is for side
            bets' extra cards. All other cards are shuffled.
        :param meters: the meter of each staked side bet that pays a :class:`Jackpot`, by name.
        :param order: the whole deck, top card first, to deal in :ref:`the order of dealing`.
        :param live: whether to wait for each card, until :meth:`~Round.supply` gives it. Neither
            this nor ``order`` goes with a seed or pinned cards.
        """
        stream, public = Stream(seed), take_stakes(self, stakes, bankrolls, meters)
        if order is not None or live is not False:
            pins = {"hole": hole, "dealer": dealer, "board": board, "extra": extra}
            stock = read_stock(self.deck, order, live, seed=seed, **pins)
            piles = [()] * (public.table_size() + 3)  # with the extra cards, dealer and board
            return Round(RoundEngine.begin(public, piles, stock))
        return Round(RoundEngine.begin(public, shuffle(public, stream, hole, dealer, board, extra)))

    def with_paytable(
        self,
        wager: str,
        paytable: Paytable | HoleTable | Mapping[str, Any],
        *,
        on: Result | None = None,
    ) -> HouseGame:
        """A copy in which a wager, a bonus or a side bet pays by another table.

        Where several tables have the same lines, as in Let It Ride, they change together: in every
        main wager if the first wager is named, and otherwise within the named wager.

        :param wager: its name in a settlement, such as ``"ante"`` or ``"ante bonus"``.
        :param paytable: a whole table, which keeps the old one's ``otherwise`` unless it states
            its own. A mapping such as ``{"flush": 3}`` changes only those lines, and None as the
            odds takes a line out.
        :param on: the one result of a main wager whose table changes. By default it is the table
            for a win, along with its copies for other results.
        :raises RulesError: if a table that pays "for 1" is given bare numbers with no ``pays``.
        """
        place = place_of(self, wager, on)
        table = changed_table(self, place, paytable)
        return with_tables(self, with_copies(self, place, table, across_results=on is None))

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


def _checked_list(what: str, parts: Iterable[P], kind: type[P]) -> tuple[P, ...]:
    return tuple(instance(f"each of {what}", p, kind) for p in ordered(what, parts, MAX_PARTS))
