"""Plays a task with its scripted solution: python3 -m farvox.gym Night --record night.fvr"""

import argparse
import sys

from . import TASKS, Env


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m farvox.gym", description="Plays a task's scripted solution.")
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("--episodes", type=int, default=1)
    parser.add_argument("--agents", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--random", action="store_true", help="press keys by chance instead")
    parser.add_argument("--record", metavar="FILE", help="for python3 -m farvox.watch")
    chosen = parser.parse_args()

    with Env(chosen.task, agents=chosen.agents, picture=None) as env:
        env.action_space.seed(chosen.seed)
        for episode in range(chosen.episodes):
            observation, info = env.reset(seed=None if episode else chosen.seed)
            if chosen.record and episode == 0 and env.sim:
                env.sim.record(chosen.record)
            total, steps, is_over = 0.0, 0, False
            while not is_over:
                keys = env.action_space.sample() if chosen.random else env.solve(observation)
                observation, reward, terminated, truncated, info = env.step(keys)
                total, steps, is_over = total + reward, steps + 1, terminated or truncated
            print(f"{'solved' if info['is_success'] else 'failed'} in {steps} steps, with a return of {total:.1f}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"farvox.gym: {error}")
