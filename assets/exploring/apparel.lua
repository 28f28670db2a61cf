-- Treasures that are worn: boots for the road, and a crown for the sea.

local equipment = require("common.equipment")

local BOOTS_SPEED, CROWN_SPEED = 1.5, 2.2

---@type table<Player, number|false> the factor last given to each who wears either; false for none
local speeds = {}

---@param player Player
local function fit(player)
    local has_boots = equipment.wears(player, equipment.FEET, "wayfarer_boots")
    local has_crown = equipment.wears(player, equipment.HEAD, "tide_crown")
    local speed = has_boots and BOOTS_SPEED
    if player.swimming then
        speed = has_crown and CROWN_SPEED
    end
    if speed ~= (speeds[player] or false) then
        player:set_speed(speed or nil, { keep = false })
    end
    if has_boots or has_crown then
        speeds[player] = speed
    else
        speeds[player] = nil
    end
end

farvox.follow("join", function(event) fit(event.player) end)
farvox.follow("equip", function(event) fit(event.player) end)
farvox.follow("leave", function(event) speeds[event.player] = nil end)

-- No event tells of going into water or out of it.
farvox.every(0.25, function()
    for player in pairs(speeds) do
        fit(player)
    end
end)

farvox.on("harm", function(event)
    return event.cause ~= "drowning" or not equipment.wears(event.player, equipment.HEAD, "tide_crown")
end)
