"""Fills tests/fixtures/RELEASE with what today's programs write. Usage: cut_fixtures.py RELEASE

Run it once, when a release is made, after writing that folder's bot.py and bot.cpp.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import survey
from desktop import Desktop
from harness import BUILD, PATIENCE, ROOT, Server, wait_until
from survey import BED, CHEST, DOOR, SIGN, SPRING, STAIRS

SERVER_SETTINGS = """\
name = "Fixture"
motd = "Grüße"
bind = "127.0.0.1"
port = 0
seed = "fixture"
mode = "survival"
max_players = 12
max_view = 1024
spawn = "0,2000,0"
time = "09:30"
day_length = 0
spawn_protection = 1
admins = ["{admin}"]
default_role = "builder"
allow_list = false
password = ""
max_bots = 8
max_per_address = 8
history_days = 36500
backup_every = "off"
backup_keep = 3
backup_folder = "backups"
metrics = "127.0.0.1:0"
log_format = "text"
log_level = "info"
"""
GAME_SETTINGS = 'name = "mason"\nfov = 80\ninvert_look = true\nsearch_address = "127.0.0.1"\n'


def build(server, mason, other):
    for item, count in {"brick": 20, "apple": 3, "oak_log": 7, "coal": 5, "chest": 1, "sign": 1, "door": 1, "bed": 1,
                        "oak_stairs": 1}.items():
        server.ctl("give", "mason", item, count)
    server.ctl("give", "carter", "glass", 2)
    wait_until(lambda: "oak_stairs" in mason.inventory and "glass" in other.inventory)
    server.ctl("tp", "carter", 5, 2000, -3)

    mason.place_all({CHEST: "chest", SIGN: "sign", DOOR: "door", BED: "bed",
                     STAIRS: "oak_stairs[facing=east,half=top]"})
    mason.write_sign(SIGN, "Grüße\nfrom the fixture")
    mason.store(CHEST, "oak_log")
    mason.use(BED)
    server.ctl("tp", "mason", -7, 2000, 7)
    wait_until(lambda: mason.block_position == (-7, 2000, 7))
    mason.drop("coal")
    server.ctl("tp", "mason", 0, 2000, 0)

    other.place((5, 2000, -5), "glass")
    other.place((5, 2001, -5), "glass")
    other.wait_saved()
    for command in ["rollback carter 1h confirm", "role carter moderator", "allow stranger",
                    "ban 192.0.2.7 forever spam", "protect garden 9 1990 -16 16 2010 -9", "trust garden carter",
                    "fill -6 2006 -6 -3 2007 -3 glass"]:
        server.ctl(*command.split())

    # A pit in natural ground, which the terrain's digests cover.
    x, z = survey.PLACES[1]
    server.ctl("fill", x - 3, -40, z - 3, x + 3, 90, z + 3, "air")


def play_the_game(server, profile, scratch):
    """Leaves a local world, a pinned key, a cache and the settings as the game writes them."""
    desktop = Desktop(scratch)
    try:
        for flags in (["--world", "home", "--seed", "5"], ["--connect", server.address]):
            game = desktop.start_game(*flags).wait_until_playing()
            game.press("F11")  # a change has every setting written
            game.catch_up()
            assert game.stop() == 0
    finally:
        desktop.close()
    for name in ("screenshots", "title", "worlds/home/backups"):
        shutil.rmtree(profile / name, ignore_errors=True)
    for file in [*profile.glob("worlds/home/terrain.db*"), *profile.glob("worlds/home/*.log")]:
        file.unlink()


def cut(release, scratch):
    sys.path.insert(0, str(BUILD / "python"))
    import farvox

    def join(server, name, profile):
        return farvox.connect(server.address, name, profile=profile, view=64, timeout=PATIENCE)

    copied = {"protocol/schema": "*.fbs", survey.PLAIN: "*.py", "client/bot/include/farvox": "*.hpp"}
    for source, pattern in copied.items():
        target = release / source.removeprefix("client/bot/")
        target.mkdir(parents=True, exist_ok=True)
        for file in (ROOT / source).glob(pattern):
            shutil.copy(file, target)

    profile = scratch / "profile"
    server = Server(scratch / "world", scratch / "server.log")
    server.settings = {}
    server.folder.mkdir()
    (server.folder / "server.toml").write_text(SERVER_SETTINGS.format(admin=farvox.public_key(profile)))
    (profile / "settings.toml").write_text(GAME_SETTINGS)
    try:
        server.start(bind="127.0.0.2")
        server.ctl("fill", -16, 1999, -16, 16, 1999, 16, "stone")
        play_the_game(server, profile, scratch)
        shutil.copytree(profile, release / "profile")

        server.restart(bind=None)
        with join(server, "mason", profile) as mason, join(server, "carter", scratch / "carter") as other:
            build(server, mason, other)
            wait_until(lambda: mason.block_position == (0, 2000, 0) and mason.on_ground)
        server.ctl("backup", release / "backup.db")

        # The server stops while this still spreads, so the world holds pending updates.
        server.ctl("setblock", *SPRING, "lava")
        assert server.stop() == 0
        (release / "world").mkdir()
        for name in ("world.db", "server.key", "server.toml"):
            shutil.copy(server.folder / name, release / "world")

        interface = survey.interface_of(server.start(), scratch / "empty")
        with join(server, "mason", profile) as mason:
            contents = survey.contents_of(server, mason)
        survey.run_recording("record", release, server)
        with join(server.restart(mode="creative"), "surveyor", profile) as surveyor:
            terrain = survey.terrain_of(server, surveyor)
    finally:
        if server.running:
            server.stop()

    for name, facts in {"contents": contents, "terrain": terrain, "interface": interface}.items():
        (release / f"{name}.json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    folder = ROOT / "tests/fixtures" / sys.argv[1]
    if (folder / "world").exists():
        sys.exit(f"{folder} is cut already, and a release's fixtures never change")
    with tempfile.TemporaryDirectory() as temporary:
        cut(folder, Path(temporary))
