"""Fills tests/fixtures/RELEASE with what today's programs write. Usage: cut_fixtures.py RELEASE

Run it once, when a release is made, after writing that folder's bot.py, bot.cpp and mods/keepsake. To try it, give the
absolute path of a copy of that folder as RELEASE.
"""

import contextlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

import survey
from build_writers import schem_file, sign
from desktop import Desktop
from harness import BUILD, PATIENCE, ROOT, Server, wait_until
from survey import BED, CHEST, DOOR, FARM, GRAVE, HUT, LOCKED_CHEST, PEN, POND, SIGN, SPRING, STAIRS
from test_importing_worlds import import_world, write_map

sys.path.insert(0, str(BUILD / "python"))
import farvox  # noqa: E402

SERVER_SETTINGS = """\
name = "Fixture"
motd = "Grüße"
bind = "127.0.0.1"
port = 0
seed = "fixture"
mode = "survival"
difficulty = "peaceful"
weather = "clear"
pvp = false
claim_quota = 4
claim_expiry_days = 0
teleports = true
teleport_wait = 1
slow_mode = 0
tool_quota = 100000
world_border = "off"
max_far_detail = 384
invite_only = false
upnp = false
web = "off"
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
GAME_SETTINGS = """\
name = "mason"
fov = 80
invert_look = true
search_address = "127.0.0.1"
saved_hotbars = [{ name = "roof", items = ["oak_slab", "keepsake:urn", "", "", "", "", "", "", ""] }]
"""
MARKS = "120 ~ -48 #ffbe48 flag horizon Old mine\n3 -20 4 #40c0ff cave map Grüße\n"
PLACE_KINDS = ["beacon", "village", "dungeon"]


def give(server, bot, **counts):
    for item, count in counts.items():
        server.ctl("give", bot.name, item, count)
    wait_until(lambda: set(counts) <= set(bot.inventory), "the items")


def teleport(server, bot, cell):
    server.ctl("tp", bot.name, *cell)
    wait_until(lambda: bot.block_position == cell and bot.on_ground, f"{bot.name} to be at {cell}")


def summon(server, bot, kind):
    server.ctl("summon", kind, *PEN)
    return wait_until(lambda: next((each for each in bot.entities if each.kind == kind), None), kind)


def keep_animals(server, dora):
    """A sheep that lives, a boat, and a death for the history."""
    give(server, dora, barley=1, red_dye=1, name_tag=1, boat=1, iron_sword=1)
    teleport(server, dora, PEN)
    dora.hold("iron_sword")
    dora.attack(summon(server, dora, "bobhen"))
    wait_until(lambda: not dora.entities, "the hen to die of one blow")
    dora.collect()

    sheep = summon(server, dora, "sheep")
    dora.feed(sheep, "barley")
    dora.tend(sheep, "red_dye")
    dora.name_animal(sheep, "Dolly")
    teleport(server, dora, FARM)
    dora.use_item("boat", POND)


def settle(server, dora, library):
    """All that 2.0 added to a world, and to the profile's library."""
    library.mkdir(exist_ok=True)
    (library / "hut.schem").write_bytes(schem_file((2, 1, 2), {(0, 0, 0): "bricks", (1, 0, 0): "oak_sign"},
                                                   sign((1, 0, 0), "imported")))
    for command in ["fill 64 1998 -8 80 1999 8 stone", "fill 65 1999 -5 68 1999 -2 water",
                    "walls 73 2000 3 77 2002 7 glass", "setwarp farm 70 2000 0",
                    f"gates add lobby farvox://192.0.2.7:27450/{dora.public_key}"]:
        server.ctl(*command.split())
    with contextlib.chdir(library):  # the history keeps the path
        server.ctl("import", "hut.schem", *HUT)

    give(server, dora, crystal=3, dirt=1)
    server.ctl("tp", "dora", GRAVE[0], GRAVE[1] + 40, GRAVE[2])
    wait_until(lambda: dora.graves == [GRAVE], "the grave")
    keep_animals(server, dora)

    give(server, dora, chest=1, hide_coat=1, oak_log=1)
    dora.wear("hide_coat")
    dora.place(LOCKED_CHEST, "chest")
    for command in ["claim", "share carter", "lock {} {} {}".format(*LOCKED_CHEST), "sethome", "friends add carter",
                    "ignore carter", "stow"]:
        dora.command(command)
    wait_until(lambda: dora.journal()["feed"].reached, "a goal of the journal")

    (library / "camp.blueprint").write_bytes(dora.copy((64, 1999, -8), (80, 2002, 8)))
    (library / "camp.name").write_text("Dora's camp\n")


def build(server, mason, other):
    give(server, mason, brick=20, apple=3, oak_log=7, coal=5, chest=1, sign=1, door=1, bed=1, oak_stairs=1)
    give(server, other, glass=2)
    teleport(server, other, (5, 2000, -3))

    mason.place_all({CHEST: "chest", SIGN: "sign", DOOR: "door", BED: "bed",
                     STAIRS: "oak_stairs[facing=east,half=top]"})
    mason.write_sign(SIGN, "Grüße\nfrom the fixture")
    mason.store(CHEST, "oak_log")
    mason.use(BED)
    teleport(server, mason, (-7, 2000, 7))
    mason.drop("coal")
    wait_until(lambda: [drop.cell for drop in mason.drops] == [(-7, 2000, 3)], "the coal to land")
    teleport(server, mason, (0, 2000, 0))

    other.place((5, 2000, -5), "glass")
    other.place((5, 2001, -5), "glass")
    other.wait_saved()
    for command in ["rollback carter 1h confirm", "role carter moderator", "allow stranger",
                    "ban 192.0.2.7 forever spam", "protect garden 9 1990 -16 16 2010 -9", "trust garden carter",
                    "flag garden fighting on", "fill -6 2006 -6 -3 2007 -3 glass"]:
        server.ctl(*command.split())

    # A pit in natural ground, which the terrain's digests cover.
    x, z = survey.PLACES[1]
    server.ctl("fill", x - 3, -40, z - 3, x + 3, 90, z + 3, "air")


def play_the_game(server, profile, scratch):
    """Leaves a local world, a pinned key, maps, a cache and the settings as the game writes them."""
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
    for file in [*profile.glob("worlds/home/terrain.db*"), *profile.glob("logs/*")]:
        file.unlink()
    [own_map], [servers_map] = profile.glob("worlds/home/map/*"), profile.glob("maps/*")
    for folder in (own_map, servers_map):
        (folder / "marks.txt").write_text(MARKS)


def join(server, name, profile):
    return farvox.connect(server.address, name, profile=profile, view=64, timeout=PATIENCE)


def copy_sources(release):
    shutil.copytree(ROOT / "tests/support/farm", release / "mods/farm")
    copied = {"protocol/schema": "*.fbs", survey.PLAIN: "*.py", "client/bot/include/farvox": "*.hpp"}
    for source, pattern in copied.items():
        target = release / source.removeprefix("client/bot/")
        target.mkdir(parents=True, exist_ok=True)
        for file in (ROOT / source).glob(pattern):
            shutil.copy(file, target)


def keep_world(server, target):
    assert server.stop() == 0
    target.mkdir()
    for name in ("world.db", "server.key", "server.toml"):
        shutil.copy(server.folder / name, target)


def cut_import(release, scratch):
    server = Server(scratch / "imported", scratch / "imported.log")
    import_world(write_map(scratch / "map.sqlite", [0]), server.folder)
    try:
        server.start(seed=None).ctl("setblock", 3, 0, -3, "brick")
        with join(server, "surveyor", scratch / "surveyor") as surveyor:
            return survey.import_of(server, surveyor)
    finally:
        keep_world(server, release / "imported")


def cut_recording(release):
    with farvox.Simulation(terrain="flat") as sim:
        bot = sim.join("ada", view=32)
        with sim.record(release / "run.fvr"):
            bot.fill((2, 0, 2), (4, 0, 4), "brick")
            bot.walk_to((0, -6))


def cut_world(release, scratch):
    """Gives what the tests are to find, by the name of its file."""
    profile = scratch / "profile"
    server = Server(scratch / "world", scratch / "server.log")
    server.settings = {}
    shutil.copytree(release / "mods", server.folder / "mods")
    (server.folder / "server.toml").write_text(SERVER_SETTINGS.format(admin=farvox.public_key(profile)))
    (profile / "settings.toml").write_text(GAME_SETTINGS)
    try:
        server.start(bind="127.0.0.2")
        server.ctl("fill", -16, 1999, -16, 16, 1999, 16, "stone")
        play_the_game(server, profile, scratch)
        pinned = (profile / "known_servers").read_text()

        server.restart(bind=None)
        with join(server, "carter", scratch / "carter") as other:
            with join(server, "dora", profile) as dora:
                settle(server, dora, profile / "blueprints")
            with join(server, "mason", profile) as mason:
                build(server, mason, other)
        shutil.copytree(profile, release / "profile")
        (release / "profile/known_servers").write_text(pinned)
        server.ctl("backup", release / "backup.db")

        # The server stops while this still spreads, so the world holds pending updates.
        server.ctl("setblock", *SPRING, "lava")
        keep_world(server, release / "world")

        facts = {"interface": survey.interface_of(server.start(), scratch / "empty")}
        with join(server, "mason", profile) as mason:
            facts["contents"] = survey.contents_of(server, mason)
        with join(server, "dora", profile) as dora:
            facts["farm"] = survey.farm_of(server, dora)
        places = [server.ctl("locate", kind).splitlines()[0] for kind in PLACE_KINDS]
        facts["places"] = {place: server.ctl("digest", place) for place in places}
        survey.run_recording("record", release, server.restart(owner=farvox.public_key(profile)))
        with join(server.restart(owner=None, mode="creative"), "surveyor", profile) as surveyor:
            return facts | {"terrain": survey.terrain_of(server, surveyor)}
    finally:
        if server.running:
            server.stop()


def cut(release, scratch):
    copy_sources(release)
    cut_recording(release)
    for name, facts in (cut_world(release, scratch) | {"imported": cut_import(release, scratch)}).items():
        (release / f"{name}.json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    folder = ROOT / "tests/fixtures" / sys.argv[1]
    if (folder / "world").exists():
        sys.exit(f"{folder} is cut already, and a release's fixtures never change")
    with tempfile.TemporaryDirectory() as temporary:
        cut(folder, Path(temporary))
