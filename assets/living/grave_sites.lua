-- Where a grave goes: into a cell of air in which its owner may build, and which they can get to.
--
-- From where they died it sinks through air and rises through liquid. A search then spreads from there through whatever
-- is not solid, so it never ends behind a wall. Failing that, it tries where they last stood, and then their bed.

local pulse = require("living.pulse")

local LONGEST_FALL, LONGEST_RISE = 256, 96
local SEARCHED_CELLS = 160
local FOOTINGS, FOOTING_GAP = 6, 6
local SIDES = { { 1, 0, 0 }, { -1, 0, 0 }, { 0, 0, 1 }, { 0, 0, -1 }, { 0, -1, 0 }, { 0, 1, 0 } }
local BOTTOM, TOP = -4096, 4095

local sites = {}

--- Where each has stood, the newest first. All but the first lie some way apart.
---@type table<Player, Vector[]>
local footings = {}

---@param pos Vector
---@param rise integer
---@return Vector
local function cell_above(pos, rise)
    local y = math.max(math.min(math.floor(pos.y) + rise, TOP), BOTTOM)
    return { x = math.floor(pos.x), y = y, z = math.floor(pos.z) }
end

---@param pos Vector
---@return Vector? surface nil over the void
local function come_to_rest(pos)
    local cell = cell_above(pos, 0)
    for _ = 1, LONGEST_FALL do
        if farvox.block(cell) ~= "air" or farvox.block(cell_above(cell, -1)) ~= "air" then
            for _ = 1, LONGEST_RISE do
                if not farvox.block_info(cell).liquid then
                    break
                end
                cell = cell_above(cell, 1)
            end
            return cell
        end
        cell = cell_above(cell, -1)
    end
end

--- On solid ground if it can, or else on water or plants.
---@param player Player
---@param start Vector
---@return Vector?
local function search_from(player, start)
    local queue, seen, second_best = { start }, {}, nil
    for place = 1, SEARCHED_CELLS do
        local cell = queue[place]
        if not cell then
            break
        end
        local block = farvox.block_info(cell)
        local below = block.name == "air" and farvox.block_info(cell_above(cell, -1))
        local is_ground = below and below.solid and below.name ~= "grave"
        local will_do = below and below.name ~= "air" and (below.name == "water" or not below.liquid)
        if (is_ground or will_do and not second_best) and farvox.may_build(player, cell) then
            if is_ground then
                return cell
            end
            second_best = cell
        end
        if place == 1 or not block.solid or block.name == "grave" then
            for _, side in ipairs(SIDES) do
                local x, y, z = cell.x + side[1], cell.y + side[2], cell.z + side[3]
                local key = ((x - start.x) * 512 + y - start.y) * 512 + z - start.z
                if not seen[key] and y > BOTTOM and y <= TOP then
                    seen[key], queue[#queue + 1] = true, { x = x, y = y, z = z }
                end
            end
        end
    end
    return second_best
end

---@param player Player who has just died
---@return Vector? cell nil if there is no place at all
function sites.find(player)
    local rest = come_to_rest(player.position)
    local found = rest and search_from(player, rest)
    for _, footing in ipairs(footings[player] or {}) do
        if not found and farvox.may_build(player, footing) then
            found = search_from(player, cell_above(footing, 0))
        end
    end
    return found or player.bed and search_from(player, player.bed) or nil
end

pulse.follow(function(player, is_surviving)
    if is_surviving and player.on_ground then
        local trail, here = footings[player] or {}, player.position
        local last = trail[2]
        local gap = last and math.abs(here.x - last.x) + math.abs(here.y - last.y) + math.abs(here.z - last.z)
        if not gap or gap > FOOTING_GAP then
            table.insert(trail, 1, trail[1] or here)
            trail[FOOTINGS + 1] = nil
        end
        trail[1], footings[player] = here, trail
    end
end)

farvox.follow("leave", function(event) footings[event.player] = nil end)

return sites
