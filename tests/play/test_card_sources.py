"""Given decks and live deals, for every game."""

import copy
import json
import pickle
from collections import Counter
from pathlib import Path
from random import Random

import jsonschema
import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import DealerDealt, ExtraDealt, HouseGame
from pokerrules.poker import UpDealt
from tests.croupier import Croupier, shuffled
from tests.games import BUILT_INS, deal_at_random, finish
from tests.house.test_composing import EVERYTHING, STAKES
from tests.poker.mixtures import random_mixture
from tests.test_conformance import cards_in, named_in

HOLDEM, ULTIMATE = variants.TEXAS_HOLDEM, variants.ULTIMATE_HOLDEM
DOUBLE_BOARD = variants.OMAHA_HI_LO.replace(name="Double board", boards=2)
GAMES = [*BUILT_INS, DOUBLE_BOARD, EVERYTHING]
MIXTURES = [random_mixture(Random(seed)) for seed in range(40)]
SORTED = pr.STANDARD_DECK.cards  # 2c 2d 2h 2s 3c 3d 3h 3s 4c ...
GOLDEN = Path(__file__).parents[1] / "storage" / "snapshots"


def each(games):
    return pytest.mark.parametrize("game", games, ids=lambda game: game.name)


def deal(game, number, **options):
    """The same seats and stakes for each number."""
    if game is EVERYTHING:
        return game.deal(STAKES, None, {"ante": 5}, STAKES, meters={"pocket": 999}, **options)
    return deal_at_random(game, Random(number), **{"seed": None, **options})


def choose(state, rng):
    """Seldom a fold, and often the largest draw, so that decks run out."""
    menu = list(state.legal_actions())
    if isinstance(menu[-1], pr.Discard):
        return rng.choice([menu[-1], rng.choice(menu)])
    return rng.choice(menu + [each for each in menu if each in (pr.Call(), pr.Check())] * 8)


def waits(state, rng):
    """A live deal at each moment at which it wants a card, with the card that comes next."""
    croupier = Croupier(shuffled(state.game, rng))
    while not state.is_over:
        if state.wants:
            card = croupier.next_card(state)
            yield card, croupier
            state.supply(card)
        else:
            state.act(choose(state, rng))


def text(cards):
    return " ".join(map(str, cards))


def holes(state):
    return [text(state.view(seat).hole) for seat in state.seats]


def play(state, *actions):
    for action in actions:
        state.act(action)


def call_down(state):
    while state.to_act is not None:
        state.act("check" if pr.Check() in state.legal_actions() else "call")


def check_three_ways(live, again, rng):
    """Deals one deck live, as an order and pinned. ``again`` starts the same deal anew."""
    order = shuffled(live.game, rng)
    croupier, given, actions = Croupier(order), again(order=order), []
    while not live.is_over:
        if wants := live.wants:
            assert live.to_act is None
            before = len(live.events)
            events = live.supply(croupier.next_card(live))
            assert events == live.view(None, since=before).events
            wants, live = live.wants, pr.from_json(live.to_json())
            assert live.wants == wants
        else:
            assert live.view(live.to_act) == given.view(given.to_act)
            actions.append(choose(live, rng))
            live.act(actions[-1])
            given.act(actions[-1])
            if isinstance(actions[-1], pr.Discard) or rng.random() < 0.2:
                live, given = pr.from_json(live.to_json()), pr.from_json(given.to_json())
    assert (live.secret_events, live.payoffs, live.wants) == (
        given.secret_events,
        given.payoffs,
        None,
    )
    check_destinations(live, croupier)
    if len(dict(croupier.dealt)) == len(croupier.dealt):  # a card cannot be pinned twice
        pins = {"board": croupier.pile("board")}
        if isinstance(live.game, HouseGame):
            pins |= {"dealer": croupier.pile("dealer"), "extra": croupier.pile("extra")}
        pinned = again(hole={seat: croupier.pile("seat", seat) for seat in live.seats}, **pins)
        play(pinned, *actions)
        assert pinned.secret_events == live.secret_events
    return croupier


def check_destinations(state, croupier):
    """Each card went where ``wants`` said, and lay as it said."""
    went = Counter()
    for event in state.secret_events:
        for place, card in enumerate(getattr(event, "cards", ())):
            match event:
                case pr.HoleDealt() | UpDealt():
                    went[card, "seat", event.seat, None, isinstance(event, UpDealt)] += 1
                case pr.BoardDealt():
                    went[card, "board", None, event.board, True] += 1
                case DealerDealt():
                    went[card, "dealer", None, None, place < state.game.dealer_up] += 1
                case ExtraDealt():
                    went[card, "extra", None, None, True] += 1
    assert went == Counter((card, w.to, w.seat, w.board, w.face_up) for card, w in croupier.dealt)


@each(GAMES + MIXTURES)
def test_a_live_deal_restored_after_each_card_ends_as_a_given_deck_and_pinned_cards_do(game):
    rng = Random(game.name)
    number = rng.getrandbits(32)
    check_three_ways(deal(game, number, live=True), lambda **how: deal(game, number, **how), rng)


@each([variants.TRIPLE_DRAW, variants.BADUGI])
def test_a_full_table_reshuffles_as_the_manual_says(game):
    def again(**how):
        return game.deal([10_000] * game.capacity, **how)

    deals = (check_three_ways(again(live=True), again, Random(seed)) for seed in range(20))
    assert any(croupier.reshuffles for croupier in deals)


def test_stud_deals_a_burnt_card_when_the_deck_runs_out():
    hand = variants.SEVEN_CARD_STUD.deal([500] * 7, order=SORTED)
    call_down(hand)
    # 49 cards and 4 burns are one too many, and seat 0 is dealt last.
    assert hand.view(0).hole[-1] in [SORTED[place] for place in (21, 29, 37, 45)]


@pytest.mark.parametrize("fork", range(3))
def test_runs_and_boards_from_each_street(fork):
    def again(**how):
        return DOUBLE_BOARD.deal([2 + 2 * fork] * 2, runs=3, **how)

    live, given, croupier = again(live=True), again(order=SORTED), Croupier(SORTED)
    while not live.is_over:
        if live.wants:
            live.supply(croupier.next_card(live))
            live = pr.from_json(live.to_json())
            assert live.view(0).sample(seed=1).board[: len(live.board)] == live.board
        else:
            legal = live.legal_actions()
            action = "call" if legal.to_call else "raise to 2" if live.board else "check"
            play(live, action)
            play(given, action)
    assert len(live.boards) == 6
    assert live.secret_events == given.secret_events
    check_destinations(live, croupier)


def test_the_order_of_holdem_run_twice():
    hand = HOLDEM.deal([50, None, 50, 50], button=2, order=SORTED, runs=2)
    assert holes(hand) == ["2d 3c", "2h 3d", "2c 2s"]  # seat 3 is left of the button
    play(hand, "call", "call", "check")
    assert text(hand.board) == "3s 4c 4d"  # 3h is burnt
    play(hand, "all in", "call", "call")
    # 4h, 5c, 5h and 6c are burnt.
    assert list(map(text, hand.boards)) == ["3s 4c 4d 4s 5d", "3s 4c 4d 5s 6d"]


def test_the_order_of_two_boards():
    hand = DOUBLE_BOARD.deal([50, 50], order=SORTED)
    assert holes(hand) == ["2d 2s 3d 3s", "2c 2h 3c 3h"]
    call_down(hand)
    # 4c, 5s and 6h are burnt.
    assert list(map(text, hand.boards)) == ["4d 4h 4s 6c 6s", "5c 5d 5h 6d 7c"]


def test_the_order_of_stud():
    hand = variants.SEVEN_CARD_STUD.deal([500, 500], order=SORTED)
    call_down(hand)
    # 3h, 4d, 5c and 5s are burnt.
    assert holes(hand) == ["2d 2s 3d 4c 4s 5h 6d", "2c 2h 3c 3s 4h 5d 6c"]
    assert list(map(text, hand.up_cards)) == ["3d 4c 4s 5h", "3c 3s 4h 5d"]


def test_studs_common_card_is_wanted_on_the_board():
    hand, croupier = variants.RAZZ.deal([500] * 8, live=True), Croupier(SORTED)
    while not hand.is_over:
        hand.supply(croupier.next_card(hand))
        hand = pr.from_json(hand.to_json())
        call_down(hand)
    assert croupier.dealt[-1] == (hand.board[0], pr.Wanted("board", None, 0, True, True, True))


def test_the_order_of_a_draw():
    hand = variants.FIVE_CARD_DRAW.deal([50, 50], order=SORTED)
    assert holes(hand) == ["2d 2s 3d 3s 4d", "2c 2h 3c 3h 4c"]
    play(hand, "call", "check", pr.Discard("2c 2h"), pr.Discard("4d"))
    assert holes(hand) == ["2d 2s 3d 3s 5d", "3c 3h 4c 4s 5c"]  # 4h is burnt


def test_the_order_of_a_house_game():
    round_ = ULTIMATE.deal({"ante": 1}, None, {"ante": 1}, order=SORTED)
    assert holes(round_) == ["2c 2s", "2d 3c"]
    play(round_, "bet 4x", "bet 4x")
    assert (text(round_.view(0).dealer), text(round_.board)) == ("2h 3d", "3h 3s 4c 4d 4h")


def test_the_order_of_a_house_game_with_draws_and_an_extra_card():
    round_ = EVERYTHING.deal(STAKES, STAKES, meters={"pocket": 9}, order=SORTED)
    assert holes(round_) == ["2c 2s", "2d 3c"]
    assert (text(round_.view(0).dealer), text(round_.board)) == ("2h", "3s 4c")
    play(round_, "check", "check", "discard 0", "discard 0 1")
    assert (holes(round_), text(round_.board)) == (["2s 4d", "4h 4s"], "3s 4c 5c")
    play(round_, "check", "check", "stand pat", "discard 1")
    assert holes(round_) == ["2s 4d", "4h 5d"]
    assert (text(round_.view(0).dealer), text(round_.extra)) == ("2h 3d 3h", "5h")


@each(GAMES + MIXTURES[:10])
def test_while_it_waits_a_deal_hides_its_cards_and_can_be_copied_and_sampled(game):
    rng = Random(game.name)
    state = deal(game, 1, live=True)
    for card, croupier in waits(state, rng):
        if rng.random() > 6 / (len(croupier.dealt) + 6):
            continue
        seat = rng.choice([None, *state.seats])
        view, saved = state.view(seat), state.to_json()
        told = {card for event in view.events for card in getattr(event, "cards", ())}
        assert cards_in(view) | named_in(view.to_json() + repr(view) + repr(state)) <= told
        assert view.wants == state.wants
        assert json.loads(view.to_json())["street"] == view.street
        assert not view.legal_actions()
        assert pickle.loads(pickle.dumps(view)) == view
        twins = state.copy(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))
        assert len({twin.supply(card) for twin in twins}) == 1
        sample = view.sample(seed=rng.getrandbits(32))
        assert sample.view(seat).events[: len(view.events)] == view.events
        assert finish(pr.from_json(sample.to_json()), rng).wants is None
        assert state.to_json() == saved


@each(GAMES)
def test_a_repeated_card_is_refused_in_the_same_words_wherever_it_lies(game):
    state = deal(game, 2, live=True)
    for _, croupier in waits(state, Random(2)):
        saved = state.to_json()
        for card, _ in () if croupier.reshuffles else croupier.dealt[:-1]:
            with pytest.raises(pr.CardError) as caught:
                state.supply(card)
            assert caught.value.args == ("that card has been dealt already",)
        assert state.to_json() == saved


@pytest.mark.parametrize("game", [variants.ROYAL_HOLDEM, ULTIMATE.replace(deck=pr.ROYAL_DECK)])
def test_other_refusals_name_no_card_and_change_nothing(game):
    state = deal(game, 0, live=True)
    saved = state.to_json()
    for card in ("2c", "As Kd", "", 52):
        with pytest.raises(pr.CardError) as caught:
            state.supply(card)
        assert not named_in(str(caught.value))
    with pytest.raises(TypeError):
        state.supply(None)
    with pytest.raises(pr.IllegalAction, match="until the next card is supplied"):
        state.act("fold")
    assert state.to_json() == saved
    with pytest.raises(pr.RulesError, match="not waiting for a card"):
        deal(game, 0).supply("As")


@each([HOLDEM, ULTIMATE])
@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"order": SORTED[1:]}, pr.CardError, "all 52 cards of the deck, not 51"),
        ({"order": ""}, pr.CardError, "not 0"),
        ({"order": SORTED[1:] + SORTED[-1:]}, pr.CardError, "twice"),
        ({"order": set(SORTED)}, TypeError, "not set"),
        ({"order": SORTED, "live": True}, pr.RulesError, "order= .* with live="),
        ({"order": SORTED, "seed": 0}, pr.RulesError, "with seed="),
        ({"live": True, "board": "As"}, pr.RulesError, "live= .* with board="),
        ({"live": 0}, TypeError, "live must be a bool"),
    ],
)
def test_bad_options(game, options, error, cause):
    with pytest.raises(error, match=cause):
        deal(game, 0, **options)


def test_the_blinds_are_bets_while_the_holes_are_dealt():
    hand = HOLDEM.deal([9, 9], live=True)
    first = hand.view(None)
    hand.supply("As")
    assert (hand.bets, hand.street, hand.view(None) == first) == ((1, 2), "preflop", False)
    for card in ("Ks", "Qs", "Js"):
        hand.supply(card)
    play(hand, "call", "check")
    assert (hand.bets, str(hand.wants)) == ((0, 0), "burn, then a card face up to the board")
    assert ULTIMATE.deal({"ante": 1}, live=True).street == ULTIMATE.streets[0].name


@each([HOLDEM, variants.RAZZ, ULTIMATE])
def test_documents_fit_their_schemas(game):
    live = deal(game, 0, live=True)
    for each_one in (live, live.view(None), deal(game, 0, order=SORTED)):
        document = json.loads(each_one.to_json())
        jsonschema.Draft202012Validator(pr.json_schema(document["kind"])).validate(document)


def golden(name, **changes):
    document = json.loads((GOLDEN / f"v2-{name}.json").read_text(encoding="utf-8"))
    return pr.from_json(json.dumps(document | changes))


def test_golden_files_go_on():
    hand, round_ = golden("live-hand"), golden("live-round")
    hand.supply("4d")
    round_.supply("2s")
    assert (holes(hand), text(hand.board)) == (["2d 2s", "2c 2h"], "3d 3h 4d")
    assert holes(round_) == ["2c 2h"]
    hand, round_ = golden("ordered-hand"), golden("ordered-round")
    call_down(hand)
    round_.act("bet 4x")
    assert (text(hand.board), text(round_.board)) == ("3d 3h 3s 4d 4s", "3c 3d 3h 3s 4c")


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("live-hand", {"live": False}, "missing"),
        ("live-hand", {"board": [["3d", "2c"]]}, "a card is used twice"),
        ("live-hand", {"board": [["3d", None]]}, "missing"),
        ("live-hand", {"actions": []}, "cards that it has not dealt"),
        ("ordered-hand", {"live": True}, "has no stock"),
        ("live-round", {"live": False}, "missing"),
        ("live-round", {"dealer": ["2c"]}, "a card is used twice"),
        ("live-round", {"actions": ["check"]}, "nobody is to act"),
        ("ordered-round", {"live": True}, "has no stock"),
        ("ordered-round", {"stock": ["As"]}, "missing"),
    ],
)
def test_impossible_snapshots_are_refused(name, changes, cause):
    with pytest.raises(pr.FormatError, match=cause):
        golden(name, **changes)
