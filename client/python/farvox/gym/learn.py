"""A small learner, in numpy alone: python3 -m farvox.gym.learn

REINFORCE with a linear policy, which starts by pressing every key by chance. It sees the target and its own pitch,
and has to find out which of the ten entries of an action matter.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import TASKS, Action, Env, Observation
from .actions import CHOICES
from .observations import body_of

Floats = NDArray[np.float64]

DISCOUNT = 0.7
LEARNING_RATE = 0.1
EPISODES_PER_UPDATE = 8

_SIZES = [len(choices) for choices in CHOICES.values()]
_FIRSTS = np.cumsum([0, *_SIZES[:-1]])  # of each entry's choices, among all


@dataclass(frozen=True, slots=True)
class Progress:
    """Of the episodes between two updates."""

    episodes: int
    steps: int
    mean_return: float
    solved: float  # the share


def features(observation: Observation) -> Floats:
    right, up, ahead = observation["target"].tolist()
    distance = max(float(np.hypot(right, ahead)), 1e-6)
    return np.array([1, 2 * right / distance, 2 * ahead / distance, up / 4, distance / 10,
                     body_of(observation)["pitch"] / 90])


class Policy:
    """A softmax for each entry of an action, trained by Adam."""

    def __init__(self, inputs: int, random: np.random.Generator) -> None:
        self.weights = np.zeros((inputs, sum(_SIZES)))
        self._random = random
        self._mean, self._square, self._updates = np.zeros_like(self.weights), np.zeros_like(self.weights), 0

    def choose(self, seen: Floats) -> Action:
        """The largest of the logits with Gumbel noise is a sample of their softmax."""
        noisy = seen @ self.weights + self._random.gumbel(size=sum(_SIZES))
        return np.array([noisy[first:first + size].argmax() for first, size in zip(_FIRSTS, _SIZES)])

    def improve(self, seen: Floats, chosen: Action, returns: Floats) -> None:
        """Each argument has a row for each step. The baseline is the best linear guess at the return."""
        advantages = returns - seen @ np.linalg.lstsq(seen, returns, rcond=None)[0]
        odds = np.exp(seen @ self.weights)
        surprise = -odds / np.repeat(np.add.reduceat(odds, _FIRSTS, axis=1), _SIZES, axis=1)
        surprise[np.arange(len(chosen))[:, None], chosen + _FIRSTS] += 1
        gradient = seen.T @ (surprise * advantages[:, None]) / (len(seen) * (advantages.std() + 1e-8))

        self._updates += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient ** 2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.99 ** self._updates)) + 1e-8
        self.weights += LEARNING_RATE * self._mean / (1 - 0.9 ** self._updates) / spread


def discounted(rewards: list[float]) -> list[float]:
    returns = [0.0]
    for reward in reversed(rewards):
        returns.append(reward + DISCOUNT * returns[-1])
    return returns[:0:-1]


def learn(env: Env, seed: int = 1) -> Iterator[Progress]:
    """Trains without end. The first result is that of the untrained policy."""
    policy = Policy(len(features(env.reset(seed=seed)[0])), np.random.default_rng(seed))
    episodes = steps = 0
    while True:
        seen, chosen, returns, totals, solved = [], [], [], [], []
        for _ in range(EPISODES_PER_UPDATE):
            (observation, info), rewards, is_over = env.reset(), [], False
            while not is_over:
                seen.append(features(observation))
                chosen.append(policy.choose(seen[-1]))
                observation, reward, terminated, truncated, info = env.step(chosen[-1])
                rewards.append(reward)
                is_over = terminated or truncated
            returns += discounted(rewards)
            totals.append(sum(rewards))
            solved.append(info["is_success"])
        policy.improve(np.array(seen), np.array(chosen), np.array(returns))
        episodes, steps = episodes + EPISODES_PER_UPDATE, steps + len(seen)
        yield Progress(episodes, steps, float(np.mean(totals)), float(np.mean(solved)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m farvox.gym.learn", description="Learns a task from scratch.")
    parser.add_argument("task", nargs="?", choices=TASKS, default="Reach")
    parser.add_argument("--episodes", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()

    began = time.process_time()
    print("episodes    steps  CPU-seconds  return  solved")
    with Env(chosen.task, picture=None) as env:
        for progress in learn(env, chosen.seed):
            print(f"{progress.episodes:8} {progress.steps:8} {time.process_time() - began:12.1f} "
                  f"{progress.mean_return:7.1f} {progress.solved:7.0%}", flush=True)
            if progress.episodes >= chosen.episodes:
                break


if __name__ == "__main__":
    main()
