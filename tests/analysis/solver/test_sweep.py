"""Games with a shared board under other hand rules, with cards face up, and with any side bet."""

import random
from fractions import Fraction

import pytest

import pokerrules as pr
from pokerrules import HandRule, Ranking, variants
from pokerrules.analysis.solver import sweep
from pokerrules.house import HoleTable, Paytable, SideBet, Street
from tests.analysis.solver.naive_house import Search
from tests.analysis.solver.random_shared_board import SIDE_BETS, random_shared_game
from tests.analysis.solver.test_sweep_against_search import check_against_search

ULTIMATE = variants.ULTIMATE_HOLDEM
SMALL = ULTIMATE.replace(deck=pr.Deck.from_ranks("TJQKA"))
TRIPS = Paytable({"trips": 3})
RULES = [HandRule(ranking, from_hole=cards) for ranking in Ranking for cards in (None, 1, 2)]

pytestmark = pytest.mark.filterwarnings("ignore:.*pays")


@pytest.mark.parametrize("up", [0, 1, 2])
@pytest.mark.parametrize("kind", SIDE_BETS)
def test_whole_games_with_each_kind_of_side_bet(kind, up):
    rng = random.Random(f"{kind} {up}")
    board = rng.choice([1, 2] if kind == "hole" else [1, 2, 3, 4])
    ranks = "QKA" if up == 0 and board < 3 and kind != "hole" else "KA"
    extra = min(2, 4 - board)
    kinds = [kind, rng.choice(["hand", "dealer", "losing hand", "versus"])]
    game = random_shared_game(rng, ranks, board, up=up, side_bets=kinds, most_extra=extra)
    check_against_search(*game)


def test_bets_on_the_losing_hand_and_on_both_holes_share_the_cap():
    """Aces against aces pass the cap by themselves, and so does a beaten full house."""
    preflop, flop, river = ULTIMATE.streets
    game = ULTIMATE.replace(
        deck=pr.Deck.from_ranks("KA"),
        streets=[preflop, flop.replace(board=2), river.replace(board=1)],
        side_bets=[variants.BAD_BEAT, variants.HOLE_CARD_BONUS],
        wagers=[wager.replace(limit=200) for wager in ULTIMATE.wagers],
        max_payout=200,
    )
    stakes = {"ante": 10, "bad beat": 5, "hole card bonus": 5}
    assert pr.analyze(game, stakes=stakes).cap_cost > 0
    check_against_search(game, stakes)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: f"{rule.ranking} {rule.from_hole}")
def test_advice_under_every_hand_rule(rule):
    """On a deck with flushes and straights, at each decision from the flop on."""
    rng = random.Random(repr(rule))
    kinds = [rng.choice(["hand", "losing hand", "hole table", "dealer"])]
    compared = 0
    while compared < 2:
        up = rng.choice([0, 0, 1, 2])
        game, stakes, meters = random_shared_game(
            rng, "6789A", 5, rule=rule, up=up, side_bets=kinds
        )
        cards = rng.sample([card for card in game.deck if card.suit < 2 or card.rank == 12], 7)
        round_ = game.deal(stakes, meters=meters, hole=[cards[:2]], board=cards[2:], seed=0)
        search, actions = Search(game, stakes, meters=meters), []
        while not round_.is_over:
            view = round_.view(0)
            if len(view.board) >= 3:
                expected = search.values(view.hole, view.board, actions, view.dealer)
                assert list(pr.advise(view).items()) == list(expected.items())
                assert pr.BestPlay(game)(view) == next(iter(expected))
                compared += 1
            actions.append(rng.choice(round_.legal_actions()))
            round_.act(actions[-1])


@pytest.mark.parametrize(
    "rule",
    [HandRule(from_hole=2), HandRule(Ranking.SHORT_DECK), HandRule(Ranking.DEUCE_TO_SEVEN)],
    ids=["both-play", "short-deck", "deuce-to-seven"],
)
def test_the_swept_table_agrees_with_counting_by_the_face_up_card(rule):
    """With no choice to make, seeing a dealer's card changes nothing."""
    game, stakes, meters = random_shared_game(
        random.Random(1), "6789A", 5, rule=rule, side_bets=["losing hand"]
    )
    game = game.replace(streets=[Street("board", board=4)])
    hidden, seen = (
        pr.analyze(game.replace(dealer_up=up), stakes=stakes, meters=meters) for up in (0, 1)
    )
    assert (seen.ev, seen.variance, seen.side_bets) == (
        hidden.ev,
        hidden.variance,
        hidden.side_bets,
    )
    assert seen.deals == 2 * hidden.deals


@pytest.mark.parametrize(
    ("hole", "up"),
    [("As Ks", "Qs"), ("As Ks", "Qh"), ("As Kh", "Qh"), ("As Kh", "Qd"), ("As Ks", "Qh Jh")],
)
def test_advice_before_the_flop_with_cards_face_up(hole, up):
    """Three of a suit on the board are enough for a flush only in some suits."""
    preflop, _, river = ULTIMATE.streets
    game = ULTIMATE.replace(
        deck=pr.Deck.from_ranks("9JQKA"),
        streets=[preflop, river.replace(board=4)],
        dealer_up=len(up.split()),
    )
    expected = Search(game, {"ante": 1}).values(pr.parse_cards(hole), up=pr.parse_cards(up))
    assert pr.advise(game, hole=hole, dealer=up, stakes={"ante": 1}) == expected


def test_a_table_too_large_for_memory_is_swept_in_parts(monkeypatch):
    game = SMALL.replace(side_bets=[variants.BAD_BEAT])
    whole, steps = pr.analyze(game), []
    monkeypatch.setattr("pokerrules._native.sweep._TABLE_BYTES", 100_000)
    assert pr.analyze(game, threads=3, progress=lambda *step: steps.append(step)) == whole
    assert steps == [(done, len(steps)) for done in range(1, len(steps) + 1)]
    assert len(steps) > 16 + 25  # one table's slices, and the holes


def test_a_face_up_card_gives_one_answer_on_any_number_of_threads():
    game = ULTIMATE.replace(deck=pr.Deck.from_ranks("JQKA"), dealer_up=1)
    assert pr.analyze(game, threads=1) == pr.analyze(game, threads=3)


def test_advice_reads_a_hole_table_that_names_suits():
    game = SMALL.replace(side_bets=[SideBet("spades", HoleTable({"AsKs": 9}), survives_fold=False)])
    stakes = {"ante": 2, "spades": 2}
    spades, hearts = (
        pr.advise(game, hole=hole, stakes=stakes)[pr.Bet(times=4)] for hole in ("As Ks", "Ah Kh")
    )
    assert spades - hearts == Fraction(10)


@pytest.mark.parametrize(
    "changes",
    [
        {"hole_cards": 4, "hand": HandRule(from_hole=2)},
        {"streets": [Street("flop", board=5), Street("draw", draw=1)]},
        {"hand": HandRule(Ranking.FOUR_CARD), "streets": [Street("all", board=6)]},
    ],
)
def test_a_shape_that_is_too_large_is_refused_before_it_starts(changes):
    plain = pr.house.Wager("ante")
    game = ULTIMATE.replace(side_bets=[], wagers=[plain], **changes)
    with pytest.raises(pr.LimitError, match="too large to solve exactly: it would rank about"):
        pr.analyze(game, progress=pytest.fail)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"reads": "dealer", "street": "flop"}, "too large to solve exactly"),
        ({"reads": "hole", "extra_cards": 4}, "hours to solve the side bet side"),
    ],
)
def test_a_side_bet_that_is_too_large_to_solve_jointly_is_refused(options, reason):
    game = ULTIMATE.replace(side_bets=[SideBet("side", TRIPS, survives_fold=False, **options)])
    with pytest.raises(pr.LimitError, match=reason):
        pr.analyze(game, stakes={"ante": 2, "side": 1}, progress=pytest.fail)


@pytest.mark.parametrize("settled_at_once", [0, 10**6])
def test_a_game_that_does_not_fit_in_memory_is_refused_before_it_starts(
    monkeypatch, settled_at_once
):
    monkeypatch.setattr(sweep, "_OUTCOMES_SETTLED_AT_ONCE", settled_at_once)
    monkeypatch.setattr("pokerrules._native.sweep._WORKSPACE_BYTES", 10**4)
    with pytest.raises(pr.LimitError, match="1 GB"):
        pr.analyze(SMALL, progress=pytest.fail)
