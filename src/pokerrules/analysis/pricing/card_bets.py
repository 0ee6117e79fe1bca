"""The lines of a strategy card for a street that bets, such as "bet 2x with a pair or better".

A line is a choice, and a few conditions that must all hold. A scale measures one thing that a
player can see, such as the number of overcards. Each of its marks gives two conditions: to reach
it, and to fall short.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokerrules._native.decisions import Bins
from pokerrules.analysis.pricing.card_lines import NO_FIT, Line, Reader, named_hands, with_article
from pokerrules.analysis.pricing.card_search import (
    PRICE,
    Finder,
    Insertion,
    Losses,
    Standing,
    Trial,
    from_each_place,
    losses_of,
)
from pokerrules.analysis.solver.decisions import Decisions, hashed
from pokerrules.analysis.solver.spots import Flags, Numbers, Spots, strength
from pokerrules.analysis.solver.strategies import street_number
from pokerrules.cards.hand_rules import hand_order
from pokerrules.cards.hands import as_hands, is_plain
from pokerrules.cards.rankings import hand_size, lowest_ranks
from pokerrules.cards.ranks import RANK_NAMES, Category, plural
from pokerrules.house.game import board_at, dealer_size, needs_at
from pokerrules.house.streets import bet_size
from pokerrules.play.actions import Action

_MOST_CONDITIONS = 3
_BEAM = 6  # how many unfinished lines are given a further condition

_Numbered: TypeAlias = tuple[int, ...]  # conditions, by their places in a finder's list

_FACES, _ACE = len(RANK_NAMES), 12
_REPEATS = (
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.FULL_HOUSE,
    Category.FOUR_OF_A_KIND,
)

_HIDDEN = "A hidden pair is a pair or better, of a higher category than the board has by itself."
_OVERCARD = "An overcard is a hole card that ranks above every board card."
_FLUSH_DRAW = (
    "A flush draw has at least the given number of cards in the suit of a hole card. "
    "Only your longest such suit counts."
)
_TO_A_STRAIGHT = "Cards to a straight are different ranks of one straight, from the hole or board."
_OPEN_ENDED = "A straight draw is open-ended if two or more ranks would complete it."
_APART = "A nine and a seven are 2 ranks apart. The board counts, and an ace is high."
_OUTS = (
    "A dealer out is an unseen card that would by itself give the dealer a better hand "
    "than you have now, with the cards that are face up."
)
_UP_CARD = "The up card is the dealer's highest face-up card."


class Mark(NamedTuple):
    value: int
    reached: str
    short: str
    detail: int = 1  # of two conditions that do as well, the one with less detail is taken
    meanings: tuple[str, ...] = ()


class Scale(NamedTuple):
    feature: Callable[..., NDArray[Any]]  # takes the spots, and then the arguments
    arguments: tuple[int | str, ...]
    marks: tuple[Mark, ...]  # from the lowest
    meanings: tuple[str, ...] = ()


class Condition(NamedTuple):
    scale: Scale
    mark: Mark
    reached: bool

    def holds(self, reader: Reader) -> Flags:
        reaches = reader.read(self.scale.feature, *self.scale.arguments) >= self.mark.value
        return reaches if self.reached else ~reaches


class ChoiceLine(NamedTuple):
    choice: Action
    conditions: tuple[Condition, ...]

    @property
    def words(self) -> str:
        parts = [each.mark.reached if each.reached else each.mark.short for each in self.conditions]
        if len(parts) > 1:
            parts = [", ".join(parts[:-1]) + ", and " + parts[-1]]
        return " with ".join([str(self.choice), *parts])

    @property
    def meanings(self) -> tuple[str, ...]:
        return sum((each.scale.meanings + each.mark.meanings for each in self.conditions), ())

    def picks(self, reader: Reader) -> NDArray[np.intp]:
        fits = np.ones(len(reader.spots), bool)
        for condition in self.conditions:
            fits &= condition.holds(reader)
        return np.array([NO_FIT, reader.spots.choices.index(self.choice)], np.intp).take(fits)


class _Candidate(NamedTuple):
    """A line, with one more condition than the one that it came from."""

    score: float
    conditions: _Numbered
    place: int


class ChoiceFinder(Finder):
    """Builds lines a condition at a time, and keeps the few most promising each time.

    The marks cut each scale into bins, which are numbered through all the scales. A condition is
    then a run of bins, so one histogram tells what every condition would save.
    """

    def __init__(self, decisions: Decisions) -> None:
        spots = decisions.spots
        self._choices, self._conditions = spots.choices, list[Condition]()
        columns, runs, first = [], [], 0
        needed = dict(_needed(spots))
        for column, scale in enumerate(
            dict.fromkeys([*scales(spots), *(c.scale for c in needed.values())])
        ):
            values, end = [mark.value for mark in scale.marks], first + len(scale.marks) + 1
            # Features are small whole numbers, so each number's bin is found only once.
            numbers = np.arange(values[0] - 1, values[-1] + 1)
            bins = (first + np.searchsorted(values, numbers, "right")).astype(np.int16)
            columns.append(
                bins.take(scale.feature(spots, *scale.arguments) - numbers[0], mode="clip")
            )
            for cut, mark in enumerate(scale.marks, first + 1):
                self._conditions += [Condition(scale, mark, True), Condition(scale, mark, False)]
                runs += [(column, cut, end), (column, first, cut)]
            first = end
        self._columns, self._starts, self._ends = np.array(runs).T
        self._bins, self._losses = _merge_alike(np.array(columns), losses_of(decisions))
        self._table = Bins(self._bins.T, first)
        details = np.array([each.mark.detail + (not each.reached) for each in self._conditions])
        self._prices = PRICE + details * (PRICE // 8)
        self._needs: dict[Action, _Numbered] = dict.fromkeys(self._choices, ())
        for choice, condition in needed.items():
            self._needs[choice] = (self._conditions.index(condition),)

    def last_lines(self) -> list[Trial]:
        free = (choice for choice in self._choices if not self._needs[choice])
        return [self._trial(choice, ()) for choice in sorted(free, key=bet_size)]

    def best_line(self, standing: Standing, like: Line | None) -> Insertion | None:
        if isinstance(like, ChoiceLine):
            tried = [(like.choice, found) for found in self._near(standing, like)]
        else:
            tried = [
                (each, found) for each in self._choices for found in self._grow(standing, each)
            ]
        choice, best = max(tried, key=lambda pair: pair[1].score)
        if best.score <= 0:
            return None
        return Insertion(best.score, best.place, self._trial(choice, best.conditions))

    def _near(self, standing: Standing, line: ChoiceLine) -> Iterator[_Candidate]:
        """The best lines that change or add one condition, or that drop one and change one."""
        had, need = tuple(map(self._conditions.index, line.conditions)), self._needs[line.choice]
        starts = [tuple(each for each in had if each != dropped) for dropped in had]
        starts += [had] if len(had) < _MOST_CONDITIONS else []
        sums = self._summing(standing, line.choice)
        for start in dict.fromkeys(self._tidy((*each, *need)) for each in starts):
            if len(start) < _MOST_CONDITIONS:
                yield self._extend(start, *sums(start))

    def _grow(self, standing: Standing, choice: Action) -> Iterator[_Candidate]:
        beam, sums = [self._needs[choice]], self._summing(standing, choice)
        for spare in reversed(range(_MOST_CONDITIONS - len(beam[0]))):
            promising: dict[_Numbered, float] = {}
            for start in beam:
                gains, harms = sums(start)
                yield self._extend(start, gains, harms)
                if spare:
                    promising.update(self._promising(start, gains, harms))
            beam = sorted(promising, key=lambda each: -promising[each])[:_BEAM]

    def _extend(self, start: _Numbered, gains: Losses, harms: Losses) -> _Candidate:
        """The best line that adds at most one condition."""
        prices = self._prices + self._price(start)
        prices[list(start)] = self._price(start)  # to repeat a condition leaves the line as it is
        net = gains - harms - prices
        condition = int(net.max(axis=0).argmax())
        place = len(net) - 1 - int(net[::-1, condition].argmax())  # the last of equals
        return _Candidate(net[place, condition], self._tidy((*start, condition)), place)

    def _promising(self, start: _Numbered, gains: Losses, harms: Losses) -> dict[_Numbered, float]:
        """The lines that add the most promising condition of a scale, with their promise.

        A line that loses more than it saves is still promising if it saves much, since a further
        condition may remove its losses.
        """
        most = (gains * gains / (gains + harms + 1)).max(axis=0)
        most[list(start)] = 0
        order = np.argsort(-most, kind="stable")
        leaders = order[np.sort(np.unique(self._columns[order], return_index=True)[1])[:_BEAM]]
        return {self._tidy((*start, each)): most[each] for each in leaders.tolist() if most[each]}

    def _summing(self, standing: Standing, choice: Action) -> Callable[[_Numbered], Losses]:
        """The function that gives what lines of this choice would save, and what they would lose.

        Each has a row for each place in the list, and a column for each condition that is added.
        """
        savings = standing.losses - self._losses[self._choices.index(choice)]
        differs, groups = savings != 0, 2 * standing.places + (savings < 0)

        def sums(start: _Numbered) -> Losses:
            rows = np.flatnonzero(self._fits(start) & differs)
            amounts = np.abs(savings.take(rows))
            counts = self._table.histograms(rows, groups.take(rows), amounts, 2 * standing.length)
            below = np.zeros((standing.length, 2, counts.shape[1] + 1))
            below[..., 1:] = from_each_place(counts.reshape(standing.length, 2, -1)).cumsum(axis=2)
            within: Losses = below.take(self._ends, 2) - below.take(self._starts, 2)
            return within.swapaxes(0, 1)

        return sums

    def _tidy(self, conditions: _Numbered) -> _Numbered:
        """The conditions in the vocabulary's order, without any that another implies."""
        starts, ends, unique = self._starts, self._ends, sorted(set(conditions))
        return tuple(
            a
            for a in unique
            if not any(b != a and starts[a] <= starts[b] and ends[b] <= ends[a] for b in unique)
        )

    def _fits(self, conditions: _Numbered) -> Flags:
        fits = np.ones(self._bins.shape[1], bool)
        for each in conditions:
            bins, reached = self._bins[self._columns[each]], self._conditions[each].reached
            fits &= bins >= int(self._starts[each]) if reached else bins < int(self._ends[each])
        return fits

    def _price(self, conditions: _Numbered) -> int:
        return 2 * PRICE + int(self._prices[list(conditions)].sum())

    def _trial(self, choice: Action, conditions: _Numbered) -> Trial:
        line = ChoiceLine(choice, tuple(self._conditions[each] for each in conditions))
        rows = np.flatnonzero(self._fits(conditions))
        losses = self._losses[self._choices.index(choice)].take(rows)
        return Trial(line, rows, losses, self._price(conditions))


def scales(spots: Spots) -> list[Scale]:
    """All that can be said at these decisions, in the order in which a line says it."""
    game = spots.game
    board = board_at(game, spots.street)
    high = not game.hand.ranking.lowest_wins
    return [
        *_made_hands(spots, board, high),
        *(_draws(spots, board) if high and spots.to_come else ()),
        *_high_cards(spots, board),
        *(_board(spots, board, high) if board else ()),
        *_dealer(spots),
        *_earlier_bets(spots),
    ]


def _merge_alike(bins: NDArray[np.int16], losses: Losses) -> tuple[NDArray[np.int16], Losses]:
    """Merges the decisions that no condition tells apart. Each is a column of both results."""
    distinct, groups = np.unique(hashed(list(bins)), return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[groups] = np.arange(len(groups))
    merged = [np.bincount(groups, choice, len(distinct)) for choice in losses.T]
    return bins.take(examples, axis=1), np.array(merged, np.float64)


def _needed(spots: Spots) -> Iterator[tuple[Action, Condition]]:
    """For each choice that needs a hand, the condition that the seat has it."""
    street = street_number(spots.game, spots.street)
    for choice, hand in spots.game.streets[street].needs:
        scale, lowest = _hand_scale(spots), needs_at(spots.game, street)[choice].lowest
        mark = next((mark for mark in scale.marks if mark.value == lowest), None)
        if mark is None or not is_plain(as_hands(hand)):
            mark = Mark(1, str(hand), f"anything but {hand}")
            scale = Scale(_is_offered, (spots.choices.index(choice),), (mark,))
        yield choice, Condition(scale, mark, True)


def _is_offered(spots: Spots, place: int) -> Flags:
    return spots.offered[:, place]


def _hand_scale(spots: Spots) -> Scale:
    hands = named_hands(hand_order(spots.game.hand))
    marks = (_or_better(h.rank, h.name, h.detail)._replace(meanings=h.meanings) for h in hands)
    return _named("hand", marks)


def _made_hands(spots: Spots, board: int, high: bool) -> Iterator[Scale]:
    if spots.can_rank:
        yield _hand_scale(spots)
    elif high:
        pairs = [_or_better(r, f"a pair of {plural(r)}") for r in range(1, _FACES)]
        more = [_or_better(_FACES + each.value, with_article(str(each)), 0) for each in _REPEATS]
        yield Scale(_repeats, (), (_or_better(0, "a pair", 0), *pairs, *more))
    else:
        yield _named("pair_rank", [_some(0, "pair")])
    if board and high:
        yield _named("hidden_pair", [_some(1, "hidden pair")], _HIDDEN)
    if board and spots.game.hole_cards > 1:
        pairs = [_some(r, f"pocket pair of {plural(r)} or higher", 1) for r in range(1, _FACES)]
        yield Scale(_pocket_pair, (), (_some(0, "pocket pair"), *pairs))


def _draws(spots: Spots, board: int) -> Iterator[Scale]:
    size = hand_size(spots.game.hand.ranking)
    for count in range(max(size - spots.to_come, 2), size):
        draw = f"{count}-card flush draw"
        using = (
            _some(rank, f"{draw} using {_a_card(rank)} from the hole", 1)
            for rank in range(1, _FACES)
        )
        yield Scale(_flush_card, (count,), (_some(0, draw), *using), (_FLUSH_DRAW,))
    runs = (Mark(n, *_at_least(n, "card", " to a straight")) for n in range(2, size + 1))
    yield _named("connected", runs, _TO_A_STRAIGHT)
    yield _named("open_ended", [_some(1, "open-ended straight draw", 1)], _OPEN_ENDED)
    if spots.game.hole_cards + board < size:
        spans = (
            Mark(
                gap,
                f"your highest and lowest cards at least {gap} ranks apart",
                f"your highest and lowest cards less than {gap} ranks apart",
                2,
            )
            for gap in range(2, size + 1)
        )
        yield Scale(_spread, (), tuple(spans), (_APART,))


def _high_cards(spots: Spots, board: int) -> Iterator[Scale]:
    holes, where = spots.game.hole_cards, "hole " if board or spots.game.dealer_up else ""
    for count in range(1, holes + 1):
        yield Scale(_nth_hole_card, (count,), _of_rank(where, count))
    if board and not dealer_size(spots.game):  # the board is then as much the seat's as the hole
        for count in range(1, holes + board + 1):
            yield Scale(_nth_card, (count,), _of_rank("hole or board ", count))


def _board(spots: Spots, board: int, high: bool) -> Iterator[Scale]:
    yield _named("overcards", _counts(spots.game.hole_cards, "overcard"), _OVERCARD)
    for place, which in ((0, "highest"), (-1, "lowest")):
        marks = _counts(board, "board card", f" above your {which} hole card")
        yield Scale(_board_cards_above, (place,), marks)
    for count in range(1, min(board, 3) + 1):
        yield Scale(_nth_board_card, (count,), _of_rank("board ", count))
    if high:
        _, *made = lowest_ranks(hand_order(spots.game.hand))
        hands = (with_article(str(category)) for category in made)
        marks = tuple(
            Mark(place, f"{hand} or better on the board", f"less than {hand} on the board")
            for place, hand in enumerate(hands, 1)
        )
        yield Scale(_board_strength, (), marks)


def _dealer(spots: Spots) -> Iterator[Scale]:
    game = spots.game
    if dealer_size(game) and spots.has_outs:
        yield _named("outs", _counts(len(game.deck), "dealer out"), _OUTS)
    if not game.dealer_up:
        return
    ranks = (
        Mark(r, f"an up card of {RANK_NAMES[r]} or higher", f"an up card below {RANK_NAMES[r]}")
        for r in range(1, _FACES)
    )
    yield _named("up_card", ranks, _UP_CARD)
    yield Scale(_matches_up_card, (), (_some(1, "hole card of the up card's rank"),), (_UP_CARD,))
    above = _counts(game.hole_cards, "hole card", " above the up card")
    yield Scale(_above_up_card, (), above, (_UP_CARD,))
    pairs = _some(0, "pair as high as the up card", 1), _some(1, "pair above the up card", 1)
    yield Scale(_pair_over_up_card, (), pairs, (_UP_CARD,))


def _earlier_bets(spots: Spots) -> Iterator[Scale]:
    totals = np.unique(_bets_so_far(spots))[1:].tolist()
    marks = (Mark(n, f"at least {n}x bet so far", f"less than {n}x bet so far") for n in totals)
    if totals:
        yield Scale(_bets_so_far, (), tuple(marks))


def _named(feature: str, marks: Iterable[Mark], *meanings: str) -> Scale:
    return Scale(getattr, (feature,), tuple(marks), meanings)


def _or_better(value: int, hand: str, detail: int = 1) -> Mark:
    return Mark(value, f"{hand} or better", f"less than {hand}", detail)


def _some(value: int, thing: str, detail: int = 0) -> Mark:
    return Mark(value, _a(thing), f"no {thing}", detail)


def _a_card(rank: int) -> str:
    name = RANK_NAMES[rank]
    return f"{_a(name)} or higher" if rank < _ACE else _a(name)


def _a(thing: str) -> str:
    return f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"


def _at_least(count: int, thing: str, rest: str) -> tuple[str, str]:
    """The words for having so many, and for having fewer."""
    if count == 1:
        return f"{_a(thing)}{rest}", f"no {thing}{rest}"
    return f"at least {count} {thing}s{rest}", f"fewer than {count} {thing}s{rest}"


def _counts(most: int, thing: str, rest: str = "") -> tuple[Mark, ...]:
    return tuple(Mark(count, *_at_least(count, thing, rest)) for count in range(1, most + 1))


def _of_rank(where: str, count: int = 1) -> tuple[Mark, ...]:
    marks = (
        Mark(rank, *_at_least(count, f"{where}card", f" of {RANK_NAMES[rank]} or higher"))
        for rank in range(1, _ACE)
    )
    return (*marks, Mark(_ACE, *_at_least(count, f"{where}ace", "")))


def _repeats(spots: Spots) -> Numbers:
    """The rank of a single pair, and more for anything better."""
    category = np.asarray(spots.category)
    return np.where(category > Category.PAIR.value, _FACES + category, spots.pair_rank)


def _board_strength(spots: Spots) -> Numbers:
    return strength(spots, spots.board_category)


def _pocket_pair(spots: Spots) -> NDArray[Any]:
    higher, lower = spots.hole_ranks[:, :-1], spots.hole_ranks[:, 1:]
    return np.asarray(np.where(higher == lower, lower, -1).max(axis=1))


def _flush_card(spots: Spots, count: int) -> Numbers:
    return np.where(spots.suited >= count, spots.flush_card, -1)


def _nth_hole_card(spots: Spots, count: int) -> Numbers:
    return spots.hole_ranks[:, count - 1]


def _nth_card(spots: Spots, count: int) -> Numbers:
    return np.sort(np.hstack([spots.hole_ranks, spots.board_ranks]))[:, -count]


def _spread(spots: Spots) -> NDArray[Any]:
    return np.asarray(np.ptp(np.hstack([spots.hole_ranks, spots.board_ranks]), axis=1))


def _nth_board_card(spots: Spots, count: int) -> Numbers:
    return spots.board_ranks[:, count - 1]


def _board_cards_above(spots: Spots, place: int) -> NDArray[Any]:
    return _count(spots.board_ranks > spots.hole_ranks[:, [place]])


def _matches_up_card(spots: Spots) -> NDArray[Any]:
    return _count(spots.hole_ranks == spots.up_card[:, None])


def _above_up_card(spots: Spots) -> NDArray[Any]:
    return _count(spots.hole_ranks > spots.up_card[:, None])


def _pair_over_up_card(spots: Spots) -> Numbers:
    return spots.pair_rank - spots.up_card


def _bets_so_far(spots: Spots) -> NDArray[Any]:
    return _count(spots.bets)


def _count(table: NDArray[Any]) -> NDArray[Any]:
    return sum(table.T, np.zeros(len(table), np.int16))  # NumPy is slow to sum short rows
