local helpers = require("tests.helpers")
local test = farvox.test
local at, carried, settler = helpers.at, helpers.carried, helpers.settler

local NEAR = at(2, 0, 0)

local function seconds_to_dig(tester, block)
    farvox.set_block(NEAR, block)
    local start = farvox.now()
    assert(tester:dig(NEAR))
    return farvox.now() - start
end

test.case("a tool wears by the work that suits it, warns, and ends blunt but still harvests", function()
    local ada, player = settler("ada", { { item = "wooden_pickaxe", wear = 71, name = "Old Faithful" } })
    seconds_to_dig(ada, "dirt")
    test.equal(player:slot(1).wear, 71)
    assert(not ada.hud:find("wearing out"), ada.hud)
    local sharp = seconds_to_dig(ada, "stone")
    farvox.wait(0.2)
    assert(player:slot(1).wear == 72 and ada.hud:find("wooden pickaxe is wearing out"))

    assert(player:wear(1, 1000))
    farvox.wait(0.2)
    assert(ada.hud:find("is worn out") and not player:wear(1))
    assert(seconds_to_dig(ada, "stone") > 2.5 * sharp)
    farvox.wait(1)
    test.equal({ player:slot(1), player:count("cobblestone") },
        { { item = "wooden_pickaxe", count = 1, name = "Old Faithful", wear = 80 }, 2 })
end)

test.case("nothing wears in creative", function()
    local player = assert(test.join("ada")).player
    player:give("iron_axe")
    player:wear(1, 5)
    test.equal(player:slot(1), { item = "iron_axe", count = 1 })
end)

test.case("a workbench mends stone, and an anvil iron, for less than a new one costs", function()
    local ada, player = settler("ada",
        { { item = "stone_axe", wear = 100 }, { item = "iron_pickaxe", wear = 600 }, "granite", "3 iron_ingot" })
    local deeds = helpers.deeds()
    farvox.set_block(NEAR, "workbench")
    assert(ada:use(NEAR))
    assert(ada.form.widgets["iron_pickaxe@2"].disabled and ada:press("stone_axe@1"))

    farvox.set_block(NEAR, "anvil")
    assert(ada:use(NEAR) and ada:press("iron_pickaxe@2"))
    test.equal(player:slot(2).wear, 200)
    farvox.wait(0.2)
    assert(ada:press("iron_pickaxe@2"))
    farvox.wait(0.2)
    assert(ada.form.widgets["iron_pickaxe@2"].disabled)
    assert(not player:slot(1).wear and not player:slot(2).wear)
    test.equal({ carried(player), deeds },
        { { stone_axe = 1, iron_pickaxe = 1, iron_ingot = 1 }, { mend = "iron_pickaxe" } })
end)

test.case("a rollback returns a stolen tool, however the thief has worn it", function()
    local bob, thief = settler("bob")
    farvox.set_block(NEAR, "chest")
    farvox.container(NEAR):give("iron_pickaxe")
    assert(bob:use(NEAR) and bob:take(1, "iron_pickaxe"))
    thief:wear(1, 300)
    helpers.roll_back("bob")
    test.equal({ carried(thief), farvox.container(NEAR):slots() }, { {}, { { item = "iron_pickaxe", count = 1 } } })
end)

test.case("a dowsing bell marks the nearest ore, and a homing stone takes one who stands still to bed", function()
    local ada, player = settler("ada", { "dowsing_bell", "homing_stone" })
    farvox.set_block(at(3, -9, 0), "gold_ore")
    farvox.set_block(at(3, -14, 0), "gold_ore")
    assert(ada:use_item("dowsing_bell"))
    farvox.wait(0.3)
    test.equal(ada.markers, { ["gold ore"] = at(3.5, -8.5, 0.5), Spawn = ada.markers.Spawn })

    assert(not ada:use_item("homing_stone"))
    farvox.set_block(at(40, 0, 0), "bed")
    player:set_bed(at(40, 0, 0))
    ada:hold("homing_stone")
    assert(ada:use_item("homing_stone"))
    ada:walk_to(at(3, 0, 0))
    farvox.wait(3)
    assert(player.position.x < 5 and not player:slot(2).wear)
    assert(ada:use_item("homing_stone"))
    farvox.wait(3.2)
    assert(player.position.x > 38 and player:slot(2).wear == 1)
end)
