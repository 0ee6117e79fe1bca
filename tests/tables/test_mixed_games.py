"""Stud, Short Deck, draw games, rotations, bomb pots and runs, at tables and in tournaments."""

import json

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds, FixedLimit, NoLimit, Posted, SpreadLimit
from pokerrules.tables import Level, Moved, Rotation, Table
from tests.tables.play import GAME, PAIRS, positions, seated, table_with, tournament

STUD = variants.SEVEN_CARD_STUD
STUD_LEVELS = [Level(Blinds.stud(5, 20, ante=2), minutes=10, betting=FixedLimit(20, 40))]
DOORS = ["As Ah Kd", "Ks Kh 2c", "Qs Qh 9d"]  # seat 1 brings it in


def time_out_all(table, **options):
    hand = table.deal(**options)
    while table.hand is hand:
        table.time_out(table.players[hand.to_act], turn=table.turn)
    return hand


def call_down(hand):
    while not hand.is_over:
        hand.act("call" if hand.legal_actions().to_call else hand.legal_actions()[0])
    return hand


def posted(hand):
    return [(e.seat, e.kind, e.amount) for e in hand.events if isinstance(e, Posted)]


def test_stud_keeps_the_button_on_the_last_seat_and_has_no_blind_to_miss():
    table = table_with([0, 1, 2], game=STUD, button=None, newcomers="post or wait")
    table.sit_out("p2")
    assert [positions(time_out_all(table)) for _ in range(3)] == [(6, None, None)] * 3
    table.sit_in("p2")
    table.sit("dee", stack=100)
    assert {table.status_of(player) for player in seated(table)} == {"playing"}
    assert posted(table.deal()) == [(seat, "ante", 1) for seat in range(4)]
    seen = table.overview()
    assert (seen.button, seen.next_big_blind, table.button_draw) == (6, None, None)


def test_whoever_times_out_leaves_or_is_absent_still_brings_it_in():
    table = table_with([0, 1, 2], game=STUD)
    table.deal(hole=DOORS)
    assert [str(each.up_cards[0]) for each in table.overview().seats[:3]] == ["Kd", "2c", "9d"]
    assert table.time_out("p1", turn=table.turn)[0].amount == 1
    table = table_with([0, 1, 2], game=STUD)
    table.deal(hole=DOORS)
    assert (table.leave("p0"), table.leave("p1")) == (1000 - 1, 1000 - 1 - 1)
    event = tournament(3, game=STUD, levels=STUD_LEVELS, seats=3)
    (table,) = event.tables
    event.sit_out(table.players[1])
    assert table.deal(hole=DOORS).bets == (0, 5, 0)


def test_a_leaver_keeps_back_a_bring_in_that_may_yet_fall_to_them():
    third, fourth, *rest = STUD.streets
    late = third.replace(opener="position", betting=False)
    game = STUD.replace(streets=(late, fourth.replace(discard=1, opener="low card"), *rest))
    table = table_with([0, 1], game=game)
    hand = table.deal(hole=["As Ah Kd Kc", "Ks Kh 2c 2d"])
    assert table.leave("p1") == 1000 - 1 - 1
    table.time_out("p0", turn=table.turn)
    assert (hand.bets[1], table.stacks[1]) == (1, 0)


def test_a_time_out_stands_pat_or_discards_and_the_overview_counts_the_cards():
    table = table_with([0, 1], game=variants.TRIPLE_DRAW, seats=2)
    hand = table.deal()
    for action in ("call", "check", pr.Discard(0, 1)):
        hand.act(action)
    table.time_out("p0", turn=table.turn)
    assert [each.discards for each in table.overview().seats] == [(0,), (2,)]
    table = table_with([0, 1], game=variants.PINEAPPLE)
    hand = table.deal(hole=["As Ah Ad", "Ks Kh Kd"])
    hand.act("call"), hand.act("check"), table.time_out("p1", turn=table.turn)
    assert table.view("p1").hole == pr.parse_cards("Kh Kd")


def test_a_shown_hand_is_described_under_its_own_ranking():
    table = table_with([0, 1], game=variants.STUD_HI_LO)
    call_down(table.deal(hole=["As 2h 3d 4c 5s Kd Kc", "Qs Qh Qd Jc Js 9h 8h"]))
    wheel, full = pr.parse_cards("As 2h 3d 4c 5s"), pr.parse_cards("Qs Qh Qd Jc Js")
    high, low = (rule.rank(wheel).describe() for rule in variants.STUD_HI_LO.hands)
    shown = {each.player: each.description for each in table.overview().shown}
    assert shown == {"p0": f"{high}; {low}", "p1": pr.evaluate(full).describe()}


@pytest.mark.parametrize("rule", ["moving", "dead"])
def test_the_blind_on_the_button_passes_to_each_player_and_can_be_missed(rule):
    table = table_with([0, 1, 2, 3], game=variants.SHORT_DECK_HOLDEM, button_rule=rule)
    table.sit_out("p1")
    assert [time_out_all(table).big_blind_seat for _ in range(2)] == [0, 2]
    table.sit_in("p1")
    assert (table.status_of("p1"), table.overview().next_big_blind) == ("waiting", 3)
    poster = pr.from_json(table.to_json())
    assert [1 in time_out_all(table).seats for _ in range(3)] == [False, False, True]
    poster.sit_in("p1", post=True)
    assert posted(poster.deal())[4:] == [(3, "big blind", 2), (1, "live post", 2)]


def test_the_button_may_straddle():
    hand = table_with([0, 1, 2, 3]).deal(straddle="button")
    assert (posted(hand)[-1], hand.to_act) == ((0, "straddle", 20), 1)


def test_a_bomb_pot_makes_nobody_skip_a_blind():
    table, seen = table_with([0, 1, 2, 3]), []
    for ante in (None, 20, None, 20, 20, None):
        seen.append(positions(time_out_all(table, bomb_pot=ante)))
        table = pr.from_json(table.to_json())
    bombs = [(button, None, None) for button in (1, 2, 3)]
    assert seen == [(0, 1, 2), bombs[0], (1, 2, 3), *bombs[1:], (2, 3, 0)]
    hand = table.deal(bomb_pot=20)
    assert (hand.pot, hand.street, hand.to_act) == (80, "flop", 0)


@pytest.mark.parametrize(("wishes", "runs"), [((2, 3), 2), ((3, 1), 1)])
def test_the_board_is_run_as_often_as_all_who_are_still_in_wish(wishes, runs):
    table = table_with([0, 1, 2])
    table.prefer("p1", runs=wishes[0]), table.prefer("p2", runs=wishes[1])
    table = pr.from_json(table.to_json())
    hand = table.deal(hole=PAIRS[:3])
    for action in ("fold", "all in", "call"):
        hand.act(action)
    seen = table.overview()
    assert (seen.board, *seen.other_boards) == hand.boards
    assert len(hand.boards) == runs


def test_a_refused_wish_changes_nothing():
    event = tournament(2)
    before = event.to_json()
    with pytest.raises(pr.RulesError, match="only once"):
        event.tables[0].prefer("p0", muck=True, runs=2)
    assert event.to_json() == before


@pytest.mark.parametrize("rule", ["moving", "dead"])
def test_the_button_moves_on_once_before_stud_and_resumes_from_there(rule):
    table = table_with([0, 1, 2, 3], game=variants.HORSE.replace(hands=1), button_rule=rule)
    seen = []
    for _ in range(6):
        game, announced = table.game, table.overview().next_game
        hand = time_out_all(table)
        assert (hand.game, game.name, table.overview().game) == (game, announced, announced)
        seen.append((announced, hand.button))
        table = pr.from_json(table.to_json())
    assert seen == [
        ("Limit Texas Hold'em", 0),
        ("Omaha Hi-Lo", 1),
        ("Razz", 6),
        ("Seven-Card Stud", 6),
        ("Stud Hi-Lo", 6),
        ("Limit Texas Hold'em", 2),
    ]
    assert table.rotation == variants.HORSE.replace(hands=1)


def test_a_level_scales_every_game_of_a_rotation():
    levels = [Level(Blinds(10, 25), minutes=1), Level(Blinds.stud(15, 50, ante=5), minutes=1)]
    event = tournament(13, game=variants.EIGHT_GAME, levels=levels)
    assert [len(table.players) for table in event.tables] == [6, 6, 6]

    def stakes():
        return {(game.blinds, game.betting) for game in event.rotation.games[:-1]}

    blinds, limit = Blinds(10, 25), FixedLimit(25, 50)  # 12.5 times the stakes of 1/2 and 2/4
    stud = Blinds.stud(12, 25, ante=12)
    assert stakes() == {(blinds, limit), (stud, limit), (blinds, NoLimit())}
    event.advance(60)
    blinds, limit = Blinds(25, 50), FixedLimit(50, 100)
    assert stakes() == {(blinds, limit), (levels[1].blinds, limit), (blinds, NoLimit())}
    assert event.tables[0].deal().game == event.game == event.rotation.games[0]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Rotation([]), "at least one game"),
        (lambda: Rotation([GAME], hands=0), "hands"),
        (lambda: Table(variants.EIGHT_GAME, seats=7), "at most 6 seats"),
        (
            lambda: tournament(2, levels=[Level(Blinds.stud(1, 2), minutes=1)]),
            "level 1 .* a bring-in needs up cards",
        ),
        (lambda: tournament(2, game=Rotation([STUD])), "level 1 .* no game .* big blind"),
        (
            lambda: variants.HORSE.with_stakes(Blinds(1, 2), betting=SpreadLimit(2, 9)),
            "SpreadLimit",
        ),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(make, reason):
    with pytest.raises(pr.RulesError, match=reason):
        make()


@pytest.mark.parametrize("damage", [{"big": 0}, {"seats": [2]}, {"small": None}, {"big": 9}])
def test_a_snapshot_whose_paused_blinds_are_impossible_is_refused(damage):
    table = table_with([0, 1, 2, 3], game=Rotation([GAME, STUD], hands=1))
    time_out_all(table), table.deal()
    data = json.loads(table.to_json())
    data["latest"] |= damage
    with pytest.raises(pr.FormatError):
        pr.from_json(json.dumps(data))


def test_during_stud_the_player_due_the_next_big_blind_is_the_one_who_moves():
    event = tournament(9, game=Rotation([GAME, STUD, STUD], hands=1), seats=5, stack=10_000)
    full, short = sorted(event.tables, key=lambda table: None in table.players)
    due = full.players[(time_out_all(full).big_blind_seat + 1) % 5]
    time_out_all(full)
    first, second = (short.seat_of(player) for player in seated(short)[:2])
    hand = short.deal(hole={first: PAIRS[0], second: PAIRS[1]}, board="2c 7d 9h Js 3s")
    while not hand.is_over:
        hand.act("all in" if hand.to_act in (first, second) else "fold")
    assert [each.player for each in event.events if isinstance(each, Moved)] == [due]


def test_a_bounty_in_hi_lo_goes_to_the_high_hand():
    game = variants.OMAHA_HI_LO.replace(betting=NoLimit())
    event = tournament(3, game=game, seats=3, stack=10, bounty=20)
    (table,) = event.tables
    low, high, _ = table.players
    holes = ["As 2h Jc Jd", "Ks Kh Qc Qd", "Ts Th 9c 9d"]
    call_down(table.deal(hole=holes, board="3c 4d 8h Kd Qs"))
    assert (event.bounties[low], event.bounties[high], len(event.stacks)) == (0, 20, 2)
