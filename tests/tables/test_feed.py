"""A table's events are the same whenever they are read, and a restore loses none."""

import base64
import json
import pickle
import zlib
from contextlib import suppress

import pytest

import pokerrules as pr
from tests.tables import test_random_tables as rooms
from tests.tables.play import DoubleOrMore, check_down, follow, seated, table_with


def busy_table(hands):
    table = table_with(range(6), seed=1)
    for _ in range(hands):
        check_down(table.deal())
    return table


@pytest.mark.parametrize("seed", range(8))
def test_events_that_are_read_late_are_those_that_comparing_every_overview_finds(seed):
    make = rooms.card_room if seed < 6 else rooms.pit
    late, prompt = make(seed, saved_events=1000), make(seed, saved_events=1000)
    for _ in range(150):
        for room in (late, prompt):
            with suppress(pr.PokerError):
                player = room.rng.choice([*rooms.NAMES, *seated(room.table) * 2])
                room.step(player, room.rng.random())
        # A restored table has no copy of itself to play a move on, so it compares whole overviews.
        prompt.table = pr.from_json(prompt.table.to_json(), parts=[DoubleOrMore])
    start = max(prompt.table.overview().number - 1000, 0)
    assert late.table.events_since(start) == prompt.table.events_since(start)
    assert late.table.to_json() == prompt.table.to_json()


@pytest.mark.parametrize("hands", [1, 9, 45])
def test_a_restore_loses_no_event(hands):
    table = busy_table(hands)
    copies = pickle.loads(pickle.dumps(table)), pr.from_json(table.to_json())
    for _ in range(2):
        latest = table.overview().number
        for behind in (0, 1, 49, 50, 51, 333, 999, 1000, 1001):
            number = max(latest - behind, 0)
            events = table.events_since(number)
            assert len(events) == (1 if latest - number > 1000 else latest - number)
            assert [each.events_since(number) for each in copies] == [events] * 2
        for each in (table, *copies):
            check_down(each.deal())


def test_a_log_that_nobody_has_read_for_long_still_leads_to_the_overview():
    table = busy_table(45)
    start = table.overview()
    for _ in range(45):
        check_down(table.deal())
    assert len(table._seating.feed._backlog) < 45 * 24  # which is how many moves were made
    assert table.events_since(start.number) == (table.overview(),)
    events = table.events_since(table.overview().number - 1000)
    drawn = json.loads(start.to_json()) | {"number": events[0].number - 1}
    drawn = follow(drawn, [json.loads(each.to_json()) for each in events])
    assert drawn == json.loads(table.overview().to_json())


@pytest.mark.parametrize(
    "damage", [{"first": 2}, {"last": 49}, {"last": 10**30}, {"check": 1}, {"packed": "AAAA"}]
)
def test_a_damaged_block_of_events_is_refused(damage):
    data = json.loads(busy_table(2).to_json())
    data["deals"]["earlier_events"][1] |= damage
    with pytest.raises(pr.FormatError, match="earlier events are damaged"):
        pr.from_json(json.dumps(data))


@pytest.mark.parametrize("packed", [b"junk", zlib.compress(b"[]"), zlib.compress(b"[1")])
def test_a_block_that_holds_something_else_is_refused_when_it_is_read(packed):
    data = json.loads(busy_table(2).to_json())
    block = data["deals"]["earlier_events"][0]
    block |= {"packed": base64.b64encode(packed).decode(), "check": zlib.crc32(packed)}
    with pytest.raises(pr.FormatError):
        pr.from_json(json.dumps(data)).events_since(0)
