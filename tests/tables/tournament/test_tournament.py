"""A tournament's money, clock, places and re-buys."""

import json
import random
import weakref
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

import pokerrules as pr
from pokerrules import tables, variants
from pokerrules.poker import Blinds, FixedLimit, Rake
from pokerrules.tables import Level, Rebuys
from tests.tables.play import GAME, LEVELS, fold_round, seated, showdown, structure, tournament

SMALL, BIG = Blinds(5, 10), Blinds(50, 100)


def kinds(events):
    return [type(event) for event in events]


def results(event):
    return [(each.place, each.player, each.prize) for each in event.standings]


@pytest.mark.parametrize("betting", range(5))
@pytest.mark.parametrize("game", [variants.TEXAS_HOLDEM, variants.ROYAL_HOLDEM], ids=["52", "20"])
def test_dealing_at_each_ready_table_in_turn_plays_to_the_end(game, betting):
    rng = random.Random(betting)
    levels = [
        Level(Blinds(big // 2, big), minutes=10, betting=structure(betting, big), break_minutes=3)
        for big in (20, 100, 400)
    ]
    event = tournament(40, game=game, levels=levels, rebuys=Rebuys(1), seats=2 + betting)
    while not event.is_over:
        for table in event.ready_tables():
            hand = table.deal()
            while not hand.is_over:
                hand.act(rng.choice(hand.legal_actions()))
        event.advance(seconds=120)
    assert list(event.stacks.values()) == [40_000]
    assert sum(each.prize for each in event.standings) == 4000
    assert (event.status, event.ready_tables(), event.advance(10**6)) == ("over", (), ())


@pytest.mark.parametrize(("entries", "prizes"), [(10, (500, 300, 200)), (6, (300, 180, 120))])
def test_prizes_are_percentages_of_the_pool(entries, prizes):
    assert tournament(entries, payouts=(50, 30, 20)).prizes == prizes


def test_the_fee_comes_out_of_the_buy_in_and_the_remainder_goes_from_the_top_down():
    event = tournament(7, buy_in=11, fee=1, unit=1, payouts=(45, "33.5", "21.5"))
    assert (event.prize_pool, event.fees) == (70, 7)
    assert event.prizes == (32, 23, 15)  # 31.5, 23.45 and 15.05 leave 1 over


@pytest.mark.parametrize(("entries", "paid"), [(2, 1), (6, 2), (9, 3), (100, 10), (2345, 234)])
def test_the_default_ladder_pays_a_tenth_of_a_large_field_in_falling_amounts(entries, paid):
    prizes = tournament(entries).prizes
    assert (len(prizes), sum(prizes)) == (paid, entries * 100)
    assert all(higher > lower > 100 for higher, lower in pairwise(prizes))


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"payouts": (50, 30, 19)}, pr.RulesError, "add up to 100, not 99$"),
        ({"payouts": (60, 50)}, pr.RulesError, "not 110$"),
        ({"payouts": ()}, pr.RulesError, "not 0$"),
        ({"payouts": ["33." + "3" * 18] * 3}, pr.RulesError, r"not 99\.9{18}$"),
        ({"button_rule": np.array(["moving", "dead"])}, TypeError, "button_rule must be a str"),
        ({"payouts": (0.5, 0.5)}, TypeError, "not float"),
        ({"payouts": (40, 60)}, pr.RulesError, "from first place down"),
        ({"payouts": (20,) * 5}, pr.RulesError, "only 4 players"),
        ({"fee": 101}, pr.RulesError, "out of the buy-in"),
        ({"buy_in": "0.001"}, pr.RulesError, "multiple of"),
        ({"levels": []}, pr.RulesError, "at least one level"),
        ({"levels": [SMALL]}, TypeError, "must be a Level"),
        ({"rebuys": Rebuys(3)}, pr.RulesError, "the last level is 2"),
        ({"game": GAME.replace(rake=Rake(5))}, pr.RulesError, "no rake"),
        ({"game": variants.ROYAL_HOLDEM, "seats": 7}, pr.RulesError, "at most 6 seats"),
        ({"stack": 10**18}, pr.LimitError, "chips in all"),
    ],
)
def test_an_impossible_tournament_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        tournament(4, **options)


@pytest.mark.parametrize(
    ("players", "error"), [(["a"], pr.RulesError), (["a", "a"], pr.RulesError), ("ab", TypeError)]
)
def test_a_tournament_needs_two_different_players(players, error):
    with pytest.raises(error, match="players"):
        tables.Tournament(GAME, players=players, stack=100, levels=LEVELS)


def test_a_broken_table_is_not_kept_but_its_last_hand_stays_in_view():
    event = tournament(4, seats=2)
    kept = [weakref.ref(table._seating) for table in event.tables]
    losers = [seated(table)[1] for table in event.tables]
    for table in event.tables:
        showdown(table, seated(table))
    del table
    assert len(event.tables) == sum(each() is not None for each in kept) == 1
    assert [event.view(loser).hole for loser in losers] == [pr.parse_cards("Ks Kh")] * 2


def test_players_may_be_a_set_whose_order_does_not_change_a_seeds_seating():
    seatings = {
        tables.Tournament(GAME, players=players, stack=100, levels=LEVELS, seed=1).tables[0].players
        for players in (set("abcdef"), dict.fromkeys("fedcba").keys(), list("abcdef"))
    }
    assert len(seatings) == 1


@pytest.mark.parametrize("time", [-1, float("nan"), float("inf"), Decimal("sNaN"), True, "5"])
def test_what_is_not_a_length_of_time_is_refused(time):
    for call in (tournament(2).advance, lambda time: Level(SMALL, minutes=time)):
        with pytest.raises((pr.PokerError, TypeError), match=r"(seconds|minutes) must be"):
            call(time)


def test_a_level_applies_from_the_next_hand_and_the_last_one_stays():
    event = tournament(3)
    hand = event.tables[0].deal()
    assert (event.advance(599.5), event.seconds_left) == ((), 0.5)
    assert event.advance(0.5) == (tables.LevelStarted(2, level=2),)
    assert hand.legal_actions().to_call == 10
    fold_round(hand)
    assert (event.advance(10**9), event.seconds_left) == ((), None)
    assert event.tables[0].deal().legal_actions().to_call == 100


@pytest.mark.parametrize(
    ("sign", "error", "cause"), [(1, pr.LimitError, "at most"), (-1, pr.RulesError, "at least 0")]
)
@pytest.mark.parametrize(
    "call",
    [
        lambda time: Level(BIG, minutes=time),
        lambda time: Level(BIG, minutes=1, break_minutes=time),
        lambda time: Rebuys(1, seconds=time),
        lambda time: tournament(2).advance(time),
    ],
)
def test_a_time_too_large_for_a_float_is_refused(call, sign, error, cause):
    with pytest.raises(error, match=cause):
        call(Fraction(sign * 10**400, 3))


def test_players_still_see_their_last_hand_after_its_table_breaks():
    played = tournament(4, seats=3)
    table, other = played.tables
    (winner, loser), bystander = seated(table), seated(other)[0]
    showdown(table, [winner, loser])
    assert played.tables == (other,)
    for event in (tables.Tournament.from_json(played.to_json()), played):
        assert event.view(bystander) is None
        assert event.view(winner).hole == pr.parse_cards("As Ah")
        assert event.view(winner, since=3).events[0].number == 4
        hand = event.tables[0].deal()
        assert event.view(winner).to_act == hand.to_act
        view = event.view(loser)
        assert (view.hole, view.payoffs[view.seat]) == (pr.parse_cards("Ks Kh"), -1000)
        with pytest.raises(pr.RulesError, match="'x' is not in the tournament"):
            event.view("x")


@pytest.mark.filterwarnings("error")
def test_a_limit_games_stakes_rise_with_a_levels_betting_and_stay():
    levels = [LEVELS[0], Level(BIG, minutes=10, betting=FixedLimit(100, 200)), LEVELS[1]]
    event = tournament(3, game=GAME.replace(betting=FixedLimit(10, 20)), levels=levels)
    raises = []
    for _ in levels:
        hand = event.tables[0].deal()
        raises.append(hand.legal_actions().max_raise_to)
        fold_round(hand)
        event.advance(600)
    assert raises == [20, 200, 200]


def test_a_break_stops_the_dealing_and_not_the_hand_in_play():
    event = tournament(3, levels=[Level(SMALL, minutes=10, break_minutes=5), LEVELS[1]])
    hand = event.tables[0].deal()
    assert event.advance(660) == (tables.BreakStarted(2, minutes=5),)
    fold_round(hand)
    assert (event.status, event.seconds_left, event.ready_tables()) == ("on break", 240, ())
    with pytest.raises(pr.RulesError, match="on a break"):
        event.tables[0].deal()
    assert kinds(event.advance(240)) == [tables.LevelStarted]
    assert event.ready_tables() == event.tables


def test_a_day_ends_with_its_last_level_and_the_next_starts_afresh():
    event = tournament(3, levels=[Level(SMALL, minutes=10, ends_day=True), *LEVELS])
    assert event.advance(10**5) == (tables.DayEnded(2, day=1),)
    assert (event.status, event.ready_tables()) == ("day ended", ())
    assert kinds(event.resume()) == [tables.DayStarted, tables.LevelStarted]
    assert (event.day, event.level, event.seconds_left) == (2, 2, 600)
    with pytest.raises(pr.RulesError, match="has not ended"):
        event.resume()


def test_a_day_ended_by_the_caller_resumes_where_the_clock_stopped():
    event = tournament(3)
    event.advance(100)
    event.end_day()
    event.advance(10**5)
    assert kinds(event.resume()) == [tables.DayStarted]
    assert (event.level, event.seconds_left) == (1, 500)


def test_absent_players_post_and_fold():
    event = tournament(2)
    [table] = event.tables
    hand = table.deal()
    away = table.players[hand.big_blind_seat]
    event.sit_out(away)
    assert hand.act("call")[1].action == pr.Fold()  # though a check was free
    assert table.deal().is_over
    assert event.stacks[away] == 985
    event.sit_in(away)
    assert not event.is_sitting_out(away)
    assert len(table.deal().act("call")) == 1


def test_no_table_is_ready_while_everyone_is_absent():
    event = tournament(8, seats=4)
    for player in event.stacks:
        assert len(event.ready_tables()) == 2
        event.sit_out(player)
    for each in (event, tables.Tournament.from_json(event.to_json())):
        assert (each.status, each.ready_tables()) == ("all absent", ())
        with pytest.raises(pr.RulesError, match="every player is absent"):
            each.tables[0].deal()
        each.sit_in("p0")
        assert (each.status, len(each.ready_tables())) == ("playing", 2)


def test_play_stops_when_the_last_player_present_is_knocked_out():
    event = tournament(3)
    [table] = event.tables
    hand = table.deal(hole={table.seat_of("p1"): "As Ks"}, board="Qs Js Ts")
    while not hand.is_over:
        player = table.players[hand.to_act]
        if player != "p2":
            hand.act("all in")
        if player != "p0":
            event.sit_out(player)
    assert (set(event.stacks), event.status) == ({"p1", "p2"}, "all absent")


def test_the_big_blind_passes_nobody_over_when_the_last_one_busts():
    event = tournament(5)
    [table] = event.tables
    hand = table.deal()
    loser, winner = hand.big_blind_seat, hand.button
    due = hand.to_act  # left of the big blind
    fold_round(hand)
    # One more round of hands brings the blinds back to the same seats.
    for _ in range(4):
        fold_round(table.deal())
    showdown(table, [table.players[winner], table.players[loser]])
    hand = table.deal()
    assert (hand.small_blind_seat, hand.big_blind_seat) == (None, due)


@pytest.mark.parametrize("in_play", [False, True])
def test_a_snapshot_that_deals_in_a_stranger_is_refused(in_play):
    event = tournament(3)
    hand = event.tables[0].deal()
    if not in_play:
        fold_round(hand)
    data = json.loads(event.to_json())
    data["tables"][0]["deals"]["players"][hand.button] = "zed"
    with pytest.raises(pr.FormatError, match=r"never entered|differ in player"):
        pr.from_json(json.dumps(data))


@pytest.mark.parametrize("buy_in", [0, 100])
def test_a_snapshot_with_a_damaged_unit_is_refused(buy_in):
    data = json.loads(tournament(3, buy_in=buy_in).to_json())
    data["terms"]["unit"] = "0.05"
    with pytest.raises(pr.FormatError, match="its unit"):
        pr.from_json(json.dumps(data))


def test_of_two_who_bust_in_one_hand_the_larger_starting_stack_places_higher():
    event = tournament(3, payouts=(50, 30, 20))
    [table] = event.tables
    hand = fold_round(table.deal())
    seats = hand.big_blind_seat, hand.button, hand.small_blind_seat
    most, middle, least = (table.players[seat] for seat in seats)
    showdown(table, [most, least, middle])
    assert results(event) == [(1, most, 150), (2, middle, 90), (3, least, 60)]


def test_equal_stacks_that_bust_in_one_hand_tie_and_share_their_prizes():
    event = tournament(3, payouts=(50, 31, 19), buy_in=33, unit=1)
    first, *tied = seated(event.tables[0])
    showdown(event.tables[0], [first, *tied])
    assert event.prizes == (50, 31, 18)
    assert results(event) == [(1, first, 50), (2, tied[0], 25), (2, tied[1], 24)]


def test_a_rebuy_adds_to_the_pool_and_the_table_waits_for_the_decision():
    event = tournament(3, fee=10, rebuys=Rebuys(1, limit=1))
    [table] = event.tables
    showdown(table, ["p0", "p1"])
    assert (event.rebuy_offers, event.ready_tables(), event.standings) == (("p1",), (), ())
    with pytest.raises(pr.RulesError, match="yet to decide"):
        table.deal()
    with pytest.raises(pr.RulesError, match="no open offer"):
        event.rebuy("p0")
    assert kinds(event.rebuy("p1")) == [tables.Rebought]
    assert (event.stacks["p1"], event.prize_pool, event.fees) == (1000, 360, 40)
    showdown(table, ["p0", "p1"])
    assert results(event) == [(3, "p1", 0)]  # the limit was one


def test_an_offer_lapses_on_the_callers_clock():
    event = tournament(2, rebuys=Rebuys(1, seconds=30))
    showdown(event.tables[0], ["p0", "p1"])
    assert (event.advance(29), event.is_over) == ((), False)
    assert kinds(event.advance(1)) == [tables.Eliminated, tables.TournamentEnded]


def test_places_do_not_depend_on_who_declines_first():
    event = tournament(4, rebuys=Rebuys(1))
    showdown(event.tables[0], ["p0", "p1", "p2"])
    assert event.decline_rebuy("p2") == ()
    assert [each.place for each in event.decline_rebuy("p1")] == [3, 3]


def test_rebuys_are_for_hands_dealt_through_the_stated_level():
    event = tournament(3, rebuys=Rebuys(1))
    hand = event.tables[0].deal(hole={event.tables[0].seat_of("p0"): "As Ah"}, board="Ac Ad 2c 7d")
    event.advance(600)
    while not hand.is_over:
        hand.act("all in")
    for player in ("p1", "p2"):
        event.rebuy(player)
    showdown(event.tables[0], ["p0", "p1"])
    assert (event.rebuy_offers, results(event)) == ((), [(3, "p1", 0)])
    with pytest.raises(pr.RulesError, match="not in the tournament"):
        event.table_of("p1")


def test_a_tournaments_table_cannot_seat_players_or_add_chips():
    table = tournament(3).tables[0]
    assert not [name for name in ("sit", "leave", "top_up", "collect") if hasattr(table, name)]


@pytest.mark.parametrize("game", [GAME, variants.TRIPLE_DRAW.replace(betting=FixedLimit(10, 20))])
def test_the_last_hands_of_eliminated_players_look_the_same_for_good(game):
    rng, views = random.Random(1), {}
    event = tournament(6, game=game, levels=LEVELS[:1], stack=40, seats=6)
    while not event.is_over:
        [table] = event.tables
        players, hand = table.players, table.deal()
        while not hand.is_over:
            hand.act(rng.choice(hand.legal_actions()))
        views |= {players[seat]: hand.view(seat) for seat in hand.seats}
    for saved in event, pr.from_json(event.to_json()):
        assert {player: saved.view(player) for player in views} == views
