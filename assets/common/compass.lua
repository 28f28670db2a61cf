-- Which way something lies: as a yaw, as a side of a cell, and as players read it. Yaw 0 is north, and 90 east.

local vector = require("common.vector")

local STEPS = { north = { 0, -1 }, east = { 1, 0 }, south = { 0, 1 }, west = { -1, 0 } }
local POINTS = { "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west" }

local compass = {
    SIDES = { "north", "east", "south", "west" },
    OPPOSITE = { north = "south", east = "west", south = "north", west = "east" },
    YAWS = { north = 0, east = 90, south = 180, west = 270 },
}

---@param from Vector
---@param to Vector
---@return number # from 0 up to 360
function compass.yaw(from, to)
    return math.deg(math.atan(to.x - from.x, from.z - to.z)) % 360
end

---@param entity Entity
---@param pos Vector
---@return number # how far `pos` is from straight ahead of it, from 0 to 180 degrees
function compass.off_ahead(entity, pos)
    return math.abs((compass.yaw(entity.position, pos) - entity.yaw + 180) % 360 - 180)
end

---@param yaw number
---@return string # the nearest of the four
function compass.side(yaw)
    return compass.SIDES[math.floor(yaw / 90 + 0.5) % 4 + 1]
end

---@param cell Vector
---@param side string
---@return Vector
function compass.beside(cell, side)
    return vector.offset(cell, STEPS[side][1], 0, STEPS[side][2])
end

---@param from Vector
---@param to Vector
---@param step integer? the distance is a multiple of it; 10 unless given
---@return string # such as `1,520 blocks north-east`
function compass.in_words(from, to, step)
    step = step or 10
    local blocks = math.max(math.floor(vector.over_ground(from, to) / step + 0.5), 1) * step
    local number = blocks < 1000 and tostring(blocks) or ("%d,%03d"):format(blocks // 1000, blocks % 1000)
    return ("%s blocks %s"):format(number, POINTS[math.floor(compass.yaw(from, to) / 45 + 0.5) % 8 + 1])
end

return compass
