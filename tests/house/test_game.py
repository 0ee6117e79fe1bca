"""Which definitions of a house game are accepted, and the reasons for refusing the others."""

import re
from pathlib import Path

import pytest

import pokerrules as pr
from pokerrules.house import (
    HoleTable,
    HouseGame,
    Jackpot,
    Paytable,
    Qualifier,
    SideBet,
    Street,
    Wager,
)
from pokerrules.tables import HouseTable
from pokerrules.variants import ULTIMATE_HOLDEM as GAME
from tests.house.rounds import MADE, nets, play

TABLE = Paytable({"flush": 2})
ANTE, BLIND = GAME.wagers
(TRIPS,) = GAME.side_bets
STORED = Path(__file__).parents[1] / "stored/v1/file-saved-limit-above-the-cap.toml"
KEY = "accepted_by_an_earlier_release = true\n"


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (lambda: Qualifier("ful house"), "did you mean 'full house'"),
        (lambda: Qualifier("three high"), "is not a hand"),
        (lambda: Paytable({}), "at least one line"),
        (lambda: Paytable({"quads": 1, "four of a kind": 2}), "repeats"),
        (lambda: Wager(" "), "not blank"),
        (lambda: Wager("a\x1b[2J"), "printable"),
        (lambda: Wager("ante", unqualified="lose"), "one of 'push', 'win', None"),
        (lambda: Wager("ante", minimum=10, limit=5), "above its limit"),
        (lambda: Street("flop", board=-1), "at least 0"),
        (lambda: Street("flop"), "deals no card and offers no choice"),
        (lambda: Street("flop", choices=["fold"]), "nobody could stay in"),
        (lambda: Street("flop", choices=["check", "check"]), "twice"),
        (lambda: Street("flop", choices=["raise to 5"]), "choices are fold, check"),
        (lambda: Street("flop", choices=["bet"]), "is not an action"),
        (lambda: GAME.replace(wagers=()), "at least one wager"),
        (lambda: GAME.replace(streets=()), "at least one street"),
        (lambda: GAME.replace(streets=GAME.streets[:1]), "five to seven cards"),
        (lambda: GAME.replace(hole_cards=3), "make 8"),
        (lambda: GAME.replace(streets=GAME.streets[:1] + GAME.streets), "more than one street"),
        (lambda: GAME.replace(play=None), "needs a play wager"),
        (lambda: GAME.replace(play=Wager("ante")), "more than one wager"),
        (lambda: GAME.replace(play=Wager("cap")), "settlements use it"),
        (lambda: GAME.replace(play=Wager("play", limit=5)), "takes no matches"),
        (lambda: GAME.replace(wagers=GAME.wagers[::-1]), "not an earlier wager"),
        (lambda: GAME.replace(deck=pr.Deck.from_ranks("KA")), "8 cards cannot deal"),
        (lambda: GAME.replace(max_bets=0), "at least 1"),
        (lambda: GAME.replace(max_payout=0), "more than 0"),
        (lambda: GAME.replace(max_payout="0.005"), "multiple of the game's unit"),
        (lambda: GAME.replace(rounding="nearest"), "one of 'down', 'up'"),
        (lambda: GAME.replace(side_bets=[SideBet("x", TABLE, street="turn")]), "x's street"),
        (lambda: GAME.replace(side_bets=[SideBet("x", TABLE, street="preflop")]), "needs five"),
        (
            lambda: GAME.replace(wagers=[Wager("a", limit=5), Wager("b", matches="a", minimum=6)]),
            "no stake fits",
        ),
        (lambda: GAME.with_paytable("bonus", TABLE), "'ante', 'blind', 'play', 'trips'"),
        (lambda: GAME.with_paytable("trips", TABLE, on="loss"), "is a side bet"),
    ],
)
def test_an_impossible_definition_is_refused_with_the_reason(build, reason):
    with pytest.raises(pr.RulesError, match=re.escape(reason)):
        build()


@pytest.mark.parametrize(
    "changes",
    [
        {"qualifier": "pair"},
        {"wagers": GAME.wagers[0]},
        {"side_bets": GAME.wagers},
        {"deck": "TJQKA"},
        {"max_payout": 100.0},
        {"max_bets": True},
        {"colour": "green"},
    ],
)
def test_a_part_of_the_wrong_type_is_a_type_error(changes):
    with pytest.raises(TypeError, match=next(iter(changes))):
        GAME.replace(**changes)


def test_a_game_of_five_hole_cards_and_no_board_plays():
    stud = HouseGame(
        hole_cards=5,
        qualifier=Qualifier("ace king"),
        wagers=[Wager("ante", unqualified="win")],
        play=Wager("raise", on_win=Paytable({"two pair": 2}, otherwise=1), unqualified="push"),
        streets=[Street("deal", choices=["fold", "bet 2x"])],
    )
    round_ = play(stud, {"ante": 5}, "9c 9d 4h 4s 2c", "Ac Kd 7h 5s 3c", None, "call")
    assert nets(round_) == {"ante": 5, "raise": 20}


def test_a_fold_paytable_reads_the_finished_hand():
    game = GAME.with_paytable("blind", TABLE, on="fold")
    round_ = play(game, {"ante": 10}, *MADE["flush"], "check", "check", "fold")
    assert nets(round_) == {"ante": -10, "blind": 20}


def test_a_game_with_no_decision_is_over_when_dealt():
    flip = HouseGame(wagers=[Wager("ante", on_tie=8)], streets=[Street("board", board=5)])
    assert play(flip, {"ante": 1}, "Qh 3d", "Qd 3c", "Kd 9h 7s 5c 2d").payoffs == (8,)


@pytest.mark.parametrize(
    "build",
    [
        lambda: GAME.replace(wagers=[ANTE.replace(limit=5_000_000), BLIND]),
        lambda: GAME.replace(wagers=[ANTE.replace(limit="50000.01"), BLIND]),
        lambda: GAME.replace(wagers=[ANTE.replace(limit=None, minimum=60_000), BLIND]),
        lambda: GAME.replace(side_bets=[TRIPS.replace(limit=60_000)]),
        lambda: GAME.replace(max_payout=499),
        lambda: HouseTable(GAME, limits={"ante": (5, 5_000_000)}),
    ],
)
def test_a_cap_below_an_even_money_win_is_refused(build):
    with pytest.raises(pr.RulesError, match=r"less than an even-money win.*raise max_payout"):
        build()


def test_a_limit_that_the_cap_covers_or_does_not_bind_is_accepted():
    assert GAME.replace(max_payout=500).max_payout == ANTE.limit
    # The Blind equals the Ante, so the Ante's limit of 500 holds it too.
    assert GAME.replace(wagers=[ANTE, BLIND.replace(limit=60_000)]) != GAME
    assert GAME.replace(side_bets=[TRIPS.replace(limit=60_000, capped=False)]) != GAME


def test_a_limit_raised_in_a_saved_file_is_refused(tmp_path):
    pr.save_game(GAME, path := tmp_path / "game.toml")
    assert KEY not in path.read_text()
    path.write_text(path.read_text().replace("limit = 500", "limit = 5000000"))
    with pytest.raises(pr.FormatError, match="less than an even-money win"):
        pr.load_game(path)


def test_a_game_that_release_1_accepted_is_saved_with_a_key_that_says_so(tmp_path):
    game = pr.load_game(STORED)
    pr.save_game(game, path := tmp_path / "game.toml")
    assert pr.load_game(path) == game
    path.write_text(path.read_text().replace(KEY, ""))
    with pytest.raises(pr.FormatError, match="less than an even-money win"):
        pr.load_game(path)


def test_a_file_with_a_base_is_checked_whatever_it_says(tmp_path):
    path, change = tmp_path / "game.toml", 'base = "ultimate-holdem"\nwagers.ante.limit = 5000000'
    for header, cause in [("version = 1\n", "even-money win"), (KEY, "remove it")]:
        path.write_text(header + change)
        with pytest.raises(pr.FormatError, match=cause):
            pr.load_game(path)


def test_a_unit_whose_point_may_mark_thousands_is_refused():
    with pytest.raises(pr.RulesError, match=r"the unit: 1\.000 could be read two ways"):
        pr.variants.CASINO_HOLDEM.replace(unit="1.000")


def test_a_new_table_needs_a_limit_on_each_capped_wager():
    unlimited = GAME.replace(wagers=[ANTE.replace(limit=None), BLIND])
    for game, limits in (GAME, {"ante": (5, None)}), (GAME, {"trips": (5, None)}), (unlimited, {}):
        with pytest.raises(pr.RulesError, match=r"no limit on .* limits="):
            HouseTable(game, limits=limits)
    assert HouseTable(unlimited, limits={"ante": (5, 100)}).game.wagers[0].limit == 100
    assert HouseTable(unlimited.replace(max_payout=None)).game.wagers[0].limit is None


def test_a_stored_table_may_have_a_cap_and_no_limit():
    stored = re.sub(r'"limit":"[0-9.]+"', '"limit":null', HouseTable(GAME).to_json())
    game = HouseTable.from_json(stored).game
    assert (game.wagers[0].limit, game.max_payout) == (None, 50_000)


def test_a_file_cannot_take_a_limit_away_and_keep_the_cap(tmp_path):
    path, text = tmp_path / "game.toml", 'base = "ultimate-holdem"\nwagers.ante.limit = "none"\n'
    path.write_text(text)
    with pytest.raises(pr.FormatError, match="takes away ante's limit"):
        pr.load_game(path)
    path.write_text(f'{text}max_payout = "none"')
    assert pr.load_game(path).wagers[0].limit is None


def test_a_jackpots_default_price_is_explained_when_the_unit_is_larger():
    bet = SideBet("jp", Paytable({"quads": Jackpot("100%")}))
    game = pr.variants.CASINO_HOLDEM.replace(unit=100, side_bets=[])
    with pytest.raises(pr.RulesError, match=r"by default it costs 1.* minimum=100, limit=100"):
        game.replace(side_bets=[bet])
    assert game.replace(side_bets=[bet.replace(minimum=100, limit=100)]).side_bets[0].limit == 100


def test_a_hole_line_that_the_deck_leaves_no_deal_for_is_refused():
    game = GAME.replace(side_bets=[SideBet("x", HoleTable({"TT+": 5, "22+": 30}))])
    with pytest.raises(pr.RulesError, match=r"deck of TJQKA: .* '22\+' could never be paid"):
        game.replace(deck=pr.Deck("TJQKA"))
    assert len(game.replace(deck=pr.Deck("9TJQKA")).deck) == 24
    stock = GAME.replace(deck=pr.Deck("JQKA"), side_bets=[pr.variants.HOLE_CARD_BONUS])
    assert "22-TT" in dict(stock.side_bets[0].paytable.lines)  # the deck just lacks these ranks
