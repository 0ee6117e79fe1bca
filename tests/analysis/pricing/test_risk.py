import warnings
from collections import defaultdict
from decimal import Decimal
from itertools import accumulate
from math import hypot, sqrt

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HoleTable, HouseGame, Jackpot, Paytable, SideBet, Street, Wager

THREE_CARD = variants.THREE_CARD_POKER


def nets_of(game, ante):
    nets = defaultdict(float)
    for row in pr.analyze(game, stakes={"ante": ante}).return_table:
        nets[int(row.net * ante)] += float(row.probability)
    return nets


def naive_totals(nets, rounds, bankroll=float("inf")):
    """The chance of each total, leaving out the runs that lose the bankroll on the way."""
    totals = {0: 1.0}
    for _ in range(rounds):
        before, totals = totals, defaultdict(float)
        for total, chance in before.items():
            for net, then in nets.items():
                if total + net > -bankroll:
                    totals[total + net] += chance * then
    return totals


@pytest.mark.parametrize("rounds", [1, 2, 60])
def test_one_seat_agrees_with_a_naive_recursion(rounds):
    nets = nets_of(THREE_CARD, 10)
    found = pr.risk(THREE_CARD, stakes={"ante": 10}, rounds=rounds, bankroll=15, house_bankroll=60)
    totals = naive_totals(nets, rounds)
    assert found.house_behind == pytest.approx(sum(p for t, p in totals.items() if t > 0), abs=1e-7)
    assert found.mean == pytest.approx(-sum(total * p for total, p in totals.items()))
    squares = sum(total**2 * p for total, p in totals.items())
    assert found.standard_deviation == pytest.approx(sqrt(squares - found.mean**2))
    assert found.ruin == pytest.approx(1 - sum(naive_totals(nets, rounds, 15).values()), abs=1e-8)
    house = naive_totals({-net: p for net, p in nets.items()}, rounds, 60)
    assert found.house_ruin == pytest.approx(1 - sum(house.values()), abs=1e-8)
    worst_first = sorted(totals, reverse=True)
    so_far = list(zip(worst_first, accumulate(map(totals.get, worst_first)), strict=True))
    for chance, result in found.quantiles.items():
        assert result == -next(total for total, reached in so_far if reached >= chance)
    # A straight flush wins the Ante, the Play and a bonus of 5.
    assert (found.max_liability, found.intervals, found.seed) == (70, {}, None)


def test_many_rounds_agree_with_a_simulation():
    nets, runs = nets_of(THREE_CARD, 10), 2000
    draws = np.random.default_rng(1).choice(list(nets), (runs, 3000), p=list(nets.values()))
    totals = draws.cumsum(axis=1)
    found = pr.risk(THREE_CARD, stakes={"ante": 10}, rounds=3000, bankroll=1500)
    within = 3.5 * sqrt(0.25 / runs)
    assert found.ruin == pytest.approx((totals.min(axis=1) <= -1500).mean(), abs=within)
    assert found.house_behind == pytest.approx((totals[:, -1] > 0).mean(), abs=within)
    assert (-totals[:, -1] <= found.quantiles[0.25]).mean() == pytest.approx(0.25, abs=within)


def test_a_side_bet_counts_together_with_the_hand_that_it_reads():
    stakes = {"ante": 10, "pair plus": 10}
    found = pr.risk(THREE_CARD, stakes=stakes, rounds=1, quantiles=[0.002])
    report = pr.analyze(THREE_CARD, stakes=stakes)
    assert found.mean == pytest.approx(-float(report.ev))
    # 48 of 22,100 hands are straight flushes, and most meet a dealer who qualifies.
    assert (found.max_liability, found.quantiles[0.002]) == (470, -460)


def test_the_liability_counts_bets_that_best_play_would_not_make():
    # Best play never bets on a single card.
    game = variants.LET_IT_RIDE
    streets = Street("deal", choices=("check", "bet 1x")), Street("board", board=4)
    game = game.replace(hole_cards=1, streets=streets)
    assert pr.risk(game, stakes={"ante": 1}, rounds=1).max_liability == 2 * 1000
    assert max(row.net for row in pr.analyze(game).return_table) == 1000


def board_game(**changes):
    """Each seat wins 1 if the board, which is nearly all of its hand, makes two pair or better."""
    return HouseGame(
        wagers=[Wager("ante", on_win=Paytable({"two pair": 1}))],
        streets=[Street("all", board=4)],
        deck=pr.ROYAL_DECK,
        hole_cards=1,
        dealer_cards=0,
        **changes,
    )


def test_several_seats_agree_with_dealing_them():
    game, rounds = board_game(), 10
    options = {"stakes": {"ante": 1}, "rounds": rounds, "seats": 4, "house_bankroll": 12}
    found = pr.risk(game, **options, seed=1)
    cards = np.array(list(game.deck), dtype=np.uint8)
    decks = np.random.default_rng(1).permuted(np.tile(cards, (20_000 * rounds, 1)), axis=1)
    hands = (np.ascontiguousarray(decks[:, [0, 1, 2, 3, 4 + seat]]) for seat in range(4))
    least = pr.evaluate("3s 3h 2s 2h 4d")
    nets = np.array([np.where(pr.evaluate_many(each) >= least, 1, -1) for each in hands])

    def figures(nets):
        totals = nets.sum(axis=0).reshape(-1, rounds).cumsum(axis=1)
        return {
            "house_behind": (totals[:, -1] > 0).mean(),
            "house_ruin": (totals.max(axis=1) >= 12).mean(),
            "standard_deviation": totals[:, -1].std(),
            "correlation": np.corrcoef(nets)[np.triu_indices(4, 1)].mean(),
        }

    dealt, parts = figures(nets), [figures(part) for part in np.split(nets, 40, axis=1)]
    for name, (low, high) in found.intervals.items():
        # Both sides are samples. An interval is 2.262 standard errors each way, and the spread of
        # the forty parts gives the other error. Chance passes 3.5 errors a few times in a thousand.
        ours, theirs = (high - low) / 2 / 2.262, np.std([p[name] for p in parts], ddof=1) / sqrt(40)
        assert low < getattr(found, name) < high < low * 1.1
        assert getattr(found, name) == pytest.approx(dealt.pop(name), abs=3.5 * hypot(ours, theirs))
    assert not dealt
    assert found.correlation > 0.1


def test_a_seed_repeats_the_sample_and_a_meter_is_paid_once():
    bet = SideBet("j", Paytable({"royal": Jackpot("100%")}))
    options = {"stakes": {"ante": 1, "j": 1}, "meters": {"j": "5000.01"}, "rounds": 100, "seats": 3}
    found = pr.risk(board_game(side_bets=[bet]), **options, samples=200)
    assert pr.risk(board_game(side_bets=[bet]), **options, samples=200, seed=found.seed) == found
    assert found.max_liability == Decimal("5000.01")  # each Ante's win pays for the side bet


def test_a_game_that_always_ends_alike_has_no_risk():
    game = board_game().replace(wagers=[Wager("ante", on_win="lose")])
    found = pr.risk(game, stakes={"ante": 1}, rounds=10, bankroll=10, seats=2, samples=200)
    assert (found.ruin, found.house_behind, found.max_liability) == (1, 0, 0)
    assert set(found.quantiles.values()) == {20}


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"rounds": 0}, pr.RulesError, "at least 1"),
        ({"rounds": 10**9}, pr.LimitError, "at most"),
        ({"seats": 7}, pr.LimitError, "at most 6"),
        ({"samples": 10}, pr.RulesError, "at least 200"),
        ({"bankroll": 0}, pr.RulesError, "more than 0"),
        ({"house_bankroll": 1.5}, TypeError, "house's bankroll"),
        ({"quantiles": [1.0]}, pr.RulesError, "quantile"),
        ({"quantiles": ["5%"]}, TypeError, "quantile"),
        ({"stakes": {"ante": 501}}, pr.RulesError, "limit"),
    ],
)
def test_bad_input_is_refused_at_once(options, error, words):
    with pytest.raises(error, match=words):
        pr.risk(variants.ULTIMATE_HOLDEM, **{"rounds": 10, **options})


def test_progress_rises_to_the_end():
    shares = []
    pr.risk(
        THREE_CARD,
        rounds=300,
        seats=2,
        samples=200,
        bankroll=1,
        house_bankroll="0.1",
        progress=lambda done, total: shares.append(done / total),
    )
    assert shares == sorted(shares)
    assert shares[0] < 0.1 < shares[-1] == 1


@pytest.mark.filterwarnings("error")
def test_a_player_with_a_large_edge_is_ahead_after_any_large_number_of_rounds():
    # The player wins 3.6 Antes a round, so the chance is 1 to many more digits than are kept.
    game = variants.ULTIMATE_HOLDEM.replace(deck=pr.ROYAL_DECK, side_bets=[])
    for rounds in (900, 980, 1000, 1020, 1100):
        assert pr.risk(game, rounds=rounds).house_behind == pytest.approx(1, abs=1e-6)


def test_a_prize_on_the_dealers_hand_pays_every_seat_at_once():
    bet = SideBet("d", Paytable({"ace-high straight flush": 4000}), reads="dealer", street="deal")
    game, stakes = THREE_CARD.replace(side_bets=[bet]), {"ante": 1, "d": 1}
    options = {"rounds": 1000, "seats": 6, "house_bankroll": 15000, "samples": 200, "seed": 1}
    found = pr.risk(game, stakes=stakes, **options)
    # One hit costs 24,000, and the house has won only about 6,200 by the last round.
    assert found.house_ruin == pytest.approx(1 - (1 - 4 / 22100) ** 1000, abs=0.001)
    assert found.correlation > 0.99


def test_seats_that_hit_a_jackpot_together_share_its_meter():
    bet = SideBet("j", Paytable({"straight flush": Jackpot("100%")}), reads="dealer")
    game = THREE_CARD.replace(side_bets=[bet], wagers=[Wager("ante")])
    options = {"stakes": {"ante": 1, "j": 1}, "meters": {"j": 60_000}, "rounds": 1}
    found = pr.risk(game, **options, seats=6, samples=200, seed=1, quantiles=[0.001])
    main = 6 * float(pr.analyze(game).house_edge)
    assert found.mean == pytest.approx(main + 6 - 60_000 * 48 / 22100, abs=0.05)
    assert found.quantiles[0.001] == pytest.approx(-60_000, abs=20)


def chance_of_a_prize(game, bet):
    """How often any of four seats wins a side bet that is large enough to ruin the house."""
    game = game.replace(deck=pr.Deck("3579TQKA"), side_bets=[bet])  # it has no straight
    options = {"rounds": 1, "seats": 4, "house_bankroll": 50_000, "seed": 1}
    return pr.risk(game, stakes={"ante": 1, bet.name: 1}, **options).house_ruin


def test_a_rare_prize_on_the_board_is_shared_as_often_as_the_cards_say():
    found = chance_of_a_prize(board_game(), SideBet("s", Paytable({"four aces": 10**5})))
    # Of 35,960 boards, one has the four aces. 112 have three, and leave one among 28 cards.
    # Seats that never won together would make it 20 boards.
    assert found * 35_960 == pytest.approx(1 + 112 * 4 / 28, abs=1.5)


def test_a_rare_prize_on_both_holes_is_counted_at_its_chance():
    game = HouseGame(wagers=[Wager("ante")], streets=[Street("all", board=3)])
    found = chance_of_a_prize(game, SideBet("s", HoleTable({"AA v KK": 10**5})))
    # The dealer has kings, and any of four seats has aces, less the six pairs that both do.
    assert found == pytest.approx(6 / 496 * (4 - 6 / 378) * 6 / 435, rel=0.02)


def test_a_bankroll_far_below_the_stake_is_lost_as_one_of_a_whole_stake_is():
    def ruin_with(bankroll):
        return pr.risk(THREE_CARD, rounds=20, stakes={"ante": 20_000}, bankroll=bankroll).ruin

    nets = nets_of(THREE_CARD, 1)
    one, two = (1 - sum(naive_totals(nets, 20, antes).values()) for antes in (1, 2))
    assert ruin_with("0.01") == pytest.approx(one, abs=1e-8)
    assert ruin_with("20000.01") == pytest.approx(two, abs=1e-8)


def test_the_liability_counts_hands_that_best_play_would_fold():
    with warnings.catch_warnings(action="ignore"):
        table = Paytable({"six high": "lose"}, otherwise=100)
        game = THREE_CARD.replace(side_bets=[SideBet("low", table, survives_fold=True)])
    # 5-3-2 wins the side bet, and the Ante too if the dealer does not qualify.
    assert pr.risk(game, stakes={"ante": 1, "low": 1}, rounds=1).max_liability == 101
