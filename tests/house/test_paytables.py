"""A paytable pays what its author meant, whether it is typed, changed, saved or printed."""

import json
import pickle
from fractions import Fraction

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HoleTable, Paytable, Qualifier, Wager
from pokerrules.reports.house_rules import paytables

JACKS = variants.JACKS_OR_BETTER
CASINO = variants.CASINO_HOLDEM
MISSISSIPPI = variants.MISSISSIPPI_STUD
CRAZY = variants.CRAZY_4_POKER
NINE_SIX = JACKS.wagers[0].on_win
EIGHT_FIVE = JACKS.with_paytable("ante", {"full house": "8 for 1", "flush": "5 for 1"})


@pytest.fixture
def load(tmp_path):
    def load(base, text):
        (tmp_path / "game.toml").write_text(f'base = "{base}"\n{text}')
        return pr.load_game(tmp_path / "game.toml")

    return load


def pays(table, hand):
    return dict(table.lines)[hand]


@pytest.mark.parametrize(
    ("phrase", "weakest", "best_below"),
    [
        ("pair", "2c 2d 3h 4s 5c", "Ac Kd Qh Js 9c"),
        ("Pair of 4s", "4c 4d 2h 3s 5c", "3c 3d Ah Ks Qc"),
        ("jacks or better", "Jc Jd 2h 3s 4c", "Tc Td Ah Ks Qc"),
        ("a pair of 10's", "Tc Td 2h 3s 4c", "9c 9d Ah Ks Qc"),
        ("ace high", "Ac 6d 4h 3s 2c", "Kc Qd Jh Ts 8c"),
        ("ace-king", "Ac Kd 4h 3s 2c", "Ac Qd Jh Ts 9c"),
        ("A-high", "Ac 6d 4h 3s 2c", "Kc Qd Jh Ts 8c"),
        ("A-K or better", "Ac Kd 4h 3s 2c", "Ac Qd Jh Ts 9c"),
        ("a pair of 4\N{RIGHT SINGLE QUOTATION MARK}s", "4c 4d 2h 3s 5c", "3c 3d Ah Ks Qc"),
        ("queen-high", "Qc 5d 4h 3s 2c", "Jc Td 9h 8s 6c"),
        ("two pair", "3c 3d 2h 2s 4c", "Ac Ad Kh Qs Jc"),
        ("aces up", "Ac Ad 2h 2s 3c", "Kc Kd Qh Qs Ac"),
        ("trips", "2c 2d 2h 3s 4c", "Ac Ad Kh Ks Qc"),
        ("three kings", "Kc Kd Kh 2s 3c", "Qc Qd Qh As Kc"),
        ("straight", "Ac 2d 3h 4s 5c", "Ac Ad Ah Ks Qc"),
        ("flush", "7c 5c 4c 3c 2c", "Ac Kd Qh Js Tc"),
        ("ace high flush", "Ac 6c 4c 3c 2c", "Kc Qc Jc Tc 8c"),
        ("full_house", "2c 2d 2h 3s 3c", "Ac Kc Qc Jc 9c"),
        ("aces full", "Ac Ad Ah 2s 2c", "Kc Kd Kh As Ac"),
        ("Four of a Kind", "2c 2d 2h 2s 3c", "Ac Ad Ah Ks Kc"),
        ("quads", "2c 2d 2h 2s 3c", "Ac Ad Ah Ks Kc"),
        ("straight flush", "Ac 2c 3c 4c 5c", "Ac Ad Ah As Kc"),
        ("royal", "Ac Kc Qc Jc Tc", "Kc Qc Jc Tc 9c"),
    ],
)
def test_a_phrase_means_this_hand_or_better(phrase, weakest, best_below):
    qualifier = Qualifier(phrase)
    assert pr.evaluate(weakest) == pr.evaluate(best_below) + 1
    assert qualifier.is_met(pr.evaluate(weakest))
    assert not qualifier.is_met(pr.evaluate(best_below))
    assert Qualifier(qualifier.hand) == qualifier


def test_the_highest_line_met_pays_in_whatever_order_it_was_written():
    table = Paytable({"pair": 9, "straight flush": 2})
    hands = "As Ks Qs Js Ts", "As Ad Ah Ac 2c", "As Kd 9h 5c 2c"
    assert [table.odds(pr.evaluate(hand)) for hand in hands] == [2, 9, "lose"]
    assert table == Paytable({"Straight_Flush": "2:1", "one pair": "10 for 1"})


def test_a_table_for_one_counts_the_stake():
    table = Paytable({"flush": 6, "straight": "3:1", "trips": "2.5"}, otherwise=1, pays="for")
    assert table == Paytable({"trips": "3:2", "straight": 3, "flush": 5}, otherwise="push")
    assert hash(table) == hash(table.replace(pays="to"))
    assert Paytable({"flush": "6 for 1", "pair": "push"}).pays == "for"
    assert Paytable({"flush": "6 for 1", "pair": "1:1"}).pays == "to"


def test_copies_of_a_table_for_one_pay_the_same():
    assert NINE_SIX.replace(otherwise="lose") == NINE_SIX.replace() == NINE_SIX
    assert eval(repr(NINE_SIX)) == NINE_SIX


def test_every_format_remembers_the_terms(tmp_path):
    games = [pr.from_json(JACKS.to_json()), pickle.loads(pickle.dumps(JACKS))]
    for name in ("game.toml", "game.json"):
        pr.save_game(JACKS, tmp_path / name)
        assert '"800 for 1"' in (tmp_path / name).read_text()
        games.append(pr.load_game(tmp_path / name))
    assert [(game, game.wagers[0].on_win.pays) for game in games] == [(JACKS, "for")] * 4


@pytest.mark.parametrize(
    ("hole", "reason"),
    [
        ("As Ks Qs Js Ts", "royal flush pays 800 for 1"),
        ("Js Jd 2c 5h 9s", "jacks or better pays 1 for 1"),
    ],
)
def test_a_table_for_one_is_worded_so(hole, reason):
    round_ = JACKS.deal({"ante": 1}, hole=[hole])
    round_.act("stand pat")
    assert round_.settlement(0)["ante"].reason == reason
    assert tuple(reason.split(" pays ")) in next(paytables(JACKS)).rows


@pytest.mark.parametrize(
    "change",
    [
        lambda: JACKS.with_paytable("ante", {"flush": 5}),
        lambda: JACKS.with_paytable("ante", {"otherwise": "1"}),
        lambda: JACKS.with_paytable("ante", Paytable({**dict(NINE_SIX.lines), "flush": 5})),
        lambda: JACKS.with_paytable("ante", Paytable({"flush": 5}).replace(otherwise="lose")),
        lambda: NINE_SIX.replace(lines={"flush": 5}),
        lambda: Paytable({"royal flush": "800 for 1", "flush": 5}),
    ],
)
def test_a_bare_number_beside_odds_for_one_is_refused(change):
    with pytest.raises(pr.RulesError, match="for 1"):
        change()


def test_a_table_for_one_takes_numbers_whose_terms_are_stated(load):
    lines = {**dict(NINE_SIX.lines), "full house": 7, "flush": 4}
    assert JACKS.with_paytable("ante", Paytable(lines, pays="to")) == EIGHT_FIVE
    for text in (
        '"full house" = "8 for 1"\nflush = "4 to 1"',
        'pays = "for"\n"full house" = 8\nflush = 5',
    ):
        game = load("jacks-or-better", f"[paytables.ante]\n{text}")
        assert (game, game.wagers[0].on_win.pays) == (EIGHT_FIVE, "for")
    for text in ("flush = 5", "lines.flush = 5", '"four aces" = "80"'):
        with pytest.raises(pr.FormatError, match=r"paytables\.ante.*for 1"):
            load("jacks-or-better", f"[paytables.ante]\n{text}")


def test_the_eight_five_machine_has_its_published_return():
    # Wizard of Odds gives 97.2984% for 8/5 Jacks or Better.
    report = pr.analyze(EIGHT_FIVE)
    assert f"{float(1 - report.house_edge):.4%}" == "97.2984%"
    assert {line.pays for line in report.wagers["ante"].lines} == {"for"}


def test_a_new_table_keeps_the_old_otherwise_unless_it_states_one():
    lines = CASINO.wagers[0].on_win.lines
    assert CASINO.with_paytable("ante", Paytable(lines)) == CASINO
    stated = CASINO.with_paytable("ante", Paytable(lines, otherwise="lose"))
    assert stated.wagers[0].on_win.otherwise == "lose"
    assert CASINO.with_paytable("call", Paytable(lines)).play.on_win.otherwise == 1


def test_a_table_without_a_dealer_does_not_inherit_plain_odds():
    blank = JACKS.replace(wagers=[Wager("ante")])
    assert blank.with_paytable("ante", NINE_SIX) == JACKS


@pytest.mark.parametrize("result", ["on_win", "on_tie"])
def test_a_table_for_beating_a_dealer_must_state_otherwise(result):
    with pytest.raises(pr.RulesError, match=f"ante's {result} table must say.*otherwise="):
        CASINO.replace(wagers=[Wager("ante", **{result: Paytable({"flush": 2})})])


def test_a_mapping_changes_only_its_lines():
    game = CASINO.with_paytable("ante", {"Flush": 3, "quads": None, "straight": 2})
    lines = {"royal": 100, "straight flush": 20, "full house": 3, "flush": 3, "straight": 2}
    assert game.wagers[0].on_win == Paytable(lines, otherwise=1)
    game = CASINO.replace(side_bets=[variants.HOLE_CARD_BONUS])
    table = game.with_paytable("hole card bonus", {"AA": 35}).side_bets[0].paytable
    assert table.lines[:3] == (("AA v AA", 1000), ("AA", 35), ("AKs", 25))
    with pytest.raises(pr.RulesError, match="has no line '72o'"):
        game.with_paytable("hole card bonus", {"72o": 1})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"quads": 9, "four of a kind": 8}, "given twice"),
        ({"pair": None}, "no pair line"),
        ({"twos full": 9}, "write 'full house'"),
        ({}, "at least one line"),
    ],
)
def test_a_mapping_that_cannot_be_meant_is_refused(change, cause):
    with pytest.raises(pr.RulesError, match=cause):
        CASINO.with_paytable("ante", change)


def test_the_first_wager_moves_every_copy_and_another_only_its_own(load):
    def straights(game):
        return [pays(wager.on_win, "straight") for wager in (game.wagers[0], game.play)]

    for name, expected in (("ante", [5, 5]), ("play", [4, 5])):
        game = MISSISSIPPI.with_paytable(name, {"straight": 5})
        assert straights(game) == expected
        assert load("mississippi-stud", f"paytables.{name}.straight = 5") == game
    both = load("mississippi-stud", "paytables.ante.straight = 5\npaytables.play.flush = 7")
    assert straights(both) == [5, 4]


def test_copies_within_a_wager_move_and_keep_their_own_otherwise(load):
    def flushes(game):
        tables = (getattr(game.wagers[1], f"on_{on}") for on in ("win", "tie", "loss"))
        return [(pays(table, "flush"), table.otherwise) for table in tables]

    game = CRAZY.with_paytable("super bonus", {"flush": 2})
    assert flushes(game) == [(2, "push"), (2, "push"), (2, "lose")]
    assert load("crazy-4-poker", 'paytables."super bonus".flush = 2') == game
    game = CRAZY.with_paytable("super bonus", {"flush": 2}, on="loss")
    assert flushes(game) == [(Fraction(3, 2), "push"), (Fraction(3, 2), "push"), (2, "lose")]
    assert load("crazy-4-poker", 'paytables."super bonus".on_loss.flush = 2') == game


def test_a_bonus_goes_by_the_name_of_its_settlement_line(load):
    game = variants.THREE_CARD_POKER.with_paytable("ante bonus", {"trips": 3})
    assert (game.wagers[0].on_win, pays(game.wagers[0].bonus, "three of a kind")) == (1, 3)
    assert load("three-card-poker", 'paytables."ante bonus".trips = 3') == game


@pytest.mark.parametrize("hand", ["four 2s", "four 7s", "Three 7's", "4 Kings", "trip_tens"])
def test_a_line_that_is_read_both_ways_is_refused(load, hand):
    with pytest.raises(pr.RulesError, match=r"only' or '.* or better'"):
        Paytable({hand: 100})
    with pytest.raises(pr.RulesError, match="or better"):
        CASINO.with_paytable("aa", {hand: 100})
    with pytest.raises(pr.FormatError, match="or better"):
        load("casino-holdem", f'paytables.aa."{hand}" = 100')


def test_a_line_that_says_or_better_keeps_saying_so():
    table = Paytable({"four aces": 200, "four 7s or better": 100, "quads": 25})
    assert [table.odds(pr.evaluate(f"{r}c {r}d {r}h {r}s 2c")) for r in "678A"] == [
        25,
        100,
        100,
        200,
    ]
    assert Paytable(table.lines) == table


def test_a_stored_line_keeps_its_meaning_and_a_stored_name_stays(tmp_path):
    bet = variants.SIX_CARD_BONUS.replace(
        name="four queens", paytable=Paytable({"four queens or better": 50})
    )
    game, path = CASINO.replace(side_bets=[bet]), tmp_path / "game.toml"
    stored = json.loads(game.to_json().replace(" or better", "")) | {"version": 2}
    assert pr.from_json(json.dumps(stored)) == game
    pr.save_game(game, path)
    path.write_text(
        path.read_text().replace(" or better", "").replace("version = 3", "version = 2")
    )
    assert pr.load_game(path) == game


@pytest.mark.parametrize(
    "lines",
    [
        {"22+": 5, "AA": 30},
        {"AKs": 5, "AKo": 4, "AK": 3},
        {"AA": 30, "AA v AA": 1000},
        {"AA v KK": 5, "AA v QQ": 4, "AA v QQ-KK": 3},
        {"AsAh v AsKs": 5},
    ],
)
def test_a_hole_line_that_could_never_pay_is_refused(lines):
    with pytest.raises(pr.RulesError, match=f"'{list(lines)[-1]}' could never be paid"):
        HoleTable(lines)


def test_hole_lines_may_overlap():
    assert len(HoleTable({"AA v KK": 50, "AA v KK+": 40, "AA": 30, "22+": 5}).lines) == 4


@pytest.mark.parametrize(
    ("typed", "hand"),
    [
        ("4 Aces", "four aces"),
        ("3 kings", "three kings"),
        ("2 Jacks", "pair of jacks"),
        ("1 pair", "pair"),
        ("Jacks+", "pair of jacks"),
        ("royal straight flush", "royal flush"),
        ("\ufefface\N{EN DASH}high", "ace high"),
    ],
)
def test_a_phrase_with_one_meaning_is_read(typed, hand):
    assert Qualifier(typed).hand == hand


@pytest.mark.parametrize(
    "typed",
    [
        *("four 5-X", "six of a kind", "6 of a kind", "7 card straight flush", "three pair"),
        *("6 aces", "eleven high", "pair of 11s", "four card flush", "three high", "four 1s"),
    ],
)
def test_no_hint_names_other_numbers_or_ranks(typed):
    with pytest.raises(pr.RulesError, match="is not a hand; write one such as"):
        Qualifier(typed)


@pytest.mark.parametrize(
    ("typed", "hand"),
    [("fullhouse", "full house"), ("pair of king", "pair of kings"), ("4 acess", "four aces")],
)
def test_a_slip_of_the_keyboard_gets_a_hint(typed, hand):
    with pytest.raises(pr.RulesError, match=f"did you mean '{hand}'"):
        Qualifier(typed)


def test_a_table_taken_from_a_game_acts_alike_before_and_after_saving():
    game = CASINO.replace(side_bets=[pr.house.SideBet("aa", Paytable({"quads": 10}))])
    for each in game, pr.from_json(game.to_json()):
        table = each.side_bets[0].paytable
        assert each.with_paytable("ante", table).wagers[0].on_win.otherwise == "lose"
        assert JACKS.with_paytable("ante", table).wagers[0].on_win.lines == table.lines
