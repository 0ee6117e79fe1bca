"""A table's events are the same whenever they are read, and a restore loses none."""

import base64
import copy
import json
import pickle
import random
import zlib
from contextlib import suppress

import pytest

import pokerrules as pr
from pokerrules.tables import Overview, Played
from pokerrules.tables.feed import Feed
from tests.tables import test_random_tables as rooms
from tests.tables.play import (
    DoubleOrMore,
    check_down,
    follow,
    restored,
    seated,
    table_with,
    tournament,
)
from tests.tables.tournament.test_random_tournaments import Railbird


def busy_table(hands):
    table = table_with(range(6), seed=1)
    for _ in range(hands):
        check_down(table.deal())
    return table


def compare_whole_overviews(seating, patch):
    seating.feed.catch_up()
    for name in ("note", "note_move", "note_seat"):
        patch.setattr(Feed, name, lambda feed, *_: whole_report(feed, seating))


def whole_report(feed, seating):
    if feed is seating.feed:
        seating.report_to(feed)


@pytest.mark.parametrize("seed", range(8))
def test_events_that_are_read_late_are_those_that_comparing_every_overview_finds(seed):
    make = rooms.card_room if seed < 6 else rooms.pit
    late, prompt, naive = (make(seed, saved_events=1000) for _ in range(3))
    for _ in range(150):
        for room in (late, prompt, naive):
            with suppress(pr.PokerError), pytest.MonkeyPatch.context() as patch:
                if room is naive:
                    compare_whole_overviews(room.table._seating, patch)
                player = room.rng.choice([*rooms.NAMES, *seated(room.table) * 2])
                room.step(player, room.rng.random())
        prompt.table = pr.from_json(prompt.table.to_json(), parts=[DoubleOrMore])
    start = max(prompt.table.overview().number - 1000, 0)
    for room in (late, prompt):
        assert room.table.events_since(start) == naive.table.events_since(start)
        assert room.table.to_json() == naive.table.to_json()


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


def test_a_client_that_reads_a_full_stud_table_once_a_hand_misses_nothing_across_a_restore():
    table = table_with(range(8), game=pr.variants.SEVEN_CARD_STUD, seats=8, stack=10**6)
    drawn = json.loads(table.overview().to_json())
    for _ in range(4):
        hand = table.deal()
        while not hand.is_over:  # nobody folds, and each street is raised to its cap
            legal = hand.legal_actions()
            hand.act(pr.RaiseTo(legal.min_raise_to) if legal.min_raise_to else "call")
        table = pr.from_json(table.to_json())
        events = table.events_since(drawn["number"])
        assert len(events) > 250
        assert [each.event for each in events if type(each) is Played] == list(hand.events)
        drawn = follow(drawn, [json.loads(each.to_json()) for each in events])
        assert drawn == json.loads(table.overview().to_json())


@pytest.mark.parametrize("keep", [lambda it: pr.from_json(it.to_json()), copy.deepcopy])
def test_a_tournaments_client_misses_nothing_though_no_request_that_reads_is_saved(keep):
    stored = tournament(6)
    check_down(stored.tables[0].deal())
    start = keep(stored).tables[0].overview()
    stored = keep(stored)
    check_down(stored.tables[0].deal())
    table = keep(stored).tables[0]
    events = table.events_since(start.number)
    assert Overview not in map(type, events)
    drawn = follow(json.loads(start.to_json()), [json.loads(each.to_json()) for each in events])
    assert drawn == json.loads(table.overview().to_json())


@pytest.mark.parametrize(("saved", "deals"), [(None, 1), (100, 0)])
def test_a_tournament_tables_log_starts_when_it_is_read_unless_saved_events_is_given(saved, deals):
    (table,) = tournament(2, saved_events=saved).tables
    check_down(table.deal())
    assert table.events_since(0)[0].deals == deals


def test_a_log_that_nobody_has_read_for_long_still_leads_to_the_overview():
    table = busy_table(45)
    start = table.overview()
    for _ in range(60):
        check_down(table.deal())
    assert 0 < len(table._seating.feed._backlog) < 45 * 24  # a hand has 24 moves
    assert table.events_since(start.number) == (table.overview(),)
    events = table.events_since(table.overview().number - 1000)
    drawn = json.loads(start.to_json()) | {"number": events[0].number - 1}
    drawn = follow(drawn, [json.loads(each.to_json()) for each in events])
    assert drawn == json.loads(table.overview().to_json())


def as_json(event):
    return json.loads(event.to_json())


class Audience:
    """The clients of one table, and what its deals say that they should be told."""

    def __init__(self):
        self.played, self.deals, self.earlier = [], 0, 0
        self.clients = {}  # each has an overview, and a place in `played`
        self.by_number = {}

    def watch(self, table):
        """A view does not read the feed, so this leaves it off or behind."""
        if table.deals > self.deals:
            self.deals, self.earlier = table.deals, len(self.played)
        self.played[self.earlier :] = table.view(None).events if table.deals else ()

    def serve(self, client, table):
        if client in self.clients:
            drawn, place = self.clients[client]
            events = table.events_since(drawn["number"])
            if table.overview().number - drawn["number"] <= 1000:
                assert Overview not in map(type, events)
                assert [e.event for e in events if type(e) is Played] == self.played[place:]
                assert all(self.by_number.setdefault(e.number, e) == e for e in events)
            assert follow(drawn, map(as_json, events)) == as_json(table.overview())
        self.clients[client] = as_json(table.overview()), len(self.played)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["cash", "house", "tournament"])
def test_no_client_loses_or_repeats_an_event_however_its_table_is_kept(kind, seed):
    make = {"cash": rooms.card_room, "house": rooms.pit, "tournament": Railbird}[kind]
    room, rng, audiences = make(seed, saved_events=None), random.Random(seed), {}
    name = "event" if kind == "tournament" else "table"

    def tables(kept):
        return {each.number: each for each in kept.tables} if name == "event" else {0: kept}

    for step in range(600):
        if name == "table":
            with suppress(pr.PokerError):
                room.step(rng.choice([*rooms.NAMES, *seated(room.table) * 2]), rng.random())
        elif not room.event.is_over:
            room.step()
            room.seats = room.seating()
        for number, table in tables(getattr(room, name)).items():
            audiences.setdefault(number, Audience()).watch(table)
        if step < seed % 4 * 40 or (seed % 2 and 250 < step < 450):  # so that the feed falls behind
            continue
        if rng.random() < 0.05:
            setattr(room, name, restored(getattr(room, name), rng))
        for client, chance in enumerate([0.2, 0.03, 0.01]):
            if rng.random() < chance:
                kept = getattr(room, name)
                # A request that only reads may be served from a copy that is never saved.
                kept = restored(kept, rng) if rng.random() < 0.2 else kept
                for number, table in tables(kept).items():
                    audiences[number].serve(client, table)
    assert sum(len(each.by_number) for each in audiences.values()) > 100


@pytest.mark.parametrize("field", ["first", "last", "check"])
@pytest.mark.parametrize("change", [-50, -1, 1, 50, 10**30])
def test_packed_events_with_a_wrong_number_are_refused(field, change):
    data = json.loads(busy_table(2).to_json())
    data["deals"]["packed_events"][field] += change
    with pytest.raises(pr.FormatError, match="events"):
        pr.from_json(json.dumps(data))


@pytest.mark.parametrize("field", ["blocks", "rest"])
@pytest.mark.parametrize("part", [slice(1, None), slice(-1), slice(None, None, -1)])
def test_packed_events_that_are_cut_or_out_of_order_are_refused(field, part):
    data = json.loads(busy_table(3).to_json())
    packed = data["deals"]["packed_events"]
    packed[field] = packed[field][part]
    with pytest.raises(pr.FormatError, match="saved events are damaged"):
        pr.from_json(json.dumps(data))


def with_first_block(change):
    data = json.loads(busy_table(2).to_json())
    packed = data["deals"]["packed_events"]
    block = change(base64.b64decode(packed["blocks"][0]))
    packed["blocks"][0] = base64.b64encode(block).decode()
    packed["check"] = zlib.crc32(" ".join(["1", *packed["blocks"], packed["rest"]]).encode())
    return pr.from_json(json.dumps(data))


@pytest.mark.parametrize("block", [b"junk", *map(zlib.compress, [b"", b"[1\n", b"\n" * 50])])
def test_a_block_that_holds_something_else_is_refused_when_it_is_read(block):
    table = with_first_block(lambda _: block)
    with pytest.raises(pr.FormatError):
        table.events_since(0)


@pytest.mark.parametrize(
    "change",
    [lambda block: block[:-4], lambda block: zlib.compress(zlib.decompress(block) + b" " * 2**24)],
    ids=["cut short", "too large"],
)
def test_a_block_that_does_not_end_is_refused_when_it_is_read(change):
    table = with_first_block(change)
    with pytest.raises(pr.FormatError, match="saved events are damaged"):
        table.events_since(0)
