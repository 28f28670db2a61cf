"""Walks, following and the example that lights a beacon, through Python and in simulations."""

import math
import runpy

import pytest

import farvox

from harness import ROOT, long_only

EXAMPLES = ROOT / "client/python/examples"


@pytest.fixture
def sim():
    with farvox.Simulation(terrain="flat", mode="survival", difficulty="peaceful", spawn=(0, 0, 0)) as simulation:
        yield simulation


def prepare(sim, *commands):
    for command in commands:
        sim.command(command)
    sim.step(20)


def test_a_bot_crafts_what_it_dug_and_builds_its_way_out_of_a_hole(sim):
    bot = sim.join("ada")
    prepare(sim, "fill 0 -2 0 0 -1 0 air", "setblock 1 -1 0 birch_log")
    with pytest.raises(farvox.NoPath, match="nothing to build with"):
        bot.walk_to((5.5, 0.5), build=True)
    assert bot.dig((1.5, -0.5, 0.5)) == {"birch_log": 1}
    prepare(sim, "setblock 1 -1 0 dirt")
    bot.craft("planks")
    bot.walk_to((5.5, 0.5), build=True)
    assert (bot.block_position, bot.inventory) == (bot.ground(5.5, 0.5), {"birch_planks": 3})


def test_a_bot_follows_by_name_and_walks_up_to_a_creature(sim):
    bot, leader = sim.join("ada"), sim.join("bob")
    sim.step(5)
    bot.follow("bob")
    leader.look(90, -10)
    leader.control(forward=1, sprint=True)
    sim.step(17 * 20)
    assert leader.position[0] > 115 and math.dist(bot.position, leader.position) < 8
    assert (leader.yaw, leader.pitch, *leader.velocity) == pytest.approx((90, -10, 7, 0, 0), abs=0.01)

    prepare(sim, "summon sheep 100 0 20")
    sheep = next(each for each in bot.entities if each.kind == "sheep")
    bot.walk_to(sheep)
    assert math.dist(bot.position, next(each.position for each in bot.entities if each.id == sheep.id)) < 4


def test_wrong_goals_are_named(sim):
    bot = sim.join("ada")
    with pytest.raises(TypeError, match="pos must be three numbers"):
        bot.walk_to("home")
    with pytest.raises(ValueError, match="damage"):
        bot.walk_to((3, 3), damage=-1)
    with pytest.raises(farvox.Refused, match="no other player"):
        bot.follow("nobody")


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=long_only) for seed in range(2, 6))])
def test_the_example_goes_from_bare_hands_to_a_lit_beacon(seed):
    with farvox.Simulation(seed=seed, mode="survival") as sim:
        bot = sim.join("pilgrim")
        assert (bot.inventory, bot.difficulty) == ({}, "normal")
        heart = runpy.run_path(str(EXAMPLES / "beacon.py"))["light_beacon"](bot)
        assert "lit=true" in sim.command("getblock {} {} {}".format(*heart))
