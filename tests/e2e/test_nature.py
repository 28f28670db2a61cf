"""Flows and falls on the real server."""

import signal

from harness import wait_until


def test_a_bot_sees_its_sand_fall_and_its_water_flow(stage, join):
    bot = join(stage)
    bot.place((3, 2003, 0), "sand")
    bot.place((0, 2000, 4), "water")
    wait_until(lambda: bot.block((3, 2000, 0)) == "sand", "the sand to land")
    wait_until(lambda: bot.state((-7, 2000, 4)) == "water[level=7]", "the water to spread")
    assert bot.block((3, 2003, 0)) == "air"


def test_a_flow_goes_on_after_a_crash_with_nobody_there(stage, join):
    bot = join(stage)
    bot.place((4, 2000, 0), "lava")
    bot.wait_saved()
    stage.stop(signal.SIGKILL)
    stage.start()
    wait_until(lambda: stage.ctl("getblock", 7, 2000, 0) == "lava[level=6]", "the lava to spread")
