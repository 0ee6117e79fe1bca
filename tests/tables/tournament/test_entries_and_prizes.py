"""Late entry, the add-on, bounties, fixed prizes and deals."""

import json
import random
from decimal import Decimal

import pytest

import pokerrules as pr
from pokerrules.poker import Blinds, NoLimit
from pokerrules.tables import AddOn, BountyWon, Eliminated, Entered, Level, Rebuys, TableOpened
from pokerrules.tables.tournament.prizes import Accounts, chip_chop
from tests.tables.play import BOARD, check_down, seated, showdown, tournament

WITH_BREAK = [Level(Blinds(5, 10), minutes=1, break_minutes=1), Level(Blinds(5, 10), minutes=1)]


def results(event):
    return [(each.place, each.player, each.prize) for each in event.standings]


def reloaded(event):
    return pr.from_json(event.to_json())


def test_a_late_entry_opens_a_table_only_when_every_seat_is_taken():
    event = tournament(17, late_entry=1)
    assert [type(each) for each in event.register("dee")] == [Entered]
    assert [len(seated(table)) for table in event.tables] == [9, 9]
    assert [type(each) for each in event.register("eve")[:2]] == [TableOpened, Entered]
    assert sorted(len(seated(table)) for table in event.tables) == [6, 6, 7]
    assert (event.stacks["eve"], event.view("eve"), event.prize_pool) == (1000, None, 1900)


@pytest.mark.parametrize(
    "terms", [{}, {"payouts": (50, 20, 20, 10)}, {"prizes": (450, 200, 130)}, {"prizes": (40,)}]
)
def test_the_bubble_is_found_without_dividing_the_pool(terms, monkeypatch):
    event = tournament(2, late_entry=1, **terms)
    for number in range(45):
        with monkeypatch.context() as patch:
            patch.delattr(Accounts, "prizes")
            event.register(f"late {number}")
        assert event._director.accounts.paid_places == len(event.prizes)


def test_entries_close_when_the_next_level_starts():
    event = tournament(2, levels=WITH_BREAK, late_entry=1)
    event.advance(119)
    event.register("dee")
    event.advance(1)
    assert not event.can_register
    with pytest.raises(pr.RulesError, match="closed after level 1"):
        event.register("eve")


def test_places_and_prizes_follow_the_final_number_of_entries():
    event = tournament(3, late_entry=1)
    showdown(event.tables[0], ["p0", "p1"])
    assert (results(event), event.prizes) == ([(3, "p1", 0)], (300,))
    event.register("p1")
    showdown(event.tables[0], ["p0", "p1"])
    showdown(event.tables[0], ["p0", "p2"])
    first, second = Decimal("266.67"), Decimal("133.33")  # 400 at 2 to 1
    expected = [(1, "p0", first), (2, "p2", second), (3, "p1", 0), (4, "p1", 0)]
    assert results(event) == results(reloaded(event)) == expected


def test_percentages_for_places_that_nobody_has_entered_for_go_to_the_others():
    event = tournament(2, late_entry=1, payouts=(50, 30, 20))
    assert event.prizes == (125, 75)
    event.register("dee")
    assert event.prizes == (150, 90, 60)


def test_the_add_on_is_sold_once_in_its_break_and_between_hands():
    event = tournament(2, seats=2, levels=WITH_BREAK, add_on=AddOn(1, chips=500, price=55, fee=5))
    hand = event.tables[0].deal(hole=["As Kh", "Ah Ks"], board=BOARD)
    assert event.add_on_offers == ()
    event.advance(60)
    with pytest.raises(pr.RulesError, match="until the hand is over"):
        event.add_on("p0")
    check_down(hand)
    before = event.stacks["p0"]
    event.add_on("p0")
    assert (event.stacks["p0"] - before, event.prize_pool, event.fees) == (500, 250, 5)
    assert reloaded(event).add_on_offers == ("p1",)
    event.advance(60)
    with pytest.raises(pr.RulesError, match="no open offer"):
        event.add_on("p1")


def test_a_bounty_goes_to_the_winner_of_the_last_pot_that_the_loser_could_win():
    event = tournament(4, bounty=20)
    [table] = event.tables
    hand = table.deal()
    while not hand.is_over:
        hand.act("fold")
    short, big = table.players[hand.small_blind_seat], table.players[hand.big_blind_seat]
    loser = table.players[hand.button]
    showdown(table, [short, big, loser])  # the best hand wins only the main pot
    assert {player: won for player, won in event.bounties.items() if won} == {big: 20}


def test_tied_winners_share_a_bounty_with_the_odd_cent_from_the_buttons_left():
    event = tournament(3, bounty="0.05", seats=3)
    [table] = event.tables
    button, small, big = ((table.button + step) % 3 for step in range(3))
    names = table.players
    hand = table.deal(hole={button: "As Ah", small: "Ks Kh", big: "Ac Ad"}, board=BOARD)
    while not hand.is_over:
        hand.act("all in")
    won = [(e.player, e.on, str(e.amount)) for e in event.events if isinstance(e, BountyWon)]
    assert won == [(names[big], names[small], "0.03"), (names[button], names[small], "0.02")]


def test_in_hi_lo_a_bounty_goes_to_the_high_hand():
    event = tournament(3, game=pr.variants.OMAHA_HI_LO.replace(betting=NoLimit()), bounty=20)
    [table] = event.tables
    holes = {"p0": "Ah 3d Qc Qd", "p1": "Js Jh Kc Kd", "p2": "Tc Td 4c 4d"}
    hand = table.deal(hole={table.seat_of(p): holes[p] for p in holes}, board="2c 7d 8h Jd Ks")
    while not hand.is_over:
        hand.act("all in")
    assert event.stacks == {"p0": 1500, "p1": 1500}
    assert event.bounties == {"p0": 0, "p1": 20, "p2": 0}
    words = {each.player: each.description for each in table.overview().shown}
    assert (words["p0"].count(";"), words["p1"].count(";")) == (1, 0)  # only one has a low


def test_a_rebuy_buys_a_new_bounty_and_the_champion_collects_their_own():
    event = tournament(2, buy_in=110, fee=10, bounty=20, rebuys=Rebuys(1, limit=1))
    showdown(event.tables[0], ["p0", "p1"])
    event.rebuy("p1")
    showdown(event.tables[0], ["p0", "p1"])
    assert (event.bounties, event.prize_pool, event.fees) == ({"p0": 60, "p1": 0}, 240, 30)


@pytest.mark.parametrize(
    ("entries", "prizes", "paid"),
    [
        (81, [900] * 9, [900] * 9),
        (85, [900] * 9, [900] * 9 + [400]),
        (20, [900], [900, 900, 200]),
        (10, [700, 500], [700, 300]),
        (2, [50, 20], [115, 85]),
    ],
)
def test_fixed_prizes_pay_out_the_whole_pool(entries, prizes, paid):
    assert list(tournament(entries, prizes=prizes, late_entry=1).prizes) == paid


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"prizes": [300, 200]}, "add up to 500.00, and the pool is only 400.00"),
        ({"prizes": [10] * 5}, "only 4 players"),
        ({"prizes": [10, 20]}, "first place down"),
        ({"prizes": []}, "at least one"),
        ({"prizes": [400], "payouts": [100]}, "not both"),
        ({"fee": 60, "bounty": 50}, "come out of the buy-in"),
        ({"late_entry": 3}, "the last level is 2"),
        ({"add_on": AddOn(1, chips=1, price=1)}, "needs a break after level 1"),
    ],
)
def test_impossible_terms_are_refused(options, cause):
    with pytest.raises(pr.RulesError, match=cause):
        tournament(4, **options)


def test_a_deal_divides_exactly_the_prizes_not_yet_paid():
    event = tournament(3, payouts=(50, 30, 20))
    showdown(event.tables[0], ["p0", "p1"])
    before = event.to_json()
    for amounts, cause in (
        ({"p0": 200, "p2": 100}, "not yet paid are 240.00"),
        ({"p0": 240}, "leaves out 'p2'"),
        ({"p0": 100, "p1": 40, "p2": 100}, "'p1' is not in"),
    ):
        with pytest.raises(pr.RulesError, match=cause):
            event.end_by_deal(amounts)
    assert event.to_json() == before
    assert event.end_by_deal({"p0": 110, "p2": 130})[-1].winner == "p0"
    assert results(reloaded(event)) == [(1, "p0", 110), (2, "p2", 130), (3, "p1", 60)]
    assert (event.status, event.ready_tables()) == ("over", ())


def test_a_tournament_in_which_everyone_is_absent_can_be_ended():
    event = tournament(12, seats=4)
    for player in event.stacks:
        event.sit_out(player)
    event.end_by_deal()
    assert {(each.place, each.prize) for each in event.standings} == {(1, 100)}


def test_a_chip_chop_pays_between_the_lowest_prize_and_the_highest():
    assert chip_chop([500, 300, 200], [5, 3, 2]) == [400, 320, 280]  # 200 each, and 400 by chips
    assert chip_chop([500, 300, 200], [98, 1, 1]) == [500, 250, 250]
    rng = random.Random(1)
    for _ in range(500):
        stacks = sorted(rng.choices([1, 2, 7, 90], k=rng.randint(2, 6)), reverse=True)
        prizes = sorted(rng.choices(range(20), k=rng.randint(0, len(stacks))), reverse=True)
        shares = chip_chop(prizes, stacks)
        assert sum(shares) == sum(prizes)
        assert shares == sorted(shares, reverse=True)
        assert shares[0] <= max(prizes, default=0)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0), (2, 0, 1)])
def test_places_follow_the_order_of_busting_whoever_declines_a_rebuy_first(order):
    event = tournament(27, rebuys=Rebuys(1))
    losers = [seated(table)[1] for table in event.tables]
    for table in event.tables:
        showdown(table, seated(table)[:2])
    for index in order:
        event.decline_rebuy(losers[index])
        event = reloaded(event)
    assert results(event) == [(25, losers[2], 0), (26, losers[1], 0), (27, losers[0], 0)]
    assert {e.player: e.place for e in event.events if isinstance(e, Eliminated)}[losers[0]] == 27


def test_delaying_a_rebuy_into_hand_for_hand_play_wins_no_share_of_a_prize():
    event = tournament(7, seats=4, rebuys=Rebuys(1), payouts=(30, 25, 20, 15, 10))
    large, small = event.tables
    slow, quick = seated(small)[1], seated(large)[1]
    showdown(small, seated(small)[:2])
    showdown(large, seated(large)[:2])
    event.decline_rebuy(quick)
    assert event.hand_for_hand
    winner = max(seated(large), key=event.stacks.get)
    last = min(seated(large), key=event.stacks.get)
    showdown(large, [winner, last])
    event = reloaded(event)
    event.decline_rebuy(last)
    event.decline_rebuy(slow)
    assert results(event) == [(5, last, 70), (6, quick, 0), (7, slow, 0)]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data["terms"].update(late_entry=None), "no right to enter late"),
        (lambda data: data["events"][1].update(amount="19.00"), "bounties"),
        (lambda data: data.update(finishers=[["p2"]]), "finishers"),
        (lambda data: data.update(held_places=[[1, 0]]), "places that it holds"),
        (lambda data: data["events"][4]["standings"][0].update(prize="1"), "deal adds up"),
    ],
)
def test_a_damaged_snapshot_is_refused(damage, cause):
    event = tournament(3, late_entry=1, bounty=20)
    showdown(event.tables[0], ["p0", "p1"])
    event.register("dee")
    event.end_by_deal()
    data = json.loads(event.to_json())
    damage(data)
    with pytest.raises(pr.FormatError, match=cause):
        pr.from_json(json.dumps(data))
