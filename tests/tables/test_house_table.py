"""Bankrolls, stakes and limits at a house table."""

from decimal import Decimal, localcontext

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.tables import HouseTable

FLUSH = {"hole": ["As Ks"], "dealer": "9d 4c", "board": "Qs 7s 2s 9h 3d"}
LOSS = {"hole": ["4d 5c"], "dealer": "Ac Ad", "board": "Qs 7s 2s 9h Jd"}


def table_for(bankroll, game=variants.ULTIMATE_HOLDEM, **options):
    table = HouseTable(game, seats=2, seed=1, **options)
    table.sit("ann", bankroll=bankroll)
    return table


def test_a_bankroll_lasts_from_round_to_round_and_the_stakes_repeat():
    table = table_for(1000)
    table.stake("ann", {"ante": 5, "trips": 5})
    round_ = table.deal(**FLUSH)
    assert (table.round, table.bankrolls) == (round_, (985, None))
    with localcontext(prec=2):
        round_.act("bet 4x")
    assert table.bankrolls[0] == Decimal("1067.50")  # Ante 5, Blind 7.50, Play 20, Trips 35
    assert table.deal(**LOSS).stakes[0] == {"ante": 5, "blind": 5, "trips": 5}
    table.act("ann", "bet 3x", turn=table.turn)
    assert table.house_net == Decimal("-37.50")
    assert table.leave("ann") == Decimal("1037.50")


@pytest.mark.parametrize("game", [variants.ULTIMATE_HOLDEM, variants.CASINO_HOLDEM])
def test_a_seat_cannot_stake_so_much_that_it_could_not_stay_in(game):
    table = table_for("29.99", game)  # Ante, Blind and 1x; or Ante and a call of 2x
    with pytest.raises(pr.RulesError, match=r"need 30\.00 to stay in"):
        table.stake("ann", {"ante": 10})
    with pytest.raises(pr.RulesError, match="to stay in"):
        table.add_chip("ann", "ante", 10)
    assert table.stakes[0] == {}
    table.top_up("ann", "0.01", payment="tx-1")
    assert table.add_chip("ann", "ante", 10) == 10


def test_a_seat_is_offered_only_the_bets_that_it_can_pay():
    table = table_for(55)
    table.stake("ann", {"ante": 10})
    assert list(map(str, table.deal().legal_actions())) == ["check", "bet 3x"]


def test_stakes_that_the_bankroll_no_longer_covers_sit_the_round_out():
    table = table_for(50)
    table.stake("ann", {"ante": 10})
    table.deal(**LOSS).act("bet 3x")
    assert not table.can_deal
    with pytest.raises(pr.RulesError, match=r"'ann': these stakes need 30\.00"):
        table.deal()
    table.sit("bo", bankroll=100)
    table.stake("bo", {"ante": 5})
    assert table.deal().seats == (1,)


def test_stakes_are_built_from_chips_that_stop_at_the_maximum_and_then_clear_the_spot():
    table = table_for(10_000)
    table.stake("ann", {"ante": 475})
    assert [table.add_chip("ann", "blind", chip) for chip in (50, 5, 100)] == [500, 0, 100]
    stakes = [table.add_chip("ann", "trips", chip) for chip in (50, 25, 25, 5, 10)]
    assert stakes == [50, 75, 100, 0, 10]
    assert table.stakes[0] == {"ante": 100, "blind": 100, "trips": 10}
    table.clear("ann", "ante")
    assert table.stakes[0] == {"trips": 10}
    assert not table.can_deal  # Trips plays only beside an Ante
    table.clear("ann")
    assert table.stakes[0] == {}


def test_trips_needs_an_ante_first():
    table = table_for(100)
    with pytest.raises(pr.RulesError, match="put a chip on ante first"):
        table.add_chip("ann", "trips", 5)
    assert table.stakes[0] == {}


def test_a_tables_limits_replace_the_games():
    table = table_for(1000, variants.CASINO_HOLDEM, limits={"ante": (10, 50), "aa": (None, 5)})
    for stakes in ({"ante": 5}, {"ante": 55}, {"ante": 10, "aa": 6}):
        with pytest.raises(pr.RulesError, match=r"minimum|limit"):
            table.stake("ann", stakes)
    table.add_chip("ann", "ante", 5)
    assert not table.can_deal
    table.add_chip("ann", "ante", 5)
    assert table.can_deal


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda t: t.add_chip("ann", "ante", 7), pr.RulesError, "no chip of 7"),
        (lambda t: t.add_chip("ann", "play", 5), pr.RulesError, "'ante', 'blind', 'trips'"),
        (lambda t: t.stake("ann", {"ante": 5.0}), TypeError, "not float"),
        (lambda t: t.sit("bo", bankroll="0.001"), pr.RulesError, "multiple of"),
        (lambda t: t.sit("bo", bankroll=0), pr.RulesError, "more than 0"),
        (lambda t: t.deal(dealer="As As"), pr.CardError, "As"),
        (lambda t: HouseTable(t.game, limits={"anty": (1, 2)}), pr.RulesError, "not 'anty'"),
        (lambda t: HouseTable(t.game, limits={"ante": (5,)}), pr.RulesError, "a minimum and"),
        (lambda t: HouseTable(variants.TEXAS_HOLDEM), TypeError, "HouseGame"),
    ],
)
def test_a_refused_call_names_its_cause_and_changes_nothing(call, error, cause):
    table = table_for(100)
    table.stake("ann", {"ante": 5})
    before = table.to_json()
    with pytest.raises(error, match=cause):
        call(table)
    assert table.to_json() == before


def test_a_leaver_takes_what_is_not_staked_and_collects_the_rest():
    table = table_for(100)
    table.sit("bo", bankroll=100)
    for player in ("ann", "bo"):
        table.stake(player, {"ante": 10})
    table.deal(**FLUSH).act("bet 4x")
    with pytest.raises(pr.RulesError, match="until the round is over"):
        table.stake("ann", {"ante": 5})
    assert table.leave("ann") == 40
    assert table.leave("bo") == 80  # checks twice and folds, which ends the round
    assert table.owed == {"ann": 125}  # stakes of 60, and wins of 10, 15 and 40
    assert table.collect("ann") == 125
