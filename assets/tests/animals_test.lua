local deeds = require("deeds")
local kinds = require("creatures.animals.kinds")
local gap = require("creatures.animals.moves").distance
local test = farvox.test

local function at(x, z)
    return { x = x + 0.5, y = 0, z = z + 0.5 }
end

local function eventually(seconds, what, is_so)
    for _ = 1, seconds * 4 do
        if is_so() then
            return
        end
        farvox.wait(0.25)
    end
    error("waited in vain for " .. what, 2)
end

local function survivor(name, items)
    assert(test.command("mode survival"))
    assert(test.command("time noon"))
    local tester = assert(test.join(name))
    tester.player:teleport(at(40, 40))
    assert(tester.player:give(items))
    farvox.wait(1)
    return tester
end

local function wild(kind, x, z)
    return assert(farvox.spawn(kind, at(x, z), { wild = true }))
end

local function use(tester, item, animal)
    local beside = animal.position
    beside.x = beside.x + 1.5
    tester.player:teleport(beside)
    tester:hold(item)
    return tester:use_entity(animal)
end

local function refuses(why, done, answer)
    assert(not done and answer:find(why), ("expected a refusal with '%s', not: %s"):format(why, answer))
end

-- Moves the times that an animal has stored into the past, as if that long had gone by.
local function age(animal, seconds)
    local mind = animal.memory
    for _, time in ipairs({ "grown_at", "ready_at", "breeds_at" }) do
        mind.life[time] = mind.life[time] and mind.life[time] - seconds
    end
    mind.due = mind.due and mind.due - seconds
end

local function named(kind, name)
    for _, animal in ipairs(farvox.entities_near(at(40, 40), 60, kind)) do
        if animal.name_tag == name then
            return animal
        end
    end
end

test.case("a farm: luring, breeding, growing, wool, milk and eggs, across a restart", function()
    local done = {}
    deeds.follow(function(_, deed, subject) done[deed] = subject end)
    local ada = survivor("ada", { "stick", "9 barley", "shears", "bucket", "red_dye", "name_tag", "carrot" })
    local player = ada.player
    local ewe, ram = wild("sheep", 48, 40), wild("sheep", 48, 42)
    ada:hold("barley")
    eventually(8, "the sheep to come", function() return gap(ewe, player) < 3.5 and gap(ram, player) < 3.5 end)
    assert(ewe.wild)

    refuses("follows barley", use(ada, "carrot", ewe))
    assert(use(ada, "barley", ewe))
    refuses("looks for a mate", use(ada, "barley", ewe))
    assert(use(ada, "barley", ram))
    test.equal({ ewe.owner.name, ewe.wild, player:count("barley") }, { "ada", false, 7 })
    eventually(10, "a lamb", function() return done.breed end)
    local lamb
    for _, sheep in ipairs(farvox.entities_near(player.position, 20, "sheep")) do
        lamb = sheep ~= ewe and sheep ~= ram and sheep or lamb
    end
    assert(lamb.look.scale < 0.6 and lamb.owner == player)
    refuses("hungry in 5 minutes", use(ada, "barley", ewe))
    refuses("too young", use(ada, "shears", lamb))
    test.equal({ use(ada, "barley", lamb) }, { true, "It will be grown in 13 minutes." })
    lamb:set_name_tag("Lamb")

    assert(use(ada, "red_dye", ewe))
    assert(use(ada, "shears", ewe))
    local wool = player:count("red_wool")
    assert(wool >= 2 and #ewe.look.show == 0)
    refuses("grown back in 5 minutes", use(ada, "shears", ewe))
    test.equal({ player:count("red_wool"), player:count("red_dye") }, { wool, 0 })
    assert(use(ada, "name_tag", ewe))
    refuses("Write a name", ada:press("tie", { name = "  " }))
    assert(ada:press("tie", { name = " Clover " }))
    test.equal({ ewe.name_tag, player:count("name_tag") }, { "Clover", 0 })

    local ox, hen = wild("mossox", 40, 44), wild("bobhen", 36, 40)
    assert(use(ada, "bucket", ox))
    assert(use(ada, "stick", hen))
    refuses("lay again", use(ada, "stick", hen))
    assert(use(ada, "stick", wild("truffler", 36, 44)))
    test.equal({ player:count("bucket"), player:count("milk_bucket"), player:count("egg") }, { 0, 1, 1 })
    assert(player:count("mushroom") > 0 and not hen.wild and not ox.wild)
    test.equal({ done.feed, done.shear, done.milk }, { "sheep", "sheep", "mossox" })
    farvox.storage.set("stopped at", farvox.world_time())
end, function()
    assert(farvox.world_time() >= farvox.storage.get("stopped at"))
    local ada = assert(test.join("ada"))
    farvox.wait(3)
    local ewe, lamb = named("sheep", "Clover"), named("sheep", "Lamb")
    refuses("grown back", use(ada, "shears", ewe))
    assert(ewe.look.coat == "red" and lamb.look.scale < 0.6)

    local hen = farvox.entities_near(at(40, 40), 30, "bobhen")[1]
    for _, animal in ipairs({ ewe, lamb, hen }) do
        age(animal, 3600)
    end
    farvox.wait(2.5)
    test.equal({ ewe.look.show, lamb.look.scale, hen.look.show }, { { "fleece" }, 1, { "nest" } })
    assert(use(ada, "shears", lamb))
    assert(use(ada, "stick", hen))
    refuses("lay again", use(ada, "stick", hen))
    test.equal(ada.player:count("egg"), 2)
end)

test.case("nobody else tends or lures an owner's animals in their region", function()
    local ada = survivor("ada", { "barley", "3 carrot", "saddle", "stick" })
    local bob = survivor("bob", { "stick", "barley", "shears", "bucket", "name_tag", "red_dye" })
    assert(test.command("protect farm 20 -5 20 60 20 60"))
    assert(test.command("trust farm ada"))
    local sheep, loper = wild("sheep", 44, 40), wild("loper", 40, 44)
    local ox = assert(farvox.spawn("mossox", at(36, 40), { owner = ada.player }))
    for _, item in ipairs({ "carrot", "carrot", "carrot", "saddle" }) do
        assert(use(ada, item, loper))
    end
    assert(use(ada, "barley", sheep))

    for _, item in ipairs({ "barley", "shears", "name_tag", "red_dye" }) do
        assert(not use(bob, item, sheep), item)
    end
    assert(not use(bob, "bucket", ox) and not use(bob, "stick", loper))
    bob:hold("barley")
    bob.player:teleport(ox.position)
    farvox.wait(3)
    test.equal({ ox.order == "follow", sheep.look.show, bob.player:count("barley") }, { false, { "fleece" }, 1 })

    assert(use(ada, "stick", loper))
    test.equal(loper.rider, ada.player)
    farvox.wait(3)
    assert(not loper.memory.watched, "it cranes its head into its rider's view")
    ada.player:dismount()
    loper:hurt(100, { attacker = ada.player })
    farvox.wait(1)
    local saddles = ada.player:count("saddle")
    for _, drop in ipairs(farvox.entities_near(at(40, 40), 30, "drop")) do
        saddles = saddles + (drop.item == "saddle" and drop.count or 0)
    end
    test.equal(saddles, 1)
end)

test.case("a tamed lampfox follows, catches up, fights and stays", function()
    local ada = survivor("ada", { "stick", "3 berries", "wooden_sword" })
    local player = ada.player
    ada:hold("berries")
    local fox = wild("lampfox", 46, 40)
    test.equal({ use(ada, "berries", fox) }, { true, "It begins to trust you: 1 of 3." })
    assert(use(ada, "berries", fox) and use(ada, "berries", fox))
    test.equal({ fox.owner.name, fox.look.show }, { "ada", { "scarf" } })
    ada:hold("stick")
    ada:hit(fox)
    test.equal(fox.health, fox.max_health)

    assert(ada:walk_to(at(60, 40)))
    eventually(4, "it to follow", function() return gap(fox, player) < 4.5 end)
    player:teleport(at(600, 40))
    eventually(4, "it to catch up", function() return fox.exists and gap(fox, player) < 4.5 end)

    assert(test.command("difficulty normal") and test.command("time midnight"))
    local monster = assert(farvox.spawn("wickwight", at(606, 40)))
    eventually(6, "it to bite", function() return not monster.exists or monster.health < monster.max_health end)
    monster:remove()

    test.equal({ use(ada, "wooden_sword", fox) }, { true, "" })
    test.equal({ use(ada, "stick", fox) }, { true, "It stays here." })
    local left_at = fox.position
    player:teleport(at(635, 40))
    farvox.wait(4)
    assert(math.abs(fox.position.x - left_at.x) < 2)
end)

test.case("herds bolt together, flocks rise and land, and wolves hunt only the wild", function()
    local ada = survivor("ada", { "stick" })
    local player = ada.player
    local near, far = wild("bramblebuck", 70, 40), wild("bramblebuck", 78, 40)
    farvox.wait(2)
    player:teleport({ x = near.position.x - 5, y = 0, z = near.position.z })
    eventually(3, "both to bolt", function() return near.order == "flee" and far.order == "flee" end)
    near:remove()
    far:remove()

    player:teleport(at(40, 40))
    local finch, other = wild("emberfinch", 60, 40), wild("emberfinch", 61, 41)
    eventually(70, "them to land", function() return finch.memory.perched and other.memory.perched end)
    player:teleport(finch.position)
    eventually(8, "them to rise", function() return finch.position.y > 2 and other.position.y > 2 end)
    finch:remove()
    other:remove()

    player:teleport(at(10, 40))
    local pet = assert(farvox.spawn("sheep", at(52, 40), { owner = player }))
    local wolf, mate, prey = wild("wolf", 50, 40), wild("wolf", 50, 42), wild("sheep", 58, 40)
    wolf.memory.hunts_at = 0
    eventually(25, "the kill", function() return not prey.exists end)
    test.equal({ pet.health, #farvox.entities_near(wolf.position, 40, "drop") }, { pet.max_health, 0 })

    local cat, hen = wild("tasselcat", 50, 70), wild("bobhen", 60, 70)
    cat.memory.hunts_at = 0
    eventually(3, "the cat to stalk", function() return cat.memory.pose == "stalk" end)
    eventually(20, "its kill", function() return not hen.exists end)

    player:teleport(wolf.position)
    wolf:hurt(1, { attacker = player })
    farvox.wait(4)
    test.equal(player.health, 20)
    assert(test.command("difficulty normal"))
    player:teleport(mate.position)
    mate:hurt(1, { attacker = player })
    eventually(6, "the pack to answer", function() return player.health < 20 end)
end)

test.case("every kind gets through a day, a night and a blow, and fences hold those that are kept", function()
    local ada = survivor("ada", { "carrot" })
    farvox.fill({ x = 30, y = -4, z = 44 }, { x = 38, y = -1, z = 52 }, "water")
    local swimmers, animals = { sunfin = true, silverling = true, moonbell = true, glimmerfin = true }, {}
    for name in pairs(kinds) do
        local pos = swimmers[name] and { x = 34, y = -3, z = 48 } or at(44 + #animals % 5 * 2, 36 + #animals // 5 * 2)
        animals[#animals + 1] = assert(farvox.spawn(name, pos, { wild = true }))
    end
    assert(#animals >= 18)

    farvox.fill(at(32, 32), at(37, 37), "oak_fence")
    farvox.fill(at(33, 33), at(36, 36), "air")
    local penned = {}
    for _, name in ipairs({ "loper", "bobhen", "cragbeard", "lyrehorn", "truffler" }) do
        penned[#penned + 1] = assert(farvox.spawn(name, at(34, 34), { owner = ada.player }))
        animals[#animals + 1] = penned[#penned]
    end
    farvox.wait(10)
    assert(test.command("time midnight"))
    farvox.wait(10)
    for _, animal in ipairs(animals) do
        if animal.exists then
            animal:hurt(1, { attacker = ada.player })
        end
    end
    farvox.wait(5)
    for _, animal in ipairs(penned) do
        local pos = animal.position
        assert(math.abs(pos.x - 35) < 2.6 and math.abs(pos.z - 35) < 2.6 and pos.y < 1.4, animal.kind .. " got out")
    end
end)
