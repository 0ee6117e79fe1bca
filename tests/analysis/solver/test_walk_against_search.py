"""The walker gives the same Fractions as playing every round."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

import pokerrules as pr
from pokerrules import Category, Deck, HandRule, Ranking
from pokerrules._native import walk
from pokerrules.analysis.solver.walk import _walk_from
from pokerrules.house import HouseGame, Paytable, Qualifier, SideBet, Street, Wager
from tests.analysis.replays import replay
from tests.analysis.solver.naive_rounds import Cards, RoundSearch, mean
from tests.analysis.solver.random_any_shape import SHAPES, random_game
from tests.analysis.solver.random_shared_board import SIDE_BETS, random_shared_game

pytestmark = pytest.mark.filterwarnings("ignore::pokerrules.RulesWarning")


def both_ways(monkeypatch, solve):
    """Solves once by trying every hand, and once by a subset table wherever one can serve."""
    answers = []
    for making in (10**15, -(10**15)):
        monkeypatch.setattr(walk, "_TABLE_WORK", making)
        _walk_from.cache_clear()
        answers.append(solve())
    _walk_from.cache_clear()
    assert answers[0] == answers[1]
    return answers[0]


def check_report(monkeypatch, game, stakes, meters):
    means = RoundSearch(game, stakes, meters).whole_game()
    report = both_ways(monkeypatch, lambda: pr.analyze(game, stakes=stakes, meters=meters))
    ante = Fraction(stakes["ante"])
    assert report.ev == means["all"]
    assert sum(row.probability for row in report.return_table) == 1
    assert sum(row.net * row.probability for row in report.return_table) == -report.house_edge
    shares = sum(wager.house_edge for wager in report.wagers.values())
    assert shares + report.cap_cost == report.house_edge
    if any(street.draw for street in game.streets):
        return  # discards of equal value can differ in the other figures
    assert report.house_edge == -means["main"] / ante
    assert report.variance == means["squared"] / ante**2 - report.house_edge**2
    assert report.average_stake == means["staked"] / ante
    assert (report.hit_frequency, report.fold_frequency) == (means["hits"], means["folds"])
    for name, bet in report.side_bets.items():
        assert bet.house_edge == -means[name] / Fraction(stakes[name])


def check_advice(monkeypatch, rng, game, stakes, meters):
    """At every decision of one round, often short of money."""
    bankroll = rng.choice([None, sum(stakes.values()) + rng.randint(3, 9) * stakes["ante"]])
    try:
        round_ = game.deal(stakes, bankrolls=[bankroll], meters=meters, seed=rng.randrange(99))
    except pr.RulesError:  # the bankroll could not stay in
        bankroll, round_ = None, game.deal(stakes, meters=meters, seed=0)
    search, actions, dealt = RoundSearch(game, stakes, meters, bankroll), [], ()
    while not round_.is_over:
        view = round_.view(0, since=len(round_.events))
        dealt += tuple(card for card in view.hole if card not in dealt)
        advice = both_ways(monkeypatch, lambda view=view: list(pr.advise(view).items()))
        assert dict(advice) == search.values(Cards(dealt, view.dealer, view.board), actions)
        assert advice[0] == (pr.BestPlay(game)(view), max(dict(advice).values()))
        if bankroll is None:
            cards = {"hole": dealt, "board": view.board, "dealer": view.dealer}
            again = pr.advise(game, **cards, stakes=stakes, meters=meters, actions=actions)
            assert list(again.items()) == advice
        actions.append(rng.choice([choice for choice, _ in advice]))
        round_.act(actions[-1])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(2))
def test_reports_of_random_games(monkeypatch, shape, seed):
    check_report(monkeypatch, *random_game(random.Random(f"{shape} {seed}"), shape, 2000))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(2))
def test_advice_in_random_games(monkeypatch, shape, seed):
    rng = random.Random(f"advice {shape} {seed}")
    check_advice(monkeypatch, rng, *random_game(rng, shape, 5000))


def shared_board_game(*later_streets, **changes):
    """On eight cards, with a bet after the first card of the board."""
    parts = {
        "deck": pr.Deck.from_ranks("KA"),
        "hand": pr.HandRule(pr.Ranking.THREE_CARD),
        "wagers": [Wager("ante", unqualified="win")],
        "play": Wager("play", unqualified="push"),
        "qualifier": Qualifier("pair of aces"),
        "streets": [Street("flop", board=1, choices=["fold", "bet 2x"]), *later_streets],
    }
    return HouseGame(**parts | changes)


RIVER = Street("river", board=1, choices=["check", "bet 1x"])
ON_THE_FLOP = {"reads": "dealer", "street": "flop", "survives_fold": False}


@pytest.mark.parametrize(
    "game",
    [
        shared_board_game(RIVER, hole_cards=1),
        shared_board_game(RIVER, hole_cards=3),
        shared_board_game(RIVER, hole_cards=3, hand=pr.HandRule()),
        shared_board_game(
            RIVER, hole_cards=3, hand=pr.HandRule(pr.Ranking.THREE_CARD, from_hole=2)
        ),
        shared_board_game(RIVER, dealer_cards=1),
        shared_board_game(Street("draw", draw=1)),
        shared_board_game(Street("rest", board=5), hole_cards=1, hand=pr.HandRule()),
        shared_board_game(
            RIVER, side_bets=[SideBet("side", Paytable({"trips": 3}), **ON_THE_FLOP)]
        ),
    ],
    ids=[
        "one hole card",
        "three hole cards",
        "five-card hands",
        "two of three play",
        "one dealer's card",
        "a draw",
        "a board of six",
        "the dealer's hand on the flop",
    ],
)
def test_shared_boards_that_the_sweep_does_not_fit(monkeypatch, game):
    stakes = {"ante": 2} | {bet.name: 1 for bet in game.side_bets}
    check_report(monkeypatch, game, stakes, None)
    check_advice(monkeypatch, random.Random(0), game, stakes, None)


@pytest.mark.parametrize("kind", SIDE_BETS)
def test_the_walker_and_the_sweep_give_one_report(monkeypatch, kind):
    """On a deck with three-card straights and flushes, which is slow for a plain search."""
    rng = random.Random(kind)
    game, stakes, meters = random_shared_game(rng, "JQKA", 2, side_bets=[kind])
    swept = pr.analyze(game, stakes=stakes, meters=meters)
    monkeypatch.setattr("pokerrules.analysis.solver.solve.sweep_fits", lambda plan: False)
    assert pr.analyze(game, stakes=stakes, meters=meters) == swept


@pytest.mark.parametrize(
    ("rest", "up", "street", "rule"),
    [
        (2, 0, "flop", HandRule(Ranking.THREE_CARD)),
        (2, 1, "flop", HandRule(Ranking.THREE_CARD, wild="Q")),
        (1, 0, "flop", HandRule(Ranking.THREE_CARD)),
        (2, 1, None, HandRule()),
    ],
)
def test_the_sweep_reads_the_board_alone_as_the_walker_does(monkeypatch, rest, up, street, rule):
    table = Paytable({"trips": 9, "flush": 4, "pair": "push"})
    game = pr.variants.CASINO_HOLDEM.replace(
        deck=Deck("2QKA"),
        dealer_up=up,
        streets=[Street("flop", board=3, choices=["fold", "bet 2x"]), Street("rest", board=rest)],
        side_bets=[
            SideBet("board", table, reads="board", street=street, hand=rule, survives_fold=False),
            SideBet("hand", table, street="flop", hand=rule, survives_fold=False),
        ],
    )
    stakes = {"ante": 1, "board": 1, "hand": 1}
    with monkeypatch.context() as patch:
        patch.setattr("pokerrules.analysis.solver.solve.WalkSolver", None)
        swept = pr.analyze(game, stakes=stakes)
        replay(game, {}, 1, 40, stakes, advised=40)
    monkeypatch.setattr("pokerrules.analysis.solver.solve.sweep_fits", lambda plan: False)
    assert pr.analyze(game, stakes=stakes) == swept


def test_fit_risk_and_a_strategy_card_take_a_shared_board_with_one_hole_card():
    table = Paytable({"trips": 3}, otherwise=1)
    game = shared_board_game(RIVER, hole_cards=1, wagers=[Wager("ante", on_win=table)])
    stakes = {"ante": 2}
    means = RoundSearch(game, stakes).whole_game()
    assert pr.risk(game, rounds=10, stakes=stakes).mean == pytest.approx(-10 * means["all"])

    card = pr.strategy_card(game, stakes=stakes)
    assert pr.analyze(game, stakes=stakes, strategy=card).ev == means["all"]

    best, *_ = pr.fit(game, "ante", edge="1%", lines={"trips": (1, 4)}, stakes=stakes)
    assert best.house_edge == -RoundSearch(best.game, stakes).whole_game()["main"] / 2


def pairs_on_top(hand):
    return hand.category is Category.PAIR, hand


THREE = HandRule(Ranking.THREE_CARD, wild="joker")
NATURALS = Paytable({"natural trips": 9, "wild trips": 4, "natural pair": 2}, otherwise="push")
TINY = HouseGame(
    deck=Deck("KA", jokers=1),
    hand=THREE,
    hole_cards=3,
    wagers=[Wager("ante", on_win=NATURALS)],
    play=Wager("play"),
    streets=[Street("deal", choices=("fold", "bet 1x"))],
)
FLOP = Street("flop", board=2, choices=("fold", "bet 1x"))
TINY_GAMES = {
    "a natural qualifier": TINY.replace(qualifier=Qualifier("natural pair")),
    "an up card": TINY.replace(dealer_up=1, hand=THREE.replace(order=pairs_on_top)),
    "a wild need": TINY.replace(
        streets=[
            Street("deal", choices=("fold", "bet 1x", "bet 3x"), needs={"bet 3x": "wild trips"})
        ]
    ),
    "a draw": TINY.replace(dealer_cards=0, play=None, streets=[Street("draw", draw=3)]),
    "spare cards": TINY.replace(
        deck=Deck("2A", jokers=1), hand=THREE.replace(wild="2 joker"), hole_cards=4
    ),
    "a joker on a board": TINY.replace(hole_cards=2, streets=[FLOP]),
    "the board sweep": TINY.replace(
        deck=Deck("2A"),
        hand=HandRule(Ranking.THREE_CARD, wild="2", order=pairs_on_top),
        wagers=[Wager("ante")],
        hole_cards=2,
        streets=[FLOP],
    ),
}


class WildSearch(RoundSearch):
    def whole_game(self):
        """Every hole is tried, so that no symmetry of suits is assumed."""
        holes = combinations(self.game.deck, self.game.hole_cards)
        return mean(self.best(Cards(hole), ()) for hole in holes)


@pytest.mark.parametrize("name", TINY_GAMES)
def test_wild_cards_and_orders_are_solved_as_every_round_plays(monkeypatch, name):
    game, stakes = TINY_GAMES[name], {"ante": 1}
    report = both_ways(monkeypatch, lambda: pr.analyze(game, stakes=stakes))
    assert report.ev == WildSearch(game, stakes).whole_game()["all"]
