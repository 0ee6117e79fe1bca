"""The evaluator against the fastest peers, on one thread and random seven-card hands."""

import subprocess
import sys

import numpy as np
import pkrbot
import poker_equity
import pytest

import pokerrules as pr
from pokerrules._native import batches
from pokerrules._native.library import KERNELS

SINGLE_HANDS = 20_000
BATCH_HANDS = 4_000_000
BATCH_GOALS = {"portable": 25, "avx2": 40, "avx512": 100}


@pytest.fixture(scope="module")
def array():
    rng = np.random.default_rng(1)
    drawn = rng.integers(52, size=(BATCH_HANDS * 8 // 5, 7), dtype=np.uint8)
    in_order = np.sort(drawn, axis=1)
    hands = drawn[(in_order[:, 1:] != in_order[:, :-1]).all(axis=1)][:BATCH_HANDS]
    assert len(hands) == BATCH_HANDS
    return hands


def as_lists(array, make_card):
    """Lists that share 52 card objects, as a program's hands would."""
    cards = [make_card(str(card)) for card in pr.STANDARD_DECK]
    return [[cards[number] for number in row] for row in array[:SINGLE_HANDS].tolist()]


def call_on_each(function, hands):
    def run():
        for hand in hands:
            function(hand)

    return run


def test_evaluate_on_a_list_of_cards(compare, array):
    compare(
        "evaluate, a list of Cards",
        call_on_each(pr.evaluate, as_lists(array, pr.Card)),
        call_on_each(pkrbot.evaluate, as_lists(array, pkrbot.Card)),
        peer_name="pkrbot",
        goal=1.5,
        count=SINGLE_HANDS,
        unit="hands",
        rounds=100,
    )


def test_evaluate_on_a_string(compare, array):
    texts = ["".join(hand) for hand in as_lists(array, str)]

    def peer(score_batch=poker_equity.score_batch):
        for text in texts:
            score_batch("high", [text])[0]

    compare(
        "evaluate, a string",
        call_on_each(pr.evaluate, texts),
        peer,
        peer_name="poker-equity",
        goal=3,
        count=SINGLE_HANDS,
        unit="hands",
        rounds=50,
    )


@pytest.mark.parametrize("kernel", KERNELS)
def test_evaluate_many(compare, array, kernel, monkeypatch):
    monkeypatch.setattr(batches, "KERNEL", kernel)
    out = np.zeros(len(array), np.uint16)
    peer_hands = as_lists(array, pkrbot.Card)

    def peer():
        for _ in range(5):  # the first pass only brings its hands back into the cache
            list(map(pkrbot.evaluate, peer_hands))

    compare(
        f"evaluate_many, {kernel}",
        lambda: pr.evaluate_many(array, out=out),
        peer,
        peer_name="map(pkrbot)",
        goal=BATCH_GOALS[kernel],
        count=BATCH_HANDS,
        peer_count=5 * SINGLE_HANDS,
        unit="hands",
        rounds=40,
    )
    assert out[::1000].tolist() == list(map(pr.evaluate, array[::1000].tolist()))


def test_import_and_one_evaluation(compare):
    """Each side pays for starting the interpreter too."""

    def in_new_process(code):
        return lambda: subprocess.run([sys.executable, "-c", code], check=True)

    compare(
        "start, import, evaluate once",
        in_new_process("import pokerrules; pokerrules.evaluate('As Ks Qs Js Ts 2c 3d')"),
        in_new_process("import pokerkit"),
        peer_name="import pokerkit",
        goal=5,
        unit="starts",
    )
