-- Where a traveller is set down: beside the beacon, on firm ground and in open air, and in reach of it to go back.

local compass = require("common.compass")
local vector = require("common.vector")

local arrival = {}

---@param cell Vector
---@return boolean
local function is_open(cell)
    local block = farvox.block_info(cell)
    return not block.solid and not block.liquid
end

---@param feet Vector
---@return boolean
local function is_safe(feet)
    if not (is_open(feet) and is_open(vector.above(feet)) and farvox.block_info(vector.below(feet)).solid) then
        return false
    end
    -- An open trapdoor is solid too, but nothing to stand on.
    return farvox.raycast(vector.middle(feet), { x = 0, y = -1, z = 0 }, 1.1, { entities = false }) ~= nil
end

---@param pos Vector of the beacon
---@param side string
---@return Vector?
local function footing_on(pos, side)
    local beside = compass.beside(pos, side)
    for _, rise in ipairs { -1, 0, -2 } do
        local near = vector.above(beside, rise)
        if is_safe(near) and is_open(beside) then
            local further = compass.beside(near, side)
            return is_safe(further) and further or near
        end
    end
end

--- It tries the side that faces `yaw` first, and last the beacon's top. Friends who travel together stand apart.
---@param pos Vector of the beacon
---@param yaw number
---@return Vector? # the cell of the feet
function arrival.find(pos, yaw)
    local taken
    for quarter = 0, 3 do
        local feet = footing_on(pos, compass.side(yaw + 90 * quarter))
        if feet and not farvox.has_player(feet) then
            return feet
        end
        taken = taken or feet
    end
    local top = vector.above(pos)
    return taken or is_safe(top) and top or nil
end

return arrival
