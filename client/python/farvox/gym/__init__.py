"""Gymnasium environments on farvox.Simulation. They need `pip install gymnasium`.

    import gymnasium
    import farvox.gym

    env = gymnasium.make("farvox/Reach-v0")
    observation, info = env.reset(seed=1)
    observation, reward, terminated, truncated, info = env.step(farvox.gym.action(forward=1, turn=15))
"""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("farvox.gym needs Gymnasium: pip install gymnasium", name=missing.name) from None

from .actions import Action, action
from .env import Env
from .observations import Observation
from .task import Outcome, Task
from .tasks import TASKS

__all__ = ["TASKS", "Action", "Env", "Observation", "Outcome", "Task", "action"]

for _name in TASKS:
    gymnasium.register(f"farvox/{_name}-v0", entry_point="farvox.gym:Env", kwargs={"task": _name})
