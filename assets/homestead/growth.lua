-- How crops grow, and how fields get wet.
--
-- A growing crop has one block timer, for its next stage, and a ripe one has none. So a plant costs three calls,
-- whether or not anyone is near, and then nothing. A field looks for water at those calls and when a block beside it
-- changes. Its own timer runs only while it is wet from a bucket.

local crops = require("homestead.crops")
local vector = require("common.vector")

local STAGES = 3
local WATER_REACH = 4
local DRY_SLOWNESS = 3
local HOME_QUICKNESS = 1.25
local BEAT_SECONDS = 10

local growth = { WATER_REACH = WATER_REACH }

---@type table<string, Crop> by the name of the block while it grows
growth.young = {}

---@param crop Crop
---@param pos Vector
---@return boolean
function growth.is_at_home(crop, pos)
    local biome = farvox.biome(pos)
    for _, home in ipairs(crop.biomes) do
        if home == biome then
            return true
        end
    end
    return false
end

-- Timers end on a common beat, so that a field which nobody is near is loaded once for many plants.
---@param pos Vector
---@param seconds number
local function start_timer(pos, seconds)
    local now = farvox.now()
    farvox.start_block_timer(pos, math.max((now + seconds + BEAT_SECONDS / 2) // BEAT_SECONDS * BEAT_SECONDS - now, 1))
end

---@param field Vector
---@return boolean
local function is_near_water(field)
    local low = vector.offset(field, -WATER_REACH, -1, -WATER_REACH)
    local high = vector.offset(field, WATER_REACH, 1, WATER_REACH)
    return #farvox.find_blocks(low, high, "water", 1) > 0
end

-- Makes a field look as wet as it is, and has its crop follow. Tells whether that changed anything.
---@param field Vector
---@return boolean
function growth.update_field(field)
    local was_wet = farvox.block_name(field) == "farmland" and farvox.block_property(field, "wet")
    local is_wet = farvox.block_name(field) == "farmland" and (farvox.block_timer(field) ~= nil or is_near_water(field))
    if is_wet == was_wet then
        return false
    end
    farvox.set_block_properties(field, { wet = is_wet })
    local plant = vector.above(field)
    local left = growth.young[farvox.block_name(plant)] and farvox.block_timer(plant)
    if left then
        start_timer(plant, is_wet and left / DRY_SLOWNESS or left * DRY_SLOWNESS)
    end
    return true
end

---@param pos Vector
---@param reach integer
function growth.update_fields_around(pos, reach)
    local low, high = vector.offset(pos, -reach, -1, -reach), vector.offset(pos, reach, 1, reach)
    for _, field in ipairs(farvox.find_blocks(low, high, "farmland")) do
        growth.update_field(field)
    end
end

---@param pos Vector
---@param crop Crop
local function schedule(pos, crop)
    local field = vector.below(pos)
    growth.update_field(field)
    local seconds = crop.minutes * 60 / STAGES * (0.8 + 0.4 * math.random())
    if not farvox.block_property(field, "wet") then
        seconds = seconds * DRY_SLOWNESS
    end
    start_timer(pos, growth.is_at_home(crop, pos) and seconds / HOME_QUICKNESS or seconds)
end

-- To its next stage. If the write fails, as on a full disk, it tries again a stage later.
---@param pos Vector
---@param crop Crop
function growth.advance(pos, crop)
    local stage = farvox.block_property(pos, "stage") + 1
    farvox.stop_block_timer(pos)
    if stage < STAGES then
        farvox.set_block_properties(pos, { stage = stage })
    elseif farvox.set_block(pos, "ripe_" .. crop.name) then
        return
    end
    schedule(pos, crop)
end

for _, crop in ipairs(crops) do
    growth.young[crop.name .. "_crop"] = crop
    farvox.behaviour(crop.name .. "_crop", {
        on_timer = function(event) growth.advance(event.pos, crop) end,
        -- However it came: sown, pasted or rolled back.
        on_change = function(event)
            if growth.young[event.block] == crop and not farvox.block_timer(event.pos) then
                schedule(event.pos, crop)
            end
        end,
    })
end

-- Water that has come to one field, or left it, does so for those around. They follow as each hears of its neighbour.
---@param event BlockCall
local function check_water(event)
    growth.update_field(event.pos)
end

farvox.behaviour("farmland", { on_neighbour_change = check_water, on_timer = check_water })

return growth
