"""A request that arrives late or twice moves no money and shows no card."""

import json

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.tables import HouseTable, Table
from tests.tables.play import GAME, fold_round, table_with, tournament


def cash():
    table = Table(GAME, max_buy_in=1000, seed=1)
    table.sit("ann", stack=500), table.sit("bo", stack=500)
    return table


def house():
    table = HouseTable(variants.ULTIMATE_HOLDEM, seed=1)
    for player in "ann", "bo":
        table.sit(player, bankroll=500)
        table.stake(player, {"ante": 5})
    return table


def money(table):
    return table.stacks if isinstance(table, Table) else table.bankrolls


each_table = pytest.mark.parametrize("make", [cash, house])


def test_a_repeated_call_of_5_does_not_call_an_all_in():
    table = table_with([0, 1])
    table.deal()
    turn = table.turn
    table.act("p0", "call", turn=turn)
    table.act("p1", "all in", turn=table.turn)
    with pytest.raises(pr.IllegalAction, match="is for turn"):
        table.act("p0", "call", turn=turn)
    assert table.stacks[0] == 990


@pytest.mark.parametrize("make", [cash, house, lambda: tournament(2).tables[0]])
@pytest.mark.parametrize("missing", [{}, {"turn": None}])
def test_a_request_must_name_its_turn(make, missing):
    table = make()
    deal = table.deal()
    player, turn = table.players[deal.to_act], table.turn
    with pytest.raises(TypeError, match="turn"):
        table.act(player, deal.legal_actions()[0], **missing)
    with pytest.raises(TypeError, match="turn"):
        table.time_out(player, **missing)
    assert table.turn == turn


@pytest.mark.parametrize("missing", [{}, {"turn": None}])
def test_showing_cards_must_name_its_turn(missing):
    table = cash()
    fold_round(table.deal())
    with pytest.raises(TypeError, match="turn"):
        table.show("ann", **missing)
    assert table.overview().shown == ()


@each_table
@pytest.mark.parametrize("missing", [{}, {"payment": None}, {"payment": True}, {"payment": 1.0}])
def test_a_top_up_must_name_its_payment(make, missing):
    table = make()
    with pytest.raises(TypeError, match="payment"):
        table.top_up("ann", 100, **missing)
    assert money(table)[0] == 500


@each_table
def test_a_repeated_top_up_changes_nothing_whatever_has_happened_since(make):
    table = make()
    table.top_up("ann", 500, payment=7)
    assert money(table)[0] == 1000
    for change in lambda t: None, lambda t: t.deal(), lambda t: t.leave("ann"):
        change(table)
        saved = table.to_json()
        table = pr.from_json(saved)
        table.top_up("ann", 500, payment="7")
        assert table.to_json() == saved


@each_table
@pytest.mark.parametrize(("player", "amount"), [("ann", 101), ("bo", 100)])
def test_a_payments_id_cannot_stand_for_another_payment(make, player, amount):
    table = make()
    table.top_up("ann", 100, payment="a")
    table = pr.from_json(table.to_json())
    with pytest.raises(pr.RulesError, match="an id of its own"):
        table.top_up(player, amount, payment="a")
    assert money(table)[:2] == (600, 500)


def test_a_refused_top_up_does_not_use_up_its_id():
    table = cash()
    with pytest.raises(pr.RulesError, match="above the maximum"):
        table.top_up("ann", 501, payment="a")
    table.top_up("ann", 500, payment="a")
    assert table.stacks[0] == 1000


@each_table
def test_a_table_remembers_only_its_latest_payments(make):
    table = make()
    for payment in [*range(300), *range(44, 300)]:
        table.top_up("ann", 1, payment=payment)
    assert money(table)[0] == 800
    assert len(json.loads(table.to_json())["ledger"]["payments"]) == 256


@pytest.mark.parametrize(("make", "amount"), [(cash, {"stack": 50}), (house, {"bankroll": 50})])
def test_a_repeated_buy_in_is_taken_once(make, amount):
    table = make()
    assert [table.sit("cy", payment="a", **amount) for _ in range(2)] == [2, 2]
    assert table.leave("cy") == 50
    with pytest.raises(pr.RulesError, match=r"was taken already, and .* has left since"):
        table.sit("cy", payment="a", **amount)


@each_table
def test_a_late_request_to_deal_does_not_deal_again(make):
    table = make()
    turn = table.turn
    deal = table.deal(turn=turn)
    while not deal.is_over:
        table.time_out(table.players[deal.to_act], turn=table.turn)
    with pytest.raises(pr.IllegalAction, match="is for turn"):
        table.deal(turn=turn)
    assert table.deals == 1
