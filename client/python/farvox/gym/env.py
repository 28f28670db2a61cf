"""The environment: a task in a simulation, for one agent or several."""

import math
import numbers
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..records import Cell, Point
from ..simulation import Folder, Simulation, State
from .actions import action_space, decode
from .observations import Observation, observation_space, observe
from .task import Outcome, Task
from .tasks import PRIZE, TASKS

MOST_AGENTS = 64

_HOMES_APART = 24  # in blocks
_RENDER_SIZE = (320, 180)


def _is_count(value: object) -> bool:
    return isinstance(value, numbers.Integral) and int(value) >= 1


def _task_class(task: str | type[Task]) -> type[Task]:
    if isinstance(task, str):
        if task not in TASKS:
            raise ValueError(f"there is no task {task!r}; the tasks are {', '.join(TASKS)}")
        return TASKS[task]
    if not (isinstance(task, type) and issubclass(task, Task)):
        raise TypeError(f"task must be a name or a subclass of farvox.gym.Task, not {task!r}")
    return task


def _check_picture(picture: object, depth: bool) -> None:
    if picture is None:
        if depth:
            raise ValueError("depth has the picture's size, so it needs a picture")
    elif not (isinstance(picture, (tuple, list)) and len(picture) == 2 and all(map(_is_count, picture))):
        raise ValueError(f"picture must be a width and a height, such as (64, 64), or None, not {picture!r}")


class _Agent:
    """A bot during one episode."""

    def __init__(self, task: Task, random: np.random.Generator) -> None:
        self.task, self.bot = task, task.bot
        self.yaw, self.pitch = float(random.integers(360)), 0.0
        self.velocity: Point = (0, 0, 0)
        self.success: bool | None = None
        self.bot.look(self.yaw, self.pitch)
        task.begin(random)
        self._position = self.bot.position

    def press(self, keys: dict[str, Any]) -> None:
        self.yaw = (self.yaw + keys["turn"]) % 360
        self.pitch = min(max(self.pitch + keys["tilt"], -90), 90)
        self.bot.look(self.yaw, self.pitch)
        self.bot.control(forward=keys["forward"], right=keys["right"], jump=keys["jump"], sneak=keys["sneak"],
                         sprint=keys["sprint"])
        self.task.sim.mouse(self.bot, attack=keys["attack"], use=keys["use"], slot=keys["slot"])

    def judge(self, seconds: float) -> float:
        (x, y, z), self._position = self._position, self.bot.position
        now = self._position
        self.velocity = ((now[0] - x) / seconds, (now[1] - y) / seconds, (now[2] - z) / seconds)
        has_died = any(event.kind == "death" for event in self.bot.events())
        if self.success is not None:
            return 0.0
        outcome = Outcome(-PRIZE, False) if has_died else self.task.judge()
        self.success = outcome.success
        return float(outcome.reward)


class Env(gymnasium.Env[Any, Any], gymnasium.utils.EzPickle):
    """`task` is a name in TASKS, or a subclass of Task. `picture` is a width and a height, or None for no picture.

    With several `agents`, who share the world, actions and observations are tuples. The reward is then their mean,
    and the episode ends when it has for all; info has each one's "rewards", "terminations" and "successes". `mods` and
    `settings` are those of farvox.Simulation, and go before the task's own. A copy or a pickle has the same arguments,
    and needs a reset().
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 5}

    def __init__(self, task: str | type[Task] = "Reach", *, agents: int = 1, picture: tuple[int, int] | None = (64, 64),
                 depth: bool = False, ticks_per_step: int = 4, view: int = 48, render_mode: str | None = None,
                 mods: Folder | Sequence[Folder] = (), **settings: object) -> None:
        gymnasium.utils.EzPickle.__init__(self, task, agents=agents, picture=picture, depth=depth, view=view, mods=mods,
                                          ticks_per_step=ticks_per_step, render_mode=render_mode, **settings)
        self.task = _task_class(task)
        _check_picture(picture, depth)
        if not _is_count(agents) or agents > MOST_AGENTS:
            raise ValueError(f"agents must be a whole number from 1 to {MOST_AGENTS}, not {agents!r}")
        if not _is_count(ticks_per_step):
            raise ValueError(f"ticks_per_step must be a whole number, 1 or more, not {ticks_per_step!r}")
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"render_mode must be None or 'rgb_array', not {render_mode!r}")
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": Simulation.TICKS_PER_SECOND / ticks_per_step}
        self.sim: Simulation | None = None  # made by the first reset()

        seen, keys = [observation_space(picture, depth) for _ in range(agents)], [action_space() for _ in range(agents)]
        self.observation_space = seen[0] if agents == 1 else spaces.Tuple(seen)
        self.action_space = keys[0] if agents == 1 else spaces.Tuple(keys)

        self._names = ["agent"] if agents == 1 else [f"agent{number}" for number in range(1, agents + 1)]
        self._picture, self._depth, self._ticks, self._view, self._mods = picture, depth, ticks_per_step, view, mods
        self._settings = {**self.task.settings, **settings}
        self._world_seed: object = None
        self._start: State | None = None
        self._homes: list[Cell] = []
        self._agents: list[_Agent] = []
        self._steps_left = 0

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Go back to the start, and set a new scene. In the wild, each `seed` also has a world of its own."""
        super().reset(seed=seed)
        drawn = int(self.np_random.integers(2 ** 31))
        is_wild = self._settings.get("terrain", "default") == "default"
        world_seed = self._settings.get("seed", drawn if is_wild else 1)
        if self.sim is None or self._start is None or (seed is not None and world_seed != self._world_seed):
            sim = self._make_world(world_seed)
        else:
            sim = self.sim
            sim.load(self._start)
        bots = sim.bots
        self._agents = [_Agent(self.task(sim, bots[name], home), self.np_random)
                        for name, home in zip(self._names, self._homes)]
        self._steps_left = math.ceil(self.task.seconds * Simulation.TICKS_PER_SECOND / self._ticks)
        return self._observe(), self._info([0.0] * len(self._agents))

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self.sim is None or not self._agents:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        chosen = [action] if len(self._agents) == 1 else action
        if len(chosen) != len(self._agents):
            raise ValueError(f"{len(self._agents)} agents need as many actions, not {len(chosen)}")
        for agent, keys in zip(self._agents, [decode(each) for each in chosen]):
            agent.press(keys)
        self.sim.step(self._ticks)
        self._steps_left -= 1

        rewards = [agent.judge(self._ticks / Simulation.TICKS_PER_SECOND) for agent in self._agents]
        terminated = all(agent.success is not None for agent in self._agents)
        truncated = self._steps_left <= 0 and not terminated
        return self._observe(), sum(rewards) / len(rewards), terminated, truncated, self._info(rewards)

    def solve(self, observation: Any) -> Any:
        """The action of the task's scripted solution."""
        return self.task.solve(observation) if len(self._names) == 1 else tuple(map(self.task.solve, observation))

    def render(self) -> NDArray[np.uint8] | None:
        """What the first agent sees, in 320 by 180 pixels."""
        if self.render_mode is None:
            gymnasium.logger.warn("render() gives nothing unless the environment is made with render_mode='rgb_array'")
            return None
        if not self._agents:
            raise gymnasium.error.ResetNeeded("call reset() before render()")
        return np.array(self._agents[0].bot.picture(*_RENDER_SIZE))

    def close(self) -> None:
        if self.sim is not None:
            self.sim.close()
        self.sim, self._agents = None, []

    def _make_world(self, world_seed: object) -> Simulation:
        self.close()
        sim = Simulation(mods=self._mods, **self._settings | {"seed": world_seed})
        bots = [sim.join(name, view=self._view) for name in self._names]
        x, y, z = bots[0].block_position
        is_flat, side = self._settings.get("terrain") == "flat", math.ceil(math.sqrt(len(bots)))
        apart = _HOMES_APART if is_flat else 0
        self._homes = [(x + number % side * apart, y, z + number // side * apart) for number in range(len(bots))]
        for bot, home in zip(bots, self._homes):
            sim.command("tp {} {} {} {}".format(bot.name, *home))
        sim.step(Simulation.TICKS_PER_SECOND)  # in which they land, and the mods greet them
        for bot in bots:
            bot.events()
        self.sim, self._start, self._world_seed = sim, sim.save(), world_seed
        return sim

    def _info(self, rewards: list[float]) -> dict[str, Any]:
        info: dict[str, Any] = {"is_success": all(agent.success for agent in self._agents)}
        if len(rewards) > 1:
            info["rewards"] = np.array(rewards)
            info["terminations"] = np.array([agent.success is not None for agent in self._agents])
            info["successes"] = np.array([bool(agent.success) for agent in self._agents])
        return info

    def _observe(self) -> Observation | tuple[Observation, ...]:
        seen = tuple(observe(agent.bot, agent.yaw, agent.pitch, agent.velocity, agent.task.target(), self._picture,
                             self._depth) for agent in self._agents)
        return seen[0] if len(seen) == 1 else seen
