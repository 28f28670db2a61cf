"""backup, restore, check and prune, and the pages that describe them."""

import json
import re
import shlex
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import farvox
import pytest

from harness import BIN, PATIENCE, ROOT, environment, run, wait_until
from world_reader import World

DAMAGE = "UPDATE chunks SET slices = substr(slices, 1, length(slices) - 1) WHERE x = 0 AND z = 0"


def tool(server, name, *arguments):
    return run("farvox-server", name, "--data", server.folder, *arguments)


def change(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute(statement)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def test_a_backup_brings_the_world_and_its_key_to_another_folder(stage, new_server, join, tmp_path):
    backup = tmp_path / "new folder" / "it's a backup.db"
    join(stage).place((2, 2000, 0), "brick")
    assert "4 edited chunks" in stage.ctl("backup", backup)
    assert [file.name for file in backup.parent.iterdir()] == [backup.name]
    assert backup.stat().st_mode & 0o077 == 0

    moved = new_server()
    assert tool(moved, "restore", backup).returncode == 0
    assert (moved.folder / "server.key").read_bytes() == (stage.folder / "server.key").read_bytes()
    assert (moved.folder / "server.toml").exists()
    assert moved.start().ctl("getblock", 2, 2000, 0) == "brick"
    assert "mason" in moved.ctl("history", 2, 2000, 0)


def test_restore_keeps_what_it_replaces_even_the_log_of_a_crash(stage, tmp_path):
    stage.ctl("backup", tmp_path / "old.db")
    stage.ctl("setblock", 2, 2000, 0, "brick")
    stage.ctl("history", 2, 2000, 0)  # waits until it is saved
    assert "in use" in tool(stage, "restore", tmp_path / "old.db").stderr
    stage.stop(signal.SIGKILL)

    kept = re.search(r"kept in (.*)", tool(stage, "restore", tmp_path / "old.db").stdout)[1]
    assert stage.start().ctl("getblock", 2, 2000, 0) == "air"
    assert stage.stop() == 0
    assert tool(stage, "restore", f"{kept}/world.db").returncode == 0
    assert stage.start().ctl("getblock", 2, 2000, 0) == "brick"


def test_undoing_a_restore_brings_the_key_back_too(server, new_server, tmp_path):
    new_server().start().ctl("backup", tmp_path / "other.db")
    assert server.stop() == 0
    key = (server.folder / "server.key").read_bytes()
    kept = re.search(r"kept in (.*)", tool(server, "restore", tmp_path / "other.db").stdout)[1]
    assert (server.folder / "server.key").read_bytes() != key
    assert tool(server, "restore", f"{kept}/world.db").returncode == 0
    assert (server.folder / "server.key").read_bytes() == key


@pytest.mark.parametrize("fault, cause", [
    (lambda file: change(file, DAMAGE), "damaged chunks"),
    (lambda file: change(file, "UPDATE history SET changes = x'00'"), "history"),
    (lambda file: change(file, "PRAGMA user_version = 99"), "newer"),
    (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "malformed"),
    (lambda file: file.write_text("a shopping list, and a long one " * 9), "not a database"),
    (lambda file: file.write_text(""), "empty"),
    (lambda file: file.unlink(), "No such file"),
])
def test_restore_refuses_a_bad_backup_and_touches_nothing(stage, tmp_path, fault, cause):
    stage.ctl("backup", tmp_path / "bad.db")
    assert stage.stop() == 0
    fault(tmp_path / "bad.db")
    before = contents(stage.folder)
    done = tool(stage, "restore", tmp_path / "bad.db")
    assert done.returncode == 1 and cause in done.stderr
    assert contents(stage.folder) == before
    assert run("farvox-server", "check", tmp_path / "bad.db").returncode == 1


def test_a_backup_replaces_only_an_earlier_backup_of_the_same_world(stage, new_server, tmp_path):
    new_server().start().ctl("backup", tmp_path / "other.db")
    (tmp_path / "notes.txt").write_text("mine")
    for taken in (tmp_path / "other.db", tmp_path / "notes.txt", tmp_path, stage.folder / "world.db",
                  stage.folder / "server.key", stage.folder / "world.db-journal", tmp_path / "notes.txt" / "under.db"):
        assert stage.try_ctl("backup", taken).returncode == 1, taken
    assert (tmp_path / "notes.txt").read_text() == "mine"

    stage.ctl("backup", tmp_path / "nightly.db")
    stage.ctl("setblock", 2, 2000, 0, "brick")
    stage.ctl("backup", tmp_path / "nightly.db")
    with World(tmp_path / "nightly.db") as world:
        assert world.block(2, 2000, 0) == "brick"


@pytest.mark.parametrize("damage", [DAMAGE, "UPDATE history SET changes = x'00'"])
def test_scheduled_backups_are_thinned_out_but_never_for_copies_of_a_damaged_world(stage, damage):
    stage.ctl("backup")
    stage.restart(backup_every="1s", backup_keep=2)
    wait_until(lambda: stage.log.count("backed up") >= 3)
    assert stage.stop() == 0
    sound = set((stage.folder / "backups").iterdir())
    assert sorted(file.name.split("-")[0] for file in sound) == ["manual", "scheduled", "scheduled"]

    change(stage.folder / "world.db", damage)
    stage.start(backup_keep=1)
    wait_until(lambda: stage.log.count("so is this copy") >= 2)
    assert stage.stop() == 0
    [added] = set((stage.folder / "backups").iterdir()) - sound
    assert added.name.startswith("damaged") and all(file.exists() for file in sound)


def test_thinning_out_takes_what_a_crash_left_but_not_what_an_admin_made(stage):
    stage.restart(backup_every="1s", backup_keep=1)
    first = Path(wait_until(lambda: re.search(r"backed up to (.*\.db)", stage.log))[1])
    packed, debris = first.with_suffix(".db.gz"), first.with_suffix(".db.partial")
    packed.touch()
    debris.touch()
    wait_until(lambda: not first.exists() and not debris.exists())
    assert stage.stop() == 0 and packed.exists()


def test_check_finds_a_flipped_bit_and_restorechunk_mends_it_under_the_players(stage, join):
    stage.ctl("backup")
    stage.ctl("setblock", 3, 2000, 3, "brick")
    assert stage.stop() == 0
    assert tool(stage, "check").returncode == 0
    with closing(sqlite3.connect(stage.folder / "world.db")) as world, world:
        [(blob,)] = world.execute("SELECT slices FROM chunks WHERE x = 0 AND z = 0")
        flipped = blob[:-9] + bytes([blob[-9] ^ 1]) + blob[-8:]
        world.execute("UPDATE chunks SET slices = ? WHERE x = 0 AND z = 0", [flipped])
    checked = tool(stage, "check", "--json")
    assert checked.returncode == 1 and json.loads(checked.stdout)["damaged_chunks"] == [[0, 1984, 0]]

    bot = join(stage.start(spawn="-2,2000,-2"))
    bot.place((-4, 2000, -2), "glass")
    with pytest.raises(farvox.Refused, match="damaged"):
        bot.dig((0, 2000, 0))
    assert "exactly as it was" in stage.ctl("restorechunk", 3, 2000, 3)
    wait_until(lambda: bot.block((3, 2000, 3)) == "brick")
    bot.place((0, 2000, 0), "glass")
    bot.wait_saved()
    assert tool(stage, "check").returncode == 0


@pytest.mark.parametrize("pruner", ["prune", "the server"])
def test_only_expired_history_and_the_terrain_cache_are_pruned(stage, pruner):
    stage.ctl("setblock", 2, 2000, 0, "brick")
    assert stage.stop() == 0
    file = stage.folder / "world.db"
    change(file, "UPDATE history SET time = time - 31 * 86400 WHERE id < (SELECT max(id) FROM history)")

    def read(query):
        with closing(sqlite3.connect(file)) as world:
            return world.execute(query).fetchall()

    chunks = read("SELECT * FROM chunks")
    if pruner == "prune":
        assert tool(stage, "prune", "--history-days", "long").returncode == 2
        assert "removed 0 rows" in tool(stage, "prune", "--history-days", 365).stdout
        assert "removed 4 rows" in tool(stage, "prune").stdout
        assert not (stage.folder / "terrain.db").exists()
    else:
        stage.start()
    wait_until(lambda: read("SELECT count(*) FROM history") == [(1,)])
    assert read("SELECT * FROM chunks") == chunks


def test_a_chunk_is_mended_from_a_backup_whose_history_has_all_expired(stage):
    stage.ctl("backup")
    assert stage.stop() == 0
    change(stage.folder / "world.db", "UPDATE history SET time = time - 31 * 86400")
    assert tool(stage, "prune").returncode == 0
    stage.start().ctl("setblock", 3, 2000, 3, "brick")
    assert stage.stop() == 0
    change(stage.folder / "world.db", DAMAGE)
    assert "exactly as it was" in stage.start().ctl("restorechunk", 3, 2000, 3)


@pytest.mark.parametrize("name", ["check", "prune"])
def test_the_tools_make_no_world_and_leave_a_newer_one_untouched(stage, new_server, name):
    nowhere = new_server()
    assert "no world" in tool(nowhere, name).stderr and not nowhere.folder.exists()
    assert stage.stop() == 0
    change(stage.folder / "world.db", "PRAGMA user_version = 99")
    before = contents(stage.folder)
    assert "newer" in tool(stage, name).stderr
    assert contents(stage.folder).items() >= before.items()


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk], check=False).returncode != 0:
        pytest.skip("this user may not mount a tmpfs; tests/sim fills a simulated disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_disk_that_really_fills_up(small_disk, new_server, join, tmp_path):
    server = new_server("disk/world").start(spawn="0,2000,0")
    server.ctl("fill", -8, 1999, -8, 8, 1999, 8, "stone")
    bot = join(server)
    with pytest.raises(OSError), open(small_disk / "ballast", "wb", buffering=0) as ballast:
        while ballast.write(bytes(4096)):
            pass

    bot.place((2, 2000, 0), "brick")
    wait_until(lambda: json.loads(server.ctl("stats"))["save_error"])
    with pytest.raises(farvox.Refused, match="disk is full"):
        bot.place((2, 2001, 0), "brick")
    assert "disk is full" in server.try_ctl("undo").stderr
    assert server.try_ctl("backup").returncode == 1
    assert "lacks the last changes" in server.ctl("backup", tmp_path / "elsewhere.db")

    (small_disk / "ballast").unlink()
    bot.wait_saved()
    server.stop(signal.SIGKILL)
    assert server.start().ctl("getblock", 2, 2000, 0) == "brick"
    assert tool(server, "check").returncode == 0


def test_the_commands_of_the_manual_work(new_server, join, tmp_path):
    """Runs the page's sh blocks in order, with the server stopped for those whose first line says so."""
    server = new_server("world").start(spawn="0,2000,0")
    server.ctl("fill", -8, 1999, -8, 8, 1999, 8, "stone")
    bot = join(server)
    bot.dig((2, 1999, 0))
    bot.place((2, 2000, 1), "glass")
    bot.close()

    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/admins/backups-and-rollback.md").read_text(), re.DOTALL)
    assert len(blocks) >= 6
    for block in blocks:
        if "restorechunk" in block:
            assert server.stop() == 0
            change(server.folder / "world.db", DAMAGE)
        if server.running == block.startswith("# with the server stopped"):
            server.stop() if server.running else server.start()
        for program, *words in filter(None, (shlex.split(line, comments=True) for line in block.splitlines())):
            done = subprocess.run([BIN / program, *words], cwd=tmp_path, env=environment(), capture_output=True,
                                  text=True, timeout=PATIENCE, check=False)
            assert done.returncode == 0, f"{words}: {done.stderr}"


def test_the_format_page_names_every_table_and_column_and_its_queries_run(stage, tmp_path):
    page = (ROOT / "docs/admins/world-format.md").read_text()
    stage.ctl("backup", tmp_path / "backup.db")
    with World(tmp_path / "backup.db") as world:
        for (table,) in world.rows("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            listed = re.search(rf"^\| `{table}` \|([^|]*)\|", page, re.MULTILINE)
            assert listed, f"the page lacks the table {table}"
            columns = [name for (name,) in world.rows("SELECT name FROM pragma_table_info(?)", table)]
            if alike := re.fullmatch(r" as `(\w+)` ", listed[1]):
                listed = re.search(rf"^\| `{alike[1]}` \|([^|]*)\|", page, re.MULTILINE)
            assert re.findall(r"`(\w+)`", listed[1]) == columns
        for query in re.findall(r"```sql\n(.*?)```", page, re.DOTALL):
            assert world.rows(query)
