"""Dropped items: however many there are, each stays where it fell, and none is lost."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from harness import ROOT, wait_until

HEAPS = [f"{n % 32} {2000 + n // 1024} {8 + n // 32 % 32 % 24} brick {1 + n // 768}" for n in range(1100)]
UNREAD = ["5 2000 7 moonstone 2", "5 2000 7 brick 70000", "5 9999 7 brick 1", "5 x"]


@pytest.fixture
def littered(new_server):
    """A world that 1.0 wrote, with more drops in one column than it could hold."""
    server = new_server()
    shutil.copytree(ROOT / "tests/fixtures/1.0/world", server.folder)
    with closing(sqlite3.connect(server.folder / "world.db")) as world, world:
        world.execute("REPLACE INTO drops VALUES (0, 0, ?)", ("".join(f"{line}\n" for line in HEAPS + UNREAD),))
    return server.start(mode="survival")


def test_what_is_thrown_stays_near_though_its_column_is_crowded(littered, join):
    littered.ctl("fill", 0, 2299, 0, 31, 2299, 31, "stone")
    bot = join(littered, "anna")
    littered.ctl("tp", "anna", 16, 2300, 16)
    littered.ctl("give", "anna", "brick", 9)
    wait_until(lambda: bot.on_ground and bot.position[1] == 2300 and bot.inventory)
    bot.drop("brick")
    assert bot.collect() == {"brick": 9}


def test_every_line_of_the_old_table_is_kept(littered):
    littered.stop()
    with closing(sqlite3.connect(littered.folder / "world.db")) as world:
        rows = world.execute("SELECT kind, x, y, z, items FROM entities WHERE column_x = 0 ORDER BY id").fetchall()
    lines = [f"{int(x)} {int(y)} {int(z)} {items}" if kind == "drop" else items for kind, x, y, z, items in rows]
    assert lines == HEAPS + UNREAD


def test_a_bot_gets_its_loot_from_water_and_from_behind_a_wall(stage, join):
    island = stage.restart(mode="survival")
    island.ctl("fill", 3, 1996, -1, 5, 1998, 1, "stone")
    island.ctl("fill", 4, 1997, 0, 4, 1999, 0, "water")
    island.ctl("setblock", 4, 2002, 0, "oak_planks")
    bot = join(island)
    bot.dig((4, 2002, 0), collect=True)
    assert bot.inventory == {"oak_planks": 1}

    bot.walk_to((-4, 2000, 0))
    bot.drop("oak_planks")  # westwards, the way that it came
    x, _, z = wait_until(lambda: [drop.cell for drop in bot.drops if drop.cell[0] <= -7])[0]
    island.ctl("fill", x + 1, 2000, z - 3, x + 1, 2004, z + 3, "glass")
    wait_until(lambda: bot.block((x + 1, 2000, z)) == "glass")
    assert bot.collect() == {"oak_planks": 1}
