-- Places and directions over the ground, and how players read them.

local POINTS = { "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west" }

local bearings = {}

---@param pos Vector
---@return string
function bearings.key(pos)
    return ("%d,%d,%d"):format(pos.x, pos.y, pos.z)
end

--- The middle of a cell, or so far above that.
---@param pos Vector
---@param height number?
---@return Vector
function bearings.above(pos, height)
    return { x = pos.x + 0.5, y = pos.y + 0.5 + (height or 0), z = pos.z + 0.5 }
end

---@param from Vector
---@param to Vector
---@return number
function bearings.distance(from, to)
    return math.sqrt((to.x - from.x) ^ 2 + (to.z - from.z) ^ 2)
end

---@param from Vector
---@param to Vector
---@param blocks number over the ground, and in height
---@return boolean
function bearings.is_within(from, to, blocks)
    return bearings.distance(from, to) <= blocks and math.abs(to.y - from.y) <= blocks
end

---@param from Vector
---@param to Vector
---@return number # in degrees, clockwise from north
function bearings.yaw(from, to)
    return math.deg(math.atan(to.x - from.x, from.z - to.z)) % 360
end

---@param from Vector
---@param to Vector
---@return string # such as "1,520 blocks north-east"
function bearings.in_words(from, to)
    local blocks = math.floor(bearings.distance(from, to) / 10 + 0.5) * 10
    local number = blocks < 1000 and tostring(blocks) or ("%d,%03d"):format(blocks // 1000, blocks % 1000)
    return ("%s blocks %s"):format(number, POINTS[math.floor(bearings.yaw(from, to) / 45 + 0.5) % 8 + 1])
end

return bearings
