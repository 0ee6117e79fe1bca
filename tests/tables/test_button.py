"""The draw for the button, how it moves, and who is dealt in."""

from itertools import combinations, pairwise, product

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Posted
from pokerrules.tables import Table
from tests.tables.play import fold_round, positions, table_with

RULES = ("moving", "dead")
SIX = range(1, 7)


def hands(table, count):
    return [positions(fold_round(table.deal())) for _ in range(count)]


def posts(hand):
    return [(e.seat, e.kind, e.amount) for e in hand.events if isinstance(e, Posted)]


def test_the_first_button_goes_to_the_highest_card_and_ties_go_by_suit():
    ties = 0
    for seed in range(40):
        table = table_with(
            [0, 2, 3, 5], game=variants.ROYAL_HOLDEM, seats=6, button=None, seed=seed
        )
        assert table.button is table.button_draw is None
        hand = table.deal()
        draw = {seat: str(card) for seat, card in enumerate(table.button_draw) if card is not None}
        order = {seat: ("TJQKA".index(r), "cdhs".index(s)) for seat, (r, s) in draw.items()}
        assert list(draw) == [0, 2, 3, 5]
        assert hand.button == table.button == max(order, key=order.get)
        ties += [rank for rank, _ in order.values()].count(order[hand.button][0]) > 1
    assert ties


def test_the_moving_button_goes_to_the_next_player_and_the_blinds_follow():
    table = table_with([0, 2, 3, 6])
    assert hands(table, 5) == [(0, 2, 3), (2, 3, 6), (3, 6, 0), (6, 0, 2), (0, 2, 3)]
    table.leave("p2")
    assert hands(table, 1) == [(3, 6, 0)]


@pytest.mark.parametrize(
    ("leavers", "expected"),
    [
        ([2], [(2, 3, 4), (3, 4, 5)]),
        ([3], [(2, None, 4), (3, 4, 5)]),
        ([2, 3], [(2, None, 4), (3, 4, 5)]),
        ([4], [(2, 3, 5), (3, 5, 6)]),
    ],
)
def test_the_dead_button_follows_the_big_blind_onto_empty_seats(leavers, expected):
    table = table_with(SIX, button_rule="dead")
    assert hands(table, 1) == [(1, 2, 3)]
    for seat in leavers:
        table.leave(f"p{seat}")
    assert hands(table, 2) == expected


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("leaver", "button", "big"), [(1, 3, 2), (2, 3, 1), (3, 2, 1)])
def test_going_heads_up_nobody_has_the_big_blind_twice(rule, leaver, button, big):
    table = table_with([1, 2, 3], button_rule=rule)
    assert hands(table, 1) == [(1, 2, 3)]
    table.leave(f"p{leaver}")
    assert hands(table, 2) == [(button, button, big), (big, big, button)]


@pytest.mark.parametrize(
    ("rule", "seat", "expected"),
    [
        ("moving", 2, (3, 1, 2)),
        ("moving", 5, (3, 5, 1)),
        ("dead", 2, (2, 3, 1)),
        ("dead", 5, (1, 3, 5)),
    ],
)
def test_a_third_player_is_dealt_in_at_once(rule, seat, expected):
    table = table_with([1, 3], button_rule=rule, newcomers="play")
    assert hands(table, 1) == [(1, 1, 3)]
    table.sit("new", seat=seat, stack=1000)
    assert hands(table, 1) == [expected]


@pytest.mark.parametrize("rule", RULES)
def test_a_newcomer_between_the_button_and_the_small_blind_waits_for_the_button_to_pass(rule):
    table = table_with([0, 2, 4, 5], button_rule=rule, newcomers="play")
    assert hands(table, 1) == [(0, 2, 4)]
    table.sit("new", seat=3, stack=1000)
    assert table.status_of("new") == "waiting"
    hand = table.deal()
    assert (positions(hand), hand.seats) == ((2, 4, 5), (0, 2, 4, 5))
    assert table.status_of("new") == "waiting"
    fold_round(hand)
    assert table.status_of("new") == "playing"
    hand = table.deal()
    assert (positions(hand), hand.seats) == ((4, 5, 0), (0, 2, 3, 4, 5))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("newcomers", ["post or wait", "play"])
def test_whoever_comes_and_goes_the_big_blind_moves_and_then_visits_everyone(rule, newcomers):
    groups = [seats for size in range(2, 6) for seats in combinations(range(5), size)]
    for before, after in product(groups, groups):
        table = table_with(before, seats=5, button_rule=rule, newcomers=newcomers)
        [(_, _, last)] = hands(table, 1)
        for seat in set(before) - set(after):
            table.leave(f"p{seat}")
        for seat in set(after) - set(before):
            table.sit(f"p{seat}", seat=seat, stack=1000)
        # Whoever sits down just behind the big blind may have to wait one hand more for it.
        count = len(after) + (newcomers == "post or wait")
        bigs = [big for _, _, big in hands(table, count)]
        assert all(first != second for first, second in pairwise([last, *bigs]))
        assert set(bigs) == set(after)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seats", [[0, 2], [0, 1, 2, 4]])
def test_changing_seats_does_not_bring_the_big_blind_twice(rule, seats):
    table = table_with(seats, button_rule=rule)
    assert fold_round(table.deal()).big_blind_seat == 2
    table.sit("p2", seat=3, stack=table.leave("p2"))
    assert table.deal().big_blind_seat != 3


def after_missing_the_blinds(rule):
    """Seat 4 was out while the blinds passed it. The next big blind is seat 1."""
    table = table_with(SIX, button_rule=rule)
    hands(table, 1)
    table.sit_out("p4")
    assert [big for _, _, big in hands(table, 2)] == [5, 6]
    return table


@pytest.mark.parametrize("rule", RULES)
def test_whoever_missed_the_blinds_waits_for_the_big_blind(rule):
    table = after_missing_the_blinds(rule)
    table.sit_in("p4")
    assert table.status_of("p4") == "waiting"
    assert [4 in fold_round(table.deal()).seats for _ in range(3)] == [False] * 3
    assert posts(table.deal()) == [(3, "small blind", 5), (4, "big blind", 10)]
    assert table.status_of("p4") == "playing"


@pytest.mark.parametrize("rule", RULES)
def test_whoever_missed_the_blinds_may_post_the_big_live_and_the_small_dead(rule):
    table = after_missing_the_blinds(rule)
    table.sit_in("p4", post=True)
    assert posts(fold_round(table.deal()))[2:] == [(4, "live post", 10), (4, "dead post", 5)]
    assert len(posts(table.deal())) == 2


def after_paying_the_big_blind(rule, hands_away):
    table = table_with(SIX, button_rule=rule)
    assert hands(table, 1) == [(1, 2, 3)]
    table.sit_out("p3")
    hands(table, hands_away)
    return table


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("hands_away", "owed"),
    [
        (2, [(3, "dead post", 5)]),
        (3, [(3, "dead post", 5)]),
        (8, [(3, "live post", 10), (3, "dead post", 5)]),  # the big blind passed in the sixth
    ],
)
def test_a_player_posts_only_the_blinds_that_they_missed(rule, hands_away, owed):
    played = after_paying_the_big_blind(rule, hands_away)
    for table in (Table.from_json(played.to_json()), played):
        table.sit_in("p3", post=True)
        assert posts(fold_round(table.deal()))[2:] == owed
        assert posts(table.deal())[2:] == []


def test_a_version_1_snapshot_does_not_say_what_was_missed_so_both_blinds_are_owed():
    text = after_paying_the_big_blind("moving", 2).to_json()
    old = text.replace('"version":3', '"version":1')
    old = old.replace('"owes":"small blind"', '"missed_blinds":true')
    table = Table.from_json(old)
    table.sit_in("p3", post=True)
    assert posts(table.deal())[2:] == [(3, "live post", 10), (3, "dead post", 5)]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("away", [1, 2, 3])
@pytest.mark.parametrize("missed", [3, 4])
def test_coming_back_to_heads_up_play_still_costs_a_big_blind(rule, away, missed):
    table = table_with([1, 2, 3], button_rule=rule)
    hands(table, 1)
    table.sit_out(f"p{away}")
    hands(table, missed)
    table.sit_in(f"p{away}", post=True)
    assert {(away, "big blind", 10), (away, "live post", 10)} & set(posts(table.deal()))


def test_sitting_out_while_no_blind_passes_costs_nothing():
    table = table_with(SIX)
    hands(table, 1)
    table.sit_out("p6")
    assert 6 not in fold_round(table.deal()).seats
    table.sit_in("p6", post=True)
    hand = table.deal()
    assert 6 in hand.seats
    assert len(posts(hand)) == 2


def test_nobody_waits_for_a_big_blind_that_cannot_come():
    table = after_missing_the_blinds("moving")
    for seat in (2, 3, 5, 6):
        table.leave(f"p{seat}")
    with pytest.raises(pr.RulesError, match="needs two players"):
        table.deal()
    table.sit_in("p4")
    assert table.deal().seats == (1, 4)
