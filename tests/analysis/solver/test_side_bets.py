"""Side bets that are priced by themselves. The published figures are the Wizard of Odds's."""

import json
from fractions import Fraction
from itertools import combinations

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HoleTable, HouseGame, Paytable, SideBet, Street, Wager

# It deals hold'em's cards to one seat, and is solved at once.
FLOP = HouseGame(wagers=[Wager("ante")], streets=[Street("flop", board=3)], dealer_cards=0)
TINY = pr.Deck.from_ranks("QKA")


def priced(game, bet, **options):
    return pr.analyze(game.replace(side_bets=[bet]), **options).side_bets[bet.name]


def percent(bet):
    return f"{float(bet.house_edge):.4%}"


def test_three_card_pokers_side_bets():
    bets = pr.analyze(variants.THREE_CARD_POKER).side_bets
    assert bets["pair plus"].house_edge == Fraction(512, 22100)
    assert percent(bets["six card bonus"]) == "10.2248%"
    assert bets["pair plus"].break_even is None


def test_extra_cards_make_the_same_six_card_bonus():
    assert percent(priced(FLOP, variants.SIX_CARD_BONUS)) == "10.2248%"


def test_the_hole_card_bonus():
    bet = priced(variants.CASINO_HOLDEM, variants.HOLE_CARD_BONUS, threads=2)
    assert bet.house_edge == Fraction(13873, 162435)


def test_the_progressive_breaks_even_at_the_known_meter():
    game = FLOP.replace(side_bets=[variants.PROGRESSIVE])
    report = pr.analyze(game, stakes={"ante": 1, "progressive": 1}, meters={"progressive": 100_000})
    bet, even = report.side_bets["progressive"], 1220032 / Fraction("7.6")
    assert bet.break_even == even
    # The meter is won by 4 royal flushes, and a tenth of it by each of 36 straight flushes.
    assert bet.house_edge == (even - 100_000) * Fraction("7.6") / 2598960
    assert (bet.lines[1].jackpot, bet.lines[1].odds) == (Fraction(1, 10), 9999)
    assert "160,530.53" in str(report)
    data = json.loads(report.to_json())
    assert data["meters"] == {"progressive": "100000.00"}
    assert data["side_bets"]["progressive"]["break_even"]["exact"] == str(even)

    unstaked = pr.analyze(game, meters={"progressive": 0})
    assert unstaked.side_bets["progressive"].break_even == even
    with pytest.raises(pr.RulesError, match="needs a meter"):
        pr.analyze(game, stakes={"ante": 1, "progressive": 1})


def test_a_hole_table_may_name_suits():
    bet = SideBet("spades", HoleTable({"AsKs": 1000}))
    assert priced(FLOP, bet).house_edge == Fraction(1325 - 1000, 1326)


@pytest.mark.parametrize(
    "bet",
    [
        SideBet("bet", HoleTable({"AA v KK+": 50, "AKs v AQo": 9, "AA": 3, "AsQs": 2})),
        SideBet("bet", Paytable({"quads": 9, "trips": 1}), reads="dealer", street="flop"),
        SideBet("bet", Paytable({"quads": 9, "trips": 1}), reads="both holes", extra_cards=1),
        SideBet(
            "bet",
            Paytable({"aces full": 9}),
            hand=pr.HandRule(from_hole=2),
            extra_cards=1,
            street="flop",
        ),
    ],
    ids=["hole-table", "dealer", "both-holes", "from-hole"],
)
def test_beside_a_shared_board_a_side_bet_adds_what_rounds_pay_it(bet):
    streets = [Street("deal", choices=["check"]), Street("flop", board=3)]
    game = HouseGame(wagers=[Wager("ante", on_win="push", on_loss="push")], streets=streets)
    game, stakes = game.replace(deck=TINY, side_bets=[bet]), {"ante": 1, "bet": 1}
    hole, nets = pr.parse_cards("As Ah"), []
    left = [card for card in TINY if card not in hole]
    sizes = {
        "dealer": 0 if bet.hand else 2,
        "board": 3 * bool(bet.street),
        "extra": bet.extra_cards,
    }
    deals = [{}]
    for pile, size in sizes.items():
        deals = [
            deal | {pile: cards}
            for deal in deals
            for cards in combinations(set(left) - set().union(*deal.values()), size)
        ]
    for deal in deals:
        round_ = game.deal(stakes, hole=[hole], seed=0, **deal)
        round_.act("check")
        nets.append(Fraction(round_.payoffs[0]))
    assert pr.advise(game, hole=hole, stakes=stakes) == {pr.Check(): sum(nets) / len(nets)}


def test_an_unstaked_bet_on_the_losing_hand_is_priced_as_if_never_forfeited():
    bet = SideBet("beat", Paytable({"pair": 9}), reads="losing hand", survives_fold=False)
    game = variants.THREE_CARD_POKER.replace(deck=TINY)
    rule, hole_pairs, paid = game.hand, 0, 0
    for hole in combinations(TINY, 3):
        for dealer in combinations(set(TINY) - set(hole), 3):
            low, high = sorted((rule.rank(hole), rule.rank(dealer)))
            hole_pairs += 1
            paid += low < high and low.category is not pr.Category.HIGH_CARD
    assert priced(game, bet).house_edge == 1 - Fraction(10 * paid, hole_pairs)


def test_an_unstaked_bet_on_a_drawn_hand_follows_best_play():
    game = variants.JACKS_OR_BETTER.replace(deck=pr.ROYAL_DECK)
    same = SideBet("same", game.wagers[0].on_win)
    assert priced(game, same).house_edge == pr.analyze(game).house_edge


@pytest.mark.parametrize("survives_fold", [True, False])
def test_a_bet_on_a_hand_that_must_use_both_hole_cards_counts_every_deal(survives_fold):
    # With three board cards every hand uses both hole cards, so the plain counts are the answer:
    # of the 792 hands from 12 cards, 24 are quads, 144 full houses and 192 trips.
    table = Paytable({"quads": 10, "full house": 2, "trips": "push"})
    game = HouseGame(
        wagers=[Wager("ante")],
        play=Wager("play"),
        streets=[Street("flop", board=3, choices=["fold", "bet 5x"])],
        hand=pr.HandRule(from_hole=2),
        deck=TINY,
        side_bets=[SideBet("side", table, survives_fold=survives_fold)],
    )
    report = pr.analyze(game)
    assert report.fold_frequency > 0
    assert report.side_bets["side"].house_edge == -Fraction(24 * 10 + 144 * 2 - 432, 792)
    assert report.return_table == pr.analyze(game.replace(side_bets=[])).return_table


def test_a_capped_bet_on_extra_cards_is_refused_with_what_to_do():
    game = variants.ULTIMATE_HOLDEM.replace(side_bets=[variants.SIX_CARD_BONUS])
    spot = {"hole": "Ah 7c", "board": "7d Ks 2c", "stakes": {"ante": 100, "six card bonus": 5}}
    with pytest.raises(pr.LimitError, match=r"six card bonus .* capped=False"):
        pr.advise(game, **spot)
    uncapped = game.replace(side_bets=[variants.SIX_CARD_BONUS.replace(capped=False)])
    assert next(iter(pr.advise(uncapped, **spot))) == pr.Bet(times=2)
