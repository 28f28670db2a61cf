"""What must never cost a world, its backups, its history or its bans: a lost file, a copy, a restore, a wrong clock."""

import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import farvox
import pytest

from harness import ROOT, run, wait_until
from test_backups import change, contents, tool
from test_server_program import failed_start
from test_watching import metrics

DAY = 86400
YEAR = 365 * DAY

SHIFTED_CLOCK = """
#include <cstdio>
#include <cstdlib>
#include <ctime>
extern "C" time_t time(time_t* out) noexcept {
    long shift = 0;
    if (FILE* file = fopen(getenv("CLOCK_SHIFT"), "r")) {
        if (fscanf(file, "%ld", &shift) != 1) abort();
        fclose(file);
    }
    timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    time_t result;
    return *(out ? out : &result) = now.tv_sec + shift;
}
"""


class Clock:
    """Shifts the date for the programs that run with `env`."""

    def __init__(self, library, file):
        self.file = file
        self.env = {"LD_PRELOAD": str(library), "CLOCK_SHIFT": str(file), "ASAN_OPTIONS": "verify_asan_link_order=0"}

    def shift(self, seconds):
        self.file.with_suffix(".new").write_text(str(seconds))
        self.file.with_suffix(".new").replace(self.file)


@pytest.fixture(scope="module")
def clock_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("clock") / "clock.so"
    subprocess.run(["g++", "-shared", "-fPIC", "-xc++", "-", "-o", library], input=SHIFTED_CLOCK, text=True, check=True)
    return library


@pytest.fixture
def clock(clock_library, tmp_path):
    return Clock(clock_library, tmp_path / "shift")


def query(path, statement):
    with closing(sqlite3.connect(path)) as file:
        return file.execute(statement).fetchall()


def history_rows(server):
    return query(server.folder / "world.db", "SELECT count(*) FROM history")[0][0]


def scheduled_backups(server, count):
    """Waits for that many in this run, and gives their files."""
    def logged():
        return [Path(file) for file in re.findall(r"backed up to (.*\.db)", server.log)]

    wait_until(lambda: len(logged()) >= count, f"{count} backups")
    return logged()


def ruin_table(path, table):
    [(page,)] = query(path, f"SELECT rootpage FROM sqlite_schema WHERE name = '{table}'")
    [(size,)] = query(path, "PRAGMA page_size")
    with open(path, "r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize("loss", [
    lambda world: world.unlink(),
    lambda world: world.write_bytes(b""),
    lambda world: world.write_text("a shopping list, and a long one " * 9),
    lambda world: ruin_table(world, "states"),
], ids=["deleted", "emptied", "overwritten", "damaged"])
def test_a_lost_world_is_refused_with_the_command_that_brings_it_back(new_server, tmp_path, loss):
    server = new_server("mason's world").start(backup_folder=tmp_path / "shared")
    server.ctl("backup")
    server.ctl("ban", "192.0.2.1", "forever")
    server.ctl("backup", tmp_path / "shared/the newest.db")
    new_server().start().ctl("backup", tmp_path / "shared/another world.db")
    assert server.stop() == 0
    loss(server.folder / "world.db")
    before = contents(server.folder)

    settings = {"FARVOX_BACKUP_FOLDER": str(tmp_path / "shared")}
    refused = failed_start(server.folder, env=settings)
    drawn = run("farvox-server", "map", "--data", server.folder, "--out", tmp_path / "map.png", env=settings)
    assert (refused.returncode, drawn.returncode) == (1, 1) and drawn.stderr == refused.stderr
    assert contents(server.folder) == before

    command = shlex.split(re.search(r"`(farvox-server restore .*?)`", refused.stderr)[1])
    assert command[-1] == str(tmp_path / "shared/the newest.db")
    assert run(*command).returncode == 0
    assert "192.0.2.1" in server.start().ctl("bans")


@pytest.mark.parametrize("left", [["terrain.db"], ["audit.log"], ["backups"], ["server.key", "server.toml"]])
def test_each_trace_of_a_world_stops_a_start_until_a_new_one_is_asked_for(server, left):
    server.ctl("backup")
    assert server.stop() == 0
    assert "has a world already" in tool(server, "create").stderr
    for path in server.folder.iterdir():
        if path.name not in left:
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    assert "has held a world" in failed_start(server.folder).stderr
    assert tool(server, "create", "--seed", 5).returncode == 0
    assert "with seed 5" in server.start().log


@pytest.fixture
def moderated(stage, join, tmp_path):
    """Stopped, with old.db from before mallory fell from grace and newcomer joined."""
    join(stage, "mallory").close()
    for command in ("role mallory admin", "allow mallory", "mute mallory 1h", "protect town 0 0 0 9 9 9",
                    "protect farm 20 0 0 29 9 9", "trust town mallory", f"backup {tmp_path / 'old.db'}"):
        stage.ctl(command)
    join(stage, "newcomer").close()
    for command in ("role mallory visitor", "ban mallory forever", "disallow mallory", "unmute mallory",
                    "untrust town mallory", "unprotect farm", "setblock 2 2000 0 brick", "backup"):
        stage.ctl(command)
    assert stage.stop() == 0
    return stage


def assert_is_moderated(server, join, tmp_path):
    assert server.start().ctl("getblock", 2, 2000, 0) == "air"
    assert "mallory: visitor" in server.ctl("roles") and "mallory" not in server.ctl("allowed")
    assert "banned" in server.ctl("bans") and "muted" not in server.ctl("bans")
    assert "farm" in server.ctl("regions") and "town" in server.ctl("regions")
    assert "mallory" not in server.ctl("regions")
    with pytest.raises(farvox.Error, match="belongs to someone else"):
        join(server, "newcomer", profile=tmp_path / "stranger")
    join(server, "newcomer")


def test_restore_undoes_no_ban_or_demotion_and_frees_no_name(moderated, join, tmp_path):
    said = tool(moderated, "restore", tmp_path / "old.db").stdout
    assert_is_moderated(moderated, join, tmp_path)
    assert "kept the present bans and mutes, roles, allow list, names, regions" in said


@pytest.mark.parametrize("loss, kinds", [
    (lambda world: world.unlink(), "bans and mutes, roles, allow list, names, regions"),
    (lambda world: ruin_table(world, "roles"), "roles"),
], ids=["deleted", "damaged"])
def test_restore_reads_a_newer_backup_for_what_the_world_has_lost(moderated, join, tmp_path, loss, kinds):
    loss(moderated.folder / "world.db")
    assert f"took the {kinds} from the newer backup" in tool(moderated, "restore", tmp_path / "old.db").stdout
    assert_is_moderated(moderated, join, tmp_path)


def test_restore_says_when_it_can_keep_nothing_and_takes_the_backups_when_asked(moderated, new_server, tmp_path):
    elsewhere = new_server()
    assert "since no newer ones can be read" in tool(elsewhere, "restore", tmp_path / "old.db").stdout
    assert "took the backup's bans" in tool(moderated, "restore", "--with-moderation", tmp_path / "old.db").stdout
    for server in (elsewhere, moderated):
        assert "mallory: admin" in server.start().ctl("roles") and "banned" not in server.ctl("bans")


def test_moving_into_a_folder_that_was_started_once_loses_no_ban_or_role(moderated, new_server, tmp_path):
    moved = new_server().start()
    moved.ctl("ban", "192.0.2.1", "forever")
    assert moved.stop() == 0
    assert "another world" in tool(moved, "restore", tmp_path / "old.db").stdout
    assert "mallory: admin" in moved.start().ctl("roles") and "town" in moved.ctl("regions")
    assert "192.0.2.1" in moved.ctl("bans") and "mallory" in moved.ctl("bans")


def test_restore_keeps_the_names_of_a_world_that_is_not_upgraded_yet(new_server, tmp_path):
    server = new_server()
    shutil.copytree(ROOT / "tests/fixtures/1.0/world", server.folder)
    shutil.copy(ROOT / "tests/fixtures/1.0/backup.db", tmp_path / "old.db")
    change(tmp_path / "old.db", "DELETE FROM players")
    names = query(server.folder / "world.db", "SELECT name, key FROM players ORDER BY name")
    assert tool(server, "restore", tmp_path / "old.db").returncode == 0
    assert names and query(server.folder / "world.db", "SELECT name, key FROM names ORDER BY name") == names


@pytest.mark.parametrize("place", ["elsewhere", "live/backups"])
@pytest.mark.parametrize("how", ["restore", "copy"])
def test_a_second_copy_of_a_world_deletes_only_its_own_backups(new_server, tmp_path, how, place):
    live, second = new_server("live"), new_server()
    live.folder.mkdir()
    (live.folder / "server.toml").write_text(f'backup_folder = "{tmp_path / place}"\nbackup_every = "1s"\n')
    first = scheduled_backups(live.start(), 1)[0]
    assert live.stop() == 0
    if how == "copy":
        shutil.copytree(live.folder, second.folder)
    else:
        assert tool(second, "restore", first).returncode == 0

    made = scheduled_backups(second.start(backup_keep=1), 2)
    assert second.stop() == 0
    assert first.exists() and not made[0].exists()
    last = scheduled_backups(second, 2)[-1]
    scheduled_backups(live.start(backup_keep=1), 1)
    assert last.exists() and not first.exists()

    assert live.stop() == 0
    newest = scheduled_backups(live, 1)[-1]
    scheduled_backups(second.start(), 1)
    (live.folder / "world.db").unlink()
    assert str(newest) in failed_start(live.folder).stderr


def test_backups_in_one_second_do_not_replace_each_other(server):
    for _ in range(3):
        server.ctl("backup")
    assert len(list((server.folder / "backups").glob("manual-*.db"))) == 3


def test_a_jump_of_the_clock_costs_no_history_no_ban_and_no_backup(stage, clock):
    stage.restart(env=clock.env, backup_every="1s", backup_keep=2)
    stage.ctl("ban", "192.0.2.1", "7d")
    rows = history_rows(stage)
    clock.shift(YEAR)
    stage.ctl("ban", "192.0.2.2", "forever")
    count = len(scheduled_backups(stage, len(scheduled_backups(stage, 0)) + 2))
    clock.shift(0)

    scheduled_backups(stage, count + 3)
    assert "192.0.2.1" in stage.ctl("bans")
    assert stage.stop() == 0
    assert history_rows(stage) == rows > 1
    assert set((stage.folder / "backups").iterdir()) == set(scheduled_backups(stage, 0)[-2:])


@pytest.mark.parametrize("shift", [YEAR, -YEAR])
def test_a_clock_that_is_wrong_at_the_start_or_at_prune_costs_no_history(stage, clock, shift):
    assert stage.stop() == 0
    rows = history_rows(stage)
    clock.shift(shift)
    assert "removed 0 rows" in run("farvox-server", "prune", "--data", stage.folder, env=clock.env).stdout
    assert stage.start(env=clock.env).stop() == 0
    assert history_rows(stage) == rows > 1

    change(stage.folder / "world.db", f"UPDATE history SET time = time - {31 * DAY}")
    assert f"removed {rows - 1} rows" in tool(stage, "prune").stdout


def test_prune_counts_a_long_stop_when_told_to_trust_the_clock(stage, clock):
    assert stage.stop() == 0
    clock.shift(YEAR)
    assert "--trust-clock" in run("farvox-server", "prune", "--data", stage.folder, env=clock.env).stderr
    assert run("farvox-server", "prune", "--data", stage.folder, "--trust-clock", env=clock.env).returncode == 0
    assert history_rows(stage) == 1


def test_history_from_the_future_does_not_stop_the_pruning(stage):
    assert stage.stop() == 0
    change(stage.folder / "world.db", f"UPDATE history SET time = time + iif(id = 1, {YEAR}, {-31 * DAY})")
    assert tool(stage, "prune").returncode == 0
    assert history_rows(stage) == 1


def test_a_backup_from_the_future_puts_off_no_other(stage):
    scheduled_backups(stage.restart(backup_every="1s"), 1)
    assert stage.stop() == 0
    for file in (stage.folder / "backups").iterdir():
        os.utime(file, (time.time() + YEAR,) * 2)
    scheduled_backups(stage.start(backup_every="1d"), 1)


def test_failing_backups_show_in_the_metrics_in_stats_and_to_admins(stage, join):
    def chat(bot):
        return " ".join(event.text for event in bot.events(0.1))

    assert json.loads(stage.ctl("stats"))["backup_age_s"] is None
    (stage.folder / "backups").write_text("in the way")
    stage.restart(backup_every="1s", metrics="127.0.0.1:0")
    assert "Not a directory" in wait_until(lambda: json.loads(stage.ctl("stats"))["backup_error"])
    wait_until(lambda: metrics(stage)["backup_failing"] == 1)

    join(stage, "ada").close()
    stage.ctl("role", "ada", "admin")
    builder, admin = join(stage), join(stage, "ada")
    wait_until(lambda: "Backups are failing" in chat(admin))
    (stage.folder / "backups").unlink()
    wait_until(lambda: "Backups work again" in chat(admin))
    assert "Backups" not in chat(builder)
    wait_until(lambda: metrics(stage)["backup_failing"] == 0 and 0 <= metrics(stage)["backup_age_seconds"] < 60)
    stats = json.loads(stage.ctl("stats"))
    assert stats["backup_error"] is None and stats["backup_age_s"] < 60
