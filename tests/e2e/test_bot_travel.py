"""walk_to and fly_to against the real server. The kinds of move are tested in tests/unit/client/bot."""

import math
from concurrent.futures import ThreadPoolExecutor

import farvox
import pytest

from harness import wait_until


def test_a_course_of_door_stairs_ladder_and_water_is_run_unhurt(stage, join):
    stage.restart(mode="survival")
    stage.ctl("fill", 2, 2000, -16, 2, 2003, 16, "brick")
    stage.ctl("setblock", 2, 2000, 1, "door[facing=west,half=bottom]")
    stage.ctl("setblock", 2, 2001, 1, "door[facing=west,half=top]")
    stage.ctl("setblock", 4, 2000, 1, "oak_stairs[facing=east]")
    stage.ctl("fill", 5, 2000, -16, 6, 2000, 16, "brick")
    stage.ctl("fill", 6, 2001, -16, 6, 2004, 16, "brick")
    stage.ctl("fill", 5, 2001, 1, 5, 2004, 1, "ladder[facing=west]")
    stage.ctl("fill", 7, 1996, -1, 10, 1998, 3, "stone")
    stage.ctl("fill", 7, 1998, 0, 9, 1999, 2, "water")
    bot = join(stage)

    bot.walk_to((11, 2000, 1))
    assert (bot.block_position, bot.health) == ((11, 2000, 1), 20)
    assert "open=true" in stage.ctl("getblock", 2, 2000, 1)


def test_it_plans_again_when_the_way_is_walled_up(stage, join):
    bot = join(stage)
    with ThreadPoolExecutor() as pool:
        walk = pool.submit(bot.walk_to, (12, 2000, 0))
        wait_until(lambda: bot.position[0] > 1)
        stage.ctl("fill", 10, 2000, -3, 10, 2002, 3, "brick")
        walk.result()
    assert bot.block_position == (12, 2000, 0)


def test_each_failure_has_its_reason_and_leaves_the_bot_still(stage, join):
    bot = join(stage)
    stage.ctl("fill", 3, 2000, -16, 3, 2001, 16, "brick")
    bot.command("players")
    for goal, reason in (((5, 2000, 0), "no_way"), ((1, 1999, 0), "blocked"), ((900, 2000, 0), "no_way")):
        with pytest.raises(farvox.NoPath, match="nearest place in reach") as failure:
            bot.walk_to(goal)
        assert failure.value.reason == reason
    with pytest.raises(farvox.TimedOut, match=r"get to \(-16, 2000, -16\)"):
        bot.walk_to((-16, 2000, -16), timeout=0.1)

    with ThreadPoolExecutor() as pool:
        walk = pool.submit(bot.walk_to, (-16, 2000, 16))
        wait_until(lambda: bot.position[2] > 1)
        bot.stop()
        assert walk.exception().reason == "interrupted"
    bot.walk_to((0, 2000, 0), within=2)
    assert math.dist(bot.block_position, (0, 2000, 0)) <= 2

    with pytest.raises(farvox.Refused, match="fly"):
        join(stage.restart(mode="survival")).fly_to((0, 2005, 0))


def test_it_flies_to_a_place_beyond_its_view_and_walks_after_landing(stage, join):
    stage.ctl("fill", 0, 1999, 0, 70, 1999, 0, "stone")
    bot = join(stage, view=16)
    assert bot.block((68, 2002, 0)) is None
    bot.fly_to((68, 2002, 0))
    assert bot.block_position == (68, 2002, 0) and not bot.on_ground
    bot.walk_to((70, 2000, 0))
    assert bot.on_ground


def test_it_crosses_natural_ground(server, join):
    bot = join(server, view=48)
    bot.wait_for_view()
    x, _, z = bot.block_position
    goal = bot.surface(x + 12, z - 9)
    bot.walk_to(goal, within=8 if "leaves" in bot.block((goal[0], goal[1] - 1, goal[2])) else 1)
    assert math.dist(bot.block_position[::2], goal[::2]) <= 8


def test_a_teleport_on_the_way_fails_the_journey_even_at_its_goal(stage, join):
    bot = join(stage)
    with ThreadPoolExecutor() as pool:
        for verb, goal in ((bot.walk_to, (16, 2000, 16)), (bot.fly_to, (-60, 2005, 0))):
            start = bot.position
            journey = pool.submit(verb, goal)
            wait_until(lambda: math.dist(bot.position, start) > 6)
            stage.ctl("tp", "mason", *goal)
            assert journey.exception().reason == "teleported" and str(goal) in str(journey.exception())


def test_a_teleport_just_before_a_walk_does_not_fail_it(stage, join):
    bot = join(stage)
    for _ in range(3):
        stage.ctl("tp", "mason", 2, 2000, 0)
        bot.walk_to((0, 2000, 0))
        wait_until(lambda: bot.on_ground)
        assert bot.block_position == (0, 2000, 0)


@pytest.mark.parametrize("verb", ["walk_to", "collect"])
def test_a_death_on_the_way_fails_the_call_though_the_bot_wakes_at_its_goal(stage, join, verb):
    stage.restart(mode="survival")
    stage.ctl("fill", 17, 1999, 0, 30, 1999, 0, "stone")
    bot = join(stage)
    stage.ctl("give", "mason", "brick")
    wait_until(lambda: bot.inventory)
    bot.drop("brick")
    stage.ctl("tp", "mason", 30, 2000, 0)
    wait_until(lambda: bot.position[0] > 29 and bot.on_ground)

    with ThreadPoolExecutor() as pool:
        call = pool.submit(bot.walk_to, (0, 2000, 0)) if verb == "walk_to" else pool.submit(bot.collect, 40)
        wait_until(lambda: bot.position[0] < 29)
        stage.ctl("fill", 10, 1970, -8, 36, 1970, 8, "stone")
        stage.ctl("fill", 17, 1999, 0, 30, 1999, 0, "air")
        assert isinstance(call.exception(), farvox.NoPath) and call.exception().reason == "died"
    bot.walk_to((1, 2000, 0))
