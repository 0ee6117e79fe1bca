"""The ``eval`` and ``equity`` commands."""

import pytest

import pokerrules as pr
from pokerrules import variants


def test_eval_gives_the_five_cards_that_play(run):
    result = run("eval", "Ah 8h", "Jd,7h,Jc", "KhKs", "--json").json
    assert result["description"] == "two pair, kings and jacks, ace kicker"
    assert result["best_five"] == ["Kh", "Ks", "Jd", "Jc", "Ah"]


@pytest.mark.parametrize(
    "line",
    [
        "AsKd QhJc --board 2c 7d Jh",
        "As Kd vs Qh Jc --board [2c 7d Jh]",
        "AsKd QhJc --board 2c7dJh --game texas-holdem",
        "AsKd QhJc --board 2c7dJh --ranking high",
    ],
)
def test_eval_ranks_two_holes_as_two_players(run, line):
    result = run("eval", *line.split(), "--json").json
    assert [player["category"] for player in result["players"]] == ["high card", "pair"]
    assert result["winners"] == [[1]]
    assert run("eval", *line.split()).out.endswith("Winner: Qh Jc\n")


def test_eval_names_a_tie_and_a_low_that_nobody_has(run):
    line = "AsKd9c9d AhKc9h9s --board QsJdTh --game omaha-8"
    assert run("eval", *line.split()).out.splitlines()[-2:] == [
        "Tie (high): As Kd 9c 9d and Ah Kc 9h 9s",
        "Winner (ace to five): nobody",
    ]


def test_equity_matches_ompeval(run):
    result = run("equity", "AsKs", "QdQh", "7c6c", "--json").json
    shares = [player["equity"] for player in result["players"]]
    assert shares == pytest.approx([0.377943088257, 0.395720895215, 0.226336016528], abs=1e-9)
    assert result["trials"] is None


@pytest.mark.parametrize(
    "command",
    [
        "equity As Ks Qd Qh --board 2c 7d 10h --dead 3c 4c --json",
        "equity As Ks vs QdQh --board 2c7d --board Th --dead 3c --dead 4c --json",
        "--json --board 2c 7d 10h equity AsKs, QdQh --dead 3c4c",
    ],
)
def test_every_way_to_type_a_match_up_gives_the_same_equity(run, command):
    expected = pr.equity(["AsKs", "QdQh"], board="2c7dTh", dead="3c4c").equities
    assert tuple(player["equity"] for player in run(*command.split()).json["players"]) == expected


def test_equity_heeds_the_deck_board_and_dead_cards(run):
    # Only the last ace beats four queens, and twelve cards of the Royal deck are left.
    flags = "--deck", "royal", "--board", "AdQcQdJc", "--dead", "Ac", "--json"
    result = run("equity", "AsAh", "QsQh", *flags).json
    assert [player["win"] for player in result["players"]] == [0, 1]
    result = run("equity", "AsAh", "QsQh", *flags[:4], "--json").json
    assert result["players"][0]["win"] == pytest.approx(1 / 12)


@pytest.mark.parametrize(
    ("command", "share"),
    [
        ("AsAhKsKh JdTd9c8c --game omaha", 166923 / 271502),
        ("As Kh Qs Jh 8h 8d 7h 6d --board 8s Ts Jc --game omaha", 118 / 205),
        ("As Ah 7d 4c 2s vs Kh Qh 9h 5h 3c --game seven-card-stud", 26707 / 44772),
        ("AsAh KdKc --game short-deck-holdem", 149537 / 201376),
    ],
)
def test_equity_in_a_game(run, command, share):
    players = run("equity", *command.split(), "--json").json["players"]
    assert [player["equity"] for player in players] == pytest.approx([share, 1 - share])
    assert "low" not in players[0]


def test_equity_of_a_split_game_has_scoops_highs_and_lows(run):
    command = "equity", "AsAh2s3h", "KdKcQdJc", "--game", "omaha-hi-lo"
    second = run(*command, "--json").json["players"][1]
    # poker-equity counts these among the 1,086,008 boards.
    assert [round(second[key] * 1086008) for key in ("scoop", "high", "low")] == [240230, 424940, 0]
    assert second["by_rule"] == [second["high"], 0]
    assert run(*command).out.split()[:5] == ["Player", "Equity", "Scoops", "Highs", "Lows"]


def test_equity_of_a_game_file_with_two_boards_and_two_lows(run, tmp_path):
    lows = pr.HandRule(pr.Ranking.ACE_TO_FIVE), pr.HandRule(pr.Ranking.BADUGI)
    game = variants.TEXAS_HOLDEM.replace(boards=2, hands=lows)
    (tmp_path / "lows.json").write_text(game.to_json())
    command = [
        "equity",
        "As2d",
        "3c4h",
        "--game",
        "lows.json",
        "--board",
        "5c",
        "6d",
        "7h",
        "8s",
        "/",
        "Kc",
        "Kd",
        "Qh",
        "Js",
    ]
    expected = pr.equity(["As2d", "3c4h"], game=game, boards=["5c6d7h8s", "KcKdQhJs"])
    assert run(*command, "--json").json["players"][0]["equity"] == expected.equities[0]
    lines = run(*command).out.splitlines()
    assert lines[0].split() == ["Player", "Equity", "Scoops", "Ace", "to", "five", "Badugi"]
    assert lines[-1] == "Exact, on 5c 6d 7h 8s / Kc Kd Qh Js."


@pytest.mark.parametrize(
    ("command", "hands"),
    [
        ("As 2h 3d 3c --ranking badugi", ["3d 2h As"]),
        ("7s 5h 4d 3c 2c 2d --ranking deuce-to-seven", ["7s 5h 4d 3c 2c"]),
        ("As 6h 7d 8c 9c Kd Kh --game short-deck-holdem", ["9c 8c 7d 6h As"]),
        ("As 2h 3d 4c Ks Qs Js Ts 9d --game omaha", ["As Ks Qs Js 4c"]),
        ("As 2h 3d 4c --board Ks Qs Js Ts 9d --game omaha-hi-lo", ["As Ks Qs Js 4c", ""]),
        ("As 2h 3d 4c 6s Ks Kd --game stud-hi-lo", ["Ks Kd As 6s 4c", "6s 4c 3d 2h As"]),
        ("As Ks --board Qs Js Ts 2d 2c --game ultimate-holdem", ["As Ks Qs Js Ts"]),
    ],
)
def test_eval_in_a_game_or_ranking(run, command, hands):
    result = run("eval", *command.split(), "--json").json
    assert [" ".join(hand["cards"]) for hand in result["hands"]] == hands
    assert [hand["rank"] is None for hand in result["hands"]] == [not cards for cards in hands]
    assert result["rank"] == result["hands"][0]["rank"]
    text = run("eval", *command.split()).out
    assert all(f"{cards}: rank" in text if cards else "not qualify" in text for cards in hands)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("equity AsAhKsKh JdTd9c8c", "pass --game"),
        ("equity AsAhKsKh random --game omaha", "pass --trials"),
        ("equity AsAh KsKh --game pineapple", "without a draw or a discard"),
        ("equity AsAh KsKh --game ultimate-holdem", "not a poker game"),
        ("equity AsAh KsKh --board 2c / 3c", "1 board, not 2"),
        ("eval As Ks Qs Js Ts --ranking best", "not one of the rankings: high, short-deck"),
        ("eval As Ks Qs Js 2s --game short-deck-holdem", "2s"),
        ("eval As Ks Qs Js Ts --game omaha", "3 to 5 board cards"),
        ("eval As Ks Qs Js Ts --board 2c 3c 4c --game omaha", "has 4 cards, not 5"),
        ("eval As Ks Qs Js Ts --game razz --deck royal", "takes no --deck"),
        ("eval As Ks Qs Js Ts --game razz --ranking high", "not allowed with"),
    ],
)
def test_mistakes_are_named(run, command, message):
    result = run(*command.split())
    assert result.status != 0
    assert message in result.err
