"""Taking back a live deal's last card."""

import random
from contextlib import suppress

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame
from tests.games import BUILT_INS


def live(game):
    if isinstance(game, HouseGame):
        stakes = {game.wagers[0].name: 10}
        return game.deal(*[stakes] * min(game.capacity, 2), live=True)
    return game.deal([100] * game.capacity, live=True)


def supply_any(state, rng):
    while True:
        with suppress(pr.CardError):
            card = rng.choice(state.game.deck.cards)
            return card, state.supply(card)


@pytest.mark.parametrize("game", BUILT_INS, ids=lambda game: game.name)
def test_a_deal_goes_on_as_if_the_cards_taken_back_had_never_come(game):
    """Full tables that draw all they can also reshuffle, and stud deals its common card."""
    rng, state, clean = random.Random(1), live(game), live(game)
    while not state.is_over:
        if not state.wants:
            legal = state.legal_actions()
            action = legal[-1] if legal.discards else next(a for a in legal if str(a) != "fold")
            assert state.act(action) == clean.act(action)
            continue
        trial, wrong = state.copy(), []
        while trial.wants and len(wrong) < 2:
            card, events = supply_any(trial, rng)
            if events:
                break
            state.supply(card)
            wrong.append(card)
        if rng.random() < 0.1:
            state = pr.from_json(state.to_json())
        assert [state.take_back() for _ in wrong] == wrong[::-1]
        assert state.wants == clean.wants
        card, events = supply_any(state, rng)
        assert clean.supply(card) == events
    assert state.to_json() == clean.to_json()


def refuses(state, *card):
    before = state.to_json()
    with pytest.raises(pr.RulesError) as caught:
        state.take_back(*card)
    return caught.value.code == "nothing-to-take-back" and state.to_json() == before


@pytest.mark.parametrize(
    "state",
    [
        variants.TEXAS_HOLDEM.deal([100, 100], live=True),
        variants.CASINO_HOLDEM.deal({"ante": 10}, live=True),
    ],
)
def test_only_a_card_that_nobody_has_seen_comes_back(state):
    assert refuses(state)
    for card in ("As", "Kd", "Qh"):
        state.supply(card)
    assert refuses(state, "As")
    assert state.take_back("Qh") == pr.Card("Qh")
    assert refuses(state, "Qh")  # the same request again
    state.supply("Qh")  # it is back in the deck
    state.supply("Jc")
    assert refuses(state)


def test_a_shuffled_deal_has_nothing_to_take_back():
    assert refuses(variants.TEXAS_HOLDEM.deal([100, 100]))
    assert refuses(variants.CASINO_HOLDEM.deal({"ante": 10}))
