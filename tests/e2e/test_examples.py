"""The example bots, each run as its user would run it, and the builder's .vox reader."""

import contextlib
import importlib
import itertools
import math
import random
import re
import signal
import struct
import subprocess
import sys

import pytest

from harness import PATIENCE, ROOT, python_environment, wait_until

EXAMPLES = ROOT / "client/python/examples"
sys.path.insert(0, str(EXAMPLES))
vox = importlib.import_module("vox")

WHITE, RED, BLUE = (255, 255, 255), (238, 0, 0), (0, 0, 238)
DEFAULT_INDEX = {WHITE: 1, RED: 216, BLUE: 236}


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


def numbers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def attributes(**values):
    texts = [text for pair in values.items() for text in pair]
    return numbers(len(values)) + b"".join(numbers(len(text)) + text.encode() for text in texts)


def chunk(name, content, children=b""):
    return name.encode() + numbers(len(content), len(children)) + content + children


def model(size, voxels):
    cells = b"".join(bytes([*cell, DEFAULT_INDEX.get(colour, colour)]) for cell, colour in voxels.items())
    return chunk("SIZE", numbers(*size)) + chunk("XYZI", numbers(len(voxels)) + cells)


def transform(node, child, layer=0, hidden="0", **frame):
    head = numbers(node) + attributes(_hidden=hidden) + numbers(child, -1, layer, 1)
    return chunk("nTRN", head + attributes(**frame))


def group(node, *children):
    return chunk("nGRP", numbers(node) + attributes() + numbers(len(children), *children))


def shape(node, number):
    return chunk("nSHP", numbers(node) + attributes() + numbers(1, number) + attributes())


def vox_file(*chunks):
    return b"VOX " + numbers(200) + chunk("MAIN", b"", b"".join(chunks))


BAR = model((3, 1, 1), {(0, 0, 0): RED, (1, 0, 0): WHITE, (2, 0, 0): BLUE})
QUARTER_TURN = "17"  # About Z: X goes to Y.

# A bar that is shown plain and turned, a dot, and two hidden copies; amid the other chunks that the editor writes.
SCENE = vox_file(
    chunk("META", attributes(_anim_range="0 30")), BAR, model((2, 2, 2), {(1, 1, 1): 255}),
    transform(0, 1, layer=-1), group(1, 2, 4, 8, 9),
    transform(2, 3, _t="10 0 0"), shape(3, 0),
    transform(4, 5, _t="0 0 5", _r=QUARTER_TURN), group(5, 6, 10), transform(6, 3, _t="4 0 0"),
    transform(10, 7, _r=QUARTER_TURN), shape(7, 1),
    transform(8, 3, hidden="1"), transform(9, 3, layer=7),
    chunk("LAYR", numbers(7) + attributes(_hidden="1") + numbers(-1)),
    chunk("MATL", numbers(1) + attributes(_rough="0.1")), chunk("rOBJ", attributes(_type="_bloom")),
    chunk("NEXT", b"?", chunk("SIZE", numbers(1, 1, 1))))


def test_a_scene_places_turns_and_hides_its_models():
    assert vox.parse(SCENE) == {
        (9, 0, 0): RED, (10, 0, 0): WHITE, (11, 0, 0): BLUE,
        (-1, 3, 5): RED, (-1, 4, 5): WHITE, (-1, 5, 5): BLUE,
        (-1, -1, 5): (17, 17, 17)}


def test_a_file_with_no_scene_shows_its_first_frame_in_its_own_palette():
    palette = chunk("RGBA", b"".join(bytes([n, 7, 8, 255]) for n in range(256)))
    frames = model((1, 1, 1), {(0, 0, 0): 3}) + BAR
    assert vox.parse(vox_file(chunk("PACK", numbers(2)), frames, palette)) == {(0, 0, 0): (2, 7, 8)}


@pytest.mark.parametrize("data, cause", [
    (b"\x89PNG", "not a MagicaVoxel file"),
    (SCENE[:200], "the file is cut short"),
    (vox_file(chunk("SIZE", numbers(1, 1, 1)), chunk("XYZI", numbers(2**29))), "'XYZI' is cut short"),
    (vox_file(chunk("XYZI", numbers(0))), "does not follow"),
    (vox_file(model((1, 1, 1), {(0, 5, 0): RED})), "outside model 0"),
    (vox_file(BAR, transform(0, 1), shape(1, 4)), "model 4 is missing"),
    (vox_file(BAR, transform(0, 1)), "node 1, which is missing"),
    (vox_file(BAR, transform(0, 1), group(1, 0)), "contains itself"),
    (vox_file(BAR, *(group(n, n + 1, n + 1) for n in range(40)), group(40)), "has over"),
    (vox_file(BAR, transform(0, 1, _r="0"), shape(1, 0)), "not a rotation"),
    (vox_file(BAR, transform(0, 1, _t="1 2"), shape(1, 0)), "whole numbers"),
    (vox_file(model((1, 1, 1), {})), "no visible voxels"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_broken_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(vox.VoxError, match=cause):
        vox.parse(data)


@pytest.mark.parametrize("path", sorted((ROOT / "tests/fuzz/inputs/vox").iterdir()), ids=lambda path: path.name)
def test_the_fuzzers_seeds_are_sound_files(path):
    assert len(vox.read(path)) >= 3


def test_no_damage_to_a_file_gets_past_the_readers_own_errors():
    dice = random.Random(1)
    refused = 0
    for _ in range(1000):
        data = bytearray(SCENE)
        data[dice.randrange(len(data))] = dice.choice([0, 1, 127, 255, dice.randrange(256)])
        try:
            vox.parse(bytes(data))
        except vox.VoxError:
            refused += 1
    assert 100 < refused < 1000


def test_the_builder_names_a_broken_file_before_it_connects(example, tmp_path, stage):
    (tmp_path / "cut.vox").write_bytes(SCENE[:99])
    assert "cut.vox: the file is cut short" in finish(example("builder.py", stage.address, tmp_path / "cut.vox"), 1)
    assert "builder" not in stage.log.replace(str(tmp_path), "")


def test_the_builder_erects_a_model_through_a_restart(example, tmp_path, stage, join):
    tower = {(x, y, z): (RED if x == 0 else BLUE) if z < 6 else WHITE
             for x, y, z in itertools.product(range(9), range(2), range(7)) if z == 6 or (x in (0, 8) and y == 0)}
    (tmp_path / "gate.vox").write_bytes(vox_file(model((9, 2, 7), tower)))
    stage.ctl("fill", 1, 2000, 2, 5, 2003, 6, "glass")  # A hill, with one leg of the gate inside it.

    builder = example("builder.py", stage.address, tmp_path / "gate.vox", "--at", 3, 2000, 3)
    wait_until(lambda: stage.ctl("getblock", 3, 2000, 4) != "glass")
    stage.restart(port=stage.address.split(":")[1])
    output = finish(builder)
    assert "Connecting again" in output and "100% (30 blocks, saved)" in output

    again = finish(example("builder.py", stage.address, tmp_path / "gate.vox", "--at", 3, 2000, 3))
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
