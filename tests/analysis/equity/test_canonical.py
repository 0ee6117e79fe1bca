"""Indexes of the deals that differ by more than suits."""

from itertools import combinations, permutations

import numpy as np
import pytest

import pokerrules as pr

HOLES = np.array(list(combinations(range(52), 2)))
# The known counts of a hole with a board whose order does not matter.
COUNTS = {0: 169, 3: 1_286_792, 4: 13_960_050, 5: 123_156_254}


def naive_form(hole, board):
    return min(
        tuple(tuple(sorted(card - card % 4 + suits[card % 4] for card in part)) for part in parts)
        for parts in [(hole, board)]
        for suits in permutations(range(4))
    )


@pytest.mark.parametrize("board_size", COUNTS)
@pytest.mark.parametrize("deck", [range(44, 52), [0, 1, 2, 3, 20, 21, 22, 50, 51]])
def test_indexes_are_equal_exactly_when_some_relabelling_makes_the_deals_equal(deck, board_size):
    cards = np.random.default_rng(1).permuted(np.tile(deck, (300, 1)), axis=1)
    holes, boards = cards[:, :2], cards[:, 2 : 2 + board_size]
    indexes = pr.canonical(holes, boards).tolist()
    forms = list(map(naive_form, holes.tolist(), boards.tolist()))
    assert len(set(indexes)) == len(set(forms)) == len(set(zip(indexes, forms, strict=True))) < 300


def test_the_indexes_before_and_on_the_flop_leave_no_gaps():
    indexes, firsts = np.unique(pr.canonical(HOLES), return_index=True)
    assert indexes.tolist() == list(range(COUNTS[0]))
    flops = np.array(list(combinations(range(50), 3)))
    seen = np.zeros(COUNTS[3], bool)
    for hole in HOLES[firsts]:
        boards = np.delete(np.arange(52), hole)[flops]
        seen[pr.canonical(np.broadcast_to(hole, (len(flops), 2)), boards)] = True
    assert seen.all()


@pytest.mark.parametrize("board_size", [4, 5])
def test_later_indexes_fill_their_span_on_any_number_of_threads(board_size):
    cards = np.random.default_rng(1).permuted(np.tile(np.arange(52), (150_000, 1)), axis=1)
    holes, boards = cards[:, :2], cards[:, 2 : 2 + board_size]
    indexes = pr.canonical(holes, boards, threads=2)
    assert 0 <= indexes.min() < 0.001 * COUNTS[board_size]
    assert 0.999 * COUNTS[board_size] < indexes.max() < COUNTS[board_size]
    assert (indexes == pr.canonical(holes ^ 1, boards[:, ::-1] ^ 1)).all()


def test_stored_indexes_keep_their_meaning():
    boards = ["", "2c 7d 9h", "2c 7s 9s Kd", "2c 7s 9s Kd Ks"]
    assert [pr.canonical(["As Qh"], [board])[0] for board in boards] == [
        88,
        238890,
        5804774,
        79014898,
    ]
