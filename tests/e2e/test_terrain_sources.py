"""Flat and void worlds, as an admin makes them and players meet them."""

import pytest
from PIL import Image

from harness import run, wait_until


def column_at(server, x, z):
    return [server.ctl("getblock", x, y, z) for y in (-4096, -5, -2, -1, 0, 60)]


FLAT = ["stone", "stone", "dirt", "grass", "air", "air"]


def test_a_flat_world_stays_flat(new_server, join):
    server = new_server().start(terrain="flat")
    assert column_at(server, 999_999_999, -12_345) == FLAT
    assert join(server).block_position == (0, 0, 0)

    assert column_at(server.restart(terrain=None), 500, 500) == FLAT
    assert "ignored" not in server.log
    assert column_at(server.restart(terrain="default"), -500, 500) == FLAT
    assert "keeps the flat terrain" in server.log


def test_a_restored_backup_has_its_terrain(new_server, tmp_path):
    new_server().start(terrain="flat").ctl("backup", tmp_path / "copy.db")
    copy = new_server()
    assert run("farvox-server", "restore", "--data", copy.folder, tmp_path / "copy.db").returncode == 0
    assert column_at(copy.start(), 77, 77) == FLAT


@pytest.mark.parametrize("mode", ["creative", "survival"])
def test_in_the_void_a_player_is_given_something_to_stand_on(new_server, join, mode):
    server = new_server().start(terrain="void", mode=mode)
    assert column_at(server, 0, 0) == ["air"] * 6
    bot = join(server, view=256)
    bot.wait_for_view()
    assert bot.block_position == (0, 0, 0)

    # Also when it has been dug away.
    server.ctl("tp", "mason", 0, -1000, 0)
    server.ctl("fill", -2, -1, -2, 2, -1, 2, "air")
    assert join(server, "anna").block_position == (0, 0, 0)


def test_whoever_falls_off_comes_back(new_server, join):
    server = new_server().start(terrain="void", mode="survival")
    bot = join(server)
    server.ctl("tp", "mason", 50, 0, 0)
    heights = []
    wait_until(lambda: bot.block_position[0] == 50, "the fall")
    wait_until(lambda: heights.append(bot.position[1]) or (bot.block_position == (0, 0, 0) and bot.on_ground))
    assert -400 < min(heights) < -20


@pytest.mark.parametrize(("terrain", "is_green"), [("flat", True), ("void", False)])
def test_the_tools_make_and_use_such_worlds(tmp_path, new_server, terrain, is_green):
    world = ["--data", tmp_path / "world"]
    box = ["--from=0,-100,0", "--to=99,99,99"]
    assert run("farvox-server", "pregen", *world, *box, "--terrain", terrain).returncode == 0
    assert "Generated 0 of" in run("farvox-server", "pregen", *world, *box).stdout
    assert f"has the terrain {terrain}" in run("farvox-server", "pregen", *world, *box, "--terrain=default").stderr

    server = new_server("world").start()
    server.ctl("fill", 0, 10, 0, 15, 17, 15, "brick")
    server.stop()
    assert run("farvox-server", "map", *world, "--size=64x64", "--out", tmp_path / "map.png").returncode == 0
    with Image.open(tmp_path / "map.png") as image:
        red, green, blue = image.getpixel((3, 3))
        assert (green > max(red, blue)) == is_green
        assert image.crop((0, 0, 64, 30)).getcolors() == [(64 * 30, (red, green, blue))]
        red, green, blue = image.getpixel((34, 34))
        assert red > max(green, blue)


def test_an_unknown_terrain_names_the_choices(tmp_path):
    done = run("farvox-server", "--data", tmp_path / "world", "--terrain", "hilly")
    assert done.returncode == 2 and "flat" in done.stderr and "void" in done.stderr
