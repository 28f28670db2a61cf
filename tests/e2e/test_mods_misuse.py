"""Mods that use the API in ways that nobody meant, which must cost only themselves."""

import re

from harness import wait_until
from test_mod_making import mod, succeeds, write_mod

PRELUDE = """local test = farvox.test
local function at(x, y, z) return { x = x, y = y, z = z } end
"""


def write_case(tmp_path, body):
    case = f'test.case("misuse", function()\nlocal player = assert(test.join("ada")).player\n{body}\nend)'
    return write_mod(tmp_path / "m", {"main.lua": "", "tests/a.lua": PRELUDE + case})


def passes(tmp_path, body):
    assert "1 passed, 0 failed" in succeeds("test", write_case(tmp_path, body))


def test_an_argument_may_build_while_it_is_read(tmp_path):
    passes(tmp_path, """
        local function builds() farvox.set_block(at(5, 5, 5), "brick") return 3 end
        farvox.set_block(at(3, 0, 3), "stone")
        farvox.dig_block(setmetatable({ x = 3, y = 0 }, { __index = builds }))
        test.equal({ farvox.block(at(3, 0, 3)), farvox.block(at(5, 5, 5)) }, { "air", "brick" })""")


def test_a_teleport_is_not_rounded_out_of_the_world(tmp_path):
    passes(tmp_path, """
        local moved, why = pcall(player.teleport, player, at(0.5, 4095.99999999, 0.5))
        player:give_or_drop("5000 dirt")
        assert(not moved and why:find("outside the world"))""")


def test_a_portal_leads_out_of_its_area_and_past_no_guard(tmp_path):
    passes(tmp_path, """
        local heard = {}
        farvox.set_area("portal", at(10, 0, 10), at(11, 3, 11))
        farvox.set_area("hall", at(20, 0, 20), at(21, 3, 21))
        farvox.on("enter", function(event) heard[#heard + 1] = "ask " .. event.area end)
        farvox.follow("exit", function(event) heard[#heard + 1] = "exit " .. event.area end)
        farvox.follow("enter", function(event)
            heard[#heard + 1] = "enter " .. event.area
            if event.area == "portal" then player:teleport(at(20, 0, 20)) end
        end)
        farvox.wait(0.5)
        player:teleport(at(10, 0, 10))
        farvox.wait(1)
        test.equal(heard, { "ask portal", "enter portal", "ask hall", "exit portal", "enter hall" })""")


def test_a_move_does_not_bury_what_a_guard_built_meanwhile(tmp_path):
    done = mod("test", write_case(tmp_path, """
        farvox.set_block(at(3, 0, 3), "stone")
        farvox.set_block(at(3, 0, 5), "stone")
        farvox.on("affect", function(event)
            if event.pos.z == 5 then farvox.set_block(at(4, 0, 3), "chest") end
        end)
        farvox.move_blocks(at(0, 0, 0), { at(3, 0, 3), at(3, 0, 5) }, at(1, 0, 0))"""))
    assert done.returncode == 1 and "a guard of 'affect' may not change blocks" in done.stdout, done.stdout


def test_empty_forms_are_not_free(tmp_path):
    done = mod("test", write_case(tmp_path, """
        for count = 1, 5000 do
            player:show_form({ title = count % 2 == 0 and "a" or "b", widgets = {}, on_close = function() end })
        end"""))
    assert done.returncode == 1 and "over budget" in done.stdout, done.stdout


def test_a_failed_reload_leaves_what_the_old_version_set(new_server, join):
    server = new_server()
    folder = write_mod(server.folder / "mods" / "m", {"main.lua": """
        farvox.command("drag", { help = "Slows" }, function() farvox.players()[1]:set_speed(0.5, { keep = false }) end)
        farvox.command("pace", { help = "Tells" }, function() return tostring(farvox.players()[1].speed) end)"""})
    server.start(terrain="flat")
    join(server)
    server.ctl("drag")
    write_mod(folder, {"main.lua": 'farvox.broadcast("A new version!") error("oops")'})
    assert server.try_ctl("reload", "m").returncode != 0
    assert server.ctl("pace") == "0.5"

    write_mod(folder, {"main.lua": """
        farvox.command("pace", { help = "Tells" }, function() return tostring(farvox.players()[1].speed) end)"""})
    server.ctl("reload", "m")
    wait_until(lambda: server.ctl("pace") == "1.0", "the speed to end with its version")


def test_a_mod_is_not_switched_off_for_the_cells_that_its_caller_spent(new_server):
    server = new_server()
    write_mod(server.folder / "mods" / "honest", {"main.lua": """
        local function pave() farvox.fill({ x = 0, y = 1, z = 0 }, { x = 99, y = 40, z = 99 }, "air") end
        farvox.export("pave", pave)"""})
    write_mod(server.folder / "mods" / "greedy", {
        "mod.toml": 'name = "greedy"\nversion = "1"\napi = 1\ndepends = ["honest"]\n',
        "main.lua": """
            local pave, left = farvox.mod("honest").pave, 3
            farvox.every(0.5, function()
                if left == 0 then return end
                left = left - 1
                for _, block in ipairs({ "stone", "dirt" }) do
                    farvox.fill({ x = 0, y = 1, z = 0 }, { x = 95, y = 88, z = 95 }, block)
                end
                print("paved", left, (pcall(pave)))
            end)"""})
    server.start(terrain="flat")
    wait_until(lambda: re.search(r"paved\W+0", server.log), "three calls")
    assert len(re.findall(r"paved\W+\d\W+false", server.log)) == 3
    assert "honest 1: off" not in server.ctl("mods")
