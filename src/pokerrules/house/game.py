"""The definition of a game against the house."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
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
from pokerrules.parts import Converted, Part, checked, or_none, part
from pokerrules.play import wire
from pokerrules.play.card_sources import read_stock
from pokerrules.play.money import Money, optional, positive

P = TypeVar("P", bound=Part)
MAX_PARTS = 16


def _parts(what: str, parts: Iterable[P], kind: type[P]) -> tuple[P, ...]:
    return tuple(instance(f"each of {what}", p, kind) for p in ordered(what, parts, MAX_PARTS))


@part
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

    name: str = checked(label, what="a game's name", default="House game", kw_only=False)
    wagers: Converted[Iterable[Wager], tuple[Wager, ...]] = checked(_parts, Wager)
    streets: Converted[Iterable[Street], tuple[Street, ...]] = checked(_parts, Street)
    play: Wager | None = checked(or_none(instance), Wager, default=None)
    max_bets: int | None = checked(or_none(whole), 1, MAX_PARTS, default=None)
    qualifier: Qualifier | None = checked(or_none(instance), Qualifier, default=None)
    side_bets: Converted[Iterable[SideBet], tuple[SideBet, ...]] = checked(
        _parts, SideBet, default=()
    )
    max_payout: Converted[Money | None, Decimal | None] = checked(optional, default=None)
    unit: Converted[Money, Decimal] = checked(positive, default="0.01")
    rounding: Literal["down", "up"] = checked(one_of, "down", "up", default="down")
    deck: Deck = checked(instance, Deck, default=STANDARD_DECK)
    hole_cards: int = checked(whole, 1, default=2)
    max_players: int = checked(whole, 1, MAX_SEATS, default=6)
    hand: HandRule = checked(instance, HandRule, default=HandRule())
    dealer_cards: int | None = checked(or_none(whole), default=None)
    dealer_up: int = checked(whole, default=0)

    def __attrs_post_init__(self) -> None:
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
