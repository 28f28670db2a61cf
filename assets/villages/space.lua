-- Distances and directions, as villagers need them.

local space = {}

local STEPS = { north = { 0, -1 }, east = { 1, 0 }, south = { 0, 1 }, west = { -1, 0 } }

space.YAWS = { north = 0, east = 90, south = 180, west = 270 }

---@param from Vector
---@param to Vector
---@return number
function space.distance(from, to)
    return math.sqrt((from.x - to.x) ^ 2 + (from.y - to.y) ^ 2 + (from.z - to.z) ^ 2)
end

---@param cell Vector
---@param height number? above its floor
---@return Vector
function space.middle(cell, height)
    return { x = cell.x + 0.5, y = cell.y + (height or 0), z = cell.z + 0.5 }
end

---@param spot Spot
---@return Vector the cell that it faces
function space.ahead(spot)
    local step = STEPS[spot.facing]
    return { x = spot.pos.x + step[1], y = spot.pos.y, z = spot.pos.z + step[2] }
end

--- Whether a villager could stand in a cell, which a player may have built over, flooded or dug away under.
---@param cell Vector
---@return boolean
function space.has_room(cell)
    local feet, head = farvox.block_info(cell), farvox.block_info(space.middle(cell, 1))
    return not (feet.solid or feet.liquid or head.solid) and farvox.block_info(space.middle(cell, -1)).solid
end

return space
