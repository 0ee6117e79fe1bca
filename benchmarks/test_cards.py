"""Strategy cards: what each costs, and its time against ``analyze`` of the same game."""

from fractions import Fraction

import pytest

import pokerrules as pr
from benchmarks.memory import run_alone
from pokerrules import variants
from tests.analysis.pricing.test_card import check_printed_card, count_lines

MOST_COST = {
    # holdumb's edge for the well-known "21 outs", less that of best play.
    "ULTIMATE_HOLDEM": Fraction(54758439, 2299422125) - Fraction(50643648973, 2317817502000),
    "CASINO_HOLDEM": Fraction("0.004"),
    "CARIBBEAN_STUD": Fraction("0.0005"),
    "THREE_CARD_POKER": 0,
    "JACKS_OR_BETTER": Fraction("0.006"),
}


@pytest.mark.parametrize("name", MOST_COST)
def test_a_card_of_twelve_lines(compare, name):
    game = getattr(variants, name)
    card = compare(
        f"Strategy card, {game.name}",
        lambda: pr.strategy_card(game, lines=12, threads=2),
        lambda: pr.analyze(game, threads=2),
        peer_name="analyze",
        goal=1 / 200,
        rounds=7 if game is variants.THREE_CARD_POKER else 1,
    )
    assert 0 <= card.cost <= MOST_COST[name]
    assert count_lines(card) <= 12
    if game is variants.THREE_CARD_POKER:
        assert card.lines["deal"][0] == "Bet 1x with Q-6-4 or better."
    if game is variants.JACKS_OR_BETTER:
        check_printed_card(card, 2000)


@pytest.mark.parametrize(
    "name", ["JACKS_OR_BETTER", "BONUS_POKER", "DOUBLE_DOUBLE_BONUS", "DEUCES_WILD", "JOKER_POKER"]
)
def test_the_usual_card_for_video_poker(compare, name):
    game = getattr(variants, name)
    card = compare(
        f"Usual strategy card, {game.name}",
        lambda: pr.strategy_card(game, threads=2),
        lambda: pr.analyze(game, threads=2),
        peer_name="analyze",
        goal=1 / 200,
        rounds=1,
    )
    assert 0 <= card.cost < Fraction("0.001")
    check_printed_card(card, 2000)


def test_ultimates_card_takes_under_two_gigabytes():
    _, peak = run_alone(
        "import pokerrules as pr; pr.strategy_card(pr.variants.ULTIMATE_HOLDEM, threads=2)"
    )
    assert peak < 2 * 10**9
