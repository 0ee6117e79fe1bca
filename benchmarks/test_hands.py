"""Six-handed no-limit hands of 100 big blinds, beside three other engines; then other games.

Every engine is asked what is legal at each turn, and gets the same policy: fold 20% of the time
(check if that is free), check or call 60%, and make the smallest raise 20% (call if it cannot).
In stud it pays the bring-in, and in a draw it takes two cards.
Each shuffles its own cards, keeps its own record of the hand, and is asked for the payoffs.
"""

import copy
from functools import partial
from itertools import cycle
from random import Random
from statistics import mean

import pokerkit
import pyspiel
import pytest
from pokerfast import FastHand

import pokerrules as pr
from pokerrules import variants
from pokerrules.poker import Blinds

# Small numbers are fair to OpenSpiel, which lists every legal amount.
PLAYERS, SMALL, BIG, STACK = 6, 1, 2, 200
FOLD_BELOW, RAISE_FROM = 0.2, 0.8

GAME = variants.TEXAS_HOLDEM.replace(blinds=Blinds(SMALL, BIG))
FOLD, CHECK, CALL = pr.Fold(), pr.Check(), pr.Call()
DRAW_TWO = pr.Discard(0, 1)
SPIEL = pyspiel.load_game(
    "universal_poker",
    {
        "betting": "nolimit",
        "bettingAbstraction": "fullgame",
        "numPlayers": PLAYERS,
        "numRounds": 4,
        "blind": f"{SMALL} {BIG} 0 0 0 0",
        "firstPlayer": "3 1 1 1",
        "numSuits": 4,
        "numRanks": 13,
        "numHoleCards": 2,
        "numBoardCards": "0 3 1 1",
        "stack": " ".join([str(STACK)] * PLAYERS),
    },
)
HEADS_UP_SPIEL = pyspiel.load_game(
    "universal_poker",
    SPIEL.get_parameters()
    | {
        "numPlayers": 2,
        "blind": f"{BIG} {SMALL}",
        "firstPlayer": "2 1 1 1",
        "stack": f"{STACK} {STACK}",
    },
)


def deal_ours():
    return GAME.deal([STACK] * PLAYERS)


def play_ours(rng, deal=deal_ours):
    hand, turns = deal(), 0
    must_bring_in, may_draw = hand.game.blinds.bring_in, hand.game.streets[-1].draw
    while not hand.is_over:
        legal, draw = hand.legal_actions(), rng.random()
        if must_bring_in and not turns:
            hand.act(CALL)
        elif draw >= RAISE_FROM and legal.min_raise_to is not None:
            hand.act(pr.RaiseTo(legal.min_raise_to))
        elif not legal.to_call:
            hand.act(DRAW_TWO if may_draw and legal.discards else CHECK)
        else:
            hand.act(FOLD if draw < FOLD_BELOW else CALL)
        turns += 1
    return turns, hand.payoffs


def deal_pokerfast():
    return FastHand(small_blind=SMALL, big_blind=BIG, min_stack=STACK, max_stack=STACK)


def play_pokerfast(rng):
    hand, turns = deal_pokerfast(), 0
    while not hand.done:
        legal, draw = hand.get_action_space(), rng.random()
        if draw >= RAISE_FROM and "min_bet" in legal:
            hand.bet_or_raise(legal["min_bet"])
        elif "check" in legal:
            hand.check()
        elif draw < FOLD_BELOW:
            hand.fold()
        else:
            hand.call()
        turns += 1
    return turns, hand.state.payoffs


def deal_pokerkit():
    return pokerkit.NoLimitTexasHoldem.create_state(
        tuple(pokerkit.Automation), True, 0, (SMALL, BIG), BIG, STACK, PLAYERS
    )


def play_pokerkit(rng, deal=deal_pokerkit):
    state, turns = deal(), 0
    while state.status:
        smallest, draw = state.min_completion_betting_or_raising_to_amount, rng.random()
        if state.bring_in and not turns:
            state.post_bring_in()
        elif (
            state.street.draw_status and (seat := state.stand_patter_or_discarder_index) is not None
        ):
            state.stand_pat_or_discard(state.hole_cards[seat][:2])
        elif draw >= RAISE_FROM and smallest is not None:
            state.complete_bet_or_raise_to(smallest)
        elif draw < FOLD_BELOW and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()
        turns += 1
    return turns, state.payoffs


def play_open_spiel(rng, observe=False, game=SPIEL):
    state, turns = game.new_initial_state(), 0
    fold, call = 0, 1
    while not state.is_terminal():
        legal = state.legal_actions()
        if state.is_chance_node():
            state.apply_action(CARD_DRAWS.choice(legal))
            continue
        if observe:
            state.observation_tensor()
        draw, passive = rng.random(), legal.index(call) + 1
        if draw >= RAISE_FROM and len(legal) > passive:
            state.apply_action(legal[passive])
        else:
            state.apply_action(fold if draw < FOLD_BELOW and legal[0] == fold else call)
        turns += 1
    return turns, state.returns()


CARD_DRAWS = Random(2)


def session(play, hands):
    """The number of turns in each hand, which one policy and one seed make equal for all."""
    rng = Random(1)
    return [play(rng)[0] for _ in range(hands)]


@pytest.mark.parametrize(
    ("name", "play", "hands", "goal"),
    [
        ("pokerfast", play_pokerfast, 1000, 1),
        ("OpenSpiel", play_open_spiel, 1000, 1),
        ("PokerKit", play_pokerkit, 50, None),
    ],
)
def test_six_handed_hands(compare, name, play, hands, goal):
    turns = compare(
        "six-handed hands",
        lambda: session(play_ours, 1000),
        lambda: session(play, hands),
        peer_name=name,
        goal=goal,
        count=1000,
        peer_count=hands,
        unit="hands",
    )
    assert turns[:hands] == session(play, hands)


def test_six_handed_hands_with_varied_stacks(compare):
    """An OpenSpiel game has one set of stacks, so it plays with the average of ours."""
    rng = Random(3)
    stacks = cycle([[rng.randint(100, 300) for _ in range(PLAYERS)] for _ in range(1000)])
    ours = partial(session, partial(play_ours, deal=lambda: GAME.deal(next(stacks))), 1000)
    theirs = partial(session, play_open_spiel, 1000)
    options = {"peer_name": "OpenSpiel", "count": 1000, "unit": "hands"}
    assert compare("six-handed, varied stacks", ours, theirs, **options) == theirs()


def test_heads_up_hands(compare):
    """The goal is twice the ratio of release 1.0."""
    ours = partial(session, partial(play_ours, deal=partial(GAME.deal, [STACK] * 2)), 1000)
    theirs = partial(session, partial(play_open_spiel, game=HEADS_UP_SPIEL), 1000)
    options = {"peer_name": "OpenSpiel", "goal": 2 * 0.34, "count": 1000, "unit": "hands"}
    assert compare("heads-up hands", ours, theirs, **options) == theirs()


AUTOMATIC = tuple(pokerkit.Automation)
OTHER_GAMES = {
    "Omaha": (
        variants.OMAHA,
        lambda: pokerkit.PotLimitOmahaHoldem.create_state(
            AUTOMATIC, True, 0, (SMALL, BIG), BIG, STACK, PLAYERS
        ),
    ),
    "stud": (
        variants.SEVEN_CARD_STUD,
        lambda: pokerkit.FixedLimitSevenCardStud.create_state(
            AUTOMATIC, True, 1, 1, BIG, 2 * BIG, STACK, PLAYERS
        ),
    ),
    "triple draw": (
        variants.TRIPLE_DRAW,
        lambda: pokerkit.FixedLimitDeuceToSevenLowballTripleDraw.create_state(
            AUTOMATIC, True, 0, (SMALL, BIG), BIG, 2 * BIG, STACK, PLAYERS
        ),
    ),
}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", OTHER_GAMES)
def test_other_games(compare, name):
    """The limit games' caps differ, so the two play alike only on average."""
    game, deal_theirs = OTHER_GAMES[name]
    ours = partial(session, partial(play_ours, deal=partial(game.deal, [STACK] * PLAYERS)), 500)
    theirs = partial(session, partial(play_pokerkit, deal=deal_theirs), 50)
    turns = compare(
        f"six-handed {name}",
        ours,
        theirs,
        peer_name="PokerKit",
        goal=2 * 9.4 if name == "triple draw" else 25,  # twice its ratio in release 1.0
        count=500,
        peer_count=50,
        unit="hands",
    )
    assert mean(turns) == pytest.approx(mean(theirs()), rel=0.15)


def test_copy_on_the_flop(compare):
    ours, theirs = deal_ours(), deal_pokerkit()
    for _ in range(PLAYERS):
        ours.act(CALL if ours.legal_actions().to_call else CHECK)
        theirs.check_or_call()
    copies = compare(
        "copy a hand",
        lambda: [ours.copy() for _ in range(200)],
        lambda: [copy.deepcopy(theirs) for _ in range(200)],
        peer_name="PokerKit deepcopy",
        goal=50,
        count=200,
        unit="copies",
    )
    assert copies[-1].secret_events == ours.secret_events
