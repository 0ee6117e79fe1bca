"""Checks of batched simulations: against real rounds, and against the exact figures."""

from math import exp, lgamma, log, sqrt

import pokerrules as pr
from pokerrules.analysis.pricing.batched_rounds import Ending, fixed_choices
from pokerrules.analysis.solver.plan import DEALER_UP, FIRST_STREET
from pokerrules.analysis.solver.stakes import in_money, stake_game
from pokerrules.analysis.solver.strategies import all_choices, read_strategy
from pokerrules.analysis.strategy_simulation import solve_table


def cards_in(sets):
    """The cards of some piles, one pile after another."""
    bits = (bit for each in map(int, sets) for bit in range(64) if each >> bit & 1)
    return [pr.Card(4 * (bit % 16) + bit // 16) for bit in bits]


def replay(game, strategy, seats, rounds, stakes=None, meters=None, advised=0):
    """Plays a batch's cards and choices through Round, which must pay every seat the same.

    In the first ``advised`` rounds, no choice may be worth less than the one that is advised.
    Returns how many rounds had a shared jackpot.
    """
    staked = stake_game(game, stakes, meters)
    table, _ = solve_table(staked, strategy, seats)
    (deal,) = table.deals(1, 0, rounds)
    played, fixed = table.play(deal), fixed_choices(game, read_strategy(game, strategy, "smaller"))
    shared = dict(table.shared_jackpots(played))
    down = FIRST_STREET + len(game.streets)
    for number, piles in enumerate(deal.T):
        holes = []
        for seat, ours in enumerate(played):
            hole, *stock = piles[table.own_piles(seat)]
            holes.append(cards_in([hole]))
            for street, rules in enumerate(game.streets):
                drawn = int(ours.choices[street][number]) if street in ours.choices else 0
                holes[-1] += cards_in(stock[: min(rules.draw, drawn.bit_count())])
                stock = stock[rules.draw :]
        round_ = game.deal(
            *[in_money(game, staked.stakes)] * seats,
            meters=meters,
            hole=holes,
            dealer=cards_in(piles[[DEALER_UP, down]]),
            board=cards_in(piles[table.piles.board]),
            extra=cards_in(piles[down + 1 : len(table.piles.sizes)]),
        )
        while (seat := round_.to_act) is not None:
            view = round_.view(seat)
            street = [each.name for each in game.streets].index(round_.street)
            if street in fixed:
                action = fixed[street]
            elif game.streets[street].draw:
                gone = cards_in([played[seat].choices[street][number]])
                action = pr.Discard(*sorted(map(view.hole.index, gone)))
            else:
                action = all_choices(game, street)[played[seat].choices[street][number]]
            if number < advised:
                values = pr.advise(view)
                assert values[action] == max(values.values())
            round_.act(action)
        endings = shared.get(number) or [Ending(int(each.codes[number])) for each in played]
        assert round_.payoffs == tuple(table.settled(each).net * game.unit for each in endings)
    return len(shared)


def chance_of_straying(count, mean):
    """The chance that a count of rare events is this far from its mean, or further on that side."""
    others = range(count, count + 1000) if count > mean else range(count + 1)
    return sum(exp(n * log(mean) - mean - lgamma(n + 1)) for n in others)


def check_against_exact(result):
    """Each mean and count must be as near to its exact value as chance would leave it."""
    seats = len(result.seats)
    for seat in result.seats:
        assert seat.interval[0] <= result.report.ev + 1e-9
        assert result.report.ev - 1e-9 <= seat.interval[1]
    for name, lines in result.lines.items():
        assert sum(line.count for line in lines) <= seats * result.rounds
        for line in lines:
            # At worst, a line is met by all the seats of a round together.
            count, mean = line.count / seats, float(line.expected) / seats
            assert mean > 0, (name, line)
            if mean < 100:
                assert chance_of_straying(round(count), mean) > 1e-6, (name, line)
            else:
                assert abs(count - mean) < 5 * sqrt(mean), (name, line)
