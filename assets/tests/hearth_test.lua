local helpers = require("tests.helpers")
local test = farvox.test
local at, carried, settler = helpers.at, helpers.carried, helpers.settler

local OVEN = at(2, 0, 0)

local function held_by_oven()
    return carried(farvox.container(OVEN))
end

local function is_lit()
    return farvox.block_property(OVEN, "lit")
end

test.case("a furnace burns only while it works, and keeps its heat", function()
    local ada, player = settler("ada", { "3 iron_ore", "2 coal" })
    local deeds = helpers.deeds()
    farvox.set_block(OVEN, "furnace[facing=west]")
    assert(ada:use(OVEN))
    assert(ada:put("coal"))
    farvox.wait(1)
    test.equal({ farvox.block(OVEN), held_by_oven() }, { "furnace[facing=west]", { coal = 2 } })

    assert(ada:put("iron_ore", 2))
    farvox.wait(3)
    test.equal({ is_lit(), held_by_oven() }, { true, { coal = 1, iron_ore = 2 } })
    assert(ada.form.text:find("Making 1 iron ingot") and math.abs(ada.form.widgets.progress.value - 0.5) < 0.15)
    farvox.wait(10)
    test.equal({ farvox.block(OVEN), held_by_oven() }, { "furnace[facing=west]", { coal = 1, iron_ingot = 2 } })

    assert(ada:press("iron_ingot"))
    farvox.wait(6.5)
    assert(ada:take(4, "iron_ingot"))
    test.equal({ carried(player), held_by_oven(), deeds },
        { { iron_ingot = 3 }, { coal = 1 }, { smelt = "iron_ingot" } })
end)

test.case("a furnace says what it lacks, and takes nothing where it does not belong", function()
    local ada = settler("ada", { "5 sand", "oak_planks", "poppy" })
    farvox.set_block(OVEN, "furnace")
    assert(ada:use(OVEN))
    assert(not ada:put("poppy"))
    assert(ada:put("sand", 3))
    farvox.wait(0.2)
    assert(ada.form.text:find("makes nothing yet"))
    assert(ada:put("sand", 2))
    farvox.wait(0.2)
    assert(ada.form.text:find("needs fuel"))
    farvox.container(OVEN):set_slot(4, "64 brick")
    farvox.container(OVEN):set_slot(5, "61 glass")
    assert(ada:put("oak_planks"))
    farvox.wait(5)
    assert(ada.form.text:find("Take out") and not is_lit())
    test.equal(held_by_oven(), { sand = 5, oak_planks = 1, brick = 64, glass = 61 })
end)

test.case("every recipe of a hearth can be loaded from its screen, and gives what craft does", function()
    local ada, player = settler("ada")
    farvox.set_block(OVEN, "blast_furnace")
    local made = 0
    for _, recipe in ipairs(farvox.recipes()) do
        local item = recipe.output.item
        if recipe.station and (item == "red_tiles" or not item:find("_tiles$")) then
            assert(recipe.seconds > 0, item .. " could be made from the recipe book")
            player:set_slots({})
            farvox.container(OVEN):set_slots({})
            farvox.set_block_data(OVEN, "fire", nil)
            for _, input in ipairs(recipe.inputs) do
                assert(player:give({ item = input.items[1], count = input.count }))
            end
            assert(recipe.station == "furnace" or player:give("coal"))
            assert(ada:use(OVEN))
            assert(ada:press(item))
            farvox.start_block_timer(OVEN, 0.05)
            farvox.wait(0.15)
            test.equal({ carried(player), held_by_oven() },
                { {}, { [item] = recipe.output.count, bucket = item == "cheese" and 1 or nil } })
            made = made + 1
        end
    end
    assert(made > 30)
end)

test.case("a furnace works on with nobody there, and across a restart", function()
    local ada = settler("ada", { "3 copper_ore", "lava_bucket" })
    farvox.set_block(OVEN, "furnace")
    assert(ada:use(OVEN))
    assert(ada:put("lava_bucket") and ada:put("copper_ore"))
    ada:leave()
    farvox.wait(8)
end, function()
    farvox.wait(11)
    test.equal({ farvox.block(OVEN), held_by_oven() }, { "furnace[facing=north]", { copper_ingot = 3, bucket = 1 } })
end)

test.case("a furnace that a griefer digs at work spills, and comes back whole to work on", function()
    local ada = settler("ada", { "3 iron_ore", "2 coal" })
    local bob, griefer = settler("bob", { "crystal_pickaxe" })
    farvox.set_block(OVEN, "furnace")
    assert(ada:use(OVEN) and ada:put("iron_ore") and ada:put("coal"))
    ada:leave()
    farvox.wait(7)
    bob:hold("crystal_pickaxe")
    assert(bob:dig(OVEN))
    farvox.wait(2)
    test.equal(carried(griefer), { crystal_pickaxe = 1, furnace = 1, iron_ore = 2, iron_ingot = 1, coal = 1 })
    helpers.roll_back("bob")
    test.equal({ carried(griefer), held_by_oven() },
        { { crystal_pickaxe = 1 }, { iron_ore = 2, iron_ingot = 1, coal = 1 } })
    farvox.wait(14)
    test.equal({ is_lit(), held_by_oven() }, { false, { iron_ingot = 3, coal = 1 } })
end)

test.case("a rollback of one who only loaded and unloaded a furnace makes no items", function()
    local bob, player = settler("bob", { "3 iron_ore", "2 coal" })
    farvox.set_block(OVEN, "furnace")
    assert(bob:use(OVEN) and bob:put("iron_ore") and bob:put("coal"))
    assert(bob:take(6, "coal") and bob:take(1, "iron_ore"))
    helpers.roll_back("bob")
    test.equal({ carried(player), held_by_oven() }, { { iron_ore = 3, coal = 1 }, {} })
end)

test.case("a campfire cooks with no fuel, and prefers the richer dish", function()
    local ada = settler("ada", { "trout", "carrot", "barley" })
    farvox.set_block(OVEN, "campfire")
    assert(ada:use(OVEN) and ada:press("light"))
    assert(not is_lit())
    assert(ada:put("trout") and ada:put("carrot") and ada:put("barley"))
    farvox.wait(10.5)
    test.equal({ is_lit(), held_by_oven() }, { true, { chowder = 1 } })
end)

test.case("craft still makes a hearth's recipes at once, and leaves the bucket", function()
    local ada, player = settler("ada", { "2 iron_ore", "2 coal", "milk_bucket" })
    farvox.set_block(OVEN, "furnace")
    farvox.set_block(at(0, 0, 2), "campfire")
    assert(ada:craft("iron_ingot", 2) and ada:craft("cheese"))
    test.equal(carried(player), { iron_ingot = 2, cheese = 3, bucket = 1 })
end)
