import threading
import tracemalloc
from collections import deque

import numpy as np
import pytest

import pokerrules as pr
from pokerrules._native import batches
from pokerrules._native.library import KERNELS

INTEGER_TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i2", ">u4", ">i8"]


@pytest.fixture(params=KERNELS)
def _each_kernel(request, monkeypatch):
    monkeypatch.setattr(batches, "KERNEL", request.param)


each_kernel = pytest.mark.usefixtures("_each_kernel")


def deal(rows=300, size=7, deck=pr.STANDARD_DECK):
    decks = np.tile(np.array(deck.cards, np.uint8), (rows, 1))
    return np.random.default_rng(1).permuted(decks, axis=1)[:, :size].copy()


def one_by_one(hands):
    return [pr.evaluate(row) for row in hands.tolist()]


def many_chunks():
    return np.tile(deal(1000), (1200, 1))


@each_kernel
@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("ranks", ["23456789TJQKA", "TJQKA", "A23456", "2K"])
def test_each_row_ranks_as_evaluate_ranks_it(size, ranks):
    deck = pr.Deck.from_ranks(ranks)
    hands = deal(5000, size, deck)
    result = pr.evaluate_many(hands, deck=deck)
    assert result.dtype == np.uint16
    assert result.tolist() == one_by_one(hands)


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
@pytest.mark.parametrize(
    "arrange",
    [
        lambda hands: hands,
        lambda hands: hands[::-3],
        lambda hands: hands[:, 5::-1],
        lambda hands: np.broadcast_to(hands[0], (100, 7)),
        lambda hands: np.frombuffer(b"." + hands.tobytes(), hands.dtype, offset=1).reshape(-1, 7),
        np.asfortranarray,
    ],
    ids=["contiguous", "every third", "six columns", "broadcast", "unaligned", "by column"],
)
def test_any_integer_type_and_layout_works(dtype, arrange):
    hands = arrange(deal().astype(dtype))
    assert pr.evaluate_many(hands).tolist() == one_by_one(hands)


@pytest.mark.parametrize(
    "convert",
    [
        np.ndarray.tolist,
        list,
        memoryview,
        lambda hands: tuple(map(pr.parse_cards, hands)),
        lambda hands: [[str(pr.Card(card)) for card in row] for row in hands],
        lambda hands: deque([str(pr.Card(card)) for card in row] for row in hands),
    ],
)
def test_lists_and_buffers_work(convert):
    assert pr.evaluate_many(convert(deal())).tolist() == one_by_one(deal())


@pytest.mark.parametrize("hands", [[], (), np.array([]), np.empty((0, 5)), deal()[:0]])
def test_no_hands_give_no_ranks(hands):
    result = pr.evaluate_many(hands, threads=2)
    assert (result.shape, result.dtype) == ((0,), np.uint16)


@pytest.mark.parametrize("hands", [deal(), deal().tolist()])
def test_out_is_filled_and_returned(hands):
    out = np.zeros(300, np.uint16)
    assert pr.evaluate_many(hands, out=out) is out
    assert out.tolist() == one_by_one(deal())


def test_contiguous_bytes_are_not_copied():
    hands = many_chunks()
    out = np.empty(len(hands), np.uint16)
    tracemalloc.start()
    pr.evaluate_many(hands, out=out)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50_000


@pytest.mark.parametrize("threads", [1, 2, 5, None])
@pytest.mark.parametrize("dtype", ["u1", "i2"])
def test_threads_change_neither_the_ranks_nor_the_row_that_is_blamed(threads, dtype):
    hands = many_chunks().astype(dtype)
    expected = np.tile(one_by_one(hands[:1000]), 1200)
    assert np.array_equal(pr.evaluate_many(hands, threads=threads), expected)
    hands[2**19 - 1 :, 0] = 99  # the end of one chunk, and the start of the next
    with pytest.raises(pr.CardError, match="row 524287: 99 is not a card"):
        pr.evaluate_many(hands, threads=threads)


@each_kernel
@pytest.mark.parametrize("row", [0, 130, 299])
@pytest.mark.parametrize(
    ("dtype", "value", "message"),
    [
        ("u1", 51, "As appears twice"),
        ("u1", 31, "9s is not in the deck"),
        ("u1", 52, "52 is not a card"),
        ("u1", 255, "255 is not a card"),
        ("i1", -128, "-128 is not a card"),
        ("i8", 256, "256 is not a card"),
        ("i8", 256 + 32, "288 is not a card"),
        ("i8", -1, "-1 is not a card"),
        ("i8", 32 - 256, "-224 is not a card"),
        (">i2", 32 << 8, "8192 is not a card"),
        ("u8", 2**63 + 32, f"{2**63 + 32} is not a card"),
    ],
)
def test_an_error_names_the_card_and_the_row(row, dtype, value, message):
    hands = deal(deck=pr.ROYAL_DECK).astype(dtype)
    hands[row] = [51, 50, 49, 48, 47, 46, value]
    for form in (hands, hands.tolist()):
        with pytest.raises(pr.CardError, match=f"row {row}: {message}"):
            pr.evaluate_many(form, deck=pr.ROYAL_DECK)


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        (deal().astype(float), "integers, not float64"),
        (deal().astype(bool), "integers, not bool"),
        (deal().astype(object), "integers, not object"),
        (deal().astype("m8[s]"), "integers, not timedelta64"),
        (np.ma.masked_equal(deal(), 3), "masked"),
        ([[2, 3, 4, 5, 6], [2, 3, 4, 5, 6.0]], "row 1: .* not float"),
        ([[2, 3, 4, 5, True]], "row 0: .* not bool"),
        (deque([[2, 3, 4, 5, True]]), "row 0: .* not bool"),
        ("As Ks Qs Js Ts", "not str"),
        (None, "not NoneType"),
        (iter([]), "not list_iterator"),
    ],
)
def test_hands_of_a_wrong_type_are_refused(hands, message):
    with pytest.raises(TypeError, match=message):
        pr.evaluate_many(hands)


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        (deal(size=4), r"not \(300, 4\)"),
        (deal(size=8), r"not \(300, 8\)"),
        (deal()[0], r"not \(7,\)"),
        (deal().reshape(2, 150, 7), r"not \(2, 150, 7\)"),
        (np.empty((3, 0), int), r"not \(3, 0\)"),
        ([0, 1, 2, 3, 4], "row 0 is not a list of cards"),
        ([[0, 1, 2, 3]], "row 0: a hand has 5 to 7 cards, not 4"),
        ([[0, 1, 2, 3, 4], [0, 1, 2, 3, 4, 5]], "row 1 has 6 cards, but row 0 has 5"),
    ],
)
def test_hands_of_a_wrong_shape_are_refused(hands, message):
    with pytest.raises(pr.CardError, match=message):
        pr.evaluate_many(hands)


@pytest.mark.parametrize(
    ("out", "error", "message"),
    [
        ([0] * 300, TypeError, "not list"),
        (np.zeros(300, np.int16), TypeError, "not int16"),
        (np.zeros(300, np.dtype("u2").newbyteorder()), TypeError, "byte order"),
        (np.ma.zeros(300, np.uint16), TypeError, "masked"),
        (np.zeros(299, np.uint16), pr.PokerError, r"\(300,\), not \(299,\)"),
        (np.zeros(301, np.uint16), pr.PokerError, "shape"),
        (np.zeros((300, 1), np.uint16), pr.PokerError, "shape"),
        (np.zeros(600, np.uint16)[::2], pr.PokerError, "contiguous"),
        (np.zeros(601, np.uint8)[1:].view(np.uint16), pr.PokerError, "aligned"),
        (np.frombuffer(bytes(600), np.uint16), pr.PokerError, "read-only"),
    ],
)
def test_a_wrong_out_is_refused_untouched(out, error, message):
    with pytest.raises(error, match=message):
        pr.evaluate_many(deal(), out=out)
    assert not np.any(out)


@each_kernel
@pytest.mark.parametrize("threads", [1, 3])
def test_after_an_error_out_holds_no_rank_for_a_bad_row_and_no_wrong_rank(threads):
    hands = np.tile(deal(1000), (100, 1)).astype(np.int64)
    expected = np.tile(one_by_one(hands[:1000]), 100)
    bad = [20_001, 50_030, 99_999]
    hands[bad, 0] = [hands[bad[0], 1], hands[bad[1], 0] + 256, -1]
    out = np.zeros(len(hands), np.uint16)
    with pytest.raises(pr.CardError, match="row 20001"):
        pr.evaluate_many(hands, out=out, threads=threads)
    assert not out[bad].any()
    assert ((out == 0) | (out == expected)).all()


def test_out_may_not_overlap_the_hands():
    hands = deal()
    with pytest.raises(pr.PokerError, match="share memory"):
        pr.evaluate_many(hands, out=hands.reshape(-1)[-600:].view(np.uint16))
    assert np.array_equal(hands, deal())


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"threads": 0}, pr.RulesError),
        ({"threads": 1025}, pr.LimitError),
        ({"threads": 2.0}, TypeError),
        ({"threads": True}, TypeError),
        ({"deck": "TJQKA"}, TypeError),
    ],
)
def test_wrong_options_are_refused(options, error):
    with pytest.raises(error, match=next(iter(options))):
        pr.evaluate_many(deal(), **options)


@each_kernel
def test_cards_that_another_thread_keeps_changing_give_true_ranks_or_an_error():
    """Any mix of old and new bytes is a royal flush or no hand: a deuce may turn into an ace."""
    hands = np.tile(np.array([51, 47, 43, 39, 35, 0, 1], np.uint8), (50_000, 1))
    stop = threading.Event()

    def scribble():
        while not stop.is_set():
            for cards in ([51, 255], [0, 1]):
                hands[-10_000:, 5:] = cards

    scribbler = threading.Thread(target=scribble)
    scribbler.start()
    try:
        for _ in range(100):
            try:
                ranks = pr.evaluate_many(hands)
            except pr.CardError:
                continue
            assert (ranks == 7462).all()
    finally:
        stop.set()
        scribbler.join()


def test_rows_may_be_text():
    rows = ["As Ks Qs Js Ts", "7h5d4c3s2h", [51, 47, 43, 39, 35]]
    assert pr.evaluate_many(rows).tolist() == [7462, 1, 7462]
    with pytest.raises(pr.CardError, match="row 1: a hand has 5 to 7 cards, not 1"):
        pr.evaluate_many(["As Ks Qs Js Ts", "As"])


@each_kernel
@pytest.mark.parametrize("dtype", INTEGER_TYPES)
@pytest.mark.parametrize("rows", [1, 63, 1024, 1025])
def test_small_and_large_arrays_rank_alike(dtype, rows):
    hands = deal(rows).astype(dtype)
    for view in (hands, hands[::-1, ::-1], np.asfortranarray(hands), hands[:, 1:6]):
        assert pr.evaluate_many(view).tolist() == one_by_one(view)
