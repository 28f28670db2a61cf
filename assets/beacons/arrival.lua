-- Where a traveller is set down: beside the beacon, on firm ground and in open air, and in reach of it to go back.

local bearings = require("beacons.bearings")

local SIDES = { { x = 0, z = -1 }, { x = 1, z = 0 }, { x = 0, z = 1 }, { x = -1, z = 0 } }

local arrival = {}

---@param x integer
---@param y integer
---@param z integer
---@return boolean
local function is_open(x, y, z)
    local block = farvox.block_info({ x = x, y = y, z = z })
    return not block.solid and not block.liquid
end

---@param feet Vector
---@return boolean
local function is_safe(feet)
    local x, y, z = feet.x, feet.y, feet.z
    local below = { x = x, y = y - 1, z = z }
    if not (is_open(x, y, z) and is_open(x, y + 1, z) and farvox.block_info(below).solid) then
        return false
    end
    -- An open trapdoor is solid too, but nothing to stand on.
    return farvox.raycast(bearings.above(feet), { x = 0, y = -1, z = 0 }, 1.1, { entities = false }) ~= nil
end

--- It tries the side that faces `yaw` first, and last the beacon's top.
---@param pos Vector of the beacon
---@param yaw number
---@return Vector? # the cell of the feet
function arrival.find(pos, yaw)
    for turn = 0, #SIDES - 1 do
        local side = SIDES[(math.floor(yaw / 90 + 0.5) + turn) % #SIDES + 1]
        for _, rise in ipairs { -1, 0, -2 } do
            local near = { x = pos.x + side.x, y = pos.y + rise, z = pos.z + side.z }
            if is_safe(near) and is_open(near.x, pos.y, near.z) then
                local further = { x = near.x + side.x, y = near.y, z = near.z + side.z }
                return is_safe(further) and further or near
            end
        end
    end
    local top = { x = pos.x, y = pos.y + 1, z = pos.z }
    return is_safe(top) and top or nil
end

return arrival
