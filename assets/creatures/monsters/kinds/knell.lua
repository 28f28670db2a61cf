-- It is blind, and hunts by the sound of steps. Its toll hurts all around it, further than a sword reaches.

local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")
local vector = require("common.vector")

---@type Blow
local TOLL = { damage = 5, reach = 2.9, knockback = 10, death = "was shaken apart" }

local RING_BLOCKS = 3.6

---@param player Player
---@return boolean
local function makes_noise(player)
    local velocity = player.velocity
    return not player.sneaking and velocity.x * velocity.x + velocity.z * velocity.z > 1
end

---@param monster Monster
---@return boolean
local function heard_lately(monster)
    return farvox.now() < monster.seen_at + 1 or farvox.now() < monster.provoked_until
end

mind.define("knell", {
    sight = 14, pace = 3.2, range = 3, windup = 1.2, recover = 1.8,
    notices = function(_, player) return makes_noise(player) end,
    approach = function(monster)
        if heard_lately(monster) then
            monster:chase()
        else
            monster.entity:stop()
        end
    end,
    may_attack = function(monster) return heard_lately(monster) and moves.has_way(monster) end,
    warn = function(monster) moves.ring("knell_mark", monster.entity.position, RING_BLOCKS, 0) end,
    attack = function(monster)
        moves.ring("knell_wave", vector.above(monster.entity.position, 0.9), 0.5, 9)
        moves.swipe(monster, TOLL, 180)
    end,
})
