"""A bot's picture on a real server, beside the real game's, and the first lines of docs/bots/agents.md."""

import re
import shutil
import subprocess
import sys
import textwrap

import numpy
import pytest

import farvox
from desktop import open_picture, run_game
from harness import PATIENCE, ROOT, python_environment, wait_until

SHOWROOM = """fill -8 1999 -12 8 1999 4 grass; fill -8 2000 -10 8 2005 -10 brick; fill -5 1996 -7 0 1998 -2 stone
fill -4 1997 -6 -1 1999 -3 water; fill 2 2000 -5 4 2001 -5 blue_glass; setblock 1 2000 -3 lantern
setblock -2 2000 -8 oak_stairs; fill 0 2000 -8 1 2001 -8 oak_log; setblock 2 2000 -2 oak_fence"""


def test_the_first_lines_of_the_page_give_a_picture(tmp_path):
    page = (ROOT / "docs/bots/agents.md").read_text()
    commands, script, labelling = re.findall("```(?:sh|python)\n(.*?)```", page, re.DOTALL)
    assert "pip install" in commands and len((commands + script).splitlines()) <= 10
    both = f"import numpy\n{script}{textwrap.indent(labelling, '    ')}"
    printed = subprocess.check_output([sys.executable, "-c", both], cwd=tmp_path, env=python_environment(tmp_path),
                                      text=True, timeout=PATIENCE)
    assert re.match(r"\(64, 64, 3\) the nearest trunk is \d", printed)
    picture = open_picture(tmp_path / "view.png")
    assert picture.size == (640, 360) and len(set(picture.getdata())) > 5000


def test_textures_come_only_for_a_picture_and_a_mods_model_shows(new_server, join, tmp_path):
    server = new_server()
    mod = shutil.copytree(ROOT / "tests/support/farm", server.folder / "mods/farm")
    page = (ROOT / "docs/modding/creatures.md").read_text()
    for name, text in re.findall(r"```\w+\n(?:#|--) farm/(\S+)\n(.*?)```", page, re.DOTALL):
        (mod / name).write_text(text.replace("not hen.walking", "false"))
    bot = join(server.start(terrain="flat", spawn="0,0,0", time="12:00", mode="survival"))
    bot.wait_for_view()
    server.ctl("summon", "hen", 0, 0, -2)
    server.ctl("give", "mason", "torch")
    hen = wait_until(lambda: [each for each in bot.entities if "hen" in each.kind])[0]

    before = bot.stats.bytes_received
    picture = bot.picture(96, 64, pitch=-30)
    fetched = bot.stats.bytes_received - before
    assert fetched > 2 * before
    bot.picture()
    assert bot.stats.bytes_received - before < 1.1 * fetched

    colours, entities = numpy.asarray(picture), numpy.asarray(picture.entities)
    assert (colours.shape, colours.dtype, entities.shape) == ((64, 96, 3), numpy.uint8, (64, 96))
    red, green, blue = colours[entities == hen.id].mean(axis=0)
    assert red > green > blue and picture.seen[0] == farvox.Seen(hen.id, hen.kind, "", (entities == hen.id).sum())
    assert (bot.palette[picture.states[63, 0]].name, picture.depth[0, 0]) == ("grass", float("inf"))
    picture.save(tmp_path / "hen.png")
    assert (numpy.asarray(open_picture(tmp_path / "hen.png")) == colours).all()
    with pytest.raises(ValueError, match="must end in .png"):
        picture.save(tmp_path / "hen.jpg")

    server.ctl("time", "00:00")
    wait_until(lambda: bot.time_of_day < 0.1)
    bot.hold("torch")
    lit = numpy.asarray(bot.picture(pitch=-80)).mean()
    bot.drop("torch")
    wait_until(lambda: bot.held is None)
    assert lit > 1.5 * numpy.asarray(bot.picture(pitch=-80)).mean()
    wait_until(lambda: ("drop", "torch") in [(each.kind, each.name) for each in bot.picture(200, 200, pitch=-45).seen])


@pytest.mark.parametrize("time, allowed", [("10:00", 10), ("23:00", 7)])
def test_it_looks_as_the_game_does(new_server, join, tmp_path, time, allowed):
    """The mean difference is about 7 by day and 5 by night, of 255. A look that is one degree off doubles it."""
    server = new_server().start(terrain="void", spawn="0,2000,0", weather="clear", time=time)
    for command in re.split("; |\n", SHOWROOM):
        server.ctl(*command.split())
    bot = join(server, view=64)
    wait_until(lambda: bot.block((2, 2000, -2)) == "oak_fence" and bot.position[1] == 2000)
    done = run_game(tmp_path / "game", "--connect", server.address, "--preset", "low", "--view", 64,
                    "--size", "320x240", "--look=0,-15", "--screenshot", tmp_path / "game.png")
    assert done.returncode == 0, done.stderr

    picture = bot.picture(320, 240, pitch=-15)
    difference = abs(numpy.asarray(picture).astype(int) - numpy.asarray(open_picture(tmp_path / "game.png")))
    assert difference[numpy.isfinite(picture.depth)].mean() < allowed  # The sky has the game's clouds and stars.
