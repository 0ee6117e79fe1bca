"""A game against the house: its definition, what follows from it, and the checks of it.

The functions after the class answer questions about a game: which wagers it has, how many cards
it deals, and which cards decide each wager. Rounds and the solver ask them, so neither needs to
know the kinds of side bet. The checks that the parts fit together come last.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from pokerrules.cards.cards import CardsLike
from pokerrules.cards.decks import STANDARD_DECK, Deck, deck_or_name
from pokerrules.cards.hand_rules import (
    HandRule,
    any_cards,
    check_deck_fits,
    hand_order,
    misfit,
    shared_ranker,
)
from pokerrules.cards.hands import (
    SUIT_TRAITS,
    HandTest,
    Members,
    bands_for,
    check_fits_rule,
    every_rank,
    is_only_a_colour,
    needed_members,
)
from pokerrules.cards.rankings import hand_size, lowest_card_rank
from pokerrules.cards.ranks import HandRank
from pokerrules.cards.shuffle import Cards, HolesLike
from pokerrules.checks import (
    MAX_SEATS,
    already_accepted,
    instance,
    is_newly_defined,
    label,
    one_of,
    ordered,
    whole,
)
from pokerrules.errors import RulesError, quoted
from pokerrules.house.lines import Lines
from pokerrules.house.paytable_changes import Place, Table, changed_table, place_of, with_copies
from pokerrules.house.paytables import (
    HoleTable,
    Paytable,
    Qualifier,
    check_fits_deck,
    check_lines_can_pay,
    hands_of,
    hole_lines,
    leaves_out,
    line_ranges,
    reads_dealer,
    resolved,
    treats_suits_alike,
    warn_of_disorder,
    with_defaults_stated,
)
from pokerrules.house.readings import READS, Reading
from pokerrules.house.streets import Street
from pokerrules.house.wagers import Result, SideBet, Wager, has_jackpot, pays_on, paytables_of
from pokerrules.house.wire import HouseGameWire
from pokerrules.parts import Converted, Part, checked, derived, or_none, part
from pokerrules.play import wire
from pokerrules.play.actions import FOLD, Action, Bet
from pokerrules.play.codecs import read_part, write_part
from pokerrules.play.fingerprints import fingerprint_of, meaning
from pokerrules.play.money import Money, multiplied, optional, positive, read_factor, to_units

if TYPE_CHECKING:
    from pokerrules.house.round import Round

P = TypeVar("P", bound=Part)
W = TypeVar("W", Wager, SideBet)
MAX_PARTS = 16
CAP = "cap"  # the name of the line for what the maximum payout took off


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
    :param side_bets: the optional wagers that a seat may also stake.
    :param deck: a :class:`~pokerrules.Deck`, ``"standard"`` or ``"royal"``.
    :param max_players: the most seats that a round may have.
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
    deck: Converted[Deck | str, Deck] = checked(deck_or_name, default=STANDARD_DECK)
    hole_cards: int = checked(whole, 1, default=2)
    max_players: int = checked(whole, 1, MAX_SEATS, default=6)
    hand: HandRule = checked(instance, HandRule, default=HandRule())
    dealer_cards: int | None = checked(or_none(whole), default=None)
    dealer_up: int = checked(whole, default=0)

    def __attrs_post_init__(self) -> None:
        if dealer_size(self) and is_newly_defined():
            for wager in main_wagers(self):
                _check_otherwise_is_stated(wager)
        # A saved game states every default. So does this one, so that equal games act alike.
        self._set(
            wagers=tuple(map(with_defaults_stated, self.wagers)),
            play=self.play and with_defaults_stated(self.play),
            side_bets=tuple(map(with_defaults_stated, self.side_bets)),
        )
        _check_game(self)

    @cached_property
    def capacity(self) -> int:
        """How many can play at once: ``max_players``, or fewer if the deck would run out."""
        spare = len(self.deck) - board_size(self) - dealer_size(self) - extra_size(self)
        return min(self.max_players, spare // (self.hole_cards + draw_size(self)))

    @property
    def fingerprint(self) -> str:
        """20 hex digits that are equal for equal rules, in this release and in later ones.

        The game's own name does not count, and neither does the way in which a rule is written.
        """
        return fingerprint_of(self)

    def describe(self) -> str:
        """The rules in words, as lines of plain text."""
        from pokerrules.reports.rules import rules_text

        return rules_text(self)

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
        # Rounds are built on games, so this one import points the other way and must wait.
        import pokerrules.house.round as rounds

        pins = {"hole": hole, "dealer": dealer, "board": board, "extra": extra}
        return rounds.deal_round(self, stakes, bankrolls, meters, seed, pins, order, live)

    def with_paytable(
        self,
        wager: str,
        paytable: Paytable | HoleTable | Mapping[Any, Any],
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
        wagers, place = all_wagers(self), place_of(staked_on(self), wager, on)
        table = changed_table(wagers, place, paytable, has_dealer=dealer_size(self) > 0)
        return with_tables(self, with_copies(wagers, place, table, across_results=on is None))

    def scaled(self, factor: Money, *, unit: Money | None = None) -> HouseGame:
        """A copy for another currency, with every minimum, limit and ``max_payout`` multiplied.

        :param factor: how much of the new currency stands for 1 of the old, such as 1000 or "0.5".
        :param unit: the new currency's smallest amount. By default the unit does not change.
        :raises RulesError: if an amount would not be a multiple of the unit. None is ever rounded.
        """
        times = read_factor(factor)
        new_unit = self.unit if unit is None else positive("the unit", unit)
        to_units("the unit", new_unit, new_unit)  # refuses "1.000", which could be a thousand

        def scale(amount: Decimal | None) -> Decimal | None:
            return None if amount is None else multiplied(amount, times)

        def with_limits(wager: W) -> W:
            return wager.replace(minimum=scale(wager.minimum), limit=scale(wager.limit))

        with already_accepted():
            return self.replace(
                wagers=[with_limits(wager) for wager in self.wagers],
                side_bets=[with_limits(bet) for bet in self.side_bets],
                max_payout=scale(self.max_payout),
                unit=new_unit,
            )

    def to_json(self) -> str:
        """The definition as versioned JSON."""
        return wire.encode(write_game(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> HouseGame:
        """The game that :meth:`to_json` wrote.

        :raises FormatError: if the text is malformed, too new or impossible.
        """
        with wire.restoring("game"):
            return read_game(wire.decode(text, HouseGameWire))


def with_tables(game: HouseGame, tables: Mapping[Place, Table]) -> HouseGame:
    """A copy of the game with these tables in their places."""

    def changed(wager: W) -> W:
        fields: dict[str, Any] = {at.field: tables[at] for at in tables if at.wager == wager.name}
        return wager.replace(**fields) if fields else wager

    return game.replace(
        wagers=[changed(wager) for wager in game.wagers],
        play=game.play and changed(game.play),
        side_bets=[changed(bet) for bet in game.side_bets],
    )


@meaning.register
def _(table: HoleTable) -> object:
    """A fingerprint reads the holes themselves, since "KK+" and "AA, KK" are one range."""
    holes = tuple(
        tuple(frozenset(map(frozenset, held)) for held in ranges) for ranges in line_ranges(table)
    )
    return meaning((holes, tuple(prize for _, prize in table.lines), table.otherwise))


@derived
def write_game(game: HouseGame) -> HouseGameWire:
    return write_part(HouseGameWire, game)


def read_game(data: HouseGameWire) -> HouseGame:
    return read_part(HouseGame, data)


def main_wagers(game: HouseGame) -> list[Wager]:
    return [*game.wagers, game.play] if game.play else [*game.wagers]


@derived
def all_wagers(game: HouseGame) -> dict[str, Wager | SideBet]:
    """Every wager and side bet by name, in the order of a settlement."""
    wagers: list[Wager | SideBet] = [*main_wagers(game), *game.side_bets]
    return {wager.name: wager for wager in wagers}


@derived
def staked_on(game: HouseGame) -> dict[str, Wager | SideBet]:
    """Maps each line of a settlement, except the cap, to the wager whose stake it pays on."""
    lines: dict[str, Wager | SideBet] = {}
    for name, wager in all_wagers(game).items():
        lines[name] = wager
        lines |= {line: wager for line, owner in bonuses(game).items() if owner is wager}
    return lines


@derived
def bonuses(game: HouseGame) -> dict[str, Wager]:
    """The wagers that have a bonus, by the name of its line."""
    return {f"{wager.name} bonus": wager for wager in main_wagers(game) if wager.bonus}


@derived
def capped_lines(game: HouseGame) -> frozenset[str]:
    """The lines whose wins count toward the maximum payout."""
    return frozenset(staked_on(game)) - {bet.name for bet in game.side_bets if not bet.capped}


@derived
def meter_names(game: HouseGame) -> tuple[str, ...]:
    """The side bets that pay a jackpot. Each has a meter of its own."""
    return tuple(bet.name for bet in game.side_bets if has_jackpot(bet.paytable))


@derived
def up_front(game: HouseGame) -> dict[str, Wager | SideBet]:
    """What can be staked before the deal, by name."""
    return {name: wager for name, wager in all_wagers(game).items() if wager is not game.play}


@derived
def equal_stakes(game: HouseGame) -> dict[str, list[Wager]]:
    """For each wager, all the wagers whose stakes must equal its own, itself included."""
    groups: dict[str, list[Wager]] = {}
    for wager in game.wagers:
        groups[wager.name] = [] if wager.matches is None else groups[wager.matches]
        groups[wager.name].append(wager)
    return groups


def limit_of(game: HouseGame, name: str) -> Decimal | None:
    """The most that may be staked on a wager, given the limits of those that must equal it."""
    equals = [all_wagers(game)[name], *equal_stakes(game).get(name, ())]
    return min((each.limit for each in equals if each.limit is not None), default=None)


def unlimited_under_cap(game: HouseGame) -> list[str]:
    """The wagers that take any stake though their wins are capped, so a win may pay almost none."""
    capped = () if game.max_payout is None else capped_lines(game)
    return [name for name in up_front(game) if name in capped and limit_of(game, name) is None]


@derived
def cap_in_units(game: HouseGame) -> int | None:
    return None if game.max_payout is None else to_units("max_payout", game.max_payout, game.unit)


@derived
def may_fold(game: HouseGame) -> bool:
    return any(FOLD in street.choices for street in game.streets)


@derived
def board_size(game: HouseGame) -> int:
    return board_at(game, None)


def dealer_size(game: HouseGame) -> int:
    """How many cards the dealer gets, which is 0 in a game that has none."""
    return game.hole_cards if game.dealer_cards is None else game.dealer_cards


@derived
def extra_size(game: HouseGame) -> int:
    return max((bet.extra_cards for bet in game.side_bets), default=0)


@derived
def draw_size(game: HouseGame) -> int:
    """The most cards that one seat can draw in a round."""
    return sum(street.draw for street in game.streets)


def board_at(game: HouseGame, street: str | None) -> int:
    """How many board cards are out on a street. None stands for the last street."""
    return sum(each.board for each in _streets_through(game, street))


def draws_at(game: HouseGame, street: str | None) -> int:
    """How many draws there have been by the end of a street."""
    return sum(each.draw > 0 for each in _streets_through(game, street))


def _streets_through(game: HouseGame, street: str | None) -> tuple[Street, ...]:
    names = [each.name for each in game.streets]
    return game.streets if street is None else game.streets[: names.index(street) + 1]


@derived
def finished_hand(game: HouseGame) -> Reading:
    """The seat's finished hand, which decides every main wager and bonus."""
    return Reading(("seat",), draws_at(game, None), board_size(game), 0, game.hand)


def reading_of(game: HouseGame, wager: Wager | SideBet) -> Reading:
    return finished_hand(game) if isinstance(wager, Wager) else _side_readings(game)[wager.name]


@derived
def _side_readings(game: HouseGame) -> dict[str, Reading]:
    return {bet.name: _side_reading(game, bet) for bet in game.side_bets}


def _side_reading(game: HouseGame, bet: SideBet) -> Reading:
    if isinstance(bet.paytable, HoleTable):
        source = READS["both holes" if reads_dealer(bet.paytable) else "hole"]
        return Reading(source.holes, 0, 0, 0, None)
    holes, has_board, of_loser = READS[bet.reads]
    draws = draws_at(game, bet.street) if has_board and "seat" in holes else 0
    board = board_at(game, bet.street) if has_board else 0
    # Without both a hole and the board, from_hole has no meaning.
    rule = bet.hand or (game.hand if holes and has_board else any_cards(game.hand))
    return Reading(holes, draws, board, bet.extra_cards, rule, of_loser)


def sizes_read(game: HouseGame, reading: Reading) -> tuple[int, int]:
    """How many cards one of a reading's sides ranks as its hole, and how many as its board."""
    sizes = game.hole_cards, dealer_size(game), reading.board, reading.extra
    hole, board = reading.pick(*((0,) * size for size in sizes))
    return len(hole), len(board)


def rank_hand(rule: HandRule, hole: Cards, board: Cards) -> HandRank:
    """A house game's hand rules have no qualifier, so every hand has a rank."""
    return cast("HandRank", shared_ranker(rule)(hole, board))


def tables_of(game: HouseGame, wager: Wager | SideBet) -> list[Lines]:
    """A wager's tables, with its bonus last, as its hand rule reads them."""
    if isinstance(wager, SideBet) and isinstance(wager.paytable, HoleTable):
        return [hole_lines(wager.paytable)]
    order = hand_order(reading_of(game, wager).rule or game.hand)
    return [resolved(table, order) for table in paytables_of(wager)]


def tests_of(game: HouseGame, *wagers: Wager | SideBet) -> list[HandTest]:
    """All that these wagers ask of the hand that they read."""
    return [table.test for wager in wagers for table in tables_of(game, wager)]


def bands_of(game: HouseGame, wager: Wager | SideBet) -> tuple[int, ...]:
    """The lowest rank of each run of ranks that the wager pays alike, if their traits are alike.

    A table with lines for a flush and a straight makes three such *bands*.
    """
    return bands_for(tests_of(game, wager), None, game.deck)


def names_suits(game: HouseGame, bet: SideBet) -> bool:
    """Whether cards that differ only by an exchange of suits may meet different lines."""
    if isinstance(bet.paytable, HoleTable):
        return not treats_suits_alike(bet.paytable)
    return bool(tables_of(game, bet)[0].traits & SUIT_TRAITS)


def goes_by_rank(game: HouseGame, bet: SideBet) -> bool:
    """Whether the bet has a paytable that asks nothing of a hand but its rank."""
    return isinstance(bet.paytable, Paytable) and not tables_of(game, bet)[0].traits


def reads_only_colours(bet: SideBet) -> bool:
    """Such a bet ranks no hand, so it may read any number of cards."""
    return isinstance(bet.paytable, Paytable) and all(map(is_only_a_colour, hands_of(bet.paytable)))


@derived
def qualifying(game: HouseGame) -> Members:
    """The hands with which the dealer qualifies."""
    if game.qualifier is None:
        return Members(every_rank(hand_order(game.hand)))
    return needed_members(game.qualifier.hand, game.hand)


def needs_at(game: HouseGame, street: int) -> dict[Action, Members]:
    """The hands that may take each of a street's choices, for those that need one."""
    return _needs(game)[street]


@derived
def _needs(game: HouseGame) -> list[dict[Action, Members]]:
    found = []
    for street in game.streets:
        with _blamed(f"{street.name}'s needs"):
            found.append({choice: needed_members(hand, game.hand) for choice, hand in street.needs})
    return found


def _check_game(game: HouseGame) -> None:
    """Refuses parts that do not fit together, and gives the reason."""
    _check_distinct("street", [street.name for street in game.streets])
    if not game.streets:
        raise RulesError("a game needs at least one street")
    _check_cards(game)
    _check_streets(game)
    _check_wagers(game)
    for bet in game.side_bets:
        if bet.street is not None:
            one_of(f"{bet.name}'s street", bet.street, *(each.name for each in game.streets))
    for bet in game.side_bets:
        _check_side_bet(game, bet)
    _check_phrases(game)
    _check_amounts(game)
    if is_newly_defined():
        _check_cap(game)


def _check_cards(game: HouseGame) -> None:
    board, dealer = board_size(game), dealer_size(game)
    _check_rule(game, "the game's hand", game.hand)
    if game.hand == HandRule() and not 5 <= game.hole_cards + board <= 7:
        raise RulesError(
            f"a hand needs five to seven cards, and {game.hole_cards} hole cards "
            f"with {board} on the board make {game.hole_cards + board}"
        )
    _check_fit("a seat's hand", game.hand, game.hole_cards, board)
    if dealer:
        _check_fit("the dealer's hand", game.hand, dealer, board)
    elif game.qualifier is not None:
        raise RulesError(
            "dealer_cards is 0, so there is no hand for the qualifier to read; "
            "set the qualifier to None as well"
        )
    if game.dealer_up > dealer:
        raise RulesError(f"dealer_up is {game.dealer_up}, which is more than the {dealer} dealt")
    if game.capacity < 1:
        whom = "a seat and the dealer" if dealer else "a seat"
        raise RulesError(f"a deck of {len(game.deck)} cards cannot deal {whom}")


def _check_rule(game: HouseGame, what: str, rule: HandRule) -> None:
    if rule.qualifier is not None:
        raise RulesError(
            f"{what} has a qualifier of its own, but every hand in a house game needs a rank; "
            "use the game's qualifier, or the lowest line of a paytable"
        )
    if min(game.deck.cards).rank < lowest_card_rank(rule.ranking):
        raise RulesError(f"the {rule.ranking} ranking needs a deck with no card below a six")
    check_deck_fits(rule, game.deck, what)


def _check_fit(what: str, rule: HandRule, hole: int, board: int) -> None:
    # The bounds keep a vast size away from C, which refuses far smaller ones.
    if reason := misfit(rule, min(hole, 99), min(board, 99)):
        raise RulesError(f"{what} cannot be ranked: {reason}")


def _check_streets(game: HouseGame) -> None:
    for street in game.streets:
        if game.play is None and any(isinstance(choice, Bet) for choice in street.choices):
            raise RulesError(f"{street.name} offers a bet, so the game needs a play wager")
        if street.draw > game.hole_cards:
            raise RulesError(
                f"{street.name} draws up to {street.draw} cards, and a seat has {game.hole_cards}"
            )
        if street.needs:
            what = f"the hand that a choice on {street.name} needs"
            _check_fit(what, game.hand, game.hole_cards, board_at(game, street.name))


def _check_wagers(game: HouseGame) -> None:
    if not game.wagers:
        raise RulesError("a game needs at least one wager")
    wagers = (*game.wagers, game.play, *game.side_bets)
    _check_distinct("wager", [wager.name for wager in wagers if wager is not None])
    if CAP in all_wagers(game):
        raise RulesError(f"no wager may be named {CAP!r}: settlements use it for the cap")
    for name in bonuses(game):
        if name in all_wagers(game):
            raise RulesError(f"no wager may be named {name!r}: settlements use it for a bonus")
    earlier: list[str | None] = [None]
    for wager in game.wagers:
        if wager.matches not in earlier:
            raise RulesError(
                f"{wager.name} matches {quoted(wager.matches)}, which is not an earlier wager"
            )
        earlier.append(wager.name)
    play = game.play
    if play is not None and (play.matches or play.minimum or play.limit):
        raise RulesError(f"bets size {play.name}, so it takes no matches, minimum or limit")


def _check_otherwise_is_stated(wager: Wager) -> None:
    """By a table's own default, a hand that beat or tied the dealer would lose."""
    for result in ("win", "tie"):
        table = pays_on(wager, result)
        if isinstance(table, Paytable) and leaves_out(table, "otherwise"):
            raise RulesError(
                f"{wager.name}'s on_{result} table must say what a {result} below its lowest line "
                'gets; give it otherwise=1, otherwise="push" or otherwise="lose"'
            )


def _check_side_bet(game: HouseGame, bet: SideBet) -> None:
    reading = reading_of(game, bet)
    holes, rule, seat, dealer = reading.holes, reading.rule, game.hole_cards, dealer_size(game)
    if "dealer" in holes and not dealer:
        raise RulesError(f"{bet.name} reads a second hand, but dealer_cards is 0")
    if rule is None:
        if seat != 2 or ("dealer" in holes and dealer != 2):
            raise RulesError(f"{bet.name} pays by a hole table, which reads holes of two cards")
        if isinstance(bet.paytable, HoleTable) and game.deck != STANDARD_DECK:
            with _blamed(f"{bet.name}, on a deck of {game.deck.ranks}"):
                check_fits_deck(bet.paytable, game.deck)
        return
    _check_rule(game, f"{bet.name}'s hand", rule)
    _, shared = sizes_read(game, reading)
    if not (holes or shared):
        raise RulesError(f"{bet.name} reads the board, but no board card is out by then")
    if reads_only_colours(bet):
        return
    if not holes and shared in (3, 4) and hand_size(rule.ranking) > shared:
        raise RulesError(
            f"{bet.name} would read {shared} board cards, which are too few for its hand; give it "
            f"hand=HandRule(Ranking.{'THREE' if shared == 3 else 'FOUR'}_CARD)"
        )
    if bet.street is not None and "seat" in holes and seat + shared < 5 == hand_size(rule.ranking):
        raise RulesError(
            f"{bet.name} would read {seat + shared} cards on {bet.street}, and a hand needs five"
        )
    for side in reading.sides:
        _check_fit(f"the cards that {bet.name} reads", rule, *sizes_read(game, side))


def _check_phrases(game: HouseGame) -> None:
    with _blamed("the qualifier"):
        qualifying(game)
    _needs(game)
    for name, wager in all_wagers(game).items():
        reading = reading_of(game, wager)
        rule = reading.rule or game.hand
        cards = max(sum(sizes_read(game, side)) for side in reading.sides)
        for table in paytables_of(wager):
            with _blamed(f"{name}'s paytable"):
                for hands in hands_of(table):
                    check_fits_rule(hands, rule)
                resolved(table, order := hand_order(rule))
                if is_newly_defined():
                    check_lines_can_pay(table, order, all_play=cards == hand_size(rule.ranking))
                warn_of_disorder(table, order)


@contextmanager
def _blamed(what: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise RulesError(f"{what}: {error}") from None


def _check_amounts(game: HouseGame) -> None:
    for bet in game.side_bets:
        if has_jackpot(bet.paytable) and bet.minimum == 1 and 1 % game.unit:
            raise RulesError(
                f"{bet.name} pays a jackpot, so by default it costs 1, which is not a multiple of "
                f"the game's unit; state its price, as in minimum={game.unit:f}, "
                f"limit={game.unit:f}"
            )
    amounts = {"the unit": game.unit, "max_payout": game.max_payout}
    for name, each in all_wagers(game).items():
        amounts |= {f"{name}'s minimum": each.minimum, f"{name}'s limit": each.limit}
    for what, amount in amounts.items():
        if amount is not None:
            to_units(what, amount, game.unit)
    for wager in game.wagers:
        equals = equal_stakes(game)[wager.name]
        group = equals[: equals.index(wager) + 1]  # so that the first to clash is named
        least = max(each.minimum or game.unit for each in group)
        if any(each.limit is not None and each.limit < least for each in group):
            raise RulesError(f"no stake fits both {wager.name} and the wager that it matches")


def _check_cap(game: HouseGame) -> None:
    """Refuses a cap that would cut even a win of 1 to 1, as when only a limit has been raised."""
    if (cap := game.max_payout) is None:
        return
    for name, wager in all_wagers(game).items():
        limit = limit_of(game, name)
        what, stake = ("minimum", wager.minimum or 0) if limit is None else ("limit", limit)
        if name in capped_lines(game) and stake > cap:
            raise RulesError(
                f"max_payout is {cap:f}, which is less than an even-money win at {name}'s {what} "
                f"of {stake:f}; raise max_payout or set it to None, or lower the {what}"
            )


def _check_distinct(what: str, names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise RulesError(f"more than one {what} is named {name!r}")
