"""Any poker game or house game as a PettingZoo environment, in which an episode is one deal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, chain
from math import ceil
from types import MappingProxyType
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np

from pokerrules.batch.hand_batch import MOST_HISTORY, read_fractions
from pokerrules.cards.shuffle import Stream
from pokerrules.checks import MAX_SEATS, integer, one_of, ordered, whole, wrong_type
from pokerrules.envs.observations import (
    CALL_NUMBER,
    Numbering,
    Turn,
    observe,
    street_number,
    turn_of,
)
from pokerrules.errors import IllegalAction, RulesError, quoted
from pokerrules.house.game import HouseGame
from pokerrules.house.round import Round, RoundView
from pokerrules.play.actions import CHECK, Action
from pokerrules.play.events import Acted, Discarded
from pokerrules.play.money import Money, to_money
from pokerrules.poker.game import PokerGame, check_stakes
from pokerrules.poker.hand import Hand, HandView
from pokerrules.poker.lineup import read_stacks, usual_stack

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"pokerrules.envs needs the pettingzoo extra ({error}); "
        'run pip install "pokerrules[pettingzoo]"',
        name=error.name,
    ) from None

Stakes: TypeAlias = Mapping[str, Money]


def aec_env(
    game: PokerGame | HouseGame,
    *,
    stacks: Sequence[Money | None] | None = None,
    raises: Iterable[float] = (0.5, 1),
    stakes: Mapping[str, Money] | Sequence[Mapping[str, Money] | None] | None = None,
    meters: Mapping[str, Money] | None = None,
    history: int = 32,
) -> Environment:
    """A PettingZoo environment in which each episode is one hand or round.

    :param stacks: each seat's chips, or in a house game its bankroll. By default a poker game has
        two seats with 100 big blinds each, and a house game has no limit to its bankrolls.
    :param raises: the raises on offer, as fractions of the pot, sized as in
        :meth:`.HandBatch.menu`. A house game offers its own bets instead.
    :param stakes: for a house game: one mapping for all seats, or one for each. By default the main
        wagers have equal stakes, the least that meet every minimum; a wager without one counts as
        having a minimum of 1. There is one seat, unless ``stakes`` or ``stacks`` lists more.
    :param meters: for a house game's jackpots. Every round starts with these.
    :param history: how many of the latest actions an observation lists.
    """
    terms = _read_terms(game, stacks, stakes, meters)
    return Environment(
        terms,
        Numbering(game, read_fractions(raises)),
        whole("history", history, 0, MOST_HISTORY),
    )


class Environment(AECEnv[str, dict[str, Any], SupportsIndex | None]):
    """A ``pettingzoo.AECEnv``, made by :func:`aec_env`. Seat 0's agent is ``"player_0"``."""

    def __init__(
        self, terms: _PokerTerms | _HouseTerms, numbering: Numbering, history: int
    ) -> None:
        self.metadata = {"name": "pokerrules_v0", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self._terms, self._numbering, self._history = terms, numbering, history
        self._stream = Stream()
        self._state: Hand | Round | None = None
        self._turns: list[Turn] = []
        self._menu: dict[int, Action] = {}

        sample = terms.deal(Stream(0))
        parts = observe(sample.view(sample.seats[0]), [], history)
        ends = list(accumulate(map(len, parts.values())))
        self._layout = dict(zip(parts, map(slice, [0, *ends], ends), strict=False))
        self._seats = {f"player_{seat}": seat for seat in sample.seats}
        self.possible_agents, self.agents = list(self._seats), []
        self.action_spaces = {agent: spaces.Discrete(numbering.size) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, np.inf, (ends[-1],), np.float32),
                action_mask=spaces.Box(0, 1, (numbering.size,), np.int8),
            )
            for agent in self._seats
        }

    @property
    def layout(self) -> Mapping[str, slice]:
        """The columns of each part of an observation, by name."""
        return MappingProxyType(self._layout)

    def menu(self) -> dict[int, Action]:
        """What each number on offer to the selected agent means now."""
        return dict(sorted(self._menu.items()))

    def view(self, agent: str | None) -> HandView | RoundView:
        """All that an agent may know, as an ordinary view. For a spectator's, pass None."""
        return self._dealt().view(None if agent is None else self._seats[self._known(agent)])

    def observation_space(self, agent: str) -> spaces.Space[dict[str, Any]]:
        """A ``Dict`` of two ``Box`` spaces, ``"observation"`` and ``"action_mask"``."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """A ``Discrete`` space, which is the same on every turn."""
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal afresh from the starting stacks, with the button at a random seat.

        :param seed: repeats this episode, and those that follow it without a seed.
        :param options: is ignored.
        """
        if seed is not None:
            self._stream = Stream(seed)
        self._state, self._turns = self._terms.deal(self._stream), []
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        if self._state.is_over:
            # PettingZoo forbids an episode to end before its first step, so one agent must check.
            self.agent_selection, self._menu = self.agents[0], {CALL_NUMBER: CHECK}
        else:
            self._pass_the_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's ``"observation"``, and an ``"action_mask"`` that is all 0 out of turn."""
        parts = observe(self.view(agent), self._turns, self._history)
        mask = np.zeros(self._numbering.size, np.int8)
        if agent == self.agent_selection:
            mask[list(self._menu)] = 1
        return {"observation": np.fromiter(chain(*parts.values()), np.float32), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Take the selected agent's turn. Once the deal is over, each agent steps with None.

        :raises IllegalAction: if the mask leaves the action out. Nothing changes.
        """
        state = self._dealt()
        if not self.agents:
            raise RulesError("the episode is over; call reset()")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if isinstance(action, np.ndarray):
            action = action[()]  # a space contains an array of no dimensions, and learners send one
        number = integer("action", action)
        if number not in self._menu:
            legal = ", ".join(f"{each} to {meaning}" for each, meaning in self.menu().items())
            reason = f"action {quoted(number)} is not on offer (legal: {legal})"
            raise IllegalAction(reason, state.legal_actions())
        if not state.is_over:
            street = street_number(state)
            events = state.act(self._menu[number])
            self._turns += [turn_of(e, street) for e in events if isinstance(e, Acted | Discarded)]
        self._pass_the_turn()

    def _pass_the_turn(self) -> None:
        state = self._dealt()
        if state.to_act is not None:
            self.agent_selection = f"player_{state.to_act}"
            self._menu = self._numbering.menu(state.view(state.to_act))
            return
        self.agent_selection, self._menu = self.agents[0], {}
        self.rewards = {agent: float(state.payoffs[seat]) for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def _dealt(self) -> Hand | Round:
        if self._state is None:
            raise RulesError("nothing is dealt yet; call reset() first")
        return self._state

    def _known(self, agent: str) -> str:
        return one_of("agent", agent, *self._seats)


class _PokerTerms(NamedTuple):
    game: PokerGame
    stacks: tuple[int | None, ...]

    def deal(self, stream: Stream) -> Hand:
        # A button that moved in turn would never move for a caller who seeds every episode.
        players = [seat for seat, stack in enumerate(self.stacks) if stack is not None]
        button = players[stream.below(len(players))]
        return self.game.deal(self.stacks, button=button, seed=stream.next_seed())


class _HouseTerms(NamedTuple):
    game: HouseGame
    stakes: tuple[Stakes | None, ...]
    bankrolls: tuple[Money | None, ...] | None
    meters: Stakes | None

    def deal(self, stream: Stream) -> Round:
        return self.game.deal(
            *self.stakes, bankrolls=self.bankrolls, meters=self.meters, seed=stream.next_seed()
        )


def _read_terms(
    game: PokerGame | HouseGame,
    stacks: Sequence[Money | None] | None,
    stakes: Stakes | Sequence[Stakes | None] | None,
    meters: Stakes | None,
) -> _PokerTerms | _HouseTerms:
    """Who plays and for how much, which is the same in every episode.

    The mappings are copied, so that the caller cannot change them between episodes.
    """
    given = None if stacks is None else ordered("stacks", stacks, MAX_SEATS)
    if isinstance(game, PokerGame):
        if stakes is not None or meters is not None:
            raise RulesError("only a house game has stakes and meters; give stacks=")
        check_stakes(game)
        chips: Sequence[Any] = (usual_stack(game),) * 2 if given is None else given
        game.deal(chips, seed=0)  # this names what is wrong with the stacks, such as too few
        return _PokerTerms(game, read_stacks(chips))
    if not isinstance(game, HouseGame):
        raise wrong_type("game", "a HouseGame or a PokerGame", game)
    if stakes is None:
        stakes = _default_stakes(game)
    if isinstance(stakes, Mapping):
        stakes = [stakes] * (1 if given is None else len(given))
    seats = tuple(map(_copied, ordered("stakes", stakes, MAX_SEATS)))
    return _HouseTerms(game, seats, given, _copied(meters))


def _default_stakes(game: HouseGame) -> Stakes:
    least = max(wager.minimum or 1 for wager in game.wagers)
    stake = to_money(ceil(Fraction(least) / Fraction(game.unit)), game.unit)
    return {wager.name: stake for wager in game.wagers}


def _copied(amounts: Stakes | None) -> Stakes | None:
    return dict(amounts) if isinstance(amounts, Mapping) else amounts
