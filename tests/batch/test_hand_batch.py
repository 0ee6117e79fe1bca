import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules._native import engine
from pokerrules.batch import HandBatch
from pokerrules.poker import Blinds, NoLimit, Rake

GAME = variants.TEXAS_HOLDEM.replace(blinds=Blinds(1, 2))


def make(size=4, game=GAME, **options):
    return HandBatch(game, size, **{"stacks": [200] * 6, "seed": 1} | options)


def all_of(batch):
    arrays = batch.to_act, batch.to_call, batch.min_raise_to, batch.max_raise_to
    return [array.tobytes() for array in (*arrays, batch.done, batch.payoffs, batch.observe())]


def play(batch, steps):
    rng = np.random.default_rng(0)
    for _ in range(steps):
        actions, _ = batch.menu()
        batch.step(actions[np.arange(len(batch)), rng.integers(4, size=len(batch))])
    return batch


def test_the_first_turn_and_a_walk():
    batch = make()
    assert (len(batch), batch.game) == (4, GAME)
    assert repr(batch) == "<HandBatch: 4 rows of Texas Hold'em, 6 seats each>"
    turn = batch.to_act, batch.to_call, batch.min_raise_to, batch.max_raise_to
    assert [array[0] for array in turn] == [3, 2, 4, 200]
    for _ in range(5):
        assert not batch.done.any()
        batch.step([-1, -1, 0, 0])
    assert batch.done.tolist() == [True, True, False, False]
    assert batch.payoffs[1:3].tolist() == [[0, -1, 1, 0, 0, 0], [0] * 6]
    assert (batch.hand(0).button, batch.hand(-1).button) == (1, 0)


def test_arrays_are_read_only_and_keep_their_values():
    batch = make()
    seats = batch.to_act
    batch.step(batch.min_raise_to)
    assert (seats[0], batch.to_act[0]) == (3, 4)
    for array in (seats, batch.done, batch.payoffs):
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True


def test_playing_a_rows_hand_leaves_the_batch_alone():
    batch = make()
    before = all_of(batch)
    batch.hand(0).act("raise to 50")
    assert all_of(batch) == before
    assert batch.hand(0).to_act == 3


def test_one_seed_gives_one_result_on_any_number_of_threads():
    one, three = (all_of(play(make(13_001, threads=threads), 20)) for threads in (1, 3))
    assert one == three


def holes_dealt(batch, action):
    """The first three hands of row 2, as the first player to act sees them."""
    holes = []
    while len(holes) < 3:
        holes.append(batch.observe()[2, batch.layout["hole"]].tobytes())
        batch.step([action] * len(batch))
        while not batch.done[2]:
            batch.step([action] * len(batch))
    return holes


def test_a_rows_cards_depend_on_the_seed_alone():
    holes = holes_dealt(make(3), -1)
    assert holes == holes_dealt(make(50), 0)
    assert holes != holes_dealt(make(3, seed=2), -1)
    assert all_of(make(50, seed=None)) != all_of(make(50, seed=None))


def test_each_card_is_as_likely_as_any_other_in_every_place():
    batch, counts = make(2000, stacks=[200] * 2), np.zeros((7, 52))
    for step in range(5 * 8):  # a hand that is checked down has eight turns
        if step % 8 >= 6:
            seen = batch.observe()
            counts[step % 2] += seen[:, batch.layout["hole"]].sum(axis=0)
        if step % 8 == 7:
            for place, cards in enumerate(seen[:, batch.layout["board_order"]].T):
                counts[2 + place] += np.bincount(cards.astype(int) - 1, minlength=52)
        batch.step(np.zeros(2000, int))
    expected = counts.mean(axis=1, keepdims=True)
    # With 51 degrees of freedom, chi-squared exceeds 100 about once in 20,000 tries.
    assert (((counts - expected) ** 2 / expected).sum(axis=1) < 100).all()


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (3, r"row 2: raise to 3 is below the minimum of 4 \(legal: fold, call 2, raise to 4..200"),
        (201, "row 2: raise to 201 is above the maximum of 200"),
        (-2, "row 2: an action must be -1, 0 or a total to raise to, not -2"),
        (-(2**63), "row 2: an action must be"),
        (2**64 + 4, "row 2: raise to .* is above the maximum"),
    ],
)
def test_an_illegal_action_names_its_row_and_changes_nothing(action, message):
    batch, twin = make(), make()
    with pytest.raises(pr.IllegalAction, match=message) as refused:
        batch.step([0, 4, action, 1])
    assert refused.value.legal.max_raise_to == 200
    assert all_of(batch) == all_of(twin)
    assert all_of(play(batch, 10)) == all_of(play(twin, 10))


def test_a_huge_unsigned_action_is_not_taken_for_a_fold():
    with pytest.raises(pr.IllegalAction, match="row 0"):
        make().step(np.full(4, 2**64 - 1, np.uint64))


@pytest.mark.parametrize("dtype", ["i1", "u2", ">i4", "u8", "O"])
def test_actions_may_be_any_integers_in_any_layout(dtype):
    batch = make()
    batch.step(np.array([4, 9, 0, 9, 6, 9, 100, 9], dtype)[::2])
    assert batch.to_call.tolist() == [4, 2, 6, 100]


def test_a_hand_that_ends_at_the_deal_is_reported_by_the_next_step():
    batch = make(200, stacks=[1, 1])
    for _ in range(3):
        hands = [batch.hand(row) for row in range(200)]
        assert (batch.to_act == -1).all()
        with pytest.raises(pr.IllegalAction, match=r"row 0: .*nobody is to act"):
            batch.step([2] * 200)
        batch.step([0, -1] * 100)
        assert batch.done.all()
        assert batch.payoffs.tolist() == [list(hand.payoffs) for hand in hands]
        assert set(batch.payoffs.flat) == {-1, 0, 1}


def test_threads_that_share_a_batch_take_whole_steps():
    shared, alone = make(500), make(500)
    calls = np.zeros(500, int)

    def work(_):
        for row in range(25):
            shared.step(calls)
            assert len(set(shared.to_act)) == 1
            assert not shared.hand(row).is_over
            shared.observe()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    for _ in range(100):
        alone.step(calls)
    assert all_of(shared) == all_of(alone)


def test_a_step_that_is_interrupted_is_finished_by_the_next_call(monkeypatch):
    def first_chunk_only(work, chunks, threads):
        work(chunks[0])
        raise KeyboardInterrupt

    batch, twin = make(10_000, threads=2), make(10_000)
    with monkeypatch.context() as patch:
        patch.setattr(engine, "map_chunks", first_chunk_only)
        with pytest.raises(KeyboardInterrupt):
            batch.step(batch.min_raise_to)
    twin.step(twin.min_raise_to)
    assert all_of(batch) == all_of(twin)


def with_street(number, **changes):
    streets = list(GAME.streets)
    streets[number] = streets[number].replace(**changes)
    return GAME.replace(streets=streets)


@dataclass(frozen=True)
class OwnLimit:
    def raise_range(self, spot):
        return NoLimit().raise_range(spot)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"game": variants.CASINO_HOLDEM}, TypeError, "must be a PokerGame"),
        ({"game": GAME.replace(betting=OwnLimit())}, pr.RulesError, "OwnLimit, is not a built-in"),
        ({"game": variants.RAZZ}, pr.RulesError, "cannot play Razz, because it has up cards"),
        ({"game": variants.BADUGI}, pr.RulesError, "its players discard"),
        ({"game": variants.PINEAPPLE}, pr.RulesError, "its players discard"),
        ({"game": variants.OMAHA.replace(boards=2)}, pr.RulesError, "it has 2 boards"),
        ({"game": with_street(1, down=1)}, pr.RulesError, "hole cards after the first street"),
        ({"game": with_street(0, betting=False)}, pr.RulesError, "first street has no betting"),
        ({"game": GAME.replace(blinds=Blinds(1, 10**17))}, pr.LimitError, "the big blind"),
        ({"game": GAME.replace(rake=Rake("0.00000001"))}, pr.LimitError, "7 digits"),
        ({"game": variants.ROYAL_HOLDEM, "stacks": [9] * 7}, pr.RulesError, "at most 6 players"),
        ({"size": 0}, pr.RulesError, "size must be at least 1"),
        ({"size": 10**12}, pr.LimitError, "size must be at most"),
        ({"size": 4.0}, TypeError, "size must be an int"),
        ({"stacks": 200}, pr.RulesError, r"shape \(seats,\) or \(4, seats\), not \(\)"),
        ({"stacks": [[9, 9]] * 3}, pr.RulesError, r"not \(3, 2\)"),
        ({"stacks": [[9, 9], [9]]}, pr.RulesError, "rows of equal length"),
        ({"stacks": []}, pr.RulesError, "at least two players"),
        ({"stacks": [9] * 11}, pr.LimitError, "at most 10 seats"),
        ({"stacks": [9, 0]}, pr.RulesError, r"at least 1, not 0 \(row 0, seat 1\)"),
        ({"stacks": [9, None, 9]}, TypeError, "integers, not NoneType"),
        ({"stacks": [9.5, 9]}, TypeError, "integers, not float64"),
        ({"stacks": [10**15, 1]}, pr.LimitError, "chips in all"),
        ({"stacks": [10**30] * 2}, pr.LimitError, "chips in all"),
        ({"seed": "1"}, TypeError, "seed must be an int"),
        ({"threads": 0}, pr.RulesError, "threads must be at least 1"),
        ({"history": -1}, pr.RulesError, "history must be at least 0"),
    ],
)
def test_a_batch_that_cannot_be_made_says_why(options, error, message):
    with pytest.raises(error, match=message):
        make(**options)


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda b: b.step([0] * 3), pr.RulesError, r"shape \(4,\), not \(3,\)"),
        (lambda b: b.step(0), pr.RulesError, r"shape \(4,\), not \(\)"),
        (lambda b: b.step([[0]] * 4), pr.RulesError, r"not \(4, 1\)"),
        (lambda b: b.step([0.0] * 4), TypeError, "integers, not float64"),
        (lambda b: b.step([False] * 4), TypeError, "integers, not bool"),
        (lambda b: b.step(["call"] * 4), TypeError, "must be integers"),
        (lambda b: b.step(None), TypeError, "integers, not NoneType"),
        (lambda b: b.observe([]), TypeError, "out must be a ndarray"),
        (lambda b: b.observe(b.observe().astype(float)), TypeError, "float32"),
        (lambda b: b.observe(b.observe()[:3]), pr.RulesError, "out must have the shape"),
        (lambda b: b.observe(b.observe()[::-1]), pr.RulesError, "C-contiguous"),
        (lambda b: b.observe(read_only(b.observe())), pr.RulesError, "writable"),
        (lambda b: b.menu([-0.5]), pr.RulesError, "at least 0, not -0.5"),
        (lambda b: b.menu([float("nan")]), pr.RulesError, "not nan"),
        (lambda b: b.menu(["pot"]), TypeError, "must be a number"),
        (lambda b: b.menu(0.5), TypeError, "raises must be a list"),
        (lambda b: b.hand(4), pr.RulesError, "row must be from 0 to 3, not 4"),
        (lambda b: b.hand(1.0), TypeError, "row must be an int"),
        (copy.copy, TypeError, "cannot be copied"),
        (pickle.dumps, TypeError, "cannot be copied or pickled"),
    ],
)
def test_misuse_is_refused_and_changes_nothing(call, error, message):
    batch = make()
    with pytest.raises(error, match=message):
        call(batch)
    assert all_of(batch) == all_of(make())


@pytest.mark.parametrize("endless", [range(1, 10**10), range(10**30), [[9, 9], range(10**10)]])
def test_a_huge_range_is_refused_before_it_is_listed(endless):
    with pytest.raises(pr.LimitError, match="stacks holds a range"):
        make(stacks=endless)
    with pytest.raises(pr.LimitError, match="actions holds a range"):
        make().step(endless)


@pytest.mark.parametrize("size", [1, 256, 257])
def test_every_form_of_actions_plays_alike(size):
    forms = [np.array, np.ndarray.tolist, tuple, np.int32, lambda each: each.repeat(2)[::2]]
    batches, rng = [make(size) for _ in forms], np.random.default_rng(1)
    for _ in range(20):
        actions = batches[0].menu()[0][np.arange(size), rng.integers(4, size=size)]
        for batch, form in zip(batches, forms, strict=True):
            batch.step(form(actions))
        assert all(all_of(batch) == all_of(batches[0]) for batch in batches)
