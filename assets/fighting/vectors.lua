-- The one sum of vectors that fighting needs.
local vectors = {}

vectors.ZERO = { x = 0, y = 0, z = 0 }
vectors.UP = { x = 0, y = 1, z = 0 }

---@param start Vector
---@param way Vector
---@param times number
---@return Vector
function vectors.along(start, way, times)
    return { x = start.x + way.x * times, y = start.y + way.y * times, z = start.z + way.z * times }
end

return vectors
