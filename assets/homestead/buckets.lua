-- Buckets take up water and lava, pour them out, and water fields.

local deeds = require("deeds")
local growth = require("homestead.growth")
local vector = require("common.vector")

local WATERING_REACH = 2
local WATERED_SECONDS = 20 * 60
local LAVA_REACH, LAVA_FALL = 5, 16

local LIQUID_IN = { water_bucket = "water", lava_bucket = "lava" }

---@param player Player
---@param pos Vector
---@param taken string
---@param given string
---@param block string? what the cell becomes
---@return boolean
---@return string?
local function exchange(player, pos, taken, given, block)
    local is_done, why = farvox.may_build(player, pos)
    if is_done then
        is_done, why = player:exchange_with_block(pos, taken, given, block)
    end
    if is_done then
        local is_lava = taken == "lava_bucket" or given == "lava_bucket"
        farvox.play_sound(is_lava and "lava_slops" or taken == "bucket" and "bucket_fills" or "bucket_pours",
            { pos = vector.middle(pos) })
        growth.update_fields_around(pos, growth.WATER_REACH)
    end
    return is_done, why
end

---@param event ItemUse
---@return boolean
---@return string?
local function fill(event)
    if not event.pos then
        return false
    end
    local liquid, left = event.block, "air"
    if farvox.block_property(event.state, "waterlogged") then
        liquid, left = "water", farvox.with_properties(event.state, { waterlogged = false })
    elseif liquid ~= "water" and liquid ~= "lava" then
        return false, "A bucket takes up water or lava."
    elseif farvox.block_property(event.state, "level") ~= 0 then
        return false, "That runs too thin. Dip the bucket where it springs."
    end
    local is_done, why = exchange(event.player, event.pos, event.item, liquid .. "_bucket", left)
    if is_done then
        deeds.done(event.player, "fill_bucket", liquid .. "_bucket")
    end
    return is_done, why
end

---@param player Player
---@param field Vector
---@return boolean
---@return string?
local function water_fields(player, field)
    local is_done, why = exchange(player, field, "water_bucket", "bucket")
    for _, cell in ipairs(is_done and vector.square(field, WATERING_REACH) or {}) do
        if farvox.block_name(cell) == "farmland" and farvox.may_build(player, cell) then
            farvox.start_block_timer(cell, WATERED_SECONDS)
            growth.update_field(cell)
            farvox.particles("droplets", vector.offset(cell, 0.5, 1, 0.5), { count = 4 })
        end
    end
    return is_done, why
end

-- Why lava from there could burn a player whom the pourer may not fight, or an animal that another keeps.
---@param player Player
---@param pos Vector
---@return string?
local function danger_to_others(player, pos)
    local centre = vector.middle(pos)
    ---@param feet Vector
    ---@return boolean
    local function is_in_its_way(feet)
        return math.abs(feet.x - centre.x) + math.abs(feet.z - centre.z) <= LAVA_REACH and feet.y < pos.y + 1
    end
    for _, other in ipairs(farvox.players_near(centre, LAVA_FALL)) do
        local is_spared = other ~= player and other.mode == "survival" and not (player.pvp and other.pvp)
        if is_spared and is_in_its_way(other.position) then
            return ("It could burn %s."):format(other.name)
        end
    end
    for _, animal in ipairs(farvox.entities_near(centre, LAVA_FALL)) do
        if animal.owner and animal.owner ~= player and is_in_its_way(animal.position) then
            return ("It could burn %s's %s."):format(animal.owner.name, animal.kind)
        end
    end
    return nil
end

---@param event ItemUse
---@return boolean
---@return string?
local function pour(event)
    local player, pos, before, liquid = event.player, event.pos, event.before, LIQUID_IN[event.item]
    if not pos or not before then
        return false
    end
    if liquid == "water" then
        local field = growth.young[event.block] and vector.below(pos) or pos
        if farvox.block_name(field) == "farmland" and not player.sneaking then
            return water_fields(player, field)
        elseif farvox.block_property(event.state, "waterlogged") == false then
            local flooded = farvox.with_properties(event.state, { waterlogged = true })
            return exchange(player, pos, event.item, "bucket", flooded)
        end
    end
    -- Onto the other liquid it is poured from above, so that the two meet as they do in nature.
    local aimed = farvox.block_info(pos)
    pos = aimed.replaceable and (aimed.name == liquid or not aimed.liquid) and pos or before
    local target = farvox.block_info(pos)
    local danger = liquid == "lava"
        and (farvox.has_player(pos) and "Someone is standing there." or danger_to_others(player, pos))
    if not target.replaceable then
        return false, "There is no room for it there."
    elseif danger then
        return false, danger
    elseif target.name ~= "air" and not target.liquid and farvox.may_build(player, pos) then
        farvox.dig_block(pos)
    end
    return exchange(player, pos, event.item, "bucket", liquid)
end

farvox.item_behaviour("empty_bucket", { on_use = fill })
farvox.item_behaviour("full_bucket", { on_use = pour })
