"""Building in the real game, with its keys and its menu: the ghost, undo, the picker, the tools and the blueprints."""

import math
import tomllib

import farvox
from PIL import ImageChops, ImageStat

from desktop import FLOOR, HEIGHT, LEFT, RIGHT, WIDTH
from harness import wait_until

# Where things are in the tests' small window.
TOOL_ROWS = {74: "select fill walls room roof", 101: "replace hollow erase move stack",
             143: "hands paste line sphere cylinder", 185: "raise lower smooth paint trees"}
TOOLS = {name: (39 + 45 * column, y) for y, row in TOOL_ROWS.items() for column, name in enumerate(row.split())}
A_MIX, MIX_CELLS = (410, 95), [(261 + 21 * slot, 120) for slot in range(9)]
FIRST_SHELF, HOTBAR_NAME, USE_FIRST_HOTBAR = (60, 55), (200, 55), (370, 88)
BLUEPRINT_NAME, PASTE_IT, DELETE, DELETE_IT = (380, 118), (380, 143), (420, 168), (340, 135)
FOR_MINECRAFT = (380, 161)
FIRST_CARD, TOOL_CARD = (24, 56), (468, 200)
CARD_BROWN = (98, 66, 42)
MIDDLE, WHEEL_UP, WHEEL_DOWN = 2, 4, 5
EYE = (0.5, FLOOR + 1.62, 0.5)


class Builder:
    """A player at the stage's spawn, who aims at points."""

    def __init__(self, desktop, stage):
        self.stage = stage
        self.game = desktop.start_game("--connect", stage.address, "--name", "ada", "--look", "0,0")
        self.game.wait_until_playing()
        self.press = self.game.press
        self.yaw = self.pitch = 0

    def aim(self, x, y, z):
        east, up, south = x - EYE[0], y - EYE[1], z - EYE[2]
        yaw, pitch = math.degrees(math.atan2(east, -south)), math.degrees(math.atan2(up, math.hypot(east, south)))
        self.game.turn(yaw - self.yaw, self.pitch - pitch)
        self.yaw, self.pitch = yaw, pitch

    def aim_at_floor(self, x, z):
        self.aim(x + 0.5, FLOOR, z + 0.5)

    def click(self, button, times=1):
        self.game.xdotool("click", "--repeat", times, "--delay", 1, button)

    def mark(self, corner, other_corner):
        for x, z in (corner, other_corner):
            self.aim_at_floor(x, z)
            self.press("b")

    def take(self, tool, *options):
        self.press("v")
        for place in (TOOLS[tool], *options):
            self.game.click(place)
        self.press("Escape")

    def block(self, x, height, z):
        return self.stage.ctl("getblock", x, FLOOR + height, z)

    def expect(self, x, height, z, state):
        wait_until(lambda: self.block(x, height, z) == state, f"{state} at {x} {height} {z}")

    def middle_colour(self):
        around = (WIDTH // 2 - 16, HEIGHT // 2 - 16, WIDTH // 2 + 16, HEIGHT // 2 + 16)
        return ImageStat.Stat(self.game.screenshot().crop(around)).mean


def write_settings(desktop, text):
    desktop.profile.mkdir(exist_ok=True)
    (desktop.profile / "settings.toml").write_text("creative_hints = false\n" + text)


def saved_settings(desktop):
    return tomllib.loads((desktop.profile / "settings.toml").read_text())


def test_the_ghost_shows_the_turned_block_that_a_click_places_and_undo_takes_it_back(stage, desktop):
    write_settings(desktop, 'hotbar = ["", "brick_stairs"]\n')
    ada = Builder(desktop, stage)
    ada.aim_at_floor(0, -2)
    bare = ada.middle_colour()
    ada.press("2")
    red, green, _ = ada.middle_colour()
    assert red - green > bare[0] - bare[1] + 10

    middle = (WIDTH // 3, HEIGHT // 8, 2 * WIDTH // 3, HEIGHT // 2)
    unturned = ada.game.screenshot().crop(middle)
    ada.press("r", "r")
    change = ImageChops.difference(unturned, ada.game.screenshot().crop(middle))
    assert max(high for _, high in change.getextrema()) > 20
    ada.click(RIGHT)
    ada.expect(0, 0, -2, "brick_stairs[facing=south,half=bottom]")
    ada.press("ctrl+z")
    ada.expect(0, 0, -2, "air")
    ada.press("y")
    ada.expect(0, 0, -2, "brick_stairs[facing=south,half=bottom]")


def test_a_right_click_on_a_chair_seats_the_player(stage, desktop):
    stage.ctl("setblock", 2, FLOOR, 0, "oak_chair")
    ada = Builder(desktop, stage)
    ada.aim(2.5, FLOOR + 0.4, 0.5)
    ada.click(RIGHT)
    wait_until(lambda: f"at 2 {FLOOR} 0" in stage.ctl("players"), "ada to sit down")


def test_a_box_is_marked_grown_walled_with_a_mix_and_changed_by_each_box_tool(stage, desktop):
    write_settings(desktop, 'hotbar = ["brick", "oak_planks", "glass"]\n')
    ada = Builder(desktop, stage)
    ada.mark((-2, -4), (2, -8))
    ada.press("Prior")  # out of the floor
    ada.aim(9, FLOOR + 9, 0.5)  # at no side, so the wheel pushes the top
    ada.click(WHEEL_UP)
    ada.aim(0.5, FLOOR + 2.4, -5.5)  # the top's handle
    ada.game.xdotool("mousedown", LEFT)
    ada.aim(0.5, FLOOR + 3.4, -5.5)
    ada.game.catch_up()
    ada.game.xdotool("mouseup", LEFT)
    ada.take("fill", A_MIX, MIX_CELLS[0], MIX_CELLS[1], TOOLS["walls"])
    ada.click(RIGHT)
    wait_until(lambda: ada.block(2, 2, -8) != "air", "the walls")
    assert {ada.block(x, y, -4) for x in range(-2, 3) for y in range(3)} == {"brick", "oak_planks"}
    assert (ada.block(0, 1, -6), ada.block(2, 3, -8), ada.block(2, -1, -8)) == ("air", "air", "stone")

    ada.press("1")
    ada.take("fill")
    ada.click(RIGHT)
    ada.expect(0, 1, -6, "brick")
    ada.take("hollow")
    ada.click(RIGHT)
    ada.expect(0, 1, -6, "air")

    ada.press("3")
    ada.take("replace")
    ada.aim(-1.5, FLOOR + 0.5, -3)
    ada.click(RIGHT)
    ada.expect(2, 2, -8, "glass")

    ada.take("move")
    ada.press("Right")
    ada.click(RIGHT)
    ada.expect(3, 0, -8, "glass")
    ada.expect(-2, 0, -8, "air")
    ada.game.catch_up()
    ada.take("stack")
    ada.click(RIGHT)
    ada.expect(3, 8, -8, "glass")


def test_a_roof_takes_its_gables_from_the_walls(stage, desktop):
    write_settings(desktop, 'hotbar = ["slate_roof"]\n')
    ada = Builder(desktop, stage)
    ada.mark((-2, -4), (2, -6))
    ada.take("roof")
    ada.press("r")
    ada.click(RIGHT)
    ada.expect(-3, -1, -7, "slate_roof[facing=east]")
    assert [ada.block(0, 1, z) for z in (-4, -5, -6)] == ["stone", "air", "stone"]


def test_the_box_of_a_local_world_is_exported_and_replaces_no_file(desktop, new_server):
    write_settings(desktop, "")
    world = new_server("profile/worlds/my town")
    world.folder.mkdir(parents=True)
    (world.folder / "server.toml").write_text('terrain = "flat"\n')
    exports = desktop.profile / "exports"
    exports.mkdir()
    (exports / "my town.schem").write_text("older")
    game = desktop.start_game("--world", "my town", "--name", "ada", "--look", "0,-60").wait_until_playing()
    game.press("b", "b", "l")
    game.click(FOR_MINECRAFT)
    wait_until((exports / "my town 2.schem").exists, "the export")
    assert farvox.build_size(exports / "my town 2.schem") == (1, 1, 1)
    assert (exports / "my town.schem").read_text() == "older"


def test_a_line_a_cylinder_and_a_brush_work_where_they_are_aimed(stage, desktop):
    write_settings(desktop, 'hotbar = ["brick"]\n')
    ada = Builder(desktop, stage)
    ada.take("line")
    ada.aim_at_floor(-4, 3)
    ada.click(LEFT)
    ada.aim_at_floor(4, 3)
    ada.click(RIGHT)
    ada.expect(1, 0, 3, "brick")

    ada.take("cylinder")
    ada.aim_at_floor(0, -6)
    ada.click(WHEEL_DOWN, 2)
    ada.press("bracketright")
    ada.click(RIGHT)
    ada.expect(2, 8, -6, "brick")
    assert (ada.block(3, 0, -6), ada.block(2, 9, -6)) == ("air", "air")

    ada.take("paint")
    ada.aim_at_floor(-9, -2)
    ada.click(RIGHT)
    ada.expect(-12, -1, -2, "brick")


def test_the_tools_follow_a_change_of_role_without_rejoining(stage, desktop):
    write_settings(desktop, 'hotbar = ["brick"]\nghost = false\n')
    ada = Builder(desktop, stage)
    ada.aim_at_floor(3, 0)
    ada.click(RIGHT)
    ada.expect(3, 0, 0, "brick")
    ada.mark((-2, -2), (2, -6))
    ada.take("fill")
    ada.aim_at_floor(1, -3)

    def shows_brick():
        red, green, _ = ada.middle_colour()
        return red > green + 15

    wait_until(shows_brick, "the preview")
    stage.ctl("role", "ada", "visitor")
    wait_until(lambda: not shows_brick(), "the tool to be put away")
    stage.ctl("role", "ada", "builder")
    wait_until(lambda: ada.press("u") or ada.block(3, 0, 0) == "air", "undo to work again")


def test_a_hotbar_found_by_search_is_saved_by_name_and_keeps_what_this_world_lacks(stage, desktop):
    write_settings(desktop, 'hotbar = ["", "ruby:ore"]\n')
    ada = Builder(desktop, stage)
    ada.press("e")
    ada.game.click(FIRST_SHELF)
    for words in ("window", "slab OAK"):  # Tab starts anew, wherever the last click was
        ada.press("Tab")
        ada.game.type_line(words)
    ada.press("Up")  # from the search to the last of the list, the saved hotbars
    ada.game.click(HOTBAR_NAME)
    ada.game.type_line('my "roof" %s')
    saved = [{"name": 'my "roof" %s', "items": ["oak_slab", "ruby:ore"] + 7 * [""]}]
    wait_until(lambda: saved_settings(desktop).get("saved_hotbars") == saved, "the hotbar to be saved")

    ada.press("Escape")
    ada.aim_at_floor(0, -2)
    ada.click(MIDDLE)
    wait_until(lambda: saved_settings(desktop)["hotbar"][0] == "stone", "the floor to be picked")
    ada.press("e")
    ada.game.click(USE_FIRST_HOTBAR)
    ada.press("Escape")
    ada.click(RIGHT)
    ada.expect(0, 0, -2, "oak_slab[half=bottom]")


def test_a_blueprint_is_pasted_turned_in_another_world_and_deleted_only_if_confirmed(stage, new_server, desktop):
    write_settings(desktop, "")
    stage.ctl("setblock", -1, FLOOR - 1, -3, "brick_stairs[facing=north]")
    ada = Builder(desktop, stage)
    ada.mark((-1, -3), (1, -3))
    ada.press("c", "l")
    library = desktop.profile / "blueprints"

    def shows_a_card():
        return ada.game.screenshot().getpixel(FIRST_CARD)[:3] == CARD_BROWN

    wait_until(shows_a_card, "the copy to arrive")
    ada.game.click(BLUEPRINT_NAME)
    ada.game.type_line("../step")
    [file] = wait_until(lambda: list(library.glob("*.blueprint")), "the blueprint to be saved")
    assert file.with_suffix(".name").read_text() == "../step\n"
    assert ada.game.stop() == 0

    other = new_server().start(spawn=f"0,{FLOOR},0")
    other.ctl("fill", -8, FLOOR - 1, -8, 8, FLOOR - 1, 8, "stone")
    ada = Builder(desktop, other)
    ada.aim_at_floor(0, -4)
    ada.press("l")
    ada.game.click(PASTE_IT)
    wait_until(lambda: ada.game.screenshot().getpixel(TOOL_CARD)[0] < 70, "the paste tool")
    ada.press("r", "g")
    ada.click(RIGHT)
    ada.expect(0, 0, -5, "brick_stairs[facing=west,half=bottom]")
    assert ada.block(0, 0, -3) == "stone"

    ada.press("l")
    ada.game.click(DELETE)
    ada.game.click(DELETE)
    ada.game.catch_up()
    assert file.exists()
    ada.game.click(DELETE_IT)
    wait_until(lambda: not any(library.iterdir()), "the blueprint to be deleted")
