"""The sites' games and customs. Every hand is invented, and small enough to add up."""

from decimal import Decimal

import pytest

import pokerrules as pr
from pokerrules import sites
from pokerrules.poker import Blinds, Posted, Raked
from tests.histories.site_texts import (
    PLAIN,
    PLAIN_PAYOFFS,
    SIDE_POT,
    WHEN,
    finished,
    stars,
    verdict_of,
)

CASH = "Hold'em No Limit ($1/$2 USD)"
TOURNAMENT = "Tournament #9, $1+$0.10 USD Hold'em No Limit - Level V (50/100)"
RUN_OUT = """\
*** FLOP *** [6c 7c 8d]
*** TURN *** [6c 7c 8d] [8c]
*** RIVER *** [6c 7c 8d 8c] [Kh]"""


def rake_of(hand):
    return [(event.pot, event.amount) for event in hand.events if isinstance(event, Raked)]


def test_each_pot_pays_its_recorded_rake_also_in_a_snapshot_or_sample():
    hand = finished(SIDE_POT)
    assert (hand.payoffs, rake_of(hand)) == ((1850, 2950, -5000), [(0, 150), (1, 50)])
    assert pr.from_json(hand.to_json()).secret_events == hand.secret_events
    assert hand.view(0).sample(seed=1).payoffs == hand.payoffs


def test_fees_are_divided_among_pots_that_the_summary_does_not_list():
    text = SIDE_POT.replace(
        " Main pot $28.50. Side pot $79.50. | Rake $2", " | Rake $1 | Jackpot $1"
    )
    assert rake_of(finished(text)) == [(0, 150), (1, 50)]
    # No division of the fees pays Ann more than the main pot of 30.
    assert verdict_of(text.replace("28.50", "30.50").replace("79.50", "77.50")).status == "mismatch"


def test_a_cash_out_is_a_side_deal():
    text = SIDE_POT.replace(
        "Ann collected $28.50 from main pot",
        "Ann cashed out the hand for $19 | Cash Out Fee $0.19\nCy cashed out the hand for $15",
    ).replace("with a pair of Aces", "with a pair of Aces (pot not awarded as player cashed out)")
    assert finished(text).payoffs == (1850, 2950, -5000)
    assert sites.loads(text)[0].fields["_cash_outs"] == [19 - Decimal("28.50"), 0, 15]
    assert verdict_of(text[: text.index("Seat 1: Ann (small")]).status == "unfinished"


def test_ggpokers_cash_outs():
    deals = "Bo: Pays Cashout Risk ($7)\nCy: Receives Cashout ($15)\n*** SHOWDOWN ***"
    (record,) = sites.loads(SIDE_POT.replace("*** SHOW DOWN ***", deals))
    assert (record.check().status, record.fields["_cash_outs"]) == ("finished", [0, -7, 15])


def test_a_cap_is_an_all_in():
    text = SIDE_POT.replace("$1.00)", "$1.00 - $50 Cap -  USD)").replace("($50 in", "($75 in")
    text = text.replace("$50 and is all-in", "$50 and has reached the $50 cap")
    assert finished(text).payoffs == (1850, 2950, -5000)
    assert sites.loads(text)[0].fields["finishing_stacks"] == [
        Decimal("28.5"),
        Decimal("104.5"),
        25,
    ]


def test_missed_blinds_are_part_live_and_part_dead():
    body = """
Ann: posts small blind $1
Bo: posts big blind $2
Cy: posts small & big blinds $3
Dee: posts small blind $1
*** HOLE CARDS ***
Cy: checks
Dee: raises $4 to $6
Ann: folds
Bo: folds
Cy: folds
Uncalled bet ($4) returned to Dee
Dee collected $8.90 from pot"""
    hand = finished(stars(CASH, ["$50"] * 4, body, "$9 | Rake $0.10"))
    posts = [
        (each.seat, each.kind, each.amount) for each in hand.events if isinstance(each, Posted)
    ]
    assert posts[2:] == [(2, "live post", 200), (2, "dead post", 100), (3, "dead post", 100)]
    assert hand.payoffs == (-100, -200, -300, 590)


def test_who_is_dealt_in():
    away = (
        "Seat 3: Dee ($9 in chips) is sitting out\nSeat 4: Ed ($9 in chips) out of hand (moved)\n"
    )
    assert finished(PLAIN.replace("Seat 5: Cy ($", away + "Seat 5: Cy ($")).payoffs == PLAIN_PAYOFFS


def test_an_absent_player_who_is_all_in_is_folded():
    body = """
Ann: posts small blind 50
Bo: posts big blind 20 and is all-in
*** HOLE CARDS ***
Cy: folds
Bo: folds
Uncalled bet (30) returned to Ann
Ann collected 40 from pot"""
    text = stars(TOURNAMENT, [500, 20, 500], body, "40 | Rake 0")
    text = text.replace("(20 in chips)", "(20 in chips, $1 bounty) is sitting out")
    assert finished(text).payoffs == (20, -20, 0)


@pytest.mark.parametrize(
    "changes",
    [{}, {"collected $6.20": "collected $10.20", "pot $6.50": "pot $10.50"}],
    ids=["outside the pot", "in the pot"],
)
def test_an_uncalled_bet_comes_back_though_no_line_says_so(changes):
    text = PLAIN.replace("Uncalled bet ($4) returned to Cy\n", "")
    for old, new in changes.items():
        text = text.replace(old, new)
    assert finished(text).payoffs == PLAIN_PAYOFFS
    fields = sites.loads(text)[0].fields
    assert (fields["finishing_stacks"][2], fields["winnings"][2]) == (
        Decimal("1203.20"),
        Decimal("6.20"),
    )


def test_an_all_in_loser_keeps_what_was_not_called_though_no_line_says_so():
    text = SIDE_POT.replace("Cy ($50", "Cy ($70").replace("$49 to $50", "$69 to $70")
    assert finished(text).stacks == (2850, 7950, 2000)


@pytest.mark.parametrize(("total", "status"), [(600, "finished"), (401, "illegal")])
def test_a_raise_that_nobody_could_answer_comes_back(total, status):
    body = f"""
Ann: posts small blind 50
Bo: posts big blind 100
*** HOLE CARDS ***
Cy: raises 300 to 400 and is all-in
Ann: raises {total - 300} to {total + 100}
Bo: folds
Uncalled bet ({total - 300}) returned to Ann
{RUN_OUT}
*** SHOW DOWN ***
Ann: shows [As Ad]
Cy: shows [Qs Qd]
Ann collected 900 from pot"""
    verdict = verdict_of(stars(TOURNAMENT, [2000, 300, 400], body, "900"))
    assert verdict.status == status
    assert verdict.hand is None or verdict.hand.payoffs == (500, -100, -400)


@pytest.mark.parametrize(("stack", "paid"), [(500, 80), (60, 60)])
def test_the_posted_blinds_are_trusted_over_a_header_that_names_the_next_level(stack, paid):
    body = f"""
Ann: posts small blind 40
Bo: posts big blind {paid}
*** HOLE CARDS ***
Cy: raises 80 to 160
Ann: folds
Bo: folds
Uncalled bet ({160 - paid}) returned to Cy
Cy collected {40 + 2 * paid} from pot"""
    hand = finished(stars(TOURNAMENT, [500, stack, 500], body, 40 + 2 * paid))
    assert (hand.game.blinds, hand.payoffs) == (Blinds(40, 80), (-40, -paid, 40 + paid))


def test_a_board_may_be_repeated_in_another_order():
    text = SIDE_POT.replace("FLOP *** [2c 7d 9h]", "FLOP *** [9h 2c 7d]")
    text = text.replace("Board [2c 7d 9h Js 3s]", "Board [2c 3s 7d 9h Js]")
    assert finished(text).board == pr.parse_cards("9h 2c 7d Js 3s")
    assert "does not follow" in verdict_of(text.replace("[9h 2c 7d]", "[9h 2c 7s]")).reason


def test_short_deck_ranks_a_flush_above_a_full_house():
    body = f"""
Ann: posts the ante $1
Bo: posts the ante $1
Bo: posts button blind $1
*** HOLE CARDS ***
Ann: raises $8 to $9 and is all-in
Bo: calls $8 and is all-in
{RUN_OUT}
*** SHOW DOWN ***
Ann: shows [Ks Kd] (a full house, Kings full of Eights)
Bo: shows [Ac Qc] (a flush, Ace high)
Bo collected $19 from pot"""
    title = "6+ Hold'em No Limit (Button Blind $1 - Ante $1  USD)"
    assert finished(stars(title, ["$10"] * 2, body, "$20 | Rake $1")).payoffs == (-1000, 900)


@pytest.mark.parametrize(
    ("title", "holes", "run_out"),
    [
        ("6 Card Omaha Pot Limit", ("Ac As Ad Qs Js 2d", "2c 3c 4d 4s Jd Qd"), RUN_OUT),
        ("PLO-5", ("Ac As Ad Qs Js", "2c 3c 4d 4s Jd"), RUN_OUT),
        ("Courchevel Pot Limit", ("Ac As Ad Qs Js", "2c 3c 4d 4s Jd"), RUN_OUT),
        (
            "Courchevel Hi/Lo Pot Limit",
            ("Ac As Ad Qs Js", "2c 3c 4d 4s Jd"),
            RUN_OUT.replace("FLOP *** [6c 7c", "FLOP *** [6c] [7c"),
        ),
    ],
)
def test_omaha_plays_exactly_two_hole_cards(title, holes, run_out):
    # Ann's one club makes no flush, and Bo's two do. Only Bo has two low cards.
    body = f"""
Bo: posts small blind $1
Ann: posts big blind $2
*** HOLE CARDS ***
Bo: raises $4 to $6 and is all-in
Ann: calls $4 and is all-in
{run_out}
*** SHOW DOWN ***
Ann: shows [{holes[0]}]
Bo: shows [{holes[1]}]
Bo collected $12 from pot"""
    assert finished(stars(f"{title} ($1/$2)", ["$6"] * 2, body, "$12")).payoffs == (-600, 600)


def test_a_mixed_games_limit_header_gives_the_bets():
    text = PLAIN.replace("Hold'em No Limit ($0.50/$1.00", "HORSE (Hold'em Limit, $1/$2")
    for old, new in [
        ("$2 to $3", "$1 to $2"),
        ("calls $2", "calls $1"),
        ("$4", "$1"),
        ("$6.", "$4."),
    ]:
        text = text.replace(old, new)
    assert finished(text).payoffs == (-50, -200, 220)


@pytest.mark.parametrize("game", ["Hold'em No Limit", "Omaha Pot Limit"])
def test_a_ggpoker_tournament(game):
    text = f"""\
Poker Hand #TM1: Tournament #2, Razz (and more) - $250 {game} - Level3 (600/1,200) - {WHEN[:-3]}
Table '4' 8-max Seat #2 is the button
Seat 1: a1b2 (21,000 in chips)
Seat 2: Hero (9,000 in chips)
Hero: posts small blind 600
a1b2: posts big blind 1,200
*** HOLE CARDS ***
Dealt to a1b2
Hero: raises 1,200 to 2,400
a1b2: folds
Uncalled bet (1,200) returned to Hero
*** SHOWDOWN ***
Hero collected 2,400 from pot
*** SUMMARY ***
Total pot 2,400"""
    assert finished(text).payoffs == (-1200, 1200)
    (record,) = sites.loads(text)
    assert (record.unit, record.fields["hand"], record.fields["_tournament"]) == (1, "TM1", 2)
    assert record.fields["venue"] == "GGPoker"


def test_three_runs_and_an_odd_chip():
    # 100 chips make runs of 34, 33 and 33. Bo's kings win only the second.
    body = """
Bo: posts small blind 1
Ann: posts big blind 2
*** HOLE CARDS ***
Bo: calls 1
Ann: checks
*** FLOP *** [2c 7d 9h]
Ann: checks
Bo: checks
*** TURN *** [2c 7d 9h] [Js]
Ann: bets 48 and is all-in
Bo: calls 48 and is all-in
Bo: shows [Ks Kd]
Ann: shows [As Ad]
*** FIRST RIVER *** [2c 7d 9h Js] [3s]
*** SECOND RIVER *** [2c 7d 9h Js] [Kc]
*** THIRD RIVER *** [2c 7d 9h Js] [4s]
Ann collected 34 from pot
Bo collected 33 from pot
Ann collected 33 from pot"""
    text = stars("Hold'em No Limit (1/2)", [50, 50], body, "100")
    assert finished(text).payoffs == (17, -17)
    other = text.replace("Ann collected 34", "Ann collected 33").replace(
        "Bo collected 33", "Bo collected 34"
    )
    assert "odd chip" in verdict_of(other).reason


@pytest.mark.parametrize(("total", "status"), [(34, "finished"), (35, "illegal")])
def test_antes_count_toward_the_pot_limit(total, status):
    # After a call the pot is 10 + 10 + 2 + 2, so the largest raise is to 10 + 24.
    body = f"""
Bo: posts small blind 5
Ann: posts big blind 10
Ann: posts the ante 2
Bo: posts the ante 2
*** HOLE CARDS ***
Bo: raises {total - 10} to {total}
Ann: folds
Uncalled bet ({total - 10}) returned to Bo
Bo collected 24 from pot"""
    verdict = verdict_of(stars("Omaha Pot Limit (5/10)", [900, 900], body, "24"))
    assert verdict.status == status
    if verdict.hand:
        assert pr.from_json(verdict.hand.to_json()).payoffs == (-12, 12)
