"""Mods as the real game shows them: its list of a local world's, and a reload while it plays."""

import io
import shutil

from PIL import Image

from desktop import FLOOR, HEIGHT, WIDTH
from harness import run, wait_until
from test_mods_data import write_mod, write_ruby
from test_screens import DELETE_FIRST_WORLD, DELETE_IT, YOUR_WORLDS

# Where things are in the tests' small window.
MODS_OF_FIRST_WORLD, FIRST_SWITCH = (258, 113), (432, 71)
NEW_WORLD, ADD_MODS, PLAY_WITH_MODS = (130, 226), (240, 215), (85, 216)
LEFT_OF_THE_FEET, RIGHT_OF_THE_FEET = (WIDTH // 5, HEIGHT // 3), (WIDTH * 4 // 5, HEIGHT // 3)
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (16, 16), colour).save(file, "PNG")
    return file.getvalue()


def wait_for_colour(game, place, colour):
    def shows():
        pixel = game.screenshot().getpixel(place)
        return pixel[colour.index(255)] > 2 * sorted(pixel)[1]

    wait_until(shows, f"{colour} at {place}")


def test_a_reload_shows_while_the_player_goes_on_typing(desktop, new_server):
    server = new_server()
    paint = server.folder / "mods/paint"
    write_mod(paint, {"blocks.toml": 'block = [{ name = "a" }]', "textures/a.png": png(RED)})
    server.start(spawn=f"0,{FLOOR},0", time="12:00").ctl("fill", -16, FLOOR - 1, -16, 16, FLOOR - 1, 16, "paint:a")
    game = desktop.start_game("--connect", server.address, "--name", "ada", "--look", "0,-80").wait_until_playing()
    wait_for_colour(game, LEFT_OF_THE_FEET, RED)

    write_mod(paint, {"textures/a.png": png(GREEN)})
    server.ctl("reload", "paint")
    wait_for_colour(game, LEFT_OF_THE_FEET, GREEN)

    game.press("t")
    game.catch_up()
    game.xdotool("type", "before")
    game.catch_up()
    write_mod(paint, {"blocks.toml": 'block = [{ name = "b" }, { name = "a" }]', "textures/b.png": png(BLUE)})
    server.ctl("reload", "paint")
    server.ctl("fill", 1, FLOOR - 1, -16, 16, FLOOR - 1, 16, "paint:b")
    game.wait_for_log("the server has new blocks")
    game.type_line(" and after")
    wait_until(lambda: "before and after" in server.log, "the line")
    wait_for_colour(game, RIGHT_OF_THE_FEET, BLUE)
    wait_for_colour(game, LEFT_OF_THE_FEET, GREEN)
    assert server.log.count("ada joined") == 1


def test_a_local_worlds_mod_is_switched_off_and_on(desktop):
    world = desktop.profile / "worlds/first"
    write_ruby(world / "mods")
    game = desktop.start_game()
    game.click(YOUR_WORLDS)
    game.click(MODS_OF_FIRST_WORLD)
    for state in ("off", "on"):
        game.click(FIRST_SWITCH)
        wait_until(lambda: f"is {state}" in run("farvox-server", "mod", "list", "--data", world).stdout, state)


def test_a_new_world_gets_mods_before_it_is_made_and_leaves_no_secret_when_deleted(desktop, tmp_path):
    world, secrets = desktop.profile / "worlds/New world", desktop.profile / "world-secrets"
    game = desktop.start_game()
    for place in (YOUR_WORLDS, NEW_WORLD, ADD_MODS):
        game.click(place)
    wait_until((world / "mods").exists, "the folder for mods")
    shutil.move(write_ruby(tmp_path), world / "mods")
    game.click(PLAY_WITH_MODS)
    game.wait_until_playing()
    assert run("farvox-server", "ctl", "--data", world, "setblock", 0, FLOOR, 0, "ruby:ore").returncode == 0
    assert game.stop() == 0
    (own_secrets,) = (log.parent for log in secrets.rglob("audit.log") if "ruby:ore" in log.read_text())

    game = desktop.start_game()
    for place in (YOUR_WORLDS, DELETE_FIRST_WORLD, DELETE_IT):
        game.click(place)
    wait_until(lambda: not world.exists(), "the world to go")
    assert not own_secrets.exists()
