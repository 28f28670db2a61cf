-- What the guardians leave: a maul that digs tunnels, a wing that makes its own wind, and a star that is a beacon.

local travel = require("beacons.travel")
local vector = require("common.vector")

-- The quake maul

-- Only what the ground is made of, so that a slip beside a wall takes no more of it than a pickaxe would.
local BEDROCK = { stone = true, slate = true, granite = true, basalt = true, limestone = true, sandstone = true,
    marble = true, gravel = true, dirt = true }

---@param block string
---@return boolean
local function is_bedrock(block)
    return BEDROCK[block] or block:find("^[^:]*_ore$") ~= nil
end

-- The eight cells around one, in the plane that a player faces.
---@param pos Vector
---@param look Vector
---@return Vector[]
local function cells_around(pos, look)
    local x, y, z = math.abs(look.x), math.abs(look.y), math.abs(look.z)
    local one, other = "x", "y"
    if y > x and y > z then
        other = "z"
    elseif x > z then
        one = "z"
    end
    local cells = {}
    for place = 0, 8 do
        local cell = { x = pos.x, y = pos.y, z = pos.z }
        cell[one], cell[other] = cell[one] + place % 3 - 1, cell[other] + place // 3 - 1
        cells[#cells + 1] = place ~= 4 and math.abs(cell.y) < 4096 and cell or nil
    end
    return cells
end

farvox.follow("dig", function(event)
    local player = event.player
    local held = player.held
    if not held or held.item ~= "quake_maul" or player.sneaking or not is_bedrock(event.block) then
        return
    end
    for _, cell in ipairs(cells_around(event.pos, player.direction)) do
        if is_bedrock(farvox.block_name(cell)) and farvox.may_build(player, cell) then
            farvox.dig_block(cell)
        end
    end
    farvox.play_sound("quake_maul", { pos = event.pos })
end)

-- The storm wing

local GUSTS, GUST_SECONDS = 3, 12
local GUST_LIFT, GUST_THRUST = 20, 8
local SOFT_LANDING_SECONDS = 8

---@type table<Player, { full_at: number, safe_until: number }>
local wings = {}

---@param event ItemUse
---@return boolean
---@return string?
local function call_gust(event)
    local player, now = event.player, farvox.now()
    local full_at = math.max(wings[player] and wings[player].full_at or 0, now) + GUST_SECONDS
    local left = math.floor(GUSTS - (full_at - now) / GUST_SECONDS + 1e-6)
    if left < 0 then
        return false, "The wing is gathering wind."
    end
    wings[player] = { full_at = full_at, safe_until = now + SOFT_LANDING_SECONDS }
    local lift = math.max(GUST_LIFT - player.velocity.y, 0)
    player:push(vector.along({ x = 0, y = math.min(lift, 50), z = 0 }, player.direction, GUST_THRUST))
    player:set_hud("gusts", { text = "Gusts", value = tostring(left), item = event.item, area = "top", seconds = 2 })
    farvox.particles("storm_burst", player.position)
    farvox.play_sound("galecrest_rush", { pos = player.eye })
    return true
end

farvox.item_behaviour("gust", { on_use = call_gust })

farvox.on("harm", function(event)
    local wing = wings[event.player]
    return event.cause ~= "fall" or not wing or farvox.now() >= wing.safe_until
end)

farvox.follow("leave", function(event) wings[event.player] = nil end)

-- The lodestar

farvox.item_behaviour("wayfare", {
    on_use = function(event)
        if not farvox.sees_sky(event.player.eye) then
            return false, "The star needs the open sky."
        end
        travel.offer(event.player)
        return true
    end,
})
