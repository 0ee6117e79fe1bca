"""The four house games on the full deck, against published and separately solved figures.

"How" is Stephen How's return table, and "holdumb" is github.com/creynia/holdumb. The rest come from
a separate exact solver that reproduces the published ones, unless a test says otherwise.
"""

from fractions import Fraction

import pytest

import pokerrules as pr
from pokerrules.house import Paytable, SideBet, Street
from pokerrules.variants import CASINO_HOLDEM, HEADS_UP_HOLDEM, TEXAS_HOLDEM_BONUS, ULTIMATE_HOLDEM
from tests.analysis.pricing.ultimate_returns import RETURN_TABLE

BEST_FIRST = [str(category) for category in reversed(pr.Category)][1:]  # no five of a kind
# Pennsylvania's other three Trips tables, and their edges in percent.
OTHER_TRIPS = {
    (50, 40, 30, 9, 7, 4, 3): 0.9018,
    (50, 40, 30, 8, 6, 5, 3): 1.9040,
    (50, 40, 20, 7, 6, 5, 3): 6.1808,
}


def from_the_top(*odds, hands=BEST_FIRST, **options):
    return Paytable(dict(zip(hands, odds, strict=False)), **options)


def percent(share, places):
    return float(round(100 * share, places))


def solve(game, **stakes):
    return pr.analyze(game, stakes=stakes or None, threads=2)


@pytest.fixture(scope="module")
def ultimate():
    others = [SideBet(str(odds), from_the_top(*odds)) for odds in OTHER_TRIPS]
    game = ULTIMATE_HOLDEM.replace(side_bets=[*ULTIMATE_HOLDEM.side_bets, *others])
    return solve(game, ante=10, trips=5)


@pytest.fixture(scope="module")
def casino():
    flat = SideBet("flat", Paytable({"flush": 25, "pair of aces": 7}), street="flop")
    return solve(CASINO_HOLDEM.replace(side_bets=[*CASINO_HOLDEM.side_bets, flat]))


def test_ultimate_has_the_edge_and_volatility_of_hows_table(ultimate):
    assert ultimate.deals == 27_813_810_024_000
    assert ultimate.house_edge == Fraction(50643648973, 2317817502000)
    assert round(ultimate.average_stake, 6) == Fraction("4.152210")
    assert percent(ultimate.element_of_risk, 5) == 0.52622
    assert percent(ultimate.return_to_player, 5) == 99.47378
    assert round(ultimate.standard_deviation, 4) == 4.9393


def test_ultimate_has_all_85_rows_of_hows_table(ultimate):
    rows = ultimate.return_table
    assert len(rows) == len(RETURN_TABLE) == 85
    found = [((r.play, r.hand, r.result, r.qualifies), (r.deals, r.net)) for r in rows]
    assert found == list(RETURN_TABLE.items())
    assert all(row.hand == str(row.category or "any") for row in rows)


def test_ultimates_frequencies_and_shares_follow_from_hows_table(ultimate):
    def mean(amount):
        total = sum(deals * amount(*row) for row, (deals, _) in RETURN_TABLE.items())
        return Fraction(total, ultimate.deals)

    sign = {"win": 1, "tie": 0, "loss": -1, "fold": -1}
    assert ultimate.hit_frequency == mean(lambda play, hand, result, _: result == "win")
    assert ultimate.fold_frequency == mean(lambda play, hand, result, _: result == "fold")
    play_net = mean(lambda play, hand, result, _: play * sign[result])
    ante_net = mean(lambda play, hand, result, qualifies: sign[result] * (qualifies is not False))
    assert ultimate.wagers["play"].house_edge == -play_net
    assert ultimate.wagers["ante"].house_edge == -ante_net
    assert ultimate.wagers["blind"].house_edge == ultimate.house_edge + play_net + ante_net
    top = ultimate.wagers["blind"].lines[0]
    royals = mean(lambda play, hand, result, _: hand == "royal flush")
    assert (top.cause, top.hand, top.odds) == ("win", "royal flush", 500)
    assert (top.probability, top.contribution) == (royals, 500 * royals)


def test_ultimate_bets_4x_with_holdumbs_hands_and_never_3x(ultimate):
    def up_to(high, lows, suits):
        return {high + low + suit for low in lows for suit in suits}

    expected = {rank * 2 for rank in "3456789TJQKA"} | up_to("A", "23456789TJQK", "so")
    expected |= up_to("K", "234", "s") | up_to("K", "56789TJQ", "so")
    expected |= up_to("Q", "67", "s") | up_to("Q", "89TJ", "so") | {"J8s", "J9s", "JTs", "JTo"}
    best = {hole: next(iter(values)) for hole, values in ultimate.preflop.items()}
    assert len(best) == 169
    assert best == {hole: pr.Bet(times=4) if hole in expected else pr.Check() for hole in best}


@pytest.mark.parametrize(("name", "hole"), [("K5o", "5d Kh"), ("Q6s", "Qs 6s"), ("22", "2h 2c")])
def test_advice_before_the_flop_agrees_with_the_report(ultimate, name, hole):
    assert pr.advise(ULTIMATE_HOLDEM, hole=hole) == ultimate.preflop[name]


def test_advice_has_holdumbs_values():
    flop = pr.advise(ULTIMATE_HOLDEM, hole="Ah 7c", board="7d Ks 2c")
    assert flop == {pr.Bet(times=2): Fraction(178661, 178365), pr.Check(): Fraction(93143, 178365)}
    river = pr.advise(ULTIMATE_HOLDEM, hole="As 7c", board="Kd 9h 5c 3s 2d")
    assert list(river.items()) == [(pr.Bet(times=1), Fraction(-1663, 990)), (pr.Fold(), -2)]


def test_trips_is_priced_under_each_table_and_counts_in_the_ev(ultimate):
    trips = Fraction(233985, 6689228)
    assert ultimate.side_bets["trips"].house_edge == trips
    assert ultimate.ev == -10 * ultimate.house_edge - 5 * trips
    for odds, edge in OTHER_TRIPS.items():
        assert percent(ultimate.side_bets[str(odds)].house_edge, 4) == edge


def test_the_cap_bites_at_an_ante_of_500():
    report = solve(ULTIMATE_HOLDEM, ante=500)
    assert report.house_edge == Fraction(79497740873, 2317817502000)
    assert report.cap_cost > 0


def test_a_capped_trips_bet_is_not_charged_to_the_main_wagers():
    lines = dict(ULTIMATE_HOLDEM.side_bets[0].paytable.lines) | {"royal flush": 1000}
    report = solve(ULTIMATE_HOLDEM.with_paytable("trips", Paytable(lines)), ante=5, trips=100)
    assert percent(report.house_edge, 2) == 2.98
    # With a 4x bet, the main wagers win 5 + 2,500 + 20 beside 100,000 on Trips, cut to 50,000.
    royal = report.return_table[0]
    assert (royal.play, royal.hand, royal.qualifies) == (4, "royal flush", True)
    assert royal.net == Fraction(2_525, 5) * Fraction(50_000, 102_525)


def test_ultimate_with_only_3x_before_the_flop_has_holdumbs_edge():
    streets = Street("preflop", choices=("check", "bet 3x")), *ULTIMATE_HOLDEM.streets[1:]
    report = solve(ULTIMATE_HOLDEM.replace(streets=streets))
    assert report.house_edge == Fraction(9740355089, 100774674000)


def test_a_blind_that_pays_bad_beats_gives_the_player_hows_edge():
    bad_beats = from_the_top(500, 25, 6, 5, 4, hands=BEST_FIRST[1:])
    report = solve(ULTIMATE_HOLDEM.with_paytable("blind", bad_beats, on="loss"))
    assert percent(report.house_edge, 4) == -2.9273


def test_ultimate_on_the_royal_deck_favours_the_player():
    report = solve(ULTIMATE_HOLDEM.replace(deck=pr.ROYAL_DECK, max_payout=None))
    assert report.house_edge == Fraction(-381157363, 105814800)


def test_casino_holdem_has_the_published_edge_and_folds(casino):
    assert casino.house_edge == Fraction(1363917077, 63213204600)
    assert percent(casino.fold_frequency, 3) == 18.009  # github.com/Jxxck/KaboofCasino


def test_an_unstaked_aa_bonus_is_priced_as_if_never_forfeited(casino):
    assert casino.side_bets["aa"].house_edge == Fraction(5809, 92820)
    assert casino.side_bets["flat"].house_edge == Fraction(6933, 108290)
    assert any("aa" in note and "never forfeited" in note for note in casino.notes)


def test_casino_holdem_with_20_for_a_royal():
    game = CASINO_HOLDEM.with_paytable("ante", from_the_top(20, 20, 10, 3, 2, otherwise=1))
    assert solve(game).house_edge == Fraction(217083011, 9030457800)


def test_an_aa_bonus_that_a_fold_forfeits_changes_best_play():
    report = solve(CASINO_HOLDEM, ante=1, aa=1)
    assert report.ev == Fraction(-21235339033, 248337589500)
    assert percent(report.fold_frequency, 3) == 17.657


def test_texas_holdem_bonus_has_the_published_edge():
    assert percent(solve(TEXAS_HOLDEM_BONUS).house_edge, 2) == 2.04


def test_heads_up_holdem_comes_near_the_estimate():
    assert percent(solve(HEADS_UP_HOLDEM).house_edge, 2) == 2.36
