"""Every variant behind PettingZoo's AEC interface. It needs the extra `pettingzoo`."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as _error:
    raise ImportError("ugolki.pettingzoo needs PettingZoo: pip install pettingzoo") from _error

from ._native import MAX_OBSERVED, MAX_PLIES, Game

__all__ = ["env", "raw_env"]

Observation = dict[str, NDArray[Any]]


def env(variant: str = "corners", render_mode: str | None = None, **rules: Any) -> Any:
    """A new environment, which refuses calls that are out of order. `rules` are the keywords of `Game`."""
    return OrderEnforcingWrapper(raw_env(variant, render_mode, **rules))


class raw_env(AECEnv):  # type: ignore[misc]
    """One game at a time, which is `game`. The agent `player_0` moves first.

    An agent sees its own `observation` and `action_mask`. A win is worth 1 and a loss -1. An illegal action
    raises `ValueError`, and changes nothing.
    """

    metadata = {"name": "ugolki_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, variant: str = "corners", render_mode: str | None = None, **rules: Any) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.game = Game(variant, **rules)
        if self.game.is_game_over():
            raise ValueError("an environment cannot start from a finished game")
        self.possible_agents = ["player_0", "player_1"]
        self._colors = {"player_0": self.game.turn, "player_1": not self.game.turn}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(self.game.action_count) for agent in self.possible_agents
        }

    def _new_observation_space(self) -> spaces.Dict:
        observation = spaces.Box(0, MAX_OBSERVED, self.game.observation().shape, np.float32)
        mask = spaces.Box(0, 1, (self.game.action_count,), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of what `observe` gives."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The variant's actions, legal or not."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a game. The games have no chance in them, so `seed` changes nothing."""
        self.game = self.game.root()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        """The position from this agent's side, and its legal actions if it is to move."""
        color = self._colors[agent]
        mask = self.game.mask().view(np.int8)
        if color != self.game.turn or self.game.is_game_over():
            mask[:] = 0
        return {"observation": self.game.observation(color), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Plays the selected agent's action. Once the game is over, each agent steps with `None`."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"the game goes on, so {self.agent_selection} needs an action")
        self.game.push(action)
        self.agent_selection = self.possible_agents[self.game.ply() % 2]
        outcome = self.game.outcome()
        if outcome is not None:
            for agent, color in self._colors.items():
                self.terminations[agent] = True
                self.infos[agent] = {"reason": outcome.reason}
                if outcome.winner is not None:
                    self.rewards[agent] = 1 if outcome.winner == color else -1
            self._accumulate_rewards()
        elif self.game.ply() == MAX_PLIES:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Prints the board in the mode `human`, and else returns it as text."""
        if self.render_mode == "human":
            print(self.game, end="\n\n")
            return None
        return str(self.game)

    def close(self) -> None:
        """There is nothing to release."""
