"""Seating, balancing, breaking and the bubble."""

import copy
import json

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.tables import Eliminated, HandForHandEnded, Moved, TableBroken
from tests.tables.play import fold_round, seated, showdown, tournament


def sizes(event):
    return [len(seated(table)) for table in event.tables]


def news(event, kind):
    return [each for each in event.events if isinstance(each, kind)]


def bust(table, count=1):
    """The largest stack knocks out the smallest, who are returned."""
    stacks = {player: table.stacks[table.seat_of(player)] for player in seated(table)}
    order = sorted(stacks, key=stacks.get)
    showdown(table, [order[-1], *order[:count]])
    return order[:count]


def test_nine_handed_nineteen_sit_at_three_tables_and_eighteen_at_two():
    event = tournament(19)
    assert sizes(event) == [7, 6, 6]
    broken = event.tables[1]
    bust(broken)
    assert sizes(event) == [9, 9]
    assert [each.table for each in news(event, TableBroken)] == [2]
    assert len(news(event, Moved)) == 5
    with pytest.raises(pr.RulesError, match="has been broken"):
        broken.deal()


def test_royal_holdem_never_seats_more_than_six():
    assert sizes(tournament(7, game=variants.ROYAL_HOLDEM)) == [4, 3]
    assert sizes(tournament(6, game=variants.ROYAL_HOLDEM)) == [6]


def test_seats_are_drawn_at_random():
    tables = [tournament(8, seats=4, seed=seed).table_of("p0") for seed in range(60)]
    assert len({(table.number, table.seat_of("p0")) for table in tables}) == 8


@pytest.mark.parametrize("rule", ["moving", "dead"])
@pytest.mark.parametrize("seed", range(10))
def test_the_player_due_the_big_blind_moves_to_the_seat_that_meets_it_soonest(rule, seed):
    event = tournament(16, button_rule=rule, seed=seed)
    large, small = event.tables
    fold_round(large.deal())
    due = large.players[copy.copy(large).deal().big_blind_seat]
    bust(small, 2)
    [move] = news(event, Moved)
    assert (move.player, sizes(event)) == (due, [7, 7])

    def wait_in(seat):
        """Try the seat, by moving the player there in a snapshot."""
        document = json.loads(event.to_json())
        seats = document["tables"][1]["seats"]
        seats[move.to_seat], seats[seat] = seats[seat], seats[move.to_seat]
        table = type(event).from_json(json.dumps(document)).tables[1]
        return [fold_round(table.deal()).big_blind_seat for _ in range(9)].index(seat)

    others = [seat for seat, player in enumerate(small.players) if player is None]
    assert wait_in(move.to_seat) <= min(map(wait_in, others))


def test_nobody_moves_during_their_own_hand():
    event = tournament(16)
    large, small = event.tables
    hand = large.deal()
    bust(small, 2)
    assert sizes(event) == [8, 6]
    fold_round(hand)
    assert sizes(event) == [7, 7]


def test_a_broken_tables_players_join_hands_in_play_only_from_the_next():
    event = tournament(10)
    first, second = event.tables
    hand = first.deal()
    bust(second)
    assert (sizes(event), len(hand.seats)) == ([9], 5)
    fold_round(hand)
    assert sum(event.stacks.values()) == 10_000


def test_a_lone_player_waits_until_another_table_can_spare_one():
    event = tournament(12, seats=4)
    first, second, third = event.tables
    hands = [first.deal(), second.deal()]
    bust(third, 3)
    assert (sizes(event), event.ready_tables()) == ([4, 4, 1], ())
    with pytest.raises(pr.RulesError, match="waiting for a second player"):
        third.deal()
    fold_round(hands[0])
    assert (sizes(event), event.ready_tables()) == ([3, 4, 2], (first, third))
    fold_round(hands[1])
    assert sizes(event) == [3, 3, 3]


def on_the_bubble():
    event = tournament(6, seats=3, payouts=(40, 25, 15, 12, 8))
    assert event.hand_for_hand
    return event, *event.tables


def test_on_the_bubble_each_table_waits_for_the_others():
    event, first, second = on_the_bubble()
    fold_round(first.deal())
    assert event.ready_tables() == (second,)
    with pytest.raises(pr.RulesError, match="hand for hand"):
        first.deal()
    fold_round(second.deal())
    assert event.ready_tables() == (first, second)


def test_players_who_bust_at_different_tables_in_the_same_hand_tie():
    event, first, second = on_the_bubble()
    for table in (first, second):
        fold_round(table.deal())
    out = bust(first)
    assert not news(event, Eliminated)
    out += bust(second)
    assert [(s.place, s.player, s.prize) for s in event.standings] == [(5, p, 24) for p in out]
    assert news(event, HandForHandEnded)
    assert not event.hand_for_hand


def test_on_the_bubble_stacks_still_rank_those_who_bust_at_one_table():
    event, first, second = on_the_bubble()
    for table in (first, second):
        fold_round(table.deal())
    shorter, longer = bust(first, 2)
    [other] = bust(second)
    assert {s.player: s.place for s in event.standings} == {longer: 4, other: 4, shorter: 6}


def test_a_hand_under_way_when_the_bubble_begins_is_the_first_played_hand_for_hand():
    event = tournament(7, seats=4, payouts=(40, 25, 15, 12, 8))
    first, second = event.tables
    hand = second.deal()
    bust(first)
    fold_round(hand)
    assert (event.hand_for_hand, event.ready_tables()) == (True, (first,))
