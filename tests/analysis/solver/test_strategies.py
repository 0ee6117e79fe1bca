"""``analyze`` with a given strategy. The benchmarks check all the published figures."""

import json
from fractions import Fraction

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.analysis.solver.solve import decisions
from tests.analysis.solver.given_strategies import PUBLISHED, flop, river

SMALL = variants.ULTIMATE_HOLDEM.replace(deck=pr.Deck.from_ranks("9TJQKA"))
STUD = variants.MISSISSIPPI_STUD.replace(deck=SMALL.deck)
CRAZY = variants.CRAZY_4_POKER.replace(deck=SMALL.deck)
VIDEO = variants.JACKS_OR_BETTER.replace(deck=SMALL.deck)
SEEN = {"hole": "Ah Qc", "board": "Qd Ks 9c"}


def test_the_published_edge_of_21_outs():
    game, strategy, edge = PUBLISHED["21 outs"]
    assert pr.analyze(game, strategy=strategy).house_edge == edge


def test_ties_may_go_to_the_larger_bet():
    """The Wizard of Odds gives Mississippi Stud an edge of 4.91% and an average stake of 3.59."""
    report = pr.analyze(variants.MISSISSIPPI_STUD, ties="larger")
    assert round(float(report.house_edge), 4) == 0.0491
    assert round(float(report.average_stake), 4) == 3.5898


@pytest.mark.parametrize("up", [0, 1])
def test_the_features_are_the_same_on_merged_boards_as_on_every_board(up):
    game = SMALL.replace(deck=pr.Deck.from_ranks("TJQKA"), dealer_up=up)
    _, turn, last = game.streets
    game = game.replace(streets=[turn.replace(name="turn", board=4), last.replace(board=1)])
    names = [
        "hand",
        "outs",
        "suited",
        "flush_card",
        "board_category",
        "connected",
        "open_ended",
        "overcards",
    ]
    rows, steps = [], []

    def by_features(spots):
        rows.append(len(spots))
        return sum(getattr(spots, name) for name in names) % 2

    def by_cards(spots):
        assert not (spots.board[:, :, None] == spots.hole[:, None, :]).any()
        return by_features(spots)

    merged = pr.analyze(game, strategy={"turn": by_features, "river": by_features})
    merged_rows, rows[:] = sum(rows), []
    strategy = {"turn": by_features, "river": by_cards}
    assert pr.analyze(game, strategy=strategy, progress=lambda *s: steps.append(s)) == merged
    assert sum(rows) > 2 * merged_rows
    assert steps == [(done, len(steps)) for done in range(1, len(steps) + 1)]


@pytest.mark.parametrize("game", [SMALL, STUD], ids=["shared board", "no dealer"])
def test_a_range_takes_the_choices_that_the_chart_values(game):
    first, later = game.streets[0].name, {game.streets[1].name: lambda spots: spots.high_card % 2}
    best = pr.analyze(game, strategy=later)
    low, *_, high = game.streets[0].choices
    report = pr.analyze(game, strategy=later | {first: {low: "AA", high: pr.Range("KK+,T9o")}})
    losses = [
        holes * (max(best.preflop[hole].values()) - best.preflop[hole][choice])
        for hole, holes, choice in [("AA", 6, low), ("KK", 6, high), ("T9o", 12, high)]
    ]
    assert report.house_edge - best.house_edge == Fraction(sum(losses), 276) > 0
    assert (report.preflop, report.given) == ({}, (first, game.streets[1].name))


def test_a_fixed_choice_leaves_nothing_to_ask_later():
    report = pr.analyze(SMALL, strategy={"preflop": pr.Bet(times=3), "river": lambda _: 1 / 0})
    assert (report.average_stake, report.fold_frequency) == (5, 0)
    assert "under the strategy given for preflop, river" in str(report)
    assert "best play" not in str(report)
    assert json.loads(report.to_json())["given"] == ["preflop", "river"]
    assert pr.analyze(SMALL, strategy={}) == pr.analyze(SMALL)


def test_standing_pat_pays_for_the_hands_as_dealt():
    report = pr.analyze(VIDEO, strategy={"draw": "stand pat"})
    royal = [row for row in report.return_table if row.category is pr.Category.ROYAL_FLUSH]
    assert [row.probability for row in royal] == [Fraction(4, 42504)]


@pytest.mark.parametrize(
    ("game", "strategy", "error", "message"),
    [
        (SMALL, "bet 4x", TypeError, "strategy must be a mapping"),
        (SMALL, {"turn": "check"}, pr.RulesError, "no decision on 'turn'; it has one on preflop"),
        (SMALL, {"flop": "bet 4x"}, pr.RulesError, "not on offer on flop, which offers check, bet"),
        (SMALL, {"flop": {"fold": "AA"}}, pr.RulesError, "fold is not on offer on flop"),
        (SMALL, {"flop": 1}, TypeError, "the rule for flop must be a choice"),
        (SMALL, {"flop": {"check": "AsKs"}}, pr.RulesError, "names suits or gives weights"),
        (SMALL, {"flop": {"check": "AA:0.5"}}, pr.RulesError, "names suits or gives weights"),
        (SMALL, {"flop": lambda _: 2}, pr.RulesError, "picks 2, which is not on offer"),
        (STUD, {"third": lambda _: -1}, pr.RulesError, "picks -1, which is not on offer"),
        (SMALL, {"flop": lambda s: s.pocket_pair}, TypeError, "must return integers"),
        (SMALL, {"flop": lambda s: s.hole}, pr.RulesError, "one for each of its"),
        (CRAZY, {"deal": "bet 3x"}, pr.RulesError, r"picks bet 3x with (\w\w ?){5}, where it is"),
        (CRAZY, {"deal": {"fold": "AA"}}, pr.RulesError, "needs two hole cards"),
        (VIDEO, {"draw": "discard As"}, pr.RulesError, "offers a discard of up to 5 places"),
    ],
)
def test_a_bad_strategy_is_refused(game, strategy, error, message):
    with pytest.raises(error, match=message):
        pr.analyze(game, strategy=strategy)


def test_an_unknown_rule_for_ties_is_refused():
    with pytest.raises(pr.RulesError, match="ties must be 'smaller' or 'larger'"):
        pr.analyze(SMALL, ties="largest")


@pytest.mark.parametrize("game", [SMALL, STUD], ids=["shared board", "no dealer"])
@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupt_within_a_rule_reaches_the_caller(game, threads):
    def rule(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pr.analyze(game, strategy={game.streets[2].name: rule}, threads=threads)


@pytest.mark.parametrize("dealer_up", [0, 1])
def test_a_rule_shown_fewer_boards_costs_what_it_does_on_every_board(dealer_up):
    def by_features(spots):
        return (spots.outs + spots.hand + spots.suited + spots.board_hand) % 2

    def on_every_board(spots):
        assert spots.board.shape == (len(spots), 5)
        return by_features(spots)

    game = SMALL.replace(deck=pr.Deck.from_ranks("9JQKA"), dealer_up=dealer_up)
    fewer, every = (
        pr.analyze(game, strategy={"preflop": "check", "flop": "check", "river": rule})
        for rule in (by_features, on_every_board)
    )
    assert fewer.house_edge == every.house_edge


def test_a_sample_of_decisions_stands_for_them_all():
    def cost(found):
        taken = found.values[np.arange(len(found.spots)), river(found.spots)]
        return found.weights @ (found.values.max(axis=1) - taken)

    given = {"preflop": "check", "flop": flop}
    every, some = (decisions(SMALL, "river", given, most=most) for most in (10**6, 5000))
    with_rule, without = (pr.analyze(SMALL, strategy=s) for s in (given | {"river": river}, given))
    assert cost(every) == pytest.approx(with_rule.house_edge - without.house_edge)
    assert len(every.spots) > 2 * len(some.spots) == 10_000
    assert some.weights.sum() == pytest.approx(every.weights.sum(), rel=0.03)
    again = decisions(SMALL, "river", given, most=5000, threads=2)
    assert sorted(again.values.tolist()) == sorted(some.values.tolist())


def test_only_the_holes_that_reach_a_street_have_decisions_there():
    found = decisions(
        SMALL, "flop", {"preflop": {"check": "AA", "bet 4x": "99+,A9+,K9+,Q9+,J9+,T9"}}
    )
    assert (found.spots.hole_ranks == 12).all()
    assert found.weights.sum() == pytest.approx(6 / 276)
    assert not len(decisions(SMALL, "river", {"flop": "bet 2x"}).spots)


def test_advice_with_a_dead_card_averages_to_advice_without():
    """That holds where no later choice can use the knowledge, as after a bet."""
    bet, unseen = pr.Bet(times=2), set(SMALL.deck) - set(pr.parse_cards("Ah Qc Qd Ks 9c"))
    for option in ("dead", "dealer"):
        values = [pr.advise(SMALL, **SEEN, **{option: [card]})[bet] for card in unseen]
        assert len(set(values)) > 1
        assert sum(values) / len(unseen) == pr.advise(SMALL, **SEEN)[bet]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dead": "Ah"}, "Ah is given twice"),
        ({"dead": "Kd", "dealer": "Kd"}, "Kd is given twice"),
        ({"dead": "2c"}, "not in the deck"),
        ({"dealer": "Kd Kh Kc"}, "the dealer has 2 cards"),
        ({"dead": "9d9h9s TcTdThTs JcJdJhJs QhQs KcKdKh"}, "at most 15 can be dead, not 16"),
    ],
)
def test_seen_cards_that_cannot_be_are_refused(options, message):
    with pytest.raises(pr.CardError, match=message):
        pr.advise(SMALL, **SEEN, **options)


@pytest.mark.parametrize("suit", range(4))
@pytest.mark.parametrize("cards", [1, 3])
def test_a_rule_that_tells_suits_apart_is_refused(suit, cards):
    def play(spots):
        return ((spots[:].hole % 4 == suit).sum(axis=1) >= cards).astype(int)

    with pytest.raises(pr.RulesError, match="tells the suits apart"):
        pr.analyze(pr.variants.THREE_CARD_POKER, strategy={"deal": play})


def test_a_rule_may_read_suits_if_it_treats_them_alike():
    def flushes(spots):
        return (spots.hole % 4 == spots.hole[:, :1] % 4).all(axis=1).astype(int)

    report = pr.analyze(pr.variants.THREE_CARD_POKER, strategy={"deal": flushes})
    assert (1 - report.fold_frequency) * 22100 == 4 * 286


def test_a_draw_that_tells_suits_apart_is_refused():
    def discard_spades(spots):
        places = [tuple(np.flatnonzero(hole % 4 == 3).tolist()) for hole in spots.hole]
        return [spots.choices.index(pr.Discard(*each)) for each in places]

    game = pr.variants.JACKS_OR_BETTER.replace(deck=pr.ROYAL_DECK)
    with pytest.raises(pr.RulesError, match="tells the suits apart"):
        pr.analyze(game, strategy={game.streets[0].name: discard_spades})
