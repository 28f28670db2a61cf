-- The giant bean: a stalk to climb, to look out from, and to glide from.

local compass = require("common.compass")
local vector = require("common.vector")

local HEIGHT = 96
local LEAF_EVERY = 6
local STALK, LEAF = "moss", "azalea_leaves"
local CORNERS = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } }
local SOILS = { grass = true, dirt = true, coarse_dirt = true, forest_floor = true, farmland = true, mud = true }

---@param root Vector
---@param pos Vector
---@param block string
---@return boolean # whether it grew there
local function grow(root, pos, block)
    local info = farvox.block_info(pos)
    local would_bury = farvox.block_info(block).solid and farvox.has_player(pos)
    local is_free = info.replaceable and not info.liquid and not would_bury
    return is_free and farvox.may_affect(root, pos) and farvox.set_block(pos, block)
end

---@param root Vector
---@param pos Vector a cell of the stalk
---@param corner integer[]
local function put_out_leaf(root, pos, corner)
    for _, cell in ipairs({ { 1, 1 }, { 2, 1 }, { 1, 2 }, { 2, 2 }, { 3, 3 } }) do
        grow(root, vector.offset(pos, corner[1] * cell[1], 0, corner[2] * cell[2]), LEAF)
    end
end

-- A block each tick, until it has its height or something is in its way.
---@param root Vector
local function rise(root)
    local top = root
    for height = 1, HEIGHT do
        for _, side in ipairs(compass.SIDES) do
            grow(root, compass.beside(top, side), ("vine[facing=%s]"):format(side))
        end
        if height % LEAF_EVERY == 0 then
            put_out_leaf(root, top, CORNERS[height // LEAF_EVERY % #CORNERS + 1])
        end
        if height == HEIGHT or not grow(root, vector.above(top), STALK) then
            break
        end
        top = vector.above(top)
        farvox.wait()
    end
    for _, corner in ipairs(CORNERS) do
        put_out_leaf(root, top, corner)
    end
end

farvox.item_behaviour("giant_bean", {
    on_use = function(event)
        local player, root = event.player, event.pos and vector.above(event.pos)
        if not (root and SOILS[event.block] and farvox.block_info(root).replaceable and farvox.sees_sky(root)) then
            return false, "Plant it in soil, under the open sky."
        elseif farvox.has_player(root) then
            return false, "Stand clear of it."
        end
        local allowed, why = farvox.may_build(player, root)
        if allowed then
            allowed, why = player:exchange_with_block(root, "giant_bean", {}, STALK)
        end
        if not allowed then
            return false, why
        end
        farvox.play_sound("giant_bean", { pos = root })
        farvox.task(function() rise(root) end)
    end,
})
