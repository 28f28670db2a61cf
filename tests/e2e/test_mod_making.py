"""What a modder uses: the starter, the tutorial, the examples, `mod test`, and the reference."""

import re
import urllib.request

import pytest
from PIL import Image

from harness import ROOT, run, wait_until

DOCS = ROOT / "docs" / "modding"


def mod(*arguments):
    return run("farvox-server", "mod", *arguments)


def succeeds(*arguments):
    done = mod(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def write_mod(folder, files):
    for name, text in ({"mod.toml": f'name = "{folder.name}"\nversion = "1"\napi = 1\n'} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_the_starter_passes_its_test_and_joins_a_running_server(server, join):
    folder = server.folder / "mods" / "My Bells"
    bot = join(server)
    succeeds("new", folder)
    assert "1 passed, 0 failed" in succeeds("test", folder)
    assert (folder / "types" / "farvox.lua").read_text() == succeeds("types")

    server.ctl("reload", "my_bells")
    assert bot.command("my_bells") == "Rings so far: 0"
    again = mod("new", folder)
    assert again.returncode == 1 and "nothing was written" in again.stderr


def test_the_tutorial_works_at_every_step(tmp_path):
    folder = tmp_path / "honey"
    for section in (DOCS / "tutorial.md").read_text().split("\n## ")[1:]:
        listings = re.findall(r"```(?:toml|lua)\n(?:#|--) (\S+)\n(.*?)```", section, re.DOTALL)
        assert listings
        for name, text in listings:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with open(folder / name, "a") as file:
                file.write(text)
        succeeds("check", folder)
    assert "1 passed, 0 failed" in succeeds("test", folder)


def test_the_listings_on_lua_work(tmp_path):
    listings = re.findall(r"```lua\n(.*?)```", (DOCS / "lua.md").read_text(), re.DOTALL)
    bank = [text for text in listings if text.startswith("-- in the mod `bank`")]
    tests = [text for text in listings if text.startswith("-- tests/")]
    write_mod(tmp_path / "bank", {"main.lua": bank[0]})
    write_mod(tmp_path / "town", {"mod.toml": 'name = "town"\nversion = "1"\napi = 1\ndepends = ["bank"]\n',
                                  "main.lua": "".join(text for text in listings if text not in bank + tests),
                                  "tests/gold_test.lua": tests[0]})
    assert "mod town: 103" in succeeds("test", tmp_path / "town")


def test_a_mod_adds_the_manuals_goals_to_the_journal(tmp_path):
    listing = re.search(r"## The journal\s+```lua\n(.*?)```", (DOCS / "living.md").read_text(), re.DOTALL)[1]
    case = """
        local test, base = farvox.test, farvox.mod("base")
        test.case("goals", function()
            assert(test.command("mode survival"))
            local ada = test.join("ada", "builder")
            local function reached()
                farvox.wait(2.5)
                return { base.has_reached(ada.player, "bells:gold"), base.has_reached(ada.player, "bells:ring") }
            end
            ada.player:give("7 gold_ingot")
            test.equal(reached(), { false, false })
            ada.player:give("gold_ingot")
            test.equal(reached(), { true, false })
            assert(ada:command("ring"))
            test.equal(reached(), { true, true })
            assert(ada:shortcut("base:journal") and ada:press("chapter", { chapter = "bells" }))
        end)"""
    folder = write_mod(tmp_path / "bells", {"main.lua": listing, "tests/goals_test.lua": case})
    assert "1 passed, 0 failed" in succeeds("test", folder)


@pytest.mark.parametrize("name", sorted(folder.name for folder in (ROOT / "mods").iterdir() if folder.is_dir()))
def test_an_example_passes_its_own_tests(name):
    assert " passed, 0 failed" in succeeds("test", ROOT / "mods" / name)


@pytest.mark.parametrize("command, file", [("reference", "reference.md"), ("types", "types/farvox.lua")])
def test_the_reference_and_the_types_are_those_of_the_bindings(command, file):
    assert succeeds(command) == (DOCS / file).read_text(), f"run: farvox-server mod {command} > docs/modding/{file}"


def test_a_failing_test_names_its_line_and_spares_the_others(tmp_path):
    folder = write_mod(tmp_path / "m", {
        "main.lua": 'farvox.follow("chat", function(event)\nreturn event.nothing.here end)',
        "tests/a.lua": """local test = farvox.test
            test.case("wrong", function() test.equal({1, 2}, {1, 3}) end)
            test.case("the mod errs", function() test.join("ada"):say("hello") end)
            test.case("endless", function() while true do end end)
            test.case("walks", function()
                local ada = test.join("ada", "admin")
                farvox.fill({x = 5, y = 0, z = -9}, {x = 5, y = 0, z = 9}, "stone")
                assert(ada:walk_to({x = 9, y = 0, z = 1}))
                test.equal(ada.player.role, "admin")
            end)"""})
    done = mod("test", folder)
    assert done.returncode == 1
    assert "m/tests/a.lua:2: farvox.test.equal: got { 1, 2 }, expected { 1, 3 }" in done.stdout
    assert "m/main.lua:2: attempt to index a nil value" in done.stdout
    assert "m/tests/a.lua:4: over budget" in done.stdout
    assert "1 passed, 3 failed" in done.stdout
    assert "1 passed, 0 failed" in succeeds("test", folder, "walks")
    assert mod("test", folder, "no such name").returncode == 1


def test_a_beginners_slips_are_named_or_do_what_was_meant(tmp_path):
    folder = write_mod(tmp_path / "m", {
        "blocks.toml": 'block = [{ name = "safe", texture = "stone", slots = 9, behaviour = "safe" }]',
        "places/hut.toml": '[[place]]\nname = "hut"\ntags = ["cosy"]\nspacing = 600\n'
                           '[[piece]]\nname = "hut"\nshapes = [{ cell = [0, 0, 0], paint = "stone" }]',
        "main.lua": """local members = {}
            farvox.on("dig", function(event) return members[event.player.name], "Members only." end)
            farvox.behaviour("safe", { on_use = function(event) return event.player:exchange("coal", {}) end })""",
        "tests/a.lua": """local test, pos = farvox.test, { x = 2, y = 0, z = 0 }
            local function fails(words, ...)
                local why = select(2, pcall(...))
                assert(tostring(why):find(words, 1, true), why)
            end
            test.case("slips", function()
                local ada = test.join("ada")
                local player = ada.player
                farvox.set_block(pos, "safe")
                test.equal({ ada:dig(pos) }, { false, "Members only." })
                test.equal({ ada:use(pos) }, { false, "that takes 1 more coal" })
                player:give("coal")
                player:give("stick")
                fails("ada has no container open", ada.put, ada, "stick")
                assert(ada:use(pos) and ada:put("stick"))

                fails("the count goes with the item", player.give, player, "stick", 3)
                fails("a position is no list", farvox.block, { 0, 0, 0 })
                fails("did you mean 'village'?", farvox.places.nearest, pos, "vilage")
                fails("got { Player: ada }, expected {}", test.equal, { player }, {})
                test.equal({ farvox.places.near(pos, 9, "hut"), farvox.places.near(pos, 9, "cosy") }, { {}, {} })
                local ring = { 1, [3] = "c", ["a b"] = pos }
                ring.self = ring
                print(ring, player)
            end)
            test.case("weak keys outlive their finalisers", function()
                local weak, collected = setmetatable({}, { __mode = "k" }), false
                farvox.set_block(pos, "safe")
                for round = 1, 50000 do
                    weak[farvox.container(pos)] = round
                    local works, why = pcall(function() return (next(weak) or { pos = pos }).pos end)
                    collected = collected or not works and why:find("that Container was collected") ~= nil
                    if collected then return end
                    farvox.wait()
                    for _ = 1, 20 do why = ("x"):rep(1000) end
                end
                error("no finalised handle was met")
            end)"""})
    printed = succeeds("test", folder)
    assert '{ 1, [3] = "c", ["a b"] = { x = 2, y = 0, z = 0 }, self = {...} } Player: ada' in printed


def test_check_names_the_mods_own_file_for_a_behaviour_that_its_code_lacks(tmp_path):
    folder = write_mod(tmp_path / "m", {"blocks.toml": 'block = [{ name = "a", texture = "stone", behaviour = "b" }]'})
    assert f"{folder / 'blocks.toml'}:1: there is no behaviour 'b'" in mod("check", folder).stderr


@pytest.mark.parametrize("code, cause", [
    ("\nlocal x = = 1", "m/main.lua:2: unexpected symbol"),
    ('farvox.on("digg", print)', "m/main.lua:1: farvox.on: there is no event 'digg'"),
    ('io.open("x")', "m/main.lua:1: attempt to index a nil value (global 'io'); mods have no io"),
    ('require("../../server")', "m/main.lua:1: require: the mod has no file"),
    ("farvox.test.join('ada')", "m/main.lua:1: there is no farvox.test"),
    ("while true do end", "m/main.lua:1: over budget"),
])
def test_check_finds_a_mistake_in_the_code(tmp_path, code, cause):
    done = mod("check", write_mod(tmp_path / "m", {"main.lua": code}))
    assert done.returncode == 1 and cause in done.stderr, done.stderr


def test_a_real_server_stops_a_runaway_and_reports_each_mods_cost(new_server, join):
    server = new_server()
    write_mod(server.folder / "mods" / "slow", {"main.lua": """
        local a, b = ("x"):rep(1000):rep(1000), ("x"):rep(1000):rep(1000)
        print("one\\ntwo")
        farvox.follow("chat", function() farvox.every(0, function() while a == b do end end) end)"""})
    server.start(terrain="flat", metrics="127.0.0.1:0")
    bot = join(server)
    bot.say("go")
    x, y, z = bot.block_position
    bot.place((x + 2, y, z), "brick")
    wait_until(lambda: "slow 1: off" in server.ctl("mods"), "the mod to be switched off")
    assert "took too long" in server.ctl("mods")
    assert "mod slow: one\\x0atwo" in server.log
    assert server.ctl("getblock", x + 2, y, z) == "brick"

    address = re.search(r"serving (\S+/metrics)", server.log)[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    wait_until(lambda: 'farvox_mod_running{mod="slow"} 0' in opener.open(address).read().decode(), "the metrics")
    figures = dict(re.findall(r"^(farvox_mod_\S+) (\S+)", opener.open(address).read().decode(), re.MULTILINE))
    assert float(figures['farvox_mod_seconds_total{mod="slow"}']) > 0.5
    assert float(figures['farvox_mod_overruns_total{mod="slow"}']) == 3
    assert float(figures['farvox_mod_memory_bytes{mod="base"}']) > 10_000


def test_the_sheet_draws_the_hare_of_the_docs_in_both_coats(tmp_path):
    hare = re.search(r"```toml\n(.*?)```", (ROOT / "docs/modding/models.md").read_text(), re.DOTALL)[1]
    folder = write_mod(tmp_path / "meadow", {"creatures.toml": hare})
    succeeds("sheet", folder, "hare", "--out", tmp_path / "hare.png")
    sheet = Image.open(tmp_path / "hare.png")
    assert sheet.size == (8 * 192, 2 * 192)
    summer, winter = (sheet.getpixel((192 * cell + 96, 110)) for cell in (0, 5))
    assert summer[0] > summer[2] + 40 and min(winter) > 120 and abs(winter[0] - winter[2]) < 20

    missing = mod("sheet", folder, "hair", "--out", tmp_path / "hair.png")
    assert missing.returncode == 1 and "meadow has: meadow:hare" in missing.stderr
