import pickle
from fractions import Fraction
from itertools import pairwise, product

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.analysis.pricing import fitting
from pokerrules.analysis.solver.sweep import best_nets
from pokerrules.house import Jackpot, Paytable, SideBet, Street

ULTIMATE, THREE_CARD = variants.ULTIMATE_HOLDEM, variants.THREE_CARD_POKER
SMALL = pr.Deck("9TJQKA")
# Hands of seven cards, from the royal flush down to three of a kind.
SEVEN_CARDS, ALL_SEVENS = (4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620), 133784560


def odds_of(found):
    return tuple(odds for _, odds in found.paytable.lines)


def trips_edge(odds):
    return 1 - Fraction(
        sum((x + 1) * n for x, n in zip(odds, SEVEN_CARDS, strict=True)), ALL_SEVENS
    )


@pytest.mark.parametrize("percent", [1, 5, 12])
def test_the_nearest_tables_are_those_that_trying_every_table_finds(percent):
    lines = {"royal": 50, "straight flush": (30, 50), "quads": (20, 35), "full house": (6, 10)}
    lines |= {"flush": (5, 8), "straight": (3, 6), "trips": (1, 4)}
    options = [50], range(30, 51, 5), range(20, 36, 5), range(6, 11), range(5, 9), range(3, 7)
    tables = [t for t in product(*options, range(1, 5)) if all(a > b for a, b in pairwise(t))]
    tables.sort(key=lambda table: abs(trips_edge(table) - Fraction(percent, 100)))
    fits = pr.fit(ULTIMATE, "trips", edge=f"{percent}%", lines=lines, results=8)
    assert [(odds_of(f), f.house_edge) for f in fits] == [(t, trips_edge(t)) for t in tables[:8]]


def test_a_published_table_is_found_from_its_edge():
    # One of Pennsylvania's tables for Trips.
    top = {"royal": 50, "straight flush": 40}
    found = pr.fit(ULTIMATE, "trips", edge="1.904%", lines=top)[0]
    assert odds_of(found) == (50, 40, 30, 8, 6, 5, 3)
    assert found.game == ULTIMATE.with_paytable("trips", found.paytable)
    assert pickle.loads(pickle.dumps(found)) == found


def test_odds_move_as_far_as_the_edge_needs():
    blank = Paytable(dict.fromkeys(("straight flush", "quads", "full house"), 1))
    fits = pr.fit(ULTIMATE.with_paytable("trips", blank), "trips", edge=Fraction(1, 20))
    assert all(abs(found.house_edge - Fraction(1, 20)) < 0.002 for found in fits)


NINES_UP = variants.CASINO_HOLDEM.replace(deck=SMALL, qualifier=pr.house.Qualifier("kings up"))
SMALL_DRAW = variants.JACKS_OR_BETTER.replace(
    deck=pr.Deck("6789TJQKA"), streets=[Street("d", draw=1)]
)
MAIN_WAGERS = {
    "against a dealer": (NINES_UP, "ante", "-35%", {}),
    "under a cap": (NINES_UP.replace(max_payout=120), "ante", "-35%", {"stakes": {"ante": 10}}),
    "a bonus": (THREE_CARD, "ante bonus", "2%", {}),
    "a draw": (SMALL_DRAW, "ante", "-30%", {}),
    "a shared table": (variants.LET_IT_RIDE.replace(deck=SMALL_DRAW.deck), "play", "-150%", {}),
}


@pytest.mark.parametrize("name", MAIN_WAGERS)
def test_a_main_wagers_edges_are_exact_and_near(name):
    game, wager, edge, options = MAIN_WAGERS[name]
    fits = pr.fit(game, wager, edge=edge, results=2, **options)
    misses = [abs(found.house_edge - Fraction(edge[:-1]) / 100) for found in fits]
    assert len(misses) == 2
    assert misses == sorted(misses)
    assert misses[0] < 0.004
    for found in fits:
        assert found.house_edge == pr.analyze(found.game, **options).house_edge
    if name == "a shared table":
        assert fits[0].game.wagers[0].on_win == fits[0].game.play.on_win == fits[0].paytable


@pytest.mark.parametrize(
    ("changes", "stakes"),
    [({}, None), ({"dealer_up": 1}, None), ({}, {"ante": 10, "trips": 5}), ({}, {"ante": "0.03"})],
)
def test_tables_that_are_solved_together_get_their_own_edges(changes, stakes, monkeypatch):
    together = []

    def spy(*arguments):
        together.extend(nets := best_nets(*arguments))
        return nets

    monkeypatch.setattr(fitting, "best_nets", spy)
    game = ULTIMATE.replace(deck=pr.Deck("269TJQK"), **changes)
    edge = pr.analyze(game, stakes=stakes).house_edge + Fraction(1, 100)
    fits = pr.fit(game, "blind", edge=edge, stakes=stakes, results=4)
    assert sum(-found.house_edge in together for found in fits) > 1
    for found in fits:
        assert found.house_edge == pr.analyze(found.game, stakes=stakes).house_edge


def test_each_of_a_wagers_tables_can_be_fitted_by_itself():
    wager = THREE_CARD.wagers[0].replace(on_loss=Paytable({"flush": 10, "pair": 1}))
    game = THREE_CARD.replace(wagers=[wager])
    edge = pr.analyze(game.with_paytable("ante", Paytable({"flush": 7, "pair": 2}), on="loss"))
    found = pr.fit(game, "ante", on="loss", edge=edge.house_edge, results=1)[0]
    assert found.game == edge.game


SIDE_BETS = {
    "another ranking": (THREE_CARD, "pair plus", {}),
    "forfeited": (THREE_CARD, "pair plus", {"stakes": {"ante": 1, "pair plus": 1}}),
    "capped": (
        THREE_CARD.replace(max_payout=20),
        "pair plus",
        {"stakes": {"ante": 1, "pair plus": 1}},
    ),
    "a hole table": (NINES_UP.replace(side_bets=[variants.HOLE_CARD_BONUS]), None, {}),
    "the losing hand": (NINES_UP.replace(side_bets=[variants.BAD_BEAT]), None, {}),
    "a jackpot": (
        THREE_CARD.replace(
            side_bets=[SideBet("j", Paytable({"straight flush": Jackpot("100%"), "straight": 9}))]
        ),
        None,
        {"meters": {"j": 100}},
    ),
}


@pytest.mark.filterwarnings("ignore:no table with round odds")
@pytest.mark.parametrize("name", SIDE_BETS)
def test_a_side_bets_edges_are_those_that_analyze_gives(name):
    game, wager, options = SIDE_BETS[name]
    wager = wager or game.side_bets[0].name
    before = pr.analyze(game, **options).side_bets[wager].house_edge
    wanted = before + Fraction(1, 10)
    fits = pr.fit(game, wager, edge=wanted, results=2, **options)
    assert abs(fits[0].house_edge - wanted) < 0.02
    for found in fits:
        assert found.house_edge == pr.analyze(found.game, **options).side_bets[wager].house_edge


def test_a_table_in_odds_for_one_stays_round_in_those():
    game = ULTIMATE.replace(side_bets=[variants.PROGRESSIVE])
    found = pr.fit(game, "progressive", edge="20%", meters={"progressive": 100_000})[0]
    assert odds_of(found)[:2] == (Jackpot("100%"), Jackpot("10%"))
    assert all((odds + 1) % 5 == 0 for odds in odds_of(found)[2:6])


def test_an_edge_out_of_reach_is_refused_with_the_nearest():
    nearest = f"{float(trips_edge(range(7, 0, -1))):.4%}"
    with pytest.raises(pr.RulesError, match=f"60.0000% cannot be reached: the most .* {nearest}"):
        pr.fit(ULTIMATE, "trips", edge="60%")
    # Without its bonus, Three Card Poker's edge would still be under 9%.
    with pytest.raises(pr.RulesError, match=r"cannot be reached.*straight flush 3, .* straight 1"):
        pr.fit(THREE_CARD, "ante", edge="20%")
    tops = dict.fromkeys(("straight flush", "trips", "straight"), (None, 5))
    with pytest.raises(pr.RulesError, match="cannot be reached: the least"):
        pr.fit(THREE_CARD, "ante", edge="-50%", lines=tops)


def test_an_edge_between_two_tables_gets_a_warning():
    lines = {"straight flush": 40, "trips": 30, "straight": 6, "pair": 1}
    with pytest.warns(pr.RulesWarning, match="the nearest gives 2.3167%"):
        pr.fit(THREE_CARD, "pair plus", edge="4%", lines=lines)


@pytest.mark.parametrize(
    ("wager", "options", "error", "words"),
    [
        ("nothing", {}, pr.RulesError, "must be one of"),
        ("ante", {}, pr.RulesError, "no paytable"),
        ("blind", {"on": "tie"}, pr.RulesError, "no paytable for a tie"),
        ("trips", {"on": "win"}, pr.RulesError, "one table"),
        ("trips", {"edge": "5"}, pr.RulesError, "percentage"),
        ("trips", {"edge": None}, TypeError, "percentage"),
        ("trips", {"edge": float("nan")}, pr.RulesError, "finite"),
        ("trips", {"edge": 10**400}, pr.LimitError, "within"),
        ("trips", {"results": 0}, pr.RulesError, "at least 1"),
        ("trips", {"lines": {"pair": 1}}, pr.RulesError, "no line 'pair'"),
        ("trips", {"lines": {"quads": 9, "four of a kind": 9}}, pr.RulesError, "twice"),
        ("trips", {"lines": {"flush": (8, 7)}}, pr.RulesError, "above its most"),
        ("trips", {"lines": {"flush": (1, 2, 3)}}, TypeError, "a pair"),
        ("trips", {"lines": {"flush": "lose"}}, pr.RulesError, "take it out"),
        ("trips", {"lines": {"flush": 2}}, pr.RulesError, "order of its pays"),
    ],
)
def test_bad_input_is_refused_at_once(wager, options, error, words):
    with pytest.raises(error, match=words):
        pr.fit(ULTIMATE, wager, **{"edge": "5%", **options})


def test_progress_rises_to_the_end_and_can_stop_the_work():
    shares = []
    pr.fit(THREE_CARD, "ante", edge="2%", progress=lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1
    with pytest.raises(ZeroDivisionError):
        pr.fit(THREE_CARD, "ante", edge="2%", progress=lambda *_: 1 / 0)


def test_fixed_lines_that_are_out_of_order_leave_the_others_in_order():
    lines = {"full house": 3, "flush": 20}
    with pytest.warns(pr.RulesWarning, match="full house gets 3:1, but flush gets 20:1"):
        fits = pr.fit(ULTIMATE, "trips", edge="-10%", lines=lines, results=20)
    for found in fits:
        royal, straight_flush, quads, _, _, straight, trips = odds_of(found)
        assert royal > straight_flush > quads > 20
        assert 3 > straight > trips


def test_a_fit_lists_its_lines_in_the_order_of_the_ranking_that_reads_them():
    found = pr.fit(THREE_CARD, "pair plus", edge="2.3167%")[0]
    assert repr(found).endswith("40, three of a kind 30, straight 6, flush 4, pair 1>")
    assert [odds for _, odds in found.lines] == [40, 30, 6, 4, 1]


UNEVEN_TABLES = {
    "a bonus": ({"straight flush": 20, "three aces": 100, "trips": 25, "straight": 6}, "lose"),
    "lowball": ({"pair": "lose", "jack high": 1, "nine high": 3, "seven high": 8}, 20),
    "equal pays": ({"straight flush": 30, "trips": 30, "straight": 6, "pair": 1}, "lose"),
}


@pytest.mark.filterwarnings("ignore::pokerrules.RulesWarning")
@pytest.mark.parametrize("name", UNEVEN_TABLES)
def test_the_pays_keep_their_order_and_the_present_table_fits_its_own_edge(name):
    lines, otherwise = UNEVEN_TABLES[name]
    table = Paytable(lines, otherwise=otherwise)
    game = THREE_CARD.replace(side_bets=[SideBet("s", table)])
    edge = pr.analyze(game).side_bets["s"].house_edge
    assert pr.fit(game, "s", edge=edge + Fraction(1, 10**5))[0].paytable == table
    before = {hand: odds for hand, odds in table.lines if odds != "lose"}
    for found in pr.fit(game, "s", edge=edge + Fraction(3, 100)):
        after = dict(found.lines)
        assert all(after[a] > after[b] for a in before for b in before if before[a] > before[b])
        assert otherwise == "lose" or max(after[hand] for hand in before) < otherwise


def test_a_table_that_pays_for_1_is_fitted_and_printed_in_those_terms():
    table = Paytable({"straight flush": 40, "trips": 30, "straight": 7, "pair": 2}, pays="for")
    game = THREE_CARD.replace(side_bets=[SideBet("s", table)])
    found = pr.fit(game, "s", edge="20%", lines={"trips": "30 for 1"})[0]
    assert found.paytable.pays == "for"
    assert "trips 30 for 1" in repr(found)
    with pytest.raises(pr.RulesError, match="30 for 1"):
        pr.fit(game, "s", edge="20%", lines={"trips": 30})
