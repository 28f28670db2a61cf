-- The building: square rings round its origin, which is the middle of its base. From the inside out, they are
-- the floor of tiles over a pit, a gallery between two glass walls, and a doorstep.
local stadium = {}

local FLOOR_RING, OUTER_RING, DOORSTEP_RING = 8, 12, 13
local FLOOR_Y, WALL_Y, TOP_Y = 4, 7, 9

---@type Vector?
local origin = farvox.storage.get("origin")

---@param x integer
---@param y integer
---@param z integer
---@param from Vector? the origin unless given
---@return Vector
local function at(x, y, z, from)
    from = assert(from or origin)
    return { x = from.x + x, y = from.y + y, z = from.z + z }
end

---@param from Vector?
---@return Vector lowest
---@return Vector highest
local function bounds(from)
    return at(-DOORSTEP_RING, 0, -DOORSTEP_RING, from), at(DOORSTEP_RING, TOP_Y, DOORSTEP_RING, from)
end

---@param x integer
---@param y integer
---@param z integer
---@return string
local function block_at(x, y, z)
    local ring = math.max(math.abs(x), math.abs(z))
    local is_wall = ring == FLOOR_RING + 1 or ring == OUTER_RING
    if y == 0 then
        return ring <= FLOOR_RING and "slate" or "stone_brick"
    elseif ring <= FLOOR_RING then
        return y == FLOOR_Y and "tile" or "air"
    elseif ring == DOORSTEP_RING or y > WALL_Y then
        return "air"
    elseif y < FLOOR_Y then
        return "stone_brick"
    elseif not is_wall then
        return y == FLOOR_Y and "oak_planks" or "air"
    elseif math.abs(x) == math.abs(z) or x == 0 then
        return y == WALL_Y and "lamp" or "marble"
    elseif y == FLOOR_Y then
        return x < 0 and "red_wool" or "blue_wool"
    end
    return "glass"
end

---@return boolean
function stadium.exists()
    return origin ~= nil
end

---Makes every cell as new.
---@return integer? changed
---@return string? why
function stadium.reset()
    local blocks = {}
    for y = 0, TOP_Y do
        for z = -DOORSTEP_RING, DOORSTEP_RING do
            for x = -DOORSTEP_RING, DOORSTEP_RING do
                blocks[#blocks + 1] = block_at(x, y, z)
            end
        end
    end
    farvox.set_area("stadium", at(-OUTER_RING, 1, -OUTER_RING), at(OUTER_RING, TOP_Y, OUTER_RING))
    farvox.set_marker("stadium", { pos = at(0, FLOOR_Y, 0), label = "Arena", colour = "gold" })
    local from, to = bounds()
    return farvox.write_box(from, to, blocks)
end

---Builds only in open air, so that it destroys nothing.
---@param pos Vector
---@return boolean built
---@return string? why
function stadium.build(pos)
    local cell = { x = math.floor(pos.x), y = math.floor(pos.y), z = math.floor(pos.z) }
    for _, block in ipairs(farvox.read_box(bounds(cell))) do
        if block ~= "air" and not farvox.block_info(block).replaceable then
            local width = 2 * DOORSTEP_RING + 1
            return false, ("There is %s in the way. It needs %d by %d blocks of open air, %d high."):format(
                farvox.block_name(block), width, width, TOP_Y + 1)
        end
    end
    origin = cell
    farvox.storage.set("origin", origin)
    local changed, why = stadium.reset()
    return changed ~= nil, why
end

function stadium.remove()
    local from, to = bounds()
    assert(farvox.fill(from, to, "air"))
    origin = nil
    farvox.storage.set("origin", nil)
    farvox.remove_area("stadium")
    farvox.set_marker("stadium", nil)
end

---Whether a box of cells reaches into it.
---@param from Vector the lowest corner
---@param to Vector
---@return boolean
function stadium.touches(from, to)
    if not origin then
        return false
    end
    local low, high = bounds()
    return from.x <= high.x and to.x >= low.x and from.y <= high.y and to.y >= low.y
        and from.z <= high.z and to.z >= low.z
end

---@param feet Vector
---@return boolean
function stadium.is_on_floor(feet)
    local low, high = at(-FLOOR_RING, FLOOR_Y - 1, -FLOOR_RING), at(FLOOR_RING + 1, 0, FLOOR_RING + 1)
    return feet.y >= low.y and feet.x >= low.x and feet.x <= high.x and feet.z >= low.z and feet.z <= high.z
end

---A team lines up from the middle outwards, two blocks apart.
---@param side integer -1 for west, 1 for east
---@param place integer from 1 to 8
---@return Vector
function stadium.start(side, place)
    return at(side * (FLOOR_RING - 2), FLOOR_Y + 1, place // 2 * 2 * (place % 2 == 0 and 1 or -1))
end

---@param side integer
---@return Vector
function stadium.gallery(side)
    return at(side * (OUTER_RING - 1), FLOOR_Y + 1, 0)
end

---@return Vector
function stadium.doorstep()
    return at(0, 1, DOORSTEP_RING)
end

return stadium
