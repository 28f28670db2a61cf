"""The example bots, each run as its user would run it."""

import contextlib
import itertools
import math
import re
import signal
import subprocess
import sys

import pytest

from build_writers import vox_file
from harness import PATIENCE, ROOT, python_environment, wait_until

EXAMPLES = ROOT / "client/python/examples"

WHITE, RED, BLUE = (255, 255, 255), (238, 0, 0), (0, 0, 238)


@pytest.fixture
def example(tmp_path):
    """example(name, arguments...) starts one, and gives its process."""
    with contextlib.ExitStack() as stack:
        def start(name, *arguments):
            process = stack.enter_context(subprocess.Popen(
                [sys.executable, EXAMPLES / name, *map(str, arguments)], env=python_environment(tmp_path), text=True,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
            stack.callback(process.kill)
            return process

        yield start


def finish(process, exit_code=0):
    output = process.communicate(timeout=3 * PATIENCE)[0]
    assert process.returncode == exit_code, output
    return output


def test_the_builder_names_a_broken_file_before_it_connects(example, tmp_path, stage):
    (tmp_path / "cut.vox").write_bytes(vox_file((3, 1, 1), {(0, 0, 0): RED})[:40])
    assert re.search("cut.vox.* cut short", finish(example("builder.py", stage.address, tmp_path / "cut.vox"), 1))
    assert "builder" not in stage.log.replace(str(tmp_path), "")


def test_the_builder_erects_a_model_through_a_restart(example, tmp_path, stage, join):
    tower = {(x, y, z): (RED if x == 0 else BLUE) if z < 6 else WHITE
             for x, y, z in itertools.product(range(9), range(2), range(7)) if z == 6 or (x in (0, 8) and y == 0)}
    (tmp_path / "gate.vox").write_bytes(vox_file((9, 2, 7), tower))
    stage.ctl("fill", 1, 2000, 2, 5, 2003, 6, "glass")  # A hill, with one leg of the gate inside it.

    builder = example("builder.py", stage.address, tmp_path / "gate.vox", "--at", 3, 2000, 3)
    wait_until(lambda: stage.ctl("getblock", 3, 2000, 4) != "glass")
    stage.restart(port=stage.address.split(":")[1])
    output = finish(builder)
    assert "Connecting again" in output and "100% (30 blocks, saved)" in output

    again = finish(example("builder.py", stage.address, tmp_path / "gate.vox", "--at", 3, 2000, 3, "--name", "mender",
                           "--profile", tmp_path / "mender"))
    assert "mender joined" in stage.log and any((tmp_path / "mender").iterdir())
    assert again.splitlines()[-1] == "100% (30 blocks, saved)"

    bot = join(stage)
    bot.wait_for_view()
    built = {colour: {bot.block((3 + x, 2000 + z, 4 - y)) for (x, y, z) in tower if tower[x, y, z] == colour}
             for colour in (RED, BLUE, WHITE)}
    for colour, kinds in {RED: "red_.*", BLUE: "blue_.*", WHITE: "white_.*|snow|.*marble"}.items():
        (block,) = built[colour]
        assert re.fullmatch(kinds, block)


def test_the_greeter_greets_and_follows(example, stage, join):
    def hear(words):
        wait_until(lambda: any(event.player == "greeter" and words in event.text for event in anna.events(1)), words)

    for goal in ((-6, 2000, 5), (5, 2000, 5)):
        greeter = example("greeter.py", stage.address)
        wait_until(lambda: "greeter" in stage.ctl("players"))
        anna = join(stage, "anna")
        hear("Welcome, anna")
        assert anna.players[0].is_bot

        anna.say("follow me")
        anna.walk_to(goal)
        wait_until(lambda: math.dist(anna.players[0].position, anna.position) < 4)
        anna.say("stay")
        hear("wait here")
        greeter.send_signal(signal.SIGINT)
        assert finish(greeter) == ""
        anna.close()
        wait_until(lambda: "greeter" not in stage.ctl("players") and "anna" not in stage.ctl("players"))


def test_the_miner_makes_tools_tunnels_to_ore_and_fills_the_chest(example, stage, join):
    stage.restart(mode="survival")
    stage.ctl("fill", -8, 1990, -8, 8, 1998, 8, "stone")
    stage.ctl("fill", 3, 2000, 0, 3, 2001, 0, "birch_log")
    stage.ctl("fill", -3, 1995, -3, -3, 1995, -1, "iron_ore")
    stage.ctl("setblock", 0, 2000, 2, "chest")

    assert "dug 2 of 2" in finish(example("miner.py", stage.address, "--count", 2))
    assert "dug 1 of 1" in finish(example("miner.py", stage.address, "--count", 1))
    assert join(stage).chest((0, 2000, 2)) == {"iron_ore": 3}
