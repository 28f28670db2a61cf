-- Small helpers for the positions of blocks.

local cells = {}

---@param pos Vector
---@param x number
---@param y number
---@param z number
---@return Vector
function cells.offset(pos, x, y, z)
    return { x = pos.x + x, y = pos.y + y, z = pos.z + z }
end

---@param pos Vector
---@return Vector
function cells.above(pos)
    return cells.offset(pos, 0, 1, 0)
end

---@param pos Vector
---@return Vector
function cells.below(pos)
    return cells.offset(pos, 0, -1, 0)
end

---@param pos Vector a cell
---@return Vector
function cells.middle(pos)
    return cells.offset(pos, 0.5, 0.5, 0.5)
end

---@param one Vector
---@param other Vector
---@return number
function cells.distance(one, other)
    return math.sqrt((one.x - other.x) ^ 2 + (one.y - other.y) ^ 2 + (one.z - other.z) ^ 2)
end

-- The cells of a level square around `pos`, with `pos` itself first.
---@param pos Vector
---@param reach integer
---@return Vector[]
function cells.square(pos, reach)
    local square = { pos }
    for z = -reach, reach do
        for x = -reach, reach do
            if x ~= 0 or z ~= 0 then
                square[#square + 1] = cells.offset(pos, x, 0, z)
            end
        end
    end
    return square
end

return cells
