"""The game's screens, worked with the pointer and the keyboard, from the title to the world."""

import re
import signal
import tomllib

import pytest

from desktop import FLOOR, HEIGHT, LEFT, RIGHT, WIDTH, is_alive
from harness import wait_until
from world_reader import World

# Where things are in the tests' small window.
PLAY = (WIDTH // 2, HEIGHT // 2)
YOUR_WORLDS, JOIN_A_SERVER, SETTINGS = (185, 160), (295, 160), (185, 185)
CONTROLS_PAGE, FORWARD_KEY = (252, 36), (125, 125)
OPEN_TO_FRIENDS, LOCAL_NETWORK = (115, 124), (240, 62)
FIRST_RECIPE, SECOND_SLOT, FIFTH_SLOT = (390, 68), (66, 166), (166, 166)
RENAME_FIRST_WORLD, DELETE_FIRST_WORLD, DELETE_IT = (338, 113), (418, 113), (172, 156)
IN_THE_CHEST, BELOW_THE_CHEST = (240, 86), (107, 178)


def write_in_profile(desktop, name, text):
    file = desktop.profile / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def saved_settings(desktop):
    file = desktop.profile / "settings.toml"
    return tomllib.loads(file.read_text()) if file.exists() else {}


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=lambda ending: ending.name)
def test_from_the_title_to_a_placed_block_whose_server_ends_with_the_game(desktop, new_server, ending):
    write_in_profile(desktop, "worlds/world/server.toml", "seed = 1\n")
    game = desktop.start_game("--look", "0,-60")
    game.click(PLAY)
    game.wait_until_playing()
    [child] = game.children()

    world = new_server("profile/worlds/world")
    x, y, z = map(int, re.search(r"at (\S+) (\S+) (-?\d+)", world.ctl("players")).groups())
    game.press("slash")
    game.type_line(f"setblock {x} {y - 1} {z - 1} marble")  # only an admin may
    wait_until(lambda: world.ctl("getblock", x, y - 1, z - 1) == "marble", "the owner's command")
    world.ctl("fill", x, y, z - 1, x, y + 2, z - 1, "air")

    def place_brick():
        game.press("2")
        game.xdotool("click", RIGHT)
        game.catch_up()
        return world.ctl("getblock", x, y, z - 1) == "brick"

    wait_until(place_brick, "the brick")
    assert game.stop(ending) == (0 if ending == signal.SIGTERM else -signal.SIGKILL)
    wait_until(lambda: not is_alive(child), "the child server to end")
    assert world.start().ctl("getblock", x, y, z - 1) == "brick"


def test_a_new_world_is_made_and_opened_to_a_friend(desktop, new_server, join):
    write_in_profile(desktop, "settings.toml", "share_address = '127.0.0.2:0'\n")
    game = desktop.start_game()
    game.click(YOUR_WORLDS)
    game.press("Return")
    game.xdotool("type", "Our isle")
    game.press("Tab")
    game.type_line("1")
    game.wait_until_playing()

    game.press("Escape")
    game.click(OPEN_TO_FRIENDS)
    game.click(LOCAL_NETWORK)
    log = desktop.profile / "logs" / "Our isle.log"
    assert "seed 1\n" in log.read_text()

    host = new_server()
    host.address = wait_until(lambda: re.search(r"open to friends on (127\.0\.0\.2:\d+)\n", log.read_text()))[1]
    friend = join(host, "friend")
    wait_until(lambda: friend.players, "the friend to see the owner")
    assert game.log.count("playing as") == 1 and "left" not in log.read_text()


def test_a_world_is_renamed_and_then_deleted(desktop):
    write_in_profile(desktop, "worlds/first/server.toml", "seed = 1\n")
    worlds = desktop.profile / "worlds"
    game = desktop.start_game()
    game.click(YOUR_WORLDS)
    game.click(RENAME_FIRST_WORLD)
    game.catch_up()
    game.type_line("second")
    wait_until((worlds / "second" / "server.toml").exists, "the new name")

    game.click(DELETE_FIRST_WORLD)
    game.click(DELETE_IT)
    wait_until(lambda: not list(worlds.iterdir()), "the world to go")


def test_a_server_is_joined_by_its_address_and_password_and_remembered(desktop, new_server):
    server = new_server().start(password="open sesame")
    write_in_profile(desktop, "settings.toml", f"search_address = '{server.address}'\n")
    game = desktop.start_game()
    game.click(JOIN_A_SERVER)
    game.catch_up()
    game.type_line(server.address)
    game.wait_for_log("password")
    game.catch_up()
    game.catch_up()  # the field has the keyboard from its third frame
    game.type_line("open sesame")
    game.wait_until_playing()
    assert saved_settings(desktop)["servers"] == [server.address]


def test_a_rebound_key_is_saved_at_once_and_flags_are_not(desktop):
    game = desktop.start_game()
    for place in (SETTINGS, CONTROLS_PAGE, FORWARD_KEY):
        game.click(place)
    game.press("i")
    wait_until(lambda: saved_settings(desktop).get("key_forward") == "I", "the new key to be saved")
    assert saved_settings(desktop)["view"] == 8192


def test_in_survival_a_player_crafts_drags_places_digs_and_opens_a_door(stage, desktop):
    stage.restart(mode="survival")
    stage.ctl("setblock", 3, FLOOR - 1, 0, "dirt")
    door = (0, FLOOR, 2)
    stage.ctl("setblock", *door, "door[facing=north]")
    game = desktop.start_game("--connect", stage.address, "--name", "ada", "--look", "0,-30").wait_until_playing()
    stage.ctl("give", "ada", "oak_log", 64)

    # Each step needs the server's answer to the one before, so the whole is tried until it works.
    def build_with_planks():
        game.press("e")
        game.click(FIRST_RECIPE)
        game.xdotool("mousemove", *SECOND_SLOT, "mousedown", LEFT, "mousemove", *FIFTH_SLOT, "mouseup", LEFT)
        game.press("e", "5")
        game.catch_up()
        game.xdotool("click", RIGHT)
        game.catch_up()
        return stage.ctl("getblock", 0, FLOOR, -3) == "oak_planks"

    wait_until(build_with_planks, "the planks")

    game.turn(90, 0)
    game.xdotool("mousedown", LEFT)
    wait_until(lambda: stage.ctl("getblock", 3, FLOOR - 1, 0) == "air", "the dirt to be dug")
    game.xdotool("mouseup", LEFT)

    game.turn(90, 0)
    game.xdotool("click", RIGHT)
    wait_until(lambda: "open=true" in stage.ctl("getblock", *door), "the door to open")


def test_in_survival_a_player_eats_fills_a_chest_and_wakes_at_their_bed(stage, desktop, join):
    stage.restart(mode="survival")
    chest = (0, FLOOR, -2)
    stage.ctl("setblock", *chest, "chest")
    stage.ctl("setblock", 3, FLOOR, 0, "bed")
    witness = join(stage, "witness")
    game = desktop.start_game("--connect", stage.address, "--name", "ada", "--look", "-90,-25").wait_until_playing()

    def is_at(x, y, z):
        return f"ada at {x} {y} {z}," in stage.ctl("players")

    stage.ctl("give", "ada", "apple", 9 * 64 + 5)  # the hotbar, and five in the slot below the chest
    stage.ctl("tp", "ada", 0, FLOOR + 7, 0)  # a fall that one apple heals
    wait_until(lambda: is_at(0, FLOOR, 0), "the landing")

    def has_eaten():
        """The game may not yet know of the fall, and a healed player eats no more."""
        game.xdotool("click", RIGHT)
        game.catch_up()
        with World(stage.folder / "world.db") as saved:
            return saved.carried("ada", "apple") == 9 * 64 + 4

    wait_until(has_eaten, "an apple to be eaten")
    game.turn(180, 0)
    game.xdotool("click", RIGHT)
    game.turn(-90, 0)
    game.xdotool("click", RIGHT)
    wait_until(lambda: sum(game.screenshot().getpixel(IN_THE_CHEST)) < 250, "the chest to open")

    game.xdotool("mousemove", *BELOW_THE_CHEST, "mousedown", LEFT, "mousemove", *IN_THE_CHEST, "mouseup", LEFT)
    wait_until(lambda: witness.chest(chest) == {"apple": 5}, "the apples to be in the chest")

    stage.ctl("tp", "ada", 0, FLOOR + 40, 0)
    wait_until(lambda: is_at(3, FLOOR, 0), "the player to wake at the bed")
    assert stage.ctl("getblock", 0, FLOOR, 0) == "grave" and witness.inventory == {}
