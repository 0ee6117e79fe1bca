import pytest

from pokerrules._native.dealing import hand_out


def test_cards_go_round_from_the_top_and_none_burns_one():
    stock, piles = hand_out(tuple("abcdefg"), (("x",), (), ()), (None, 0, 1, 0, -1))
    assert (stock, piles) == (("f", "g"), (("x", "b", "d"), ("c",), ("e",)))


def test_a_pile_gets_a_card_again_only_if_no_other_is_left():
    assert hand_out((1, 2, 3), ((1, 2),), (0, 0)) == ((2,), ((1, 2, 3, 1),))


@pytest.mark.parametrize(
    ("stock", "piles", "owners"),
    [
        ((1,), ((),), (0, 0)),
        ((1,), ((),), (1,)),
        ((1,), ((),), (-2,)),
        ((1,), ([],), (0,)),
        ([1], ((),), (0,)),
        ((1,) * 65, ((),), (0,)),
        ((1,), ((),) * 34, (0,)),
    ],
)
def test_what_does_not_fit_is_refused(stock, piles, owners):
    with pytest.raises(ValueError, match="hand_out takes"):
        hand_out(stock, piles, owners)
