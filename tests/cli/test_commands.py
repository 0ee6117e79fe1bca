import doctest
import json
import re
import shlex
import textwrap
from fractions import Fraction
from pathlib import Path

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, FixedLimit, Rake
from tests.games import BUILT_INS

GUIDE = Path(__file__).parents[2] / "docs/guides/command-line.rst"


def test_every_example_in_the_guide(run):
    blocks = re.findall(r"code-block:: console\n\n((?:   .*\n)+)", GUIDE.read_text())
    examples = "".join(map(textwrap.dedent, blocks)).split("$ pokerrules ")[1:]
    assert len(examples) == GUIDE.read_text().count("$ pokerrules ") > 0
    for example in examples:
        line, _, expected = example.partition("\n")
        command, _, target = line.partition(" > ")
        result = run(*shlex.split(command), typed=re.findall(r"> ?(.*)", expected))
        assert (result.status, result.err) == (0, ""), line
        if target:
            Path(target).write_text(result.out)
        else:
            shown = result.out.replace("> \n", ">\n")
            assert doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS), shown


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_every_listed_game_prints_as_a_file_that_loads_equal(run, flags):
    names = [game["name"] for game in run("games", "--json").json["games"]]
    assert len(names) == len(BUILT_INS) + 1  # Casino Hold'em has two names
    for name in names:
        Path("printed").write_text(run("games", name, *flags).out)
        assert pr.load_game("printed") == pr.load_game(name)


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


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("eval As Kd Qh Jc --board 2c7d9h", "put vs between players, or add --game omaha"),
        ("eval AsKdQhJc --board 2c7d9h", "put vs between players, or add --game omaha"),
        ("eval AsKd QhJc 2c7d9h", "may be two players; put --board"),
        ("eval AsKd AsJc --board 2c7d9h", "As appears twice"),
        ("eval Ah6d7c8s9h --deck 6789TJQKA", "add --ranking short-deck"),
        ("equity AsKs QdQh --deck 6789TJQKA", "not Short Deck"),
        ("equity AsKs QdQh --deck 52", "could be a number of cards"),
        ("analyze casino-holdem --stake 1.000", "write 1000 or 1"),
    ],
)
def test_a_line_with_two_readings_is_refused(run, line, advice):
    status, out, err = run(*line.split())
    assert (status, out) == (1, "")
    assert advice in err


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


def test_advise_matches_holdumb(run):
    result = run("advise", "ultimate-holdem", "As", "7c", "--board", "Kd 9h 5c 3s 2d", "--json")
    choices = [(each["action"], each["net"]["exact"]) for each in result.json["choices"]]
    assert choices == [("bet 1x", "-1663/990"), ("fold", "-2")]


def test_analyze_prints_the_exact_edge_of_a_file(run):
    result = run("analyze", "small.toml", "--stake", "10", "--stake", "trips=5", "--json").json
    assert Fraction(result["house_edge"]["exact"]) == Fraction(-381157363, 105814800)
    assert result["stakes"] == {"ante": "10.00", "blind": "10.00", "trips": "5.00"}


def test_simulate_gives_one_result_on_any_number_of_cores(run):
    command = "simulate", "small.toml", "--policy", "call", "--rounds", "1,200", "--seed", "5"
    alone = run(*command, "--stake", "ante=1", "--threads", "1", "--json").json
    assert run(*command, "--stake", "ante=1", "--threads", "2", "--json").json == alone
    assert alone["rounds"] == 1200
    assert alone["seats"][0]["mean"] == pytest.approx(float(alone["seats"][0]["total"]) / 1200)


def test_simulate_plays_duplicate_deals(run):
    command = "simulate", "royal-holdem", *["--policy", "call"] * 3, "--rounds", "10", "--duplicate"
    result = run(*command, "--json").json
    assert (result["rounds"], result["duplicate"]) == (12, True)
    assert [seat["interval"] for seat in result["seats"]] == [[0, 0]] * 3
    assert "12 duplicate rounds" in run(*command).out


def test_json_repeats_as_text_the_numbers_that_a_double_would_round(run):
    def simulate(number):
        flags = "--policy", "call", "--policy", "call", "--seed", number, "--stack", number
        return run("simulate", "royal-holdem", "--rounds", "2", *flags, "--json").json

    large = simulate("9007199254740993")  # 2**53 + 1
    assert large["seed"] == large["stack"] == 2**53 + 1
    assert large["seed_text"] == large["stack_text"] == "9007199254740993"
    assert large.keys() - simulate("9007199254740991").keys() == {"seed_text", "stack_text"}


def test_json_repeats_a_replays_large_stacks_as_text(run, tmp_path):
    (tmp_path / "deep.phh").write_text(
        'variant = "NT"\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n'
        "starting_stacks = [9007199254740994, 10]\n"
        'actions = ["d dh p1 AsKs", "d dh p2 QdQh", "p2 f"]\n'
    )
    result = run("replay", "deep.phh", "--json").json
    assert result["hands"][0]["stacks"] == [9007199254740995, 9]
    assert result["hands_text"][0]["stacks"] == ["9007199254740995", "9"]


def test_best_play_is_simulated_near_its_exact_value(run):
    seat = run(
        "simulate", "small.toml", "--stake", "1", "--rounds", "1000", "--seed", "1", "--json"
    )
    low, high = seat.json["seats"][0]["interval"]
    assert low < 381157363 / 105814800 < high


def test_the_simple_bot_beats_one_that_always_calls(run):
    bot, caller = run("simulate", "texas-holdem", "--rounds", "300", "--seed", "1", "--json").json[
        "seats"
    ]
    assert bot["interval"][0] > 0
    assert int(bot["total"]) == -int(caller["total"])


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


@pytest.mark.parametrize(
    ("command", "golden"),
    [
        ("games", "games"),
        ("eval As Ks Qs Js Ts", "evaluation"),
        ("equity --board 2c 7d 9h Ts 3d AsKs QQ", "equity"),
        ("advise ultimate-holdem Ah7c --board 7dKs2c", "advice"),
        ("simulate casino-holdem --policy call --stake 10 --rounds 10 --seed 1", "simulation"),
        ("replay hands.phhs --hand 1", "replay"),
    ],
)
def test_version_1_json_stays_as_it_is(run, command, golden):
    def read(text):
        return json.loads(text, parse_float=lambda number: round(float(number), 9))

    expected = read((Path(__file__).parent / f"golden/v1-{golden}.json").read_text())
    printed = read(run(*command.split(), "--json").out)
    if golden == "games":  # later releases list more of them
        printed["games"] = [game for game in printed["games"] if game in expected["games"]]
    assert printed == expected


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


def test_replay_counts_every_hand_in_the_unit_that_it_is_given(run):
    hands = run("replay", "hands.phhs", "--unit", "0.01", "--json").json["hands"]
    assert (hands[1]["unit"], hands[1]["stacks"]) == ("0.01", [3000, 4500, 3500])


def test_seen_dealers_cards_need_no_quotes(run):
    words = "advise", "ultimate-holdem", "Ah7c", "--board", "7d Ks 2c", "--json", "--dealer"
    assert run(*words, "Qh", "Kd").json == run(*words, "Qh Kd").json


def test_a_par_sheet_is_not_written_for_ties_to_the_larger_bet(run):
    result = run("analyze", "let-it-ride", "--ties", "larger", "--html", "sheet.html")
    assert (result.status, "--html takes no --ties" in result.err) == (1, True)
