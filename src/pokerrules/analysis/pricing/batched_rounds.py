"""Plays many rounds of a house game at once, as arrays.

Each round's cards are really dealt and ranked. The seats then follow fixed choices, or those that a
solver has kept. All that settlement needs to know of one seat's round is packed into one number,
its *code*, so that each distinct code has to be settled only once.

Cards are sets, as C holds them. A *deal* has a row of them for each pile and a column for each
round. It starts with the plan's piles, of which the holes are empty. Each seat's own piles follow.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial, reduce
from itertools import accumulate, pairwise
from math import prod
from operator import or_
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.decisions import Feature, Piles, Sets, grade_sets, list_sets, read_feature
from pokerrules._native.rankings import RANK_BITS, card_set
from pokerrules._native.rounds import deal_rounds
from pokerrules._native.walk import NONE
from pokerrules.analysis.solver.choices import ChoiceKeeper
from pokerrules.analysis.solver.holes import lines_met
from pokerrules.analysis.solver.plan import (
    FIRST_STREET,
    HOLE,
    SHOWDOWN_RESULTS,
    DealPiles,
    SettledRound,
)
from pokerrules.analysis.solver.stakes import StakedGame
from pokerrules.analysis.solver.strategies import Strategy, all_choices
from pokerrules.cards.decks import rank_mask
from pokerrules.cards.hand_rules import hand_order, native_rule
from pokerrules.cards.hands import HandTest
from pokerrules.cards.shuffle import Stream
from pokerrules.errors import LimitError
from pokerrules.house.betting import Position, after, opening, with_bets
from pokerrules.house.game import (
    HouseGame,
    dealer_size,
    draw_size,
    finished_hand,
    main_wagers,
    qualifying,
    reading_of,
    tests_of,
)
from pokerrules.house.paytables import HoleTable
from pokerrules.house.prizes import Jackpot
from pokerrules.house.readings import Reading
from pokerrules.house.settlement import NO_LOSER, Outcome, ruling_on, settle, share_meters
from pokerrules.house.wagers import SideBet
from pokerrules.play.actions import Action

Codes: TypeAlias = NDArray[np.int64]
_Grades: TypeAlias = NDArray[np.integer[Any]]
_Known: TypeAlias = dict[tuple[Reading, int], _Grades]
_Reader: TypeAlias = Callable[[Reading], _Grades]

# Changing this would change what every seed deals. A batch's arrays fit in a processor's cache.
BATCH_ROUNDS = 2**14
_MOST_CODES = 2**63
_RANKS = RANK_BITS + 1  # a grade's traits are a multiple of this
_KEPT_SETTLEMENTS = 20_000  # each takes about a kilobyte
_WIN, _TIE, _LOSS = range(3)  # places in SHOWDOWN_RESULTS


class Ending(NamedTuple):
    """How one seat's round ends."""

    code: int
    # Where several seats hit one jackpot, what this seat's percentage of each meter applies to.
    shares: tuple[tuple[str, int], ...] | None = None


class Played(NamedTuple):
    """One seat's part in many rounds."""

    codes: Codes
    # By street: its place among all the street's choices, or the set that it discarded. That is 0
    # in a round where the seat did not decide there, and there is no entry for a fixed choice.
    choices: Mapping[int, Sets]


def fixed_choices(game: HouseGame, strategy: Strategy) -> dict[int, Action]:
    """The streets on which the cards make no difference, because there is only one choice."""
    only = {n: each.choices[0] for n, each in enumerate(game.streets) if len(each.choices) == 1}
    return only | dict(strategy.fixed)


def needs_solving(game: HouseGame, strategy: Strategy) -> bool:
    """Whether a seat can come to a choice that depends on its cards."""
    fixed, position = fixed_choices(game, strategy), opening(game)
    while position.street in fixed:
        position = after(game, position, fixed[position.street])
    return position.street < len(game.streets)


class BatchedRounds:
    """A table at which every seat has the same stakes and strategy. Threads may share it.

    ``keeper`` has the choices of a solve, and may be None unless :func:`needs_solving`.
    """

    def __init__(
        self, staked: StakedGame, strategy: Strategy, keeper: ChoiceKeeper | None, seats: int
    ) -> None:
        self.staked, self.seats, self._keeper = staked, seats, keeper
        game = self._game = staked.game
        self.piles, self._fixed = DealPiles(game), fixed_choices(game, strategy)
        # A seat's own piles are its hole, and one for each card that it might draw.
        self._own = (game.hole_cards, *[1] * draw_size(game))
        #: How many cards each pile of a deal has.
        self.sizes = self.piles.owed(HOLE) + self._own * seats
        self._positions, self._following = _positions(game, self._fixed)
        self._bets = [bet for bet in game.side_bets if bet.name in staked.stakes]
        self._hole_tables = {
            bet.name: _HoleRanks(bet.paytable)
            for bet in self._bets
            if isinstance(bet.paytable, HoleTable)
        }
        self._bands = _bands_read(game, self._bets)
        # A code's digits are the seat's position, its result, and the band of each hand.
        bands = (each.count for each in self._bands)
        self._bases = (len(self._positions), len(SHOWDOWN_RESULTS), *bands)
        #: Every code is less than this.
        self.code_count = prod(self._bases)
        if self.code_count >= _MOST_CODES:
            raise LimitError(
                f"the staked side bets can end in more than {_MOST_CODES:.0e} ways together, "
                "which is too many to simulate in batches; stake fewer of them"
            )
        self._settled: dict[Ending, SettledRound] = {}

    def deals(self, seed: int, start: int, end: int) -> Iterator[Sets]:
        """A deal for each batch of the seed's rounds. ``start`` must begin a batch."""
        stream, deck = Stream(seed), bytes(self._game.deck)
        key = stream.bits(64), stream.bits(64)
        for first in range(start, end, BATCH_ROUNDS):
            rounds = min(BATCH_ROUNDS, end - first)
            yield deal_rounds(deck, self.sizes, key, first // BATCH_ROUNDS, rounds)

    def lay_out(self, rounds: Iterable[Sequence[int]]) -> Sets:
        """The deal in which each round has these cards, one pile after another."""
        spans = list(pairwise(accumulate(self.sizes, initial=0)))
        piles = [[card_set(cards[start:end]) for start, end in spans] for cards in rounds]
        return np.array(piles, np.uint64).T

    def own_piles(self, seat: int) -> range:
        """Where a deal has this seat's hole, and then each card that it might draw."""
        first = len(self.piles.sizes) + seat * len(self._own)
        return range(first, first + len(self._own))

    def play(self, deal: Sets) -> list[Played]:
        """Plays each seat through every round of a deal."""
        shared: _Known = {}
        return [self._play_seat(deal, seat, shared) for seat in range(self.seats)]

    def settled(self, ending: Ending) -> SettledRound:
        if (known := self._settled.get(ending)) is None:
            known = self._settle(ending)
            if len(self._settled) < _KEPT_SETTLEMENTS:
                self._settled[ending] = known
        return known

    def shared_jackpots(self, played: Sequence[Played]) -> Iterator[tuple[int, list[Ending]]]:
        """Each round in which several seats hit a jackpot, with the ending of every seat."""
        if self.seats == 1 or not self.staked.meters:
            return
        codes = np.array([seat.codes for seat in played])
        hits = {code: self._jackpots(code) for code in np.unique(codes).tolist()}
        # The shares depend only on who hits what, so one code stands for all that hit alike.
        stand_ins, share = {hit: code for code, hit in hits.items()}, cache(self._share)
        alike = {code: stand_ins[hit] for code, hit in hits.items()}
        winning = [code for code, hit in hits.items() if hit]
        rounds = np.flatnonzero(np.isin(codes, winning).sum(axis=0) > 1)
        for round_, of_seats in zip(rounds.tolist(), codes[:, rounds].T.tolist(), strict=True):
            yield round_, list(map(Ending, of_seats, share(*map(alike.get, of_seats))))

    def nets(self, deal: Sets) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """By round, what each seat would win if it shared no jackpot, and what they win in all."""
        played = self.play(deal)
        codes, places = np.unique([seat.codes for seat in played], return_inverse=True)
        nets = np.array([self.settled(Ending(code)).net for code in codes.tolist()], np.float64)
        alone = nets[places].reshape(self.seats, -1).T
        totals = alone.sum(axis=1)
        for round_, endings in self.shared_jackpots(played):
            totals[round_] = sum(self.settled(ending).net for ending in endings)
        return alone, totals

    def _play_seat(self, deal: Sets, seat: int, shared: _Known) -> Played:
        """``shared`` keeps the grades that are the same for every seat."""
        game, piles = self._game, list(deal[: len(self.piles.sizes)])
        piles[HOLE], *stock = (deal[pile] for pile in self.own_piles(seat))
        positions, choices = self._choose(piles, stock)
        own: _Known = {}

        def read(reading: Reading, traits: int) -> _Grades:
            known = own if "seat" in reading.holes else shared
            if (reading, traits) not in known:
                known[reading, traits] = self._grade(reading, piles, traits)
            return known[reading, traits]

        seat_bands, dealer_bands, *side_bands = self._bands
        ours = read(finished_hand(game), seat_bands.traits)
        theirs = np.ones_like(ours)
        result = np.full(len(ours), _WIN, np.int8)
        if dealer_size(game):
            theirs = read(finished_hand(game).of("dealer"), dealer_bands.traits)
            lead = (ours & RANK_BITS) - (theirs & RANK_BITS)
            result = (_TIE - np.sign(lead)).astype(np.int8)
        digits = [result, seat_bands.of(ours), dealer_bands.of(theirs)]
        for bet, bands in zip(self._bets, side_bands, strict=True):
            read_for_bet = partial(read, traits=bands.traits)
            digits.append(bands.of(self._read_side_bet(bet, piles, read_for_bet, result)))
        codes = positions.astype(np.int64)
        for digit, base in zip(digits, self._bases[1:], strict=True):
            codes *= base
            codes += digit
        return Played(codes, choices)

    def _choose(
        self, piles: list[Sets], stock: list[Sets]
    ) -> tuple[NDArray[np.intp], dict[int, Sets]]:
        """Each round's last position, and its choices. It fills in the holes after each draw."""
        rounds, hole, made = len(piles[HOLE]), HOLE, {}
        positions = np.zeros(rounds, np.intp)
        streets = np.array([position.street for position in self._positions])
        for street, rules in enumerate(self._game.streets):
            pile, choices = FIRST_STREET + street, np.zeros(rounds, np.uint64)
            if street in self._fixed and street in self._following:
                positions = self._following[street][:, 0].take(positions)
            elif street in self._following:
                assert self._keeper is not None
                deciding = np.flatnonzero((streets == street).take(positions))
                seen = np.array([each.take(deciding) for each in piles[: pile + 1]])
                draws_from = hole if rules.draw else NONE
                choices[deciding] = self._keeper.on_street(street, seen, draws_from)
                made[street] = choices
                positions = self._following[street][positions, 0 if rules.draw else choices]
            if rules.draw:
                piles[pile] = _after_draw(piles[hole], choices, stock[: rules.draw])
                hole, stock = pile, stock[rules.draw :]
        return positions, made

    def _read_side_bet(
        self, bet: SideBet, piles: list[Sets], read: _Reader, result: _Grades
    ) -> _Grades:
        reading = reading_of(self._game, bet)
        if reading.rule is None:
            holes, dealers = self._cards(reading, piles)
            table = self._hole_tables[bet.name]
            return table.ranks(holes, dealers if "dealer" in reading.holes else None)
        if not reading.of_loser:
            return read(reading)
        ours, theirs = map(read, reading.sides)
        return np.select([result == _WIN, result == _LOSS], [theirs, ours], NO_LOSER)

    def _cards(self, reading: Reading, piles: list[Sets]) -> tuple[Sets, Sets]:
        """The cards that are ranked as the hole, and as the board."""
        hole, board = (
            reduce(or_, (piles[pile] for pile in side)) if side else np.zeros_like(piles[HOLE])
            for side in self.piles.read_by(reading, reading.draws)
        )
        return hole, board

    def _grade(self, reading: Reading, piles: list[Sets], traits: int) -> _Grades:
        """Without traits, a grade is only the rank, which is several times quicker to find."""
        assert reading.rule is not None
        holes, boards = self._cards(reading, piles)
        if traits:
            return grade_sets(native_rule(reading.rule), traits, holes, boards)
        rule, deck = native_rule(reading.rule), rank_mask(self._game.deck)
        return read_feature(Feature.HAND, Piles(holes, boards, boards), rule, deck, 0)

    def _settle(self, ending: Ending) -> SettledRound:
        (game, stakes, meters), code = self.staked, ending.code
        digits: list[int] = []
        for base in reversed(self._bases):
            code, digit = divmod(code, base)
            digits.insert(0, digit)
        position, result = self._positions[digits[0]], SHOWDOWN_RESULTS[digits[1]]
        ours, theirs, *sides = map(_Bands.lowest_grade, self._bands, digits[2:])
        outcome = Outcome(
            "fold" if position.folded else result,
            theirs in qualifying(game),
            ours,
            {bet.name: grade for bet, grade in zip(self._bets, sides, strict=True)},
        )
        meters = meters if ending.shares is None else dict(ending.shares)
        nets = settle(game, with_bets(game, stakes, position.play), outcome, meters)
        return SettledRound(position.play, outcome, nets)

    def _jackpots(self, code: int) -> tuple[tuple[str, Jackpot], ...]:
        """Each side bet on which a seat hits a jackpot, with that prize."""
        outcome = self.settled(Ending(code)).outcome
        prizes = ((bet.name, ruling_on(self._game, bet.name, outcome).odds) for bet in self._bets)
        return tuple((name, prize) for name, prize in prizes if isinstance(prize, Jackpot))

    def _share(self, *codes: int) -> list[tuple[tuple[str, int], ...]]:
        """The ``shares`` of each seat's ending, in a round that has these codes."""
        game, stakes, meters = self.staked
        alone = dict(enumerate(self.settled(Ending(code)) for code in codes))
        with_play = {n: with_bets(game, stakes, alone[n].play) for n in alone}
        shares, _ = share_meters(game, meters, with_play, {n: alone[n].outcome for n in alone})
        return [tuple(shares[n].items()) for n in alone]


class _Bands:
    """Numbers the grades that some tests treat alike: by runs of ranks, and then by traits."""

    def __init__(self, tests: Sequence[HandTest]) -> None:
        self._lowest = sorted({1}.union(*(test.starts for test in tests)))
        self._of_rank = np.searchsorted(self._lowest, np.arange(_RANKS), side="right") - 1
        self.traits = reduce(or_, (test.traits for test in tests), 0)
        self.count = len(self._lowest) * (1 + self.traits // _RANKS)

    def of(self, grades: _Grades) -> _Grades:
        """The grades must have no other traits."""
        if not self.traits:
            return self._of_rank.take(grades)
        cases = grades // _RANKS
        bands: _Grades = self._of_rank.take(grades & RANK_BITS) + len(self._lowest) * cases
        return bands

    def lowest_grade(self, band: int) -> int:
        case, run = divmod(band, len(self._lowest))
        return self._lowest[run] + _RANKS * case


def _bands_read(game: HouseGame, bets: Iterable[SideBet]) -> list[_Bands]:
    """Those of the seat's finished hand, the dealer's, and the hand that each bet reads."""
    return [
        _Bands(tests_of(game, *main_wagers(game))),
        _Bands([qualifying(game).test(hand_order(game.hand))]),
        *(_Bands([HandTest([NO_LOSER]), *tests_of(game, bet)]) for bet in bets),
    ]


class _HoleRanks:
    """Reads a hole table. On each side, the holes that allow the same lines are of one kind."""

    def __init__(self, table: HoleTable) -> None:
        self._kind_of = np.zeros((2, 52, 52), np.intp)
        seat, dealer = dict[int, int](), dict[int, int]()  # each kind's number, by its lines
        for side, kinds in enumerate((seat, dealer)):
            for (low, high), met in lines_met(table, side).items():
                self._kind_of[side, high, low] = kinds.setdefault(met, len(kinds))
        self._ranks = np.array([[(ours & its).bit_length() for its in dealer] for ours in seat])

    def ranks(self, holes: Sets, dealers: Sets | None) -> _Grades:
        """``dealers`` is None if no line reads the dealer's hole."""
        theirs = 0 if dealers is None else self._kind_of[1][*list_sets(dealers, 2).T]
        ranks: _Grades = self._ranks[self._kind_of[0][*list_sets(holes, 2).T], theirs]
        return ranks


def _positions(
    game: HouseGame, fixed: Mapping[int, Action]
) -> tuple[list[Position], dict[int, NDArray[np.intp]]]:
    """The positions that a seat can reach, from the opening one, and where each choice leads.

    Each street with a decision has a table by position and choice, which leaves a seat that does
    not decide there where it is. A fixed choice has the only column, and so has a draw.
    """
    numbers, moves = {opening(game): 0}, []
    for street, rules in enumerate(game.streets):
        choices = all_choices(game, street)[: 1 if rules.draw else None]
        for position in [each for each in numbers if each.street == street]:
            following = [
                numbers.setdefault(after(game, position, choice), len(numbers))
                for choice in ([fixed[street]] if street in fixed else choices)
            ]
            moves.append((street, numbers[position], following))
    tables: dict[int, NDArray[np.intp]] = {}
    for street, number, following in moves:
        if street not in tables:
            tables[street] = np.arange(len(numbers))[:, None].repeat(len(following), axis=1)
        tables[street][number] = following
    return list(numbers), tables


def _after_draw(holes: Sets, discards: Sets, stock: Sequence[Sets]) -> Sets:
    holes = holes ^ discards
    for card in stock:
        holes |= card * (discards != 0)
        discards = discards & (discards - np.uint64(1))  # one fewer is left to replace
    return holes
