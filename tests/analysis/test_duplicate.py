import math
import statistics
from concurrent.futures import ThreadPoolExecutor

import pytest

import pokerrules as pr
from pokerrules.variants import CASINO_HOLDEM, ROYAL_HOLDEM, SEVEN_CARD_STUD
from tests.analysis.policies import at_random, first_choice


def caller(view, rng):
    return "call" if view.legal_actions().to_call else "check"


def test_each_policy_plays_each_deal_from_every_seat_with_its_own_stack():
    stacks, seen = [20, 30, 40], [[], [], []]

    def policy(player):
        def play(view, rng):
            if view.street == "river":
                assert view.events[0].stacks[view.seat] == stacks[player]
                seen[player].append((view.board, view.button, view.seat, view.hole))
            return caller(view, rng)

        return play

    policies = [policy(player) for player in range(3)]
    pr.simulate(ROYAL_HOLDEM, policies, rounds=12, stacks=stacks, duplicate=True, seed=1)
    assert sorted(seen[0]) == sorted(seen[1]) == sorted(seen[2])
    assert (len(set(seen[0])), len({board for board, *_ in seen[0]})) == (12, 4)


@pytest.mark.parametrize("game", [ROYAL_HOLDEM, SEVEN_CARD_STUD], ids=lambda game: game.name)
def test_equal_policies_tie_exactly(game):
    result = pr.simulate(game, [at_random] * 3, rounds=90, stacks=50, duplicate=True)
    assert {(seat.total, seat.standard_error) for seat in result.seats} == {(0, 0)}
    assert result.seats[0].standard_deviation > 0


def test_the_error_is_that_of_the_deals_means():
    # The first policy stays to the showdown with a pair in the hole, and else folds at once.
    nets = []

    def pairs_only(view, rng):
        return caller(view, rng) if view.hole[0].rank == view.hole[1].rank else "fold"

    def watching(policy, is_first):
        def play(view, rng):
            action = policy(view, rng)
            if action == "fold":
                nets.append(-view.bets[view.seat])
            elif is_first and view.street == "river":
                holes["mine"] = view.hole
            elif view.street == "river":
                holes["theirs"] = view.hole
            if len(holes) == 2:
                mine, theirs = (pr.evaluate(holes.pop(w) + view.board) for w in ("mine", "theirs"))
                nets.append(2 * ((mine > theirs) - (mine < theirs)))
            return action

        return play

    holes, policies = {}, [watching(pairs_only, True), watching(caller, False)]
    result = pr.simulate(ROYAL_HOLDEM, policies, rounds=1100, stacks=20, duplicate=True, seed=1)
    seat, means = result.seats[0], [(a + b) / 2 for a, b in zip(nets[::2], nets[1::2], strict=True)]
    assert (len(nets), seat.total) == (1100, sum(nets))
    assert seat.mean == pytest.approx(statistics.mean(nets))
    assert seat.standard_deviation == pytest.approx(statistics.stdev(nets))
    assert seat.standard_error == pytest.approx(statistics.stdev(means) / math.sqrt(550))


def test_rounds_go_up_to_whole_deals_on_any_executor():
    def run(rounds, **options):
        policies = [first_choice, at_random, first_choice]
        return pr.simulate(
            ROYAL_HOLDEM, policies, rounds=rounds, stacks=20, duplicate=True, seed=1, **options
        )

    done = []
    alone = run(1001, progress=lambda *counts: done.append(counts))
    assert (alone.rounds, done, run(2).rounds) == (1002, [(999, 1002), (1002, 1002)], 6)
    with ThreadPoolExecutor(2) as pool:
        assert run(1001, executor=pool) == alone


def test_stakes_move_with_their_policy():
    stakes = [{"ante": 1}, {"ante": 2}, {"ante": 3}]
    result = pr.simulate(CASINO_HOLDEM, [first_choice] * 3, rounds=6, stakes=stakes, duplicate=True)
    assert [seat.total for seat in result.seats] == [-6, -12, -18]


def test_an_error_names_the_policy_and_where_it_sat():
    def fails_in_seat_0(view, rng):
        return caller(view, rng) if view.seat else "bet 2x"

    with pytest.raises(pr.IllegalAction) as caught:
        pr.simulate(ROYAL_HOLDEM, [caller, fails_in_seat_0], rounds=4, stacks=9, duplicate=True)
    note = "from seat 1's policy, in round 2, which it played from seat 0"
    assert caught.value.__notes__[0] == note
    with pytest.raises(TypeError, match="duplicate"):
        pr.simulate(ROYAL_HOLDEM, [caller] * 2, rounds=4, stacks=9, duplicate="yes")
