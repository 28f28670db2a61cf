-- The little geometry that a fight needs.

local space = {}

---@param from Vector
---@param to Vector
---@return number
function space.distance(from, to)
    local x, y, z = to.x - from.x, to.y - from.y, to.z - from.z
    return math.sqrt(x * x + y * y + z * z)
end

---@param from Vector
---@param to Vector
---@return number # as `distance`, but level
function space.over_ground(from, to)
    return math.sqrt((to.x - from.x) ^ 2 + (to.z - from.z) ^ 2)
end

---@param direction Vector
---@return number # in degrees: 0 is north, and 90 east
function space.yaw_of(direction)
    return math.deg(math.atan(direction.x, -direction.z))
end

---@param from Vector
---@param to Vector
---@return Vector # of length 1; north if they are one place
function space.towards(from, to)
    local length = space.distance(from, to)
    if length < 1e-6 then
        return { x = 0, y = 0, z = -1 }
    end
    return { x = (to.x - from.x) / length, y = (to.y - from.y) / length, z = (to.z - from.z) / length }
end

---@param from Vector
---@param to Vector
---@return Vector # as `towards`, but level
function space.across(from, to)
    return space.towards(from, { x = to.x, y = from.y, z = to.z })
end

---@param pos Vector
---@param direction Vector
---@param length number
---@return Vector
function space.along(pos, direction, length)
    return { x = pos.x + direction.x * length, y = pos.y + direction.y * length, z = pos.z + direction.z * length }
end

---@param pos Vector
---@param height number
---@return Vector
function space.above(pos, height)
    return { x = pos.x, y = pos.y + height, z = pos.z }
end

---@param direction Vector
---@param degrees number clockwise, seen from above
---@return Vector
function space.turned(direction, degrees)
    local sin, cos = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
    return { x = direction.x * cos - direction.z * sin, y = direction.y, z = direction.x * sin + direction.z * cos }
end

---@param entity Entity
---@param pos Vector
---@return number # how far `pos` is from straight ahead of it, from 0 to 180 degrees
function space.bearing(entity, pos)
    return math.abs((space.yaw_of(space.across(entity.position, pos)) - entity.yaw + 180) % 360 - 180)
end

---@param from Vector
---@param to Vector
---@return boolean # whether no block is between them
function space.is_clear(from, to)
    local length = space.distance(from, to)
    return length < 0.01 or not farvox.raycast(from, space.towards(from, to), length, { entities = false })
end

return space
