"""The record of a finished deal, and the outside wallet that is kept by it."""

import decimal
import json
import random
from decimal import Decimal

import jsonschema
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HouseGame, Street
from pokerrules.poker import PotLimit
from pokerrules.tables import DealRecord, HouseTable, Table
from tests.games import BUILT_INS
from tests.tables.play import GAME, seated, showdown, table_with, tournament

SCHEMA = jsonschema.Draft202012Validator(pr.json_schema("deal-record"))


def ultimate_table(**options):
    table = HouseTable(variants.ULTIMATE_HOLDEM, limits={"ante": (5, 100)}, **options)
    table.sit("ann", seat=2)
    table.stake("ann", {"ante": 10, "trips": 5})
    return table


def test_a_round_is_recalled_in_full():
    table = ultimate_table()
    assert table.record is None
    round_ = table.deal(hole={2: "As Ks"}, dealer="9d 4c", board="Qs 7s 2s 9h 3d")
    assert table.record is None
    round_.act("bet 4x")
    with decimal.localcontext(prec=1):
        record = table.record
    assert (record.fingerprint, record.deal, record.table) == (table.game.fingerprint, 1, None)
    assert (record.boards, record.events) == ((round_.board,), round_.secret_events)
    assert record.dealer == pr.parse_cards("9d 4c")
    assert record.dealer_hand == pr.evaluate("9d 4c Qs 7s 2s 9h 3d").describe()
    (ann,) = record.seats
    assert (ann.seat, ann.player, ann.cards) == (2, "ann", pr.parse_cards("As Ks"))
    assert ann.hand == pr.evaluate("As Ks Qs 7s 2s").describe()
    # The Ante and the Play win 10 and 40, a flush pays the Blind 3 to 2, and Trips 7 to 1.
    assert (ann.staked, ann.net, ann.returned) == (65, 100, 165)
    assert ann.payouts == tuple(round_.settlement(2).values())
    assert repr(record) == "<DealRecord: Ultimate Texas Hold'em, deal 1>"
    SCHEMA.validate(json.loads(record.to_json()))
    with pytest.raises(pr.FormatError, match="do not agree"):
        DealRecord.from_json(record.to_json().replace('"165.00"', '"166.00"'))


@pytest.mark.parametrize("game", BUILT_INS, ids=lambda game: game.name)
def test_a_record_adds_up_to_what_the_actions_cost_and_loads_again(game):
    rng, is_house = random.Random(1), isinstance(game, HouseGame)
    if is_house:
        limits = {bet.name: (None, 100) for bet in (*game.wagers, *game.side_bets)}
        table = HouseTable(game, limits=limits, seed=1)
        table.sit("ann")
        table.stake("ann", {game.wagers[0].name: 10})
    else:
        table = Table(game, seed=1)
        for player in ("ann", "bo"):
            table.sit(player, stack=100)
    state = table.deal()
    paid = sum(event.amount for event in state.events if hasattr(event, "amount"))
    while not state.is_over:
        action = rng.choice(state.legal_actions())
        paid += state.legal_actions().cost(action)
        state.act(action)
    record = table.record
    assert sum(each.staked for each in record.seats) == paid
    assert paid - sum(each.returned for each in record.seats) == (is_house and table.house_net)
    assert pr.from_json(record.to_json()) == record == pr.from_json(table.to_json()).record


@pytest.mark.parametrize("make", [ultimate_table, lambda: table_with([0, 1])])
def test_a_void_record_keeps_the_cards_that_no_event_holds(make):
    table = make()
    table.deal(live=True)
    for card in ("As", "Kd", "Qh"):
        table.supply(card)
    table.void(turn=table.turn, reason="a card fell")
    record = pr.from_json(table.to_json()).record
    assert sorted(record.loose_cards) == sorted(pr.parse_cards("As Kd Qh"))
    assert all(each.returned == each.staked > 0 and not each.hand for each in record.seats)
    SCHEMA.validate(json.loads(record.to_json()))


def test_a_record_outlasts_its_tournament_table():
    event = tournament(4, seats=3)
    table = event.tables[0]
    winner, loser = seated(table)
    showdown(table, [winner, loser])
    assert table not in event.tables
    record = table.record
    assert (record.table, record.deal) == (1, 1)
    assert {each.player: each.net for each in record.seats} == {winner: 1000, loser: -1000}
    assert pr.from_json(event.to_json()).record_of(loser) == record


def test_an_outside_wallet_is_never_held_paid_or_owed_by_the_table():
    table, wallet = ultimate_table(seed=1, saved_events=10), Decimal(0)
    table.sit("bo", bankroll=500, seat=0)
    table.stake("bo", {"ante": 5})
    for last in [False] * 9 + [True]:
        table.deal()
        if last:
            assert table.leave("ann") == 0
        table = pr.from_json(table.to_json())
        assert (table.bankrolls[2], table.overview().seats[2].stack) == (None, None)
        while table.round:
            table.round.act("bet 4x")
        wallet += table.record.seats[1].net
    assert wallet + table.bankrolls[0] - 500 + table.house_net == 0 != wallet
    assert (seated(table), table.owed) == (["bo"], {})
    with pytest.raises(pr.RulesError, match="outside wallet"):
        ultimate_table().top_up("ann", 5, payment=1)


FORCING = [
    Street("river", board=5, choices=["bet 1x", "bet 2x"]),
    Street("river", board=5, choices=["check", "bet 1x"], needs={"check": "flush"}),
]


@pytest.mark.parametrize("street", FORCING)
def test_an_outside_wallet_is_refused_where_the_table_might_have_to_bet_for_it(street):
    table = HouseTable(variants.ULTIMATE_HOLDEM.replace(streets=[street]))
    with pytest.raises(pr.RulesError, match=r"river can force a bet.*give the player a bankroll"):
        table.sit("ann")
    assert seated(table) == []


@pytest.mark.parametrize("street", FORCING)
def test_a_player_who_leaves_cannot_take_what_a_forced_bet_will_cost(street):
    table = HouseTable(variants.ULTIMATE_HOLDEM.replace(streets=[street]))
    for name in ("ann", "bo"):
        table.sit(name, bankroll=100)
        table.stake(name, {"ante": 10})
    table.deal(hole=["3c 4d", "3d 4c"], dealer="As Ah", board="Qs 7s 2h 9h Kd")
    taken = table.leave("bo")
    table.act("ann", "bet 1x", turn=table.turn)
    assert (taken, table.collect("bo")) == (0, 100 - 3 * 10)  # the Ante, Blind and bet all lose


def code_of(call, *arguments):
    with pytest.raises(pr.PokerError) as caught:
        call(*arguments)
    return caught.value.code


def test_a_house_tables_refusals_have_a_cashiers_codes():
    table = ultimate_table()
    table.sit("bo", bankroll=50, seat=0)
    assert code_of(table.stake, "bo", {"ante": 4}) == "below-minimum"
    assert code_of(table.stake, "ann", {"ante": 101}) == "above-maximum"
    assert code_of(table.stake, "bo", {"ante": 20}) == "not-enough-money"
    assert code_of(table.add_chip, "bo", "ante", 25) == "not-enough-money"
    table.stake("bo", {"ante": 10})
    legal = table.deal().legal_actions()
    assert (legal.cost("bet 3x"), legal.cost("check")) == (30, 0)
    assert code_of(legal.cost, "bet 4x") == "not-enough-money"
    assert code_of(legal.cost, "bet 2x") == "illegal-action"
    assert code_of(table.stake, "bo", {"ante": 5}) == "betting-closed"
    assert code_of(table.add_chip, "ann", "ante", 5) == "betting-closed"


@pytest.mark.parametrize(
    ("stack", "action", "answer"),
    [
        (100, "call", 5),
        (100, "fold", 0),
        (100, "raise to 30", 25),
        (25, "all in", 20),
        (100, "raise to 19", "below-minimum"),
        (100, "raise to 31", "above-maximum"),
        (100, "all in", "above-maximum"),
        (25, "raise to 26", "not-enough-money"),
        (8, "raise to 20", "not-enough-money"),
        (100, "check", "illegal-action"),
    ],
)
def test_what_the_small_blind_pays_at_pot_limit_or_why_it_cannot(stack, action, answer):
    legal = GAME.replace(betting=PotLimit()).deal([stack, 100]).legal_actions()
    assert (legal.cost(action) if action in legal else code_of(legal.cost, action)) == answer
