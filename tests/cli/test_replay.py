"""The ``replay`` command."""

import re
from pathlib import Path

from pokerrules import phh, variants
from tests.poker.hands import call_to, play


def test_json_repeats_a_replays_large_stacks_as_text(run, tmp_path):
    (tmp_path / "deep.phh").write_text(
        'variant = "NT"\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n'
        "starting_stacks = [9007199254740994, 10]\n"
        'actions = ["d dh p1 AsKs", "d dh p2 QdQh", "p2 f"]\n'
    )
    result = run("replay", "deep.phh", "--json").json
    assert result["hands"][0]["stacks"] == [9007199254740995, 9]
    assert result["hands_text"][0]["stacks"] == ["9007199254740995", "9"]


def test_replay_shows_a_hand_in_its_own_money(run):
    lines = run("replay", "hands.phhs", "--hand", "1").out.splitlines()
    assert lines[-5:] == [
        "  p2 raises to 2.50",
        "  p1 folds",
        "  p2 takes back 1.50, uncalled",
        "  p2 wins 2.00",
        "Stacks: p1 99.00, p2 101.00",
    ]


def test_replay_shows_side_pots_and_keeps_names_as_text(run):
    shown = run("replay", "hands.phhs", "--hand", "2").out
    assert "  [bold]ann :smile: calls 9, all in\n" in shown
    assert "Flop  2c 3d 7h  (pot 30)\n  bo\\x1b[2J bets 5\n" in shown
    assert "  bo\\x1b[2J wins 10 from side pot 1\n" in shown
    assert "\x1b" not in shown


def test_replay_lists_each_failure_and_reads_on(run):
    text = Path("hands.phhs").read_text()
    Path("bad.phhs").write_text(text.replace("cbr 2.50", "cbr 1.50"))
    result = run("replay", "bad.phhs")
    assert result.status == 1
    assert re.fullmatch(
        r"hand 1 .* below the minimum.*\n2 hands: 1 illegal, 1 finished\n", result.out
    )
    assert result.err == "pokerrules: error: bad.phhs: 1 hand failed the check\n"


def test_replay_as_json(run):
    result = run("replay", "hands.phhs", "--json").json
    assert result["statuses"] == {"finished": 2}
    assert [(hand["unit"], hand["stacks"]) for hand in result["hands"]] == [
        ("0.01", [9900, 10100]),
        ("1", [30, 45, 35]),
    ]
    (hand,) = run("replay", "hands.phhs", "--hand", "2", "--json").json["hands"]
    assert hand["events"][-1]["payoffs"] == [20, -5, -15]


def test_replay_counts_every_hand_in_the_unit_that_it_is_given(run):
    hands = run("replay", "hands.phhs", "--unit", "0.01", "--json").json["hands"]
    assert (hands[1]["unit"], hands[1]["stacks"]) == ("0.01", [3000, 4500, 3500])


def told(run, hand):
    phh.dump(hand, "hand.phh")
    return run("replay", "hand.phh").out


def test_stud_and_its_split_pot_are_told_in_plain_words(run):
    holes = ["Ac 2d 3h 4s 7c Jd Qh", "Kc Kd Kh 9s 9c 5d 6h"]
    hand = variants.STUD_HI_LO.deal([50, 50], button=1, hole=holes)
    out = told(run, call_to(play(hand, "call", 2, "call", 2)))
    for line in (
        "p1 gets 3h face up\n",
        "p1 brings it in for 1\n  p2 completes to 2\n  p1 calls 1\nFourth street  (pot 6)",
        "p2 gets 9s face up, showing Kh 9s\n  p2 bets 2",
        "p1 gets Qh face down",
        "full house, kings full of nines\n    no low",
        "p2 wins 5 with the best high\n  p1 wins 5 with the best low",
    ):
        assert line in out


def test_each_run_is_told_with_its_whole_board(run):
    hand = variants.TEXAS_HOLDEM.deal(
        [9, 9], button=1, hole=["As Ad", "Ks Kd"], board="2c 3d 8h 9s Jc Kh 4c", runs=2
    )
    out = told(run, play(hand, "call", "check", "all in", "call"))
    assert "River, run 2  2c 3d 8h Kh 4c" in out
    assert "p1 wins 9 on run 1\n  p2 wins 9 on run 2" in out
