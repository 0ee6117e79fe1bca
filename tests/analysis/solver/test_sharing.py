"""Solves that share their counts give what each gives alone."""

import random

import pytest

import pokerrules as pr
from pokerrules import Deck, variants
from pokerrules._native import sharing
from pokerrules._native.sharing import SharedCounts, shared_counts, sharing_counts
from pokerrules.house import Paytable, Qualifier, Street, Wager
from tests.analysis.solver.random_any_shape import SHAPES, random_game

pytestmark = pytest.mark.filterwarnings("ignore::pokerrules.RulesWarning")

DECK = Deck(ranks="89TJQKA")
STUD = variants.CARIBBEAN_STUD.replace(deck=DECK, qualifier=Qualifier("pair"))
ULTIMATE = variants.ULTIMATE_HOLDEM.replace(deck=DECK)


def stud(pair=1, flush=5, **changes):
    pays = Paytable({"flush": flush, "two pair": 4, "pair": pair}, otherwise=1)
    return STUD.replace(play=Wager("play", on_win=pays, unqualified="push"), **changes)


def ultimate(flush):
    ante, blind = ULTIMATE.wagers
    pays = Paytable({"royal flush": 500, "flush": flush}, otherwise="push")
    return ULTIMATE.replace(wagers=[ante, blind.replace(on_win=pays)])


@pytest.fixture
def found(monkeypatch):
    """Whether each count that a solve looked for was there."""
    answers, get = [], SharedCounts.get

    def noted(self, key):
        answers.append((counts := get(self, key)) is not None)
        return counts

    monkeypatch.setattr(SharedCounts, "get", noted)
    return answers


def check(jobs):
    alone = [pr.analyze(game, **options).to_json() for game, options in jobs]
    with sharing_counts():
        assert [pr.analyze(game, **options).to_json() for game, options in jobs] == alone
    assert shared_counts() is None
    return alone


def test_a_new_pay_walks_only_the_holes_that_meet_it(found):
    check([(stud(), {}), (stud(flush=9), {"threads": 2})])
    second = found[len(found) // 2 :]
    # The line pays every hand from a flush up: a full house, quads and two kinds of straight flush.
    assert second[:5] == [True] * 5
    assert not any(second[5:])


def test_the_walker_tells_apart_all_that_changes_a_count(found):
    games = [
        stud(),
        stud(pair=3),  # more pairs are bet
        stud(qualifier=Qualifier("two pair")),
        stud(dealer_up=0),
        stud(deck=Deck(ranks="79TJQKA")),
        stud(streets=[Street("deal", choices=("fold", "bet 3x"))]),
        stud(max_payout=5),
    ]
    others = [{"stakes": {"ante": 7}}, {"strategy": {"deal": "bet 2x"}}, {"ties": "larger"}]
    reports = check([*((game, {}) for game in games), *((stud(), each) for each in others)])
    assert len(set(reports[:-1])) == len(reports) - 1
    assert any(found)


@pytest.mark.parametrize("shape", SHAPES)
def test_random_games_at_two_stakes(shape):
    game, stakes, meters = random_game(random.Random(f"sharing {shape}"), shape, 20_000)
    more = {name: 3 * stake for name, stake in stakes.items()}
    check([(game, {"stakes": each, "meters": meters}) for each in (stakes, more, stakes)])


def test_the_sweep_tells_apart_all_that_changes_a_count(found):
    checks = {"strategy": {"preflop": "check"}}  # it saves no count of whole run-outs
    check([(ultimate(2), checks), (ultimate(9), {"threads": 2}), (ultimate(1), {})])
    assert found == [False] * 49 + [True] * 98  # seven ranks make 49 starting hands
    changes = [
        {},
        {"qualifier": Qualifier("two pair")},
        {"dealer_up": 1},
        {"deck": Deck(ranks="79TJQKA")},
    ]
    check([(ultimate(2).replace(**each), {}) for each in changes])


def test_what_is_shared_has_a_bound(monkeypatch, found):
    monkeypatch.setattr(sharing, "_MOST_BYTES", 100_000)
    check([(ultimate(2), {}), (ultimate(9), {})])
    assert 0 < sum(found) < 49
