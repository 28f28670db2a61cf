"""Local worlds: their folders hold no secret and can be given away, and their owner plays by their rules."""

import os
import re
import shutil
import time

import farvox

from desktop import SMALL, run_game
from harness import wait_until
from test_secrets import holders, public_key, secret_of

SETTINGS_IN_MENU = (115, 99)


def visit(profile, world, *flags):
    done = run_game(profile, *SMALL, "--world", world, "--name", "ada", "--timedemo", 0.01, *flags)
    assert done.returncode == 0, done.stderr


def assert_no_secret(folder, profile, *others):
    keys = [secret_of(profile / name) for name in ("host.key", "player.key")]
    for secret in (*keys, str(profile), "joined from", *others):
        assert holders(folder, secret) == [], secret


def test_a_world_can_be_given_away_whole_to_someone_of_the_same_name(tmp_path):
    giver, heir = tmp_path / "giver", tmp_path / "heir"
    visit(giver, "isle", "--seed", 1)
    assert_no_secret(giver / "worlds/isle", giver)
    assert (giver / "logs/isle.log").stat().st_mode & 0o077 == 0

    shutil.copytree(giver / "worlds/isle", heir / "worlds/gift")
    visit(heir, "gift")
    assert re.search(f"ada joined .* {farvox.public_key(heir)}", (heir / "logs/gift.log").read_text())


def test_the_game_cleans_worlds_that_it_does_not_open_and_friends_still_know_them(new_server, tmp_path):
    profile = tmp_path / "profile"
    old = new_server("profile/worlds/old")
    old.folder.mkdir(parents=True)
    (old.folder / "server.toml").write_text('password = "open sesame"\n')
    old.start().ctl("setblock", 0, 2000, 0, "brick")
    old.ctl("backup")
    pinned = public_key(old)
    assert old.stop() == 0
    os.link(old.folder / "server.key", profile / "host.key")  # as 1.0's game left them
    (old.folder / "server.log").write_text(old.log)

    visit(profile, "another", "--seed", 1)
    assert_no_secret(old.folder, profile, "open sesame")
    assert (profile / "logs/old.log.old").read_text() == old.log

    visit(profile, "old")
    assert f"key is {pinned}" in (profile / "logs/old.log").read_text()
    assert old.start(key_file=profile / "host.key").ctl("getblock", 0, 2000, 0) == "brick"


def test_a_world_in_use_is_left_alone_and_named(new_server, tmp_path):
    busy = new_server("profile/worlds/busy").start()
    done = run_game(tmp_path / "profile", *SMALL, "--seed", 1, "--timedemo", 0.01)
    assert done.returncode == 0 and f"{busy.folder} may still hold" in done.stderr
    assert (busy.folder / "server.key").exists()


def open_survival_world(desktop, new_server):
    """Gives the game, looking at its feet, and its server."""
    world = new_server("profile/worlds/world")
    world.folder.mkdir(parents=True)
    (world.folder / "server.toml").write_text('seed = 1\nmode = "survival"\nday_length = 60\n')
    game = desktop.start_game("--world", "world", "--name", "ada", "--look", "0,-90").wait_until_playing()
    return game, world


def test_the_menu_and_its_settings_stop_the_clock(desktop, new_server):
    game, world = open_survival_world(desktop, new_server)

    def clock_runs():
        before = world.ctl("time")
        time.sleep(0.3)  # seven of the day's minutes
        return world.ctl("time") != before

    assert clock_runs()
    game.press("Escape")
    wait_until(lambda: not clock_runs(), "the pause")
    game.click(SETTINGS_IN_MENU)
    game.catch_up()
    assert not clock_runs()
    game.press("Escape", "Escape")
    wait_until(clock_runs, "the world to go on")


def test_the_owner_of_a_survival_world_has_no_building_tools(desktop, new_server):
    game, world = open_survival_world(desktop, new_server)
    x, y, z = re.search(r"at (\S+) (\S+) (-?\d+)", world.ctl("players")).groups()
    below = (x, int(y) - 1, z)
    world.ctl("setblock", *below, "stone")
    world.ctl("give", "ada", "brick", 1)
    game.press("b", "b", "v", "slash")  # the chat would not open over the tools
    game.type_line(f"setblock {x} 2000 {z} glass")  # which the server takes after any fill
    wait_until(lambda: world.ctl("getblock", x, 2000, z) == "glass", "the typed command")
    assert world.ctl("getblock", *below) == "stone"
