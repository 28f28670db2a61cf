-- The flags of regions, and the world's border.

local test, equal = farvox.test, farvox.test.equal

local function at(x, y, z)
    return { x = x, y = y, z = z }
end

local function commands(...)
    for _, line in ipairs { ... } do
        assert(test.command(line))
    end
    farvox.wait(0.2)
end

test.case("the border stops feet, teleports, building and claims, and brings back whoever it passes", function()
    local ada, bob = test.join("ada"), test.join("bob", "admin")
    assert(ada.player:teleport(at(500, 0, 3)))
    commands("set world_border 40")
    assert(ada.player.position.x > 36 and ada.player.position.x < 41 and ada.chat[#ada.chat]:find("border"))
    equal({ farvox.world_border() }, { at(-40, -4096, -40), at(40, 4095, 40) })

    assert(not ada:walk_to(at(43, 0, 3)))
    equal(ada.player.position.x, 41 - 5 / 16)
    assert(ada:place(at(40, 0, 5), "brick") and not ada:place(at(41, 0, 5), "brick"))
    assert(ada:command("fill 39 3 3 42 3 3 brick"))
    equal({ farvox.block(at(40, 3, 3)), farvox.block(at(41, 3, 3)) }, { "brick", "air" })
    equal({ bob.player:teleport(at(0, 0, -41)) }, { false, "that is beyond the world's border" })
    assert(not bob:command("tp 0 0 -41") and bob:command("tp 0 0 -40"))
    assert(not farvox.claims.claim(ada.player, at(70, 0, 0), function() end))

    assert(ada:command("sethome"))
    commands("set world_border 20,-10,0")
    assert(select(2, ada:command("home")):find("border") and ada.player.position.x < 11)
    commands("set world_border off")
    assert(ada:walk_to(at(13, 0, 3)))
end)

test.case("what a border has cut off comes back to its owner, and only when they ask", function()
    commands("mode survival", "set claim_quota 1")
    local ada, bob = test.join("ada"), test.join("bob")
    assert(farvox.spawn("boat", at(900, 0, 0), { owner = ada.player }))
    assert(farvox.spawn("sheep", at(-900, 0, 0), { owner = ada.player }))
    assert(farvox.spawn("boat", at(70, 0, 0), { owner = ada.player }))
    assert(farvox.spawn("boat", at(902, 0, 0), { owner = bob.player }))
    assert(ada.player:give("5 apple") and ada.player:teleport(at(700, 0, 0)))
    farvox.wait(0.3)
    assert(ada:command("claim") and not ada:command("recall"))
    ada.player:set_health(0)
    farvox.wait(0.5)
    equal(ada.player:count("apple"), 0)
end, function()
    commands("set world_border 100")
    local ada = test.join("ada")
    farvox.wait(1.5)
    assert(table.concat(ada.chat, " "):find("/recall"))
    equal({ #farvox.stranded_creatures(ada.player), ada.player:count("apple") }, { 2, 0 })
    assert(ada:command("recall"))
    farvox.wait(0.3)
    equal({ #farvox.entities_near(ada.player.position, 8, "boat"), ada.player:count("apple") }, { 1, 5 })
    equal({ farvox.stranded_creatures(ada.player), farvox.block(at(700, 0, 0)) }, { {}, "air" })
    assert(not ada.markers["Your grave"] and not ada:command("recall"))
    equal(#farvox.stranded_creatures(test.join("bob").player), 1)

    -- The claim out there uses up none of her quota.
    assert(ada.player:teleport(at(70, 0, 70)))
    farvox.wait(0.3)
    assert(ada:command("claim"))
end)

test.case("a region without entry admits only its members and staff", function()
    local ada, bob, mod = test.join("ada"), test.join("bob"), test.join("mod", "moderator")
    assert(ada.player:teleport(at(12, 0, 0)) and bob.player:teleport(at(12, 0, 1)))
    commands("protect vault 10 -5 -20 30 10 20", "trust vault bob", "flag vault entry off")
    assert(ada.player.position.x < 10 and bob.player.position.x > 12)
    assert(not ada:walk_to(at(11, 0, 0)) and not ada.player:teleport(at(20, 0, 0)))
    assert(mod.player:teleport(at(8, 0, 5)) and mod:walk_to(at(11, 0, 5)))
end, function()
    local ada = test.join("ada")
    assert(select(2, test.command("regions")):find("entry off") and not farvox.may_enter(ada.player, at(20, 0, 0)))
    commands("flag vault entry default")
    assert(ada:walk_to(at(11, 0, 0)))
end)

test.case("the smallest region says whether players fight, whatever pvp is", function()
    commands("mode survival", "protect pit 10 -5 -20 50 10 20", "flag pit fighting on")
    commands("protect stands 40 -5 -20 50 10 20", "flag stands fighting off")
    local ada, bob = test.join("ada"), test.join("bob")
    local function can_fight(x, other_x)
        assert(ada.player:teleport(at(x, 0, 0)) and bob.player:teleport(at(other_x or x, 0, 1)))
        bob.player:set_health(20)
        farvox.wait(1)
        return ada:hit(bob.player) and bob.player.health < 20
    end
    equal({ can_fight(0), can_fight(20), can_fight(45), can_fight(39, 40) }, { false, true, false, false })
    commands("set pvp true")
    equal({ can_fight(0), can_fight(45) }, { true, false })
end)

test.case("no liquid flows in a dry region, where anyone may build if its flag says so", function()
    local ada = test.join("ada")
    commands("protect park 3 -5 -20 30 10 20", "flag park liquids off")
    assert(not ada:place(at(3, 0, 0), "brick"))
    commands("flag park building on")
    assert(ada:place(at(3, 0, 0), "brick"))
    farvox.set_block(at(1, 0, 10), "water")
    farvox.set_block(at(20, 0, 10), "water")
    farvox.wait(2)
    equal({ farvox.block_name(at(2, 0, 10)), farvox.block(at(3, 0, 10)), farvox.block(at(21, 0, 10)) },
        { "water", "air", "air" })
end)

test.case("monsters neither appear in a region without creatures, nor do harm there", function()
    commands("mode survival", "difficulty hard", "time midnight", "protect town -200 -50 -200 200 50 200")
    commands("flag town creatures off")
    local ada = test.join("ada")
    local function monsters()
        local count = 0
        for _, entity in ipairs(farvox.entities_near(ada.player.position, 64)) do
            count = count + (entity.hostile and 1 or 0)
        end
        return count
    end
    farvox.wait(10)
    equal(monsters(), 0)
    commands("flag town creatures default")
    farvox.wait(10)
    assert(monsters() > 0)
    commands("flag town creatures off")
    farvox.wait(1.1)
    equal(monsters(), 0)

    local wolf = farvox.spawn("wolf", at(2, 0, 0))
    ada.player:set_health(20)
    assert(not ada.player:hurt(3, { attacker = wolf }) and ada.player:hurt(3))
end)
