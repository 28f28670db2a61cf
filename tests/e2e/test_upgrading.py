"""A world from release 1.0 is backed up before it is migrated, and loses nothing if that goes wrong."""

import resource
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from harness import BIN, PATIENCE, ROOT, environment, run
from test_backups import change, tool
from test_data_safety import query
from test_server_program import failed_start

FIXTURE = ROOT / "tests/fixtures/1.0/world"


@pytest.fixture
def old(new_server):
    server = new_server()
    shutil.copytree(FIXTURE, server.folder)
    return server


def dump(path):
    with closing(sqlite3.connect(path)) as file:
        return [line for line in file.iterdump() if "backup_files" not in line]


def format_of(path):
    return query(path, "PRAGMA user_version")[0][0]


@pytest.mark.parametrize("opener", [["the server"], ["prune"], ["pregen", "--from=0,0,0", "--to=1,1,1"]])
def test_whatever_migrates_a_world_backs_it_up_first(old, tmp_path, opener):
    before = dump(old.folder / "world.db")
    settings = {"FARVOX_BACKUP_FOLDER": str(tmp_path / "safe")}
    for _ in range(2):
        if opener == ["the server"]:
            assert old.start(env=settings, backup_every="off").stop() == 0
        else:
            assert run("farvox-server", *opener, "--data", old.folder, env=settings).returncode == 0
    [backup] = (tmp_path / "safe").iterdir()
    assert (format_of(backup), format_of(old.folder / "world.db")) == (1, 2)
    assert dump(backup) == before
    assert ((old.folder / "server.key").read_bytes(),) in query(backup, "SELECT content FROM backup_files")


def test_a_world_that_cannot_be_backed_up_is_not_migrated(old):
    (old.folder / "backups").write_text("in the way")
    assert "must be backed up before it is upgraded" in failed_start(old.folder).stderr
    assert (old.folder / "world.db").read_bytes() == (FIXTURE / "world.db").read_bytes()


def test_a_migration_that_is_killed_half_way_loses_nothing(old):
    """The kernel kills the tool when the migration's log outgrows a limit, under which the backup still fits."""
    world = old.folder / "world.db"
    change(world, """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 3000)
                     INSERT INTO players SELECT 'p' || i, 'p' || i, randomblob(32), 0, 0, 0, 0, 0, 0, 20, '',
                                                NULL, NULL, NULL FROM n""")
    before, limit = dump(world), world.stat().st_size + 16384
    killed = subprocess.run([BIN / "farvox-server", "prune", "--data", old.folder], env=environment(), check=False,
                            timeout=PATIENCE, preexec_fn=lambda: [resource.setrlimit(kind, (size, size)) for kind, size
                                                                  in ((resource.RLIMIT_FSIZE, limit),
                                                                      (resource.RLIMIT_CORE, 0))])
    assert killed.returncode == -signal.SIGXFSZ and (old.folder / "world.db-wal").stat().st_size == limit
    [backup] = (old.folder / "backups").iterdir()
    assert dump(backup) == before

    assert tool(old, "check").returncode == 0
    assert old.start(backup_every="off").stop() == 0
    assert list((old.folder / "backups").iterdir()) == [backup] and dump(backup) == before
    assert query(world, "SELECT count(*) FROM names") == query(backup, "SELECT count(*) FROM players")


def test_the_backup_before_an_upgrade_is_restored_by_its_bare_name(old):
    assert old.start().ctl("setblock", 0, 1999, 0, "brick") and old.stop() == 0
    [backup] = (old.folder / "backups").glob("format1-*")
    assert tool(old, "check", backup.name).returncode == tool(old, "restore", backup.name).returncode == 0
    assert old.start().ctl("getblock", 0, 1999, 0) == "stone"


def test_a_chunk_is_mended_from_a_backup_of_the_old_format(old):
    assert old.start().stop() == 0
    [(x, y, z)] = query(old.folder / "world.db", "SELECT x, y, z FROM chunks LIMIT 1")
    change(old.folder / "world.db", f"UPDATE chunks SET slices = x'00' WHERE (x, y, z) = ({x}, {y}, {z})")
    [backup] = (old.folder / "backups").glob("format1-*")
    assert "exactly as it was" in old.start().ctl("restorechunk", x * 32, y * 32, z * 32, backup)


@pytest.mark.parametrize("encode", [
    lambda text: text.encode("utf-16"),
    lambda text: b"\xfe\xff" + text.replace("\n", "\r\n").encode("utf-16-be"),
    lambda text: text.encode("cp1252", "replace"),
    lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
], ids=["UTF-16", "UTF-16BE", "Windows-1252", "CR"])
def test_the_terrain_stays_whatever_encoding_its_stored_files_have(old, new_server, encode):
    plain = new_server()
    shutil.copytree(FIXTURE, plain.folder)
    with closing(sqlite3.connect(old.folder / "world.db")) as world, world:
        for name, content in world.execute("SELECT name, content FROM generator_files").fetchall():
            text = "# Größe in €\n" + content.decode()
            world.execute("UPDATE generator_files SET content = ? WHERE name = ?", [encode(text), name])

    for server in (old, plain):
        done = tool(server, "map", "--out", server.folder / "map.png", "--size", "32x32", "--scale", 16)
        assert done.returncode == 0, done.stderr
    assert (old.folder / "map.png").read_bytes() == (plain.folder / "map.png").read_bytes()


def test_a_rollback_moves_back_what_the_old_history_saw_go_into_a_chest(old):
    old.start()
    assert query(old.folder / "world.db", "SELECT item, count FROM transfers") == [("oak_log", -7)]
    assert "gave back: 7 oak_log" in old.ctl("rollback mason 36500d confirm")
    [(inventory,)] = query(old.folder / "world.db", "SELECT inventory FROM players WHERE name = 'mason'")
    assert "oak_log 7" in inventory


def test_an_old_world_is_peaceful_until_its_owner_chooses_also_through_backups(old, new_server, tmp_path):
    def restored(backup):
        copy = new_server()
        assert tool(copy, "restore", backup).returncode == 0
        (copy.folder / "server.toml").unlink(missing_ok=True)
        return copy.start(difficulty=None).ctl("difficulty")

    assert new_server().start(difficulty=None).ctl("difficulty") == "normal"
    assert old.start(difficulty=None).ctl("difficulty") == "peaceful"
    old.ctl("backup", tmp_path / "upgraded.db")
    assert restored(tmp_path / "upgraded.db") == restored(ROOT / "tests/fixtures/1.0/backup.db") == "peaceful"

    settings = old.folder / "server.toml"
    settings.write_bytes(b"# mine\r\nmode = 'creative' # for now\r\n")
    assert (old.ctl("difficulty hard"), old.ctl("mode survival")) == ("hard", "survival")
    assert settings.read_bytes() == b'# mine\r\nmode = "survival" # for now\r\ndifficulty = "hard"\n'
    old.ctl("backup", tmp_path / "chosen.db")
    assert restored(tmp_path / "chosen.db") == "hard"

    old.restart(difficulty="normal")
    assert "--difficulty fixes" in old.try_ctl("difficulty peaceful").stderr
    assert (old.ctl("difficulty"), old.ctl("mode")) == ("normal", "survival")
