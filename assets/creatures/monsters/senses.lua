-- Whom monsters may hunt, whom they notice, and how much light protects a player.

local equipment = require("common.equipment")
local vector = require("common.vector")

local senses = {}

local GRACE_SECONDS = 15
local STIR = 0.01

-- A torch in the hand counts as this much light.
local HELD_LIGHT = 9

---@type table<Player, number> until when they are left alone
local graces = {}

---@type table<Player, { level: integer, stale_at: number }>
local lights = {}

---@param event PlayerEvent|HarmEvent
local function give_grace(event)
    graces[event.player] = farvox.now() + GRACE_SECONDS
end

-- The dead are back in the world at once, while their game still shows how they died.
-- So their grace runs only once they walk or turn.
---@param player Player
---@param was { position: Vector, direction: Vector }? a second ago
local function hold_grace(player, was)
    if not player.online or not graces[player] then
        return
    end
    local now = { position = player.position, direction = player.direction }
    local stir = was and vector.distance(was.position, now.position) + vector.distance(was.direction, now.direction)
    if not stir or stir < STIR then
        graces[player] = farvox.now() + GRACE_SECONDS
        farvox.after(1, function() hold_grace(player, now) end)
    end
end

farvox.follow("join", give_grace)
farvox.follow("death", function(event)
    give_grace(event)
    farvox.after(1, function() hold_grace(event.player) end)
end)
farvox.follow("leave", function(event)
    graces[event.player], lights[event.player] = nil, nil
end)

---@param player Player
function senses.end_grace(player)
    graces[player] = nil
end

---@param player Player
---@return boolean
function senses.is_fair_game(player)
    return player.online
        and player.mode == "survival"
        and farvox.now() >= (graces[player] or 0)
        and farvox.difficulty() ~= "peaceful"
end

---@return boolean
function senses.is_hard()
    return farvox.difficulty() == "hard"
end

---@param pos Vector of someone's feet
---@return integer # from torches and lamps alone
function senses.lamplight(pos)
    local _, level = farvox.light({ x = pos.x, y = pos.y + 0.5, z = pos.z })
    return level
end

-- Light is costly to work out, so all monsters share one reading a second.
---@param player Player
---@return integer
function senses.light_on(player)
    local known = lights[player]
    if not known or farvox.now() >= known.stale_at then
        local held = player.held
        local block = held and farvox.item(held.item).block
        local in_hand = block and math.min(farvox.block_info(block).light, HELD_LIGHT) or 0
        known = { level = math.max(senses.lamplight(player.position), in_hand), stale_at = farvox.now() + 1 }
        lights[player] = known
    end
    return known.level
end

---@param player Player
---@return number # the share of its usual distance from which a monster notices them
function senses.visibility(player)
    local coat = player:slot(equipment.BODY)
    return (player.sneaking and 0.5 or 1) * (coat and coat.item == "hush_cloak" and 0.4 or 1)
end

return senses
