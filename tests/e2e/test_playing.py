"""The real game in a window, played with the keyboard and the mouse."""

import farvox

from desktop import FLOOR, HEIGHT, LEFT, RIGHT, SMALL, WIDTH, open_picture, run_game
from harness import wait_until


def hear(bot, sender, text):
    wait_until(lambda: farvox.Event("chat", sender, text) in bot.events(0.1), f"{sender} to say '{text}'")


def position_of(name, bot):
    return next((player.position for player in bot.players if player.name == name), None)


def red_pixels(picture):
    return sum(red > 1.6 * max(green, blue) for red, green, blue in picture.getdata())


def test_two_bots_and_a_player_build_and_chat_and_all_is_there_after_a_restart(stage, join, desktop, tmp_path):
    stage.restart(time="12:00", day_length=0)
    mason, watcher = join(stage, "mason"), join(stage, "watcher")
    game = desktop.start_game("--connect", stage.address, "--name", "ada", "--look", "0,-30").wait_until_playing()
    wait_until(lambda: position_of("ada", watcher), "the watcher to see ada")

    # From eyes 1.6 blocks up, 30 degrees down meets the floor 2.8 blocks ahead.
    brick = (0, FLOOR, -3)
    game.press("2")
    game.xdotool("click", RIGHT)
    wait_until(lambda: watcher.block(brick) == "brick", "ada's brick")

    hole = (3, FLOOR - 1, 0)
    game.turn(90, 0)
    game.xdotool("click", LEFT)
    wait_until(lambda: mason.block(hole) == "air", "ada's hole")
    game.turn(-90, -30)

    game.press("t")
    game.type_line("100% %s, a wall please")
    hear(mason, "ada", "100% %s, a wall please")

    red_before = red_pixels(game.screenshot())
    wall = [(x, FLOOR + y, -4) for x in range(-2, 3) for y in range(3)]
    for cell in wall:
        mason.place(cell, "red_plaster")
    mason.say("done")
    hear(watcher, "mason", "done")
    wait_until(lambda: red_pixels(game.screenshot()) > red_before + WIDTH * HEIGHT // 10, "ada to see the wall")

    game.xdotool("keydown", "s")
    wait_until(lambda: position_of("ada", watcher)[2] > 1.5, "the watcher to see ada walk")
    game.xdotool("keyup", "s")
    assert game.stop() == 0

    stage.restart()
    visitor = join(stage, "visitor")
    assert [visitor.block(cell) for cell in [brick, hole, *wall]] == ["brick", "air"] + ["red_plaster"] * len(wall)
    shot = tmp_path / "again.png"
    done = run_game(desktop.profile, *SMALL, "--connect", stage.address, "--name", "eve", "--look", "0,0",
                    "--screenshot", shot, display=desktop.display)
    assert done.returncode == 0, done.stderr
    assert red_pixels(open_picture(shot)) > WIDTH * HEIGHT // 10


def test_a_player_writes_on_a_sign_and_places_stairs_the_way_they_look(stage, join, desktop):
    watcher = join(stage, "watcher")
    game = desktop.start_game("--connect", stage.address, "--look", "90,-30").wait_until_playing()
    game.press("6")
    game.xdotool("click", RIGHT)
    wait_until(lambda: watcher.state((3, FLOOR, 0)) == "oak_stairs[facing=east,half=bottom]", "the stairs")

    game.turn(90, 0)
    game.press("9")
    game.xdotool("click", RIGHT)
    for line in ["Welcome", "", "to Farvox", ""]:
        game.type_line(line)
    wait_until(lambda: watcher.sign((0, FLOOR, 3)) == "Welcome\n\nto Farvox", "the sign's text")


def test_a_lost_connection_can_be_taken_up_again(stage, desktop):
    game = desktop.start_game("--connect", stage.address, "--name", "ada").wait_until_playing()
    stage.ctl("kick", "ada")
    game.wait_for_log("left " + stage.address)
    game.press("Return")
    game.wait_until_playing(count=2)
