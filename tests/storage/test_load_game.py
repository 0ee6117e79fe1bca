import json
import re
from decimal import ROUND_UP, Decimal, localcontext
from fractions import Fraction
from pathlib import Path

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Paytable, Qualifier, SideBet, Street
from pokerrules.poker import Blinds, FixedLimit, PokerGame, PotLimit, Rake

ULTIMATE = variants.ULTIMATE_HOLDEM
ANTE, BLIND = ULTIMATE.wagers
TRIPS = ULTIMATE.side_bets[0]
HOUSE = 'base = "ultimate-holdem"\n'
POKER = 'base = "royal-holdem"\n'
EXAMPLE = HOUSE + '[paytables.blind]\n"royal flush" = 200\n'


def with_blind(**changes):
    lines = dict(BLIND.on_win.lines) | {k.replace("_", " "): v for k, v in changes.items()}
    lines = {hand: odds for hand, odds in lines.items() if odds is not None}
    return ULTIMATE.with_paytable("blind", Paytable(lines, otherwise="push"))


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("ultimate-holdem", ULTIMATE),
        ("casino-holdem", variants.CASINO_HOLDEM),
        ("pay-by-hand", variants.CASINO_HOLDEM),
        ("heads-up-holdem", variants.HEADS_UP_HOLDEM),
        ("texas-holdem-bonus", variants.TEXAS_HOLDEM_BONUS),
        ("royal-holdem", variants.ROYAL_HOLDEM),
        ("texas-holdem", variants.TEXAS_HOLDEM),
    ],
)
def test_a_built_in_loads_by_name_as_a_base_and_from_its_json(load, name, game):
    assert pr.load_game(name, kind=type(game)) == game
    assert load(f'base = "{name}"') == game
    assert load(game.to_json(), "game.json") == game


def test_a_file_changes_one_line_of_a_base(load):
    assert load(EXAMPLE) == with_blind(royal_flush=200)
    as_json = '{"base": "ultimate-holdem", "paytables": {"blind": {"royal flush": 200}}}'
    assert load(as_json, "game.json") == load(as_json, "game.txt") == load(EXAMPLE)
    assert load(EXAMPLE.replace(" ", "\N{NO-BREAK SPACE}")) == load(EXAMPLE)


@pytest.mark.parametrize(
    "odds", ['"5:2"', '"5 to 2"', '"5/2"', "2.5", '"2.5"', "25e-1", '"7 for 2"', '" 5 TO 2 "']
)
def test_every_spelling_of_odds_reads_the_same(load, odds):
    assert load(f"{HOUSE}paytables.blind.flush = {odds}") == with_blind(flush=Fraction(5, 2))


@pytest.mark.parametrize("hand", ['"Four of a Kind"', "quads", "four_of_a_kind", "QUADS"])
def test_every_spelling_of_a_hand_changes_the_same_line(load, hand):
    assert load(f"{HOUSE}paytables.blind.{hand} = 9") == with_blind(four_of_a_kind=9)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "é", "€5", "ÉÉÉ", "£5 ¥", "Åsa\u2019s"])
def test_a_short_file_keeps_its_accents_in_any_encoding(load, encoding, name):
    text = f'# coding: cp1252\nbase = "razz"\nname = "{name}"'
    assert load(text.encode(encoding)).name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_byte_order_marks_and_line_ends_change_nothing(load, encoding, newline):
    as_json = json.dumps(json.loads(ULTIMATE.to_json()), indent=1)
    assert load(EXAMPLE.replace("\n", newline).encode(encoding)) == with_blind(royal_flush=200)
    assert load(as_json.replace("\n", newline).encode(encoding), "game.json") == ULTIMATE


@pytest.mark.parametrize(
    "text",
    [
        HOUSE + "max_payout = 9007199254740993.01\npaytables.blind.flush = 1.1",
        '{"base": "ultimate-holdem", "max_payout": 9007199254740993.01,'
        ' "paytables": {"blind": {"flush": 1.1}}}',
    ],
)
def test_decimals_are_exact_in_any_decimal_context(load, text):
    with localcontext(prec=2, rounding=ROUND_UP):
        game = load(text)
    cap = Decimal("9007199254740993.01")
    assert game == with_blind(flush=Fraction(11, 10)).replace(max_payout=cap)


HOUSE_CHANGES = {
    'max_payout = "none"': ULTIMATE.replace(max_payout=None),
    'qualifier = "None"': ULTIMATE.replace(qualifier=None),
    'qualifier = "pair of 4s"': ULTIMATE.replace(qualifier=Qualifier("pair of fours")),
    'deck = "royal"': ULTIMATE.replace(deck=pr.ROYAL_DECK),
    'paytables.blind.straight = "none"': with_blind(straight=None),
    'paytables.blind."four aces" = 25': with_blind(four_aces=25),
    "paytables.blind.on_win.flush = 2": with_blind(flush=2),
    "wagers.blind.on_win.flush = 2": with_blind(flush=2),
    'paytables.blind.otherwise = "1:2"': ULTIMATE.with_paytable(
        "blind", BLIND.on_win.replace(otherwise="1:2")
    ),
    "paytables.blind.lines.flush = 2": ULTIMATE.with_paytable(
        "blind", Paytable({"flush": 2}, otherwise="push")
    ),
    "paytables.blind.on_loss.quads = 25": ULTIMATE.with_paytable(
        "blind", Paytable({"quads": 25}), on="loss"
    ),
    "paytables.ante.on_tie.flush = 1": ULTIMATE.with_paytable(
        "ante", Paytable({"flush": 1}, otherwise="push"), on="tie"
    ),
    'paytables.ante.on_fold.pair = "push"': ULTIMATE.with_paytable(
        "ante", Paytable({"pair": "push"}), on="fold"
    ),
    "paytables.play.royal = 2": ULTIMATE.with_paytable("play", Paytable({"royal": 2}, otherwise=1)),
    "paytables.trips.full_house = 9": ULTIMATE.with_paytable(
        "trips", Paytable(dict(TRIPS.paytable.lines) | {"full house": 9})
    ),
    'max_payout = "none"\nwagers.ante.limit = "none"': ULTIMATE.replace(
        max_payout=None, wagers=[ANTE.replace(limit=None), BLIND]
    ),
    "wagers.blind.on_win = 2": ULTIMATE.replace(wagers=[ANTE, BLIND.replace(on_win=2)]),
    'wagers.blind = "none"': ULTIMATE.replace(wagers=[ANTE]),
    'play.unqualified = "push"': ULTIMATE.replace(play=ULTIMATE.play.replace(unqualified="push")),
    'streets.preflop.choices = ["check", "bet 3x"]': ULTIMATE.replace(
        streets=[Street("preflop", choices=["check", "bet 3x"]), *ULTIMATE.streets[1:]]
    ),
    "side_bets.trips.survives_fold = false": ULTIMATE.replace(
        side_bets=[TRIPS.replace(survives_fold=False)]
    ),
    'side_bets = "none"': ULTIMATE.replace(side_bets=[]),
    'side_bets = [{name = "trips"}, {name = "big", paytable.quads = 99}]': ULTIMATE.replace(
        side_bets=[TRIPS, SideBet("big", Paytable({"quads": 99}))]
    ),
    'side_bets = [{name = "trips", remove = true}, {name = "big", paytable.quads = 99}]': (
        ULTIMATE.replace(side_bets=[SideBet("big", Paytable({"quads": 99}))])
    ),
    "side_bets = []": ULTIMATE.replace(side_bets=[]),
    "paytables.blind.flush = 1.125": with_blind(flush=Fraction(9, 8)),
    'paytables.blind.flush = "2.50"': with_blind(flush=Fraction(5, 2)),
}
POKER_CHANGES = {
    "blinds.big = 5": {"blinds": Blinds(1, 5)},
    "blinds = {ante = 1, straddle = true}": {"blinds": Blinds(1, 2, ante=1, straddle=True)},
    'betting = "Pot Limit"': {"betting": PotLimit()},
    'betting = {name = "fixed-limit", small = 2, big = 4, max_raises = "none"}': {
        "betting": FixedLimit(2, 4, max_raises=None)
    },
    "rake = {percent = 2.5, cap = 3}": {"rake": Rake("2.5", cap=3)},
}


@pytest.mark.parametrize("change", HOUSE_CHANGES)
def test_any_one_field_of_a_house_game_can_change(load, change):
    assert load(HOUSE + change) == HOUSE_CHANGES[change]


@pytest.mark.parametrize("change", POKER_CHANGES)
def test_any_one_field_of_a_poker_game_can_change(load, change):
    assert load(POKER + change) == variants.ROYAL_HOLDEM.replace(**POKER_CHANGES[change])


NEW = 'kind = "house-game"\nstreets = [{name = "all", board = 5}]\n'
FAULTS = [
    (HOUSE + "max_payot = 5", "max_payot: unknown key; did you mean 'max_payout'?"),
    ('bse = "royal-holdem"', "bse: unknown key; did you mean 'base'?"),
    (
        'base = "ultimate"',
        "base: 'ultimate' is not a built-in game; did you mean 'ultimate-holdem'",
    ),
    ('base = "game.toml"', "base: 'game.toml' is not a built-in game"),
    (HOUSE + "paytables.blnd.flush = 2", "paytables.blnd: unknown wager; did you mean 'blind'?"),
    (HOUSE + "paytables.blind.flsh = 2", "blind.flsh: 'flsh' is not a hand; did you mean 'flush'?"),
    (HOUSE + "paytables.blind.otherwize = 2", "did you mean 'otherwise'?"),
    (HOUSE + "paytables.blind.on_lose.flush = 2", "did you mean 'on_loss'?"),
    (HOUSE + "paytables.trips.on_loss.flush = 2", "paytables.trips.on_loss: this key does not"),
    (HOUSE + 'paytables.blind.flush = "3 by 2"', "paytables.blind.flush: a payout must be odds"),
    (HOUSE + "paytables.blind.flush = nan", "paytables.blind.flush: a payout must be a finite"),
    (HOUSE + "paytables.blind.flush = true", "paytables.blind.flush: expected odds"),
    (HOUSE + 'paytables.blind.pair = "none"', "blind.pair: the table has no pair line to clear"),
    (HOUSE + "paytables.blind = {quads = 1, 4-of-a-kind = 2}", "hand as paytables.blind.quads"),
    (HOUSE + "paytables.blind.flush = 1\nwagers.blind.on_win = 2", "wagers.blind.on_win also says"),
    (HOUSE + "paytables.trips.lines = {}", "a side bet needs a table of at least one line"),
    (HOUSE + "wagers.ante.limt = 2", "wagers.ante.limt: unknown key; did you mean 'limit'?"),
    (HOUSE + "side_bets.trip.limit = 2", "side_bets.trip: unknown name; did you mean 'trips'?"),
    (HOUSE + 'side_bets.trips.street = "rivr"', "side_bets.trips.street: this is not a street"),
    (HOUSE + "side_bets.pairs.limit = 2", "to add one, list them all, each under [[side_bets]]"),
    (HOUSE + '[[wagers]]\nname = "ante"\nlimit = 1000', "base's and leaves out 'blind'"),
    (HOUSE + 'side_bets = [{name = "new", paytable.pair = 1}]', "leaves out 'trips'"),
    (HOUSE + 'streets = [{name = "flop"}, {name = "river"}]', "leaves out 'preflop'"),
    (HOUSE + 'side_bets = [{name = "trip", remove = true}]', "no such part; did you mean 'trips'"),
    (HOUSE + 'side_bets = [{name = "trips", remove = false}]', "side_bets[1]: to take a part out"),
    (HOUSE + 'side_bets = [{name = "trips", remove = true}, {name = "trips"}]', "both kept and"),
    (HOUSE + "paytables.trips.trips = 0", 'write "push" or "lose", not 0'),
    (HOUSE + "paytables.trips.otherwise = -1", 'write "push" or "lose", not -1'),
    (HOUSE + "paytables.blind.royal = 1.000", "1.000 could be read two ways; write 1000 or 1"),
    (HOUSE + "max_payout = 52.500", "write 52500 or 52.5"),
    (HOUSE + "max_payout = 50,000", "a number takes no comma"),
    (HOUSE + 'paytables.ante."straight or less" = 2', "below the lines, use otherwise"),
    (EXAMPLE + 'max_payout = "none"', "blind.max_payout: this key is the game's own; move it"),
    (HOUSE + "[blind]\nflush = 2", "blind: unknown key; did you mean [paytables.blind]?"),
    (HOUSE + 'cap = "none"', "cap: unknown key; did you mean 'max_payout'?"),
    (POKER + 'betting = "limit"', "did you mean 'fixed-limit'?"),
    (HOUSE + 'side_bets = [{name = "new"}]', "side_bets[1]: it needs a table under paytables"),
    (HOUSE + 'streets.flop.choices = ["check", "bet"]', "streets.flop.choices[2]: 'bet' is not"),
    (HOUSE + "streets.river.board = 3", "a hand needs five to seven cards"),
    (HOUSE + "max_bets = 1.5", "max_bets: it must be a whole number, not 1.5"),
    (HOUSE + "max_bets = 1\nmax_bets = 2", "line 3: 'max_bets = 2' is not valid TOML: this key is"),
    (HOUSE + "[paytables.blind]\nflush = 3:2", "line 3: 'flush = 3:2' is not valid TOML: words"),
    (HOUSE + "[paytables.blind]\nfull house = 3\n", "words and odds need quotes"),
    (HOUSE + "name = \u201cMine\u201d", "use straight quotes"),
    (HOUSE + "version = 4\nnew_key = 1", "version: the file has format version 4"),
    (HOUSE + 'kind = "poker-game"', "kind: the base is a house-game"),
    (HOUSE + "blinds.big = 4", "blinds: unknown key"),
    (POKER + "blinds.small = 3", "blinds: the small blind, 3, is above the big blind, 2"),
    (POKER + 'betting = "os.system"', "betting: 'os.system' is not a built-in betting structure"),
    (POKER + 'betting = "fixed-limit"', "betting: the key 'small' is missing"),
    (POKER + "betting.small = 2", "betting.small: unknown setting of no-limit"),
    (NEW + "wagers = [{limit = 5}]", "wagers[1]: the key 'name' is missing"),
    (NEW + "wagers.ante.limit = 5", "list new ones, each under [[wagers]]"),
    (
        NEW + 'wagers = [{name = "a", on_win.flush = 2}]',
        "wagers[1].on_win: say what a hand that meets",
    ),
    ('name = "Mine"', "start with a base, or with kind"),
    ('{"base": "royal-holdem", "blinds": {"big": 4, "big": 5}}', "blinds.big: this key is given"),
    ('{"base": "royal-holdem",\n name}', "line 2: not valid JSON"),
    (ULTIMATE.deal({"ante": 1}, seed=1).to_json(), "kind: 'round' is not a kind of game"),
    (" \n", "the file is empty"),
    (b'name = "\x81"', "the text is not UTF-8, UTF-16 or Windows-1252"),
    (HOUSE + '"\\u001b[2J" = 1', r"'\x1b[2J': unknown key"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_names_the_file_the_field_and_the_cause(load, tmp_path, text, message):
    with pytest.raises(pr.FormatError) as caught:
        load(text)
    assert str(caught.value).startswith(f"{tmp_path / 'game.toml'}: ")
    assert message in str(caught.value)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HOUSE + "#" * 2**20, "at most 1,048,576 bytes"),
        ("a = " + "[" * 100_000, "nested at most 16 deep"),
        ('{"a":' * 100_000, "nested at most 16 deep"),
        ("a." * 400_000 + "a = 1", "nested at most 16 deep"),
        (HOUSE + "max_bets = " + "9" * 100_000, "too large"),
        ('{"unit": 1e99999999999999999999}', "too large"),
    ],
    ids=["size", "lists", "objects", "dotted keys", "digits", "exponent"],
)
def test_sizes_are_limited(load, text, message):
    with pytest.raises(pr.LimitError, match=message):
        load(text)


def test_brackets_in_names_and_comments_are_not_nesting(load):
    name = "[{." * 30
    assert load(f"{HOUSE}name = '{name}' # {name}").name == name


def test_kind_refuses_the_other_kind(load):
    with pytest.raises(pr.FormatError, match="Royal Hold'em is not a house game"):
        load(POKER, kind=HouseGame)
    with pytest.raises(pr.FormatError, match="is not a poker game"):
        pr.load_game("pay-by-hand", kind=PokerGame)


def test_a_name_is_a_built_in_and_a_path_is_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texas-holdem").write_text(POKER)
    assert pr.load_game("texas-holdem") == variants.TEXAS_HOLDEM
    assert pr.load_game(Path("texas-holdem")) == variants.ROYAL_HOLDEM
    assert pr.load_game("./texas-holdem") == variants.ROYAL_HOLDEM
    with pytest.raises(pr.FormatError, match="did you mean 'royal-holdem'"):
        pr.load_game("royal-holdm")
    with pytest.raises(FileNotFoundError):
        pr.load_game("missing.toml")


def test_arguments_of_the_wrong_type_are_type_errors():
    with pytest.raises(TypeError, match="source must be a str or a path"):
        pr.load_game(0)
    with pytest.raises(TypeError, match="kind must be"):
        pr.load_game("royal-holdem", kind="poker-game")


def test_every_file_in_the_guide_loads(load):
    guide = Path(__file__).parents[2] / "docs/guides/game-files.rst"
    blocks = re.findall(r"code-block:: toml\n((?:\n|   .*\n)+)", guide.read_text())
    new, changed, machine, added, named, pocket, poker = map(load, blocks)
    assert dict(machine.wagers[0].on_win.lines)["flush"] == 4  # 5 for 1
    assert dict(named.side_bets[0].paytable.lines)["three of a kind"] == 8
    assert (pocket.hand.from_hole, pocket.side_bets[1].paytable.lines[1]) == (2, ("AA", 30))
    assert new.wagers[0].on_win == Paytable({"royal": 100, "flush": "3:2"}, otherwise=1)
    assert changed.side_bets[0].paytable == Paytable({"full house": 20, "flush": 10})
    assert added.side_bets[0] == TRIPS
    assert added.side_bets[1].street == "flop"
    assert poker.betting == FixedLimit(100, 200, max_raises=None)


@pytest.mark.parametrize("key", ["wagers", "streets", "side_bets"])
def test_a_long_list_is_counted_before_any_entry_is_read(load, key):
    with pytest.raises(pr.FormatError, match=f"{key}: this list may hold at most 16 entries"):
        load('kind = "house-game"\n' + f"[[{key}]]\nunknown = 1\n" * 10_000)


def test_entries_that_remove_a_part_are_not_counted(load):
    bets = "".join(f'[[side_bets]]\nname = "{n}"\npaytable.flush = 5\n' for n in range(16))
    game = load(f'{HOUSE}{bets}[[side_bets]]\nname = "trips"\nremove = true')
    assert len(game.side_bets) == 16


@pytest.mark.parametrize("choice", ["bet 1.5x", "bet 2", "bet"])
def test_a_misspelt_choice_gets_advice_that_a_street_can_follow(load, choice):
    advice = "write fold, check, or a bet with a whole multiple, such as 'bet 2x'|choices are fold"
    with pytest.raises(pr.RulesError, match=advice):
        Street("flop", choices=["check", choice])
    with pytest.raises(pr.FormatError, match=advice):
        load(f'{HOUSE}streets.flop.choices = ["check", "{choice}"]')


@pytest.mark.parametrize("run", ["1", "1,", " ", "a ", '"', "'", '\\"', "=1"])
@pytest.mark.parametrize(
    "line", ["{}!", "name = {}!", 'paytables.trips."{}!" = 1', 'paytables.trips.flush = "{}!"']
)
def test_a_long_run_of_text_is_refused_without_backtracking(load, line, run):
    """A pattern that took quadratic time would spend many minutes on each of these."""
    with pytest.raises((pr.FormatError, pr.LimitError)):
        load(HOUSE + line.format(run * (300_000 // len(run))))


@pytest.mark.parametrize(
    ("name", "bet"),
    [
        ("bad-beat", variants.BAD_BEAT),
        ("hole-card-bonus", variants.HOLE_CARD_BONUS),
        ("six-card-bonus", variants.SIX_CARD_BONUS),
        ("progressive", variants.PROGRESSIVE),
    ],
)
def test_a_built_in_side_bet_is_added_by_name(load, name, bet):
    game = load(HOUSE + f'[[side_bets]]\nname = "trips"\n[[side_bets]]\nbase = "{name}"')
    assert game == ULTIMATE.replace(side_bets=[TRIPS, bet])


def test_a_built_in_side_bet_takes_changes(load):
    added = 'base = "texas-holdem-bonus"\n[[side_bets]]\nbase = "bad-beat"\n'
    (bet,) = load(added + 'name = "cracked"\nlimit = 25\n[paytables.cracked]\ntrips = 8').side_bets
    table = Paytable(dict(variants.BAD_BEAT.paytable.lines) | {"three of a kind": 8})
    assert bet == variants.BAD_BEAT.replace(name="cracked", limit=25, paytable=table)
    with pytest.raises(pr.FormatError, match=r"side_bets\[1\].base: .* did you mean 'bad-beat'"):
        load(added.replace("bad-beat", "bad beat"))
