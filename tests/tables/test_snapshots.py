"""Saved tables and tournaments: old ones still load, and impossible ones do not."""

import json
import random
import subprocess
import sys
from functools import reduce
from operator import getitem
from pathlib import Path

import jsonschema
import pytest

import pokerrules as pr
from pokerrules import tables, variants
from pokerrules.poker import Blinds, Rake
from pokerrules.tables import HouseTable, Level, Rebuys, Table, Tournament
from tests.damage import damaged_json
from tests.tables.play import (
    GAME,
    LEVELS,
    DoubleOrMore,
    check_down,
    fold_round,
    seated,
    showdown,
    table_with,
    tournament,
)

GOLDEN = Path(__file__).parent / "golden"
SEED = 2**200 + 12345
AS_STORED = {"seed": SEED, "saved_events": 0}  # the settings of the golden files
SEAT = {"player": "x", "chips": 5, "taken": None}
SEAT |= dict.fromkeys(("sitting_out", "missed_blinds", "will_post"), False)


def cash_table():
    """On the flop, with rake taken, blinds missed and a player leaving."""
    game = GAME.replace(rake=Rake(5, cap=3))
    table = table_with([0, 1, 3, 4, 5], game=game, button=None, button_rule="dead", **AS_STORED)
    hand = check_down(table.deal())
    table.sit_out(table.players[hand.big_blind_seat])
    hand = table.deal()
    table.leave(table.players[hand.big_blind_seat])
    while not hand.board:
        hand.act("call")
    return table


def house_table():
    table = HouseTable(variants.ULTIMATE_HOLDEM, seats=3, limits={"ante": (5, 100)}, **AS_STORED)
    for player, seat in (("ann", 0), ("bo", 2)):
        table.sit(player, seat=seat, bankroll="250.50")
        table.stake(player, {"ante": 5, "trips": 5})
    table.deal().act("bet 4x")
    table.act("bo", "bet 3x", turn=table.turn)
    table.deal().act("check")
    return table


def running_tournament():
    """One player is out, one has re-bought, one is deciding, and a hand is in play."""
    levels = [LEVELS[0].replace(break_minutes=2.5), LEVELS[1]]
    terms = {"fee": "7.50", "levels": levels, "rebuys": Rebuys(1, limit=2)}
    event = tournament(8, seats=4, button_rule="moving", **AS_STORED, **terms)
    first, second = event.tables
    winner, *losers = seated(first)
    showdown(first, [winner, *losers[:2]])
    event.rebuy(losers[0])
    event.advance(90)
    showdown(first, [winner, losers[0]])
    second.deal().act("raise to 25")
    return event


def small_blind_missed():
    table = table_with([0, 1, 2, 3], newcomers="play", **AS_STORED)
    fold_round(table.deal())
    table.sit_out("p2")
    table.deal()
    return table


def new_house_table():
    table = HouseTable(variants.CASINO_HOLDEM, seats=2, **AS_STORED)
    table.sit("ann", bankroll=100)
    table.stake("ann", {"ante": 5})
    return table


def broken_tournament():
    """A table broke after its first hand. Units of 0.02 and 1.01 would divide the buy-in too."""
    event = tournament(4, seats=3, buy_in=101, button_rule="moving", **AS_STORED)
    showdown(event.tables[0], seated(event.tables[0]))
    return event


MAKERS_2 = {
    "table": small_blind_missed,
    "house-table": new_house_table,
    "tournament": broken_tournament,
}
MAKERS = {"table": cash_table, "house-table": house_table, "tournament": running_tournament}
CLASSES = {"table": Table, "house-table": HouseTable, "tournament": Tournament}
each_kind = pytest.mark.parametrize("kind", MAKERS)


def golden(kind, version=1):
    return (GOLDEN / f"v{version}-{kind}.json").read_text()


def as_version_1(text):
    """A snapshot without what version 1 leaves untold."""
    later = {"version", "newcomers", "owes", "past_hands", "bounty"}
    return json.loads(text, object_hook=lambda each: {k: each[k] for k in each.keys() - later})


def play_on(thing):
    """Finish what is in play, deal again, and return the snapshot."""
    if isinstance(thing, Tournament) and not thing.is_over:
        thing.advance(60)
    for table in thing.tables if isinstance(thing, Tournament) else [thing]:
        for _ in range(2):
            while (view := table.view(None)) and not view.is_over:
                table.time_out(table.players[view.to_act], turn=table.turn)
            if table.can_deal:
                table.deal()
    return thing.to_json()


@each_kind
def test_a_version_1_snapshot_loads_and_its_seed_deals_the_same_cards(kind):
    loaded = CLASSES[kind].from_json(golden(kind))
    assert as_version_1(play_on(loaded)) == as_version_1(play_on(MAKERS[kind]()))


@each_kind
@pytest.mark.parametrize("version", [1, 2])
def test_a_snapshot_fits_its_schema(kind, version):
    jsonschema.validate(
        json.loads(pr.from_json(golden(kind, version)).to_json()), pr.json_schema(kind)
    )


def test_every_kind_of_tournament_event_keeps_its_json_and_fits_the_schema():
    events = [
        tables.LevelStarted(1, level=2),
        tables.BreakStarted(2, minutes=7.5),
        tables.DayEnded(3, day=1),
        tables.DayStarted(4, day=2),
        tables.RebuyOffered(5, "ann"),
        tables.Rebought(6, "ann"),
        tables.HandForHandStarted(7),
        tables.Eliminated(8, "bo", place=10),
        tables.TableBroken(9, table=2),
        tables.Moved(10, "cy", from_table=2, from_seat=0, to_table=1, to_seat=5),
        tables.HandForHandEnded(11),
        tables.TournamentEnded(12, winner="ann"),
    ]
    written = [json.loads(event.to_json()) for event in events]
    assert written == json.loads(golden("events"))
    validator = jsonschema.Draft202012Validator(pr.json_schema("event"))
    assert all(map(validator.is_valid, written))


def test_another_process_goes_on_exactly_as_this_one_would_have():
    script = (
        "import sys, pokerrules, tests.tables.test_snapshots as here\n"
        "for line in sys.stdin: print(here.play_on(pokerrules.from_json(line)))"
    )
    things = [make() for make in MAKERS.values()]
    saved = "\n".join(thing.to_json() for thing in things)
    root = Path(__file__).parents[2]
    output = subprocess.check_output(
        [sys.executable, "-c", script], input=saved, text=True, cwd=root
    )
    assert output.split("\n")[:-1] == [play_on(thing) for thing in things]


@each_kind
def test_a_truncated_or_newer_snapshot_is_refused(kind):
    text, load = MAKERS[kind]().to_json(), CLASSES[kind].from_json
    with pytest.raises(pr.FormatError, match="truncated"):
        load(text[: len(text) // 2])
    newer = json.dumps(json.loads(text) | {"version": 4})
    for each in (load, pr.from_json):
        with pytest.raises(pr.FormatError, match=r"version 4.* up to version 3; upgrade"):
            each(newer)


def as_far_as_version_2(text):
    """A snapshot without what a void puts back and a record's numbers, which version 2 lacks."""
    later = {"before", "before_deal", "table", "deal"}
    return json.loads(
        text, object_hook=lambda fields: {k: fields[k] for k in fields.keys() - later}
    )


@each_kind
def test_a_version_2_snapshot_loads_and_its_seed_deals_the_same_cards(kind):
    text, made = golden(kind, 2), MAKERS_2[kind]()
    loaded = pr.from_json(text)
    assert json.loads(text)["version"] == 2
    assert as_far_as_version_2(loaded.to_json()) == as_far_as_version_2(made.to_json())
    assert as_far_as_version_2(play_on(loaded)) == as_far_as_version_2(play_on(made))


@pytest.mark.parametrize("unit", ["1.01", "0.02"])
def test_a_changed_unit_is_caught(unit):
    for thing in (new_house_table(), broken_tournament()):
        with pytest.raises(pr.FormatError, match="its unit"):
            pr.from_json(thing.to_json().replace('"unit":"0.01"', f'"unit":"{unit}"'))
    dealt = new_house_table()
    dealt.deal()
    with pytest.raises(pr.FormatError, match="not of the table's game"):
        pr.from_json(dealt.to_json().replace('"unit":"0.01"', f'"unit":"{unit}"', 1))


def busy_cash_table():
    """No stack reaches 2**53, and the ledger passes it."""
    table = table_with([0, 1])
    for _ in range(3):
        table.sit("x", stack=2**52 + 1)
        table.leave("x")
    return table


def fine_house_table():
    table = HouseTable(variants.CASINO_HOLDEM.replace(unit="0." + "0" * 17 + "1"), seed=1)
    for player in ("ann", "bo"):
        table.sit(player, bankroll="100." + "0" * 17 + "1")
        table.stake(player, {"ante": 5})
    table.deal().act("fold")
    table.time_out("bo", turn=table.turn)
    table.deal()
    table.leave("bo")
    return table


def endless_tournament():
    levels = [level.replace(minutes=10**12) for level in LEVELS]
    event = tournament(3, levels=levels, rebuys=Rebuys(1, limit=10**18, seconds=10**12))
    event.advance(10**11)
    showdown(event.tables[0], ["p0", "p1"])
    return event


@pytest.mark.parametrize("make", [busy_cash_table, fine_house_table, endless_tournament])
def test_no_number_is_too_large_for_javascript(make):
    text, numbers = make().to_json(), []
    json.loads(text, parse_int=lambda digits: numbers.append(abs(int(digits))))
    assert max(numbers) < 2**53
    document = json.loads(text)
    jsonschema.validate(document, pr.json_schema(document["kind"]))
    assert play_on(pr.from_json(text)) == play_on(make())


def test_a_version_1_snapshot_may_hold_a_large_total_as_a_number():
    text, total = busy_cash_table().to_json(), 3 * (2**52 + 1)
    old = text.replace('"version":3', '"version":1')
    for number in (total, total + 2000):
        old = old.replace(f'"{number}"', str(number))
    assert json.loads(old)["ledger"]["paid_out"] == total
    assert Table.from_json(old).to_json() == text


def damaged(kind, version, path, change):
    document = json.loads(golden(kind, version))
    *way, key = [int(step) if step.isdigit() else step for step in path.split(".")]
    holder = reduce(getitem, way, document)
    holder[key] = change(holder[key]) if callable(change) else change
    return json.dumps(document)


@pytest.mark.parametrize(
    ("kind", "path", "change", "cause"),
    [
        ("table", "seats", lambda ss: [s and s | {"missed_blinds": False} for s in ss], "missed_"),
        ("table", "ledger.paid_in", "1" * 40_000 + "x", "matching regex"),
        ("table", "deals.stream.seed", "1" * 40_000 + "x", "not a whole number"),
        ("tournament", "past_hands.0.last_for", ["x"], "does not match its players"),
        ("tournament", "past_hands.0.players", [], "does not match its players"),
        ("tournament", "past_hands", lambda hands: hands * 2, "appears twice"),
        ("tournament", "past_hands.0.hand.game.name", "x", "not of the tournament's game"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_an_impossible_version_2_snapshot_is_refused_with_its_cause(kind, path, change, cause):
    with pytest.raises(pr.FormatError, match=cause):
        pr.from_json(damaged(kind, 2, path, change))


def one_more(number):
    return number + 1


@pytest.mark.parametrize(
    ("kind", "path", "change", "cause"),
    [
        ("table", "ledger.paid_in", one_more, "its ledger says"),
        ("table", "ledger.owed", {"x": 1}, "its ledger says"),
        ("table", "ledger.house", 10**70, "at most"),
        ("table", "seats.2", lambda _: SEAT | {"player": "x"}, "its ledger says"),
        ("table", "seats.2", lambda _: SEAT | {"player": "p0"}, "'p0' appears twice"),
        ("table", "seats.2", lambda _: SEAT | {"taken": 5}, "took on leaving"),
        ("table", "seats", lambda seats: seats[::-1], "differ in player or chips"),
        ("table", "seats", lambda seats: [*seats, None], "does not match its seats"),
        ("table", "game.blinds.big", 20, "not of the table's game"),
        ("table", "latest.button", 6, "differ on the button"),
        ("table", "latest.small", 2, "differ on the button"),
        ("table", "latest.hand.board", lambda b: [b[0], b[1], b[1]], "used twice"),
        ("table", "deals.stream.seed", "1e9", "seed is not a whole number"),
        ("house-table", "seats.0.chips", one_more, "differ in player or chips"),
        ("house-table", "seats.0.stakes.trips", one_more, "differ in stakes"),
        ("house-table", "ledger.house", one_more, "its ledger says"),
        ("house-table", "game.max_payout", None, "not of the table's game"),
        ("tournament", "prize_pool", "9999.00", "its entries paid 832.50"),
        ("tournament", "terms.stack", 999, "its entries bought 8991"),
        ("tournament", "terms.players.0", "x", "not those who entered"),
        ("tournament", "terms.rebuys", None, "no right to a re-buy"),
        ("tournament", "tables.1.seats.0.chips", one_more, "differ in player or chips"),
        ("tournament", "tables.1.number", 1, "two have one number"),
        ("tournament", "tables.1.played", True, "hand-for-hand"),
        ("tournament", "tables", lambda ts: [*ts[:1], ts[0] | {"number": 2}], "appears twice"),
        ("tournament", "rebuy_offers", [], "wait for nothing"),
        ("tournament", "rebuy_offers.0.until", 10**15, "cannot have that offer"),
        ("tournament", "clock.level", 2, "differ on the level"),
        ("tournament", "clock.elapsed", 10**10, "past the end"),
        ("tournament", "events.1.number", 9, "not numbered in order"),
        ("tournament", "events.4.place", 1, "order of elimination"),
    ],
)
def test_an_impossible_snapshot_is_refused_with_its_cause(kind, path, change, cause):
    with pytest.raises(pr.FormatError, match=cause):
        CLASSES[kind].from_json(damaged(kind, 1, path, change))


@pytest.mark.parametrize("bankroll", ["5", "-1"])
def test_a_round_with_a_bankroll_for_an_empty_seat_is_refused(bankroll):
    data = json.loads(house_table().to_json())
    data["round"]["bankrolls"][data["round"]["stakes"].index(None)] = bankroll
    with pytest.raises(pr.FormatError, match="a bankroll for an empty seat"):
        HouseTable.from_json(json.dumps(data))


@each_kind
@pytest.mark.parametrize("version", [1, 2])
def test_a_damaged_snapshot_is_refused_or_plays_on(kind, version):
    rng, refused = random.Random(6), 0
    for _ in range(600):
        try:
            thing = CLASSES[kind].from_json(damaged_json(golden(kind, version), rng))
        except pr.FormatError:
            refused += 1
        else:
            CLASSES[kind].from_json(play_on(thing))
    assert 400 < refused < 600


def test_a_users_betting_structure_must_be_named_in_parts():
    level = Level(Blinds(5, 10), minutes=1, betting=DoubleOrMore(10))
    table = table_with([0, 1], game=GAME.replace(betting=level.betting))
    for thing in (table, tournament(2, levels=[level])):
        with pytest.raises(pr.FormatError, match="pass its class in parts="):
            type(thing).from_json(thing.to_json())
        assert type(thing).from_json(thing.to_json(), parts=[DoubleOrMore]).game == thing.game


def test_an_unseeded_table_holds_no_future_deals():
    text = table_with([0, 1], seed=None).to_json()
    deals = {fold_round(Table.from_json(text).deal()).to_json() for _ in range(3)}
    assert len(deals) == 3


@each_kind
def test_a_repr_shows_no_seed_and_no_card(kind):
    assert (
        repr(MAKERS[kind]())
        == {
            "table": "<Table: 5 of 7 seats taken, a hand in play>",
            "house-table": "<HouseTable: 2 of 3 seats taken, a round in play>",
            "tournament": "<Tournament: 7 of 8 players, level 1, playing>",
        }[kind]
    )
