"""What was built is still there, however the server ends."""

import json
import resource
import signal
import sqlite3
from contextlib import closing

import farvox
import pytest

from harness import wait_until

WALL = [(x, y, 3) for x in range(-3, 4) for y in range(2000, 2003)]


def build_wall(bot):
    for cell in WALL:
        bot.place(cell, "brick")
    bot.dig((2, 1999, 0))


def assert_wall_stands(bot):
    assert {bot.block(cell) for cell in WALL} == {"brick"}
    assert bot.block((2, 1999, 0)) == "air"


@pytest.mark.parametrize("stop_signal", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_saves_everything_tells_the_players_and_exits_0(stage, join, stop_signal):
    bot = join(stage)
    stage.ctl("tp", "mason", -1, 2000, 1)
    wait_until(lambda: bot.block_position == (-1, 2000, 1))
    build_wall(bot)
    assert stage.stop(stop_signal) == 0

    with pytest.raises(ConnectionError) as lost:
        wait_until(lambda: bot.events(1) is None)
    assert lost.value.reason == "shutting_down"
    assert not [file for file in stage.folder.iterdir() if file.name.endswith(("-wal", "-shm", ".sock"))]

    bot = join(stage.start())
    assert bot.block_position == (-1, 2000, 1)
    assert_wall_stands(bot)


def test_kill_9_loses_nothing_that_was_reported_saved(stage, join):
    bot = join(stage)
    build_wall(bot)
    bot.wait_saved()
    stage.stop(signal.SIGKILL)
    assert "no server is running" in stage.try_ctl("stats").stderr
    assert_wall_stands(join(stage.start()))
    assert stage.ctl("getblock", *WALL[0]) == "brick"


@pytest.mark.parametrize("fate", ["deleted", "damaged"])
def test_terrain_db_is_only_a_cache(server, join, fate):
    bot = join(server)
    x, y, z = bot.block_position
    bot.place((x, y + 3, z), "brick")
    cells = [(x + across, y + up, z) for across in range(-8, 9) for up in range(-8, 9)]
    before = list(map(bot.state, cells))
    assert server.stop() == 0

    cache = server.folder / "terrain.db"
    cache.unlink() if fate == "deleted" else cache.write_bytes(cache.read_bytes()[:100] + b"\xaa" * 100_000)
    assert list(map(join(server.start()).state, cells)) == before


def test_exploring_writes_no_chunks_and_other_programs_can_read_the_world(server, join):
    bot = join(server, view=96)
    bot.wait_for_view()
    x, y, z = bot.block_position
    bot.place((x, y + 3, z), "brick")
    bot.wait_saved()
    with closing(sqlite3.connect(f"file:{server.folder}/world.db?mode=ro", uri=True)) as world:
        assert world.execute("SELECT x, y, z FROM chunks").fetchall() == [(x >> 5, (y + 3) >> 5, z >> 5)]
        assert world.execute("SELECT name, lower(hex(key)) FROM players").fetchall() == [("mason", bot.public_key)]


def test_a_damaged_edited_chunk_is_never_generated_over(stage):
    assert stage.stop() == 0
    with closing(sqlite3.connect(stage.folder / "world.db")) as world:
        with world:
            world.execute("UPDATE chunks SET slices = x'00' WHERE x = 0 AND z = 0")
        stage.start()
        assert "damaged" in stage.try_ctl("setblock", 1, 2000, 1, "brick").stderr
        stage.ctl("setblock", -1, 2000, -1, "brick")
        assert stage.stop() == 0
        assert world.execute("SELECT slices FROM chunks WHERE x = 0 AND z = 0").fetchall() == [(b"\0",)]


def test_a_failing_disk_refuses_new_edits_keeps_accepted_ones_and_recovers(stage, join):
    bot = join(stage)
    bot.place((2, 2000, 0), "stone")
    bot.wait_saved()

    # The limit lets the log grow, and world.db's write-ahead log is already past it.
    usual = resource.prlimit(stage.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(stage.process.pid, resource.RLIMIT_FSIZE, (8192, usual[1]))
    bot.place((2, 2001, 0), "brick")
    assert "world.db" in wait_until(lambda: json.loads(stage.ctl("stats"))["save_error"])
    with pytest.raises(farvox.Refused) as refused:
        bot.place((2, 2002, 0), "brick")
    assert refused.value.reason == "cannot_save"
    with pytest.raises(TimeoutError):
        bot.wait_saved(timeout=0.1)

    resource.prlimit(stage.process.pid, resource.RLIMIT_FSIZE, usual)
    bot.wait_saved()
    stage.stop(signal.SIGKILL)
    stage.start()
    assert [stage.ctl("getblock", 2, y, 0) for y in (2001, 2002)] == ["brick", "air"]


def test_a_stop_while_saving_fails_says_so_and_saves_once_there_is_room(stage, join):
    bot = join(stage)
    usual = resource.prlimit(stage.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(stage.process.pid, resource.RLIMIT_FSIZE, (8192, usual[1]))
    bot.place((2, 2000, 0), "brick")
    wait_until(lambda: json.loads(stage.ctl("stats"))["save_error"])

    stage.process.terminate()
    wait_until(lambda: "the stop waits" in stage.log)
    resource.prlimit(stage.process.pid, resource.RLIMIT_FSIZE, usual)
    assert stage.wait() == 0
    assert stage.start().ctl("getblock", 2, 2000, 0) == "brick"
