"""How exact equity is cut into slices, which decides how soon Ctrl-C is heard."""

import pytest

import pokerrules as pr
from pokerrules._native.equity import Scenario
from pokerrules._native.library import ffi, lib


@pytest.mark.parametrize(
    "players",
    [
        ["QQ+", "QQ+,AK", "77", "TT", "AK", "JTs"],
        ["76s", "QQ+", "TT+", "77", "AJs+", "KK", "AK", "AQs"],
    ],
)
def test_no_slice_gets_much_more_than_its_share_of_the_deals(players):
    """This board leaves all suits alike, so the deals that are played lie close together."""
    board = pr.parse_cards("2c 2d 2h 2s")
    live = [card for card in pr.STANDARD_DECK if card not in board]
    scenario = Scenario([pr.Range(text)._packed for text in players], board, live, False)

    def deals(number, slices):
        tally = ffi.new("pr_tally *")
        lib.pr_deals_run(scenario.pointer, number, slices, tally)
        return tally.deals

    shares = [deals(number, 300) for number in range(300)]
    assert sum(shares) == deals(0, 1)
    assert max(shares) < 8 * sum(shares) / 300
