import json
import pickle
import random
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.analysis.solver.solve import decisions
from pokerrules.house import Street
from tests.analysis.pricing.naive_card import Seat, agrees, seats, streets_of
from tests.analysis.solver import random_any_shape
from tests.analysis.solver.random_shared_board import random_shared_game

pytestmark = pytest.mark.filterwarnings("ignore::pokerrules.RulesWarning")

SIX_RANKS = pr.Deck.from_ranks("269TJQ")
GAMES = {
    "no dealer": variants.LET_IT_RIDE.replace(deck=SIX_RANKS),
    "earlier bets": variants.MISSISSIPPI_STUD.replace(deck=pr.Deck.from_ranks("2378Q")),
    "shared board": variants.ULTIMATE_HOLDEM.replace(deck=pr.ROYAL_DECK, side_bets=[]),
    "needs": variants.CRAZY_4_POKER.replace(deck=pr.Deck.from_ranks("258JKA"), side_bets=[]),
    "draw": variants.JACKS_OR_BETTER.replace(deck=pr.Deck.from_ranks("2TJQK")),
}


@cache
def card_of(name):
    return pr.strategy_card(GAMES[name], lines=8)


def count_lines(card):
    return sum(map(len, streets_of(str(card)).values()))


def check_printed_card(card, most=80, **terms):
    for street, sentences in streets_of(str(card)).items():
        spots = decisions(card.report.game, street, card, most=most, **terms).spots
        for seat, pick in zip(seats(spots), card[street](spots), strict=True):
            assert agrees(seat, spots.choices[pick], seat.follow(sentences)), (card, vars(seat))


def test_three_card_poker_is_played_with_queen_six_four():
    card = pr.strategy_card(variants.THREE_CARD_POKER)
    assert card.lines == {"deal": ("Bet 1x with Q-6-4 or better.", "Otherwise fold.")}
    assert (card.cost, card.report.house_edge) == (0, Fraction(686689, 20358520))
    assert not card.chart


def test_the_cost_is_what_the_printed_lines_lose_by_advice():
    game = variants.THREE_CARD_POKER.replace(deck=pr.Deck.from_ranks("2JQ"), dealer_up=1)
    card, losses = pr.strategy_card(game, lines=2), []
    for hole in combinations(game.deck, 3):
        for up in set(game.deck) - set(hole):
            if up % 4 == 0:  # each suit of the up card is like any other
                values = pr.advise(game, hole=hole, dealer=[up])
                choice = Seat(game, list(hole), [], [up], []).follow(streets_of(str(card))["deal"])
                losses.append(max(values.values()) - values[pr.parse_action(choice)])
    assert card.cost == sum(losses) / len(losses) > 0


@pytest.mark.parametrize("name", GAMES)
def test_a_card_is_a_strategy_that_does_what_it_prints(name):
    game, card = GAMES[name], card_of(name)
    assert 1 < count_lines(card) <= 8
    assert streets_of(str(card)) == {street: list(lines) for street, lines in card.lines.items()}
    edge = pr.analyze(game, strategy=card).house_edge
    assert edge == card.report.house_edge == pr.analyze(game).house_edge + card.cost
    check_printed_card(card)


@pytest.mark.parametrize("shape", [*random_any_shape.SHAPES, "shared"])
def test_any_game_gets_a_card(shape):
    rng = random.Random(shape)
    if shape == "shared":
        game, stakes, meters = random_shared_game(rng, "JQKA", 5, up=1, side_bets=["hand"])
    else:
        game, stakes, meters = random_any_shape.random_game(rng, shape, 10**7)
    terms = {"stakes": stakes, "meters": meters}
    card = pr.strategy_card(game, lines=6, **terms)
    given_up = pr.analyze(game, **terms).ev - pr.analyze(game, strategy=card, **terms).ev
    assert given_up == card.cost * Fraction(stakes["ante"])
    assert count_lines(card) <= 6
    check_printed_card(card, 30, **terms)


def test_a_card_for_a_draw_finds_lines_that_help_only_together():
    card = pr.strategy_card(variants.JACKS_OR_BETTER.replace(deck=pr.Deck("569TJQKA")))
    for hole, kept in (("As Ks Qs Js Ts", "As Ks Qs Js Ts"), ("As Ks Qs Js 5s", "As Ks Qs Js")):
        seat = Seat(card.report.game, list(pr.parse_cards(hole)), [], [], [])
        assert seat.follow(card.lines["draw"]) in (held := set(pr.parse_cards(kept)), [held])
    assert count_lines(card) > 12


def test_more_lines_cost_less():
    short, longer = (pr.strategy_card(GAMES["no dealer"], lines=lines) for lines in (2, 4))
    assert all(line.startswith("Always ") for (line,) in short.lines.values())
    assert short.cost > longer.cost >= card_of("no dealer").cost


def test_the_chart_is_best_play_and_takes_no_line():
    card, best = card_of("earlier bets"), pr.analyze(GAMES["earlier bets"])
    assert list(card) == ["deal", "third", "fourth"]
    assert list(card.lines) == ["third", "fourth"]
    assert card.chart == {hole: max(row, key=row.get) for hole, row in best.preflop.items()}
    assert pr.analyze(best.game, strategy={"deal": card["deal"]}).house_edge == best.house_edge
    assert "suited above the diagonal" in str(card)


def test_a_line_names_the_hand_that_its_choice_needs():
    street = Street("deal", choices=["fold", "bet 1x", "bet 3x"], needs={"bet 3x": "straight"})
    card = pr.strategy_card(variants.THREE_CARD_POKER.replace(streets=[street]))
    assert "Bet 3x with a straight or better." in card.lines["deal"]


def test_a_game_with_nothing_to_decide_has_an_empty_card():
    game = variants.THREE_CARD_POKER.replace(streets=[Street("deal", choices=["bet 1x"])])
    card = pr.strategy_card(game)
    assert (dict(card), card.cost) == ({}, 0)


def test_threads_change_nothing_and_progress_only_rises():
    calls = []
    card = pr.strategy_card(
        GAMES["shared board"], lines=8, threads=3, progress=lambda *call: calls.append(call)
    )
    assert card.to_json() == card_of("shared board").to_json()
    assert calls == sorted(calls)
    assert {total for _, total in calls} == {calls[-1][0]}


def test_an_interrupt_ends_the_search():
    def interrupt(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pr.strategy_card(variants.THREE_CARD_POKER, progress=interrupt)


@pytest.mark.parametrize("name", ["earlier bets", "draw"])
def test_a_card_pickles_and_writes_json(name):
    card = card_of(name)
    assert pickle.loads(pickle.dumps(card)) == card
    data = json.loads(card.to_json())
    assert (data["kind"], data["version"]) == ("card", 3)
    assert Fraction(data["cost"]["exact"]) == card.cost
    assert data["lines"] == streets_of(str(card))
    assert pr.from_json(json.dumps(data["game"])) == GAMES[name]


def test_names_stay_text_in_a_notebook():
    street = Street("<i>", choices=["fold", "bet 1x"])
    card = pr.strategy_card(variants.THREE_CARD_POKER.replace(name="<b>", streets=[street]))
    html = card._repr_html_()
    assert "<li>Bet 1x with Q-6-4 or better.</li>" in html
    assert "<b>" not in html
    assert "<i>" not in html


@pytest.mark.parametrize(
    ("game", "options", "error", "words"),
    [
        (variants.ULTIMATE_HOLDEM, {"lines": 1}, pr.RulesError, "2 lines, one for each of flop"),
        (variants.ULTIMATE_HOLDEM, {"lines": 51}, pr.PokerError, "lines"),
        (variants.ULTIMATE_HOLDEM, {"lines": "12"}, TypeError, "lines"),
        (variants.ULTIMATE_HOLDEM, {"progress": 1}, TypeError, "progress"),
        (variants.ULTIMATE_HOLDEM, {"stakes": {"anti": 1}}, pr.PokerError, "anti"),
        (variants.TEXAS_HOLDEM, {}, TypeError, "HouseGame"),
    ],
)
def test_bad_arguments_are_refused(game, options, error, words):
    with pytest.raises(error, match=words):
        pr.strategy_card(game, **options)
