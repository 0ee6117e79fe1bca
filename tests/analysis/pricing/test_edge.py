"""What analyze assumes, refuses and promises, on games small enough to reason about."""

import decimal
import signal
import threading
import time
from decimal import Decimal
from fractions import Fraction

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Paytable, SideBet, Street, Wager

SMALL = variants.ULTIMATE_HOLDEM.replace(deck=pr.Deck.from_ranks("JQKA"))
RIVER = (Street("river", board=5),)


def many_bets(sizes, **options):
    choices = ["check", *(f"bet {size}x" for size in sizes)]
    streets = [Street(f"street {n}", board=1, choices=choices) for n in range(5)]
    return HouseGame(wagers=[Wager("ante")], play=Wager("play"), streets=streets, **options)


def test_an_even_money_showdown_has_no_edge():
    report = pr.analyze(HouseGame(wagers=[Wager("ante")], streets=RIVER, deck=pr.ROYAL_DECK))
    assert (report.house_edge, report.average_stake, report.fold_frequency) == (0, 1, 0)
    assert report.variance == 2 * report.hit_frequency
    assert report.deals == 190 * 8568 * 78  # C(20, 2) holes, C(18, 5) boards, C(13, 2) dealers
    assert not report.preflop


@pytest.mark.parametrize(
    ("wagers", "play", "stakes"),
    [
        ([Wager("a")], 1, {"a": 1}),
        ([Wager("a", on_win="3:2"), Wager("b", matches="a", on_tie="1:3")], 1, {"a": "1.02"}),
        ([Wager("a", on_win=Paytable({"pair": 1}, otherwise="6:5"))], 1, {"a": 1}),
        ([Wager("a", on_win="1:3"), Wager("b", matches="a", minimum=5)], 1, {"a": "5.01"}),
        ([Wager("a", minimum=5), Wager("b"), Wager("c", limit=2)], 1, {"a": 5, "b": 5, "c": 2}),
        ([Wager("a")], "1:16", {"a": "1.04"}),  # the bet is two Antes
    ],
)
def test_the_default_ante_is_the_least_from_1_that_no_payout_rounds(wagers, play, stakes):
    streets = [Street("river", board=5, choices=("check", "bet 2x"))]
    game = HouseGame(wagers=wagers, play=Wager("play", on_win=play), streets=streets)
    report = pr.analyze(game.replace(deck=SMALL.deck))
    assert {name: report.stakes[name] for name in stakes} == {
        name: Decimal(stake) for name, stake in stakes.items()
    }
    assert f"a is {report.stakes['a']}" in report.notes[0]


def test_stakes_must_be_given_if_the_limits_allow_no_exact_ones():
    game = HouseGame(wagers=[Wager("ante", on_win="1:7", limit=5)], streets=RIVER, unit=1)
    with pytest.raises(pr.RulesError, match="give stakes="):
        pr.analyze(game)


def test_equal_choices_go_to_the_smaller_stake_and_a_check_before_a_fold():
    nothing = dict.fromkeys(("on_win", "on_loss", "on_fold"), "push")
    streets = Street("preflop", choices=("bet 2x", "fold", "bet 1x", "check")), *RIVER
    game = HouseGame(
        wagers=[Wager("ante", **nothing)], play=Wager("play", **nothing), streets=streets
    )
    report = pr.analyze(game.replace(deck=SMALL.deck))
    assert list(map(str, report.preflop["AKs"])) == ["check", "fold", "bet 1x", "bet 2x"]
    assert (report.average_stake, report.fold_frequency) == (1, 0)


def test_a_line_inside_a_category_has_its_own_rows():
    game = SMALL.with_paytable("blind", Paytable({"kings full": 9}, otherwise="push"))
    rows = [row for row in pr.analyze(game).return_table if (row.play, row.result) == (4, "win")]
    nets = {row.hand: row.net for row in rows if row.category is pr.Category.FULL_HOUSE}
    assert nets == {"kings full": 4 + 1 + 9, "full house": 4 + 1}


def test_the_wagers_that_won_share_the_caps_cost_as_they_share_the_win():
    """Every hand wins 9 on the side, so a winning Ante makes 10, and the cap takes a tenth."""
    sure = SideBet("sure", Paytable({"high card": 9}))
    game = HouseGame(
        wagers=[Wager("ante")], streets=RIVER, side_bets=[sure], max_payout=9, deck=SMALL.deck
    )
    report = pr.analyze(game, stakes={"ante": 1, "sure": 1})
    wins = report.wagers["ante"].hit_frequency
    assert report.house_edge == report.cap_cost == wins / 10 > 0
    assert report.side_bets["sure"].house_edge == -9 + wins * 9 / 10
    assert report.ev == 9 - wins
    assert {row.net for row in report.return_table} == {Fraction(9, 10), 0, -1}


def test_a_fold_loses_only_its_ante_when_the_cap_cuts_a_side_bet():
    """The bonus is read on the flop, and the cap cuts its 7:1 to 2."""
    bonus = SideBet("bonus", Paytable({"two pair": 7}), street="flop")
    game = variants.CASINO_HOLDEM.replace(deck=SMALL.deck, side_bets=[bonus], max_payout=2)
    table = pr.analyze(game, stakes={"ante": 1, "bonus": 1}).return_table
    folds = [(row.category, row.hand, row.net) for row in table if row.result == "fold"]
    assert folds == [(None, "any", -1)]


def test_a_fold_names_its_hand_where_a_main_wager_reads_it():
    refund = Paytable({"quads": 3}, otherwise="push")
    streets = Street("preflop", choices=("fold", "check")), *RIVER
    game = HouseGame(wagers=[Wager("ante", on_win="lose", on_fold=refund)], streets=streets)
    table = pr.analyze(game.replace(deck=SMALL.deck)).return_table
    nets = {row.hand: row.net for row in table}
    assert nets == {"quads": 3, "full house": 0, "two pair": 0}


def test_a_staked_side_bet_is_rounded_and_an_unstaked_one_is_not():
    game = SMALL.replace(side_bets=[SideBet("sure", Paytable({"high card": "3:2"}))])
    assert pr.analyze(game).side_bets["sure"].house_edge == Fraction(-3, 2)
    staked = pr.analyze(game, stakes={"ante": 1, "sure": "0.03"})
    assert staked.side_bets["sure"].house_edge == Fraction(-4, 3)


def test_any_number_of_threads_gives_one_answer():
    game = variants.ULTIMATE_HOLDEM.replace(deck=pr.Deck.from_ranks("89TJQKA"))
    one, *others = (pr.analyze(game, threads=threads) for threads in (1, 2, 7, None))
    assert others == [one] * 3


def test_no_more_threads_solve_than_have_room_in_memory(monkeypatch):
    """On the standard deck, a thread's columns for this game take between 4 and 10 MB."""
    monkeypatch.setattr("pokerrules._native.sweep._WORKSPACE_BYTES", 20 * 10**6)
    before, workers = threading.active_count(), []

    def progress(done, total):
        if done > total - 169:  # the holes, which follow the table that they share
            workers.append(threading.active_count() - before)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pr.analyze(variants.ULTIMATE_HOLDEM, threads=8, progress=progress)
    assert 2 <= workers[0] <= 5


def test_the_callers_decimal_context_changes_nothing():
    stakes = {"ante": "123.45", "trips": "67.89"}
    expected = pr.analyze(SMALL, stakes=stakes).to_json()
    with decimal.localcontext(prec=2, traps=[decimal.Inexact]):
        assert pr.analyze(SMALL, stakes=stakes).to_json() == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_progress_counts_up_to_its_total_on_the_calling_thread(threads):
    calls = []

    def progress(done, total):
        calls.append((done, total, threading.get_ident()))

    pr.analyze(SMALL, threads=threads, progress=progress)
    assert len(calls) > 16  # the deck's holes
    assert calls == [(n + 1, len(calls), threading.get_ident()) for n in range(len(calls))]


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_solve_in_the_middle_of_a_hole(threads):
    """A hole of this game takes about a second. CPU time is judged, as others may be busy."""
    pressed = []

    def press():
        pressed.append(time.process_time())
        signal.raise_signal(signal.SIGINT)

    timer = threading.Timer(0.1, press)

    def progress(done, total):
        if done == total - 169:
            timer.start()

    running = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        pr.analyze(many_bets([1, 4, 16, 64, 256, 1000]), threads=threads, progress=progress)
    assert time.process_time() - pressed[0] < 0.7
    timer.join()
    assert threading.active_count() == running


def test_a_game_with_too_many_positions_is_refused_before_any_work():
    with pytest.raises(pr.LimitError, match="10,000 positions"):
        pr.analyze(many_bets(size**2 for size in range(1, 32)), progress=pytest.fail)


def test_payouts_beyond_63_bits_are_refused():
    table = Paytable({"royal flush": 10**9}, otherwise="1:3")
    game = variants.CASINO_HOLDEM.with_paytable("ante", table)
    with pytest.raises(pr.LimitError, match="rounder stakes"):
        pr.analyze(game, stakes={"ante": "100000000.01"}, progress=pytest.fail)


@pytest.mark.parametrize(
    ("game", "options", "error", "words"),
    [
        (variants.TEXAS_HOLDEM, {}, TypeError, "HouseGame"),
        (SMALL, {"stakes": {"ante": 1.5}}, TypeError, "float"),
        (SMALL, {"stakes": {"ante": 501}}, pr.RulesError, "limit"),
        (SMALL, {"stakes": {}}, pr.RulesError, "must be staked"),
        (SMALL, {"threads": 0}, pr.RulesError, "threads"),
        (SMALL, {"progress": True}, TypeError, "progress"),
    ],
)
def test_bad_arguments_are_refused(game, options, error, words):
    with pytest.raises(error, match=words):
        pr.analyze(game, **options)
