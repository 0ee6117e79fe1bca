import random

import pytest

import pokerrules as pr
from pokerrules import phh
from pokerrules.poker import PokerGame
from tests.games import BUILT_INS, deal_at_random

RECORD = """
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [50, 50, 50]
actions = ['d dh p1 ????', 'd dh p2 AsKs', 'd dh p3 ????', 'p3 cbr 6', 'p1 f', 'p2 cc',
           'd db 2c7d9h', 'p2 cc', 'p3 cbr 44', 'p2 cc', 'd db 3c', 'd db 4d', 'p3 sm QcQd']
"""


def steps(text):
    def words(cards):
        return "".join(map(str, cards))

    return [
        (view.seat, words(view.hole), words(view.board), view.pot, str(action))
        for view, action in phh.loads(text)[0].steps()
    ]


def test_each_decision_comes_with_what_its_player_knew():
    assert steps(RECORD) == [
        (2, "QcQd", "", 3, "raise to 6"),
        (0, "", "", 9, "fold"),
        (1, "AsKs", "", 9, "call"),
        (1, "AsKs", "2c7d9h", 13, "check"),
        (2, "QcQd", "2c7d9h", 13, "raise to 44"),
        (1, "AsKs", "2c7d9h", 57, "call"),
    ]


def test_an_unfinished_record_gives_the_decisions_that_it_has():
    assert len(steps(RECORD[: RECORD.index("'d db 2c")] + "]")) == 3


def test_a_faulty_record_raises_before_any_step():
    with pytest.raises(pr.IllegalAction, match=r"hand 1 .* below the minimum"):
        phh.loads(RECORD.replace("cbr 44", "cbr 1"))[0].steps()


@pytest.mark.parametrize(
    "game", [game for game in BUILT_INS if isinstance(game, PokerGame)], ids=lambda game: game.name
)
def test_the_steps_of_a_written_hand_are_the_views_of_its_play(game):
    rng = random.Random(1)
    for _ in range(5):
        hand, played = deal_at_random(game, rng, runs=1), []
        while not hand.is_over:
            played.append((hand.view(hand.to_act), rng.choice(hand.legal_actions())))
            hand.act(played[-1][1])
        assert list(phh.loads(phh.dumps(hand))[0].steps(original_seats=True)) == played
