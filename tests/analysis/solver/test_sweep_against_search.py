"""The board sweep gives the same Fractions as a plain search that settles through Round."""

import random
from fractions import Fraction

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import Paytable
from tests.analysis.solver.naive_house import Search
from tests.analysis.solver.random_house import random_game

# Ranks in the deck, cards on the board, and games. A flush needs five ranks.
SIZES = [(2, 4, 3), (3, 5, 20), (4, 5, 1), (5, 3, 2)]


def check_against_search(game, stakes, meters=None):
    search = Search(game, stakes, meters=meters)
    sums, ante = search.whole_game(), search.ante
    report = pr.analyze(game, stakes=stakes, meters=meters)
    if not any(bet.extra_cards for bet in game.side_bets):  # which a report may count apart
        assert report.deals == sums.deals
    assert report.ev == Fraction(sums.net, sums.deals) * Fraction(game.unit)
    assert report.house_edge == -Fraction(sums.main_net, sums.deals * ante)
    squares = Fraction(sums.main_net_squared, sums.deals * ante**2)
    assert report.variance == squares - report.house_edge**2
    assert report.average_stake == Fraction(sums.main_stake, sums.deals * ante)
    assert report.hit_frequency == Fraction(sums.hits, sums.deals)
    assert report.fold_frequency == Fraction(sums.folds, sums.deals)
    assert sum(row.deals for row in report.return_table) == report.deals
    assert sum(row.net * row.probability for row in report.return_table) == -report.house_edge
    shares = sum(wager.house_edge for wager in report.wagers.values())
    assert shares + report.cap_cost == report.house_edge
    for bet in game.side_bets[:1]:
        side, stake = report.side_bets[bet.name], search.units(stakes[bet.name])
        assert side.house_edge == -Fraction(sums.first_side_net, sums.deals * stake)
        squares = Fraction(sums.first_side_net_squared, sums.deals * stake**2)
        assert side.variance == squares - side.house_edge**2
        assert sum(line.contribution for line in side.lines) == -side.house_edge


def test_a_side_bet_that_passes_the_cap_shares_its_cost():
    game = variants.ULTIMATE_HOLDEM.replace(deck=pr.Deck.from_ranks("QKA"), max_payout=700)
    check_against_search(game, {"ante": 5, "trips": 100})


@pytest.mark.parametrize(
    ("ranks", "board", "seed"), [(*size, seed) for *size, games in SIZES for seed in range(games)]
)
def test_random_games_on_small_decks(ranks, board, seed):
    rng = random.Random(f"{ranks} {board} {seed}")
    faces = rng.sample("A2345678" if ranks > 4 else "23456789TJQKA", ranks)
    check_against_search(*random_game(rng, "".join(faces), board))


@pytest.mark.parametrize(("hole", "seed"), [("As 5s", 1), ("Kh 9d", 2), ("Ac Ad", 3)])
def test_advice_before_the_flop_on_a_deck_with_flushes(hole, seed):
    rng = random.Random(seed)
    game, stakes = random_game(rng, "259KA")
    while game.streets[0].board or len(game.streets) > 3:
        game, stakes = random_game(rng, "259KA")
    expected = Search(game, stakes).values(pr.parse_cards(hole))
    assert list(pr.advise(game, hole=hole, stakes=stakes).items()) == list(expected.items())


@pytest.mark.parametrize("ante", ["0.01", "9999.99", "89999999.99"])
def test_a_billion_to_one_in_odd_cents_does_not_overflow(ante):
    game = variants.CASINO_HOLDEM.replace(deck=pr.Deck.from_ranks("QKA"))
    table = Paytable({"four of a kind": 10**9, "aces full": "7:3"}, otherwise="1:3")
    check_against_search(game.with_paytable("ante", table), {"ante": ante, "aa": "0.07"})


@pytest.mark.parametrize("seed", range(30))
def test_advice_in_random_games_on_the_standard_deck(seed):
    """At the first decision from the flop on that random play meets, often short of money."""
    rng = random.Random(seed)
    round_ = None
    while round_ is None or round_.is_over:
        game, stakes = random_game(rng, pr.STANDARD_DECK.ranks)
        bankroll = rng.choice([None, 2 * sum(stakes.values()) + rng.randint(1, 4) * stakes["ante"]])
        # Drawing from few cards makes flushes, straights and paired boards common.
        cards = rng.sample([card for card in game.deck if card.suit < 2 or card.rank > 10], 7)
        try:
            round_ = game.deal(stakes, bankrolls=[bankroll], hole=[cards[:2]], board=cards[2:])
        except pr.RulesError:  # the bankroll could not stay in
            continue
        actions = []
        while not round_.is_over and len(round_.board) < 3:
            actions.append(rng.choice(round_.legal_actions()))
            round_.act(actions[-1])
    view = round_.view(0)
    expected = Search(game, stakes, bankroll).values(view.hole, view.board, actions)
    assert list(pr.advise(view).items()) == list(expected.items())
    assert pr.BestPlay(game)(view, rng) == next(iter(expected))


@pytest.mark.parametrize("seed", range(6))
def test_advice_at_every_decision_of_random_games_on_a_small_deck(seed):
    rng = random.Random(seed)
    game, stakes = random_game(rng, "5JQA")
    search, round_, actions = Search(game, stakes), game.deal(stakes, seed=seed), []
    assert not round_.is_over
    while not round_.is_over:
        hole, board = round_.view(0).hole, round_.board
        advice = pr.advise(game, hole=hole, board=board, stakes=stakes, actions=actions)
        assert list(advice.items()) == list(search.values(hole, board, actions).items())
        actions.append(rng.choice([choice for choice in advice if choice != pr.Fold()]))
        round_.act(actions[-1])
