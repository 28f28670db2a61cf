local Monster = require("creatures.monsters.monster")
local daytime = require("common.daytime")
local senses = require("creatures.monsters.senses")
local vector = require("common.vector")
local within = require("tests.helpers").within
local test = farvox.test

local HOME = { x = 0.5, y = 0, z = 0.5 }
local GRACE = 15
local LEAST_WARNING = 0.6

-- What a player at a 100 ms round trip loses: 150 ms of delay in their picture, and the round trip.
local LAG = 0.25

-- How far away each starts, and where a player who knows it goes.
local DUELS = {
    wickwight = { from = 4, escape = "back" },
    hushhound = { from = 6, escape = "aside" },
    gloamhart = { from = 9, escape = "aside" },
    pallmoth = { from = 5, height = 4, escape = "aside" },
    thistlejack = { from = 9, escape = "aside" },
    puddock = { from = 6, escape = "aside" },
    lodecrab = { from = 2, escape = "back" },
    knell = { from = 5, escape = "back" },
    kilnback = { from = 6, escape = "aside" },
    lurefin = { from = 4, water = true, escape = "aside" },
}

local harms, warnings = {}, {}

local function night(difficulty)
    assert(test.command("mode survival"))
    assert(test.command("difficulty " .. (difficulty or "normal")))
    farvox.set_time_of_day(0.9)

    -- Only what the test spawns is wanted.
    farvox.every(0.05, function()
        for _, entity in ipairs(farvox.entities_near(HOME, 80)) do
            if entity.wild then
                entity:remove()
            end
        end
    end)
    farvox.follow("harm", function(event)
        if event.creature then
            harms[#harms + 1] = { at = farvox.now(), amount = event.amount }
        end
    end)
    local play_sound = farvox.play_sound
    farvox.play_sound = function(name, options) -- luacheck: ignore 122
        if name:find("_windup$") then
            warnings[#warnings + 1] = farvox.now()
        end
        play_sound(name, options)
    end
    return assert(test.join("ada"))
end

local function clear(ada)
    for _, entity in ipairs(farvox.entities_near(HOME, 80)) do
        entity:remove()
    end
    farvox.fill({ x = -12, y = 0, z = -12 }, { x = 12, y = 5, z = 12 }, "air")
    farvox.set_time_of_day(0.9)
    farvox.wait(0.5)
    ada.player:teleport(HOME)
    ada.player:set_health(20)
    harms, warnings = {}, {}
end

local function flood()
    farvox.fill({ x = -7, y = 0, z = -7 }, { x = 7, y = 2, z = 7 }, "glass")
    farvox.fill({ x = -6, y = 0, z = -6 }, { x = 6, y = 2, z = 6 }, "water")
end

local function spawn(kind, blocks)
    local duel = DUELS[kind]
    return assert(farvox.spawn(kind, { x = 0.5, y = duel.height or 0, z = 0.5 - (blocks or duel.from) }, { yaw = 180 }))
end

-- A knell hears only steps.
local function make_noise(ada, kind)
    for step = 1, kind == "knell" and 20 or 0 do
        if not warnings[1] then
            ada:walk_to({ x = step % 2, y = 0, z = 0 })
        end
    end
end

local function duel(ada, kind)
    clear(ada)
    if DUELS[kind].water then
        flood()
    end
    local entity = spawn(kind)
    make_noise(ada, kind)
    return entity
end

test.case("every monster warns before it harms, and misses a player who answers late", function()
    local ada = night()
    farvox.wait(GRACE)
    for kind in pairs(Monster.kinds) do
        duel(ada, kind)
        assert(within(12, function() return harms[1] end), kind .. " never harmed a player who stood still")
        assert(warnings[1] and harms[1].at - warnings[#warnings] >= LEAST_WARNING, kind .. " gave too little warning")

        local entity = duel(ada, kind)
        assert(within(12, function() return warnings[1] end), kind .. " never attacked")
        farvox.wait(math.max(Monster.kinds[kind].windup - 0.7, 0) + LAG)
        local here = ada.player.position
        local away = vector.across(entity.position, here)
        ada:walk_to(vector.along(here, DUELS[kind].escape == "aside" and vector.turned(away, 90) or away, 4))
        within(1, function() return warnings[2] end)
        assert(not harms[1], kind .. " hit a player who had dodged")
    end
end)

test.case("walls, doors and fences protect from every monster, and stay whole", function()
    local ada = night("hard")
    farvox.wait(GRACE)
    local low, high = { x = -1, y = 0, z = -1 }, { x = 1, y = 2, z = 1 }
    for kind in pairs(Monster.kinds) do
        for _, wall in ipairs({ "glass", "door", "oak_fence" }) do
            -- A burr flies over a fence, as an arrow does.
            if kind ~= "thistlejack" or wall ~= "oak_fence" then
                clear(ada)
                if DUELS[kind].water then
                    flood()
                end
                farvox.fill(low, high, "glass")
                farvox.fill({ x = 0, y = 0, z = 0 }, { x = 0, y = 1, z = 0 }, DUELS[kind].water and "water" or "air")
                farvox.fill({ x = 0, y = 0, z = -1 }, { x = 0, y = 1, z = -1 }, wall == "glass" and "glass" or "air")
                assert(farvox.set_block({ x = 0, y = 0, z = -1 }, wall))
                local built = farvox.find_blocks(low, high, { "glass", wall })

                -- Its own sense would not try, so it is made to.
                local monster = Monster.of(spawn(kind, 2))
                monster:hunt(ada.player, true)
                monster:attack()
                farvox.wait(4)
                assert(warnings[1], kind .. " never tried")
                assert(not harms[1], ("%s struck through %s"):format(kind, wall))
                test.equal(farvox.find_blocks(low, high, { "glass", wall }), built)
                assert(wall ~= "door" or not farvox.block_property({ x = 0, y = 0, z = -1 }, "open"))
            end
        end
    end
end)

test.case("monsters spare newcomers, builders, the lit and livestock, give up, and go at dawn", function()
    local ada = night()
    local function is_hunting(entity)
        return Monster.of(entity).state ~= "roam"
    end

    local wight = spawn("wickwight")
    assert(not within(GRACE - 2, function() return is_hunting(wight) end), "no grace after joining")
    assert(within(20, function() return harms[1] end))
    ada.player:hurt(20)
    harms = {}
    assert(not within(GRACE * 2, function() return harms[1] end), "it struck someone who had not got up")
    ada:look_at({ x = 9, y = 1, z = 9 })
    assert(not within(GRACE - 2, function() return harms[1] end), "no grace after getting up")
    clear(ada)
    spawn("wickwight")
    assert(within(10, function() return harms[1] end), "the grace never ended")

    clear(ada)
    ada.player:set_mode("creative")
    wight = spawn("wickwight")
    assert(not within(6, function() return is_hunting(wight) end), "it hunted in creative")
    ada.player:set_mode()

    clear(ada)
    farvox.set_block({ x = 1, y = 0, z = 0 }, "torch")
    farvox.wait(1)
    for _, kind in ipairs({ "hushhound", "gloamhart", "pallmoth", "thistlejack", "puddock" }) do
        spawn(kind)
    end
    assert(not within(12, function() return warnings[1] end), "a torch kept nothing off")
    wight = spawn("wickwight")
    assert(within(8, function() return wight.health < wight.max_health end), "wax does not melt")

    clear(ada)
    farvox.fill({ x = 0, y = 0, z = 0 }, { x = 0, y = 4, z = 0 }, "stone")
    ada.player:teleport(vector.above(HOME, 5))
    wight = spawn("wickwight")
    assert(within(20, function() return Monster.of(wight).state == "sulk" end), "it never gave up")
    spawn("pallmoth")
    assert(within(15, function() return harms[1] end), "a pillar is safe from a moth")

    clear(ada)
    local jack, bystander = spawn("thistlejack"), spawn("lodecrab", 5)
    bystander:hurt(1, { attacker = jack })
    test.equal(bystander.health, bystander.max_health)

    local hound = spawn("hushhound")
    farvox.wait(1)
    farvox.set_time_of_day(0.26)
    assert(within(2, function() return Monster.of(hound).state == "fade" end))
    assert(within(7, function() return not hound.exists and not jack.exists end), "the night outlasted the dawn")
    assert(bystander.exists, "a cave's creature went at dawn")
end)

test.case("each counter works", function()
    local ada = night()
    local function health_lost(entity, options)
        local before = entity.health
        entity:hurt(1, options)
        return before - entity.health
    end
    local blow = { attacker = ada.player, cause = "blow" }

    local crab = spawn("lodecrab")
    test.equal(health_lost(crab, blow), 0)
    ada.player:set_slot(1, "wooden_pickaxe")
    test.equal(health_lost(crab, blow), 1)

    clear(ada)
    local kiln = spawn("kilnback")
    test.equal(health_lost(kiln, blow), 0)
    kiln:set_yaw(0)
    test.equal(health_lost(kiln, blow), 1)

    clear(ada)
    spawn("knell", 2)
    assert(not within(6, function() return warnings[1] end), "a knell heard someone who stood still")

    clear(ada)
    farvox.fill({ x = -2, y = 0, z = 3 }, { x = 2, y = 2, z = 3 }, "oak_log")
    local hart = Monster.of(spawn("gloamhart"))
    assert(within(5, function() return warnings[1] end))
    farvox.wait(0.6)
    ada:walk_to({ x = 4, y = 0, z = 0 })
    assert(within(2, function() return hart.state == "reel" end), "a wall did not daze it")

    clear(ada)
    assert(ada.player:set_slot(2, "shield"))
    local wight = Monster.of(spawn("wickwight"))
    ada:look_at(vector.above(wight.entity.position, 1.6))
    assert(ada:use_item("shield"))
    assert(within(6, function() return wight.state == "reel" end), "a shield did not stagger it")
    assert(not harms[1])
    ada:release()

    clear(ada)
    local pack = { Monster.of(spawn("hushhound")), Monster.of(spawn("hushhound")), Monster.of(spawn("hushhound")) }
    assert(within(12, function() return warnings[3] end))
    assert(warnings[2] - warnings[1] >= 0.7 and warnings[3] - warnings[2] >= 0.7, "the pack did not take turns")
    pack[1].entity:hurt(100, blow)
    test.equal({ pack[2].state, pack[3].state }, { "sulk", "sulk" })
end)

test.case("on hard monsters hit harder, try again, call other kinds, remember, and brave more light", function()
    local ada = night()
    farvox.wait(GRACE)
    local burrs, shoot = 0, farvox.shoot
    farvox.shoot = function(...) -- luacheck: ignore 122
        burrs = burrs + 1
        return shoot(...)
    end

    local function observe()
        local seen = {}
        duel(ada, "wickwight")
        seen.harm = assert(within(12, function() return harms[1] end)).amount

        -- Its prey slips behind it, where the blow does not reach.
        local wight = Monster.of(duel(ada, "wickwight"))
        assert(within(12, function() return warnings[1] end))
        farvox.wait(0.3)
        ada.player:teleport(vector.along(wight.entity.position, vector.across(HOME, wight.entity.position), 1.2))
        assert(within(4, function() return wight.state == "recover" end))
        seen.tries = #warnings

        duel(ada, "thistlejack")
        burrs = 0
        assert(within(12, function() return burrs > 0 end))
        seen.burrs = burrs

        clear(ada)
        for _ = 1, 3 do
            spawn("hushhound")
        end
        assert(within(12, function() return warnings[2] end))
        seen.bite_together = warnings[2] - warnings[1] < 0.7

        -- One that is walled in can only have been called, and never sees its prey.
        clear(ada)
        farvox.fill({ x = -1, y = 0, z = -12 }, { x = 1, y = 2, z = -10 }, "stone")
        farvox.fill({ x = 0, y = 0, z = -11 }, { x = 0, y = 1, z = -11 }, "air")
        local hound, caller = Monster.of(spawn("hushhound", 11)), Monster.of(spawn("wickwight"))
        assert(within(5, function() return caller.state ~= "roam" end))
        seen.calls = hound.state == "hunt"
        caller.entity:remove()
        hound:hunt(ada.player, true)
        seen.remembers = not within(7, function() return hound.state ~= "hunt" end)

        clear(ada)
        farvox.set_block({ x = 0, y = 0, z = 6 }, "torch")
        farvox.wait(2)
        local beyond_shunned = senses.light_on(ada.player) - Monster.kinds.hushhound.shuns
        assert(beyond_shunned == 0 or beyond_shunned == 1, beyond_shunned)
        spawn("hushhound")
        seen.braves_light = within(6, function() return warnings[1] ~= nil end)
        return seen
    end

    test.equal(observe(), { harm = 3, tries = 1, burrs = 1,
        bite_together = false, calls = false, remembers = false, braves_light = false })
    assert(test.command("difficulty hard"))
    test.equal(observe(), { harm = 4, tries = 2, burrs = 3,
        bite_together = true, calls = true, remembers = true, braves_light = true })
end)

test.case("nobody can sleep while a monster hunts them", function()
    local ada, bed = night(), { x = 2, y = 0, z = 0 }
    farvox.wait(GRACE)
    farvox.set_block(bed, "bed")
    local wight = Monster.of(spawn("wickwight", 12))
    assert(within(5, function() return wight.state == "hunt" end))
    farvox.wait(0.6)
    test.equal({ ada:use(bed) }, { true, "This is your bed, but you cannot sleep while something hunts you" })
    test.equal({ ada.player.lying, ada.player.bed }, { false, bed })

    wight.entity:remove()
    farvox.wait(4.5)
    assert(ada:use(bed) and ada.player.lying)
    assert(within(4, function() return not daytime.is_night() end), "the night did not end")
end)

test.case("the gear that is made of monsters does what it promises", function()
    local ada = night()
    local player = ada.player
    local wards = { fall = { 38, "moth_cape" }, burning = { 38, "kiln_coat" }, drowning = { 37, "diving_helmet" } }
    for cause, piece in pairs(wards) do
        assert(player:hurt(1, { cause = cause }))
        assert(player:set_slot(piece[1], piece[2]))
        assert(not player:hurt(3, { cause = cause }), piece[2] .. " did not help")
        test.equal(player:slot(piece[1]).wear, 3)
    end

    farvox.fill({ x = 2, y = 0, z = -1 }, { x = 4, y = 1, z = 1 }, "stone")
    assert(player:set_slot(40, "leaping_boots"))
    farvox.wait(1.5)
    assert(ada:walk_to({ x = 3, y = 2, z = 0 }), "the boots did not leap two blocks")

    farvox.wait(GRACE)
    clear(ada)
    assert(player:set_slot(38, "hush_cloak"))
    local crab = Monster.of(spawn("lodecrab", 2))
    assert(not within(3, function() return crab.state ~= "roam" end), "the cloak hid nothing")

    player:give({ "hand_bell", "gloam_horn", "lode_compass", "2 burr" })
    assert(ada:use_item("gloam_horn"))
    farvox.wait(0.5)
    assert(ada.markers.lodecrab)
    assert(ada:use_item("hand_bell"))
    test.equal(crab.state, "reel")
    assert(not ada:use_item("hand_bell"))

    ada:look_at(vector.above(crab.entity.position, 0.4))
    assert(ada:use_item("burr"))
    assert(within(1, function() return crab.entity.health < crab.entity.max_health end), "the burr did no harm")
    test.equal(player:count("burr"), 1)

    clear(ada)
    assert(ada:use_item("lode_compass"))
    player:teleport({ x = 10, y = 0, z = 0 })
    farvox.wait(0.5)
    assert(ada:use_item("lode_compass"))
    farvox.wait(0.5)
    assert(vector.distance(ada.markers.Lodestone, HOME) < 1.5)
end)
