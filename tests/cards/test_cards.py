import copy
import itertools
import pickle

import numpy as np
import pytest

import pokerrules as pr


def test_a_card_is_four_times_its_rank_plus_its_suit():
    for rank, rank_name in enumerate("23456789TJQKA"):
        for suit, suit_name in enumerate("cdhs"):
            card = pr.Card(rank_name + suit_name)
            assert (int(card), card.rank, card.suit) == (4 * rank + suit, rank, suit)
            assert str(pr.Card(4 * rank + suit)) == rank_name + suit_name


def test_the_deuce_of_clubs_is_true():
    assert pr.Card("2c") == 0
    assert pr.Card("2c")


def test_a_card_prints_as_text_unless_a_number_is_asked_for():
    card = pr.Card("As")
    assert f"{card} {card:>3} {card:d} {card!r}" == "As  As 51 Card('As')"


def test_copies_of_a_card_are_that_card():
    card = pr.Card("7h")
    assert copy.deepcopy(card) is card
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(card, protocol)) is card


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        pr.Card("As").rank = 0


@pytest.mark.parametrize("text", ["Th", "th", "TH", "10h", " 10H ", "T♥", "10♥\ufe0f", "t♡"])
def test_one_card_is_read_as_people_type_it(text):
    assert pr.Card(text) == 34


@pytest.mark.parametrize(
    "cards",
    [
        "As Ts",
        "AsTs",
        "as,ts",
        "AS10S",
        " As ,\t10s\r\n",
        "As\u00a0Ts",
        "A♠ T♠",
        "A♠\ufe0f10♠\ufe0f",
        "A♤T♠\ufe0e",
        ["As", 35],
        (pr.Card("As"), "10♠"),
        np.array([51, 35], np.uint8),
        range(51, 34, -16),
    ],
)
def test_cards_are_read_as_people_type_them(cards):
    parsed = pr.parse_cards(cards)
    assert parsed == (51, 35)
    assert {type(card) for card in parsed} == {pr.Card}


def test_every_suit_symbol_has_its_suit():
    assert pr.parse_cards("2♣ 2♦ 2♥ 2♠ 3♧ 3♢ 3♡ 3♤") == tuple(range(8))


@pytest.mark.parametrize("nothing", ["", " , ", [], ()])
def test_no_cards_are_an_empty_tuple(nothing):
    assert pr.parse_cards(nothing) == ()


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("As Kx", "'Kx' in 'As Kx' is not a card"),
        ("AsK", "'K' in 'AsK'"),
        ("A s", "'A' in"),
        ("1s", "'1s' is not"),
        ("11s", "'11s' is not"),
        ("\u212as", "is not a card"),  # the Kelvin sign, whose lower case is k
        ("As\0", "is not a card"),
        (["AsKs"], "'AsKs' is not a card"),
        ([""], "'' is not a card"),
        ([53], "53 is not a card"),
        ([-1], "-1 is not a card"),
        ([1 << 20_000], "a huge number is not a card"),
        ("As Kd as", "As appears twice"),
        (["As", 51], "As appears twice"),
    ],
    ids=itertools.count(),
)
def test_an_error_names_what_is_not_a_card(cards, message):
    with pytest.raises(pr.CardError, match=message):
        pr.parse_cards(cards)


@pytest.mark.parametrize(
    "cards", [None, 51, pr.Card("As"), b"\1\2", [1.0], [True], [np.True_], [None], [[1]]]
)
def test_a_wrong_type_is_a_type_error(cards):
    with pytest.raises(TypeError):
        pr.parse_cards(cards)


def test_endless_cards_are_refused():
    with pytest.raises(pr.CardError, match="2c appears twice"):
        pr.parse_cards(itertools.cycle(range(52)))


def test_a_message_stays_short_and_printable():
    with pytest.raises(pr.CardError) as caught:
        pr.parse_cards("\x1b[2J" * 100_000)
    assert len(str(caught.value)) < 200
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    "text",
    ["[As Kh]", "[As] [Kh]", "(As, Kh)", "['As', 'Kh']", "As;Kh", "\ufeffAs\xa0Kh\u200b\r\n"],
)
def test_cards_are_read_as_they_are_pasted(text):
    assert pr.parse_cards(text) == (51, 46)
    assert pr.evaluate(f"{text} Qd Jc Ts").describe() == pr.evaluate("AsKhQdJcTs").describe()


def test_one_pasted_card_or_action_is_read():
    assert pr.Card("[As]") == pr.Card("\ufeffAs\xa0") == 51
    assert pr.parse_action("\ufeffraise\xa0to 60") == pr.RaiseTo(60)
