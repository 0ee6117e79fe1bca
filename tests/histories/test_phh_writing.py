"""Written hands come back whole, show no more than they should, and suit another reader."""

import itertools
import re
from decimal import Decimal
from pathlib import Path
from random import Random

import pokerkit
import pytest

import pokerrules as pr
from pokerrules import phh, variants
from pokerrules.poker import Blinds, FixedLimit, NoLimit, PotLimit, Rake, SpreadLimit
from tests.histories.phh_texts import HIDDEN, record
from tests.poker.chance import play_at_random, random_hand
from tests.poker.hands import HalfPotLimit, call_to, deal, events, play

TEXAS = variants.TEXAS_HOLDEM
GOLDEN = Path(__file__).with_name("v1.phhs")


def golden_hands():
    royal = variants.ROYAL_HOLDEM.replace(
        blinds=Blinds(5, 10, ante=1, straddle=True),
        betting=PotLimit(),
        rake=Rake("2.5", cap=30),
        muck_beaten=True,
    )
    first = royal.deal(
        [900, None, 800, 700, 600],
        button=1,
        small_blind=False,
        hole=["Qs Qc", None, "Jh Th", "Js Jc", "As Ac"],
        board="Ah Kh Qh Tc Td",
        live_posts={0: 10},
        dead_posts={0: 5},
    )
    limit = TEXAS.replace(blinds=Blinds(5, 10, big_blind_ante=10), betting=FixedLimit(10, 20))
    second = limit.deal([500, 300], hole=["As Ks", "7d 7c"], board="2c 9h Jd")
    return [call_to(play(first, 60, "call", "call", "fold")), play(second, 20, "call", "check")]


def test_hands_are_written_as_in_version_1_but_for_the_version():
    expected = GOLDEN.read_text(encoding="utf-8").replace('"version":1', '"version":3')
    assert phh.dumps(golden_hands(), unit="0.25") == expected.replace("rules = 1", "rules = 3")


def test_version_1_is_still_read_the_same():
    for saved, hand in zip(phh.load(GOLDEN), golden_hands(), strict=True):
        replayed = saved.replay(original_seats=True)
        assert (saved.unit, replayed.game) == (Decimal("0.25"), hand.game)
        assert replayed.secret_events == hand.secret_events


def test_any_hand_round_trips_at_any_point():
    rng = Random(1)
    hands = [play_at_random(random_hand(rng), rng, rng.choice([0, 3, 99, 99])) for _ in range(600)]
    for saved, hand in zip(phh.loads(phh.dumps(hands, unit="0.05")), hands, strict=True):
        replayed = saved.replay(original_seats=True)
        assert (replayed.game, replayed.secret_events) == (hand.game, hand.secret_events)
        assert replayed.legal_actions() == hand.legal_actions()
        assert saved.check().status == ("finished" if hand.is_over else "unfinished")


def test_by_default_a_written_hand_replays_in_the_players_order():
    hand = play(TEXAS.deal([30, None, 40, 50], button=0), "fold", "fold")
    assert phh.loads(phh.dumps(hand))[0].replay().stacks == (39, 51, 30)


def test_a_users_structure_round_trips_through_parts():
    hand = play(deal(TEXAS, (50, 100), [9000] * 3, betting=HalfPotLimit(80)), 300)
    text = phh.dumps(hand)
    assert phh.loads(text, parts=[HalfPotLimit])[0].replay().game == hand.game
    assert "pass its class in parts=" in phh.loads(text)[0].check().reason


def test_an_endless_iterator_is_refused_before_any_hand_is_written(monkeypatch):
    monkeypatch.delattr("pokerrules.histories.phh_writer._write_actions")
    with pytest.raises(pr.LimitError, match="at most 500,000 hands"):
        phh.dumps(itertools.repeat(play(TEXAS.deal([9, 9]), "fold")))


def test_each_hand_is_written_as_it_was_when_the_iterator_gave_it():
    def stages(hand):
        yield hand
        yield play(hand, "fold")

    records = phh.loads(phh.dumps(stages(TEXAS.deal([9, 9]))))
    assert [each.check().status for each in records] == ["unfinished", "finished"]


def test_our_own_amounts_are_never_taken_for_rounding_errors():
    unit, hand = Decimal("0.44000000000000006"), play(TEXAS.deal([9, 9]), "fold")
    (saved,) = phh.loads(phh.dumps(hand, unit=unit))
    assert (saved.unit, saved.check().status) == (unit, "finished")


def test_a_games_name_stays_text():
    game = TEXAS.replace(name="''' \" \\ # [2] é♠")
    assert phh.loads(phh.dumps([game.deal([9, 9])]))[0].replay().game == game


def test_the_largest_stacks_round_trip():
    hand = play(TEXAS.deal([16 * 10**18] * 2, seed=1), "all in", "call")
    unit = "999999999999999999.999999999999999999"
    assert (
        phh.loads(phh.dumps(hand, unit=unit))[0].replay(original_seats=True).stacks == hand.stacks
    )


def test_an_undecided_hand_stays_undecided():
    hand = record([*HIDDEN, "p1 sm AsAd", "p2 sm Ks??"]).replay()
    assert phh.loads(phh.dumps(hand))[0].check().status == "undecided"


def test_a_history_as_one_seat_saw_it_has_no_other_card_and_the_same_result():
    rng = Random(2)
    for _ in range(300):
        hand = play_at_random(random_hand(rng), rng, rng.choice([2, 99, 99]))
        seat = rng.choice([None, *hand.seats])
        shown = [card for (cards,) in events(hand, pr.Shown, "cards") for card in cards]
        visible = {str(card) for card in (*hand.board, *hand.view(seat).hole, *shown)}
        text = phh.dumps(hand.view(seat))
        assert set(re.findall("[2-9TJQKA][cdhs]", text)) == visible
        assert phh.loads(text)[0].replay(original_seats=True).stacks == hand.stacks


def test_cards_that_are_yet_to_come_are_never_written():
    assert "As" not in phh.dumps(call_to(deal(TEXAS, (1, 2), [9, 9], board="2c 3c 4c As"), "flop"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("_pokerrules = 3", "_pokerrules = 4", "version 4, .* upgrade pokerrules"),
        ("_unit = 1", "_unit = 0", "_unit must be above 0"),
        ("_unit = 1", "_unit = 3", "not a whole number of chips of 3"),
        ("_big_blind = 2", "", "missing required field `_big_blind`"),
        ("[2, 'big blind', 2]", "[9, 'big blind', 2]", "seat 8 is empty"),
        ("antes = [0, 0, 0]", "antes = [1, 1, 1]", "antes disagrees with the private fields"),
        ('"no-limit"', '"os.system"', "'os.system' is not one of"),
    ],
)
def test_damaged_or_newer_private_fields_are_refused(old, new, cause):
    text = phh.dumps(deal(TEXAS, (1, 2), [100] * 3))
    with pytest.raises(pr.FormatError, match=cause):
        phh.loads(text.replace(old, new))[0].replay()


def test_dump_writes_a_file_and_a_refused_dump_leaves_it_alone(tmp_path):
    path, hand = tmp_path / "hand.phhs", call_to(TEXAS.deal([9, 9], button=1))
    phh.dump(hand, path)
    for hands, unit, error in [
        ([hand, "hand"], 1, TypeError),
        (None, 1, TypeError),
        (hand, 0.01, TypeError),
        (hand, 0, pr.RulesError),
    ]:
        with pytest.raises(error):
            phh.dump(hands, path, unit=unit)
    assert phh.load(path)[0].replay().secret_events == hand.secret_events


def test_dump_writes_the_layout_that_other_readers_expect_of_the_files_name(tmp_path):
    hand = call_to(TEXAS.deal([9, 9], button=1))
    phh.dump(hand, tmp_path / "one.phhs")
    phh.dump([hand], tmp_path / "one.phh")
    (listed,) = pokerkit.HandHistory.loads_all((tmp_path / "one.phhs").read_text())
    alone = pokerkit.HandHistory.loads((tmp_path / "one.phh").read_text())
    assert listed.finishing_stacks == alone.finishing_stacks == list(hand.stacks)
    with pytest.raises(pr.RulesError, match="exactly one hand"):
        phh.dump([hand, hand], tmp_path / "two.phh")
    assert not (tmp_path / "two.phh").exists()


CHIP = 2520  # any pot of these splits evenly, since PokerKit hands out odd chips in its own way


@pytest.mark.parametrize(
    "betting",
    [NoLimit(), PotLimit(), FixedLimit(2 * CHIP, 4 * CHIP), SpreadLimit(2 * CHIP, 40 * CHIP)],
    ids=["no-limit", "pot-limit", "fixed-limit", "spread-limit"],
)
def test_pokerkit_replays_the_texas_hands_that_we_write_to_the_same_stacks(betting):
    rng = Random(repr(betting))
    hands = [deep_hand(betting, rng) for _ in range(60)]
    written = [rng.choice([hand, hand, hand.view(None)]) for hand in hands]
    for theirs, hand in zip(pokerkit.HandHistory.loads_all(phh.dumps(written)), hands, strict=True):
        *_, state = theirs
        assert not state.status
        assert state.stacks == [hand.stacks[seat - 1] for seat in theirs.seats]
        bets = (pokerkit.Folding, pokerkit.CheckingOrCalling, pokerkit.CompletionBettingOrRaisingTo)
        inserted = sum(isinstance(op, bets) for op in state.operations) - len(
            events(hand, pr.Acted)
        )
        assert inserted == 0


def deep_hand(betting, rng):
    extra = rng.choice([{}, {"ante": CHIP}, {"big_blind_ante": CHIP}, {"straddle": True}])
    game = TEXAS.replace(
        blinds=Blinds(CHIP, 2 * CHIP, **extra), betting=betting, muck_beaten=rng.random() < 0.5
    )
    stacks = [CHIP * rng.randint(100, 400) for _ in range(rng.randint(2, 9))]
    options = {"button": rng.randrange(len(stacks)), "seed": rng.getrandbits(32)}
    if len(stacks) > 3:
        poster = {options["button"]: 2 * CHIP}
        options |= rng.choice(
            [{}, {"small_blind": False}, {"live_posts": poster, "dead_posts": poster}]
        )
    hand = game.deal([*stacks, None], **options)
    while not hand.is_over:
        menu = list(hand.legal_actions())
        all_in = hand.bets[hand.to_act] + hand.stacks[hand.to_act]
        if hand.legal_actions().min_raise_to == all_in:  # PokerKit's short all-ins differ
            menu.pop()
        hand.act(rng.choice(menu + menu[:2] * 2))
    return hand


def test_a_big_blind_ante_that_went_unpaid_does_not_stop_other_readers_trimming_antes():
    hand = deal(
        TEXAS,
        Blinds(1, 2, ante=3, big_blind_ante=2),
        [1, 5, 9],
        hole=["As Ac"],
        board="Ah Ad 2c 7d 9s",
    )
    *_, theirs = pokerkit.HandHistory.loads(phh.dumps(call_to(hand)))
    assert theirs.stacks[0] == hand.stacks[0] == 3 * 1


def test_a_written_hand_keeps_its_own_unit_whatever_the_reader_gives():
    for saved, hand in zip(phh.load(GOLDEN, unit="0.01"), golden_hands(), strict=True):
        assert saved.unit == Decimal("0.25")
        assert saved.replay(original_seats=True).secret_events == hand.secret_events


def test_pokerkit_has_the_big_blind_open_when_heads_up_blinds_are_equal():
    text = phh.dumps(deal(TEXAS, (10, 10), [100, 100]))
    theirs = next(state for state in pokerkit.HandHistory.loads(text) if state.actor_indices)
    assert (phh.loads(text)[0].replay().to_act, theirs.actor_index) == (1, 0)
