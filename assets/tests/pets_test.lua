-- Ways in which an owner must not lose an animal.

local companion = require("creatures.animals.companion")
local helpers = require("tests.homestead_helpers")
local test = farvox.test
local at, settler = helpers.at, helpers.settler

test.case("a lampfox dies neither of following nor of defending", function()
    local ada, player = settler("ada", { "3 berries" })
    local fox = assert(farvox.spawn("lampfox", at(2, 0, 0), { wild = true }))
    ada:hold("berries")
    assert(ada:use_entity(fox) and ada:use_entity(fox) and ada:use_entity(fox))
    player:set_mode("creative")
    farvox.wait(2)

    player:teleport(at(60, 250, 0))
    farvox.wait(8)
    assert(fox.exists and fox.health == fox.max_health and fox.position.x > 50)

    assert(test.command("difficulty normal"))
    local monster = assert(farvox.spawn("kilnback", at(64, 0, 0)))
    require("creatures.monsters.monster").of(monster):provoke(fox, false)
    fox:hurt(100, { attacker = monster })
    test.equal({ fox.health, monster.memory.monster:has_prey() }, { 1, false })

    fox.memory.life, fox.memory.kind = nil, nil -- as when it has just been loaded
    player:teleport(at(90, 0, 0))
    companion.bring_stragglers()
end)

test.case("a blow at one's own animal does not drive another's away", function()
    local _, owner = settler("ada")
    local bob, stranger = settler("bob")
    local hers = assert(farvox.spawn("sheep", at(4, 0, 0), { owner = owner }))
    local his = assert(farvox.spawn("sheep", at(2, 0, 0), { owner = stranger }))
    assert(bob:hit(his))
    test.equal({ his.order, hers.order == "flee" }, { "flee", false })
end)
