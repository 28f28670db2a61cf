"""farvox-server pregen and map, as an admin uses them."""

import json
import os
import pty
import sqlite3
import subprocess
from contextlib import closing

import pytest
from PIL import Image

from harness import BIN, ROOT, environment, run, wait_until


def pregen(folder, first, second, *more):
    done = run("farvox-server", "pregen", "--data", folder, "--from", first, "--to", second, "--json", *more)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def draw_map(folder, *options):
    picture = folder.parent / "map.png"
    done = run("farvox-server", "map", "--data", folder, "--out", picture, *options)
    assert done.returncode == 0, done.stderr
    with Image.open(picture) as image:
        return image.convert("RGB")


def stored_columns(folder):
    try:
        with closing(sqlite3.connect(f"file:{folder}/terrain.db?mode=ro", uri=True)) as terrain:
            return terrain.execute("SELECT count(*) FROM entries WHERE kind = 1").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def test_pregen_includes_both_corners_and_skips_what_is_stored(tmp_path):
    assert pregen(tmp_path, "32,0,31", "-1,-64,0", "--seed", 1)["generated"] == 3
    assert pregen(tmp_path, "-1,-64,0", "32,0,31")["generated"] == 0
    assert pregen(tmp_path, "-1,-64,0", "32,0,32")["generated"] == 3
    assert pregen(tmp_path, "-1,-300,0", "32,0,32")["generated"] == 6


def test_pregen_shows_progress_and_resumes_after_a_kill(tmp_path):
    ours, theirs = pty.openpty()
    command = [BIN / "farvox-server", "pregen", "--data", tmp_path, "--from=0,0,0", "--to=1023,0,999999"]
    with subprocess.Popen(command, stderr=theirs, env=environment()) as process, open(ours, "rb") as terminal:
        os.close(theirs)
        try:
            assert terminal.read(len(b"\rGenerating [")) == b"\rGenerating ["
            wait_until(lambda: stored_columns(tmp_path) > 0, "the first columns")
        finally:
            process.kill()

    # A row of 32 columns is stored whole or not at all, and about in order.
    before = stored_columns(tmp_path)
    rows = before // 32 + 2 * os.cpu_count()
    assert pregen(tmp_path, "0,0,0", f"1023,0,{rows * 32 - 1}")["generated"] == stored_columns(tmp_path) - before
    assert stored_columns(tmp_path) - before < rows * 32


def test_a_pregenerated_world_has_the_same_blocks(new_server):
    early, live = new_server(), new_server()
    pregen(early.folder, "0,-128,0", "63,127,63", "--seed", 1)
    columns = [[each.start().ctl("getblock", 40, -128, 9)] for each in (early, live)]
    for column, each in zip(columns, (early, live)):
        column += [each.ctl("getblock", 40, y, 9) for y in range(-120, 128, 13)]
    assert columns[0] == columns[1]
    assert len(set(columns[0])) > 2


@pytest.mark.parametrize("scale", [0.5, 1, 3, 16, 64])
def test_the_map_shows_a_build_at_every_scale(server, scale):
    server.ctl("fill", 0, 1500, 0, 127, 1507, 127, "purple_plaster")
    server.stop()
    image = draw_map(server.folder, "--centre", "64,64", "--size", "300x20", "--scale", scale)

    def is_purple(x):
        red, green, blue = image.getpixel((x, 10))
        return blue > red > green

    assert image.size == (300, 20)
    assert is_purple(150)
    assert sum(map(is_purple, range(300))) == pytest.approx(128 / scale, abs=6)


def test_the_map_ends_at_the_edge_of_the_world(tmp_path):
    image = draw_map(tmp_path / "world", "--seed", 1, "--centre", "999999999,0", "--size", "64x64", "--scale", 300)
    assert len(image.crop((0, 0, 28, 64)).getcolors(4096)) > 20
    assert len(image.crop((36, 0, 64, 64)).getcolors(4096)) == 1


@pytest.mark.parametrize("arguments, cause", [
    (["pregen", "--from=0,0,0", "--to=0,5000,0"], "the world"),
    (["pregen", "--from=-999999999,0,-999999999", "--to=999999999,0,999999999"], "choose a smaller one"),
    (["map", "--out=m.png"], "there is no world"),
    (["map", "--out=world.db", "--seed=1"], "ends in .png"),
    (["map", "--out=m.png", "--seed=1", "--scale=0"], "the scale is 0"),
    (["map", "--out=m.png", "--seed=1", "--scale=nan"], "the scale is nan"),
    (["map", "--out=m.png", "--seed=1", "--size=9000x1"], "8192"),
])
def test_a_bad_request_names_its_cause_and_makes_no_world(tmp_path, arguments, cause):
    done = run("farvox-server", *arguments, "--data", tmp_path / "world")
    assert done.returncode != 0
    assert cause in done.stderr
    assert not (tmp_path / "world").exists()


def test_another_seed_is_refused(tmp_path):
    pregen(tmp_path, "0,0,0", "0,0,0", "--seed", 1)
    done = run("farvox-server", "pregen", "--data", tmp_path, "--seed=2", "--from=0,0,0", "--to=0,0,0")
    assert done.returncode == 1
    assert "has the seed 1" in done.stderr


def test_a_sheet_is_not_written_over_a_file_that_is_no_picture(tmp_path):
    done = run("farvox-server", "mod", "sheet", ROOT / "tests/support/farm", "--out", tmp_path / "world.db")
    assert done.returncode == 1 and "ends in .png" in done.stderr and not any(tmp_path.iterdir())
