-- Graves.

local at = require("tests.helpers").at
local test, equal = farvox.test, farvox.test.equal

local function equip(player)
    assert(player:set_slots {
        [2] = "5 apple",
        [20] = { item = "stick", name = "Wand", data = { charges = 2 } },
        [36] = "64 cobblestone",
        [38] = "hide_coat",
    })
    return player:slots()
end

local function grave_of(tester)
    farvox.wait(0.3)
    local marker = tester.markers["Your grave"]
    return marker and at(math.floor(marker.x), math.floor(marker.y), math.floor(marker.z))
end

local function die_at(tester, pos)
    tester.player:teleport(pos)
    tester.player:set_health(0)
    return grave_of(tester)
end

local function recover(tester, pos)
    tester.player:teleport(at(pos.x, pos.y + 1, pos.z))
    assert(tester:use(pos))
    equal({ farvox.block(pos), grave_of(tester) }, { "air" })
end

local function survivor(name, role)
    assert(test.command("mode survival"))
    return test.join(name, role)
end

test.case("a grave keeps everything from everyone else, and gives it back to its slots", function()
    local ada, bob = survivor("ada"), survivor("bob")
    farvox.storage.set("carried", equip(ada.player))
    local grave = die_at(ada, at(3, 0, 0))
    equal({ grave, ada.player:slots(), grave_of(bob) }, { at(3, 0, 0), {} })

    assert(not bob:use(grave) and not bob:dig(grave) and not ada:dig(grave))
    assert(not bob:take(2, "apple"))
    equal({ farvox.move_blocks(at(4, 0, 0), { grave }, at(0, 1, 0)) }, { false, "protected_area" })
    bob.player:set_mode("creative")
    local filled, why = bob:command("fill 2 0 -1 4 1 1 stone")
    assert(not filled and why:find("grave at 3 0 0"), why)
    for _, block in ipairs { "water", "lava", "sand" } do
        farvox.set_block(at(3, 1, 0), block)
        farvox.wait(1.5)
        farvox.fill(at(-9, 0, -9), at(12, 1, 9), "air", { "water", "lava", "sand" })
    end
end, function()
    local ada = test.join("ada")
    equal(grave_of(ada), at(3, 0, 0))
    assert(test.command("protect yard 0 -5 -5 9 9 5"))
    ada.player:set_slots { [2] = "3 dirt" }
    recover(ada, at(3, 0, 0))
    assert(ada.player:take("3 dirt"))
    equal(ada.player:slots(), farvox.storage.get("carried"))
    equal(farvox.entities_near(at(3, 0, 0), 20, "drop"), {})
end)

test.case("a grave is put where its owner can get to it", function()
    local ada = survivor("ada")
    local carried = equip(ada.player)
    local function site(pos)
        local grave = assert(die_at(ada, pos))
        recover(ada, grave)
        equal(ada.player:slots(), carried)
        return grave
    end
    equal(site(at(10, 60, 10)), at(10, 0, 10))

    farvox.set_block(at(20, 0, 0), "poppy")
    equal(site(at(20, 0, 0)), at(21, 0, 0))
    equal(farvox.block(at(20, 0, 0)), "poppy")

    farvox.fill(at(30, -6, -10), at(50, -1, 10), "water")
    equal(site(at(40, -6, 0)), at(40, 0, 0))
    farvox.fill(at(-11, -2, -1), at(-9, -1, 1), "lava")
    equal(farvox.block(at(site(at(-10, -2, 0)).x, -1, 0)), "grass")

    -- Where there is nothing near, it is where they last stood.
    assert(test.command("protect fort -60 -9 20 -20 30 60"))
    farvox.fill(at(60, -3, 0), at(62, -1, 2), "stone")
    for _, pos in ipairs { at(-40, 0, 40), at(61, -2, 1), at(0, 3000, 0) } do
        ada.player:teleport(at(5, 0, -30))
        farvox.wait(2.5)
        equal(site(pos), at(5, 0, -30))
    end

    local guest = survivor("guest", "visitor")
    equip(guest.player)
    equal({ die_at(guest, at(0, 0, 5)), guest.player:slots() }, { nil, carried })
end)

test.case("staff can empty a grave, and a rollback neither makes nor loses anything", function()
    local ada, warden = survivor("ada"), survivor("warden", "moderator")
    local function holdings()
        local grave = farvox.container(at(3, 0, 0))
        return { ada.player:count("apple"), grave and grave:count("apple") or 0, warden.player:count("apple") }
    end
    local function run(line)
        assert(test.command(line))
        equal(farvox.entities_near(at(3, 0, 0), 20, "drop"), {})
    end
    ada.player:give("5 apple")
    local grave = die_at(ada, at(3, 0, 0))
    assert(warden:use(grave))
    assert(warden:take(1, "apple"))
    equal({ holdings(), farvox.block(grave), grave_of(ada) }, { { 0, 0, 5 }, "air" })
    run("rollback warden 1h confirm")
    equal({ holdings(), grave_of(ada) }, { { 0, 5, 0 }, grave })

    farvox.wait(20)
    recover(ada, grave)
    run("rollback ada 10s confirm")
    equal({ holdings(), grave_of(ada) }, { { 0, 5, 0 }, grave })
    run("rollback ada 1h confirm")
    equal({ holdings(), farvox.block(grave), grave_of(ada) }, { { 5, 0, 0 }, "air" })
end)

test.case("a mod can have a player keep their things, or take them first", function()
    local ada, bob = survivor("ada"), survivor("bob")
    local carried = equip(ada.player)
    equip(bob.player)
    farvox.on("spill", function(event) return event.player ~= ada.player end)
    farvox.follow("death", function(event)
        if event.player == bob.player then
            bob.player:set_slots {}
        end
    end)
    equal({ die_at(ada, at(3, 0, 0)), die_at(bob, at(5, 0, 0)), ada.player:slots() }, { nil, nil, carried })
end)
