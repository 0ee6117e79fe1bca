"""Histories of the games that are not hold'em, and the labels that any history may carry."""

import re
import tomllib
from datetime import datetime, time, timedelta, timezone
from decimal import Decimal
from random import Random
from zoneinfo import ZoneInfo

import pokerkit
import pytest

import pokerrules as pr
from pokerrules import phh, variants
from pokerrules.histories.phh_fields import GAMES
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PokerGame, PokerStreet, PotLimit, Raked
from tests.games import BUILT_INS
from tests.histories.phh_texts import history, record
from tests.poker.chance import play_at_random
from tests.poker.hands import call_to
from tests.poker.mixtures import random_mixture

POKER_GAMES = [game for game in BUILT_INS if isinstance(game, PokerGame)]
STUD = {
    "variant": "'F7S'",
    "antes": [1, 1, 1],
    "blinds_or_straddles": None,
    "bring_in": 1,
    "small_bet": 4,
    "big_bet": 8,
}
THIRD = ["d dh p1 ????Kc", "d dh p2 ????2d", "d dh p3 ????Kd"]
DRAW = {"variant": "'N2L1D'"}
PREDRAW = [
    *("d dh p1 7c5d4h3sKc", "d dh p2 ??????????", "d dh p3 ??????????"),
    *("p3 f", "p1 cc", "p2 cc"),
]


def any_hand(rng):
    game = random_mixture(rng) if rng.random() < 0.4 else rng.choice(POKER_GAMES)
    if game.name == "Omaha" and rng.random() < 0.5:
        game = game.replace(boards=2)
    players = rng.choice([game.capacity, rng.randint(2, game.capacity)])
    stacks = [rng.randint(1, rng.choice([8, 30, 300])) for _ in range(players)]
    stacks.insert(rng.randint(0, players), None)
    options = {"seed": rng.getrandbits(32), "runs": rng.choice([1, 1, 2, 3])}
    extra = rng.choice([{}, {}, {"bomb_pot": 3}, {"straddle": "button"}])
    try:
        hand = game.deal(stacks, **options, **extra)
    except pr.RulesError:  # the game has no room for a bomb pot or a straddle
        hand = game.deal(stacks, **options)
    if rng.random() < 0.6:
        return play_at_random(hand, rng, rng.choice([0, 7, 999, 999]))
    while not hand.is_over:  # nobody folds and all draw the most, so that the deck runs out
        legal = hand.legal_actions()
        hand.act(legal[-1] if legal.discards else "call" if legal.to_call else "check")
    return hand


def cards_in(text):
    return set(re.findall("[2-9TJQKA][cdhs]", text))


def test_any_hand_round_trips_and_a_view_writes_just_the_cards_that_it_saw():
    rng = Random(12)
    for _ in range(150):
        hand = any_hand(rng)
        text = phh.dumps(hand)
        again = phh.loads(text)[0].replay(original_seats=True)
        assert (again.game, again.secret_events) == (hand.game, hand.secret_events), text
        assert again.legal_actions() == hand.legal_actions()

        view = hand.view(rng.choice([None, *hand.seats]))
        (saved,) = phh.loads(phh.dumps(view))
        seen = {str(card) for event in view.events for card in getattr(event, "cards", ())}
        assert cards_in(" ".join(saved.fields["actions"])) == seen
        assert saved.check().status == ("finished" if hand.is_over else "unfinished")
        replayed = saved.replay(original_seats=True)
        assert replayed.view(view.seat).events == view.events
        assert phh.loads(phh.dumps(replayed))[0].replay(original_seats=True).stacks == hand.stacks


CHIP = 10080  # half of any pot of these splits evenly, since PokerKit has its own odd chips


@pytest.mark.parametrize("code", list(GAMES)[2:])
def test_pokerkit_replays_what_we_write_under_each_code(code):
    rng, game = Random(code), GAMES[code]
    if isinstance(game.betting, FixedLimit):
        game = game.replace(betting=FixedLimit(2 * CHIP, 4 * CHIP))
    if game.blinds.bring_in:
        game = game.replace(blinds=Blinds.stud(CHIP, 2 * CHIP, ante=CHIP))
    elif game.blinds.button_blind:
        game = game.replace(blinds=Blinds.on_button(2 * CHIP, ante=CHIP))
    else:
        game = game.replace(blinds=Blinds(CHIP, 2 * CHIP))
    for _ in range(10):
        hand = game.deal([9000 * CHIP] * rng.randint(2, 4), button=1, seed=rng.getrandbits(32))
        while not hand.is_over:
            menu = hand.legal_actions()
            stay = "call" if menu.to_call else "check"
            hand.act(rng.choice(menu[:16] if menu.discards else [*menu[:3], stay, stay]))
        theirs = pokerkit.HandHistory.loads(phh.dumps(rng.choice([hand, hand.view(0)])))
        *_, state = theirs
        assert (theirs.variant, state.status) == (code, False)
        assert state.stacks == [hand.stacks[seat - 1] for seat in theirs.seats]


@pytest.mark.parametrize(
    "game",
    [
        variants.FIVE_CARD_OMAHA,
        variants.OMAHA_HI_LO.replace(betting=PotLimit()),
        variants.OMAHA.replace(betting=NoLimit()),
        variants.TEXAS_HOLDEM.replace(boards=2),
    ],
)
def test_a_game_with_no_code_is_not_passed_off_as_another(game):
    text = phh.dumps(game.deal([50, 50]))
    assert "variant = '_other'" in text
    assert phh.loads(text.partition("_pokerrules")[0])[0].check().status == "unsupported"


@pytest.mark.parametrize(("runs", "code"), [(2, "_other"), ([2, 1], "NT")])
def test_a_hand_that_was_run_twice_is_not_passed_off_as_a_plain_one(runs, code):
    hand = variants.TEXAS_HOLDEM.deal([50, 50], seed=1, runs=runs)
    hand.act("all in")
    hand.act("call")
    (saved,) = phh.loads(phh.dumps(hand))
    assert saved.fields["variant"] == code
    assert saved.replay(original_seats=True).secret_events == hand.secret_events


def test_a_recorded_rake_is_read_and_written():
    text = phh.dumps(call_to(variants.TEXAS_HOLDEM.deal([50, 50], seed=1)))
    hand = phh.loads(text + "_rake = [1]\n")[0].replay()
    assert [event.amount for event in hand.events if isinstance(event, Raked)] == [1]
    assert phh.loads(phh.dumps(hand))[0].replay().secret_events == hand.secret_events


def test_a_records_antes_count_toward_the_pot_limit_and_still_do_when_it_is_written():
    hand = record(["p3 cbr 10"], variant="'PO'", antes=[1, 1, 1]).replay()  # 2 + (3 + 3 + 2)
    assert phh.loads(phh.dumps(hand))[0].replay().secret_events == hand.secret_events
    assert record(["p3 cbr 11"], variant="'PO'", antes=[1, 1, 1]).check().status == "illegal"


def test_of_two_equal_stud_hands_either_may_open():
    fourth = [*THIRD, "p2 pb", "p3 cc", "p1 cc", "d dh p1 5h", "d dh p2 3h", "d dh p3 5s"]
    assert record([*fourth, "p1 cc"], **STUD).replay().to_act == 1
    assert record([*fourth, "p3 cc"], **STUD).replay().to_act == 0
    assert record([*fourth, "p2 cc"], **STUD).check().status == "illegal"


def test_a_limit_raise_may_be_written_as_what_the_opponent_can_call():
    actions = [*THIRD, "p2 pb", "p3 f", "p1 cbr 3", "p2 cc"]
    assert record(actions, **STUD, starting_stacks=[50, 4, 50]).replay().stacks == (46, 0, 49)
    assert record(actions, **STUD).check().status == "illegal"


def test_cards_named_when_discarded_or_shown_fill_in_the_deal():
    draw = ["p1 sd Kc", "p2 sd Qd??", "d dh p1 2c", "d dh p2 ????", "p1 cc", "p2 cc"]
    hand = record([*PREDRAW, *draw, "p1 sm -", "p2 sm 8c6d4s3d2h"], **DRAW).replay()
    assert hand.payoffs == (2, -2, 0)
    assert record([*PREDRAW, *draw], **DRAW).check().status == "undecided"
    assert record([*PREDRAW, *draw[:3]], **DRAW).check().status == "unfinished"


@pytest.mark.parametrize(
    ("fields", "actions", "cause"),
    [
        (STUD, [*THIRD, "p1 pb"], "p2 is to act"),
        (STUD, [*THIRD, "p2 f"], "must bring it in"),
        (STUD, [*THIRD, "p2 pb", "p3 pb"], "no bring-in to post"),
        (STUD, [*THIRD, "p2 sd"], "not p2's turn to discard"),
        (STUD, [*THIRD[:2], "p2 pb"], "p3 is still owed a card"),
        (STUD, ["d dh p1 ????KcQc"], "owed 3 of the cards, not 4"),
        (STUD, [*THIRD, "d dh p1 5h"], "no player can be dealt a card"),
        (STUD, [*THIRD, "d db 5h"], "no card can be dealt"),
        (STUD, [*THIRD, "p2 pb", "p3 f", "p1 cc", "d dh p3 5h"], "owed 0 of the cards"),
        (DRAW, [*PREDRAW, "p1 sd Ah"], "not the cards that p1 was dealt"),
        (DRAW, [*PREDRAW, "p1 sd ??"], "name those that go"),
        (DRAW, [*PREDRAW, "p2 sd"], "p1 is to discard"),
        (DRAW, [*PREDRAW, "p1 cbr 4"], "turn to discard"),
        (DRAW, [*PREDRAW, "p1 sd Kc", "p2 sd", "d dh p1 Kc"], "Kc is used twice"),
        ({"variant": "'PO'"}, ["p3 cbr 8"], "above the maximum of 7"),
        ({"variant": "'NS'"}, ["d dh p1 As2s"], "2s"),
    ],
)
def test_a_faulty_step_is_refused_with_its_cause(fields, actions, cause):
    with pytest.raises(pr.PokerError, match=f"action {len(actions)}, .*{cause}"):
        phh.loads(history(actions, **fields))[0].replay()


def test_names_a_number_and_a_time_are_written_in_the_standard_fields():
    hand = variants.RAZZ.deal([50, None, 50], button=0)
    at = datetime(2025, 5, 16, 21, 4, 5, tzinfo=ZoneInfo("Europe/Paris"))
    text = phh.dumps([hand, hand], names=["Ann", None, "Bo"], hand_id=7, at=at)
    first, second = pokerkit.HandHistory.loads_all(text)
    assert (first.players, first.hand, second.hand) == (["Bo", "Ann"], 7, 8)
    assert (first.year, first.month, first.day) == (2025, 5, 16)
    assert (first.time, first.time_zone) == (time(21, 4, 5), "Europe/Paris")
    at = at.replace(tzinfo=timezone(timedelta(hours=-5)))
    fields = phh.loads(phh.dumps(hand, hand_id="HD1", at=at))[0].fields
    assert [fields[name] for name in ("hand", "day", "time")] == ["HD1", 17, time(2, 4, 5)]


@pytest.mark.parametrize(
    "name",
    ["a'\n[2]\nvariant = 'FT'", "'''", '"""', "\\", "x\\'\"", "\r\x00\x7f\x85\u2028", "é♠ # ]", ""],
)
def test_a_name_cannot_forge_a_line(name):
    hand = variants.TEXAS_HOLDEM.deal([50, 50], button=1)
    text = phh.dumps([hand, hand], names={0: name, 1: "Bo"}, unit=Decimal(1))
    assert len(text.splitlines()) == len(phh.dumps([hand, hand], names=["A", "B"]).splitlines())
    assert tomllib.loads(text)["2"]["players"] == [name, "Bo"]
    assert [each.fields["players"] for each in phh.loads(text)] == [[name, "Bo"]] * 2


@pytest.mark.parametrize(
    ("labels", "error"),
    [
        ({"names": ["Ann"]}, pr.RulesError),
        ({"names": "AB"}, TypeError),
        ({"names": ["Ann", 3]}, TypeError),
        ({"names": ["Ann", "\ud800"]}, pr.RulesError),
        ({"names": ["Ann", "o" * 201]}, pr.LimitError),
        ({"hand_id": "HD1"}, pr.RulesError),
        ({"hand_id": 1.5}, TypeError),
        ({"at": "noon"}, TypeError),
    ],
)
def test_bad_labels_are_refused(labels, error):
    with pytest.raises(error):
        phh.dumps([variants.TEXAS_HOLDEM.deal([50, 50])] * 2, **labels)


def test_an_all_in_player_who_holds_no_card_for_a_moment_has_not_mucked():
    streets = [PokerStreet("first", down=2), PokerStreet("second", discard=2, down=5)]
    hand = PokerGame(blinds=Blinds(1, 2), streets=streets).deal([9, 9], seed=1)
    for action in "all in", "call", "discard 0 1", "discard 0 1":
        hand.act(action)
    [written] = phh.loads(phh.dumps(hand))
    assert written.replay(original_seats=True).payoffs == hand.payoffs


def reshuffled_badugi(seed):
    """Eight players draw so many that the deck runs out. With an odd seed, seat 0 folds."""
    rng, hand = Random(seed), variants.BADUGI.deal([100] * 8, seed=seed)
    while not hand.is_over:
        legal = hand.legal_actions()
        if legal.discards:
            hand.act(pr.Discard(*rng.sample(range(4), rng.randint(2, 4))))
        elif hand.to_act == 0 and hand.street == "first draw" and seed % 2:
            hand.act("fold")
        else:
            hand.act("call" if legal.to_call else "check")
    return hand


@pytest.mark.parametrize("seed", [3, 4, 7])
def test_cards_that_came_back_after_a_reshuffle_may_be_shown_in_any_order(seed):
    hand = reshuffled_badugi(seed)
    text = re.sub(
        r"sm (\w+)",
        lambda shown: "sm " + "".join(sorted(re.findall("..", shown[1]))),
        phh.dumps(hand.view(0)),
    )
    assert phh.loads(text)[0].replay(original_seats=True).payoffs == hand.payoffs


def test_a_partly_known_draw_that_spans_a_reshuffle_can_be_written_again():
    hand = reshuffled_badugi(15)
    replayed = phh.loads(phh.dumps(hand.view(0)))[0].replay(original_seats=True)
    assert phh.loads(phh.dumps(replayed))[0].replay(original_seats=True).payoffs == hand.payoffs
