"""Given strategies, and advice with seen cards, give the same Fractions as playing every round."""

import random
from fractions import Fraction
from zlib import crc32

import numpy as np
import pytest

import pokerrules as pr
from pokerrules.analysis.solver.solve import decisions
from pokerrules.house.game import board_size, dealer_size, draw_size
from tests.analysis.solver.naive_rounds import Cards, RoundSearch
from tests.analysis.solver.random_any_shape import SHAPES, random_game
from tests.analysis.solver.random_shared_board import random_shared_game

pytestmark = pytest.mark.filterwarnings("ignore::pokerrules.RulesWarning")
SHARED = ("shared", "shared up")


def some_game(rng, shape):
    while True:
        if shape in SHARED:
            kinds = [rng.choice(["hand", "dealer", "losing hand", "versus"])]
            made = random_shared_game(
                rng, "KA", rng.choice([2, 3]), up=int(shape == "shared up"), side_bets=kinds
            )
        else:
            made = random_game(rng, shape, 2000)
        if deciding(made[0]):
            return made


def deciding(game):
    return [street.name for street in game.streets if len(street.choices) > 1 or street.draw]


def whim(hole, board, dealer, bets, offered):
    """A choice that depends on all that the seat sees, but not on the names of the suits."""
    piles = (hole, board, dealer)
    suits = [[sorted(c // 4 for c in pile if c % 4 == suit) for pile in piles] for suit in range(4)]
    number = crc32(repr((sorted(suits), bets)).encode())
    if not isinstance(offered[0], pr.Discard):
        return offered[number % len(offered)]
    rank = sorted(card // 4 for card in hole)[number % len(hole)]
    discard = pr.Discard(*(place for place, card in enumerate(hole) if card // 4 == rank))
    return discard if discard in offered else pr.Discard()


def whim_over_arrays(spots):
    arrays = spots.hole, spots.board, spots.dealer, spots.bets, spots.offered
    return [
        spots.choices.index(
            whim(*seen, [c for c, on in zip(spots.choices, offer, strict=True) if on])
        )
        for *seen, offer in zip(*(each.tolist() for each in arrays), strict=True)
    ]


class GivenSearch(RoundSearch):
    def __init__(self, game, stakes, meters, given, ties):
        super().__init__(game, stakes, meters)
        self.given, self.ties = given, ties

    def choices(self, round_, actions):
        if round_.street not in self.given:
            choices, sign = super().choices(round_, actions), -1 if self.ties == "larger" else 1
            return sorted(choices, key=lambda choice: sign * getattr(choice, "times", 0))
        view, made, bets = round_.view(0), iter(actions), []
        for street in self.game.streets:
            if street.name == round_.street:
                break
            may_bet = street.choices and sum(map(bool, bets)) != self.game.max_bets
            bets.append(getattr(next(made), "times", 0) if may_bet or street.draw else 0)
        piles = (list(map(int, pile)) for pile in (view.hole, view.board, view.dealer))
        return [whim(*piles, bets, list(round_.legal_actions()))]


@pytest.mark.parametrize("shape", [*SHAPES, *SHARED])
def test_functions_on_some_streets_of_random_games(shape):
    rng = random.Random(f"given {shape} 0")
    game, stakes, meters = some_game(rng, shape)
    given = rng.sample(deciding(game), rng.randint(1, len(deciding(game))))
    ties = rng.choice(["smaller", "larger"])
    means = GivenSearch(game, stakes, meters, given, ties).whole_game()
    strategy = dict.fromkeys(given, whim_over_arrays)
    report = pr.analyze(game, stakes=stakes, meters=meters, strategy=strategy, ties=ties, threads=2)
    assert report.ev == means["all"]
    assert sum(row.probability for row in report.return_table) == 1
    if any(street.draw and street.name not in given for street in game.streets):
        return  # discards of equal value can differ in the other figures
    ante = Fraction(stakes["ante"])
    assert report.variance == means["squared"] / ante**2 - report.house_edge**2
    assert report.average_stake == means["staked"] / ante
    assert (report.hit_frequency, report.fold_frequency) == (means["hits"], means["folds"])


@pytest.mark.parametrize("shape", [*SHAPES, *SHARED])
def test_a_streets_decisions_give_the_cost_of_a_rule(shape):
    """With the other streets given, the rule changes nothing but this street's choices."""
    rng = random.Random(f"decisions {shape} 1")
    game, stakes, meters = some_game(rng, shape)
    given, street = dict.fromkeys(deciding(game), whim_over_arrays), rng.choice(deciding(game))
    options = {"stakes": stakes, "meters": meters}
    spots, weights, values = decisions(game, street, given, **options)

    def first_on_offer(spots):
        return spots.offered.argmax(axis=1)

    def by_features(spots):
        """One row stands for several merged boards, so this must not read their suits."""
        wanted = (spots.high_card + spots.category + spots.bets.sum(axis=1)) % len(spots.choices)
        return np.where(spots.offered[np.arange(len(spots)), wanted], wanted, first_on_offer(spots))

    rows = np.arange(len(spots))
    gains = values[rows, first_on_offer(spots)] - values[rows, by_features(spots)]
    before = pr.analyze(game, strategy=given | {street: by_features}, **options).ev
    after = pr.analyze(game, strategy=given | {street: first_on_offer}, **options).ev
    assert weights @ gains == pytest.approx((after - before) / Fraction(stakes["ante"]), abs=1e-9)
    assert (np.isfinite(values) == spots.offered).all()


@pytest.mark.parametrize("shape", [*SHAPES, *SHARED])
def test_advice_with_seen_and_dead_cards(shape):
    rng = random.Random(f"seen {shape} 0")
    game, stakes, meters = some_game(rng, shape)
    game = game.replace(deck=pr.Deck.from_ranks("9" + "".join(game.deck.ranks)))
    cards = tuple(rng.sample(game.deck.cards, len(game.deck)))
    dead, cards = cards[:4], cards[4:]
    dealer = cards[: rng.randint(max(game.dealer_up, dealer_size(game) > 0), dealer_size(game))]
    board, cards = cards[len(dealer) :][: board_size(game)], cards[len(dealer) + board_size(game) :]
    hole = cards[: game.hole_cards + draw_size(game)]
    round_ = game.deal(stakes, meters=meters, hole=[hole], board=board, dealer=dealer, seed=0)
    search, actions, dealt = RoundSearch(game, stakes, meters, dead=dead), [], game.hole_cards
    while not round_.is_over:
        seen = {"hole": hole[:dealt], "dealer": dealer, "board": round_.board}
        advice = pr.advise(game, **seen, dead=dead, stakes=stakes, meters=meters, actions=actions)
        assert advice == search.values(Cards(**seen), actions)
        actions.append(rng.choice(list(advice)))
        dealt += len(getattr(actions[-1], "places", ()))
        round_.act(actions[-1])
