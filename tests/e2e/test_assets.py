"""A server's own textures in the real game, and what it takes to fetch them."""

import re
import shutil

import pytest
from PIL import Image

from desktop import HEIGHT, SMALL, WIDTH, open_picture, run_game
from harness import ROOT, run

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


@pytest.fixture
def share(tmp_path):
    """The game's assets, with stone repainted red, and a new block that is blue but claims to be grey from afar."""
    assets = shutil.copytree(ROOT / "assets", tmp_path / "share/assets")
    Image.new("RGBA", (32, 32), RED).save(assets / "textures/stone.png")
    Image.new("RGBA", (256, 256), BLUE).save(assets / "textures/lapis.png")
    with open(assets / "blocks.toml", "a") as blocks:
        blocks.write('\n[[block]]\nname = "lapis"\ncolour = "#808080"\n')
    return tmp_path / "share"


def look_down(server, tmp_path):
    """Gives the picture, the number of the server's own textures, and the bytes of assets that were fetched."""
    done = run_game(tmp_path / "profile", *SMALL, "--connect", server.address, "--look", "0,-80", "--screenshot",
                    tmp_path / "seen.png")
    assert done.returncode == 0, done.stderr
    counts = re.search(r"textures of the server's own: (\d+); bytes of assets fetched: (\d+)", done.stderr)
    return open_picture(tmp_path / "seen.png"), int(counts[1]), int(counts[2])


def test_a_changed_and_a_new_texture_show_and_are_fetched_once(new_server, share, tmp_path):
    server = new_server().start(spawn="0,2000,0", time="12:00", env={"FARVOX_SHARE": str(share)})
    server.ctl("fill", -16, 1999, -16, 0, 1999, 16, "stone")
    server.ctl("fill", 1, 1999, -16, 16, 1999, 16, "lapis")

    for is_first in (True, False):
        picture, own, fetched = look_down(server, tmp_path)
        red, green, blue = picture.getpixel((WIDTH // 5, HEIGHT // 3))
        assert red > 2 * max(green, blue)
        red, green, blue = picture.getpixel((WIDTH * 4 // 5, HEIGHT // 3))
        assert blue > 2 * max(red, green)
        assert own == 2
        assert fetched > 4 * 256 * 256 if is_first else fetched == 0


def test_an_ordinary_server_sends_nothing_that_is_installed(stage, tmp_path):
    _, own, fetched = look_down(stage, tmp_path)
    assert (own, fetched) == (0, 0)


def test_a_bot_fetches_no_asset(new_server, share, join, tmp_path):
    server = new_server().start(env={"FARVOX_SHARE": str(share)})
    join(server, "mason").close()
    assert {file.name for file in tmp_path.glob("mason/cache/assets/*/*")} <= {"catalogue"}


def test_a_broken_texture_stops_the_server_by_name_and_pregen_reads_none(share, tmp_path):
    (share / "assets/textures/lapis.png").write_text("not a picture")
    variables = {"FARVOX_SHARE": str(share)}
    done = run("farvox-server", "pregen", "--data", tmp_path / "world", "--from", "0,0,0", "--to", "31,31,31",
               env=variables)
    assert done.returncode == 0, done.stderr

    done = run("farvox-server", "--data", tmp_path / "world", "--bind", "127.0.0.1", "--port", 0, env=variables)
    assert done.returncode == 1 and "lapis.png is not a readable image" in done.stderr
