"""Simulating a strategy in batches. test_built_in_simulations.py has the games that are slow."""

import pickle
import random
import tracemalloc
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules._native import rounds as native
from pokerrules.house import (
    HouseGame,
    Jackpot,
    Paytable,
    Qualifier,
    SideBet,
    Street,
    Wager,
)
from tests.analysis.replays import cards_in, check_against_exact, replay
from tests.analysis.solver.random_any_shape import SHAPES, random_game
from tests.analysis.solver.random_shared_board import SIDE_BETS, random_shared_game

pytestmark = pytest.mark.filterwarnings("ignore::pokerrules.RulesWarning")

THREE_CARD = variants.THREE_CARD_POKER
ROYAL = variants.ULTIMATE_HOLDEM.replace(deck=pr.ROYAL_DECK)
SURE = 0.999_99


def check(game, stakes=None, meters=None, strategy=None, advised=3):
    strategy = {} if strategy is None else strategy
    replay(game, strategy, min(game.capacity, 3), 20, stakes, meters, advised)
    money = {"stakes": stakes, "meters": meters}
    result = pr.simulate(game, strategy=strategy, rounds=30_000, seed=1, confidence=SURE, **money)
    assert result.report.ev == pr.analyze(game, strategy=strategy, **money).ev
    check_against_exact(result)


@pytest.mark.parametrize("shape", SHAPES)
def test_random_games_of_any_shape(shape):
    check(*random_game(random.Random(f"simulate {shape}"), shape, 20_000))


@pytest.mark.parametrize("kind", SIDE_BETS)
@pytest.mark.parametrize("up", [0, 1])
def test_random_games_with_a_shared_board(kind, up):
    rng = random.Random(f"simulate {kind} {up}")
    check(*random_shared_game(rng, "JQKA", 3, up=up, side_bets=[kind], most_extra=1))


def test_a_full_board_whose_suits_are_merged():
    check(ROYAL, {"ante": 1, "trips": 1}, advised=20)


def test_rules_by_range_and_by_function_are_followed():
    def river(spots):  # reading the board's cards makes the solver start again
        return (spots.board[:, 0] // 4 == spots.high_card).astype(int)

    check(ROYAL, strategy={"preflop": {"bet 3x": "AK,TT"}, "river": river}, advised=0)
    check(variants.LET_IT_RIDE, strategy={"fourth": lambda spots: spots.suited // 4}, advised=0)


def test_a_strategy_card_is_followed():
    card = pr.strategy_card(THREE_CARD, lines=1)
    result = pr.simulate(THREE_CARD, strategy=card, rounds=10**5, seats=6, seed=1, confidence=SURE)
    assert result.report.house_edge == card.report.house_edge > pr.analyze(THREE_CARD).house_edge
    check_against_exact(result)


def test_seats_that_hit_a_jackpot_together_share_its_meter():
    table = Paytable({"flush": Jackpot("100%"), "pair": Jackpot("30%")})
    game = THREE_CARD.replace(side_bets=[SideBet("j", table, capped=True)], max_payout=700)
    assert replay(game, {}, 6, 60, {"ante": 5, "j": 1}, {"j": "1000.01"}) > 10

    bet = SideBet("j", Paytable({"pair": Jackpot("100%")}), reads="dealer")
    game = THREE_CARD.replace(side_bets=[bet], wagers=[Wager("ante", on_fold="push")])
    money = {"stakes": {"ante": 1, "j": 1}, "meters": {"j": 600}}
    result = pr.simulate(game, strategy={"deal": "fold"}, rounds=2000, seats=6, **money)
    hits = result.lines["j"][0].count // 6
    assert {seat.total for seat in result.seats} == {100 * hits - 2000}


def test_side_bets_on_suits_colours_and_the_board():
    three = pr.HandRule(pr.Ranking.THREE_CARD)
    suits = Paytable({"straight flush in spades": 50, "pair of queens only": 3, "straight": 1})
    bets = [
        SideBet("prime", Paytable({"all red": 4, "one colour": 3}), reads="hole"),
        SideBet("flop", suits, reads="board", street="flop", hand=three),
    ]
    game = ROYAL.replace(side_bets=bets)
    check(game, {"ante": 1, "prime": 1, "flop": 1})


def test_a_batch_follows_best_play_on_a_shared_board_with_a_card_face_up():
    game = variants.CASINO_HOLDEM.replace(deck=pr.Deck("9TJQKA"), dealer_up=1)
    replay(game, {}, 1, 300, advised=300)


def test_wild_cards_and_a_joker():
    table = Paytable({"natural straight flush": 30, "trips": 4, "natural pair": 2}, otherwise=1)
    game = HouseGame(
        deck=pr.Deck("JQKA", jokers=1),
        hand=pr.HandRule(pr.Ranking.THREE_CARD, wild="J joker"),
        hole_cards=3,
        dealer_up=1,
        qualifier=Qualifier("natural pair"),
        wagers=[Wager("ante", on_win=table, unqualified="push")],
        streets=[Street("draw", draw=1)],
    )
    check(game, advised=20)


def test_fixed_choices_are_played_in_a_game_that_cannot_be_solved():
    bet = SideBet("red", Paytable({"all red": 100}), survives_fold=False)
    game, stakes = variants.CASINO_HOLDEM.replace(side_bets=[bet]), {"ante": 1, "red": 1}
    result = pr.simulate(game, strategy={"flop": "bet 2x"}, rounds=20_340, stakes=stakes, seed=1)
    _, won = result.lines["red"]
    assert (result.report, won.expected) == (None, None)
    assert won.count == pytest.approx(100, abs=40)  # 657,800 of the 133,784,560 hands
    with pytest.raises(pr.LimitError, match="names suits"):
        pr.simulate(game, strategy={}, rounds=10, stakes=stakes)


def test_every_card_is_as_likely_in_every_pile():
    piles = native.deal_rounds(bytes(pr.STANDARD_DECK), [1] * 52, (1, 2), 3, 52_000)
    assert sorted(cards_in(piles[:, -1])) == sorted(pr.STANDARD_DECK)
    counts = np.array([np.unique(pile, return_counts=True)[1] for pile in piles])
    # Over a table of 52 by 52, this statistic has a mean of 52 * 51 and a deviation of about 74.
    assert ((counts - 1000) ** 2 / 1000).sum() == pytest.approx(52 * 51, abs=300)


class Elsewhere(Executor):
    """Runs a copy of its work, as another process would."""

    def submit(self, *work):
        function, *arguments = pickle.loads(pickle.dumps(work))
        future = Future()
        future.set_result(function(*arguments))
        return future


def test_one_seed_gives_one_result_on_threads_and_executors():
    card = pr.strategy_card(THREE_CARD, lines=2)

    def run(seed=1, **options):
        return pr.simulate(THREE_CARD, strategy=card, rounds=200_001, seats=6, seed=seed, **options)

    alone = run()
    with ThreadPoolExecutor(2) as pool:
        assert run(threads=3) == run(executor=pool) == run(executor=Elsewhere()) == alone
    assert pickle.loads(pickle.dumps(alone)) == alone
    assert sum(line.count for line in alone.lines["ante"]) == 6 * 200_001
    assert len({seat.total for seat in (*alone.seats, *run(seed=2).seats)}) == 12


@pytest.mark.parametrize("threads", [1, 2])
def test_a_vast_run_shows_progress_in_little_memory_and_can_be_interrupted(threads):
    seen = []

    def interrupt(done, total):
        seen.append((done, total))
        if done > 2 * 10**6:
            raise KeyboardInterrupt

    tracemalloc.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            pr.simulate(
                THREE_CARD,
                strategy={"deal": "fold"},
                rounds=10**12,
                threads=threads,
                progress=interrupt,
            )
        assert tracemalloc.get_traced_memory()[1] < 50 * 10**6
    finally:
        tracemalloc.stop()
    assert seen == sorted(seen)
    assert seen[0] == (0, 10**12)


@pytest.mark.parametrize("game", [THREE_CARD, ROYAL])
def test_too_many_choices_to_keep_are_refused(monkeypatch, game):
    monkeypatch.setattr("pokerrules.analysis.solver.choices.MOST_BYTES", 100)
    with pytest.raises(pr.LimitError, match="too many to simulate in batches"):
        pr.simulate(game, strategy={}, rounds=10)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"strategy": None}, TypeError, "strategy={} for best play"),
        ({"policies": [print]}, TypeError, "or else strategy="),
        ({"strategy": None, "policies": {}}, TypeError, "give it as strategy="),
        ({"strategy": None, "policies": [print], "seats": 2}, TypeError, "go with strategy="),
        ({"strategy": print}, TypeError, "a mapping"),
        ({"strategy": {"turn": "fold"}}, pr.RulesError, "no decision on"),
        ({"game": variants.TEXAS_HOLDEM}, pr.RulesError, "for house games"),
        ({"game": "three-card-poker"}, TypeError, "HouseGame"),
        ({"seats": 7}, pr.LimitError, "at most 6"),
        ({"seats": 0}, pr.RulesError, "at least 1"),
        ({"stakes": [{"ante": 1}]}, TypeError, "one mapping for all the seats"),
        ({"duplicate": True}, pr.RulesError, "go with policies"),
        ({"threads": 0}, pr.RulesError, "at least 1"),
    ],
)
def test_bad_input_is_refused(options, error, words):
    with pytest.raises(error, match=words):
        pr.simulate(**{"game": THREE_CARD, "strategy": {}, "rounds": 10, **options})


def test_a_game_with_no_decision_is_played():
    table = Paytable({"two pair": 1})
    streets = [Street("all", board=4)]
    check(
        HouseGame(
            wagers=[Wager("ante", on_win=table)], streets=streets, hole_cards=1, dealer_cards=0
        )
    )
