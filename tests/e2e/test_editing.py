"""The commands that change many blocks and take changes back, as admins type them."""

import random
import sqlite3
from contextlib import closing

import farvox
import pytest

from harness import wait_until
from world_reader import World


def blocks(server, *xs):
    return [server.ctl("getblock", x, 2000, 8) for x in xs]


def test_replace_matches_the_properties_that_are_named_and_undo_goes_back_step_by_step(stage):
    stairs = ["oak_stairs[facing=north,half=bottom]", "oak_stairs[facing=east,half=top]", "glass"]
    for x, state in enumerate(stairs):
        stage.ctl("setblock", x, 2000, 8, state)
    assert stage.ctl("replace", 0, 2000, 8, 2, 2000, 8, "oak_stairs[facing=east]", "brick") == "changed 1 block"
    assert stage.ctl("undo").startswith('undid "replace 0 2000 8')
    assert stage.ctl("replace", 2, 2000, 8, 0, 2000, 8, "oak_stairs", "brick") == "changed 2 blocks"
    assert stage.ctl("replace", 2, 2000, 8, 0, 2000, 8, "sand", "brick") == "changed 0 blocks"
    stage.ctl("copy", 0, 2000, 8, 2, 2000, 8)
    stage.ctl("paste", 1, 2000, 8)
    assert blocks(stage, 0, 1, 2, 3) == ["brick", "brick", "brick", "glass"]

    stage.restart()
    stage.ctl("undo")
    stage.ctl("undo")
    assert blocks(stage, 0, 1, 2, 3) == stairs + ["air"]


@pytest.mark.parametrize("turn", [
    ["setblock 2 2000 0 chest[facing=east]", "setblock 3 2000 0 sign[facing=east]"],
    ["fill 2 2000 0 2 2000 0 chest[facing=east]", "replace 0 2000 0 9 2000 0 sign sign[facing=east]"],
    ["setblock 2 2000 8 chest[facing=east]", "setblock 3 2000 8 sign[facing=east]", "copy 2 2000 8 3 2000 8",
     "paste 2 2000 0"],
])
def test_turning_keeps_contents_and_replacing_says_what_it_removed(stage, turn):
    stage.ctl("setblock", 2, 2000, 0, "chest[facing=north]")
    stage.ctl("setblock", 3, 2000, 0, "sign[facing=north]")
    stage.ctl("sign", 3, 2000, 0, r"keep\nout")
    assert stage.stop() == 0
    with closing(sqlite3.connect(stage.folder / "world.db")) as world, world:
        world.execute("UPDATE block_data SET x = 2, kind = 2, data = ?", (b"0 brick 40\n5 torch 3\n",))
    stage.start().ctl("sign", 3, 2000, 0, r"keep\nout")

    assert not [line for line in turn if "removed" in stage.ctl(line)]
    assert "east" in stage.restart().ctl("getblock", 2, 2000, 0)
    for _ in range(2):
        assert stage.ctl("fill", 2, 2000, 0, 3, 2000, 0, "stone").splitlines() == [
            "changed 2 blocks", "removed from 1 chest: 40 brick, 3 torch", 'removed from 1 sign: "keep / out"',
            "undo brings that back"]
        stage.ctl("undo")
    assert "40 brick" in stage.ctl("setblock", 2, 2000, 0, "air")


def test_each_admin_has_their_own_undo_and_builders_have_no_rollback(stage, join):
    key = join(stage, "root").public_key
    stage.restart(admins=key)
    root, mason = join(stage, "root"), join(stage, "mason")
    root.command("fill 0 2000 8 1 2000 8 glass")
    stage.ctl("setblock", 2, 2000, 8, "brick")
    for command in ("undo ruby", "rollback root 1h confirm", "setblock 0 2000 8 air", "backup", "history 0 2000 8"):
        with pytest.raises(farvox.Refused, match="only"):
            mason.command(command)

    root.command("undo")
    assert blocks(stage, 0, 1, 2) == ["air", "air", "brick"]
    with pytest.raises(farvox.Refused, match="backup folder"):
        root.command("backup ../stolen.db")
    root.command("backup party.db")
    assert (stage.folder / "backups" / "party.db").exists()


def test_a_flood_and_a_fall_are_put_down_to_who_caused_them_and_roll_back(stage, join):
    stage.ctl("fill", 2, 2000, 2, 4, 2000, 4, "glass")
    stage.ctl("setblock", 3, 2000, 3, "water")
    stage.ctl("setblock", -3, 2001, 0, "stone")
    stage.ctl("setblock", -3, 2002, 0, "sand")
    bot = join(stage)
    bot.dig((3, 2000, 2))
    bot.dig((-3, 2001, 0))
    wait_until(lambda: bot.block((3, 2000, -2)) == "water" and bot.block((-3, 2000, 0)) == "sand")
    assert "mason: air -> sand, indirectly" in stage.ctl("history", -3, 2000, 0)

    stage.ctl("rollback", "mason", "10m", "confirm")
    floor = [(x, 2000, z) for x in range(-8, 12) for z in range(-8, 2)]
    wait_until(lambda: set(map(bot.block, floor)) == {"air"}, "the floor to be clear")
    assert [bot.block(cell) for cell in [(3, 2000, 2), (3, 2000, 3), (-3, 2002, 0)]] == ["glass", "water", "sand"]


def test_a_rollback_by_name_or_by_key_covers_every_name_of_the_key(stage, join, tmp_path):
    for x, name in enumerate(["mason", "alias"], start=2):
        bot = join(stage, name, profile=tmp_path / "mason")
        bot.place((x, 2000, 0), "brick")
    for who in ("@Alias", bot.public_key):
        assert stage.ctl("rollback", who, "1h30m", "confirm").startswith("rolled back 2 blocks")
        assert [stage.ctl("getblock", x, 2000, 0) for x in (2, 3)] == ["air", "air"]
        stage.ctl("undo")
    assert "nobody has ever joined" in stage.try_ctl("rollback", "0" * 64, "1h").stderr


@pytest.mark.parametrize("command, cause", [
    ("rollback mason 10", "not a duration"),
    ("rollback mason -5m", "not a duration"),
    ("rollback mason 10m yes", "can only be confirm"),
    ("rollback ';-- 10m", "name"),
    ("history 0 0 0 0", "from 1 to 50"),
    ("replace 0 0 0 1 1 1 stoen air", "stone"),
    ("copy 0 0 0 999 999 999", "the limit is 4000000"),
    ("paste 0 0 0", "copy a box first"),
    ("undo", "nothing of yours"),
    ("restorechunk 0 0 0", "not damaged"),
])
def test_a_bad_command_names_its_cause(server, command, cause):
    done = server.try_ctl(*command.split())
    assert done.returncode == 1 and cause in done.stderr


def test_an_outside_tool_reads_blocks_signs_and_history_while_the_server_runs(stage, join):
    """The floor is rows of runs, the scatter sparse rows along both axes, and the stripes dense ones."""
    luck = random.Random(1)
    expected = {(luck.randrange(32), luck.randrange(2000, 2003), luck.randrange(8, 32)): "brick" for _ in range(20)}
    bot = join(stage)
    for cell, block in expected.items():
        stage.ctl("setblock", *cell, block)
    for x, block in enumerate(["glass", "stone", "brick", "air"]):
        stage.ctl("setblock", x, 2005, 9, block)
    for width in (4, 8, 16):
        stage.ctl("copy", 0, 2005, 9, width - 1, 2005, 9)
        stage.ctl("paste", width, 2005, 9)
    stage.ctl("fill", 5, 2007, 0, 6, 2007, 31, "glass")
    stage.ctl("fill", 9, 2007, 3, 9, 2007, 20, "brick")
    bot.place((2, 2000, 0), "sign")
    bot.write_sign((2, 2000, 0), "Ωμέγα\n'; --")
    bot.wait_saved()

    cells = [(x, y, z) for x in range(32) for y in range(1998, 2009) for z in range(32)]
    with World(stage.folder / "world.db") as world:
        stage.ctl("fill", 0, 2012, 0, 31, 2012, 31, "glass")
        stage.ctl("undo")
        assert [world.block(*cell) for cell in cells] == list(map(bot.state, cells))
        assert world.rows("SELECT x, y, z, kind, data FROM block_data") == [(2, 2000, 0, 1, "Ωμέγα\n'; --".encode())]
        name, _, data = world.history((0, 62, 0))[-1]
        assert (name, data) == ("mason", [(16 * 1024 + 2, None, (1, "Ωμέγα\n'; --"))])

    assert "undo" in stage.ctl("history", 0, 2012, 0)
    with World(stage.folder / "world.db") as world:
        world.assert_history_leads_to((0, 62, 0))
