-- The six sides of a cell, by the names that blocks use for them.
local sides = {}

---@type table<string, Vector>
sides.OFFSET = {
    west = { x = -1, y = 0, z = 0 },
    east = { x = 1, y = 0, z = 0 },
    down = { x = 0, y = -1, z = 0 },
    up = { x = 0, y = 1, z = 0 },
    north = { x = 0, y = 0, z = -1 },
    south = { x = 0, y = 0, z = 1 },
}

sides.ALL = { "west", "east", "down", "up", "north", "south" }

---It also has the values of `mount`.
---@type table<any, string>
sides.OPPOSITE = {
    west = "east", east = "west", down = "up", up = "down", north = "south", south = "north",
    floor = "up", ceiling = "down",
}

---@param pos Vector
---@param side string
---@param cells integer? 1 unless given
---@return Vector
function sides.step(pos, side, cells)
    local offset, n = sides.OFFSET[side], cells or 1
    return { x = pos.x + offset.x * n, y = pos.y + offset.y * n, z = pos.z + offset.z * n }
end

return sides
