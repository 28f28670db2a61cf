-- The Duskwarden, at the last light. A shroud turns every blow, until all four braziers of its court burn. Then it
-- kneels, and when it rises it puts them out.
--
--   phase 1  it brings the dark down on whoever stands still
--   phase 2  its lamp also sweeps a beam round the court
--   phase 3  an eclipse harms all who are not beside a fire

local Fight = require("guardians.fight")
local compass = require("common.compass")
local ending = require("guardians.ending")
local guardians = require("guardians.guardian")
local hazards = require("guardians.hazards")
local vector = require("common.vector")

---@type table<string, GuardianBlow>
local BLOWS = {
    snuff = { damage = 13, knockback = 8, death = "was snuffed out" },
    wave = { damage = 9, knockback = 9, death = "was swept into the dusk" },
    beam = { damage = 11, knockback = 4, death = "was cut down by the dark" },
    eclipse = { damage = 18, knockback = 0, death = "was eclipsed" },
}

local BRAZIER_BLOCKS = 10
local WARMTH_BLOCKS = 3
local KINDLING_SECONDS, TENDING_SECONDS = 2.5, 0.25
local KNEELING_SECONDS = 10
local ECLIPSE_SECONDS = 5

-- Each must have been beaten first, if the world has its lair.
local ELDERS = { { kind = "slagmaw", lair = "crucible", title = "Slagmaw" },
    { kind = "galecrest", lair = "eyrie", title = "Galecrest" } }

---@class Brazier
---@field pos Vector
---@field prop Entity?
---@field heat number from 0 to 1, at which it burns

---@class WardenFight: Fight
---@field braziers Brazier[]

---@param brazier Brazier
---@param heat number
local function set_heat(brazier, heat)
    brazier.heat = math.min(heat, 1)
    if brazier.prop and brazier.prop.exists then
        brazier.prop:set_look { show = { heat >= 1 and "flame" or heat > 0 and "spark" or nil } }
    end
    if heat >= 1 then
        farvox.particles("guardian_motes", vector.above(brazier.pos, 1.5))
        farvox.play_sound("brazier_catches", { pos = brazier.pos })
    end
end

---@param fight WardenFight
local function kneel(fight)
    local entity = fight.entity
    entity:watch()
    entity:set_look { show = { "bright" } }
    entity:play("reel", true)
    fight:sound("duskwarden_kneel")
    fight.is_exposed = true
    fight:wait(KNEELING_SECONDS)

    entity:play("smite")
    fight:sound("duskwarden_roar")
    fight:wait(hazards.BURST_SECONDS)
    fight.is_exposed = false
    entity:set_look { show = { "shroud" } }
    hazards.wave(fight, entity.position, BLOWS.wave)
    for _, brazier in ipairs(fight.braziers) do
        set_heat(brazier, 0)
    end
    fight:wait(2)
end

-- A brazier keeps its heat while its tender dodges.
---@param fight WardenFight
---@return boolean # whether the last one has just caught
local function tend_braziers(fight)
    local has_caught, burning = false, 0
    for _, brazier in ipairs(fight.braziers) do
        for _, player in ipairs(fight.present) do
            if brazier.heat < 1 and player.online and vector.distance(player.position, brazier.pos) < WARMTH_BLOCKS then
                fight.fighters[player] = true
                set_heat(brazier, brazier.heat + TENDING_SECONDS / KINDLING_SECONDS + 1e-6)
                local kindling = { text = "Kindling", bar = brazier.heat, colour = "gold", seconds = 1 }
                player:set_hud("guardian_advice", kindling)
                has_caught = has_caught or brazier.heat >= 1
            end
        end
        burning = burning + (brazier.heat >= 1 and 1 or 0)
    end
    return has_caught and burning == #fight.braziers
end

---@param fight WardenFight
local function raise_braziers(fight)
    fight.entity:set_look { show = { "shroud" } }
    fight.braziers = {}
    for quarter = 1, 4 do
        local pos = vector.along(fight.centre, vector.turned({ x = 0, y = 0, z = -1 }, quarter * 90), BRAZIER_BLOCKS)
        fight.braziers[quarter] = { pos = pos, prop = hazards.prop(fight, "warden_brazier", pos), heat = 0 }
    end
    fight:meanwhile(function()
        while true do
            fight:wait(TENDING_SECONDS)
            if tend_braziers(fight) then
                fight:lead_with(function() kneel(fight) end)
            end
        end
    end)
end

---@param fight Fight
local function snuff(fight)
    local entity, foe = fight.entity, fight:next_foe()
    entity:watch(foe)
    entity:walk_to(vector.along(fight.centre, vector.across(fight.centre, foe.position), 4), { within = 1 })
    fight:wait(1.6)
    entity:stop()
    entity:look_at(fight:next_foe().eye)
    entity:play("smite")
    fight:sound("duskwarden_toll")
    hazards.barrage(fight, 1, 2.6, BLOWS.snuff)
    fight:wait(1.4)
end

-- The beam starts a quarter of a turn before its foe.
---@param fight Fight
local function sweep_court(fight)
    local entity = fight.entity
    entity:watch()
    entity:play("stare", true)
    fight:sound("duskwarden_hum")
    fight:wait(0.8)
    local yaw = compass.yaw(entity.position, fight:next_foe().position) - 90
    hazards.beam(fight, entity.position, yaw, BLOWS.beam)
    fight:wait(hazards.BEAM_SECONDS)
    entity:play()
end

-- If no fire burns, there is time to kindle one.
---@param fight WardenFight
local function eclipse(fight)
    ---@param feet Vector
    ---@return boolean
    local function is_in_the_dark(feet)
        for _, brazier in ipairs(fight.braziers) do
            if brazier.heat >= 1 and vector.over_ground(brazier.pos, feet) < WARMTH_BLOCKS + 0.5 then
                return false
            end
        end
        return true
    end

    fight.entity:play("eclipse", true)
    fight:sound("duskwarden_eclipse")
    for _, player in ipairs(fight:foes()) do
        Fight.advise(player, "The light is going. Get to a fire!")
        player:set_veil { opacity = 0.5, colour = "#140a2c" }
        farvox.after(ECLIPSE_SECONDS + 0.5, function()
            if player.online then
                player:set_veil(nil)
            end
        end)
    end
    fight:wait(ECLIPSE_SECONDS)
    fight:sound("dusk_burst")
    hazards.strike(fight, BLOWS.eclipse, fight.centre, is_in_the_dark)
    fight:wait(1)
    fight.entity:play()
end

guardians.define {
    kind = "duskwarden", title = "The Duskwarden", epithet = "who put out the beacons", colour = "#b89cff",
    coat = "dusk", radius = 16, reward = "lodestar", begin = raise_braziers, fall = ending.play,
    advice = "It is shrouded. Stand by each brazier.",
    sleeps_for = function(player)
        for _, elder in ipairs(ELDERS) do
            if farvox.places.has(elder.lair) and not guardians.has_beaten(player, elder.kind) then
                return ("It sleeps until you have beaten %s."):format(elder.title)
            end
        end
    end,
    round = function(fight)
        snuff(fight)
        snuff(fight)
        if fight.phase >= 2 then
            sweep_court(fight)
        end
        if fight.phase == 3 then
            eclipse(fight --[[@as WardenFight]])
        end
    end,
}
