local at = require("tests.helpers").at
local test = farvox.test

local function join(name, x)
    local tester = assert(test.join(name))
    tester.player:teleport(at(x, 0, 0))
    farvox.wait(0.3)
    return tester, tester.player
end

local function shoot(tester, item, point, seconds)
    tester:look_at(point)
    assert(tester:use_item(item))
    farvox.wait(seconds)
    assert(tester:release())
end

-- The harm that it takes from players, by cause. It takes none, so that it neither dies nor moves off.
local taken = {}
farvox.on("entity_harm", function(event)
    if event.player and event.entity.name_tag ~= "" then
        taken[#taken + 1] = ("%s %s %d"):format(event.entity.name_tag, event.cause, event.amount)
        return event.entity.name_tag == "First"
    end
end)

local function harm_so_far()
    local all = table.concat(taken, ", ")
    taken = {}
    return all
end

test.case("bows, spears and arrows", function()
    test.command("mode survival")
    local ada, player = join("ada", 0)
    player:give({ "bow", "stone_spear", "crystal_spear" })
    test.equal({ ada:use_item("bow") }, { false, "You have no arrows." })
    player:give("8 arrow")

    shoot(ada, "bow", at(9, 1.6, 0.5), 0)
    test.equal(player:count("arrow"), 8)

    -- A pane is an eighth of a block thick, and an arrow covers over two blocks in a tick.
    farvox.fill(at(9, 0, -1), at(9, 3, 1), "glass_pane")
    shoot(ada, "bow", at(9, 1.6, 0.5), 1)
    shoot(ada, "stone_spear", at(9, 3, 0.5), 0.7)
    farvox.wait(1)
    local spear = farvox.entities_near(at(9, 1, 0), 4, "thrown_spear")[1]
    assert(spear.position.x > 9 and spear.position.x < 9.5, "it sticks in the pane")
    test.equal(#farvox.entities_near(at(30, 0, 0), 20), 0)
    test.equal({ player:count("arrow"), player:count("stone_spear"), player:slot(1).wear }, { 7, 0, 1 })
    assert(ada:walk_to(at(8, 0, 0)))
    farvox.wait(1)
    test.equal({ player:count("arrow"), player:take("stone_spear")[1].wear }, { 8, 1 })

    shoot(ada, "crystal_spear", at(0, 0, 0.5), 0.7)
    test.equal(player:count("crystal_spear"), 0)
    farvox.wait(1.5)
    test.equal({ player:slot(3).item, player:slot(3).wear }, { "crystal_spear", 1 })
    test.equal(#farvox.entities_near(at(0, 0, 0), 20, "drop"), 0)

    local function shoot_sheep(seconds)
        assert(ada:use_item("bow"))
        farvox.wait(seconds)
        local sheep = assert(farvox.spawn("sheep", at(5, 0, 0.5), { name_tag = "Dolly" }))
        assert(ada:release())
        farvox.wait(0.3)
        sheep:remove()
        return harm_so_far()
    end
    ada:look_at(at(5, 0.7, 0.5))
    test.equal(shoot_sheep(1), "Dolly shot 7")
    test.equal(shoot_sheep(0.3), "Dolly shot 2")
    assert(test.command("protect pen 2 -1 -4 6 5 4"))
    test.equal(shoot_sheep(1), "")

    player:set_mode("creative")
    ada:hold("iron_spear")
    shoot(ada, "iron_spear", at(0, 0, 0.5), 0.7)
    farvox.wait(2)
    player:set_mode("survival")
    farvox.wait(2)
    test.equal(player:count("iron_spear"), 0)
end)

test.case("what the better swords and the crystal coat do", function()
    test.command("mode survival")
    test.command("difficulty normal")
    local ada, player = join("ada", 0)
    player:give({ "stone_sword", "copper_sword", "crystal_sword" })

    local function strike_into_crowd(sword, prepare)
        ada:hold(sword)
        farvox.wait(0.8)
        prepare()
        local crowd = {
            assert(farvox.spawn("wickwight", at(2.5, 0, 0.5), { name_tag = "First" })),
            assert(farvox.spawn("wickwight", at(2.5, 0, 2), { name_tag = "Second" })),
            assert(farvox.spawn("sheep", at(2.5, 0, -1), { name_tag = "Dolly" })),
        }
        crowd[1]:set_health(10)
        assert(ada:hit(crowd[1]))
        for _, creature in ipairs(crowd) do
            creature:remove()
        end
        return harm_so_far()
    end
    local function stand()
        player:teleport(at(0, 0, 0))
    end
    test.equal(strike_into_crowd("stone_sword", stand), "First blow 4")
    test.equal(strike_into_crowd("copper_sword", stand), "First blow 5, Second sweep 3")
    test.equal(strike_into_crowd("crystal_sword", function()
        player:set_health(10)
        player:teleport(at(0, 2, 0))
        farvox.wait(0.15)
    end), "First blow 8, Second sweep 4, First plunge 4")
    test.equal(player.health, 12)

    assert(player:set_slot(38, "crystal_coat"))
    player:hurt(2, { attacker = assert(farvox.spawn("wickwight", at(2.5, 0, 0.5), { name_tag = "Third" })) })
    test.equal(harm_so_far(), "Third shards 2")
end)

test.case("armour, shields and pvp by a mod's leave", function()
    test.command("mode survival")
    local ada, player = join("ada", 0)
    local bob, foe = join("bob", 2)
    foe:give("iron_sword")
    test.equal({ bob:hit(player) }, { false, "players cannot hurt each other here" })
    foe:set_pvp(true)
    assert(not bob:hit(player), "both must")
    player:set_pvp(true)

    local function struck()
        player:teleport(at(0, 0, 0))
        player:set_health(20)
        assert(bob:hit(player))
        farvox.wait(1)
        return 20 - player.health
    end
    test.equal(struck(), 6)

    player:give({ "shield", "iron_helmet", "iron_coat", "iron_leggings", "iron_boots", "hide_boots" })
    for _, piece in ipairs({ "iron_helmet", "iron_coat", "iron_leggings", "iron_boots" }) do
        assert(ada:use_item(piece))
    end
    test.equal({ player.armour, player:count("iron_coat"), player:slot(38).item }, { 15, 0, "iron_coat" })
    test.equal(struck() + struck() + struck() + struck() + struck(), 12)
    test.equal({ player:slot(38).wear, foe:slot(1).wear }, { 5, 6 })
    test.equal({ player:set_slot(37, "stick") }, { false, "stick is not worn there" })

    player:teleport(at(0, 0, 0))
    farvox.wait(0.2)
    ada:look_at(foe.eye)
    assert(ada:use_item("shield"))
    test.equal({ struck(), player:slot(1).wear, player.using }, { 0, 6, "shield" })
    player:wear(1, 1000)
    assert(struck() > 0, "a shield that is worn out stops nothing")

    assert(ada:use_item("hide_boots"))
    test.equal(player:count("iron_boots"), 1)
    player:set_health(20)
    player:teleport(at(0, 6, 0))
    farvox.wait(1.5)
    test.equal({ player.health, player:slot(40).wear }, { 20, 2 })
end, function()
    local player = assert(test.join("ada")).player
    test.equal({ player:slot(37).item, player:slot(40).wear }, { "iron_helmet", 2 })
end)
