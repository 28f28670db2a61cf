"""What a task is. farvox/gym/tasks.py has five."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from .._bot import Bot
from ..records import Cell, Point
from ..simulation import Simulation
from .actions import Action
from .observations import Observation


@dataclass(frozen=True, slots=True)
class Outcome:
    """Of one step. `success` is None while the episode goes on."""

    reward: float
    success: bool | None = None


class Task:
    """One agent's part in one episode. The environment makes a new one for each, and calls begin()."""

    settings: ClassVar[Mapping[str, object]] = {}  # of the server
    seconds: ClassVar[float] = 30  # after which an episode is truncated

    def __init__(self, sim: Simulation, bot: Bot, home: Cell) -> None:
        """`home` is the agent's own cell near the spawn. On flat terrain, it has 11 blocks around it to itself."""
        self.sim, self.bot, self.home = sim, bot, home

    def command(self, *words: object) -> None:
        """Run a command of the console, in which a tuple stands for its parts."""
        self.sim.command(" ".join(" ".join(map(str, word)) if isinstance(word, tuple) else str(word) for word in words))

    def begin(self, random: np.random.Generator) -> None:
        """Set the scene. All chance must come from `random`."""
        raise NotImplementedError(f"{type(self).__name__} needs a begin()")

    def target(self) -> Point:
        """The point that the observation's "target" leads to."""
        raise NotImplementedError(f"{type(self).__name__} needs a target()")

    def judge(self) -> Outcome:
        """After each step. A death ends the episode without it."""
        raise NotImplementedError(f"{type(self).__name__} needs a judge()")

    @staticmethod
    def solve(observation: Observation) -> Action:
        """The scripted solution, which sees only what an agent does."""
        raise NotImplementedError("this task has no scripted solution; give it a solve()")
