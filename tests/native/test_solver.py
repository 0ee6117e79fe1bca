"""The binding refuses plans and cards that C would read out of bounds."""

import pytest

from pokerrules._native.plans import Kind, Layout, Node, Plan
from pokerrules._native.solver import count_ranks, solve_hole

ROYAL = Layout(deck=0b1111100000000, board_size=5)
SHOWDOWN = Node(Kind.SHOWDOWN, 5)
WINS = [1, 0, 0, 1, 0, 0]


@pytest.mark.parametrize(
    ("layout", "nodes", "payoffs", "bands"),
    [
        (ROYAL, [SHOWDOWN], WINS[1:], [1]),
        (ROYAL, [SHOWDOWN], WINS, [2]),
        (ROYAL, [Node(Kind.SHOWDOWN, 4)], WINS, [1]),
        (ROYAL, [SHOWDOWN, Node(Kind.DEAL, 3, (0,))], WINS, [1]),
        (ROYAL, [SHOWDOWN, Node(Kind.CHOICE, 5, (0, 1))], WINS, [1]),
        (ROYAL, [SHOWDOWN, Node(Kind.READING, 5, (0,))], WINS * 2, [1, 9]),
        (Layout(deck=0b11, board_size=5), [SHOWDOWN], WINS, [1]),
    ],
)
def test_a_malformed_plan_is_refused(layout, nodes, payoffs, bands):
    with pytest.raises(ValueError, match="malformed"):
        Plan(layout, nodes, payoffs, bands, qualifier=1)


def test_cards_must_fit_the_plan():
    plan = Plan(ROYAL, [SHOWDOWN], WINS, [1], qualifier=1)
    royal, board = (51, 47), [43, 39, 35, 32, 36]
    assert solve_hole(plan, royal, board) == (78,)  # it beats all C(13, 2) holes
    for last in ([], [51], [0], [52], [-1], [36, 37]):
        with pytest.raises(ValueError, match="do not fit"):
            solve_hole(plan, royal, board[:4] + last)


@pytest.mark.parametrize(
    ("size", "hands", "ranks"),
    [(5, 2_598_960, 7462), (6, 20_358_520, 6075), (7, 133_784_560, 4824)],
)
def test_suit_distinct_hands_stand_for_every_hand(size, hands, ranks):
    counts = count_ranks(2**13 - 1, size)
    assert (sum(counts), len(counts) - counts.count(0)) == (hands, ranks)
