-- A rod casts a float, and a second use reels it in: with a fish, if the float has just gone under.

local deeds = require("deeds")
local draw_catch = require("homestead.catches")
local vector = require("common.vector")
local wording = require("common.wording")

local LOOK_SECONDS = 0.25
local BITE_SECONDS = 1.5
local NIBBLE_CHANCE = 0.3 -- at each look in the last seconds before a bite
local NIBBLE_SECONDS = 2
local CAST_SPEED, CAST_LIFT = 14, 4
local FLIGHT_SECONDS = 4
local LINE_LENGTH = 24
local LEAST_WATER = 9 -- cells within two blocks of the float

local RODS = {
    fishing_rod = { least_wait = 5, most_wait = 15, finds_treasure = false },
    gilded_rod = { least_wait = 3, most_wait = 8, finds_treasure = true },
}

---@class Cast
---@field rod string
---@field float Entity
---@field timer Timer
---@field thrown_at number
---@field bites_at number? once the float lies in water
---@field is_biting boolean?

---@type table<Player, Cast>
local casts = {}

---@param player Player
---@param why string? shown for a moment
local function end_cast(player, why)
    local cast = casts[player]
    casts[player] = nil
    cast.timer:cancel()
    cast.float:remove()
    if player.online then
        player:set_hud("fishing", why and { text = why, item = cast.rod, area = "top", seconds = 3 })
    end
end

---@param player Player
---@param cast Cast
---@param text string
local function await_bite(player, cast, text)
    local rod = RODS[cast.rod] or RODS.fishing_rod
    cast.bites_at = farvox.now() + rod.least_wait + math.random() * (rod.most_wait - rod.least_wait)
    cast.is_biting = false
    cast.float:play(nil)
    player:set_hud("fishing", { text = text, value = "", item = cast.rod, area = "top" })
end

---@param player Player
---@param cast Cast
local function land(player, cast)
    local pos = cast.float.position
    local water = farvox.find_blocks(vector.offset(pos, -2, -2, -2), vector.offset(pos, 2, 1, 2), "water", LEAST_WATER)
    if #water < LEAST_WATER then
        end_cast(player, "Nothing lives in so little water.")
        return
    end
    cast.float:set_velocity({ x = 0, y = 0, z = 0 })
    farvox.play_sound("float_lands", { pos = pos })
    farvox.particles("droplets", pos, { count = 6 })
    await_bite(player, cast, "Wait until the float goes under.")
end

---@param player Player
local function watch_float(player)
    local cast, now = casts[player], farvox.now()
    local held = player.online and player.held
    if not (held and held.item == cast.rod and cast.float.exists) then
        end_cast(player)
    elseif vector.distance(player.position, cast.float.position) > LINE_LENGTH then
        end_cast(player, "The line is not that long.")
    elseif not cast.bites_at then
        if cast.float.swimming then
            land(player, cast)
        elseif cast.float.on_ground or now > cast.thrown_at + FLIGHT_SECONDS then
            end_cast(player, "The float must land in water.")
        end
    elseif cast.is_biting then
        if now >= cast.bites_at + BITE_SECONDS then
            await_bite(player, cast, "It got away. Wait for the next.")
        end
    elseif now >= cast.bites_at then
        cast.bites_at, cast.is_biting = now, true
        cast.float:play("bite", true)
        farvox.play_sound("fish_bites", { pos = cast.float.position })
        farvox.particles("droplets", cast.float.position)
        player:set_hud("fishing",
            { text = "A bite!", value = "Reel in", item = cast.rod, area = "top", colour = "gold" })
    elseif now >= cast.bites_at - NIBBLE_SECONDS and math.random() < NIBBLE_CHANCE then
        cast.float:play("nibble")
    end
end

-- Water within reach gets the float just there. Otherwise it is thrown along the look.
---@param event ItemUse
---@return boolean
---@return string?
local function cast_line(event)
    local player, way = event.player, event.player.direction
    if not player:wear(event.slot, 0) then
        return false, "Your rod is worn out."
    end
    local is_near = event.block == "water"
    local float, why = farvox.spawn("float", is_near and vector.offset(event.pos, 0.5, 0.8, 0.5) or player.eye)
    if not float then
        return false, why
    elseif not is_near then
        float:set_velocity({ x = way.x * CAST_SPEED, y = way.y * CAST_SPEED + CAST_LIFT, z = way.z * CAST_SPEED })
    end
    local timer = farvox.every(LOOK_SECONDS, function() watch_float(player) end)
    casts[player] = { rod = event.item, float = float, timer = timer, thrown_at = farvox.now() }
    player:set_hud("fishing", nil)
    farvox.play_sound("rod_casts", { pos = player.eye })
    return true
end

---@param event ItemUse
---@return boolean|string
local function reel_in(event)
    local player, cast = event.player, casts[event.player]
    local pos = cast.is_biting and cast.rod == event.item and cast.float.exists and cast.float.position
    end_cast(player)
    farvox.play_sound("rod_reels", { pos = player.eye })
    if not pos then
        return true
    end
    local catch = draw_catch(vector.above(pos), (RODS[cast.rod] or RODS.fishing_rod).finds_treasure)
    player:wear(event.slot)
    player:give_or_drop(catch)
    farvox.particles("droplets", pos)
    farvox.play_sound("splash", { pos = pos })
    deeds.done(player, "fish", catch)
    return ("You land: %s."):format(wording.item(catch))
end

farvox.item_behaviour("rod", {
    on_use = function(event)
        if casts[event.player] then
            return reel_in(event)
        end
        return cast_line(event)
    end,
})

-- A float that a restart or a reload has left behind.
farvox.creature("float", {
    every = 2,
    think = function(float)
        for _, cast in pairs(casts) do
            if cast.float == float then
                return
            end
        end
        float:remove()
    end,
})
