"""Claims on builds that the history does not have: those of a 1.0 world, and of an imported one."""

import shutil
import sqlite3
import struct
import zlib
from contextlib import closing

import farvox
import pytest

from harness import ROOT, run, wait_until


def claim_at(server, bot, cell):
    server.ctl("tp", bot.name, *cell)
    wait_until(lambda: bot.block_position[0] == cell[0], "the teleport")
    return bot.command("claim")


def luanti_block(node):
    """Of version 28: stone up to our Y -1, with a layer of `node` on it."""
    names = ("air", "default:stone", node)
    ids = [(1, 1, 2, 0)[min(index // 16 % 16, 3)] for index in range(4096)]
    table = b"".join(struct.pack(">HH", number, len(name)) + name.encode() for number, name in enumerate(names))
    return (b"\x1c\x00\xff\xff\x02\x02" + zlib.compress(struct.pack(">4096H", *ids) + bytes(8192))
            + zlib.compress(b"\0") + bytes(8) + struct.pack(">H", len(names)) + table + b"\x0a\0\0")


def test_a_stranger_may_claim_an_imported_wood_but_not_an_imported_house(new_server, join, tmp_path):
    with closing(sqlite3.connect(tmp_path / "map.sqlite")) as database, database:
        database.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")
        database.executemany("INSERT INTO blocks VALUES (?, ?)", [
            (0, luanti_block("default:sand")), (8, luanti_block("default:tree")), (12, luanti_block("default:wood"))])
    server = new_server()
    assert run("farvox-server", "import", tmp_path / "map.sqlite", "--data", server.folder).returncode == 0
    bot = join(server.start(seed=None, spawn="8,1,-8"))

    assert "this land is yours" in claim_at(server, bot, (136, 1, -8))
    with pytest.raises(farvox.Refused, match="not on record"):
        claim_at(server, bot, (200, 1, -8))


def test_a_build_of_a_1_0_world_whose_history_has_gone_is_for_staff_to_give(new_server, join):
    server = new_server()
    shutil.copytree(ROOT / "tests/fixtures/1.0/world", server.folder, dirs_exist_ok=True)
    with closing(sqlite3.connect(server.folder / "world.db")) as database, database:
        database.execute("DELETE FROM history")
    bot = join(server.start(seed=None, spawn="500,2000,0"), "eve")

    with pytest.raises(farvox.Refused, match="not on record"):
        claim_at(server, bot, (3, 2000, 3))
    server.ctl("grant mason 3 2000 3")
    assert "mason's land" in bot.command("claims")
