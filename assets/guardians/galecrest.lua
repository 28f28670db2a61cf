-- Galecrest, on the eyrie. It keeps to the air, where only arrows reach it, and lands to rest after its dives.
--
--   phase 1  it calls lightning, dives, lands, and beats its wings as it takes off
--   phase 2  two dives, and a gale that throws whoever is not sneaking
--   phase 3  three dives, and more lightning

local Fight = require("guardians.fight")
local guardians = require("guardians.guardian")
local hazards = require("guardians.hazards")
local vector = require("common.vector")

---@type table<string, GuardianBlow>
local BLOWS = {
    dive = { damage = 13, knockback = 9, death = "was raked", blockable = true },
    lightning = { damage = 10, knockback = 3, death = "was struck by lightning" },
    buffet = { damage = 7, knockback = 11, death = "was swatted" },
    gale = { damage = 4, knockback = 9, death = "was flayed by hail" },
}

local FLIGHT_HEIGHT, FLIGHT_RADIUS, FLIGHT_SPEED = 7, 11, 11
local DIVE_SPEED, WARNING_SECONDS = 18, 1.2
local SKIM_HEIGHT = 0.4
local REST_SECONDS = 5.5
local GUSTS = 4

-- Flies straight there, or as far as it gets in the time that this should take.
---@param fight Fight
---@param goal Vector
---@param speed number
---@param each_tick fun()?
local function fly_to(fight, goal, speed, each_tick)
    local entity = fight.entity
    for _ = 1, math.ceil((vector.distance(entity.position, goal) / speed + 0.8) * 20) do
        local left = vector.distance(entity.position, goal)
        if left < math.max(speed / 14, 0.4) then
            break
        end
        entity:head(vector.towards(entity.position, goal), speed)
        fight:wait()
        if each_tick then
            each_tick()
        end
    end
    entity:stop()
end

-- Up, and to the side of the arena that is across from its foe.
---@param fight Fight
---@param foe Player
local function wheel(fight, foe)
    local entity, centre = fight.entity, fight.centre
    local side = vector.turned(vector.across(foe.position, centre), math.random(-50, 50))
    entity:play("soar", true)
    fly_to(fight, vector.above(fight:floor_at(entity.position), FLIGHT_HEIGHT), FLIGHT_SPEED)
    fly_to(fight, vector.above(vector.along(centre, side, FLIGHT_RADIUS), FLIGHT_HEIGHT), FLIGHT_SPEED)
    entity:look_at(centre)
    fight:wait(0.3)
end

---@param fight Fight
local function dive(fight)
    wheel(fight, fight:next_foe())
    local entity, aim = fight.entity, vector.above(fight:floor_at(fight:next_foe().position), SKIM_HEIGHT)
    local start = entity.position
    local way, length = vector.across(start, aim), vector.over_ground(start, aim)
    local inside_stones = vector.along(start, way, 3)
    local rake = hazards.lane(fight, inside_stones, way, WARNING_SECONDS + length / DIVE_SPEED + 0.3, BLOWS.dive)
    entity:look_at(aim)
    entity:play("rear")
    fight:sound("galecrest_shriek")
    fight:wait(WARNING_SECONDS)

    entity:play("dive", true)
    fight:sound("galecrest_rush")
    fly_to(fight, vector.along(aim, way, -math.min(3, length / 3)), DIVE_SPEED, rake)
    fly_to(fight, vector.along(aim, way, 2), DIVE_SPEED, rake)
end

-- It comes down well inside the parapet, so that nobody has to fight at the edge.
---@param fight Fight
local function rest(fight)
    local entity, centre = fight.entity, fight.centre
    local perch = vector.along(centre, vector.across(centre, entity.position), 4)
    entity:play("soar", true)
    fly_to(fight, vector.above(perch, 2), FLIGHT_SPEED)
    fly_to(fight, perch, 5)
    entity:play("reel", true)
    fight:sound("galecrest_voice")
    fight:wait(REST_SECONDS)

    entity:play("rear")
    hazards.burst(fight, entity.position, 4.5, BLOWS.buffet)
    fight:wait(hazards.BURST_SECONDS)
end

---@param fight Fight
local function call_lightning(fight)
    wheel(fight, fight:next_foe())
    fight.entity:play("call", true)
    fight:sound("galecrest_roar")
    hazards.barrage(fight, 1 + fight.phase, 2, BLOWS.lightning)
    fight:wait(0.6)
end

---@param fight Fight
local function blow_gale(fight)
    wheel(fight, fight:next_foe())
    local from = fight.entity.position
    local way = vector.across(from, fight.centre)
    local wind = { velocity = vector.along(vector.ZERO, way, 18) }
    fight.entity:play("beat", true)
    fight:sound("galecrest_gale")
    for _, player in ipairs(fight:foes()) do
        Fight.advise(player, "A gale is coming. Sneak, to duck it!")
    end
    for gust = -2, GUSTS do
        farvox.particles("gale_streaks", vector.along(vector.above(fight.centre, 1.5), way, -10), wind)
        for _, player in ipairs(fight:foes()) do
            if gust > 0 and not player.sneaking then
                hazards.land(fight, player, BLOWS.gale, from)
            end
        end
        fight:wait(0.7)
    end
end

guardians.define {
    kind = "galecrest", title = "Galecrest", epithet = "mother of storms", colour = "#7fd4ff", coat = "storm",
    radius = 15, reward = "storm_wing", advice = "The storm shields it. Wait for its dive.",
    round = function(fight)
        fight.is_exposed = false
        call_lightning(fight)
        if fight.phase >= 2 then
            blow_gale(fight)
        end
        fight.is_exposed = true
        for _ = 1, fight.phase do
            dive(fight)
        end
        rest(fight)
    end,
}
