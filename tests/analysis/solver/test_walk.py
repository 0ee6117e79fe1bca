"""Games that the walker solves, on the standard deck.

The published figures are those of the Wizard of Odds. benchmarks/test_house_games.py checks the
slower games.
"""

import json
import signal
import threading
import time
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import Paytable, SideBet, Street

analyzed = cache(pr.analyze)
SMALL = pr.Deck.from_ranks("9TJQKA")


@pytest.mark.parametrize(
    ("game", "edge"),
    [
        (variants.THREE_CARD_POKER, Fraction(686689, 20358520)),
        (variants.THREE_CARD_POKER.replace(dealer_up=1), Fraction(-443162, 12724075)),
        (variants.CRAZY_4_POKER, Fraction(136297648164, 3986646103440)),
        (variants.LET_IT_RIDE, Fraction(37963, 1082900)),
        (variants.MISSISSIPPI_STUD, Fraction(53223, 1082900)),
    ],
    ids=["three-card", "one-seen", "crazy-4", "let-it-ride", "mississippi"],
)
def test_the_house_edge_is_the_known_one(game, edge):
    assert analyzed(game).house_edge == edge


def test_jacks_or_better_has_the_published_return_and_royal_flushes():
    report = analyzed(variants.JACKS_OR_BETTER)
    royal, *_, nothing = report.return_table
    assert f"{float(report.return_to_player):.6%}" == "99.543904%"
    assert (royal.hand, royal.deals) == ("royal flush", 493_512_264)
    assert report.deals == 19_933_230_517_200
    assert (royal.result, nothing.result, nothing.qualifies) == ("win", "loss", None)


@pytest.mark.parametrize(
    "changes",
    [
        {"deck": pr.Deck.from_ranks("TJQKA")},
        {"deck": pr.Deck.from_ranks("2JQKA"), "hand": pr.HandRule(wild="2")},
        {"deck": pr.Deck.from_ranks("TJQKA", jokers=1), "hand": pr.HandRule(wild="joker")},
        {"deck": SMALL, "streets": [Street("draw", draw=2)]},
    ],
    ids=["plain", "deuces", "joker", "short draw"],
)
def test_the_table_of_holds_counts_what_the_walker_does(monkeypatch, changes):
    game, steps = variants.JACKS_OR_BETTER.replace(**changes), []
    by_holds = pr.analyze(game, progress=lambda done, total: steps.append(total))
    assert steps == [1]  # the walker would take many
    monkeypatch.setattr("pokerrules._native.walk.Walk.is_one_draw", lambda *_: False)
    assert pr.analyze(game) == by_holds


def test_advice_stays_the_same_once_it_counts_by_subsets():
    game = variants.CRAZY_4_POKER.replace(name="asked often")
    first, *later = (pr.advise(game, hole="Ks Qh 8d 4c 2s") for _ in range(10))
    assert later == [first] * 9


def test_mississippi_stud_has_a_chart_and_the_stake_of_the_smaller_bets():
    report = analyzed(variants.MISSISSIPPI_STUD)
    assert f"{float(report.average_stake):.4f}" == "3.4836"
    first = [str(next(iter(report.preflop[hole]))) for hole in ("22", "J2o", "65s", "52o")]
    assert first == ["bet 3x", "bet 1x", "bet 1x", "fold"]


def test_a_bonus_is_a_wager_of_its_own():
    bonus = analyzed(variants.THREE_CARD_POKER).wagers["ante bonus"]
    assert bonus.house_edge == -Fraction(5 * 48 + 4 * 52 + 720, 22100)


@pytest.mark.parametrize("game", [variants.LET_IT_RIDE, variants.JACKS_OR_BETTER])
def test_a_report_mentions_no_dealer_where_there_is_none(game):
    report = analyzed(game)
    assert "dealer" not in (str(report) + report._repr_html_()).lower()
    assert json.loads(report.to_json())["version"] == 3


def test_three_card_poker_plays_queen_six_four():
    def first(hole):
        return str(next(iter(pr.advise(variants.THREE_CARD_POKER, hole=hole))))

    assert (first("Qs 6h 4d"), first("Qs 6h 3d")) == ("bet 1x", "fold")


def test_advice_on_a_draw_names_places_in_the_hole():
    advice = pr.advise(variants.JACKS_OR_BETTER, hole="Ks 2s As Qs Js")
    # The ten makes a royal flush, 7 spades a flush, 3 tens a straight, and 12 cards a high pair.
    best = Fraction(800 + 7 * 6 + 3 * 4 + 12, 47) - 1
    assert list(advice.items())[:2] == [(pr.Discard(1), best), (pr.Discard(), 5)]
    assert len(advice) == 32


@pytest.mark.parametrize("game", [variants.CARIBBEAN_STUD, variants.JACKS_OR_BETTER])
def test_best_play_takes_the_advice_although_it_counts_by_subsets(game):
    for seed in range(15):
        view = game.deal({"ante": 1}, seed=seed).view(0)
        assert pr.BestPlay(game)(view) == next(iter(pr.advise(view)))


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (variants.CARIBBEAN_STUD, {}, "face up: Caribbean Stud has 1, not 0"),
        (variants.CRAZY_4_POKER, {"dealer": "2c 3c 4c 5c 6c 7c"}, "5.*not 6"),
        (variants.CARIBBEAN_STUD, {"dealer": "As"}, "As"),
        (variants.JACKS_OR_BETTER, {"hole": "As Ks Qs Js 9d 2c"}, "give 5 as its hole, not 6"),
    ],
)
def test_advice_needs_just_the_cards_that_the_seat_sees(game, options, message):
    with pytest.raises(pr.CardError, match=message):
        pr.advise(game, **{"hole": "As Ks Qs Js 9d"} | options)


@pytest.mark.parametrize(
    ("game", "steps"), [(variants.FOUR_CARD_POKER, 32), (variants.JACKS_OR_BETTER, 1)]
)
def test_threads_change_nothing_and_progress_reaches_its_total(game, steps):
    game, calls = game.replace(deck=SMALL), []
    report = pr.analyze(game, threads=3, progress=lambda *call: calls.append(call))
    assert report == pr.analyze(game)
    assert calls == [(done + 1, len(calls)) for done in range(len(calls))]
    assert len(calls) >= steps


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_solve(threads):
    pressed, running = [], threading.active_count()

    def press(done, total):
        pressed.append(time.process_time())
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        pr.analyze(variants.CARIBBEAN_STUD.replace(dealer_up=2), threads=threads, progress=press)
    assert time.process_time() - pressed[0] < 0.7
    assert threading.active_count() == running


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (variants.CARIBBEAN_STUD.replace(dealer_up=4), "would rank about"),
        (variants.CRAZY_4_POKER.replace(hole_cards=9, side_bets=[]), "different holes"),
        (
            variants.JACKS_OR_BETTER.replace(streets=[Street("a", draw=5), Street("b", draw=5)]),
            "for each hole",
        ),
        (
            variants.CARIBBEAN_STUD.replace(
                side_bets=[SideBet("ten", Paytable({"quads": 9}), reads="both holes")]
            ),
            "the side bet ten is too large",
        ),
    ],
    ids=["up-cards", "holes", "draws", "side-bet"],
)
def test_a_game_that_is_too_large_is_refused_before_any_work(game, reason):
    with pytest.raises(pr.LimitError, match=reason):
        pr.analyze(game, progress=pytest.fail)


def test_a_flush_by_two_hole_cards_is_counted_as_the_hand_rule_ranks_it():
    rule = pr.HandRule(from_hole=2)
    game = variants.MISSISSIPPI_STUD.replace(
        hand=rule,
        hole_cards=3,
        deck=SMALL,
        streets=[Street("a", choices=["check"]), Street("b", board=3)],
    )
    hole = pr.parse_cards("As Ks 9h")
    boards = list(combinations([card for card in SMALL if card not in hole], 3))
    odds = Counter(game.wagers[0].on_win.odds(rule.rank(hole, board)) for board in boards)
    won = sum({"push": 0, "lose": -1}.get(each, each) * count for each, count in odds.items())
    assert pr.advise(game, hole=hole) == {pr.Check(): Fraction(won, len(boards))}
