-- What gold and crystal open: a bell that finds ore, and a stone that takes its bearer home.

local vector = require("common.vector")
local wording = require("common.wording")

local DOWSING_REACH = 16
local DOWSING_SECONDS = 45
local ORE_COLOURS = { copper_ore = "orange", iron_ore = "white", gold_ore = "gold", crystal_ore = "cyan" }
local HOMING_SECONDS = 3

---@param pos Vector
---@param ore string
---@return Vector?
local function nearest_ore(pos, ore)
    local reach, nearest, least = DOWSING_REACH, nil, math.huge
    local low, high = vector.offset(pos, -reach, -reach, -reach), vector.offset(pos, reach, reach, reach)
    for _, cell in ipairs(farvox.find_blocks(low, high, ore, 512)) do
        local distance = vector.distance(pos, cell)
        if distance < least then
            nearest, least = cell, distance
        end
    end
    return nearest
end

---@param event ItemUse
---@return boolean|string
---@return string?
local function ring(event)
    local player, found = event.player, {}
    if not player:wear(event.slot) then
        return false, "Your bell is cracked."
    end
    for ore, colour in pairs(ORE_COLOURS) do
        local pos = nearest_ore(player.position, ore)
        local label = wording.item(ore)
        local marker = pos and { pos = pos, label = label, colour = colour, horizon = true, seconds = DOWSING_SECONDS }
        player:set_marker(ore, marker)
        found[#found + 1] = pos and label
    end
    farvox.play_sound("dowsing_bell", { pos = player.eye })
    return #found == 0 and "Nothing answers." or ("The rock answers: %s."):format(table.concat(found, ", "))
end

-- Beside the bed, or else on it.
---@param bed Vector?
---@return Vector?
local function place_by_bed(bed)
    if not bed or not farvox.block_name(bed):find("bed$") then
        return nil
    end
    local places = vector.square(bed, 1)
    table.remove(places, 1)
    places[#places + 1] = vector.above(bed)
    for _, pos in ipairs(places) do
        local feet, head = farvox.block_info(pos), farvox.block_info(vector.above(pos))
        local is_clear = not (feet.solid or feet.liquid or head.solid or head.liquid)
        if is_clear and farvox.block_info(vector.below(pos)).solid then
            return pos
        end
    end
    return nil
end

---@type table<Player, boolean>
local homing = {}

---@param player Player
---@param start Vector
---@param event ItemUse
local function arrive(player, start, event)
    local held, place = player.held, place_by_bed(player.bed)
    if not (place and held and held.item == event.item and player:may_travel(place, "home"))
        or vector.distance(start, player.position) > 1 then
        player:set_hud("homing", { text = "The stone goes cold.", item = event.item, area = "top", seconds = 3 })
    elseif player:wear(player.held_slot) then
        farvox.particles("forge_sparks", player.eye, { count = 40 })
        player:teleport(place)
    end
end

-- It takes a moment of standing still, so it is no way out of a fight or a fall.
---@param event ItemUse
---@return boolean
---@return string?
local function go_home(event)
    local player, start = event.player, event.player.position
    if homing[player] then
        return false
    elseif not player:wear(event.slot, 0) then
        return false, "Your stone is spent."
    elseif not place_by_bed(player.bed) then
        return false, "The stone needs a bed of yours, with room beside it."
    end
    homing[player] = true
    player:set_hud("homing", { text = "Stand still.", item = event.item, area = "top", seconds = HOMING_SECONDS })
    farvox.play_sound("homing_stone", { pos = player.eye })
    farvox.after(HOMING_SECONDS, function()
        homing[player] = nil
        if player.online then
            arrive(player, start, event)
        end
    end)
    return true
end

farvox.item_behaviour("dowse", { on_use = ring })
farvox.item_behaviour("go_home", { on_use = go_home })
