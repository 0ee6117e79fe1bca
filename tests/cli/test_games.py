"""The ``games`` command."""

from pathlib import Path

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, FixedLimit, Rake
from tests.games import BUILT_INS


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_every_listed_game_prints_as_a_file_that_loads_equal(run, flags):
    names = [game["name"] for game in run("games", "--json").json["games"]]
    assert len(names) == len(BUILT_INS) + 1  # Casino Hold'em has two names
    for name in names:
        Path("printed").write_text(run("games", name, *flags).out)
        assert pr.load_game("printed") == pr.load_game(name)


def rules_of(run, game):
    pr.save_game(game, "game.toml")
    return " ".join(run("games", "game.toml", "--rules").out.split())


@pytest.mark.parametrize(
    ("game", "sentences"),
    [
        (
            variants.HEADS_UP_HOLDEM,
            [
                "ante (at most 500) and blind (equal to ante)",
                "each seat that has yet to bet must fold or bet 1x",
                "The dealer qualifies with a pair or better",
                "On the blind wager, a win or loss pays by its table, a tie pushes and a fold",
                "Paytable: blind, on a loss straight flush 500 to 1",
                "It is paid after a fold too",
                "pay at most 50,000 together",
            ],
        ),
        (
            variants.CASINO_HOLDEM,
            [
                "qualifies with a pair of fours or better",
                "the wager is paid as a win whoever is higher",
                "the seat's cards and the first 3 board cards",
                "A fold forfeits it",
            ],
        ),
        (
            variants.TEXAS_HOLDEM_BONUS.replace(max_bets=2, name="[red]x[/] :smile:"),
            [
                "[red]x[/] :smile:",
                "flop: 3 board cards are dealt; each seat still in must",
                "each seat that has made fewer than 2 bets must check or bet 1x",
                "needs no hand to qualify",
            ],
        ),
        (
            variants.ROYAL_HOLDEM.replace(
                blinds=Blinds(5, 10, ante=1, straddle=True),
                betting=FixedLimit(10, 20),
                rake=Rake(5, cap=3),
            ),
            [
                "2 to 6 players use one deck of 20 cards",
                "The blinds are 5 and 10. Everyone antes 1",
                "straddles for 20",
                "are 10, and 20 from the turn. A bet and 3 raises cap a street.",
                "takes 5% of a hand that sees a flop, up to 3",
            ],
        ),
    ],
    ids=["heads-up", "casino", "bonus", "poker"],
)
def test_the_rules_in_words_follow_the_definition(run, game, sentences):
    words = rules_of(run, game)
    assert [sentence for sentence in sentences if sentence not in words] == []
