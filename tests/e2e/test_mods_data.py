"""Mods that are data alone, in the real server: their names, their mistakes, and their going and coming back."""

import json
import re
import shutil
import sqlite3

import pytest

from harness import ROOT, run, wait_until

FLOOR = 2000
CRATE = '[[block]]\nname = "crate"\ntexture = "oak_planks"\nuse = "chest"\nslots = 9\n'


def write_mod(folder, files, depends=()):
    manifest = f'name = "{folder.name}"\nversion = "1.0"\napi = 1\ndepends = {list(depends)}\n'
    for name, text in ({"mod.toml": manifest} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def write_ruby(mods):
    """The mod that the manual's examples make."""
    page = (ROOT / "docs/modding/data.md").read_text()
    files = dict(re.findall(r"```toml\n# ruby/(\S+)\n(.*?)```", page, re.DOTALL))
    textures = {f"textures/{own}.png": (ROOT / f"assets/textures/{like}.png").read_bytes()
                for own, like in [("ore", "gold_ore"), ("gem", "crystal")]}
    return write_mod(mods / "ruby", files | textures)


def tool(*words):
    return run("farvox-server", *words)


@pytest.fixture
def modded(new_server):
    """A survival server with that mod and a crate, which is not started yet."""
    server = new_server()
    server.settings |= {"spawn": f"0,{FLOOR},0", "mode": "survival"}
    write_mod(write_ruby(server.folder / "mods"), {"blocks/crate.toml": CRATE})
    return server


def start_with_floor(server):
    server.start().ctl("fill", -16, FLOOR - 1, -16, 16, FLOOR - 1, 16, "stone")
    return server


def test_a_mods_names_work_in_commands_bots_and_history(modded, join):
    server = start_with_floor(modded)
    bot = join(server)
    server.ctl("setblock", 2, FLOOR, 0, "ruby:ore")
    server.ctl("give", "mason", "ruby:pickaxe[name=Red]")
    server.ctl("give", "mason", "ruby:lamp")
    server.ctl("give", "mason", "stick")
    wait_until(lambda: "stick" in bot.inventory, "the gifts")

    assert bot.find("ruby:ore", 8) == [(2, FLOOR, 0)]
    bot.dig((2, FLOOR, 0), collect=True)
    bot.craft("torch")
    assert bot.inventory == {"ruby:pickaxe": 1, "ruby:lamp": 1, "ruby:gem": 1, "torch": 8}
    bot.place((0, FLOOR, 2), "ruby:lamp")
    bot.use((0, FLOOR, 2))
    assert server.ctl("getblock", 0, FLOOR, 2) == "ruby:lamp[lit=true]"
    assert "ruby:ore" in server.ctl("history", 2, FLOOR, 0)
    assert "did you mean 'ruby:ore'" in server.try_ctl("setblock", 0, 0, 0, "ore").stderr

    server.ctl("setblock", 4, FLOOR + 3, 4, "ruby:dust")
    wait_until(lambda: server.ctl("getblock", 4, FLOOR, 4) == "ruby:dust", "the dust to fall")


def test_a_mod_that_goes_and_comes_back_has_lost_nothing(modded, join, tmp_path):
    crate, chest, doomed, lamp = (2, FLOOR, 0), (0, FLOOR, 2), (-3, FLOOR, 0), (0, FLOOR, -2)
    server = start_with_floor(modded)
    for pos, block in [(crate, "ruby:crate"), (chest, "chest"), (doomed, "chest"), (lamp, "ruby:lamp[lit=true]")]:
        server.ctl("setblock", *pos, block)
    bot = join(server)
    server.ctl("give", "mason", "ruby:gem", 15)
    server.ctl("give", "mason", "apple", 2)
    wait_until(lambda: "apple" in bot.inventory, "the gifts")
    bot.store(crate, "apple")
    for count, pos in enumerate([crate, chest, doomed], 1):
        bot.store(pos, "ruby:gem", count)
    bot.look(180)
    bot.drop("ruby:gem", 4)
    bot.walk_to((0, FLOOR, 0))
    bot.close()
    server.stop()

    shutil.move(server.folder / "mods", tmp_path / "away")
    bot = join(server.start())
    assert (bot.inventory, bot.chest(chest), bot.drops) == ({}, {}, [])
    assert bot.state(lamp) == "ruby:lamp[lit=true]"
    server.ctl("give", "mason", "stick", 2)  # into the slots that wait
    wait_until(lambda: bot.inventory, "the sticks")
    bot.store(chest, "stick", 1)
    bot.dig(doomed)
    bot.close()
    server.stop()

    shutil.move(tmp_path / "away", server.folder / "mods")
    bot = join(server.start())
    assert bot.chest(crate) == {"apple": 2, "ruby:gem": 1}
    assert bot.chest(chest) == {"stick": 1, "ruby:gem": 2}
    bot.use(lamp)
    assert bot.state(lamp) == "ruby:lamp[lit=false]"
    wait_until(lambda: bot.collect(12) is not None and bot.inventory["ruby:gem"] == 5 + 3 + 4, "the gems")


def test_a_broken_mod_costs_only_itself(modded):
    mods = modded.folder / "mods"
    write_mod(mods / "typo", {"blocks.toml": '[[block]]\nname = "stone"\nsoild = true\n'})
    write_mod(mods / "friend", {}, depends=["typo"])
    write_mod(mods / "sandy", {"nature.toml": '\nfalls = ["snad"]\n'})
    write_mod(mods / "hilly", {"terrain/land.toml": "hill_height = 900\n"})
    write_mod(mods / "wide", {"items.toml": 'item = [{ name = "stick" }]'.encode("utf-16")})
    (mods / "shop.zip").write_bytes(b"PK")
    causes = {"typo": "typo/blocks.toml:3: unknown key 'soild'", "friend": "depends on typo, which did not load",
              "sandy": "sandy/nature.toml:2: falls: there is no block named 'snad'",
              "hilly": "hilly/terrain/land.toml:1: hill_height", "wide": "wide/items.toml:1: this is not UTF-8",
              "shop.zip": "unpack it"}

    server = modded.start()
    server.ctl("setblock", 0, FLOOR, 0, "ruby:ore")
    answer = json.loads(tool("mod", "list", "--data", server.folder, "--json").stdout)
    listed = {mod["name"]: mod for mod in answer["mods"]}
    assert listed.pop("ruby")["state"] == "on" and listed.keys() == causes.keys()
    for name, cause in causes.items():
        assert listed[name]["state"] == "broken" and cause in listed[name]["detail"]
        assert cause in server.log and cause in server.ctl("mods")
    for name in ("typo", "sandy", "hilly", "wide"):
        checked = tool("mod", "check", mods / name)
        assert checked.returncode == 1 and causes[name] in checked.stderr


def test_mod_check_needs_no_world_and_finds_dependencies_beside_the_mod(tmp_path):
    write_ruby(tmp_path / "mods")
    blocks = 'block = [{ name = "band", texture = "ruby:ore" }]'
    ring = write_mod(tmp_path / "mods/ring", {"blocks.toml": blocks}, ["ruby"])
    checked = json.loads(tool("mod", "check", ring, "--json").stdout)
    assert (checked["sound"], checked["name"], checked["blocks"]) == (True, "ring", 1)

    ring = shutil.move(ring, tmp_path / "elsewhere/ring")
    assert "depends on ruby, which is not installed" in tool("mod", "check", ring).stderr
    assert tool("mod", "check", ring, "--mods", tmp_path / "mods").returncode == 0
    assert tool("mod", "check").returncode == 2


def test_a_mod_is_switched_off_and_on_without_writing_to_its_folder(modded):
    mods = modded.folder / "mods"
    before = sorted(mods.rglob("*"))
    mods.chmod(0o555)
    assert tool("mod", "disable", "ruby", "--data", modded.folder).returncode == 0
    assert "no block named 'ruby:ore'" in modded.start().try_ctl("setblock", 0, FLOOR, 0, "ruby:ore").stderr
    assert tool("mod", "enable", "ruby", "--data", modded.folder).returncode == 0
    modded.restart().ctl("setblock", 0, FLOOR, 0, "ruby:ore")
    assert "no mod named 'rubi'" in tool("mod", "disable", "rubi", "--data", modded.folder).stderr
    assert sorted(mods.rglob("*")) == before


def test_a_backup_says_which_mods_it_needs(modded, tmp_path):
    backup, elsewhere = tmp_path / "backup.db", tmp_path / "elsewhere"
    assert "it needs the mod ruby 1.0" in modded.start().ctl("backup", backup)
    checked = json.loads(tool("check", backup, "--json").stdout)
    assert checked["mods"] == [{"name": "ruby", "version": "1.0", "needed": True}]
    assert "the mod ruby 1.0 is missing from" in tool("restore", "--data", elsewhere, backup).stdout

    write_mod(elsewhere / "mods/ruby", {"mod.toml": 'name = "ruby"\nversion = "2.0"\napi = 1'})
    assert "ruby is 2.0 here, and was 1.0 in the backup" in tool("restore", "--data", elsewhere, backup).stdout

    shutil.rmtree(modded.folder / "mods")
    assert "it was once played with the mod ruby 1.0" in modded.restart().ctl("backup", backup)


def test_the_tools_see_a_mods_data_and_run_none_of_its_code(modded, tmp_path):
    write_mod(modded.folder / "mods/ruby", {"main.lua": 'error("it ran")'})
    for words in (["pregen", "--from", "0,0,0", "--to", "31,31,31"],
                  ["map", "--size", "16x16", "--out", tmp_path / "m.png"]):
        done = tool(*words, "--data", modded.folder)
        assert done.returncode == 0 and "it ran" not in done.stderr and "left out" not in done.stderr
    with sqlite3.connect(modded.folder / "world.db") as world:
        assert ("mods/ruby/structures/shrine.toml",) in world.execute("SELECT name FROM generator_files")


def test_a_mistake_in_the_base_game_shows_before_a_world_is_made(tmp_path):
    assets = shutil.copytree(ROOT / "assets", tmp_path / "share/assets")
    for name in ("recipes.toml", "nature.toml", "entities/drop.toml"):
        text = (assets / name).read_text()
        (assets / name).write_text("nonsense = 1\n" + text)
        done = run("farvox-server", "create", "--data", tmp_path / "world", env={"FARVOX_SHARE": str(assets.parent)})
        assert f"{name}:1: unknown key 'nonsense'" in done.stderr
        assert not (tmp_path / "world/world.db").exists()
        (assets / name).write_text(text)
