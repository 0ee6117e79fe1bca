"""The binding refuses graphs and cards that C would read out of bounds."""

import pytest

from pokerrules._native.rankings import NativeRule
from pokerrules._native.sweep import (
    BoardGraph,
    Kind,
    Layout,
    Node,
    PayoffShape,
    Reader,
    Start,
    count_ranks,
    solve_start,
)

ROYAL = Layout(deck=0b1111100000000, board_size=5)
SHOWDOWN = Node(Kind.SHOWDOWN, 5)
WINS = [1, 0, 0]
HIGH, SHORT_DECK = NativeRule(0, 0, 1), NativeRule(1, 0, 1)
PLAIN = PayoffShape(Reader(HIGH, (1,)))


@pytest.mark.parametrize(
    ("layout", "nodes", "payoffs", "showdown"),
    [
        (ROYAL, [SHOWDOWN], WINS[1:], PLAIN),
        (ROYAL, [SHOWDOWN], WINS, PayoffShape(Reader(HIGH, (2,)))),
        (ROYAL, [Node(Kind.SHOWDOWN, 4)], WINS, PLAIN),
        (ROYAL, [SHOWDOWN, Node(Kind.DEAL, 3, (0,))], WINS, PLAIN),
        (ROYAL, [SHOWDOWN, Node(Kind.CHOICE, 5, (0, 1))], WINS, PLAIN),
        (ROYAL, [SHOWDOWN, Node(Kind.READING, 5, (0,), Reader(HIGH, (1, 9)))], WINS, PLAIN),
        (ROYAL, [SHOWDOWN], WINS * 2, PLAIN._replace(dealer_bands=(1, 1))),
        (ROYAL._replace(dealer_up=3), [SHOWDOWN], WINS, PLAIN),
        (ROYAL._replace(board_size=2), [Node(Kind.SHOWDOWN, 2)], WINS, PLAIN),
        (ROYAL._replace(deck=0b11111), [SHOWDOWN], WINS, PayoffShape(Reader(SHORT_DECK, (1,)))),
        (Layout(deck=0b11, board_size=5), [SHOWDOWN], WINS, PLAIN),
    ],
)
def test_a_malformed_graph_is_refused(layout, nodes, payoffs, showdown):
    with pytest.raises(ValueError, match="malformed"):
        BoardGraph(layout, nodes, payoffs, showdown)


def test_cards_must_fit_the_graph():
    graph = BoardGraph(ROYAL, [SHOWDOWN], WINS, PLAIN)
    royal, board = (51, 47), [43, 39, 35, 32, 36]
    assert solve_start(Start(graph, royal), board) == (78,)  # it beats all C(13, 2) holes
    for last in ([], [51], [0], [52], [-1], [36, 37]):
        with pytest.raises(ValueError, match="do not fit"):
            solve_start(Start(graph, royal), board[:4] + last)


@pytest.mark.parametrize(
    ("size", "hands", "ranks"),
    [(5, 2_598_960, 7462), (6, 20_358_520, 6075), (7, 133_784_560, 4824)],
)
def test_suit_distinct_hands_stand_for_every_hand(size, hands, ranks):
    counts = count_ranks(2**13 - 1, size)
    assert (sum(counts), len(counts) - counts.count(0)) == (hands, ranks)
