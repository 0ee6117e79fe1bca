"""The research tools on decks other than the standard one, against naive references."""

from functools import cache
from itertools import combinations, permutations

import numpy as np
import pytest

import pokerrules as pr
from tests.analysis.equity.naive_equity import naive_equity

HOLES = list(combinations(range(52), 2))
GAPPED = pr.Deck("A 2 3 4 5 9")


def text(cards):
    return "".join(str(pr.Card(card)) for card in cards)


def deal(deck, count, size):
    return np.random.default_rng(size).permuted(np.tile(deck.cards, (count, 1)), axis=1)[:, :size]


@cache
def naive_royal_equity(hole):
    """Ranks every board of the other 18 cards, for this hole and for each that it can meet."""
    rest = [card for card in pr.ROYAL_DECK if card not in hole]
    boards = np.array(list(combinations(rest, 5)), np.uint8)
    mine = pr.evaluate_many(np.hstack([np.tile(hole, (len(boards), 1)), boards])).astype(int)
    outcomes = []
    for rival in combinations(rest, 2):
        free = (boards != rival[0]).all(axis=1) & (boards != rival[1]).all(axis=1)
        theirs = pr.evaluate_many(np.hstack([np.tile(rival, (free.sum(), 1)), boards[free]]))
        outcomes.append(np.sign(mine[free] - theirs).mean())
    return (1 + np.mean(outcomes)) / 2


@pytest.mark.parametrize("deck", [pr.ROYAL_DECK, GAPPED], ids=repr)
@pytest.mark.parametrize("against", ["random", "QQ+,AK:0.5,JTs,A5s:0.25,99"])
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_equity_after_the_flop(deck, against, board_size):
    cards = deal(deck, 3, 2 + board_size)
    holes, boards = cards[:, :2], cards[:, 2:]
    found = pr.equity_many(holes, boards, against=against, deck=deck)
    for hole, board, equity in zip(holes, boards, found, strict=True):
        expected = naive_equity([text(hole), against], board=board, deck=deck)[0]["equity"]
        every_hole = pr.equity_by_hand(against, board=board, deck=deck)
        assert (equity, every_hole[HOLES.index(tuple(sorted(hole)))]) == pytest.approx(
            [expected] * 2
        )


def test_a_histogram_counts_only_the_decks_rivers():
    hole, turn = "Ah Jd", "Ks Qs Js Kd"
    rivers = set(pr.ROYAL_DECK).difference(pr.parse_cards(hole + turn))
    equities = [
        naive_equity([hole, "random"], board=f"{turn} {river}", deck=pr.ROYAL_DECK)[0]["equity"]
        for river in rivers
    ]
    expected = np.histogram(equities, bins=9, range=(0, 1))[0] / len(rivers)
    for copies in (1, 500):  # a row alone, and enough to be played together
        found = pr.equity_many([hole] * copies, [turn] * copies, bins=9, deck="royal")
        assert found[-1] == pytest.approx(expected)


def test_royal_equity_before_the_flop():
    every_hole = pr.equity_by_hand("random", deck="royal")
    assert [hole for hole, each in zip(HOLES, every_hole, strict=True) if each >= 0] == list(
        combinations(pr.ROYAL_DECK, 2)
    )
    holes = [pr.parse_cards(hole) for hole in ("Ah As", "Ks As", "Th Js")]
    expected = [naive_royal_equity(hole) for hole in holes]
    assert [every_hole[HOLES.index(hole)] for hole in holes] == pytest.approx(expected)
    assert pr.equity_many(holes, deck="royal") == pytest.approx(expected)


@pytest.mark.parametrize("deck", [pr.ROYAL_DECK, GAPPED], ids=repr)
def test_top_takes_the_decks_hands_in_the_order_of_their_equity(deck):
    equities = pr.equity_by_hand("random", deck=deck)
    count = len(deck) * (len(deck) - 1) // 2
    for share in (0.01, 0.1, 0.33, 0.5, 0.9):
        held = pr.Range.top(share, deck=deck).weights == 1
        assert share * count <= held.sum() < share * count + 12  # no shape has more hands
        assert equities[held].min() >= np.nanmax(equities[~held])
    assert (len(pr.Range.top(0, deck=deck)), len(pr.Range.top(1, deck=deck))) == (0, count)


@pytest.mark.parametrize(
    ("ranks", "board_size"),
    [("TJQKA", 0), ("TJQKA", 3), ("2 9 A", 3), ("2 9 A", 4), ("2 9 A", 5), ("KA", 5)],
)
def test_canonical_numbers_every_deal_of_a_deck_with_no_gaps(ranks, board_size):
    deck = pr.Deck(ranks)
    cards = np.array(
        [
            (*hole, *board)
            for hole in combinations(map(int, deck), 2)
            for board in combinations(set(map(int, deck)).difference(hole), board_size)
        ]
    )
    # A deal's name is the least number that any relabelling of the suits gives it.
    names = np.full(len(cards), np.iinfo(np.int64).max)
    for suits in permutations(range(4)):
        renamed = cards // 4 * 4 + np.array(suits)[cards % 4]
        digits = np.hstack([np.sort(renamed[:, :2]), np.sort(renamed[:, 2:])])
        names = np.minimum(names, digits @ 52 ** np.arange(2 + board_size))
    indexes = pr.canonical(cards[:, :2], cards[:, 2:], deck=deck).tolist()
    pairs = set(zip(indexes, names.tolist(), strict=True))
    assert sorted(index for index, _ in pairs) == list(range(len(set(names.tolist()))))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pr.equity_many(["As Ks", "As 9s"], deck="royal"), "row 1: 9s is not in the deck"),
        (lambda: pr.canonical(np.array([[51, 0]]), deck="royal"), "row 0: 2c is not in the deck"),
        (lambda: pr.equity_by_hand("AA", board="Ks Qs 2s", deck="royal"), "2s is not in the deck"),
        (lambda: pr.equity_by_hand("AA", dead="2s", deck="royal"), "2s is not in the deck"),
        (lambda: pr.equity_by_hand("15%", deck="royal"), r"Range.top\(0.15, deck=deck\)"),
        (lambda: pr.equity_many(["As Ks"], against="15%", deck="royal"), "standard deck's hands"),
        (lambda: pr.equity_many(["As Ks"], deck=pr.Deck("6789TJQKA")), "not Short Deck"),
        (lambda: pr.Range.top(0.1, deck=pr.Deck("KA")), "need 9 cards"),
    ],
)
def test_what_does_not_fit_the_deck_is_refused(call, message):
    with pytest.raises(pr.PokerError, match=message):
        call()
