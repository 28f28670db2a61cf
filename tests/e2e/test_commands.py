"""The one command table, through ctl, standard input and chat."""

import json
import socket
import sqlite3
import stat
from contextlib import ExitStack, closing

import farvox
import pytest

from harness import PATIENCE, run, wait_until


def test_blocks_are_read_and_set_where_nobody_is(server):
    assert server.ctl("getblock", -500_000, 3000, 7) == "air"
    server.ctl("setblock", -500_000, 3000, 7, "oak_log[axis=x]")
    assert server.ctl("getblock", -500_000, 3000, 7) == "oak_log[axis=x]"


def test_fill_takes_its_corners_in_any_order_and_players_see_it(stage, join):
    bot = join(stage)
    assert "2254" in stage.ctl("fill", 3, 2050, 3, -3, 2005, -3, "glass")
    wait_until(lambda: bot.block((-3, 2005, -3)) == bot.block((3, 2020, 3)) == "glass")
    assert [stage.ctl("getblock", 3, y, 3) for y in (2004, 2050, 2051)] == ["air", "glass", "air"]


def test_mistakes_are_named_and_change_nothing(stage):
    for line, message in {
        "getblok 0 0 0": "did you mean getblock",
        "getblock 0 0": "getblock X Y Z",
        "setblock 0 2000 0 brik": "brick",
        "setblock 0 2000.5.1 0 brick": '"2000.5.1"',
        "setblock 1000000000 0 0 brick": "X must be inside the world",
        "fill -1000000000 -4096 -1000000000 999999999 4095 999999999 brick": "limit",
        "tp nobody 0 0 0": "nobody",
        "time 12": "HH:MM",
        "sign 0 2000 0 hello": "sign",
        "say " + "x" * 5000: "at most",
    }.items():
        done = stage.try_ctl(*line.split())
        assert (done.returncode, done.stdout) == (1, ""), line
        assert message in done.stderr, line
    assert stage.ctl("getblock", 0, 2000, 0) == "air"


def test_ctl_works_in_a_deep_folder_and_only_for_its_user(new_server):
    server = new_server("/".join(["a folder's long name"] * 12)).start()
    assert "getblock X Y Z" in run("farvox-server", "ctl", "help", env={"FARVOX_DATA": str(server.folder)}).stdout
    assert stat.S_IMODE((server.folder / "control.sock").stat().st_mode) == 0o600

    server.ctl("stop")
    assert server.wait() == 0
    done = server.try_ctl("stats")
    assert done.returncode == 1 and "no server is running" in done.stderr


def test_the_oldest_of_too_many_silent_callers_is_closed(server, monkeypatch):
    monkeypatch.chdir(server.folder)
    with ExitStack() as stack:
        callers = [stack.enter_context(socket.socket(socket.AF_UNIX)) for _ in range(17)]
        for caller in callers:
            caller.connect("control.sock")
        callers[0].settimeout(PATIENCE)
        assert b"too many connections" in callers[0].recv(1000)
        assert server.ctl("getblock", 0, 3000, 0) == "air"


def test_standard_input_runs_its_lines_in_order_and_its_end_stops_nothing(server):
    server.process.stdin.write(b"fill 0 900 0 40 940 40 brick\r\n\n" + b"x" * 9000 + b"\nnonsense\ngetblock 40 940 40")
    server.process.stdin.close()
    wait_until(lambda: "\nbrick\n" in server.log)
    assert "nonsense" in server.log and "at most" in server.log
    assert server.ctl("getblock", 0, 900, 0) == "brick"


def test_only_admins_change_the_world_from_chat(stage, join, tmp_path):
    stage.restart(admins=farvox.public_key(tmp_path / "owner"))
    owner, guest = join(stage, "owner"), join(stage, "guest")

    owner.command("/setblock 5 2000 5 brick")
    assert owner.command("getblock 5 2000 5") == "brick"
    for line in ("setblock 5 2000 5 air", "getblock 5 2000 5", "tp guest 0 0 0", "time noon", "say hi", "stop"):
        with pytest.raises(farvox.Refused, match="only the server's"):
            guest.command(line)

    assert "setblock" not in guest.command("help") and "setblock" in owner.command("help")
    assert "owner" in guest.command("players") and owner.public_key not in guest.command("players")
    assert guest.public_key in stage.ctl("players")


def test_a_list_is_whole_through_ctl_and_comes_in_pages_in_the_game(stage, join, tmp_path):
    assert stage.stop() == 0
    keys = [f"{number:064x}" for number in range(9000)]
    with closing(sqlite3.connect(stage.folder / "world.db")) as world, world:
        world.executemany("INSERT INTO allowed VALUES (?)", [[key] for key in keys])
    stage.start(admins=farvox.public_key(tmp_path / "mason"))
    assert stage.ctl("allowed").splitlines()[:-1] == keys

    bot = join(stage)
    *first, footer = bot.command("allowed").splitlines()
    second = bot.command(footer.partition("run: ")[2]).splitlines()[:-1]
    assert footer.startswith("page 1 of ") and second and first + second == keys[:len(first + second)]
    assert len(stage.ctl("allowed 2").splitlines()) == 13
    assert "the last is 751" in stage.try_ctl("allowed 752").stderr


def test_stats_say_and_time(stage, join):
    bot = join(stage.restart(day_length=0))
    stats = json.loads(stage.ctl("stats"))
    assert stats["players"] == 1
    assert 0 <= stats["tick_ms_p50"] <= stats["tick_ms_p99"]
    assert stats["rss_bytes"] > 1_000_000

    stage.ctl("say", "back in", "five")
    wait_until(lambda: farvox.Event("chat", "", "back in five") in bot.events(1))
    stage.ctl("time", "18:00")
    wait_until(lambda: bot.time_of_day == pytest.approx(0.75))
    assert stage.restart().ctl("time") == "18:00"
