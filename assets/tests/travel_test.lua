local helpers = require("tests.helpers")
local test = farvox.test
local at, carried, settler = helpers.at, helpers.carried, helpers.settler

local POND = at(3, -1, 0)

local function boats()
    return farvox.entities_near(POND, 30, "boat")
end

local function rope_cells()
    return #farvox.find_blocks(at(-8, 0, -12), at(8, 20, 8), { "rope_stake", "rope_line" })
end

-- A cliff to the north of twelve blocks, with a ledge half way up.
local function raise_cliff()
    farvox.fill(at(-3, 0, -9), at(3, 11, -5), "stone")
    farvox.fill(at(-3, 0, -4), at(3, 5, -4), "stone")
end

local function throw_rope(tester)
    tester:look_at(at(0.5, 10.5, -4))
    return tester:use_item("climbing_rope")
end

test.case("a boat is taken up only by its owner, and only when it is empty", function()
    local ada, player = settler("ada", { "boat" })
    local bob = settler("bob")
    farvox.fill(at(2, -2, -3), at(9, -1, 3), "water")
    assert(ada:use_item("boat", at(2, -1, 0)))
    test.equal({ #boats(), carried(player) }, { 1, {} })
    local boat = boats()[1]
    assert(boat.position.x >= 3, "it is in the bank")

    test.equal({ bob:hit(boat) }, { false, "That is ada's boat. You may row it, but not take it." })
    assert(bob:use_entity(boat))
    test.equal({ ada:hit(boat) }, { false, "Someone is in it." })
    bob.player:dismount()
    assert(ada:hit(boat))
    test.equal({ #boats(), carried(player) }, { 0, { boat = 1 } })
end)

test.case("in another's region a stranger launches and rows no boat, but may come along", function()
    local ada = settler("ada", { "boat" })
    local bob, stranger = settler("bob", { "boat" })
    farvox.fill(at(2, -2, -3), at(9, -1, 3), "water")
    assert(test.command("protect harbour 1 -5 -5 12 5 5"))
    assert(test.command("trust harbour ada"))
    assert(not bob:use_item("boat", POND))
    test.equal(carried(stranger), { boat = 1 })

    assert(ada:use_item("boat", at(2, -1, 0)))
    local boat = boats()[1]
    assert(not bob:use_entity(boat))
    assert(ada:use_entity(boat))
    assert(bob:use_entity(boat))
    ada.player:dismount()
    farvox.wait(1.5)
    assert(not boat.rider and boat.passenger == stranger)
end)

test.case("a rollback leaves a launched boat afloat, and makes no second one", function()
    local ada, player = settler("ada")
    local chest = at(0, 0, 2)
    farvox.fill(at(2, -2, -3), at(9, -1, 3), "water")
    farvox.set_block(chest, "chest")
    assert(farvox.container(chest):give("boat"))
    assert(ada:dig(chest))
    farvox.wait(2)
    assert(ada:use_item("boat", at(2, -1, 0)))

    helpers.roll_back("ada")
    test.equal({ #boats(), carried(player), farvox.container(chest):slots() }, { 1, {}, {} })
    assert(ada:hit(boats()[1]))
    helpers.roll_back("ada")
    test.equal({ #boats(), carried(player), farvox.container(chest):count("boat") }, { 0, {}, 1 })
end)

test.case("a rope follows a cliff over a ledge, and comes back whole from either end", function()
    local ada, player = settler("ada", { "climbing_rope" })
    raise_cliff()
    assert(throw_rope(ada))
    test.equal({ rope_cells(), carried(player) }, { 15, {} })
    test.equal(farvox.block_name(at(0, 12, -5)), "rope_stake")
    assert(ada:use(at(0, 1, -3)))
    farvox.wait(0.2)
    test.equal({ rope_cells(), carried(player) }, { 0, { climbing_rope = 1 } })

    player:teleport(at(0, 12, -7))
    farvox.wait(0.3)
    ada:look_at(at(0.5, 5, 3))
    assert(ada:use_item("climbing_rope"))
    test.equal(rope_cells(), 15)
    assert(ada:dig(at(0, 12, -4)))
    farvox.wait(0.2)
    test.equal({ rope_cells(), carried(player) }, { 0, { climbing_rope = 1 } })
end)

test.case("a rope keeps out of regions, and a rollback gives it back", function()
    local ada, player = settler("ada", { "climbing_rope" })
    raise_cliff()
    assert(test.command("protect top -5 10 -10 5 20 0"))
    assert(not throw_rope(ada))
    assert(test.command("unprotect top"))
    assert(test.command("protect foot -5 0 -10 5 2 -2"))
    assert(throw_rope(ada))
    test.equal(rope_cells(), 12)

    helpers.roll_back("ada")
    test.equal({ rope_cells(), carried(player) }, { 0, { climbing_rope = 1 } })
end)
