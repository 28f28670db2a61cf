"""The Gymnasium environments, their scripted solutions and the learner."""

import copy
import itertools

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import farvox.gym
from farvox.gym import TASKS, Env, Outcome, Task, action
from farvox.gym.learn import learn
from harness import long_only


def play(env, choose, seed=None):
    """Gives the last step's info."""
    observation, _ = env.reset(seed=seed)
    while True:
        observation, _, terminated, truncated, info = env.step(choose(observation))
        assert observation in env.observation_space
        if terminated or truncated:
            return info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("task, options", [
    ("Reach", {"depth": True, "render_mode": "rgb_array"}), ("Fight", {"agents": 2, "picture": (16, 12)}),
    *(pytest.param(task, {}, marks=long_only) for task in TASKS)])
def test_gymnasium_finds_no_fault(task, options):
    with gymnasium.make(f"farvox/{task}-v0", **options) as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("task", TASKS)
def test_the_script_solves_a_task_and_standing_still_does_not(task):
    with Env(task, picture=None) as env:
        assert play(env, env.solve, seed=1)["is_success"]
        assert not play(env, lambda _: action(), seed=1)["is_success"]


@long_only
@pytest.mark.parametrize("task", TASKS)
def test_the_script_solves_nearly_every_scene(task):
    with Env(task, picture=None) as env:
        assert sum(play(env, env.solve, seed)["is_success"] for seed in range(20)) >= 19


def test_agents_share_a_world_and_each_has_its_own_reward():
    with Env("Reach", agents=3, picture=None) as env:
        env.reset(seed=2)
        assert [player.name for player in env.sim.bots["agent1"].players] == ["agent2", "agent3"]
        info = env.step((action(forward=1), action(), action()))[4]
        assert info["rewards"][0] != 0 and info["rewards"][1:].tolist() == [0, 0]
        assert play(env, env.solve)["is_success"]


def test_worlds_in_other_processes_step_as_those_in_this_one():
    def run(mode):
        worlds = gymnasium.make_vec("farvox/Reach-v0", 2, vectorization_mode=mode, picture=(8, 8))
        worlds.reset(seed=3)
        for _ in range(5):
            seen = worlds.step(np.stack([action(forward=1, turn=6)] * 2))[0]
        worlds.close()
        return seen

    here, there = run("sync"), run("async")
    assert all(np.array_equal(here[part], there[part]) for part in here)
    assert not np.array_equal(*here["target"])


def test_a_task_of_ones_own_needs_three_methods():
    class Dig(Task):
        settings = {"terrain": "flat", "mode": "creative"}

        def begin(self, random):
            self.below = (self.home[0], self.home[1] - 1, self.home[2])

        def target(self):
            return self.below

        def judge(self):
            return Outcome(1, True) if self.bot.block(self.below) == "air" else Outcome(0)

    with Env(Dig, picture=None) as env:
        assert play(env, lambda seen: action(tilt=-45, attack=seen["body"][3] == -90))["is_success"]
        with pytest.raises(ValueError, match="an action is one of MultiDiscrete"):
            env.step([9] * 10)


def test_a_wrong_task_or_key_is_named():
    with pytest.raises(ValueError, match="there is no task 'Fly'; the tasks are Reach, "):
        Env("Fly")
    with pytest.raises(ValueError, match="slot must be one of"):
        farvox.gym.action(slot=9)


@pytest.mark.parametrize("name, value", [("picture", 64), ("picture", (64, 64, 3)), ("picture", (0, 0)),
                                         ("agents", 1.5), ("ticks_per_step", 2.5), ("depth", True)])
def test_a_wrong_option_is_named_at_once(name, value):
    with pytest.raises(ValueError, match=f"^{name} "):
        Env(**{"picture": None, name: value})


def test_each_agent_is_told_of_its_own_end():
    with Env("Reach", agents=2, picture=None) as env:
        info = play(env, lambda seen: (env.solve(seen)[0], action()), seed=1)
    assert info["terminations"].tolist() == info["successes"].tolist() == [True, False] and not info["is_success"]


def test_a_copy_has_the_same_arguments_and_a_reset_tells_what_a_step_does():
    with Env("Reach", agents=2, picture=None, render_mode="rgb_array") as env:
        seen, info = env.reset(seed=4)
        assert info.keys() == env.step(env.solve(seen))[4].keys()
        with copy.deepcopy(env) as twin:
            with pytest.raises(gymnasium.error.ResetNeeded):
                twin.render()
            assert np.array_equal(twin.reset(seed=4)[0][1]["target"], seen[1]["target"])


def test_the_learner_gets_better():
    with Env("Reach", picture=None) as env:
        first, *_, last = itertools.islice(learn(env), 6)
    assert last.mean_return > first.mean_return + 5 and last.solved > first.solved
