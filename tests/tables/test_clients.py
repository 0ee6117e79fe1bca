"""What a table gives its clients: turns, the overview, events and the codes of errors."""

import json
import pickle
import re
from contextlib import suppress
from pathlib import Path
from typing import get_args

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.errors import Code
from pokerrules.poker import TurnedUp
from pokerrules.tables import HouseTable, Left, Overview, Played, SatDown, Table, ToppedUp
from tests.tables import test_random_tables as rooms
from tests.tables.play import (
    BOARD,
    GAME,
    PAIRS,
    check_down,
    fold_round,
    follow,
    seated,
    showdown,
    table_with,
    tournament,
)
from tests.tables.tournament.test_random_entries import Cashier

KICKERS = "jack-nine-seven kickers"
CARD = re.compile(r'"([2-9TJQKA][cdhs])"')


def pit(**options):
    table = HouseTable(variants.ULTIMATE_HOLDEM, seed=1, **options)
    table.sit("ann", bankroll=500)
    table.stake("ann", {"ante": 10})
    return table


def only_table(owner):
    return getattr(owner, "tables", [owner])[0]


@pytest.mark.parametrize("make", [lambda: table_with([0, 1]), lambda: tournament(2), pit])
def test_a_repeated_action_is_refused_even_after_a_restore(make):
    owner = make()
    table, turns = only_table(owner), []
    for _ in range(2):
        turns.append(table.turn)
        table.deal()
        while (seat := table.view(None).to_act) is not None:
            player, turn = table.players[seat], table.turn
            action = "check" if "check" in table.view(player).legal_actions() else "call"
            table.act(player, action, turn=turn)
            turns.append(turn)
            saved = owner.to_json()
            owner = pr.from_json(saved)
            table = only_table(owner)
            with pytest.raises(pr.IllegalAction, match="is for turn"):
                table.act(player, action, turn=turn)
            with pytest.raises(pr.IllegalAction, match="is for turn"):
                table.time_out(player, turn=turn)
            assert owner.to_json() == saved
    assert turns == sorted(set(turns))


def test_two_tables_of_a_tournament_never_share_a_turn():
    first, second = tournament(12).tables
    first.deal(), second.deal()
    assert first.turn != second.turn


def test_the_overview_has_names_stacks_the_turn_the_next_blinds_and_hands_in_words():
    table = table_with([0, 1, 2, 4])
    table.sit_out("p4")
    hand = table.deal(hole=["As Ah", "Ks Kh", "Qs Qh"], board=BOARD)
    hand.act("fold")
    seen = table.overview()
    assert [(s.player, s.stack, s.bet, s.status, s.has_cards) for s in seen.seats if s] == [
        ("p0", 1000, 0, "playing", False),
        ("p1", 995, 5, "playing", True),
        ("p2", 990, 10, "playing", True),
        ("p4", 1000, 0, "sitting out", False),
    ]
    assert (seen.to_act, seen.turn, seen.button) == (1, table.turn, 0)
    assert (seen.next_small_blind, seen.next_big_blind) == (2, 0)
    check_down(hand)
    shown = [(each.player, each.description) for each in table.overview().shown]
    assert shown == [("p1", f"pair, kings, {KICKERS}"), ("p2", f"pair, queens, {KICKERS}")]


def test_a_house_tables_events_count_money_and_name_the_dealers_hand():
    table = pit(saved_events=50)
    table.top_up("ann", "0.50", payment="tx-1")
    table.deal(hole=["As Ah"], dealer="Ks Kh", board=BOARD).act("bet 4x")
    table.leave("ann")
    events = pr.from_json(table.to_json()).events_since(0)
    assert events == table.events_since(0)
    told = [each for each in events if isinstance(each, SatDown | ToppedUp | Left)]
    assert [str(getattr(each, "amount", "")) for each in told] == ["500.00", "0.50", ""]
    shown = {each.player: each.description for each in table.overview().shown}
    assert shown == {"ann": f"pair, aces, {KICKERS}", None: f"pair, kings, {KICKERS}"}


def test_a_client_that_the_log_cannot_serve_gets_the_overview():
    table = table_with([0, 1], saved_events=0)
    start = table.overview().number
    hand = fold_round(table.deal())
    played = [each.event for each in table.events_since(start) if isinstance(each, Played)]
    assert tuple(played) == hand.view(None).events
    again = pr.from_json(table.to_json())
    again.overview()
    for _ in range(80):
        fold_round(table.deal()), fold_round(again.deal())
    latest = table.overview()
    assert len(table.events_since(latest.number - 1000)) == 1000
    assert table.events_since(latest.number) == ()
    assert table.events_since(latest.number - 1001) == (latest,)
    assert table.events_since(latest.number + 1) == (latest,)
    assert [type(each) for each in again.events_since(latest.number - 100)] == [Overview]


def test_a_player_may_show_a_folded_hand_until_the_next_deal():
    table = table_with([0, 1])
    fold_round(table.deal(hole=["As Ah", "Ks Kh"]))
    table.leave("p0")
    table.sit("dee", stack=100, seat=0)
    with pytest.raises(pr.RulesError, match="not dealt into"):
        table.show("dee", turn=table.turn)
    shown = table.show("p0", turn=table.turn)
    assert (shown.player, shown.cards, shown.description) == ("p0", pr.parse_cards("As Ah"), None)
    assert pr.from_json(table.to_json()).overview().shown == (shown,)
    turn = table.turn
    fold_round(table.deal())
    with pytest.raises(pr.IllegalAction, match="is for turn"):
        table.show("p1", turn=turn)
    assert table.overview().shown == ()


class Client:
    """Draws one table from the JSON of its events, and checks each card that it is sent."""

    def __init__(self):
        self.overview, self.chosen = {"number": 0}, set()

    def catch_up(self, table):
        texts = [each.to_json() for each in table.events_since(self.overview["number"])]
        events = list(map(json.loads, texts))
        assert not self.overview["number"] or "overview" not in [each["type"] for each in events]
        self.overview = follow(self.overview, events)
        assert self.overview == json.loads(table.overview().to_json())
        assert [each and each["player"] for each in self.overview["seats"]] == list(table.players)
        assert set(CARD.findall("".join(texts))) <= self.face_up(table)

    def face_up(self, table):
        view = table.view(None)
        return self.chosen.union(CARD.findall(view.to_json() if view else ""))

    def show(self, table, player):
        table.show(player, turn=table.turn)
        self.chosen = self.chosen.union(map(str, table.view(player).hole))


@pytest.mark.parametrize("seed", range(6))
def test_a_client_rebuilds_a_restored_tables_overview_from_events_and_sees_no_hidden_card(seed):
    if seed < 4:
        room = rooms.card_room(seed, saved_events=60, newcomers="post or wait")
    else:
        room = rooms.pit(seed + 2, saved_events=60)
    client = Client()
    for _ in range(150):
        player, deals = room.rng.choice([*rooms.NAMES, *seated(room.table) * 2]), room.table.deals
        with suppress(pr.PokerError):
            if seed < 4 and room.rng.random() < 0.1:
                client.show(room.table, player)
            else:
                room.step(player, room.rng.random())
        room.table = pr.from_json(room.table.to_json())
        if room.table.deals > deals:
            client.chosen = set()
        room.check()
        client.catch_up(room.table)
    assert room.table.deals > 1


@pytest.mark.parametrize("seed", [2, 3])
def test_clients_rebuild_the_overviews_of_a_restored_tournaments_tables(seed):
    cashier, clients = Cashier(seed, saved_events=60), {}
    while not cashier.event.is_over:
        with suppress(pr.PokerError):
            cashier.step()
        cashier.event = pr.from_json(cashier.event.to_json())
        for table in cashier.event.tables:
            clients.setdefault(table.number, Client()).catch_up(table)
    assert len(clients) > 1


def test_a_broken_tables_clients_see_its_last_hand_and_its_seats_emptied():
    event = tournament(4, seats=3)
    table = event.tables[0]
    number = table.overview().number
    showdown(table, seated(table))
    played = [each.event for each in table.events_since(number) if isinstance(each, Played)]
    assert sum(isinstance(each, TurnedUp) for each in played) == 2
    assert table.overview().seats == (None,) * 3


def refusals():
    table = table_with([0, 1, 2], seats=4, min_buy_in=100, max_buy_in=1000)
    yield "nobody-to-act", lambda: table.act("p0", "fold", turn=table.turn)
    yield "nothing-to-show", lambda: table.show("p0", turn=table.turn)
    yield "nothing-to-void", lambda: table.void(turn=table.turn, reason="misdeal")
    table.deal()
    yield "nothing-to-take-back", table.take_back
    yield "below-minimum", lambda: table.hand.act("raise to 3")
    yield "not-enough-money", lambda: table.hand.act("raise to 99999")
    pit = pr.tables.HouseTable(pr.variants.CASINO_HOLDEM, limits={"ante": (5, 50)})
    pit.sit("ann")
    yield "above-maximum", lambda: pit.stake("ann", {"ante": 51})
    pit.stake("ann", {"ante": 50})
    pit.deal()
    yield "betting-closed", lambda: pit.clear("ann")
    yield "stale-turn", lambda: table.act("p0", "fold", turn=0)
    yield "not-your-turn", lambda: table.act("p1", "fold", turn=table.turn)
    yield "illegal-action", lambda: table.act("p0", "check", turn=table.turn)
    yield "not-seated", lambda: table.act("dee", "fold", turn=table.turn)
    yield "already-seated", lambda: table.sit("p0", stack=100)
    yield "seat-taken", lambda: table.sit("dee", stack=100, seat=0)
    yield "buy-in-too-small", lambda: table.sit("dee", stack=99)
    yield "buy-in-too-large", lambda: table.sit("dee", stack=1001)
    table.sit("dee", stack=100, payment=1)
    yield "payment-reused", lambda: table.top_up("dee", 5, payment=1)
    yield "table-full", lambda: table.sit("eve", stack=100)
    yield "still-in-play", lambda: table.show("p0", turn=table.turn)
    table.leave("p2")
    yield "already-left", lambda: table.leave("p2")
    yield "cannot-deal", Table(GAME).deal
    yield "no-card-wanted", lambda: table.hand.supply("As")
    live = GAME.deal([100, 100], live=True)
    live.supply("As")
    yield "repeated-card", lambda: live.supply("As")
    event = tournament(2)
    yield "entry-closed", lambda: event.register("dee")
    yield "no-offer", lambda: event.rebuy("p0")
    yield "bad-deal", lambda: event.end_by_deal({})
    event.end_by_deal()
    yield "tournament-over", event.end_day
    yield "against-rules", lambda: Table(GAME, newcomers="pay")
    yield "bad-cards", lambda: pr.Card("1x")
    yield "bad-format", lambda: pr.from_json("{")
    yield "over-limit", lambda: Table(GAME, saved_events=1001)


def test_every_code_is_given_and_documented():
    given = {pr.PokerError().code}
    for code, call in refusals():
        with pytest.raises(pr.PokerError) as caught:
            call()
        assert caught.value.code == pickle.loads(pickle.dumps(caught.value)).code == code
        given.add(code)
    page = (Path(__file__).parents[2] / "docs" / "errors.rst").read_text("utf-8")
    assert given == set(re.findall(r"^``([a-z-]+)``  ", page, re.M)) == set(get_args(Code))


@pytest.mark.parametrize("make", [lambda: table_with([0, 1, 2]), lambda: tournament(3)])
def test_a_wish_to_muck_hides_only_a_beaten_hand_and_none_after_an_all_in(make):
    owner = make()
    only_table(owner).prefer("p1", muck=True)
    only_table(owner).prefer("p2", muck=True)
    owner = pr.from_json(owner.to_json())
    table = only_table(owner)
    holes = {table.seat_of(f"p{number}"): PAIRS[number] for number in range(3)}
    seen = set()
    for _ in range(3):  # each player has a turn at showing first
        check_down(table.deal(hole=holes, board=BOARD))
        assert only_table(pr.from_json(owner.to_json())).view(None) == table.view(None)
        shown = [each.player for each in table.overview().shown]
        assert shown == sorted(shown, reverse=True)  # nobody showed after a better hand
        seen.add((shown[0], shown[-1]))
    assert seen == {("p0", "p0"), ("p1", "p0"), ("p2", "p0")}
    showdown(table, ["p0", "p1", "p2"])
    assert len(table.overview().shown) == 3
