"""A whole world of another game, from the command line to a server with a player in it."""

import json
import sqlite3
import struct
import subprocess
import zlib
from contextlib import closing

from harness import BIN, environment, run, wait_until

NAMES = ("air", "default:stone", "default:sand", "default:water_source")


def map_block():
    """Of version 28. Stone up to Luanti's y = 1, which is our -1, and sand and water that hang in the air over it."""
    ids = [1 if index // 16 % 16 <= 1 else 0 for index in range(4096)]
    ids[2 * 256 + 9 * 16 + 2], ids[2 * 256 + 9 * 16 + 12] = 2, 3
    names = b"".join(struct.pack(">HH", number, len(name)) + name.encode() for number, name in enumerate(NAMES))
    return (b"\x1c\x00\xff\xff\x02\x02" + zlib.compress(struct.pack(">4096H", *ids) + bytes(8192))
            + zlib.compress(b"\0") + bytes(8) + struct.pack(">H", len(NAMES)) + names + b"\x0a\0\0")


def write_map(path, xs):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")
        database.executemany("INSERT INTO blocks VALUES (?, ?)", zip(xs, [map_block()] * len(xs)))
    return path


def import_world(source, folder, *flags):
    done = run("farvox-server", "import", source, "--data", folder, "--json", *flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def rows(folder, query):
    """None before the world has that table."""
    try:
        with closing(sqlite3.connect(f"file:{folder}/world.db?mode=ro", uri=True)) as database:
            return database.execute(query).fetchall()
    except sqlite3.OperationalError:
        return None


def test_an_imported_world_is_played_rolled_back_and_mapped_like_any(new_server, join, tmp_path):
    server = new_server()
    report = import_world(write_map(tmp_path / "map.sqlite", [0]), server.folder)
    assert (report["read"], report["from"], report["to"], report["around"]) == (514, [0, -2, -16], [15, 7, -1], "void")

    bot = join(server.start(seed=None, mode="creative", spawn_protection=0))
    x, y, z = bot.block_position
    assert y == 0 and abs(x - report["spawn"][0]) + abs(z - report["spawn"][2]) < 8
    bot.dig((x + 1, -1, z))
    bot.wait_saved()
    assert server.ctl("getblock", x + 1, -1, z) == "air"
    server.ctl("rollback", "mason", "1h", "confirm")
    assert server.ctl("getblock", x + 1, -1, z) == "stone"

    server.ctl("setblock", 8, 9, -14, "sand")
    wait_until(lambda: server.ctl("getblock", 8, 0, -14) == "sand", "sand to fall")
    assert [server.ctl("getblock", across, up, -3) for across in (2, 12) for up in (7, 6)] == [
        "sand", "air", "water[level=0]", "air"]
    assert "stop it" in run("farvox-server", "import", tmp_path / "map.sqlite", "--data", server.folder).stderr
    assert server.stop() == 0

    def far_map(centre):
        done = run("farvox-server", "map", "--data", server.folder, "--out", tmp_path / "map.png", "--size", "8x8",
                   "--scale", 4, "--center", centre)
        assert done.returncode == 0, done.stderr
        return (tmp_path / "map.png").read_bytes()

    with_cache = far_map("8,-8")
    (server.folder / "terrain.db").unlink()
    assert far_map("8,-8") == with_cache != far_map("5000,0")


def test_the_backup_of_a_second_import_takes_it_back(tmp_path):
    folder, columns = tmp_path / "world", "SELECT level, x, z, chunks FROM imported_columns ORDER BY 1, 2, 3"
    source = write_map(tmp_path / "map.sqlite", [0])
    assert import_world(source, folder)["backup"] == ""
    before = rows(folder, columns)
    second = import_world(source, folder, "--at", "0,5,0")
    assert second["backup"] in second["report"] and rows(folder, columns) != before
    assert run("farvox-server", "restore", "--data", folder, second["backup"]).returncode == 0
    assert rows(folder, columns) == before


def test_a_killed_import_goes_on_to_the_same_world(tmp_path):
    source = write_map(tmp_path / "map.sqlite", range(0, 100 * 16, 16))
    command = [BIN / "farvox-server", "import", source, "--data", tmp_path / "killed", "--workers", "1"]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.DEVNULL) as process:
        wait_until(lambda: rows(tmp_path / "killed", "SELECT x FROM imported_tiles") or process.poll() is not None)
        process.kill()

    resumed, whole = (import_world(source, tmp_path / name) for name in ("killed", "whole"))
    assert resumed == whole or resumed["backup"]  # It may have ended before the kill.
    columns = "SELECT level, x, z, chunks FROM imported_columns ORDER BY 1, 2, 3"
    assert rows(tmp_path / "killed", columns) == rows(tmp_path / "whole", columns) != []
