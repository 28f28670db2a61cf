-- What players do to fields: till, sow, feed and harvest.

local crops = require("homestead.crops")
local deeds = require("deeds")
local growth = require("homestead.growth")
local vector = require("common.vector")
local wording = require("common.wording")

local LEAST_LIGHT = 8
local SEED_CHANCE = 0.25 -- in wild ground
local HOME_WEIGHT = 5    -- against 1 for a crop that is not of that biome
local SPARE_SEED_CHANCE = 0.4

-- True for wild ground, which holds seeds.
local TILLABLE = {
    grass = true, forest_floor = true, moss = true,
    dirt = false, coarse_dirt = false, rooted_dirt = false, mud = false, path = false,
}
local WIDE_HOES = { iron_hoe = true, crystal_hoe = true }

---@type table<string, Crop>, table<string, Crop>
local by_seed, by_ripe_block = {}, {}
for _, crop in ipairs(crops) do
    by_seed[crop.seed], by_ripe_block["ripe_" .. crop.name] = crop, crop
end

-- Every seed turns up in every biome, so that any world has them all.
---@param pos Vector
---@return string
local function wild_seed(pos)
    local lots = {}
    for _, crop in ipairs(crops) do
        for _ = 1, growth.is_at_home(crop, pos) and HOME_WEIGHT or 1 do
            lots[#lots + 1] = crop.seed
        end
    end
    return lots[math.random(#lots)]
end

---@param player Player
---@param pos Vector
---@return boolean
---@return string? # the seed that turned up, or why not
local function till_cell(player, pos)
    local is_wild, cover = TILLABLE[farvox.block_name(pos)], farvox.block_info(vector.above(pos))
    if is_wild == nil then
        return false, "A hoe tills grass and earth."
    elseif not cover.replaceable or cover.liquid then
        return false, "Something lies on that ground."
    end
    local is_done, why = farvox.may_build(player, pos)
    if is_done and cover.name ~= "air" then
        is_done, why = farvox.may_build(player, vector.above(pos))
        is_done = is_done and farvox.dig_block(vector.above(pos))
    end
    if not (is_done and farvox.set_block(pos, "farmland")) then
        return false, why
    end
    growth.update_field(pos)
    farvox.particles("clods", vector.offset(pos, 0.5, 1, 0.5))
    local seed = is_wild and player.mode == "survival" and math.random() < SEED_CHANCE and wild_seed(pos) or nil
    if seed then
        player:exchange_with_block(pos, {}, seed)
    end
    return true, seed
end

---@param event ItemUse
---@return boolean|string
---@return string?
local function till(event)
    local player, pos = event.player, event.pos
    if not pos then
        return false
    elseif not player:wear(event.slot, 0) then
        return false, "Your hoe is worn out."
    elseif farvox.block_info(pos).replaceable then
        pos = vector.below(pos)
    end
    local found = {}
    for number, cell in ipairs(vector.square(pos, WIDE_HOES[event.item] and not player.sneaking and 1 or 0)) do
        local is_done, detail = till_cell(player, cell)
        if is_done then
            player:wear(event.slot)
            found[#found + 1] = detail and wording.item(detail)
        elseif number == 1 then
            return false, detail
        end
    end
    farvox.play_sound("till", { pos = vector.middle(pos) })
    deeds.done(player, "till", event.item)
    return #found == 0 or ("You turn up: %s."):format(table.concat(found, ", "))
end

---@param event ItemUse
---@return boolean
---@return string?
local function sow(event)
    local player, crop = event.player, by_seed[event.item]
    if event.block ~= "farmland" then
        -- Carrots and beans are food too, and are eaten where they cannot be sown.
        return false, event.block and crop.seed ~= crop.name and "Seeds need a field. Till one with a hoe." or nil
    end
    local pos = vector.above(event.pos)
    if farvox.block_name(pos) ~= "air" then
        return false, "Something is there already."
    elseif math.max(farvox.light(pos)) < LEAST_LIGHT then
        return false, "It is too dark here for anything to grow."
    end
    local is_done, why = farvox.may_build(player, pos)
    if is_done then
        is_done, why = player:exchange_with_block(pos, event.item, {}, crop.name .. "_crop")
    end
    if is_done then
        farvox.play_sound("sow", { pos = vector.middle(pos) })
        deeds.done(player, "sow", crop.name)
    end
    return is_done, why
end

-- The plant is sown again from its own seed.
---@param player Player
---@param pos Vector
---@return boolean
local function harvest_cell(player, pos)
    local crop = by_ripe_block[farvox.block_name(pos)]
    if not crop or not farvox.may_build(player, pos) then
        return false
    end
    local gain = { { item = crop.name, count = math.random(crop.yield[1], crop.yield[2]) } }
    if crop.seed ~= crop.name and math.random() < SPARE_SEED_CHANCE then
        gain[2] = { item = crop.seed }
    end
    local young = ("%s_crop[stage=%d]"):format(crop.name, crop.regrows and 1 or 0)
    if not player:exchange_with_block(pos, {}, gain, young) then
        return false
    end
    farvox.particles("chaff", vector.middle(pos))
    deeds.done(player, "harvest", crop.name)
    return true
end

---@param event BlockUse
local function harvest(event)
    local player, held = event.player, event.player.held
    local reaps = held and held.item == "sickle" and player:wear(player.held_slot)
    for _, cell in ipairs(vector.square(event.pos, reaps and 1 or 0)) do
        harvest_cell(player, cell)
    end
    farvox.play_sound("harvest", { pos = vector.middle(event.pos) })
end

---@param event ItemUse
---@return boolean
---@return string?
local function feed(event)
    local crop = growth.young[event.block]
    if not crop then
        return false, event.block and "Compost makes a young crop grow." or nil
    end
    local is_done, why = farvox.may_build(event.player, event.pos)
    if is_done then
        is_done, why = event.player:exchange_with_block(event.pos, event.item, {})
    end
    if is_done then
        growth.advance(event.pos, crop)
        farvox.particles("chaff", vector.middle(event.pos))
        farvox.play_sound("sow", { pos = vector.middle(event.pos) })
    end
    return is_done, why
end

farvox.item_behaviour("hoe", { on_use = till })
farvox.item_behaviour("seed", { on_use = sow })
farvox.item_behaviour("compost", { on_use = feed })
farvox.behaviour("harvest", { on_use = harvest })
farvox.follow("dig", function(event)
    if by_ripe_block[event.block] then
        deeds.done(event.player, "harvest", by_ripe_block[event.block].name)
    end
end)
