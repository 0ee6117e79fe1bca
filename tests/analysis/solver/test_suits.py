"""Side bets that name suits or colours, where they are solved with the main wagers."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

import pokerrules as pr
from pokerrules import Deck, HandRule, Ranking, variants
from pokerrules.analysis.solver import suits
from pokerrules.analysis.solver.plan import Plan
from pokerrules.analysis.solver.solve import _adviser, decisions, solve
from pokerrules.analysis.solver.stakes import stake_game
from pokerrules.analysis.solver.strategies import BEST
from pokerrules.analysis.solver.sweep import sweep_fits
from pokerrules.house import HoleTable, HouseGame, Paytable, SideBet, Street, Wager
from tests.analysis.replays import replay
from tests.analysis.solver.naive_rounds import Cards, RoundSearch, mean
from tests.analysis.solver.test_walk_against_search import both_ways

pytestmark = pytest.mark.filterwarnings("ignore::pokerrules.RulesWarning")

THREE = HandRule(Ranking.THREE_CARD)
PRIME = SideBet("side", Paytable({"one colour": 3}), reads="hole")
ROYALS = Paytable({"royal flush in spades": 5000, "royal flush": 1000, "straight": 1})
SPADES = Paytable({"mini royal in spades": 40, "straight flush": 2})
COLOURS = Paytable({"all red": 9, "one colour": 2})
STAKES = {"ante": 1, "side": 1}
CALL = ["fold", "bet 2x"]


def small(bet, ranks="QKA", jokers=0, **changes):
    """One card and a board of two, against no dealer. A fold forfeits the side bet."""
    fields = {
        "wagers": [Wager("ante", on_win=Paytable({"straight": 2, "pair": "push"}))],
        "play": Wager("play", on_win=Paytable({"straight flush": 1})),
        "streets": [Street("flop", board=1, choices=CALL), Street("turn", board=1)],
        "hole_cards": 1,
        "dealer_cards": 0,
        "hand": THREE,
        "deck": Deck(ranks, jokers=jokers),
        "side_bets": [bet.replace(survives_fold=False)],
    }
    return HouseGame(**fields | changes)


def against_a_dealer(bet, ranks="KA", **changes):
    """Two cards each and a board of one, which is the board sweep's shape."""
    fields = {
        "wagers": [Wager("ante")],
        "play": Wager("play"),
        "streets": [Street("deal", choices=CALL), Street("flop", board=1)],
        "hole_cards": 2,
        "dealer_cards": 2,
    }
    return small(bet, ranks, **fields | changes)


GAMES = {
    "suit": small(SideBet("side", SPADES)),
    "colours": small(SideBet("side", COLOURS)),
    "colours of the board": small(SideBet("side", COLOURS, reads="board")),
    "one from the hole": small(
        SideBet("side", SPADES, hand=THREE.replace(from_hole=1)),
        hole_cards=2,
        streets=[Street("deal", choices=CALL), Street("flop", board=2)],
    ),
    "wild": small(
        SideBet("side", Paytable({"natural mini royal in spades": 60, "mini royal in hearts": 9})),
        jokers=1,
        hand=THREE.replace(wild="joker"),
    ),
    "draw": small(
        SideBet("side", SPADES), hole_cards=3, play=None, streets=[Street("draw", draw=1)]
    ),
    "cap": small(
        SideBet("side", SPADES), side_bets=[SideBet("side", SPADES, limit=1)], max_payout=30
    ),
    "swept hole": against_a_dealer(SideBet("side", COLOURS, reads="hole")),
    "swept hole table": against_a_dealer(SideBet("side", HoleTable({"AsKh": 9})), dealer_up=1),
    "both holes": against_a_dealer(SideBet("side", HoleTable({"AsKs v AhKh": 99, "KdKc": 4}))),
    "loser": against_a_dealer(SideBet("side", COLOURS, reads="losing hand")),
}


@pytest.mark.parametrize("name", GAMES)
def test_best_play_is_that_of_a_search_of_every_round(monkeypatch, name):
    game = GAMES[name]
    search = RoundSearch(game, STAKES)
    holes = list(combinations(game.deck, game.hole_cards))
    means = mean(search.best(Cards(hole), ()) for hole in holes)
    report = both_ways(monkeypatch, lambda: pr.analyze(game, stakes=STAKES))
    assert report.ev == means["all"]
    if name != "draw":  # discards of equal value can differ in the other figures
        assert report.side_bets["side"].house_edge == -means["side"]
        assert report.fold_frequency == means["folds"]
    # A batch must make the choices that are best for the suits that were really dealt.
    replay(game, {}, 1, 60, STAKES, advised=60)


def test_advice_and_the_chart_know_which_suits_the_seat_holds():
    for game in GAMES["swept hole"], GAMES["both holes"]:
        search = RoundSearch(game, STAKES)
        holes = [pr.parse_cards(f"A{suit} K{suit}") for suit in "cdhs"]
        values = [search.values(Cards(hole), ()) for hole in holes]
        assert values[2] != values[3]
        assert [pr.advise(game, hole=hole, stakes=STAKES) for hole in holes] == values
        assert pr.analyze(game, stakes=STAKES).preflop["AKs"] == mean(values)


def nets(game, stakes):
    found = Counter()
    for settled, count in solve(stake_game(game, stakes, None), BEST, 1, None).counted:
        found[tuple(sorted(settled.nets.items()))] += count
    return {net: Fraction(count, found.total()) for net, count in found.items()}


def test_sharing_the_flushes_among_the_suits_gives_what_listing_them_does(monkeypatch):
    flop = Paytable({"royal flush in hearts or spades": 70})
    bets = [SideBet("side", ROYALS), SideBet("flop", flop, street="flop")]
    streets = [Street("flop", board=3, choices=CALL), Street("turn", board=1)]
    game = small(PRIME, "TJQKA", hole_cards=2, hand=HandRule(), streets=streets, side_bets=bets)
    shared = nets(game, STAKES | {"flop": 1})
    monkeypatch.setattr(suits, "_have_one_suit", lambda *_: False)
    assert shared == nets(game, STAKES | {"flop": 1})


def test_the_risk_of_a_colour_goes_with_the_hand():
    # The bet costs 1 and pays 3 on one colour. The Ante pays 1 on a flush or better, and every
    # flush is of one colour. Of the other 1,488 straights and trips, 180 are: 720 - 540 straights.
    ante = Wager("ante", on_win=Paytable({"flush": 1}))
    game = HouseGame(
        wagers=[ante],
        streets=[Street("deal", choices=["check"])],
        hole_cards=3,
        hand=THREE,
        dealer_cards=0,
    )
    flushes, straights, trips, of_one_colour = 1144, 720, 52, 12 * (2 * 2**3 - 4)
    hands = {4: flushes + of_one_colour, 0: straights - of_one_colour + trips}
    hands[2] = 5200 - hands[4]
    hands[-2] = 22100 - sum(hands.values())
    first, second = (sum(net**n * count for net, count in hands.items()) / 22100 for n in (1, 2))
    found = pr.risk(game.replace(side_bets=[PRIME]), stakes=STAKES, rounds=1)
    assert found.mean == pytest.approx(-first)
    assert found.standard_deviation**2 == pytest.approx(second - first**2)


@pytest.mark.parametrize(
    "game",
    [
        variants.THREE_CARD_POKER.replace(side_bets=[PRIME]),
        variants.CASINO_HOLDEM.replace(deck=pr.ROYAL_DECK, side_bets=[PRIME]),
        variants.CASINO_HOLDEM.replace(deck=pr.ROYAL_DECK, side_bets=[SideBet("side", ROYALS)]),
    ],
)
def test_risk_at_a_full_table_has_the_mean_of_the_bets_priced_apart(game):
    report = pr.analyze(game, stakes=STAKES)
    found = pr.risk(game, stakes=STAKES, rounds=1, seats=2, samples=200, seed=1)
    assert found.mean == pytest.approx(-2 * float(report.ev))


def test_risk_takes_a_royal_in_spades_on_caribbean_stud():
    # The Wizard of Odds gives the Ante an edge of 5.224%. One hand in 2,598,960 wins the bet.
    bet = SideBet("side", Paytable({"royal flush in spades": 999_999}))
    found = pr.risk(variants.CARIBBEAN_STUD.replace(side_bets=[bet]), stakes=STAKES, rounds=1)
    assert found.mean == pytest.approx(0.05224 + 1 - 10**6 / 2_598_960, abs=1e-5)


def test_an_unstaked_bet_on_a_drawn_royal_in_spades_has_a_quarter_of_the_royals():
    game = variants.JACKS_OR_BETTER.replace(deck=pr.ROYAL_DECK, side_bets=[SideBet("side", ROYALS)])
    report = pr.analyze(game)
    spades, others = (line.probability for line in report.side_bets["side"].lines[:2])
    assert 4 * spades == spades + others == report.wagers["ante"].lines[0].probability
    assert report.deals % comb(20, 5) == 0
    assert pr.fit(game, "side", edge=report.side_bets["side"].house_edge)[0].game == game


@pytest.mark.parametrize("street", ["flop", "turn"])
def test_the_sweep_knows_the_suit_of_the_seats_flush_as_the_walker_does(monkeypatch, street):
    # A fold forfeits the bet, and the cap takes every further win from a royal flush in spades.
    table = Paytable({"royal flush in spades": 900, "royal flush in hearts": 70, "full house": 1})
    streets = [Street("flop", board=3, choices=[*CALL, "check"]), Street("turn", board=1)]
    bet = SideBet("side", table, street=street)
    game = against_a_dealer(bet, "TJQKA", hand=HandRule(), streets=streets, max_payout=100)
    assert sweep_fits(Plan(stake_game(game, STAKES, None)))

    def figures():
        _adviser.cache_clear()
        report = pr.analyze(game, stakes=STAKES)
        cards = [(f"A{suit} K{suit}", f"Q{suit} J{suit} T{suit}") for suit in "cdhs"]
        advice = [pr.advise(game, hole=hole, board=flop, stakes=STAKES) for hole, flop in cards]
        return report.return_table, report.side_bets, advice

    swept = figures()
    replay(game, {}, 1, 60, STAKES, advised=60)
    # With a royal flush, the Ante wins 1, a bet of 2 wins 2, and the side bet 1, 70 or 900.
    assert [each[pr.Bet(times=2)] for each in swept[-1]] == [4, 4, 73, 100]
    monkeypatch.setattr("pokerrules.analysis.solver.solve.sweep_fits", lambda _: False)
    assert figures() == swept
    _adviser.cache_clear()


def test_a_royal_in_spades_on_trips_is_solved_where_the_cap_cuts_it():
    game = variants.ULTIMATE_HOLDEM.with_paytable("trips", {"royal flush in spades": 5000})
    stakes = {"ante": 10, "trips": 25}
    spades, hearts = (pr.advise(game, hole=hole, stakes=stakes) for hole in ("As Ks", "Ah Kh"))
    # After a bet of 40, a royal wins 5,000 + 40 + 1,250, and the Ante's 10 if the dealer has a
    # pair. In spades it wins the cap. A-K of spades makes that royal on C(47, 2) boards, and A-K
    # of hearts on one, where it ties: the Trips bet's 125,000 is then cut to the cap.
    royal, boards = 5000 + 40 + 1250, comb(50, 5)
    gain = (spades[pr.Bet(times=4)] - hearts[pr.Bet(times=4)]) * 10 * boards
    least, most = ((50_000 - won) * comb(47, 2) - (50_000 - 1250) for won in (royal + 10, royal))
    assert least < gain < most


def test_a_colour_on_a_shared_board_that_a_fold_can_touch_is_refused_with_what_to_do():
    game = variants.ULTIMATE_HOLDEM.replace(
        side_bets=[SideBet("side", COLOURS, survives_fold=False)]
    )
    with pytest.raises(pr.LimitError, match=r"side names suits.* survives_fold=True"):
        pr.analyze(game, stakes=STAKES)


def test_an_unstaked_bet_that_is_too_large_does_not_cost_the_report(monkeypatch):
    monkeypatch.setattr(suits, "_MAX_LISTED", 1)
    game = against_a_dealer(SideBet("beat", COLOURS, reads="losing hand"), "QKA")
    report = pr.analyze(game)
    assert not report.side_bets
    assert "beat is not priced" in report.notes[-1]
    with pytest.raises(pr.LimitError, match="beat cannot be fitted"):
        pr.fit(game, "beat", edge="5%")


def test_a_strategy_card_names_no_suit_and_says_what_that_costs():
    game = variants.THREE_CARD_POKER.replace(side_bets=[PRIME.replace(survives_fold=False)])
    card = pr.strategy_card(game, stakes=STAKES, lines=2)
    always = pr.analyze(game, stakes=STAKES, strategy={game.streets[0].name: "bet 1x"})
    assert always.ev <= card.report.ev < pr.analyze(game, stakes=STAKES).ev
    assert decisions(game, game.streets[0].name, stakes=STAKES).weights.sum() == pytest.approx(1)


def test_risk_does_not_ask_for_a_bet_to_be_kept_apart_that_already_is():
    bet = SideBet("side", COLOURS, reads="board", street="flop")
    with pytest.raises(pr.LimitError, match=r"Leave it unstaked$"):
        pr.risk(variants.CASINO_HOLDEM.replace(side_bets=[bet]), stakes=STAKES, rounds=1)
