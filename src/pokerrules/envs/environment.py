"""A game behind PettingZoo's agent-environment cycle."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from types import MappingProxyType
from typing import Any, SupportsIndex

import numpy as np

from pokerrules.batch.arguments import MOST_HISTORY, read_fractions
from pokerrules.core.actions import CHECK, Action
from pokerrules.core.checks import integer, one_of, whole
from pokerrules.core.errors import IllegalAction, RulesError, quoted
from pokerrules.core.events import Acted, Discarded
from pokerrules.core.exports import exported
from pokerrules.core.money import Money
from pokerrules.core.shuffle import Stream
from pokerrules.envs.menus import CALL_NUMBER, Numbering
from pokerrules.envs.observations import Turn, observe, street_number
from pokerrules.envs.terms import HouseTerms, PokerTerms, read_terms
from pokerrules.house.game import HouseGame
from pokerrules.house.round import Round, RoundView
from pokerrules.poker.game import PokerGame
from pokerrules.poker.hand import Hand, HandView

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"pokerrules.envs needs the pettingzoo extra ({error}); "
        'run pip install "pokerrules[pettingzoo]"',
        name=error.name,
    ) from None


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
    return Environment(
        read_terms(game, stacks, stakes, meters),
        Numbering(game, read_fractions(raises)),
        whole("history", history, 0, MOST_HISTORY),
    )


@exported
class Environment(AECEnv[str, dict[str, Any], SupportsIndex | None]):
    """A ``pettingzoo.AECEnv``, made by :func:`aec_env`. Seat 0's agent is ``"player_0"``."""

    def __init__(self, terms: PokerTerms | HouseTerms, numbering: Numbering, history: int) -> None:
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
            self._turns += [Turn(street, e) for e in events if isinstance(e, Acted | Discarded)]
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
