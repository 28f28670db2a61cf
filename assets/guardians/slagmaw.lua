-- Slagmaw, in the crucible. Nothing gets through its shell, until it charges into a wall or a pillar.
--
--   phase 1  it charges, and stamps a wave over the floor
--   phase 2  slag also rains on everyone
--   phase 3  two waves, more slag, and it turns and charges again at once after a miss

local guardians = require("guardians.guardian")
local hazards = require("guardians.hazards")
local vector = require("common.vector")

---@type table<string, GuardianBlow>
local BLOWS = {
    charge = { damage = 14, knockback = 14, death = "was trampled", blockable = true },
    wave = { damage = 8, knockback = 7, death = "was shaken apart" },
    slag = { damage = 10, knockback = 4, death = "was buried in slag" },
}

local WARNING_SECONDS = 1.3
local CHARGE_SPEED, REBOUND_SPEED = 13, 7
local OVERRUN_BLOCKS = 4
local STUNNED_SECONDS = 6

---@param fight Fight
local function stalk(fight)
    local foe = fight:next_foe()
    fight.entity:watch(foe)
    fight.entity:follow(foe, { within = 5 })
    fight:wait(1.5)
    fight.entity:stop()
end

-- It runs a little past where its foe stood, so whoever waits before a wall brings it down.
---@param fight Fight
---@return boolean # whether it crashed
local function charge(fight)
    local entity, aim = fight.entity, fight:next_foe().position
    local start = entity.position
    local way, length = vector.across(start, aim), vector.over_ground(start, aim) + OVERRUN_BLOCKS
    local trample = hazards.lane(fight, start, way, WARNING_SECONDS + 0.3, BLOWS.charge)
    entity:watch()
    entity:look_at(vector.along(vector.above(start, 1.5), way, 100))
    entity:play("paw")
    fight:sound("slagmaw_snort")
    fight:wait(WARNING_SECONDS)

    entity:play("charge", true)
    entity:head(way, CHARGE_SPEED)
    local before, has_crashed = start, false
    for tick = 1, math.ceil(length / CHARGE_SPEED * 20) + 8 do
        fight:wait()
        trample()
        local here = entity.position
        local gained = (here.x - before.x) * way.x + (here.z - before.z) * way.z
        before, has_crashed = here, tick > 4 and gained < CHARGE_SPEED / 20 * 0.6
        if has_crashed or vector.over_ground(start, here) >= length then
            break
        end
    end
    entity:stop()
    entity:play()
    if has_crashed then
        entity:set_velocity(vector.along({ x = 0, y = 5, z = 0 }, way, -REBOUND_SPEED))
    end
    return has_crashed
end

---@param fight Fight
local function lie_stunned(fight)
    fight:sound("slagmaw_crash")
    farvox.particles("ember_burst", vector.above(fight.entity.position, 2))
    fight.entity:play("reel", true)
    fight.is_exposed = true
    fight:wait(STUNNED_SECONDS)
    fight.is_exposed = false
    fight.entity:play()
    fight:wait(0.6)
end

---@param fight Fight
local function stamp(fight)
    fight.entity:play("stamp")
    fight:sound("slagmaw_heave")
    fight:wait(1.1)
    fight:sound("slagmaw_crash")
    hazards.wave(fight, fight.entity.position, BLOWS.wave)
    fight:wait(0.5)
end

---@param fight Fight
local function spew(fight)
    fight.entity:play("spew", true)
    fight:sound("slagmaw_voice")
    farvox.particles("ember_burst", vector.above(fight.entity.position, 3.5), { velocity = { x = 0, y = 8, z = 0 } })
    hazards.barrage(fight, fight.phase, 2.2, BLOWS.slag)
    fight.entity:play()
    fight:wait(0.8)
end

guardians.define {
    kind = "slagmaw", title = "Slagmaw", epithet = "the furnace that walks", colour = "#ff8a3c", coat = "ember",
    radius = 15, reward = "quake_maul", advice = "Its shell is shut. Lure it into a wall.",
    round = function(fight)
        stalk(fight)
        if charge(fight) or fight.phase == 3 and charge(fight) then
            lie_stunned(fight)
        end
        for _ = 1, fight.phase == 3 and 2 or 1 do
            stamp(fight)
        end
        fight:wait(1.2)
        if fight.phase >= 2 then
            spew(fight)
        end
    end,
}
