"""The plan of a game: all that a solver needs to know of its rules.

A plan answers three questions. What may the seat choose, and where does each choice lead? Which
hands decide the round in the end? What does each set of those hands pay? The answers come from the
functions that also play real rounds. A solver adds only the cards: it lays the plan out as a
:class:`Graph` for C, with its own order of dealing and reading them.

Hands are ranked, and the ranks are sorted into *bands*. A band is a run of ranks that every wager
treats alike, and is known by its lowest rank. A table that pays on trips and on a flush has three.
Where a table asks for more than the rank, a run may have further bands, which are known by grades.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from math import gcd
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

from pokerrules._native.rankings import NativeRule
from pokerrules.analysis.solver.holes import has_starting_hands
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.analysis.solver.strategies import BEST, Strategy
from pokerrules.cards.hand_rules import hand_order, misfit, native_rule
from pokerrules.cards.hands import SUIT_TRAITS, HandTest, bands_for, rank_in
from pokerrules.cards.rankings import category_runs
from pokerrules.cards.shuffle import Cards
from pokerrules.errors import LimitError
from pokerrules.house.betting import Position, after, menu, opening, with_bets
from pokerrules.house.game import (
    HouseGame,
    board_at,
    dealer_size,
    finished_hand,
    main_wagers,
    names_suits,
    needs_at,
    qualifying,
    rank_hand,
    reading_of,
    sizes_read,
    tests_of,
)
from pokerrules.house.paytables import HoleTable, hole_rank
from pokerrules.house.readings import Reading
from pokerrules.house.settlement import NO_LOSER, Outcome, cards_count_after_fold, settle
from pokerrules.house.streets import bet_size
from pokerrules.house.wagers import Result, SideBet
from pokerrules.play.actions import Action, Discard

if TYPE_CHECKING:  # it loads NumPy, which most games do not need
    from pokerrules.analysis.solver.suits import SuitedHand

MAX_POSITIONS = 10_000
MAX_OUTCOMES = 1_000_000
_MAX_PAYOFF = 2**63 - 1

HOLE, DEALER_UP, FIRST_STREET = range(3)  # the first piles of a deal
SHOWDOWN_RESULTS: tuple[Result, ...] = ("win", "tie", "loss")  # in the order of C's payoffs

Bands: TypeAlias = tuple[int, ...]  # the lowest rank of each, from 1
Exchange: TypeAlias = tuple[int, ...]  # the suit that takes the place of each suit in every line
NO_EXCHANGE: Exchange = (0, 1, 2, 3)
Node = TypeVar("Node")


class Situation(NamedTuple):
    """All that a seat's future depends on, other than the cards."""

    position: Position
    draws: int = 0  # how many the seat has had
    bets: tuple[int, ...] = ()  # in Antes on each street so far, while a strategy's rule may ask


@dataclass(frozen=True, eq=False)
class HandPiles:
    """The piles of cards that are ranked together, such as the seat's hole with the flop.

    There is one object for each hand, however many wagers read it.
    """

    reading: Reading
    hole: tuple[int, ...]  # the piles that are ranked as the hole
    board: tuple[int, ...]  # and as the board; a bet on both holes has the dealer's here
    rule: NativeRule | None
    hole_table: HoleTable | None  # it ranks the cards in place of a rule; with neither, they rank 1

    def rank(self, hole: Cards, board: Cards) -> int:
        if self.hole_table is not None:
            return hole_rank(self.hole_table, hole, board)
        rule = self.rule and self.reading.rule
        return 1 if rule is None else rank_hand(rule, hole, board)


#: The rank of each of some hands, rounded down to its band.
Ranks: TypeAlias = tuple[tuple[HandPiles, int], ...]


class Showdown(NamedTuple):
    """The hands that decide a round once the seat has made its last choice."""

    bands: Mapping[HandPiles, Bands]  # of each hand that a payout depends on
    seat: HandPiles  # its finished hand, which is in ``bands`` only if it matters
    dealer: HandPiles
    # The hand that each side bet reads; for the losing hand, the seat's and then the dealer's.
    side_bets: Mapping[str, tuple[HandPiles, ...]]
    suited: Mapping[HandPiles, SuitedHand]  # those whose bands also depend on their suits


class SettledRound(NamedTuple):
    """One way for a round to end, with its settlement."""

    play: int  # the total of the seat's bets, in Antes
    outcome: Outcome
    nets: Mapping[str, int]  # in units, for each line of the settlement

    @property
    def net(self) -> int:
        return sum(self.nets.values())


#: Each way in which a round can end, with the number of deals that end so.
Counted: TypeAlias = Sequence[tuple[SettledRound, int]]


class Solved(NamedTuple):
    """What a solver finds."""

    counted: Counted
    preflop: Mapping[str, Mapping[Action, Fraction]]  # each starting hand's value of each choice
    solves: int = 1  # a player was shown each decision so many times


class Plan:
    """A game at some stakes, for a seat that plays by ``strategy``.

    :param funds: how many Antes of bets the seat can pay in all, or None for any number.
    :param by_category: whether each category of the seat's hand starts a band, even if it pays as
        the one below does. A report needs that, since its return table lists them apart.
    :param exchange: for the lines that name suits. With None, no hand is taken to meet them.
    :param repeats: how many plans like this one are to be solved, which the limits allow for.
    """

    def __init__(
        self,
        staked: StakedGame,
        strategy: Strategy = BEST,
        *,
        funds: int | None = None,
        by_category: bool = False,
        exchange: Exchange | None = NO_EXCHANGE,
        repeats: int = 1,
    ) -> None:
        self.staked, self.game, self.strategy = staked, staked.game, strategy
        self.exchange, self.repeats = exchange or NO_EXCHANGE, repeats
        names, by_suits = frozenset(staked.stakes), exchange is not None
        self._hands = _hands_of_game(staked.game, names, by_category, by_suits)
        self.piles, self._funds = self._hands.piles, funds
        self._stakes_by_play: dict[int, Mapping[str, int]] = {}

    @property
    def goes_by_rank(self) -> bool:
        """Whether ranks decide every choice and payout, other than those that name suits."""
        needed = filter(None, (self._hands.needed(n, 0) for n in range(len(self.game.streets))))
        every = [*self._hands.showdown(False, 0).bands.values(), *(bands for _, bands in needed)]
        return all(band == rank_in(band) or band & SUIT_TRAITS for bands in every for band in bands)

    @property
    def has_chart(self) -> bool:
        """Whether a report wants the best first choice for each starting hand."""
        is_free = opening(self.game).street not in self.strategy.given
        return is_free and self.strategy.logged is None and has_starting_hands(self.game)

    def is_over(self, situation: Situation) -> bool:
        """Whether the seat has made its last choice."""
        return situation.position.street == len(self.game.streets)

    def hand_needed(self, situation: Situation) -> tuple[HandPiles, Bands] | None:
        """The seat's hand so far, if some choices need one. Each band has a menu of its own."""
        return self._hands.needed(situation.position.street, situation.draws)

    def choices(self, situation: Situation, rank: int | None) -> dict[Action, Situation]:
        """Where each choice leads. Of two that are worth the same, a solver takes the first.

        ``rank`` is that of :meth:`hand_needed`, if there is such a hand.
        """
        offered = menu(self.game, situation.position, self._funds, rank)
        choices = self.strategy.narrow(situation.position.street, offered)
        return {choice: self._after(situation, choice) for choice in choices}

    def after_draw(self, situation: Situation) -> Situation:
        """Where a draw leads, whichever cards are discarded."""
        return self._after(situation, Discard())._replace(draws=situation.draws + 1)

    def showdown(self, situation: Situation) -> Showdown:
        """The hands that decide the round, if the seat neither folds nor draws from here on."""
        return self._hands.showdown(situation.position.folded, situation.draws)

    def settle(
        self, situation: Situation, ranks: Mapping[HandPiles, int], result: Result | None
    ) -> SettledRound:
        """Settles a round that is over, given the ranks of its showdown's hands.

        ``result`` compares the seat's hand with the dealer's, and is None if they are not
        compared. A hand that is not in ``ranks`` changes no payout, and so gets the lowest rank.
        """
        _, seat, dealer, side_bets, _ = self.showdown(situation)
        side_ranks = {}
        for name, hands in side_bets.items():
            if len(hands) == 1:
                side_ranks[name] = ranks.get(hands[0], 1)
            elif result in ("win", "loss"):
                side_ranks[name] = ranks.get(hands[1] if result == "win" else hands[0], 1)
            else:
                side_ranks[name] = NO_LOSER
        position = situation.position
        outcome = Outcome(
            "fold" if position.folded else result or "win",
            dealer not in ranks or ranks[dealer] in self._hands.qualifier,
            ranks.get(seat, 1),
            side_ranks,
        )
        return self.settle_outcome(position.play, outcome)

    def settle_outcome(self, play: int, outcome: Outcome) -> SettledRound:
        game, stakes, meters = self.staked
        if play not in self._stakes_by_play:
            self._stakes_by_play[play] = with_bets(game, stakes, play)
        return SettledRound(
            play, outcome, settle(game, self._stakes_by_play[play], outcome, meters)
        )

    def as_payoffs(self, nets: Sequence[int]) -> tuple[list[int], Fraction]:
        """Divides the nets by their greatest common divisor, to keep C's sums small.

        Returns these payoffs, and what a payoff of 1 is worth in Antes.
        """
        divisor = gcd(*nets) or 1
        if max(map(abs, nets)) > _MAX_PAYOFF * divisor:
            raise LimitError(
                f"a payout at these stakes is more than {_MAX_PAYOFF:.1e} times the amount that "
                "all payouts are multiples of; use smaller or rounder stakes"
            )
        return [net // divisor for net in nets], Fraction(divisor, self.staked.ante)

    def _after(self, situation: Situation, choice: Action) -> Situation:
        street, position = situation.position.street, after(self.game, situation.position, choice)
        bets: tuple[int, ...] = ()
        # The bets are forgotten once no rule can ask for them, so that more situations are equal.
        if position.street <= max(self.strategy.asked, default=-1):
            bets = (*situation.bets, *[0] * (street - len(situation.bets)), bet_size(choice))
        return Situation(position, situation.draws, bets)


class _HandsOfGame:
    """Finds the hands that a game's wagers and streets read, and their bands.

    This is the one place in which a plan reads paytables, the qualifier, ``needs`` and hand rules.
    """

    def __init__(
        self, game: HouseGame, staked: frozenset[str], by_category: bool, by_suits: bool
    ) -> None:
        self._by_suits = by_suits
        self._game, self._staked, self._by_category = game, staked, by_category
        self.piles, self.qualifier = DealPiles(game), qualifying(game)
        self._hands: dict[object, HandPiles] = {}
        self.showdown = cache(self._find_showdown)

    def needed(self, street: int, draws: int) -> tuple[HandPiles, Bands] | None:
        game = self._game
        if not (needs := needs_at(game, street)):
            return None
        so_far = finished_hand(game)._replace(board=board_at(game, game.streets[street].name))
        tests = [each.test(hand_order(game.hand)) for each in needs.values()]
        return self._hand(so_far, draws), bands_for(tests, game.hand, game.deck)

    def _find_showdown(self, folded: bool, draws: int) -> Showdown:
        game, finished = self._game, finished_hand(self._game)
        seat = self._hand(finished, draws)
        dealer = self._hand(finished.of("dealer"), draws)
        order, main = hand_order(game.hand), main_wagers(game)
        tests: dict[HandPiles, list[HandTest]] = {}  # of each hand that matters
        if not folded or cards_count_after_fold(game, [wager.name for wager in main]):
            tests[seat] = tests_of(game, *main)
            if self._by_category:
                tests[seat].append(HandTest([*category_runs(order)]))
        if not folded and dealer_size(game):
            tests[dealer] = [self.qualifier.test(order)]
        side_bets, by_suits = {}, defaultdict(list)
        for bet in (bet for bet in game.side_bets if bet.name in self._staked):
            sides = reading_of(game, bet).sides
            side_bets[bet.name] = hands = tuple(self._hand(side, draws, bet) for side in sides)
            if bet.survives_fold or not folded:
                if len(hands) > 1:  # the showdown decides which of them is the losing hand
                    tests.setdefault(seat, [])
                    tests.setdefault(dealer, [])
                for hand in hands:
                    tests.setdefault(hand, []).extend(tests_of(game, bet))
                    if self._by_suits and names_suits(game, bet):
                        by_suits[hand].append(bet)
        bands = {hand: bands_for(tests[hand], hand.reading.rule, game.deck) for hand in tests}
        suited = {}
        for hand, bets in by_suits.items():
            from pokerrules.analysis.solver.suits import SuitedHand

            suited[hand] = SuitedHand(game, hand.reading, bets, bands[hand], tests[hand])
            bands[hand] = suited[hand].bands
        return Showdown(bands, seat, dealer, side_bets, suited)

    def _hand(self, reading: Reading, draws: int, bet: SideBet | None = None) -> HandPiles:
        game, (hole, board) = self._game, self.piles.read_by(reading, draws)
        rule, table, name = None, None, None
        if bet is not None and isinstance(bet.paytable, HoleTable):
            table, name = None if names_suits(game, bet) else bet.paytable, bet.name
        elif reading.rule is not None and not misfit(reading.rule, *sizes_read(game, reading)):
            rule = native_rule(reading.rule)
        hand = HandPiles(reading, hole, board, rule, table)
        return self._hands.setdefault((reading.holes, hole, board, rule, name), hand)


# The amounts staked change no hand, so the plans of one game at different stakes share these.
_hands_of_game = lru_cache(maxsize=128)(_HandsOfGame)


class DealPiles:
    """Numbers the piles in which a deal's cards lie, in the order in which the seat sees them.

    After the hole and the dealer's up cards, each street has one: its board cards, or the hole as
    its draw leaves it. Then come the dealer's other cards, and the extra cards.
    """

    def __init__(self, game: HouseGame) -> None:
        streets = list(enumerate(game.streets, FIRST_STREET))
        extras = sorted({0, *(bet.extra_cards for bet in game.side_bets)})
        self._dealer_down = FIRST_STREET + len(streets)
        #: The piles of the hole as dealt, and after each draw.
        self.holes = [HOLE, *(pile for pile, street in streets if street.draw)]
        #: How many cards each pile has in the end.
        self.sizes = (
            game.hole_cards,
            game.dealer_up,
            *(game.hole_cards if street.draw else street.board for street in game.streets),
            dealer_size(game) - game.dealer_up,
            *(more - fewer for fewer, more in pairwise(extras)),
        )
        #: The piles of the board.
        self.board = [pile for pile, street in streets if street.board]
        self._extra = range(self._dealer_down + 1, len(self.sizes))

    def owed(self, dealt: int) -> tuple[int, ...]:
        """How many cards each pile lacks once the first ``dealt`` piles are full.

        A draw's pile lacks none until the seat has discarded.
        """
        return tuple(
            0 if pile < dealt or pile in self.holes else size
            for pile, size in enumerate(self.sizes)
        )

    def read_by(self, reading: Reading, draws: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The piles that a reading takes as the hole and as the board, after so many draws."""
        seat = [self.holes[min(reading.draws, draws)]]
        dealer = DEALER_UP, self._dealer_down
        hole, board = reading.pick(*map(self._by_card, (seat, dealer, self.board, self._extra)))
        return tuple(dict.fromkeys(hole)), tuple(dict.fromkeys(board))

    def lay_out(self, holes: Sequence[Cards], dealer_up: Cards, board: Cards) -> list[Cards]:
        """The cards in each pile, from the holes that a seat has held and what it can see."""
        piles: list[Cards] = [()] * len(self.sizes)
        piles[DEALER_UP] = dealer_up
        for pile, hole in zip(self.holes, holes, strict=False):
            piles[pile] = hole
        for pile in self.board:
            piles[pile], board = board[: self.sizes[pile]], board[self.sizes[pile] :]
        return piles

    def _by_card(self, piles: Iterable[int]) -> tuple[int, ...]:
        """The pile of each card that these piles hold."""
        return tuple(pile for pile in piles for _ in range(self.sizes[pile]))


class Decision(NamedTuple):
    """A node at which the seat chooses."""

    situation: Situation
    choices: tuple[Action, ...]  # in the order of the node's children; empty in a draw


class Graph(Generic[Node]):
    """A plan as one solver lays it out. A node comes after those that it leads to."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.nodes: list[Node] = []
        #: The nodes at which the seat chooses, by their numbers.
        self.decisions: dict[int, Decision] = {}
        #: Those of them at which the strategy must be asked.
        self.asked: dict[int, Decision] = {}
        #: What a payoff of 1 is worth in Antes. It is known once the graph has been settled.
        self.worth = Fraction(0)

    def add(self, node: Node, decision: Decision | None = None) -> int:
        """Returns the new node's number."""
        if (number := len(self.nodes)) == MAX_POSITIONS:
            raise too_many(f"{MAX_POSITIONS:,} positions")
        self.nodes.append(node)
        if decision is not None:
            self.decisions[number] = decision
            if decision.situation.position.street in self.plan.strategy.asked:
                self.asked[number] = decision
        return number


def best_first(totals: Mapping[Action, int], antes: Fraction) -> dict[Action, Fraction]:
    """Each choice's value, the best first, if a total of 1 is worth ``antes``."""
    in_order = sorted(totals.items(), key=lambda pair: -pair[1])
    return {each: Fraction(total * antes.numerator, antes.denominator) for each, total in in_order}


def too_many(size: str) -> LimitError:
    return LimitError(
        f"the game's bets and side bets combine into more than {size}, which is too many to "
        "solve; offer fewer sizes of bet, or stake fewer side bets"
    )


def suited_bets(staked: StakedGame) -> list[SideBet]:
    """The staked side bets that name a suit or a colour."""
    game, stakes, _ = staked
    return [bet for bet in game.side_bets if bet.name in stakes and names_suits(game, bet)]
