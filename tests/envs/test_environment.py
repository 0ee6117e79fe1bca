import copy
import math
import pickle
import random
import subprocess
import sys
import warnings

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import pokerrules as pr
from pokerrules import variants
from pokerrules.batch import HandBatch
from pokerrules.envs import aec_env, environment as terms
from pokerrules.envs.observations import observe
from pokerrules.poker import Blinds, PokerStreet
from tests.games import BUILT_INS

HOLDEM = variants.TEXAS_HOLDEM.replace(blinds=Blinds(1, 2))
DOUBLE_BOARD = HOLDEM.replace(name="Double board", boards=2)
STUD_WITH_A_DRAW = HOLDEM.replace(
    name="Stud with a draw",
    streets=[
        PokerStreet("first", down=2, up=1),
        PokerStreet("second", draw=2, down=1),
        PokerStreet("third", down=1, up=1),
    ],
)
every_game = pytest.mark.parametrize(
    "game", [*BUILT_INS, DOUBLE_BOARD, STUD_WITH_A_DRAW], ids=lambda game: game.name
)


def turns(env, rng):
    """Each agent to act in an episode, which then takes an action at random."""
    while menu := env.menu():
        yield env.agent_selection
        env.step(rng.choice([*menu, *[1] * 3 * (1 in menu)]))  # more calls, to reach later streets


def dealing(monkeypatch, env, state):
    """Begin an episode with a deal of our choice."""
    for kind in (terms._PokerTerms, terms._HouseTerms):
        monkeypatch.setattr(kind, "deal", lambda *_: state)
    env.reset()


def parts(env, agent):
    seen = env.observe(agent)["observation"]
    return {name: seen[columns].tolist() for name, columns in env.layout.items()}


def marked(columns):
    return " ".join(str(pr.Card(place % 52)) for place in np.flatnonzero(columns))


def listed(cards):
    return [card + 1 for card in pr.parse_cards(cards)]


@every_game
def test_pettingzoos_own_tests_pass(game):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "Environment has not defined a render")
        warnings.filterwarnings("ignore", "Action mask numpy array is all zeros")  # at the end
        # Older releases of PettingZoo advise against the Dict space that its own card games use.
        warnings.filterwarnings("ignore", "Observation (space .* probably|is not a NumPy array)")
        api_test(aec_env(game, stacks=[200, 90, 200], raises=(0.5, 1)))
    seed_test(lambda: aec_env(game))


@every_game
def test_the_menu_is_legal_and_the_rewards_are_the_payoffs(game):
    rng, env = random.Random(1), aec_env(game, stacks=[200, 30, 90], raises=(0, 1, math.inf))
    for seed in range(4):
        env.reset(seed)
        for agent in turns(env, rng):
            legal, menu = env.view(agent).legal_actions(), env.menu()
            assert set(legal) <= set(menu.values())
            assert all(action in legal for action in menu.values())
            assert len(set(menu.values())) == len(menu)
            for each in env.agents:
                seen = env.observe(each)
                assert seen in env.observation_space(each)
                assert np.flatnonzero(seen["action_mask"]).tolist() == list(menu) * (each == agent)
        payoffs = [float(net) for net in env.view(None).payoffs]
        rewards = {}
        for agent in env.agent_iter():
            rewards[agent] = env.last()[1]
            env.step(None)
        assert rewards == dict(zip(env.possible_agents, payoffs, strict=True))


@every_game
def test_an_observation_does_not_depend_on_hidden_cards(game):
    rng, env = random.Random(2), aec_env(game, stacks=[200] * 3)
    env.reset(2)
    for agent in turns(env, rng):
        twin = copy.deepcopy(env)
        twin._state = env.view(agent).sample(seed=1)
        assert parts(twin, agent) == parts(env, agent)


@pytest.mark.parametrize(
    "game",
    [
        HOLDEM.replace(blinds=Blinds(2, 5, ante=1, straddle=True)),
        HOLDEM.replace(blinds=Blinds(2, 5, big_blind_ante=5)),
        HOLDEM.replace(betting=variants.SEVEN_CARD_STUD.betting),
        variants.OMAHA,
        variants.SHORT_DECK_HOLDEM,
    ],
)
def test_actions_and_observations_are_those_of_a_batch(game, monkeypatch):
    rng, stacks, raises = random.Random(3), [150, 4, 61, 300], (0.25, 0.5, 0, 1, math.inf)
    batch = HandBatch(game, 1, stacks=stacks, seed=1, history=6)
    env = aec_env(game, stacks=stacks, raises=raises, history=6)
    assert env.layout == batch.layout
    for _ in range(12):
        dealing(monkeypatch, env, batch.hand(0))
        while menu := env.menu():
            seen, (actions, mask) = env.last()[0], batch.menu(raises)
            np.testing.assert_allclose(seen["observation"], batch.observe()[0], rtol=1e-6)
            assert seen["action_mask"].tolist() == mask[0].tolist()
            assert all(menu[n] == pr.RaiseTo(actions[0, n]) for n in menu if n > 1)
            number = rng.choice([*menu, 1, 1, 1])
            env.step(number)
            batch.step(actions[:, number])
        assert list(env.rewards.values()) == batch.payoffs[0].tolist()


def test_a_game_with_no_board_is_observed_as_in_a_batch(monkeypatch):
    game = HOLDEM.replace(streets=[pr.poker.PokerStreet("deal", down=5)])
    batch, env = HandBatch(game, 1, stacks=[50, 50]), aec_env(game, stacks=[50, 50])
    assert env.layout == batch.layout
    assert "board" not in batch.layout
    dealing(monkeypatch, env, batch.hand(0))
    np.testing.assert_allclose(env.last()[0]["observation"], batch.observe()[0], rtol=1e-6)


def test_the_largest_raise_is_offered_at_any_depth():
    env = aec_env(HOLDEM, stacks=[10**18] * 2, raises=[math.inf])
    env.reset()
    assert env.menu()[2] == pr.RaiseTo(10**18)


def test_a_discard_counts_the_cards_from_the_lowest(monkeypatch):
    game = variants.JACKS_OR_BETTER
    env = aec_env(game)
    dealing(monkeypatch, env, game.deal({"ante": 1}, hole=["As 2c Ah 9d 3c Ad Ac"]))
    assert env.action_space("player_0").n == 2 + 32
    assert parts(env, "player_0")["held"] == listed("2c 3c 9d Ah As")
    env.step(2 + 0b00101)
    seen = parts(env, "player_0")
    assert (marked(seen["discarded"]), marked(seen["hole"])) == ("2c 9d", "3c Ac Ad Ah As")
    assert seen["history"][:5] == [4, 0, 0, 2, 0]
    assert env.rewards["player_0"] == 24  # four of a kind pays 25 for 1


def test_stud_shows_each_players_up_cards_and_forbids_folding_the_bring_in(monkeypatch):
    game = variants.SEVEN_CARD_STUD
    env = aec_env(game, stacks=[200, None, 200])
    assert env.possible_agents == ["player_0", "player_2"]
    dealing(monkeypatch, env, game.deal([200, None, 200], hole={0: "As Ks Qs", 2: "7d 8d 2c"}))
    assert (env.agent_selection, list(env.menu())) == ("player_2", [1, 2])
    seen = parts(env, "player_2")
    assert (marked(seen["hole"]), marked(seen["up_cards"])) == ("2c 7d 8d", "2c Qs")
    assert seen["up_order"] == [*listed("2c"), 0, 0, 0, *listed("Qs"), 0, 0, 0]


def test_a_house_game_offers_its_own_bets_and_counts_in_the_agents_antes(monkeypatch):
    game, stakes = variants.ULTIMATE_HOLDEM, [{"ante": 10}, {"ante": 5, "trips": 20}]
    env = aec_env(game, stakes=stakes)
    dealing(monkeypatch, env, game.deal(*stakes))
    assert env.menu() == {1: pr.Check(), 4: pr.Bet(3), 5: pr.Bet(4)}  # 2 and 3 are 1x and 2x
    env.step(5)
    seen = parts(env, "player_1")
    assert seen["stakes"] == [1, 1, 0, 4, 2, 2, 8, 0]  # ante, blind, play and trips
    assert (seen["history"][:4], seen["position"]) == ([3, 1, 0, 8], [0, 1])


def test_the_dealers_up_card_is_observed(monkeypatch):
    game = variants.CARIBBEAN_STUD
    env = aec_env(game)
    dealing(monkeypatch, env, game.deal({"ante": 1}, dealer="Kd 2c 3c 4c 9h"))
    assert marked(parts(env, "player_0")["dealer"]) == "Kd"


@pytest.mark.filterwarnings("ignore:Environment has not defined a render")
def test_a_hand_with_no_decision_takes_one_step():
    env = aec_env(HOLDEM, stacks=[1, 1])
    api_test(env)
    env.reset(seed=1)
    assert env.menu() == {1: pr.Check()}
    env.step(1)
    assert sorted(env.rewards.values()) == [-1, 1]


def test_a_seed_repeats_the_later_episodes_too_and_the_button_visits_every_seat():
    def deals(env, seed):
        env.reset(seed)
        return [env.reset() or env.view("player_0") for _ in range(20)]

    env = aec_env(HOLDEM, stacks=[20] * 3)
    first = deals(env, 1)
    assert deals(env, 1) == first != deals(env, 2)
    assert len(set(first)) == 20
    assert {view.button for view in first} == {0, 1, 2}


def test_a_pickled_environment_plays_on_alike():
    env = aec_env(HOLDEM)
    env.reset(1)
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.step(np.array(2))
    assert parts(twin, "player_0") == parts(env, "player_0")


def test_misuse_is_refused_and_changes_nothing():
    env = aec_env(HOLDEM, stacks=[4, 4])
    with pytest.raises(pr.RulesError, match=r"call reset\(\) first"):
        env.step(1)
    env.reset(1)
    before = env.view(None)
    for number in (3, -1, 99):  # both raises come to all in, so the second is a repeat
        with pytest.raises(pr.IllegalAction, match="0 to fold, 1 to call, 2 to raise to 4"):
            env.step(number)
    for action in ("call", 1.0, None, np.array([1])):
        with pytest.raises(TypeError, match="action must be an int"):
            env.step(action)
    with pytest.raises(pr.RulesError, match="agent must be one of"):
        env.observe("player_2")
    assert env.view(None) == before
    for action in (0, None, None):
        env.step(action)
    with pytest.raises(pr.RulesError, match="the episode is over"):
        env.step(None)


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("texas-holdem", {}, "a HouseGame or a PokerGame"),
        (HOLDEM, {"stacks": []}, "at least two players"),
        (HOLDEM, {"stacks": 200}, "stacks must be"),
        (HOLDEM, {"stakes": {"ante": 1}}, "only a house game"),
        (HOLDEM, {"raises": [-1]}, "at least 0"),
        (HOLDEM, {"history": 1001}, "history"),
        (variants.CASINO_HOLDEM, {"stakes": {"blind": 1}}, "cannot be staked"),
        (variants.CASINO_HOLDEM, {"stakes": [{"ante": 1}], "stacks": [9, 9]}, "2 bankrolls"),
    ],
)
def test_bad_terms_are_refused_at_once(game, options, message):
    with pytest.raises((pr.PokerError, TypeError), match=message):
        aec_env(game, **options)


def test_the_default_stakes_meet_the_minimum_and_a_jackpot_takes_its_meter():
    game = variants.CASINO_HOLDEM
    env = aec_env(game.replace(wagers=[game.wagers[0].replace(minimum=5)]))
    env.reset()
    assert env.view(None).stakes == ({"ante": 5},)
    game = game.replace(side_bets=[variants.PROGRESSIVE])
    env = aec_env(game, stakes={"ante": 1, "progressive": 1}, meters={"progressive": 9000})
    env.reset()
    assert env.view(None).meters == {"progressive": 9000}


def test_a_missing_extra_is_named():
    program = (
        "import sys; sys.modules['pettingzoo'] = None; import pokerrules; "
        "print(pokerrules.envs.__all__); pokerrules.envs.aec_env"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "aec_env" in run.stdout
    assert run.stderr.endswith('run pip install "pokerrules[pettingzoo]"\n')


def test_a_joker_has_a_column_of_its_own():
    view = pr.variants.JOKER_POKER.deal({"ante": 1}, hole=["Jk 2c 2d 2h As"]).view(0)
    assert np.flatnonzero(observe(view, [], 0)["hole"]).tolist() == [0, 1, 2, 51, 52]


@pytest.mark.parametrize(
    "start",
    [
        aec_env,
        lambda game: HandBatch(game, 1, stacks=[5000] * 2),
        lambda game: pr.simulate(game, [lambda view, rng: "fold"] * 2, rounds=2),
    ],
    ids=["environment", "batch", "simulation"],
)
def test_blinds_that_were_raised_without_the_limit_are_refused_as_at_a_table(start):
    with pytest.raises(pr.RulesError, match=r"raise of only 2; .* FixedLimit\(200, 400\)"):
        start(variants.OMAHA_HI_LO.replace(blinds=Blinds(100, 200)))
