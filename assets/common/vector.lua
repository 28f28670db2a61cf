-- Points, cells and directions. No function changes what it is given.

local vector = { ZERO = { x = 0, y = 0, z = 0 } }

-- Points

---@param pos Vector
---@param x number
---@param y number
---@param z number
---@return Vector
function vector.offset(pos, x, y, z)
    return { x = pos.x + x, y = pos.y + y, z = pos.z + z }
end

---@param pos Vector
---@param height number? 1 unless given
---@return Vector
function vector.above(pos, height)
    return { x = pos.x, y = pos.y + (height or 1), z = pos.z }
end

---@param pos Vector
---@return Vector
function vector.below(pos)
    return { x = pos.x, y = pos.y - 1, z = pos.z }
end

---@param pos Vector
---@param direction Vector
---@param length number
---@return Vector
function vector.along(pos, direction, length)
    return { x = pos.x + direction.x * length, y = pos.y + direction.y * length, z = pos.z + direction.z * length }
end

---@param from Vector
---@param to Vector
---@return number
function vector.distance(from, to)
    local x, y, z = to.x - from.x, to.y - from.y, to.z - from.z
    return math.sqrt(x * x + y * y + z * z)
end

---@param from Vector
---@param to Vector
---@return number # as `distance`, but level
function vector.over_ground(from, to)
    return math.sqrt((to.x - from.x) ^ 2 + (to.z - from.z) ^ 2)
end

---@param from Vector
---@param to Vector
---@return boolean # whether no block is between them
function vector.is_clear(from, to)
    local length = vector.distance(from, to)
    return length < 0.01 or not farvox.raycast(from, vector.towards(from, to), length, { entities = false })
end

-- Cells

---@param pos Vector
---@return Vector
function vector.cell_of(pos)
    return { x = math.floor(pos.x), y = math.floor(pos.y), z = math.floor(pos.z) }
end

---@param cell Vector
---@param height number? above the middle
---@return Vector
function vector.middle(cell, height)
    return vector.offset(cell, 0.5, 0.5 + (height or 0), 0.5)
end

--- The middle of its floor.
---@param cell Vector
---@param height number? above that
---@return Vector
function vector.feet_in(cell, height)
    return vector.offset(cell, 0.5, height or 0, 0.5)
end

---@param cell Vector
---@return string # such as `10,64,-3`
function vector.key(cell)
    return ("%d,%d,%d"):format(cell.x, cell.y, cell.z)
end

---@param one Vector
---@param other Vector
---@return boolean
function vector.equal(one, other)
    return one.x == other.x and one.y == other.y and one.z == other.z
end

--- The cells of a level square around `cell`, with that one first.
---@param cell Vector
---@param reach integer
---@return Vector[]
function vector.square(cell, reach)
    local square = { cell }
    for z = -reach, reach do
        for x = -reach, reach do
            if x ~= 0 or z ~= 0 then
                square[#square + 1] = vector.offset(cell, x, 0, z)
            end
        end
    end
    return square
end

-- Directions

---@param from Vector
---@param to Vector
---@return Vector # of length 1; north if they are one place
function vector.towards(from, to)
    local length = vector.distance(from, to)
    if length < 1e-6 then
        return { x = 0, y = 0, z = -1 }
    end
    return { x = (to.x - from.x) / length, y = (to.y - from.y) / length, z = (to.z - from.z) / length }
end

---@param from Vector
---@param to Vector
---@return Vector # as `towards`, but level
function vector.across(from, to)
    return vector.towards(from, { x = to.x, y = from.y, z = to.z })
end

---@param direction Vector
---@param degrees number clockwise, seen from above
---@return Vector
function vector.turned(direction, degrees)
    local sin, cos = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
    return { x = direction.x * cos - direction.z * sin, y = direction.y, z = direction.x * sin + direction.z * cos }
end

return vector
