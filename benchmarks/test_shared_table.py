"""Scale: a crowd shares one round far more cheaply than it could play rounds of its own."""

import pytest

from benchmarks.memory import run_alone
from pokerrules import variants
from pokerrules.tables import SharedTable

GAME = variants.ULTIMATE_HOLDEM
LARGE, SMALL, SEPARATE = 100_000, 10_000, 20_000
PLAYS = (["bet 4x"], ["check", "bet 2x"], ["check", "check", "bet 1x"], ["check", "check", "fold"])
# Players who stake alike are settled once, so a crowd that hardly ever does is the slow case.
CROWDS = {
    "200 kinds of stake": lambda number: {"ante": 1 + number % 50, "trips": number // 50 % 4},
    "48,500 kinds of stake": lambda number: {"ante": 1 + number % 500, "trips": 1 + number % 97},
}


def play_shared(size, crowd="200 kinds of stake"):
    """From the stakes to every player's settlement."""
    table, stakes_of = SharedTable(GAME), CROWDS[crowd]
    players = [f"player {number}" for number in range(size)]
    for number, player in enumerate(players):
        table.stake(player, stakes_of(number))
    table.deal()
    for street in range(len(GAME.streets)):
        turn = table.turn
        for first, play in enumerate(PLAYS):
            for player in players[first :: len(PLAYS)] if street < len(play) else ():
                table.act(player, play[street], turn=turn)
        table.time_out(turn=turn)
    for player in players:
        table.settlement(player)


def play_separately(size, crowd):
    for number in range(size):
        round_ = GAME.deal(CROWDS[crowd](number))
        for action in PLAYS[number % len(PLAYS)]:
            round_.act(action)
        round_.settlement(0)


@pytest.mark.parametrize("crowd", CROWDS)
def test_a_crowd_takes_no_longer_than_a_fifth_as_many_rounds(compare, crowd):
    compare(
        f"shared round of 100,000, {crowd}",
        lambda: play_shared(LARGE, crowd),
        lambda: play_separately(SEPARATE, crowd),
        peer_name="20,000 of our own rounds",
        goal=1,
        unit="rounds",
        rounds=2,
    )


def test_the_cost_of_a_player_does_not_grow_with_the_crowd(compare):
    compare(
        "shared round of 100,000",
        lambda: play_shared(LARGE),
        lambda: [play_shared(SMALL) for _ in range(LARGE // SMALL)],
        peer_name="our own of 10,000",
        goal=1 / 1.5,
        count=LARGE,
        unit="players",
        rounds=2,
    )


def test_a_crowd_fits_in_200_megabytes(capsys):
    call = f"t.play_shared({LARGE}, '48,500 kinds of stake')"
    _, peak = run_alone(f"import benchmarks.test_shared_table as t; {call}")
    with capsys.disabled():
        print(f"\nshared round of 100,000: {peak / 1e6:.0f} MB at its peak (goal: under 200)")
    assert peak < 200e6
