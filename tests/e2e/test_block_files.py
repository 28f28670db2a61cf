"""Worlds under block files that an admin has changed, and blocks of two cells under commands."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from harness import ROOT, wait_until

Y = 2015  # the top layer of a chunk


@pytest.fixture
def edited(tmp_path):
    """edited(old, new) gives the environment of a server whose blocks.toml has that change."""
    assets = shutil.copytree(ROOT / "assets", tmp_path / "share/assets")

    def edit(old, new):
        text = (ROOT / "assets/blocks.toml").read_text()
        assert old in text
        (assets / "blocks.toml").write_text(text.replace(old, new))
        return {"FARVOX_SHARE": str(tmp_path / "share")}

    return edit


def column(server, x=0, low=Y - 1, high=Y + 3):
    """Such as ".bt.s": air, a door's bottom and top, air and stone."""
    def letter(state):
        return "." if state == "air" else state.split("half=")[1][0] if state.startswith("door") else state[0]

    return "".join(letter(server.ctl("getblock", x, y, 0)) for y in range(low, high + 1))


@pytest.mark.parametrize("y", [Y, Y - 8], ids=["across chunks", "in one chunk"])
def test_commands_make_and_remove_whole_doors(server, y):
    def after(*command):
        server.ctl(*command)
        return column(server, low=y - 1, high=y + 3)

    assert after("setblock", 0, y, 0, "door") == ".bt.."
    assert after("setblock", 0, y + 1, 0, "door[half=top,open=true]") == ".bt.."
    assert "open=true" in server.ctl("getblock", 0, y, 0)
    assert after("setblock", 0, y + 1, 0, "stone") == "..s.."
    assert after("undo") == ".bt.."
    assert after("fill", 0, y - 1, 0, 0, y, 0, "stone") == "ss..."
    assert after("undo") == ".bt.."
    assert after("replace", 0, y, 0, 0, y, 0, "door", "glass") == ".g..."
    assert after("fill", 0, y, 0, 0, y + 3, 0, "door") == ".btbt"
    assert server.ctl("fill", 0, y, 0, 0, y + 3, 0, "door") == "changed 0 blocks"
    server.ctl("setblock", 0, y + 1, 0, "door")  # it displaces the door that it would stand on, and so drops
    wait_until(lambda: column(server, low=y - 1, high=y + 3) == ".....", "the door to drop")
    assert after("setblock", 0, y + 1, 0, "door") == "..bt."
    assert after("replace", 0, y - 1, 0, 0, y + 3, 0, "door", "door[facing=east]") == "..bt."
    assert after("setblock", 0, y + 2, 0, "air") == "....."


def test_a_paste_brings_a_whole_door_or_none(server):
    server.ctl("setblock", 0, Y - 8, 0, "door")
    server.ctl("fill", 1, Y, 0, 1, Y + 1, 0, "stone")
    server.ctl("copy", 0, Y - 8, 0, 0, Y - 7, 0)
    server.ctl("paste", 1, Y, 0)
    assert column(server, 1) == ".bt.."
    server.ctl("undo")
    assert column(server, 1) == ".ss.."

    server.ctl("copy", 0, Y - 8, 0, 0, Y - 8, 0)
    server.ctl("paste", 1, Y - 1, 0)
    server.ctl("paste", 2, Y, 0)
    assert (column(server, 1), column(server, 2)) == (".ss..", ".bt..")


def test_a_door_at_the_top_of_the_world_is_refused(server):
    done = server.try_ctl("setblock", 0, 4095, 0, "door")
    assert "takes two cells" in done.stderr
    assert server.ctl("getblock", 0, 4095, 0) == "air"


def test_block_data_does_not_move_the_spawn(new_server, join, edited):
    server = new_server().start()
    first = join(server, "first").block_position
    server.stop()

    grass_of_glass = edited('name = "grass"\n', 'name = "grass"\nblocks_sky = false\nlook = "translucent"\n')
    assert join(server.start(grass_of_glass), "second").block_position == first

    open_to_the_sky = edited('name = "grass"\n', 'name = "grass"\nblocks_sky = false\n')
    assert join(new_server().start(open_to_the_sky), "third").block_position == first


def test_a_property_can_be_taken_away_and_put_back(new_server, edited, tmp_path):
    shutil.rmtree(tmp_path / "share/assets/places")  # a world keeps its places, and they have logs that lie flat
    server = new_server().start(edited("", ""))
    server.ctl("setblock", 0, Y, 0, "oak_log[axis=x]")
    server.stop()

    server.start(edited('properties = ["axis"]\n', ""))
    assert server.ctl("getblock", 0, Y, 0) == "oak_log"
    server.ctl("setblock", 1, Y, 0, "oak_log")
    server.restart()
    assert [server.ctl("getblock", x, Y, 0) for x in (0, 1)] == ["oak_log[axis=x]", "oak_log[axis=y]"]


KEG = """[[block]]
name = "keg"
texture = "chest_side"
colour = "#77614b"
slots = 2
properties = [{ name = "lid", values = ["shut", "ajar"] }]
toggles = "lid"

[[block]]
name = "stone"
"""


def test_a_new_container_keeps_named_stacks_apart_and_through_a_restart(new_server, join, edited):
    with_keg = edited('[[block]]\nname = "stone"\n', KEG)
    server = new_server().start(with_keg, spawn="0,2000,0", mode="survival")
    server.ctl("fill", -9, 1999, -9, 9, 1999, 9, "stone")
    keg = (1, 2000, 0)
    server.ctl("setblock", *keg, "keg")
    bot = join(server)
    for item in ("coal[name=Lucky One]", "coal", "coal[name=Other]"):
        server.ctl("give", "mason", item, 2)
    wait_until(lambda: bot.inventory == {"coal": 6}, "the coal")

    assert bot.store(keg, "coal") == 4
    assert server.ctl("getblock", *keg) == "keg[lid=ajar]"
    bot.close()
    server.stop()

    bot = join(server.start(with_keg))
    assert bot.chest(keg) == {"coal": 4}

    # Out into the inventory, onto the ground, and back in.
    assert bot.take(keg, "coal", 2) == 2
    bot.drop("coal")
    wait_until(lambda: bot.collect(8) is not None and bot.inventory == {"coal": 4}, "the coal to be picked up")
    server.stop()
    with closing(sqlite3.connect(server.folder / "world.db")) as world:
        (inventory,), = world.execute("SELECT inventory FROM players")
    assert sorted(line.split(" ", 1)[1] for line in inventory.splitlines()) == [
        "coal 2 name=Lucky%20One", "coal 2 name=Other"]
