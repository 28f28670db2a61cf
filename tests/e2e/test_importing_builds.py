"""Other games' builds, by every way in: the command line, ctl, a bot, a mod, and a drop on the game's window."""

import json
import os
import re
import shutil
import subprocess
import zipfile

import farvox
import pytest

from build_writers import chest, schem_file, sign, structure_file
from desktop import FLOOR, RIGHT
from harness import BIN, PATIENCE, ROOT, environment, run, wait_until
from test_importing_worlds import write_map
from test_mods_data import write_mod
from test_screens import YOUR_WORLDS

RESUME = (195, 113)

# No two sides are alike. The sand and the water hang in the air.
HUT_BLOCKS = {(0, 0, 0): "bricks", (1, 0, 0): "oak_stairs[facing=east,half=bottom,shape=straight]",
              (3, 0, 0): "chest[facing=south]", (0, 0, 2): "oak_sign[rotation=0]", (3, 2, 2): "sand",
              (1, 2, 1): "water[level=0]"}
HUT = schem_file((4, 3, 3), HUT_BLOCKS, sign((0, 0, 2), "Home"), chest((3, 0, 0), cobblestone=5, iron_pickaxe=1))
HUT_HERE = {(0, 0, 0): "brick", (1, 0, 0): "oak_stairs[facing=east,half=bottom]", (3, 2, 2): "sand",
            (1, 2, 1): "water[level=0]", (3, 1, 2): "air", (1, 1, 1): "air"}


@pytest.fixture
def hut(tmp_path):
    (tmp_path / "my hut.schem").write_bytes(HUT)
    return tmp_path / "my hut.schem"


def try_import(source, folder, *flags):
    return run("farvox-server", "import", source, "--data", folder, *flags)


def imported(source, folder, *flags):
    done = try_import(source, folder, "--json", *flags)
    assert done.returncode == 0 and done.stdout.count("\n") == 1, done.stderr
    return json.loads(done.stdout)


def assert_hut_stands(server, x, y, z):
    """Sand that is set down afterwards has fallen by the time that the hut is looked at."""
    server.ctl("setblock", x + 9, y - 1, z, "stone")
    server.ctl("setblock", x + 9, y, z, "air")
    server.ctl("setblock", x + 9, y + 9, z, "sand")
    wait_until(lambda: server.ctl("getblock", x + 9, y, z) == "sand", "sand to fall")
    assert {cell: server.ctl("getblock", x + cell[0], y + cell[1], z + cell[2]) for cell in HUT_HERE} == HUT_HERE
    assert "Home" in server.ctl("sign", x, y, z + 2)


def test_a_build_makes_a_void_world_whose_spawn_faces_it_from_a_pier(new_server, join, hut):
    server = new_server()
    report = imported(hut, server.folder, "--at", "-2,30,31")
    assert {key: report[key] for key in ("read", "placed", "same_shape", "from", "to", "kept")} == {
        "read": 6, "placed": 6, "same_shape": 6, "from": [-2, 30, 31], "to": [1, 32, 33], "kept": 0}
    assert hut.read_bytes() == HUT and run("farvox-server", "check", "--data", server.folder).returncode == 0

    assert imported(hut, server.folder, "--at", "-2,30,31")["kept"] == 0
    assert_hut_stands(server.start(seed=None), -2, 30, 31)
    assert server.ctl("getblock", 0, -40, 0) == "air"
    x, y, z = join(server).block_position
    assert [x, y, z] == report["spawn"] and -2 <= x <= 1 and y == 31 and 40 < z < 50
    assert {server.ctl("getblock", x, y - 1, step) for step in range(34, z)} == {"stone"}

    refused = try_import(hut, server.folder)
    assert refused.returncode == 1 and f"ctl --data {server.folder} import" in refused.stderr
    assert "5 cobblestone, 1 iron_pickaxe" in server.ctl("setblock", 1, 30, 31, "air")


def test_the_platform_is_nobodys_work(tmp_path, hut):
    x, y, z = imported(hut, tmp_path / "world")["spawn"]
    assert imported(hut, tmp_path / "world", "--at", f"{x},{y - 1},{z}")["kept"] == 0


def test_what_players_built_stays_unless_it_is_to_be_overwritten(new_server, hut):
    server = new_server().start(terrain="flat")
    server.ctl("setblock", 0, -1, 0, "glass")
    server.ctl("setblock", 1, -1, 0, "air")
    server.ctl("setblock", 2, 0, 2, "glass")
    assert server.stop() == 0

    report = imported(hut, server.folder, "--at", "0,-1,0")
    assert (report["kept"], report["placed"]) == (2, 5) and "--overwrite" in report["report"]
    assert server.start().ctl("getblock", 0, -1, 0) == server.ctl("getblock", 2, 0, 2) == "glass"
    assert server.ctl("getblock", 1, -1, 0).startswith("oak_stairs") and server.ctl("getblock", 2, -1, 2) == "air"

    assert "changed 2 blocks" in server.ctl("import", hut, "--at", "0,-1,0", "--overwrite")
    assert server.ctl("getblock", 0, -1, 0) == "brick"
    server.ctl("undo")
    server.ctl("undo")
    assert server.ctl("getblock", 2, -1, 2) == server.ctl("getblock", 20, -1, 20) != "air"


@pytest.mark.parametrize("data, flags, cause", [
    (HUT[:len(HUT) // 2], [], "cut short"), (b"\x89PNG\r\n\x1a\n" + bytes(99), [], "bad.schem"),
    (None, [], "No such file"), (HUT, ["--at", "0,4094,0"], "does not fit"), (HUT, ["--around", "sea"], "is a build"),
], ids=["cut", "other", "missing", "too high", "around"])
def test_bad_input_names_its_cause_and_makes_nothing(tmp_path, data, flags, cause):
    if data:
        (tmp_path / "bad.schem").write_bytes(data)
    done = try_import(tmp_path / "bad.schem", tmp_path / "world", "--json", *flags)
    assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr
    assert not (tmp_path / "world").exists()


def test_a_mistake_in_the_mapping_makes_no_world_and_upgrades_none(tmp_path, hut):
    folder = tmp_path / "world"
    folder.mkdir()
    (folder / "mapping.toml").write_text('[[blocks]]\nalike = ["minecraft:stone -> stoen"]\n')
    assert "stoen" in try_import(hut, folder).stderr and os.listdir(folder) == ["mapping.toml"]

    old = ROOT / "tests/fixtures/1.0/world/world.db"
    shutil.copyfile(old, folder / "world.db")
    assert "stoen" in try_import(hut, folder).stderr
    (folder / "mapping.toml").unlink()
    assert "does not fit" in try_import(hut, folder, "--at", "0,4094,0").stderr
    assert "terrain of its own" in try_import(write_map(tmp_path / "map.sqlite", [0]), folder).stderr
    assert (folder / "world.db").read_bytes() == old.read_bytes() and not (folder / "terrain.db").exists()


def test_halves_are_completed_only_inside_the_box_and_only_once(stage, tmp_path):
    halves = {(0, 0, 0): "oak_door[half=lower]", (1, 1, 0): "oak_door[half=lower]", (2, 0, 0): "lilac[half=upper]"}
    (tmp_path / "cut.schem").write_bytes(schem_file((3, 2, 1), halves))
    command = ("import", tmp_path / "cut.schem", 0, FLOOR + 5, 0, "overwrite")
    assert "changed 4 blocks" in stage.ctl(*command) and "changed 0 blocks" in stage.ctl(*command)
    assert "changed 4 blocks" in stage.ctl("undo") and "changed 4 blocks" in stage.ctl("redo")
    assert stage.ctl("getblock", 1, FLOOR + 7, 0) == stage.ctl("getblock", 2, FLOOR + 4, 0) == "air"
    assert "half=top" in stage.ctl("getblock", 0, FLOOR + 6, 0)


def test_an_import_that_is_redone_stays_at_rest(stage, hut):
    stage.ctl("import", hut, -8, FLOOR, 4)
    for _ in range(2):
        stage.ctl("undo")
        stage.ctl("redo")
    assert_hut_stands(stage, -8, FLOOR, 4)


def test_a_zip_or_a_folder_gives_its_only_build_and_names_several(tmp_path):
    def pack(name, *files):
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for file in files:
                archive.writestr(file, HUT)
            archive.extractall(tmp_path / name)
        return tmp_path / f"{name}.zip", tmp_path / name

    for source in pack("one", "House/house.schem", "House/photo.png", "__MACOSX/House/._house.schem"):
        assert imported(source, tmp_path / "world")["placed"] == 6
    for source in pack("two", "House/house.schem", "barn.schem"):
        assert "one of them: barn.schem, House/house.schem" in try_import(source, tmp_path / "none").stderr
    for source in pack("save", "house.schem", "Save/level.dat"):
        assert "no region files" in try_import(source, tmp_path / "none").stderr
    assert not (tmp_path / "none").exists()


def test_the_report_counts_what_items_lose(tmp_path):
    extras = [{"tag": {"Enchantments": [{"id": "minecraft:mending"}]}}, {"tag": {"Enchantments": []}},
              {"components": {"minecraft:enchantments": {"levels": {"minecraft:mending": 1}}}},
              {"components": {"minecraft:enchantments": {"levels": {}}}},
              {"tag": {"BlockEntityTag": {"Items": [{"id": "minecraft:stone"}]}}}]
    items = [{"Slot": ("b", slot), "id": "minecraft:bow"} | extra for slot, extra in enumerate(extras)]
    (tmp_path / "a.schem").write_bytes(schem_file((1, 1, 1), {(0, 0, 0): "chest"}, chest((0, 0, 0)) | {"Items": items}))
    assert {row["what"]: row["count"] for row in imported(tmp_path / "a.schem", tmp_path / "world")["left_out"]} == {
        "enchantments of items": 2, "contents of carried shulker boxes and bundles": 1}


def test_ctl_imports_a_file_as_it_was_typed_and_no_player_can(stage, join, hut):
    done = subprocess.run([BIN / "farvox-server", "ctl", "--data", stage.folder, "import", hut.name, "4", "2000", "4"],
                          cwd=hut.parent, capture_output=True, text=True, env=environment(), timeout=PATIENCE)
    assert "my hut.schem between 4,2000,4 and 7,2002,6" in done.stdout, done.stderr
    stage.ctl("undo")
    assert {stage.ctl("getblock", 4 + x, FLOOR + y, 4 + z) for x, y, z in HUT_BLOCKS} == {"air"}
    stage.ctl("import", hut, "-8,2000,4")
    assert_hut_stands(stage, -8, FLOOR, 4)
    assert "for a whole world" in stage.try_ctl("import", write_map(hut.with_name("map.sqlite"), [0]), 0, 0, 0).stderr
    assert "changed 0 blocks" in stage.ctl("import", shutil.copy(hut, hut.with_name("my hut.bin")), -8, FLOOR, 4)

    admin = join(stage, "ada")
    stage.ctl("role ada admin")
    for path in (hut, hut.with_name("missing.schem")):
        with pytest.raises(farvox.Refused, match="for the console and ctl"):
            admin.command(f"import {path} 4 2000 4")


def test_a_bot_pastes_a_build_within_its_rights(stage, join, hut, tmp_path):
    bot = join(stage)
    build = bot.read_build(hut)
    assert build.size == farvox.build_size(hut) == (4, 3, 3)
    assert build.blocks().keys() == HUT_BLOCKS.keys() and build.blocks()[0, 0, 0] == "brick"
    changes = bot.paste(build.blueprint, (-2, FLOOR, 2))
    assert (changes.changed, changes.unknown) == (6, 0) and changes.quota_left is not None
    assert_hut_stands(stage, -2, FLOOR, 2)
    assert bot.chest((1, FLOOR, 2)) == {"cobblestone": 5}
    bot.command("undo")
    bot.command("redo")
    assert_hut_stands(stage, -2, FLOOR, 2)

    # More names than one request holds, with gaps between them.
    wall = {(x, y, 0): f"other:red_thing_{x}_{y}" for x in range(0, 30, 2) for y in range(20)}
    (tmp_path / "wall.nbt").write_bytes(structure_file((30, 20, 1), wall))
    stage.ctl("setblock", -14, FLOOR, -5, "glass")
    changes = bot.paste(bot.read_build(tmp_path / "wall.nbt").blueprint, (-15, FLOOR, -5))
    assert (changes.changed, changes.unknown) == (300, 0) and stage.ctl("getblock", -14, FLOOR, -5) == "glass"

    stage.ctl("mode survival")
    with pytest.raises(farvox.Refused, match="outside creative"):
        bot.paste(bot.read_build(hut).blueprint, (-8, FLOOR, 4))
    with pytest.raises(ValueError, match="nothing.schem"):
        bot.read_build(tmp_path / "nothing.schem")


def test_a_mod_places_a_build_as_the_manual_shows(new_server):
    server = new_server()
    (example,) = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/players/importing.md").read_text(), re.DOTALL)
    plain = 'farvox.command("plain", {}, function() farvox.place_build("tower.schem", { x = 0, y = 200, z = 0 }) end)'
    mod = server.folder / "mods/towers"
    write_mod(mod, {"main.lua": example + plain})
    (mod / "structures").mkdir()
    (mod / "structures/tower.schem").write_bytes(HUT[:50])
    assert "structures/tower.schem" in run("farvox-server", "mod", "check", mod).stderr

    (mod / "structures/tower.schem").write_bytes(HUT)
    assert server.start().ctl("tower") == "6 blocks, 3 high"
    assert server.ctl("getblock", 102, 100, 1) == "oak_stairs[facing=south,half=bottom]"
    assert "Home" in server.ctl("sign", 100, 100, 0)
    server.ctl("plain")
    assert_hut_stands(server, 0, 200, 0)


def test_a_build_that_is_dropped_on_the_window_is_pasted(desktop, stage, hut):
    game = desktop.start_game("--connect", stage.address, "--name", "ada", "--look", "0,-20").wait_until_playing()
    game.drop(hut)
    game.wait_for_log("ready to paste")
    game.catch_up()
    game.xdotool("click", RIGHT)
    bricks = "replace -16 2000 -16 16 2003 16 brick glass"
    wait_until(lambda: stage.ctl(bricks).startswith("changed 1 block"), "the paste")


def test_a_drop_on_the_title_makes_a_world_and_a_bad_one_leaves_none(desktop, hut, tmp_path):
    (tmp_path / "cut.schem").write_bytes(HUT[:50])
    game = desktop.start_game("--name", "ada")
    for source, outcome in ((tmp_path / "cut.schem", "could not import"), (hut, "imported")):
        game.drop(source)
        game.catch_up()
        game.press("Return")
        game.wait_for_log(outcome)
    assert os.listdir(desktop.profile / "worlds") == ["my hut"]
    game.catch_up()
    game.press("Return")
    game.wait_for_log("playing as ada in my hut")


def test_an_unfinished_import_is_resumed_from_the_list_of_worlds(desktop, tmp_path):
    note = desktop.profile / "worlds/farm/unfinished-import.txt"
    note.parent.mkdir(parents=True)
    note.write_text(str(write_map(tmp_path / "map.sqlite", [0])))
    game = desktop.start_game("--name", "ada")
    game.click(YOUR_WORLDS)
    game.click(RESUME)
    game.wait_for_log(f"imported {tmp_path}")
    assert not note.exists() and note.with_name("world.db").exists()
