-- Treasures that are used from the hand. They never wear out, but each needs a rest between two uses.

local equipment = require("common.equipment")
local vector = require("common.vector")

local GALE_SPEED, GALE_CUSHION_SECONDS = 40, 8
local STEP_BLOCKS = 32
local MAGPIE_BLOCKS, MAGPIE_SECONDS, MAGPIE_MARKERS = 48, 30, 8

-- The chests of a place lie at most this far from its origin.
local PLACE_REACH = 128

---@param item string
---@param rest number seconds between two uses
---@param use fun(player: Player): false|string|nil, string? as an item's `on_use`
local function trinket(item, rest, use)
    farvox.item_behaviour(item, {
        on_use = function(event)
            local player = event.player
            local left = rest - equipment.seconds_since_use(player, item)
            if left > 0 then
                return false, ("It is ready in %d s."):format(math.ceil(left))
            end
            local answer, why = use(player)
            if answer ~= false then
                equipment.note_use(player, item)
                farvox.play_sound(item, { pos = player.eye })
            end
            return answer, why
        end,
    })
end

trinket("bottled_gale", 20, function(player)
    if not player.on_ground or player.mount then
        return false, "It needs the ground under your feet."
    end
    player:push({ x = 0, y = GALE_SPEED, z = 0 })
    farvox.particles("smoke", player.position, { count = 40 })
end)

farvox.on("harm", function(event)
    return event.cause ~= "fall" or equipment.seconds_since_use(event.player, "bottled_gale") > GALE_CUSHION_SECONDS
end)

-- On the block that they look at, so that the edge of a ledge will do as well as its top.
---@param player Player
---@return Vector?
local function foothold(player)
    local hit = farvox.raycast(player.eye, player.direction, STEP_BLOCKS, { entities = false })
    if not hit or hit.face == "down" then
        return nil
    end
    local pos = assert(hit.pos)
    local feet = farvox.block_info(pos).solid and vector.above(pos) or pos
    local head = vector.above(feet)
    for _, cell in ipairs({ feet, head }) do
        local info = farvox.block_info(cell)
        if info.solid or info.liquid then
            return nil
        end
    end
    local is_firm = farvox.block_info(vector.below(feet)).solid
    return is_firm and vector.is_clear(player.eye, vector.offset(head, 0.5, 0.9, 0.5)) and feet or nil
end

trinket("stepping_glass", 6, function(player)
    local feet = foothold(player)
    if not feet then
        return false, ("Look at ground within %d blocks."):format(STEP_BLOCKS)
    elseif farvox.places.is_guarded(feet) then
        return false, "The glass clouds over: this place has to be walked."
    end
    farvox.particles("dawn_motes", player.position)
    player:teleport(feet)
    farvox.particles("dawn_motes", vector.middle(feet))
end)

-- Only the chests that places were made with, so that it finds nothing that a player has hidden.
---@param pos Vector
---@return Vector[] # nearest first
local function full_chests_near(pos)
    local found = {}
    for _, place in ipairs(farvox.places.near(pos, PLACE_REACH + MAGPIE_BLOCKS)) do
        for _, spot in ipairs(farvox.places.spots(place)) do
            local chest = spot.loot and vector.distance(pos, spot.pos) <= MAGPIE_BLOCKS and farvox.container(spot.pos)
            found[#found + 1] = chest and next(chest:slots()) and spot.pos or nil
        end
    end
    table.sort(found, function(one, other) return vector.distance(pos, one) < vector.distance(pos, other) end)
    return found
end

trinket("magpie_charm", 5, function(player)
    local chests = full_chests_near(player.position)
    for index = 1, MAGPIE_MARKERS do
        player:set_marker("glint " .. index, chests[index] and {
            pos = chests[index], label = "Glint", icon = "chest", colour = "gold", horizon = true,
            seconds = MAGPIE_SECONDS,
        })
    end
    return #chests == 0 and "Nothing glints." or "Something glints."
end)
