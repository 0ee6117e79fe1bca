import itertools
import operator
import pickle

import pytest

import pokerrules as pr

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
EXAMPLES = {  # from the weakest
    "HIGH_CARD": ("7h 5d 4c 3s 2h", "high card, seven-five-four-three-two"),
    "PAIR": ("6h 6d Ac 9s 2h", "pair, sixes, ace-nine-two kickers"),
    "TWO_PAIR": ("Kh Kd 9c 9s Ah", "two pair, kings and nines, ace kicker"),
    "THREE_OF_A_KIND": ("8h 8d 8c Qs 3h", "three of a kind, eights, queen-three kickers"),
    "STRAIGHT": ("Ah 2d 3c 4s 5h", "straight, five high"),
    "FLUSH": ("Ah Jh Th 4h 2h", "flush, ace-jack-ten-four-two"),
    "FULL_HOUSE": ("2h 2d 2c As Ah", "full house, twos full of aces"),
    "FOUR_OF_A_KIND": ("Jh Jd Jc Js Kh", "four of a kind, jacks, king kicker"),
    "STRAIGHT_FLUSH": ("9c Tc Jc Qc Kc", "straight flush, king high"),
    "ROYAL_FLUSH": ("As Ks Qs Js Ts", "royal flush"),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_rank_knows_its_category_and_its_words(name):
    cards, words = EXAMPLES[name]
    rank = pr.evaluate(cards)
    assert rank.category is pr.Category[name]
    assert rank.describe() == words
    assert str(rank.category) == words.split(",")[0]


def test_no_two_ranks_have_the_same_words():
    assert len({pr.HandRank(number).describe() for number in range(1, 7463)}) == 7462


@pytest.mark.parametrize("compare", COMPARISONS)
def test_categories_are_ordered(compare):
    assert [category.name for category in pr.Category] == [*EXAMPLES, "FIVE_OF_A_KIND"]
    for (i, first), (j, second) in itertools.product(enumerate(pr.Category), repeat=2):
        assert compare(first, second) == compare(i, j)


@pytest.mark.parametrize("compare", COMPARISONS)
@pytest.mark.parametrize("ranking", [pr.Ranking.HIGH, pr.Ranking.SHORT_DECK])
def test_comparing_a_rank_with_a_category_says_what_to_write(compare, ranking):
    flush = pr.HandRule(ranking).rank("Ah Jh Th 8h 6h")
    for pair in itertools.permutations([flush, pr.Category.FLUSH]):
        with pytest.raises(TypeError, match=r"write rank\.category"):
            compare(*pair)


def test_a_category_is_a_key_and_is_unequal_to_other_values():
    keys = [*pr.Category, *map(pr.HandRank, range(1, 7463)), "FLUSH", None]
    assert len(set(keys)) == len(keys)
    assert pr.Category.FLUSH not in (5, "flush", "FLUSH", None)


def test_ranks_compare_and_hash_by_the_methods_of_int():
    for method in "__eq__", "__lt__", "__gt__", "__hash__":
        assert getattr(pr.HandRank, method) is getattr(int, method)


def test_a_rank_prints_as_its_number():
    rank = pr.HandRank(12)
    assert (
        f"{rank} {rank!s} {rank:4} {rank!r}"
        == "12 12   12 <HandRank 12: high card, eight-seven-five-four-two>"
    )


@pytest.mark.parametrize("value", [pr.HandRank(1), pr.HandRank(7462), pr.Category.HIGH_CARD])
def test_ranks_and_categories_pickle(value):
    assert pickle.loads(pickle.dumps(value)) is value


@pytest.mark.parametrize("number", [0, -1, 7463])
def test_ranks_run_from_1_to_7462(number):
    with pytest.raises(pr.CardError, match=f"{number} is not a hand rank"):
        pr.HandRank(number)


@pytest.mark.parametrize("value", [1.0, True, "1", pr.Category.PAIR])
def test_a_rank_is_made_from_an_int(value):
    with pytest.raises(TypeError):
        pr.HandRank(value)
