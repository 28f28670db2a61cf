"""The weather's setting and its clock, through restarts."""

import sqlite3
import time
from contextlib import closing


def test_the_command_fixes_the_weather_and_a_restart_keeps_it(stage):
    assert stage.ctl("weather").strip() == "natural"
    assert "natural" in stage.try_ctl("weather", "hail").stderr
    stage.ctl("weather", "storm")
    assert stage.restart().ctl("weather").strip() == "storm"


def test_the_weather_goes_on_from_where_the_server_stopped(stage):
    def stop_and_read_age():
        stage.stop()
        with closing(sqlite3.connect(stage.folder / "world.db")) as world:
            return world.execute("SELECT age FROM world").fetchone()[0]

    stage.stop()
    with closing(sqlite3.connect(stage.folder / "world.db")) as world, world:
        world.execute("UPDATE world SET age = 1000000")
    stage.start().ctl("time", "noon")
    time.sleep(0.1)  # two ticks
    assert 1_000_000 < stop_and_read_age() < 1_010_000
