"""The shuffle is uniform, and a seed deals what the manual says that it does."""

import hashlib
import math
import os
from collections import Counter
from itertools import count
from random import Random
from statistics import NormalDist

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.cards import shuffle

DEALS = 30_000  # enough to catch the classic fault, a random byte modulo 52


def documented_deal(seed, cards, size):
    """Written from the manual's description, apart from the library."""
    cards = sorted(cards)
    ways = math.factorial(len(cards)) // math.factorial(len(cards) - size)
    length = math.ceil(ways.bit_length() / 8) + 8
    for counter in count():
        block = hashlib.shake_256(f"pokerrules/1/{seed}/{counter}".encode()).hexdigest(length)
        if int(block, 16) < 256**length - 256**length % ways:
            break
    number, dealt = int(block, 16) % ways, []
    while len(dealt) < size:
        place = number % len(cards)
        number //= len(cards)
        dealt.append(cards.pop(place))
    return dealt


def all_in(game, **options):
    """A heads-up hand's nine cards: the blinds put both players all in."""
    hand = game.deal([1, 1], **options)
    return [*hand.view(0).hole, *hand.view(1).hole, *hand.board]


def is_uniform(counts, cells):
    """Chi-squared at one in a million on each side, by the Wilson-Hilferty approximation."""
    expected = sum(counts.values()) / cells
    statistic = sum((seen - expected) ** 2 for seen in counts.values()) / expected
    statistic += (cells - len(counts)) * expected
    spread = 2 / (9 * (cells - 1))
    score = ((statistic / (cells - 1)) ** (1 / 3) - 1 + spread) / math.sqrt(spread)
    return abs(score) < -NormalDist().inv_cdf(1e-6)


@pytest.mark.parametrize("seed", [0, 7, -7, 2**511])
def test_a_seed_deals_the_documented_stream(seed):
    assert all_in(variants.TEXAS_HOLDEM, seed=seed) == documented_deal(seed, pr.STANDARD_DECK, 9)
    round_ = variants.ULTIMATE_HOLDEM.deal({"ante": 1}, hole=["As"], seed=seed)
    round_.act("bet 4x")
    view = round_.view(0)
    rest = documented_deal(seed, set(pr.STANDARD_DECK) - {pr.Card("As")}, 8)
    assert [*view.hole, *view.dealer, *view.board] == [pr.Card("As"), *rest]


@pytest.mark.parametrize(
    ("game", "seeded"),
    [(variants.TEXAS_HOLDEM, True), (variants.ROYAL_HOLDEM, False)],
    ids=["seeded, 52 cards", "unseeded, 20 cards"],
)
def test_chi_squared_of_each_place_and_of_pairs(game, seeded, monkeypatch):
    # A repeatable stand-in for the system's generator: what is tested is our use of it.
    monkeypatch.setattr(shuffle, "urandom", Random(1).randbytes)
    deals = [all_in(game, seed=seed if seeded else None) for seed in range(DEALS)]
    size = len(game.deck)
    for place in range(9):
        assert is_uniform(Counter(deal[place] for deal in deals), size)
    for first, second in [(0, 1), (0, 8), (7, 8)]:
        assert is_uniform(Counter((deal[first], deal[second]) for deal in deals), size * (size - 1))


def test_the_chi_squared_test_catches_a_biased_draw():
    rng = Random(1)
    assert not is_uniform(Counter(rng.randrange(256) % 52 for _ in range(DEALS)), 52)


def test_an_unseeded_deal_comes_from_the_secure_generator(monkeypatch):
    assert shuffle.urandom is os.urandom
    monkeypatch.setattr(shuffle, "urandom", bytes)  # which gives zeros
    assert all_in(variants.TEXAS_HOLDEM) == list(range(9))


def test_a_number_past_the_last_whole_multiple_is_thrown_away(monkeypatch):
    # 256**9 is one more than a multiple of 3, so only the very largest number is unfair.
    numbers = iter([b"\xff" * 9, b"\xff" * 8 + b"\xfe"])
    monkeypatch.setattr(shuffle, "urandom", lambda size: next(numbers))
    assert shuffle.Stream().pick("abc", 1) == ["c"]


def test_every_size_of_draw_is_the_documented_one():
    for cards in range(65):
        for size in range(cards + 1):
            first, second = shuffle.Stream(size).draw(
                tuple(range(cards)), (size // 3, size - size // 3)
            )
            assert [*first, *second] == documented_deal(size, range(cards), size)


@pytest.mark.parametrize(("items", "sizes"), [(5, (6, -1)), (5, (-1, 2)), (65, (1,))])
def test_a_draw_that_does_not_fit_is_refused(items, sizes):
    with pytest.raises((TypeError, ValueError), match="pool"):
        shuffle.Stream(1).draw(tuple(range(items)), sizes)


@pytest.mark.parametrize(
    ("seed", "error"),
    [(1.0, TypeError), ("1", TypeError), (True, TypeError), (2**512, pr.LimitError)],
)
def test_bad_seeds_are_refused(seed, error):
    with pytest.raises(error, match="seed"):
        all_in(variants.TEXAS_HOLDEM, seed=seed)
