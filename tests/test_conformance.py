"""The one protocol, held against every built-in game and a few made from other parts."""

import copy
import gc
import json
import pickle
import re
from itertools import islice
from random import Random

import pytest

import pokerrules as pr
from pokerrules import variants
from pokerrules.house import DealerDealt, DealerShown, ExtraDealt, Round, Settled
from pokerrules.house.engine import RoundEngine, take_stakes
from pokerrules.house.game import board_size, dealer_size
from pokerrules.play.card_sources import CardSource
from pokerrules.play.engine import Engine, Secrets
from pokerrules.play.state import engine_of
from pokerrules.poker import (
    Blinds,
    FixedLimit,
    Mucked,
    PokerGame,
    PokerStreet,
    PotLimit,
    Rake,
    Raked,
    SpreadLimit,
    TurnedUp,
    UpDealt,
)
from pokerrules.poker.engine import HandEngine
from pokerrules.poker.streets import Layout
from tests.games import BUILT_INS, deal_at_random, finish, moments
from tests.poker.mixtures import random_mixture

GAMES = [
    *BUILT_INS,
    variants.TEXAS_HOLDEM.replace(name="Limit", betting=FixedLimit(2, 4), muck_beaten=True),
    variants.ROYAL_HOLDEM.replace(name="Spread", betting=SpreadLimit(1, 3), muck_beaten=True),
    variants.TEXAS_HOLDEM.replace(
        name="Raked",
        betting=PotLimit(),
        blinds=Blinds(1, 2, ante=1, straddle=True),
        rake=Rake(5, cap=6),
    ),
    variants.OMAHA_HI_LO.replace(name="Double board", boards=2, muck_beaten=True),
    *(random_mixture(Random(seed)) for seed in range(5)),
]
HOLDEM = variants.TEXAS_HOLDEM.streets, variants.TEXAS_HOLDEM.hands
# These know nothing of a deal, although a deck and a rule that has ranked hold every card.
RULES = type | pr.Deck | pr.HandRule | PokerStreet | Layout
PROBES = ["fold", "check", "call", "all in", "raise to 1", "raise to 9999", "bet 1x", "bet 9x"]
PROBES += ["stand pat", "discard 0", "discard 9"]


@pytest.fixture(params=GAMES, ids=lambda game: game.name)
def game(request):
    return request.param


@pytest.fixture
def rng(game):
    return Random(game.name)


@pytest.fixture
def states(game, rng):
    """The moments of 8 deals. A long poker game gives about 20 of them, from start to end."""
    every = (state for _ in range(8) for state in moments(deal_at_random(game, rng), rng))
    if is_short(game):
        return every
    return islice((state for state in every if rng.random() < 0.25 or state.is_over), 20)


def is_short(game):
    return not isinstance(game, PokerGame) or (game.streets, game.hands) == HOLDEM


def reachable(value):
    """Every object that can be reached from a value, through private attributes too."""
    seen, queue = {}, [value]
    while queue:
        item = queue.pop()
        if id(item) not in seen and not isinstance(item, RULES):
            seen[id(item)] = item
            queue += gc.get_referents(item)
            queue += [getattr(item, name) for name in getattr(item, "__struct_fields__", ())]
    return seen.values()


def cards_in(value):
    return {item for item in reachable(value) if isinstance(item, pr.Card)}


def named_in(text):
    return set(map(pr.Card, re.findall(r"\b(?:[2-9TJQKA][cdhs]|Jk)\b", text)))


def public_cards(state):
    face_up = pr.Shown | DealerShown | TurnedUp | UpDealt | pr.BoardDealt | DealerDealt | ExtraDealt
    shown = [e.cards for e in state.view(None).events if isinstance(e, face_up)]
    if isinstance(state, Round) and not state.is_over:
        assert sum(map(len, shown)) == state.game.dealer_up + len(state.board)
    return set(state.board).union(*shown)


def hole_of(state, seat):
    hole, up = [], cards_of(state, seat, UpDealt)
    for event in state.secret_events:
        if isinstance(event, pr.HoleDealt | UpDealt) and event.seat == seat:
            hole += event.cards
        elif isinstance(event, pr.Discarded) and event.seat == seat:
            hole = [card for card in hole if card not in event.cards]
    return sorted(hole) if up else hole  # a discard moves the up cards to the front


def cards_of(state, seat, kind):
    return [
        card for e in state.secret_events if type(e) is kind and e.seat == seat for card in e.cards
    ]


def test_money_is_conserved(game, rng):
    for _ in range(150 if is_short(game) else 15):
        state = deal_at_random(game, rng)
        if isinstance(state, Round):
            finish(state, rng)
            for seat in state.seats:
                lines = state.settlement(seat).values()
                staked = sum(state.stakes[seat].values())
                added = [e.amount for e in state.secret_events if getattr(e, "seat", None) == seat
                         and hasattr(e, "amount")]  # fmt: skip
                assert sum(line.stake for line in lines) == staked == sum(added)
                assert sum(line.returned for line in lines) == staked + state.payoffs[seat] >= 0
            assert sum(e.net for e in state.events if isinstance(e, Settled)) == sum(state.payoffs)
        else:
            chips = sum(filter(None, state.events[0].stacks))
            for _ in moments(state, rng):
                pots = 0 if state.is_over else sum(pot.amount for pot in state.pots)
                raked = sum(e.amount for e in state.events if isinstance(e, Raked))
                assert sum(filter(None, state.stacks)) + pots + raked == chips
            assert sum(state.payoffs) == -raked


def test_every_offered_action_is_accepted_as_itself_and_as_text(states):
    for state in states:
        menu = list(state.legal_actions())
        assert len(set(menu)) == len(menu)
        assert bool(menu) == (state.to_act is not None) == (not state.is_over)
        for action in menu:
            assert action in state.legal_actions()
            events = state.copy().act(action, seat=state.to_act)
            if isinstance(action, pr.Discard):
                assert events[0].count == len(action.places)
            else:
                assert events[0].action == action
            assert state.copy().act(str(action)) == events


def test_a_refused_action_changes_nothing(states):
    for state in states:
        before = state.to_json(), state.secret_events, state.view(None).to_json()
        for action in PROBES:
            if action in state.legal_actions():
                state.copy().act(action)
                with pytest.raises(pr.IllegalAction, match="turn"):
                    state.act(action, seat=state.to_act + 1)
            else:
                with pytest.raises(pr.IllegalAction) as refusal:
                    state.act(action)
                assert pickle.loads(pickle.dumps(refusal.value)).legal == state.legal_actions()
        with pytest.raises(pr.FormatError):
            state.act("shove")
        with pytest.raises(TypeError):
            state.act(100)
        assert (state.to_json(), state.secret_events, state.view(None).to_json()) == before


@pytest.mark.parametrize(
    "duplicate",
    [
        pytest.param(lambda state: state.copy(), id="copy"),
        pytest.param(copy.deepcopy, id="deepcopy"),
        pytest.param(lambda state: pickle.loads(pickle.dumps(state)), id="pickle"),
        pytest.param(lambda state: pickle.loads(pickle.dumps(state, 0)), id="oldest pickle"),
        pytest.param(lambda state: pr.from_json(state.to_json()), id="json"),
    ],
)
def test_a_duplicate_is_independent_and_ends_the_same(game, rng, duplicate):
    for _ in range(5 if is_short(game) else 1):
        state = deal_at_random(game, rng, seed=None if _ else 1)
        twins = [duplicate(state) for _ in moments(state, rng)]
        actions = engine_of(state).secrets.moves
        for taken, twin in enumerate(twins):
            for action in actions[taken:]:
                twin.act(action)
            assert (twin.game, twin.secret_events, twin.payoffs) == (
                game,
                state.secret_events,
                state.payoffs,
            )


def test_no_view_holds_a_hidden_card(states):
    for state in states:
        assert named_in(repr(state)) <= public_cards(state)
        for seat in (None, *state.seats):
            view = state.view(seat)
            known = public_cards(state) | set(cards_of(state, seat, pr.HoleDealt))
            assert hole_of(state, seat) in (list(view.hole), sorted(view.hole))
            assert cards_in(view) == named_in(view.to_json()) == known
            assert cards_in(pickle.loads(pickle.dumps(view))) == known
            assert bool(view.legal_actions()) == (seat is not None and seat == state.to_act)


def test_views_are_equal_when_they_show_the_same(states):
    views = []
    for state in states:
        for seat in (None, state.seats[0]):
            views.append(view := state.view(seat))
            other_secrets = view.sample(seed=1)
            assert {view: "found"}[other_secrets.view(seat)] == "found"
            assert view != state.view(seat, since=1)
    assert len(set(views)) == len({view.to_json() for view in views}) > len(views) / 2


def test_act_returns_the_new_events_as_a_spectator_sees_them(game, rng):
    for _ in range(12 if is_short(game) else 2):
        state = deal_at_random(game, rng)
        while not state.is_over:
            before = state.view(None)
            last = before.events[-1].number
            events = state.act(rng.choice(state.legal_actions()))
            assert events == state.view(None, since=last).events
            assert before.events + events == state.view(None).events
            assert [json.loads(event.to_json())["number"] for event in before.events + events] == [
                *range(1, last + len(events) + 1)
            ]


def test_a_state_shows_no_more_than_a_spectator_sees(game, rng):
    for state in moments(deal_at_random(game, rng), rng):
        spectator = state.view(None)
        assert state.events == spectator.events
        assert not any(e.cards for e in state.events if type(e) in (pr.HoleDealt, pr.Discarded))
        picture = spectator._repr_html_().replace(", as a spectator sees it", "")
        assert state._repr_html_() == picture
        assert repr(state) in repr(spectator)


def test_the_secret_events_hold_every_hole(game, rng):
    state = deal_at_random(game, rng)
    holes = [e.cards for e in state.secret_events if isinstance(e, pr.HoleDealt | DealerDealt)]
    sizes = [game.hole_cards if isinstance(state, Round) else game.streets[0].down] * len(
        state.seats
    )
    sizes += [dealer_size(game)] if isinstance(state, Round) and dealer_size(game) else []
    if isinstance(game, PokerGame):
        holes = holes[: len(sizes)]  # an all-in may already have led to later cards
    assert list(map(len, holes)) == sizes
    assert len(set().union(*holes)) == sum(sizes)


def test_a_sample_fits_its_view_and_plays_to_the_end(states, rng):
    for state in states:
        for seat in (None, rng.choice(state.seats)):
            view = state.view(seat)
            sample = view.sample(seed=5)
            assert sample.view(seat).to_json() == view.to_json()
            assert state.view(seat, since=3).sample(seed=5).to_json() == sample.to_json()
            # Loading plays it from the start, so its fresh cards must explain all that was seen.
            assert pr.from_json(sample.to_json()).secret_events == sample.secret_events
            assert finish(sample, rng).is_over


def test_a_sample_owes_nothing_to_the_hidden_cards(game):
    seats = [{"ante": 5}] * 2 if hasattr(game, "wagers") else [[100, 100]]
    pins = {"hole": ["As Ks"], "board": "Ah Kh Qh"}
    if hasattr(game, "wagers"):
        pins = {
            "hole": [["As", "Ks", "Qs", "Js", "Ts"][: game.hole_cards]],
            "board": ["Ah", "Kh", "Qh"][: board_size(game)],
            "dealer": ["Ad"][: game.dealer_up],
        }
    if is_short(game):
        views = [game.deal(*seats, **pins, seed=seed).view(0) for seed in (1, 2)]
    else:  # two deals that differ only in what seat 0 has not seen
        views = [game.deal(*seats, seed=0).view(0).sample(seed=seed).view(0) for seed in (1, 2)]
    assert views[0].sample(seed=3).to_json() == views[1].sample(seed=3).to_json()
    assert len({views[0].sample(seed=seed).view(1).hole for seed in range(20)}) > 8


def test_a_sample_of_a_finished_hand_mucks_only_beaten_cards():
    game = variants.ROYAL_HOLDEM.replace(muck_beaten=True)
    mucks = 0
    for seed in range(40):
        hand = game.deal([100] * 6, seed=seed)
        while not hand.is_over:
            hand.act("call" if hand.legal_actions().to_call else "check")
        mucks += sum(isinstance(event, Mucked) for event in hand.secret_events)
        view = hand.view(None)
        assert pr.from_json(view.sample(seed=seed).to_json()).view(None).events == view.events
    assert mucks > 40


def test_payoffs_before_the_end_are_an_error(states):
    for state in states:
        if not state.is_over:
            with pytest.raises(pr.RulesError, match="not over"):
                _ = state.payoffs


def test_only_a_seat_that_was_dealt_in_has_a_view(game, rng):
    state = deal_at_random(game, rng)
    empty = next(seat for seat in range(12) if seat not in state.seats)
    for seat in (-1, empty, 99):
        with pytest.raises(pr.RulesError):
            state.view(seat)
    with pytest.raises(TypeError):
        state.view(True)


def test_a_seed_repeats_a_deal_and_no_seed_does_not(game):
    def deal(seed):
        return deal_at_random(game, Random(1), seed=seed).to_json()

    assert deal(987654321) == deal(987654321) != deal(987654322)
    assert "987654321" not in deal(987654321)
    assert len({deal(None) for _ in range(5)}) == 5


def test_a_game_is_a_value(game):
    for twin in (pr.from_json(game.to_json()), pickle.loads(pickle.dumps(game)), game.replace()):
        assert twin == game
        assert hash(twin) == hash(game)
    assert game.replace(name="Another") != game


def test_a_view_is_never_given_the_secrets(game, rng):
    for state in moments(deal_at_random(game, rng), rng):
        assert any(isinstance(item, Secrets) for item in reachable(state))
        for item in reachable(state.view(state.seats[0])):
            assert not isinstance(item, Secrets | CardSource | Engine)


def test_a_refusal_out_of_turn_has_no_other_seats_menu(states):
    for state in states:
        if not state.is_over:
            with pytest.raises(pr.IllegalAction, match="turn") as refusal:
                state.act("fold", seat=state.to_act + 1)
            assert list(refusal.value.legal) == []


def test_a_deal_that_waits_for_each_card_ends_as_one_that_had_them_all(game, rng):
    for _ in range(10 if is_short(game) else 4):
        dealt = deal_at_random(game, rng)
        engine = engine_of(finish(dealt, rng))
        public, piles = engine.public, engine.secrets.source.piles
        if isinstance(dealt, Round):
            saved = json.loads(dealt.to_json())
            stakes = take_stakes(game, saved["stakes"], saved["bankrolls"])
            live = RoundEngine.begin(stakes, [()] * len(piles))
        else:
            live = HandEngine.begin(game, public.lineup, [()] * len(piles))
        state, moves = type(dealt)(live), iter(engine.secrets.moves)
        while not state.is_over:
            if (owner := live.public.waiting_for) is None:
                state.act(next(moves))
            else:
                assert state.to_act is None
                live.supply(owner, piles[owner][len(live.secrets.source.piles[owner]) :][:1])
        assert state.secret_events == dealt.secret_events
