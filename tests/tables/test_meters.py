"""A house table's jackpot meters."""

import json
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import HoleTable, Jackpot, SideBet
from pokerrules.tables import HouseTable, Meter

GAME = variants.CASINO_HOLDEM.replace(side_bets=[variants.PROGRESSIVE])
METER = Meter(50_000, feed="33.3%", restart=10_000)
ROYAL, STRAIGHT_FLUSH, NOTHING = "As Ks", "9s 8s", "2d 7h"


def open_table(game=GAME, meter=METER, **options):
    table = HouseTable(game, meters={"progressive": meter}, **options)
    for player in ("ann", "bo"):
        table.sit(player, bankroll=10_000)
        table.stake(player, {"ante": 5, "progressive": 1})
    return table


def fold_round(table, *holes):
    round_ = table.deal(hole=holes, board="Qs Js Ts")
    while not round_.is_over:
        round_.act("fold")


def test_stakes_feed_a_meter_exactly():
    table = open_table()
    shown = []
    for _ in range(5):
        fold_round(table, NOTHING, "3d 7c")
        table = HouseTable.from_json(table.to_json())
        shown.append(str(table.meters["progressive"] - 50_000))
    assert shown == ["0.66", "1.33", "1.99", "2.66", "3.33"]  # 0.666 a round


def test_a_part_share_comes_off_the_meter():
    table = open_table()
    fold_round(table, STRAIGHT_FLUSH, NOTHING)
    assert table.meters == {"progressive": Decimal("45000.66")}
    assert table.bankrolls[:2] == (10_000 - 6 + 5_000, 10_000 - 6)


def test_a_royal_takes_the_rest_and_the_meter_restarts():
    table = open_table()
    fold_round(table, ROYAL, STRAIGHT_FLUSH)
    assert table.bankrolls[:2] == (10_000 - 6 + 45_000, 10_000 - 6 + 5_000)
    assert (table.meters, table.house_net) == ({"progressive": Decimal("10000.66")}, 12 - 50_000)


def test_a_fixed_prize_leaves_the_meter_alone():
    table = open_table(meter=700)
    fold_round(table, "Qh Qd", NOTHING)
    assert (table.meters, table.bankrolls[0]) == ({"progressive": 700}, 10_000 - 6 + 9)


def test_money_is_conserved_through_many_jackpots_and_restarts():
    bet = SideBet("progressive", HoleTable({"22+": Jackpot("100%"), "A2+,K2+": Jackpot("33%")}))
    table = open_table(GAME.replace(side_bets=[bet]), Meter(77, feed="50%", restart=20), seed=1)
    rng, put_in, paid, restarts = Random(1), Decimal(77), 0, 0
    for _ in range(60):
        before = table.meters["progressive"]
        table.deal()
        table = HouseTable.from_json(table.to_json())
        round_ = table.round
        while not round_.is_over:
            round_.act(rng.choice(round_.legal_actions()))
        prizes = sum(round_.settlement(seat)["progressive"].returned for seat in (0, 1))
        assert prizes <= before
        if any(round_.view(seat).hole in pr.Range("22+") for seat in (0, 1)):
            put_in, restarts = put_in + 20 - (before - prizes), restarts + 1
        put_in, paid = put_in + 1, paid + prizes
        assert table.meters["progressive"] == put_in - paid
        assert sum(table.bankrolls[:2]) + table.house_net == 20_000
    assert restarts > 1


def test_a_player_who_leaves_in_a_draw_stands_pat():
    table = HouseTable(variants.JACKS_OR_BETTER)
    table.sit("ann", bankroll=10)
    table.stake("ann", {"ante": 1})
    table.deal(hole=["As Ks Qs Js Ts"])
    assert table.leave("ann") == 9 + 800


def test_a_jackpot_needs_a_meter():
    with pytest.raises(pr.RulesError, match="needs a meter"):
        HouseTable(GAME)
    with pytest.raises(pr.RulesError, match="percentage"):
        Meter(100, feed="0.7")


def test_a_golden_table_with_a_meter_opens_and_goes_on():
    text = (Path(__file__).parent / "golden/v2-house-table-meters.json").read_text()
    table = HouseTable.from_json(text)
    table.round.act("fold")
    table.round.act("fold")
    # A tenth of 50,000.66 rounds down to 5,000.06, and two rounds have fed 1.332.
    assert table.meters == {"progressive": Decimal("50001.33") - Decimal("5000.06")}
    damaged = json.loads(text)
    damaged["meters"]["progressive"]["amount"] = "60000.66"
    with pytest.raises(pr.FormatError, match="table's meters"):
        HouseTable.from_json(json.dumps(damaged))


@pytest.mark.parametrize("field", ["amount", "restart"])
@pytest.mark.parametrize("rounds", [[], [NOTHING], [STRAIGHT_FLUSH], [ROYAL]])
def test_a_meter_that_was_edited_between_rounds_is_refused(rounds, field):
    table = open_table()
    for hole in rounds:
        fold_round(table, hole, "3d 7c")
    damaged = json.loads(table.to_json())
    damaged["meters"]["progressive"][field] = "900000.70"
    with pytest.raises(pr.FormatError, match="progressive meter"):
        HouseTable.from_json(json.dumps(damaged))


def test_a_meter_must_follow_from_the_round_that_has_ended():
    table = open_table()
    fold_round(table, NOTHING, "3d 7c")
    damaged = table.to_json().replace("50000.66", "90000.66").replace("5000066", "9000066")
    with pytest.raises(pr.FormatError, match="table's meters"):
        HouseTable.from_json(damaged)
