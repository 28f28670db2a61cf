local draw_catch = require("homestead.catches")
local helpers = require("tests.helpers")
local test = farvox.test
local at, carried, settler = helpers.at, helpers.carried, helpers.settler

local POND = at(3, -1, 0)

local function floats()
    return #farvox.entities_near(POND, 30, "float")
end

local function await(tester, text)
    for _ = 1, 200 do
        if tester.hud:find(text) then
            return
        end
        farvox.wait(0.1)
    end
    error(("never saw '%s', but '%s'"):format(text, tester.hud))
end

test.case("only reeling in at a bite lands a fish", function()
    local ada, player = settler("ada", { "fishing_rod" })
    local deeds = helpers.deeds()
    farvox.fill(at(2, -2, -3), at(14, -1, 3), "water")
    assert(ada:use_item("fishing_rod", POND))
    await(ada, "Wait")
    test.equal(floats(), 1)
    assert(ada:use_item("fishing_rod"))
    test.equal({ floats(), player:slots() }, { 0, { { item = "fishing_rod", count = 1 } } })

    farvox.wait(0.3)
    ada:look_at(at(10, 1, 0.5))
    assert(ada:use_item("fishing_rod"))
    await(ada, "got away")
    assert(farvox.entities_near(POND, 30, "float")[1].position.x > 6)
    await(ada, "A bite")
    assert(ada:use_item("fishing_rod"))
    test.equal({ floats(), carried(player), player:slot(1).wear }, { 0, { fishing_rod = 1, [deeds.fish] = 1 }, 1 })
end)

test.case("no float stays on land, in a puddle, or after a restart", function()
    local ada = settler("ada", { "fishing_rod" })
    assert(ada:use_item("fishing_rod", POND))
    await(ada, "must land in water")
    farvox.set_block(POND, "water")
    assert(ada:use_item("fishing_rod", POND))
    await(ada, "so little water")
    test.equal(floats(), 0)
    farvox.spawn("float", at(3, 1, 3))
end, function()
    settler("ada")
    farvox.wait(4)
    test.equal(floats(), 0)
end)

test.case("the catch goes by the water, the hour and the rod", function()
    local function catches(pos, finds_treasure)
        local seen = {}
        for _ = 1, 150 do
            local item = draw_catch(pos, finds_treasure)
            seen[assert(farvox.item(item)).name] = true
        end
        return seen
    end
    farvox.set_time_of_day(0.5)
    test.equal(catches(at(0, 0, 0)), { raw_fish = true, trout = true })
    assert(catches(at(0, 0, 0), true).name_tag)
    test.equal(catches(at(0, -30, 0)), { glimmerfish = true, eel = true })
    farvox.set_time_of_day(0)
    test.equal(catches(at(0, 0, 0)), { raw_fish = true, eel = true })
end)
