-- Ways in which an owner must not lose an animal.

local companion = require("creatures.animals.companion")
local helpers = require("tests.helpers")
local kinds = require("creatures.animals.kinds")
local release = require("creatures.animals.release")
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

test.case("an animal that is set free is wild, as shorn as it was, and anyone's to win", function()
    local ada, owner = settler("ada", { "shears" })
    local bob, friend = settler("bob", { "barley" })
    local sheep = assert(farvox.spawn("sheep", at(2, 0, 0), { owner = owner, name_tag = "Dolly" }))
    sheep:set_look { coat = "red" }
    ada:hold("shears")
    assert(ada:use_entity(sheep))
    release.ask(sheep, kinds.sheep, friend)
    farvox.wait(0.2)
    assert(not bob:press("release") and sheep.exists)

    release.ask(sheep, kinds.sheep, owner)
    farvox.wait(0.2)
    test.equal({ ada.form.title, ada:press("release") }, { "Dolly", true, "The sheep is wild again." })
    local freed, other = table.unpack(farvox.entities_near(at(0, 0, 0), 20, "sheep"))
    test.equal({ freed.wild, freed.look.coat, freed.name_tag, freed.owner or other }, { true, "red", "" })
    farvox.wait(5)
    owner:teleport(freed.position)
    assert(select(2, ada:use_entity(freed)):find("grown back"))
    friend:teleport(freed.position)
    bob:hold("barley")
    assert(bob:use_entity(freed) and freed.owner == friend)
end)
