"""ICM values, against the model's definition and its closed forms."""

import random
from fractions import Fraction
from itertools import permutations

import pytest

import pokerrules as pr
from pokerrules.tables import icm
from pokerrules.tables.tournament.chip_model import by_integral, by_orders
from tests.tables.play import showdown, tournament


def by_definition(stacks, prizes):
    values = [Fraction()] * len(stacks)
    for order in permutations(range(len(stacks)), len(prizes)):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], left)
            left -= stacks[player]
        for player, prize in zip(order, prizes, strict=True):
            values[player] += chance * prize
    return [float(value) for value in values]


def random_spot(seed, players):
    rng = random.Random(seed)
    stacks = [rng.randint(1, 10 ** rng.choice([1, 4, 4, 17])) for _ in range(players)]
    prizes = [rng.randint(1, 1000) for _ in range(rng.randint(1, players))]
    return stacks, sorted(prizes, reverse=True)


@pytest.mark.parametrize("seed", range(18))
def test_small_fields_match_every_order_of_finishing(seed):
    spot = random_spot(seed, seed % 6 + 1)
    assert icm(*spot) == pytest.approx(by_definition(*spot), rel=1e-12)


@pytest.mark.parametrize("seed", range(14))
def test_the_integral_matches_the_sum(seed):
    spot = random_spot(seed, seed + 1)
    assert by_integral(*spot) == pytest.approx(by_orders(*spot), rel=0, abs=1e-8)


def test_a_large_field_with_two_sizes_of_stack_matches_a_count_of_each_size():
    large, small, size = 150, 450, 7
    prizes = [1000 // place + 5 for place in range(1, 301)]
    chances, won_by_large = {0: 1.0}, 0.0  # by how many large stacks are placed
    for placed, prize in enumerate(prizes):
        following = dict.fromkeys(range(min(placed + 1, large) + 1), 0.0)
        for gone, chance in chances.items():
            chips = (large - gone) * size
            share = chips / (chips + small - (placed - gone))
            won_by_large += chance * share * prize
            following[gone] += chance * (1 - share)
            following[min(gone + 1, large)] += chance * share
        chances = following
    values = icm([size] * large + [1] * small, prizes)
    assert values[0] == pytest.approx(won_by_large / large, rel=1e-10)
    assert values[-1] == pytest.approx((sum(prizes) - won_by_large) / small, rel=1e-10)


def test_a_large_fields_values_add_up_to_the_prizes_and_rise_with_the_stack():
    stacks, prizes = range(1, 2001), [10**6 // place for place in range(1, 201)]
    values = icm(stacks, prizes)
    assert sum(values) == pytest.approx(sum(prizes), rel=1e-10)
    assert list(values) == sorted(values)


def test_empty_stacks_share_the_last_places():
    assert icm([0, 10, 0], [50, 30, 20, 5]) == (25, 50, 25)


@pytest.mark.parametrize(
    ("stacks", "error"),
    [([], pr.RulesError), ([-1], pr.RulesError), ([1.5], TypeError), ([1] * 20_001, pr.LimitError)],
)
def test_impossible_stacks_are_refused(stacks, error):
    with pytest.raises(error, match="stack"):
        icm(stacks, [100])


def test_prizes_may_be_shares_of_the_pool():
    assert icm([3, 1], [0.75, 0.25]) == (0.625, 0.375)  # 3/4 of first and 1/4 of second


@pytest.mark.parametrize("prize", [-0.5, float("nan"), float("inf")])
def test_impossible_prizes_are_refused(prize):
    with pytest.raises(pr.RulesError, match="a prize must be"):
        icm([3, 1], [prize])


def test_too_many_prizes_are_refused_at_once():
    with pytest.raises(pr.LimitError, match="at most 2,000 prizes"):
        icm([1] * 2001, [1] * 2001)


def test_a_tournament_values_its_remaining_stacks_at_the_prizes_still_to_be_won():
    event = tournament(3, payouts=(50, 30, 20))
    showdown(event.tables[0], ["p0", "p1"])
    first, other = event.stacks["p0"], event.stacks["p2"]
    expected = {"p0": 90 + 60 * first / 3000, "p2": 90 + 60 * other / 3000}
    assert event.icm() == pytest.approx(expected)
