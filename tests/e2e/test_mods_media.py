"""The mod `farm` of docs/modding, on a real server and in the real game."""

import array
import math
import re
import shutil

import pytest
from PIL import ImageChops

from desktop import FLOOR, HEIGHT, LEFT, RIGHT, WIDTH, game_environment
from harness import ROOT, wait_until

STAGING = """
farvox.command("pose", {}, function()
    farvox.entities_near({ x = 0, y = 2000, z = 0 }, 9)[1]:play("flap", true)
end)
farvox.command("crackle", {}, function() farvox.play_sound("farm:crackle") end)
"""


@pytest.fixture
def farm(new_server):
    """A server with the manual's mod, which is not started yet."""
    server = new_server()
    server.settings |= {"spawn": f"0,{FLOOR},0", "time": "12:00"}
    mod = shutil.copytree(ROOT / "tests/support/farm", server.folder / "mods/farm")
    page = "".join((ROOT / f"docs/modding/{name}.md").read_text() for name in ("creatures", "models", "sounds"))
    for name, text in re.findall(r"```\w+\n(?:#|--) farm/(\S+)\n(.*?)```", page, re.DOTALL):
        (mod / name).write_text(text)
    return server


def start(server):
    server.start().ctl("fill", -16, FLOOR - 1, -16, 16, FLOOR - 1, 16, "stone")
    return server


def count(picture, is_it):
    return sum(is_it(*pixel) for pixel in picture.crop((0, 0, WIDTH * 2 // 3, HEIGHT * 3 // 4)).getdata())


def is_feathers(red, green, blue):
    return red > 1.25 * green > 1.9 * blue


def test_the_manuals_hen_wanders_is_named_and_is_then_safe(farm, join):
    import farvox

    bot = join(start(farm))
    farm.ctl("summon", "hen", 2, FLOOR, 0)
    wait_until(lambda: bot.entities and math.dist(bot.entities[0].position, (2.5, FLOOR, 0.5)) > 0.3, "the hen to walk")
    bot.attack(bot.entities[0])
    wait_until(lambda: bot.entities[0].health == 3, "the blow to show")
    bot.walk_to(bot.entities[0].position, within=2)
    bot.use_entity(bot.entities[0])
    wait_until(lambda: bot.entities[0].name_tag == "mason's hen", "its name")
    with pytest.raises(farvox.Refused, match="someone's hen"):
        bot.attack(bot.entities[0])
    assert "error" not in farm.log


def test_the_game_shows_touches_and_hears_a_mod_and_follows_its_reload(farm, join, desktop, monkeypatch, tmp_path):
    mod = farm.folder / "mods/farm"
    (mod / "main.lua").write_text((mod / "main.lua").read_text().replace("not hen.walking", "false") + STAGING)
    bot = join(start(farm))
    farm.ctl("tp", "mason", 0, FLOOR, 9)
    farm.ctl("summon", "hen", 0, FLOOR, -2)
    recorded = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(tmp_path / "heard.raw")}
    monkeypatch.setattr("desktop.game_environment", lambda display: game_environment(display, recorded))
    game = desktop.start_game("--connect", farm.address, "--name", "ada", "--look", "0,-30").wait_until_playing()
    game.wait_for_log("bytes of assets fetched")
    wait_until(lambda: count(game.screenshot(), is_feathers) > 300, "the hen's texture")

    at_rest = game.screenshot().crop((WIDTH // 3, HEIGHT // 4, WIDTH * 2 // 3, HEIGHT * 3 // 4))
    farm.ctl("pose")
    wait_until(lambda: count(ImageChops.difference(at_rest, game.screenshot().crop(
        (WIDTH // 3, HEIGHT // 4, WIDTH * 2 // 3, HEIGHT * 3 // 4))), lambda *parts: max(parts) > 40) > 100, "a flap")

    game.xdotool("click", LEFT)
    wait_until(lambda: bot.entities[0].health == 3, "the blow")
    wait_until(lambda: bot.entities[0].position[1] == FLOOR and count(game.screenshot(), is_feathers) > 300, "landing")
    wait_until(lambda: game.xdotool("click", RIGHT) or bot.entities[0].name_tag == "ada's hen", "the name")

    def strength_at_3000_hz():
        raw = (tmp_path / "heard.raw").read_bytes()[-400_000:]
        left = array.array("h", raw[:len(raw) // 4 * 4])[::2]
        waves = [sample * complex(math.cos(turn := math.tau * 3000 * n / 44100), math.sin(turn))
                 for n, sample in enumerate(left)]
        return max(abs(sum(waves[first:first + 4410])) / 4410 for first in range(0, len(waves), 4410))

    assert strength_at_3000_hz() < 500
    wait_until(lambda: farm.ctl("crackle") or strength_at_3000_hz() > 1500, "the sound")

    (mod / "particles.toml").write_text((mod / "particles.toml").read_text().replace("#4a4a52", "#00ff00").replace(
        "#c8c8d0", "#00ff00"))
    farm.ctl("setblock", -2, FLOOR, -3, "farm:campfire")
    farm.ctl("reload", "farm")
    game.wait_for_log("bytes of assets fetched", 2)
    wait_until(lambda: count(game.screenshot(), lambda red, green, blue: green > 2 * max(red, blue)) > 50, "the smoke")
    assert int(re.findall(r"bytes of assets fetched: (\d+)", game.log)[-1]) < 100_000, "only the list, and what changed"
