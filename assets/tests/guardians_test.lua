-- The guardians' fights, their treasures, and the journal's way to them.

local Fight = require("guardians.fight")
local hazards = require("guardians.hazards")
local progress = require("journal.progress")
local vector = require("common.vector")
local within = require("tests.helpers").within

local test, equal = farvox.test, farvox.test.equal

local CENTRE = { x = 0.5, y = 0, z = -24.5 }
local LOW, HIGH = { x = -16, y = -2, z = -41 }, { x = 16, y = 5, z = -9 }

--- How each player was harmed so far, by cause.
local harms = {}

local function at(x, z)
    return { x = CENTRE.x + x, y = 0, z = CENTRE.z + z }
end

-- A walled court of 31 by 31. Its players are healed after each harm.
local function arena(kind, difficulty)
    assert(test.command("mode survival") and test.command("difficulty " .. difficulty))
    farvox.fill({ x = LOW.x, y = 0, z = LOW.z }, { x = HIGH.x, y = kind == "slagmaw" and 5 or 1, z = HIGH.z }, "brick")
    farvox.fill({ x = LOW.x + 1, y = 0, z = LOW.z + 1 }, { x = HIGH.x - 1, y = 5, z = HIGH.z - 1 }, "air")
    farvox.follow("harm", function(event)
        harms[#harms + 1] = event.cause
        farvox.after(0, function() return event.player.online and event.player:set_health(20) end)
    end)
    farvox.every(5, function() farvox.set_time_of_day(0.5) end)
    local ada = assert(test.join("ada"))
    ada.player:give { "iron_sword", "iron_coat" }
    ada:use_item("iron_coat")
    ada:hold("iron_sword")
    return ada, assert(farvox.spawn(kind, CENTRE))
end

local function strike(tester, entity)
    local here = entity.position
    tester.player:teleport(vector.along({ x = here.x, y = 0, z = here.z }, vector.across(here, at(0, 0.1)), 3))
    farvox.wait(0.1)
    return entity.exists and tester:hit(entity)
end

-- Strikes whenever it can be reached, and otherwise does `wait_for_opening`.
local function fight_to_the_end(tester, entity, wait_for_opening)
    local began, phase = farvox.now(), 1
    while entity.exists do
        assert(farvox.now() < began + 400, "the fight does not end")
        local fight = assert(Fight.of(entity))
        phase = fight.phase
        if fight.is_exposed and entity.position.y < 1 then
            strike(tester, entity)
        else
            wait_for_opening(fight)
            farvox.wait(0.25)
        end
    end
    equal(phase, 3)
    assert(#harms > 5, "it never struck a player who does not dodge")
    farvox.wait(2)
    equal(farvox.entities_near(CENTRE, 40), {})
end

test.case("Slagmaw is stunned by a wall, breaks nothing, and rewards all who fought", function()
    local ada, slagmaw = arena("slagmaw", "normal")
    local bea, cy, blocks = test.join("bea"), test.join("cy"), farvox.read_box(LOW, HIGH)
    farvox.wait(1)
    equal(Fight.of(slagmaw), nil)
    ada.player:teleport(at(0, 8))
    assert(within(1, function() return ada.hud:find("Slagmaw") end))
    strike(ada, slagmaw)
    strike(bea, slagmaw)
    equal(slagmaw.health, slagmaw.max_health)
    assert(ada.hud:find("Its shell is shut"))

    -- Against two it loses less to each blow.
    local fight = assert(Fight.of(slagmaw))
    assert(within(30, function()
        ada.player:teleport(at(0, 14))
        bea.player:teleport(at(1, 14))
        return fight.is_exposed
    end))
    slagmaw:hurt(16, { attacker = ada.player })
    equal(slagmaw.max_health - slagmaw.health, 10)
    bea:leave()

    fight_to_the_end(ada, slagmaw, function() ada.player:teleport(at(slagmaw.position.x > 0 and -14 or 14, 0)) end)
    equal({ ada.player:count("quake_maul"), cy.player:count("quake_maul") }, { 1, 0 })
    assert(progress.has_reached(ada.player, "slagmaw") and not ada.hud:find("Strike"))
    assert(table.concat(farvox.read_box(LOW, HIGH)) == table.concat(blocks))
end, function()
    equal(test.join("bea").player:count("quake_maul"), 1)
    equal(test.join("ada").player:count("quake_maul"), 1)
end)

test.case("Galecrest lands between its dives", function()
    local ada, galecrest = arena("galecrest", "normal")
    ada.player:teleport(at(0, 8))
    farvox.wait(1)
    local highest = 0
    fight_to_the_end(ada, galecrest, function() highest = math.max(highest, galecrest.position.y) end)
    assert(highest > 6)
    assert(table.concat(harms, " "):find("galecrest") and table.concat(harms, " "):find("blow"))
    equal(ada.player:count("storm_wing"), 1)
end)

test.case("the Duskwarden kneels to four fires, and its fall is the ending", function()
    local ada, warden = arena("duskwarden", "normal")
    ada.player:teleport(at(0, 8))
    farvox.wait(1)
    strike(ada, warden)
    equal(warden.health, warden.max_health)
    fight_to_the_end(ada, warden, function(fight)
        for _, brazier in ipairs(fight.braziers) do
            if brazier.heat < 1 then
                return ada.player:teleport(brazier.pos)
            end
        end
    end)
    equal(ada.player:count("lodestar"), 1)
    assert(within(20, function() return ada.form end))
    assert(ada.form.text:find("Lit by ada") and ada:press("walk_on"))
    assert(ada:use_item("lodestar"))
    assert(within(2, function() return ada.form and ada.form.name:find("beacon") end))
end, function()
    local bea = test.join("bea")
    assert(within(3, function() return next(bea.beams) and bea.markers["The last light"] end))
end)

test.case("a late dodge or a jump avoids every hazard", function()
    local ada, slagmaw = arena("slagmaw", "normal")
    ada.player:teleport(at(0, 8))
    farvox.wait(1)
    local fight, blow = assert(Fight.of(slagmaw)), { damage = 5, knockback = 0, death = "fell" }
    fight.lead:cancel()
    local function jump() ada.player:push { x = 0, y = 9, z = 0 } end
    local trials = {
        { function() hazards.burst(fight, at(0, 8), 2, blow) end, 1.4, function() ada.player:teleport(at(3, 8)) end },
        { function() hazards.wave(fight, CENTRE, blow) end, 1, jump },
        { function() hazards.beam(fight, CENTRE, 90, blow) end, 1.5, jump },
    }
    for number, trial in ipairs(trials) do
        for _, answers in ipairs { false, true } do
            harms = {}
            ada.player:teleport(at(0, 8))
            trial[1]()
            farvox.wait(trial[2])
            equal(#harms, 0)
            if answers then
                trial[3]()
            end
            farvox.wait(5.5)
            equal({ number, #harms }, { number, answers and 0 or 1 })
        end
    end
end)

test.case("on peaceful it only spars, and left alone it sleeps again", function()
    local ada, slagmaw = arena("slagmaw", "peaceful")
    ada.player:teleport(at(0, 6))
    farvox.wait(2)
    assert(not Fight.of(slagmaw) and ada.hud:find("Slagmaw sleeps"))
    strike(ada, slagmaw)
    slagmaw:set_health(300)
    farvox.wait(15)
    assert(#harms == 0 and slagmaw.health > 300)
    ada.player:teleport { x = 0, y = 0, z = 10 }
    farvox.wait(8)
    equal({ Fight.of(slagmaw), slagmaw.health, ada.hud:find("Slagmaw") }, { nil, slagmaw.max_health })
    assert(vector.distance(slagmaw.position, CENTRE) < 0.1)

    ada.player:teleport(at(0, 6))
    strike(ada, slagmaw)
    ada.player:hurt(100)
    equal(ada.player:count("iron_sword"), 1)
end)

test.case("the maul digs only the ground, the wing has three gusts, and no goal needs a lair", function()
    assert(test.command("mode survival"))
    local ada = test.join("ada")
    ada.player:teleport { x = 0, y = 0, z = 0 }
    ada.player:give { "quake_maul", "storm_wing" }
    farvox.fill({ x = -2, y = 0, z = -3 }, { x = 2, y = 3, z = -2 }, "stone")
    farvox.set_block({ x = 1, y = 0, z = -2 }, "brick")
    assert(test.command("protect vault -1 0 -2 -1 0 -2"))
    ada:hold("quake_maul")
    ada:look_at { x = 0.5, y = 1.5, z = -2 }
    assert(ada:dig { x = 0, y = 1, z = -2 })
    equal(#farvox.find_blocks({ x = -2, y = 0, z = -3 }, { x = 2, y = 3, z = -2 }, "air"), 7)

    ada:look_at { x = 0.5, y = 50, z = 0.6 }
    for _ = 1, 3 do
        assert(ada:use_item("storm_wing"))
        farvox.wait(0.6)
    end
    assert(ada.player.position.y > 15 and not ada:use_item("storm_wing"))
    farvox.wait(12)
    assert(ada.player.health == 20 and ada:use_item("storm_wing"))

    -- A flat world has no places, so the journal leaves them out.
    assert(ada:shortcut("base:journal") and ada:press("chapter", { chapter = "horizon" }))
    assert(ada.form.widgets.glide and not ada.form.widgets.beacon and not ada.form.widgets.village)
    assert(not ada:press("chapter", { chapter = "guardians" }))
end)

test.case("the journal leads to each lair, where its guardian sleeps", { terrain = "default", seed = 1 }, function()
    assert(test.command("mode survival"))
    local ada = test.join("ada")
    local start = ada.player.position
    assert(ada:shortcut("base:journal") and ada:press("chapter", { chapter = "guardians" }))
    assert(ada:press("slagmaw"))
    assert(ada.hud:find("%d0 blocks %l"), ada.hud)
    ada:close()
    for lair, kind in pairs { crucible = "slagmaw", eyrie = "galecrest", last_light = "duskwarden" } do
        local spot = farvox.places.spots(assert(farvox.places.nearest(start, lair)), "guardian")[1]
        ada.player:teleport { x = spot.pos.x + 4, y = spot.pos.y, z = spot.pos.z }
        local guardian = assert(within(5, function() return farvox.entities_near(spot.pos, 2, kind)[1] end), kind)
        equal(farvox.places.of(guardian).kind, lair)
        ada:hit(guardian)
        equal({ kind, Fight.of(guardian) ~= nil }, { kind, kind ~= "duskwarden" })
    end
    assert(ada.hud:find("until you have beaten Slagmaw"))
end)
