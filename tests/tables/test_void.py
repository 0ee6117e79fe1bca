"""Calling off a deal at each kind of table."""

import json
import random

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import Jackpot, Paytable, SideBet
from pokerrules.poker import Blinds, Rake
from pokerrules.tables import HouseTable, Meter, Played, Rotation
from tests.tables.play import (
    GAME,
    check_down,
    fold_round,
    follow,
    positions,
    seated,
    table_with,
    tournament,
)


def void(table):
    return table.void(turn=table.turn, reason="misdeal")


def restored(thing):
    again = pr.from_json(thing.to_json())
    assert again.to_json() == thing.to_json()
    return again


def jackpot_table():
    bet = SideBet("jackpot", Paytable({"quads": Jackpot("100%")}))
    game = variants.ULTIMATE_HOLDEM.replace(side_bets=[bet])
    meters = {"jackpot": Meter(5000, feed="33.3%")}
    table = HouseTable(game, seats=2, meters=meters, seed=1, saved_events=100)
    for player in ("ann", "bo"):
        table.sit(player, bankroll=200)
        table.stake(player, {"ante": 10, "jackpot": 1})
    return table


def test_a_house_table_returns_stakes_and_bets_and_leaves_the_meter():
    table = jackpot_table()
    stakes, round_ = table.stakes, table.deal(hole=["As Ah", "2c 7d"], board="Ac Ad 3h 9s Js")
    round_.act("bet 4x")
    assert void(table)[0] == pr.Voided(len(round_.events) - 2, "misdeal")
    returned = {name: line.returned for name, line in round_.settlement(0).items()}
    assert returned == {"ante": 10, "blind": 10, "jackpot": 1, "play": 40}
    for each in (table, restored(table)):
        assert (each.bankrolls, each.house_net) == ((200, 200), 0)
        assert (each.meters, each.stakes, each.can_deal) == ({"jackpot": 5000}, stakes, True)
        assert each.record.void_reason == each.view("ann").void_reason == "misdeal"
        assert "As" not in each.view("bo").to_json() + each.overview().to_json()


def cash_table():
    return table_with([0, 1, 2], game=GAME.replace(rake=Rake(10)), saved_events=100)


@pytest.mark.parametrize("make", [jackpot_table, cash_table])
def test_no_turn_event_number_or_card_comes_again(make):
    table = make()
    overview = json.loads(table.overview().to_json())
    first, turn = table.deal(), table.turn
    void(table)
    turns, table = [turn, table.turn], restored(table)
    second = table.deal()
    assert turns[0] < turns[1] < table.turn
    assert first.view(0).hole != second.view(0).hole
    with pytest.raises(pr.IllegalAction, match="nobody is to act"):
        first.act("fold")
    for late in turns:
        with pytest.raises(pr.IllegalAction, match="is for turn"):
            table.void(turn=late, reason="misdeal")
    events = table.events_since(overview["number"])
    assert [type(each.event) for each in events if isinstance(each, Played)].count(pr.Voided) == 1
    parsed = [json.loads(each.to_json()) for each in events]
    assert follow(overview, parsed) == json.loads(table.overview().to_json())


def test_a_paid_deal_is_final_and_a_bad_reason_changes_nothing():
    table = cash_table()
    hand, before = table.deal(), table.to_json()
    for reason in ("", "two\nlines", "x" * 101, None):
        with pytest.raises((pr.PokerError, TypeError), match="the reason for a void"):
            table.void(turn=table.turn, reason=reason)
    assert table.to_json() == before
    check_down(hand)
    before = table.to_json()
    with pytest.raises(pr.RulesError, match="no hand is in play"):
        void(table)
    assert table.to_json() == before


def test_a_player_who_left_is_owed_what_they_had_put_in():
    table = cash_table()
    hand = table.deal()
    for action in ("raise to 100", "call", "call"):
        hand.act(action)
    assert table.leave("p0") == 900
    table = restored(table)
    void(table)
    assert (table.stacks[:3], table.owed, table.rake) == ((None, 1000, 1000), {"p0": 100}, 0)
    assert (table.view(None).pot, restored(table).collect("p0")) == (0, 100)


def test_whoever_sits_down_in_a_void_first_hand_is_dealt_into_the_next():
    table = table_with([0, 1, 2], button=None)
    button = table.deal().button
    table.sit("dee", stack=100)
    void(table)
    hand = restored(table).deal()
    assert (hand.button, hand.seats) == (button, (0, 1, 2, 3))


def test_a_void_hand_cannot_be_sampled_or_written_as_a_history():
    table = cash_table()
    hand = table.deal()
    void(table)
    for call in (lambda view: view.sample(), pr.phh.dumps, pr.sites.dumps):
        with pytest.raises(pr.RulesError, match="void"):
            call(hand.view(0))


MIXED = Rotation(
    [
        GAME,
        variants.SEVEN_CARD_STUD,
        variants.SHORT_DECK_HOLDEM,
        GAME.replace(blinds=Blinds.antes_only(1)),
    ],
    hands=2,
)


def come_or_go(table, player, roll):
    if player not in table.players:
        table.sit(player, stack=10_000)
    elif roll < 0.2:
        table.leave(player)
    elif roll < 0.5:
        table.sit_out(player)
    else:
        table.sit_in(player, post=roll < 0.8)


def arrangement(table, bomb_pot):
    hand = table.deal(bomb_pot=bomb_pot)
    posts = [event for event in hand.events if isinstance(event, pr.poker.Posted)]
    return hand.game, hand.seats, positions(hand), posts


@pytest.mark.parametrize("seed", range(8))
def test_a_table_arranges_its_hands_as_a_twin_does_that_never_dealt_the_void_ones(seed):
    rng, options = random.Random(seed), {"button_rule": ("moving", "dead")[seed % 2], "seats": 6}
    table, twin = (
        table_with([0, 1, 2], game=(GAME, MIXED)[seed > 3], stack=10_000, **options) for _ in "ab"
    )
    for _ in range(60):
        for _ in range(rng.choice([0, 1, 1, 2]) * table.can_deal):
            table.deal(bomb_pot=rng.choice([None, None, 5]))
            table = restored(table) if rng.random() < 0.2 else table
            void(table)
            table = restored(table) if rng.random() < 0.2 else table
        change = f"p{rng.randrange(6)}", rng.random()
        for each in (table, twin):
            come_or_go(each, *change)
        assert [*map(table.status_of, seated(table))] == [*map(twin.status_of, seated(twin))]
        if twin.can_deal:
            bomb_pot = rng.choice([None, None, None, 5])
            assert arrangement(table, bomb_pot) == arrangement(twin, bomb_pot)
            for each in (table, twin):
                while each.hand:
                    each.time_out(each.players[each.hand.to_act], turn=each.turn)
    assert table.deals > twin.deals > 10


def test_the_other_tables_wait_for_a_void_hand_to_be_dealt_again_in_hand_for_hand_play():
    event = tournament(4, seats=2, payouts=(50, 30, 20))
    assert event.hand_for_hand
    fold_round(event.tables[0].deal())
    stacks, hand = event.stacks, event.tables[1].deal()
    hand.act("all in")
    void(event.tables[1])
    event = restored(event)
    assert (event.stacks, event.ready_tables()) == (stacks, event.tables[1:])
    assert positions(fold_round(event.tables[1].deal())) == positions(hand)
    assert event.ready_tables() == event.tables
