import inspect
import os
import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import pokerrules as pr
from pokerrules._native.library import KERNELS

ROYAL = [51, 47, 43, 39, 35]


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("board", "first", "second", "sign"),
    [
        ("3c 4h 5s 9d Kc", "Ah 2d", "Kd Qs", 1),
        ("5c 6d 7h 8s 9c", "Ah Kd", "2c 3d", 0),
        ("Qd Jd 9d Kc 6d", "5d Ah", "Qc 7d", -1),
        ("4d 8s 4h 7d 8c", "7s 5h", "Ks 6h", 1),
        ("3c 7c 7d 7h 7s", "2d 5h", "4d 6h", -1),
        ("Jd 7h Jc Kh Ks", "Ah 8h", "As Qc", 0),
    ],
)
def test_showdowns_that_are_easy_to_get_wrong(board, first, second, sign):
    assert np.sign(pr.evaluate(board + first) - pr.evaluate(board + second)) == sign


@pytest.mark.parametrize(
    "cards",
    [
        "As Ks Qs Js 10s",
        "asksqsjsts2c3d",
        "A♠ K♠ Q♠ J♠ T♠",
        ROYAL,
        pr.parse_cards(ROYAL),
        ["As", "Ks", 43, pr.Card("Js"), "10s", "2♣"],
        set(ROYAL),
        np.array(ROYAL),
    ],
)
def test_a_hand_may_come_in_any_form(cards):
    assert pr.evaluate(cards) is pr.HandRank(7462)
    assert pr.evaluate(cards=cards, deck=pr.STANDARD_DECK) is pr.HandRank(7462)


def test_an_iterator_is_read_once():
    assert pr.evaluate(iter(ROYAL)) == 7462


@pytest.mark.parametrize("form", [list, iter, np.array, lambda cards: " ".join(map(str, cards))])
@pytest.mark.parametrize("cut", [0, 1, 2, 5, 6, 7])
def test_a_hole_and_a_board_make_one_hand(form, cut):
    cards = pr.parse_cards("Kh 2c Kd 9c 4d 9s Ah")
    for function in (pr.evaluate, pr.best_five):
        assert function(form(cards[:cut]), form(cards[cut:]), deck="standard") == function(cards)


@pytest.mark.parametrize("form", [pr.Card, int, np.int8, str, lambda card: f"[{card}]"])
def test_single_cards_make_one_hand(form):
    cards = [form(card) for card in pr.parse_cards("As Ks Qs Js Ts Ah Kd")]
    assert {pr.evaluate(*cards[:size], deck=pr.ROYAL_DECK) for size in (5, 6, 7)} == {7462}
    assert pr.evaluate(cards[0], "Ks Qs Js Ts") == 7462


@pytest.mark.parametrize("function", [pr.evaluate, pr.best_five])
@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (("As Ks Ah Kh", "Qs Js Ts"), r"HandRule\(from_hole=2\)"),
        (("As Ks Ah Kh", "Qs Js Ts Qh Jh"), r"HandRule\(from_hole=2\)"),
        (([51, 47, 43], [39, 35, 50]), "have 3 and 3"),
        (("As Ks", "Ah Kh", "Qs Js Ts"), "3 groups of cards.*HandRule"),
        (("As", "Ks", "Qs Js Ts"), "3 groups of cards"),
        (("As Ks", "Qs Js"), "not 4.*HandRule"),
        (("As Ks", "Qs Js Ts Ah Kh Qh"), "not 8"),
        (tuple(range(40, 48)), "not 8"),
        (("As Ks", "As Js Ts"), "As appears twice"),
        ((51, 47, 43, 39, 51), "As appears twice"),
        (("As 9s", "Qs Js Ts"), "9s is not in the deck"),
        ((51, 47, 43, 39, 0), "2c is not in the deck"),
    ],
)
def test_arguments_that_may_not_be_one_hand_are_refused(function, groups, message):
    with pytest.raises(pr.CardError, match=message):
        function(*groups, deck="royal")


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", "O"])
def test_a_numpy_row_of_any_integers_is_a_hand(dtype):
    row = np.array([51, 0, 47, 0, 43, 0, 39, 0, 35], dtype)
    assert pr.evaluate(row[::2]) == pr.evaluate(row[::-2]) == pr.evaluate(row[::2].copy()) == 7462
    assert pr.evaluate(list(row[::2])) == pr.evaluate(*row[::2]) == 7462
    for number in (-221, -1, 256 + 35, 2**16 + 35, 2**32 + 35):
        if dtype != "O" and np.iinfo(dtype).min <= number <= np.iinfo(dtype).max:
            with pytest.raises(pr.CardError, match=f"{number} is not a card"):
                pr.evaluate(np.array([51, 47, 43, 39, number], dtype))
            with pytest.raises(pr.CardError):
                pr.evaluate([*np.array([51, 47, 43, 39, number], dtype)])


@pytest.mark.parametrize(
    "row",
    [
        np.arange(5.0),
        np.ones(5, bool),
        np.arange(5).reshape(1, 5),
        np.arange(5).astype("m8[s]"),
        np.ma.array(range(5), mask=[0, 0, 0, 0, 1]),
        bytes(range(5)),
    ],
)
def test_a_row_of_anything_but_integers_is_refused(row):
    if not isinstance(row, bytes):
        with pytest.raises(TypeError):
            pr.evaluate(list(row))
    with pytest.raises(TypeError):
        pr.evaluate(row)


def test_a_rank_is_the_same_on_every_deck():
    cards = "Ah Ad Kc Ks Th"
    assert pr.evaluate(cards, deck=pr.ROYAL_DECK) == pr.evaluate(cards)


def test_an_ace_does_not_play_low_under_a_short_decks_lowest_rank():
    rank = pr.evaluate("Ah 6d 7c 8s 9h", deck=pr.Deck.from_ranks("6789TJQKA"))
    assert rank.category is pr.Category.HIGH_CARD


@pytest.mark.parametrize("function", [pr.evaluate, pr.best_five])
@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("As Ks Qs Js", "5 to 7 cards, not 4"),
        ("", "not 0"),
        ("As Ks Qs Js Ts Ah Kh Qh", "not 8"),
        (list(range(32, 40)), "not 8"),
        ("As Ks Qs Js As", "As appears twice"),
        ([51] * 7, "As appears twice"),
        ("As Ks Qs Js 9s", "9s is not in the deck"),
        ("As Ks Qs Js T\ud800", "is not a card"),
        ([51, 47, 43, 39, 52], "52 is not a card"),
        ([51, 47, 43, 39, 256 + 35], "291 is not a card"),
        ([51, 47, 43, 39, 2**64 + 35], "is not a card"),
        ([51, 47, 43, 39, -1], "-1 is not a card"),
        (["As", "Ks", "Qs", "Js", "Ts,"], "'Ts,' is not a card"),
    ],
    ids=ascii,
)
def test_what_is_not_a_hand_is_refused_with_the_cause(function, cards, message):
    with pytest.raises(pr.CardError, match=message):
        function(cards, deck=pr.ROYAL_DECK)


@pytest.mark.parametrize(
    ("args", "options"),
    [
        ((), {}),
        ((None,), {}),
        (([51, 47, 43, 39, 35.0],), {}),
        (([51, 47, 43, 39, True],), {}),
        ((ROYAL, pr.ROYAL_DECK), {}),
        ((ROYAL, "royal"), {}),
        ((ROYAL,), {"deck": "TJQKA"}),
        ((ROYAL,), {"deck": None}),
        ((ROYAL,), {"pack": pr.ROYAL_DECK}),
        ((ROYAL,), {"deck": pr.ROYAL_DECK, "threads": 1}),
    ],
)
def test_a_wrong_call_is_a_type_error(args, options):
    with pytest.raises(TypeError):
        pr.evaluate(*args, **options)


class TextForPython(str):
    """C reads no subclass of str."""

    __slots__ = ()


def outcome(call):
    try:
        return call()
    except pr.CardError as error:
        return str(error)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(pr.STANDARD_DECK.cards), min_size=4, max_size=8, unique=True),
    st.sampled_from(["", " ", ", ", "\t"]),
    st.sampled_from([str.lower, str.upper, lambda text: text.replace("T", "10")]),
    st.integers(0, 24),
    st.text("10Ts ,\0♠", max_size=2),
)
def test_c_reads_text_exactly_as_python_does(cards, gap, restyle, place, slip):
    text = restyle(gap.join(map(str, cards)))
    text = text[:place] + slip + text[place:]
    for function in (pr.evaluate, pr.parse_cards):
        assert outcome(partial(function, text)) == outcome(partial(function, TextForPython(text)))


def test_a_list_that_empties_itself_while_it_is_read_is_refused():
    class Saboteur:
        def __index__(self):
            cards.clear()
            return 0

    cards = [51, Saboteur(), 47, 43, 39, 35]
    with pytest.raises(pr.CardError, match="not 2"):
        pr.evaluate(cards)


def test_a_list_subclass_is_read_through_its_own_iterator():
    class Royal(list):
        def __iter__(self):
            return iter(ROYAL)

    assert pr.evaluate(Royal([0, 5, 10, 15, 20])) == 7462


def test_calls_leak_no_references():
    good, bad, deck = list(ROYAL), ROYAL[:4], pr.Deck.from_ranks("TJQKA")
    watched = (good, bad, deck, deck._rank_mask, pr.HandRank(7462))
    before = list(map(sys.getrefcount, watched))
    for _ in range(100):
        pr.evaluate(good, deck=deck)
        pr.evaluate(cards=good, deck=deck)
        outcome(lambda: pr.evaluate(bad, deck=deck))
    assert list(map(sys.getrefcount, watched)) == before


def test_evaluate_is_a_built_in_that_looks_like_any_function():
    assert inspect.isbuiltin(pr.evaluate)
    assert pr.evaluate.__doc__.startswith("The rank of the best five-card hand")
    assert list(inspect.signature(pr.evaluate).parameters) == ["cards", "more", "deck"]
    assert pickle.loads(pickle.dumps(pr.evaluate)) is pr.evaluate


@pytest.mark.parametrize(
    ("cards", "five"),
    [
        ("Ah 8h Jd 7h Jc Kh Ks", "Kh Ks Jd Jc Ah"),
        ("Ah 2d 3c 4s 5h Kd Ks", "5h 4s 3c 2d Ah"),
        ("9h 9d 4c 4s 2h 2d 3s", "9h 9d 4c 4s 3s"),
        ("3h 3d 3c Ks Kh Kd As", "Ks Kh Kd 3h 3d"),
        ("2h Ah 9h As 4h 7h Jh", "Ah Jh 9h 7h 4h"),
        ("9d 5c 6c 7c 8c 9c Td", "9c 8c 7c 6c 5c"),
    ],
)
def test_best_five_gives_the_cards_that_play_most_significant_first(cards, five):
    assert pr.best_five(cards) == pr.parse_cards(five)


def test_one_evaluation_loads_no_heavy_package():
    code = "import sys, pokerrules; pokerrules.evaluate('AsKsQsJsTs'); print(*sys.modules)"
    loaded = set(run_python(code).stdout.split())
    assert "pokerrules.cards.evaluation" in loaded
    assert not loaded & {"numpy", "rich", "jinja2", "msgspec", "attr", "dataclasses", "ast"}


@pytest.mark.parametrize("kernel", ["", *KERNELS])
def test_the_environment_can_force_each_kernel(kernel):
    code = f"""
import numpy, pokerrules
from pokerrules._native.library import KERNEL
print(KERNEL, *set(pokerrules.evaluate_many(numpy.tile({ROYAL}, (200, 1)))))
"""
    ran = run_python(code, POKERRULES_KERNEL=kernel)
    assert ran.stdout.split() == [kernel or KERNELS[-1], "7462"]


@pytest.mark.parametrize("kernel", sorted({"mmx", "avx2", "avx512"} - set(KERNELS)))
def test_a_kernel_that_the_machine_lacks_is_refused(kernel):
    ran = run_python("from pokerrules import evaluate", POKERRULES_KERNEL=kernel)
    assert f"POKERRULES_KERNEL is '{kernel}', but this machine runs only portable" in ran.stderr


def test_cards_of_a_subclass_are_read_as_their_numbers():
    class Marked(pr.Card):
        pass

    assert pr.evaluate([int.__new__(Marked, number) for number in (51, 47, 43, 39, 35)]) == 7462
